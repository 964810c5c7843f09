"""Deals and tables for the tests."""

from pathlib import Path
from random import Random

from game.folders import Folders
from game.ten.bots.levels import choose
from game.ten.cards import named, shuffled_hands
from game.ten.match import game
from game.ten.rules import Deal, House, Sight
from tests.ten.autoplay import Autoplayer

TEN = game(Folders(Path("unused")))
NO_PAUSES = {"pace": 0}


def cards(text):
    return named(text.split())


def deal_after(plays="", bids=(50, 0, 0, 0), first=0):
    deal = Deal(turn=first)
    for bid in bids:
        deal.bid(bid)
    for card in cards(plays):
        deal.play(card)
    return deal


def sight(hand, deal, totals=(0, 0), **house):
    return Sight(sorted(cards(hand)), deal, totals, House(**house))


def make_move(seen: Sight, move: int) -> None:
    """Bids or plays for the seat whose turn it is, if the rules allow."""
    deal = seen.deal
    if deal.bidding:
        deal.bid(deal.checked_bid(move, seen.house))
    else:
        deal.check_card(move, seen.hand)
        seen.hand.remove(move)
        deal.play(move)


def positions(seed, level="normal"):
    """Each turn of one deal among bots: what the mover sees, and all four hands."""
    hands, deal = shuffled_hands(Random(seed)), Deal(turn=seed % 4)
    while not deal.over:
        seen = Sight(hands[deal.turn], deal, (0, 0), House())
        yield seen, hands
        make_move(seen, choose(level, seen, seed + len(deal.plays)))


def belief(peer, random=None):
    """An Autoplayer that has heard all that this peer has."""
    peer.news()
    player = Autoplayer(peer.id, random or Random(0))
    for message in peer.heard:
        player.hear(message)
    return player


def play_on(people, moves, random=None):
    """Makes up to this many random legal moves, and returns them."""
    random = random or Random(0)
    players = [Autoplayer(peer.id, random) for peer in people]
    read = [0] * len(people)
    made = []
    while len(made) < moves:
        before = len(made)
        for index, (peer, player) in enumerate(zip(people, players, strict=True)):
            peer.news()
            for message in peer.heard[read[index] :]:
                player.hear(message)
            read[index] = len(peer.heard)
            for request in player.requests()[: moves - len(made)]:
                peer.send_raw(request)
                peer.news()
                made.append((index, request))
        if len(made) == before:
            break
    return made
