from itertools import product

import pygame
import pytest

from game.ui import sprites, theme
from game.ui.cards import RANKS, SUITS, card_back, card_face, card_height


@pytest.fixture(autouse=True)
def _pygame():
    pygame.display.init()
    pygame.font.init()


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def count(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (6, 6, 6)).count()


def test_a_fanned_hand_shows_enough_to_tell_every_card_apart():
    cards = [card_face(rank, suit, 60) for rank, suit in product(RANKS, SUITS)] + [card_back(60)]
    assert len({pixels(card.subsurface(0, 0, 18, 34)) for card in cards}) == 53


@pytest.mark.parametrize("width", [1, 7, 33, 100, 107, 321])
def test_cards_have_the_size_asked_for(width):
    sizes = {
        card.size for card in (card_face("10", "♡", width), card_face("K", "♣", width), card_back(width))
    }
    assert sizes == {(width, card_height(width))}
    assert card_height(width) == pytest.approx(1.4 * width, abs=1)


def test_cards_are_opaque_with_round_corners():
    for card in (card_face("Q", "♠", 100), card_back(100)):
        assert card.get_at((0, 0)).a == card.get_at((99, 139)).a == 0
        assert pygame.surfarray.array_alpha(card)[5:-5, 5:-5].min() >= 250


@pytest.mark.parametrize(("suit", "red"), [("♠", False), ("♡", True), ("♢", True), ("♣", False)])
def test_each_suit_has_its_colour(suit, red):
    card = card_face("7", suit, 100)
    assert (count(card, theme.RED) > 500, count(card, theme.INK) > 500) == (red, not red)


def test_court_cards_show_an_avatar_in_a_gold_trimmed_hat():
    for name, suit in SUITS.items():
        for rank, avatar in suit.court.items():
            assert sprites.exists(f"avatar-{avatar}")
            assert count(card_face(rank, name, 200).subsurface(70, 90, 100, 55), theme.GOLD) > 30


def test_cards_are_drawn_once():
    assert card_face("A", "♠", 90) is card_face("A", "♠", 90)
    assert card_back(90) is card_back(90)


@pytest.mark.parametrize(("rank", "suit"), [("11", "♠"), ("A", "spades")])
def test_an_unknown_card_is_named(rank, suit):
    with pytest.raises(ValueError, match=f"rank '{rank}' and suit '{suit}'"):
        card_face(rank, suit, 100)
