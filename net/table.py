"""The part of a room that a match plays on: phases, timers, jobs, scores and addressed events."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Protocol, TypeVar

from msgspec import convert, field

from net import events, wire
from net.match import END_LOBBY, LOBBIES, START_LOBBY, BotLevel, Game, Match, Member
from net.messages import Message, Record, Refusal
from net.peer import Peer
from net.settings import Duration, OptionValue, Settings
from net.timers import ClockState, RoomClock, Scheduler
from net.workers import Job

log = logging.getLogger(__name__)

ResultT = TypeVar("ResultT")
MATCH_TIMER = "match/"
_PHASE_TIMER = MATCH_TIMER + "phase"


class ChatLine(Record):
    event: events.Chat
    newest_member: int  # those who came later did not hear it


class RoomState(Record):
    """Everything about a room that is saved, but for its match's state."""

    code: str
    name: str
    members: dict[int, Member] = field(default_factory=dict)
    tokens: dict[str, int] = field(default_factory=dict)
    kicked_tokens: list[str] = field(default_factory=list)
    last_id: int = 0
    owner: int = 0
    game: str | None = None
    settings: Settings = field(default_factory=Settings)
    has_started: bool = False
    phase: str = START_LOBBY
    phase_seconds: float | None = None
    round: int = 0
    scores: dict[int, int] = field(default_factory=dict)
    victories: dict[int, int] = field(default_factory=dict)
    winners: list[int] = field(default_factory=list)
    wins: dict[int, int] = field(default_factory=dict)
    chat: list[ChatLine] = field(default_factory=list)
    clock: ClockState = field(default_factory=ClockState)


class Thinker(Protocol):
    def __call__(
        self, function: Callable[..., Any], args: tuple[Any, ...], long: bool, done: Callable[[Job], None]
    ) -> Job:
        """Starts a job. `done` is called on the host thread."""


@dataclass(frozen=True)
class Services:
    """What the host gives its rooms."""

    games: Mapping[str, Game]
    scheduler: Scheduler
    random: Random
    think: Thinker


class RoomTable(ABC):
    """Implements `net.match.Table`, and shields the host from a match that raises."""

    def __init__(self, state: RoomState, services: Services) -> None:
        self.state = state
        self.services = services
        self.members = state.members
        self.scores = state.scores
        self.random = services.random
        self.peers: dict[int, Peer] = {}
        self.match: Match[Any] | None = None
        self.clock = RoomClock(services.scheduler, state.clock, self._ring)
        self._jobs: dict[str, Job] = {}
        self._in_match = False

    @abstractmethod
    def changed(self) -> None:
        """Something that is saved has changed."""

    @abstractmethod
    def relist(self) -> None:
        """Something that the list of public rooms shows has changed."""

    @abstractmethod
    def recover(self) -> None:
        """Replaces a match that raised."""

    @abstractmethod
    def add_bot(self, level: BotLevel) -> int: ...

    @abstractmethod
    def remove_bot(self, bot: int) -> None: ...

    @property
    def owner(self) -> int:
        return self.state.owner

    @property
    def phase(self) -> str:
        return self.state.phase

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def options(self) -> Mapping[str, OptionValue]:
        return self.state.settings.options

    @property
    def duration(self) -> Duration:
        return self.state.settings.duration

    @property
    def now(self) -> float:
        return self.clock.now

    @property
    def playing(self) -> bool:
        return self.state.phase not in LOBBIES

    @property
    def time_left(self) -> float | None:
        return self.clock.left(_PHASE_TIMER)

    @property
    def duration_reached(self) -> bool:
        if self.duration.kind == "unlimited" or self.duration.count is None:
            return False
        best = max(self.state.victories.values(), default=0)
        return (self.round if self.duration.kind == "rounds" else best) >= self.duration.count

    def tell(self, player: int, event: Message) -> None:
        if peer := self.peers.get(player):
            peer.send(event)

    def tell_all(self, event: Message, but: int | None = None) -> None:
        frame = wire.frame(event)
        for player, peer in self.peers.items():
            if player != but:
                peer.write(frame)

    def enter(self, phase: str, seconds: float | None = None) -> None:
        self.state.phase, self.state.phase_seconds = phase, seconds
        if seconds is None:
            self.clock.cancel(_PHASE_TIMER)
        else:
            self.clock.set(_PHASE_TIMER, seconds)
        self.tell_all(events.Phase(phase, self.round, seconds, seconds))
        self.relist()

    def after(self, name: str, seconds: float) -> None:
        self.clock.set(MATCH_TIMER + name, seconds)

    def think(self, name: str, function: Callable[..., Any], *args: Any, long: bool = False) -> None:
        self._drop_job(name)
        self._jobs[name] = self.services.think(function, args, long, partial(self._thought, name))

    def cancel(self, name: str) -> None:
        self.clock.cancel(MATCH_TIMER + name)
        self._drop_job(name)

    def begin_round(self) -> None:
        self.state.round += 1

    def credit(self, victors: Iterable[int]) -> None:
        for player in self.members.keys() & victors:
            self.state.victories[player] = self.state.victories.get(player, 0) + 1

    def set_scores(self, scores: Mapping[int, int]) -> None:
        present = {player: score for player, score in scores.items() if player in self.members}
        # An added game's 1.5 would otherwise spoil the room's save.
        self.scores.update(convert(present, dict[int, int]))
        self.tell_all(self.scoreboard())

    def finish(self, winners: Iterable[int] | None = None) -> None:
        if not self.playing:
            return
        if winners is None:
            winners = self.consult(lambda match: match.winners()) or ()
        self.state.winners = sorted(self.members.keys() & winners)
        for player in self.state.winners:
            self.state.wins[player] = self.state.wins.get(player, 0) + 1
        self.tell_all(self.scoreboard())
        self.stop_playing(END_LOBBY)

    def require_owner(self, player: int) -> None:
        if player != self.owner:
            raise Refusal("notOwner", f"Only {self.members[self.owner].name}, the room’s owner, can do that.")

    def scoreboard(self, kind: type[events.Scores] = events.Scoreboard) -> events.Scores:
        lines = [
            events.Score(player, member.name, self.scores.get(player, 0), self.state.wins.get(player, 0))
            for player, member in self.members.items()
        ]
        return kind(lines, self.state.winners)

    def stop_playing(self, lobby: str) -> None:
        was_playing = self.playing
        if was_playing:
            self.drop_timers_and_jobs()
        self.enter(lobby)
        if was_playing:
            self.consult(lambda match: match.ended())

    def drop_timers_and_jobs(self) -> None:
        self.clock.cancel_all(MATCH_TIMER)
        for name in list(self._jobs):
            self._drop_job(name)

    def consult(self, question: Callable[[Match[Any]], ResultT], may_refuse: bool = False) -> ResultT | None:
        """Calls into the match. If there is none, or it raises, the answer is None."""
        match = self.match
        if match is None:
            return None
        if self._in_match:
            return question(match)
        self._in_match = True
        try:
            return question(match)
        except (Exception, SystemExit) as problem:
            if may_refuse and isinstance(problem, Refusal):
                raise
            self._in_match = False
            self.report_failure(match.game, problem)
            self.recover()
            return None
        finally:
            self._in_match = False

    def report_failure(self, game: Game, problem: BaseException) -> None:
        log.error("%s raised in a room", game.title, exc_info=problem)
        # The exception's text stays in the log: it could hold a player's secret.
        sentence = (
            f"{game.title} has stopped on an error ({type(problem).__name__}). The host’s log has more."
        )
        for peer in self.peers.values():
            peer.send(events.refusal_of("match", Refusal("matchFailed", sentence)))

    def _ring(self, name: str) -> None:
        self.consult(lambda match: match.timer(name.removeprefix(MATCH_TIMER)))
        self.changed()

    def _thought(self, name: str, job: Job) -> None:
        if self._jobs.get(name) is job:
            del self._jobs[name]
            self.consult(lambda match: match.thought(name, job.result))
            self.changed()

    def _drop_job(self, name: str) -> None:
        if job := self._jobs.pop(name, None):
            job.cancel()
