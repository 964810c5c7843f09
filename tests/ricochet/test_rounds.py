from random import Random
from statistics import median

import pytest

from game.ricochet import bots
from game.ricochet.boards import STYLES, design
from game.ricochet.options import LENGTHS
from game.ricochet.rounds import make_round
from game.ricochet.solver.search import solve
from game.ricochet.state import Setting


def setting(style="classic", difficulty="normal"):
    return Setting(style, "7", True, difficulty, *design(style, "7"))


@pytest.mark.parametrize("difficulty", LENGTHS)
@pytest.mark.parametrize("style", STYLES)
def test_a_round_lies_in_its_difficulty_and_all_its_routes_work(style, difficulty):
    chosen = setting(style, difficulty)
    round = make_round(chosen, None, (), 1)
    puzzle, lengths = round.puzzle(chosen), [len(route) for route in round.routes]
    assert len(solve(puzzle)) == lengths[0] in LENGTHS[difficulty]
    assert lengths == sorted(set(lengths))
    assert not any(puzzle.fault(route) for route in round.routes)


def test_robots_stay_and_targets_do_not_repeat_while_others_fit():
    first = make_round(setting(), None, (), 1)
    second = make_round(setting(), first.robots, (first.target,), 1)
    assert (second.robots, second.scattered) == (first.robots, False)
    assert second.target != first.target


def test_robots_are_scattered_when_no_target_fits():
    shut_in_the_centre = (119, 120, 135, 136)
    round = make_round(setting(), shut_in_the_centre, (), 1)
    assert round.scattered and not set(round.robots) & set(shut_in_the_centre)


def test_better_bots_are_quicker_and_more_often_right_but_none_is_perfect():
    random = Random(1)
    times, best = [], []
    for level in "easy", "normal", "hard":
        plans = [bots.plan(level, [7, 8, 10], 120, random) for _ in range(400)]
        times.append(median(plan[0][0] for plan in plans))
        best.append(sum(plan[-1][1] == 0 for plan in plans) / len(plans))
        assert min(plan[0][0] for plan in plans) > 5
    assert 70 > times[0] > times[1] > times[2] > 15
    assert 0.05 < best[0] < best[1] < best[2] < 0.9
