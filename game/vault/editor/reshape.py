"""Changes to a level's size and bearing."""

from collections.abc import Callable
from dataclasses import replace

from game.vault.editor.edits import inside, paint
from game.vault.level import MAX_SIDE, Direction, Level, Spot, Tile

MIN_SIDE = 3
_Rows = tuple[tuple[Tile, ...], ...]


def empty_room(width: int = 13, height: int = 9) -> Level:
    wall, between = (Tile.WALL,) * width, (Tile.WALL, *(Tile.FLOOR,) * (width - 2), Tile.WALL)
    return Level((wall, *(between,) * (height - 2), wall))


def _relaid(level: Level, tiles: _Rows, place: Callable[[int, int], Spot]) -> Level:
    """The level on new ground. What `place` puts outside it is lost."""
    bounds = Level(tiles)
    return replace(
        level,
        tiles=tiles,
        things=tuple((place(*at), thing) for at, thing in level.things if inside(bounds, place(*at))),
        heroes=tuple((role, place(*at)) for role, at in level.heroes if inside(bounds, place(*at))),
        links=tuple((place(*at), wire) for at, wire in level.links if inside(bounds, place(*at))),
    )


def mirrored(level: Level) -> Level:
    return _relaid(level, tuple(row[::-1] for row in level.tiles), lambda x, y: (level.width - 1 - x, y))


def turned(level: Level, quarters: int = 1) -> Level:
    """Clockwise."""
    if not quarters % 4:
        return level
    tiles = tuple(zip(*level.tiles[::-1], strict=True))
    return turned(_relaid(level, tiles, lambda x, y: (level.height - 1 - y, x)), quarters - 1)


def allowed_growth(level: Level, side: Direction, amount: int) -> int:
    length = level.height if side in (Direction.UP, Direction.DOWN) else level.width
    return max(min(MIN_SIDE, length), min(MAX_SIDE, length + amount)) - length


def resized(level: Level, side: Direction, amount: int) -> Level:
    """Moves one edge out, or in if `amount` is negative. A solid outer wall moves with it."""
    if not (amount := allowed_growth(level, side, amount)):
        return level
    quarters = Direction.DOWN - side
    return turned(_with_bottom_moved(turned(level, quarters), amount), -quarters)


def _with_bottom_moved(level: Level, amount: int) -> Level:
    *upper, last = level.tiles
    walled = set(last) == {Tile.WALL}
    if amount < 0:
        cut = _relaid(level, level.tiles[:amount], lambda x, y: (x, y))
        edge = [(x, cut.height - 1) for x in range(cut.width)]
        return paint(cut, edge if walled else (), Tile.WALL)
    if walled and upper:
        between = tuple(Tile.WALL if x in (0, level.width - 1) else Tile.FLOOR for x in range(level.width))
        return replace(level, tiles=(*upper, *(between,) * amount, last))
    filler = Tile.VOID if Tile.VOID in last or Tile.WALL in last[1:-1] else Tile.FLOOR
    return replace(level, tiles=(*level.tiles, *((filler,) * level.width,) * amount))
