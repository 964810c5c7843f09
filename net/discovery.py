"""Finding hosts: a guest broadcasts a UDP query on each interface, and every host answers that guest."""

import select
import socket
import sys
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from net import wire
from net.addresses import EVERYWHERE, Address, Interface, interfaces
from net.messages import Message, Reader, Refusal

_DATAGRAM_BYTES = 256
_QUERY_GAP = 0.3


class _Query(Message, tag="findHosts"):
    pass


class _Answer(Message, tag="host"):
    host_id: str
    port: Annotated[int, Meta(ge=1, le=65535)]
    protocol: int


_reader = Reader([_Query, _Answer])


@dataclass(frozen=True)
class Sighting:
    host_id: str
    address: Address
    protocol: int


@dataclass(frozen=True)
class Network:
    """Where to listen and to look."""

    bind: str = EVERYWHERE
    discovery_port: int = wire.DEFAULT_PORT


def _open(address: str, port: int) -> socket.socket:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        udp.setblocking(False)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        if port:
            # Hosts on one machine share the port, and each gets its copy of a broadcast.
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if sys.platform == "darwin":
                udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        udp.bind((address, port))
    except OSError:
        udp.close()
        raise
    return udp


def _receive(udp: socket.socket) -> tuple[Message | None, Address]:
    try:
        data, sender = udp.recvfrom(_DATAGRAM_BYTES)
        return _reader.read(wire.unpack(data)), Address(*sender)
    # Windows raises here for a datagram that is too long, and for one of ours that bounced.
    except (OSError, wire.BadFrame, Refusal):
        return None, Address("", 0)


class Beacon:
    """The host's side. Call `answer` when one of `sockets` is readable. Raises `OSError`."""

    def __init__(self, network: Network, host_id: str, port: int, admits: Callable[[str], bool]) -> None:
        self._answer = wire.pack(_Answer(host_id, port, wire.PROTOCOL))
        self._admits = admits
        self.sockets = [_open(network.bind, network.discovery_port)]
        if network.bind != EVERYWHERE:
            # Only Windows hands broadcasts to a socket bound to one address, and only Windows refuses this.
            for interface in interfaces(network.bind):
                with suppress(OSError):
                    broadcast = str(interface.address.network.broadcast_address)
                    self.sockets.append(_open(broadcast, network.discovery_port))

    def answer(self, udp: socket.socket) -> None:
        message, sender = _receive(udp)
        if isinstance(message, _Query) and self._admits(sender.host):
            with suppress(OSError):
                self.sockets[0].sendto(self._answer, sender)


def _ask(udp: socket.socket, interface: Interface, port: int) -> None:
    targets = [interface.address.network.broadcast_address]
    if interface.address.ip.is_loopback:
        targets.append(interface.address.ip)  # macOS has no broadcast on loopback
    for target in targets:
        with suppress(OSError):
            udp.sendto(wire.pack(_Query()), (str(target), port))


def search(network: Network, seconds: float) -> Generator[Sighting, None, None]:
    """Yields each host at each of its addresses once, as soon as it answers."""
    with ExitStack() as stack:
        sockets: dict[socket.socket, Interface] = {}
        for interface in interfaces(network.bind):
            with suppress(OSError):
                sockets[stack.enter_context(_open(str(interface.address.ip), 0))] = interface
        seen: set[Sighting] = set()
        next_query = 0.0
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            if now >= next_query:
                next_query = now + _QUERY_GAP
                for udp, interface in sockets.items():
                    _ask(udp, interface, network.discovery_port)
            wait = min(next_query, end) - now
            if not sockets:
                time.sleep(wait)  # Windows cannot select on nothing
                continue
            for udp in select.select(list(sockets), [], [], wait)[0]:
                message, sender = _receive(udp)
                if isinstance(message, _Answer):
                    sighting = Sighting(message.host_id, Address(sender.host, message.port), message.protocol)
                    if sighting not in seen and len(seen) < 64:
                        seen.add(sighting)
                        paused = time.monotonic()
                        yield sighting
                        # The caller's time with one host must not cost the others their turn.
                        end += time.monotonic() - paused
