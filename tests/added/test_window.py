"""Added games through the real window, which has no code for them."""

import json

from game.added import SHIPPED_GAMES, load_game
from net import requests
from tests.added.test_loading import write_game
from tests.net.pages.support import Reader
from tests.support import Client
from tests.window import open_window


def test_the_example_is_played_with_its_entry_image_button_and_popup(tmp_path):
    with open_window(tmp_path, [load_game(SHIPPED_GAMES / "flock")]) as window:
        window.host("flock")
        sheep = [Reader(Client(window.address).join(window.code, name)) for name in ("Bob", "Cy")]
        window.session.send(requests.Start(force=True))
        window.click("page/word")
        window.type("Lemon")
        window.press("enter")
        window.click("Wolf")
        window.wait_for("Howl at the full moon?")
        window.press("escape")
        for person in sheep:
            person.enter("word", "lemon")
            person.press("sheep")
        window.wait_for("+4")
        assert len(list((tmp_path / "cache" / "configs").iterdir())) == 1


def test_a_page_that_is_too_heavy_ends_in_a_message(tmp_path):
    layers = [{"type": "text", "id": "count"}, *[{"type": "panel"}] * 50]
    folder = write_game(tmp_path, config=json.dumps({"page": {"type": "stack", "children": layers}}))
    with open_window(tmp_path, [load_game(folder)]) as window:
        window.host("counter")
        window.click("Start")
        window.wait_for("cannot be shown")
        window.press("escape")
        window.wait_for("Leave")


def test_a_popup_without_choices_cannot_trap_the_player(tmp_path):
    config = {
        "page": {"type": "text", "id": "count"},
        "popups": [{"id": "trap", "visible": True, "title": "Stay"}],
    }
    with open_window(tmp_path, [load_game(write_game(tmp_path, config=json.dumps(config)))]) as window:
        window.host("counter")
        window.click("Start")
        window.until(lambda: window.room.playing and window.sees("Stay"))
        window.press("escape")
        window.wait_for("Leave")
