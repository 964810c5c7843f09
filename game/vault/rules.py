"""A hero's move or action turns one position into the next. All of it is pure."""

from enum import StrEnum
from typing import NamedTuple

from game.vault import refusals
from game.vault.board import NOWHERE, Board
from game.vault.level import Direction, Level, Role, Spot
from game.vault.world import (
    TINKER,
    World,
    after_pickup,
    after_push,
    after_work,
    crate_room,
    doors_opened,
    first_world,
    footing,
    goals_met,
    leapable,
    pushable,
    relic_found,
    second_power,
    workable,
)


class Position(NamedTuple):
    world: World
    cells: tuple[int, ...]
    """Each role's cell, NOWHERE if it is not cast. `spot_of` gives x and y."""
    facing: tuple[Direction, ...]
    """By role."""


class Event(StrEnum):
    BUMP = "bump"  # a blocked step: the hero only turned
    REFUSED = "refused"  # an impossible action: nothing happened
    STEP = "step"
    LEAP = "leap"
    STAIRS = "stairs"
    PUSH = "push"
    FILL = "fill"
    KEY = "key"
    RELIC = "relic"
    LILY = "lily"
    SWITCH = "switch"
    SMASH = "smash"
    DEFEAT = "defeat"
    BEACON = "beacon"
    WARP = "warp"


class Outcome(NamedTuple):
    position: Position
    events: tuple[Event, ...]
    """How the hero moved or what they did, then anything that followed: (LEAP, KEY), (PUSH, FILL)."""
    changed: bool = False
    """Whether the world changed, which is what undo goes back to."""
    reason: str = ""
    """Why not, after BUMP and REFUSED; otherwise empty."""


_STEPPED, _LEAPT, _BUMPED = (Event.STEP,), (Event.LEAP,), (Event.BUMP,)


def start(level: Level) -> Position:
    board, spots = level.board, dict(level.heroes)
    cells = tuple(board.cell(spots[role]) if role in spots else NOWHERE for role in Role)
    return Position(first_world(board), cells, (Direction.DOWN,) * len(Role))


def move(level: Level, position: Position, role: Role, direction: Direction) -> Outcome:
    """Turn a hero of the cast, and step, push or leap if that is possible."""
    board = level.board
    world, cells, facing = position
    if facing[role] != direction:
        facing = (*facing[:role], direction, *facing[role + 1 :])
    offset = board.offsets[direction]
    cell = cells[role] + offset
    ahead = 1 << cell
    events: tuple[Event, ...] = _STEPPED

    if not ahead & footing(board, world, role):
        heroes = occupied(position)
        held = doors_opened(board, heroes)
        standable = footing(board, world, role, held)
        if ahead & pushable(board, world, role):
            beyond = 1 << cell + offset
            if not beyond & crate_room(board, world, held) & ~heroes:
                reason = refusals.of_push(board, world, cells, cell + offset)
                return Outcome(Position(world, cells, facing), _BUMPED, False, reason)
            world = after_push(board, world, ahead, beyond)
            events = (Event.PUSH,) if world.crates & beyond else (Event.PUSH, Event.FILL)
        elif ahead & leapable(board, world, role) and standable >> cell + offset & 1:
            cell += offset
            ahead, events = 1 << cell, _LEAPT
        elif not ahead & standable:
            reason = refusals.of_step(board, world, cells, role, cell)
            return Outcome(Position(world, cells, facing), _BUMPED, False, reason)

    if cell in board.things and ahead & board.pickups & world.things:
        world = after_pickup(world, ahead)
        events += (Event.KEY if ahead & board.keys else Event.RELIC,)
    elif cell in board.stairs:
        cell = board.stairs[cell]
        events += (Event.STAIRS,)
    cells = (*cells[:role], cell, *cells[role + 1 :])
    return Outcome(Position(world, cells, facing), events, world is not position.world, "")


def act(level: Level, position: Position, role: Role) -> Outcome:
    """Use a hero's power on the tile faced."""
    board = level.board
    world, cells, facing = position
    cell = cells[role] + board.offsets[facing[role]]
    ahead = 1 << cell
    if ahead & workable(board, world, role):
        worked = Position(after_work(board, world, ahead), cells, facing)
        return Outcome(worked, (_work_event(board, ahead),), True)
    if ahead & leapable(board, world, role):
        leap = move(level, position, role, facing[role])
        return leap._replace(events=(Event.REFUSED,)) if leap.reason else leap
    if role == TINKER and second_power(board, world, role):
        if world.beacon:
            cells = (*cells[:role], world.beacon, *cells[role + 1 :])
            return Outcome(Position(world._replace(beacon=NOWHERE), cells, facing), (Event.WARP,), True)
        if board.beacon_ground >> cells[role] & 1:
            return Outcome(Position(world._replace(beacon=cells[role]), cells, facing), (Event.BEACON,), True)
    return Outcome(position, (Event.REFUSED,), False, refusals.of_action(board, world, role, cell))


def _work_event(board: Board, target: int) -> Event:
    if target & board.obstacles:
        return Event.SMASH if target & board.rocks else Event.DEFEAT
    return Event.SWITCH if target & board.switches else Event.LILY


def won(level: Level, position: Position) -> bool:
    board = level.board
    if board.exits:
        for cell in position.cells:
            if cell and not board.exits >> cell & 1:
                return False
    return goals_met(board, position.world)


def occupied(position: Position) -> int:
    """The mask of the heroes' cells."""
    mask = 0
    for cell in position.cells:
        if cell:
            mask |= 1 << cell
    return mask


def spot_of(level: Level, position: Position, role: Role) -> Spot:
    return level.board.spot(position.cells[role])


def relics_found(level: Level, position: Position) -> list[Role]:
    return [role for role in Role if relic_found(level.board, position.world, role)]


def keys_left(level: Level, position: Position) -> int:
    return (position.world.things & level.board.keys).bit_count()
