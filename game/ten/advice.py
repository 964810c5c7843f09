"""A suggested move, with a reason that a newcomer can learn from."""

from game.ten.bots import worth
from game.ten.cards import NAMES, SUIT_NAMES, Card, in_suit, points, suit_of
from game.ten.messages import Suggestion
from game.ten.rules import PASS, Sight, beats, partner_of, trick_points


def suggestion(sight: Sight, move: int) -> Suggestion:
    if sight.deal.bidding:
        return Suggestion(_why_bid(sight, move), bid=move)
    return Suggestion(
        _why_follow(sight, move) if sight.deal.trick else _why_lead(sight, move), card=NAMES[move]
    )


def _why_bid(sight: Sight, bid: int) -> str:
    if bid != PASS:
        worths = worth.worth_by_trump(sight.hand)
        return f"With {SUIT_NAMES[worths.index(max(worths))]} as trump, {bid} is worth a try."
    if sight.deal.bidder == partner_of(sight.seat):
        return "Your partner holds the bid, and your cards will help."
    return "This hand is likely to do better without the bid."


def _why_lead(sight: Sight, card: Card) -> str:
    suit, trump = suit_of(card), sight.deal.trump
    out = in_suit(sight.unseen(), suit)
    if trump is None:
        return f"{SUIT_NAMES[suit].title()} are your best suit: make them trump."
    if suit == trump:
        return "Leading trumps draws out the others’." if out else "Nobody else has a trump, so this wins."
    if all(other < card for other in out):
        return f"Nobody else has higher {SUIT_NAMES[suit]}."
    partner, voids = partner_of(sight.seat), sight.voids()
    if (partner, suit) in voids and (partner, trump) not in voids and in_suit(sight.unseen(), trump):
        return f"Your partner has no {SUIT_NAMES[suit]}, and may trump it."
    return "A risk worth taking, for your partner to win." if points(card) else "A lead that risks no points."


def _why_follow(sight: Sight, card: Card) -> str:
    deal = sight.deal
    trick = deal.trick
    holder, best = deal.winning(trick)
    if len(deal.legal_cards(sight.hand)) == 1:
        return "It is the only card that you may play."
    if beats(card, best, suit_of(deal.plays[0][1])):
        if suit_of(card) != suit_of(trick[0][1]):
            return "You cannot follow suit, so a trump can take it."
        if len(trick) < 3:
            return "It beats the cards played so far."
        at_stake = trick_points(trick) + points(card)
        return (
            f"It wins the trick and its {at_stake} points." if at_stake else "It wins the trick and the lead."
        )
    if holder == partner_of(sight.seat):
        return f"Your partner is winning: {'add points' if points(card) else 'no need to beat it'}."
    if points(card):
        partner_to_play = len(trick) == 1
        return "Your partner may still win these points." if partner_to_play else "It costs the least."
    return "Give nothing away, and keep your good cards."
