from contextlib import ExitStack

import pytest

from game.app import views
from game.app.contract import GameView, HelpPage, MenuItem
from game.ui.actions import Action
from net.messages import Reader
from tests.net.toy import GAMES, Claim, Secret
from tests.support import private_network, running_host
from tests.window import open_window

CLAIM = Action("toy.claim", "Claim", ("c",), ("x",))
CLAIM_TOO = Action("toy.claim-too", "Claim for the second player", ("v",))


class ToyView(GameView):
    actions = (CLAIM, CLAIM_TOO)
    lobby_title = "Toy box"
    local_players = 2
    solo_bots = 2

    def __init__(self, session):
        super().__init__(session)
        self.secrets = {}

    def hear(self, message):
        self.hear_local(self.session.me, message)

    def hear_local(self, player, message):
        if secret := Reader([Secret]).read(message):
            self.secrets[player] = secret.number

    def lobby(self, ui, box):
        ui.text("Nothing to set up", box)

    def play(self, ui):
        ui.text("Playing the toy", (100, 100, 300, 30))
        if (index := ui.which(self.actions)) is not None:
            self.session.send(Claim(), self.session.local[index])

    def help_pages(self):
        return [HelpPage("Claiming", "Be first.", lambda ui, box: ui.sprite("crown", box))]

    def menu(self):
        return [MenuItem("Claim now", lambda: self.session.send(Claim()))]


@pytest.fixture
def network():
    return private_network()


@pytest.fixture
def launch(tmp_path, network, monkeypatch):
    """Opens a window on the toy games. Opening another closes the one before, as a restart would."""
    monkeypatch.setitem(views.VIEWS, "toy", ("Toy", f"{__name__}:ToyView"))
    with ExitStack() as stack:

        def launch(**options):
            stack.close()
            return stack.enter_context(open_window(tmp_path / "window", GAMES, network=network, **options))

        yield launch


@pytest.fixture
def window(launch):
    return launch()


@pytest.fixture
def host(tmp_path, network):
    """Somebody else's computer."""
    with running_host(tmp_path / "host", GAMES, network=network) as host:
        yield host
