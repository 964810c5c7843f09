"""Jeu du 10 on the wire. docs/protocol/ten.md describes each message."""

from typing import Annotated

from msgspec import Meta, field

from game.ten.cards import SuitName
from net.match import BotLevel
from net.messages import Message, Record

Seat = Annotated[int, Meta(ge=0, le=3)]
CardName = Annotated[str, Meta(pattern=r"\A[♣♢♡♠]([5-9JQKA]|10)\Z")]
Hand = Annotated[list[CardName], Meta(max_length=10)]
Points = Annotated[int, Meta(ge=0, le=105)]


class Sit(Message, tag="sit"):
    seat: Seat
    ask: bool = False  # for a bot's seat during a game, which is the owner's to give


class Stand(Message, tag="stand"):
    pass


class Bid(Message, tag="bid"):
    bid: int | float


class PlayCard(Message, tag="playcard"):
    card: CardName


class SeatBot(Message, tag="seatbot"):
    seat: Seat
    level: BotLevel = "normal"


class Approve(Message, tag="approve"):
    id: int
    allow: bool = True


class Suggest(Message, tag="suggest"):
    pass


REQUESTS = (Sit, Stand, Bid, PlayCard, SeatBot, Approve, Suggest)


class PlayerSit(Message, tag="playersit", omit_defaults=True):
    seat: Seat
    id: int
    hand: Hand | None = None


class PlayerStand(Message, tag="playerstand"):
    seat: Seat


class Claims(Record):
    """Who has a claim on which seat, other than by sitting in it. The keys are members' ids."""

    watchers: list[int] = field(default_factory=list)  # they chose to watch
    held: dict[int, Seat] = field(default_factory=dict)  # whose hand each person has seen in this deal
    covered: dict[int, Seat] = field(default_factory=dict)  # a bot plays there until they are back
    asking: dict[int, Seat] = field(default_factory=dict)  # they wait for the owner's approval

    def may_reclaim(self, player: int, seat: int) -> bool:
        """Whether a bot in this seat must give way to this person."""
        return seat in (self.covered.get(player), self.held.get(player))


class ClaimsChanged(Message, tag="claims"):
    claims: Claims


class Idle(Message, tag="idle"):
    seat: Seat | None


class Dealt(Message, tag="deal"):
    next: Seat
    hand: Hand
    number: int


class PlayerBid(Message, tag="playerbid"):
    seat: Seat
    bid: Points
    next: Seat


class GameStart(Message, tag="gamestart"):
    next: Seat
    bid: Points
    forced: bool


class PlayerPlay(Message, tag="playerplay"):
    seat: Seat
    card: CardName
    next: Seat


class TrumpSelect(Message, tag="trumpselect"):
    colour: SuitName


class RoundStart(Message, tag="roundstart"):
    next: Seat


class RoundEnd(Message, tag="roundend"):
    winner: Seat
    play: list[CardName]


class Score(Message, tag="score"):
    first: int = field(name="0")
    second: int = field(name="1")


class SheetLine(Record):
    """A finished deal."""

    bidder: Seat
    bid: Points
    trump: SuitName
    points: tuple[Points, Points]
    totals: tuple[int, int]


class DealEnd(Message, tag="dealend"):
    totals: tuple[int, int]
    line: SheetLine


class GameEnd(Message, tag="gameend"):
    winner: int | None
    totals: tuple[int, int]


class Suggestion(Message, tag="suggestion"):
    why: str
    bid: Points | None = None
    card: CardName | None = None


class TableView(Message, tag="table"):
    """All that one member may see. Between games there is no deal, and `first` and `next` are nil."""

    seats: tuple[int | None, int | None, int | None, int | None]
    claims: Claims
    totals: tuple[int, int]
    sheet: list[SheetLine]
    hand: Hand = field(default_factory=list)
    first: Seat | None = None
    next: Seat | None = None
    bids: list[tuple[Seat, Points]] = field(default_factory=list)
    bidder: Seat | None = None
    bid: Points = 0
    trump: SuitName | None = None
    plays: list[tuple[Seat, CardName]] = field(default_factory=list)
    trick: list[tuple[Seat, CardName]] = field(default_factory=list)
    points: tuple[int, int] = (0, 0)
    idle: bool = False


EVENTS = (
    PlayerSit,
    PlayerStand,
    ClaimsChanged,
    Idle,
    Dealt,
    PlayerBid,
    GameStart,
    PlayerPlay,
    TrumpSelect,
    RoundStart,
    RoundEnd,
    Score,
    DealEnd,
    GameEnd,
    Suggestion,
    TableView,
)
