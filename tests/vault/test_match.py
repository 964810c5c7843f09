from random import Random

import pytest

from game.folders import Folders
from game.vault import run
from game.vault.advice import PONDER_SECONDS
from game.vault.level import Thing, Tile
from game.vault.match import CURTAIN_SECONDS, game
from tests.support import Stage, gather
from tests.vault.autoplay import Autoplayer

LEVELS = {
    "pair/1": "#######\n#@$ . #\n#K %  #\n#######\n",
    "pair/2": "players: 2\n#####\n#@>K#\n#####\n",
    "pair/3": "#####\n#S> #\n#####\n",
    "solo/1": "######\n#@$. #\n######\n",
    "solo/2": "######\n#@$. #\n######\n",
    "solo/3": "######\n#@$. #\n######\n",
    "other/door": "a: plate 1\nA: door 1\n#######\n#@aAk>#\n#######\n",
    "other/switch": "#######\n#T/[ >#\n#     #\n#######\n",
    "other/corner": "######\n#    #\n#@$  #\n#  . #\n######\n",
    "other/turnstile": "a: plate 1\nA: door 1\n#######\n#>@aA #\n#######\n",
    "other/two": "#######\n#@$ #.#\n#   $ #\n#.    #\n#######\n",
    "other/broken": "#@z>#",
}


@pytest.fixture
def stage(tmp_path):
    for name, text in LEVELS.items():
        path = tmp_path / "levels" / f"{name}.level"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return Stage([game(Folders(tmp_path))])


def choose(owner, name):
    owner.send("changeMap", map=name)
    owner.expect("changedMap", map=name)


def play(stage, count, name, **settings):
    people = gather(stage.connect, count, "vault", **settings)
    choose(people[0], name)
    assert people[0].ask("start", force=True)["success"]
    return people


def walk(person, *directions):
    return [person.ask("move", direction=direction) for direction in directions][-1]


def roles(person):
    return {entry["playerId"]: entry["roleId"] for entry in person.last("cast")["roles"]}


def spots(load):
    return {hero["roleId"]: (hero["xPos"], hero["yPos"]) for hero in load["players"]}


def test_chosen_roles_are_kept_and_the_rest_get_what_is_free_or_watch(stage):
    ann, bob, cy = gather(stage.connect, 3, "vault")
    choose(ann, "pair/1")
    cy.ask("roleChange", roleId=3)
    bob.ask("roleChange", roleId=4)
    ann.ask("start", force=True)
    assert roles(ann) == {bob.id: 0, cy.id: 3}
    assert ann.refused("move", direction="up") == "notYourTurn"
    assert ann.refused("roleChange", roleId=4) == "illegalMove"
    assert ann.ask("point", xPos=2, yPos=1)["player"] == ann.id
    assert ann.refused("point", xPos=7, yPos=1) == "illegalMove"


def test_one_player_switches_between_free_heroes(stage):
    (ann,) = play(stage, 1, "pair/1")
    assert [hero["playerId"] for hero in ann.last("loadLevel")["players"]] == [ann.id, None]
    ann.ask("roleChange", roleId=3)
    assert walk(ann, "right")["roleId"] == 3
    assert "rock" in walk(ann, "right")["reason"]
    assert ann.ask("action")["changes"] == [{"xPos": 3, "yPos": 2, "value": Thing.NOTHING}]
    assert ann.refused("action") == "illegalMove"


def test_a_plain_step_is_small_and_a_plate_reports_its_door(stage):
    (ann,) = play(stage, 1, "other/door")
    assert [change["value"] for change in walk(ann, "right")["changes"]] == [
        Tile.PLATE_PRESSED,
        Tile.DOOR_OPEN,
    ]
    choose(ann, "other/switch")
    step = {
        "type": "move",
        "player": ann.id,
        "roleId": 2,
        "posX": 1,
        "posY": 2,
        "changes": [],
        "facing": "down",
    }
    assert walk(ann, "down") == step


def test_a_dropped_hero_is_lent_until_its_player_returns(stage):
    ann, bob = play(stage, 2, "pair/1")
    bob.drop()
    cy = stage.connect().join(ann.code, "Cy")
    assert roles(cy) == {ann.id: 0}
    ann.ask("roleChange", roleId=3)
    walk(ann, "right")
    bob = stage.connect().rejoin(bob)
    assert roles(ann) == roles(bob) == {ann.id: 0, bob.id: 3}
    assert spots(bob.last("loadLevel"))[3] == (2, 2)


def test_watchers_rotate_in_at_each_level_but_not_on_a_restart(stage):
    ann, bob, cy, dee = play(stage, 4, "solo/1")
    dee.ask("roleChange", roleId=None)
    turns = []
    for request in ("restartLevel", "nextLevel", "restartLevel", "nextLevel"):
        ann.send(request)
        turns += roles(ann)
    ann.send("changeMap", map="solo/1")
    assert [*turns, *roles(ann)] == [ann.id, bob.id, bob.id, cy.id, ann.id]


def test_a_level_can_ask_for_more_players(stage):
    (ann,) = gather(stage.connect, 1, "vault")
    choose(ann, "pair/2")
    assert ann.ask("start")["code"] == "notEnoughPlayers"
    choose(ann, "pair/1")
    ann.ask("start")
    assert ann.refused("nextLevel") == "notEnoughPlayers"
    bob = stage.connect().join(ann.code, "Bob")
    ann.send("nextLevel")
    assert bob.last("loadLevel")["map"] == "pair/2"


def test_missing_and_broken_levels_are_refused_with_their_cause(stage):
    ann, bob = play(stage, 2, "pair/1")
    assert bob.refused("changeMap", map="solo/1") == bob.refused("nextLevel") == "notOwner"
    assert ann.refused("changeMap", map="../levels/solo/1") == "noSuchMap"
    assert ann.refused("changeMap", map="other/broken") == "brokenLevel"
    assert "Line 1, column 3" in ann.last("error")["error"]
    assert walk(bob, "right")["posX"] == 2


def test_undo_goes_back_to_just_before_the_last_change(stage):
    ann, bob = play(stage, 2, "pair/1")
    assert bob.refused("undo") == "illegalMove"
    walk(bob, "right")
    walk(ann, "right")
    walk(bob, "left")
    bob.send("undo")
    load = ann.last("loadLevel")
    assert (load["cause"], load["player"], load["moves"], load["undos"]) == ("undo", bob.id, 1, 0)
    assert spots(load) == {0: (1, 1), 3: (2, 2)}
    assert {"xPos": 2, "yPos": 1, "value": Thing.CRATE} in load["objects"]


def test_an_option_keeps_undo_to_the_owner(stage):
    ann, bob = play(stage, 2, "pair/1", options={"undo": "owner"})
    walk(ann, "right")
    assert bob.refused("undo") == "notOwner"
    ann.send("undo")
    assert bob.last("loadLevel")["cause"] == "undo"


def test_the_last_level_of_a_pack_ends_the_game(stage):
    (ann,) = play(stage, 1, "solo/2")
    walk(ann, "right")
    assert (ann.last("win")["next"], ann.last("win")["last"]) == ("solo/3", False)
    assert ann.refused("move", direction="left") == "illegalMove"
    ann.send("restartLevel")
    walk(ann, "right")
    ann.send("nextLevel")
    walk(ann, "right")
    stage.advance(CURTAIN_SECONDS)
    assert ann.last("phase")["phase"] == "endLobby"
    scores = ann.ask("scores")
    assert (scores["scores"][0]["score"], scores["winners"]) == (2, [ann.id])
    ann.send("restart")
    assert ann.last("loadLevel")["map"] == "solo/2"


@pytest.mark.parametrize("kind", ["rounds", "victories"])
def test_a_duration_ends_the_game_and_the_next_goes_on_from_there(stage, kind):
    (ann,) = play(stage, 1, "solo/1", duration={"kind": kind, "count": 1})
    walk(ann, "right")
    ann.send("nextLevel")
    assert ann.last("phase")["phase"] == "endLobby"
    ann.send("playAgain")
    assert ann.last("levelPreview")["map"] == "solo/2"


def test_a_hint_says_who_should_do_what(stage):
    ann, bob = play(stage, 2, "pair/1")
    stage.hold_jobs = True
    bob.send("hint")
    walk(ann, "right")
    stage.work()
    (hint,) = [message for message in ann.heard if message["type"] == "hint"]
    assert (hint["roleId"], hint["xPos"], hint["yPos"]) == (0, 3, 1)


@pytest.mark.parametrize("warn", [True, False])
def test_a_lost_level_is_noticed_until_it_is_undone(stage, warn):
    (ann,) = play(stage, 1, "other/corner", options={"warn": warn})
    for direction in ("right", "right"):
        assert "stuck" not in [message["type"] for message in ann.heard]
        walk(ann, direction)
        stage.advance(PONDER_SECONDS)
    assert ("stuck" in [message["type"] for message in ann.heard]) == warn
    assert stage.connect().join(ann.code, "Bob").last("loadLevel")["stuck"] == warn
    ann.send("undo")
    ann.news()
    stage.advance(PONDER_SECONDS)
    assert not ann.last("loadLevel")["stuck"] and not ann.news()


def test_a_level_that_is_lost_by_walking_is_noticed(stage):
    (ann,) = play(stage, 1, "other/turnstile")
    walk(ann, "right", "right")
    stage.advance(PONDER_SECONDS)
    assert "stuck" not in [message["type"] for message in ann.heard]  # the door cannot shut on him yet
    walk(ann, "right")
    stage.advance(PONDER_SECONDS)
    assert ann.expect("stuck")


def test_a_level_that_is_still_lost_after_a_quick_undo_is_noticed(stage):
    (ann,) = play(stage, 1, "other/two")
    walk(ann, "right", "down", "right", "right")
    ann.send("undo")
    stage.advance(PONDER_SECONDS)
    assert ann.last("loadLevel")["undos"] == 1 and ann.expect("stuck")


def test_a_saved_game_resumes_with_its_way_back_and_without_its_file(stage, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "MAX_UNDO", 5)
    (ann,) = play(stage, 1, "other/switch")
    walk(ann, "right")
    for _ in range(8):
        ann.ask("action")
        walk(ann, "down", "up", "right")
    stage.advance(1)
    (tmp_path / "levels" / "other" / "switch.level").unlink()
    stage.games = [game(Folders(tmp_path))]
    again = stage.restarted().connect().rejoin(ann)
    for _ in range(5):
        for person in (ann, again):
            person.send("undo")
        unlisted = {"number": 0, "total": 0, "last": 0}
        assert again.last("loadLevel") | unlisted == ann.last("loadLevel") | unlisted
    assert again.refused("undo") == "illegalMove"


def test_the_first_shipped_level_is_won_and_changes_alone_keep_a_guest_in_step(stage):
    people = gather(stage.connect, 3, "vault", start=True)
    players = [Autoplayer(person.id, Random(1)) for person in people]
    while not stage.room(people[0]).match.run.saved.won:
        requests = []
        for person, player in zip(people, players, strict=True):
            for message in person.heard:
                player.hear(message)
            person.heard.clear()
            requests += [(person, request) for request in player.requests()]
        ((person, request),) = requests
        person.send_raw(request)
    for message in people[0].heard:
        players[0].hear(message)
    latecomer = Autoplayer(people[0].id, Random(1))
    for message in stage.connect().rejoin(people[0]).heard:
        latecomer.hear(message)
    assert latecomer.picture() == players[0].picture()
