"""The game as the solver sees it: heroes are regions, and a turn is a deed rather than a step.

A hero's region is every cell on which they might be standing by now. Heroes never block each other, so any
choice of one cell from each region is a position that can really be reached. A deed narrows the regions of
those it involves, changes the world, and lets everyone spread again. Nobody's place is settled before a deed
depends on it: a hero who might be on either side of a closing gate stays on both.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from game.vault.board import NOWHERE
from game.vault.level import Level, Role
from game.vault.rules import Position
from game.vault.solver.budget import Budget, mask_bytes
from game.vault.solver.terrain import Terrain, bits, flood, shift
from game.vault.world import (
    PORTER,
    TINKER,
    World,
    after_pickup,
    after_push,
    after_work,
    crate_room,
    doors_opened,
    goals_met,
    pushable,
    second_power,
    workable,
)

_CACHE_BYTES = 30_000_000


class Kind(Enum):
    HOLD = 0  # stand on the plate `target` while the others walk
    TAKE = 1  # step onto the key or relic `target`
    WORK = 2  # act on the rock, guard or water `target`
    THROW = 3  # throw the switch `target`
    PUSH = 4  # push the crate `target` by `offset`
    DROP = 5  # drop the beacon somewhere in `target`
    WARP = 6


HOLD, TAKE, WORK, THROW, PUSH, DROP, WARP = Kind


class Deed(NamedTuple):
    kind: Kind
    role: Role
    target: int
    offset: int = 0
    helper: Role | None = None
    """Who stands on `plate` meanwhile, when a crate goes into a door or a key lies in one."""
    plate: int = 0


class State(NamedTuple):
    world: World
    """Without the beacon."""
    regions: tuple[int, ...]
    """By role; 0 for those who are not cast."""
    beacon: int
    """The cells on which the beacon might be; 0 while the Tinker carries it."""


class Team:
    """The deeds of one level's cast."""

    def __init__(self, level: Level, budget: Budget) -> None:
        self.level = level
        self.board = level.board
        self.cast = level.cast
        self.budget = budget
        self._terrains: dict[tuple[World, int], dict[Role, Terrain]] = {}
        self._most_terrains = _CACHE_BYTES // (80 * mask_bytes(self.board))

    def terrains(self, world: World, held: int = 0) -> dict[Role, Terrain]:
        """Kept for a while, as each remembers where it has spread."""
        if terrains := self._terrains.get((world, held)):
            return terrains
        if len(self._terrains) > self._most_terrains:
            self._terrains.clear()
        terrains = {role: Terrain(self.board, world, role, held) for role in self.cast}
        self._terrains[world, held] = terrains
        return terrains

    def state_of(self, position: Position) -> State:
        world = position.world
        regions = [1 << cell if cell else 0 for cell in position.cells]
        return self._spread(world._replace(beacon=NOWHERE), regions, 1 << world.beacon if world.beacon else 0)

    def is_won(self, state: State) -> bool:
        exits = self.board.exits
        return goals_met(self.board, state.world) and (
            not exits or all(state.regions[role] & exits for role in self.cast)
        )

    def gains(self, state: State) -> Iterator[Deed]:
        """The deeds that take nothing from the world, though they may cost a hero some of their region."""
        board, (world, regions, _) = self.board, state
        pickups = world.things & board.pickups
        shut = board.doors & ~world.unbarred
        for role, terrain in self.terrains(world).items():
            region = regions[role]
            if pickups:
                for target in bits(terrain.step(region) & pickups):
                    yield Deed(TAKE, role, target)
                for target in bits(pickups & shut):
                    for helper, plate in self._helpers(state, role, target):
                        yield Deed(TAKE, role, target, 0, helper, plate)
            if role != TINKER and (targets := workable(board, world, role)):
                for target in bits(targets & board.around(region)):
                    yield Deed(WORK, role, target)
        if shut:
            for plates, doors in board.circuits:
                if doors & shut:
                    yield from self._holds(state, plates, doors)

    def trades(self, state: State) -> Iterator[Deed]:
        """The deeds that give something up."""
        board, (world, regions, beacon) = self.board, state
        if region := regions[TINKER]:
            for switch in bits(workable(board, world, TINKER) & board.around(region)):
                yield Deed(THROW, TINKER, switch)
            if beacon:
                yield Deed(WARP, TINKER, 0)
            elif second_power(board, world, TINKER):
                ground = region & board.beacon_ground
                while ground:
                    area = flood(ground & -ground, ground, board.stride)
                    ground ^= area
                    yield Deed(DROP, TINKER, area)
        if (region := regions[PORTER]) and (crates := pushable(board, world, PORTER)):
            room = crate_room(board, world)
            doorways = crate_room(board, world, board.doors) ^ room
            for offset in board.offsets:
                faced = shift(region, offset) & crates
                for crate in bits(faced & shift(room | doorways, -offset)):
                    yield Deed(PUSH, PORTER, crate, offset)
                    if door := shift(crate, offset) & doorways:
                        for helper, plate in self._helpers(state, PORTER, door):
                            yield Deed(PUSH, PORTER, crate, offset, helper, plate)

    def apply(self, state: State, deed: Deed) -> State | None:
        """The state after any deed, or None if it cannot be done."""
        self.budget.check()
        board, (world, before, beacon) = self.board, state
        kind, role, target, offset, helper, plate = deed
        regions, held = list(before), 0
        if helper is not None:
            if not regions[helper] & plate:
                return None
            regions[helper], held = plate, doors_opened(board, plate)
        region = regions[role]

        if kind is PUSH:
            stand, beyond = shift(target, -offset) & region, shift(target, offset)
            if not (stand and target & pushable(board, world, role)):
                return None
            if not beyond & crate_room(board, world, held | doors_opened(board, stand)) or beacon == beyond:
                return None
            if beyond in regions:
                return None
            regions = [cells & ~beyond for cells in regions]
            world, region, beacon = after_push(board, world, target, beyond), target, beacon & ~beyond
        elif kind is HOLD:
            region &= target
            if region:
                regions = list(self._spread(world, regions, beacon, doors_opened(board, target)).regions)
        elif kind is TAKE:
            region = self.terrains(world, held)[role].step(region) & target & world.things
            world = after_pickup(world, target)
        elif kind is WORK or kind is THROW:
            region &= board.around(target & workable(board, world, role))
            world = after_work(board, world, target)
        elif kind is DROP:
            ground = region & target if not beacon and second_power(board, world, role) else 0
            # Only within one area is it all the same to the Tinker's next walk where the beacon went.
            region = beacon = flood(ground & -ground, ground, board.stride)
        else:
            region, beacon = beacon, 0
        if not region:
            return None
        regions[role] = region
        return self._spread(world, regions, beacon)

    def after(self, state: State, plan: Iterable[Deed]) -> State | None:
        """None if one of the deeds cannot be done."""
        for deed in plan:
            if (following := self.apply(state, deed)) is None:
                return None
            state = following
        return state

    def wins(self, state: State, plan: Iterable[Deed]) -> bool:
        end = self.after(state, plan)
        return end is not None and self.is_won(end)

    def _spread(self, world: World, regions: list[int], beacon: int, held: int = 0) -> State:
        for role, terrain in self.terrains(world, held).items():
            regions[role] = terrain.spread(regions[role])
        return State(world, tuple(regions), beacon)

    def _helpers(self, state: State, actor: Role, door: int) -> Iterator[tuple[Role, int]]:
        plates = sum(plates for plates, doors in self.board.circuits if doors & door)
        for role in self.cast:
            if role != actor:
                for plate in bits(state.regions[role] & plates):
                    yield role, plate

    def _holds(self, state: State, plates: int, doors: int) -> Iterator[Deed]:
        """The ways to hold these doors that would let someone else further."""
        regions = state.regions
        if holders := [role for role in self.cast if regions[role] & plates]:
            terrains = self.terrains(state.world, doors)
            helped = [role for role in self.cast if terrains[role].spread(regions[role]) != regions[role]]
            for role in holders:
                if helped and helped != [role]:
                    for plate in bits(regions[role] & plates):
                        yield Deed(HOLD, role, plate)
