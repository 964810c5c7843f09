"""A tiny game that uses every part of the match contract: each round, the first to claim scores."""

import os
import time

from msgspec import field

from net.match import Game, Match
from net.messages import Message, Record, Refusal
from net.settings import Choice, Option


class Claim(Message, tag="claim"):
    pass


class Ponder(Message, tag="ponder"):
    seconds: float = 0
    long: bool = False
    die: bool = False


class Break(Message, tag="break"):
    pass


class Secret(Message, tag="secret"):
    number: int


class Pondered(Message, tag="pondered"):
    process: int | None


class ToyState(Record):
    secrets: dict[int, int] = field(default_factory=dict)
    hooks: list[str] = field(default_factory=list)


def ponder(seconds, die):
    if die:
        os._exit(1)
    time.sleep(seconds)
    return os.getpid()


class Toy(Match[ToyState]):
    def start(self):
        self.state.secrets = {player: self.table.random.randrange(10**9) for player in self.players()}
        self._begin_round()
        for player, number in self.state.secrets.items():
            self.table.tell(player, Secret(number))

    def handle(self, player, request):
        if isinstance(request, Break):
            raise KeyError("the secret is 7")
        if isinstance(request, Ponder):
            self.table.think(str(request.long), ponder, request.seconds, request.die, long=request.long)
        elif not self.table.playing:
            raise Refusal("illegalMove", "Not now.")
        else:
            self.table.credit([player])
            self.table.set_scores({player: self.table.scores.get(player, 0) + 1})
            self.timer("phase")

    def view(self, player):
        return [Secret(self.state.secrets[player])] if player in self.state.secrets else []

    def timer(self, name):
        if self.table.duration_reached:
            self.table.finish()
        else:
            self._begin_round()

    def thought(self, name, result):
        self.table.tell_all(Pondered(result))

    def dropped(self, player):
        self.state.hooks.append(f"dropped {player}")

    def returned(self, player):
        self.state.hooks.append(f"returned {player}")

    def _begin_round(self):
        self.table.begin_round()
        self.table.enter("race", self.table.options["race"])


OPTIONS = (
    Option("race", "Race", 60.0, bounds=(0.01, 600)),
    Option("mood", "Mood", "calm", choices=(Choice("calm", "Calm"), Choice("wild", "Wild"))),
)
TOY = Game("toy", "Toy", "Claim first", 1, 3, Toy, ToyState, (Claim, Ponder, Break), OPTIONS, bots=True)
DUET = Game("duet", "Duet", "For two", 2, 2, Toy, ToyState, (Claim,), OPTIONS)
GAMES = [TOY, DUET]


def catalogue(report):
    report("One game was skipped.")
    return GAMES
