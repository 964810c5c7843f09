"""The time and memory that one question to the solver may use."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.vault.board import Board

MAX_BYTES = 400_000_000


class Exhausted(Exception):
    """The time or the memory has run out."""


class Budget:
    def __init__(self, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.deadline = clock() + seconds
        self.explored = 0
        self._bytes = 0

    def check(self) -> None:
        if self.clock() > self.deadline:
            raise Exhausted

    @contextmanager
    def share(self, fraction: float) -> Iterator[None]:
        """Within this, only a part of the time that is left may be used. Its memory is free afterwards."""
        deadline, used, now = self.deadline, self._bytes, self.clock()
        self.deadline = now + (deadline - now) * fraction
        try:
            yield
        finally:
            self.deadline, self._bytes = deadline, used

    def spend(self, size: int) -> None:
        """Count one more position, which keeps about `size` bytes."""
        self.explored += 1
        self._bytes += size
        if self._bytes > MAX_BYTES or self.clock() > self.deadline:
            raise Exhausted


def mask_bytes(board: Board) -> int:
    """What Python takes to hold one mask of this board."""
    return 40 + len(board.tiles) * 4 // 30


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search makes no cycles, so collecting only costs time, in pauses long enough to miss a deadline."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
