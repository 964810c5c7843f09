"""What keeps a drawing from being a playable level, and what is likely a slip."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from game.vault.level import MAX_HEROES, MAX_SIDE, Level, Role, Spot, Thing, Tile

_CRATE_GROUND = frozenset({Tile.FLOOR, Tile.PAD, Tile.PLATE, Tile.DOOR, Tile.GATE_A, Tile.GATE_B})
_FIRM_GROUND = _CRATE_GROUND | {Tile.EXIT, Tile.LILY}
_OWN_GROUND = {Role.GHOST: Tile.GHOST_WALL, Role.SCOUT: Tile.LADDER}
_OBSTACLES = (Thing.CRATE, Thing.ROCK, Thing.GUARD)


class Problem(NamedTuple):
    text: str
    spot: Spot | None = None
    fatal: bool = True
    """If not, the level can still be played."""


def can_hold(tile: Tile, thing: Thing) -> bool:
    """Whether a level may start with the thing on the tile."""
    if thing == Thing.CRATE:
        return tile in _CRATE_GROUND
    if tile == Tile.WATER:
        return thing not in _OBSTACLES
    return tile in _FIRM_GROUND or tile in _OWN_GROUND.values()


def can_start_on(tile: Tile, role: Role) -> bool:
    return tile in _FIRM_GROUND or tile in (Tile.STAIRS, _OWN_GROUND.get(role))


def problems(level: Level) -> list[Problem]:
    """The fatal ones first. The rules and the solver expect a level that has none of those."""
    if max(level.width, level.height) > MAX_SIDE:
        return [Problem(f"A level is at most {MAX_SIDE} tiles wide and high")]
    if any(len(row) != level.width for row in level.tiles):
        return [Problem("The rows differ in length")]
    found = [*_of_ground(level), *_of_cast(level), *_of_things(level), *_of_wiring(level)]
    return sorted(found, key=lambda problem: not problem.fatal)


def _name(kind: Tile | Thing) -> str:
    return kind.name.lower().replace("_", " ")


def _of_ground(level: Level) -> Iterator[Problem]:
    present = set(chain.from_iterable(level.tiles))
    if not present & {Tile.PAD, Tile.EXIT}:
        yield Problem("The level needs a pad or an exit")
    if in_play := [tile for tile in present if tile > Tile.VOID]:
        yield Problem("This tile only arises in play", next(level.spots(*in_play)))
    if Tile.GATE_A in present and Tile.SWITCH not in present:
        yield Problem("No switch opens this gate", next(level.spots(Tile.GATE_A)), fatal=False)
    if Tile.SWITCH in present and not present & {Tile.GATE_A, Tile.GATE_B}:
        yield Problem("This switch has no gate to work", next(level.spots(Tile.SWITCH)), fatal=False)
    pads = sum(row.count(Tile.PAD) for row in level.tiles)
    crates = sum(thing == Thing.CRATE for _, thing in level.things)
    if crates < pads:
        yield Problem(f"There are more pads ({pads}) than crates ({crates})", fatal=False)


def _of_cast(level: Level) -> Iterator[Problem]:
    if not level.heroes:
        yield Problem("The level needs a hero")
    elif len(set(level.cast)) > MAX_HEROES:
        yield Problem(f"A level casts at most {MAX_HEROES} heroes", level.heroes[-1][1])
    elif not 1 <= level.min_players <= len(level.cast):
        yield Problem(f"The minimum of players must be from 1 to the number of heroes, {len(level.cast)}")
    things, seen = dict(level.things), set()
    for role, spot in level.heroes:
        if role in seen:
            yield Problem(f"There is more than one {role.label}", spot)
        seen.add(role)
        if not can_start_on(level.tile(spot), role):
            yield Problem(f"The {role.label} cannot start on this {_name(level.tile(spot))}", spot)
        elif spot in things:
            yield Problem(f"The {role.label} cannot start on a {_name(things[spot])}", spot)


def _of_things(level: Level) -> Iterator[Problem]:
    for spot, count in Counter(spot for spot, _ in level.things).items():
        if count > 1:
            yield Problem("A tile holds only one thing", spot)
    for spot, thing in level.things:
        if thing in (Thing.NOTHING, Thing.BEACON):
            yield Problem("This thing only arises in play", spot)
        elif not can_hold(level.tile(spot), thing):
            yield Problem(f"A {_name(thing)} cannot stand on this {_name(level.tile(spot))}", spot)
        elif (role := thing.relic_of) is not None and role not in level.cast:
            yield Problem(f"This relic is for the {role.label}, who is not in the level", spot, fatal=False)


def _of_wiring(level: Level) -> Iterator[Problem]:
    numbers = dict(level.links)
    groups: dict[tuple[Tile, int | None], list[Spot]] = defaultdict(list)
    for spot in level.spots(Tile.PLATE, Tile.DOOR, Tile.STAIRS):
        groups[level.tile(spot), numbers.get(spot)].append(spot)
    for (tile, number), spots in groups.items():
        if tile == Tile.STAIRS and (number is None or len(spots) != 2):
            yield from (Problem("Stairs must be linked in pairs", spot) for spot in spots)
        elif tile == Tile.PLATE and (number is None or (Tile.DOOR, number) not in groups):
            yield from (Problem("This plate is wired to no door", spot, fatal=False) for spot in spots)
        elif tile == Tile.DOOR and (number is None or (Tile.PLATE, number) not in groups):
            yield from (Problem("No plate opens this door", spot, fatal=False) for spot in spots)
