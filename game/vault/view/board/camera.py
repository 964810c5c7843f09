"""How large a level is shown and, if it does not fit, which part."""

from collections.abc import Sequence

from game.ui.box import Box, Point
from game.ui.motion import lerp
from game.ui.ui import Ui
from game.vault.level import Level
from game.vault.view.board.picture import Grid

_LARGEST_TILE = 84
_SMALLEST_TILE = 30
_SCROLLING_TILE = 44
# The share of the viewport, around its middle, in which heroes walk without moving it.
_STILL_ZONE = 0.36
_PAN_TILES = 2
_GLIDE = 0.25


class Camera:
    def __init__(self, level: Level) -> None:
        self.overview = False  # the whole level, however small that makes it
        self.scrolls = False
        self._size = level.width, level.height
        self._centre: Point | None = None
        self._glide: tuple[Point, float] = (0, 0), -_GLIDE
        self._followed: Sequence[Point] = ()

    def frame(self, ui: Ui, box: Box, followed: Sequence[Point]) -> tuple[Grid, Box]:
        """The grid, and the part of the box that it fills. Of those followed, the first matters most."""
        width, height = self._size
        fit = min(box.w / width, box.h / height, _LARGEST_TILE)
        self.scrolls = fit < _SMALLEST_TILE
        tile = ui.snap(_SCROLLING_TILE if self.scrolls and not self.overview else fit)
        viewport = box.centred(min(box.w, width * tile), min(box.h, height * tile))
        if not self.scrolls or self.overview:
            return Grid(viewport.x, viewport.y, tile), viewport
        x, y = self._aim(ui, viewport, tile, followed)
        return Grid(viewport.cx - (x + 0.5) * tile, viewport.cy - (y + 0.5) * tile, tile), viewport

    def look_at(self, ui: Ui, spot: Point) -> None:
        """Until those followed move again."""
        if self._centre is not None:
            self._glide, self._centre = (self._shown(ui, self._centre), ui.now), spot

    def _shown(self, ui: Ui, centre: Point) -> Point:
        start, began = self._glide
        share = ui.progress(began, _GLIDE)
        return lerp(start[0], centre[0], share), lerp(start[1], centre[1], share)

    def _aim(self, ui: Ui, viewport: Box, tile: float, followed: Sequence[Point]) -> Point:
        span = viewport.w / tile, viewport.h / tile
        if self._centre is None:
            self._centre = followed[0] if followed else (0, 0)
        right, up = ui.wheel(viewport)
        if right or up:
            self.look_at(ui, (self._centre[0] + right * _PAN_TILES, self._centre[1] - up * _PAN_TILES))
        if followed != self._followed:
            self._followed = followed
            x, y = (self._following(self._centre[axis], span[axis], axis) for axis in (0, 1))
            if abs(x - self._centre[0]) + abs(y - self._centre[1]) > 1:
                self.look_at(ui, (x, y))
            self._centre = x, y
        x, y = (
            max(span[axis] / 2, min(self._size[axis] - span[axis] / 2, self._centre[axis] + 0.5)) - 0.5
            for axis in (0, 1)
        )
        self._centre = x, y
        return self._shown(ui, self._centre)

    def _following(self, centre: float, span: float, axis: int) -> float:
        places = [point[axis] for point in self._followed]
        if not places:
            return centre
        if max(places) - min(places) > span - 3:
            del places[1:]
        reach = max(span * _STILL_ZONE, max(places) - min(places)) / 2
        return max(max(places) - reach, min(min(places) + reach, centre))
