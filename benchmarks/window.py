"""Frame times, idle CPU and launch time of the window: python -m benchmarks.window [SCREEN...]

It runs without a screen. With SDL_VIDEODRIVER set, handing each picture to the system is timed too.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import pygame

from game.app import run
from game.folders import ROOT
from game.vault.messages import ChangeMap
from tests.party import Party
from tests.support import Client
from tests.window import open_window

SIZES = {"1080p": (1920, 1080), "4K": (3840, 2160)}
# Sets a screen up, and returns what happens on it several times a second.
Scene = Callable[[Any], Callable[[], object]]

_LAUNCH = """
import os, sys, time, main, pygame
from game.app.display import Display
show = Display.show
def first_frame(*arguments):
    show(*arguments)
    print(time.time(), time.process_time(), flush=True)
    os._exit(0)
Display.show = first_frame
main.main(sys.argv[1:])
"""


def _home(window: Any) -> Callable[[], object]:
    return lambda: window.press("tab")


def _settings(window: Any) -> Callable[[], object]:
    window.click("Settings")
    return lambda: window.press("down")


def _solo_picker(window: Any) -> Callable[[], object]:
    window.click("Play solo")
    window.until(lambda: window.session)
    return lambda: window.press("tab")


def _full_room(window: Any) -> Callable[[], object]:
    window.host("ricochet")
    names = (f"{number} {'Wilhelmina ' * 6}"[:64] for number in range(63))
    guests = [Client(window.address).join(window.code, name) for name in names]
    random = Random(1)

    def chatter() -> None:
        random.choice(guests).send("chat", message="Shall we? " * random.randint(1, 12))
        for guest in guests:
            guest.news()

    return chatter


def _lobby_of(game: str) -> Scene:
    def scene(window: Any) -> Callable[[], object]:
        window.host(game)
        window.click("tab/set-up" if window.find("tab/set-up") else "tab/options")
        return lambda: window.press("tab")

    return scene


def _play(game: str, ended: bool = False) -> Scene:
    """Four people play at random, one of them at the window."""

    def scene(window: Any) -> Callable[[], object]:
        party = Party(window, game)
        party.start()
        if ended:
            party.finish()
        return (lambda: window.press("tab")) if ended else party.step

    return scene


def _ricochet(window: Any) -> Callable[[], object]:
    Party(window, "ricochet").start()
    random = Random(1)
    return lambda: window.press(random.choice(["up", "down", "left", "right"] * 3 + list("1234zz")))


def _large_vault(window: Any) -> Callable[[], object]:
    """A key is held, so that the level scrolls all the time."""
    window.app.open_room("vault", solo=True, requests=[ChangeMap("large")], start=True)
    window.until(lambda: window.session)
    ways = cycle(["left"] * 16 + ["right"] * 16)
    held = ""

    def walk() -> None:
        nonlocal held
        if held != (held := next(ways)):
            window.post(pygame.WINDOWFOCUSLOST)
            window.hold(held)

    return walk


def _help(window: Any) -> Callable[[], object]:
    window.host("ten")
    window.press("f1")
    turns = cycle(["right"] * 5 + ["left"] * 5)
    return lambda: window.press(next(turns))


def _changing(window: Any) -> Callable[[], object]:
    """Nothing but fades from one screen to the next, and dialogs that open and close."""
    window.host("ten")
    changes = cycle([window.app.fade_in, lambda: window.press("escape"), lambda: window.press("escape")])
    return lambda: next(changes)()


def _editor(window: Any) -> Callable[[], object]:
    window.app.open_editor(window.app.folders.data / "levels" / "large.level")
    random = Random(1)
    return lambda: window.click_at((random.uniform(400, 900), random.uniform(220, 580)))


def _large_level() -> str:
    random = Random(1)
    rows = ["".join(random.choices(" #", (9, 1), k=48)) for _ in range(48)]
    rows[24] = " " * 44 + "@   "
    rows[25] = " $." + rows[25][3:]
    return "title: Large\n\n" + "\n".join(["#" * 50, *(f"#{row}#" for row in rows), "#" * 50]) + "\n"


SCENES: dict[str, Scene] = {
    "home": _home,
    "settings": _settings,
    "solo picker": _solo_picker,
    "room of 64, chatting": _full_room,
    "vault lobby": _lobby_of("vault"),
    "ten lobby": _lobby_of("ten"),
    "vault": _play("vault"),
    "vault 50x50": _large_vault,
    "ten": _play("ten"),
    "ricochet": _ricochet,
    "whodunit": _play("whodunit"),
    "how to play": _help,
    "end lobby": _play("ricochet", ended=True),
    "editor 50x50": _editor,
    "fades and dialogs": _changing,
}


@contextmanager
def _timed_frames(window: Any) -> Iterator[list[float]]:
    """Milliseconds of this thread's CPU for each frame, which other programs cannot inflate much."""
    times: list[float] = []
    frame = window.app.frame

    def timed(now: float) -> None:
        began = time.thread_time()
        frame(now)
        times.append((time.thread_time() - began) * 1000)

    window.app.frame = timed
    yield times
    window.app.frame = frame


def measure(scene: Scene, size: tuple[int, int], frames: int) -> tuple[float, float, float, float]:
    """The median, 99th percentile and longest frame, and the share of a core once all is still."""
    with tempfile.TemporaryDirectory() as folder:
        (levels := Path(folder) / "levels").mkdir()
        (levels / "large.level").write_text(_large_level())
        with open_window(Path(folder), size=size) as window:
            window.painting = True
            happen = scene(window)
            window.advance(0.5)
            with _timed_frames(window) as times:
                for tick in range(frames):
                    if tick % 15 == 0:
                        happen()
                    # Time for the host to answer, as there is between real frames.
                    time.sleep(0.004)
                    # The mouse sweeps the whole screen meanwhile.
                    window.hover((tick * 9 % 1280, 60 + tick * 9 // 1280 * 150 % 640))
            window.advance(10)
            return median(times), quantiles(times, n=100)[98], max(times), _idle(window)


def _idle(window: Any, seconds: float = 2) -> float:
    began, cpu = window.now, time.thread_time()
    offset = window.now - time.monotonic()
    while (now := time.monotonic() + offset) < began + seconds:
        run.turn(window.app, now)
    return (time.thread_time() - cpu) / seconds


def launch(levels: int, runs: int = 7) -> tuple[float, float]:
    """Median seconds from starting Python to the first frame: by the clock, and of CPU."""
    with tempfile.TemporaryDirectory() as folder:
        (pack := Path(folder) / "levels").mkdir()
        for number in range(levels):
            (pack / f"{number}.level").write_text("#####\n#@$.#\n#####\n")
        command = [sys.executable, "-c", _LAUNCH, "--bind", "127.0.0.1", "--port", "0", "--data", folder]
        # As after an install: the first run compiles, and is not counted.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/compiled"}
        results = []
        for _ in range(runs + 1):
            began = time.time()
            shown, cpu = subprocess.check_output(command, cwd=ROOT, env=env).split()[-2:]
            results.append((float(shown) - began, float(cpu)))
    return median(wall for wall, _ in results[1:]), median(cpu for _, cpu in results[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", nargs="*", metavar="SCREEN", help=f"launch, {', '.join(SCENES)}")
    parser.add_argument("--frames", type=int, default=900)
    args = parser.parse_args()
    print("| Screen | " + " | ".join(f"{name} median, p99, worst (ms) | still" for name in SIZES) + " |")
    print("|---" * (1 + 2 * len(SIZES)) + "|")
    for name, scene in SCENES.items():
        if name in args.screens or not args.screens:
            results = (measure(scene, size, args.frames) for size in SIZES.values())
            cells = (f"{mid:.1f}, {p99:.1f}, {worst:.0f} | {idle:.1%}" for mid, p99, worst, idle in results)
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
    if "launch" in args.screens or not args.screens:
        for levels in (0, 5000):
            wall, cpu = launch(levels)
            print(f"First frame with {levels:,} levels of the user's: {wall:.2f} s ({cpu:.2f} s of CPU)")


if __name__ == "__main__":
    main()
