"""The commands, run as a user runs them."""

import signal
import sqlite3
import subprocess
import sys
from collections import defaultdict
from contextlib import closing, contextmanager
from copy import deepcopy
from random import Random

import pytest

from game.folders import ROOT
from main import main
from net.addresses import Invitation
from tests.players import AUTOPLAY, Player
from tests.support import Client, gather, until


@contextmanager
def serving(data, *python_options, errors=None):
    """It ends with `kill -9`."""
    options = ["--bind", "127.0.0.1", "--port", "0", "--data", str(data)]
    command = [sys.executable, *python_options, str(ROOT / "main.py"), "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as process:
        try:
            words, address = process.stdout.readline().rsplit(" ", 1)
            assert words == "listening on"
            yield process, lambda: Client(Invitation.parse(address).address)
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_serve_loads_no_pygame_and_stops_cleanly(tmp_path):
    with (
        (tmp_path / "errors").open("w") as errors,
        serving(tmp_path, "-X", "importtime", errors=errors) as (
            process,
            connect,
        ),
    ):
        (ann,) = gather(connect, 1, "vault", start=True)
        assert ann.ask("games")["games_name"][:4] == ["vault", "ten", "ricochet", "whodunit"]
        process.send_signal(signal.SIGINT)
        assert ann.expect("hostClosing") and process.wait() == 0
    printed = (tmp_path / "errors").read_text()
    assert "net.host" in printed
    assert not any(word in printed for word in ("pygame", "numpy", "Traceback"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--port", "70000"], "a port"),
        (["serve", "--bind", "kitchen"], "IPv4"),
        (["serve", "--levels", "no/such/folder"], "a folder"),
        (["bot", "ten", "--think", "nan"], "above 0"),
    ],
)
def test_a_wrong_option_is_named(capsys, arguments, cause):
    with pytest.raises(SystemExit):
        main(arguments)
    assert cause in capsys.readouterr().err


def saves(data):
    path = data / "hosts/1/rooms.sqlite"
    if not path.exists() or not path.stat().st_size:
        return []
    with closing(sqlite3.connect(path)) as database:
        return [save for (save,) in database.execute("SELECT save FROM rooms")]


def every_picture(player):
    """What the player believed after each message so far."""
    mind, pictures = AUTOPLAY[player.game].Autoplayer(player.peer.id, Random(0)), []
    for message in player.peer.heard:
        mind.hear(message)
        pictures.append(deepcopy(mind.picture()))
    return pictures


@pytest.mark.parametrize("game", AUTOPLAY)
def test_a_killed_host_resumes_the_match(tmp_path, game):
    random, lived_through = Random(game), defaultdict(list)

    def play_a_turn():
        return any(player.play() for player in players)

    def is_over():
        return players[0].phase == "endLobby"

    def play_a_while():
        """Until the host has saved some of these turns, and then a few more, which it may not have."""
        before = saves(tmp_path)
        take_turns()
        until(lambda: saves(tmp_path) != before)
        take_turns()
        for player in players:
            player.catch_up()
            lived_through[player] += every_picture(player)

    def take_turns():
        for _ in range(random.randrange(1, 4)):
            until(lambda: play_a_turn() or is_over())

    with serving(tmp_path) as (_, connect):
        peers = gather(connect, 4, game)
        for request in AUTOPLAY[game].SETUP:
            peers[0].send_raw(request)
        peers[0].ask("start", force=True)
        players = [Player(game, peer, random) for peer in peers]
        until(lambda: any(b"hasStarted\xc3" in save for save in saves(tmp_path)))
        play_a_while()

    for last in (False, True):
        with serving(tmp_path) as (_, connect):
            for player in players:
                player.take(connect().rejoin(player.peer))
            # The last moment may be lost, but each player is back at a moment that they lived through.
            for player in players:
                assert player.picture() in lived_through[player]
            if last:
                until(lambda: not play_a_turn() and is_over(), 120)
            else:
                play_a_while()
    assert not (tmp_path / "host.log").exists()
