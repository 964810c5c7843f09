"""The saved form of a room."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import msgspec

from net.match import Game
from net.messages import Record
from net.table import RoomState, RoomTable

FORMAT = 1


class Shelf(Protocol):
    """Where saved rooms are kept, by code. Only `load` and `keep_aside` may wait for a disk."""

    def load(self) -> dict[str, bytes]: ...

    def put(self, code: str, save: bytes) -> None: ...

    def remove(self, code: str) -> None: ...

    def keep_aside(self, code: str, save: bytes, why: str) -> None: ...

    def report(self, notice: str) -> None: ...


class _Versioned(Record):
    format: int


class _Save(_Versioned):
    room: RoomState
    match: bytes | None


def pack_room(room: RoomTable) -> bytes:
    match = room.consult(lambda match: msgspec.msgpack.encode(match.save()))
    room.clock.note_time()
    return msgspec.msgpack.encode(_Save(FORMAT, room.state, match))


def restore_rooms(
    shelf: Shelf, games: Mapping[str, Game], reopen: Callable[[RoomState, Any], None]
) -> dict[str, str]:
    """Reopens every room that it can. For each that must wait for its game, it returns a sentence by code."""
    waiting = {}
    for code, data in shelf.load().items():
        try:
            if msgspec.msgpack.decode(data, type=_Versioned).format > FORMAT:
                shelf.keep_aside(code, data, "comes from a newer Parlour")
                continue
            save = msgspec.msgpack.decode(data, type=_Save)
            room, match = save.room, None
            _check(room, code)
            if room.game is not None:
                game = games.get(room.game)
                if game is None:
                    waiting[code] = (
                        f"Room {code} stays saved until its host has the game “{room.game}” again."
                    )
                    shelf.report(waiting[code])
                    continue
                room.settings.options = {
                    each.key: each.default for each in game.options
                } | room.settings.options
                match = None if save.match is None else msgspec.msgpack.decode(save.match, type=game.state)
        except (msgspec.DecodeError, ValueError, RecursionError) as problem:
            shelf.keep_aside(code, data, f"is damaged ({problem})")
        else:
            reopen(room, match)
    return waiting


def _check(room: RoomState, code: str) -> None:
    people = {player for player, member in room.members.items() if member.id == player and not member.bot}
    if room.code != code or room.owner not in people or set(room.tokens.values()) != people:
        raise ValueError("its code, owner and members do not agree")
