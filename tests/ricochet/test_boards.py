from collections import Counter
from hashlib import sha256
from random import Random

import pytest

from game.ricochet.boards import STYLES, design, scatter
from game.ricochet.rules import CENTRE, STEPS, TILES, Board, tile_at


def walled(board, tile):
    return {direction for direction in STEPS if board.stop(tile, direction) == tile}


@pytest.mark.parametrize("style", STYLES)
def test_every_board_has_its_corners_stubs_and_centre_and_nothing_closed_off(style):
    for seed in range(25):
        walls, targets = design(style, str(seed))
        board, recipe = Board(walls), STYLES[style]
        assert len(set(walls)) == len(walls) == 8 + 2 * sum(recipe.corners) + 8 * recipe.stubs
        assert len(targets) == sum(recipe.corners)
        assert len(Counter(robot for *_, robot in targets)) == 4
        for x, y, _ in targets:
            sides = walled(board, tile_at((x, y)))
            assert len(sides & {"up", "down"}) == len(sides & {"left", "right"}) == 1
        reached = [0]
        for tile in reached:
            reached += {tile + STEPS[way] for way in STEPS.keys() - walled(board, tile)} - set(reached)
        assert set(reached) == set(range(TILES)) - set(CENTRE)


def test_a_pinwheel_is_the_same_from_every_side():
    places = {(x, y) for x, y, _ in design("pinwheel", "x").targets}
    assert places == {(15 - y, x) for x, y in places}


def test_a_seed_gives_its_own_board_however_it_is_typed():
    assert design("classic", "café noir") == design("classic", "  CAFE\u0301\u00a0 Noir ")
    assert design("classic", "café noir") != design("classic", "cafe noir")


def test_seeds_that_players_have_noted_keep_their_boards():
    boards = repr([tuple(design(style, "parlour")) for style in ("classic", "open", "maze", "pinwheel")])
    assert sha256(boards.encode()).hexdigest()[:12] == "ad3345c39eb6"


def test_scattered_robots_avoid_the_centre_the_targets_and_each_other():
    targets = design("maze", "1").targets
    barred = {*CENTRE, *(tile_at((x, y)) for x, y, _ in targets)}
    assert all(len(set(scatter(targets, Random(seed))) - barred) == 4 for seed in range(100))
