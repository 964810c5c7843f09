"""Two ways to talk to a host: `Client` over a real socket, and `Stage` in memory on a fake clock."""

import pickle
import socket
import struct
import time
from collections import deque
from contextlib import contextmanager
from random import Random
from typing import ClassVar

import msgpack

from net import wire
from net.config import HostConfig
from net.discovery import Network
from net.host import Host
from net.lobby import Later, Lobby
from net.peer import Peer
from net.table import Services
from net.timers import Scheduler
from net.workers import Job

PATIENCE = 30


def until(condition, seconds=PATIENCE):
    """Waits for something that another thread or process does, and returns it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


def private_network():
    """Loopback, with a discovery port that no other test or running game uses."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return Network("127.0.0.1", probe.getsockname()[1])


@contextmanager
def running_host(data, games, seed=1, network=None, report=print):
    with Host(HostConfig(data, network or private_network(), port=0), games, report, Random(seed)) as host:
        yield host


class Talker:
    """`heard` is every message so far. `expect` reads on from where it last stopped."""

    def __init__(self):
        self.heard = []
        self.id = self.code = self.token = self.name = None
        self._read = 0

    def send(self, type, /, **fields):
        self.send_raw({"type": type, **fields})

    def send_raw(self, message):
        self.send_payload(msgpack.packb(message))

    def expect(self, type, /, **fields):
        """The next message of this type with these fields; earlier ones are passed over."""
        start = self._read
        while True:
            while self._read == len(self.heard):
                assert self._hear_more(), f"no {type} {fields} in {self.heard[start:][-12:]}"
            message = self.heard[self._read]
            self._read += 1
            if message["type"] == type and fields.items() <= message.items():
                return message

    def news(self):
        """Everything unread, up to the answers to all that was sent."""
        start = self._read
        self.send("ping")
        self.expect("pong")
        self._read -= 1
        del self.heard[self._read]
        return self.heard[start : self._read]

    def ask(self, type, /, **fields):
        """Passes over what is unread, sends a request and returns the answer of the same type."""
        self.news()
        self.send(type, **fields)
        return self.expect(type)

    def refused(self, type, /, **fields):
        """Sends a request that must be refused, and returns the code."""
        self.news()
        self.send(type, **fields)
        (answer,) = [message for message in self.news() if message.get("request") == type]
        assert answer["error"]
        return answer["code"]

    def last(self, type):
        return next(message for message in reversed(self.heard) if message["type"] == type)

    def create(self, username="Ann", **fields):
        return self._entered(self.ask("create", username=username, **fields))

    def join(self, code, name, **fields):
        return self._entered(self.ask("join", roomName=code, username=name, **fields))

    def rejoin(self, earlier):
        return self.join(earlier.code, earlier.name, token=earlier.token)

    def _entered(self, answer):
        assert answer["success"], answer
        self.id, self.code, self.token = answer["id"], answer["roomName"], answer["token"]
        self.name = answer["username"]
        return self


class Client(Talker):
    """A peer as an outside script would write it: a socket and msgpack. It is dropped after its test."""

    everyone: ClassVar = []

    def __init__(self, address):
        super().__init__()
        self.socket = socket.create_connection(tuple(address), timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._stream = self.socket.makefile("rb")
        Client.everyone.append(self)

    def send_payload(self, payload):
        self.socket.sendall(struct.pack(">I", len(payload)) + payload)

    def drop(self):
        self._stream.close()
        self.socket.close()

    def is_closed_by_host(self):
        while self._hear_more():
            pass
        return self._ended

    def _hear_more(self):
        self._ended = False
        try:
            header = self._stream.read(4)
        except TimeoutError:
            return False
        except ConnectionError:
            header = b""
        if not header:
            self._ended = True
            return False
        message = msgpack.unpackb(self._stream.read(struct.unpack(">I", header)[0]))
        if message["type"] == "ping":
            self.send("pong")
        else:
            self.heard.append(message)
        return True


class _StagePeer(Peer):
    def __init__(self, heard):
        super().__init__("127.0.0.1")
        self._heard = heard

    def write(self, frame):
        self._heard.append(wire.unpack(frame[4:]))

    def close(self):
        pass

    def host_address(self):
        return "127.0.0.1:47600"


class Actor(Talker):
    """A peer on a `Stage`. Its messages still pass through the wire format."""

    def __init__(self, stage):
        super().__init__()
        self._stage = stage
        self._peer = _StagePeer(self.heard)
        stage.lobby.connect(self._peer)

    def send_payload(self, payload):
        try:
            self._stage.lobby.receive(self._peer, payload)
        except Later:
            if self._peer.prepared is None:
                raise
            until(self._peer.prepared)
            self._stage.lobby.receive(self._peer, payload)
        self._stage.settle()

    def drop(self):
        self._stage.lobby.disconnect(self._peer)
        self._stage.settle()

    def _hear_more(self):
        return False


class MemoryShelf(dict):
    def __init__(self):
        self.notices = []
        self.report = self.notices.append

    def load(self):
        return dict(self)

    def put(self, code, save):
        self[code] = save

    def remove(self, code):
        self.pop(code, None)

    def keep_aside(self, code, save, why):
        self.report(f"{code} {why}")


class Stage:
    """The real lobby and rooms, without sockets, threads or processes.

    Workers' jobs run in this process as soon as they are asked for; with `hold_jobs`, only on `work`.
    """

    def __init__(self, games, seed=1, hold_jobs=False, shelf=None):
        self.games = list(games)
        self.now = 0.0
        self.hold_jobs = hold_jobs
        self.jobs = deque()
        self.shelf = MemoryShelf() if shelf is None else shelf
        self.random = Random(seed)
        self.scheduler = Scheduler(lambda: self.now)
        services = Services(
            {game.name: game for game in self.games}, self.scheduler, self.random, self._think
        )
        self.lobby = Lobby("stage", services, self.shelf)

    def connect(self):
        return Actor(self)

    def room(self, actor):
        return self.lobby.rooms[actor.code]

    def advance(self, seconds):
        end = self.now + seconds
        self.settle()
        while (due := self.scheduler.next_due) is not None and due <= end:
            self.now = max(self.now, due)
            self.settle()
        self.now = end

    def settle(self):
        while True:
            due = self.scheduler.next_due
            if due is not None and due <= self.now:
                self.scheduler.run_due()
            elif self.jobs and not self.hold_jobs:
                self.work()
            else:
                return

    def work(self):
        """Runs the jobs that are waiting now."""
        for _ in range(len(self.jobs)):
            job, call = self.jobs.popleft()
            if not job.cancelled:
                function, args = pickle.loads(call)
                job.finish(pickle.loads(pickle.dumps(function(*args))))

    def restarted(self):
        """A new host on what this one has saved, as after `kill -9`. `advance(1)` first to lose nothing."""
        shelf = MemoryShelf()
        shelf.update(self.shelf)
        return Stage(self.games, self.random.random(), self.hold_jobs, shelf)

    def _think(self, function, args, long, done):
        job = Job(function, args, done)
        self.jobs.append((job, pickle.dumps(job.call)))
        return job


def gather(connect, count, game=None, start=False, **settings):
    """A room of `count` people, the owner first. `connect` is `stage.connect`, or makes a `Client`."""
    names = ["Ann", "Bob", "Cy", "Dee", *(f"Guest {number}" for number in range(5, count + 1))]
    owner = connect().create(names[0])
    people = [owner, *(connect().join(owner.code, name) for name in names[1:count])]
    if game:
        assert owner.ask("select", game=game)["success"]
    if settings:
        owner.ask("settings", **settings)
    if start:
        answer = owner.ask("start", force=True)
        assert answer["success"], answer
    return people
