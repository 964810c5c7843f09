"""How to start each host under test, seat four players in a room, and read its frames."""

import json
import socket
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import msgpack

from game.folders import ROOT
from net import wire
from net.addresses import Address, Invitation

_ROOM = """\
title: Benchmark

############
#          #
#  P       #
#  G       #
#  T       #
#  K       #
#          #
#          #
#          #
#          #
#         >#
############
"""


class Player(ABC):
    """One connection. It moves left and right in turn."""

    def __init__(self, address: Address) -> None:
        self.socket = socket.create_connection(address, timeout=20)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.buffer = bytearray()
        self.moves: list[bytes] = []

    @abstractmethod
    def take(self) -> bytes | None:
        """The next whole payload in the buffer."""

    @abstractmethod
    def is_move(self, payload: bytes) -> bool:
        """Also answers heartbeats."""

    def wait_for(self, marker: bytes) -> bytes:
        while True:
            while (payload := self.take()) is not None:
                if marker in payload:
                    return payload
            self._fill()

    def _fill(self) -> None:
        data = self.socket.recv(65536)
        if not data:
            raise ConnectionError("the host closed the link")
        self.buffer += data

    def _cut(self, start: int, size: int) -> bytes | None:
        if len(self.buffer) < start + size:
            return None
        payload = bytes(self.buffer[start : start + size])
        del self.buffer[: start + size]
        return payload


class ParlourPlayer(Player):
    _MOVE = b"\xa4type\xa4move"

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self.moves = [wire.frame({"type": "move", "direction": way}) for way in ("right", "left")]

    def ask(self, kind: str, **fields: object) -> dict[str, Any]:
        self.socket.sendall(wire.frame({"type": kind, **fields}))
        answer = wire.unpack(self.wait_for(b"\xa4type" + msgpack.packb(kind)))
        if answer.get("success") is False:
            raise RuntimeError(answer["error"])
        return answer

    def take(self) -> bytes | None:
        return self._cut(4, int.from_bytes(self.buffer[:4])) if self.buffer else None

    def is_move(self, payload: bytes) -> bool:
        if payload == b"\x81\xa4type\xa4ping":
            self.socket.sendall(wire.frame({"type": "pong"}))
        return payload.startswith(self._MOVE, 1)

    @classmethod
    def room(cls, address: Address, _: int) -> list[Player]:
        owner, *guests = (cls(address) for _ in range(4))
        code = owner.ask("create", username="Owner")["roomName"]
        for number, guest in enumerate(guests):
            guest.ask("join", roomName=code, username=f"Guest {number}")
        owner.ask("select", game="vault")
        owner.socket.sendall(wire.frame({"type": "changeMap", "map": "benchmark"}))
        owner.wait_for(b"changedMap")
        owner.ask("start", force=True)
        return [owner, *guests]


class _WebSocketPlayer(Player):
    """Frames are cut by hand, so that reading them costs the load generator no more than Parlour's do."""

    def __init__(self, address: Address, path: str) -> None:
        super().__init__(address)
        self.socket.sendall(
            f"GET {path} HTTP/1.1\r\nHost: {address}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        while b"\r\n\r\n" not in self.buffer:
            self._fill()
        del self.buffer[: self.buffer.index(b"\r\n\r\n") + 4]

    @staticmethod
    def frame(payload: bytes | str) -> bytes:
        kind, data = (0x81, payload.encode()) if isinstance(payload, str) else (0x82, payload)
        size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        return bytes([kind]) + size + bytes(4) + data

    def take(self) -> bytes | None:
        if len(self.buffer) < 2:
            return None
        start = {126: 4, 127: 10}.get(self.buffer[1], 2)
        return self._cut(start, int.from_bytes(self.buffer[2:start] or self.buffer[1:2]))


class ColyseusPlayer(_WebSocketPlayer):
    _JOIN, _DATA = b"\x0a", b"\x0d"

    def __init__(self, address: Address) -> None:
        with closing(HTTPConnection(*address)) as http:
            http.request("POST", "/matchmake/joinOrCreate/grid", "{}", {"Content-Type": "application/json"})
            seat = json.load(http.getresponse())
        room = seat["room"]
        super().__init__(address, f"/{room['processId']}/{room['roomId']}?sessionId={seat['sessionId']}")
        self.wait_for(self._JOIN)
        self.socket.sendall(self.frame(self._JOIN))
        head = self._DATA + msgpack.packb("move")
        self.moves = [self.frame(head + msgpack.packb({"direction": way})) for way in ("right", "left")]

    def is_move(self, payload: bytes) -> bool:
        return payload.startswith(self._DATA)

    @classmethod
    def room(cls, address: Address, _: int) -> list[Player]:
        return [cls(address) for _ in range(4)]


class BoardgamePlayer(_WebSocketPlayer):
    def __init__(self, address: Address, match: str, player: str) -> None:
        super().__init__(address, "/socket.io/?EIO=4&transport=websocket")
        self.socket.sendall(self.frame("40/grid,"))
        self.wait_for(b"40/grid")
        self.socket.sendall(self._event("sync", match, player, None, 4))
        self.wait_for(b'["sync"')
        for way in ("right", "left"):
            action = {"type": "MAKE_MOVE", "payload": {"type": "move", "args": [way], "playerID": player}}
            self.moves.append(self._event("update", action, 0, match, player))

    def _event(self, *parts: object) -> bytes:
        return self.frame("42/grid," + json.dumps(parts, separators=(",", ":")))

    def is_move(self, payload: bytes) -> bool:
        if payload == b"2":
            self.socket.sendall(self.frame("3"))
        return payload.startswith(b'42/grid,["update"')

    @classmethod
    def room(cls, address: Address, number: int) -> list[Player]:
        return [cls(address, f"match{number}", str(player)) for player in range(4)]


@contextmanager
def started(command: list[str]) -> Iterator[tuple[int, Address]]:
    """Runs a host, and gives its process id and the address that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = Invitation.parse(process.stdout.readline().removeprefix("listening on ")).address
            assert address
            yield process.pid, address
        finally:
            process.terminate()


def write_level(data: Path) -> None:
    (data / "levels").mkdir(parents=True, exist_ok=True)
    (data / "levels" / "benchmark.level").write_text(_ROOM)


def serve_command(data: Path) -> list[str]:
    write_level(data)
    options = ["--bind", "127.0.0.1", "--port", "0", "--data", str(data)]
    return [sys.executable, str(ROOT / "main.py"), "serve", *options]
