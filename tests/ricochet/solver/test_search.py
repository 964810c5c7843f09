import json
from random import Random

import numpy as np
import pytest

from benchmarks.ricochet import main
from game.ricochet.boards import design, scatter
from game.ricochet.rules import STEPS, TILES, Board, Puzzle, point_of, tile_at
from game.ricochet.solver import search
from game.ricochet.solver.bounds import Bound, DeepBound
from game.ricochet.solver.lanes import Lanes
from game.ricochet.solver.search import TooHard, solve

MOVES = [(robot, direction) for robot in range(4) for direction in STEPS]


def breadth_first(puzzle, longest):
    layer = seen = {puzzle.robots}
    for length in range(longest + 1):
        if any(robots[puzzle.robot] == puzzle.target for robots in layer):
            return length
        if length < longest:
            layer = {puzzle.board.slide(robots, move) for robots in layer for move in MOVES} - seen
            seen = seen | layer
    return None


def wild_puzzle(random):
    """Any walls, and a target that a few random moves reach, so that it is often in the open."""
    count = random.choice([0, 10, 60, 200])
    board = Board((random.randrange(16), random.randrange(16), random.choice("ES")) for _ in range(count))
    tiles = random.choice([range(TILES), [y * 16 + x for y in range(4) for x in range(4)]])
    puzzle = Puzzle(board, tuple(random.sample(tiles, 4)), random.randrange(4), 0)
    target = puzzle.after(random.choices(MOVES, k=25)).robots[puzzle.robot]
    return Puzzle(board, puzzle.robots, puzzle.robot, target)


def classic_puzzles(seed):
    walls, targets = design("classic", str(seed))
    robots = scatter(targets, Random(seed))
    return [Puzzle(Board(walls), robots, robot, tile_at((x, y))) for x, y, robot in targets]


def test_it_agrees_with_breadth_first_search():
    random = Random(5)
    lengths = set()
    for puzzle in (wild_puzzle(random) for _ in range(60)):
        moves = solve(puzzle, longest=4)
        length = None if moves is None else len(moves)
        assert length == breadth_first(puzzle, 4)
        assert moves is None or puzzle.fault(moves) is None
        lengths.add(length)
    assert lengths == {None, 0, 1, 2, 3, 4}


def test_the_deep_bound_finds_routes_as_short_as_the_plain_one(monkeypatch):
    puzzles = classic_puzzles(3)[5:10]
    plain = [len(solve(puzzle)) for puzzle in puzzles]
    monkeypatch.setattr(search, "STATES_A_POST", 0)
    deep = [solve(puzzle) for puzzle in puzzles]
    assert [len(moves) for moves in deep] == plain
    assert not any(puzzle.fault(moves) for puzzle, moves in zip(puzzles, deep, strict=True))
    assert max(plain) >= 8


def test_taking_the_nearest_states_first_loses_no_route(monkeypatch):
    puzzles = classic_puzzles(3)[5:10]
    monkeypatch.setattr(search, "_GROUP", 1 << 30)
    all_at_once = [len(solve(puzzle)) for puzzle in puzzles]
    monkeypatch.setattr(search, "_GROUP", 8)
    grouped = [solve(puzzle) for puzzle in puzzles]
    assert [len(moves) for moves in grouped] == all_at_once
    assert not any(puzzle.fault(moves) for puzzle, moves in zip(puzzles, grouped, strict=True))


@pytest.mark.parametrize("seed", range(8))
def test_a_bound_is_zero_only_at_the_target_and_falls_by_at_most_one_a_move(seed):
    random = Random(seed)
    puzzle = wild_puzzle(random) if seed % 2 else random.choice(classic_puzzles(seed))
    lanes = Lanes(puzzle.board)
    plain = Bound(lanes, puzzle.target)
    positions = Puzzle(puzzle.board, puzzle.robots, 0, 0).positions(random.choices(MOVES, k=600))
    stops = [[puzzle.board.slide(robots, move)[move[0]] for robots in positions] for move in MOVES]
    tiles, stops = np.array(positions, np.uint32).T, np.array(stops, np.uint32).reshape(4, 4, -1)
    for bound in plain, DeepBound(lanes, plain):
        now, after = bound.measure(tiles, stops)
        assert (now <= after + 1).all()
        assert ((now == 0) == (tiles[0] == puzzle.target)).all()
        assert (now >= plain.measure(tiles, stops)[0]).all()


def test_a_target_that_is_walled_in_has_no_solution():
    box = [(4, 5, "E"), (5, 5, "E"), (5, 4, "S"), (5, 5, "S")]
    assert solve(Puzzle(Board(box), (0, 1, 2, 3), 0, tile_at((5, 5)))) is None


def test_a_corridor_has_no_post_for_a_helper():
    corridor = Board([(0, 0, "S"), (1, 0, "S"), (1, 0, "E")])
    lanes = Lanes(corridor)
    tiles = np.array([[0], [50], [60], [70]], np.uint32)
    now, _ = DeepBound(lanes, Bound(lanes, 1)).measure(tiles, tiles[:, None].repeat(4, axis=1))
    assert now.tolist() == [1]


def test_the_caps_stop_a_long_search():
    open_field = Puzzle(Board(()), (0, 15, 240, 255), 0, tile_at((7, 7)))
    with pytest.raises(TooHard, match="500 states"):
        solve(open_field, max_states=500)
    with pytest.raises(TooHard, match="time"):
        solve(open_field, seconds=-1)


def test_the_benchmark_answers_each_line_and_names_a_bad_one(tmp_path, capsys):
    puzzle = classic_puzzles(1)[0]
    line = {
        "size": 16,
        "walls": puzzle.board.walls,
        "robots": [point_of(tile) for tile in puzzle.robots],
        "robot": puzzle.robot,
        "target": point_of(puzzle.target),
    }
    path = tmp_path / "puzzles.jsonl"
    path.write_text(
        f"{json.dumps(line)}\r\n\r\n{json.dumps(line | {'robot': 9})}\r\n", "utf-8-sig", newline=""
    )
    assert main([str(path)]) == 1
    printed = capsys.readouterr()
    good, bad = map(json.loads, printed.out.splitlines())
    assert puzzle.fault(good["moves"]) is None and good["seconds"] >= 0
    assert bad["moves"] is None and "line 3" in printed.err
