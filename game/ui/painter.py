"""Drawing in design units. Each call records strokes from cached surfaces; the canvas paints them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil, cos, floor, sin, tau
from typing import Literal

import pygame
from pygame import Surface

from game.ui import fonts, shapes, sprites, theme
from game.ui.box import STAGE, Box, BoxLike, Point
from game.ui.cache import Cache, weight
from game.ui.canvas import MULTIPLY, Stroke, paint
from game.ui.theme import BODY, CREAM, Skin, Style

Align = Literal["left", "centre", "right"]
VerticalAlign = Literal["top", "middle", "bottom"]
_SHARE = {"left": 0, "top": 0, "centre": 0.5, "middle": 0.5, "right": 1, "bottom": 1}
LINE_HEIGHT = 1.28
_SMALLEST_TEXT = 13
# Opaque by its format, and free to paint.
_NOTHING = Surface((0, 0), depth=32)


class Painter:
    """The stage is 1280 by 720 units, centred in the window. `screen` is all of the window."""

    def __init__(self) -> None:
        self.cache = Cache()
        self.texts: list[str] = []  # what this frame says, in the order drawn
        self.scale = 1.0
        self.screen = STAGE
        self._size = (1280, 720)
        self._x = self._y = 0
        self._clip = (0, 0, *self._size)
        self._opacity = 255
        self._strokes: list[Stroke] = []

    def resize(self, size: tuple[int, int]) -> None:
        if size == self._size:
            return
        w, h = self._size = size
        self.scale = scale = max(0.1, min(w / STAGE.w, h / STAGE.h))
        self._x, self._y = round((w - STAGE.w * scale) / 2), round((h - STAGE.h * scale) / 2)
        self.screen = Box(-self._x / scale, -self._y / scale, w / scale, h / scale)
        self.cache.clear()
        self.cache.budget = (24 << 20) + 16 * w * h

    def snap(self, length: float) -> float:
        """The longest length of whole pixels within this one. Tiles of that size meet without seams."""
        return max(1, int(length * self.scale + 1e-6)) / self.scale

    def pixels(self, box: BoxLike) -> tuple[int, int, int, int]:
        x, y, w, h = box
        scale = self.scale
        # A little over a half, so that halves round the same way all along a row of tiles.
        left, top = floor(x * scale + 0.51) + self._x, floor(y * scale + 0.51) + self._y
        return left, top, round(w * scale), round(h * scale)

    def units(self, pixel: Point) -> Point:
        return (pixel[0] - self._x) / self.scale, (pixel[1] - self._y) / self.scale

    def _put(self, source: Surface | str, x: int, y: int, w: int, h: int, opacity: float = 1) -> None:
        left, top, right, bottom = self._clip
        alpha = self._opacity if opacity >= 1 else int(self._opacity * opacity)
        if alpha <= 0 or w <= 0 or h <= 0:
            return
        if x >= left and y >= top and x + w <= right and y + h <= bottom:
            self._strokes.append((source, x, y, w, h, 0, 0, alpha))
            return
        left, top, right, bottom = max(x, left), max(y, top), min(x + w, right), min(y + h, bottom)
        if left < right and top < bottom:
            self._strokes.append((source, left, top, right - left, bottom - top, left - x, top - y, alpha))

    @contextmanager
    def clipped(self, box: BoxLike) -> Iterator[None]:
        x, y, w, h = self.pixels(box)
        before = left, top, right, bottom = self._clip
        self._clip = max(x, left), max(y, top), min(x + w, right), min(y + h, bottom)
        try:
            yield
        finally:
            self._clip = before

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        before = self._opacity
        self._opacity = round(before * max(0, min(1, opacity)))
        try:
            yield
        finally:
            self._opacity = before

    def wallpaper(self, colour: str = theme.WALL_ROOM) -> None:
        paper = self._cached(("wallpaper", colour), sprites.wallpaper, colour, self._size, self.scale)
        self._put(paper, 0, 0, *self._size)

    def fill(self, box: BoxLike, colour: str) -> None:
        self._put(colour, *self.pixels(box))

    def covered(self, box: BoxLike) -> None:
        """Promises that what is drawn next hides the whole box, so that nothing under it is painted."""
        self._put(_NOTHING, *self.pixels(box))

    def dim(self, amount: float = 0.66) -> None:
        """Darkens all that is drawn so far."""
        shade = theme.mix(theme.WHITE, "#140430", round(amount, 2))
        self._strokes.append((shade, 0, 0, *self._size, 0, 0, MULTIPLY))

    def panel(self, box: BoxLike, skin: Skin = theme.PAPER) -> None:
        x, y, w, h = self.pixels(box)
        if w < 1 or h < 1:
            return
        pieces = self.cache.get((skin, w, h))
        if pieces is None:
            mould = shapes.Mould(skin, self.scale, w, h)
            pieces = mould.pieces(self._cached(("corners", skin, mould.size), mould.corners), w, h)
            size = sum(weight(piece[0]) for piece in pieces if isinstance(piece[0], Surface))
            self.cache.put((skin, w, h), pieces, size)
        for source, dx, dy, piece_w, piece_h in pieces:
            self._put(source, x + dx, y + dy, piece_w, piece_h)

    def rect(
        self, box: BoxLike, fill: str | None, radius: float = 14, border: str | None = None, width: float = 2
    ) -> None:
        self.panel(box, Skin(fill, radius, border, width))

    def circle(
        self, centre: Point, radius: float, fill: str | None, border: str | None = None, width: float = 2
    ) -> None:
        box = (centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
        self.panel(box, Skin(fill, 9999, border, width))

    def svg(self, body: str, box: BoxLike, opacity: float = 1) -> None:
        """SVG elements of our own making, measured in units from the box's corner."""
        x, y, w, h = self.pixels(box)
        self._put(self._cached((body, w, h), shapes.rasterise, body, w, h, self.scale), x, y, w, h, opacity)

    def line(self, points: Sequence[Point], colour: str, width: float = 2, dash: float = 0) -> None:
        xs, ys = [x for x, _ in points], [y for _, y in points]
        x, y = min(xs) - width, min(ys) - width
        body = shapes.pen_path(
            tuple((round(px - x, 1), round(py - y, 1)) for px, py in points), colour, width, dash
        )
        self.svg(body, (x, y, max(xs) + width - x, max(ys) + width - y))

    def dashed(self, box: BoxLike, colour: str = theme.MUTED, radius: float = 14) -> None:
        self.svg(shapes.pen_path(shapes.outline(box[2], box[3], radius), colour, 2, 6), box)

    def arc(self, centre: Point, radius: float, share: float, colour: str, width: float = 8) -> None:
        """Part of a ring, clockwise from the top, in 120 steps."""
        angle = min(round(share * 120) / 120, 0.9999) * tau
        if angle > 0:
            reach = radius + width / 2 + 1
            end = f"{reach + radius * sin(angle):.3f} {reach - radius * cos(angle):.3f}"
            path = f"M{reach} {reach - radius}A{radius} {radius} 0 {int(angle > tau / 2)} 1 {end}"
            self.svg(f'<path d="{path}" {shapes.pen(colour, width)}/>', Box.around(centre, 2 * reach))

    def glow(self, centre: Point, radius: float, colour: str = theme.GOLD, opacity: float = 0.4) -> None:
        self.image(
            self._cached(("glow", colour, radius), self._glow, colour, radius), centre, opacity=opacity
        )

    def _glow(self, colour: str, radius: float) -> Surface:
        small = shapes.blank(25, 25)
        for x in range(25):
            for y in range(25):
                strength = max(0, 1 - ((x - 12) ** 2 + (y - 12) ** 2) ** 0.5 / 12)
                small.set_at((x, y), theme.translucent(colour, strength**1.6))
        return pygame.transform.smoothscale(small, (round(2 * radius * self.scale),) * 2)

    def _cached(self, key: Hashable, make: Callable[..., Surface], *arguments: object) -> Surface:
        surface: Surface | None = self.cache.get(key)
        if surface is None:
            surface = make(*arguments)
            self.cache.put(key, surface)
        return surface

    def sprite(
        self,
        name: str,
        box: BoxLike,
        tint: str | None = None,
        *,
        angle: float = 0,
        opacity: float = 1,
        flip: bool = False,
        radius: float = 0,
    ) -> None:
        """As large as fits the box. `tint` multiplies; with `radius` it fills the box and is cut to it."""
        x, y, w, h = self.pixels(box)
        key = (name, w, h, tint, round(angle), flip, radius)
        surface = self.cache.get(key)
        if surface is None:
            surface = self._cached(("sprite", name, w, h), sprites.load, name, w, h)
            if radius and w > 0 and h > 0:
                surface = sprites.rounded(_covering(name, surface, w, h), radius * self.scale)
            if tint:
                surface = sprites.tinted(surface, tint)
            if flip:
                surface = pygame.transform.flip(surface, True, False)
            if round(angle):
                surface = sprites.turned(surface, round(angle), 1)
            self.cache.put(key, surface)
        real_w, real_h = surface.size
        self._put(surface, x + (w - real_w) // 2, y + (h - real_h) // 2, real_w, real_h, opacity)

    def icon(self, name: str, centre: Point, size: float = 22, colour: str = CREAM) -> None:
        self.sprite("icon-" + name, (centre[0] - size / 2, centre[1] - size / 2, size, size), colour)

    def avatar(
        self, icon: int, centre: Point, size: float = 44, *, bot: bool = False, ring: str | None = None
    ) -> None:
        def draw(box: Box) -> None:
            self.circle(box.centre, size / 2, theme.identity(icon, bot), ring, max(2, size / 24))
            self.sprite(theme.avatar_sprite(icon, bot), box.inset(size * 0.04))

        key = ("avatar", icon, bot, ring, size)
        self.image(self.cache.get(key) or self._cached(key, self._bake, (size, size), draw, None), centre)

    def bake(
        self, key: Hashable, size: Point, draw: Callable[[Box], None], background: str | None = None
    ) -> Surface:
        """What `draw` draws in a box at (0, 0), as one cached surface. The key names all that it shows.

        With a background the surface is opaque, and three times quicker to paint.
        """
        return self._cached(("baked", key, size, background), self._bake, size, draw, background)

    def _bake(self, size: Point, draw: Callable[[Box], None], background: str | None) -> Surface:
        w, h = (max(1, round(length * self.scale)) for length in size)
        before = self._strokes, self._x, self._y, self._clip, self._opacity
        strokes: list[Stroke] = []
        self._strokes, self._x, self._y, self._clip, self._opacity = strokes, 0, 0, (0, 0, w, h), 255
        try:
            draw(Box(0, 0, *size))
        finally:
            self._strokes, self._x, self._y, self._clip, self._opacity = before
        surface = Surface((w, h), depth=32) if background else shapes.blank(w, h)
        if background:
            surface.fill(background)
        paint(surface, strokes)
        return surface

    def layer(
        self, key: Hashable, box: BoxLike, draw: Callable[[Box], None], background: str | None = None
    ) -> None:
        """Bakes something that seldom changes, and draws it in the box."""
        surface = self.bake(key, (box[2], box[3]), draw, background)
        self._put(surface, *self.pixels(box)[:2], *surface.size)

    def repeat(self, key: Hashable, draw: Callable[[], object]) -> None:
        """Draws something still that has no controls, or repeats it. The key names what and where."""
        key = ("strokes", key, self._clip, self._opacity, self._x, self._y)
        if (kept := self.cache.get(key)) is None:
            first, said = len(self._strokes), len(self.texts)
            draw()
            strokes = self._strokes[first:]
            size = sum(weight(stroke[0]) for stroke in strokes if isinstance(stroke[0], Surface))
            self.cache.put(key, (strokes, self.texts[said:]), size)
        else:
            self._strokes += kept[0]
            self.texts += kept[1]

    def image(
        self, surface: Surface, centre: Point, *, angle: float = 0, zoom: float = 1, opacity: float = 1
    ) -> None:
        """A surface at the window's resolution, which must not change once it has been drawn."""
        if angle or zoom != 1:
            turn = round(angle * 2) / 2, max(0.02, round(zoom * 50) / 50)
            surface = self._cached((surface, turn), sprites.turned, surface, *turn)
        w, h = surface.size
        x, y = centre[0] * self.scale - w / 2, centre[1] * self.scale - h / 2
        self._put(surface, floor(x + 0.51) + self._x, floor(y + 0.51) + self._y, w, h, opacity)

    def _points(self, style: Style) -> int:
        return max(1, round(style.size * self.scale))

    def measure(self, text: str, style: Style = BODY) -> float:
        """A width that the text fits in."""
        return (fonts.width(text[: fonts.MAX_LINE], style.face, self._points(style)) + 1) / self.scale

    def text(
        self,
        text: str,
        box: BoxLike,
        style: Style = BODY,
        colour: str = CREAM,
        align: Align = "left",
        *,
        fit: bool = False,
    ) -> float:
        """One line, halfway down the box, cut with … unless `fit` can shrink it. Returns its width."""
        if not text:
            return 0
        text = text[: fonts.MAX_LINE]
        self.texts.append(text)
        x, y, w, h = self.pixels(box)
        key = (text, style, colour, w, fit)
        line = self.cache.get(key)
        if line is None:
            size = self._points(style)
            if fit and (full := fonts.width(text, style.face, size)) > w:
                smallest = min(size, max(size * 0.6, _SMALLEST_TEXT * self.scale))
                size = max(ceil(smallest), int(size * w / full - 0.5))
            shown = fonts.shorten(text, style.face, size, w)
            look = (shown, style.face, size, colour)
            line = self._cached(look, fonts.render, *look)
            self.cache.put(key, line)
        line_w, line_h = line.size
        self._put(line, x + int((w - line_w) * _SHARE[align]), y + (h - line_h) // 2, line_w, line_h)
        return float(line_w / self.scale)

    def wrap(self, text: str, width: float, style: Style = BODY) -> tuple[str, ...]:
        return fonts.wrap(text[: fonts.MAX_TEXT], style.face, self._points(style), round(width * self.scale))

    def paragraph_height(self, text: str, width: float, style: Style = BODY) -> float:
        return len(self.wrap(text, width, style)) * style.size * LINE_HEIGHT

    def paragraph(
        self,
        text: str,
        box: BoxLike,
        style: Style = BODY,
        colour: str = CREAM,
        align: Align = "left",
        valign: VerticalAlign = "top",
        *,
        fit: bool = False,
    ) -> float:
        """Wrapped lines, ending in … if they overflow. `fit` first shrinks them. Returns their height."""
        x, y, w, h = box
        while fit and style.size > _SMALLEST_TEXT and self.paragraph_height(text, w, style) > h:
            style = Style(style.face, max(_SMALLEST_TEXT, int(style.size * 0.9)))
        step = style.size * LINE_HEIGHT
        lines = self.wrap(text, w, style)
        count = max(1, int(h / step + 0.05))
        if len(lines) > count:
            lines = (*lines[: count - 1], lines[count - 1].rstrip() + "…")
        y += (h - step * len(lines)) * _SHARE[valign]
        said = len(self.texts)
        for index, line in enumerate(lines):
            self.text(line.rstrip(" "), (x, y + index * step, w, step), style, colour, align)
        self.texts[said:] = [text]
        return step * len(lines)


def _covering(name: str, fitted: Surface, w: int, h: int) -> Surface:
    zoom = max(w / fitted.width, h / fitted.height)
    large = fitted if zoom == 1 else sprites.load(name, ceil(w * zoom) + 1, ceil(h * zoom) + 1)
    cut = shapes.blank(w, h)
    cut.blit(large, large.get_rect(center=(w // 2, h // 2)))
    return cut
