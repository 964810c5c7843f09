"""Everything in play but the heroes: what it allows, and how it changes.

These functions are the rules proper. `rules` applies them to one step, and the solver to whole regions.
"""

from typing import NamedTuple

from game.vault.board import NOWHERE, Board
from game.vault.level import Role

# Looking a member up on an enumeration costs more than most rules do.
PORTER, GHOST, TINKER, KNIGHT, SCOUT = Role


class World(NamedTuple):
    crates: int
    things: int
    """The rocks, guards, keys and relics that remain."""
    covered: int
    """Pits that were filled and water that was given a lily pad."""
    thrown: bool
    beacon: int
    unbarred: int
    """Gates and doors that are open with no hero's help. It follows from `crates` and `thrown`."""


def make_world(board: Board, crates: int, things: int, covered: int, thrown: bool, beacon: int) -> World:
    unbarred = board.open_gates[thrown] | doors_opened(board, crates)
    return World(crates, things, covered, thrown, beacon, unbarred)


def first_world(board: Board) -> World:
    return make_world(board, board.crates, board.obstacles | board.pickups, 0, False, NOWHERE)


def doors_opened(board: Board, weights: int) -> int:
    doors, pressed = 0, weights & board.wired_plates
    while pressed:
        plates, wired = board.circuit_by_plate[pressed.bit_length() - 1]
        doors |= wired
        pressed &= ~plates
    return doors


def relic_found(board: Board, world: World, role: Role) -> bool:
    relics = board.relics_by_role[role]
    return world.things & relics != relics


def second_power(board: Board, world: World, role: Role) -> bool:
    return board.powered[role] and relic_found(board, world, role)


def footing(board: Board, world: World, role: Role, held: int = 0) -> int:
    """The cells that a hero can enter without pushing, while heroes on plates hold the doors `held`."""
    solid = board.rocks if role == SCOUT and second_power(board, world, role) else board.obstacles
    ground = board.ground_by_role[role] | world.covered | world.unbarred | held
    return ground ^ ground & (world.crates | world.things & solid)


def leapable(board: Board, world: World, role: Role) -> int:
    """The pits that a hero can leap, given footing on the far side."""
    return board.pits & ~world.covered if role == PORTER and second_power(board, world, role) else 0


def pushable(board: Board, world: World, role: Role) -> int:
    return world.crates if role == PORTER and board.powered[role] else 0


def crate_room(board: Board, world: World, held: int = 0) -> int:
    """The cells that a crate can be pushed onto, if no hero is there."""
    return (board.crate_ground | world.unbarred | held) & ~(world.crates | world.things | 1 << world.beacon)


def workable(board: Board, world: World, role: Role) -> int:
    """The cells that a hero's action changes when faced."""
    if not board.powered[role]:
        return 0
    if role == TINKER:
        return board.switches
    if role == KNIGHT:
        return world.things & (board.obstacles if relic_found(board, world, role) else board.rocks)
    if role == GHOST and relic_found(board, world, role):
        return board.water & ~world.covered
    return 0


def goals_met(board: Board, world: World) -> bool:
    """Whether all that is left is to stand on the exit, if there is one."""
    if board.exits:
        return not (board.pads & ~world.crates or world.things & board.keys)
    return bool(board.pads) and not board.pads & ~world.crates


def after_push(board: Board, world: World, source: int, target: int) -> World:
    """`source` and `target` are masks of one cell."""
    crates, things, covered, thrown, beacon, _ = world
    if target & board.pits and not target & covered:
        return make_world(board, crates ^ source, things, covered | target, thrown, beacon)
    return make_world(board, crates ^ source | target, things, covered, thrown, beacon)


def after_work(board: Board, world: World, targets: int) -> World:
    """After the action on one switch, or on any number of other workable cells."""
    crates, things, covered, thrown, beacon, _ = world
    return make_world(
        board,
        crates,
        things & ~(targets & board.obstacles),
        covered | targets & board.water,
        thrown != bool(targets & board.switches),
        beacon,
    )


def after_pickup(world: World, targets: int) -> World:
    return world._replace(things=world.things & ~targets)
