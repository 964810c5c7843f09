"""Vault's requests and events. docs/protocol/vault.md describes them."""

from typing import Annotated, Literal

from msgspec import Meta

from game.vault.level import Role
from game.vault.packing import PackedLevel
from game.vault.rules import Event
from game.vault.scene import Snapshot
from net.messages import Message, Record

PLAYING = "playing"
MAX_CARDS = 200

Way = Literal["up", "down", "left", "right"]
Cause = Literal["start", "next", "restart", "undo", "join"]
Index = Annotated[int, Meta(ge=0)]


class Placed(Record, gc=False):
    """A `Tile` or a `Thing` at a spot."""

    x_pos: int
    y_pos: int
    value: int


class Hero(Record):
    x_pos: int
    y_pos: int
    role_id: Role
    player_id: int | None
    facing: Way


class Steering(Record):
    player_id: int
    role_id: Role


class Pack(Record):
    name: str
    title: str
    count: int


class Card(Record, omit_defaults=True):
    """A level as the browser and the lobby show it. It has either a problem or a fingerprint."""

    map: str
    title: str
    pack: str
    number: int  # in its pack, from 1
    author: str = ""
    fingerprint: str = ""
    problem: str = ""
    level: PackedLevel | None = None


# Queries, which any peer may ask.


class AskMaps(Message, tag="maps"):
    pass


class Maps(Message, tag="maps"):
    map_list: list[str]


class AskPacks(Message, tag="levelPacks"):
    pass


class Packs(Message, tag="levelPacks"):
    packs: list[Pack]


class AskCards(Message, tag="levelCards"):
    pack: str
    start: Index = 0
    count: Annotated[int, Meta(ge=1, le=MAX_CARDS)] = 24
    pictures: bool = True


class Cards(Message, tag="levelCards"):
    """May hold fewer cards than were asked for, but at least one if `start` is below `total`."""

    pack: str
    start: int
    total: int
    cards: list[Card]


# Requests.


class ChangeMap(Message, tag="changeMap"):
    map: str


class ChangeRole(Message, tag="roleChange"):
    role_id: Role | None  # None is to watch


class Move(Message, tag="move", gc=False):
    direction: Way


class Act(Message, tag="action"):
    pass


class NextLevel(Message, tag="nextLevel"):
    pass


class RestartLevel(Message, tag="restartLevel"):
    pass


class Undo(Message, tag="undo"):
    pass


class AskHint(Message, tag="hint"):
    pass


class Point(Message, tag="point"):
    x_pos: int
    y_pos: int


REQUESTS = (ChangeMap, ChangeRole, Move, Act, NextLevel, RestartLevel, Undo, AskHint, Point)


# Events.


class ChangedMap(Message, tag="changedMap"):
    map: str


class Preview(Message, tag="levelPreview"):
    """The level that the room has chosen. Both fields are None on a host that has no levels."""

    map: str | None
    card: Card | None


class LevelsChanged(Message, tag="levelsChanged"):
    """Packs and cards that were fetched before are out of date."""


class RoleChanged(Message, tag="roleChange"):
    player_id: int
    role_id: Role | None


class Cast(Message, tag="cast"):
    """Who steers whom, after any change. `watching` chose to; the others without a hero await their turn."""

    roles: list[Steering]
    watching: list[int]


class LoadLevel(Message, tag="loadLevel"):
    map: str
    blocks: list[list[int]]
    objects: list[Placed]
    players: list[Hero]
    wiring: list[Placed]  # the value is the wire's number
    relics: list[Role]
    keys_left: int
    cause: Cause
    player: int | None  # who asked
    moves: int  # steps and actions so far; blocked steps do not count
    undos: int  # how many changes can be undone
    won: bool
    stuck: bool
    last: bool  # whether winning it ends the game
    fingerprint: str
    pack: str
    number: int
    total: int
    # With these two, a peer can run the rules itself: `restore(level.unpack(), position)`.
    level: PackedLevel
    position: Snapshot
    notice: str = ""  # why a restart did not play the file's new version


class Moved(Message, tag="move", omit_defaults=True, gc=False):
    player: int
    role_id: Role
    pos_x: int
    pos_y: int
    changes: list[Placed]
    facing: Way
    events: tuple[Event, ...] = ()  # left out for a plain step
    reason: str = ""  # why the step was blocked


class Acted(Message, tag="action"):
    changes: list[Placed]
    player: int
    role_id: Role
    pos_x: int
    pos_y: int
    events: tuple[Event, ...]


class Win(Message, tag="win"):
    map: str
    fingerprint: str
    moves: int
    next: str | None  # the pack's next level
    last: bool  # the game ends in a moment


class Hinted(Message, tag="hint"):
    """The hero and the spot are None when there is only something to say."""

    role_id: Role | None
    x_pos: int | None
    y_pos: int | None
    text: str


class Thinking(Message, tag="hintAsked"):
    player: int


class Stuck(Message, tag="stuck"):
    """The level can no longer be won. It holds until the next `loadLevel`."""


class Pointed(Message, tag="point"):
    player: int
    x_pos: int
    y_pos: int


EVENTS = (
    *(Maps, Packs, Cards, ChangedMap, Preview, LevelsChanged, RoleChanged, Cast),
    *(LoadLevel, Moved, Acted, Win, Hinted, Thinking, Stuck, Pointed),
)
