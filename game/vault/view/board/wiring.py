"""Where the wires run, from plates to their doors and between stairs."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from game.vault.level import Level, Spot, Tile
from game.vault.view.board.art import Wire

# A wire through a tile: from its middle towards the neighbour at this offset.
Stretch = tuple[Wire, int, int]
Wires = dict[Spot, list[Stretch]]

_FLOOR = int(Tile.FLOOR)
_SWITCHED = (Tile.PLATE, Tile.DOOR)
_CANDIDATES = 12
# Past this much wire a board shows nothing else. The marks still say what belongs together.
_MAX_LENGTH = 6000


# A wire's number and whether it joins stairs, then its start and end. It runs along the start's row first.
_Way = tuple[tuple[int, bool], Spot, Spot]


def route_wires(level: Level, stairs: bool) -> Wires:
    """Joins each end to the nearest of those before it, around whichever corner crosses less wall.

    The editor asks after every tile that is painted. An unchanged answer is the same object: never change it.
    """
    ends = defaultdict(list)
    for spot, number in level.links:
        tile = level.tile(spot)
        if tile in _SWITCHED or (stairs and tile is Tile.STAIRS):
            ends[number, tile is Tile.STAIRS].append(spot)
    if not ends:
        return {}
    rows = [bytes(row) for row in level.tiles]
    ground, width = b"".join(rows), level.width

    def floors(start: Spot, end: Spot) -> int:
        """Along the start's row, then the end's column."""
        (x, y), (end_x, end_y) = start, end
        down = ground[min(y, end_y) * width + end_x : (max(y, end_y) + 1) * width : width]
        return (
            rows[y].count(_FLOOR, min(x, end_x), max(x, end_x) + 1)
            + down.count(_FLOOR)
            - (rows[y][end_x] == _FLOOR)
        )

    ways = []
    for wire, spots in ends.items():
        for start, end in _pairs(tuple(spots)):
            ways.append(
                (wire, start, end) if floors(start, end) >= floors(end, start) else (wire, end, start)
            )
    return _laid(tuple(ways))


@lru_cache(64)
def _pairs(ends: tuple[Spot, ...]) -> list[tuple[Spot, Spot]]:
    pairs = []
    for index, end in enumerate(ends[1:], 1):
        earlier = ends[max(0, index - _CANDIDATES) : index]
        _, nearest = min([(abs(x - end[0]) + abs(y - end[1]), (x, y)) for x, y in earlier])
        pairs.append((nearest, end))
    return pairs


@lru_cache(4)
def _laid(ways: tuple[_Way, ...]) -> Wires:
    stretches: Wires = defaultdict(list)
    length = 0
    for way in ways:
        halves = _halves(*way)
        length += len(halves) // 2 + 1
        if length > _MAX_LENGTH:
            break
        for spot, stretch in halves:
            stretches[spot].append(stretch)
    return dict(stretches)


@lru_cache(512)
def _halves(kind: tuple[int, bool], start: Spot, end: Spot) -> list[tuple[Spot, Stretch]]:
    """Each step of the way, as the two tiles on its sides draw it."""
    wire, (x, y), (end_x, end_y) = Wire(*kind), start, end
    across = [(column, y) for column in range(x, end_x, 1 if end_x > x else -1)]
    down = [(end_x, row) for row in range(y, end_y, 1 if end_y > y else -1)]
    halves = []
    for (x, y), (next_x, next_y) in pairwise((*across, *down, end)):
        halves += [
            ((x, y), (wire, next_x - x, next_y - y)),
            ((next_x, next_y), (wire, x - next_x, y - next_y)),
        ]
    return halves
