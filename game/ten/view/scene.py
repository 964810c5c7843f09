"""What every part of the screen needs to know: the table, seen from this player's chair, and its people."""

from dataclasses import dataclass

from game.app.session import Session
from game.ten.mirror import TableMirror
from game.ten.options import house_of
from game.ten.rules import PARTIE, SEATS, House, team_of
from game.ten.view.art import TEAM_NAMES
from net.match import Member

BOTTOM, LEFT, TOP, RIGHT = range(4)


def bid_label(bid: int) -> str:
    return "La partie" if bid == PARTIE else str(bid) if bid else "Pass"


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "0"


def shortened(name: str, most: int) -> str:
    """The name, its first word, or else its first letters."""
    if len(name) <= most:
        return name
    first = name.partition(" ")[0]
    return first if 2 < len(first) <= most else name[: most - 2].rstrip() + "…"


@dataclass(frozen=True)
class Scene:
    session: Session
    table: TableMirror

    @property
    def house(self) -> House:
        return house_of(self.session.room.settings.options)

    @property
    def teams(self) -> tuple[int, int]:
        """This player's team first."""
        mine = team_of(self.table.seat or 0)
        return mine, 1 - mine

    @property
    def vacant(self) -> list[int]:
        return [seat for seat in SEATS if not (member := self.member(seat)) or not member.online]

    def place(self, seat: int) -> int:
        """Where a seat is on the screen. Play goes clockwise from the player's own, at the bottom."""
        return (seat - (self.table.seat or 0)) % 4

    def member(self, seat: int) -> Member | None:
        return self.session.room.members.get(self.table.seats[seat] or 0)

    def expected(self, seat: int) -> Member | None:
        """Who has this seat or, in a lobby, will be given it at the start."""
        room, seats = self.session.room, self.table.seats
        standing = [] if room.playing else [player for player in room.players if player not in seats]
        given = dict(zip((free for free in SEATS if seats[free] is None), standing, strict=False))
        return room.members.get(seats[seat] or given.get(seat, 0))

    def name(self, seat: int) -> str:
        member = self.member(seat)
        return "You" if seat == self.table.seat else member.name if member else "Empty seat"

    def short_name(self, seat: int, most: int = 14) -> str:
        """For within a sentence."""
        member, name = self.member(seat), self.name(seat)
        return shortened(name.removeprefix("Bot ") if member and member.bot else name, most)

    def does(self, seat: int, verb: str) -> str:
        """ "You win", or "Fox wins"."""
        return f"{self.short_name(seat)} {verb}{'' if seat == self.table.seat else 's'}"

    def team_name(self, team: int) -> str:
        seats = sorted((seat for seat in SEATS[team::2] if self.member(seat)), key=self.place)
        return " + ".join(map(self.short_name, seats)) or TEAM_NAMES[team]
