"""The rooms that this window can go back to: to a seat of its own, or only to host for others."""

from msgspec.structs import replace

from net.tickets import TicketDrawer, Visit


def has_seat(visit: Visit) -> bool:
    return bool(visit.tickets[0].token)


class Visits(TicketDrawer):
    def seat_in(self, code: str) -> Visit | None:
        visit = self.find(code)
        return visit if visit and has_seat(visit) else None

    def remember_hosting(self, visit: Visit) -> None:
        """Its players have left the room, but others play on in it."""
        self.remember(replace(visit, tickets=[replace(visit.tickets[0], token="")]))

    def forget_hosting(self, host_id: str) -> None:
        for visit in self.visits:
            if not has_seat(visit) and visit.tickets[0].host_id == host_id:
                self.forget(visit.tickets[0].code)
