"""200 rooms of every game, with people joining, playing, dropping and leaving for ten minutes."""

import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import psutil

from benchmarks.contenders import serve_command, started
from net.limits import SILENT_PEER
from net.listener import peer_capacity
from tests.players import AUTOPLAY, Player
from tests.support import Client, gather, until

ROOMS = 200


class Party:
    def __init__(self, address, random):
        self.connect, self.random = lambda: Client(address), random
        self.game = random.choice(list(AUTOPLAY))
        peers = gather(self.connect, 4, self.game, visibility=random.choice(["public", "unlisted"]))
        for request in AUTOPLAY[self.game].SETUP:
            peers[0].send_raw(request)
        peers[0].ask("start", force=True)
        self.players = [Player(self.game, peer, random) for peer in peers]
        self.tended_at = time.monotonic()

    def come_back(self, player):
        player.peer.drop()
        player.take(self.connect().rejoin(player.peer))

    def wake_up(self):
        """One thread plays for everyone, so on a slow machine the host may have dropped them as silent."""
        if time.monotonic() - self.tended_at > SILENT_PEER - 2:
            for player in self.players:
                self.come_back(player)
        self.tended_at = time.monotonic()

    def live_a_little(self):
        self.wake_up()
        for player in self.players:
            player.play()
        player, chance = self.random.choice(self.players), self.random.random()
        if chance < 0.2:
            self.come_back(player)
        elif chance < 0.5:
            visitor = self.connect().join(player.peer.code, "Visitor")
            visitor.send("chat", message="Hello!")
            visitor.ask("leave")
            visitor.drop()

    def leave(self):
        self.wake_up()
        for player in self.players:
            player.peer.ask("leave")
            player.peer.drop()


def census(host, data):
    with closing(sqlite3.connect(data / "hosts/1/rooms.sqlite")) as database:
        (saves,) = database.execute("SELECT count(*) FROM rooms").fetchone()
    return {
        "MB": round(host.memory_info().rss / 1e6, 1),
        "sockets": len(host.net_connections()),
        "files": host.num_fds(),
        "threads": host.num_threads(),
        "processes": len(host.children(recursive=True)),
        "saves": saves,
    }


def main(minutes):
    peer_capacity()  # raises this process's limit on open files
    random, opened = Random(1), 0
    with (
        tempfile.TemporaryDirectory() as folder,
        started(serve_command(data := Path(folder))) as (pid, address),
    ):
        host, parties = psutil.Process(pid), []
        sockets = len(host.net_connections())
        begin = reported = time.monotonic()
        while (now := time.monotonic()) - begin < minutes * 60:
            for party in parties:
                party.live_a_little()
            for party in random.sample(parties, len(parties) // 20):
                party.leave()
                parties.remove(party)
            for _ in range(min(20, ROOMS - len(parties))):
                parties.append(Party(address, random))
                opened += 1
            Client.everyone.clear()
            if now - reported >= 60:
                reported += 60
                print(f"{now - begin:4.0f} s, {opened} rooms opened", census(host, data), flush=True)
        for party in parties:
            party.leave()
        until(lambda: census(host, data)["saves"] == 0 and len(host.net_connections()) == sockets)
        # Idle workers stop after two minutes. What remains is the standard library's resource tracker.
        until(lambda: time.sleep(1) or len(host.children()) <= 1, 180)
        print("after everyone has left", census(host, data))
        assert not (data / "host.log").exists(), (data / "host.log").read_text()


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 10)
