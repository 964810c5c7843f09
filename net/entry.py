"""The ways into a room. Each waits on the network, and returns an open link or raises a `Refusal`."""

from contextlib import closing
from typing import NamedTuple

from net import events, requests, wire
from net.addresses import Address, Invitation
from net.discovery import Network, search
from net.link import CONNECTION_HELP, Link, LinkLost, expect, other_version, unreachable
from net.messages import Refusal, wire_name
from net.tickets import Ticket

_SEARCH_SECONDS = 1.5


class Entry(NamedTuple):
    link: Link
    answer: events.Joined


def _ask(link: Link, request: requests.Create | requests.Join) -> Entry:
    kind = events.Created if isinstance(request, requests.Create) else events.Joined
    try:
        link.send(request)
        while (raw := link.receive())["type"] not in (wire_name(kind), "error"):
            pass
        return Entry(link, expect(raw, kind))
    except (LinkLost, Refusal) as problem:
        link.close()
        raise problem if isinstance(problem, Refusal) else unreachable(f"at {link.address}") from None


def create(network: Network, address: Address, request: requests.Create) -> Entry:
    return _ask(Link(address, network.bind), request)


def join(network: Network, invitation: Invitation, username: str, icon: int) -> Entry:
    request = requests.Join(invitation.code or "", username, icon)
    if invitation.address:
        return _ask(Link(invitation.address, network.bind), request)
    refusals: dict[str, Refusal] = {}
    with closing(search(network, _SEARCH_SECONDS)) as sightings:
        for host in sightings:
            if host.host_id in refusals and refusals[host.host_id].code != "unreachable":
                continue
            try:
                if host.protocol != wire.PROTOCOL:
                    raise other_version(host.protocol)
                return _ask(Link(host.address, network.bind), request)
            except Refusal as refusal:
                if refusal.code in ("gameFull", "joinClosed", "badName", "nameTaken"):
                    raise
                refusals[host.host_id] = refusal
    if not refusals:
        raise unreachable("on this network")
    missing = Refusal(
        "gameDoesNotExist",
        f"There is no room {invitation.code} on this network. Check the code. If it is right, the host "
        f"cannot be reached. {CONNECTION_HELP}",
    )
    # A host that could not be asked may be the one with the room.
    raise next((refusal for refusal in refusals.values() if refusal.code != missing.code), missing)


def rejoin(network: Network, ticket: Ticket) -> Entry:
    """Finds the ticket's host, wherever it now is. No other host is shown the token."""
    request = requests.Join(ticket.code, ticket.username, ticket.icon, ticket.token)

    def attempt(address: Address) -> Entry | None:
        try:
            link = Link(address, network.bind)
        except Refusal as refusal:
            if refusal.code == "otherVersion" and address != ticket.address:
                raise
            return None
        if link.host_id == ticket.host_id:
            return _ask(link, request)
        link.close()
        return None

    if entry := attempt(ticket.address):
        return entry
    with closing(search(network, _SEARCH_SECONDS / 2)) as sightings:
        for host in sightings:
            if host.host_id == ticket.host_id and (entry := attempt(host.address)):
                return entry
    raise unreachable(f"at {ticket.address}")
