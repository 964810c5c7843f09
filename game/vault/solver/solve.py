"""The solver's front door."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from game.vault.level import Level, Role
from game.vault.rules import Position, start
from game.vault.solver.budget import Budget, Exhausted, collector_paused
from game.vault.solver.deeds import Deed, State, Team
from game.vault.solver.polish import polish
from game.vault.solver.route import Unroutable, route
from game.vault.solver.search import search
from game.vault.solver.warehouse import has_warehouse, is_only_warehouse, search_warehouse
from game.vault.steps import Step

_GRACE = 0.1
"""The share of its time by which the solver may run over, to write out a win that it found at the last."""


class Verdict(StrEnum):
    SOLVABLE = "solvable"
    UNSOLVABLE = "unsolvable"
    OUT_OF_TIME = "out of time"


class Result(NamedTuple):
    verdict: Verdict
    steps: tuple[Step, ...] = ()
    explored: int = 0
    """How many positions the search kept."""
    plan: tuple[Deed, ...] = ()
    """The deeds behind the steps, for hints to follow."""


@collector_paused()
def solve(
    level: Level,
    position: Position | None = None,
    seconds: float = 2.0,
    without_powers: Iterable[Role] = (),
    clock: Callable[[], float] = time.monotonic,
) -> Result:
    """Whether a level with no fatal problem can be won from a position, by default its start.

    Heroes `without_powers` can still walk, collect and stand on plates.
    """
    budget = Budget(seconds, clock)
    if powerless := frozenset(without_powers):
        level = replace(level, powerless=powerless)
    team, position = Team(level, budget), position or start(level)
    try:
        plan = _find_plan(team, team.state_of(position))
        if plan is None:
            return Result(Verdict.UNSOLVABLE, explored=budget.explored)
        with budget.share(0.5):
            plan = polish(team, position, plan)
        budget.deadline += seconds * _GRACE
        return Result(Verdict.SOLVABLE, tuple(route(team, position, plan)), budget.explored, tuple(plan))
    except (Exhausted, Unroutable):
        return Result(Verdict.OUT_OF_TIME, explored=budget.explored)


def _find_plan(team: Team, state: State) -> list[Deed] | None:
    if has_warehouse(team, state):
        if is_only_warehouse(team, state):
            return search_warehouse(team, state)
        # A Sokoban level with friends, keys or an exit in it is often won by the same pushes, then the rest.
        with suppress(Exhausted), team.budget.share(0.4):
            pushes = search_warehouse(team, state)
            stowed = team.after(state, pushes) if pushes else None
            if pushes and stowed and (rest := search(team, stowed)) is not None:
                return pushes + rest
    return search(team, state)
