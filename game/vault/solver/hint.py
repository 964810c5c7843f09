"""Who should do what next, and where."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.vault.level import Level, Role, Spot
from game.vault.rules import Event, Position, start, won
from game.vault.solver.budget import Budget, Exhausted
from game.vault.solver.deeds import DROP, HOLD, PUSH, TAKE, THROW, WARP, WORK, Deed, Team
from game.vault.solver.errand import first_errand
from game.vault.solver.route import Unroutable, route
from game.vault.solver.solve import Result, Verdict, solve
from game.vault.steps import SolutionError, Step, check_solution, replay
from game.vault.world import doors_opened

_ACTIONS = {Event.SWITCH: THROW, Event.LILY: WORK, Event.SMASH: WORK, Event.DEFEAT: WORK}


class Hint(NamedTuple):
    verdict: Verdict
    text: str
    role: Role | None = None
    spot: Spot | None = None
    steps: tuple[Step, ...] = ()
    """One way to do what the text says."""
    plan: tuple[Deed, ...] = ()


def hint(level: Level, position: Position, seconds: float = 2.0, previous: Hint | None = None) -> Hint:
    """The next thing to do.

    Two searches can favour different wins and send the players back and forth. So a hint keeps to the plan of
    the `previous` one for this level, or to the stored solution, as long as some tail of it wins from here.
    """
    if won(level, position):
        return Hint(Verdict.SOLVABLE, "The level is won")
    budget = Budget(seconds)
    result = None
    with suppress(Exhausted, Unroutable), budget.share(0.5):
        team = Team(level, budget)
        result = _rejoin(team, position, previous.plan if previous else ())
        result = result or _rejoin(team, position, _stored_plan(level))
    result = result or solve(level, position, budget.deadline - budget.clock())
    if result.verdict == Verdict.SOLVABLE:
        steps, spot, text = first_errand(level, position, result.steps)
        return Hint(result.verdict, text, steps[0].role, spot, steps, result.plan)
    kept = previous.plan if previous else ()
    if result.verdict == Verdict.OUT_OF_TIME:
        return Hint(result.verdict, "No hint was found in time. Try again a few moves on", plan=kept)
    if position == start(level):
        return Hint(result.verdict, "This level cannot be won")
    return Hint(result.verdict, "This can no longer be won. Undo, or restart", plan=kept)


def _rejoin(team: Team, position: Position, plan: Sequence[Deed]) -> Result | None:
    """The shortest tail of the plan that wins."""
    state = team.state_of(position)
    for first in range(len(plan), -1, -1):
        if team.wins(state, tail := list(plan[first:])):
            return Result(Verdict.SOLVABLE, tuple(route(team, position, tail)), plan=tuple(tail))
    return None


def _stored_plan(level: Level) -> list[Deed]:
    try:
        return list(_deeds_of(level, check_solution(level, level.solution)))
    except SolutionError:
        return []


def _deeds_of(level: Level, steps: list[Step]) -> Iterator[Deed]:
    board, before = level.board, start(level)
    for (role, _), (after, events, _, _) in zip(steps, replay(level, steps), strict=True):
        offset, cell = board.offsets[after.facing[role]], after.cells[role]
        door = 1 << (cell + offset if Event.PUSH in events else cell) & ~before.world.unbarred
        plates = {other: 1 << before.cells[other] for other in (role, *level.cast)}
        holders = [other for other, plate in plates.items() if doors_opened(board, plate) & door]
        helper = holders[0] if holders and holders[0] != role else None
        plate = 0 if helper is None else plates[helper]
        if Event.PUSH in events:
            yield Deed(PUSH, role, 1 << cell, offset, helper, plate)
        elif events[-1] in (Event.KEY, Event.RELIC):
            yield Deed(TAKE, role, 1 << cell, 0, helper, plate)
        elif events[0] in _ACTIONS:
            yield Deed(_ACTIONS[events[0]], role, 1 << cell + offset)
        elif events[0] == Event.BEACON:
            yield Deed(DROP, role, 1 << cell)
        elif events[0] == Event.WARP:
            yield Deed(WARP, role, 0)
        elif helper is not None and cell != before.cells[role]:
            yield Deed(HOLD, helper, plate)
        before = after
