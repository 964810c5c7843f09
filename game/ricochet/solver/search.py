"""A* over whole arrays of states.

A state is a 32-bit word: the tile of the target's robot in the low byte, then the three helpers' tiles in
order, since it does not matter which helper is which. A state's cost is the moves made plus a lower bound
on those left. All states of one cost are expanded before any dearer one, so the first solution is a
shortest one, and nothing is expanded again when the cost rises.
"""

import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.ricochet.rules import MAX_MOVES, Move, Puzzle
from game.ricochet.solver.bounds import Bound, DeepBound
from game.ricochet.solver.lanes import FAR, INVERTED, Bytes, Lanes, Words
from game.ricochet.solver.route import route
from game.ricochet.solver.seen import Seen

MAX_STATES = 4_000_000
MAX_SECONDS = 10.0
# The plain search gets about as long as making the deep bound would take: this many states for each post.
STATES_A_POST = 2_000
_BATCH = 2048  # states expanded at once: their arrays stay in the processor's cache
_GROUP = 8192  # fewer states than this are not worth a turn of their own

_SHIFTS = np.array([[0], [8], [16], [24]], np.uint32)
_KEPT_BYTES = ~(np.uint32(255) << _SHIFTS)[:, None]
_OTHERS = np.array([[1, 0, 0, 0], [2, 2, 1, 1], [3, 3, 3, 2]])


class TooHard(Exception):
    """The search reached its cap on states or time. The message says which."""


class _Successors(NamedTuple):
    """Sixteen for each state of a batch. They wait until the search reaches their cost."""

    states: Words
    left: Bytes  # their bounds
    costs: Bytes
    dearest: int


def _sort_helpers(states: Words) -> Words:
    a, b, c = (states >> _SHIFTS[1:]).astype(np.uint8)
    low = np.minimum(np.minimum(a, b), c)
    high = np.maximum(np.maximum(a, b), c)
    ordered = np.array((low, a ^ b ^ c ^ low ^ high, high), np.uint32)
    ordered <<= _SHIFTS[1:]
    result: Words = states & 255 | ordered[0] | ordered[1] | ordered[2]
    return result


def _nearest_first(states: Words, left: Bytes) -> Iterator[Words]:
    """Groups by their bounds, so that a state's repeats stay together.

    The order matters only at the last cost, where it finds the solution after a quarter of the work.
    """
    given, done = 0, np.zeros(len(states), np.bool_)
    for bound in range(FAR):
        if len(states) - given < 2 * _GROUP:
            break
        near = left <= bound
        if (count := int(np.count_nonzero(near))) - given >= _GROUP:
            yield states.compress(near ^ done)
            given, done = count, near
    yield states.compress(~done) if given else states


class _Search:
    def __init__(self, puzzle: Puzzle, lanes: Lanes, bound: Bound, max_states: int, deadline: float) -> None:
        self._puzzle = puzzle
        self._lanes = lanes
        self._bound = bound
        self._max_states = max_states
        self._deadline = deadline
        self._seen = Seen()
        self._waiting: list[_Successors] = []
        self._expanded: list[Words] = []
        self._depths: list[Bytes] = []

    def run(self, longest: int) -> list[Move] | None:
        helpers = list(self._puzzle.robots)
        runner = helpers.pop(self._puzzle.robot)
        start = np.array([int.from_bytes((runner, *helpers), "little")], np.uint32)
        least, _ = self._bound.measure(*self._slide(start))
        self._waiting.append(_Successors(start, least, least, int(least[0])))
        for cost in range(int(least[0]), longest + 1):
            if not self._waiting:
                break
            for states in _nearest_first(*self._due(cost)):
                goal = self._exhaust(states, cost)
                if goal is not None:
                    return route(
                        self._puzzle, goal, cost, np.concatenate(self._expanded), np.concatenate(self._depths)
                    )
        return None

    def _due(self, cost: int) -> tuple[Words, Bytes]:
        """The waiting states of this cost, and their bounds."""
        states, bounds = [], []
        for successors in self._waiting:
            (places,) = (successors.costs == cost).nonzero()
            states.append(successors.states.take(places))
            bounds.append(successors.left.take(places))
        self._waiting = [successors for successors in self._waiting if successors.dearest > cost]
        return np.concatenate(states), np.concatenate(bounds)

    def _exhaust(self, states: Words, cost: int) -> int | None:
        """Expands these states and all their descendants of the same cost, until one is solved."""
        while len(states) and len(states := self._seen.admit(_sort_helpers(states))):
            if self._seen.count > self._max_states:
                raise TooHard(f"the search passed its cap of {self._max_states:,} states")
            if time.process_time() > self._deadline:
                raise TooHard("the search ran out of time")
            batches = range(0, len(states), _BATCH)
            states = np.concatenate([self._expand(states[at : at + _BATCH], cost) for at in batches])
            solved = states.astype(np.uint8).tobytes().find(self._puzzle.target)
            if solved >= 0:
                return int(states[solved])
        return None

    def _slide(self, states: Words) -> tuple[Words, Words]:
        """The tiles by robot and state, and where each robot would stop, by robot, direction and state."""
        tiles = states >> _SHIFTS
        tiles &= 255
        by_blocker = self._lanes.stops.take(tiles << 8 | tiles.take(_OTHERS, axis=0), mode="wrap")
        words = by_blocker.view(np.uint8).min(axis=0).view("<u4") ^ INVERTED
        stops = words[:, None] >> _SHIFTS
        stops &= 255
        return tiles, stops

    def _expand(self, states: Words, cost: int) -> Words:
        """Makes every move from each state. Returns the successors that cost no more."""
        tiles, stops = self._slide(states)
        now, left = self._bound.measure(tiles, stops)
        depths = cost - now
        costs = left + (depths + 1)
        costs *= stops != tiles[:, None]  # a blocked move gets the cost 0, which never comes up
        stops <<= _SHIFTS[:, None]
        stops |= states & _KEPT_BYTES
        successors = _Successors(stops.ravel(), left.ravel(), costs.ravel(), int(costs.max()))
        self._waiting.append(successors)
        self._expanded.append(states)
        self._depths.append(depths)
        return successors.states.compress(successors.costs == cost)


def solve(
    puzzle: Puzzle, longest: int = MAX_MOVES, max_states: int = MAX_STATES, seconds: float = MAX_SECONDS
) -> list[Move] | None:
    """A shortest solution, or None if there is none within `longest` moves. Raises `TooHard` at a cap."""
    if puzzle.solved:
        return []
    deadline = time.process_time() + seconds
    lanes = Lanes(puzzle.board)
    plain = Bound(lanes, puzzle.target)
    plain_states = min(max_states, STATES_A_POST * (len(plain.posts) + 2))
    try:
        return _Search(puzzle, lanes, plain, plain_states, deadline).run(longest)
    except TooHard:
        if plain_states == max_states:
            raise
    return _Search(puzzle, lanes, DeepBound(lanes, plain), max_states, deadline).run(longest)
