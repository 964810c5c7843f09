"""Frame times of the card table over whole deals: python -m benchmarks.ten_view"""

import sys
from collections.abc import Callable
from random import Random
from typing import Any

from benchmarks.window import print_frames
from tests.support import Client

# A minute of play: two deals, with their dealing and reckoning.
_FRAMES = 3600


def _play_on(window: Any) -> Callable[[], object]:
    """Takes each turn from the keyboard as soon as it is offered."""
    random = Random(1)

    def act() -> None:
        if window.find("ten continue"):
            window.press("enter")
        elif window.find("bid/0"):
            window.press("p")
        elif window.find("ten suggest"):
            window.press(*["right"] * random.randrange(3), "enter")

    return act


def _start(window: Any) -> None:
    window.session.send({"type": "settings", "options": {"pace": 0}})
    window.session.send({"type": "start", "force": True})
    window.until(lambda: window.room.playing)


def _solo(window: Any) -> Callable[[], object]:
    window.solo("ten", start=False)
    _start(window)
    return _play_on(window)


def _watched(window: Any) -> Callable[[], object]:
    window.host("ten")
    for seat in (1, 2, 3):
        window.session.send({"type": "seatbot", "seat": seat})
    _start(window)
    names = (f"{number} {'Wilhelmina ' * 6}"[:64] for number in range(60))
    watchers = [Client(window.address).join(window.code, name) for name in names]
    act = _play_on(window)

    def listen_and_act() -> None:
        for watcher in watchers:
            watcher.news()
        act()

    return listen_and_act


SCENES = {"with three bots": _solo, "with 60 spectators": _watched}


if __name__ == "__main__":
    print_frames(SCENES, sys.argv[1:], _FRAMES)
