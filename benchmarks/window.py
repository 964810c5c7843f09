"""The window's frames, key presses, idle CPU and launch: python -m benchmarks.window [PART...]

It runs without a screen. With SDL_VIDEODRIVER set, handing each picture to the system is timed too.
"""

import argparse
import gc
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle, product
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import psutil
import pygame

from game.app import run
from game.folders import ROOT
from game.ui.actions import SCANCODES
from game.vault.messages import ChangeMap
from tests.party import Party
from tests.support import PATIENCE, Client
from tests.window import open_window

SIZES = {"1080p": (1920, 1080), "4K": (3840, 2160)}
# Sets a screen up, and returns what happens on it several times a second.
Scene = Callable[[Any], Callable[[], object]]

_PRIVATE = ("--bind", "127.0.0.1", "--port", "0", "--data")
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


def _keys(window: Any) -> Callable[[], object]:
    window.click("Settings")
    window.click("settings/tab/editor")
    return lambda: window.press("tab")


def _address(window: Any) -> Callable[[], object]:
    window.click("or use an address")
    letters = cycle("127.0.0.1:47600/KQZT")
    return lambda: window.type(next(letters))


def _pad_keyboard(window: Any) -> Callable[[], object]:
    window.click("name")
    window.pad("a")
    random = Random(1)
    return lambda: window.pad(random.choice(["up", "left", "right", "a"]))


def _menu(window: Any) -> Callable[[], object]:
    window.solo("vault")
    window.press("escape")
    return lambda: window.press("tab")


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
    """Twice a second the whole window changes: a screen fades in, or a dialog opens or closes."""
    window.host("ten")
    changes = cycle([window.app.fade_in, lambda: window.press("escape"), lambda: window.press("escape")])
    due = cycle([True, False])
    return lambda: next(due) and next(changes)()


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
    "rebinding keys": _keys,
    "typing an address": _address,
    "gamepad keyboard": _pad_keyboard,
    "menu": _menu,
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


@contextmanager
def _window(size: tuple[int, int]) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        (levels := Path(folder) / "levels").mkdir()
        (levels / "large.level").write_text(_large_level())
        with open_window(Path(folder), size=size) as window:
            window.painting = True
            gc.freeze()  # as the program does once it has started
            yield window
            gc.unfreeze()


def measure(scene: Scene, size: tuple[int, int], frames: int) -> tuple[float, float, float, float]:
    """The median, 99th percentile and longest frame, and the share of a core once all is still."""
    with _window(size) as window:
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
        window.post(pygame.WINDOWFOCUSLOST)  # lets go of held keys
        window.advance(10)
        return median(times), quantiles(times, n=100)[98], max(times), _idle(window)


def print_frames(scenes: Mapping[str, Scene], wanted: Sequence[str], frames: int = 900) -> None:
    """A table of the wanted scenes, or of all."""
    if names := [name for name in scenes if name in wanted or not wanted]:
        print("| Screen | " + " | ".join(f"{name} median, p99, worst (ms) | still" for name in SIZES) + " |")
        print("|---" * (1 + 2 * len(SIZES)) + "|")
    for name in names:
        results = (measure(scenes[name], size, frames) for size in SIZES.values())
        cells = (f"{mid:.1f}, {p99:.1f}, {worst:.0f} | {idle:.1%}" for mid, p99, worst, idle in results)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _idle(window: Any, seconds: float = 2) -> float:
    began, cpu = window.now, time.thread_time()
    offset = window.now - time.monotonic()
    while (now := time.monotonic() + offset) < began + seconds:
        run.turn(window.app, now)
    return (time.thread_time() - cpu) / seconds


def _focus_moves(window: Any) -> tuple[list[str], Callable[[], object]]:
    return ["tab"], lambda: window.ui.focus


def _hero_steps(window: Any) -> tuple[list[str], Callable[[], object]]:
    """The count of moves changes when the host has answered."""
    window.app.open_room("vault", solo=True, requests=[ChangeMap("large")], start=True)
    window.wait_for("Moves")
    return ["left", "right"], lambda: [text for text in window.ui.texts if text.startswith("Moves")]


# Each gives the keys to press in turn, and what the last frame shows of their effect.
PRESSES = {"the focus moves": _focus_moves, "a hero steps, through the host": _hero_steps}


def key_presses(name: str, size: tuple[int, int], presses: int = 40) -> list[float]:
    """Milliseconds from a key's event, at a random moment of the real loop, to the picture of its effect."""
    random, waits = Random(1), []
    with _window(size) as window:
        keys, shown = PRESSES[name](window)
        window.advance(10)
        offset = window.now - time.monotonic()
        pressed_at = 0.0

        def press(key: str) -> None:
            nonlocal pressed_at
            pressed_at = time.monotonic()
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.event.Event(kind, scancode=SCANCODES[key], key=0, mod=0, unicode=""))

        for number in range(presses):
            before, deadline = shown(), time.monotonic() + PATIENCE
            # Every fourth comes after a pause, when the loop looks for events less often.
            delay = random.uniform(0.05, 0.25) + (number % 4 == 0)
            threading.Timer(delay, press, [keys[number % len(keys)]]).start()
            while shown() == before:
                if time.monotonic() > deadline:
                    raise TimeoutError(f"The key was pressed, but not so that {name}")
                run.turn(window.app, time.monotonic() + offset)
            waits.append((window.shown_at - pressed_at) * 1000)
    return waits


def whole_program(*arguments: str, seconds: float = 6) -> float:
    """The share of a core for a window left alone, with its music, its threads and its host's processes."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "main.py", *arguments, *_PRIVATE, folder]
        env = {"SDL_AUDIODRIVER": "dummy"} | dict(os.environ)
        with subprocess.Popen(command, cwd=ROOT, env=env) as program:
            try:
                time.sleep(4)
                parent = psutil.Process(program.pid)
                family = [parent, *parent.children(recursive=True)]
                before = sum(sum(member.cpu_times()[:2]) for member in family)
                time.sleep(seconds)
                return float(sum(sum(member.cpu_times()[:2]) for member in family) - before) / seconds
            finally:
                program.terminate()


def launch(levels: int, runs: int = 7) -> tuple[float, float]:
    """Median seconds from starting Python to the first frame: by the clock, and of CPU."""
    with tempfile.TemporaryDirectory() as folder:
        (pack := Path(folder) / "levels").mkdir()
        for number in range(levels):
            (pack / f"{number}.level").write_text("#####\n#@$.#\n#####\n")
        command = [sys.executable, "-c", _LAUNCH, *_PRIVATE, folder]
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
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"keys, idle, launch, {', '.join(SCENES)}")
    parser.add_argument("--frames", type=int, default=900)
    args = parser.parse_args()
    parts = args.parts or [*SCENES, "keys", "idle", "launch"]
    if unknown := set(parts) - {*SCENES, "keys", "idle", "launch"}:
        parser.error(f"there is no part named {', '.join(unknown)}")
    print_frames(SCENES, parts, args.frames)
    if "keys" in parts:
        for name, (label, size) in product(PRESSES, SIZES.items()):
            waits = key_presses(name, size)
            print(
                f"From a key until {name}, {label}: median {median(waits):.0f} ms, worst {max(waits):.0f} ms"
            )
    if "idle" in parts:
        for place, arguments in {"on the home screen": (), "hosting a lobby": ("host", "vault")}.items():
            print(f"The whole program {place}, with music: {whole_program(*arguments):.1%} of a core")
    if "launch" in parts:
        for levels in (0, 5000):
            wall, cpu = launch(levels)
            print(f"First frame with {levels:,} levels of the user's: {wall:.2f} s ({cpu:.2f} s of CPU)")


if __name__ == "__main__":
    main()
