"""Changes to a drawing. Each takes a level and returns another, so undo is a list."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from game.vault.files.symbols import WIRED
from game.vault.level import MAX_HEROES, Level, Role, Spot, Thing, Tile
from game.vault.problems import can_hold, can_start_on

# The three are numbers that overlap, so they are told apart by `is` and `isinstance`, never by `==`.
Item = Tile | Thing | Role
_PARTNER = {Tile.PLATE: Tile.DOOR, Tile.DOOR: Tile.PLATE, Tile.STAIRS: Tile.STAIRS}


class CannotEdit(Exception):
    """The message is a sentence for the author."""


class _Sketch:
    """A level while it is being changed."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.rows: dict[int, list[Tile]] = {}
        self.things = dict(level.things)
        self.heroes = dict(level.heroes)
        self.links = dict(level.links)

    def tile(self, spot: Spot) -> Tile:
        x, y = spot
        return (self.rows.get(y) or self.level.tiles[y])[x]

    def lay(self, spot: Spot, tile: Tile, wire: int | None = None) -> None:
        """Whatever cannot stand on the new ground goes."""
        x, y = spot
        if y not in self.rows:
            self.rows[y] = list(self.level.tiles[y])
        self.rows[y][x] = tile
        self.links.pop(spot, None)
        if tile in WIRED and wire is not None:
            self.links[spot] = wire
        if spot in self.things and not can_hold(tile, self.things[spot]):
            del self.things[spot]
        self.heroes = {r: at for r, at in self.heroes.items() if at != spot or can_start_on(tile, r)}

    def clear(self, spot: Spot) -> bool:
        """Takes away what stands there, and says whether anything did."""
        staying = {role: at for role, at in self.heroes.items() if at != spot}
        found = self.things.pop(spot, None) is not None or staying != self.heroes
        self.heroes = staying
        return found

    def put(self, spot: Spot, item: Item, wire: int | None) -> None:
        if isinstance(item, Tile):
            if item is Tile.FLOOR:
                self.clear(spot)
            return self.lay(spot, item, wire)
        self.clear(spot)
        if not (
            can_hold(self.tile(spot), item)
            if isinstance(item, Thing)
            else can_start_on(self.tile(spot), item)
        ):
            self.lay(spot, Tile.FLOOR)
        if isinstance(item, Thing):
            self.things[spot] = item
        elif item not in self.heroes and len(self.heroes) >= MAX_HEROES:
            raise CannotEdit(
                f"A level casts at most {MAX_HEROES} heroes. Put the {item.label} on one to swap them."
            )
        else:
            self.heroes[item] = spot

    def done(self) -> Level:
        level = self.level
        return replace(
            level,
            tiles=tuple(tuple(self.rows[y]) if y in self.rows else row for y, row in enumerate(level.tiles)),
            things=tuple(self.things.items()),
            heroes=tuple(self.heroes.items()),
            links=tuple(self.links.items()),
            min_players=max(1, min(level.min_players, len(self.heroes))),
        )


def inside(level: Level, spot: Spot) -> bool:
    return 0 <= spot[0] < level.width and 0 <= spot[1] < level.height


def comes_singly(item: Item) -> bool:
    """Whether a stroke carries it along, rather than leaving a trail of it."""
    return (
        isinstance(item, Role)
        or item is Tile.STAIRS
        or (isinstance(item, Thing) and item.relic_of is not None)
    )


def top_item(level: Level, spot: Spot) -> Item:
    hero = next((role for role, at in level.heroes if at == spot), None)
    return hero if hero is not None else dict(level.things).get(spot) or level.tile(spot)


def paint(level: Level, spots: Iterable[Spot], item: Item, wire: int | None = None) -> Level:
    sketch = _Sketch(level)
    for spot in spots:
        if inside(level, spot):
            sketch.put(spot, item, wire)
    return sketch.done()


def erase(level: Level, spots: Iterable[Spot]) -> Level:
    """Takes the top layer off each spot."""
    sketch = _Sketch(level)
    for spot in set(spots):
        if inside(level, spot) and not sketch.clear(spot):
            sketch.lay(spot, Tile.FLOOR)
    return sketch.done()


def carry(level: Level, source: Spot, target: Spot) -> Level:
    """Moves the top layer, with its wire."""
    item = top_item(level, source)
    if source == target or item is Tile.FLOOR or not inside(level, target):
        return level
    sketch = _Sketch(level)
    if isinstance(item, Tile):
        sketch.lay(source, Tile.WATER if item is Tile.LILY else Tile.FLOOR)
    elif isinstance(item, Thing):
        del sketch.things[source]
    sketch.put(target, item, dict(level.links).get(source))
    return sketch.done()


def line(start: Spot, end: Spot) -> list[Spot]:
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [(x + round(dx * step / steps), y + round(dy * step / steps)) for step in range(steps + 1)]


def rectangle(corner: Spot, opposite: Spot, hollow: bool = False) -> list[Spot]:
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    spots = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
    return [(x, y) for x, y in spots if not hollow or x in (left, right) or y in (top, bottom)]


def region(level: Level, origin: Spot) -> set[Spot]:
    """The joined tiles that look like this one. Heroes do not count."""
    things = dict(level.things)
    look = level.tile(origin), things.get(origin)
    found, edge = {origin}, [origin]
    for x, y in edge:
        for spot in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if spot not in found and inside(level, spot) and (level.tile(spot), things.get(spot)) == look:
                found.add(spot)
                edge.append(spot)
    return found


def _numbers(level: Level, *tiles: Tile) -> list[int]:
    return [number for spot, number in level.links if level.tile(spot) in tiles]


def fresh_wire(level: Level, tile: Tile) -> int:
    used = set(_numbers(level, tile) if tile is Tile.STAIRS else _numbers(level, Tile.PLATE, Tile.DOOR))
    return next(number for number in count(1) if number not in used)


def likely_wire(level: Level, tile: Tile, spot: Spot) -> int:
    """The wire that an author most likely means: the one that still lacks its other end."""
    links, own = dict(level.links), _numbers(level, tile)
    if level.tile(spot) is tile and spot in links:
        return links[spot]
    if tile is Tile.STAIRS:
        return next((number for number in own if own.count(number) == 1), fresh_wire(level, tile))
    others = _numbers(level, _PARTNER[tile])
    if waiting := set(others) - set(own):
        return min(waiting)
    x, y = spot
    for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
        if tile is Tile.DOOR and level.tile(near) is tile and near in links:
            return links[near]
    return fresh_wire(level, tile)


def connect(level: Level, source: Spot, target: Spot) -> Level:
    """Joins the two, or parts them if they are joined, breaking as few other connections as it can."""
    kinds = {level.tile(source), level.tile(target)}
    if source == target or not (kinds == {Tile.STAIRS} or kinds <= {Tile.PLATE, Tile.DOOR}):
        raise CannotEdit("A wire joins a plate to a door, or stairs to stairs.")
    links, spare = dict(level.links), fresh_wire(level, level.tile(target))
    joined = links[source] == links[target]

    def partners(spot: Spot) -> list[Spot]:
        tile = _PARTNER[level.tile(spot)]
        return [
            at for at, wire in level.links if wire == links[spot] and at != spot and level.tile(at) is tile
        ]

    if kinds == {Tile.STAIRS}:
        # The two that lose their partners are paired with each other.
        links |= dict.fromkeys(() if joined else partners(source), links[target])
    elif len(partners(source)) < len(partners(target)) and (joined or not partners(source)):
        source, target = target, source
    links[target] = spare if joined else links[source]
    return replace(level, links=tuple(links.items()))
