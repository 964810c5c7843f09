"""Time on the host thread: a queue of calls, allowances, and the clock of one room."""

import heapq
from collections.abc import Callable
from functools import partial
from itertools import count

from msgspec import field

from net.messages import Record


class Timer:
    __slots__ = ("action",)

    def __init__(self, action: Callable[[], None]) -> None:
        self.action: Callable[[], None] | None = action

    def cancel(self) -> None:
        self.action = None


class Scheduler:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self._queue: list[tuple[float, int, Timer]] = []
        self._order = count()
        self._prune_at = 64

    def after(self, seconds: float, action: Callable[[], None]) -> Timer:
        if len(self._queue) >= self._prune_at:
            self._queue = sorted(entry for entry in self._queue if entry[2].action)
            self._prune_at = 2 * len(self._queue) + 64
        timer = Timer(action)
        heapq.heappush(self._queue, (self.clock() + seconds, next(self._order), timer))
        return timer

    @property
    def next_due(self) -> float | None:
        return self._queue[0][0] if self._queue else None

    def run_due(self) -> None:
        """Timers set meanwhile wait for the next call, so a chain of instant ones cannot hold the thread."""
        now, newest = self.clock(), next(self._order)
        while self._queue and self._queue[0][0] <= now and self._queue[0][1] < newest:
            action = heapq.heappop(self._queue)[2].action
            if action:
                action()


class Allowance:
    """A token bucket. It may go into debt, and `wait` says when the debt is paid."""

    __slots__ = ("_burst", "_full_at", "_interval")

    def __init__(self, per_second: float, burst: float) -> None:
        self._interval = 1 / per_second
        self._burst = (burst - 1) * self._interval
        self._full_at = float("-inf")

    def spend(self, now: float, amount: float = 1) -> None:
        self._full_at = (self._full_at if self._full_at > now else now) + amount * self._interval

    def wait(self, now: float) -> float:
        """Seconds until the next one is allowed; zero or less if it is allowed now."""
        return self._full_at - self._burst - now

    def is_full(self, now: float) -> bool:
        return self._full_at <= now


class ClockState(Record):
    now: float = 0.0
    deadlines: dict[str, float] = field(default_factory=dict)


class RoomClock:
    """Named timers on a clock that can stand still. It starts stopped."""

    def __init__(self, scheduler: Scheduler, state: ClockState, ring: Callable[[str], None]) -> None:
        self._scheduler = scheduler
        self._state = state
        self._ring = ring
        self._origin: float | None = None
        self._timers: dict[str, Timer] = {}

    @property
    def now(self) -> float:
        return self._state.now if self._origin is None else self._scheduler.clock() - self._origin

    @property
    def ticking(self) -> list[str]:
        return list(self._timers)

    def left(self, name: str) -> float | None:
        deadline = self._state.deadlines.get(name)
        return None if deadline is None else max(0.0, deadline - self.now)

    def set(self, name: str, seconds: float) -> None:
        self.cancel(name)
        self._state.deadlines[name] = self.now + seconds
        if self._origin is not None:
            self._timers[name] = self._scheduler.after(seconds, partial(self._run_out, name))

    def cancel(self, name: str) -> None:
        self._state.deadlines.pop(name, None)
        if timer := self._timers.pop(name, None):
            timer.cancel()

    def cancel_all(self, prefix: str) -> None:
        for name in [name for name in self._state.deadlines if name.startswith(prefix)]:
            self.cancel(name)

    def run(self) -> None:
        if self._origin is None:
            self._origin = self._scheduler.clock() - self._state.now
            for name, deadline in list(self._state.deadlines.items()):
                self.set(name, deadline - self._state.now)

    def stop(self) -> None:
        self.note_time()
        self._origin = None
        while self._timers:
            self._timers.popitem()[1].cancel()

    def note_time(self) -> None:
        """Brings the saved state up to date."""
        self._state.now = self.now

    def _run_out(self, name: str) -> None:
        self.cancel(name)
        self._ring(name)
