"""Frame times of Vault's heaviest screens: python -m benchmarks.vault_view [SCREEN...]"""

import sys
from collections.abc import Callable
from itertools import cycle
from random import Random
from typing import Any

from benchmarks.window import Scene, print_frames
from game.vault.messages import ChangeMap

_SIDE = 50


def crowded_level() -> str:
    """Every kind of tile at random, with a free lap around the middle."""
    random = Random(1)
    rows = [random.choices("-#$~o%k[]?aAbB", (30, 12, *[1] * 12), k=_SIDE) for _ in range(_SIDE)]
    for along in range(_SIDE):
        for across in (0, _SIDE - 1, 8, _SIDE - 9):
            lap = across in (8, _SIDE - 9) and 8 <= along <= _SIDE - 9
            rows[across][along] = rows[along][across] = "-" if lap else "#"
    rows[8][8], rows[10][10] = "@", ">"
    return "a: plate 1\nA: door 1\nb: plate 2\nB: door 2\n\n" + "\n".join(map("".join, rows))


def _enter(window: Any, file: str, text: str, map: str, start: bool) -> None:
    (window.app.folders.data / "levels" / file).write_text(text)
    window.app.open_room("vault", solo=True, requests=[ChangeMap(map)], start=start)
    window.until(lambda: window.session)


def _running(window: Any) -> Callable[[], object]:
    """A key is always held, so the whole board scrolls in every frame."""
    _enter(window, "crowded.level", crowded_level(), "crowded", start=True)
    window.wait_for("vault/board")
    keys = cycle(key for key in ("right", "down", "left", "up") for _ in range(17))
    held = [next(keys)]
    window.hold(held[0])

    def turn() -> None:
        if (key := next(keys)) != held[0]:
            window.release(held[0])
            window.hold(key)
            held[0] = key

    return turn


def _winning(window: Any) -> Callable[[], object]:
    _enter(
        window,
        "wins.sok",
        ("#" * 17 + "\n#@$.            #\n" + "#" + " " * 15 + "#\n" + "#" * 17 + "\n\n") * 99,
        "wins#1",
        True,
    )
    window.wait_for("vault/board")
    keys = cycle(["right", *["left"] * 10, "enter"])
    return lambda: window.press(next(keys))


def many_boards() -> str:
    """A collection of 5,000 different levels."""
    random = Random(1)
    rooms = (
        "".join(f"#{''.join(random.choices(' #', (4, 1), k=12))}#\n" for _ in range(7)) for _ in range(5000)
    )
    return "".join(f"{'#' * 14}\n#@$.         #\n{room}{'#' * 14}\n\n" for room in rooms)


def _browsing(window: Any) -> Callable[[], object]:
    _enter(window, "many.sok", many_boards(), "many#2500", start=True)
    window.wait_for("vault/board")
    window.press("b")
    return lambda: window.wheel((700, 400), -4)


SCENES: dict[str, Scene] = {"running 50x50": _running, "winning": _winning, "browsing 5,000": _browsing}


if __name__ == "__main__":
    print_frames(SCENES, sys.argv[1:])
