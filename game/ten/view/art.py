"""The pictures that the game's screens share: the table, cards, suits and team badges."""

from functools import partial
from typing import Literal

from pygame import Surface

from game.ten.cards import RANKS, SUIT_NAMES, SUITS, Card, rank_of, suit_of
from game.ui import cards, sprites, theme
from game.ui.box import Box, Point
from game.ui.ui import Ui

Look = Literal["plain", "dim", "legal", "chosen", "advised"]

TEAM_COLOURS = (theme.GOLD, theme.SKY)
TEAM_ICONS = ("star", "moon")
TEAM_NAMES = ("Stars", "Moons")
CARD_RATIO = 1.4

_RIMS = {"legal": theme.GOLD, "chosen": theme.CORAL, "advised": theme.MINT}
_DIM = "#BCC8C2"
_MARGIN = 9  # around a baked card, for its shadow


def draw_table(ui: Ui, box: Box) -> None:
    """Felt in a wooden rim. The rim's lip and its shadow fall below the box."""
    w, h, rim, margin = box.w, box.h, box.h * 0.042, 30

    def oval(inset: float, paint: str, drop: float = 0) -> str:
        place = f'x="{margin + inset}" y="{margin + inset + drop}" rx="{h * 0.45 - inset}"'
        return f'<rect {place} width="{w - 2 * inset}" height="{h - 2 * inset}" {paint}/>'

    centre = f'cx="{margin + w / 2}" cy="{margin + h * 0.45}"'
    body = (
        f'<defs><radialGradient id="felt" gradientUnits="userSpaceOnUse" {centre} r="{w / 2}">'
        '<stop offset="0" stop-color="#22795F"/><stop offset="1" stop-color="#114B3E"/>'
        "</radialGradient></defs>"
        + oval(-9, f'fill="{theme.SHADOW}" opacity="0.14"', 14)
        + oval(-4, f'fill="{theme.SHADOW}" opacity="0.18"', 14)
        + oval(0, 'fill="#6B3D24"', 12)
        + oval(0, f'fill="{theme.WOOD}"')
        + oval(rim / 3, 'fill="none" stroke="#D59663" stroke-width="2.5"')
        + oval(rim, 'fill="#0D3A30"')
        + oval(rim + 4, 'fill="url(#felt)"')
        + oval(
            rim * 2.25, 'fill="none" stroke="#B9B75C" stroke-width="1.6" stroke-dasharray="4 7" opacity="0.4"'
        )
        + f'<circle {centre} r="{h * 0.245}" fill="none" stroke="#fff" stroke-width="2" opacity="0.08"/>'
    )
    ui.svg(body, box.inset(-margin))


def card_picture(ui: Ui, card: Card | None, width: float, angle: float = 0, dim: bool = False) -> Surface:
    """With its shadow. None is a card's back."""
    key = ("ten card", card, width, angle, dim)
    picture: Surface | None = ui.cache.get(key)
    if picture is None:
        if dim:
            picture = sprites.tinted(card_picture(ui, card, width, angle), _DIM)
        elif angle:
            picture = sprites.turned(card_picture(ui, card, width), angle, 1)
        else:
            picture = ui.bake(key, _padded(width), partial(_draw_upright, ui, card))
        ui.cache.put(key, picture)
    return picture


def _padded(width: float) -> Point:
    return width + 2 * _MARGIN, width * CARD_RATIO + 2 * _MARGIN


def _draw_upright(ui: Ui, card: Card | None, box: Box) -> None:
    body = box.inset(_MARGIN)
    pixels = max(1, round(body.w * ui.scale))
    ui.panel(body.inset(1), theme.Skin(theme.SHADOW, body.w / 10, shadow=4))
    if card is None:
        ui.image(cards.card_back(pixels), body.centre)
    else:
        ui.image(cards.card_face(RANKS[rank_of(card)], SUITS[suit_of(card)], pixels), body.centre)
        ui.rect(body, None, body.w / 10, theme.translucent(theme.INK, 0.3), 1.2)


def draw_card(
    ui: Ui,
    card: Card | None,
    centre: Point,
    width: float,
    angle: float = 0,
    look: Look = "plain",
    opacity: float = 1,
) -> None:
    ui.image(card_picture(ui, card, width, angle, look == "dim"), centre, opacity=opacity)
    if look in _RIMS:

        def draw_rim(box: Box) -> None:
            ui.rect(box, None, width / 10 + 1.5, _RIMS[look], 4 if look == "legal" else 6)

        rim = ui.bake(("ten rim", look), (width + 3, width * CARD_RATIO + 3), draw_rim)
        ui.image(rim, centre, angle=angle, opacity=opacity)


def draw_suit(ui: Ui, suit: int, centre: Point, size: float, opacity: float = 1) -> None:
    ui.sprite(f"suit-{SUIT_NAMES[suit]}", Box.around(centre, size), opacity=opacity)


def draw_suit_medal(ui: Ui, suit: int | None, centre: Point, size: float) -> None:
    """The trump suit in a ring, or a question mark until it is known."""
    colour = theme.MUTED if suit is None else cards.SUITS[SUITS[suit]].colour
    ui.circle(centre, size / 2, theme.WHITE, colour, max(2, size / 26))
    if suit is None:
        ui.text("?", Box.around(centre, size), theme.display(size * 0.55), colour, "centre")
    else:
        draw_suit(ui, suit, centre, size * 0.74)


def draw_small_card(ui: Ui, card: Card, box: Box, crowned: bool = False) -> None:
    """Rank over suit, for where a whole face would be too fine to read."""
    suit = suit_of(card)
    ui.rect(box, theme.CREAM, 7, theme.GOLD if crowned else None, 3)
    rank_box = Box(box.x, box.y + box.h * 0.1, box.w, box.h * 0.38)
    ui.text(RANKS[rank_of(card)], rank_box, theme.display(22), cards.SUITS[SUITS[suit]].colour, "centre")
    draw_suit(ui, suit, (box.cx, box.y + box.h * 0.7), 27)
    if crowned:
        ui.sprite("crown", Box.around((box.cx, box.y - 2), 24))


def draw_team(ui: Ui, team: int, centre: Point, size: float = 28) -> None:
    def draw(box: Box) -> None:
        ui.circle(box.centre, size / 2, TEAM_COLOURS[team], theme.INK)
        ui.icon(TEAM_ICONS[team], box.centre, size * 0.58, theme.INK)

    ui.layer(("ten team", team), Box.around(centre, size), draw)


def draw_progress(ui: Ui, box: Box, share: float, team: int) -> None:
    ui.rect(box, theme.SAND, box.h / 2)
    if share > 0:
        width = box.h + (box.w - box.h) * min(share, 1)
        ui.rect((box.x, box.y, width, box.h), TEAM_COLOURS[team], box.h / 2, theme.INK, 1.5)
