"""Keeps the solver's verdict up to date with the drawing, off the frame loop."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from game.vault.editor.review import Review, review
from game.vault.editor.trials import Finding, examine, spare_heroes
from game.vault.level import Level, Role
from game.vault.solver.solve import Verdict
from net.workers import Job, Workers

# A quick look, then a long one.
SECONDS = (1.5, 30.0)
_SPARE_SECONDS = 1.5
_REMEMBERED = 200


@dataclass
class Case:
    """What is known about one drawing."""

    level: Level
    review: Review
    finding: Finding | None = None
    looks: int = 0
    spare: list[Role] | None = None
    spare_asked: bool = False

    @property
    def searching(self) -> bool:
        undecided = self.finding is None or self.finding.verdict is Verdict.OUT_OF_TIME
        return self.review.playable and undecided and self.looks < len(SECONDS)

    @property
    def lost(self) -> bool:
        return self.finding is not None and self.finding.verdict is Verdict.UNSOLVABLE

    @property
    def solved(self) -> Finding | None:
        return self.finding if self.finding and self.finding.verdict is Verdict.SOLVABLE else None


class Judge:
    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._workers = Workers()
        self._cases: OrderedDict[Level, Case] = OrderedDict()
        self._level: Level | None = None
        self._case: Case | None = None
        self._job: Job | None = None
        # The worker takes a moment to start, which the first edit should not wait for.
        self._workers.submit(spare_heroes, Level(((),)), 0)

    def follow(self, level: Level) -> Case:
        """Call it in every frame. An undone edit gets its earlier verdict back at once."""
        if level is not self._level or self._case is None:
            self._level = level
            self._case = self._open(replace(level, title="", hint=""))
        case = self._case
        if self._job and self._job.finished:
            if case.searching:
                case.finding, case.looks = self._job.result, case.looks + 1
            else:
                case.spare, case.spare_asked = self._job.result, True
            self._job = None
        if self._job is None and case.searching:
            self._ask(examine, case.level, SECONDS[case.looks])
        elif self._job is None and case.solved and len(level.cast) > 1 and not case.spare_asked:
            self._ask(spare_heroes, case.level, _SPARE_SECONDS)
        return case

    def close(self) -> None:
        self._workers.close()

    def _ask(self, question: Callable[..., Any], level: Level, seconds: float) -> None:
        self._job = self._workers.submit(question, level, seconds, done=lambda _: self._wake())

    def _open(self, puzzle: Level) -> Case:
        case = self._cases.pop(puzzle, None) or Case(puzzle, review(puzzle))
        self._cases[puzzle] = case
        if len(self._cases) > _REMEMBERED:
            self._cases.popitem(last=False)
        if self._job and case is not self._case:
            self._job.cancel()
            self._job = None
        return case
