"""One end of a link, as the lobby and the rooms see it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from net import wire
from net.messages import Message, RawMessage

if TYPE_CHECKING:
    from net.room import Room


class Peer(ABC):
    def __init__(self, address: str) -> None:
        self.address = address
        self.room: Room | None = None
        self.player = 0
        self.prepared: Callable[[], bool] | None = None  # tells when its waiting request may go on

    @abstractmethod
    def write(self, frame: bytes) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Ends the link after what has been written."""

    @abstractmethod
    def host_address(self) -> str | None:
        """The `ADDRESS:PORT` that this peer should give its friends; None in solo play."""

    def send(self, message: Message | RawMessage) -> None:
        self.write(wire.frame(message))
