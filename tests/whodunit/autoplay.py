from game.configfiles import read_config
from game.folders import ASSETS
from tests.net.pages.support import PageAutoplayer

SETUP = [{"type": "settings", "duration": {"kind": "rounds", "count": 3}, "options": {"results": 0.1}}]


class Autoplayer(PageAutoplayer):
    CONFIG = read_config(ASSETS / "configs" / "whodunit.json", "whodunit")
