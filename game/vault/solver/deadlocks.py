"""What can be ruled out in a warehouse, where every crate must end on a pad."""

from game.vault.solver.terrain import flood


class Deadlocks:
    def __init__(self, floor: int, live: int, pads: int, stride: int) -> None:
        """`live` are the cells from which a lone crate can reach a pad."""
        self._floor, self._live, self._pads, self._stride = floor, live, pads, stride
        self._free_across = floor << 1 & floor >> 1 & (live << 1 | live >> 1)
        self._free_down = floor << stride & floor >> stride & (live << stride | live >> stride)

    def frozen(self, crates: int) -> int:
        """The crates that can never move again, because walls and each other hold them both ways."""
        stride = self._stride
        while movable := crates & (
            self._free_across & ~(crates << 1 | crates >> 1)
            | self._free_down & ~(crates << stride | crates >> stride)
        ):
            crates ^= movable
        return crates

    def urgent(self, crates: int, region: int) -> int:
        """The crates worth pushing now. None of them, if the position is dead.

        A corral is floor that crates fence off from the Porter. If its fence has to move some day, can only
        move inwards, and every such push is possible now, then one of those pushes may as well come first.
        """
        stride, pads = self._stride, self._pads
        hidden = unseen = self._floor & ~(crates | region)
        best = crates
        while unseen:
            corral = flood(unseen & -unseen, hidden, stride)
            unseen &= ~corral
            fence = 0
            while True:
                fence |= (corral << 1 | corral >> 1 | corral << stride | corral >> stride) & crates
                stands, room = self._floor & ~(corral | fence), self._live & ~fence
                pushed = used = targets = 0
                for way in (1, stride):
                    onward, back = stands << way & fence & room >> way, stands >> way & fence & room << way
                    pushed |= onward | back
                    used |= onward >> way | back << way
                    targets |= onward << way | back >> way
                if targets & region:
                    break
                if beyond := used & ~region | targets & ~corral:
                    fence |= beyond & crates
                    corral |= flood(beyond & hidden, hidden, stride)
                    continue
                if (fence & ~pads or corral & pads) and pushed.bit_count() < best.bit_count():
                    best = pushed
                break
        return best
