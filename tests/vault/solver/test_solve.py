import pickle
from itertools import count

import pytest

from game.vault.level import Role
from game.vault.rules import Event
from game.vault.solver import budget
from game.vault.solver.solve import Verdict, solve
from game.vault.steps import check_solution, format_steps
from tests.vault.sketch import after, sketch
from tests.vault.solver.chance import any_level, compare

PATIENT = 600

# A level that can be won, and one much like it that cannot.
PAIRS = {
    "a holder must be fetched": ("Pa A a>|G ", "Pa A  >|G "),
    "a plate by its door serves one hero": ("PaA>", "Pa A>"),
    "a crate takes over a plate": ("a$P A>", "$aP A>"),
    "a crate goes through a held door": ("P $A.|Ga", "P $A.|G "),
    "a key lies in a door": ("PG>a Q", "P >a Q"),
    "a hero is in the crate's way": ("P$G.|## ", "P$G.|###"),
    "a hero waits in a shutting gate": ("T/|>[]G", "G>[]T/"),
    "the beacon brings the Tinker back": ("T2] /|[|>", "T ] /|[|>"),
    "a leap saves a crate": ("P0o $o$.", "P o $o$."),
    "a lake is crossed": ("PG1~~~>", "PG ~~~>"),
    "stairs lead past a wall": ("P=#= >", "P=#=#>"),
    "guards are passed or defeated": ("KS3!>", "KS4!>"),
    "a crate is left in a corner": ("P $ .|     ", "P . $|     "),
    "crates freeze each other": ("P     | $  $ |  ..  ", "P $$  |      |  ..  "),
    "a walled-in crate is on its pad": ("P$.#*", "P$.#$#."),
    "a spare crate is in the way": ("    |P$$.|    ", "P$$."),
}


@pytest.mark.parametrize("case", PAIRS)
def test_verdicts(case):
    fair, lost = map(sketch, PAIRS[case])
    result = solve(fair, seconds=PATIENT)
    assert result.verdict == Verdict.SOLVABLE
    assert check_solution(fair, format_steps(fair, result.steps)) == list(result.steps)
    assert solve(lost, seconds=PATIENT).verdict == Verdict.UNSOLVABLE


def test_it_agrees_with_breadth_first_search_on_random_levels():
    verdicts, events = [], set()
    for seed in range(500):
        verdict, used = compare(any_level(seed), seed, limit=300)
        verdicts.append(verdict)
        events |= used
    assert min(verdicts.count(Verdict.SOLVABLE), verdicts.count(Verdict.UNSOLVABLE)) > 80
    assert events >= set(Event) - {Event.REFUSED}


def test_it_starts_from_any_position():
    level = sketch("P$. ")
    assert solve(level, after(level, "r"), PATIENT)[:2] == (Verdict.SOLVABLE, ())
    assert solve(level, after(level, "rr"), PATIENT).verdict == Verdict.UNSOLVABLE


def test_friends_in_a_warehouse_step_aside():
    level = sketch("P$G .|## ")
    assert format_steps(level, solve(level, seconds=PATIENT).steps) == "G:d P:RRR"


def test_a_large_warehouse_with_a_key_and_friends_is_searched_as_a_warehouse():
    row = "-" * 30
    crates, pads = "--$--" * 6, "-.---" * 6
    level = sketch("|".join(["PGTK" + row[4:], row, crates, *[row] * 12, pads, row, "k" + row[2:] + ">"]))
    result = solve(level, seconds=PATIENT)
    assert result.verdict == Verdict.SOLVABLE and result.explored < 500


def test_crates_are_not_hoped_across_lily_pads():
    level = sketch("      ~~ |PG1 $ ~  >|  $   ! .|      ~~ ")
    assert solve(level, seconds=PATIENT)[:3] == (Verdict.UNSOLVABLE, (), 1)


def test_powers_can_be_taken_away():
    level = sketch("k?GK%>|###SH")
    verdicts = {role: solve(level, None, PATIENT, [role]).verdict for role in level.cast}
    assert [role for role in level.cast if verdicts[role] == Verdict.UNSOLVABLE] == [Role.GHOST, Role.KNIGHT]


def test_a_solution_has_nothing_needless():
    level = sketch("%~~~~%|KG1~~>|%~~~~%")
    assert format_steps(level, solve(level, seconds=PATIENT).steps) == "G:rxrxrr K:rrrrr"


def test_each_key_is_fetched_by_a_hero_who_is_near():
    level = sketch("Gk   >   kP")
    assert len(solve(level, seconds=PATIENT).steps) == 10


@pytest.mark.parametrize("picture", ["P      | $ $ $ | $ . . |  . .  |       ", "P a  A>| $ $|   .|G"])
def test_it_is_right_or_out_of_time_wherever_the_clock_stops(picture):
    level = sketch(picture)
    verdicts = {
        solve(level, None, ticks, clock=count().__next__).verdict for ticks in [*range(0, 400, 7), 10**6]
    }
    assert verdicts == {Verdict.OUT_OF_TIME, Verdict.SOLVABLE}


def test_memory_is_capped(monkeypatch):
    monkeypatch.setattr(budget, "MAX_BYTES", 5000)
    assert (
        solve(sketch("P      | $ $ $ | $ . . |  . .  |       "), seconds=PATIENT).verdict
        == Verdict.OUT_OF_TIME
    )


def test_it_can_run_in_a_worker():
    function, level = pickle.loads(pickle.dumps((solve, sketch("P$."))))
    result = function(level, seconds=PATIENT)
    assert pickle.loads(pickle.dumps(result)) == result
