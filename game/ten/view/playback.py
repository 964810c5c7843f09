"""Shows the host's events one after another, each for long enough to follow, however fast they come."""

from collections import deque
from collections.abc import Callable
from math import inf

from game.ten import messages as wire
from game.ten.mirror import TableMirror
from game.ten.rules import PASS, is_made, team_of
from net.messages import Message

# Seconds.
DEALING = 1.15
BID = 0.4
CARD_FLIGHT = 0.22
TRICK_REST = 0.8
SWEEP = 0.35
RECKONING = 6.0

# More than a whole deal behind, the window stops pausing and catches up.
_MOST_WAITING = 60
# These only repeat what the rules have worked out from the card or the bid before.
_IMPLIED = (wire.GameStart, wire.TrumpSelect, wire.RoundStart, wire.RoundEnd, wire.Score, wire.GameEnd)


class Playback:
    """`table` is the table as shown. Each `..._at` is when that movement began, or begins."""

    def __init__(self, me: int, play: Callable[[str], None]) -> None:
        self.table = TableMirror(me)
        self.dealt_at = self.played_at = self.bid_at = self.sweep_at = -inf
        self.reckoning: wire.SheetLine | None = None
        self.alone = False  # among bots, who do not mind waiting while the player reads
        self._play = play
        self._waiting: deque[Message] = deque()
        self._free_at = -inf
        self._sweep_heard = True

    def add(self, event: Message, now: float) -> None:
        if not isinstance(event, _IMPLIED):
            self._waiting.append(event)
        if len(self._waiting) > _MOST_WAITING:
            self.catch_up()
        self.advance(now)

    def advance(self, now: float) -> float:
        """Shows what is due, and returns when there will be more to do."""
        if not self._sweep_heard and now >= self.sweep_at:
            self._sweep_heard = True
            self._play("sweep")
        if now >= self._free_at:
            self.reckoning = None
        while self._waiting and now >= self._free_at:
            event = self._waiting.popleft()
            self.table.hear(event)
            self._free_at = now + self._begin(event, now)
        if not self._sweep_heard:
            return self.sweep_at
        return self._free_at if self._free_at > now else inf

    def catch_up(self) -> None:
        while self._waiting:
            self.table.hear(self._waiting.popleft())
        self.dealt_at = self.played_at = self.sweep_at = self._free_at = -inf
        self.reckoning, self._sweep_heard = None, True

    def hurry(self, now: float) -> None:
        """The player has seen enough of the finished trick, or of the reckoning."""
        self.sweep_at = min(self.sweep_at, now)
        self._free_at = min(self._free_at, now)

    def busy(self, now: float) -> bool:
        return bool(self._waiting) or now < self._free_at

    def caught_up(self, now: float) -> bool:
        """Whether the player sees all that the host has done, and so may act."""
        return not self._waiting and now >= self.dealt_at + DEALING

    def shows_finished_trick(self, now: float) -> bool:
        return now < self.sweep_at + SWEEP

    def _begin(self, event: Message, now: float) -> float:
        """Starts an event's movement and sound, and returns how long it holds the table."""
        match event:
            case wire.TableView():
                self.dealt_at = self.played_at = self.sweep_at = -inf
            case wire.Dealt():
                self.dealt_at, self.sweep_at = now, -inf
                self._play("deal")
                return DEALING
            case wire.PlayerBid():
                self.bid_at = now
                self._play("back" if event.bid == PASS else "bid")
                return BID
            case wire.PlayerPlay():
                self.played_at = now
                self._play("card")
                if self.table.deal and self.table.deal.trick:
                    return CARD_FLIGHT
                self.sweep_at, self._sweep_heard = now + CARD_FLIGHT + TRICK_REST, False
                return CARD_FLIGHT + TRICK_REST + SWEEP
            case wire.DealEnd(line=line):
                self.reckoning = line
                team, seat = team_of(line.bidder), self.table.seat
                good = seat is None or is_made(line.bid, line.points[team]) == (team_of(seat) == team)
                self._play("score" if good else "reveal")
                return inf if self.alone else RECKONING
        return 0
