"""What a player's choice of card gives away about the rest of their hand."""

from collections.abc import Iterator, Sequence

from game.ten.cards import ACE, DECK, Card, points, rank_of, suit_of, whole_suit
from game.ten.rules import SEATS, Deal, Play, Sight, beats, partner_of, team_of, trick_points

# By how much each tell multiplies the odds that the player holds a card. They are fitted to played deals.
ODDS = {
    "led below the master": 0.5,
    "left a master unled": 0.4,
    "did not draw trumps": 0.8,
    "led above a low card": 0.55,
    "let points go": 0.55,
    "let a trick go": 0.5,
    "did not trump points": 0.3,
    "did not trump": 0.75,
    "threw points": 0.3,
    "kept a lower card": 0.1,
    "rose short of the master": 0.85,
    "gave no points": 0.35,
    "gave no points in hope": 0.75,
}

Tell = tuple[str, Sequence[Card]]


def card_odds(sight: Sight) -> list[list[float]]:
    """For each seat and card: how its play so far changes the odds that it holds that card."""
    odds = [[1.0] * len(DECK) for _ in SEATS]
    for seat, (tell, cards) in tells(sight):
        for card in cards:
            odds[seat][card] *= ODDS[tell]
    for seat, suit in sight.voids():
        for card in whole_suit(suit):
            odds[seat][card] = 0
    return odds


def tells(sight: Sight) -> Iterator[tuple[int, Tell]]:
    deal = sight.deal
    live = [list(whole_suit(suit)) for suit in range(4)]
    for index, (seat, card) in enumerate(deal.plays):
        if seat != sight.seat:
            before = deal.plays[index - index % 4 : index]
            found = _following(deal, live, before, seat, card) if before else _leading(deal, live, seat, card)
            yield from ((seat, tell) for tell in found)
        live[suit_of(card)].remove(card)


def _leading(deal: Deal, live: list[list[Card]], seat: int, card: Card) -> Iterator[Tell]:
    suit, trump = live[suit_of(card)], suit_of(deal.plays[0][1])
    if suit_of(card) != trump and team_of(seat) == deal.bidding_team:
        yield "did not draw trumps", live[trump][-1:]
    if card != suit[-1]:
        yield "led below the master", suit[-1:]
        yield "led above a low card", [low for low in suit if low < card and not points(low)]
        if suit_of(card) != trump:
            others = (cards for index, cards in enumerate(live) if index not in (trump, suit_of(card)))
            yield "left a master unled", [cards[-1] for cards in others if cards]


def _following(
    deal: Deal, live: list[list[Card]], before: list[Play], seat: int, card: Card
) -> Iterator[Tell]:
    suit, trump = live[suit_of(card)], suit_of(deal.plays[0][1])
    holder, best = deal.winning(before)
    follows = suit_of(card) == suit_of(before[0][1])
    last, ours, wins = len(before) == 3, holder == partner_of(seat), beats(card, best, trump)
    plain = [other for other in suit if not points(other)]
    if not wins and not ours:
        winners = [other for other in (suit if follows else live[trump]) if beats(other, best, trump)]
        if trick_points(before) or points(card) or (last and follows):
            yield "let points go" if follows else "did not trump points", winners
        else:
            yield "let a trick go" if follows else "did not trump", winners
        if points(card):
            yield "threw points", plain
    if wins and follows and not last and card < suit[-1]:
        yield "rose short of the master", suit[-1:]
    if points(card):
        return
    if not wins or last or not follows:
        yield "kept a lower card", [low for low in plain if low < card and beats(low, best, trump) == wins]
    if ours or wins:
        reach = (
            suit
            if follows or wins
            else [other for cards in live if cards is not live[trump] for other in cards]
        )
        gifts = [other for other in reach if points(other) and rank_of(other) != ACE]
        gifts = [other for other in gifts if ours or beats(other, best, trump)]
        sure = last or not follows or (ours and best > suit[-1])
        yield "gave no points" if sure else "gave no points in hope", gifts
