"""A level as its author drew it. The numbers of the enumerations go over the wire and into saves."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.vault.board import Board

MAX_SIDE = 128
MAX_HEROES = 4

Spot = tuple[int, int]
"""(x, y), from the top left."""


class Role(IntEnum):
    PORTER = 0
    GHOST = 1
    TINKER = 2
    KNIGHT = 3
    SCOUT = 4

    @property
    def label(self) -> str:
        return self.name.capitalize()


class Direction(IntEnum):
    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def delta(self) -> Spot:
        return ((0, -1), (1, 0), (0, 1), (-1, 0))[self]


class Tile(IntEnum):
    """The ground. Past a level's edge is wall."""

    FLOOR = 0
    WALL = 1
    PAD = 2
    EXIT = 3
    PIT = 4
    WATER = 5
    LILY = 6
    GHOST_WALL = 7
    LADDER = 8
    SWITCH = 9
    GATE_A = 10  # shut until a switch is thrown
    GATE_B = 11  # open until a switch is thrown
    PLATE = 12
    DOOR = 13
    STAIRS = 14
    VOID = 15  # a wall that is not drawn: the space around a ragged level
    # The rest arise in play and are never part of a level.
    FILLED_PIT = 16
    EXIT_OPEN = 17
    SWITCH_THROWN = 18
    GATE_A_OPEN = 19
    GATE_B_SHUT = 20
    PLATE_PRESSED = 21
    DOOR_OPEN = 22


class Thing(IntEnum):
    """What stands on the ground, one to a tile. No value is also a Tile's."""

    NOTHING = 30
    CRATE = 31
    ROCK = 32
    GUARD = 33
    KEY = 34
    BEACON = 35  # arises in play
    PORTER_RELIC = 40
    GHOST_RELIC = 41
    TINKER_RELIC = 42
    KNIGHT_RELIC = 43
    SCOUT_RELIC = 44

    @staticmethod
    def relic(role: Role) -> "Thing":
        return Thing(Thing.PORTER_RELIC + role)

    @property
    def relic_of(self) -> Role | None:
        return Role(self - Thing.PORTER_RELIC) if self >= Thing.PORTER_RELIC else None


@dataclass(frozen=True)
class Level:
    """Any drawing is a Level, so that the editor can hold a draft; `problems` says whether it can be played.

    The constructor sorts `things`, `heroes` and `links`, so equal drawings compare equal.
    """

    tiles: tuple[tuple[Tile, ...], ...]
    """tiles[y][x], all rows of one length."""
    things: tuple[tuple[Spot, Thing], ...] = ()
    heroes: tuple[tuple[Role, Spot], ...] = ()
    links: tuple[tuple[Spot, int], ...] = ()
    """A plate opens the doors of its number. Two stairs of one number lead to each other."""
    title: str = ""
    hint: str = ""
    min_players: int = 1
    solution: str = ""
    powerless: frozenset[Role] = frozenset()
    """Heroes who can only walk. It serves to prove that a level needs them, and is never stored."""

    def __post_init__(self) -> None:
        for name in ("things", "heroes", "links"):
            object.__setattr__(self, name, tuple(sorted(getattr(self, name))))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def width(self) -> int:
        return len(self.tiles[0]) if self.tiles else 0

    @property
    def height(self) -> int:
        return len(self.tiles)

    @cached_property
    def cast(self) -> tuple[Role, ...]:
        return tuple(role for role, _ in self.heroes)

    @cached_property
    def board(self) -> "Board":
        """The form that the rules work on, built at first use."""
        from game.vault.board import Board

        return Board(self)

    def tile(self, spot: Spot) -> Tile:
        (x, y), rows = spot, self.tiles
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else Tile.WALL

    def spots(self, *kinds: Tile) -> Iterator[Spot]:
        """Where the tiles of these kinds are, in reading order."""
        wanted = frozenset(kinds)
        for y, row in enumerate(self.tiles):
            if not wanted.isdisjoint(row):
                yield from [(x, y) for x, tile in enumerate(row) if tile in wanted]


def column_name(x: int) -> str:
    """A to Z, then AA, AB..."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def spot_name(spot: Spot) -> str:
    """A spot as the editor's rulers name it, such as G5."""
    return f"{column_name(spot[0])}{spot[1] + 1}"
