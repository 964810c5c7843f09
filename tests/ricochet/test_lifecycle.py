"""Every arrow between a room's states, and every exchange in each, on a fake clock."""

import pytest

from tests.ricochet.autoplay import puzzle_of
from tests.ricochet.helpers import phase, room, route, scores, win_round

PHASES = ["startLobby", "search", "improve", "solution", "endLobby"]


def room_in(stage, wanted):
    ann, bob = room(stage, start=False, duration={"kind": "rounds", "count": 1})
    steps = [
        lambda: ann.send("start", force=True),
        lambda: bob.send("solution", moves=route(bob, extra=2)),
        lambda: stage.advance(30),
        lambda: stage.advance(10),
    ]
    for step in steps[: PHASES.index(wanted)]:
        step()
    assert phase(ann) == phase(bob) == wanted
    return ann, bob


def test_the_owner_leaving_the_start_lobby_kills_the_room(stage):
    ann, bob = room_in(stage, "startLobby")
    ann.send("leave")
    bob.expect("roomClosed", code=ann.code)
    assert not stage.lobby.rooms


def test_the_start_lobbys_form_has_its_defaults_and_only_the_owner_writes_it(stage):
    ann = stage.connect().create()
    ann.ask("select", game="ricochet")
    bob = stage.connect().join(ann.code, "Bob")
    settings = bob.ask("state")["settings"]
    assert (settings["visibility"], settings["lateJoin"]) == ("unlisted", True)
    assert settings["duration"] == {"kind": "rounds", "count": 5}
    assert {"search": 120, "improve": 30, "solution": 10, "difficulty": "normal"}.items() <= settings[
        "options"
    ].items()
    for change in {"visibility": "public"}, {"duration": {"kind": "victories", "count": 3}}:
        assert bob.refused("settings", **change) == "notOwner"
        ann.send("settings", **change)
        bob.expect("settings", **change)


def test_the_owners_start_leads_to_the_search_with_a_board(stage):
    ann, bob = room_in(stage, "startLobby")
    assert bob.refused("start", force=True) == "notOwner"
    ann.send("start", force=True)
    bob.expect("start", gameName="ricochet")
    bob.expect("phase", phase="search", round=1, timeLeft=120)
    assert bob.expect("board", size=16) == ann.expect("board")
    assert 2 <= len(route(bob)) <= 5


def test_a_solution_leads_from_the_search_to_improving_and_its_moves_stay_secret(stage):
    ann, bob = room_in(stage, "search")
    moves = route(bob)
    bob.send("solution", moves=moves)
    assert ann.news() == [
        {"type": "solution", "player": "Bob", "id": bob.id, "length": len(moves)},
        {"type": "phase", "phase": "improve", "round": 1, "timeLeft": 30, "seconds": 30},
    ]
    late = stage.connect().join(ann.code, "Cy")
    late.news()
    assert not any({"moves", "shortest", "optimal"} & message.keys() for message in late.heard)
    assert late.last("board")["par"] is None


def test_a_time_out_leads_from_the_search_to_the_display_of_the_shortest_route(stage):
    ann, _ = room_in(stage, "search")
    stage.advance(119.9)
    assert phase(ann) == "search"
    stage.advance(0.2)
    result = ann.expect("result", winner=None, moves=[], optimal=len(route(ann)))
    ann.expect("phase", phase="solution", timeLeft=10)
    assert len(result["shortest"]) == result["optimal"]
    assert not puzzle_of(ann.last("board")).fault(result["shortest"])
    assert scores(ann) == {"Ann": 0, "Bob": 0}


def test_each_new_best_is_announced_without_winding_the_clock_back(stage):
    ann, bob = room_in(stage, "improve")
    stage.advance(10)
    for peer, extra in (ann, 3), (bob, 1), (ann, 0):
        moves = route(peer, extra)
        peer.send("solution", moves=moves)
        bob.expect("solution", id=peer.id, length=len(moves))
    assert ann.ask("timeLeft")["timeLeft"] == 20


def test_the_rounds_end_leads_from_improving_to_the_display_and_the_new_scores(stage):
    ann, bob = room_in(stage, "improve")
    moves = route(ann, extra=1)
    ann.send("solution", moves=moves)
    stage.advance(29.9)
    assert phase(bob) == "improve"
    stage.advance(0.2)
    bob.expect("result", winner=ann.id, moves=moves, optimal=len(moves) - 1)
    bob.expect("phase", phase="solution", round=1, timeLeft=10)
    assert scores(bob) == {"Ann": 1, "Bob": 0}


@pytest.mark.parametrize("won", [True, False])
def test_the_display_leads_to_the_next_round_with_the_robots_where_they_stopped(stage, won):
    ann, _ = room(stage, difficulty="normal")
    before = puzzle_of(ann.last("board"))
    if won:
        ann.send("solution", moves=route(ann, extra=1))
    stage.advance(40 if won else 130)
    result = ann.expect("result")
    ann.expect("phase", phase="search", round=2, timeLeft=120)
    after = puzzle_of(ann.expect("board", scattered=False))
    assert after.robots == before.after(result["moves" if won else "shortest"]).robots
    assert after.board.walls == before.board.walls and after.target != before.target


def test_the_last_rounds_display_leads_to_the_end_lobby_with_the_final_scores(stage):
    ann, bob = room_in(stage, "solution")
    stage.advance(10)
    ann.expect("phase", phase="endLobby", timeLeft=None)
    assert [outcome["winner"] for outcome in ann.expect("recap")["rounds"]] == [bob.id]
    assert ann.ask("scores")["winners"] == [bob.id]
    assert scores(ann) == {"Ann": 0, "Bob": 1}


def test_the_owners_restart_leads_from_the_end_lobby_to_the_same_game(stage):
    ann, bob = room_in(stage, "endLobby")
    settings = ann.ask("state")["settings"]
    assert bob.refused("restart") == "notOwner"
    ann.send("restart")
    bob.expect("start")
    bob.expect("phase", phase="search", round=1)
    bob.expect("board")
    assert scores(bob) == {"Ann": 0, "Bob": 0} and ann.ask("state")["settings"] == settings
    win_round(stage, ann)
    stage.advance(10)
    assert ann.ask("scores")["winners"] == [ann.id]


def test_the_end_lobby_lives_as_long_as_one_player_stays(stage):
    ann, bob = room_in(stage, "endLobby")
    ann.send("leave")
    stage.advance(100_000)
    bob.send("restart")
    assert phase(bob) == "search"


@pytest.mark.parametrize("wanted", PHASES)
def test_all_leaving_destroys_the_room_in_any_state(stage, wanted):
    ann, bob = room_in(stage, wanted)
    ann.send("addBot")
    bob.ask("leave")
    assert stage.lobby.rooms
    ann.ask("leave")
    assert not stage.lobby.rooms
    stage.advance(1000)
    assert stage.connect().refused("join", roomName=ann.code, username="Cy") == "gameDoesNotExist"


@pytest.mark.parametrize("wanted", PHASES)
def test_joining_and_leaving_are_announced_in_any_state(stage, wanted):
    ann, _ = room_in(stage, wanted)
    cy = stage.connect().join(ann.code, "Cy")
    ann.expect("newPlayer", player="Cy", id=cy.id)
    cy.ask("leave")
    ann.expect("delPlayer", player="Cy", id=cy.id)
    assert phase(ann) == wanted


@pytest.mark.parametrize(("wanted", "left"), [("search", 116), ("improve", 26), ("solution", 6)])
def test_the_time_left_can_be_fetched_and_a_late_joiner_gets_it_with_the_board(stage, wanted, left):
    ann, _ = room_in(stage, wanted)
    stage.advance(4)
    assert ann.ask("timeLeft")["timeLeft"] == left
    cy = stage.connect().join(ann.code, "Cy")
    cy.expect("phase", phase=wanted, timeLeft=left)
    assert cy.expect("board") == ann.last("board") | {"timeLeft": left}
    told = [message for message in cy.news() if message["type"] in ("solution", "result")]
    assert told == [message for message in ann.heard if message["type"] in ("solution", "result")]


def test_joining_late_can_be_forbidden(stage):
    ann, _ = room(stage)
    ann.ask("settings", lateJoin=False)
    assert stage.connect().refused("join", roomName=ann.code, username="Cy") == "joinClosed"


def test_a_game_of_victories_ends_when_someone_has_them(stage):
    ann, bob = room(stage, duration={"kind": "victories", "count": 2})
    for winner, then in (ann, "search"), (bob, "search"), (bob, "endLobby"):
        win_round(stage, winner)
        stage.advance(10)
        assert phase(ann) == then
    assert ann.ask("scores")["winners"] == [bob.id]


def test_an_unlimited_game_goes_on_until_the_owner_ends_it(stage):
    ann, bob = room(stage, duration={"kind": "unlimited"})
    for winner in [ann, bob] * 3:
        win_round(stage, winner)
        stage.advance(10)
    ann.expect("phase", phase="search", round=7)
    ann.send("finish")
    assert ann.ask("scores")["winners"] == [ann.id, bob.id]
