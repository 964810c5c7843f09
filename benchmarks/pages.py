"""UI configs through the real window: a large config's arrival, a change, and what Whodunit costs.

python -m benchmarks.pages
"""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import pygame

from game.added import SHIPPED_GAMES, load_game
from game.folders import Folders
from game.whodunit.match import game as whodunit
from net import requests, wire
from net.pages.messages import Entered, Pressed
from net.pages.pictures import carried

# The tests' drivers have no annotations.
open_window = import_module("tests.window").open_window
support = import_module("tests.support")
Client = support.Client


def _cpu_ms(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return (time.thread_time() - began) * 1000


def _megabyte_game(folder: Path) -> Path:
    """The example, with a picture of noise that no compression can shrink, and a lobby that shows it."""
    game = Path(shutil.copytree(SHIPPED_GAMES / "flock", folder / "large"))
    noise = BytesIO()
    pygame.image.save(pygame.image.frombytes(os.urandom(500 * 480 * 3), (500, 480), "RGB"), noise, "a.png")
    config = json.loads((game / "page.json").read_text("utf-8"))
    config["images"] = {"noise": carried(noise.getvalue())}
    shown = [{"type": "image", "image": "noise", "height": 400}, {"type": "text", "text": "Arrived"}]
    config["page"]["children"].append({"type": "column", "children": shown})
    (game / "page.json").write_text(json.dumps(config), "utf-8")
    return game


def arrival(folder: Path) -> float:
    """Wall milliseconds from choosing the game to the first painted frame of its page, cache empty."""
    with open_window(folder, [load_game(_megabyte_game(folder))], (1920, 1080)) as window:
        window.painting = True
        window.host()
        guests = [Client(window.address).join(window.code, name) for name in ("Bob", "Cy")]
        window.until(lambda: len(window.room.members) > len(guests))
        began = time.perf_counter()
        window.session.send(requests.Select("large"))
        window.session.send(requests.Start(force=True))
        window.wait_for("Arrived")
        return (time.perf_counter() - began) * 1000


def _play_rounds(window: Any, guests: list[Any]) -> list[float]:
    """Every frame of three rounds, each phase lasting three seconds of animation."""
    frames: list[float] = []

    def watch(phase: str) -> None:
        while window.room.phase != phase:
            window.app.woken.wait(0.02)
            frames.append(_cpu_ms(window.frame))
        frames.extend(_cpu_ms(window.frame) for _ in range(180))
        for guest in guests:
            guest.news()

    window.session.send(requests.Start(force=True))
    for number in range(3):
        watch("answer")
        window.session.send(Entered("answer", f"My sourdough starter. He has {number} names."))
        for guest in guests:
            guest.send("uiUpdate_textEntry", id="answer", entry=f"The cat, and then {guest.id} biscuits.")
        watch("guess")
        window.press("2", "enter")
        for guest in guests:
            guest.send("uiUpdate_button", id="suspect/1")
        watch("results")
    return frames


def _change_costs(window: Any) -> dict[str, float]:
    """What a change adds to its frame: applying it, laying out and painting."""
    window.until(lambda: window.room.phase == "answer")
    window.advance(2)

    def frame_with(widget: str, key: str, value: object) -> float:
        window.advance(0.6)
        plain = _cpu_ms(lambda: window.frame(0))
        message = {"type": "change", "id": widget, "key": key, "value": value}
        return _cpu_ms(lambda: (window.view.hear(message), window.frame(0))) - plain

    lines = [{"key": key, "name": f"Guest {key}", "icon": key, "height": 21} for key in range(12)]
    changes: dict[str, Callable[[int], tuple[str, str, object]]] = {
        "a text": lambda n: ("prompt", "text", f"Another line, number {n}"),
        "visibility": lambda n: ("tally", "visible", n % 2 == 1),
        "one score of 12": lambda n: ("scores", "items", [lines[0] | {"score": str(n)}, *lines[1:]]),
    }
    return {name: median(frame_with(*change(n)) for n in range(15)) for name, change in changes.items()}


def frames(folder: Path, size: tuple[int, int], players: int) -> str:
    with open_window(folder, [whodunit(Folders(folder))], size) as window:
        window.painting = True
        window.host("whodunit")
        guests = [Client(window.address).join(window.code, f"Guest {n}") for n in range(1, players)]
        window.session.send(requests.ChangeSettings(options={"results": 4.0}))
        times = _play_rounds(window, guests)
        changes = ", ".join(f"{name} {cost:.2f}" for name, cost in _change_costs(window).items())
    middle, p99 = median(times), quantiles(times, n=100)[98]
    return f"frame median {middle:.2f}, p99 {p99:.2f}, worst {max(times):.0f}; a change to {changes}"


def host_costs(folder: Path, players: int) -> str:
    """How long the host's thread is held, from a request's bytes to everyone's frames, without sockets."""
    stage = support.Stage([whodunit(Folders(folder))])
    people = support.gather(stage.connect, players, "whodunit", True, duration={"kind": "unlimited"})
    room = stage.room(people[0])
    for peer in room.peers.values():
        peer.write = lambda frame: None
    inputs: list[float] = []
    changes: list[float] = []
    for number in range(20):
        answers = {player: Entered("answer", f"{number} of {player}") for player in room.peers}
        guesses = {player: Pressed(f"suspect/{(player + number % 3) % players + 1}") for player in room.peers}
        for player, request in [*answers.items(), *guesses.items()]:
            phase = room.phase
            cost = _cpu_ms(partial(stage.lobby.receive, room.peers[player], wire.frame(request)[4:]))
            (inputs if room.phase == phase else changes).append(cost)
        changes.append(_cpu_ms(partial(stage.advance, room.time_left)))
    return f"an input {median(inputs):.1f}, a phase change {median(changes):.1f} (worst {max(changes):.1f})"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for players in (4, 12):
            print(f"The host, {players} players, ms of CPU: {host_costs(Path(scratch), players)}")
        waits = [arrival(Path(scratch, f"arrival{run}")) for run in range(5)]
        print(f"A 1 MB config shows in {median(waits):.0f} ms (worst of 5: {max(waits):.0f})")
        for size in ((1920, 1080), (3840, 2160)):
            for players in (5, 12):
                figures = frames(Path(scratch, f"{size[1]}-{players}"), size, players)
                print(f"{size[1]}p, {players} players, ms of CPU: {figures}")


if __name__ == "__main__":
    main()
