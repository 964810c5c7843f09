"""A board as arrays over pairs of tiles, for the search and its lower bounds."""

import numpy as np
from numpy.typing import NDArray

from game.ricochet.rules import SIZE, STEPS, TILES, Board

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint32]

FAR = 100  # a distance that means "never"; two of them still add up within a byte

# A word holds a robot's four stops, a byte for each direction of STEPS. The stops up and left are
# inverted, so that in every direction the nearer of two stops is the smaller byte.
INVERTED = np.uint32(0x0000FFFF)


def _meetings() -> NDArray[np.intp]:
    """Every way to run into a blocker on a board without walls: mover, blocker, direction and stop."""
    empty = Board(())
    rows = [
        (tile, blocker, index, empty.stop(tile, direction, (blocker,)))
        for index, (direction, step) in enumerate(STEPS.items())
        for tile in range(TILES)
        for blocker in range(tile + step, empty.stop(tile, direction) + step, step)
    ]
    return np.array(rows).T.copy()


def _blocked_stops() -> Bytes:
    stops = np.full((TILES, TILES, 4), 255, np.uint8)
    stops[_MOVER, _BLOCKER, _DIRECTION] = np.where(_DIRECTION < 2, 255 - _STOP, _STOP)
    return stops.ravel()


_MOVER, _BLOCKER, _DIRECTION, _STOP = _meetings()
_BLOCKED_STOPS = _blocked_stops()
_AXIS = _DIRECTION % 2 * TILES
_ENDS = np.stack((_AXIS + _MOVER, _AXIS + _BLOCKER))
_BOUNCES = np.stack((_MOVER * TILES + _BLOCKER, _STOP, _BLOCKER))
_GOES_SOMEWHERE = _MOVER != _STOP
_ALONG = np.arange(SIZE)[:, None]


class Lanes:
    """`stops[mover * 256 + blocker]` is the word of stops for a robot alone with one other.

    A bounce is a move that ends against a robot. `bounce_stop` and `bounce_blocker` list this board's.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        lanes = board.column_lanes + board.row_lanes
        first = np.array([lane[0] for lane in lanes])
        last = np.array([lane[-1] for lane in lanes])
        numbers = np.arange(len(lanes))
        is_row = (numbers >= len(board.column_lanes)).astype(np.intp)
        # Each lane's tiles. A short lane repeats its last one.
        self._members = np.minimum(first + _ALONG * np.where(is_row, 1, SIZE), last)
        self._through = np.empty((2, TILES), np.intp)  # each tile's column lane and row lane
        self._through[is_row, self._members] = numbers
        self._crossing = self._through[1 - is_row, self._members]

        ends = np.concatenate((255 - first.take(self._through), last.take(self._through)))
        by_walls = ends.T.astype(np.uint8, order="C").view("<u4")
        self.stops: Words = np.minimum(by_walls.repeat(TILES).view(np.uint8), _BLOCKED_STOPS).view("<u4")

        from_lane, to_lane = self._through.take(_ENDS)
        possible = (from_lane == to_lane) & _GOES_SOMEWHERE
        self._bounces, self.bounce_stop, self.bounce_blocker = _BOUNCES.compress(possible, axis=1)

    def moves_by_walls(self, target: int) -> Bytes:
        """The moves from each tile to the target for a robot alone on the board."""
        moves = bytearray([FAR]) * TILES
        moves[target] = 0
        reached = [target]
        for tile in reached:
            for lane in self._board.lane(tile, "up"), self._board.lane(tile, "left"):
                if tile == lane[0] or tile == lane[-1]:
                    further = min(moves[tile] + 1, FAR - 1)
                    for start in lane:
                        if moves[start] == FAR:
                            moves[start] = further
                            reached.append(start)
        return np.frombuffer(moves, np.uint8)

    def bounce(self, after: Bytes) -> Bytes:
        """By blocker and mover, the fewest moves to make some bounce and the moves `after` it.

        The blocker stays on its tile, and the mover comes as if it could stop anywhere.
        """
        moves = np.full(TILES * TILES, FAR, np.uint8)
        moves[self._bounces] = np.minimum(after + 1, FAR)
        return self.approach(moves.reshape(TILES, TILES)).T.copy()

    def approach(self, costs: Bytes) -> Bytes:
        """Lowers each tile's row to any other's plus the moves there, for a robot that stops anywhere."""
        by_lane = costs.take(self._members, axis=0).min(axis=0)
        while True:
            turned = np.minimum(by_lane, by_lane.take(self._crossing, axis=0).min(axis=0) + 1)
            if turned.tobytes() == by_lane.tobytes():
                break
            by_lane = turned
        by_lane += 1
        nearer: Bytes = np.minimum(*by_lane.take(self._through, axis=0))
        return np.minimum(nearer, costs, out=nearer)
