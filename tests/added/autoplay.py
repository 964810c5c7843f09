"""For the shipped example, `flock`."""

from game.added import SHIPPED_GAMES
from game.configfiles import read_config
from tests.net.pages.support import PageAutoplayer

SETUP = [{"type": "settings", "duration": {"kind": "rounds", "count": 2}, "options": {"reveal": 0.1}}]


class Autoplayer(PageAutoplayer):
    CONFIG = read_config(SHIPPED_GAMES / "flock" / "page.json", "flock.page")
