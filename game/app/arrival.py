"""The way into a room, from the click until the room can be shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.app.hosts import Hosting
from game.app.session import Plan, Session
from net.addresses import Address, Invitation
from net.guest import Guest, Status
from net.tickets import Ticket, Visit

if TYPE_CHECKING:
    from game.app.app import App


@dataclass
class Arrival:
    app: "App"
    label: str
    connect: Callable[[], Guest | None]  # None while the host is starting
    hosting: Hosting | None = None
    plan: Plan = field(default_factory=Plan)
    invitation: Invitation | None = None
    tickets: Sequence[Ticket] = ()  # if it resumes a visit
    session: Session | None = None

    @classmethod
    def host(cls, app: "App", kind: Hosting, plan: Plan) -> "Arrival":
        def connect() -> Guest | None:
            address = app.hosts.address(kind)
            return address and Guest.create(app.network, address, app.name, app.preferences.icon, app.wake)

        return cls(app, "Setting the table…" if kind == "solo" else "Opening your room…", connect, kind, plan)

    @classmethod
    def host_at(cls, app: "App", address: Address) -> "Arrival":
        """A new room on somebody else's host."""
        connect = partial(Guest.create, app.network, address, app.name, app.preferences.icon, app.wake)
        return cls(app, "Opening your room…", connect)

    @classmethod
    def join(cls, app: "App", invitation: Invitation, name: str) -> "Arrival":
        def connect() -> Guest:
            return Guest.join(app.network, invitation, name, app.preferences.icon, app.wake)

        return cls(app, f"Looking for room {invitation.code}…", connect, invitation=invitation)

    @classmethod
    def resume(cls, app: "App", visit: Visit) -> "Arrival":
        def connect() -> Guest | None:
            ticket = visit.tickets[0]
            address = app.hosts.address(visit.hosting, ticket.host_id) if visit.hosting else ticket.address
            return address and Guest.resume(app.network, replace(ticket, address=address), app.wake)

        return cls(app, "Going back to your game…", connect, visit.hosting, tickets=visit.tickets)

    def update(self) -> Session | None:
        """The session, once it is online. Raises the `Refusal` if it never will be."""
        if self.session is None:
            guest = self.connect()
            if guest is None:
                return None
            self.session = Session(self.app, guest, self.hosting, self.plan)
        self.session.update()
        guest = self.session.guest
        if guest.failure:
            raise guest.failure
        if guest.status is Status.CONNECTING or guest.ticket is None:
            return None
        for ticket in self.tickets[1:]:
            self.session.resume_player(replace(ticket, address=guest.ticket.address))
        return self.session

    def cancel(self) -> None:
        if self.session:
            self.session.guest.close() if self.tickets else self.session.guest.leave()
            self.session.view.close()
