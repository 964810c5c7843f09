"""The drawings in assets/sprites, and the wallpaper, at any size."""

from functools import cache
from pathlib import Path

import pygame
from pygame import Surface

from game.folders import ASSETS
from game.ui import theme
from game.ui.shapes import blank, native, rasterise


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in (ASSETS / "sprites").glob("*.svg")}


def exists(name: str) -> bool:
    return name in _files()


def load(name: str, w: int, h: int) -> Surface:
    """As large as fits. A name is looked up, never used as a path; an unknown one draws nothing."""
    if not exists(name) or w < 1 or h < 1:
        return blank(1, 1)
    return native(pygame.image.load_sized_svg(_files()[name], (w, h)))


def tinted(surface: Surface, colour: str) -> Surface:
    copy = surface.copy()
    copy.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def rounded(surface: Surface, radius: float) -> Surface:
    w, h = surface.size
    mask = rasterise(f'<rect width="{w}" height="{h}" rx="{radius}" fill="#fff"/>', w, h)
    mask.blit(surface, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return mask


def turned(surface: Surface, angle: float, zoom: float) -> Surface:
    """Clockwise, in degrees. The clear margin keeps the edges smooth."""
    if zoom == 1 and angle % 90 == 0:
        return pygame.transform.rotate(surface, -angle)
    padded = blank(surface.width + 4, surface.height + 4)
    padded.blit(surface, (2, 2))
    return pygame.transform.rotozoom(padded, -angle, zoom)


def wallpaper(colour: str, size: tuple[int, int], scale: float) -> Surface:
    glow = Surface((33, 19), depth=32)
    for x in range(33):
        for y in range(19):
            distance = min(1.0, (((x - 16) / 21) ** 2 + ((y - 7) / 15) ** 2) ** 0.5)
            glow.set_at((x, y), pygame.Color(colour).lerp(theme.NIGHT, 0.8 * distance**1.3))
    paper = pygame.transform.smoothscale(glow, size)
    marks = [load(f"suit-{suit}", round(17 * scale), round(17 * scale)) for suit in _SUITS]
    for mark in marks:
        mark.fill("#FFFFFF00", special_flags=pygame.BLEND_RGBA_MAX)
        mark.fill(theme.GOLD + "10", special_flags=pygame.BLEND_RGBA_MULT)
    step = 80 * scale
    for column in range(int(size[0] / step) + 2):
        stripe = (round((column + 0.25) * step), 0, round(step / 2), size[1])
        paper.fill((3, 3, 3), stripe, pygame.BLEND_RGB_ADD)
        for row in range(int(size[1] / step) + 2):
            mark = marks[(column + row * 3) % 4]
            paper.blit(mark, mark.get_rect(center=(column * step, (row + column % 2 / 2) * step)))
    return paper


_SUITS = ("spades", "hearts", "clubs", "diamonds")
