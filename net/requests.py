"""What a peer may ask of the lobby and of a room. A game's own requests live with the game."""

from typing import Annotated, Literal

from msgspec import Meta

from net.match import BotLevel
from net.messages import Message
from net.settings import Duration, OptionValue, Visibility

AVATARS = 12
IconNumber = Annotated[int, Meta(ge=0, le=9999)]


class Ping(Message, tag="ping"):
    pass


class Pong(Message, tag="pong"):
    pass


class Create(Message, tag="create"):
    username: str
    icon_num: IconNumber | None = None
    name: str | None = None


class Join(Message, tag="join"):
    room_name: str
    username: str
    icon_num: IconNumber | None = None
    token: str | None = None


class Games(Message, tag="games"):
    pass


class Leave(Message, tag="leave"):
    pass


class State(Message, tag="state"):
    pass


class Ready(Message, tag="ready"):
    ready: bool


class Select(Message, tag="select"):
    game: str


class ChangeSettings(Message, tag="settings"):
    visibility: Visibility | None = None
    duration: Duration | None = None
    late_join: bool | None = None
    options: dict[str, OptionValue] | None = None


class Start(Message, tag="start"):
    force: bool | None = None


class TimeLeft(Message, tag="timeLeft"):
    pass


class Pause(Message, tag="pause"):
    paused: bool


class Scores(Message, tag="scores"):
    pass


class Restart(Message, tag="restart"):
    pass


class PlayAgain(Message, tag="playAgain"):
    pass


class Finish(Message, tag="finish"):
    pass


class Chat(Message, tag="chat"):
    message: str


class NameChange(Message, tag="namechange"):
    name: str


class AddBot(Message, tag="addBot"):
    level: BotLevel | Literal[1, 2, 3] | None = None


class Kick(Message, tag="kick"):
    id: int
