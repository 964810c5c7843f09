"""What each of a room's own requests checks and does."""

from collections.abc import Callable
from typing import Any, get_args

import msgspec

from net import events, requests
from net.match import START_LOBBY, BotLevel, Match, Member
from net.messages import Message, Refusal
from net.names import checked_chat
from net.room import Room
from net.settings import check_options
from net.table import ChatLine

_CHAT_LINES_KEPT = 20


def _selected(room: Room) -> Match[Any]:
    if room.match is None:
        raise Refusal("noGame", "No game has been chosen yet.")
    return room.match


def _online_players(room: Room) -> list[Member]:
    players = room.consult(lambda match: [room.members[player] for player in match.players()])
    return [member for member in players or () if member.online]


def _check_players(room: Room) -> None:
    game = _selected(room).game
    present = len(_online_players(room))
    room.consult(lambda match: match.check_start(), may_refuse=True)
    _selected(room)
    if present < game.min_players:
        remedy = "Invite friends or add bots." if game.bots else "Invite more friends."
        raise Refusal(
            "notEnoughPlayers", f"{game.title} needs {game.min_players} players and has {present}. {remedy}"
        )


def _require_started(room: Room) -> None:
    if room.phase == START_LOBBY:
        raise Refusal("wrongPhase", "The game has not started.")


def _state(room: Room, sender: Member, _: requests.State) -> None:
    members = room.members.values()
    state = events.State(
        players=[member.name for member in members],
        players_ready=[member.ready for member in members],
        ids=list(room.members),
        icons=[member.icon for member in members],
        online=[member.online for member in members],
        bots=[member.bot is not None for member in members],
        owner=room.members[room.owner].name,
        game=room.state.game,
        phase=room.phase,
        settings=room.state.settings,
    )
    room.tell(sender.id, state)


def _time_left(room: Room, sender: Member, _: requests.TimeLeft) -> None:
    room.tell(sender.id, events.TimeLeft(room.time_left))


def _pause(room: Room, sender: Member, request: requests.Pause) -> None:
    if room.peers[sender.id].host_address() is not None:
        raise Refusal("illegalMove", "Only solo play can be paused.")
    room.set_paused(request.paused)


def _scores(room: Room, sender: Member, _: requests.Scores) -> None:
    room.tell(sender.id, room.scoreboard(events.Scores))


def _ready(room: Room, sender: Member, request: requests.Ready) -> None:
    room.set_ready(sender, request.ready)


def _chat(room: Room, sender: Member, request: requests.Chat) -> None:
    event = events.Chat(sender.name, sender.id, checked_chat(request.message))
    room.state.chat.append(ChatLine(event, room.state.last_id))
    del room.state.chat[:-_CHAT_LINES_KEPT]
    room.tell_all(event)


def _name_change(room: Room, sender: Member, request: requests.NameChange) -> None:
    sender.name = room.free_name(request.name, sender.id)
    room.tell_all(events.NameChange(sender.id, sender.name))
    room.consult(lambda match: match.configured())
    room.relist()


def _leave(room: Room, sender: Member, _: requests.Leave) -> None:
    room.leave(sender.id)


def _select(room: Room, sender: Member, request: requests.Select) -> None:
    room.require_owner(sender.id)
    game = room.services.games.get(request.game)
    if game is None:
        known = ", ".join(room.services.games)
        raise Refusal("gameDoesNotExist", f"This host has no game “{request.game[:40]}”; it has {known}.")
    if room.playing:
        raise Refusal("wrongPhase", "Finish this game before choosing another.")
    room.select(game)


def _settings(room: Room, sender: Member, request: requests.ChangeSettings) -> None:
    room.require_owner(sender.id)
    old = room.state.settings
    changes = {key: value for key, value in msgspec.structs.asdict(request).items() if value is not None}
    chosen = check_options(_selected(room).game.options, request.options) if request.options else {}
    new = msgspec.structs.replace(old, **{**changes, "options": old.options | chosen})
    if room.playing and (new.duration, new.options) != (old.duration, old.options):
        raise Refusal("wrongPhase", "The duration and the options can change only between games.")
    room.state.settings = new
    room.announce_settings()
    room.consult(lambda match: match.configured())


def _start(room: Room, sender: Member, request: requests.Start) -> None:
    room.require_owner(sender.id)
    if room.phase != START_LOBBY:
        raise Refusal("wrongPhase", "The game has already started.")
    _check_players(room)
    late = [member.name for member in _online_players(room) if not member.ready and member is not sender]
    if late and not request.force:
        raise Refusal("notReady", f"Not ready yet: {', '.join(late)}.")
    room.start()


def _restart(room: Room, sender: Member, _: requests.Restart) -> None:
    room.require_owner(sender.id)
    _require_started(room)
    _check_players(room)
    room.start()


def _play_again(room: Room, sender: Member, _: requests.PlayAgain) -> None:
    room.require_owner(sender.id)
    _require_started(room)
    room.return_to_lobby()


def _finish(room: Room, sender: Member, _: requests.Finish) -> None:
    room.require_owner(sender.id)
    if not room.playing:
        raise Refusal("wrongPhase", "No game is being played.")
    room.finish()


def _add_bot(room: Room, sender: Member, request: requests.AddBot) -> None:
    room.require_owner(sender.id)
    if room.match:
        game = room.match.game
        if not game.bots:
            raise Refusal("noBots", f"{game.title} has no bots.")
        if len(_online_players(room)) >= game.max_players:
            raise Refusal("gameFull", f"{game.title} already has its {game.max_players} players.")
    level = request.level or "normal"
    room.add_bot(get_args(BotLevel)[level - 1] if isinstance(level, int) else level)


def _kick(room: Room, sender: Member, request: requests.Kick) -> None:
    room.require_owner(sender.id)
    if request.id not in room.members:
        raise Refusal("noSuchPlayer", "That player is not in the room.")
    if request.id == sender.id:
        raise Refusal("illegalMove", "You cannot kick yourself. Leave the room instead.")
    room.kick(request.id)


HANDLERS: dict[type[Message], Callable[[Room, Member, Any], None]] = {
    requests.State: _state,
    requests.TimeLeft: _time_left,
    requests.Pause: _pause,
    requests.Scores: _scores,
    requests.Ready: _ready,
    requests.Chat: _chat,
    requests.NameChange: _name_change,
    requests.Leave: _leave,
    requests.Select: _select,
    requests.ChangeSettings: _settings,
    requests.Start: _start,
    requests.Restart: _restart,
    requests.PlayAgain: _play_again,
    requests.Finish: _finish,
    requests.AddBot: _add_bot,
    requests.Kick: _kick,
}
