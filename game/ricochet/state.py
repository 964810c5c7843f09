"""What a match of Ricochet saves."""

from msgspec import field

from game.ricochet.boards import Target
from game.ricochet.messages import Outcome, Result
from game.ricochet.rules import Board, Move, Puzzle, Robots, Wall
from net.messages import FrozenRecord, Record


class Setting(FrozenRecord, frozen=True):
    """A game's board and difficulty. With the walls in it, a save does not depend on how they are made."""

    style: str
    seed: str
    typed: bool  # the owner chose the seed
    difficulty: str
    walls: tuple[Wall, ...]
    targets: tuple[Target, ...]


class Round(FrozenRecord, frozen=True):
    robots: Robots
    robot: int
    target: int
    scattered: bool
    routes: list[list[Move]]  # a shortest solution, then longer ones for the bots

    def puzzle(self, setting: Setting) -> Puzzle:
        return Puzzle(Board(setting.walls), self.robots, self.robot, self.target)


class Claim(Record):
    player: int
    moves: list[Move]


class Idea(Record):
    """A solution that a bot will announce, at a time on the room's clock."""

    at: float
    bot: int
    route: int


class State(Record):
    # The next game's board and first round are kept ready, so that a start or a restart never waits.
    next_setting: Setting | None = None
    opening: Round | None = None

    setting: Setting | None = None
    round: Round | None = None  # None while the first one is still being made
    upcoming: Round | None = None
    overdue: bool = False  # the replay is over, and the next round is not ready
    played: list[int] = field(default_factory=list)  # the latest targets, oldest first
    claims: list[Claim] = field(default_factory=list)  # each player's best, oldest first
    ideas: list[Idea] = field(default_factory=list)
    done: list[int] = field(default_factory=list)
    result: Result | None = None
    outcomes: list[Outcome] = field(default_factory=list)
