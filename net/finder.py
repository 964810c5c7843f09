"""Keeps the list of public rooms on this network, for the home screen."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from net import events
from net.addresses import Address, Invitation
from net.discovery import Network, search
from net.link import Link, LinkLost, expect
from net.messages import Refusal

_MOST_HOSTS = 32
_SEARCH_SECONDS = 0.25
_SEARCH_GAP = 0.75


class PublicRoom(NamedTuple):
    invitation: Invitation
    listing: events.Listing


class Finder:
    """Looks until it is closed. `wake` is called from a background thread when anything changes."""

    def __init__(self, network: Network, wake: Callable[[], None]) -> None:
        self.failure: Refusal | None = None  # why the last address given to `add` did not answer
        self.reached: Address | None = None  # or that address, once it has
        self._network = network
        self._wake = wake
        self._lock = threading.Lock()
        self._trying: set[Address] = set()
        self._links: dict[str, Link] = {}
        self._rooms: dict[str, list[PublicRoom]] = {}
        self._closed = threading.Event()
        threading.Thread(target=self._search, name="finder", daemon=True).start()

    @property
    def rooms(self) -> list[PublicRoom]:
        with self._lock:
            return [room for rooms in self._rooms.values() for room in rooms]

    def add(self, address: Address) -> None:
        """Lists the rooms of a host that someone typed, whether or not it can be discovered."""
        self.failure = self.reached = None
        threading.Thread(target=self._follow, args=(address, True), name="finder", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            for link in self._links.values():
                link.interrupt()

    def _search(self) -> None:
        while not self._closed.is_set():
            for host in search(self._network, _SEARCH_SECONDS):
                with self._lock:
                    known = host.host_id in self._links or host.address in self._trying
                    if known or len(self._trying) >= _MOST_HOSTS:
                        continue
                    self._trying.add(host.address)
                threading.Thread(
                    target=self._follow, args=(host.address,), name="finder", daemon=True
                ).start()
            self._closed.wait(_SEARCH_GAP)

    def _follow(self, address: Address, typed: bool = False) -> None:
        try:
            link = Link(address, self._network.bind)
        except Refusal as refusal:
            if typed:
                self.failure = refusal
                self._wake()
        else:
            if typed:
                self.reached = address
                self._wake()
            self._read_listings(link)
            link.close()
        with self._lock:
            self._trying.discard(address)

    def _read_listings(self, link: Link) -> None:
        with self._lock:
            # A host seen on several interfaces is listed once.
            if self._closed.is_set() or self._links.setdefault(link.host_id, link) is not link:
                return
        with suppress(LinkLost, Refusal):
            while True:
                raw = link.receive()
                if raw["type"] == "lobbychange":
                    listings = expect(raw, events.LobbyChange).tables
                    with self._lock:
                        self._rooms[link.host_id] = [
                            PublicRoom(Invitation(link.address, listing.id), listing) for listing in listings
                        ]
                    self._wake()
        with self._lock:
            del self._links[link.host_id]
            self._rooms.pop(link.host_id, None)
        self._wake()
