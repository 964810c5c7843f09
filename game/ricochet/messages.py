"""Ricochet's requests and events. docs/protocol/ricochet.md describes them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.ricochet import rules
from game.ricochet.rules import MAX_MOVES, ROBOTS, SIZE, TILES, Direction, Side, tile_at
from net.messages import Message, Record

SEARCH, IMPROVE, SOLUTION = "search", "improve", "solution"

Coordinate = Annotated[int, Meta(ge=0, lt=SIZE)]
Robot = Annotated[int, Meta(ge=0, lt=ROBOTS)]
Place = tuple[Coordinate, Coordinate]
Walls = Annotated[tuple[tuple[Coordinate, Coordinate, Side], ...], Meta(max_length=2 * TILES)]
Targets = Annotated[tuple[tuple[Coordinate, Coordinate, Robot], ...], Meta(max_length=TILES)]
Moves = Annotated[list[tuple[Robot, Direction]], Meta(max_length=MAX_MOVES)]
Seconds = Annotated[float, Meta(ge=0, le=86_400)]


class Announce(Message, tag="solution"):
    moves: list[rules.Move]  # the referee checks them, so that a fault gets its own sentence
    round: int | None = None


class AskHint(Message, tag="hint"):
    moves: Moves = field(default_factory=list)


class SetDone(Message, tag="done"):
    done: bool = True
    everyone: bool = False
    phase: str | None = None


class Reshuffle(Message, tag="reshuffle"):
    pass


REQUESTS = (Announce, AskHint, SetDone, Reshuffle)


class Preview(Message, tag="boardPreview"):
    seed: str
    walls: Walls
    targets: Targets


class Board(Message, tag="board", kw_only=True):
    size: Literal[16]
    walls: Walls
    robots: Annotated[list[Place], Meta(min_length=ROBOTS, max_length=ROBOTS)]
    robot: Robot
    target: Place
    targets: Targets = ()
    seed: str = ""
    scattered: bool = False
    time_left: Seconds | None = None
    par: int | None = None

    def __post_init__(self) -> None:
        if len(set(self.robots)) < ROBOTS:
            raise ValueError("two robots share a tile")

    def puzzle(self) -> rules.Puzzle:
        robots = tuple(map(tile_at, self.robots))
        return rules.Puzzle(rules.Board(self.walls), robots, self.robot, tile_at(self.target))


class Announced(Message, tag="solution"):
    player: str
    id: int
    length: Annotated[int, Meta(ge=0, le=MAX_MOVES)]


class Done(Message, tag="done"):
    ids: list[int]


class Hint(Message, tag="hint"):
    moves: Moves
    move: tuple[Robot, Direction] | None
    left: int | None


class Result(Message, tag="result"):
    winner: int | None
    moves: Moves
    optimal: int
    shortest: Moves


class Outcome(Record):
    round: int
    winner: int | None
    length: int
    optimal: int


class Recap(Message, tag="recap"):
    rounds: list[Outcome]


EVENTS = (Preview, Board, Announced, Done, Hint, Result, Recap)
