from dataclasses import replace

import pytest

from game.vault.level import MAX_SIDE, Level, Role, Thing
from game.vault.problems import problems
from tests.vault.sketch import sketch


@pytest.mark.parametrize(
    ("level", "text", "spot", "fatal"),
    [
        (sketch("P "), "needs a pad or an exit", None, True),
        (sketch(" >"), "needs a hero", None, True),
        (sketch("PP>"), "more than one Porter", (1, 0), True),
        (sketch("PGTKS>"), "at most 4 heroes", (4, 0), True),
        (sketch("P>", min_players=2), "minimum of players", None, True),
        (sketch("P>="), "in pairs", (2, 0), True),
        (sketch("P>" + " " * MAX_SIDE), "at most 128", None, True),
        (
            replace(sketch("P>"), things=(((1, 0), Thing.CRATE),)),
            "crate cannot stand on this exit",
            (1, 0),
            True,
        ),
        (replace(sketch("P>"), things=(((0, 0), Thing.KEY),)), "cannot start on a key", (0, 0), True),
        (replace(sketch("~>"), heroes=((Role.GHOST, (0, 0)),)), "cannot start on this water", (0, 0), True),
        (replace(sketch("P>"), things=(((5, 5), Thing.KEY),)), "cannot stand on this wall", (5, 5), True),
        (sketch("P>a"), "wired to no door", (2, 0), False),
        (sketch("P>A"), "No plate", (2, 0), False),
        (sketch("P>["), "No switch", (2, 0), False),
        (sketch("P>/"), "no gate", (2, 0), False),
        (sketch("P>1"), "for the Ghost", (2, 0), False),
        (sketch("P$.."), "more pads (2) than crates (1)", None, False),
    ],
)
def test_each_problem(level, text, spot, fatal):
    [problem] = problems(level)
    assert text in problem.text
    assert (problem.spot, problem.fatal) == (spot, fatal)


def test_a_sound_level_has_none():
    assert problems(sketch("P$.aA|T2/[]|==k!>")) == []


def test_an_empty_drawing_is_judged_too():
    assert [problem.fatal for problem in problems(Level(()))] == [True, True]
