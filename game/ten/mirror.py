"""A guest's copy of the table, kept up from the host's events by the same rules."""

from game.ten import messages as wire
from game.ten.cards import BY_NAME, HAND_SIZE, Card, named
from game.ten.rules import Deal, Pair
from net.messages import Message, Reader, Refusal

reader = Reader(wire.EVENTS)


class TableMirror:
    def __init__(self, me: int) -> None:
        self.me = me
        self.seats: list[int | None] = [None] * 4
        self.claims = wire.Claims()
        self.sheet: list[wire.SheetLine] = []
        self.deal: Deal | None = None
        self.number = 0  # of the deal, from 1
        self.hand: list[Card] = []
        self.idle = False  # whether the seat whose turn it is has kept the table waiting

    @property
    def seat(self) -> int | None:
        return self.seats.index(self.me) if self.me in self.seats else None

    @property
    def totals(self) -> Pair:
        return self.sheet[-1].totals if self.sheet else (0, 0)

    @property
    def my_turn(self) -> bool:
        return self.deal is not None and not self.deal.over and self.deal.turn == self.seat

    def cards_held(self, seat: int) -> int:
        return HAND_SIZE - sum(player == seat for player, _ in self.deal.plays) if self.deal else 0

    def hear(self, event: Message) -> None:
        """Raises `Refusal` if the event cannot follow from those before it."""
        match event:
            case wire.TableView():
                self.seats, self.claims, self.sheet = list(event.seats), event.claims, list(event.sheet)
                self.deal = None if event.first is None else Deal(turn=event.first)
                for seat, bid in event.bids:
                    self._turn_of(seat, bidding=True).bid(bid)
                for seat, card in event.plays:
                    self._turn_of(seat, bidding=False).play(BY_NAME[card])
                self.hand, self.idle = named(event.hand), event.idle
                self.number = len(self.sheet) + bool(self.deal and not self.deal.over)
            case wire.PlayerSit():
                self.seats[event.seat] = event.id
                if event.id == self.me:
                    self.hand = named(event.hand or ())
            case wire.PlayerStand():
                if event.seat == self.seat:
                    self.hand = []
                self.seats[event.seat] = None
            case wire.ClaimsChanged():
                self.claims = event.claims
            case wire.Idle():
                self.idle = event.seat is not None
            case wire.Dealt():
                self.number, self.sheet = event.number, self.sheet[: event.number - 1]
                self.deal, self.hand, self.idle = Deal(turn=event.next), named(event.hand), False
            case wire.PlayerBid():
                self._turn_of(event.seat, bidding=True).bid(event.bid)
            case wire.PlayerPlay():
                self._turn_of(event.seat, bidding=False).play(BY_NAME[event.card])
                self.hand = [card for card in self.hand if card != BY_NAME[event.card]]
            case wire.DealEnd():
                self.sheet.append(event.line)

    def _turn_of(self, seat: int, bidding: bool) -> Deal:
        deal = self.deal
        if deal is None or deal.over or deal.turn != seat or deal.bidding != bidding:
            raise Refusal("communicationError", "The host announced a move out of turn.")
        return deal
