"""What must hold on each screen of each game, with the longest names."""

import pytest

from game.catalogue import BUILT_IN
from game.ui.box import STAGE
from game.ui.focus import neighbour
from tests.support import Client
from tests.window import open_window


def check(window):
    """Every control is on the stage, has an id of its own, and can be reached with the arrows."""
    window.advance(0.3)
    controls = window.controls
    assert len({control.id for control in controls}) == len(controls)
    for control in controls:
        assert control.scroller or STAGE.holds(control.box.centre), control
    focusable = [control for control in controls if control.focusable and control.visible]
    reached = focusable[:1]
    for origin in reached:
        for direction in ((0, -1), (0, 1), (-1, 0), (1, 0)):
            if (other := neighbour(origin, direction, focusable)) and other not in reached:
                reached.append(other)
    assert {control.id for control in focusable} == {control.id for control in reached}


def check_tabs(window, prefix):
    for tab in [control.id for control in window.controls if control.id.startswith(prefix)]:
        window.click(tab)
        check(window)


def test_the_home_screen_and_the_settings(tmp_path):
    with open_window(tmp_path, [], size=(960, 540), name="W" * 64) as window:
        check(window)
        window.click("Settings")
        check_tabs(window, "settings/tab/")


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_game_from_its_lobby_to_its_end(tmp_path, game):
    with open_window(tmp_path, size=(960, 540), name="W" * 64) as window:
        window.host(game)
        guests = [Client(window.address).join(window.code, f"{number:W<64}") for number in range(1, 10)]
        window.until(lambda: len(window.room.members) == len(guests) + 1)
        check_tabs(window, "tab/")
        window.click("How to play")
        while window.find("Next"):
            window.click("Next")
        check(window)
        window.click("Got it")
        window.click("Start")
        window.click("Start anyway")
        window.click("menu")
        check(window)
        window.click("End the game")
        window.click("question/0")
        window.wait_for("again")
        check(window)
