"""How each widget without input looks: the theme's colours and skins, pictures, portraits and timers."""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from math import ceil

import pygame
from pygame import Surface

from game.ui import sprites, theme
from game.ui.box import Box
from game.ui.cards import card_back, card_face
from game.ui.painter import LINE_HEIGHT, Align
from game.ui.shapes import native
from game.ui.theme import Face, Skin, Style
from game.ui.ui import Ui
from net.pages import widgets
from net.pages.pictures import Picture

BUTTON_COLOURS = {
    "gold": theme.GOLD,
    "mint": theme.MINT,
    "coral": theme.CORAL,
    "plum": theme.PLUM,
    "paper": theme.CREAM,
    "danger": theme.RED,
}
CARD_RATIO = 1 / 1.4
_FACES: dict[str, Face] = {"body": "semibold", "bold": "bold", "heading": "display"}
_ALIGNS: dict[str, Align] = {"start": "left", "centre": "centre", "end": "right"}
_SKINS = {
    "paper": theme.PAPER,
    "dark": theme.DARK,
    "card": Skin(theme.CREAM, 10, shadow=6),
    "flat": theme.ROW,
}
HURRY = 5
_FLICKER = 0.25
_LONGEST_FUSE = 86_400


def colour_of(name: str, default: str) -> str:
    if name in widgets.COLOURS:
        return str(getattr(theme, name.upper()))
    return name or default


def style_of(text: widgets.Text) -> Style:
    return Style(_FACES[text.font], text.size)


def button_style(height: float) -> Style:
    return theme.display(max(16, min(26, round(height * 0.44))))


def skin_of(panel: widgets.Panel) -> Skin:
    skin = _SKINS[panel.style]
    fill = colour_of(panel.colour, skin.fill or theme.CREAM)
    return skin._replace(
        fill=fill,
        radius=skin.radius if panel.radius is None else panel.radius,
        border=colour_of(panel.border, "") or skin.border,
        lip=theme.toy(fill).lip if skin.lip else None,
    )


def draw_text(ui: Ui, text: widgets.Text, box: Box, ink: str) -> None:
    """Shrinks until it fits, and ends in … only if even the smallest size does not."""
    style, colour, align = style_of(text), colour_of(text.colour, ink), _ALIGNS[text.align]
    if text.lines == 1 or box.w < style.size:
        ui.text(text.text, box, style, colour, align, fit=True)
    else:
        if text.lines:
            box = box.centred(box.w, min(box.h, text.lines * style.size * LINE_HEIGHT + 1))
        ui.paragraph(text.text, box, style, colour, align, "middle", fit=True)


def draw_avatar(ui: Ui, avatar: widgets.Avatar, box: Box) -> None:
    if avatar.shape == "disc":
        ui.avatar(avatar.icon % len(theme.AVATARS), box.centre, min(box.w, box.h))
    else:
        ui.layer(("portrait", avatar.icon), box, lambda frame: _portrait(ui, avatar.icon, frame))


def _portrait(ui: Ui, icon: int, box: Box) -> None:
    colour, side = theme.identity(icon), min(box.w, box.h)
    wall = theme.mix(colour, theme.WHITE, 0.35)
    ui.rect(box, wall, side / 20)
    for line in range(1, 7):
        ui.fill((0, box.h * line / 7, box.w, 1.2), theme.mix(wall, theme.INK, 0.12))
    coat = theme.mix(colour, theme.INK, 0.25)
    bust = (
        f'<g transform="translate({box.cx:.1f} {box.h:.1f}) scale({side / 100:.3f})">'
        f'<path d="M-33 0C-31-20-18-29 0-29S31-20 33 0Z" fill="{coat}"/>'
        f'<path d="M-14-29Q0-14 14-29L16-24Q0-9-16-24Z" fill="{theme.CREAM}"/></g>'
    )
    ui.svg(bust, box)
    ui.sprite(theme.avatar_sprite(icon), Box.around((box.cx, box.h - side * 0.52), side * 0.86))


def draw_card(ui: Ui, card: widgets.Card, box: Box) -> None:
    width = round(min(box.w, box.h * CARD_RATIO, 240) * ui.scale)
    if width >= 12:
        ui.image(card_face(card.card[1:], card.card[0], width) if card.card else card_back(width), box.centre)


def draw_fuse(ui: Ui, box: Box, left: float, seconds: float, ink: str = theme.CREAM) -> None:
    """A bar that burns down, and the seconds beside it."""
    if not 0 <= left <= _LONGEST_FUSE:
        return
    label, rest = box.cut_right(min(70, box.w), 22)
    track = rest.centred(max(1, rest.w), min(22, box.h))
    burnt_to = track.x + track.w * min(1, left / seconds if seconds > 0 else 0)
    hurry = left <= HURRY
    ui.rect(track, theme.PLUM, track.h / 2)
    with ui.clipped((track.x, track.y, burnt_to - track.x, track.h)):
        ui.panel(track, Skin(theme.CORAL if hurry else theme.GOLD, track.h / 2, shine=True))
    if left > 0:
        ui.wake(left % _FLICKER or _FLICKER)
        flicker = 0 if ui.reduced_motion else (0, 3, 1, 4)[int(left / _FLICKER) % 4]
        ui.sprite("flame", (burnt_to - 20, track.bottom - 37 - flicker, 40, 40 + flicker), flip=flicker > 2)
    whole = ceil(left)
    shown = f"{whole} s" if whole < 100 else f"{whole // 60}:{whole % 60:02}"
    ui.text(shown, label, theme.display(24), ink, fit=True)


@lru_cache(512)
def _sprite_ratio(name: str) -> float:
    width, height = sprites.load(name, 128, 128).size
    return width / max(1, height)


class Gallery:
    """A config's own pictures and, under any other name, the built-in sprites."""

    def __init__(self, pictures: Mapping[str, Picture]) -> None:
        self._pictures = pictures
        self._decoded: dict[str, Surface] = {}

    def ratio(self, name: str) -> float:
        picture = self._pictures.get(name)
        return picture.width / picture.height if picture else max(0.01, _sprite_ratio(name))

    def draw(self, ui: Ui, name: str, box: Box, tint: str = "", stretch: bool = False) -> None:
        if name not in self._pictures and not stretch:
            ui.sprite(name, box, tint or None)
            return
        ratio = self.ratio(name)
        if not stretch:
            box = box.centred(min(box.w, box.h * ratio), min(box.h, box.w / ratio))
        _, _, width, height = ui.pixels(box)
        key = (self, name, width, height, tint)
        if (surface := ui.cache.get(key)) is None:
            source = self._source(name, max(width, height))
            surface = pygame.transform.smoothscale(source, (max(1, width), max(1, height)))
            ui.cache.put(key, surface := sprites.tinted(surface, tint) if tint else surface)
        ui.image(surface, box.centre)

    def _source(self, name: str, side: int) -> Surface:
        if name not in self._pictures:
            side = min(side, 2048)
            return sprites.load(name, side, side)
        if name not in self._decoded:
            try:
                self._decoded[name] = native(pygame.image.load(BytesIO(self._pictures[name].png), "a.png"))
            except pygame.error:
                self._decoded[name] = sprites.load("icon-warning", 96, 96)
        return self._decoded[name]
