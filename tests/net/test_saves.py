import os
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import msgpack
import pytest

from net.messages import Record
from net.storage import StoredFile, write_atomically
from tests.net.toy import DUET, GAMES
from tests.support import Client, gather, running_host, until


def play_a_little(data):
    with running_host(data, GAMES) as host:
        ann, bob = gather(lambda: Client(host.address), 2, "toy", start=True)
        bob.send("claim")
        bob.news()
        ann.news()
    return ann, bob


def test_a_crash_loses_at_most_a_second_and_timers_wait(stage):
    ann, bob = gather(stage.connect, 2, "toy", start=True)
    bob.send("claim")
    stage.advance(20)
    later = stage.restarted()
    later.advance(3000)
    again = later.connect().rejoin(bob)
    assert 40 <= again.expect("phase", phase="race", round=2)["timeLeft"] <= 41
    assert again.expect("secret") == bob.last("secret")
    assert again.ask("state")["online"] == [False, True]
    assert later.room(ann).match.state.hooks == ["dropped 1", "dropped 2", "returned 2"]


def test_rooms_codes_and_tokens_return_from_disk(tmp_path):
    _, bob = play_a_little(tmp_path)
    with running_host(tmp_path, GAMES) as host:
        again = Client(host.address).rejoin(bob)
        assert again.last("welcome") == bob.last("welcome")
        assert again.expect("secret") == bob.last("secret")
        assert again.ask("scores")["scores"][1]["score"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="the user's profile folder guards them")
def test_saves_are_readable_by_their_user_alone(tmp_path):
    play_a_little(tmp_path)
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {0o600, 0o700}


def test_two_hosts_on_one_directory_keep_their_own_rooms(tmp_path):
    ann, _ = play_a_little(tmp_path)
    with running_host(tmp_path, GAMES) as first, running_host(tmp_path, GAMES) as second:
        assert (list(first.lobby.rooms), list(second.lobby.rooms)) == ([ann.code], [])


def test_a_damaged_file_is_kept_and_named(tmp_path):
    play_a_little(tmp_path)
    (tmp_path / "hosts/1/rooms.sqlite").write_bytes(b"scribble" * 100)
    notices = []
    with running_host(tmp_path, GAMES, report=notices.append) as host:
        Client(host.address).create()
    (kept,) = tmp_path.rglob("*.kept-*")
    assert kept.read_bytes() == b"scribble" * 100 and str(kept) in notices[0]


@pytest.mark.parametrize(("save", "why"), [(msgpack.packb({"format": 2}), "newer"), (b"\xc1", "damaged")])
def test_one_unreadable_room_is_kept_aside_and_harms_no_other(tmp_path, save, why):
    ann, _ = play_a_little(tmp_path)
    with closing(sqlite3.connect(tmp_path / "hosts/1/rooms.sqlite")) as database, database:
        database.execute("INSERT INTO rooms VALUES ('ZZZZ', ?)", (save,))
    notices = []
    with running_host(tmp_path, GAMES, report=notices.append) as host:
        assert list(host.lobby.rooms) == [ann.code]
    (kept,) = tmp_path.rglob("*.kept-*")
    assert kept.read_bytes() == save and why in notices[0] and str(kept) in notices[0]


def test_a_room_waits_for_its_missing_game(tmp_path):
    ann, _ = play_a_little(tmp_path)
    notices = []
    with running_host(tmp_path, [DUET], report=notices.append) as host:
        assert "toy" in notices[0]
        assert Client(host.address).refused("join", roomName=ann.code, username="Ann") == "gameMissing"
    with running_host(tmp_path, GAMES) as host:
        assert Client(host.address).rejoin(ann).expect("secret") == ann.last("secret")


def test_play_goes_on_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    notices = []
    with running_host(tmp_path / "file", GAMES, report=notices.append) as host:
        (ann,) = gather(lambda: Client(host.address), 1, "toy", start=True)
        assert ann.expect("secret")
    assert "will not be saved" in notices[0]


def test_a_disk_that_fails_later_is_reported_and_catches_up(tmp_path):
    notices = []
    with running_host(tmp_path, GAMES, report=notices.append) as host:
        obstacle = tmp_path / "hosts/1/rooms.sqlite"
        obstacle.mkdir()
        ann = Client(host.address).create()
        assert "Play goes on" in until(lambda: notices)[0]
        obstacle.rmdir()
    with running_host(tmp_path, GAMES) as host:
        assert list(host.lobby.rooms) == [ann.code]


class Volume(Record):
    level: int = 5


@pytest.mark.parametrize(
    "content", [b"", b"{", b"\xff\xfe", b'{"format": 2}', b'{"format": 1, "level": "x"}']
)
def test_a_stored_file_that_cannot_be_read_is_never_overwritten(tmp_path, content):
    path = tmp_path / "volume.json"
    path.write_bytes(content)
    notices = []
    stored = StoredFile(path, Volume, notices.append)
    assert stored.load() == Volume()
    stored.save(Volume(7))
    assert stored.load() == Volume(7)
    assert Path(f"{path}.kept-1").read_bytes() == content and "volume.json.kept-1" in notices[0]


def test_a_file_that_is_held_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    replace, refusals = os.replace, [PermissionError(), PermissionError()]

    def as_on_windows(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    write_atomically(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
