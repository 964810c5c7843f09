import pickle
import random
from dataclasses import replace

import pytest

from game.vault.level import Direction, Role
from game.vault.rules import start, won
from game.vault.solver.hint import hint
from game.vault.solver.solve import Verdict, solve
from game.vault.steps import Step, apply, format_steps, replay
from tests.vault.sketch import after, sketch
from tests.vault.solver.chance import random_errand, random_level, random_warehouse

PATIENT = 600


@pytest.mark.parametrize(
    ("picture", "played", "text"),
    [
        ("P $.", "", "The Porter should push the crate at C1 right"),
        ("P$  .", "", "The Porter should push the crate at B1 right by 3 tiles"),
        (">o $P", "", "The Porter should push the crate at D1 left into the pit"),
        ("K %>", "", "The Knight should smash the rock at C1"),
        ("K 3!>", "", "The Knight should pick up the relic at C1"),
        ("K 3!>", "rr", "The Knight should defeat the guard at D1"),
        ("G1~>", "r", "The Ghost should lay a lily pad at C1"),
        ("/ T[>", "", "The Tinker should throw the switch at A1"),
        ("T2] /|[|>", "r", "The Tinker should drop the beacon at B1"),
        ("T2] /|[|>", "rxrrx", "The Tinker should jump back to the beacon at B1"),
        ("S >k", "", "The Scout should pick up the key at D1"),
        ("S >", "", "The Scout should go to the exit at C1"),
        ("aG?P A $.", "", "The Ghost should stand on the plate at A1"),
        ("aG?P A $.", "G:l", "The Porter should push the crate at H1 right"),
        ("aPGA a>", "P:l", "The Ghost should stand on the plate at F1"),
        ("P$G.|## ", "", "The Ghost should step aside to C2"),
        ("P$.", "r", "The level is won"),
        ("P$. ", "rr", "This can no longer be won. Undo, or restart"),
        ("P.$", "", "This level cannot be won"),
    ],
)
def test_wording(picture, played, text):
    level = sketch(picture)
    assert hint(level, after(level, played), PATIENT).text == text


def test_it_points_at_the_hero_and_the_tile():
    level = sketch("GK %>")
    advice = pickle.loads(pickle.dumps(hint(level, start(level), PATIENT)))
    assert (advice.verdict, advice.role, advice.spot) == (Verdict.SOLVABLE, Role.KNIGHT, (3, 0))


def test_with_no_time_it_says_so():
    level = sketch("P $.")
    assert hint(level, start(level), -1).verdict == Verdict.OUT_OF_TIME


def test_it_follows_the_stored_solution():
    level = sketch("  >|K% |% ", solution="dxdrrl")
    assert hint(level, start(level), PATIENT).text == "The Knight should go to the exit at C1"
    level = sketch("K%>|%  ", solution="xdrru")
    assert hint(level, start(level), PATIENT).spot == (0, 1)


@pytest.mark.parametrize("make", [random_level, random_errand, random_warehouse])
@pytest.mark.parametrize("stored", [False, True])
def test_following_hints_wins_even_after_straying(make, stored):
    followed = 0
    for seed in range(80):
        level, chance = make(seed), random.Random(seed)
        result = solve(level, seconds=PATIENT)
        if not result.steps:
            continue
        if stored:
            level = replace(level, solution=format_steps(level, result.steps))
        position, advice, seen = start(level), None, set()
        while not won(level, position):
            assert position not in seen, seed
            seen.add(position)
            advice = hint(level, position, PATIENT, advice)
            position = list(replay(level, advice.steps, position))[-1].position
            followed += 1
            if len(seen) == 2:
                stray = apply(
                    level, position, Step(chance.choice(level.cast), chance.choice(list(Direction)))
                )
                if solve(level, stray.position, PATIENT).steps:
                    position, seen = stray.position, {0, 1, 2}
    assert followed > 50
