"""One peer's socket on the host, with its buffers and its allowance."""

import socket
from collections.abc import Callable

from net import limits
from net.peer import Peer
from net.timers import Allowance, Timer
from net.wire import FrameSplitter


class Connection(Peer):
    def __init__(
        self,
        link: socket.socket,
        address: str,
        now: float,
        unflushed: list["Connection"],
        invite: Callable[[str], str | None],
    ) -> None:
        super().__init__(address)
        link.setblocking(False)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = link
        self.splitter = FrameSplitter(limits.PEER_FRAME_BYTES)
        self.allowance = Allowance(limits.REQUESTS_PER_SECOND, limits.REQUESTS_PER_SECOND)
        self.heard_at = self.pinged_at = now
        self.unsent = bytearray()
        self.held_payload: bytes | None = None
        self.pause: Timer | None = None  # while set, its requests wait in the system's buffer
        self.interest = 0  # the events that the selector watches
        self.closing = False
        self.queued = False
        self._local_address = link.getsockname()[0]
        self._unflushed = unflushed
        self._invite = invite

    def write(self, frame: bytes) -> None:
        self.unsent += frame
        if not self.queued:
            self.queued = True
            self._unflushed.append(self)

    def close(self) -> None:
        self.closing = True
        self.write(b"")

    def host_address(self) -> str | None:
        return self._invite(self._local_address)
