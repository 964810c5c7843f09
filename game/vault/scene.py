"""A position as tiles and things, for the wire and the screen, and as plain data, for saves."""

from msgspec import Struct

from game.vault.board import NOWHERE, cells
from game.vault.level import Direction, Level, Role, Spot, Thing, Tile
from game.vault.rules import Position, occupied
from game.vault.world import doors_opened, make_world

_IN_PLAY = {
    Tile.PIT: Tile.FILLED_PIT,
    Tile.WATER: Tile.LILY,
    Tile.EXIT: Tile.EXIT_OPEN,
    Tile.SWITCH: Tile.SWITCH_THROWN,
    Tile.GATE_A: Tile.GATE_A_OPEN,
    Tile.GATE_B: Tile.GATE_B_SHUT,
    Tile.PLATE: Tile.PLATE_PRESSED,
    Tile.DOOR: Tile.DOOR_OPEN,
}


def _altered(level: Level, position: Position) -> int:
    """The cells whose tile is in its other state."""
    board, world, heroes = level.board, position.world, occupied(position)
    opened = world.unbarred | doors_opened(board, heroes) | (heroes | world.crates) & board.barriers
    return (
        world.covered
        | opened ^ board.open_gates[False]
        | (heroes | world.crates) & board.plates
        | (board.switches if world.thrown else 0)
        | (0 if world.things & board.keys else board.exits)
    )


def _thing_in(level: Level, position: Position, cell: int) -> Thing:
    world = position.world
    if world.crates >> cell & 1:
        return Thing.CRATE
    if world.things >> cell & 1:
        return level.board.things[cell]
    return Thing.BEACON if cell == world.beacon else Thing.NOTHING


def _thing_cells(position: Position) -> int:
    world = position.world
    return world.crates | world.things | (1 << world.beacon if world.beacon else 0)


def tiles_now(level: Level, position: Position) -> list[list[Tile]]:
    """tiles[y][x], with doors open, pits filled and so on."""
    tiles = [list(row) for row in level.tiles]
    for x, y in level.board.spots(_altered(level, position)):
        tiles[y][x] = _IN_PLAY[tiles[y][x]]
    return tiles


def things_now(level: Level, position: Position) -> dict[Spot, Thing]:
    return {
        level.board.spot(cell): _thing_in(level, position, cell) for cell in cells(_thing_cells(position))
    }


def changes(level: Level, before: Position, after: Position) -> list[tuple[int, int, Tile | Thing]]:
    """(x, y, value) for what one step altered. A Tile replaces the ground, a Thing what is on it."""
    board = level.board
    if before.world is after.world:
        for old, new in zip(before.cells, after.cells, strict=True):
            if old != new and (board.tiles[old] in _IN_PLAY or board.tiles[new] in _IN_PLAY):
                break
        else:
            return []
    altered = _altered(level, after)
    found: list[tuple[int, int, Tile | Thing]] = []
    for cell in cells(altered ^ _altered(level, before)):
        tile = board.tiles[cell]
        found.append((*board.spot(cell), _IN_PLAY[tile] if altered >> cell & 1 else tile))
    for cell in cells(_thing_cells(before) ^ _thing_cells(after)):
        found.append((*board.spot(cell), _thing_in(level, after, cell)))
    return found


class Snapshot(Struct, frozen=True):
    """A position in coordinates, which stay valid whatever becomes of the masks."""

    heroes: list[tuple[Role, Spot, Direction]]
    crates: list[Spot]
    removed: list[Spot]
    covered: list[Spot]
    thrown: bool
    beacon: Spot | None


def snapshot(level: Level, position: Position) -> Snapshot:
    board, world = level.board, position.world
    return Snapshot(
        heroes=[(role, board.spot(position.cells[role]), position.facing[role]) for role in level.cast],
        crates=board.spots(world.crates),
        removed=board.spots((board.obstacles | board.pickups) & ~world.things),
        covered=board.spots(world.covered),
        thrown=world.thrown,
        beacon=board.spot(world.beacon) if world.beacon else None,
    )


def restore(level: Level, saved: Snapshot) -> Position:
    """Raises ValueError if the snapshot does not fit the level."""
    board = level.board

    def cell(spot: Spot) -> int:
        if level.tile(spot) in (Tile.WALL, Tile.VOID):
            raise ValueError(f"The position has something at {spot}, outside the level")
        return board.cell(spot)

    def mask(spots: list[Spot]) -> int:
        return sum({1 << cell(spot) for spot in spots})

    if tuple(role for role, _, _ in saved.heroes) != level.cast:
        raise ValueError("The position's heroes are not the level's")
    places, facing = [NOWHERE] * len(Role), [Direction.DOWN] * len(Role)
    for role, spot, direction in saved.heroes:
        places[role], facing[role] = cell(spot), direction
    things = (board.obstacles | board.pickups) & ~mask(saved.removed)
    covered = mask(saved.covered) & (board.pits | board.water)
    beacon = cell(saved.beacon) if saved.beacon else NOWHERE
    world = make_world(board, mask(saved.crates), things, covered, saved.thrown, beacon)
    return Position(world, tuple(places), tuple(facing))
