"""Where the wires run, from plates to their doors and between stairs."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from game.vault.level import Level, Spot, Tile
from game.vault.view.board.art import Wire

# A wire through a tile: from its middle towards the neighbour at this offset.
Stretch = tuple[Wire, int, int]
Wires = dict[Spot, list[Stretch]]

_CANDIDATES = 12
# Past this much wire a board shows nothing else. The marks still say what belongs together.
_MAX_LENGTH = 6000


def wire_ends(level: Level, stairs: bool) -> dict[Wire, list[Spot]]:
    ends = defaultdict(list)
    for spot, number in level.links:
        tile = level.tile(spot)
        if tile in (Tile.PLATE, Tile.DOOR) or (stairs and tile == Tile.STAIRS):
            ends[Wire(number, tile == Tile.STAIRS)].append(spot)
    return ends


def route_wires(level: Level, stairs: bool) -> Wires:
    """Joins each end to the nearest of those before it, around whichever corner crosses less wall."""
    stretches: Wires = defaultdict(list)
    length = 0
    for wire, ends in wire_ends(level, stairs).items():
        for index, end in enumerate(ends[1:], 1):
            earlier = ends[max(0, index - _CANDIDATES) : index]
            _, nearest = min((abs(x - end[0]) + abs(y - end[1]), (x, y)) for x, y in earlier)
            ways = _elbow(nearest, end), _elbow(end, nearest)
            way = min(ways, key=lambda way: sum(level.tile(spot) != Tile.FLOOR for spot in way))
            length += len(way)
            if length > _MAX_LENGTH:
                return dict(stretches)
            for (x, y), (next_x, next_y) in pairwise(way):
                stretches[x, y].append((wire, next_x - x, next_y - y))
                stretches[next_x, next_y].append((wire, x - next_x, y - next_y))
    return dict(stretches)


@lru_cache(256)
def _elbow(start: Spot, end: Spot) -> tuple[Spot, ...]:
    (x, y), (end_x, end_y) = start, end
    across = [(column, y) for column in range(x, end_x, 1 if end_x > x else -1)]
    down = [(end_x, row) for row in range(y, end_y, 1 if end_y > y else -1)]
    return (*across, *down, end)
