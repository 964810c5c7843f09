"""Frame times of Ricochet while its player is busy: python -m benchmarks.ricochet_view"""

import sys
from collections.abc import Callable
from random import Random
from typing import Any

from benchmarks.window import Scene, print_frames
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


if __name__ == "__main__":
    print_frames(SCENES, sys.argv[1:], _FRAMES)
