"""A level as bit masks, so that one expression of a rule serves a single step and a whole region.

A cell is a bit's number. Each row ends in a spare bit and a spare row comes first, so a step over the edge
lands on a cell that is in no mask, and cell 0 can stand for "nowhere".
"""

from collections import defaultdict
from collections.abc import Iterator

from game.vault.level import Level, Role, Spot, Thing, Tile

NOWHERE = 0
# For each kind of ground, a table that turns it into the binary digit 1 and every other kind into 0.
_DIGITS = {tile: b"0" * tile + b"1" + b"0" * (255 - tile) for tile in Tile if tile < Tile.VOID}


def cells(mask: int) -> Iterator[int]:
    """The cells of a mask, in reading order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Board:
    """What never changes in play. Sequences named by role have an entry for each of the five."""

    def __init__(self, level: Level) -> None:
        self.stride = stride = level.width + 1
        self.offsets = (-stride, 1, stride, -1)
        self.powered = tuple(role not in level.powerless for role in Role)

        self.tiles = [Tile.WALL] * (stride * (level.height + 2))
        for y, row in enumerate(level.tiles):
            first = self.cell((0, y))
            self.tiles[first : first + len(row)] = row
        highest_first = bytes(reversed(self.tiles))
        ground = {tile: int(highest_first.translate(digits), 2) for tile, digits in _DIGITS.items()}
        self.pads = ground[Tile.PAD]
        self.exits = ground[Tile.EXIT]
        self.pits = ground[Tile.PIT]
        self.water = ground[Tile.WATER]
        self.switches = ground[Tile.SWITCH]
        self.plates = ground[Tile.PLATE]
        self.doors = ground[Tile.DOOR]
        self.open_gates = (ground[Tile.GATE_B], ground[Tile.GATE_A])  # before and after a throw
        self.barriers = self.doors | ground[Tile.GATE_A] | ground[Tile.GATE_B]
        self.crate_ground = ground[Tile.FLOOR] | self.pads | self.plates | self.pits
        common = ground[Tile.FLOOR] | self.pads | self.plates | self.exits | ground[Tile.LILY]
        self.beacon_ground = common | self.pits | self.water
        own = {Role.GHOST: ground[Tile.GHOST_WALL], Role.SCOUT: ground[Tile.LADDER]}
        self.ground_by_role = tuple(
            common | ground[Tile.STAIRS] | (own.get(role, 0) if self.powered[role] else 0) for role in Role
        )

        self.things = {self.cell(spot): thing for spot, thing in level.things}
        placed = dict.fromkeys(Thing, 0)
        for cell, thing in self.things.items():
            placed[thing] |= 1 << cell
        self.crates = placed[Thing.CRATE]
        self.rocks = placed[Thing.ROCK]
        self.guards = placed[Thing.GUARD]
        self.keys = placed[Thing.KEY]
        self.relics_by_role = tuple(placed[Thing.relic(role)] for role in Role)
        self.pickups = self.keys | sum(self.relics_by_role)
        self.obstacles = self.rocks | self.guards

        numbered: dict[int, int] = defaultdict(int)
        for spot, number in level.links:
            numbered[number] |= 1 << self.cell(spot)
        self.circuits: list[tuple[int, int]] = []  # plates, and the doors that they open
        self.circuit_by_plate: dict[int, tuple[int, int]] = {}
        self.wired_plates = 0
        self.doorsteps = 0  # plates from which a hero might step or leap into a door before it shuts
        self.stairs: dict[int, int] = {}
        for group in numbered.values():
            plates, doors = group & self.plates, group & self.doors
            if plates and doors:
                self.circuits.append((plates, doors))
                self.circuit_by_plate.update(dict.fromkeys(cells(plates), (plates, doors)))
                self.wired_plates |= plates
                near = self.around(doors)
                self.doorsteps |= plates & (near | self.around(near & self.pits))
            ends = list(cells(group & ground[Tile.STAIRS]))
            if len(ends) == 2:
                self.stairs.update({ends[0]: ends[1], ends[1]: ends[0]})
        self.stairways = sum(1 << cell for cell in self.stairs)

    def cell(self, spot: Spot) -> int:
        return (spot[1] + 1) * self.stride + spot[0]

    def spot(self, cell: int) -> Spot:
        row, x = divmod(cell, self.stride)
        return x, row - 1

    def spots(self, mask: int) -> list[Spot]:
        return [self.spot(cell) for cell in cells(mask)]

    def around(self, mask: int) -> int:
        """The cells one step from any cell of the mask."""
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride
