"""Turns a finished search back into moves. The search keeps no links to parents, so they are found again."""

import numpy as np

from game.ricochet.rules import ROBOTS, STEPS, TILES, Board, Move, Puzzle, Robots
from game.ricochet.solver.lanes import Bytes, Words


def route(puzzle: Puzzle, goal: int, length: int, expanded: Words, depths: Bytes) -> list[Move]:
    runner, *helpers = goal.to_bytes(ROBOTS, "little")
    path = [(runner, *sorted(helpers))]
    for depth in range(length - 1, 0, -1):
        path.append(_parent(puzzle.board, path[-1], expanded.compress(depths == depth)))
    moves: list[Move] = []
    robots = puzzle.robots
    for tiles in reversed(path):
        moves += _moves_between(puzzle.board, robots, tiles)
        robots = puzzle.board.slide(robots, moves[-1])
    return moves


def _parent(board: Board, tiles: Robots, candidates: Words) -> Robots:
    occupied = bytearray(TILES)
    for tile in tiles:
        occupied[tile] = 1
    shared = np.bitwise_count(np.frombuffer(candidates.tobytes().translate(occupied), np.uint32))
    near = (tuple(state.to_bytes(ROBOTS, "little")) for state in candidates[shared == ROBOTS - 1].tolist())
    return next(
        parent
        for parent in near
        if (parent[0] == tiles[0] or parent[1:] == tiles[1:]) and _moves_between(board, parent, tiles)
    )


def _moves_between(board: Board, robots: Robots, tiles: Robots) -> list[Move]:
    """The one move, or none, between two positions that differ in one tile."""
    (start,), (end,) = set(robots).difference(tiles), set(tiles).difference(robots)
    return [(robots.index(start), way) for way in STEPS if board.stop(start, way, robots) == end]
