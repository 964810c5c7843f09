"""The states that a search has met."""

import numpy as np

from game.ricochet.solver.lanes import Words

_SCRAMBLE = np.uint32(0x9E3779B1)
_UNSCRAMBLE = np.uint32(pow(int(_SCRAMBLE), -1, 1 << 32))
_FIRST_BITS = 12
_MOST_BITS = 22


class Seen:
    """A lossy hash set, whose buckets keep their last two keys. A forgotten state only costs time."""

    def __init__(self) -> None:
        self._bits = _FIRST_BITS
        self._buckets = np.zeros(1 << self._bits, np.uint64)
        self._admitted: list[Words] = []
        self.count = 0

    def admit(self, states: Words) -> Words:
        """Those not met before, once each. Sorting by hash also makes the look-ups sweep memory in order."""
        keys = states * _SCRAMBLE
        keys.sort()
        first = np.empty(len(keys), np.bool_)
        first[0] = True
        np.not_equal(keys[1:], keys[:-1], out=first[1:])
        keys = keys.compress(first)
        if 2 * (self.count + len(keys)) > len(self._buckets) and self._bits < _MOST_BITS:
            self._bits = min((self.count + len(keys)).bit_length() + 2, _MOST_BITS)
            self._buckets = np.zeros(1 << self._bits, np.uint64)
            for earlier in self._admitted:
                self._store(earlier)
        held = self._buckets.take((keys >> 32 - self._bits).astype(np.intp))
        new: Words = keys.compress(
            (held.astype(np.uint32) != keys) & ((held >> 32).astype(np.uint32) != keys)
        )
        self._store(new)
        self._admitted.append(new)
        self.count += len(new)
        return new * _UNSCRAMBLE

    def _store(self, keys: Words) -> None:
        places = (keys >> 32 - self._bits).astype(np.intp)
        self._buckets[places] = self._buckets.take(places) << 32 | keys
