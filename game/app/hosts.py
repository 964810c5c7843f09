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
# Guests who have all gone may only have lost the Wi-Fi.
_GUESTS_RETURN_WITHIN = 120


class Hosts:
    """`deserted` is given the id of a host that stops with nobody in its rooms."""

    def __init__(
        self,
        launch: Launch,
        wake: Callable[[], None],
        report: Callable[[str], None],
        deserted: Callable[[str], None],
    ) -> None:
        self.has_guests = False  # in a room that this window's own players have left
        self._deserted = deserted
        self._reopening: str | None = None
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

    @property
    def listening(self) -> bool:
        return "network" in self._running or self._reopening is not None

    def reopen(self, host_id: str) -> None:
        """Starts a saved host for its guests alone."""
        self._reopening = host_id
        self._wake()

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
        try:
            if self._reopening and self.address("network", self._reopening):
                self._reopening, self.has_guests = None, True
            if in_use != "network":
                self.check("network")
        except Refusal as refusal:
            self._reopening = None
            self._report(refusal.error)
        if self._reopening:
            return 0.1
        if in_use == "network" or self.people:
            self._idle_since = 0
        elif "network" in self._running:
            self._idle_since = self._idle_since or now
            left = self._idle_since + (_GUESTS_RETURN_WITHIN if self.has_guests else _IDLE_SECONDS) - now
            if left > 0:
                return left
            self._stop("network")
        return None

    def _stop(self, kind: Hosting) -> None:
        host = self._running.pop(kind)
        if kind == "network":
            self.has_guests, self._idle_since = False, 0
            if host.host_id and not (host.people or host.failure):
                self._deserted(host.host_id)
        host.stop()
        self._stopping.append(host)

    def close(self) -> None:
        for kind in list(self._running):
            self._stop(kind)
        for host in self._stopping:
            host.stop(wait=True)
