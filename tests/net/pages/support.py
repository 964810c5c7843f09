"""A peer that follows its page as a window would, for any game made of UI configs."""

import json

import msgspec

from game.rehearsal import random_input
from net.pages.config import parse_config
from net.pages.guest import GuestPage
from net.pages.widgets import Text


def config_of(page, name="test", **rest):
    return parse_config(name, json.dumps({"page": page, **rest}))


def no_time():
    return 0.0


class MemoryCache(dict):
    def read(self, name):
        return self.get(name, b"")

    def write(self, config):
        self[config.name] = config.text.encode()


class Reader:
    """Wraps a `Talker`. Every look at the page first catches up, and answers the host's offers."""

    def __init__(self, peer, cache=None):
        self.peer = peer
        self.source = GuestPage(cache, lambda request: peer.send_raw(msgspec.to_builtins(request)), no_time)
        self._heard = 0

    def __getattr__(self, name):
        return getattr(self.peer, name)

    @property
    def page(self):
        self.peer.news()
        while self._heard < len(self.peer.heard):
            batch, self._heard = self.peer.heard[self._heard :], len(self.peer.heard)
            for message in batch:
                self.source.hear(message)
            self.peer.news()
        assert not self.source.problem
        return self.source.page

    @property
    def phase(self):
        self.peer.news()
        return self.peer.last("phase")["phase"]

    def shows(self, name):
        return self.page.shows(name)

    def text(self, name):
        assert self.shows(name), f"{name} is hidden"
        return self.page.get(name, "text")

    def says(self, words):
        page = self.page
        return any(
            isinstance(node.spec, Text) and words in node.spec.text and page.shows(node.path)
            for node in page.nodes.values()
        )

    def press(self, name):
        self._accepted("uiUpdate_button", id=name)

    def enter(self, name, text):
        self._accepted("uiUpdate_textEntry", id=name, entry=text)

    def choose(self, name, choice):
        self._accepted("uiUpdate_popup", id=name, choice=choice)

    def _accepted(self, type, **fields):
        self.peer.news()
        self.peer.send(type, **fields)
        assert not [message for message in self.peer.news() if message["type"] == "error"]


class PageAutoplayer:
    """Uses whatever its page offers. Its cache holds `CONFIG`, as a window's does after one visit."""

    CONFIG = None

    def __init__(self, player, random):
        self.random = random
        self.playing = False
        self._answers = []
        cache = MemoryCache()
        cache.write(self.CONFIG)
        self.source = GuestPage(cache, self._answers.append, no_time)

    def hear(self, message):
        if message["type"] == "phase":
            self.playing = message["phase"] not in ("startLobby", "endLobby")
        self.source.hear(message)
        assert not self.source.problem

    def requests(self):
        requests, self._answers[:] = list(self._answers), []
        if self.playing and self.source.page and (move := random_input(self.source.page, True, self.random)):
            requests.append(move)
        return msgspec.to_builtins(requests)

    def picture(self):
        page = self.source.page
        return page and {path: node.spec for path, node in page.nodes.items()}
