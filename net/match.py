"""The contract between a room and a game.

A match is plain state on the host thread. It never touches a socket, a disk or a clock: it acts through
its `Table`. Whatever must outlive a restart of the host is in `state`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeVar

import msgspec

from net.messages import Message, Record
from net.settings import FIVE_ROUNDS, Duration, Option, OptionValue

START_LOBBY = "startLobby"
END_LOBBY = "endLobby"
LOBBIES = (START_LOBBY, END_LOBBY)

BotLevel = Literal["easy", "normal", "hard"]


class Member(Record):
    """Someone in a room. Ids count up from 1 and are never reused."""

    id: int
    name: str
    icon: int
    online: bool = True
    ready: bool = False
    bot: BotLevel | None = None


class Table(Protocol):
    """What a room offers its match. Read the attributes; change things through the methods."""

    members: dict[int, Member]  # in order of arrival, those offline too
    scores: dict[int, int]
    random: Random  # the system's randomness, or seeded in tests

    @property
    def owner(self) -> int: ...

    @property
    def phase(self) -> str: ...

    @property
    def round(self) -> int:
        """0 until the first `begin_round`."""

    @property
    def options(self) -> Mapping[str, OptionValue]: ...

    @property
    def duration(self) -> Duration: ...

    @property
    def now(self) -> float:
        """Seconds on the room's clock, which stands still while nobody is online or the host is down."""

    @property
    def playing(self) -> bool:
        """Whether the phase is one of the game's own, not a lobby."""

    @property
    def time_left(self) -> float | None: ...

    @property
    def duration_reached(self) -> bool:
        """Whether the chosen number of rounds has begun, or someone has the chosen number of victories."""

    def tell(self, player: int, event: Message) -> None:
        """Sends to one member. Bots and people who are offline get nothing."""

    def tell_all(self, event: Message, but: int | None = None) -> None: ...

    def enter(self, phase: str, seconds: float | None = None) -> None:
        """Announces a phase. When its seconds run out, `Match.timer("phase")` is called."""

    def after(self, name: str, seconds: float) -> None:
        """Calls `Match.timer(name)` later, replacing a timer of that name. Timers are saved."""

    def think(self, name: str, function: Callable[..., Any], *args: Any, long: bool = False) -> None:
        """Runs a picklable function in a worker process, then calls `Match.thought(name, result)`.

        It replaces a job of that name, whose result is dropped. `long` searches have their own workers, so
        they never delay a bot, and are killed when cancelled. If the function raises or its worker dies,
        the result is None. Jobs are not saved: ask again in `Match.resume`.
        """

    def cancel(self, name: str) -> None:
        """Drops the timer and the job of that name, if any. Ending the game drops them all."""

    def begin_round(self) -> None:
        """Counts a round. The next `enter` announces it."""

    def credit(self, victors: Iterable[int]) -> None:
        """Counts a victory for each, towards a duration in victories."""

    def set_scores(self, scores: Mapping[int, int]) -> None:
        """Changes these members' scores and tells the room."""

    def finish(self, winners: Iterable[int] | None = None) -> None:
        """Goes to the end lobby. By default `Match.winners` says who won."""

    def add_bot(self, level: BotLevel) -> int:
        """Adds a bot as `addBot` does, `Match.joined` included, and returns its id."""

    def remove_bot(self, bot: int) -> None: ...

    def require_owner(self, player: int) -> None:
        """Refuses with `notOwner` unless this is the owner."""


StateT = TypeVar("StateT", bound=msgspec.Struct)


class Match(ABC, Generic[StateT]):
    """One game in one room, from `select` until another game is selected.

    `handle` and `check_start` refuse by raising `Refusal` before they change or tell anything. Any other
    exception ends this match with a message, and the host lives on.
    """

    def __init__(self, game: "Game", table: Table, state: StateT) -> None:
        self.game = game
        self.table = table
        self.state = state

    @abstractmethod
    def start(self) -> None:
        """Begins a game, the first or a later one: enter a phase and tell each player what they may see."""

    @abstractmethod
    def handle(self, player: int, request: Message) -> None:
        """Carries out one of `Game.requests`, in any phase, lobbies included."""

    @abstractmethod
    def view(self, player: int) -> Sequence[Message]:
        """All that this member may see, from nothing. Sent on select, join, return and play again."""

    def players(self) -> list[int]:
        """Who plays, or would if the game started now. The other members watch."""
        return list(self.table.members)[: self.game.max_players]

    def winners(self) -> list[int]:
        """Who has won if the game ends now: by default the best score above zero, ties included."""
        best = max(self.table.scores.values(), default=0)
        return [player for player, score in self.table.scores.items() if score == best > 0]

    def check_start(self) -> None:
        """Refuses a start for the game's own reasons. The room checks readiness and `min_players`."""

    def ended(self) -> None:
        """The room has left the game's phases, by the rules or by the owner's wish."""

    def joined(self, player: int) -> None:
        """A new member, who is sent their view after this and hears nothing before it."""

    def left(self, player: int) -> None:
        """A member has gone for good, and is no longer in `table.members`."""

    def dropped(self, player: int) -> None:
        """A member's link is lost. After a restart of the host, that is everyone's."""

    def returned(self, player: int) -> None:
        """A member is back on a new link, is sent their view after this and hears nothing before it."""

    def timer(self, name: str) -> None:
        """A timer has run out."""

    def thought(self, name: str, result: Any) -> None:
        """A worker has answered."""

    def configured(self) -> None:
        """The settings, the owner or a name have changed. Options and duration change in lobbies only."""

    def refresh(self) -> None:
        """The files behind the game have changed: see `Game.watch`."""

    def resume(self) -> None:
        """The match was restored from a save: rebuild what is not in `state`, and ask for lost jobs."""

    def save(self) -> StateT:
        """The state to store, asked at most twice a second. Override it to bring `state` up to date."""
        return self.state


@dataclass(frozen=True)
class Game:
    """An entry in the catalogue."""

    name: str
    title: str
    description: str
    min_players: int
    max_players: int
    match: Callable[["Game", Table, Any], Match[Any]]
    # Called without arguments for a new match. A field added later needs a default, so that saves open.
    state: type[msgspec.Struct]
    requests: tuple[type[Message], ...] = ()
    options: tuple[Option, ...] = ()
    duration: Duration = FIVE_ROUNDS
    round_name: str = "round"
    bots: bool = False
    # Whether its screens arrive as UI configs, so that a window needs no code for it.
    paged: bool = False
    # Requests that need no match. Any peer may ask them, whichever game is selected.
    queries: Mapping[type[Message], Callable[[Any], Message]] = field(default_factory=dict)
    # Work for another thread before a request is handled. Each starts it, and returns a test for its end.
    preparations: Mapping[type[Message], Callable[[], Callable[[], bool]]] = field(default_factory=dict)
    # Entered while the host runs, with a function that any thread may call to have the matches refreshed.
    watch: Callable[[Callable[[], None]], AbstractContextManager[object]] | None = None
