"""The global lobby: who is where, and the way from a decoded request to its handler. It has no sockets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from net import events, limits, requests, wire
from net.messages import Message, Refusal, wire_name, wrong_fields
from net.names import checked_name, new_code
from net.peer import Peer
from net.room import Room
from net.room_requests import HANDLERS
from net.saves import Shelf, pack_room, restore_rooms
from net.table import RoomState, Services
from net.timers import Allowance

_SAVE_DELAY = 0.6
# Rooms are saved together, which is cheaper, but so few in one turn that no peer notices.
_SAVES_PER_TURN = 4
_RELIST_GAP = 0.1
_PREPARATION_RETRY = 0.001


class Later(Exception):
    """The request is to be offered again after this many seconds."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Lobby:
    def __init__(self, host_id: str, services: Services, shelf: Shelf) -> None:
        self.rooms: dict[str, Room] = {}
        self._services = services
        self._scheduler = services.scheduler
        self._shelf = shelf
        self._welcome = wire.frame(events.Welcome(wire.PROTOCOL, host_id))
        self._waiting: dict[Peer, bytes] = {}  # with the list of rooms that each last got
        self._listing: bytes | None = None
        self._relisting = False
        self._relisted_at = float("-inf")
        self._guesses: dict[str, Allowance] = {}
        self._unsaved: list[Room] = []
        games = services.games.values()
        self._queries = {kind: answer for game in games for kind, answer in game.queries.items()}
        self._preparations = {kind: begin for game in games for kind, begin in game.preparations.items()}
        self._handlers: dict[type[Message], Callable[[Peer, Any], None]] = {
            requests.Ping: lambda peer, _: peer.send(requests.Pong()),
            requests.Pong: lambda peer, _: None,
            requests.Games: self._list_games,
            requests.Create: self._create,
            requests.Join: self._join,
            **dict.fromkeys(self._queries, self._answer_query),
            **dict.fromkeys(HANDLERS, self._pass_to_room),
        }
        self._decoders = {game.name: wire.Decoder((*game.requests, *self._handlers)) for game in games}
        self._gameless = wire.Decoder(self._handlers)
        self._game_requests = {wire_name(kind) for game in games for kind in game.requests}
        self._shelved = restore_rooms(shelf, services.games, self._reopen)

    def connect(self, peer: Peer) -> None:
        peer.write(self._welcome)
        self.readmit(peer)

    def disconnect(self, peer: Peer) -> None:
        self._waiting.pop(peer, None)
        if peer.room:
            peer.room.drop(peer.player)

    def receive(self, peer: Peer, payload: bytes) -> None:
        """Carries out or refuses one request, or raises `Later`."""
        room = peer.room
        decoder = self._decoders[room.match.game.name] if room and room.match else self._gameless
        try:
            request = decoder.decode(payload)
        except wire.BadFrame as problem:
            peer.send(events.refusal_of(*self._diagnose(peer, payload, decoder, problem)))
            return
        if begin := self._preparations.get(type(request)):
            _await_preparation(peer, begin)
        try:
            if handler := self._handlers.get(type(request)):
                handler(peer, request)
            elif room:
                room.consult(lambda match: match.handle(peer.player, request), True)
                room.changed()
        except Refusal as refusal:
            peer.send(events.refusal_of(wire_name(type(request)), refusal))

    def refresh(self, game: str) -> None:
        for room in list(self.rooms.values()):
            if room.state.game == game:
                room.consult(lambda match: match.refresh())
                room.changed()

    def save_all(self) -> None:
        for room in list(self.rooms.values()):
            self._save(room)

    # What rooms ask of their house

    def save_soon(self, room: Room) -> None:
        room.awaits_save = True
        if not self._unsaved:
            self._scheduler.after(_SAVE_DELAY, self._save_changed)
        self._unsaved.append(room)

    def relist(self) -> None:
        self._listing = None
        if self._waiting and not self._relisting:
            self._relisting = True
            wait = self._relisted_at + _RELIST_GAP - self._scheduler.clock()
            self._scheduler.after(max(0.0, wait), self._send_listings)

    def readmit(self, peer: Peer) -> None:
        self._waiting[peer] = self._current_listing()
        peer.write(self._waiting[peer])

    def forget(self, room: Room) -> None:
        del self.rooms[room.code]
        self._shelf.remove(room.code)
        room.relist()

    def _save_changed(self) -> None:
        rooms, self._unsaved = self._unsaved, []
        self._save_in_turns(rooms)

    def _save_in_turns(self, rooms: list[Room]) -> None:
        if later := rooms[_SAVES_PER_TURN:]:
            self._scheduler.after(0, partial(self._save_in_turns, later))
        for room in rooms[:_SAVES_PER_TURN]:
            self._save(room)

    def _save(self, room: Room) -> None:
        room.awaits_save = False
        if not room.closed:
            self._shelf.put(room.code, pack_room(room))
            if room.is_timing_play and not room.awaits_save:
                self.save_soon(room)

    def _reopen(self, state: RoomState, match_state: Any) -> None:
        room = self.rooms[state.code] = Room(state, self._services, self)
        room.resume(match_state)

    def _current_listing(self) -> bytes:
        if self._listing is None:
            public = (room for room in self.rooms.values() if room.state.settings.visibility == "public")
            self._listing = wire.frame(events.LobbyChange([room.listing() for room in public]))
        return self._listing

    def _send_listings(self) -> None:
        self._relisting, self._relisted_at = False, self._scheduler.clock()
        listing = self._current_listing()
        for peer, last in list(self._waiting.items()):
            if last != listing:
                self.readmit(peer)

    # Requests

    def _diagnose(
        self, peer: Peer, payload: bytes, decoder: wire.Decoder, problem: Exception
    ) -> tuple[str, Refusal]:
        """The name of a request that could not be decoded, and why."""
        try:
            name = wire.unpack(payload)["type"]
        except wire.BadFrame as malformed:
            return "", Refusal("communicationError", str(malformed))
        if name in decoder.kinds:
            return name, wrong_fields(name, problem)
        if name not in self._game_requests:
            return name, Refusal("communicationError", f"There is no request called “{name[:40]}”.")
        if peer.room is None:
            return name, _no_room()
        return name, Refusal(
            "communicationError", f"“{name}” belongs to a game that this room has not chosen."
        )

    def _pass_to_room(self, peer: Peer, request: Message) -> None:
        if (room := peer.room) is None:
            raise _no_room()
        HANDLERS[type(request)](room, room.members[peer.player], request)
        room.changed()

    def _answer_query(self, peer: Peer, request: Message) -> None:
        peer.send(self._queries[type(request)](request))

    def _list_games(self, peer: Peer, _: requests.Games) -> None:
        games = self._services.games.values()
        peer.send(events.GameList([game.name for game in games], [game.description for game in games]))

    def _create(self, peer: Peer, request: requests.Create) -> None:
        _require_no_room(peer)
        username = checked_name(request.username)
        suffix = "’s room"
        default_name = username[: limits.NAME_LENGTH - len(suffix)] + suffix
        name = default_name if request.name is None else checked_name(request.name)
        if len(self.rooms) >= limits.ROOMS:
            raise Refusal("hostFull", f"This host already has its limit of {limits.ROOMS} rooms.")
        code = new_code(self._services.random)
        while code in self.rooms or code in self._shelved:
            code = new_code(self._services.random)
        room = self.rooms[code] = Room(RoomState(code, name), self._services, self)
        room.admit(peer, username, request.icon_num, None, events.Created)
        del self._waiting[peer]

    def _join(self, peer: Peer, request: requests.Join) -> None:
        _require_no_room(peer)
        code = request.room_name.strip().upper()
        room = self.rooms.get(code)
        if not (room and (request.token in room.state.tokens or room.state.settings.visibility == "public")):
            self._throttle_guess(peer.address, wrong=room is None)
        if code in self._shelved:
            raise Refusal("gameMissing", self._shelved[code])
        if room is None:
            raise Refusal("gameDoesNotExist", "No such game exists. Check the code with your host.")
        room.admit(peer, request.username, request.icon_num, request.token, events.Joined)
        del self._waiting[peer]

    def _throttle_guess(self, address: str, wrong: bool) -> None:
        """Right codes wait their turn too, or a quick answer would tell them from wrong ones."""
        now = self._scheduler.clock()
        self._guesses = {key: left for key, left in self._guesses.items() if not left.is_full(now)}
        allowance = self._guesses.setdefault(
            address, Allowance(limits.WRONG_CODES_PER_SECOND, limits.WRONG_CODES_AT_ONCE)
        )
        if allowance.wait(now) > 0:
            raise Later(allowance.wait(now))
        if wrong:
            allowance.spend(now)


def _await_preparation(peer: Peer, begin: Callable[[], Callable[[], bool]]) -> None:
    peer.prepared = peer.prepared or begin()
    if not peer.prepared():
        raise Later(_PREPARATION_RETRY)
    peer.prepared = None


def _no_room() -> Refusal:
    return Refusal("notInRoom", "You are not in a room. Create or join one first.")


def _require_no_room(peer: Peer) -> None:
    if peer.room is not None:
        raise Refusal("alreadyInRoom", "You are already in a room. Leave it first.")
