"""Every game is played to its end with 5% loss, 100 ms of delay each way, and a 30 s partition."""

import sys
import time
from random import Random

from net.addresses import Address, Invitation
from net.discovery import Network
from net.guest import Guest, Status
from tests.players import AUTOPLAY
from tests.trials.lab import Lab

HOST = Address("10.77.1.1", 47600)
PARTITION_SECONDS = 30


class Window:
    """A real `Guest`, which reconnects by itself, steered by an autoplayer."""

    def __init__(self, game, guest):
        self.game, self.guest = game, guest
        self.mind = None
        self.waiting = False
        self.sent = self.links = 0

    def poll(self):
        for message in self.guest.poll():
            if message["type"] == "room":
                self.mind = AUTOPLAY[self.game].Autoplayer(self.guest.room.me, Random(self.guest.room.me))
                self.links += 1
            if message["type"] in ("room", "timeLeft"):
                self.waiting = False
            if self.mind:
                self.mind.hear(message)
        assert self.guest.status is not Status.CLOSED, self.guest.failure

    @property
    def ready(self):
        return self.guest.status is Status.ONLINE and not self.waiting

    def send(self, *requests):
        """The answer to `timeLeft` shows that everything before it has been handled."""
        for request in (*requests, {"type": "timeLeft"}):
            self.guest.send(request)
        self.waiting = True
        self.sent += len(requests)

    def picture(self):
        room = self.guest.room
        return self.mind.picture(), room.phase, room.round, room.scores, room.winners, room.owner


def wait(windows, condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline, [(each.game, each.guest.room.phase) for each in windows]
        time.sleep(0.01)
        for window in windows:
            window.poll()


def enter(game, make):
    """On such a link, a first attempt can time out as it would for a person, who then tries again."""
    while True:
        window = Window(game, make())
        try:
            wait([window], lambda window=window: window.ready)
            return window
        except AssertionError:
            assert window.guest.failure.code == "unreachable"


def seat(game):
    owner = enter(game, lambda: Guest.create(Network(), HOST, "Ann", 0, lambda: None))
    code = Invitation(None, owner.guest.room.code)
    names = ("Bob", "Cy", "Dee")
    return [owner, *(enter(game, lambda n=n: Guest.join(Network(), code, n, 0, lambda: None)) for n in names)]


def play():
    rooms = {game: seat(game) for game in AUTOPLAY}
    everyone = [window for room in rooms.values() for window in room]
    for game, (owner, *_) in rooms.items():
        wait(everyone, lambda owner=owner: owner.ready)
        owner.send({"type": "select", "game": game}, *AUTOPLAY[game].SETUP)
    wait(everyone, lambda: all(window.ready for window in everyone))
    for owner, *_ in rooms.values():
        owner.send({"type": "start", "force": True})
        owner.sent = 0

    def step(rooms):
        for room in rooms:
            if all(window.ready for window in room):
                for window in room:
                    window.send(*window.mind.requests())

    def under_way():
        idle = [room for room in rooms.values() if sum(window.sent for window in room) < 2]
        step(idle)
        return not idle

    def over():
        step(room for room in rooms.values() if room[0].guest.room.phase != "endLobby")
        return all(window.ready and window.guest.room.phase == "endLobby" for window in everyone)

    wait(everyone, under_way)
    assert all(window.guest.room.phase != "endLobby" for window in everyone)
    print("partition", flush=True)
    begin = time.monotonic()
    wait(everyone, lambda: all(window.guest.status is Status.RECONNECTING for window in everyone))
    print(f"every window showed the lost link after {time.monotonic() - begin:.1f} s")
    wait(everyone, lambda: all(window.guest.status is Status.ONLINE for window in everyone))
    print(f"all were back {time.monotonic() - begin - PARTITION_SECONDS:.1f} s after the partition")
    wait(everyone, over)
    for window in everyone:
        believed = window.picture()
        fresh = enter(
            window.game, lambda window=window: Guest.resume(Network(), window.guest.ticket, lambda: None)
        )
        fresh.send()
        wait([fresh], lambda fresh=fresh: fresh.ready)
        assert fresh.picture() == believed, (window.game, believed, fresh.picture())
    for game, room in rooms.items():
        requests, links = sum(each.sent for each in room), sum(each.links for each in room)
        print(f"{game}: finished after {requests} requests on {links} links; all four have the host's state")


def main():
    with Lab() as lab:
        lab.plug("host", "eth0", f"{HOST.host}/24", "near-side")
        lab.plug("guests", "eth0", "10.77.1.2/24", "far-side")
        lab.delay("near-side", "far-side", 100)
        lab.lose("guests", 5)
        lab.serve("host")
        guests = lab.python("guests", "-m", "tests.trials.bad_wifi", "play")
        assert guests.stdout.readline() == "partition\n"
        lab.lose("guests", 100)
        time.sleep(PARTITION_SECONDS)
        lab.lose("guests", 5)
        print(guests.communicate()[0], end="")
        assert guests.returncode == 0


if __name__ == "__main__":
    play() if sys.argv[1:] else main()
