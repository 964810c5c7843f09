"""Walking, for every cell of a region at once."""

from collections.abc import Iterator

from game.vault.board import Board
from game.vault.level import Role
from game.vault.world import World, footing, leapable


def bits(mask: int) -> Iterator[int]:
    """Each cell of a mask as a mask of its own."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


def shift(mask: int, offset: int) -> int:
    return mask << offset if offset > 0 else mask >> -offset


def flood(region: int, free: int, stride: int) -> int:
    """The region and all the free cells that it joins."""
    unseen = free & ~region
    everything = region | unseen
    while region := (region << 1 | region >> 1 | region << stride | region >> stride) & unseen:
        unseen ^= region
    return everything ^ unseen


class Terrain:
    """Where one hero can go while the world stays as it is and others hold the doors `held`."""

    __slots__ = ("_spreads", "board", "pits", "role", "standable", "stops", "world")

    def __init__(self, board: Board, world: World, role: Role, held: int = 0) -> None:
        self.board, self.world, self.role = board, world, role
        self.standable = footing(board, world, role, held)
        self.pits = leapable(board, world, role)
        self.stops = world.things & board.pickups
        self._spreads: dict[int, int] = {}

    def step(self, region: int) -> int:
        """Where one move from the region can end, on a key or relic too."""
        board = self.board
        arrived = self._ahead(region) & self.standable
        if region & board.doorsteps:
            for plates, doors in board.circuits:
                if pressed := region & plates:
                    arrived |= self._ahead(pressed) & footing(board, self.world, self.role, doors)
        if stairs := arrived & board.stairways:
            arrived ^= stairs
            for end in bits(stairs):
                arrived |= 1 << board.stairs[end.bit_length() - 1]
        return arrived

    def walk(self, region: int) -> int:
        """Where one move that changes nothing can end."""
        return self.step(region) & ~self.stops

    def spread(self, origin: int) -> int:
        """Where any number of moves that change nothing can end."""
        if known := self._spreads.get(origin):
            return known
        board = self.board
        plain = self.standable & ~(self.stops | board.stairways)
        region = flood(origin, plain, board.stride)
        if self.pits or board.stairways or region & board.doorsteps:
            while beyond := self.walk(region) & ~region:
                region = flood(region | beyond, plain, board.stride)
        self._spreads[origin] = self._spreads[region] = region
        return region

    def _ahead(self, region: int) -> int:
        ahead, pits = self.board.around(region), self.pits
        if ahead & pits:
            for way in (1, self.board.stride):
                ahead |= (region << way & pits) << way | (region >> way & pits) >> way
        return ahead
