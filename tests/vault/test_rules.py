import pickle
from dataclasses import replace

import msgspec
import pytest

from game.vault.level import Direction, Level, Role, spot_name
from game.vault.rules import keys_left, relics_found, spot_of, start, won
from game.vault.steps import parse_steps
from tests.vault.sketch import after, play, sketch

# A picture, the steps, where the last hero to move ends, the last events, and whether they changed the world.
ALLOWED = {
    "a step": ("P ", "r", (1, 0), "step", False),
    "heroes share a tile": ("PG", "P:r", (1, 0), "step", False),
    "a shut exit is floor": ("P>k", "r", (1, 0), "step", False),
    "a push": ("P$ ", "r", (1, 0), "push", True),
    "a push onto a pad and a plate": ("P$.a", "rr", (2, 0), "push", True),
    "a crate fills a pit": ("P$o", "r", (1, 0), "push fill", True),
    "anyone crosses a filled pit": ("GP$o ", "P:r G:rrrr", (4, 0), "step", False),
    "a crate crosses a filled pit": ("P$o |  $ |    ", "rddru", (2, 1), "push", True),
    "a crate goes through an open gate": ("P$] ", "rr", (2, 0), "push", True),
    "a crate goes through a held door": ("P$A |Ga", "G:r P:rr", (2, 0), "push", True),
    "the Porter holds the door for his crate": ("Pa$A", "rr", (2, 0), "push", True),
    "nothing closes on a crate": ("P$A |Ga", "G:r P:r G:l P:r", (2, 0), "push", True),
    "a leap by walking": ("P0o ", "rr", (3, 0), "leap", False),
    "a leap by the action": ("P0o ", "rx", (3, 0), "leap", False),
    "a leap onto a key": ("P0ok", "rr", (3, 0), "leap key", True),
    "a leap onto stairs": ("P0o=#=", "rr", (5, 0), "leap stairs", False),
    "anyone finds a relic": ("G0|Po ", "G:r P:r", (2, 1), "leap", False),
    "a relic": ("P1", "r", (1, 0), "step relic", True),
    "a key is taken once": ("Pk", "rlr", (1, 0), "step", False),
    "a ghost wall": ("G?", "r", (1, 0), "step", False),
    "a lily pad is laid": ("G1~", "rx", (1, 0), "lily", True),
    "anyone crosses any number of lily pads": ("KG1~~&", "G:rxrx K:rrrrr", (5, 0), "step", False),
    "a switch": ("T/", "rx", (0, 0), "switch", True),
    "a switch opens the A gates": ("[T/", "rxl", (0, 0), "step", False),
    "any switch swaps them back": ("/T/|#]", "rxlxd", (1, 1), "step", False),
    "nothing closes on a hero": ("T/|G] ", "G:r T:rx G:r", (2, 1), "step", False),
    "a beacon": ("T2 ", "rx", (1, 0), "beacon", True),
    "a jump back": ("T2  ", "rxrrx", (1, 0), "warp", True),
    "the jump picks the beacon up": ("T2  ", "rxrxrx", (2, 0), "beacon", True),
    "a switch comes before the beacon": ("T2 /", "rxrx", (2, 0), "switch", True),
    "rock is smashed": ("K%", "rx", (0, 0), "smash", True),
    "smashed rock is floor": ("GK%", "K:rx G:rr", (2, 0), "step", False),
    "a guard is defeated": ("K3!", "rx", (1, 0), "defeat", True),
    "a defeated guard is gone": ("GK3!", "K:rx G:rrr", (3, 0), "step", False),
    "a ladder": ("SH", "r", (1, 0), "step", False),
    "slipping past a guard": ("S4! ", "rrr", (3, 0), "step", False),
    "a hero holds a door": ("PA|Ga", "G:r P:r", (1, 0), "step", False),
    "a crate holds a door": ("AP$a", "rll", (0, 0), "step", False),
    "any one plate opens every door of its number": ("PAA|Gaa", "G:r P:rr", (2, 0), "step", False),
    "from a plate into its door": ("PaA ", "rrr", (3, 0), "step", False),
    "stairs": ("P=# =", "r", (4, 0), "step stairs", False),
    "stairs lead back": ("P=# =", "rlr", (1, 0), "step stairs", False),
}

# A picture, the steps, and the reason why the last is refused.
REFUSED = {
    "a wall": ("P#", "r", "A wall is in the way"),
    "the right edge": ("P| ", "r", "A wall is in the way"),
    "the left edge": (" |P", "l", "A wall is in the way"),
    "the top edge": ("P", "u", "A wall is in the way"),
    "the bottom edge": ("P", "d", "A wall is in the way"),
    "another hero at a crate": ("G$ ", "r", "Only the Porter pushes crates"),
    "two crates": ("P$$ ", "r", "Two crates are too heavy to push"),
    "a crate at the edge": ("$|P", "u", "The crate is against a wall"),
    "a crate onto a hero": ("P$G", "P:r", "The Ghost is in the crate's way"),
    **{f"a crate onto {it}": (f"P${it}", "r", "Something is in the crate's way") for it in "k0%!"},
    **{f"a crate onto {it}": (f"P${it}", "r", "A crate cannot go there") for it in ">~&H=/"},
    "a crate onto a laid lily pad": ("P$~|G1 ", "G:rrux P:r", "A crate cannot go there"),
    "a crate onto the beacon": ("P$2|##T", "T:uxd P:r", "Something is in the crate's way"),
    "a crate into a shut gate": ("P$[", "r", "The gate is shut"),
    "a crate into a shut door": ("P$A", "r", "The door opens while"),
    "a pit": ("Po ", "r", "A pit is in the way"),
    "a leap with no relic yet": ("0Po ", "r", "The Porter needs their relic to leap a pit"),
    "two pits": ("P0oo ", "rr", "There is nowhere to land"),
    "a leap onto a crate": ("P0o$ ", "rx", "There is nowhere to land"),
    "another hero's leap": ("G0o ", "rr", "A pit is in the way"),
    "a ghost wall": ("P?", "r", "Only the Ghost passes here"),
    "a ladder": ("GH", "r", "Only the Scout climbs ladders"),
    "water": ("P~", "r", "too deep"),
    "the Ghost on water": ("G1~", "rr", "Use your action to lay a lily pad"),
    "a lily pad with no relic yet": ("1G~", "rx", "The Ghost needs their relic"),
    "a lily pad on a lily pad": ("G1~", "rxx", "Face open water"),
    "walking into a switch": ("T/", "r", "Use your action to throw the switch"),
    "another hero at a switch": ("K/", "r", "Only the Tinker throws switches"),
    "another hero's action at a switch": ("K/", "rx", "Face cracked rock"),
    "a beacon with no relic": ("T ", "x", "Face a switch"),
    "a beacon in a gate": ("T2]", "rrx", "A beacon cannot stand"),
    "an A gate": ("T[", "r", "The gate is shut"),
    "a B gate after a throw": ("]T/", "rxl", "The gate is shut"),
    "a gate shuts behind a hero": ("T/|G] ", "G:r T:rx G:rl", "The gate is shut"),
    "a hero in a gate lets nobody in": ("T/|G] ", "G:r T:rxdr", "half shut on the Ghost"),
    "a hero in a door lets nobody in": ("PA|aG", "G:l P:r G:ur", "half shut on the Porter"),
    "rock": ("P%", "r", "Only the Knight smashes"),
    "a guard": ("S!", "r", "A guard blocks the way"),
    "a guard with no relic yet": ("3K!", "rx", "The Knight needs their relic"),
    "a guard stays after the Scout": ("GS4! ", "S:rrr G:rrr", "A guard blocks the way"),
    "a door after its plate is left": ("PA|Ga", "G:rl P:r", "The door opens while"),
    "another plate's door": ("PB|Ga", "G:r P:r", "The door opens while"),
    "the action at a crate": ("P|$| ", "x", "by walking into it"),
}


@pytest.mark.parametrize("case", ALLOWED)
def test_allowed(case):
    picture, steps, spot, events, changed = ALLOWED[case]
    level = sketch(picture)
    outcome = play(level, steps)
    assert spot_of(level, outcome.position, parse_steps(level, steps)[-1].role) == spot
    assert (" ".join(outcome.events), outcome.changed, outcome.reason) == (events, changed, "")


@pytest.mark.parametrize("case", REFUSED)
def test_refused(case):
    picture, steps, reason = REFUSED[case]
    level = sketch(picture)
    outcome, before = play(level, steps), after(level, steps[:-1].rstrip("PGTKS: "))
    assert reason in outcome.reason
    assert (outcome.events, outcome.changed) == (("refused",) if steps[-1] == "x" else ("bump",), False)
    assert outcome.position[:2] == before[:2]


def test_a_blocked_step_turns_only_that_hero():
    position = after(sketch("PG#"), "G:r")
    assert position.facing[:2] == (Direction.DOWN, Direction.RIGHT)


@pytest.mark.parametrize(
    ("picture", "short", "last"),
    [
        ("P$ .", "r", "r"),
        (".$P$.", "lr", "r"),
        ("$P$.", "", "r"),
        ("P>G", "P:r", "G:l"),
        ("P>>G", "P:r", "G:l"),
        ("P>k", "r", "rl"),
        (">P$.", "l", "rrll"),
        ("kP$.", "", "r"),
    ],
)
def test_winning(picture, short, last):
    level = sketch(picture)
    assert not won(level, after(level, short))
    assert won(level, after(level, short + last))


def test_a_level_with_no_goal_is_never_won():
    level = sketch("P ")
    assert not won(level, start(level))


@pytest.mark.parametrize(
    ("picture", "steps"),
    [
        ("P$ ", "r"),
        ("P0o ", "rr"),
        ("G?", "r"),
        ("G1~", "rx"),
        ("T/", "rx"),
        ("T2", "rx"),
        ("K%", "rx"),
        ("K3!", "rx"),
        ("SH", "r"),
        ("S4!", "rr"),
    ],
)
def test_powers_can_be_taken_away(picture, steps):
    level = sketch(picture)
    assert not play(level, steps).reason
    assert play(replace(level, powerless=frozenset(level.cast)), steps).reason


def test_what_has_been_collected():
    level = sketch("Pk3k1")
    position = after(level, "rr")
    assert (keys_left(level, position), relics_found(level, position)) == (1, [Role.KNIGHT])


def test_levels_and_positions_are_values():
    level = sketch("P$.a|GA=k=", title="Copy me")
    position = after(level, "P:r")
    assert {pickle.loads(pickle.dumps((level, position)))} == {(level, position)}
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(level), type=Level) == level
    assert replace(level, things=level.things[::-1]) == level


def test_spot_names():
    assert [spot_name(spot) for spot in [(0, 0), (25, 4), (26, 99)]] == ["A1", "Z5", "AA100"]
