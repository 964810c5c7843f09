"""What must hold for every game: it ends, it survives drops and crashes, and bad requests do no harm."""

from contextlib import ExitStack
from itertools import count
from random import Random

import pytest
from msgspec import inspect

from net import events, requests
from net.messages import Message, wire_name
from net.room_requests import HANDLERS
from net.saves import pack_room
from tests.players import AUTOPLAY, Player, all_games
from tests.support import Stage, gather

_MOST_TURNS = 3000
_ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2**63,
    0.5,
    float("nan"),
    "",
    "x" * 3000,
    "../a",
    "\0",
    b"\0",
    [],
    [[]],
    {},
]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    games = all_games(tmp_path_factory.mktemp("data"))
    with ExitStack() as stack:
        for game in games:
            if game.watch:
                stack.enter_context(game.watch(lambda: None))
        yield games


class Evening:
    """Four autoplayers in a room."""

    def __init__(self, games, game, seed):
        self.random = Random(seed)
        self.stage = Stage(games, seed)
        peers = gather(self.stage.connect, 4, game)
        for request in AUTOPLAY[game].SETUP:
            peers[0].send_raw(request)
        self.players = [Player(game, peer, self.random) for peer in peers]

    @property
    def room(self):
        return self.stage.room(self.players[0].peer)

    def play_out(self, between_turns):
        assert self.players[0].peer.ask("start", force=True)["success"]
        for _ in range(_MOST_TURNS):
            if self.room.phase == "endLobby":
                return
            between_turns()
            if not any(player.play() for player in self.random.sample(self.players, len(self.players))):
                self.stage.advance(0.5)
        pytest.fail(f"the game is still in {self.room.phase}")

    def rejoin(self, player):
        player.take(self.stage.connect().rejoin(player.peer))


def test_every_game_has_an_autoplayer(games):
    assert [game.name for game in games] == list(AUTOPLAY)


def test_no_game_reuses_a_name_of_the_room(games):
    kinds = [
        kind for module in (events, requests) for kind in vars(module).values() if isinstance(kind, type)
    ]
    taken = {wire_name(kind) for kind in kinds if issubclass(kind, Message)}
    assert not taken & {wire_name(kind) for game in games for kind in (*game.requests, *game.queries)}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", AUTOPLAY)
def test_random_play_with_drops_and_rejoins_reaches_the_end(games, game, seed):
    evening = Evening(games, game, seed)

    def sometimes_drop():
        player, chance = evening.random.choice(evening.players), evening.random.random()
        if chance < 0.1:
            player.peer.drop()
            evening.stage.advance(evening.random.choice([0, 0.3, 2]))
            evening.rejoin(player)
        elif chance < 0.2:
            believed = player.picture()
            evening.rejoin(player)
            assert player.picture() == believed

    evening.play_out(sometimes_drop)
    assert {player.phase for player in evening.players} == {"endLobby"}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", AUTOPLAY)
def test_no_game_waits_for_ever_for_someone_who_is_gone(games, game, seed):
    evening = Evening(games, game, seed)
    absentee, turns = evening.players[seed], count(evening.random.randrange(-3, 1))

    def vanish():
        if next(turns) == 0:
            absentee.peer.drop()
            evening.players.remove(absentee)

    evening.play_out(vanish)
    assert absentee not in evening.players


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", AUTOPLAY)
def test_a_match_survives_crashes_of_the_host(games, game, seed):
    evening = Evening(games, game, seed)
    crashes = []

    def sometimes_crash():
        if evening.random.random() < (0.05 if crashes else 0.5):
            crashes.append(evening.room.phase)
            evening.stage.lobby.save_all()
            believed = [player.picture() for player in evening.players]
            evening.stage = evening.stage.restarted()
            evening.stage.advance(600)
            for player in evening.players:
                evening.rejoin(player)
            assert [player.picture() for player in evening.players] == believed

    evening.play_out(sometimes_crash)
    assert crashes


def plausible(kind, random):
    """A value of about the right type, so that a request gets past validation to the game's own checks."""
    match kind:
        case _ if random.random() < 0.1:
            return random.choice(_ODD_VALUES)
        case inspect.StructType():
            return {field.encode_name: plausible(field.type, random) for field in kind.fields}
        case inspect.UnionType():
            return plausible(random.choice(kind.types), random)
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.TupleType():
            return [plausible(item, random) for item in kind.item_types]
        case inspect.ListType() | inspect.VarTupleType():
            return [plausible(kind.item_type, random) for _ in range(random.randrange(4))]
        case inspect.IntType() | inspect.EnumType():
            return random.choice([-1, 0, 1, 2, 3, 4, 50, 55, 105, 10**6])
        case inspect.StrType():
            return random.choice(["answer", "suspect/1", "suspect/9", "♠10", "♡A", "whodunit", "Ann", " "])
    return random.choice(_ODD_VALUES)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", AUTOPLAY)
def test_bad_requests_in_every_phase_are_refused_and_change_nothing(games, game, seed):
    evening = Evening(games, game, seed)
    random = evening.random
    own = next(each for each in games if each.name == game)
    kinds = [*HANDLERS, *own.queries, *own.requests * 3, *(kind for each in games for kind in each.requests)]
    shapes = [(wire_name(kind), inspect.type_info(kind)) for kind in kinds]
    stormed = set()

    def storm():
        """It rages in a copy of the host, since some of its requests are lawful and would derail the game."""
        if evening.room.phase in stormed and random.random() > 0.02:
            return
        stormed.add(evening.room.phase)
        evening.stage.lobby.save_all()
        copy = evening.stage.restarted()
        copy.hold_jobs = True
        peers = [copy.connect().rejoin(player.peer) for player in evening.players]
        room = copy.room(peers[0])
        for _ in range(150):
            sender, (name, shape) = random.choice(peers), random.choice(shapes)
            fields = plausible(shape, random)
            if name == "leave" or not isinstance(fields, dict):
                continue
            for peer in peers:
                peer.news()
            before = pack_room(room)
            sender.send_raw({**fields, "type": name})
            if any(message.get("request") == name for message in sender.news()):
                assert pack_room(room) == before, (name, fields)
                assert not any(peer.news() for peer in peers), (name, fields)

    storm()
    evening.play_out(storm)
    storm()
    assert len(stormed) >= 3
