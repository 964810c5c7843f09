"""What the lobby and a room tell a peer. A game's own events live with the game."""

from net.match import BotLevel, Game, Member
from net.messages import Message, RawMessage, Record, Refusal
from net.settings import Duration, Option, OptionValue, Settings, Visibility

# These requests are refused under their own type; all others as `error`.
ANSWERED_IN_KIND = ("create", "join", "select", "start")


def refusal_of(request: str, refusal: Refusal) -> RawMessage:
    head = {"type": request, "success": False} if request in ANSWERED_IN_KIND else {"type": "error"}
    return {**head, "request": request[:64], "code": refusal.code, "error": refusal.error}


class GameInfo(Record):
    """What a window needs in order to offer a game."""

    name: str
    title: str
    description: str
    min_players: int
    max_players: int
    options: tuple[Option, ...]
    duration: Duration
    round_name: str
    bots: bool
    paged: bool

    @classmethod
    def of(cls, game: Game) -> "GameInfo":
        return cls(*(getattr(game, field) for field in cls.__struct_fields__))


class Listing(Record):
    """A public room. `id` is its code."""

    id: str
    name: str
    game: str | None
    phase: str
    players: list[str]
    icons: list[int]
    title: str | None
    max_players: int | None
    round: int
    duration: Duration
    late_join: bool


class Welcome(Message, tag="welcome"):
    protocol: int
    host_id: str


class LobbyChange(Message, tag="lobbychange"):
    tables: list[Listing]


class GameList(Message, tag="games", rename=None):
    games_name: list[str]
    games_description: list[str]


class Joined(Message, tag="join"):
    success: bool
    username: str
    room_name: str
    id: int
    token: str


class Created(Joined, tag="create"):
    pass


class Chat(Message, tag="chat"):
    player: str
    id: int
    message: str


class RoomSnapshot(Message, tag="room"):
    """Follows `create` and `join`."""

    name: str
    invitation: str | None
    members: list[Member]
    owner: int
    games: list[GameInfo]
    game: str | None
    settings: Settings
    chat: list[Chat]


class State(Message, tag="state", rename=None):
    players: list[str]
    players_ready: list[bool]
    ids: list[int]
    icons: list[int]
    online: list[bool]
    bots: list[bool]
    owner: str
    game: str | None
    phase: str
    settings: Settings


class NewPlayer(Message, tag="newPlayer"):
    player: str
    id: int
    icon_num: int
    bot: BotLevel | None


class DelPlayer(Message, tag="delPlayer"):
    player: str
    id: int


class Presence(Message, tag="presence"):
    id: int
    online: bool


class Owner(Message, tag="owner"):
    player: str
    id: int


class Lineup(Message, tag="lineup"):
    """Who plays. The other members watch."""

    ids: list[int]


class Ready(Message, tag="ready"):
    player: str
    id: int
    ready: bool


class NameChange(Message, tag="namechange"):
    id: int
    name: str


class Select(Message, tag="select", omit_defaults=True):
    game_name: str | None
    success: bool | None = None


class Start(Select, tag="start"):
    pass


class SettingsChanged(Message, tag="settings"):
    visibility: Visibility
    duration: Duration
    late_join: bool
    options: dict[str, OptionValue]


class Phase(Message, tag="phase"):
    phase: str
    round: int
    time_left: float | None
    seconds: float | None  # the phase's whole length


class Paused(Message, tag="pause"):
    paused: bool
    time_left: float | None


class TimeLeft(Message, tag="timeLeft"):
    time_left: float | None


class Score(Record):
    id: int
    player: str
    score: int
    wins: int  # games won in this room, across all games


class Scores(Message, tag="scores"):
    scores: list[Score]
    winners: list[int]


class Scoreboard(Scores, tag="scoreboard"):
    """The scores, sent unasked."""


class Left(Message, tag="leave"):
    pass


class Kicked(Message, tag="kicked"):
    pass


class Replaced(Message, tag="replaced"):
    """Another link has joined with this player's token."""


class RoomClosed(Message, tag="roomClosed"):
    code: str


class HostClosing(Message, tag="hostClosing"):
    pass
