"""Anti-aliased shapes. pygame's own are jagged, so these are drawn as SVG."""

from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import ceil, cos, dist, inf, sin, tau

import pygame
from pygame import Surface

from game.ui.box import Point
from game.ui.theme import INK, SHADOW, Skin, ink_on

# A source as in a stroke, with its place and size in pixels from the shape's top left corner.
Piece = tuple[Surface | str, int, int, int, int]

# Above this many pixels a shape is a frame around a plain fill, which is far quicker to paint.
_LARGE = 60_000


def blank(w: int, h: int) -> Surface:
    return Surface((max(1, w), max(1, h)), pygame.SRCALPHA)


def native(surface: Surface) -> Surface:
    """In the byte order that SDL blends quickly."""
    return surface.convert(blank(1, 1))


def rasterise(body: str, w: int, h: int, scale: float = 1) -> Surface:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{max(1, w)}" height="{max(1, h)}">'
    svg = f'{head}<g transform="scale({scale})">{body}</g></svg>'
    return native(pygame.image.load(BytesIO(svg.encode()), "shape.svg"))


def svg_paint(part: str, colour: str | None) -> str:
    """The attributes that give an SVG element's "fill" or "stroke" one of our colours."""
    if colour is None:
        return f'{part}="none"'
    return f'{part}="{colour[:7]}" {part}-opacity="{int(colour[7:] or "ff", 16) / 255:.3f}"'


def _rounded(x: float, y: float, w: float, h: float, radius: float, paint: str) -> str:
    radius = max(0, min(radius, w / 2, h / 2))
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius}" {paint}/>'


class Mould:
    """A skin's measures in pixels. Its corners are drawn once, and stretched to any size."""

    def __init__(self, skin: Skin, scale: float, w: int, h: int) -> None:
        self.skin = skin
        self.scale = scale
        self.radius = min(skin.radius * scale, w / 2, h / 2)
        self.lip = round(skin.lip_height * scale) if skin.lip else 0
        self.blur = round(skin.shadow * scale)
        self.drop = round(self.blur * 0.55)
        self.border = max(1, round(skin.border_width * scale)) if skin.border else 0
        corner = ceil(max(self.radius, self.border) + 3 * scale) + self.blur
        self.size = min(w, 2 * corner + 2), min(h, 2 * corner + 2 + self.lip + self.drop)

    def corners(self) -> Surface:
        skin, pad, radius, (w, h) = self.skin, self.blur, self.radius, self.size
        full = w + 2 * pad, h + self.lip + self.drop + 2 * pad
        body = ""
        if skin.lip:
            body += _rounded(pad, pad + self.lip, w, h, radius, svg_paint("fill", skin.lip))
        edge = self.border / 2
        if skin.fill:
            body += _rounded(
                pad + edge,
                pad + edge,
                w - 2 * edge,
                h - 2 * edge,
                radius - edge,
                svg_paint("fill", skin.fill),
            )
        if skin.border:
            stroke = f'fill="none" {svg_paint("stroke", skin.border)} stroke-width="{self.border}"'
            body += _rounded(pad + edge, pad + edge, w - 2 * edge, h - 2 * edge, radius - edge, stroke)
        if skin.shine and w > 2 * radius + 2:
            top, thick = pad + round(3 * self.scale), round(2 * self.scale)
            shine = svg_paint("fill", "#FFFFFF59" if ink_on(skin.fill or INK) == INK else "#FFFFFF21")
            body += _rounded(pad + radius, top, w - 2 * radius, thick, thick, shine)
        shape = rasterise(body, *full)
        if not pad:
            return shape
        shadow = pygame.transform.smoothscale(_shadow(*full, pad, self.drop, round(radius)), full)
        shadow.blit(shape, (0, 0))
        return shadow

    def pieces(self, corners: Surface, w: int, h: int) -> list[Piece]:
        pad = self.blur
        extra_w, extra_h = w - self.size[0], h - self.size[1]
        if extra_h <= 0 or extra_w <= 0 or w * h < _LARGE:
            whole = _heighten(_widen(corners, extra_w), extra_h)
            return [(whole, -pad, -pad, *whole.size)]
        middle_x, middle_y = corners.width // 2, corners.height // 2
        wide = _widen(corners, extra_w)
        top = wide.subsurface(0, 0, wide.width, middle_y)
        bottom = wide.subsurface(0, middle_y, wide.width, wide.height - middle_y)
        side = min(middle_x, pad + self.border + 1)
        y = middle_y - pad
        pieces: list[Piece] = [(top, -pad, -pad, *top.size), (bottom, -pad, y + extra_h, *bottom.size)]
        for x in (0, wide.width - side):
            strip = pygame.transform.scale(wide.subsurface(x, middle_y, side, 1), (side, extra_h))
            pieces.append((strip, x - pad, y, side, extra_h))
        centre = corners.get_at((middle_x, middle_y))
        if centre.a:
            colour = "#" + bytes(centre).hex()[: 6 if centre.a == 255 else 8]
            pieces.append((colour, side - pad, y, wide.width - 2 * side, extra_h))
        return pieces


@lru_cache(128)
def _shadow(w: int, h: int, blur: int, drop: int, radius: int) -> Surface:
    """At a fraction of its size: it is blurred anyway, and blurring is slow."""
    step = max(1, blur / 2.5)
    shadow = blank(round(w / step), round(h / step))
    shadow.fill(SHADOW + "00")
    area = [round(side / step) for side in (blur, blur + drop, w - 2 * blur, h - 2 * blur - drop)]
    pygame.draw.rect(shadow, SHADOW + "5C", area, border_radius=round(radius / step))
    for _ in range(2):
        shadow = pygame.transform.box_blur(shadow, max(1, round(blur / step / 2)))
    return shadow


def _widen(surface: Surface, extra: int) -> Surface:
    if extra <= 0:
        return surface
    (w, h), middle = surface.size, surface.width // 2
    wide = pygame.transform.scale(surface.subsurface(middle, 0, 1, h), (w + extra, h))
    _copy(wide, surface.subsurface(0, 0, middle, h), (0, 0))
    _copy(wide, surface.subsurface(middle, 0, w - middle, h), (middle + extra, 0))
    return wide


def _heighten(surface: Surface, extra: int) -> Surface:
    if extra <= 0:
        return surface
    return pygame.transform.rotate(_widen(pygame.transform.rotate(surface, 90), extra), -90)


def _copy(target: Surface, source: Surface, at: tuple[int, int]) -> None:
    target.fill(0, (at, source.size))
    target.blit(source, at, special_flags=pygame.BLEND_RGBA_ADD)


@lru_cache(64)
def outline(w: float, h: float, radius: float) -> tuple[Point, ...]:
    """A rounded rectangle as a closed run of points, one unit inside its box."""
    radius = min(radius, w / 2 - 1, h / 2 - 1)
    left, top, right, bottom = radius + 1, radius + 1, w - radius - 1, h - radius - 1
    points = [
        (x + radius * cos(angle), y + radius * sin(angle))
        for quarter, (x, y) in enumerate(((right, bottom), (left, bottom), (left, top), (right, top)))
        for angle in ((quarter + step / 8) * tau / 4 for step in range(9))
    ]
    return *points, points[0]


@lru_cache(256)
def pen_path(points: tuple[Point, ...], colour: str, width: float, dash: float) -> str:
    """An SVG line through the points. Dashes are cut here, for SDL's own leave stray streaks."""
    steps = [f"M{points[0][0]:.2f} {points[0][1]:.2f}"]
    length = sum(dist(*pair) for pair in pairwise(points))
    # Stretched so that a whole number of dashes and gaps fits.
    dash = length / (2 * max(1, round(length / dash / 2))) if dash and length else inf
    left, drawing = dash, True
    for (x, y), end in pairwise(points):
        while (way := dist((x, y), end)) > left + 0.01:
            x, y = x + (end[0] - x) * left / way, y + (end[1] - y) * left / way
            steps.append(f"{'L' if drawing else 'M'}{x:.2f} {y:.2f}")
            left, drawing = dash, not drawing
        left -= way
        steps.append(f"{'L' if drawing else 'M'}{end[0]:.2f} {end[1]:.2f}")
    return f'<path d="{"".join(steps)}" {pen(colour, width)}/>'


def pen(colour: str, width: float) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'fill="none" {svg_paint("stroke", colour)} stroke-width="{width}" {ends}'
