"""The board, and the one definition of a move. A tile is the number `y * SIZE + x`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final, Literal

SIZE: Final = 16
TILES = SIZE * SIZE
COLOURS = ("red", "blue", "green", "gold")
ROBOTS = len(COLOURS)
MAX_MOVES = 60

Direction = Literal["up", "down", "left", "right"]
Side = Literal["E", "S"]
Point = tuple[int, int]
Wall = tuple[int, int, Side]
Move = tuple[int, Direction]
Robots = tuple[int, ...]

STEPS: dict[Direction, int] = {"up": -SIZE, "left": -1, "down": SIZE, "right": 1}


def tile_at(point: Point) -> int:
    return point[1] * SIZE + point[0]


def point_of(tile: int) -> Point:
    return tile % SIZE, tile // SIZE


CENTRE = tuple(tile_at((x, y)) for y in (7, 8) for x in (7, 8))


class Board:
    """The walls. They cut each row and column into lanes, along which robots slide."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        self.walls = tuple(walls)
        row_cuts = [{0, SIZE} for _ in range(SIZE)]
        column_cuts = [{0, SIZE} for _ in range(SIZE)]
        for x, y, side in self.walls:
            if side == "E":
                row_cuts[y].add(x + 1)
            else:
                column_cuts[x].add(y + 1)
        self.row_lanes = [
            range(y * SIZE + start, y * SIZE + end)
            for y, cuts in enumerate(row_cuts)
            for start, end in pairwise(sorted(cuts))
        ]
        self.column_lanes = [
            range(start * SIZE + x, end * SIZE + x, SIZE)
            for x, cuts in enumerate(column_cuts)
            for start, end in pairwise(sorted(cuts))
        ]
        row_lane = [lane for lane in self.row_lanes for _ in lane]
        by_column = [lane for lane in self.column_lanes for _ in lane]
        column_lane = [lane for y in range(SIZE) for lane in by_column[y::SIZE]]
        self._lanes = {"up": column_lane, "down": column_lane, "left": row_lane, "right": row_lane}

    def lane(self, tile: int, direction: Direction) -> range:
        return self._lanes[direction][tile]

    def stop(self, tile: int, direction: Direction, robots: Robots = ()) -> int:
        """Where a robot that starts on `tile` comes to rest."""
        lane, step = self._lanes[direction][tile], STEPS[direction]
        end = lane[-1 if step > 0 else 0]
        for other in robots:
            if other in lane and (tile < other <= end or end <= other < tile):
                end = other - step
        return end

    def slide(self, robots: Robots, move: Move) -> Robots:
        """The robots after a move: unchanged if it is blocked."""
        robot, direction = move
        return (*robots[:robot], self.stop(robots[robot], direction, robots), *robots[robot + 1 :])


@dataclass(frozen=True)
class Puzzle:
    """Bring `robots[robot]` to `target`."""

    board: Board
    robots: Robots
    robot: int
    target: int

    @property
    def solved(self) -> bool:
        return self.robots[self.robot] == self.target

    def positions(self, moves: Iterable[Move]) -> list[Robots]:
        """The robots at the start, and after each move."""
        positions = [self.robots]
        for move in moves:
            positions.append(self.board.slide(positions[-1], move))
        return positions

    def after(self, moves: Iterable[Move]) -> "Puzzle":
        return replace(self, robots=self.positions(moves)[-1])

    def fault(self, moves: Sequence[Move]) -> str | None:
        """Why these moves are no solution, as a sentence, or None if they are one."""
        if len(moves) > MAX_MOVES:
            return f"A solution has at most {MAX_MOVES} moves; this one has {len(moves)}."
        robots = self.robots
        for number, (robot, direction) in enumerate(moves, 1):
            if not 0 <= robot < ROBOTS:
                return f"Move {number} names robot {robot}, but the robots are 0 to {ROBOTS - 1}."
            before, robots = robots, self.board.slide(robots, (robot, direction))
            if robots == before:
                return f"Move {number} goes nowhere: the {COLOURS[robot]} robot cannot slide {direction}."
        if robots[self.robot] != self.target:
            return f"The {COLOURS[self.robot]} robot does not end on the target."
        return None
