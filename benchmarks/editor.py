"""The editor's frame times, and how soon its verdict comes: python -m benchmarks.editor [SCREEN...]"""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from benchmarks.vault_view import crowded_level, many_boards
from benchmarks.window import Scene, print_frames
from game.folders import SHIPPED_LEVELS
from game.vault.editor.judge import Judge
from game.vault.files.load import load_level

CAMPAIGN = sorted(SHIPPED_LEVELS.rglob("*.level"))


def _pointing(window: Any, large: bool = False) -> Callable[[], object]:
    path: Path = window.app.folders.data / "drawn.level"
    path.write_text(crowded_level() if large else CAMPAIGN[20].read_text("utf-8"), "utf-8")
    window.app.open_editor(path)
    return lambda: None


def _painting(window: Any, large: bool) -> Callable[[], object]:
    """Strokes wherever the mouse is passing, each with the next thing in the palette."""
    _pointing(window, large)

    def paint() -> None:
        if window.screen.hand.stroke:
            window.post(pygame.MOUSEBUTTONUP, pos=window.ui.inputs.pixel, button=1)
            window.press("x")
        elif window.screen.canvas.pointing:
            window.post(pygame.MOUSEBUTTONDOWN, pos=window.ui.inputs.pixel, button=1)

    return paint


def _opening(window: Any) -> Callable[[], object]:
    path: Path = window.app.folders.data / "many.sok"
    path.write_text(many_boards())
    window.app.open_editor(path)
    window.wait_for("editor/level/many#1")
    return lambda: window.wheel((700, 400), -4)


SCENES: dict[str, Scene] = {
    "pointing": _pointing,
    "painting": partial(_painting, large=False),
    "painting 50x50": partial(_painting, large=True),
    "opening 5,000": _opening,
}


def verdict_times() -> list[float]:
    """From a change of level to its verdict, through the worker, without the stored solutions."""
    judge, times = Judge(lambda: None), []
    for path in CAMPAIGN:
        level, began = replace(load_level(path), solution=""), time.monotonic()
        while judge.follow(level).searching:
            time.sleep(0.002)
        times.append(time.monotonic() - began)
        while len(level.cast) > 1 and not judge.follow(level).spare_asked:
            time.sleep(0.002)
    judge.close()
    return times[1:]  # the first waited for the worker to start


def main() -> None:
    print_frames(SCENES, sys.argv[1:])
    if "verdict" in sys.argv[1:] or not sys.argv[1:]:
        times = verdict_times()
        print(f"verdict: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


if __name__ == "__main__":
    main()
