"""Who should do what next, and where."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from game.vault.level import Level, Role, Spot, Tile, spot_name
from game.vault.rules import Event, Position, spot_of, start, won
from game.vault.solver.budget import Budget, Exhausted
from game.vault.solver.deeds import DROP, HOLD, PUSH, TAKE, THROW, WARP, WORK, Deed, Team
from game.vault.solver.route import Unroutable, route
from game.vault.solver.solve import Result, Verdict, solve
from game.vault.steps import SolutionError, Step, check_solution, replay
from game.vault.world import doors_opened

_ADVICE = {
    Event.PUSH: "push the crate at {} {way}",
    Event.FILL: "push the crate at {} {way}, into the pit",
    Event.KEY: "pick up the key at {}",
    Event.RELIC: "pick up the relic at {}",
    Event.LILY: "lay a lily pad at {}",
    Event.SWITCH: "throw the switch at {}",
    Event.SMASH: "smash the rock at {}",
    Event.DEFEAT: "defeat the guard at {}",
    Event.BEACON: "drop the beacon at {}",
    Event.WARP: "jump back to the beacon at {}",
}
_STANDING = {
    Tile.PLATE: "stand on the plate at {}",
    Tile.EXIT: "go to the exit at {}",
    Tile.DOOR: "stand in the doorway at {}",
    Tile.GATE_A: "stand in the gate at {}",
    Tile.GATE_B: "stand in the gate at {}",
}
_PASSING = {
    Tile.DOOR: "go through the door to {}",
    Tile.GATE_A: "go through the gate to {}",
    Tile.GATE_B: "go through the gate to {}",
}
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
    budget = Budget(seconds / 2)
    result = None
    with suppress(Exhausted, Unroutable):
        team = Team(level)
        result = _rejoin(team, position, previous.plan if previous else (), budget)
        result = result or _rejoin(team, position, _stored_plan(level), budget)
    result = result or solve(level, position, budget.deadline + seconds / 2 - budget.clock())
    if result.verdict == Verdict.SOLVABLE:
        return _advise(level, position, result)
    kept = previous.plan if previous else ()
    if result.verdict == Verdict.OUT_OF_TIME:
        return Hint(result.verdict, "No hint was found in time. Try again a few moves on", plan=kept)
    if position == start(level):
        return Hint(result.verdict, "This level cannot be won")
    return Hint(result.verdict, "This can no longer be won. Undo, or restart", plan=kept)


def _rejoin(team: Team, position: Position, plan: Sequence[Deed], budget: Budget) -> Result | None:
    """The shortest tail of the plan that wins."""
    state = team.state_of(position)
    for first in range(len(plan), -1, -1):
        budget.check()
        if team.wins(state, tail := list(plan[first:])):
            return Result(Verdict.SOLVABLE, tuple(route(team, position, tail, budget)), plan=tuple(tail))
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


def _advise(level: Level, position: Position, result: Result) -> Hint:
    """The first hero's steps, up to their first change to the world."""
    role = result.steps[0].role
    steps = list(takewhile(lambda step: step.role == role, result.steps))
    outcomes = []
    for outcome in replay(level, steps, position):
        outcomes.append(outcome)
        if outcome.changed:
            break
    after, events, changed, _ = outcomes[-1]
    x, y = spot_of(level, after, role)
    if events[0] in _ACTIONS:
        across, down = after.facing[role].delta
        x, y = x + across, y + down
    advice = _ADVICE[events[-1]] if changed else _STANDING.get(level.tile((x, y)))
    if advice is None:
        tiles = {level.tile(spot_of(level, outcome.position, role)) for outcome in outcomes}
        advice = next((words for tile, words in _PASSING.items() if tile in tiles), None)
    if advice is None:
        advice = "step aside to {}" if result.plan and result.plan[0].kind is PUSH else "go to {}"
    text = f"The {role.label} should {advice.format(spot_name((x, y)), way=after.facing[role].word)}"
    return Hint(Verdict.SOLVABLE, text, role, (x, y), tuple(steps[: len(outcomes)]), result.plan)
