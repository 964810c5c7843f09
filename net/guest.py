"""One player's place in a room, as a window holds it. No method waits for the network."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import partial

import msgspec

from net import entry, requests
from net.addresses import Address, Invitation
from net.discovery import Network
from net.link import Link, LinkLost, Nonsense
from net.messages import Message, RawMessage, Refusal
from net.mirror import RoomMirror
from net.tickets import Ticket

_RETRY_SECONDS = 0.25
_MESSAGES_PER_POLL = 500
_INBOX_LIMIT = 5000
_ENDINGS = {
    "kicked": "The owner has removed you from the room.",
    "roomClosed": "The room has been closed.",
    "replaced": "You have joined this room from another window.",
}


class Status(Enum):
    CONNECTING = auto()
    ONLINE = auto()
    RECONNECTING = auto()
    CLOSED = auto()


class Guest:
    """Made by `create`, `join` or `resume`. Its attributes change only during `poll` and `close`.

    `wake` is called from a background thread whenever `poll` has something new.
    """

    def __init__(
        self, network: Network, first_entry: Callable[[], entry.Entry], icon: int, wake: Callable[[], None]
    ) -> None:
        self.status = Status.CONNECTING
        self.failure: Refusal | None = None  # why it closed, unless the player left
        self.host_closed = False  # while reconnecting: the host said goodbye, rather than going silent
        self.room = RoomMirror()
        self.ticket: Ticket | None = None
        self._network = network
        self._wake = wake
        self._inbox: deque[RawMessage | Ticket | Refusal | LinkLost] = deque()
        self._link: Link | None = None
        self._closing = threading.Event()
        self._leaving = False
        self._thread = threading.Thread(target=self._run, args=(first_entry, icon), name="guest", daemon=True)
        self._thread.start()

    @classmethod
    def create(
        cls, network: Network, address: Address, username: str, icon: int, wake: Callable[[], None]
    ) -> "Guest":
        return cls(
            network, partial(entry.create, network, address, requests.Create(username, icon)), icon, wake
        )

    @classmethod
    def join(
        cls, network: Network, invitation: Invitation, username: str, icon: int, wake: Callable[[], None]
    ) -> "Guest":
        return cls(network, partial(entry.join, network, invitation, username, icon), icon, wake)

    @classmethod
    def resume(cls, network: Network, ticket: Ticket, wake: Callable[[], None]) -> "Guest":
        return cls(network, partial(entry.rejoin, network, ticket), ticket.icon, wake)

    def send(self, request: Message | RawMessage) -> None:
        """Input while offline is dropped: it was meant for a game that has moved on."""
        link = self._link
        if link and self.status is Status.ONLINE:
            link.send(request)

    def poll(self) -> Iterator[RawMessage]:
        """Yields the host's messages in order, each after `room` has heard it."""
        for _ in range(_MESSAGES_PER_POLL):
            if not self._inbox or self.status is Status.CLOSED:
                return
            item = self._inbox.popleft()
            if isinstance(item, Ticket):
                self.ticket = item
            elif isinstance(item, LinkLost):
                self.room.stop_clock()
                self.status = Status.RECONNECTING if self.room.members else Status.CONNECTING
            elif isinstance(item, Refusal):
                self.close(item)
            elif self._hear(item):
                yield item
        self._wake()

    def leave(self) -> None:
        """Gives up the seat."""
        self._leaving = True
        if link := self._link:
            link.send(requests.Leave())
        self.close()

    def close(self, failure: Refusal | None = None) -> None:
        """Ends the link but keeps the seat, for a later `resume`."""
        if self.status is not Status.CLOSED:
            self.status, self.failure = Status.CLOSED, failure
        self._closing.set()
        if not self._leaving and (link := self._link):
            link.interrupt()

    def _hear(self, message: RawMessage) -> bool:
        try:
            self.room.hear(message)
        except Refusal as problem:
            self.close(Nonsense(problem))
            return False
        match message["type"]:
            case "create" | "join" if self.status is not Status.ONLINE and self.ticket:
                self.room.code, self.room.me = self.ticket.code, self.ticket.player
            case "phase" if self.status is not Status.ONLINE:
                # The last of the room's own state after a join.
                self.status, self.host_closed = Status.ONLINE, False
            case "hostClosing":
                self.host_closed = True
        return True

    # On the background thread

    def _post(self, item: RawMessage | Ticket | Refusal | LinkLost) -> None:
        while len(self._inbox) > _INBOX_LIMIT and not self._closing.wait(0.05):
            pass
        self._inbox.append(item)
        self._wake()

    def _run(self, first_entry: Callable[[], entry.Entry], icon: int) -> None:
        try:
            entered: entry.Entry | None = first_entry()
            while entered:
                link, answer = entered
                ticket = Ticket(
                    link.host_id,
                    link.address,
                    answer.room_name,
                    answer.id,
                    answer.username,
                    icon,
                    answer.token,
                )
                self._post(ticket)
                self._post(msgspec.to_builtins(answer))
                self._listen(link)
                self._post(LinkLost())
                entered = self._reconnect(ticket)
        except Refusal as refusal:
            self._post(refusal)

    def _listen(self, link: Link) -> None:
        self._link = link
        try:
            if self._closing.is_set():  # cancelled while it was joining
                if self._leaving:
                    link.send(requests.Leave())
                else:
                    return
            with suppress(LinkLost):
                while (message := link.receive())["type"] != "leave":
                    self._post(message)
                    if message["type"] in _ENDINGS:
                        raise Refusal(message["type"], _ENDINGS[message["type"]])
        finally:
            self._link = None
            link.close()

    def _reconnect(self, ticket: Ticket) -> entry.Entry | None:
        while not self._closing.wait(_RETRY_SECONDS):
            try:
                return entry.rejoin(self._network, ticket)
            except Refusal as refusal:
                if refusal.code == "gameDoesNotExist":
                    raise Refusal(refusal.code, "The room no longer exists.") from None
                if refusal.code != "unreachable":
                    raise
        return None
