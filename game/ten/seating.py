"""Who sits where, and who may: the part of a match that knows people but no rule of play."""

from collections.abc import Callable
from copy import deepcopy

from msgspec import field

from game.ten.messages import Claims, ClaimsChanged, PlayerSit, PlayerStand
from game.ten.rules import SEATS
from net.match import BotLevel, Table
from net.messages import Record, Refusal


class SeatingState(Record):
    seats: list[int | None] = field(default_factory=lambda: [None] * 4)
    claims: Claims = field(default_factory=Claims)


class Seating:
    """`hand_at` gives a seat's cards, or None while no deal is under way."""

    def __init__(self, table: Table, state: SeatingState, hand_at: Callable[[int], list[str] | None]) -> None:
        self._table = table
        self._hand_at = hand_at
        self.seats = state.seats
        self.claims = state.claims
        self._announced = deepcopy(self.claims)
        self._seat_for_bot: int | None = None

    def seat_of(self, player: int) -> int | None:
        return self.seats.index(player) if player in self.seats else None

    def bot_at(self, seat: int) -> BotLevel | None:
        player = self.seats[seat]
        return None if player is None else self._table.members[player].bot

    def vacant(self) -> list[int]:
        """The seats that nobody is playing: the empty ones, then those of people who are offline."""
        away = [seat for seat in SEATS if self.seats[seat] and not self._is_here(self.seats[seat])]
        return [seat for seat in SEATS if self.seats[seat] is None] + away

    def line_up(self) -> list[int | None]:
        """The seats as they would be if a game started now."""
        standing = [
            member
            for member in self._table.members.values()
            if member.online and member.id not in self.seats and member.id not in self.claims.watchers
        ]
        standing.sort(key=lambda member: member.bot is not None)
        seats = list(self.seats)
        for seat, member in zip(self.vacant(), standing, strict=False):
            seats[seat] = member.id
        return seats

    def team(self, team: int) -> list[int]:
        """A team's players, with those whom a bot is covering for."""
        seated = [player for player in self.seats[team::2] if player is not None]
        return seated + [player for player, seat in self.claims.covered.items() if seat % 2 == team]

    def announce_claims(self) -> None:
        if self.claims != self._announced:
            self._announced = deepcopy(self.claims)
            self._table.tell_all(ClaimsChanged(self.claims))

    # The game's course

    def fill(self) -> None:
        """Gives out the free seats for a new game, and sends home the bots that are left over."""
        for seat, player in enumerate(self.line_up()):
            if player is not None and player != self.seats[seat]:
                self._place(player, seat)
        for member in list(self._table.members.values()):
            if member.bot and member.id not in self.seats:
                self._table.remove_bot(member.id)

    def hands_dealt(self) -> None:
        self.hands_gone()
        for seat, player in enumerate(self.seats):
            if player is not None and not self.bot_at(seat):
                self.claims.held[player] = seat

    def hands_gone(self) -> None:
        self.claims.held.clear()
        self.claims.asking.clear()

    # Requests

    def sit(self, player: int, seat: int, ask: bool) -> None:
        if self.seats[seat] == player:
            self._table.tell(player, PlayerSit(seat, player, self._hand_at(seat)))
        elif self._check_seat(player, seat, ask):
            self.claims.asking[player] = seat
        else:
            self._place(player, seat)

    def stand(self, player: int) -> None:
        if (seat := self.seat_of(player)) is not None:
            self._empty(seat)
        self._drop_claims(player)
        self.claims.watchers.append(player)

    def approve(self, player: int, allow: bool) -> None:
        if player not in self.claims.asking:
            raise Refusal("illegalMove", "That person is not asking for a seat.")
        if allow:
            self._place(player, self.claims.asking[player])
        else:
            del self.claims.asking[player]

    def seat_bot(self, seat: int, level: BotLevel) -> None:
        table = self._table
        # In a lobby, it replaces the bot that would have got this seat at the start.
        expected = None if table.playing or self.seats[seat] else self.line_up()[seat]
        self._seat_for_bot = seat
        try:
            table.add_bot(level)
        finally:
            self._seat_for_bot = None
        if expected is not None and table.members[expected].bot:
            table.remove_bot(expected)

    # Coming and going

    def joined(self, player: int) -> None:
        if not self._table.members[player].bot:
            return
        seat = self._seat_for_bot
        if seat is None and self._table.playing:
            seat = next(iter(self.vacant()), None)
        if seat is not None:
            missing = None if self.bot_at(seat) else self.seats[seat]
            self._place(player, seat)
            if missing is not None and self._table.playing:
                self.claims.covered[missing] = seat

    def left(self, player: int) -> None:
        if (seat := self.seat_of(player)) is not None:
            self._empty(seat)
        self._drop_claims(player)

    def dropped(self, player: int) -> None:
        self.claims.asking.pop(player, None)

    def returned(self, player: int) -> None:
        if (seat := self.claims.covered.get(player)) is not None:
            self._place(player, seat)
        elif (seat := self.seat_of(player)) is not None:
            self._forget_seat(self.claims.asking, seat)

    def _is_here(self, player: int | None) -> bool:
        return player in self._table.members and self._table.members[player].online

    def _check_seat(self, player: int, seat: int, ask: bool) -> bool:
        """Refuses a seat that this person may not take, or says whether the owner must approve first."""
        playing, claims = self._table.playing, self.claims
        bot_yields = self.bot_at(seat) and (not playing or claims.may_reclaim(player, seat))
        free = seat in self.vacant() or bot_yields
        if not (free or (ask and self.bot_at(seat))):
            raise Refusal("seatTaken", f"{self._table.members[self.seats[seat] or 0].name} is in that seat.")
        if playing and player in self.seats:
            raise Refusal("illegalMove", "Players cannot change seats during a game.")
        if claims.held.get(player, seat) != seat:
            raise Refusal("illegalMove", "You have seen another hand in this deal. Wait for the next one.")
        if player == self._table.owner or (free and player in claims.held):
            return False
        if not free:
            return True
        # Someone who knows another hand could be back under a new name.
        return any(other != seat and not self._is_here(holder) for holder, other in claims.held.items())

    def _place(self, player: int, seat: int) -> None:
        table, bot = self._table, self.seats[seat] if self.bot_at(seat) else None
        for taken in (self.seat_of(player), seat):
            if taken is not None and self.seats[taken] is not None:
                self._empty(taken)
        self.seats[seat] = player
        self._drop_claims(player)
        self._forget_seat(self.claims.asking, seat)
        hand = self._hand_at(seat)
        if not table.members[player].bot:
            self._forget_seat(self.claims.covered, seat)
            if hand is not None:
                self.claims.held[player] = seat
        table.tell(player, PlayerSit(seat, player, hand))
        table.tell_all(PlayerSit(seat, player), but=player)
        # In a lobby, a bot that gives way to a person stays for another seat.
        if bot is not None and (table.playing or table.members[player].bot):
            table.remove_bot(bot)

    def _empty(self, seat: int) -> None:
        self.seats[seat] = None
        self._table.tell_all(PlayerStand(seat))

    def _drop_claims(self, player: int) -> None:
        self.claims.covered.pop(player, None)
        self.claims.asking.pop(player, None)
        if player in self.claims.watchers:
            self.claims.watchers.remove(player)

    @staticmethod
    def _forget_seat(claims: dict[int, int], seat: int) -> None:
        for player in [player for player, claimed in claims.items() if claimed == seat]:
            del claims[player]
