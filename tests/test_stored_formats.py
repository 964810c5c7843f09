"""A data folder as format 1 left it: a room in the middle of each game, and the window's tickets to them."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from net.disk_shelf import DiskShelf
from net.tickets import TicketDrawer
from tests.players import Player, all_games
from tests.support import MemoryShelf, Stage

SAMPLE = Path(__file__).parent / "samples" / "data-1"
PHASES = {"vault": "playing", "ten": "playing", "ricochet": "improve", "whodunit": "answer", "flock": "think"}


@pytest.mark.parametrize("game", PHASES)
def test_a_saved_room_opens_and_plays_to_its_end(tmp_path, game):
    data, shelf = shutil.copytree(SAMPLE, tmp_path / "data"), MemoryShelf()
    with closing(TicketDrawer(data, shelf.report)) as drawer:
        (visit,) = (visit for visit in drawer.visits if visit.title == game)
    with closing(DiskShelf(data / "hosts", None, shelf.report)) as disk:
        assert disk.host_id == visit.tickets[0].host_id
        shelf.update(disk.load())
    stage, random = Stage(all_games(data), shelf=shelf), Random(1)
    peers = [stage.connect().join(each.code, "Anyone", token=each.token) for each in visit.tickets]
    assert not shelf.notices
    assert [(peer.id, peer.name) for peer in peers] == [
        (each.player, each.username) for each in visit.tickets
    ]
    assert peers[0].last("room")["chat"][0]["message"] == "Good luck!"
    assert peers[-1].last("phase")["phase"] == PHASES[game]

    players = [Player(game, peer, random) for peer in peers]
    for _ in range(3000):
        if not any(player.play() for player in players):
            stage.advance(0.5)
        if players[0].phase == "endLobby":
            return
    pytest.fail("the game never ended")
