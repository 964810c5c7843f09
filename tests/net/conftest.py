import pytest

from tests.net.toy import GAMES
from tests.support import Client, Stage, private_network, running_host


@pytest.fixture
def network():
    return private_network()


@pytest.fixture
def host(tmp_path, network):
    with running_host(tmp_path, GAMES, network=network) as host:
        yield host


@pytest.fixture
def connect(host):
    return lambda: Client(host.address)


@pytest.fixture
def stage():
    return Stage(GAMES)
