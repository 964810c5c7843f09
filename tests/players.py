"""Autoplayers for every game in the catalogue, each on a peer that can drop and return."""

from importlib import import_module

from game.catalogue import catalogue
from game.folders import Folders

_FOLDERS = {"vault": "vault", "ten": "ten", "ricochet": "ricochet", "whodunit": "whodunit", "flock": "added"}
AUTOPLAY = {game: import_module(f"tests.{folder}.autoplay") for game, folder in _FOLDERS.items()}


def all_games(data):
    def no_game_is_skipped(notice):
        raise AssertionError(notice)

    return catalogue(Folders(data), no_game_is_skipped)


class Player:
    """Plays through a `Talker`. A new link gets a new autoplayer, as a restarted window would."""

    def __init__(self, game, peer, random):
        self.game = game
        self.random = random
        self.take(peer)

    def take(self, peer):
        self.peer = peer
        self.mind = AUTOPLAY[self.game].Autoplayer(peer.id, self.random)
        self._heard = 0

    def catch_up(self):
        self.peer.news()
        for message in self.peer.heard[self._heard :]:
            self.mind.hear(message)
        self._heard = len(self.peer.heard)

    def picture(self):
        self.catch_up()
        return self.mind.picture()

    @property
    def phase(self):
        return self.peer.last("phase")["phase"]

    def play(self):
        self.catch_up()
        requests = self.mind.requests()
        for request in requests:
            self.peer.send_raw(request)
        return bool(requests)
