import random

import msgspec
import pytest

from game.vault.level import Direction, Thing, Tile
from game.vault.rules import start
from game.vault.scene import Snapshot, changes, restore, snapshot, things_now, tiles_now
from game.vault.steps import Step, apply
from tests.vault.sketch import after, sketch
from tests.vault.solver.chance import random_level


@pytest.mark.parametrize(
    ("picture", "played", "step", "expected"),
    [
        ("P ", "", "r", []),
        ("P$o", "", "r", [(2, 0, Tile.FILLED_PIT), (1, 0, Thing.NOTHING)]),
        ("Pa A", "", "r", [(1, 0, Tile.PLATE_PRESSED), (3, 0, Tile.DOOR_OPEN)]),
        ("PaA ", "r", "r", [(1, 0, Tile.PLATE)]),
        ("PaA ", "rr", "r", [(2, 0, Tile.DOOR)]),
        ("Pk>", "", "r", [(2, 0, Tile.EXIT_OPEN), (1, 0, Thing.NOTHING)]),
        ("T/[]", "r", "x", [(1, 0, Tile.SWITCH_THROWN), (2, 0, Tile.GATE_A_OPEN), (3, 0, Tile.GATE_B_SHUT)]),
        ("T2", "r", "x", [(1, 0, Thing.BEACON)]),
        ("G1~", "r", "x", [(2, 0, Tile.LILY)]),
    ],
)
def test_changes(picture, played, step, expected):
    level = sketch(picture)
    assert changes(level, after(level, played), after(level, played + step)) == expected


@pytest.mark.parametrize("seed", range(40))
def test_changes_and_snapshots_keep_up_with_random_play(seed):
    level, chance = random_level(seed), random.Random(seed)
    position = start(level)
    tiles, things = tiles_now(level, position), things_now(level, position)
    for _ in range(150):
        before = position
        position = apply(
            level, before, Step(chance.choice(level.cast), chance.choice([*Direction, None]))
        ).position
        for x, y, value in changes(level, before, position):
            if isinstance(value, Tile):
                tiles[y][x] = value
            elif value == Thing.NOTHING:
                del things[x, y]
            else:
                things[x, y] = value
        assert (tiles, things) == (tiles_now(level, position), things_now(level, position))
    saved = msgspec.msgpack.encode(snapshot(level, position))
    assert restore(level, msgspec.msgpack.decode(saved, type=Snapshot)) == position


@pytest.mark.parametrize("other", ["G  ", "  #P", "P#$"])
def test_a_snapshot_of_another_level_is_refused(other):
    level = sketch(other)
    with pytest.raises(ValueError, match="The position"):
        restore(sketch("P "), snapshot(level, start(level)))
