"""Makes the pictures in docs/images by playing the game without a screen: python -m docs.screenshots"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.catalogue import catalogue
from game.folders import SHIPPED_LEVELS
from tests.party import FRIENDS, Party
from tests.support import Client, running_host
from tests.window import open_window

IMAGES = Path(__file__).parent / "images"
LEVEL = "1-the-gatehouse/05-lily-pond"


def home(window: Any) -> None:
    folders = window.app.folders
    with running_host(folders.data / "next-door", catalogue(folders, print), network=window.network) as host:
        people = []
        for icon, (name, game) in enumerate(zip(FRIENDS, ("vault", "ten", "ricochet"), strict=True), 1):
            owner = Client(host.address).create(name, iconNum=icon)
            owner.ask("select", game=game)
            owner.ask("settings", visibility="public")
            people.append(owner)
            for other in range(icon):
                people.append(
                    Client(host.address).join(owner.code, f"Guest {other}", iconNum=3 * icon + other)
                )
        window.until(lambda: window.sees("4/16"))
        window.click("code")
        window.type("kqz")
        _save(window, "home")


def room(window: Any) -> None:
    party = Party(window, "ricochet")
    lines = ("Ricochet? I want a rematch.", "One second, getting tea", "No rush!")
    for friend, line in zip(party.friends, lines, strict=True):
        friend.ask("ready", ready="tea" not in line)
        friend.ask("chat", message=line)
    window.wait_for(lines[-1])
    _save(window, "room")


def settings(window: Any) -> None:
    window.click("Settings")
    window.click("settings/tab/vault")
    _save(window, "settings")


def vault(window: Any) -> None:
    party = Party(window, "vault")
    party.start({"type": "changeMap", "map": LEVEL})
    party.friends[0].ask("chat", message="Leave the water to me")
    party.play_until(lambda: window.sounds.count("step") >= 8)
    _save(window, "vault")


def ten(window: Any) -> None:
    party = Party(window, "ten")
    party.start({"type": "settings", "options": {"pace": 0}})
    party.play_until(lambda: sum(message["type"] == "playerplay" for message in party.friends[0].heard) >= 10)
    _save(window, "ten")


def ricochet(window: Any) -> None:
    party = Party(window, "ricochet")
    party.start()
    party.play_until(lambda: window.room.phase == "improve")
    _save(window, "ricochet")


def whodunit(window: Any) -> None:
    party = Party(window, "whodunit")
    party.start({"type": "questions", "questions": ["What would you grab first from a burning house?"] * 5})
    answers = ("My sourdough starter", "A very good sandwich", "The cat, if she agrees")
    window.until(lambda: window.ui.caret)
    for friend, answer in zip(party.friends, answers, strict=True):
        friend.send("uiUpdate_textEntry", id="answer", entry=answer)
    window.type("Grandma’s teapot")
    window.press("enter")
    window.until(lambda: window.room.phase == "guess")
    _save(window, "whodunit")


def ending(window: Any) -> None:
    party = Party(window, "whodunit")
    party.start({"type": "settings", "options": {"results": 0.1}})
    party.play_until(lambda: not window.room.playing)
    _save(window, "ending", 1.6)


def editor(window: Any) -> None:
    window.app.open_editor(SHIPPED_LEVELS / f"{LEVEL}.level")
    window.wait_for("Solvable")
    _save(window, "editor")


def _save(window: Any, name: str, seconds: float = 10) -> None:
    window.hover((-1, -1))
    window.advance(seconds)
    window.screenshot(IMAGES / f"{name}.png")


SCENES: tuple[Callable[[Any], None], ...] = (
    home,
    room,
    settings,
    vault,
    ten,
    ricochet,
    whodunit,
    ending,
    editor,
)

if __name__ == "__main__":
    for scene in SCENES:
        if scene.__name__ in sys.argv or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder, open_window(Path(folder), name="Cat") as window:
                scene(window)
