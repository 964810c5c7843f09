"""A faster search for plain Sokoban.

One search pushes from the position and another pulls from the win, until they meet. Which of the two is the
easier differs from level to level by orders of magnitude.
"""

from collections import defaultdict
from heapq import heappop, heappush

from game.vault.board import Board, cells
from game.vault.solver.budget import Budget, mask_bytes
from game.vault.solver.deadlocks import Deadlocks
from game.vault.solver.deeds import PUSH, Deed, State, Team
from game.vault.solver.terrain import flood, shift
from game.vault.world import PORTER, crate_room, footing, pushable

_FAR = 1000
_GREED = 3

# The crates, the Porter's region, the crate's cell for each goal, their total distance, the number of moves
# so far, the parent, and the last move: from which cell and by what offset.
_Node = tuple[int, int, list[int], int, int, "_Node | None", int, int]
# Priority, order, the parent, the move, the goal of the crate moved, the goal to swap it for, the distance.
_Entry = tuple[int, int, _Node, int, int, int, int, int]


def has_warehouse(team: Team, state: State) -> bool:
    """Whether there are pads to fill, and just enough crates for the Porter to fill them."""
    board = team.board
    crates = pushable(board, state.world, PORTER)
    return PORTER in team.cast and crates != board.pads and crates.bit_count() == board.pads.bit_count()


def is_only_warehouse(team: Team, state: State) -> bool:
    board, world = team.board, state.world
    others = board.exits | board.barriers | board.stairways | board.pits & ~world.covered
    return team.cast == (PORTER,) and not others | world.things & board.pickups


def search_warehouse(team: Team, state: State) -> list[Deed] | None:
    """The pushes that fill every pad, were the Porter alone and all else fixed. None if there are none."""
    board, crates, region = team.board, state.world.crates, state.regions[PORTER]
    budget = team.budget
    empty = state.world._replace(crates=0)
    floor = flood(region, footing(board, empty, PORTER), board.stride)
    if (crates ^ board.pads) & ~floor:
        return None
    crates, pads, room = crates & floor, board.pads & floor, crate_room(board, empty) & floor
    pushing = _Side(board, floor, room, pads, False, budget)
    pulling = _Side(board, floor, room, crates, True, budget)
    if crates & ~pushing.live or pads & ~pulling.live:
        return None
    pushing.begin(crates, [region])
    endings, rest = [], floor & ~pads
    while rest:
        endings.append(flood(rest & -rest, rest, board.stride))
        rest ^= endings[-1]
    pulling.begin(pads, endings)

    size = 500 + 4 * mask_bytes(board) + 8 * crates.bit_count()
    while True:
        for side, other in ((pushing, pulling), (pulling, pushing)):
            queued = side.queued
            node = side.advance()
            if node is None:
                return None
            budget.spend(size + 250 * (side.queued - queued))
            if other.regions.get(node[0], 0) & node[1]:
                twin = next(twin for twin in other.nodes[node[0]] if twin[1] & node[1])
                ahead, behind = (node, twin) if side is pushing else (twin, node)
                pushes = _moves(ahead)[::-1] + [(cell + offset, -offset) for cell, offset in _moves(behind)]
                return [Deed(PUSH, PORTER, 1 << cell, offset) for cell, offset in pushes]


def _moves(node: _Node) -> list[tuple[int, int]]:
    moves = []
    while parent := node[5]:
        moves.append(node[6:])
        node = parent
    return moves


class _Side:
    """Best-first search towards crates on `goals`, by pushing or by pulling.

    The estimate pairs each crate with a goal, and mends the pairing after each move. Positions are queued by
    how many goals they fill and whether they fence floor off. The queues take turns, so that one false trail
    cannot take all the time.
    """

    def __init__(self, board: Board, floor: int, room: int, goals: int, pulls: bool, budget: Budget) -> None:
        self._board, self._floor, self._goals, self._pulls, self._budget = board, floor, goals, pulls, budget
        self._distances = [self._distances_to(goal, room) for goal in cells(goals)]
        self.live = sum(1 << cell for cell in set().union(*self._distances))
        self._deadlocks = Deadlocks(floor, self.live, goals, board.stride)
        self.regions: dict[int, int] = {}
        self.nodes: dict[int, list[_Node]] = defaultdict(list)
        self.queued = 0
        self._queues: dict[tuple[int, bool], list[_Entry]] = defaultdict(list)
        self._turns: list[tuple[int, bool]] = []

    def _distances_to(self, goal: int, room: int) -> dict[int, int]:
        """How many moves a lone crate needs from each cell."""
        self._budget.check()
        distances: dict[int, int] = defaultdict(lambda: _FAR)
        ring, unseen, moves = 1 << goal, room, 0
        while ring := ring & unseen:
            unseen ^= ring
            distances.update(dict.fromkeys(cells(ring), moves))
            wider = 0
            for offset in self._board.offsets:
                wider |= shift(ring, -offset) & shift(self._floor, -2 * offset if self._pulls else offset)
            ring, moves = wider, moves + 1
        return distances

    def begin(self, crates: int, regions: list[int]) -> None:
        places, distances = list(cells(crates)), self._distances
        improved = True
        while improved:
            improved = False
            for one, to_one in enumerate(distances):
                self._budget.check()
                for two, to_two in enumerate(distances[:one]):
                    first, second = places[one], places[two]
                    if to_one[second] + to_two[first] < to_one[first] + to_two[second]:
                        places[one], places[two], improved = second, first, True
        total = sum(to_goal[cell] for to_goal, cell in zip(distances, places, strict=True))
        for region in regions:
            self._expand((crates, region, places, total, 0, None, 0, 0))

    def advance(self) -> _Node | None:
        """Explore one more position. None when there are no more."""
        queues, regions, stride = self._queues, self.regions, self._board.stride
        while queues:
            if not self._turns:
                self._turns = sorted(queues)
            key = self._turns[-1]
            queue = queues[key]
            if not queue:
                del queues[self._turns.pop()]
                continue
            _, _, parent, cell, offset, goal, swap, total = heappop(queue)
            crates = parent[0] ^ 1 << cell ^ 1 << cell + offset
            porter = 1 << (cell + 2 * offset if self._pulls else cell)
            if regions.get(crates, 0) & porter:
                continue
            if not self._pulls and self._deadlocks.frozen(crates) & ~self._goals:
                continue
            places = parent[2].copy()
            places[goal] = places[swap]
            places[swap] = cell + offset
            region = flood(porter, self._floor ^ crates, stride)
            node = crates, region, places, total, parent[4] + 1, parent, cell, offset
            self._expand(node)
            self._turns.pop()
            return node
        return None

    def _expand(self, node: _Node) -> None:
        crates, region, places, total, depth = node[:5]
        regions, distances, pulls = self.regions, self._distances, self._pulls
        regions[crates] = regions.get(crates, 0) | region
        self.nodes[crates].append(node)
        room = self.live & ~crates
        movable = crates if pulls else self._deadlocks.urgent(crates, region)
        queue = self._queues[(crates & self._goals).bit_count(), crates | region != self._floor]
        for offset in self._board.offsets:
            if pulls:
                moving = movable & shift(room & region & shift(region, -offset), -offset)
            else:
                moving = movable & shift(region, offset) & shift(room, -offset)
            while moving:
                crate = moving & -moving
                moving ^= crate
                cell = crate.bit_length() - 1
                target = cell + offset
                if regions.get(crates ^ crate ^ 1 << target, 0) >> (target + offset if pulls else cell) & 1:
                    continue
                goal = swap = places.index(cell)
                to_goal = distances[goal]
                change = to_goal[target] - to_goal[cell]
                if change > 0:
                    # Away from its own goal may be towards another crate's.
                    was = to_goal[cell]
                    for other, place in enumerate(places):
                        to_other = distances[other]
                        swapped = to_other[target] + to_goal[place] - to_other[place] - was
                        if swapped < change and other != goal:
                            change, swap = swapped, other
                self.queued += 1
                priority = depth + _GREED * (total + change)
                heappush(queue, (priority, self.queued, node, cell, offset, goal, swap, total + change))
