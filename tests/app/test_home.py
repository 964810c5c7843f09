import pygame
import pytest

from game.app import views
from game.app.contract import Screen
from game.ui.editing import copy_text
from net import limits, wire
from net.requests import Chat
from tests.net.test_guest import impostor
from tests.support import Client


@pytest.fixture
def fox(host):
    return Client(host.address).create("Fox")


def names(window):
    return [member.name for member in window.until(lambda: window.session).room.members.values()]


def test_two_clicks_start_a_solo_game_with_its_bots(window):
    window.click("Play solo")
    window.click("Toy")
    window.wait_for("Playing the toy")
    assert [member.bot for member in window.room.members.values()] == [None, "normal", "normal"]
    assert window.room.invitation is None


def test_a_solo_game_starts_by_gamepad_alone(window):
    window.pad("a")
    window.wait_for("What shall we play?")
    window.pad("a")
    assert window.wait_for("Playing the toy")


def test_a_code_in_either_case_finds_an_unlisted_room(window, fox):
    window.join(" " + fox.code.lower() + "x")
    assert names(window) == ["Fox", "Ann"]


def test_a_public_room_is_listed_and_joined(window, fox):
    fox.ask("settings", visibility="public")
    window.wait_for("Choosing a game")
    window.click(f"rooms/{fox.code}")
    assert names(window) == ["Fox", "Ann"]


def test_an_invitation_pasted_into_the_code_boxes_leads_in(window, host, fox):
    copy_text(f"{host.address}/{fox.code}\n")
    window.click("code")
    window.press("ctrl+v")
    assert names(window) == ["Fox", "Ann"]


def test_an_address_alone_asks_for_the_code(launch, host, fox):
    window = launch(command="join", target=str(host.address))
    window.wait_for("address/code")
    window.type(fox.code)
    window.press("enter")
    assert names(window) == ["Fox", "Ann"]
    window.frame()
    assert not window.app.popups


def test_a_failed_join_says_why(window, host, fox):
    window.click("or use an address")
    window.type("not one!")
    window.press("enter")
    assert window.sees("Give a four-letter code")
    window.press("ctrl+a")
    window.type(f"{host.address}/AAAA")
    window.press("enter")
    window.wait_for("Cannot join")
    window.press("enter")
    window.wait_for("address/text")
    assert window.session is None


def test_a_taken_name_can_be_changed_on_the_spot(launch, fox):
    window = launch(name="fox", command="join", target=fox.code)
    window.wait_for("That name is taken")
    window.advance(0.2)
    window.type("Vixen")
    window.press("enter")
    assert names(window) == ["Fox", "Vixen"]


def test_without_a_name_the_avatar_gives_one(launch):
    window = launch(name=None, command="host", target="toy")
    window.app.preferences.icon = 2
    window.until(lambda: window.session and window.room.game)
    assert window.app.name == "Owl" and window.sees("Nothing to set up")


def test_hosting_an_unknown_game_names_those_there_are(launch):
    assert launch(command="host", target="chess").wait_for("it has toy, duet")


class Sketch(Screen):
    def __init__(self, shell, path):
        self.shell, self.path, self.saved = shell, path, False

    def draw(self, ui):
        if ui.button("try", (100, 100, 200, 50), "Try it"):
            self.shell.open_room("toy", solo=True, requests=[Chat("From the editor")], start=True)

    def may_quit(self):
        return self.saved


def test_a_dropped_file_opens_the_editor_which_can_play_and_come_back(window, monkeypatch, tmp_path):
    monkeypatch.setattr(views, "EDITOR", f"{__name__}:Sketch")
    window.post(pygame.DROPFILE, file=str(tmp_path / "mine.level"))
    sketch = window.screen
    assert sketch.path == tmp_path / "mine.level"
    window.click("Try it")
    window.wait_for("Playing the toy")
    assert window.room.chat[0].message == "From the editor"
    window.post(pygame.QUIT)
    window.wait_for("Try it")
    assert window.screen is sketch and window.app.running


def test_a_room_can_be_opened_on_a_host_without_a_window(launch, host):
    window = launch(command="join", target=str(host.address))
    window.click("Open a new room there")
    assert names(window) == ["Ann"] and window.address == host.address


def test_a_new_screen_fades_in_and_survives_a_resize_meanwhile(window):
    def brightness():
        return sum(pygame.transform.average_color(window.app.display.surface)[:3])

    window.painting = True
    window.host()
    dark = brightness()
    window.resize((1000, 700))
    window.advance(1)
    shown = window.screenshot()
    assert shown.size == (1000, 700) and brightness() > dark * 1.3
    window.post(pygame.WINDOWEXPOSED)
    assert pygame.image.tobytes(window.screenshot(), "RGB") == pygame.image.tobytes(shown, "RGB")


def test_a_code_can_be_typed_or_pasted_without_choosing_the_boxes(launch, host, fox):
    window = launch()
    window.type(fox.code)
    window.press("enter")
    assert names(window) == ["Fox", "Ann"]
    window.click("Leave")
    window.wait_for("Play solo")
    copy_text(f"{host.address}/{fox.code}")
    window.press("ctrl+v")
    assert names(window) == ["Fox", "Ann"]


def test_a_game_points_to_its_help_the_first_time_only(launch):
    for first in (True, False):
        window = launch()
        window.solo("toy")
        window.until(lambda window=window: window.view.secrets)
        assert window.sees("New to Toy? F1") == first


def test_each_unfinished_game_can_be_resumed(launch):
    codes = []
    for _ in range(2):
        window = launch()
        window.solo("toy")
        codes.append(window.code)
    window = launch()
    window.click("1/2")
    window.click("Resume")
    assert window.until(lambda: window.session).room.code == codes[0]


def test_the_bots_of_a_room_have_different_colours(window):
    window.solo("toy")
    assert len({window.session.colour(m.id) for m in window.room.members.values() if m.bot}) == 2


def test_a_full_room_another_version_and_a_silent_address_are_each_named(window, host, fox, monkeypatch):
    def refusal(address):
        window.app.home.go_to(f"{address}/{fox.code}")
        window.wait_for("Cannot join")
        said = window.ui.texts[window.ui.texts.index("Cannot join") + 1]
        window.click("OK")
        return said

    monkeypatch.setattr(limits, "PEOPLE_IN_ROOM", 1)
    assert "full" in refusal(host.address)
    with impostor(wire.frame({"type": "welcome", "protocol": 99, "hostId": "x"})) as (address, _):
        assert "another version" in refusal(address)
    assert "firewall" in refusal(address)
