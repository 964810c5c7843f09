"""Tells the blanks around a ragged picture from the floor inside it."""

from collections.abc import Iterable, Iterator

from game.vault.board import cells
from game.vault.level import Spot


class Outline:
    """A picture with a margin of one blank all round, as bit masks."""

    def __init__(self, rows: list[str], blanks: str) -> None:
        self._stride = stride = len(rows[0]) + 2
        self._text = "".join(f" {row}".ljust(stride) for row in ["", *rows, ""])[::-1]
        self._characters = set(self._text)
        self._blank = self.mask(blanks)
        self.picture = sum((1 << stride - 2) - 1 << stride * (y + 1) + 1 for y in range(len(rows)))
        self.margin = (1 << len(self._text)) - 1 ^ self.picture
        self.outside = self.flood(self.margin, self._blank)

    def mask(self, characters: Iterable[str]) -> int:
        bits = dict.fromkeys(map(ord, self._characters), "0") | dict.fromkeys(map(ord, characters), "1")
        return int(self._text.translate(bits), 2)

    def around(self, mask: int) -> int:
        return mask << 1 | mask >> 1 | mask << self._stride | mask >> self._stride

    def flood(self, mask: int, through: int) -> int:
        while (grown := mask | self.around(mask) & through) != mask:
            mask = grown
        return mask

    def spots(self, mask: int) -> Iterator[Spot]:
        for cell in cells(mask & self.picture):
            y, x = divmod(cell, self._stride)
            yield x - 1, y - 1

    def gap(self, exposed: int) -> Spot:
        """Where the outside gets in, on the shortest way from these tiles to the margin."""
        rings, seen = [exposed], exposed
        while not rings[-1] & self.margin:
            rings.append(self.around(rings[-1]) & self.outside & ~seen)
            seen |= rings[-1]
        way: list[int] = []
        for ring in reversed(rings):
            options = ring & (self.around(way[-1]) if way else self.margin)
            way.append(options & -options)
        drawn = self.picture & ~self._blank
        between = drawn << 1 & drawn >> 1 | drawn << self._stride & drawn >> self._stride
        preferred = (between & self.picture, self.around(drawn) & self.picture, self.picture)
        marks = (step for wanted in preferred for step in way if step & wanted)
        return next(self.spots(next(marks)))
