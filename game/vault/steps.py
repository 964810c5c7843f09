"""Sequences of inputs: the notation for solutions, their replay, and the shortest walk to a tile.

`l u r d` move (in capitals when they push), `x` is the action, and `P: G: T: K: S:` choose the hero. The
first of the cast begins, so a Sokoban solution is plain LURD.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.vault.level import Direction, Level, Role, Spot
from game.vault.rules import Event, Outcome, Position, act, move, occupied, start, won
from game.vault.world import doors_opened, footing, leapable

MAX_STEPS = 100_000

_DIRECTIONS = {direction.name[0]: direction for direction in Direction}
_ROLES = {role.name[0]: role for role in Role}


class Step(NamedTuple):
    role: Role
    direction: Direction | None
    """None is the action."""


class SolutionError(ValueError):
    """The message is for the level's author."""


def apply(level: Level, position: Position, step: Step) -> Outcome:
    role, direction = step
    return act(level, position, role) if direction is None else move(level, position, role, direction)


def replay(level: Level, steps: Iterable[Step], position: Position | None = None) -> Iterator[Outcome]:
    position = position or start(level)
    for step in steps:
        outcome = apply(level, position, step)
        position = outcome.position
        yield outcome


def count_moves(level: Level, steps: Iterable[Step]) -> int:
    """As the game counts them: turning on the spot is free."""
    return sum(not outcome.reason for outcome in replay(level, steps))


def parse_steps(level: Level, text: str) -> list[Step]:
    """Case, spaces and colons mean nothing."""
    if not level.cast:
        raise SolutionError("The solution has no hero to move")
    role, steps = level.cast[0], []
    for character in text:
        letter = character.upper()
        if letter in _DIRECTIONS or letter == "X":
            steps.append(Step(role, _DIRECTIONS.get(letter)))
            if len(steps) > MAX_STEPS:
                raise SolutionError(f"The solution is longer than {MAX_STEPS:,} steps")
        elif letter in _ROLES:
            role = _ROLES[letter]
            if role not in level.cast:
                raise SolutionError(f"The solution moves the {role.label}, who is not in this level")
        elif letter != ":" and not letter.isspace():
            raise SolutionError(f"The solution holds {character!r}, which is none of l u r d x P G T K S")
    return steps


def format_steps(level: Level, steps: Iterable[Step], position: Position | None = None) -> str:
    steps = list(steps)
    role = level.cast[0] if len(level.cast) == 1 else None
    parts = []
    for step, outcome in zip(steps, replay(level, steps, position), strict=True):
        if step.role != role:
            role = step.role
            parts.append(f" {role.name[0]}:")
        letter = "X" if step.direction is None else step.direction.name[0]
        parts.append(letter if Event.PUSH in outcome.events else letter.lower())
    return "".join(parts).lstrip()


def check_solution(level: Level, text: str) -> list[Step]:
    """The steps of a solution up to the win. Raises SolutionError if it does not win."""
    steps = parse_steps(level, text)
    if won(level, start(level)):
        return []
    for count, outcome in enumerate(replay(level, steps), 1):
        if outcome.events == (Event.REFUSED,):
            raise SolutionError(f"Step {count} of the solution is impossible: {outcome.reason}")
        if won(level, outcome.position):
            return steps[:count]
    raise SolutionError("The solution ends before the level is won")


def walk_to(level: Level, position: Position, role: Role, spot: Spot) -> list[Direction] | None:
    """The shortest walk to a spot that changes nothing on the way, or None.

    Only the last step may pick something up. A walk to stairs ends by taking them.
    """
    if not (0 <= spot[0] < level.width and 0 <= spot[1] < level.height):
        return None
    cell = level.board.cell(spot)
    if cell == position.cells[role]:
        return []
    return walk_into(level, position, role, 1 << level.board.stairs.get(cell, cell))


def walk_into(level: Level, position: Position, role: Role, goals: int) -> list[Direction] | None:
    """The shortest walk that changes nothing on the way and ends on a cell of the mask."""
    board, world, origin = level.board, position.world, position.cells[role]
    if goals >> origin & 1:
        return []
    alone = position._replace(cells=(*position.cells[:role], *position.cells[role + 1 :]))
    held = doors_opened(board, occupied(alone))
    standable, pits = footing(board, world, role, held), leapable(board, world, role)
    pickups = world.things & board.pickups
    came: dict[int, tuple[int, Direction]] = {origin: (origin, Direction.UP)}
    ways = tuple(zip(Direction, board.offsets, strict=True))
    queue = deque([origin])
    while queue:
        here = queue.popleft()
        circuit = board.circuit_by_plate.get(here)
        enterable = footing(board, world, role, held | circuit[1]) if circuit else standable
        for direction, offset in ways:
            cell = here + offset
            if pits and pits >> cell & 1:
                cell += offset
            arrival = board.stairs.get(cell, cell)
            if arrival in came or not enterable >> cell & 1:
                continue
            came[arrival] = here, direction
            if goals >> arrival & 1:
                walk = []
                while arrival != origin:
                    arrival, direction = came[arrival]
                    walk.append(direction)
                return walk[::-1]
            if not pickups >> arrival & 1:
                queue.append(arrival)
    return None
