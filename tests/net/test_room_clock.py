"""What happens to a room as time passes, on a fake clock."""

from dataclasses import replace

import pytest

from net import limits
from net.lobby import Later
from tests.net.toy import TOY, Toy
from tests.support import Stage, gather


def test_a_duration_in_rounds(stage):
    (ann,) = gather(stage.connect, 1, "toy", start=True, duration={"kind": "rounds", "count": 2})
    stage.advance(119)
    assert ann.ask("timeLeft")["timeLeft"] == 1
    stage.advance(1)
    assert ann.last("phase").items() >= {"phase": "endLobby", "round": 2}.items()


def test_a_duration_in_victories(stage):
    ann, bob = gather(stage.connect, 2, "toy", start=True, duration={"kind": "victories", "count": 2})
    ann.send("claim")
    bob.send("claim")
    stage.advance(600)
    assert ann.last("phase")["phase"] == "race"
    bob.send("claim")
    assert ann.ask("scores")["winners"] == [bob.id]


def test_ties_share_the_win(stage):
    ann, bob = gather(stage.connect, 2, "toy", start=True, duration={"kind": "unlimited"})
    for player in (ann, bob) * 10:
        player.send("claim")
    ann.send("finish")
    assert ann.ask("scores")["winners"] == [ann.id, bob.id]


def test_an_absent_owner_loses_the_room_after_a_while(stage):
    ann, bob = gather(stage.connect, 2)
    ann.drop()
    stage.advance(limits.ABSENT_OWNER - 1)
    ann = stage.connect().rejoin(ann)
    stage.advance(60)
    assert bob.ask("state")["owner"] == "Ann"
    ann.drop()
    stage.advance(limits.ABSENT_OWNER)
    assert bob.expect("owner", id=bob.id)


def test_someone_long_absent_is_cleared_from_the_lobby_but_not_from_a_game(stage):
    ann, bob = gather(stage.connect, 2, "toy", start=True, duration={"kind": "unlimited"})
    bob.drop()
    stage.advance(3 * limits.ABSENT_MEMBER)
    assert ann.ask("state")["players"] == ["Ann", "Bob"]
    ann.send("playAgain")
    stage.advance(limits.ABSENT_MEMBER)
    assert ann.ask("state")["players"] == ["Ann"]


def test_timers_stand_still_while_nobody_is_there(stage):
    (ann,) = gather(stage.connect, 1, "toy", start=True)
    stage.advance(10)
    ann.drop()
    stage.advance(3600)
    assert stage.connect().rejoin(ann).expect("phase", round=1)["timeLeft"] == 50


@pytest.mark.parametrize(("start", "seconds"), [(False, limits.EMPTY_NEW_ROOM), (True, limits.EMPTY_ROOM)])
def test_a_room_that_nobody_returns_to_expires_with_its_save(stage, start, seconds):
    (ann,) = gather(stage.connect, 1, "toy", start=start)
    ann.drop()
    stage.advance(seconds - 1)
    assert list(stage.shelf) == [ann.code]
    stage.advance(2)
    assert not stage.lobby.rooms and not stage.shelf


def test_a_job_that_outlives_its_game_is_dropped():
    stage = Stage([TOY], hold_jobs=True)
    (ann,) = gather(stage.connect, 1, "toy", start=True)
    ann.send("ponder")
    ann.send("finish")
    stage.work()
    assert "pondered" not in [message["type"] for message in ann.heard]


def test_guessing_codes_is_throttled_by_address(stage):
    (ann,) = gather(stage.connect, 1)
    for _ in range(limits.WRONG_CODES_AT_ONCE):
        assert stage.connect().refused("join", roomName="AAAA", username="Eve") == "gameDoesNotExist"
    with pytest.raises(Later):
        stage.connect().join(ann.code, "Eve")
    assert stage.connect().rejoin(ann).id == ann.id
    stage.advance(1.01)
    assert stage.connect().join(ann.code, "Bob").id


def test_a_room_and_a_host_fill_up(stage):
    ann, *_ = gather(stage.connect, limits.PEOPLE_IN_ROOM)
    assert stage.connect().refused("join", roomName=ann.code, username="Late") == "gameFull"
    for _ in range(limits.ROOMS - 1):
        stage.connect().create()
    assert stage.connect().refused("create", username="Late") == "hostFull"


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "hook", ["__init__", "view", "players", "joined", "left", "dropped", "save", "start"]
)
def test_a_game_that_raises_anywhere_leaves_the_room_usable(hook):
    def fail(*_):
        raise SystemExit

    stage = Stage([TOY, replace(TOY, name="bad", match=type("Bad", (Toy,), {hook: fail}))])
    ann, bob, cy = gather(stage.connect, 3, "bad")
    stage.connect().join(ann.code, "Dee")
    bob.send("leave")
    cy.drop()
    stage.advance(1)
    ann.send("start", force=True)
    assert ann.last("error")["code"] == "matchFailed"
    ann.ask("select", game="toy")
    assert ann.ask("start", force=True)["success"]


@pytest.mark.logs_errors
def test_a_score_that_is_no_whole_number_ends_the_match_and_spares_the_save():
    class Halves(Toy):
        def handle(self, player, request):
            self.table.set_scores({player: 0.5})

    stage = Stage([replace(TOY, match=Halves)])
    (ann,) = gather(stage.connect, 1, "toy", start=True)
    ann.send("claim")
    assert ann.last("error")["code"] == "matchFailed"
    stage.advance(1)
    assert stage.restarted().connect().rejoin(ann).expect("phase", phase="endLobby")
