"""The rules: bidding, tricks and scoring.

A `Deal` holds only what everyone at the table has seen. The host, the window and the bots each keep one
and advance it with the same two methods; hands are kept beside it, by whoever may know them.
"""

from collections.abc import Sequence

from msgspec import field

from game.ten.cards import DECK, SUIT_NAMES, Card, in_suit, points, suit_of
from net.messages import FrozenRecord, Record, Refusal

SEATS = range(4)
PASS = 0
LOWEST_BID = 50
BID_STEP = 5
ALL_POINTS = 100
PARTIE = 105
PARTIE_PRIZE = 500
DEFENCE_CAP = 400

Pair = tuple[int, int]  # a number for each team
Play = tuple[int, Card]  # a seat and its card


def team_of(seat: int) -> int:
    return seat % 2


def partner_of(seat: int) -> int:
    return seat ^ 2


class House(FrozenRecord, frozen=True):
    """The house rules."""

    target: int = 500
    cap: bool = True  # defenders who have 400 score nothing
    partie: bool = False

    @property
    def bids(self) -> range:
        return range(LOWEST_BID, (PARTIE if self.partie else ALL_POINTS) + 1, BID_STEP)

    def settle(self, totals: Pair, team: int, contract: int, taken: int) -> Pair:
        """The totals after a deal in which `team` bid `contract` and took `taken` points."""
        bidders, defenders = totals[team], totals[1 - team]
        made = is_made(contract, taken)
        if contract == PARTIE:
            bidders += PARTIE_PRIZE if made else 0
            defenders += 0 if made else PARTIE_PRIZE
        else:
            bidders += taken if made else -contract
            if not (self.cap and defenders >= DEFENCE_CAP):
                defenders += ALL_POINTS - taken
        return (defenders, bidders) if team else (bidders, defenders)

    def winner(self, totals: Pair, bidders: int) -> int | None:
        """The team that has won the match, after a deal that the team `bidders` bid for."""
        return next((team for team in (bidders, 1 - bidders) if totals[team] >= self.target), None)


def points_needed(contract: int) -> int:
    return min(contract, ALL_POINTS)


def is_made(contract: int, taken: int) -> bool:
    return taken >= points_needed(contract)


def beats(card: Card, best: Card, trump: int) -> bool:
    """Whether `card` takes a trick that `best` is winning."""
    return card > best if suit_of(card) == suit_of(best) else suit_of(card) == trump


def winning_play(trick: Sequence[Play], trump: int) -> Play:
    best = trick[0]
    for play in trick[1:]:
        if beats(play[1], best[1], trump):
            best = play
    return best


def trick_points(trick: Sequence[Play]) -> int:
    return points(*(card for _, card in trick))


class Deal(Record):
    turn: int = 0
    bids: list[tuple[int, int]] = field(default_factory=list)  # seat and bid; a forced 50 is not among them
    bidder: int | None = None  # who holds the highest bid
    contract: int = 0
    plays: list[Play] = field(default_factory=list)
    taken: Pair = (0, 0)

    @property
    def passed(self) -> list[int]:
        return [seat for seat, bid in self.bids if bid == PASS]

    @property
    def bidding(self) -> bool:
        return not self.plays and len(self.passed) < 3

    @property
    def forced(self) -> bool:
        """Whether three passed and left the fourth with the lowest bid."""
        return len(self.bids) == len(self.passed) == 3

    @property
    def over(self) -> bool:
        return len(self.plays) == len(DECK)

    @property
    def trump(self) -> int | None:
        return suit_of(self.plays[0][1]) if self.plays else None

    @property
    def bidding_team(self) -> int:
        return team_of(self.bidder or 0)

    @property
    def tricks_done(self) -> int:
        return len(self.plays) // 4

    @property
    def trick(self) -> list[Play]:
        """The cards on the table."""
        return self.plays[self.tricks_done * 4 :]

    @property
    def last_trick(self) -> list[Play]:
        end = self.tricks_done * 4
        return self.plays[max(end - 4, 0) : end]

    def winning(self, trick: Sequence[Play]) -> Play:
        return winning_play(trick, suit_of(self.plays[0][1]))

    def legal_bids(self, house: House) -> list[int]:
        """The bids that beat the last one. Passing is always legal."""
        return [bid for bid in house.bids if bid > self.contract]

    def legal_cards(self, hand: Sequence[Card]) -> list[Card]:
        trick = self.trick
        return (trick and in_suit(hand, suit_of(trick[0][1]))) or list(hand)

    def checked_bid(self, number: float, house: House) -> int:
        """The bid that a number stands for: any that is not a bid is a pass."""
        if number not in house.bids:
            return PASS
        if number <= self.contract:
            raise Refusal("illegalMove", f"Bid more than {self.contract}, or pass.")
        return int(number)

    def check_card(self, card: Card, hand: Sequence[Card]) -> None:
        if card not in hand:
            raise Refusal("illegalMove", "That card is not in your hand.")
        if card not in self.legal_cards(hand):
            raise Refusal("illegalMove", f"You must follow {SUIT_NAMES[suit_of(self.trick[0][1])]}.")

    def bid(self, bid: int) -> None:
        """The seat whose turn it is bids or passes."""
        self.bids.append((self.turn, bid))
        if bid != PASS:
            self.bidder, self.contract = self.turn, bid
        passed = self.passed
        self.turn = next(seat for step in (1, 2, 3, 4) if (seat := (self.turn + step) % 4) not in passed)
        if self.forced:
            self.bidder, self.contract = self.turn, LOWEST_BID

    def play(self, card: Card) -> None:
        """The seat whose turn it is plays. A fourth card gives the trick, and the turn, to its winner."""
        self.plays.append((self.turn, card))
        if len(self.plays) % 4:
            self.turn = (self.turn + 1) % 4
            return
        trick = self.last_trick
        self.turn = self.winning(trick)[0]
        won = trick_points(trick)
        first, second = self.taken
        self.taken = (first, second + won) if team_of(self.turn) else (first + won, second)

    def settle(self, totals: Pair, house: House) -> Pair:
        return house.settle(totals, self.bidding_team, self.contract, self.taken[self.bidding_team])


class Sight(Record):
    """All that the seat whose turn it is knows, and so all that a bot is given."""

    hand: list[Card]
    deal: Deal
    totals: Pair
    house: House

    @property
    def seat(self) -> int:
        return self.deal.turn

    def unseen(self) -> list[Card]:
        """The cards in the other three hands, in order."""
        seen = {card for _, card in self.deal.plays}.union(self.hand)
        return [card for card in DECK if card not in seen]

    def voids(self) -> set[tuple[int, int]]:
        """Each seat and suit that it has failed to follow."""
        plays = self.deal.plays
        return {
            (seat, led)
            for index, (seat, card) in enumerate(plays)
            if suit_of(card) != (led := suit_of(plays[index - index % 4][1]))
        }
