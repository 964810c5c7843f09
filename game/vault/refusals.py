"""The sentences that tell a player why the rules refused something."""

from game.vault.board import Board
from game.vault.level import Role, Thing, Tile
from game.vault.world import World, second_power

_BARRIERS = (Tile.DOOR, Tile.GATE_A, Tile.GATE_B)
_SHUT_GATE = "The gate is shut. The Tinker can throw a switch"
_GROUND = {
    Tile.GHOST_WALL: "Only the Ghost passes here",
    Tile.LADDER: "Only the Scout climbs ladders",
    Tile.PIT: "A pit is in the way. A crate would fill it",
    Tile.WATER: "The water is too deep without a lily pad",
    Tile.SWITCH: "Only the Tinker throws switches",
    Tile.GATE_A: _SHUT_GATE,
    Tile.GATE_B: _SHUT_GATE,
    Tile.DOOR: "The door opens while a hero or a crate is on its plate",
}
_THINGS = {
    Thing.ROCK: "Only the Knight smashes cracked rock",
    Thing.GUARD: "A guard blocks the way",
}
_NOTHING_TO_DO = {
    Role.PORTER: "The Porter pushes a crate by walking into it",
    Role.GHOST: "The Ghost passes a ghost wall by walking into it",
    Role.TINKER: "Face a switch to throw it",
    Role.KNIGHT: "Face cracked rock to smash it",
    Role.SCOUT: "The Scout climbs a ladder by walking onto it",
}
_NOTHING_TO_DO_WITH_RELIC = _NOTHING_TO_DO | {
    Role.PORTER: "Face a pit to leap it, or walk into a crate to push it",
    Role.GHOST: "Face open water to lay a lily pad",
    Role.TINKER: "A beacon cannot stand on stairs, in a door or in a gate",
    Role.KNIGHT: "Face cracked rock or a guard to strike",
}
_RELIC_USES: dict[tuple[Role, Tile | Thing], str] = {
    (Role.PORTER, Tile.PIT): "leap a pit",
    (Role.GHOST, Tile.WATER): "lay lily pads",
    (Role.KNIGHT, Thing.GUARD): "defeat guards",
    (Role.SCOUT, Thing.GUARD): "slip past guards",
}
_WITH_POWER: dict[tuple[Role, Tile | Thing], str] = {
    (Role.PORTER, Tile.PIT): "There is nowhere to land beyond the pit",
    (Role.GHOST, Tile.WATER): "Use your action to lay a lily pad",
    (Role.TINKER, Tile.SWITCH): "Use your action to throw the switch",
    (Role.KNIGHT, Thing.ROCK): "Use your action to smash the rock",
    (Role.KNIGHT, Thing.GUARD): "Use your action to defeat the guard",
}


def _blocker(board: Board, world: World, cell: int) -> Tile | Thing:
    if world.crates >> cell & 1:
        return Thing.CRATE
    if (world.things & board.obstacles) >> cell & 1:
        return board.things[cell]
    return Tile.FLOOR if world.covered >> cell & 1 else board.tiles[cell]


def _missing_relic(board: Board, world: World, role: Role, blocker: Tile | Thing) -> str:
    use = _RELIC_USES.get((role, blocker))
    if use and board.relics_by_role[role] and not second_power(board, world, role):
        return f"The {role.label} needs their relic to {use}"
    return ""


def of_step(board: Board, world: World, heroes: tuple[int, ...], role: Role, cell: int) -> str:
    blocker = _blocker(board, world, cell)
    if blocker in _BARRIERS and cell in heroes:
        barrier = "door" if blocker == Tile.DOOR else "gate"
        return f"The {barrier} is half shut on the {Role(heroes.index(cell)).label}, with no room to pass"
    pair = role, blocker
    if pair in _WITH_POWER and (pair not in _RELIC_USES or second_power(board, world, role)):
        return _WITH_POWER[pair]
    if missing := _missing_relic(board, world, role, blocker):
        return missing
    if isinstance(blocker, Thing):
        return _THINGS.get(blocker, "Only the Porter pushes crates")
    return _GROUND.get(blocker, "A wall is in the way")


def of_push(board: Board, world: World, heroes: tuple[int, ...], target: int) -> str:
    if target and target in heroes:
        return f"The {Role(heroes.index(target)).label} is in the crate's way"
    if world.crates >> target & 1:
        return "Two crates are too heavy to push"
    if world.things >> target & 1 or (target and target == world.beacon):
        return "Something is in the crate's way"
    tile = board.tiles[target]
    if tile in _BARRIERS:
        return _GROUND[tile]
    if tile in (Tile.WALL, Tile.VOID, Tile.GHOST_WALL):
        return "The crate is against a wall"
    return "A crate cannot go there"


def of_action(board: Board, world: World, role: Role, cell: int) -> str:
    advice = _NOTHING_TO_DO_WITH_RELIC if second_power(board, world, role) else _NOTHING_TO_DO
    return _missing_relic(board, world, role, _blocker(board, world, cell)) or advice[role]
