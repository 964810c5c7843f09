"""Files that are read again when their author saves them, off the host's thread."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5


def files_in(folder: Path, suffix: str) -> list[Path]:
    """Without hidden files, which editors and macOS leave behind."""
    try:
        return sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() == suffix and not path.name.startswith(".")
        )
    except OSError:
        return []


class LiveFiles(ABC):
    _stamps: list[tuple[Path, int, int]] | None = None

    @abstractmethod
    def paths(self) -> list[Path]: ...

    @abstractmethod
    def read(self) -> None:
        """Replaces what was read before in one assignment, since the host's thread may be looking."""

    def update(self) -> bool:
        """Reads the files if any has changed, and says whether it did."""
        stamps = []
        for path in self.paths():
            with suppress(OSError):
                status = path.stat()
                stamps.append((path, status.st_mtime_ns, status.st_size))
        if stamps == self._stamps:
            return False
        self._stamps = stamps
        self.read()
        return True


@contextmanager
def watching(sources: Sequence[LiveFiles], changed: Callable[[], None]) -> Iterator[None]:
    """With `sources` filled in, this is a `Game.watch`."""
    stop = threading.Event()

    def poll() -> None:
        while not stop.wait(POLL_SECONDS):
            try:
                if sum(source.update() for source in sources):
                    changed()
            except Exception:
                log.exception("A changed file could not be read")

    for source in sources:
        source.update()
    thread = threading.Thread(target=poll, name="live files", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
