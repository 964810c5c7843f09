"""Every exchange of the tile game's protocol, over real sockets."""

import pytest

from game.folders import Folders
from game.vault import library
from game.vault.level import Thing, Tile
from game.vault.match import game
from net import limits
from net.storage import write_atomically
from tests.support import Client, gather, running_host, until
from tests.vault.test_match import choose

FIRST = "######\n#@%  #\n#K%> #\n######\n"
SECOND = "players: 2\n#####\n#@>K#\n#####\n"


@pytest.fixture
def connect(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "POLL_SECONDS", 0.02)
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels" / "level1.level").write_text(FIRST)
    (tmp_path / "levels" / "level2.level").write_text(SECOND)
    with running_host(tmp_path, [game(Folders(tmp_path))]) as host:
        yield lambda: Client(host.address)


def playing(connect):
    ann, bob = gather(connect, 2, "vault", options={"warn": False})
    choose(ann, "level1")
    ann.ask("start", force=True)
    bob.expect("loadLevel")
    return ann, bob


def test_game_list(connect):
    ann, _ = gather(connect, 2, "vault", visibility="public")
    (table,) = until(lambda: connect().expect("lobbychange")["tables"])
    assert (table["id"], table["game"], len(table["players"])) == (ann.code, "vault", 2)


def test_create_a_game_and_list_its_maps(connect):
    assert connect().create().ask("maps")["mapList"][-2:] == ["level1", "level2"]


def test_join_a_game(connect):
    (ann,) = gather(connect, 1, "vault")
    choose(ann, "level2")
    bob = connect().join(ann.code, "Bob")
    assert bob.expect("levelPreview")["map"] == "level2"
    assert bob.ask("state")["ids"] == [ann.id, bob.id]


def test_cannot_join_a_game(connect, monkeypatch):
    monkeypatch.setattr(limits, "PEOPLE_IN_ROOM", 1)
    ann, bob = connect().create(), connect()
    other = "BBBB" if ann.code != "BBBB" else "CCCC"
    assert bob.ask("join", roomName=other, username="Bob")["code"] == "gameDoesNotExist"
    assert bob.ask("join", roomName=ann.code, username="Bob")["code"] == "gameFull"
    assert bob.ask("join", roomName=7, username="Bob")["code"] == "communicationError"


def test_change_role(connect):
    ann, bob = gather(connect, 2, "vault")
    bob.send("roleChange", roleId=3)
    assert ann.expect("roleChange") == {"type": "roleChange", "playerId": bob.id, "roleId": 3}
    assert ann.refused("roleChange", roleId=3) == "dupRole"
    assert ann.refused("roleChange", roleId=5) == "communicationError"


def test_change_map(connect):
    ann, bob = gather(connect, 2, "vault")
    assert bob.refused("changeMap", map="level2") == "notOwner"
    ann.send("changeMap", map="level2")
    assert bob.expect("changedMap") == {"type": "changedMap", "map": "level2"}


def test_start_game(connect):
    ann, bob = playing(connect)
    load = bob.last("loadLevel")
    assert (load["map"], load["blocks"][2]) == ("level1", [Tile.WALL, 0, 0, Tile.EXIT_OPEN, 0, Tile.WALL])
    assert load["objects"] == [{"xPos": 2, "yPos": y, "value": Thing.ROCK} for y in (1, 2)]
    heroes = [(hero["xPos"], hero["yPos"], hero["roleId"], hero["playerId"]) for hero in load["players"]]
    assert heroes == [(1, 1, 0, ann.id), (1, 2, 3, bob.id)]


def test_cannot_start_game(connect):
    (ann,) = gather(connect, 1, "vault")
    choose(ann, "level2")
    answer = ann.ask("start")
    assert (answer["success"], answer["code"]) == (False, "notEnoughPlayers")


def test_move_action_win_and_next_level(connect):
    ann, bob = playing(connect)
    assert ann.refused("action") == "illegalMove"
    bob.send("move", direction="right")
    ann.expect("move", player=bob.id, posX=1, posY=2, changes=[])
    bob.send("action")
    assert ann.expect("action")["changes"] == [{"xPos": 2, "yPos": 2, "value": Thing.NOTHING}]
    for person, directions in ((bob, ["right", "right"]), (ann, ["down", "right", "right"])):
        for direction in directions:
            person.ask("move", direction=direction)
    assert bob.expect("win")["map"] == "level1"
    ann.send("nextLevel")
    assert bob.expect("loadLevel")["map"] == "level2"


def test_quit_game(connect):
    ann, bob = playing(connect)
    bob.ask("leave")
    ann.expect("delPlayer", id=bob.id)
    assert ann.ask("roleChange", roleId=3)["playerId"] == ann.id


def test_restart_level_plays_the_file_as_saved_unless_it_is_broken(connect, tmp_path):
    ann, bob = playing(connect)
    path = tmp_path / "levels" / "level1.level"
    for text, notice in ((FIRST.replace("@%", "@k"), False), (FIRST.replace("@%", "@z"), True)):
        write_atomically(path, text.encode())
        bob.expect("levelsChanged")
        ann.send("restartLevel")
        load = bob.expect("loadLevel")
        assert (load["objects"][0]["value"], "column 3" in load["notice"]) == (Thing.KEY, notice)


def test_a_request_straight_after_a_save_sees_the_file(connect, tmp_path, monkeypatch):
    monkeypatch.setattr(library, "POLL_SECONDS", 3600)
    ann, _ = playing(connect)
    folder = tmp_path / "levels"
    (folder / "level3.level").write_text(FIRST)
    assert "level3" in ann.ask("maps")["mapList"]
    (folder / "level4.level").write_text(FIRST)
    ann.send("changeMap", map="level4")
    assert ann.expect("changedMap")["map"] == "level4"
    ann.expect("loadLevel", map="level4")
    (folder / "level4.level").write_text("title: Saved\n" + FIRST)
    ann.send("restartLevel")
    ann.send("state")
    assert ann.expect("loadLevel", cause="restart")["level"]["title"] == "Saved"
    assert ann.expect("state")["phase"] == "playing"


def test_a_hint_comes_from_a_worker(connect):
    ann, bob = playing(connect)
    ann.send("hint")
    hint = bob.expect("hint")
    assert (hint["roleId"], hint["xPos"], "smash" in hint["text"]) == (3, 2, True)
