"""Best-first search over deeds, for any level."""

from collections import defaultdict
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from game.vault.solver.budget import mask_bytes
from game.vault.solver.deeds import Deed, State, Team
from game.vault.solver.outlook import outlook
from game.vault.solver.pads import Pads

_GREED = 2


@dataclass(slots=True)
class _Node:
    state: State
    parent: "_Node | None"
    deeds: list[Deed]
    """What led here from the parent."""
    depth: int
    assets: int
    outdone: bool = False

    def plan(self) -> list[Deed]:
        parts, node = [self.deeds], self.parent
        while node:
            parts.append(node.deeds)
            node = node.parent
        return [deed for part in reversed(parts) for deed in part]


def search(team: Team, state: State) -> list[Deed] | None:
    """A winning plan, or None if there is none."""
    return _Search(team).run(state)


class _Search:
    """Explores only the states that nothing outdoes.

    A state outdoes another with the same crates, pits and gates if it has cleared at least as much and every
    region is at least as large.
    """

    def __init__(self, team: Team) -> None:
        self._team, self._board, self._budget = team, team.board, team.budget
        self._pads = Pads(team)
        self._best: dict[tuple[int, int, bool, bool], list[_Node]] = defaultdict(list)
        self._seen_assets: dict[tuple[int, int, bool], int] = defaultdict(int)
        # One queue goes by the outlook. The other, for when that misleads, has only the states that put a
        # crate or a hero somewhere new. Both hold deeds not yet done, as most never will be.
        self._queues: tuple[list[tuple[int, int, _Node, list[Deed]]], ...] = ([], [])
        self._order = count()

    def run(self, state: State) -> list[Deed] | None:
        winner = self._visit(state, None, [])
        promising, novel = self._queues
        turn = 0
        while not winner and promising:
            turn += 1
            queue = novel if novel and turn % 2 else promising
            _, _, node, deeds = queue[0]
            if node.outdone or not deeds:
                heappop(queue)
                continue
            deed = deeds.pop()
            if after := self._team.apply(node.state, deed):
                winner = self._visit(after, node, [deed])
        return winner.plan() if winner else None

    def _visit(self, state: State, parent: _Node | None, deeds: list[Deed]) -> _Node | None:
        """Queue a state's deeds unless it is dead or outdone. Returns its node if it is won."""
        team, board, world = self._team, self._board, state.world
        if self._pads.too_few(world.crates):
            return None
        rivals = self._best[world.crates, world.covered & board.pits, world.thrown, bool(state.beacon)]
        if _is_outdone(self._assets(state), rivals):
            return None
        state, choices = self._settle(state, deeds)
        assets = self._assets(state)
        if _is_outdone(assets, rivals):
            return None
        node = _Node(state, parent, deeds, parent.depth + 1 if parent else 0, assets)
        if team.is_won(state):
            return node
        for rival in rivals:
            rival.outdone = rival.assets | assets == assets
        rivals[:] = [node, *(rival for rival in rivals if not rival.outdone)]

        distance = outlook(team, state)
        choices = [] if distance is None else [*team.trades(state)][::-1] + choices
        self._budget.spend(900 + (16 + len(choices) + len(deeds)) * (mask_bytes(board) + 50))
        if distance is not None:
            order, distance = next(self._order), distance + self._pads.pushes(world.crates)
            heappush(self._queues[0], (node.depth + _GREED * distance, order, node, choices))
            if self._is_novel(node):
                heappush(self._queues[1], (state.world.things.bit_count(), order, node, choices))
        return None

    def _settle(self, state: State, done: list[Deed]) -> tuple[State, list[Deed]]:
        """Do every deed that costs nothing, adding it to `done`. Also returns the gains that have a price."""
        team = self._team
        while True:
            priced, settled = [], len(done)
            for deed in list(team.gains(state)):
                after = team.apply(state, deed)
                if after is None or after == state:
                    continue
                if after.regions[deed.role] | state.regions[deed.role] == after.regions[deed.role] and (
                    deed.helper is None
                ):
                    state = after
                    done.append(deed)
                else:
                    priced.append(deed)
            if len(done) == settled:
                return state, priced

    def _assets(self, state: State) -> int:
        """All that it is good to have more of, in one mask."""
        board, size = self._board, len(self._board.tiles)
        assets = (board.obstacles | board.pickups) ^ state.world.things
        assets = (assets << size | state.world.covered) << size | state.beacon
        for role in self._team.cast:
            assets = assets << size | state.regions[role]
        return assets

    def _is_novel(self, node: _Node) -> bool:
        world = node.state.world
        stage = world.things, world.covered | world.crates & self._board.pads, world.thrown
        facts = node.assets << len(self._board.tiles) | world.crates
        known = self._seen_assets[stage]
        self._seen_assets[stage] = known | facts
        return known | facts != known


def _is_outdone(assets: int, rivals: list[_Node]) -> bool:
    return any(rival.assets | assets == rival.assets for rival in rivals)
