"""Playing cards at any size. The surfaces are cached and shared, so copy one before changing it."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from game.ui import fonts, sprites, theme
from game.ui.shapes import blank


class Suit(NamedTuple):
    sprite: str
    colour: str
    court: dict[str, str]  # The avatar on each court card.


RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {
    "♠": Suit("suit-spades", theme.INK, {"J": "penguin", "Q": "owl", "K": "bear"}),
    "♡": Suit("suit-hearts", theme.RED, {"J": "pig", "Q": "cat", "K": "lion"}),
    "♢": Suit("suit-diamonds", theme.RED, {"J": "otter", "Q": "rabbit", "K": "frog"}),
    "♣": Suit("suit-clubs", theme.INK, {"J": "mouse", "Q": "panda", "K": "fox"}),
}
_HATS = {"J": "hat-jack", "Q": "hat-queen", "K": "hat-king"}
# How much lower a hat sits on the heads that differ from the rest.
_HAT_DROPS = {"rabbit": 5, "frog": -3, "mouse": 3}


def card_height(pixel_width: int) -> int:
    return (pixel_width * 7 + 4) // 5


# Room for a whole deck at three sizes.
@lru_cache(160)
def card_face(rank: str, suit: str, pixel_width: int) -> Surface:
    if rank not in RANKS or suit not in SUITS:
        raise ValueError(
            f"There is no card of rank {rank!r} and suit {suit!r}: "
            f"the ranks are {' '.join(RANKS)} and the suits are {' '.join(SUITS)}"
        )
    pip, colour, court = SUITS[suit]
    card = _paper("card-court" if rank in court else "card-blank", pixel_width)
    if rank in court:
        _place(card, _sprite(card, f"avatar-{court[rank]}", 64), 58, 79)
        _place(card, _sprite(card, _HATS[rank], 64), 58, 77 + _HAT_DROPS.get(court[rank], 0))
    else:
        _place(card, _sprite(card, pip, 84 if rank == "A" else 66), 56, 78)
    index = fonts.render(rank, "display", max(1, round(pixel_width * 0.25)), colour)
    _place(card, index, 21 if rank == "10" else 17, 19)
    small_pip = _sprite(card, pip, 23)
    _place(card, small_pip, 17, 42)
    _place(card, pygame.transform.flip(small_pip, True, True), 83, 122)
    return card


@lru_cache(8)
def card_back(pixel_width: int) -> Surface:
    return _paper("card-back", pixel_width)


# A deck's cards share their paper, pips and hats.
_load = lru_cache(96)(sprites.load)


def _paper(name: str, pixel_width: int) -> Surface:
    # SDL may round a drawing's size up, and every card of one width must have one size.
    card = blank(pixel_width, card_height(pixel_width))
    card.blit(_load(name, *card.size))
    return card


def _sprite(card: Surface, name: str, size: float) -> Surface:
    """`size` is in hundredths of the card's width."""
    side = round(size * card.width / 100)
    return _load(name, side, side)


def _place(card: Surface, picture: Surface, x: float, y: float) -> None:
    """The centre is in hundredths of the card's width."""
    unit = card.width / 100
    card.blit(picture, (round(x * unit - picture.width / 2), round(y * unit - picture.height / 2)))
