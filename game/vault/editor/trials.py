"""The questions that the editor puts to the solver. They run in a worker."""

from typing import NamedTuple

from game.vault.level import Level, Role
from game.vault.solver.solve import Verdict, solve
from game.vault.steps import SolutionError, Step, check_solution, count_moves


class Finding(NamedTuple):
    verdict: Verdict
    steps: tuple[Step, ...] = ()
    moves: int = 0
    stored_moves: int | None = None  # of the level's own solution, if it still wins


def stored_steps(level: Level) -> list[Step] | None:
    try:
        return check_solution(level, level.solution) if level.solution else None
    except SolutionError:
        return None


def examine(level: Level, seconds: float) -> Finding:
    """The shorter of the solver's solution and the stored one."""
    stored, result = stored_steps(level), solve(level, seconds=seconds)
    wins = [tuple(stored)] if stored is not None else []
    wins += [result.steps] * (result.verdict is Verdict.SOLVABLE)
    if not wins:
        return Finding(result.verdict)
    counts = [count_moves(level, steps) for steps in wins]
    best = min(counts)
    return Finding(Verdict.SOLVABLE, wins[counts.index(best)], best, None if stored is None else counts[0])


def spare_heroes(level: Level, seconds: float) -> list[Role] | None:
    """Those whose powers the level can be won without. None if there was no time to tell."""
    verdicts = {role: solve(level, None, seconds, [role]).verdict for role in level.cast}
    spare = [role for role, verdict in verdicts.items() if verdict is Verdict.SOLVABLE]
    return None if not spare and Verdict.OUT_OF_TIME in verdicts.values() else spare
