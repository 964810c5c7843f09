"""Boards from a style and a seed: a walled centre, corners that hold the targets, stubs on the edges."""

from random import Random
from typing import NamedTuple
from unicodedata import normalize

from game.ricochet.rules import CENTRE, ROBOTS, SIZE, TILES, Point, Robots, Wall, tile_at

Target = tuple[int, int, int]  # x, y and the robot whose colour it has

_HALF = SIZE // 2
_CENTRE_WALLS: tuple[Wall, ...] = ((6, 7, "E"), (7, 6, "S"))


class Style(NamedTuple):
    label: str
    about: str
    corners: tuple[int, int, int, int]  # in each quarter
    stubs: int  # on each half of an edge
    symmetric: bool = False


STYLES = {
    "classic": Style("Classic", "17 corners, 8 stubs", (5, 4, 4, 4), 1),
    "open": Style("Open", "12 corners, long slides", (3, 3, 3, 3), 1),
    "maze": Style("Maze", "24 corners, 16 stubs", (6, 6, 6, 6), 2),
    "pinwheel": Style("Pinwheel", "The same from every side", (4, 4, 4, 4), 1, symmetric=True),
}


class Design(NamedTuple):
    walls: tuple[Wall, ...]
    targets: tuple[Target, ...]


def tidy_seed(seed: str) -> str:
    """Seeds that look alike are alike."""
    return " ".join(normalize("NFKC", seed).casefold().split())


def design(style: str, seed: str) -> Design:
    random, recipe = Random(f"{style}/{tidy_seed(seed)}"), STYLES[style]
    walls: list[Wall] = []
    targets: list[Target] = []
    quarters = [_quarter(random, corners, recipe.stubs) for corners in random.sample(recipe.corners, 4)]
    for quarter in quarters[:1] * 4 if recipe.symmetric else quarters:
        # Each quarter is laid top left, and the board is then given a quarter turn.
        walls = [_turned(wall) for wall in (*walls, *quarter.walls)]
        targets = [(SIZE - 1 - y, x, (robot + 1) % ROBOTS) for x, y, robot in (*targets, *quarter.targets)]
    return Design(tuple(sorted(walls)), tuple(sorted(targets)))


def scatter(targets: tuple[Target, ...], random: Random) -> Robots:
    taken = {*CENTRE, *(tile_at((x, y)) for x, y, _ in targets)}
    return tuple(random.sample([tile for tile in range(TILES) if tile not in taken], ROBOTS))


def _turned(wall: Wall) -> Wall:
    x, y, side = wall
    return (SIZE - 1 - y, x, "S") if side == "E" else (SIZE - 2 - y, x, "E")


def _quarter(random: Random, corners: int, stubs: int) -> Design:
    """The top left quarter. Its corners face all ways and have all colours before any repeats."""
    while True:
        top, left = (_stub_places(random, stubs) for _ in range(2))
        beside_stubs = {(x + dx, 1) for x in top for dx in (0, 1)}
        beside_stubs |= {(1, y + dy) for y in left for dy in (0, 1)}
        places = _corner_places(random, corners, beside_stubs)
        if len(places) == corners:
            break
    walls = [*_CENTRE_WALLS]
    walls += [(x, 0, "E") for x in top]
    walls += [(0, y, "S") for y in left]
    facings, colours = (random.sample(range(4), 4) * 2 for _ in range(2))
    for (x, y), facing in zip(places, facings, strict=False):
        walls += (x - facing % 2, y, "E"), (x, y - facing // 2, "S")
    return Design(
        tuple(walls), tuple((*place, colour) for place, colour in zip(places, colours, strict=False))
    )


def _stub_places(random: Random, count: int) -> list[int]:
    return [random.randrange(1, 6)] if count == 1 else [random.randrange(1, 3), random.randrange(4, 7)]


def _corner_places(random: Random, count: int, barred: set[Point]) -> list[Point]:
    """Up to `count` tiles whose walls touch no others, so that no part of the board is ever closed off."""
    # The quarter's last column is left free, since the next quarter's last row lies along it.
    free = [(x, y) for x in range(1, _HALF - 1) for y in range(1, _HALF) if min(x, y) < _HALF - 2]
    places: list[Point] = []
    for x, y in random.sample(free, len(free)):
        apart = all(max(abs(x - a), abs(y - b)) > 1 for a, b in places)
        # The first four take a row and a column each, which spreads them out.
        spread = len(places) >= 4 or all(x != a and y != b for a, b in places)
        if apart and spread and (x, y) not in barred and len(places) < count:
            places.append((x, y))
    return places
