"""A player's own copy of the puzzle."""

from game.ricochet.rules import MAX_MOVES, Direction, Move, Puzzle, Robots


class Attempt:
    """The moves tried so far. Those that were undone are kept until another is made."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.picked = puzzle.robot
        self._line: list[Move] = []
        self._positions = [puzzle.robots]
        self.count = 0

    @property
    def moves(self) -> list[Move]:
        return self._line[: self.count]

    @property
    def robots(self) -> Robots:
        return self._positions[self.count]

    @property
    def solved(self) -> bool:
        return self.robots[self.puzzle.robot] == self.puzzle.target

    @property
    def full(self) -> bool:
        return self.count >= MAX_MOVES

    def landing(self, direction: Direction) -> int | None:
        """Where the picked robot would stop, or None if it is blocked."""
        tile = self.robots[self.picked]
        stop = self.puzzle.board.stop(tile, direction, self.robots)
        return None if stop == tile else stop

    def slide(self, direction: Direction) -> bool:
        if self.full or self.landing(direction) is None:
            return False
        self._line = [*self.moves, (self.picked, direction)]
        self._positions = self.puzzle.positions(self._line)
        self.count += 1
        return True

    def go_to(self, count: int) -> bool:
        """Undoes or redoes, and picks the robot that is most likely wanted next."""
        if count == self.count or not 0 <= count <= len(self._line):
            return False
        undone = count < self.count
        self.picked = self._line[count if undone else count - 1][0]
        self.count = count
        return True
