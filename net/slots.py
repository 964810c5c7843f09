"""Lets several copies of Parlour share a data directory: each locks a numbered folder of its own."""

from collections.abc import Callable
from itertools import chain, count
from pathlib import Path


class Slot:
    """The first free folder that is `wanted`, or else the first free one. Raises `OSError`."""

    def __init__(self, parent: Path, wanted: Callable[[Path], bool] = lambda folder: False) -> None:
        # Imported here because it costs 40 ms that the window's first frame cannot spare.
        from filelock import FileLock, Timeout

        parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        preferred = [folder for folder in sorted(parent.iterdir()) if folder.is_dir() and wanted(folder)]
        for folder in chain(preferred, (parent / str(number) for number in count(1))):
            folder.mkdir(mode=0o700, exist_ok=True)
            # The system releases the lock when its process dies, however that happens.
            self._lock = FileLock(folder / "lock", mode=0o600, thread_local=False)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                continue
            self.folder = folder
            return

    def release(self) -> None:
        self._lock.release()
