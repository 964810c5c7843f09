import subprocess
import sys
from pathlib import Path

import pytest

from game.folders import ROOT
from game.ricochet.boards import design
from tests.ricochet.autoplay import puzzle_of
from tests.ricochet.helpers import phase, room, route, scores, win_round
from tests.support import Client, MemoryShelf, Stage, gather, running_host


def kinds(peer):
    return [message["type"] for message in peer.news()]


def test_the_earlier_solution_wins_a_tie_even_against_an_earlier_announcer(stage):
    ann, bob = room(stage)
    for peer, extra in (ann, 2), (bob, 0), (ann, 0):
        peer.send("solution", moves=route(peer, extra))
    stage.advance(30)
    ann.expect("result", winner=bob.id)


def test_a_solution_that_does_not_replay_or_improve_is_refused(stage):
    ann, bob = room(stage)
    best = route(ann)
    for moves in [], best[:-1], [*best, best[-1]], [[7, "up"]], best * 40:
        assert ann.refused("solution", moves=moves) == "illegalMove"
    assert ann.refused("solution", moves=[[0, "north"]]) == "communicationError"
    assert ann.refused("solution", moves=best, round=2) == "illegalMove"
    assert phase(bob) == "search"
    ann.send("solution", moves=best)
    assert ann.refused("solution", moves=best) == "illegalMove"
    stage.advance(30)
    assert bob.refused("solution", moves=best) == "illegalMove"


def test_a_dropped_leader_still_wins_and_one_who_left_does_not(stage):
    ann, bob, cy = room(stage, 3)
    for peer, extra in (cy, 0), (bob, 1), (ann, 2):
        peer.send("solution", moves=route(peer, extra))
    cy.send("leave")
    bob.drop()
    stage.advance(30)
    ann.expect("result", winner=bob.id)


def test_the_seventeenth_watches_until_someone_is_away(stage):
    ann, bob, *_, last = room(stage, 17)
    assert last.refused("solution", moves=route(last)) == "notYourTurn"
    bob.drop()
    last.send("solution", moves=route(last))
    ann.expect("solution", id=last.id)


def test_the_lobby_shows_the_board_that_will_be_played(stage):
    ann, bob = room(stage, start=False)
    first = bob.last("boardPreview")
    assert bob.refused("reshuffle") == "notOwner"
    ann.send("reshuffle")
    second = bob.last("boardPreview")
    assert second["walls"] != first["walls"]
    ann.send("start", force=True)
    assert bob.expect("board")["walls"] == second["walls"]
    ann.send("restart")
    assert bob.expect("board")["walls"] != second["walls"]


def test_a_typed_seed_and_a_style_fix_the_board(stage):
    ann, _ = room(stage, start=False, style="maze", seed=" Teapot")
    assert ann.refused("reshuffle") == "illegalMove"
    for request in "start", "restart":
        ann.send(request, force=True)
        assert puzzle_of(ann.expect("board")).board.walls == design("maze", "teapot").walls


def test_nobody_waits_for_a_worker_at_a_start_or_a_restart(stage):
    ann, _ = room(stage, start=False)
    stage.hold_jobs = True
    ann.send("start", force=True)
    assert "board" in kinds(ann)
    stage.work()
    ann.send("restart")
    assert "board" in kinds(ann)


def test_a_first_round_that_comes_late_gets_its_whole_time(stage):
    stage.hold_jobs = True
    ann, _ = room(stage, search=2)
    stage.advance(5)
    assert ann.refused("solution", moves=[]) == "illegalMove"
    stage.work()
    ann.expect("board", timeLeft=2)
    assert 2 <= len(route(ann)) <= 5
    stage.advance(2)
    ann.expect("result")


def test_the_next_round_is_made_during_the_replay_and_awaited_if_late(stage):
    ann, _ = room(stage)
    stage.hold_jobs = True
    win_round(stage, ann)
    assert len(stage.jobs) == 1
    stage.advance(60)
    assert phase(ann) == "solution"
    stage.work()
    ann.expect("phase", phase="search", round=2, timeLeft=120)


@pytest.mark.logs_errors
def test_workers_that_keep_dying_end_the_game_with_a_message(stage):
    ann, _ = room(stage)
    stage.hold_jobs = True
    win_round(stage, ann)
    for _ in range(3):
        assert phase(ann) == "solution"
        stage.jobs.popleft()[0].finish(None)
    ann.expect("error", code="matchFailed")
    assert phase(ann) == "endLobby"


def test_the_wait_is_skipped_once_everyone_is_done(stage):
    ann, bob = room(stage)
    ann.send("solution", moves=route(ann))
    ann.send("done")
    ann.send("done", done=False)
    bob.send("done")
    assert phase(ann) == "improve" and ann.last("done")["ids"] == [bob.id]
    ann.send("done")
    ann.expect("result", winner=ann.id)
    for peer in ann, bob:
        peer.send("done", phase="improve")
    assert phase(ann) == "solution"
    for peer in ann, bob:
        peer.send("done", phase="solution")
    ann.expect("phase", phase="search", round=2)


def test_bots_announce_solutions_that_replay_and_skipping_robs_them_of_none(ricochet):
    def play(skip):
        stage = Stage([ricochet], seed=3)
        (ann,) = room(stage, 1, start=False, difficulty="normal")
        for level in "easy", "normal", "hard":
            ann.send("addBot", level=level)
        ann.send("start")
        stage.advance(5)
        assert "solution" not in kinds(ann)
        if skip:
            ann.send("done")
        while phase(ann) != "solution":
            stage.advance(1)
        assert not puzzle_of(ann.last("board")).fault(ann.last("result")["moves"])
        return [message for message in ann.heard if message["type"] in ("solution", "result")]

    assert play(skip=True) == play(skip=False)


def test_a_kicked_bot_announces_nothing(stage):
    (ann,) = room(stage, 1)
    ann.send("addBot", level="hard")
    ann.send("kick", id=ann.expect("newPlayer")["id"])
    stage.advance(120)
    ann.expect("result", winner=None)


def test_practice_has_no_clock_or_bots_and_ends_with_the_shortest_route(stage):
    (ann,) = room(stage, 1, practice=True)
    ann.send("addBot", level="hard")
    ann.send("solution", moves=route(ann, extra=1))
    stage.advance(10_000)
    assert phase(ann) == "search" and ann.ask("timeLeft")["timeLeft"] is None
    assert ann.last("solution")["id"] == ann.id and ann.last("board")["par"] == len(route(ann))
    ann.send("solution", moves=route(ann))
    stage.advance(10_000)
    assert phase(ann) == "solution" and scores(ann)["Ann"] == 1
    ann.send("done")
    ann.expect("phase", phase="search", round=2, timeLeft=None)


@pytest.mark.parametrize("astray", [False, True])
def test_hints_lead_to_the_target_from_anywhere_and_only_the_asker_hears(stage, astray):
    ann, bob = room(stage, practice=True)
    puzzle = puzzle_of(ann.last("board"))
    moves = [route(ann, extra=1)[-1]] * astray
    bob.news()
    for left in range(ann.ask("hint", moves=moves)["left"], 0, -1):
        hint = ann.ask("hint", moves=moves)
        assert (hint["moves"], hint["left"]) == (moves, left)
        moves = [*moves, hint["move"]]
    assert puzzle.after(moves).solved and not bob.news()


def test_a_race_has_no_hints(stage):
    assert room(stage)[0].refused("hint") == "illegalMove"


@pytest.mark.parametrize("escape", ["drop", "leave", "owner"])
def test_practice_does_not_wait_for_someone_absent_or_idle(stage, escape):
    ann, bob = room(stage, practice=True)
    ann.send("done")
    assert bob.refused("done", everyone=True) == "notOwner" and phase(ann) == "search"
    {"drop": bob.drop, "leave": lambda: bob.send("leave"), "owner": lambda: ann.send("done", everyone=True)}[
        escape
    ]()
    stage.advance(5)
    assert phase(ann) == "solution"


def test_a_restarted_host_keeps_the_claims_and_the_clock_and_remakes_lost_work(stage):
    ann, bob = room(stage)
    moves = route(bob, extra=1)
    bob.send("solution", moves=moves)
    stage.advance(12)
    stage.lobby.save_all()
    stage = stage.restarted()
    stage.advance(500)
    ann = stage.connect().rejoin(ann)
    ann.expect("phase", phase="improve", timeLeft=18)
    stage.hold_jobs = True
    stage.advance(19)
    ann.expect("result", winner=bob.id, moves=moves)
    stage.lobby.save_all()
    stage.hold_jobs = False
    stage = stage.restarted()
    ann = stage.connect().rejoin(ann)
    stage.advance(9)
    ann.expect("phase", phase="search", round=2)


def test_a_save_of_the_first_release_plays_on(ricochet):
    shelf = MemoryShelf()
    shelf["DWTG"] = (Path(__file__).parent / "room-format-1.save").read_bytes()
    stage = Stage([ricochet], shelf=shelf)
    ann = stage.connect().join("DWTG", "Ann", token="dcgUn9cEBgnow383liP1ocNj")
    ann.expect("phase", phase="improve", round=2)
    ann.expect("solution", player="Bob")
    win_round(stage, ann)
    assert sum(scores(ann).values()) == 2
    stage.advance(10)
    ann.expect("phase", phase="search", round=3)


def test_a_match_over_real_sockets_and_workers(tmp_path, ricochet):
    with running_host(tmp_path, [ricochet]) as host:
        settings = {
            "duration": {"kind": "rounds", "count": 2},
            "options": {"improve": 0.05, "solution": 0.05},
        }
        ann, bob = gather(lambda: Client(host.address), 2, "ricochet", start=True, **settings)
        for _ in range(2):
            bob.expect("board")
            moves = route(bob)
            bob.send("solution", moves=moves)
            ann.expect("result", winner=bob.id, moves=moves, optimal=len(moves))
            assert 5 <= len(moves) <= 9
        ann.expect("phase", phase="endLobby")


def test_the_host_loads_neither_numpy_nor_pygame():
    check = "import sys, game.ricochet.match; sys.exit('numpy' in sys.modules or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
