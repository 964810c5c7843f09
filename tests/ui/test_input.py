from functools import cache
from itertools import pairwise

import pygame
import pytest

from game.ui import actions
from game.ui.actions import Action

UP = Action("test.up", "up", ("@w",), ("up",), repeat=0.1)
RIGHT = Action("test.right", "right", ("@d",), ("right",), repeat=0.1)
UNDO = Action("test.undo", "undo", ("z",), ("b",))
REDO = Action("test.redo", "redo", ("ctrl+shift+z",))
FIRST = Action("test.first", "first", ("1",))
ALL = (UP, RIGHT, UNDO, REDO, FIRST)


@pytest.fixture
def window(show):
    def draw(ui):
        if (index := ui.which(ALL, window.source if window else None)) is not None:
            window.done.append(ALL[index].label)
            window.times.append(ui.now)

    window = None
    window = show(draw)
    window.done, window.times, window.source = [], [], None
    return window


@pytest.mark.parametrize(
    ("key", "character", "done"),
    [
        ("@w", "z", ["up"]),  # French: movement keeps its place
        ("@z", "w", []),
        ("@y", "z", ["undo"]),  # German: a letter follows its character
        ("@z", "я", ["undo"]),  # Russian has no Latin letters
        ("1", "&", ["first"]),
        ("ctrl+shift+z", "", ["redo"]),
        ("ctrl+z", "", []),
    ],
)
def test_keys_by_place_and_by_character(window, key, character, done):
    window.press(key, character=character)
    assert window.done == done


def test_hints_follow_the_layout_and_the_device(window, monkeypatch):
    assert window.ui.key_label(UP) == "W"
    with monkeypatch.context() as french:
        french.setattr(actions, "_layout", cache(lambda: {pygame.KSCAN_W: "z"}))
        window.post(pygame.KEYMAPCHANGED)
        labels = [window.ui.key_label(action) for action in (UP, REDO)]
    window.post(pygame.KEYMAPCHANGED)
    assert labels == ["Z", "Ctrl Shift Z"]
    window.pad("a")
    assert window.ui.key_label(UNDO) == "B"


def test_a_held_key_repeats_evenly_until_the_window_loses_the_focus(window):
    window.hold("@w")
    window.advance(1)
    window.post(pygame.WINDOWFOCUSLOST)
    window.advance(1)
    gaps = [round(later - earlier, 3) for earlier, later in pairwise(window.times)]
    assert gaps == [UP.delay] + [UP.repeat] * 7


def test_of_two_held_keys_only_the_latest_repeats(window):
    window.hold("@w")
    window.hold("@d")
    window.advance(0.5)
    window.release("@d")
    window.advance(0.15)
    assert window.done == ["up"] + ["right"] * 4 + ["up"] * 2


def test_presses_between_two_frames_all_count_in_order(window):
    for scancode in (pygame.KSCAN_W, pygame.KSCAN_D) * 10:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, scancode=scancode, key=0, mod=0, unicode=""))
    window.advance(0.2)
    assert window.done == ["up", "right"] * 10


def test_each_gamepad_is_its_own_source_and_a_stick_does_not_chatter(window):
    window.source = 1
    window.pad("b", number=0)
    for value in (25_000, 19_000, 26_000, 0, 30_000, 0):
        window.post(
            pygame.CONTROLLERAXISMOTION, instance_id=1, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value
        )
    assert window.done == ["right", "right"]


def test_on_a_dense_screen_points_become_pixels(show):
    window = show(lambda ui: None)
    window.ui.inputs.pixel_ratio = 2
    window.post(pygame.MOUSEMOTION, pos=(240, 135), rel=(1, 1))
    assert window.ui.mouse == (640, 360)
