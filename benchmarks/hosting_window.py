"""What guests wait while their host's own window is busy: python -m benchmarks.hosting_window

The window hosts as it does for a player, and draws up to 60 frames a second at 1080p. From another process,
five rooms of four play Vault on that host, and three hard bots play cards without a pause.
"""

import multiprocessing
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from threading import Event, Thread
from typing import Any
from unittest.mock import patch

from benchmarks.contenders import ParlourPlayer, write_level
from benchmarks.editor import SCENES as EDITOR_SCENES
from benchmarks.load import Load
from benchmarks.window import SIZES, Scene
from game.app import hosts
from game.catalogue import catalogue
from game.folders import Folders
from net.addresses import Address
from net.host_process import HostProcess
from tests.players import Player
from tests.support import Client, gather
from tests.window import open_window

_ROOMS, _RATE, _SECONDS = 5, 200, 10


def _keep_bots_thinking(address: Address, stop: Event) -> None:
    (owner,) = gather(partial(Client, address), 1, "ten", options={"pace": 0})
    for _ in range(3):
        owner.send("addBot", level="hard")
    owner.ask("start", force=True)
    player = Player("ten", owner, Random(1))
    while not stop.wait(0.1):
        player.play()
        if player.phase == "endLobby":
            owner.send("restart")


def _guests(address: Address) -> tuple[float, float]:
    stop = Event()
    Thread(target=_keep_bots_thinking, args=(address, stop), daemon=True).start()
    with closing(Load([ParlourPlayer.room(address, number) for number in range(_ROOMS)])) as load:
        load.play(2, _RATE)
        outcome = load.play(_SECONDS, _RATE)
    stop.set()
    return outcome.percentile(0.5), outcome.percentile(0.99)


def _playing(window: Any) -> Callable[[], object]:
    window.session.guest.send({"type": "start"})
    keys = cycle(["right", "down", "left", "up"])
    return lambda: window.press(next(keys))


def _resizing(window: Any) -> Callable[[], object]:
    sizes = cycle((width, width * 9 // 16) for width in range(1280, 1920, 16))
    return lambda: window.resize(next(sizes))


SCENES: dict[str, Scene] = {"playing": _playing, "resizing": _resizing, "editing": EDITOR_SCENES["painting"]}


def measure(scene: Scene, data: Path) -> tuple[float, float]:
    write_level(data)

    def real_host(config: Any, _: object, wake: Callable[[], None]) -> HostProcess:
        return HostProcess(config, partial(catalogue, Folders(data)), wake)

    with (
        open_window(data, size=SIZES["1080p"]) as window,
        patch.object(hosts, "HostProcess", real_host),
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        window.host("vault")
        window.painting = True
        guests, act, random = pool.submit(_guests, window.address), scene(window), Random(1)
        while not guests.done():
            began = time.monotonic()
            window.hover((random.uniform(400, 900), random.uniform(150, 600)))
            if random.random() < 0.2:
                act()
            time.sleep(max(0, began + 1 / 60 - time.monotonic()))
        return guests.result()


def main() -> None:
    for name, scene in SCENES.items():
        with tempfile.TemporaryDirectory() as data:
            median, p99 = measure(scene, Path(data))
        print(f"{name}: median {median * 1e3:.2f} ms, p99 {p99 * 1e3:.2f} ms")


if __name__ == "__main__":
    main()
