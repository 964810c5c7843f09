"""The levels that were won at this computer, and where play left off. Both go by a level's content."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from msgspec import field
from msgspec.structs import replace

from net.messages import FrozenRecord, Record
from net.storage import StoredFile

FILE = "vault-progress.json"
_LOCK_SECONDS = 5
# One thread for the whole program, so that a new view reads what the last one wrote. It is awaited at exit.
_disk = ThreadPoolExecutor(1, "progress")


class Bookmark(FrozenRecord, frozen=True):
    map: str
    pack: str
    number: int  # in the pack, from 1
    fingerprint: str
    won: bool = False
    time: float = 0


class Stored(Record):
    best_moves: dict[str, int] = field(default_factory=dict)  # by fingerprint
    bookmark: Bookmark | None = None


def merged(one: Stored, other: Stored) -> Stored:
    best = one.best_moves | other.best_moves
    for fingerprint, moves in one.best_moves.items():
        best[fingerprint] = min(moves, best[fingerprint])
    marks = [mark for mark in (other.bookmark, one.bookmark) if mark]
    return Stored(best, max(marks, key=lambda mark: mark.time, default=None))


@dataclass(frozen=True)
class Victory:
    moves: int
    best_before: int | None


class Progress:
    """Another copy of the game may share the file, so each save merges with it under a lock."""

    def __init__(self, data: Path, report: Callable[[str], None]) -> None:
        self._report = report
        self._file = StoredFile(data / FILE, Stored, report)
        self._lock = FileLock(data / f".{FILE}.lock", timeout=_LOCK_SECONDS)
        self._known = Stored()
        self._exchange = _disk.submit(self._file.load)
        self._merged = False

    @property
    def loaded(self) -> bool:
        return self._merged or self._exchange.done()

    @property
    def known(self) -> Stored:
        """Never changed in place: it is a new object whenever it differs."""
        if not self._merged and self._exchange.done():
            self._known, self._merged = merged(self._exchange.result(), self._known), True
        return self._known

    def best(self, fingerprint: str) -> int | None:
        return self.known.best_moves.get(fingerprint)

    def playing(self, place: Bookmark) -> None:
        self._add(Stored({}, replace(place, won=False, time=self._now())))

    def won(self, place: Bookmark, moves: int) -> Victory:
        victory = Victory(moves, self.best(place.fingerprint))
        self._add(Stored({place.fingerprint: moves}, replace(place, won=True, time=self._now())))
        return victory

    def flush(self) -> None:
        self._exchange.result()

    def _now(self) -> float:
        """Later than the last bookmark, even if the clock was set back."""
        last = self.known.bookmark
        return max(time.time(), last.time + 0.001 if last else 0)

    def _add(self, news: Stored) -> None:
        self._known = merged(self.known, news)
        self._exchange, self._merged = _disk.submit(self._save, self._known), False

    def _save(self, known: Stored) -> Stored:
        try:
            with self._lock:
                known = merged(self._file.load(), known)
                self._file.save(known)
        except OSError as problem:
            # Said once. All that is known is offered again with the next save.
            report, self._report = self._report, lambda notice: None
            report(f"{self._file.path} cannot be saved: {problem.strerror or 'another program holds it'}.")
        return known
