"""A window with three friends in its room, where all four play a game at random."""

from importlib import import_module
from itertools import cycle
from random import Random

from tests.support import Client

FRIENDS = ("Fox", "Owl", "Otter")


class _Seat:
    def __init__(self, player, heard, send):
        self._player, self._heard, self._send, self._read = player, heard, send, 0

    def act(self):
        for message in self._heard[self._read :]:
            self._player.hear(message)
        self._read = len(self._heard)
        for request in self._player.requests():
            self._send(request)


class Party:
    def __init__(self, window, game, names=FRIENDS):
        self.window = window
        autoplayer = import_module(f"tests.{game}.autoplay").Autoplayer
        window.host(game)
        self.friends = [
            Client(window.address).join(window.code, name, iconNum=icon) for icon, name in enumerate(names, 1)
        ]
        links = [(friend.id, friend.heard, friend.send_raw) for friend in self.friends]
        links.append((window.room.me, window.heard, window.session.send))
        self._turns = cycle([_Seat(autoplayer(id, Random(id)), heard, send) for id, heard, send in links])
        window.until(lambda: len(window.room.members) == len(names) + 1)

    def start(self, *requests):
        for request in (*requests, {"type": "start", "force": True}):
            self.window.session.send(request)
        self.wait(lambda: self.window.room.playing and len(self.window.controls) > 1)

    def wait(self, condition):
        """The friends answer the host meanwhile, or it would take them for gone."""
        self.window.until(lambda: self._listen() or condition())

    def _listen(self):
        for friend in self.friends:
            friend.news()

    def step(self):
        """The next of the four acts, if it has anything to do."""
        self._listen()
        next(self._turns).act()

    def play_until(self, condition):
        self.window.until(lambda: condition() or self.step())

    def finish(self):
        self.window.session.send({"type": "finish"})
        self.wait(lambda: not self.window.room.playing)
