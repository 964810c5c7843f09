"""What a hand is worth to the bidder, by rule of thumb: the points that its team may expect to take."""

from collections.abc import Sequence

from game.ten.cards import Card, in_suit, rank_of

# By rank, from the five to the ace, and by the suit's length. They are a least-squares fit to played deals.
BASE = 24.0
TRUMP_RANKS = (5, 4.5, 4.5, 4.5, 4.5, 7, 5.5, 7, 8, 14)
SIDE_RANKS = (-1, 0, 0, 0, 0, -0.5, 0.5, 1, 2.5, 9.5)
SIDE_LENGTHS = (8, 1.5, 0, 0, 0, 0, 0, 0, 0, 0, 0)


def as_trumps(ranks: Sequence[int]) -> float:
    return sum(TRUMP_RANKS[rank] for rank in ranks)


def as_side_suit(ranks: Sequence[int]) -> float:
    return SIDE_LENGTHS[len(ranks)] + sum(SIDE_RANKS[rank] for rank in ranks)


def worth_by_trump(hand: Sequence[Card]) -> list[float]:
    """The hand's worth with each suit as trump."""
    suits = [[rank_of(card) for card in in_suit(hand, suit)] for suit in range(4)]
    sides = [as_side_suit(ranks) for ranks in suits]
    return [BASE + sum(sides) - side + as_trumps(ranks) for ranks, side in zip(suits, sides, strict=True)]


# How far below its worth a sound player stops bidding, against an opponent's bid and over the partner's.
CAUTION = 7
CAUTION_OVER_PARTNER = 20
# Above this, one lost ten fails the bid, however good the hand looks.
HIGHEST_BID = 90
