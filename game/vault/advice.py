"""The solver's two jobs in a match. They import it themselves, so that only workers load it."""

from typing import TYPE_CHECKING

from game.vault.level import Level
from game.vault.rules import Position

if TYPE_CHECKING:
    from game.vault.solver.hint import Hint

HINT_SECONDS = 3.0
OUTLOOK_SECONDS = 1.0


def advise(level: Level, position: Position, previous: "Hint | None") -> "Hint":
    from game.vault.solver.hint import hint

    return hint(level, position, HINT_SECONDS, previous)


def is_lost(level: Level, position: Position) -> bool:
    from game.vault.solver.solve import Verdict, solve

    return solve(level, position, OUTLOOK_SECONDS).verdict == Verdict.UNSOLVABLE
