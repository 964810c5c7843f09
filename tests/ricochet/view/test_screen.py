"""The real window against a real host, by keys, clicks and gamepad buttons."""

import pytest

from game.ricochet import messages
from game.ricochet.rules import STEPS
from game.ricochet.solver.search import solve
from game.ricochet.view import art, help, trail
from game.ricochet.view.replay import Replay
from game.ricochet.view.screen import BOARD_CENTRE
from net.messages import Refusal
from net.requests import ChangeSettings
from net.settings import Duration
from tests.ricochet.helpers import route
from tests.support import Client
from tests.window import open_window


@pytest.fixture
def window(tmp_path, ricochet):
    with open_window(tmp_path, games=[ricochet]) as window:
        yield window


def begin(window, **settings):
    window.solo("ricochet", start=False)
    window.session.send(ChangeSettings(**settings))
    window.click("Start")
    window.wait_for("Your moves")
    return window.view.stage.attempt


def where(window, tile):
    return art.Grid.around(window.ui, BOARD_CENTRE, art.TILE).centre(tile)


def by_keys(window, moves):
    for robot, direction in moves:
        window.press(str(robot + 1), direction)


def test_a_race_against_a_guest_to_the_end_lobby_and_a_restart(window):
    window.host("ricochet")
    bob = Client(window.address).join(window.code, "Bob")
    bob.send("ready", ready=True)
    window.session.send(ChangeSettings(duration=Duration("rounds", 1)))
    window.until(lambda: window.room.members.get(bob.id) and window.room.members[bob.id].ready)
    window.click("Start")
    window.wait_for("Find a route")
    bob.expect("board")
    best = route(bob)
    bob.send("solution", moves=route(bob, extra=3))
    window.wait_for(f"Finish in {len(best) + 2} to beat Bob")
    assert window.sees(f"Beat {len(best) + 3} moves to win")

    by_keys(window, best)
    bob.expect("solution", player="Ann", length=len(best))
    window.wait_for(f"You lead with {len(best)} moves")
    window.click("I’m done")
    window.wait_for("Waiting for Bob")
    bob.send("done")
    window.wait_for(f"You win the round in {len(best)} moves")
    assert window.sees("Perfect") and window.sees("Final scores in")
    window.advance(8)
    assert window.sounds.count("solved") >= 1

    bob.send("done")
    window.press("n")
    window.wait_for("Round 1")
    window.until(lambda: window.room.phase == "endLobby" and window.sees("Perfect"))
    window.session.send({"type": "restart"})
    window.wait_for("Find a route")
    assert window.view.stage.attempt.moves == []


def test_drags_clicks_and_the_gamepad_all_move_robots_and_can_be_undone(window):
    attempt = begin(window)
    best = solve(attempt.puzzle)
    assert window.find("Undo").disabled

    (robot, direction), start = best[0], where(window, attempt.robots[best[0][0]])
    dx, dy = art.HEADINGS[direction]
    window.drag(start, (start[0] + 30 * dx + 5, start[1] + 30 * dy + 5))
    robot, direction = best[1]
    window.click_at(where(window, attempt.robots[robot]))
    window.click_at(where(window, attempt.robots[robot] + STEPS[direction]))
    robot, direction = best[2]
    window.pad(*["rb"] * ((robot - attempt.picked) % 4), direction)
    assert attempt.moves == best[:3]
    assert window.sees(f"{art.NAMES[robot]} {direction}")

    window.press(direction)
    assert attempt.count == 3 and window.sounds[-1] == "bump"
    window.click_at(BOARD_CENTRE, button=3)
    window.pad("b")
    assert attempt.moves == best[:1]
    window.click("Reset")
    assert attempt.robots == attempt.puzzle.robots
    window.press("y", "y", "y", "y")
    assert attempt.moves == best[:3]
    window.click("ricochet/moves")  # the middle one of three
    assert attempt.moves == best[:2]

    view = window.view
    window.session.guest._link.interrupt()
    window.until(lambda: window.view is not view and window.view.stage)
    assert window.view.stage.attempt.moves == best[:2]


def test_following_the_hints_finishes_a_practice_round(window):
    window.solo("ricochet")
    window.wait_for("Your moves")
    window.press("escape")
    window.click("New practice with hints")
    window.wait_for("It can be done in")
    attempt = window.view.stage.attempt
    while not attempt.solved:
        window.press("h")
        window.wait_for(" to go")
        advice = next(text for text in window.ui.texts if text.endswith(" to go"))
        window.press(advice.split()[2].rstrip(":"))
    window.wait_for("Take your time")
    window.pad("rt")
    window.wait_for("Round 2")


def test_giving_up_shows_the_shortest_route_which_can_be_stepped_through(window):
    attempt = begin(window, options={"practice": True})
    window.click("Give up")
    window.wait_for("Nobody found it")
    assert window.sees("Shortest route")
    window.advance(10)
    replay = window.view.stage.replay
    assert attempt.puzzle.after(replay.moves).solved
    window.press("left", "left", "right")
    assert replay.moves == replay.route.moves[:-1]


def test_the_lobby_chooses_and_shows_the_board(window):
    window.host("ricochet")
    window.click("Board")
    drawn = window.until(lambda: window.view.race.preview)
    window.click("Shuffle")
    window.until(lambda: window.view.race.preview != drawn)
    window.click("Maze")
    window.click("ricochet/seed")
    window.type("tea")
    window.until(lambda: window.view.race.preview.seed == "tea")
    assert len(window.view.race.preview.targets) == 24

    window.press("f1")
    for page in help.PAGES:
        window.wait_for(page.title)
        window.click("Next")

    with pytest.raises(Refusal, match="robots"):
        window.view.hear(
            {"type": "board", "size": 16, "walls": [], "robots": [], "robot": 0, "target": [0, 0]}
        )


@pytest.mark.parametrize(("puzzle", "moves"), [help.SLIDING, help.HELPING])
def test_the_pictured_examples_are_solutions(puzzle, moves):
    assert puzzle.fault(moves) is None


def test_legs_over_the_same_ground_lie_side_by_side():
    puzzle, _ = help.SLIDING
    there, back = trail.lay(puzzle, [(0, "right"), (0, "left")])
    assert there.start[1] != back.start[1] and there.at(there.badge) != back.at(back.badge)


@pytest.mark.parametrize("length", [3, 12, 30])
def test_both_routes_are_replayed_within_the_phase(length):
    won, shortest = [(0, "up")] * (length + 2), [(1, "up")] * length
    replay = Replay(messages.Result(1, won, length, shortest), 0, 10)
    shown = []
    for tick in range(1000):
        replay.update(tick / 100)
        shown.append(replay.moves)
    assert won in shown and shown[-1] == shortest
