"""Worker processes, for thinking that must not hold up the host thread or the frame loop.

`concurrent.futures` cannot stop a job that has begun, and a search must be cancellable.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

log = logging.getLogger(__name__)

_IDLE_SECONDS = 120.0
# A cancelled search that ends within this time saves starting a new process.
_CANCEL_CHECK_SECONDS = 0.2


class Job:
    """Once `finished`, `result` is the function's, or None if it raised or its worker died."""

    def __init__(
        self, function: Callable[..., Any], args: tuple[Any, ...], done: Callable[["Job"], None] | None
    ) -> None:
        self.call = (function, args)
        self.finished = False
        self.cancelled = False
        self.result: Any = None
        self._done = done

    def cancel(self) -> None:
        self.cancelled = True

    def finish(self, result: Any) -> None:
        if not self.cancelled:
            self.result, self.finished = result, True
            if self._done:
                self._done(self)


class Workers:
    """Up to `size` processes, started when first needed and stopped when idle.

    `long` workers run at low priority, and are killed when their job is cancelled.
    """

    def __init__(self, size: int = 1, long: bool = True) -> None:
        self._size = size
        self._long = long
        self._waiting: deque[Job] = deque()
        self._changed = threading.Condition()
        self._threads: set[threading.Thread] = set()
        self._idle = 0
        self._closed = False

    def submit(
        self, function: Callable[..., Any], *args: Any, done: Callable[[Job], None] | None = None
    ) -> Job:
        """Never waits. `done` is called on a background thread, unless the job is cancelled."""
        job = Job(function, args, done)
        with self._changed:
            self._waiting = deque(other for other in self._waiting if not other.cancelled)
            self._waiting.append(job)
            if len(self._waiting) > self._idle and len(self._threads) < self._size:
                thread = threading.Thread(target=self._tend, name="worker", daemon=True)
                self._threads.add(thread)
                thread.start()
            self._changed.notify()
        return job

    def close(self, wait: bool = False) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            threads = list(self._threads)
        for thread in threads if wait else ():
            thread.join()

    def _next_job(self) -> Job | None:
        with self._changed:
            self._idle += 1
            self._changed.wait_for(lambda: self._waiting or self._closed, _IDLE_SECONDS)
            self._idle -= 1
            if self._waiting and not self._closed:
                return self._waiting.popleft()
            self._threads.discard(threading.current_thread())
            return None

    def _tend(self) -> None:
        worker: _Worker | None = None
        while job := self._next_job():
            if job.cancelled:
                continue
            try:
                worker = worker or _Worker(self._long)
                result = worker.run(job, lambda job: self._closed or (job.cancelled and self._long))
            except Exception as problem:
                if not isinstance(problem, _Abandoned):
                    log.exception("A worker process failed")
                if worker:
                    worker.kill()
                worker = result = None
            if not self._closed:
                job.finish(result)
        if worker:
            worker.kill()


class _Abandoned(Exception):
    pass


class _Worker:
    def __init__(self, long: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end, long), daemon=True)
        with far_end:
            self._process.start()

    def run(self, job: Job, abandoned: Callable[[Job], bool]) -> Any:
        self._pipe.send(job.call)
        while not self._pipe.poll(_CANCEL_CHECK_SECONDS):
            if abandoned(job):
                raise _Abandoned
        result, trace = self._pipe.recv()
        if trace:
            log.error("A worker's job raised:\n%s", trace)
        return result

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _work(pipe: Connection, long: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform != "win32":
        os.nice(10 if long else 3)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            try:
                pipe.send((function(*args), None))
            except Exception:
                pipe.send((None, traceback.format_exc()))
