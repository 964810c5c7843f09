"""Guesses at the other three hands: deals that fit the suits shown void, the bids, and the cards chosen."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from game.ten.bots import worth
from game.ten.bots.playout import SHIFTS, SUIT, Masks, mask_of
from game.ten.bots.tells import card_odds
from game.ten.cards import HAND_SIZE, suit_of
from game.ten.rules import LOWEST_BID, PASS, SEATS, Deal, Sight, partner_of

Floats = NDArray[np.float64]

# How loosely people bid, and choose their trump, in points of a hand's worth.
BID_SPREAD = 4.0
TRUMP_SPREAD = 3.0
# The share of bids that are put down to a whim, so that no hand is ruled out.
WHIM = 0.02
# Each attempt makes hundreds of deals. If none fits, someone has broken the rules.
_MOST_ATTEMPTS = 100


def _by_holding(value: Callable[[Sequence[int]], float]) -> Floats:
    return np.array([value([rank for rank in range(10) if mask >> rank & 1]) for mask in range(SUIT + 1)])


_AS_SIDE_SUIT = _by_holding(worth.as_side_suit)
_TRUMP_GAIN = _by_holding(worth.as_trumps) - _AS_SIDE_SUIT


def worth_by_trump(hands: Masks) -> Floats:
    """`worth.worth_by_trump` for one seat's hand in each deal, with a row for each suit."""
    suits = hands >> SHIFTS & SUIT
    worths: Floats = worth.BASE + _AS_SIDE_SUIT.take(suits).sum(axis=0) + _TRUMP_GAIN.take(suits)
    return worths


def _bid_bounds(deal: Deal) -> list[list[float]]:
    """For each seat, the least and the most that its bids say its hand is worth."""
    bounds = [[-np.inf, np.inf] for _ in SEATS]
    holder, highest = None, LOWEST_BID - 5
    for seat, bid in deal.bids:
        caution = worth.CAUTION_OVER_PARTNER if holder == partner_of(seat) else worth.CAUTION
        if bid == PASS:
            bounds[seat][1] = highest + 5 + caution
        else:
            bounds[seat][0] = min(bid + caution, worth.HIGHEST_BID)
            holder, highest = seat, bid
    return bounds


def _likely(excess: Floats) -> Floats:
    chance: Floats = WHIM + 1 / (1 + np.exp(-excess / BID_SPREAD))
    return chance


class Guesser:
    """Deals the unseen cards one at a time, weighs each deal by the evidence, and draws by weight."""

    def __init__(self, sight: Sight, random: np.random.Generator) -> None:
        self._sight = sight
        self._random = random
        deal = sight.deal
        self._others = [seat for seat in SEATS if seat != sight.seat]
        played = [[card for player, card in deal.plays if player == seat] for seat in self._others]
        self._played = [mask_of(cards) for cards in played]
        self._room = np.array([[HAND_SIZE - len(cards)] for cards in played], np.float32)
        self._bounds = _bid_bounds(deal)
        odds = np.array(card_odds(sight))[self._others]
        # Cards that few can hold go first, while there is room for them.
        holders = (odds > 0).sum(axis=0).tolist()
        self._unseen = sorted(sight.unseen(), key=holders.__getitem__)
        odds = odds[:, self._unseen]
        # Steering trumps towards the bidder wastes fewer deals. The weights undo the steering.
        steering = np.ones_like(odds)
        if deal.trump is not None and deal.bidder in self._others:
            trumps = [suit_of(card) == deal.trump for card in self._unseen]
            steering[self._others.index(deal.bidder), trumps] = 2.0
        steering /= np.maximum((odds * steering)[:, ::-1].cumsum(axis=1)[:, ::-1], 1e-9)
        self._leaning = (odds * steering).T[:, :, None].astype(np.float32)
        self._undo = (1 / steering).T.copy()

    def guess(self, count: int) -> Masks:
        """The four hands as they are now, by seat, in `count` deals."""
        tries = max(3 * count, 600)
        for _ in range(_MOST_ATTEMPTS):
            held, weights = self._deal(tries)
            bounds = (weights * self._fit_to_bids(held)).cumsum()
            if bounds[-1] > 0:
                break
        else:
            raise ValueError("no deal fits the cards played, so someone has failed to follow suit")
        drawn = bounds.searchsorted((np.arange(count) + 0.5) * (bounds[-1] / count))
        hands = np.empty((4, count), np.int64)
        hands[self._sight.seat] = mask_of(self._sight.hand)
        hands[self._others] = held[:, drawn]
        return hands

    def _deal(self, count: int) -> tuple[Masks, Floats]:
        held = np.zeros((3, count), np.int64)
        room = self._room.repeat(count, axis=1)
        weights = np.ones(count)
        places = np.arange(3, dtype=np.uint8)[:, None]
        rolls = self._random.random((len(self._unseen), count), np.float32)
        for card, leaning, undo, roll in zip(self._unseen, self._leaning, self._undo, rolls, strict=True):
            first, second, third = room * leaning
            second += first
            total = second + third
            roll *= total
            place = (roll >= first).view(np.uint8) + (roll >= second).view(np.uint8)
            chosen = place == places
            room -= chosen
            held += chosen * (1 << card)
            weights *= total * undo.take(place)
        return held, weights * (room == 0).all(axis=0)

    def _fit_to_bids(self, held: Masks) -> Floats:
        deal = self._sight.deal
        fit = np.ones(held.shape[1])
        for seat, hands, played in zip(self._others, held, self._played, strict=True):
            worths = worth_by_trump(hands | played)
            best = worths.max(axis=0)
            if seat == deal.bidder and deal.trump is not None:
                fit *= WHIM / 4 + np.exp((worths[deal.trump] - best) / TRUMP_SPREAD)
            least, most = self._bounds[seat]
            if least > -np.inf:
                fit *= _likely(best - least)
            if most < np.inf:
                fit *= _likely(most - best)
        return fit
