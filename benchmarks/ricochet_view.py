"""Frame times of Ricochet while its player is busy: python -m benchmarks.ricochet_view"""

from collections.abc import Callable
from random import Random
from typing import Any

from benchmarks.window import SIZES, Scene, measure
from game.ricochet.rules import STEPS

_FRAMES = 600


def _searching(longest: int, bots: int) -> Scene:
    def scene(window: Any) -> Callable[[], object]:
        window.solo("ricochet", start=False)
        for _ in range(bots - window.view.solo_bots):
            window.session.send({"type": "addBot", "level": "easy"})
        window.session.send({"type": "settings", "options": {"search": 300, "improve": 300}})
        window.click("Start")
        window.wait_for("Your moves")
        attempt, random = window.view.stage.attempt, Random(1)

        def move() -> None:
            if attempt.count >= longest:
                window.press("r")
            window.press(random.choice("1234"))
            window.press(random.choice([way for way in STEPS if attempt.landing(way) is not None] or ["z"]))

        return move

    return scene


def _replay(window: Any) -> Callable[[], object]:
    window.solo("ricochet", start=False)
    window.session.send({"type": "settings", "options": {"difficulty": "hard", "solution": 300}})
    window.click("Start")
    window.click("Give up")
    window.wait_for("Step through it")
    return lambda: None


SCENES = {
    "routes of 8 moves, 3 players": _searching(8, 2),
    "a route of 40 moves, 16 players": _searching(40, 15),
    "replay": _replay,
}


def main() -> None:
    print("| Screen | Size | Median frame | p99 | Longest | Still |\n|---|---|---|---|---|---|")
    for name, scene in SCENES.items():
        for label, size in SIZES.items():
            middle, p99, longest, idle = measure(scene, size, _FRAMES)
            print(f"| {name} | {label} | {middle:.1f} ms | {p99:.1f} ms | {longest:.1f} ms | {idle:.1%} |")


if __name__ == "__main__":
    main()
