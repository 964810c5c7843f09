"""A level in play on the host: its position, the way back, and the form in which both are saved."""

import struct
from collections import deque
from dataclasses import replace

from game.vault.level import Direction, Role
from game.vault.packing import PackedLevel
from game.vault.rules import Position, start
from game.vault.scene import Snapshot, restore, snapshot
from game.vault.steps import Step, apply
from net.messages import Record

MAX_UNDO = 2000
_ACTION = len(Direction)
_DIRECTIONS = tuple(Direction)


class SavedRun(Record):
    """The level itself is saved, so a game resumes whatever has become of its file."""

    map: str
    pack: str
    level: PackedLevel
    solution: str = ""
    position: Snapshot | None = None
    moves: int = 0
    won: bool = False
    stuck: bool = False
    # The way back is its oldest position and a short record of each change since: see `Run.remember`.
    oldest: Snapshot | None = None
    trail: bytes = b""


class Run:
    def __init__(self, saved: SavedRun) -> None:
        self.saved = saved
        self.level = level = replace(saved.level.unpack(), solution=saved.solution)
        self.fingerprint = saved.level.fingerprint
        self.position = restore(level, saved.position) if saved.position else start(level)
        self.history: deque[tuple[Position, int]] = deque(maxlen=MAX_UNDO)
        self._record = struct.Struct("<IBB" + "BBB" * len(level.cast))
        self._trail = bytearray(saved.trail)
        if saved.oldest:
            self._retrace(restore(level, saved.oldest))

    def remember(self, role: Role, direction: Direction | None) -> None:
        """Call it before the step that changes the world. None is the action."""
        if len(self.history) == MAX_UNDO:
            del self._trail[: self._record.size]
        position, board = self.position, self.level.board
        self.history.append((position, self.saved.moves))
        fields = [self.saved.moves, role, _ACTION if direction is None else direction]
        for hero in self.level.cast:
            fields += (*board.spot(position.cells[hero]), position.facing[hero])
        self._trail += self._record.pack(*fields)

    def undo(self) -> None:
        self.position, self.saved.moves = self.history.pop()
        del self._trail[-self._record.size :]

    def save(self) -> None:
        self.saved.position = snapshot(self.level, self.position)
        self.saved.oldest = snapshot(self.level, self.history[0][0]) if self.history else None
        self.saved.trail = bytes(self._trail)

    def _retrace(self, position: Position) -> None:
        level = self.level
        for moves, role, way, *heroes in self._record.iter_unpack(self._trail):
            cells, facing = list(position.cells), list(position.facing)
            for hero, x, y, faced in zip(level.cast, heroes[::3], heroes[1::3], heroes[2::3], strict=True):
                cells[hero], facing[hero] = level.board.cell((x, y)), _DIRECTIONS[faced]
            position = Position(position.world, tuple(cells), tuple(facing))
            self.history.append((position, moves))
            step = Step(Role(role), None if way == _ACTION else _DIRECTIONS[way])
            position = apply(level, position, step).position
