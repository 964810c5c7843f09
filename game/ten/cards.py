"""The forty cards. A card is a number: ten times its suit, plus its rank."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal, get_args

Card = int
SuitName = Literal["♣", "♢", "♡", "♠"]

SUITS: tuple[SuitName, ...] = get_args(SuitName)
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANKS = ("5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
FIVE, TEN, JACK, QUEEN, KING, ACE = 0, 5, 6, 7, 8, 9
RANK_POINTS = (5, 0, 0, 0, 0, 10, 0, 0, 0, 10)
_RANK_WORDS = {JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}
DECK = range(40)
HAND_SIZE = 10

NAMES = tuple(suit + rank for suit in SUITS for rank in RANKS)
BY_NAME = {name: card for card, name in enumerate(NAMES)}


def suit_of(card: Card) -> int:
    return card // 10


def rank_of(card: Card) -> int:
    return card % 10


def whole_suit(suit: int) -> range:
    return range(suit * 10, suit * 10 + 10)


def in_suit(cards: Iterable[Card], suit: int) -> list[Card]:
    return [card for card in cards if card // 10 == suit]


def points(*cards: Card) -> int:
    return sum(RANK_POINTS[card % 10] for card in cards)


def names(cards: Iterable[Card]) -> list[str]:
    return [NAMES[card] for card in cards]


def spelled(card: Card) -> str:
    """Such as "queen of hearts"."""
    rank = rank_of(card)
    return f"{_RANK_WORDS.get(rank, RANKS[rank])} of {SUIT_NAMES[suit_of(card)]}"


def named(card_names: Iterable[str]) -> list[Card]:
    return [BY_NAME[name] for name in card_names]


def shuffled_hands(random: Random) -> list[list[Card]]:
    deck: Sequence[Card] = random.sample(DECK, len(DECK))
    return [sorted(deck[seat::4]) for seat in range(4)]
