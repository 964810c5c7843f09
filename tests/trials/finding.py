"""Guests on other machines find a host that has two interfaces."""

import sys
import time
from contextlib import closing

from net.addresses import Invitation
from net.discovery import Network
from net.finder import Finder
from net.guest import Guest, Status
from tests.support import Client, gather, until
from tests.trials.lab import Lab


def open_rooms():
    (public,) = gather(lambda: Client(("127.0.0.1", 47600)), 1, visibility="public")
    (unlisted,) = gather(lambda: Client(("127.0.0.1", 47600)), 1)
    print(public.code, unlisted.code, unlisted.expect("room")["invitation"], flush=True)
    sys.stdin.read()


def enter(network, invitation, name):
    guest = Guest.join(network, Invitation.parse(invitation), name, 0, lambda: None)
    until(lambda: (list(guest.poll()), guest.status is not Status.CONNECTING)[1])
    return guest


def look(name, bind, public, unlisted):
    network, begin = Network(bind), time.monotonic()
    with closing(Finder(network, lambda: None)) as finder:
        until(lambda: finder.rooms)
        listed = time.monotonic() - begin
        time.sleep(2)
        assert [room.listing.id for room in finder.rooms] == [public]
    begin = time.monotonic()
    guest = enter(network, unlisted, name)
    assert guest.status is Status.ONLINE, guest.failure
    joined = time.monotonic() - begin
    print(f"{name}: listed once in {listed:.3f} s, joined {guest.room.invitation} by code in {joined:.3f} s")


def fail(invitation, code):
    failure = enter(Network(), invitation, "Eve").failure
    assert failure.code == code, failure
    print(f"{invitation}: {failure}")


def main():
    def act(machine, *arguments):
        process = lab.python(machine, "-m", "tests.trials.finding", *arguments)
        print(process.communicate()[0], end="")
        assert process.returncode == 0

    with Lab() as lab:
        lab.plug("host", "docker0", "172.17.0.1/16", "two")
        lab.plug("host", "wlan0", "10.77.1.1/24", "one")
        lab.plug("ann", "eth0", "10.77.1.2/24", "one")
        lab.plug("bob", "eth0", "172.17.0.2/16", "two")
        lab.plug("cy", "eth0", "10.77.1.3/24", "one")
        lab.plug("cy", "eth1", "172.17.0.3/16", "two")
        lab.plug("stranger", "eth0", "198.51.100.9/24", "one")
        lab.run("stranger", "ip route add 10.77.1.0/24 dev eth0")
        lab.run("host", "ip route add 198.51.100.0/24 dev wlan0")
        lab.serve("host")
        lab.serve("host", "--bind", "10.77.1.1")
        owner = lab.python("host", "-m", "tests.trials.finding", "open_rooms")
        public, unlisted, invitation = owner.stdout.readline().split()
        assert invitation == f"10.77.1.1:47600/{unlisted}"
        for name, bind in (("ann", "10.77.1.2"), ("bob", "0.0.0.0"), ("cy", "0.0.0.0")):
            act(name, "look", f"Guest {name}", bind, public, unlisted)
        act("ann", "fail", "ZZZZ", "gameDoesNotExist")
        act("stranger", "fail", invitation, "notAllowed")
        lab.lose("host", 100)
        act("ann", "fail", unlisted, "unreachable")
        act("ann", "fail", invitation, "unreachable")


if __name__ == "__main__":
    role, *arguments = sys.argv[1:] or ["main"]
    {"main": main, "open_rooms": open_rooms, "look": look, "fail": fail}[role](*arguments)
