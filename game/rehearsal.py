"""Plays an added game in memory with random input, so that `check` finds what raises before guests do."""

import logging
from collections.abc import Callable
from random import Random
from typing import Any

import msgspec

from net import wire
from net.lobby import Lobby
from net.match import END_LOBBY, Game
from net.messages import Message, RawMessage
from net.pages.guest import GuestPage
from net.pages.messages import Chose, Entered, Pressed
from net.pages.page import Page
from net.pages.widgets import Entry, Popup
from net.peer import Peer
from net.table import Services
from net.table import log as match_log
from net.timers import Scheduler
from net.workers import Job

_STEPS = 400
_WORDS = ("1", "7", "42", "apple", "Apple", "a whole sentence", "{0} %s", "é")


def random_input(page: Page, playing: bool, random: Random) -> Message | None:
    """Something that the player could send now."""
    inputs = [node for node in page.inputs(playing) if not isinstance(node.spec, Popup) or node.spec.choices]
    if not inputs:
        return None
    node = random.choice(inputs)
    if isinstance(node.spec, Popup):
        return Chose(node.path, random.choice(list(node.spec.choices)))
    if isinstance(node.spec, Entry):
        return Entered(node.path, random.choice(_WORDS)[: node.spec.limit])
    return Pressed(node.path)


class _Actor(Peer):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__("rehearsal")
        self._lobby = lobby
        self._answers: list[Message] = []
        self.pages = GuestPage(None, self._answers.append, clock=lambda: 0.0)
        self.token = ""
        lobby.connect(self)

    def write(self, frame: bytes) -> None:
        raw = wire.unpack(frame[4:])
        self.token = raw.get("token", self.token)
        self.pages.hear(raw)

    def close(self) -> None:
        pass

    def host_address(self) -> None:
        return None

    def ask(self, request: RawMessage) -> None:
        self._lobby.receive(self, wire.pack(request))

    def act(self, random: Random) -> None:
        while self._answers:
            self.ask(msgspec.to_builtins(self._answers.pop(0)))
        if (
            self.room
            and self.pages.page
            and (move := random_input(self.pages.page, self.room.playing, random))
        ):
            self.ask(msgspec.to_builtins(move))


class _Wings(logging.Handler):
    """Catches what a match raises, and stands in for the shelf of saves."""

    def __init__(self, game: Game) -> None:
        super().__init__(logging.ERROR)
        self._game = game
        self.problems: list[BaseException] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            self.problems.append(record.exc_info[1])

    def load(self) -> dict[str, bytes]:
        return {}

    def put(self, code: str, save: bytes) -> None:
        state = msgspec.msgpack.decode(save)["match"]
        try:
            if state:
                msgspec.msgpack.decode(state, type=self._game.state)
        except msgspec.ValidationError as problem:
            self.problems.append(
                TypeError(f"a save would not open, as the state breaks its types: {problem}")
            )

    def remove(self, code: str) -> None:
        pass

    def keep_aside(self, code: str, save: bytes, why: str) -> None:
        pass

    def report(self, notice: str) -> None:
        pass


def rehearse(game: Game) -> BaseException | None:
    """The first exception in one game, during which someone joins, someone drops and someone leaves."""
    wings = _Wings(game)
    match_log.addHandler(wings)
    try:
        _play(game, wings)
    finally:
        match_log.removeHandler(wings)
    return next(iter(wings.problems), None)


def _play(game: Game, wings: _Wings) -> None:
    random, now = Random(1), 0.0
    scheduler = Scheduler(lambda: now)

    def think(
        function: Callable[..., Any], args: tuple[Any, ...], long: bool, done: Callable[[Job], None]
    ) -> Job:
        return Job(function, args, done)

    lobby = Lobby("rehearsal", Services({game.name: game}, scheduler, random, think), wings)
    owner = _Actor(lobby)
    owner.ask({"type": "create", "username": "Owner"})
    assert owner.room
    room = owner.room

    def join(name: str, token: str | None = None) -> _Actor:
        actor = _Actor(lobby)
        actor.ask({"type": "join", "roomName": room.code, "username": name, "token": token})
        return actor

    cast = [owner, *(join(f"Guest {number}") for number in range(max(2, game.min_players)))]
    owner.ask({"type": "select", "game": game.name})
    for step in range(_STEPS):
        if wings.problems or room.phase == END_LOBBY:
            break
        if step >= 10 and not room.playing:
            owner.ask({"type": "start", "force": True})
        elif step == 14:
            cast.append(join("Latecomer"))
        elif step == 20:
            lobby.disconnect(cast[1])
        elif step == 26:
            cast[1] = join("Guest 0", cast[1].token)
        elif step == 32:
            cast.pop(2).ask({"type": "leave"})
        random.choice(cast).act(random)
        now += random.choice((0, 0, 0, 1, 15))
        scheduler.run_due()
    for request in ("finish", "playAgain"):
        owner.ask({"type": request})
