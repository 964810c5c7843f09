"""How the crates stand towards the pads, on any level: with every door open and every obstacle gone."""

from game.vault.solver.deadlocks import Deadlocks
from game.vault.solver.deeds import Team
from game.vault.solver.terrain import bits
from game.vault.world import PORTER


class Pads:
    def __init__(self, team: Team) -> None:
        self._board = board = team.board
        self._budget = team.budget
        self._room = board.crate_ground | board.barriers
        self._stands = board.ground_by_role[PORTER] | self._room | board.water
        self._live = board.pads
        while (wider := self._one_push_from(self._live)) != self._live:
            self._budget.check()
            self._live = wider
        self._deadlocks = Deadlocks(self._stands, self._room, board.pads, board.stride)

    def too_few(self, crates: int) -> bool:
        """Whether too many crates are stuck, or lost, for every pad to get one."""
        pads = self._board.pads
        if not pads:
            return False
        useful = crates & self._live & (pads | ~self._deadlocks.frozen(crates))
        return useful.bit_count() < pads.bit_count()

    def pushes(self, crates: int) -> int:
        """A guess at the pushes left: each empty pad in turn takes the nearest crate."""
        total, spare = 0, crates & ~self._board.pads
        for reach in bits(self._board.pads & ~crates):
            self._budget.check()
            while not reach & spare and (wider := self._one_push_from(reach)) != reach:
                total, reach = total + 1, wider
            taken = reach & spare
            spare ^= taken & -taken
        return total

    def _one_push_from(self, cells: int) -> int:
        sources = 0
        for way in (1, self._board.stride):
            sources |= cells >> way & self._stands << way | cells << way & self._stands >> way
        return cells | sources & self._room
