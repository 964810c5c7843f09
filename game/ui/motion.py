"""Time, easing, and what each control remembers between frames. Nothing is redrawn unless it asks."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import cos, inf, tau
from typing import Any, TypeVar

from game.ui.painter import Painter

T = TypeVar("T")
REDUCED_FADE = 0.1
_PULSES_PER_SECOND = 6


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


def overshoot(share: float) -> float:
    """Eases out a little past the end and settles, for things that pop up."""
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2


def linear(share: float) -> float:
    return share


def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


@dataclass
class _Tween:
    start: float
    target: float
    began: float


class Motion(Painter):
    def __init__(self) -> None:
        super().__init__()
        self.now = 0.0
        self.reduced_motion = False
        self.wake_at = 0.0  # when the next frame is due, if no input or message comes first
        self._memory: dict[Hashable, Any] = {}
        self._last_memory: dict[Hashable, Any] = {}

    def _begin_time(self, now: float) -> None:
        self.now, self.wake_at = now, inf
        self._last_memory, self._memory = self._memory, {}

    def wake(self, seconds: float = 0) -> None:
        """Asks for another frame within this time."""
        self.wake_at = min(self.wake_at, self.now + seconds)

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        """An object that lasts for as long as every frame asks for it."""
        value: T | None = self._memory.get(key)
        if value is None:
            value = self._last_memory.get(key)
            self._memory[key] = value = make() if value is None else value
        return value

    def progress(
        self, began: float, seconds: float, curve: Callable[[float], float] = ease_out, *, fade: bool = False
    ) -> float:
        """From 0 at `began` to 1. With reduced motion a movement is over at once, and a `fade` is brief."""
        if self.now < began:
            self.wake(began - self.now)
            return 0
        if self.reduced_motion:
            seconds = min(seconds, REDUCED_FADE) if fade else 0
        if self.now >= began + seconds:
            return 1
        self.wake()
        return curve((self.now - began) / seconds)

    def appeared(self, key: Hashable) -> float:
        """When this key was first asked for, in an unbroken run of frames."""
        return self.remember(("appeared", key), lambda: self.now)

    def ease(self, key: Hashable, target: float, seconds: float = 0.1, start: float | None = None) -> float:
        """A number that glides to its target whenever that changes."""
        first = target if start is None else start
        tween = self.remember(("ease", key), lambda: _Tween(first, target, self.now))
        if tween.start == tween.target == target:
            return target
        value = lerp(tween.start, tween.target, self.progress(tween.began, seconds))
        if target != tween.target:
            tween.start, tween.target, tween.began = value, target, self.now
            self.wake()
            return target if self.reduced_motion or not seconds else value
        return value

    def pulse(self, period: float = 1.6, phase: float = 0) -> float:
        """Breathes between 0 and 1 in a few steps a second, which costs a still screen little."""
        if self.reduced_motion:
            return 0.5
        step = int(self.now * _PULSES_PER_SECOND)
        self.wake((step + 1) / _PULSES_PER_SECOND - self.now)
        return round(0.5 - cos((step / _PULSES_PER_SECOND / period + phase) * tau) / 2, 2)
