import pytest

from game.ricochet.rules import MAX_MOVES, Board, Puzzle, point_of, tile_at

BOARD = Board([(9, 5, "E"), (2, 5, "E"), (5, 1, "S"), (5, 11, "S")])
CORNERS = [(0, 0), (15, 0), (0, 15)]


def slid(direction, *places):
    robots = tuple(map(tile_at, [(5, 5), *places, *CORNERS][:4]))
    return point_of(BOARD.slide(robots, (0, direction))[0])


@pytest.mark.parametrize(
    ("direction", "stop"), [("right", (9, 5)), ("left", (3, 5)), ("up", (5, 2)), ("down", (5, 11))]
)
def test_a_wall_stops_a_robot_from_either_side(direction, stop):
    assert slid(direction) == stop


def test_the_nearest_robot_ahead_stops_a_robot():
    assert slid("down", (5, 10), (5, 8), (5, 3)) == (5, 7)
    assert slid("up", (5, 10), (5, 8), (5, 3)) == (5, 4)
    assert slid("right", (6, 5)) == (5, 5)


def test_a_robot_behind_a_wall_makes_no_difference():
    assert slid("right", (12, 5), (10, 5)) == (9, 5)


def test_the_edge_stops_a_robot_without_wrapping():
    assert [Board(()).stop(tile_at((15, 3)), way) for way in ("right", "left")] == [63, 48]


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ([(0, "right")], None),
        ([(0, "right"), (0, "left"), (0, "right")], None),
        ([], "does not end on the target"),
        ([(0, "right"), (0, "up")], "does not end on the target"),
        ([(0, "right"), (0, "right")], "Move 2 goes nowhere"),
        ([(4, "up")], "names robot 4"),
        ([(-1, "up")], "names robot -1"),
        ([(0, "left"), (0, "right")] * MAX_MOVES, "at most 60 moves"),
    ],
)
def test_the_referee_names_the_fault(moves, fault):
    found = Puzzle(BOARD, tuple(map(tile_at, [(5, 5), *CORNERS])), 0, tile_at((9, 5))).fault(moves)
    assert fault in found if fault else found is None


def test_only_the_targets_own_robot_counts():
    assert Puzzle(BOARD, tuple(map(tile_at, [(5, 5), *CORNERS])), 1, tile_at((9, 5))).fault([(0, "right")])
