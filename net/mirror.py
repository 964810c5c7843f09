"""A guest's copy of its room, kept up from the host's events."""

import time
from collections import deque

from net import events
from net.match import LOBBIES, START_LOBBY, Member
from net.messages import RawMessage, Reader
from net.settings import Settings

_CHAT_LINES = 200
_reader = Reader(
    [
        events.RoomSnapshot,
        events.NewPlayer,
        events.DelPlayer,
        events.Presence,
        events.Owner,
        events.Lineup,
        events.Ready,
        events.NameChange,
        events.Select,
        events.SettingsChanged,
        events.Phase,
        events.Paused,
        events.Scoreboard,
        events.Chat,
    ]
)


class RoomMirror:
    def __init__(self) -> None:
        self.code = ""
        self.me = 0
        self.name = ""
        self.invitation: str | None = None  # ADDRESS:PORT/CODE, or None in solo play
        self.members: dict[int, Member] = {}
        self.owner = 0
        self.players: list[int] = []  # the other members watch
        self.games: dict[str, events.GameInfo] = {}
        self.game: events.GameInfo | None = None
        self.settings = Settings()
        self.phase = START_LOBBY
        self.phase_seconds: float | None = None
        self.round = 0
        self.scores: dict[int, int] = {}
        self.winners: list[int] = []
        self.wins: dict[int, int] = {}  # games won in this room
        self.chat: deque[events.Chat] = deque(maxlen=_CHAT_LINES)
        self._deadline: float | None = None
        self._stopped_at: float | None = None

    @property
    def is_owner(self) -> bool:
        return self.me == self.owner

    @property
    def playing(self) -> bool:
        return self.phase not in LOBBIES

    @property
    def time_left(self) -> float | None:
        return None if self._deadline is None else max(0.0, self._deadline - self._now())

    def stop_clock(self) -> None:
        """Until the host lets it run again, or the room is joined anew."""
        self._stopped_at = self._now()

    def hear(self, raw: RawMessage) -> None:
        """Raises `Refusal` if one of the room's events has wrong fields."""
        if raw.get("success") is False:
            return
        match event := _reader.read(raw):
            case events.RoomSnapshot():
                self.name, self.invitation, self.owner = event.name, event.invitation, event.owner
                self.members = {member.id: member for member in event.members}
                self.games = {game.name: game for game in event.games}
                self.game, self.settings = self.games.get(event.game or ""), event.settings
                self.chat = deque(event.chat, maxlen=_CHAT_LINES)
                self._count_down(self.time_left, running=True)
            case events.NewPlayer():
                ready = event.bot is not None
                self.members[event.id] = Member(
                    event.id, event.player, event.icon_num, True, ready, event.bot
                )
            case events.DelPlayer():
                self.members.pop(event.id, None)
                self.players = [player for player in self.players if player != event.id]
                self.winners = [player for player in self.winners if player != event.id]
                self.scores.pop(event.id, None)
                self.wins.pop(event.id, None)
            case events.Presence() if event.id in self.members:
                self.members[event.id].online = event.online
            case events.Ready() if event.id in self.members:
                self.members[event.id].ready = event.ready
            case events.NameChange() if event.id in self.members:
                self.members[event.id].name = event.name
            case events.Owner():
                self.owner = event.id
            case events.Lineup():
                self.players = [player for player in event.ids if player in self.members]
            case events.Select():
                self.game = self.games.get(event.game_name or "")
            case events.SettingsChanged():
                self.settings = Settings(event.visibility, event.duration, event.late_join, event.options)
            case events.Phase():
                self.phase, self.round, self.phase_seconds = event.phase, event.round, event.seconds
                self._count_down(event.time_left, running=self._stopped_at is None)
            case events.Paused():
                self._count_down(event.time_left, running=not event.paused)
            case events.Scoreboard():
                self.scores = {line.id: line.score for line in event.scores}
                self.wins = {line.id: line.wins for line in event.scores}
                self.winners = event.winners
            case events.Chat():
                self.chat.append(event)

    def _now(self) -> float:
        return time.monotonic() if self._stopped_at is None else self._stopped_at

    def _count_down(self, seconds: float | None, running: bool) -> None:
        self._stopped_at = None if running else time.monotonic()
        self._deadline = None if seconds is None else self._now() + seconds
