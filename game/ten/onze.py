"""Plays the top bot under the onze tournament referee: one command a line in, one answer a line out."""

import sys
from collections.abc import Iterable, Iterator

from game.ten.bots.sampler import Sampler
from game.ten.cards import HAND_SIZE, Card
from game.ten.rules import PASS, SEATS, Deal, House, Pair, Sight
from net.messages import Refusal

HOUSE = House(partie=True)
NAMES = tuple(suit + rank for suit in "CDHS" for rank in "56789TJQKA")


def _card(name: str) -> Card:
    if name not in NAMES:
        raise ValueError(f"{name} is not a card")
    return NAMES.index(name)


def _seat(number: str) -> int:
    if int(number) not in SEATS:
        raise ValueError(f"{number} is not a seat")
    return int(number)


class Player:
    """Follows a match from the referee's lines."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self.seat = 0
        self.totals: Pair = (0, 0)
        self._hand: list[Card] = []
        self._deal = Deal()

    def hear(self, line: str) -> str | None:
        """The answer, if the line is a question."""
        deal = self._deal
        match line.split():
            case ["player", seat]:
                self.seat, self.totals = _seat(seat), (0, 0)
            case ["hand", *cards]:
                if not len(cards) == len(set(cards)) == HAND_SIZE:
                    raise ValueError(f"a hand has {HAND_SIZE} different cards")
                self._hand, self._deal = sorted(map(_card, cards)), Deal()
            case ["bid", "?"]:
                return str(self._sampler.choose_bid(self._sight()) if deal.bidding else PASS)
            case ["bid", seat, bid]:
                # A forced bid is announced after the bidding, and the deal has worked it out already.
                if deal.bidding:
                    deal.turn = _seat(seat)
                    deal.bid(deal.checked_bid(int(bid), HOUSE))
            case ["card", "?"]:
                if deal.bidding:
                    raise ValueError("the bidding is not over")
                return NAMES[self._sampler.choose_card(self._sight())]
            case ["card", seat, card]:
                self._see(_seat(seat), _card(card))
            case []:
                pass
            case _:
                raise ValueError("it is not a command of the referee")
        return None

    def _sight(self) -> Sight:
        if not self._hand:
            raise ValueError("there is no hand to play")
        # The referee never says who bids first.
        if not self._deal.bids:
            self._deal.turn = self.seat
        if self._deal.turn != self.seat:
            raise ValueError(f"it is not seat {self.seat}'s turn")
        return Sight(self._hand, self._deal, self.totals, HOUSE)

    def _see(self, seat: int, card: Card) -> None:
        deal = self._deal
        if seat != deal.turn or deal.bidding:
            raise ValueError(f"it is not seat {seat}'s turn to play")
        if any(card == played for _, played in deal.plays) or (card in self._hand) != (seat == self.seat):
            raise ValueError(f"seat {seat} cannot hold that card")
        if seat == self.seat:
            self._hand.remove(card)
        deal.play(card)
        if deal.over:
            self.totals = deal.settle(self.totals, HOUSE)


def answers(lines: Iterable[str], player: Player) -> Iterator[str]:
    for line in lines:
        if line.strip() == "end":
            return
        try:
            answer = player.hear(line)
        except (ValueError, Refusal) as problem:
            raise ValueError(f"Cannot follow “{line.strip()[:80]}”: {problem}") from None
        if answer is not None:
            yield answer


def run(think_ms: float) -> int:
    """Plays on standard input and output until `end`, and returns the exit status."""
    try:
        for answer in answers(sys.stdin, Player(Sampler(think_ms / 1000))):
            print(answer, flush=True)
    except ValueError as problem:
        print(problem, file=sys.stderr)
        return 1
    return 0
