"""The hosts that this window runs: one for solo play, and one for the network."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from game.launch import Launch
from net.addresses import Address
from net.host_process import HostProcess
from net.messages import Refusal

Hosting = Literal["solo", "network"]
# Longer than the host takes to report how many people it has.
_IDLE_SECONDS = 1.5


class Hosts:
    def __init__(self, launch: Launch, wake: Callable[[], None], report: Callable[[str], None]) -> None:
        self._launch = launch
        self._wake = wake
        self._report = report
        self._running: dict[Hosting, HostProcess] = {}
        self._stopping: list[HostProcess] = []
        self._resumed: str | None = None
        self._idle_since = 0.0

    @property
    def people(self) -> int:
        """How many are in the rooms that this window hosts for the network, its own players included."""
        host = self._running.get("network")
        return host.people if host else 0

    def address(self, kind: Hosting, host_id: str | None = None) -> Address | None:
        """Starts the host if need be. None until it listens; a `Refusal` if it cannot."""
        host = self._running.get(kind)
        if host and host_id and host.host_id not in (None, host_id) and host_id != self._resumed:
            if self.people and kind == "network":
                raise Refusal(
                    "stillHosting", "That room must wait until the guests of your other room have left."
                )
            self._stop(kind)
            host = None
        if host is None:
            # One that is still stopping holds the saves.
            self._stopping = [old for old in self._stopping if not old.stopped]
            if self._stopping:
                return None
            self._resumed = host_id
            config = replace(self._launch.host, solo=kind == "solo", resume=host_id)
            host = self._running[kind] = HostProcess(config, self._launch.catalogue, self._wake)
        self.check(kind)
        return host.address

    def check(self, kind: Hosting) -> None:
        """Raises a `Refusal` if that host has failed."""
        host = self._running.get(kind)
        if host and host.failure:
            self._stop(kind)
            raise Refusal("hostFailed", host.failure)

    def update(self, now: float, in_use: Hosting | None) -> float | None:
        """Stops listening to the network once nobody needs it. Returns how soon to call it again."""
        for host in self._running.values():
            while host.notices:
                self._report(host.notices.popleft())
        if in_use == "network" or self.people:
            self._idle_since = 0
        elif "network" in self._running:
            self._idle_since = self._idle_since or now
            if now < self._idle_since + _IDLE_SECONDS:
                return _IDLE_SECONDS
            self._stop("network")
        return None

    def _stop(self, kind: Hosting) -> None:
        host = self._running.pop(kind)
        host.stop()
        self._stopping.append(host)

    def close(self) -> None:
        for kind in list(self._running):
            self._stop(kind)
        for host in self._stopping:
            host.stop(wait=True)
