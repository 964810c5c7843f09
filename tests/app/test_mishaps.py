import subprocess
import sys
from copy import deepcopy

import pygame
import pytest

from game.app.app import App
from game.folders import ROOT
from net import wire
from tests.app.conftest import ToyView
from tests.net.test_guest import WELCOME, impostor
from tests.net.toy import GAMES
from tests.support import PATIENCE, Client, running_host


def test_closing_while_hosting_asks_tells_the_guests_and_can_be_resumed(launch):
    window = launch()
    window.host("toy")
    code, fox = window.code, Client(window.address).join(window.code, "Fox")
    window.session.add_player("Bo")
    window.until(lambda: len(window.room.members) == 3)
    window.click("Start")
    window.click("Start anyway")
    secrets = window.until(lambda: len(window.view.secrets) == 2 and window.view.secrets)
    window.post(pygame.QUIT)
    window.click("Keep hosting")
    assert window.app.running
    window.post(pygame.QUIT)
    window.click("quit/0")
    assert not window.app.running

    window = launch()
    fox.expect("hostClosing")
    window.wait_for(f"Toy · Your room {code}")
    window.press("enter")
    window.until(lambda: window.session and window.view.secrets == secrets)
    assert window.code == code and len(window.session.local) == 2


def test_a_solo_game_can_be_kept_for_later_or_given_up(window):
    window.solo("toy")
    secrets = window.until(lambda: window.view.secrets)
    for answer in ("Keep for later", "Give it up"):
        window.press("escape")
        window.click("Leave the game")
        window.click(answer)
        window.wait_for("Play solo")
        if answer == "Keep for later":
            window.click("Resume")
            window.until(lambda: window.session and window.view.secrets == secrets)
    assert not window.find("Resume")


def play_as_a_guest(window, host):
    fox = Client(host.address).create("Fox")
    fox.ask("select", game="toy")
    window.join(fox.code)
    fox.ask("start", force=True)


def test_a_lost_link_is_shown_and_mends_itself(window, tmp_path, network):
    with running_host(tmp_path / "host", GAMES, network=network) as host:
        play_as_a_guest(window, host)
        secrets = window.until(lambda: window.view.secrets)
    window.wait_for("The host has closed Parlour")
    window.press("c")
    with running_host(tmp_path / "host", GAMES, network=network):
        window.until(lambda: window.session.online and window.view.secrets == secrets)
        assert not window.sees("The host has closed") and window.room.round == 1


def test_a_seat_is_kept_while_the_host_lacks_its_game(window, tmp_path, network):
    with running_host(tmp_path / "host", GAMES, network=network) as host:
        play_as_a_guest(window, host)
    with running_host(tmp_path / "host", [], network=network):
        window.wait_for("stays saved until")
    window.click("OK")
    with running_host(tmp_path / "host", GAMES, network=network):
        window.click("Resume")
        assert window.wait_for("Playing the toy")


def test_resuming_a_room_that_is_gone_says_so_once(launch, host):
    fox = Client(host.address).create("Fox")
    launch().join(fox.code)
    window = launch()
    fox.ask("leave")
    window.click("Resume")
    window.wait_for("That room no longer exists.")
    assert not window.app.tickets.visits


def test_a_room_that_its_host_has_left_can_be_hosted_again_after_a_restart(launch):
    window = launch()
    window.host("toy")
    fox = Client(window.address).join(window.code, "Fox")
    window.session.send({"type": "start", "force": True})
    window.wait_for("Playing the toy")
    window.session.leave()
    window.wait_for("Still hosting for 1 guest")

    window = launch()
    window.wait_for("Your guests were still playing")
    window.click("Resume")
    window.wait_for("Waiting for your guests")
    assert Client(window.app.hosts.address("network")).rejoin(fox).expect("room")["game"] == "toy"
    assert window.wait_for("Still hosting for 1 guest") and not window.find("Resume")


@pytest.mark.parametrize(
    "nonsense",
    [
        wire.frame({"type": "secret", "number": "seven"}),
        wire.frame({"type": "chat", "id": []}),
        wire.frame({"kind": "chat"}),
        b"\0\0\0\2\xc1\xc1",
        b"HTTP/1.1 400 Bad Request\r\n",
    ],
)
def test_nonsense_from_a_host_ends_in_a_message(window, nonsense):
    window.solo("toy")
    joined, *rest = window.heard
    sense = b"".join(map(wire.frame, [joined | {"type": "join"}, *rest]))
    window.session.leave()
    with impostor(WELCOME, sense, nonsense) as (address, _):
        window.wait_for("Play solo")
        window.app.home.go_to(f"{address}/KQZT")
        window.wait_for("cannot understand")
    window.press("enter")
    assert window.session is None and window.wait_for("Play solo")


@pytest.mark.logs_errors
def test_an_error_on_another_thread_is_logged_and_told(launch, caplog):
    window = launch(app=App)
    window.solo("toy")
    window.app.thread_failed(KeyError("lost"))
    window.wait_for("window.log")
    assert "KeyError: 'lost'" in caplog.text


@pytest.mark.logs_errors
def test_an_unexpected_error_is_logged_named_and_survived(launch, monkeypatch, caplog):
    window = launch(app=App)
    window.solo("toy")
    with monkeypatch.context() as broken:
        broken.setattr(ToyView, "play", lambda view, ui: 1 / 0)
        window.wait_for("window.log")
    assert caplog.text.count("ZeroDivisionError") == 1
    window.click("Carry on")
    window.click("Resume")
    assert window.wait_for("Playing the toy")


_WHOLE_PROGRAM = """
import sys, main
from game.app.app import App
frame = App.frame
def then_fail_and_quit(app, now):
    frame(app, now)
    if app.session and app.session.room.game:
        print(app.session.room.game.name, "numpy" in sys.modules)
        app.session.update = lambda: 1 / 0
        frame(app, now)
        app.quit()
App.frame = then_fail_and_quit
sys.exit(main.main(sys.argv[1:]))
"""


def test_the_whole_program_hosts_in_a_child_process_and_writes_its_log(tmp_path):
    options = ["host", "ten", "--bind", "127.0.0.1", "--port", "0", "--data", str(tmp_path)]
    command = [sys.executable, "-c", _WHOLE_PROGRAM, *options]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=4 * PATIENCE)
    assert (result.returncode, result.stdout.split()[-2:]) == (0, ["ten", "False"]), result.stderr
    assert "ZeroDivisionError" in (tmp_path / "window.log").read_text()


def test_a_room_of_well_formed_extremes_can_still_be_drawn(window):
    window.host("toy")
    huge = "W" * 200_000
    option = {"key": "k", "label": huge, "default": 1.5, "choices": [{"value": "x", "label": ""}]}
    room = deepcopy(next(message for message in window.heard if message["type"] == "room"))
    room["games"][0] |= {"title": huge, "description": huge, "options": [option], "maxPlayers": -1}
    room["members"] += [{"id": -5, "name": "\0" + huge, "icon": -(2**60)}]
    room |= {
        "owner": 99,
        "game": "toy",
        "invitation": huge,
        "chat": [{"player": "", "id": 7, "message": huge}],
    }
    scores = [{"id": 42, "player": "", "score": 2**62, "wins": -1}]
    for message in (room, {"type": "scoreboard", "scores": scores, "winners": [42, 43]}):
        window.session.guest._post(message)
    for tab in ("Games", "Options", "Tonight"):
        window.click(tab)
    window.session.guest._post(
        {"type": "phase", "phase": "endLobby", "round": -1, "timeLeft": None, "seconds": None}
    )
    window.wait_for("Someone and Someone win!")
    window.advance(2)
