"""The host in a child process, so that a window's frames never delay its guests."""

import gc
import multiprocessing
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from net.addresses import EVERYWHERE, LOOPBACK, Address
from net.config import HostConfig
from net.logs import log_to_file
from net.match import Game

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

# Returns the games, and reports those that it had to skip. It must be picklable.
Catalogue = Callable[[Callable[[str], None]], Iterable[Game]]

_COUNT_GAP = 0.5


class HostProcess:
    """No method waits, but for `stop(wait=True)`. `wake` is called from a background thread on any news."""

    def __init__(self, config: HostConfig, catalogue: Catalogue, wake: Callable[[], None]) -> None:
        self.address: Address | None = None  # where this computer reaches it, once it listens
        self.host_id: str | None = None
        self.failure: str | None = None  # why it could not start, or has died
        self.people = 0  # links that are in its rooms, this window's included
        self.notices: deque[str] = deque()  # sentences to show the player
        self._wake = wake
        self._stopping = False
        context = multiprocessing.get_context("spawn")
        news, their_news = context.Pipe(duplex=False)
        # The child stops when this pipe closes, so it also stops if the window is killed.
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        process = context.Process(target=_serve, args=(config, catalogue, their_news, their_lifeline))
        self._thread = threading.Thread(
            target=self._follow, args=(process, news, [their_news, their_lifeline]), daemon=True
        )
        self._thread.start()

    @property
    def stopped(self) -> bool:
        return not self._thread.is_alive()

    def stop(self, wait: bool = False) -> None:
        """Tells the guests and saves the rooms. The program cannot exit until this has been called."""
        self._stopping = True
        self._lifeline.close()
        if wait:
            self._thread.join()

    def _follow(self, process: "BaseProcess", news: Connection, theirs: list[Connection]) -> None:
        with news, suppress(EOFError, OSError):
            try:
                process.start()
            finally:
                for end in theirs:
                    end.close()
            while True:
                name, value = news.recv()
                if name == "notice":
                    self.notices.append(value)
                else:
                    setattr(self, name, value)
                self._wake()
        if process.pid:
            process.join()
        if not self._stopping:
            self.failure = self.failure or "The host has stopped unexpectedly. Its rooms are saved."
        self._wake()


def _serve(config: HostConfig, catalogue: Catalogue, news: Connection, lifeline: Connection) -> None:
    # Imported here so that the window's process never loads the host.
    from net.host import CannotHost, Host

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    log_to_file(config.data / "host.log")
    sending = threading.Lock()

    def tell(name: str, value: object) -> None:
        with sending, suppress(OSError):
            news.send((name, value))

    def report(notice: str) -> None:
        tell("notice", notice)

    try:
        host = Host(config, catalogue(report), report)
    except CannotHost as problem:
        tell("failure", str(problem))
        return
    gc.freeze()  # so that no collection walks the program itself while peers wait
    with host, suppress(OSError):
        tell("host_id", host.host_id)
        tell(
            "address",
            Address(LOOPBACK, host.address.port) if host.address.host == EVERYWHERE else host.address,
        )
        people = 0
        while not lifeline.poll(_COUNT_GAP):
            if people != (people := host.people):
                tell("people", people)
