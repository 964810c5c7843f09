"""The shipped example."""

import re

import pytest

from game.added import SHIPPED_GAMES, check_game, load_game
from game.folders import ROOT
from net.pages.cache import ConfigCache
from tests.net.pages.support import Reader
from tests.support import Client, Stage, gather, running_host

FLOCK = SHIPPED_GAMES / "flock"


def play(person, word, role, howl=False):
    person.enter("word", word)
    person.press(role)
    if person.shows("moon"):
        person.choose("moon", "howl" if howl else "later")


def scores(person):
    return [line["score"] for line in person.ask("scores")["scores"]]


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        (["Lemon sheep", "lemon sheep", "LEMON sheep", "banana sheep"], [2, 2, 2, 0]),
        (["lemon sheep", "lemon sheep", "lemon wolf", "banana wolf"], [0, 0, 4, 0]),
        (["lemon sheep", "lemon sheep", "lemon wolf", "lemon wolf"], [1, 1, 0, 0]),
    ],
    ids=["a flock", "a hunt", "a fight"],
)
def test_scoring(moves, points):
    people = [Reader(peer) for peer in gather(Stage([load_game(FLOCK)]).connect, 4, "flock", True)]
    for person, move in zip(people, moves, strict=True):
        play(person, *move.split())
    assert scores(people[0]) == points and people[0].says("lemon")


def test_the_full_moon_doubles_once_a_game_and_the_game_ends():
    stage = Stage([load_game(FLOCK)])
    wolf, *sheep = (Reader(peer) for peer in gather(stage.connect, 3, "flock", True))
    for total in (8, 12):
        for person in sheep:
            play(person, "lemon", "sheep")
        play(wolf, "lemon", "wolf", howl=True)
        assert scores(wolf) == [total, 0, 0]
        stage.advance(8)
    stage.advance(3 * 53)
    assert wolf.phase == "endLobby" and wolf.ask("scores")["winners"] == [wolf.id]


def test_a_guest_with_an_empty_cache_plays_and_is_sent_no_chunk_on_the_second_visit(tmp_path):
    chunks = []
    with running_host(tmp_path / "host", [load_game(FLOCK)]) as host:
        for _ in range(2):
            peers = gather(lambda: Client(host.address), 3, "flock", True)
            guest = Reader(peers[1], ConfigCache(tmp_path / "cache"))
            play(guest, "lemon", "wolf")
            assert guest.shows("wait")
            chunks.append(sum(message["type"] == "uiConfig" for message in guest.heard))
    assert chunks[0] > 0 == chunks[1]


def test_it_passes_check_and_the_guide_quotes_it_truly():
    assert check_game(FLOCK) == []
    source = (FLOCK / "flock.py").read_text("utf-8")
    guide = (ROOT / "docs" / "adding-games.md").read_text("utf-8")
    excerpts = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert excerpts and [excerpt for excerpt in excerpts if excerpt not in source] == []
