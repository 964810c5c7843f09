"""A window whose host has only the levels that a test gives it."""

from contextlib import contextmanager
from dataclasses import dataclass

import pygame

from game.folders import Folders
from game.ui.canvas import Canvas
from game.ui.ui import Ui
from game.vault.match import game
from tests.support import Client
from tests.window import open_window

ONE_PUSH = "title: One Push\n#####\n#@$.#\n#####\n"
TWO_HEROES = """title: Two Heroes
########
#@ $  .#
#  ?####
#K % k>#
########
"""


@dataclass(frozen=True)
class OwnLevels(Folders):
    @property
    def level_roots(self):
        return [self.data / "levels"]


def write_levels(data, levels):
    for name, text in levels.items():
        path = data / "levels" / (name if "." in name else f"{name}.level")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


@contextmanager
def vault_window(data, levels=None, **options):
    write_levels(data, levels or {})
    folders = OwnLevels(data)
    with open_window(data, [game(folders)], folders=folders, **options) as window:
        yield window


@contextmanager
def playing_alone(data, *levels):
    with vault_window(data, {f"pack/{number}": text for number, text in enumerate(levels, 1)}) as window:
        window.solo("vault")
        window.wait_for("vault/board")
        yield window


def open_lobby(window):
    window.host("vault")
    window.click("Level and heroes")
    window.until(lambda: window.view.preview)


def friend(window, name, role=None):
    client = Client(window.address).join(window.code, name)
    if role is not None:
        client.send("roleChange", roleId=role)
    client.send("ready", ready=True)
    client.news()
    window.until(lambda: client.id in window.room.members and window.room.members[client.id].ready)
    return client


def start(window):
    window.click("start")
    window.wait_for("vault/board")


def attempt(window):
    return window.view.screen.attempt


def field(window):
    return attempt(window).field


def arrives(window, role, spot):
    window.until(lambda: field(window).spot(role) == spot)


def click_tile(window, spot, button=1):
    window.click_at(field(window).grid.centre(spot), button)


class Easel:
    """The toolkit without an app, painting as the window does: only what has changed."""

    def __init__(self, size=(1280, 720)):
        pygame.display.init()
        pygame.font.init()
        self.ui, self.surface, self._canvas = Ui(), pygame.Surface(size, depth=32), Canvas()
        self.now = 0.0

    def frame(self, draw, seconds=1 / 30):
        self.now += seconds
        self.ui.begin(self.surface.size, self.now)
        self.ui.fill(self.ui.screen, "#000000")
        draw(self.ui)
        self._canvas.show(self.surface, self.ui.end())

    def pixels(self):
        return pygame.image.tobytes(self.surface, "RGB")
