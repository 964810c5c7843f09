import pytest

from game.vault.level import Role
from game.vault.steps import MAX_STEPS, SolutionError, check_solution, format_steps, parse_steps, walk_to
from tests.vault.sketch import after, sketch


def test_a_sokoban_solution_is_plain_lurd():
    level = sketch("P $ .")
    assert format_steps(level, parse_steps(level, "R r\nr")) == "rRR"


def test_a_team_solution_names_its_heroes():
    level = sketch("P$.>|K% >")
    assert format_steps(level, check_solution(level, "r kRXrrr p:drr")) == "P:R K:rxrrr P:drr"


def test_steps_after_the_win_are_dropped():
    assert len(check_solution(sketch("P$. "), "rrl")) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("r", "ends before"),
        ("r?", "holds '?'"),
        ("G:r", "the Ghost, who is not in this level"),
        ("rxr", "Step 2 "),
        ("l" * (MAX_STEPS + 1), "longer than"),
    ],
    ids=range(5),
)
def test_a_bad_solution_says_why(text, message):
    with pytest.raises(SolutionError) as refusal:
        check_solution(sketch("P$ ."), text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("picture", "played", "spot", "walk"),
    [
        ("P  ", "", (0, 0), ""),
        ("P$  |    ", "", (3, 1), "drrr"),
        ("Pk |   ", "", (2, 0), "drru"),
        ("P k", "", (2, 0), "rr"),
        ("Pk ", "", (2, 0), None),
        ("P$ ", "", (1, 0), None),
        ("P ", "", (7, -3), None),
        ("P=#= ", "", (4, 0), "rr"),
        ("P=#= ", "", (1, 0), "r"),
        ("P0o ", "r", (3, 0), "r"),
        ("PaA ", "", (3, 0), "rrr"),
        ("Pa A ", "r", (4, 0), None),
        ("P A |Ga##", "G:r", (3, 0), "rrr"),
    ],
)
def test_walk_to(picture, played, spot, walk):
    level = sketch(picture)
    found = walk_to(level, after(level, played), Role.PORTER, spot)
    assert (found if found is None else "".join(direction.word[0] for direction in found)) == walk
