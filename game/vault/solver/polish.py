"""Makes a winning plan fit to watch: nothing needless, and each errand run by a hero who is near."""

from collections.abc import Iterator
from contextlib import suppress

from game.vault.level import Role
from game.vault.rules import Position
from game.vault.solver.budget import Exhausted
from game.vault.solver.deeds import DROP, HOLD, PUSH, TAKE, THROW, WARP, Deed, State, Team
from game.vault.solver.terrain import Terrain, shift
from game.vault.world import make_world

_EFFORT = 4000
"""How many deeds may be tried out in rearranging. A count, so that a busy machine gives the same solution."""
_REACH = 24
"""How far along the plan a run of deeds may move."""


def polish(team: Team, position: Position, plan: list[Deed]) -> list[Deed]:
    """A plan that wins as well. When the time runs out, the best so far."""
    polisher = _Polisher(team, position, plan)
    with suppress(Exhausted):
        polisher.run()
    return polisher.plan


class _Polisher:
    def __init__(self, team: Team, position: Position, plan: list[Deed]) -> None:
        self._team, self._position = team, position
        self.plan = plan
        self._states: list[State] = [team.state_of(position)]  # before each deed, and after the last
        self._rings: dict[tuple[Role, int], list[int]] = {}
        self._distances: dict[tuple[Role, int, int], int] = {}
        self._effort = 0
        board, world = team.board, position.world
        self._open_world = make_world(board, 0, 0, board.water | board.pits, world.thrown, 0)

    def run(self) -> None:
        self._adopt(0, 0, [])
        self._drop_needless()
        self._drop_pairs()
        self._merge_throws()
        self._effort = 0
        while self._rearrange():
            self._drop_needless()
            self._drop_pairs()
            self._merge_throws()

    def _adopt(self, start: int, stop: int, deeds: list[Deed]) -> bool:
        """Replace plan[start:stop] with these deeds if the plan still wins."""
        plan = [*self.plan[:start], *deeds, *self.plan[stop:]]
        states, growth = self._states[: start + 1], len(plan) - len(self.plan)
        for index in range(start, len(plan)):
            self._effort += 1
            state = self._team.apply(states[-1], plan[index])
            if state is None:
                return False
            states.append(state)
            old = index + 1 - growth
            if index + 1 >= start + len(deeds) and self._states[old : old + 1] == [state]:
                states += self._states[old + 1 :]
                break
        if not self._team.is_won(states[-1]):
            return False
        self.plan, self._states = plan, states
        return True

    def _drop_needless(self) -> None:
        """From the end, which leaves the shortest bridge of lily pads; in growing bites, for wide lakes."""
        stop, bite = len(self.plan), 1
        while stop:
            start = max(0, stop - bite)
            if self._adopt(start, stop, []):
                stop, bite = start, bite * 2
            elif bite > 1:
                bite = 1
            else:
                stop -= 1

    def _drop_pairs(self) -> None:
        """Drop deeds that a later one takes back."""
        for first in range(len(self.plan) - 2, -1, -1):
            for last in range(first + 1, min(first + _REACH, len(self.plan))):
                if _undoes(self.plan[last], self.plan[first]):
                    if self._adopt(first, last + 1, self.plan[first + 1 : last]):
                        self._drop_needless()
                    break

    def _merge_throws(self) -> None:
        """Of three throws one may do, if what comes after the second can come before the first."""
        merged = True
        while merged:
            plan = self.plan
            throws = [at for at, deed in enumerate(plan) if deed.kind is THROW]
            merged = any(
                self._adopt(first, third + 1, [*plan[second + 1 : third], *plan[first:second]])
                for first, second, third in zip(throws, throws[1:], throws[2:], strict=False)
            )

    def _rearrange(self) -> bool:
        improved = False
        for start in range(len(self.plan)):
            self._team.budget.check()
            if self._effort > _EFFORT:
                return False
            options = sorted(self._options(start), key=lambda option: option[:3])
            improved |= any(self._adopt(first, stop, deeds) for _, first, stop, deeds in options)
        return improved

    def _options(self, start: int) -> Iterator[tuple[int, int, int, list[Deed]]]:
        """Moves of the run of deeds at `start` that promise less walking: the change in it, and the edit."""
        plan, deed = self.plan, self.plan[start]
        if start and _continues(deed, plan[start - 1]):
            return
        stop = start + 1
        while stop < len(plan) and _continues(plan[stop], plan[stop - 1]):
            stop += 1
        run, rest = plan[start:stop], plan[:start] + plan[stop:]
        self._effort += 2
        now = self._detours(rest, run)[start]
        for role in self._team.cast if deed.kind in (TAKE, HOLD) and deed.helper is None else (deed.role,):
            moved = [each._replace(role=role) for each in run]
            for place, detour in enumerate(self._detours(rest, moved)):
                if detour < now and abs(place - start) <= _REACH:
                    first, last = min(place, start), max(place, start)
                    deeds = [*rest[first:place], *moved, *rest[place:last]]
                    yield detour * _REACH + abs(place - start), first, last + len(run), deeds

    def _detours(self, plan: list[Deed], run: list[Deed]) -> list[int]:
        """For each place in the plan, the walking that its hero would add by doing the run there."""
        role = run[0].role
        stops = [(index, deed) for index, deed in enumerate(plan) if deed.role == role and deed.target]
        detours: list[int] = []
        here = 1 << self._position.cells[role]
        for index, deed in [*stops, (len(plan), None)]:
            there = _stand(deed) if deed else self._team.board.exits
            detour = self._distance(role, here, _stand(run[0])) + self._distance(role, run[-1].target, there)
            detours += [detour - self._distance(role, here, there)] * (index + 1 - len(detours))
            here = deed.target if deed else 0
        return detours

    def _distance(self, role: Role, origin: int, goal: int) -> int:
        """The steps between two places, were there no obstacles but walls."""
        if not (origin and goal):
            return 0
        if (role, origin, goal) not in self._distances:
            board = self._team.board
            terrain = Terrain(board, self._open_world, role, board.barriers)
            rings = self._rings.setdefault((role, origin), [origin])
            near = board.around(goal) if goal & board.switches else goal
            while not rings[-1] & near and (wider := rings[-1] | terrain.step(rings[-1])) != rings[-1]:
                rings.append(wider)
            steps = next((steps for steps, ring in enumerate(rings) if ring & near), len(rings))
            self._distances[role, origin, goal] = steps
        return self._distances[role, origin, goal]


def _stand(deed: Deed) -> int:
    return shift(deed.target, -deed.offset)


def _continues(deed: Deed, earlier: Deed) -> bool:
    return deed.kind is PUSH and earlier.kind is PUSH and deed.target == shift(earlier.target, earlier.offset)


def _undoes(deed: Deed, earlier: Deed) -> bool:
    if _continues(deed, earlier):
        return deed.offset == -earlier.offset
    return (earlier.kind, deed.kind) in ((THROW, THROW), (DROP, WARP))
