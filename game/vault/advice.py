"""The solver's part in a match: hints, and the warning that a level is lost."""

from typing import TYPE_CHECKING, Any

from game.vault import messages as m
from game.vault.level import Level
from game.vault.rules import Position
from game.vault.run import Run
from net.match import Table

if TYPE_CHECKING:
    from game.vault.solver.hint import Hint

HINT_SECONDS = 3.0
OUTLOOK_SECONDS = 1.0
# The solver is asked whether the level is lost once the board has been at rest for this long.
PONDER_SECONDS = 1.5

_HINT, _OUTLOOK = "hint", "outlook"


class Adviser:
    """For one run of a level."""

    def __init__(self, table: Table, run: Run) -> None:
        self._table, self._run = table, run
        self._last_hint: Hint | None = None
        self._hint_wanted = False

    def ask_hint(self, player: int) -> None:
        self._table.tell_all(m.Thinking(player))
        if not self._hint_wanted:
            self._think_of_hint()

    def world_changed(self) -> None:
        """What the solver is working on is out of date."""
        if self._hint_wanted:
            self._think_of_hint()
        self.ponder()

    def ponder(self) -> None:
        if self._table.options["warn"] and not self._run.saved.stuck:
            self._table.cancel(_OUTLOOK)
            self._table.after(_OUTLOOK, PONDER_SECONDS)

    def stop(self) -> None:
        self._hint_wanted = False
        self._table.cancel(_HINT)
        self._table.cancel(_OUTLOOK)

    def timer(self) -> None:
        self._table.think(_OUTLOOK, is_lost, self._run.level, self._run.position, long=True)

    def thought(self, name: str, result: Any) -> None:
        if name == _HINT:
            self._tell_hint(result)
        elif result:
            self._run.saved.stuck = True
            self._table.tell_all(m.Stuck())

    def _think_of_hint(self) -> None:
        self._hint_wanted = True
        self._table.think(_HINT, advise, self._run.level, self._run.position, self._last_hint, long=True)

    def _tell_hint(self, hint: "Hint | None") -> None:
        self._hint_wanted, self._last_hint = False, hint
        if hint is None:
            self._table.tell_all(m.Hinted(None, None, None, self._run.level.hint or "No hint could be found"))
        else:
            x, y = hint.spot or (None, None)
            self._table.tell_all(m.Hinted(hint.role, x, y, hint.text))


# The two jobs import the solver themselves, so that only workers load it.


def advise(level: Level, position: Position, previous: "Hint | None") -> "Hint":
    from game.vault.solver.hint import hint

    return hint(level, position, HINT_SECONDS, previous)


def is_lost(level: Level, position: Position) -> bool:
    from game.vault.solver.solve import Verdict, solve

    return solve(level, position, OUTLOOK_SECONDS).verdict == Verdict.UNSOLVABLE
