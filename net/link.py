"""A guest's link to a host. One background thread opens and reads it; any thread may send."""

import select
import socket
import threading
import time
from contextlib import suppress
from typing import TypeVar

from net import events, limits, requests, wire
from net.addresses import EVERYWHERE, LOOPBACK, Address
from net.messages import Message, RawMessage, Reader, Refusal

MessageT = TypeVar("MessageT", bound=Message)

CONNECTION_HELP = (
    "The usual causes are a firewall on the host’s computer, or a guest Wi-Fi that keeps devices apart. "
    "Check that you are both on the same network, and that Parlour is allowed through the firewall."
)
_CONNECT_SECONDS = 4.0
_PING_AFTER = 1.0
_SILENT_HOST = 4.0
_TICK = 0.25


class LinkLost(Exception):
    pass


class Nonsense(Refusal):
    def __init__(self, cause: object) -> None:
        super().__init__("nonsense", f"The host sent something that Parlour cannot understand. {cause}")


def unreachable(where: object) -> Refusal:
    return Refusal("unreachable", f"No Parlour host answers {where}. {CONNECTION_HELP}")


def other_version(protocol: int) -> Refusal:
    behind = "Update Parlour here" if protocol > wire.PROTOCOL else "Ask them to update Parlour"
    return Refusal("otherVersion", f"That host runs another version of Parlour. {behind}.")


def expect(raw: RawMessage, kind: type[MessageT]) -> MessageT:
    """The host's answer as `kind`. Its refusal is raised."""
    if raw["type"] == "error" or raw.get("success") is False:
        raise Refusal(str(raw.get("code"))[:40], str(raw.get("error"))[:400])
    try:
        message = Reader([kind]).read(raw)
    except Refusal as problem:
        raise Nonsense(problem) from None
    if not isinstance(message, kind):
        raise Nonsense(f"A “{raw['type'][:40]}” message came out of turn.")
    return message


class Link:
    """Connects and reads the host's welcome, or raises a `Refusal` that says why not."""

    def __init__(self, address: Address, bind: str = EVERYWHERE) -> None:
        self.address = address
        self._splitter = wire.FrameSplitter(limits.HOST_FRAME_BYTES)
        self._unsent = bytearray()
        self._sending = threading.Lock()
        self._socket = socket.socket()
        try:
            self._connect(bind)
            welcome = expect(self.receive(), events.Welcome)
            if welcome.protocol != wire.PROTOCOL:
                raise other_version(welcome.protocol)
        except (OSError, UnicodeError, LinkLost, Refusal) as problem:
            self.close()
            raise problem if isinstance(problem, Refusal) else unreachable(f"at {address}") from None
        self.host_id = welcome.host_id

    def _connect(self, bind: str) -> None:
        if bind != EVERYWHERE and self.address.host != LOOPBACK:
            self._socket.bind((bind, 0))
        self._socket.settimeout(_CONNECT_SECONDS)
        self._socket.connect(self.address)
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, message: Message | RawMessage) -> None:
        """Never waits and never raises: the reading thread notices a dead link."""
        self._write(wire.frame(message))

    def receive(self) -> RawMessage:
        """Waits for the next message, keeping the link alive. Raises `LinkLost` or `Nonsense`."""
        while True:
            try:
                message = wire.unpack(self._next_payload())
            except (wire.BadFrame, wire.FrameTooLarge) as problem:
                raise Nonsense(problem) from None
            if message["type"] == "ping":
                self.send(requests.Pong())
            elif message["type"] != "pong":
                return message

    def interrupt(self) -> None:
        """Makes `receive` raise `LinkLost`. Any thread may call this."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with self._sending:
            self._socket.close()

    def _write(self, data: bytes) -> None:
        with self._sending, suppress(OSError):
            self._unsent += data
            if len(self._unsent) > limits.UNSENT_BYTES:
                self.interrupt()
            del self._unsent[: self._socket.send(self._unsent)]

    def _next_payload(self) -> bytes:
        heard_at = pinged_at = time.monotonic()
        while (payload := self._splitter.take()) is None:
            if self._unsent:
                self._write(b"")
            try:
                if select.select([self._socket], [], [], _TICK)[0]:
                    data = self._socket.recv(256 * 1024)
                    if not data:
                        raise LinkLost
                    self._splitter.feed(data)
                    heard_at = pinged_at = time.monotonic()
                    continue
            except BlockingIOError:
                continue
            except (OSError, ValueError):
                raise LinkLost from None
            now = time.monotonic()
            if now - heard_at > _SILENT_HOST:
                raise LinkLost
            if now - pinged_at > _PING_AFTER:
                pinged_at = now
                self.send(requests.Ping())
        return payload
