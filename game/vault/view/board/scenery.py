"""All of a board that stands still, and how a part of it is painted."""

from collections.abc import Iterator, Sequence
from functools import cache

from pygame import Rect, Surface

from game.ui import theme
from game.vault.level import Direction, Level, Role, Spot, Thing, Tile
from game.vault.rules import Position
from game.vault.scene import things_now, tiles_now
from game.vault.view.board.art import TileArt
from game.vault.view.board.wiring import Wires, route_wires

GLOW_TILES = 3
# Looking a member up on an enumeration costs more than painting a small tile.
_FLOOR, _WALL, _VOID = Tile.FLOOR, Tile.WALL, Tile.VOID
_RELICS = frozenset(map(Thing.relic, Role))
_WALLS = frozenset((Tile.WALL, Tile.LADDER))
_WET = frozenset((Tile.WATER, Tile.LILY))
_UNLIT = _WALLS | {Tile.VOID, Tile.GHOST_WALL}
_AROUND = tuple(direction.delta for direction in Direction)
_FLOOR_DECOR = {0: "tile-floor-crack", 1: "tile-floor-crack", 2: "tile-grass", 3: "tile-pebbles"}
_WALL_DECOR = {0: "tile-moss", 1: "tile-moss", 2: "tile-moss", 3: "tile-wall-crack", 4: "tile-wall-crack"}
_DECOR_ODDS = 23


@cache
def _scatter(x: int, y: int) -> int:
    """A number that looks random, and is the same for a tile on every screen."""
    mixed = (x * 374761393 + y * 668265263) & 0xFFFFFFFF
    return ((mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF) >> 12


class Scenery:
    """A level in a position or, without one, as drawn: then it may be any draft, and includes its heroes."""

    def __init__(self, level: Level, position: Position | None = None, wires: Wires | None = None) -> None:
        self.level = level
        self.draft = position is None
        self.tiles: Sequence[Sequence[Tile]] = level.tiles
        self.things = dict(level.things)
        self.rubble = {spot for spot, thing in level.things if thing == Thing.ROCK}
        self.heroes = {spot: role for role, spot in level.heroes} if position is None else {}
        if position is not None:
            self.tiles, self.things = tiles_now(level, position), things_now(level, position)
        self.links = dict(level.links)
        self.wires = route_wires(level, stairs=False) if wires is None else wires
        self.live = self._live_wires()
        self._width, self._height = level.width, level.height

    def _live_wires(self) -> set[int]:
        return {number for (x, y), number in self.links.items() if self._pressed(x, y)}

    def _pressed(self, x: int, y: int) -> bool:
        return not self.draft and self.tiles[y][x] == Tile.PLATE_PRESSED

    def tile(self, x: int, y: int) -> Tile:
        return self.tiles[y][x] if 0 <= x < self._width and 0 <= y < self._height else _VOID

    def put(self, spot: Spot, value: Tile | Thing) -> list[Spot]:
        """Makes one change of play, and returns the spots that look different for it."""
        if isinstance(value, Thing):
            self.things[spot] = value
            return [spot]
        row = self.tiles[spot[1]]
        assert isinstance(row, list), "a draft is not played"
        row[spot[0]] = value
        if value not in (Tile.PLATE, Tile.PLATE_PRESSED):
            return [spot]
        before, self.live = self.live, self._live_wires()
        return [spot, *self._on_wires(before ^ self.live)]

    def _on_wires(self, numbers: set[int]) -> list[Spot]:
        if not numbers:
            return []
        return [spot for spot, here in self.wires.items() if any(s[0].number in numbers for s in here)]

    def differences(self, other: "Scenery") -> Iterator[Spot]:
        """Where another scenery of the same size looks different."""
        for y, (row, other_row) in enumerate(zip(self.tiles, other.tiles, strict=True)):
            if row != other_row:
                for x, (tile, other_tile) in enumerate(zip(row, other_row, strict=True)):
                    if tile != other_tile:
                        # The wall above may gain or lose a torch, whose glow reaches further.
                        yield from ((x, y), (x, y - 1))
        for name in ("things", "heroes", "links", "wires"):
            mine, theirs = getattr(self, name), getattr(other, name)
            if mine is not theirs and mine != theirs:
                yield from mine.keys() - theirs.keys()
                yield from [spot for spot, value in theirs.items() if mine.get(spot) != value]
        yield from self.rubble ^ other.rubble
        yield from self._on_wires(self.live ^ other.live)

    def has_torch(self, x: int, y: int) -> bool:
        return (
            (x + 2 * (y // 2)) % 4 == 2
            and _scatter(x, y) % 4 > 0
            and self.tile(x, y) is _WALL
            and self.tile(x, y + 1) not in _UNLIT
        )

    def tile_picture(self, art: TileArt, spot: Spot, tile: Tile) -> Surface | None:
        return art.tile(Tile.EXIT_OPEN if self.draft and tile == Tile.EXIT else tile, self.links.get(spot))

    def _ground(self, art: TileArt, x: int, y: int, tile: Tile) -> Surface:
        luck = _scatter(x, y)
        if tile in _WALLS:
            decor = _WALL_DECOR.get(luck % _DECOR_ODDS, "") if tile is _WALL else ""
            return art.wall(luck, decor, self.tile(x, y + 1) not in _WALLS)
        shaded = y > 0 and self.tiles[y - 1][x] in _WALLS
        if tile in _WET:
            shores = tuple(self.tile(x + dx, y + dy) not in _WET for dx, dy in _AROUND)
            return art.water((shores[0] and not shaded, *shores[1:]), shaded)
        return art.floor(luck, _FLOOR_DECOR.get(luck % _DECOR_ODDS, "") if tile is _FLOOR else "", shaded)

    def paint(self, art: TileArt, area: Rect) -> Surface:
        """The tiles of an area, with whatever sticks into it from the tiles around."""
        side = art.pixels
        picture = Surface((area.w * side, area.h * side), depth=32)
        near = area.inflate(2, 2).clip(0, 0, self._width, self._height)
        ground: list[tuple[Surface, Spot]] = []
        glows: list[tuple[Surface, Spot]] = []
        standing: list[tuple[Surface, Spot]] = []
        wired = []
        for y in range(near.top, near.bottom):
            row, top = self.tiles[y], (y - area.y) * side
            for x in range(near.left, near.right):
                spot, tile, left = (x, y), row[x], (x - area.x) * side
                if area.collidepoint(spot):
                    ground.append(
                        (art.void() if tile is _VOID else self._ground(art, x, y, tile), (left, top))
                    )
                if spot in self.wires:
                    wired.append((spot, left + side // 2, top + side // 2))
                torch = tile is _WALL and self.has_torch(x, y)
                if torch or tile > _WALL or spot in self.things or spot in self.heroes or spot in self.rubble:
                    for sprite in self._standing(art, spot, tile, torch):
                        out = (sprite.width - side) // 2
                        standing.append((sprite, (left - out, top - out)))
                    if torch or self.things.get(spot) in _RELICS:
                        glows.append((art.sprite("tile-glow", GLOW_TILES), (left - side, top - side)))
        picture.fblits(ground + glows)
        for spot, x, y in wired:
            self._paint_wires(picture, art, spot, x, y)
        picture.fblits(standing)
        return picture

    def _standing(self, art: TileArt, spot: Spot, tile: Tile, torch: bool) -> list[Surface]:
        """A tile's sprites from the bottom up."""
        layers = [self.tile_picture(art, spot, tile)]
        if torch:
            layers += art.sprite("tile-torch"), art.sprite("tile-flame-1")
        thing = self.things.get(spot)
        if spot in self.rubble and thing != Thing.ROCK:
            layers.append(art.sprite("tile-rubble"))
        if thing:
            layers.append(art.thing(thing, tile))
        if spot in self.heroes:
            layers.append(art.hero(self.heroes[spot]))
        return [layer for layer in layers if layer]

    def _paint_wires(self, picture: Surface, art: TileArt, spot: Spot, x: int, y: int) -> None:
        side = art.pixels
        for wire, dx, dy in self.wires[spot]:
            # Each wire keeps to a lane of its own, so that two along one corridor can be told apart.
            lane = round((wire.number % 3 - 1) * side / 6)
            reach = side / 2 - (dx + dy) * lane
            if wire.number in self.live and not wire.stairs:
                line = Rect(x + lane, y + lane, round(dx * reach), round(dy * reach))
                line.normalize()
                for colour, units in ((theme.INK, 2.6), (wire.colour, 1.5)):
                    width = 2 * art.length(units)
                    picture.fill(
                        colour, line.inflate(width * abs(dy), width * abs(dx)).clip(picture.get_rect())
                    )
            dot = art.dot(wire.colour)
            for along in (0, round(side / 3)):
                picture.blit(dot, dot.get_rect(center=(x + lane + dx * along, y + lane + dy * along)))
