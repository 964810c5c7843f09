"""One bounded store for everything that is rendered once and drawn many times."""

from collections.abc import Hashable
from typing import Any

from pygame import Surface

_ENTRY_BYTES = 400


class Cache:
    """Two generations: when the young one outgrows the budget, whatever it did not use again is dropped.

    That happens between frames only, so a frame never evicts what the next one needs.
    """

    def __init__(self) -> None:
        self.budget = 32 << 20
        self._young: dict[Hashable, tuple[Any, int]] = {}
        self._old: dict[Hashable, tuple[Any, int]] = {}
        self._bytes = 0

    def get(self, key: Hashable) -> Any:
        entry = self._young.get(key)
        if entry is None:
            entry = self._old.pop(key, None)
            if entry is None:
                return None
            self._young[key] = entry
            self._bytes += entry[1]
        return entry[0]

    def put(self, key: Hashable, value: Any, size: int = 0) -> None:
        size += _ENTRY_BYTES + (weight(value) if isinstance(value, Surface) else 0)
        self._young[key] = value, size
        self._bytes += size

    def trim(self) -> None:
        if self._bytes > self.budget:
            self._old, self._young, self._bytes = self._young, {}, 0

    def clear(self) -> None:
        self._old, self._young, self._bytes = {}, {}, 0

    @property
    def size(self) -> int:
        return self._bytes + sum(size for _, size in self._old.values())


def weight(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height()
