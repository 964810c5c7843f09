"""A window's side: finding hosts, joining, and coming back."""

import socket
import threading
import time
from contextlib import closing, contextmanager, suppress
from ipaddress import IPv4Interface, IPv4Network

import pytest

from net import requests, wire
from net.addresses import Address, Interface, Invitation, best_for_friends, is_admitted
from net.config import HostConfig
from net.discovery import search
from net.finder import Finder
from net.guest import Guest, Status
from net.host import Host
from net.host_process import HostProcess
from net.messages import Refusal
from net.tickets import TicketDrawer, Visit
from tests.net.toy import GAMES, catalogue
from tests.support import Client, gather, running_host, until


def nothing():
    pass


@pytest.fixture
def join(network):
    guests = []

    def join(text, name="Bob"):
        guests.append(Guest.join(network, Invitation.parse(text), name, 3, nothing))
        wait(guests[-1], lambda: guests[-1].status is not Status.CONNECTING)
        return guests[-1]

    yield join
    for guest in guests:
        guest.close()


def wait(guest, condition):
    until(lambda: (list(guest.poll()), condition())[1])


@contextmanager
def impostor(*frames, port=0):
    """A server that says these things to whoever connects, and keeps what it is told."""
    told = bytearray()

    def serve():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as link, suppress(ConnectionError):
                    link.sendall(b"".join(frames))
                    while data := link.recv(4096):
                        told.extend(data)
                told.extend(b"<end>")

    with socket.create_server(("127.0.0.1", port)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield Address(*listener.getsockname()), told
        with suppress(OSError):
            listener.shutdown(socket.SHUT_RDWR)


WELCOME = wire.frame({"type": "welcome", "protocol": wire.PROTOCOL, "hostId": "other"})
JOINED = wire.frame(
    {"type": "join", "success": True, "username": "B", "roomName": "KQZT", "id": 1, "token": "t"}
)


@pytest.mark.parametrize(
    ("text", "address", "code"),
    [
        (" kq zt ", None, "KQZT"),
        ("192.168.1.20", ("192.168.1.20", 47600), None),
        ("den.local:5000/kqzt", ("den.local", 5000), "KQZT"),
        ("10.0.0.2/KQZT\n", ("10.0.0.2", 47600), "KQZT"),
    ],
)
def test_invitations(text, address, code):
    assert Invitation.parse(text) == (address, code)


@pytest.mark.parametrize("text", ["", "a:b", "a:99999", "10.0.0.2/TOOLONG"])
def test_a_bad_invitation_shows_a_good_one(text):
    with pytest.raises(Refusal, match="such as"):
        Invitation.parse(text)


def test_the_invitation_prefers_the_local_network():
    named = {
        "lo": "127.0.0.1/8",
        "docker0": "172.17.0.1/16",
        "virbr0": "192.168.122.1/24",
        "tun0": "10.8.0.2/24",
        "wlan0": "10.1.2.3/16",
    }
    assert best_for_friends(Interface(name, IPv4Interface(ip)) for name, ip in named.items()) == "10.1.2.3"


def test_only_local_peers_are_admitted():
    assert is_admitted("192.168.7.7") and is_admitted("172.31.0.9")
    assert not is_admitted("203.0.113.5")
    assert is_admitted("203.0.113.5", [IPv4Network("203.0.113.0/24")])


def test_a_code_alone_finds_an_unlisted_room_among_several_hosts(tmp_path, network, connect, join):
    with running_host(tmp_path, GAMES, seed=2, network=network) as second:
        for owner in (connect().create(), Client(second.address).create()):
            guest = join(owner.code.lower())
            assert (guest.status, guest.room.code) == (Status.ONLINE, owner.code)


def test_nonsense_sent_to_discovery_is_ignored(host, network):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        for junk in (b"", b"\xc1", bytes(2000), wire.pack({"type": "host", "port": "x"})):
            udp.sendto(junk, ("127.0.0.1", network.discovery_port))
    with closing(search(network, 30)) as sightings:
        assert next(sightings).address == host.address


def test_public_rooms_are_listed_once_and_go_with_their_host(tmp_path, network):
    with closing(Finder(network, nothing)) as finder:
        with running_host(tmp_path, GAMES, network=network) as host:
            (ann,) = gather(lambda: Client(host.address), 1, visibility="public")
            until(lambda: finder.rooms)
            finder.add(host.address)
            until(lambda: finder.reached)
            assert [room.invitation for room in finder.rooms] == [(host.address, ann.code)]
        until(lambda: not finder.rooms)


def test_a_failed_join_says_why(host, connect, join):
    ann = connect().create()
    assert join(ann.code, "Ann").failure.code == "nameTaken"
    assert join(f"{host.address}/AAAA").failure.code == "gameDoesNotExist"
    with impostor(wire.frame({"type": "welcome", "protocol": 99, "hostId": "x"})) as (address, _):
        assert "another version" in join(f"{address}/KQZT").failure.error
    failure = join(f"{address}/KQZT").failure
    assert "firewall" in failure.error and "guest Wi-Fi" in failure.error


@pytest.mark.parametrize(
    "frames",
    [
        [b"HTTP/1.1 400 Bad Request\r\n"],
        [wire.frame({"type": "welcome", "protocol": "one"})],
        [WELCOME, wire.frame({"type": "join", "success": True})],
        [WELCOME, JOINED, wire.frame({"type": "room", "members": 3})],
        [WELCOME, JOINED, b"\0\0\0\1\xc1"],
    ],
)
def test_nonsense_from_a_host_ends_in_a_message(join, frames):
    with impostor(*frames) as (address, _):
        assert join(f"{address}/KQZT").failure.code == "nonsense"


def test_the_mirror_follows_the_room(connect, join):
    (ann,) = gather(connect, 1, "toy")
    guest = join(ann.code)
    guest.send(requests.Ready(True))
    ann.expect("ready")
    ann.send("addBot")
    ann.send("start")
    ann.send("claim")
    ann.send("chat", message="ha")
    wait(guest, lambda: guest.room.chat)
    room = guest.room
    assert [member.name for member in room.members.values()] == ann.ask("state")["players"]
    assert (room.game.title, room.phase, room.round, room.scores[ann.id]) == ("Toy", "race", 2, 1)
    assert room.members[room.me].ready and not room.is_owner
    guest.leave()
    assert ann.expect("delPlayer", id=room.me)


def test_a_guest_finds_its_host_at_a_new_address_and_trusts_no_other(tmp_path, network, join):
    with running_host(tmp_path, GAMES, network=network) as host:
        (ann,) = gather(lambda: Client(host.address), 1, "toy", start=True)
        guest = join(ann.code)
    wait(guest, lambda: guest.status is Status.RECONNECTING)
    assert guest.host_closed
    guest.send(requests.Chat("typed while offline"))
    with impostor(WELCOME, port=host.address.port) as (_, told):
        until(lambda: b"<end>" in told)
        with Host(HostConfig(tmp_path, network, 0), GAMES) as moved:
            wait(guest, lambda: guest.status is Status.ONLINE)
            assert guest.ticket.address == moved.address != host.address
            assert Client(moved.address).rejoin(ann).expect("room")["chat"] == []
    assert guest.ticket.token.encode() not in told


def test_a_guest_stops_trying_when_its_room_is_gone(tmp_path, network, join):
    with running_host(tmp_path, GAMES, network=network) as host:
        ann = Client(host.address).create()
        guest = join(ann.code)
    (tmp_path / "hosts/1/rooms.sqlite").unlink()
    with running_host(tmp_path, GAMES, network=network):
        wait(guest, lambda: guest.status is Status.CLOSED)
    assert guest.failure.code == "gameDoesNotExist"


def test_each_window_finds_its_own_tickets(tmp_path, network, connect, join):
    ann = connect().create()
    guest = join(ann.code)
    first, second = TicketDrawer(tmp_path, print), TicketDrawer(tmp_path, print)
    second.remember(Visit([guest.ticket]))
    with closing(TicketDrawer(tmp_path, print)) as third:
        assert third.visits == []
    first.close()
    second.close()
    with closing(TicketDrawer(tmp_path, print)) as restarted:
        again = Guest.resume(network, restarted.find(ann.code).tickets[0], nothing)
    wait(again, lambda: again.status is Status.ONLINE)
    wait(guest, lambda: guest.status is Status.CLOSED)
    assert (again.room.me, guest.failure.code) == (guest.room.me, "replaced")
    again.close()


def test_a_host_in_a_child_process(tmp_path, network):
    process = HostProcess(HostConfig(tmp_path, network, 0), catalogue, nothing)
    try:
        ann = Client(until(lambda: process.address)).create()
        until(lambda: process.people == 1)
        assert list(process.notices) == ["One game was skipped."]
    finally:
        process.stop(wait=True)
    assert ann.expect("hostClosing") and process.failure is None


def test_only_solo_play_pauses_and_a_lost_link_holds_the_countdown(tmp_path, network, connect):
    assert gather(connect, 1, "toy", start=True)[0].refused("pause", paused=True) == "illegalMove"
    with Host(HostConfig(tmp_path / "solo", network, solo=True), GAMES) as host:
        guest = Guest.create(network, host.address, "Ann", 0, nothing)
        room = guest.room
        wait(guest, lambda: guest.status is Status.ONLINE)
        for request in (requests.Select("toy"), requests.Start(), requests.Pause(True), requests.Chat("a")):
            guest.send(request)
        wait(guest, lambda: room.chat)
        held = room.time_left
        guest.send(requests.TimeLeft())
        assert until(lambda: [raw["timeLeft"] for raw in guest.poll()]) == [pytest.approx(held)]
        assert room.time_left == held
        guest.send(requests.Pause(False))
        wait(guest, lambda: room.time_left < held)
    wait(guest, lambda: guest.status is Status.RECONNECTING)
    held = room.time_left
    time.sleep(0.02)
    assert room.time_left == held
    guest.close()
