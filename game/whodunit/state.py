"""All that a Whodunit match saves, and the rules that need nothing else."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import field

from game.whodunit.packs import MIXED
from net.messages import Record

ANSWER, GUESS, RESULTS, WAITING = "answer", "guess", "results", "waiting"
FEWEST_PLAYERS = 3
MOST_PLAYERS = 12


class Suspect(Record):
    """As they were when the round began: leaving must not change the line-up."""

    name: str
    icon: int


class Round(Record):
    question: str = ""
    suspects: dict[int, Suspect] = field(default_factory=dict)
    writers: list[int] = field(default_factory=list)
    silent: list[int] = field(default_factory=list)  # sole writers who were replaced
    answers: dict[int, str] = field(default_factory=dict)
    answerer: int | None = None  # set once there is an answer to show
    guesses: dict[int, int] = field(default_factory=dict)  # the answerer's decoy too

    @property
    def detectives(self) -> list[int]:
        """Who guessed right."""
        return [player for player, suspect in self.guesses.items() if suspect == self.answerer != player]


class Desk(Record):
    """What the owner has open in the lobby."""

    editor: int | None = None  # who has the questions open
    leaf: int = 0
    editing: int | None = None


class State(Record):
    pack: str = MIXED
    own: list[str] = field(default_factory=list)
    use_own: bool = False
    desk: Desk = field(default_factory=Desk)
    asked: list[str] = field(default_factory=list)
    queue: list[str] = field(default_factory=list)  # the rest of this game's questions
    turns: dict[int, int] = field(default_factory=dict)  # how often each has been the answerer
    round: Round = field(default_factory=Round)


def draw_answerer(candidates: Sequence[int], turns: Mapping[int, int], random: Random) -> int:
    """Favours those who have answered least. Everyone keeps a real chance, or elimination would work."""
    least = min(turns.get(player, 0) for player in candidates)
    weights = [1 / (1 + 3 * min(turns.get(player, 0) - least, 3)) for player in candidates]
    return random.choices(candidates, weights)[0]
