"""Drives the real window without a screen, by posting the events that SDL would."""

import os
import time
from collections import deque
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from random import Random
from unittest.mock import patch

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

import pygame

from game.app import hosts
from game.app.app import App
from game.app.session import Session
from game.app.sound import NAMES
from game.catalogue import BUILT_IN, catalogue
from game.folders import Folders
from game.launch import Launch
from game.ui import actions, inputs
from game.ui.focus import neighbour
from net.config import HostConfig
from net.host import Host
from tests.support import PATIENCE, private_network

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_PAD_BUTTONS = {name: button for button, name in inputs._PAD_BUTTONS.items()}
_D_PAD = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_TRIGGERS = {"lt": pygame.CONTROLLER_AXIS_TRIGGERLEFT, "rt": pygame.CONTROLLER_AXIS_TRIGGERRIGHT}


class ThreadHost:
    """Stands where the child process would, with the same host on a thread, which starts much sooner."""

    def __init__(self, config, games, wake):
        self.notices = deque()
        self.failure = None
        self.stopped = False
        self.host = Host(config, games(self.notices.append), self.notices.append, Random(1)).__enter__()
        self.address, self.host_id = self.host.address, self.host.host_id

    @property
    def people(self):
        return self.host.people

    def stop(self, wait=False):
        if not self.stopped:
            self.stopped = True
            self.host.__exit__(None, None, None)


class StrictApp(App):
    def recover(self):
        raise


class Window:
    """Every action runs the frames that it needs. The clock moves only with frames and `advance`."""

    def __init__(self, app, size, heard):
        self.heard = heard  # every message to the first player
        self.app, self.ui, self.network = app, app.ui, app.network
        self.now = 100.0
        self.sounds = []
        self.painting = False  # pixels are made only for screenshots, unless this is set
        self.shown_at = 0.0  # by the real clock
        self._show = app.display.show
        app.display.show = self._shown
        app.ui.play = self._play
        self.resize(size)
        app.start()
        self.frame()

    def _shown(self, *frame):
        if self.painting:
            self._show(*frame)
            self.shown_at = time.monotonic()

    def _play(self, sound):
        assert sound in NAMES, sound
        self.sounds.append(sound)

    session = property(lambda self: self.app.session)
    room = property(lambda self: self.session.room)
    view = property(lambda self: self.session.view)
    code = property(lambda self: self.room.code)
    address = property(lambda self: self.session.guest.ticket.address)
    screen = property(lambda self: self.app.screen)

    def frame(self, seconds=1 / 60):
        self.now += seconds
        self.app.poll()
        self.app.frame(self.now)
        if self.ui.unsettled:
            self.app.frame(self.now)

    def advance(self, seconds=1.0):
        """Lets animations and key repeats run, in as many frames as they ask for."""
        end = self.now + seconds
        self.frame(0)
        while self.now < end - 1e-9:
            self.frame(min(end - self.now, max(1 / 30, self.ui.wake_at - self.now)))

    def until(self, condition, seconds=PATIENCE):
        """Runs frames until the condition holds, which it returns."""
        deadline = time.monotonic() + seconds
        self.frame()
        while not (result := condition()):
            assert time.monotonic() < deadline, f"it never happened; the screen says {self.ui.texts[::-1]}"
            self.app.woken.wait(0.02)
            self.frame(0.05)
        return result

    def resize(self, size):
        self.app.display.window.size = size
        self.frame()
        self.frame(0.2)

    def screenshot(self, path=None):
        """Returns the pixels, and saves them if given a path."""
        painting, self.painting = self.painting, True
        self.frame(0)
        self.painting = painting
        picture = self.app.display.surface.copy()
        if path:
            pygame.image.save(picture, path)
        return picture

    @property
    def controls(self):
        """Those that no dialog covers."""
        return [control for control in self.ui.controls if control.modal == self.ui._top_modal]

    def sees(self, text):
        return any(text in shown for shown in self.ui.texts)

    def find(self, name):
        """The topmost control with this id, or else this label; None if there is none."""
        controls = self.controls[::-1]
        return next((c for c in controls if c.id == name), None) or next(
            (c for c in controls if c.label == name), None
        )

    def wait_for(self, name):
        """Until a control has this id or label, or the screen has this text."""
        return self.until(lambda: self.find(name) or self.sees(name))

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))
        self.frame()

    def _pixel(self, point):
        return self.ui.pixels((*point, 0, 0))[:2]

    def hover(self, target):
        point = self.find(target).box.centre if isinstance(target, str) else target
        self.post(pygame.MOUSEMOTION, pos=self._pixel(point), rel=(1, 1), buttons=(0, 0, 0))

    def click(self, name, button=1):
        """Waits for the control to be there and enabled, and for it to come to rest."""
        self.until(lambda: (control := self.find(name)) and control.visible and not control.disabled)
        self.frame(0.25)
        self.click_at(self.find(name).box.centre, button)

    def click_at(self, point, button=1):
        self.drag(point, point, button)

    def drag(self, start, end, button=1):
        self.hover(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._pixel(start), button=button)
        if end != start:
            self.hover(end)
        self.post(pygame.MOUSEBUTTONUP, pos=self._pixel(end), button=button)

    def wheel(self, target, up):
        self.hover(target)
        self.post(pygame.MOUSEWHEEL, x=0, y=up, precise_x=0.0, precise_y=float(up))

    def _key(self, kind, key, character):
        *modifiers, name = key[:-1].split("+")
        name += key[-1]
        scancode = actions.SCANCODES.get(name) or actions.SCANCODES.get("@" + name, 0)
        character = character or (name[-1] if len(name.lstrip("@")) == 1 else "")
        mod = sum(_MODIFIERS[modifier] for modifier in modifiers)
        code = ord(character) if character else 0
        self.post(kind, scancode=scancode, key=code, mod=mod if kind == pygame.KEYDOWN else 0, unicode="")

    def hold(self, key, character=""):
        """A key as an action names it. `character` is what another layout has in that place."""
        self._key(pygame.KEYDOWN, key, character)

    def release(self, key, character=""):
        self._key(pygame.KEYUP, key, character)

    def press(self, *keys, character=""):
        for key in keys:
            self.hold(key, character)
            self.release(key, character)

    def type(self, text):
        """Each key goes down, and then its text arrives if a field is listening, as with SDL."""
        for character in text:
            key = "space" if character == " " else character.lower()[0]
            listening = self.ui.caret is not None
            self.hold(key)
            if listening:
                self.post(pygame.TEXTINPUT, text=character)
            self.release(key)

    def pad(self, *buttons, number=0):
        for earlier in range(number):
            self.ui.inputs.pad_number(earlier)
        for button in buttons:
            for down in (True, False):
                if button in _TRIGGERS:
                    fields = {"axis": _TRIGGERS[button], "value": 32767 * down}
                    self.post(pygame.CONTROLLERAXISMOTION, instance_id=number, **fields)
                else:
                    kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
                    self.post(kind, instance_id=number, button=_PAD_BUTTONS[button])

    def steer(self, name):
        """Brings the focus to a control by the shortest way on the D-pad, and presses A."""
        self.until(lambda: (control := self.find(name)) and not control.disabled)
        self.advance(0.3)
        self.ui.inputs.device = "pad"
        for _ in self.controls:
            focusable = [control for control in self.controls if control.focusable]
            ways = [(control, []) for control in focusable if control.id == self.ui.focus]
            for origin, way in ways:
                for button, direction in _D_PAD.items():
                    if (other := neighbour(origin, direction, focusable)) and all(
                        other != c for c, _ in ways
                    ):
                        ways.append((other, [*way, button]))
            way = next((way for control, way in ways if control.id == self.find(name).id), ["down"])
            if not way:
                return self.pad("a")
            self.pad(way[0])
        raise AssertionError(f"the D-pad does not lead from {self.ui.focus} to {name}")

    def host(self, game=None):
        """From the home screen to the lobby of a new room."""
        self.click("Host a room")
        self.until(lambda: self.session)
        if game:
            self.reach(f"game/{game}")
            self.until(lambda: self.room.game and self.room.game.name == game)

    def solo(self, game, start=True):
        """From the home screen into a game, or into its lobby."""
        self.click("Play solo")
        self.until(lambda: self.session)
        self.reach(f"game/{game}" if start else f"setup/{game}")
        self.until(lambda: self.room.playing if start else self.room.game)

    def reach(self, card):
        """Clicks a game's card, scrolling to it if need be."""
        for step in (-3, 3):
            for _ in self.room.games:
                if not ((control := self.find(card)) and control.visible and self._in_view(control)):
                    self.wheel((800, 300), step)
                    self.advance(0.2)
        self.click(card)

    def _in_view(self, control):
        return control.clip[0] < self._pixel(control.box.centre)[0] < control.clip[2]

    def join(self, code):
        self.click("code")
        self.type(code)
        self.press("enter")
        self.until(lambda: self.session)


@contextmanager
def open_window(
    data, games=None, size=(1280, 720), name="Ann", network=None, folders=None, app=StrictApp, **launch
):
    """A window on the home screen. `games` are the host's, by default the whole catalogue."""
    folders = folders or Folders(data)

    def offered(report):
        return catalogue(folders, report) if games is None else games

    heard, hear = [], Session._hear

    def overhear(session, message):
        heard.append(message)
        hear(session, message)

    config = HostConfig(folders.data, network or private_network(), port=0)
    with ExitStack() as stack:
        stack.enter_context(patch.object(hosts, "HostProcess", ThreadHost))
        stack.enter_context(patch.object(Session, "_hear", overhear))
        new = not (folders.data / "settings.json").exists()
        running = app(replace(Launch(folders, config, offered, name), **launch))
        if new:
            running.preferences.icon = 0  # rather than one at random
            running.preferences.games_played = list(BUILT_IN)
        stack.callback(running.close)
        pygame.event.clear()
        yield Window(running, size, heard)
