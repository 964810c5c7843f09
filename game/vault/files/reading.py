"""What reading one level gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.vault.level import Level

MAX_TITLE = 100
MAX_HINT = 400
MAX_PROBLEMS = 20


class FileProblem(NamedTuple):
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}, column {self.column}: {self.message}"


@dataclass
class Reading:
    title: str = ""
    author: str = ""
    draft: Level | None = None
    """As much as could be read, for the editor. It can be played only if there are no problems."""
    problems: list[FileProblem] = field(default_factory=list)
    warnings: list[FileProblem] = field(default_factory=list)

    @property
    def level(self) -> Level | None:
        return None if self.problems else self.draft

    def complain(self, line: int, column: int, message: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(FileProblem(line, column, message))


def one_line(text: str, limit: int) -> str:
    """Fit to show: no control characters, and cut at the limit."""
    plain = " ".join("".join(c if c.isprintable() else " " for c in text[: limit * 2]).split())
    return plain if len(plain) <= limit else plain[: limit - 1] + "…"
