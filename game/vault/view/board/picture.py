"""A board on the screen: painted in blocks, of which only the visible and the changed cost anything."""

from collections.abc import Iterable
from itertools import product
from math import floor
from typing import NamedTuple

from pygame import Rect, Surface

from game.ui.box import Box, Point
from game.ui.motion import Motion
from game.ui.painter import Painter
from game.vault.level import Level, Spot, Thing, Tile
from game.vault.rules import Position
from game.vault.view.board.art import TileArt
from game.vault.view.board.scenery import Scenery
from game.vault.view.board.wiring import route_wires

_BLOCK_PIXELS = 280
_MIN_BLOCK, _MAX_BLOCK = 3, 12
_AHEAD = 2  # tiles
_SMALLEST_FLICKER = 26
_FLICKER = (0, 0.5, 1, 1, 0.5, 0)
_FLICKER_SECONDS = 1.6 / len(_FLICKER)


class Grid(NamedTuple):
    """Where a board lies. `tile` must be whole pixels: see `Painter.snap`."""

    x: float
    y: float
    tile: float

    def box(self, spot: Point) -> Box:
        return Box(self.x + spot[0] * self.tile, self.y + spot[1] * self.tile, self.tile, self.tile)

    def centre(self, spot: Point) -> Point:
        return self.x + (spot[0] + 0.5) * self.tile, self.y + (spot[1] + 0.5) * self.tile

    def spot_at(self, point: Point) -> Spot:
        return floor((point[0] - self.x) / self.tile), floor((point[1] - self.y) / self.tile)

    def art(self, ui: Painter) -> TileArt:
        return TileArt.at(ui, max(1, round(self.tile * ui.scale)))


class _Block(NamedTuple):
    picture: Surface
    middle: Point
    torches: list[Spot]


class BoardPicture:
    def __init__(self, level: Level, position: Position | None = None, stair_wires: bool = False) -> None:
        self.scenery = Scenery(level, position, route_wires(level, stair_wires))
        self._stair_wires = stair_wires
        self._blocks: dict[Spot, _Block] = {}
        self._stale: dict[Spot, Rect] = {}  # the tiles of each block that must be painted again
        self._pixels = 0
        self._span = _MIN_BLOCK

    def show(self, level: Level, position: Position | None = None) -> None:
        """Changes to another level or position. Showing the same draft again is free."""
        before = self.scenery
        if level is before.level and position is None and before.draft:
            return
        wires = before.wires if level is before.level else route_wires(level, self._stair_wires)
        self.scenery = after = Scenery(level, position, wires)
        same_size = (level.width, level.height) == (before.level.width, before.level.height)
        if same_size and before.draft == after.draft:
            self._repaint(after.differences(before))
        else:
            self._blocks.clear()

    def put(self, spot: Spot, value: Tile | Thing) -> None:
        self._repaint(self.scenery.put(spot, value))

    def _repaint(self, spots: Iterable[Spot]) -> None:
        span, blocks, stale = self._span, self._blocks, self._stale
        for x, y in spots if blocks else ():
            # Sprites and glows reach into the tiles around.
            around = Rect(x - 1, y - 1, 3, 3)
            for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
                if (place := ((x + dx) // span, (y + dy) // span)) in blocks:
                    stale[place] = around.union(stale.get(place, around))

    def draw(self, ui: Motion, grid: Grid, viewport: Box) -> None:
        art = grid.art(ui)
        if art.pixels != self._pixels:
            self._pixels, self._blocks = art.pixels, {}
            self._span = max(_MIN_BLOCK, min(_MAX_BLOCK, _BLOCK_PIXELS // art.pixels))
        shown, near = (
            self._blocks_in(grid, viewport),
            self._blocks_in(grid, viewport.inset(-_AHEAD * grid.tile)),
        )
        if len(self._blocks) > len(near) + 12:
            self._blocks = {place: self._blocks[place] for place in near if place in self._blocks}
        # One block a frame is painted before it comes into view, rather than a whole row as it does.
        missing = [place for place in shown if place not in self._blocks]
        for place in missing or [place for place in near if place not in self._blocks][:1]:
            self._blocks[place] = self._paint(art, place)
        for place in self._stale.keys() & shown:
            self._blocks[place] = self._mend(art, place, self._stale.pop(place))
        # Measured from one whole pixel, blocks meet without seams.
        grid = Grid(*ui.units(ui.pixels(grid.box((0, 0)))[:2]), art.pixels / ui.scale)
        torches = []
        level = self.scenery.level
        with ui.clipped(viewport):
            ui.covered((grid.x, grid.y, level.width * grid.tile, level.height * grid.tile))
            for place in shown:
                block = self._blocks[place]
                ui.image(block.picture, grid.centre(block.middle))
                torches += block.torches
            if torches and grid.tile >= _SMALLEST_FLICKER and not ui.reduced_motion:
                _flicker(ui, grid, torches)

    def _blocks_in(self, grid: Grid, box: Box) -> list[Spot]:
        level, span = self.scenery.level, self._span
        left, top = grid.spot_at((box.x, box.y))
        right, bottom = grid.spot_at((box.right, box.bottom))
        columns = range(max(0, left) // span, min(right, level.width - 1) // span + 1)
        rows = range(max(0, top) // span, min(bottom, level.height - 1) // span + 1)
        return [(column, row) for row in rows for column in columns]

    def _area(self, place: Spot) -> Rect:
        level, span = self.scenery.level, self._span
        return Rect(place[0] * span, place[1] * span, span, span).clip(0, 0, level.width, level.height)

    def _torches(self, area: Rect) -> list[Spot]:
        spots = product(range(area.left, area.right), range(area.top, area.bottom))
        return [spot for spot in spots if self.scenery.has_torch(*spot)]

    def _paint(self, art: TileArt, place: Spot) -> _Block:
        self._stale.pop(place, None)
        area = self._area(place)
        middle = area.x + (area.w - 1) / 2, area.y + (area.h - 1) / 2
        return _Block(self.scenery.paint(art, area), middle, self._torches(area))

    def _mend(self, art: TileArt, place: Spot, stale: Rect) -> _Block:
        """On a copy, since a surface that has been drawn must not change."""
        block, area = self._blocks[place], self._area(place)
        stale, picture = stale.clip(area), block.picture.copy()
        corner = (stale.x - area.x) * art.pixels, (stale.y - area.y) * art.pixels
        picture.blit(self.scenery.paint(art, stale), corner)
        kept = [spot for spot in block.torches if not stale.collidepoint(spot)]
        return _Block(picture, block.middle, sorted(kept + self._torches(stale)))


def _flicker(ui: Motion, grid: Grid, torches: list[Spot]) -> None:
    """In few steps, since it is all that a still screen has to draw."""
    art, step = grid.art(ui), int(ui.now / _FLICKER_SECONDS)
    ui.wake((step + 1) * _FLICKER_SECONDS - ui.now)
    for x, y in torches:
        if strength := _FLICKER[(step + x + 3 * y) % len(_FLICKER)]:
            ui.image(art.flare(strength), grid.centre((x, y)))
