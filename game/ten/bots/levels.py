"""The three levels behind one function."""

import time
from collections.abc import Callable
from random import Random

from game.ten.bots import steady
from game.ten.cards import Card, points, suit_of
from game.ten.rules import Sight, beats, partner_of
from net.match import BotLevel

THINK_SECONDS = 0.3


def choose(
    level: BotLevel,
    sight: Sight,
    seed: int,
    seconds: float = THINK_SECONDS,
    clock: Callable[[], float] = time.perf_counter,
) -> int:
    """The bid (0 to pass) or the card for the seat whose turn it is."""
    bidding = sight.deal.bidding
    if level == "hard":
        # NumPy is loaded by the process that thinks, never by the host.
        from game.ten.bots.sampler import Sampler

        sampler = Sampler(seconds, clock, seed)
        return sampler.choose_bid(sight) if bidding else sampler.choose_card(sight)
    if level == "normal":
        return steady.choose_bid(sight) if bidding else steady.choose_card(sight)
    random = Random(seed)
    return steady.choose_bid(sight, random.uniform(-15, 0)) if bidding else _casual_card(sight, random)


def _casual_card(sight: Sight, random: Random) -> Card:
    """Takes a trick when it can and keeps its points, but counts nothing and plans nothing."""
    deal, trump = sight.deal, sight.deal.trump
    if trump is None:
        return steady.choose_card(sight)
    legal = deal.legal_cards(sight.hand)
    least = min((points(card), suit_of(card) == trump) for card in legal)
    cheap = [card for card in legal if (points(card), suit_of(card) == trump) == least]
    if not deal.trick:
        return random.choice([card for card in legal if not points(card)] or cheap)
    holder, best = deal.winning(deal.trick)
    higher = [card for card in legal if beats(card, best, trump)]
    if higher and holder != partner_of(sight.seat):
        return min(higher, key=lambda card: (points(card), card))
    return min(cheap, key=lambda card: card % 10)
