"""Plays moves at a steady rate, and times each until all four players of its room have it."""

import gc
import selectors
import time
from collections import deque
from dataclasses import dataclass, field

from benchmarks.contenders import Player

_DRAIN_SECONDS = 60
_POLLING_RATE = 500


@dataclass
class Outcome:
    seconds: float = 0.0
    latencies: list[float] = field(default_factory=list)
    bytes_received: int = 0

    def percentile(self, share: float) -> float:
        return sorted(self.latencies)[int(share * (len(self.latencies) - 1))]


class _Room:
    def __init__(self, players: list[Player]) -> None:
        self.players = players
        self.sent = self.finished = 0
        self.heard = [0] * len(players)
        self.sent_at: deque[float] = deque()


class Load:
    def __init__(self, rooms: list[list[Player]]) -> None:
        self._rooms = [_Room(players) for players in rooms]
        self._selector = selectors.DefaultSelector()
        for room in self._rooms:
            for seat, player in enumerate(room.players):
                self._selector.register(player.socket, selectors.EVENT_READ, (room, seat, player))

    def play(self, seconds: float, rate: float | None) -> Outcome:
        """With no rate, each room moves again as soon as its last move has reached all four."""
        outcome, clock = Outcome(), time.perf_counter
        gc.disable()
        begin, sent = clock(), 0
        if rate is None:
            for room in self._rooms:
                self._move(room)
        while (elapsed := clock() - begin) < seconds:
            while rate and sent < elapsed * rate:
                self._move(self._rooms[sent % len(self._rooms)])
                sent += 1
            # At high rates it polls, since the selector's timeouts are whole milliseconds.
            wait = sent / rate - elapsed if rate and rate < _POLLING_RATE else 0
            self._read(outcome, again=rate is None, wait=wait)
        outcome.seconds = elapsed
        while any(room.sent_at for room in self._rooms):
            if clock() - begin > seconds + _DRAIN_SECONDS:
                raise TimeoutError("the host left moves unanswered")
            self._read(outcome, again=False)
        gc.enable()
        return outcome

    def close(self) -> None:
        self._selector.close()
        for room in self._rooms:
            for player in room.players:
                player.socket.close()

    def _move(self, room: _Room) -> None:
        turn, seat = divmod(room.sent, len(room.players))
        player = room.players[seat]
        room.sent += 1
        room.sent_at.append(time.perf_counter())
        player.socket.sendall(player.moves[turn % 2])

    def _read(self, outcome: Outcome, again: bool, wait: float = 0) -> None:
        for key, _ in self._selector.select(wait):
            room, seat, player = key.data
            data = player.socket.recv(65536)
            outcome.bytes_received += len(data)
            player.buffer += data
            while (payload := player.take()) is not None:
                room.heard[seat] += player.is_move(payload)
            while min(room.heard) > room.finished:
                room.finished += 1
                outcome.latencies.append(time.perf_counter() - room.sent_at.popleft())
                if again:
                    self._move(room)
