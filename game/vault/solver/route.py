"""Turns a plan of deeds into steps.

The deeds cut time into stages. Within a stage the heroes walk independently, and at its end each must be on
one of certain cells. So each hero's fewest steps are one breadth-first search through (stage, cell).
"""

from collections import deque
from itertools import chain
from typing import NamedTuple

from game.vault.board import Board
from game.vault.level import Direction, Role
from game.vault.rules import Position, move, won
from game.vault.solver.budget import Budget
from game.vault.solver.deeds import DROP, HOLD, PUSH, TAKE, THROW, WARP, WORK, Deed, State, Team
from game.vault.solver.terrain import Terrain, bits, shift
from game.vault.steps import Step, apply
from game.vault.world import doors_opened

_ANYWHERE = -1
_TURNING_MOVES = 4


class Unroutable(Exception):
    """Switches hem the Tinker in so closely that the beacon cannot be used where the plan wants it."""


class _Stage(NamedTuple):
    state: State
    holding: Deed | None
    """The plate that is held throughout."""
    deed: Deed | None
    """What is done at the end."""


class _Leg(NamedTuple):
    """One hero's part in a stage."""

    terrain: Terrain | None
    """None while they have to stand still."""
    ends: int
    lands: int = 0
    """Where the stage's deed puts them, if it moves them."""


def route(team: Team, position: Position, plan: list[Deed]) -> list[Step]:
    """The steps of a winning plan, each of them played on the real rules."""
    stages = _stages(team, position, plan)
    walks = {role: _walks(team, stages, role, 1 << position.cells[role]) for role in team.cast}
    walker = _Walker(team, position)
    for index, (_, _, deed) in enumerate(stages):
        team.budget.check()
        # Whoever has just moved carries on, and whoever does the deed comes last.
        actor, last = deed.role if deed else None, walker.steps[-1].role if walker.steps else None
        for role in sorted(team.cast, key=lambda role: (role == actor, role != last)):
            for cell in walks[role][index]:
                walker.enter(role, cell)
        if deed:
            walker.do(deed)
    if not walker.has_won:
        raise AssertionError("The solver's plan does not win")
    return walker.steps


def _stages(team: Team, position: Position, plan: list[Deed]) -> list[_Stage]:
    stages, state = [], team.state_of(position)
    for deed in plan:
        stages.append(_Stage(state, None, deed))
        if deed.kind is HOLD:
            stages.append(_Stage(state, deed, None))
        after = team.apply(state, deed)
        assert after
        state = after
    return [*stages, _Stage(state, None, None)]


def _leg(team: Team, stage: _Stage, role: Role, tidy: bool) -> _Leg:
    board, (state, holding, deed) = team.board, stage
    if holding:
        doors = doors_opened(board, holding.target)
        terrain = None if role == holding.role else team.terrains(state.world, doors)[role]
        return _Leg(terrain, ~doors if tidy else _ANYWHERE)
    terrain = team.terrains(state.world)[role]
    if deed is None:
        return _Leg(terrain, board.exits or _ANYWHERE)
    kind, actor, target, offset, helper, plate = deed
    if role == helper:
        return _Leg(terrain, plate)
    if role != actor:
        return _Leg(terrain, ~shift(target, offset) if kind is PUSH else _ANYWHERE)
    if kind is PUSH:
        return _Leg(terrain, shift(target, -offset), target)
    if kind is TAKE:
        helped = team.terrains(state.world, doors_opened(board, plate))[role]
        return _Leg(terrain, _sources(helped, target, _ANYWHERE), target)
    if kind in (WORK, THROW):
        return _Leg(terrain, board.around(target))
    return _Leg(terrain, _ANYWHERE if kind is WARP else target)


def _walks(team: Team, stages: list[_Stage], role: Role, origin: int) -> list[list[int]]:
    """The cells that a hero enters in each stage. Nobody stops in a doorway unless they must."""
    own = {at: stage.deed.kind for at, stage in enumerate(stages) if stage.deed and stage.deed.role == role}
    # A jump back to the beacon begins a new stretch: its first stage, and where it may start.
    stretches = [(0, origin), *((at + 1, stages[at].state.beacon) for at in own if own[at] is WARP)]
    drops = [at for at in own if own[at] is DROP]
    for tidy in (True, False):
        legs = [_leg(team, stage, role, tidy) for stage in stages]
        if (walks := _join(team.board, legs, stretches, drops, team.budget)) is not None:
            return walks
    raise Unroutable


def _join(
    board: Board, legs: list[_Leg], stretches: list[tuple[int, int]], drops: list[int], budget: Budget
) -> list[list[int]] | None:
    """Last stretch first, since where the beacon has to go depends on what follows the jump back."""
    walks: list[list[int]] = []
    for index, (first, starts) in reversed(list(enumerate(stretches))):
        choices = [starts]
        if index:
            # For choice it goes where the Tinker passes anyway, and not where a switch is in the way.
            earlier, origins = stretches[index - 1]
            passing = _shortest(legs[earlier:first], origins, budget)
            path = sum({passing[0], *chain(*passing[1])}) if passing else 0
            clear = starts & ~board.around(board.switches)
            choices = [clear & path, clear, starts]
        stretch = legs[first : len(legs) - len(walks)]
        found = next(filter(None, (_shortest(stretch, choice, budget) for choice in choices)), None)
        if not found:
            return None
        walks[:0] = found[1]
        if drop := [at for at in drops if at < first][-1:]:
            legs[drop[0]] = legs[drop[0]]._replace(ends=found[0])
    return walks


def _shortest(legs: list[_Leg], starts: int, budget: Budget) -> tuple[int, list[list[int]]] | None:
    """The best start, and the cells entered in each leg, with every step taken as late as it can be."""
    seen = [0] * len(legs)
    layers: list[dict[int, int]] = []  # for each number of steps, the cells first reached in each leg
    reached = {0: starts}
    while reached:
        budget.check()
        layer: dict[int, int] = {}
        for index in sorted(reached):
            fresh = reached[index]
            while fresh := fresh & ~seen[index]:
                seen[index] |= fresh
                layer[index] = layer.get(index, 0) | fresh
                fresh &= legs[index].ends
                if fresh and index + 1 == len(legs):
                    return _trace(legs, [*layers, layer], fresh & -fresh)
                if not fresh:
                    break
                fresh = legs[index].lands or fresh
                index += 1
        layers.append(layer)
        reached = {at: terrain.walk(cells) for at, cells in layer.items() if (terrain := legs[at].terrain)}
    return None


def _trace(legs: list[_Leg], layers: list[dict[int, int]], cell: int) -> tuple[int, list[list[int]]]:
    walks: list[list[int]] = [[] for _ in legs]
    index, steps, heading = len(legs) - 1, len(layers) - 1, 0
    while index or steps:
        terrain = legs[index].terrain
        sources = _sources(terrain, cell, layers[steps - 1].get(index, 0)) if terrain and steps else 0
        if sources:
            walks[index].append(cell)
            source = sources & shift(cell, heading) or sources & -sources  # straight on, for choice
            cell, heading, steps = source, source.bit_length() - cell.bit_length(), steps - 1
        else:
            index -= 1
            if legs[index].lands:
                sources = layers[steps][index] & legs[index].ends
                cell = sources & -sources
    return cell, [walk[::-1] for walk in walks]


def _sources(terrain: Terrain, cell: int, among: int) -> int:
    """The cells from which one move ends on this one."""
    board = terrain.board
    entrance = 1 << board.stairs[cell.bit_length() - 1] if cell & board.stairways else cell
    near = board.around(entrance)
    near |= board.around(near & terrain.pits)
    return sum(source for source in bits(near & among) if terrain.step(source) & cell)


class _Walker:
    """Plays steps on the rules and records them, up to the win."""

    def __init__(self, team: Team, position: Position) -> None:
        self._level, self._board, self._position = team.level, team.board, position
        self.steps: list[Step] = []
        self.has_won = won(team.level, position)

    def enter(self, role: Role, cell: int) -> None:
        if self.has_won:
            return
        for direction in Direction:
            outcome = move(self._level, self._position, role, direction)
            if 1 << outcome.position.cells[role] == cell and not outcome.reason:
                self._play(Step(role, direction))
                return
        raise AssertionError("The solver's route breaks the rules")

    def do(self, deed: Deed) -> None:
        kind, role, target = deed[:3]
        if self.has_won or kind is HOLD:
            return
        if kind in (PUSH, TAKE):
            self.enter(role, target)
            return
        if kind in (WORK, THROW):
            direction = Direction(
                self._board.offsets.index(target.bit_length() - 1 - self._position.cells[role])
            )
            if self._position.facing[role] != direction:
                self._play(Step(role, direction))
        else:
            for direction in self._turn_from_switches(role, stay=kind is DROP):
                self._play(Step(role, direction))
        self._play(Step(role, None))

    def _turn_from_switches(self, role: Role, stay: bool) -> list[Direction]:
        board, here = self._board, self._position.cells[role]
        queue: deque[tuple[Position, list[Direction]]] = deque([(self._position, [])])
        while queue:
            position, moves = queue.popleft()
            cell = position.cells[role]
            faces_switch = board.switches >> cell + board.offsets[position.facing[role]] & 1
            if not faces_switch and (cell == here or not stay):
                return moves
            for direction in Direction if len(moves) < _TURNING_MOVES else ():
                outcome = move(self._level, position, role, direction)
                if not outcome.changed:
                    queue.append((outcome.position, [*moves, direction]))
        raise Unroutable

    def _play(self, step: Step) -> None:
        if not self.has_won:
            self._position = apply(self._level, self._position, step).position
            self.steps.append(step)
            self.has_won = won(self._level, self._position)
