"""A match whose screens are UI configs. Its game describes each page; this sends the differences."""

import unicodedata
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar, Protocol

from net.match import Game, Match, StateT, Table
from net.messages import Message, Refusal
from net.pages.config import Config
from net.pages.messages import REQUESTS, AskOffer, CachedHash, Chose, Entered, PageNotice, Pressed, Received
from net.pages.nodes import MadeItems
from net.pages.viewer import Draft, Viewer
from net.pages.widgets import Button, Entry, Popup
from net.settings import FIVE_ROUNDS, Duration, Option

__all__ = ["Configs", "Draft", "PagedMatch", "Refusal"]

Watch = Callable[[Callable[[], None]], AbstractContextManager[object]]

_HOOKS = ("start", "ended", "timer", "thought", "configured", "refresh")
_PRESENCE_HOOKS = ("joined", "left", "dropped", "returned")


class Configs(Protocol):
    """A game's configs, by the names of their files."""

    @property
    def current(self) -> Mapping[str, Config]: ...

    @property
    def problem(self) -> str:
        """Why the files as they are now could not replace `current`, if they could not."""


class PagedMatch(Match[StateT]):
    """Write `start`, `draw` and the inputs that you need. Pages are redrawn after every hook."""

    title: ClassVar[str] = ""
    description: ClassVar[str] = ""
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 12
    options: ClassVar[tuple[Option, ...]] = ()
    duration: ClassVar[Duration] = FIVE_ROUNDS
    requests: ClassVar[tuple[type[Message], ...]] = ()

    configs: Configs

    @abstractmethod
    def draw(self, player: int, page: Draft) -> None:
        """Describes this member's page from `state`, in any phase. It must change nothing."""

    def config_for(self, player: int) -> str:
        """Which config this member sees: `page.json` if there is one, or else the first by name."""
        return "page" if "page" in self.configs.current else min(self.configs.current)

    def pressed(self, player: int, button: str) -> None:
        """The player has pressed a button that they can see and use."""

    def entered(self, player: int, entry: str, text: str) -> None:
        """The player has sent one line, which is not blank and is within the entry's limit."""

    def chose(self, player: int, popup: str, choice: str) -> None:
        """The player has made one of the open popup's choices. It stays open until `draw` leaves it out."""

    def requested(self, player: int, request: Message) -> None:
        """Carries out one of the game's own `requests`."""

    @property
    def online(self) -> list[int]:
        """Who can play now: the first `max_players` of the members who are online."""
        return [member.id for member in self.table.members.values() if member.online][: self.game.max_players]

    def players(self) -> list[int]:
        present = self.online
        absent = [member.id for member in self.table.members.values() if not member.online]
        return sorted([*present, *absent][: self.game.max_players])

    def standings(self) -> list[dict[str, Any]]:
        """Items for a list of scores, the best first: `key`, `name`, `icon` and `score` (as text)."""
        scores, members = self.table.scores, self.table.members
        ranked = sorted(self.players(), key=lambda player: -scores.get(player, 0))
        return [
            {
                "key": key,
                "name": members[key].name,
                "icon": members[key].icon,
                "score": str(scores.get(key, 0)),
            }
            for key in ranked
        ]

    def add_points(self, points: Mapping[int, int]) -> None:
        """Adds to the scores, and counts a victory for those who gained most."""
        scores, best = self.table.scores, max(points.values(), default=0)
        self.table.set_scores({player: scores.get(player, 0) + gain for player, gain in points.items()})
        self.table.credit(player for player, gain in points.items() if gain == best > 0)

    # What follows is the same for every game.

    def __init__(self, game: Game, table: Table, state: StateT) -> None:
        super().__init__(game, table, state)
        self._viewers: dict[int, Viewer] = {}
        self._returning: set[int] = set()
        self._moment = (table.phase, table.round)
        self._problem = ""
        self._busy = False
        for name in _HOOKS + _PRESENCE_HOOKS:
            setattr(self, name, self._redrawing(name, getattr(self, name)))

    @classmethod
    def as_game(cls, name: str, state: type[StateT], watch: Watch, **attributes: Any) -> Game:
        """`attributes` are given to each match: `configs`, and whatever else its game shares."""

        def build(game: Game, table: Table, saved: StateT) -> PagedMatch[StateT]:
            match = cls(game, table, saved)
            vars(match).update(attributes)
            return match

        return Game(
            name=name,
            title=cls.title or name,
            description=cls.description,
            min_players=cls.min_players,
            max_players=cls.max_players,
            match=build,
            state=state,
            requests=(*REQUESTS, *cls.requests),
            options=cls.options,
            duration=cls.duration,
            paged=True,
            watch=watch,
        )

    def view(self, player: int) -> Sequence[Message]:
        # Someone who has had the page gets it back at once. A newcomer fetches the config first.
        known = player in self._returning or (player in self._viewers and self._viewers[player].live)
        self._returning.discard(player)
        viewer = self._new_viewer(player)
        return [viewer.offer(), *(viewer.replay() if known else ())]

    def handle(self, player: int, request: Message) -> None:
        if isinstance(request, AskOffer):
            self._send(player, [self._viewers[player].offer()])
        elif isinstance(request, CachedHash | Received):
            self._send(player, self._viewers[player].fetch(request))
        else:
            self._then_redraw(self._take_input, player, request)

    def _take_input(self, player: int, request: Message) -> None:
        viewer, playing = self._viewers[player], self.table.playing
        if isinstance(request, Pressed):
            viewer.usable(request.id, Button, playing)
            self.pressed(player, request.id)
        elif isinstance(request, Entered):
            entry = viewer.usable(request.id, Entry, playing)
            self.entered(player, request.id, one_line(request.entry, entry.limit))
        elif isinstance(request, Chose):
            if request.choice not in viewer.usable(request.id, Popup, playing).choices:
                raise Refusal("illegalMove", "That is not one of the choices.")
            self.chose(player, request.id, request.choice)
        else:
            self.requested(player, request)

    def _redrawing(self, name: str, hook: Callable[..., None]) -> Callable[..., None]:
        def call(*args: Any) -> None:
            if name in _PRESENCE_HOOKS:
                self._viewers.pop(args[0], None)
            if name == "returned":
                self._returning.add(args[0])
            self._then_redraw(hook, *args)

        return call

    def _then_redraw(self, hook: Callable[..., None], *args: Any) -> None:
        # A hook that finishes the game causes another, and the state is whole only after the outer one.
        inner, self._busy = self._busy, True
        try:
            hook(*args)
        finally:
            self._busy = inner
        if not inner:
            self._redraw()

    def _redraw(self) -> None:
        moment = (self.table.phase, self.table.round)
        moved_on, self._moment = moment != self._moment, moment
        made_items: MadeItems = {}
        for player, viewer in self._viewers.items():
            if viewer.config is not self._config(player):
                viewer = self._new_viewer(player)
                self._send(player, [viewer.offer()])
            else:
                self._send(player, viewer.update(self._draft(player), made_items))
            # A peer that never fetches the config can still play by ids.
            if moved_on and self.table.playing and not viewer.live:
                self._send(player, viewer.replay())
        if self.configs.problem != self._problem:
            self._problem = self.configs.problem
            self._send(self.table.owner, [PageNotice(self._problem)] if self._problem else [])

    def _config(self, player: int) -> Config:
        return self.configs.current[self.config_for(player)]

    def _draft(self, player: int) -> Draft:
        draft = Draft()
        self.draw(player, draft)
        return draft

    def _new_viewer(self, player: int) -> Viewer:
        viewer = self._viewers[player] = Viewer(self._config(player))
        viewer.update(self._draft(player))
        return viewer

    def _send(self, player: int, events: Iterable[Message]) -> None:
        for event in events:
            self.table.tell(player, event)


def one_line(text: str, limit: int) -> str:
    """What someone typed, with control characters as spaces. Refuses it if blank or too long."""
    if len(text) > limit:
        raise Refusal("tooLong", f"That has {len(text):,} characters, and the limit is {limit:,}.")
    line = "".join(" " if unicodedata.category(letter) in ("Cc", "Zl", "Zp") else letter for letter in text)
    if all(letter.isspace() or unicodedata.category(letter) == "Cf" for letter in line):
        raise Refusal("illegalMove", "Type something first.")
    return line.strip()
