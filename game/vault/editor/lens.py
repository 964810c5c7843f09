"""Which part of the level the map shows, and how large."""

from game.ui.box import Box, Point
from game.ui.ui import Ui
from game.vault.level import Level, Spot
from game.vault.view.board.picture import Grid

# Each size has its sprites drawn anew, so there are few.
_SIZES = (3, 4, 6, 8, 10, 13, 16, 20, 24, 28, 32, 36, 40, 44, 48, 56, 68, 84)
_LARGEST_FIT = 56
_OVERSHOOT = 16


class Lens:
    def __init__(self) -> None:
        self.size: int | None = None  # None shows the whole level
        self.middle: Point = (0, 0)  # in tiles
        self.grid = Grid(0, 0, 1)
        self._box = Box(0, 0, 1, 1)
        self._fit = _SIZES[0]

    @property
    def can_zoom_in(self) -> bool:
        return self.size != _SIZES[-1]

    def frame(self, ui: Ui, level: Level, box: Box) -> Grid:
        room = min(box.w / level.width, box.h / level.height, _LARGEST_FIT)
        self._box, self._fit = box, max((size for size in _SIZES if size <= room), default=_SIZES[0])
        if self.size is not None and self.size <= self._fit:
            self.size = None
        tile = ui.snap(self.size or self._fit)

        def held(middle: float, tiles: int, length: float) -> float:
            reach = (length / 2 - _OVERSHOOT) / tile
            return tiles / 2 if tiles * tile <= length else max(reach, min(tiles - reach, middle))

        x, y = self.middle = (
            held(self.middle[0], level.width, box.w),
            held(self.middle[1], level.height, box.h),
        )
        self.grid = Grid(*ui.units(ui.pixels((box.cx - x * tile, box.cy - y * tile, 0, 0))[:2]), tile)
        return self.grid

    def zoom(self, steps: int, about: Point) -> None:
        """The point stays over the same tile."""
        before = self.size or self._fit
        self.size = after = _SIZES[
            max(_SIZES.index(self._fit), min(len(_SIZES) - 1, _SIZES.index(before) + steps))
        ]
        shift = 1 / before - 1 / after
        x, y = self.middle
        self.middle = x + (about[0] - self._box.cx) * shift, y + (about[1] - self._box.cy) * shift

    def pan(self, dx: float, dy: float) -> None:
        self.middle = self.middle[0] + dx / self.grid.tile, self.middle[1] + dy / self.grid.tile

    def reveal(self, spot: Spot) -> None:
        tile, inner = self.grid.box(spot), self._box.inset(self.grid.tile)
        self.pan(
            min(0, tile.x - inner.x) + max(0, tile.right - inner.right),
            min(0, tile.y - inner.y) + max(0, tile.bottom - inner.bottom),
        )
