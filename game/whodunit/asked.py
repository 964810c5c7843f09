"""Which questions this host has asked, whatever its rooms have played since and however often it restarts."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct, field

from net.storage import StoredFile

log = logging.getLogger(__name__)

_REMEMBERED = 5000


class _Stored(Struct):
    questions: list[str] = field(default_factory=list)  # the latest last


class AskedQuestions:
    def __init__(self, path: Path) -> None:
        self._file = StoredFile(path, _Stored, log.warning)
        self._asked: dict[str, None] = {}
        self._writer: ThreadPoolExecutor | None = None
        self._saving: Future[None] | None = None

    @contextmanager
    def kept_on_disk(self) -> Iterator[None]:
        self._asked = dict.fromkeys(self._file.load().questions[-_REMEMBERED:])
        with ThreadPoolExecutor(1, "asked questions") as self._writer:
            try:
                yield
            finally:
                self._writer = None

    def note(self, question: str) -> None:
        self._asked.pop(question, None)
        self._asked[question] = None
        if len(self._asked) > _REMEMBERED:
            del self._asked[next(iter(self._asked))]
        if self._writer:
            if self._saving:
                self._saving.cancel()  # if it has not begun, the newer list will do for both
            self._saving = self._writer.submit(self._file.save, _Stored(list(self._asked)))

    def freshest_first(self, questions: Iterable[str], asked_here: Iterable[str]) -> list[str]:
        """Those never asked keep their order and come first; the latest asked in this room come last."""
        ages = {question: age for age, question in enumerate([*self._asked, *asked_here])}
        return sorted(questions, key=lambda question: ages.get(question, -1))
