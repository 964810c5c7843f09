"""The middle level: a sound player's rules of thumb, with a memory for cards played and suits shown void."""

from game.ten.bots import worth
from game.ten.cards import ACE, Card, in_suit, points, rank_of, suit_of
from game.ten.rules import (
    DEFENCE_CAP,
    LOWEST_BID,
    PASS,
    Sight,
    beats,
    partner_of,
    team_of,
    trick_points,
)

# From here on, a trick is worth a trump even without points in it, for the lead.
LATE_TRICK = 6


def choose_bid(sight: Sight, boldness: float = 0) -> int:
    """The least raise, for as long as the hand is worth it."""
    deal, team = sight.deal, team_of(sight.seat)
    limit = max(worth.worth_by_trump(sight.hand)) + boldness
    if deal.bidder == partner_of(sight.seat):
        limit -= worth.CAUTION_OVER_PARTNER
    else:
        limit -= worth.CAUTION
        # Defending is no use to a team that cannot score by it, or whose opponents are about to win.
        capped = sight.house.cap and sight.totals[team] >= DEFENCE_CAP
        if capped or sight.totals[1 - team] + max(deal.contract, LOWEST_BID) >= sight.house.target:
            limit += 5
    bids = deal.legal_bids(sight.house)
    return bids[0] if bids and bids[0] <= min(limit, worth.HIGHEST_BID) else PASS


def choose_card(sight: Sight) -> Card:
    trump = sight.deal.trump
    if trump is None:
        worths = worth.worth_by_trump(sight.hand)
        held = {suit_of(card) for card in sight.hand}
        return _Player(sight, max(held, key=worths.__getitem__)).lead_trump()
    player = _Player(sight, trump)
    return player.follow() if sight.deal.trick else player.lead()


class _Player:
    def __init__(self, sight: Sight, trump: int) -> None:
        self.deal = sight.deal
        self.hand = sight.hand
        self.seat = sight.seat
        self.trump = trump
        self.trumps = in_suit(self.hand, trump)
        unseen = sight.unseen()
        self.out = [in_suit(unseen, suit) for suit in range(4)]
        self.voids = sight.voids()
        self.foes = [(self.seat + 1) % 4, (self.seat + 3) % 4]

    def may_hold(self, seat: int, suit: int) -> bool:
        return bool(self.out[suit]) and (seat, suit) not in self.voids

    def is_master(self, card: Card) -> bool:
        return all(other < card for other in self.out[suit_of(card)])

    def likely_ruffs(self, seat: int, suit: int) -> bool:
        short = not self.may_hold(seat, suit) or len(self.out[suit]) <= 2
        return suit != self.trump and short and self.may_hold(seat, self.trump)

    def likely_holds(self, card: Card, led: int, foes: list[int]) -> bool:
        """Whether a card that is winning should survive the opponents who have yet to play."""
        if suit_of(card) != led:
            return self.is_master(card) or not any(self.likely_ruffs(foe, led) for foe in foes)
        return not any(
            self.likely_ruffs(foe, led) or (self.may_hold(foe, led) and not self.is_master(card))
            for foe in foes
        )

    def loss(self, card: Card) -> float:
        """What it costs to throw a card to the opponents."""
        suit = suit_of(card)
        keeping = 12 if suit == self.trump else 4 * self.is_master(card)
        return points(card) * 1.5 + keeping + rank_of(card) * 0.3 + len(in_suit(self.hand, suit)) * 0.4

    def gift(self, card: Card) -> float:
        """What it gains to add a card to a trick that our side takes."""
        master = self.is_master(card)
        if suit_of(card) == self.trump:
            banked = 0 if master else points(card) - 12
            return banked - 20 * master - rank_of(card) * 0.3
        return points(card) - 11 * master - rank_of(card) * 0.1

    def lead_trump(self) -> Card:
        masters = [card for card in self.trumps if self.is_master(card)]
        if masters:
            return masters[-1]
        # A card above the ten forces out the ace without letting the ten win.
        forcing = [card for card in self.trumps if rank_of(card) > 5]
        return forcing[0] if len(forcing) > 1 else min(self.trumps, key=self.loss)

    def lead(self) -> Card:
        foes_have_trumps = any(self.may_hold(foe, self.trump) for foe in self.foes)
        if self.trumps and foes_have_trumps and self.deal.bidding_team == team_of(self.seat):
            long = len(self.trumps) >= max(len(self.out[self.trump]), 2)
            if self.is_master(self.trumps[-1]) or long:
                return self.lead_trump()
        side = [card for card in self.hand if suit_of(card) != self.trump]
        if not side:
            return self.lead_trump()
        winners = [card for card in side if self.likely_holds(card, suit_of(card), self.foes)]
        if winners:
            return max(winners, key=lambda card: (points(card), len(self.out[suit_of(card)])))
        partner = partner_of(self.seat)
        for_ruff = [
            card
            for card in side
            if (partner, suit_of(card)) in self.voids
            and self.may_hold(partner, self.trump)
            and not self.likely_ruffs(self.foes[1], suit_of(card))
        ]
        return max(for_ruff, key=self.gift) if for_ruff else min(side, key=self.loss)

    def follow(self) -> Card:
        trick = self.deal.trick
        led = suit_of(trick[0][1])
        legal = self.deal.legal_cards(self.hand)
        holder, best = self.deal.winning(trick)
        to_come = self.foes[:1] if len(trick) < 3 else []
        ours = holder == partner_of(self.seat)
        if ours and self.likely_holds(best, led, to_come):
            return max(legal, key=self.gift)
        higher = [card for card in legal if beats(card, best, self.trump)]
        sure = [card for card in higher if self.likely_holds(card, led, to_come)]
        if sure:
            card = max(sure, key=self._winning_gain)
            idle_ruff = suit_of(card) != led and not trick_points(trick) + points(card) and not to_come
            cheap_discard = min(map(self.loss, legal)) < 5
            if not (idle_ruff and cheap_discard and self.deal.tricks_done < LATE_TRICK):
                return card
        # Third hand high, and any hand over points: make the last player pay for the trick.
        plain = [card for card in higher if not points(card)]
        if plain and to_come and not sure and (len(trick) == 2 or trick_points(trick)):
            return max(plain) if suit_of(plain[0]) == led else min(plain)
        return min(legal, key=self.loss)

    def _winning_gain(self, card: Card) -> float:
        # The ace of trumps can never be lost, so there is no hurry to bank it.
        safe_anyway = suit_of(card) == self.trump and rank_of(card) == ACE
        return (0 if safe_anyway else points(card)) - rank_of(card) * 0.1
