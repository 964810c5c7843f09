"""Plays thousands of deals to their end at once, with all hands open.

A set of cards is a 40-bit mask, and an array holds one for each deal. Suits are swapped so that trumps have
the top ten bits: of two disjoint sets that may take a trick, the greater number then holds the winning card.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from game.ten.cards import ACE, FIVE, JACK, KING, QUEEN, RANK_POINTS, TEN, Card

Masks = NDArray[np.int64]

SUIT = 1023
SHIFTS = np.arange(0, 40, 10)[:, None]
SUIT_MASKS = SUIT << SHIFTS
TRUMPS = SUIT << 30
_CARD = (1 << 40) - 1
_EVERY_SUIT = 1 | 1 << 10 | 1 << 20 | 1 << 30
_FIVES, _TENS, _ACES = (_EVERY_SUIT << rank for rank in (FIVE, TEN, ACE))
_COURTS = _EVERY_SUIT * (1 << JACK | 1 << QUEEN | 1 << KING)
_IS_TRUMP = np.array([[False], [False], [False], [True]])
_IS_SIDE = ~_IS_TRUMP

# Whether each of the 1,024 holdings in a suit has each rank.
_HOLDINGS = (np.arange(SUIT + 1)[:, None] >> np.arange(10) & 1).astype(bool)

# What a player wants from a card, and what each rank costs for that purpose in a side suit and in trumps.
_THROW, _GIVE, _WIN = 0, 1, 2
_COSTS = (
    ((20, 2, 3, 4, 5, 36, 8, 10, 14, 50), (44, 30, 31, 32, 33, 60, 38, 40, 42, 90)),
    ((8, 20, 21, 22, 23, 0, 26, 28, 32, 27), (41, 50, 51, 52, 53, 40, 56, 57, 58, 90)),
    ((2, 3, 4, 5, 6, 0, 7, 8, 9, 1), (1, 2, 3, 4, 5, 0, 6, 7, 8, 9)),
)


def _preferences() -> Masks:
    """For each purpose, suit and holding: the best card, under its cost, so that the least entry wins."""
    costs = np.array([[side, side, side, trump] for side, trump in _COSTS])
    cards = 1 << (SHIFTS + np.arange(10))
    # Throwing from a short suit brings a void nearer.
    lengths = _HOLDINGS.sum(axis=1)[:, None]
    entries = (costs[:, :, None, :] + lengths) << 40 | cards[None, :, None, :]
    table: Masks = np.where(_HOLDINGS, entries, 1 << 60).min(axis=3).ravel()
    return table


_PREFERENCES = _preferences()
_SUIT_ROWS = np.arange(4)[:, None] << 10


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def with_trumps_on_top(masks: Masks, trump: int | Masks) -> Masks:
    shift = trump * 10
    difference = (masks >> shift ^ masks >> 30) & SUIT
    swapped: Masks = masks ^ (difference << shift | difference << 30)
    return swapped


def from_seat(hands: Masks, first: Masks) -> Masks:
    """Each deal's four hands in order of play, starting from its own seat in `first`."""
    count = hands.shape[1]
    places: Masks = ((np.arange(4)[:, None] + first) & 3) * count + np.arange(count)
    return hands.take(places)


def play_out(hands: Masks, tricks: int, opening: Sequence[Masks] = ()) -> Masks:
    """The points that the first hand's team takes in the remaining tricks.

    `hands` has a row for each seat, starting from the leader, and still holds the `opening` cards, which
    begin the first trick. Without any, the leader opens the deal with a trump.
    """
    hands = hands.copy()
    won = np.zeros_like(hands[0])
    ours = np.ones(len(won), bool)
    for trick in range(tricks):
        if trick == 0:
            given = opening or [_lead(hands, only_trumps=True)]
        else:
            given = list(hands) if trick == tricks - 1 else [_lead(hands)]
        cards, winner = _play_trick(hands, given)
        ours ^= (winner & 1).astype(bool)
        won |= cards * ours
        hands = from_seat(hands & ~cards, winner)
    return _points(won)


def _points(cards: Masks) -> Masks:
    fives, tens = np.bitwise_count(cards & _FIVES), np.bitwise_count(cards & (_TENS | _ACES))
    points: Masks = (fives * RANK_POINTS[FIVE] + tens * RANK_POINTS[TEN]).astype(np.int64)
    return points


def _highest(cards: Masks) -> Masks:
    # A float without its mantissa is the highest bit.
    return (cards.astype(np.float64).view(np.int64) & 0x7FF << 52).view(np.float64).astype(np.int64)


def _preferred(cards: Masks, purpose: Masks) -> Masks:
    """Of `cards`, the entry in `_PREFERENCES` for each suit."""
    rows: Masks = (cards >> SHIFTS & SUIT) + _SUIT_ROWS + (purpose << 12)
    return _PREFERENCES.take(rows)


def _aim(cards: Masks, arms: Masks, friend: Masks, foes: Masks) -> tuple[Masks, Masks]:
    """Which cards to choose among, and to what purpose: give to the partner's trick, win it, or throw."""
    safe = friend > foes
    wins = (arms > foes) & ~safe
    return np.where(wins, arms & -_highest(foes | 1), cards), safe + wins * _WIN


def _play_trick(hands: Masks, given: Sequence[Masks]) -> tuple[Masks, Masks]:
    """The four cards as one set, and which of the four hands takes them."""
    lead = given[0]
    led = SUIT << np.bitwise_count(lead - 1).astype(np.int64) // 10 * 10
    following = hands & led
    void = following == 0
    legal = following | hands * void
    # What each hand could take the trick with; once it has played, what it did.
    contenders = led | TRUMPS
    arms = legal & contenders
    played = np.zeros_like(lead)
    for place, card in enumerate(given):
        arms[place] = card & contenders
        played |= card
    for place in range(len(given), 4):
        foes = arms[place - 1] | arms[(place + 1) % 4]
        choices, purpose = _aim(legal[place], arms[place], arms[place ^ 2], foes)
        if place == 2:
            # Third hand high, or the last would win with the ten.
            courts = following[2] & _COURTS
            covers = (purpose == _THROW) & (courts != 0) & (following[3] & _TENS > arms[0] | arms[1])
            choices = np.where(covers, courts, choices)
        card = _preferred(choices, purpose).min(axis=0) & _CARD
        arms[place] = card & contenders
        played |= card
    odd = arms[1] | arms[3] > arms[0] | arms[2]
    late = arms[2] | arms[3] > arms[0] | arms[1]
    return played, odd + late * 2


def _lead(hands: Masks, only_trumps: bool = False) -> Masks:
    """Picks a card in each suit as if following, then the suit with the most to be said for it."""
    suits = hands[:, None, :] & SUIT_MASKS
    lengths = np.bitwise_count(suits)
    void = lengths == 0
    mine = suits[0]
    left, friend, right = suits[1:] | suits[1:, 3:] * void[1:]
    foes = left | right
    choices, purpose = _aim(mine, mine, friend * (friend > mine), foes)
    cards = _preferred(choices, purpose) & _CARD
    if only_trumps:
        trumps: Masks = cards[3]
        return trumps

    our_trumps = np.maximum(lengths[0, 3], lengths[2, 3])
    their_trumps = np.maximum(lengths[1, 3], lengths[3, 3])
    drawing = _IS_TRUMP & (their_trumps > 0)
    loses = purpose == _THROW
    ours = ~loses
    side_ours = ours & _IS_SIDE
    big = suits & (_TENS | _ACES) != 0
    single = lengths == 1
    bare = single & big
    will_ruff = single & ~void[:, 3:] & _IS_SIDE
    ruffed = loses & (foes > SUIT_MASKS[2]) & _IS_SIDE
    # Each weight is eight times the points that its feature was found to gain, over played-out deals.
    reasons = [
        (7, side_ours),
        (5, side_ours & (purpose == _GIVE) & void[2]),
        (2, side_ours & big[2]),
        (-6, side_ours & (their_trumps > 0)),
        (12, ours & (bare[1] | bare[3])),
        (-7, ruffed),
        (-13, ruffed & bare[2]),
        (-14, loses & (cards & (_TENS | _ACES) != 0)),
        (-6, loses & (cards & _FIVES != 0)),
        (-4, loses & ((suits[1] | suits[3]) & _TENS != 0)),
        (-8, loses & bare[2]),
        (4, will_ruff[0]),
        (3, will_ruff[2]),
        (-5, _IS_TRUMP & (their_trumps == 0)),
        (11, drawing & ours),
        (6, drawing & (our_trumps > their_trumps)),
        (-12, drawing & (our_trumps < their_trumps)),
        (10, drawing & ~(void[1] | void[3])),
        (-12, drawing & ~void[2]),
    ]
    weights, features = zip(*reasons, strict=True)
    score = np.einsum("f,fsd->sd", np.array(weights, np.int8), np.array(features).view(np.int8))
    best: Masks = ((score.astype(np.int64) + 128 << 40 | cards) * ~void[0]).max(axis=0) & _CARD
    return best
