"""Rooms of four play Vault on `serve`, saves on, beside the same load on Colyseus and boardgame.io.

For the peers, run `npm install` in a copy of benchmarks/peers and name that folder with `--peers`.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

import psutil

from benchmarks.contenders import (
    BoardgamePlayer,
    ColyseusPlayer,
    ParlourPlayer,
    Player,
    serve_command,
    started,
)
from benchmarks.load import Load
from net.addresses import Address
from net.listener import peer_capacity

_WARM_UP_SECONDS = 3
_COLUMNS = ("CPU µs/action", "p50 ms", "p99 ms", "memory MB", "bytes/action", "most actions/s")

Seating = Callable[[Address, int], list[Player]]


def _family(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def _cpu_seconds(pid: int) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in _family(pid))


def measure(command: list[str], seat: Seating, rooms: int, rate: float, seconds: float) -> list[float]:
    with started(command) as (pid, address), closing(Load([seat(address, n) for n in range(rooms)])) as load:
        load.play(_WARM_UP_SECONDS, rate)
        cpu = _cpu_seconds(pid)
        steady = load.play(seconds, rate)
        cpu = _cpu_seconds(pid) - cpu
        memory = sum(process.memory_info().rss for process in _family(pid))
        flat_out = load.play(seconds / 3, None)
    actions = len(steady.latencies)
    return [
        cpu / actions * 1e6,
        steady.percentile(0.5) * 1e3,
        steady.percentile(0.99) * 1e3,
        memory / 1e6,
        steady.bytes_received / actions,
        len(flat_out.latencies) / flat_out.seconds,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, help="the folder in which the peers are installed")
    parser.add_argument("--rooms", type=int, default=50)
    parser.add_argument("--rate", type=float, default=2000, help="actions a second, over all rooms")
    parser.add_argument("--seconds", type=float, default=9)
    parser.add_argument("--turns", type=int, default=3, help="each host runs this often; medians are printed")
    args = parser.parse_args()
    peer_capacity()  # raises this process's limit on open files
    os.environ["NODE_ENV"] = "production"

    results: dict[str, list[list[float]]] = {}
    for _ in range(args.turns):
        with tempfile.TemporaryDirectory() as data:
            hosts: list[tuple[str, list[str], Seating]] = [
                ("Parlour", serve_command(Path(data)), ParlourPlayer.room)
            ]
            if args.peers:
                hosts.append(("Colyseus", ["node", str(args.peers / "colyseus.js")], ColyseusPlayer.room))
                hosts.append(
                    ("boardgame.io", ["node", str(args.peers / "boardgame.js")], BoardgamePlayer.room)
                )
            for name, command, seat in hosts:
                results.setdefault(name, []).append(
                    measure(command, seat, args.rooms, args.rate, args.seconds)
                )
    print(f"{'':14}" + "".join(f"{column:>16}" for column in _COLUMNS))
    for name, turns in results.items():
        print(f"{name:14}" + "".join(f"{median(column):16.2f}" for column in zip(*turns, strict=True)))


if __name__ == "__main__":
    main()
