"""The host thread. It owns every socket and every room, and never waits for a peer, a disk or a search."""

import logging
import os
import selectors
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import IPv4Address
from random import Random, SystemRandom
from selectors import EVENT_READ, EVENT_WRITE
from typing import Any

from net import events, limits, wire
from net.addresses import EVERYWHERE, LOOPBACK, Address, best_for_friends, interfaces, is_admitted
from net.config import HostConfig
from net.connection import Connection
from net.discovery import Beacon
from net.disk_shelf import DiskShelf
from net.listener import listen, peer_capacity
from net.lobby import Later, Lobby
from net.match import Game
from net.messages import Refusal
from net.requests import Ping
from net.table import Services
from net.timers import Scheduler
from net.workers import Job, Workers

log = logging.getLogger(__name__)

_READ_BYTES = 16 * 1024
_REQUESTS_PER_TURN = 8
_ACCEPTS_PER_TURN = 32
# A peer that is this far behind with reading gets no more answers until it catches up.
_BACKLOG_BYTES = 256 * 1024
_SWEEP_GAP = 0.5
_PING = wire.frame(Ping())


class CannotHost(Exception):
    """The message is a sentence that names the cause."""


class Host:
    """Listens from construction, which raises `CannotHost`, and serves between `start` and `stop`."""

    def __init__(
        self,
        config: HostConfig,
        games: Iterable[Game],
        report: Callable[[str], None] = log.warning,
        random: Random | None = None,
    ) -> None:
        self._config = config
        self._games = {game.name: game for game in games}
        self._selector = selectors.DefaultSelector()
        self._scheduler = Scheduler(time.monotonic)
        self._connections: set[Connection] = set()
        self._unflushed: list[Connection] = []
        self._calls: deque[Callable[[], None]] = deque()
        self._capacity = peer_capacity()
        self._sweeping = self._stopping = False
        self._thread = threading.Thread(target=self._run, name="host", daemon=True)
        with ExitStack() as stack:
            stack.enter_context(self._selector)
            self._shelf = DiskShelf(config.data / ("solo" if config.solo else "hosts"), config.resume, report)
            stack.callback(self._shelf.close)
            self.host_id = self._shelf.host_id
            self._open_sockets(stack, report)
            size = max(2, min(4, (os.cpu_count() or 2) // 2))
            self._workers = {long: Workers(size, long) for long in (False, True)}
            for workers in self._workers.values():
                stack.callback(workers.close, wait=True)
            for game in self._games.values():
                if game.watch:
                    stack.enter_context(game.watch(partial(self.call_soon, self._refresh, game.name)))
            services = Services(self._games, self._scheduler, random or SystemRandom(), self._think)
            self.lobby = Lobby(self.host_id, services, self._shelf)
            self._resources = stack.pop_all()

    def start(self) -> None:
        self._shelf.start(self.address.port)
        self._thread.start()

    def stop(self) -> None:
        """Tells the guests, saves every room and frees everything."""
        self.call_soon(self._wind_up)
        self._thread.join()
        self._resources.close()

    def __enter__(self) -> "Host":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def people(self) -> int:
        """How many links are in rooms. Any thread may ask."""
        return sum(len(room.peers) for room in list(self.lobby.rooms.values()))

    def call_soon(self, function: Callable[..., None], *args: Any) -> None:
        """Runs a function on the host thread. Any thread may call this."""
        self._calls.append(partial(function, *args))
        with suppress(OSError):
            self._alarm.send(b"!")

    def _open_sockets(self, stack: ExitStack, report: Callable[[str], None]) -> None:
        config = self._config
        bind, port = (LOOPBACK, 0) if config.solo else (config.network.bind, config.port)
        try:
            self._listener = stack.enter_context(listen(bind, port, self._shelf.last_port))
        except OSError as problem:
            raise CannotHost(f"Parlour cannot listen on {bind}: {problem.strerror}.") from None
        self.address = Address(*self._listener.getsockname())
        self._selector.register(self._listener, EVENT_READ, self._accept)
        self._alarm, self._bell = (stack.enter_context(end) for end in socket.socketpair())
        self._alarm.setblocking(False)
        self._selector.register(self._bell, EVENT_READ, self._run_calls)
        if config.solo:
            return
        try:
            beacon = Beacon(config.network, self.host_id, self.address.port, self._admits)
        except OSError as problem:
            report(
                f"Friends must join by address: UDP port {config.network.discovery_port}, on which codes are "
                f"found, cannot be opened ({problem.strerror})."
            )
        else:
            for udp in beacon.sockets:
                self._selector.register(stack.enter_context(udp), EVENT_READ, partial(beacon.answer, udp))

    def _admits(self, address: str) -> bool:
        return is_admitted(address, self._config.allow)

    def _invite(self, reached_at: str) -> str | None:
        if self._config.solo:
            return None
        if self.address.host == EVERYWHERE and IPv4Address(reached_at).is_loopback:
            reached_at = best_for_friends(interfaces())
        return f"{reached_at}:{self.address.port}"

    def _think(
        self, function: Callable[..., Any], args: tuple[Any, ...], long: bool, done: Callable[[Job], None]
    ) -> Job:
        return self._workers[long].submit(function, *args, done=partial(self.call_soon, done))

    def _refresh(self, game: str) -> None:
        self.lobby.refresh(game)

    # The loop

    def _run(self) -> None:
        while not self._stopping:
            try:
                self._turn_until_stopped()
            except Exception:
                log.exception("The host met an error and carries on")

    def _turn_until_stopped(self) -> None:
        scheduler, select, clock = self._scheduler, self._selector.select, time.monotonic
        while not self._stopping:
            due, now = scheduler.next_due, clock()
            if due is not None and due <= now:
                scheduler.run_due()
                self._flush()
                due = now if self._stopping else scheduler.next_due
            for key, ready in select(None if due is None else due - now):
                target = key.data
                if type(target) is not Connection:
                    target()
                    continue
                if ready & EVENT_WRITE:
                    target.write(b"")
                if ready & EVENT_READ:
                    self._read(target)
            self._flush()

    def _run_calls(self) -> None:
        self._bell.recv(4096)
        while self._calls:
            self._scheduler.after(0, self._calls.popleft())

    def _wind_up(self) -> None:
        self._stopping = True
        try:
            self.lobby.save_all()
        finally:
            # Saved as they were: the rooms do not hear of these links ending.
            for connection in self._connections:
                connection.room = None
                connection.send(events.HostClosing())
                connection.close()
            self._flush()

    def _accept(self) -> None:
        for _ in range(0 if self._stopping else _ACCEPTS_PER_TURN):
            try:
                link, (address, _) = self._listener.accept()
            except OSError:
                return
            try:
                connection = Connection(link, address, time.monotonic(), self._unflushed, self._invite)
            except OSError:  # reset before it was accepted
                link.close()
                continue
            self._connections.add(connection)
            if not self._admits(address):
                error = f"This host admits its local network only, and {address} is not on it."
                self._turn_away(connection, Refusal("notAllowed", error))
            elif len(self._connections) > self._capacity:
                error = f"This host is full: it holds {self._capacity:,} connections."
                self._turn_away(connection, Refusal("hostFull", error))
            else:
                self._watch(connection)
                self.lobby.connect(connection)
            if not self._sweeping:
                self._sweep()

    def _turn_away(self, connection: Connection, refusal: Refusal) -> None:
        connection.send(events.refusal_of("", refusal))
        connection.close()

    def _read(self, connection: Connection) -> None:
        try:
            data = connection.socket.recv(_READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            connection.splitter.feed(data)
            self._serve(connection)
        else:
            self._hang_up(connection)

    def _serve(self, connection: Connection) -> None:
        """Handles a few of the requests that have arrived. The rest wait; none is dropped."""
        now = time.monotonic()
        for _ in range(_REQUESTS_PER_TURN):
            payload, connection.held_payload = connection.held_payload, None
            try:
                if payload is None:
                    payload = connection.splitter.take()
            except wire.FrameTooLarge as problem:
                self._turn_away(connection, Refusal("communicationError", str(problem)))
            if payload is None or connection.closing:
                return
            backlog = len(connection.unsent)
            wait = _SWEEP_GAP / 10 if backlog > _BACKLOG_BYTES else connection.allowance.wait(now)
            if wait <= 0:
                wait = self._handle(connection, payload)
            if wait > 0:
                connection.held_payload = payload
                self._pause(connection, wait)
                return
            began, now = now, time.monotonic()
            connection.heard_at = now
            traffic = len(payload) + len(connection.unsent) - backlog
            weight = traffic // limits.BYTES_PER_REQUEST + (now - began) // limits.SECONDS_PER_REQUEST
            connection.allowance.spend(now, 1 + weight)
        self._pause(connection, 0)

    def _handle(self, connection: Connection, payload: bytes) -> float:
        """Returns how long the request must wait, if it is too early."""
        try:
            self.lobby.receive(connection, payload)
        except Later as later:
            return later.seconds
        except Exception:
            log.exception("A request raised")
            connection.send(events.refusal_of("", Refusal("hostError", "The host failed. Its log has more.")))
        return 0

    def _pause(self, connection: Connection, seconds: float) -> None:
        connection.pause = self._scheduler.after(seconds, partial(self._carry_on, connection))
        self._watch(connection)

    def _carry_on(self, connection: Connection) -> None:
        connection.pause = None
        self._serve(connection)
        self._watch(connection)

    def _flush(self) -> None:
        """Writes once to each peer that has news."""
        unflushed = self._unflushed
        while unflushed:
            connection = unflushed.pop()
            connection.queued = False
            unsent = connection.unsent
            try:
                del unsent[: connection.socket.send(unsent)]
            except BlockingIOError:
                pass
            except OSError:
                connection.closing = True
            if connection.closing or len(unsent) > limits.UNSENT_BYTES:
                self._hang_up(connection)
            elif unsent or connection.interest & EVENT_WRITE:
                self._watch(connection)

    def _watch(self, connection: Connection) -> None:
        interest = 0
        if connection in self._connections:
            stuck = connection.unsent and not connection.queued
            interest = (0 if connection.pause else EVENT_READ) | (EVENT_WRITE if stuck else 0)
        if interest != connection.interest:
            if connection.interest:
                self._selector.unregister(connection.socket)
            if interest:
                self._selector.register(connection.socket, interest, connection)
            connection.interest = interest

    def _hang_up(self, connection: Connection) -> None:
        if connection not in self._connections:
            return
        self._connections.remove(connection)
        self._watch(connection)
        if connection.pause:
            connection.pause.cancel()
        with suppress(OSError):
            # Closing with bytes unread would reset the link, and the peer could lose our last words.
            connection.socket.recv(2 * limits.PEER_FRAME_BYTES)
        connection.socket.close()
        self.lobby.disconnect(connection)

    def _sweep(self) -> None:
        """Pings quiet peers and drops silent ones. It rests while there are none."""
        self._sweeping = bool(self._connections)
        if self._sweeping:
            self._scheduler.after(_SWEEP_GAP, self._sweep)
        now = time.monotonic()
        for connection in [each for each in self._connections if now - each.heard_at > limits.PING_AFTER]:
            if now - connection.heard_at > limits.SILENT_PEER:
                self._hang_up(connection)
            elif connection.pinged_at <= connection.heard_at:
                connection.pinged_at = now
                connection.write(_PING)
