"""The top level: guesses the unseen hands, plays each guess out, and does what best serves the match."""

import math
import time
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from game.ten.bots import worth
from game.ten.bots.guessing import Floats, Guesser, worth_by_trump
from game.ten.bots.playout import Masks, from_seat, play_out, with_trumps_on_top
from game.ten.cards import HAND_SIZE, Card, in_suit, points, rank_of, suit_of
from game.ten.rules import (
    ALL_POINTS,
    BID_STEP,
    DEFENCE_CAP,
    LOWEST_BID,
    PARTIE,
    PASS,
    SEATS,
    House,
    Pair,
    Sight,
    partner_of,
    team_of,
)

Clock = Callable[[], float]

# Tricks played out in one batch: as many as fit well within BATCH_SECONDS.
BATCH_TRICKS = 10_000
BATCH_SECONDS = 0.01
# Thinking stops once every other choice is this many standard errors from being noticeably better.
CERTAINTY = 3.0
NOTICEABLE = 0.0005
# Real hands are hidden, so a deal strays from its open play-out: by this many points for each trick to come.
STRAY = 0.5
# And our side, which thinks before it plays, takes about this many more points a trick than in a play-out.
EDGE = 0.4

_HIGHEST_STEP = (worth.HIGHEST_BID - LOWEST_BID) // BID_STEP
_TAKEN = np.arange(0, ALL_POINTS + 1, 5)


def _chance(house: House, totals: Pair, bidders: int, team: int) -> float:
    """Roughly how likely `team` is to win the match from these totals."""
    lead = totals[team] - totals[1 - team]
    winner = house.winner(totals, bidders)
    # Under the 400 rule, the last points take longer: they come only with a bid.
    deals_left = 1 + (house.target - max(totals)) / 50 + (house.cap and house.target > DEFENCE_CAP)
    if winner is not None:
        return winner == team
    return 1 / (1 + math.exp(-lead / (50 * deals_left**0.5)))


@lru_cache(256)
def _outcomes(house: House, totals: Pair, bidders: int, contract: int, team: int) -> Floats:
    """What it is worth to `team` that the bidders take 0, 5, 10... points."""
    results = [house.settle(totals, bidders, contract, taken) for taken in _TAKEN.tolist()]
    gains = np.subtract(results, totals)
    # Points still count for a little, so that play stays sensible when the match is all but decided.
    margins: Floats = np.clip(gains[:, team] - gains[:, 1 - team], -150, 150) / 5000
    chances: Floats = np.array([_chance(house, after, bidders, team) for after in results])
    return chances + margins


@lru_cache(32)
def _straying(tricks: int, edge: float) -> Floats:
    """From the points of a play-out (rows), the chances of the points really taken."""
    spread = np.exp(-0.5 * ((_TAKEN - _TAKEN[:, None] - edge * tricks) / (STRAY * tricks + 0.1)) ** 2)
    chances: Floats = spread / spread.sum(axis=1, keepdims=True)
    return chances


def _worth_of(sight: Sight, bidders: int, contract: int) -> Floats:
    """What a play-out is worth to us, by the bidders' points in fives."""
    team = team_of(sight.seat)
    # No amount of thought makes up for a losing card when every point is needed.
    edge = 0 if contract >= ALL_POINTS else EDGE if bidders == team else -EDGE
    outcomes = _outcomes(sight.house, sight.totals, bidders, contract, team)
    return _straying(HAND_SIZE - sight.deal.tricks_done, edge) @ outcomes


def _distinct(sight: Sight, cards: list[Card]) -> list[Card]:
    """Drops each card that plays just like a lower one: no live card lies between, and the points agree."""
    live = {*sight.unseen(), *(card for _, card in sight.deal.trick)}
    kept: dict[tuple[int, int, int], Card] = {}
    for card in sorted(cards):
        below = sum(other in live for other in range(card - rank_of(card), card))
        kept.setdefault((suit_of(card), below, points(card)), card)
    return list(kept.values())


def _likely_trumps(sight: Sight) -> list[int]:
    worths = worth.worth_by_trump(sight.hand)
    held = sorted({suit_of(card) for card in sight.hand}, key=worths.__getitem__, reverse=True)
    return [suit for suit in held[:3] if worths[suit] > worths[held[0]] - 9]


class Sampler:
    """Thinks for about `seconds` on `clock`, and for one batch at the least."""

    def __init__(self, seconds: float, clock: Clock = time.perf_counter, seed: int | None = None) -> None:
        self._seconds = seconds
        self._clock = clock
        self._random = np.random.default_rng(seed)
        self._batch = int(BATCH_TRICKS * min(max(seconds / BATCH_SECONDS, 0.2), 3))

    def choose_card(self, sight: Sight) -> Card:
        began = self._clock()
        deal = sight.deal
        cards = deal.legal_cards(sight.hand)
        if deal.trump is None:
            cards = [card for suit in _likely_trumps(sight) for card in in_suit(cards, suit)]
        cards = _distinct(sight, cards)
        if len(cards) == 1:
            return cards[0]
        guesser = Guesser(sight, self._random)
        values = _worth_of(sight, deal.bidding_team, deal.contract)
        tricks = HAND_SIZE - deal.tricks_done

        def batch(choices: list[int]) -> Floats:
            count = self._batch // (len(choices) * tricks + 8)
            taken = _try_cards(sight, [cards[choice] for choice in choices], guesser.guess(count))
            return values.take(taken // 5)

        return cards[self._best(len(cards), batch, began)]

    def choose_bid(self, sight: Sight) -> int:
        began = self._clock()
        bids = sight.deal.legal_bids(sight.house)
        if not bids or max(worth.worth_by_trump(sight.hand)) < bids[0] - 25:
            return PASS
        guesser = Guesser(sight, self._random)
        trumps = _likely_trumps(sight)[:2]
        options = [PASS, *bids[:4], *([PARTIE] if PARTIE in bids[4:] else [])]

        def batch(choices: list[int]) -> Floats:
            auction = _Auction(sight, trumps, guesser.guess(self._batch // (10 * len(trumps) + 36)))
            return np.array([auction.after(options[choice]) for choice in choices])

        return options[self._best(len(options), batch, began)]

    def _best(self, count: int, batch: Callable[[list[int]], Floats], began: float) -> int:
        """Races the choices on the same guesses, dropping those clearly no better than the leader."""
        choices = list(range(count))
        results = np.empty((count, 0))
        while True:
            started = self._clock()
            results = np.hstack([results, batch(choices)])
            leader = int(results.mean(axis=1).argmax())
            best = choices[leader]
            gaps = results - results[leader]
            alive = gaps.mean(axis=1) + CERTAINTY * gaps.std(axis=1) / gaps.shape[1] ** 0.5 > NOTICEABLE
            now = self._clock()
            if not alive.any() or now + (now - started) > began + self._seconds:
                return best
            alive[leader] = True
            choices = [choice for choice, kept in zip(choices, alive, strict=True) if kept]
            results = results[alive]


def _try_cards(sight: Sight, cards: list[Card], hands: Masks) -> Masks:
    """The bidders' points at the end, for each card (rows) in each guessed deal."""
    deal, count = sight.deal, hands.shape[1]
    trick = deal.trick
    for seat, card in trick:
        hands[seat] |= 1 << card
    leader = trick[0][0] if trick else sight.seat
    tried = np.repeat(cards, count)
    trump = tried // 10 if deal.trump is None else deal.trump
    opening = [*(np.full_like(tried, 1 << card) for _, card in trick), 1 << tried]
    taken = play_out(
        with_trumps_on_top(np.tile(np.roll(hands, -leader, axis=0), len(cards)), trump),
        HAND_SIZE - deal.tricks_done,
        [with_trumps_on_top(card, trump) for card in opening],
    )
    taken += deal.taken[team_of(leader)]
    return (taken if team_of(leader) == deal.bidding_team else ALL_POINTS - taken).reshape(-1, count)


class _Auction:
    """How the bidding would go on in each guessed deal, if the others bid by their hands' worth."""

    def __init__(self, sight: Sight, trumps: list[int], hands: Masks) -> None:
        self._sight = sight
        deal, seat, count = sight.deal, sight.seat, hands.shape[1]
        worths = np.array([worth_by_trump(hand) for hand in hands])
        suits = worths.argmax(axis=1)
        self._worths = worths.max(axis=1)
        self._worths[deal.passed] = 0
        if deal.bidder is not None:
            self._worths[deal.bidder] = np.maximum(self._worths[deal.bidder], deal.contract + worth.CAUTION)
        left, partner, right = ((seat + step) % 4 for step in SEATS[1:])
        rival = np.where(self._worths[left] >= self._worths[right], left, right)
        everyone = np.arange(count)
        self._rival_worth = self._worths[rival, everyone]

        # One batch plays them all: our own contracts, the partner's, and the stronger opponent's.
        leaders = np.concatenate([np.full(count * len(trumps), seat), np.full(count, partner), rival])
        trump = np.concatenate([np.repeat(trumps, count), suits[partner], suits[rival, everyone]])
        tiled = with_trumps_on_top(np.tile(hands, len(trumps) + 2), trump)
        fives = play_out(from_seat(tiled, leaders), HAND_SIZE).reshape(-1, count) // 5
        self._mine = fives[fives[:-2].mean(axis=1).argmax()]
        self._partners, self._rivals = fives[-2:]

        team = team_of(seat)
        self._ours, self._theirs = (
            np.array([_worth_of(sight, side, bid) for bid in sight.house.bids]) for side in (team, 1 - team)
        )

    @staticmethod
    def _step(bid: float | Floats) -> Masks:
        """The row of the highest contract that is no more than `bid`; -1 if there is none."""
        return np.clip((bid - LOWEST_BID) // BID_STEP, -1, _HIGHEST_STEP).astype(np.int64)

    def after(self, bid: int) -> Floats:
        """What each deal is worth to us after this bid or pass."""
        return self._after_pass() if bid == PASS else self._after_bid((bid - LOWEST_BID) // BID_STEP)

    def _after_bid(self, step: int) -> Floats:
        """We play it, unless the opponents raise: then we raise again or give way, as is best on average."""
        values: Floats = self._ours[step].take(self._mine)
        raised = self._step(self._rival_worth - worth.CAUTION) > step
        if not raised.any():
            return values
        then = self._theirs[step + 1].take(self._rivals)
        if step + 2 < len(self._ours):
            again = self._after_bid(step + 2)
            then = again if again[raised].sum() > then[raised].sum() else then
        return np.where(raised, then, values)

    def _after_pass(self) -> Floats:
        deal = self._sight.deal
        partner = partner_of(self._sight.seat)
        partner_worth = self._worths[partner]
        ours, theirs = (self._step(side - worth.CAUTION) for side in (partner_worth, self._rival_worth))
        standing = (deal.contract - LOWEST_BID) // BID_STEP if deal.bidder is not None else -1
        partner_plays = partner_worth > self._rival_worth
        if deal.bidder is not None:
            partner_plays = np.where(ours == theirs, deal.bidder == partner, partner_plays)
        # The stronger hand gets it one step above where the weaker stops, if it dares that much.
        weaker, stronger = np.minimum(ours, theirs), np.maximum(ours, theirs)
        step: Masks = np.minimum(weaker + (weaker > standing), stronger).clip(max(standing, 0))
        values: Floats = np.where(
            partner_plays, self._ours[step, self._partners], self._theirs[step, self._rivals]
        )
        return values
