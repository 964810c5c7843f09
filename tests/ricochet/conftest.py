import pytest

from game.folders import Folders
from game.ricochet.match import game
from tests.support import Stage


@pytest.fixture
def ricochet(tmp_path):
    return game(Folders(tmp_path))


@pytest.fixture
def stage(ricochet):
    return Stage([ricochet])
