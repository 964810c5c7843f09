"""The pictures of tiles, things and heroes at one size, each drawn when it is first needed."""

from collections.abc import Hashable
from io import BytesIO
from typing import NamedTuple

import pygame
from pygame import Surface

from game.folders import ASSETS
from game.ui import sprites, theme
from game.ui.painter import Painter
from game.ui.shapes import native
from game.vault.level import Direction, Role, Thing, Tile
from game.vault.view.heroes import HEROES, relic_sprite

BACKDROP = theme.NIGHT
WATER = "#3B9FCB"
SHORE = "#C8F3FF"
# A tile is 48 of the sprites' units. All but the ground's sprites are 72, so that they can stick out.
TILE_UNITS = 48
SPRITE_TILES = 1.5

_TILE_SPRITES = {
    Tile.PAD: "tile-pad",
    Tile.EXIT: "tile-exit-locked",
    Tile.EXIT_OPEN: "tile-exit",
    Tile.PIT: "tile-pit",
    Tile.FILLED_PIT: "tile-filled-pit",
    Tile.LILY: "tile-lily-pad",
    Tile.GHOST_WALL: "tile-ghost-wall",
    Tile.LADDER: "tile-ladder",
    Tile.SWITCH: "tile-switch-left",
    Tile.SWITCH_THROWN: "tile-switch-right",
    Tile.GATE_A: "tile-gate-a-shut",
    Tile.GATE_A_OPEN: "tile-gate-a-open",
    Tile.GATE_B: "tile-gate-b-open",
    Tile.GATE_B_SHUT: "tile-gate-b-shut",
}
# Each with where its wire's mark goes, and how large.
_WIRED_SPRITES = {
    Tile.PLATE: ("tile-plate", 0, -3, 17),
    Tile.PLATE_PRESSED: ("tile-plate-down", 0, 2, 17),
    Tile.DOOR: ("tile-door", 0, 0, 16),
    Tile.DOOR_OPEN: ("tile-door-open", 0, -24, 11),
    Tile.STAIRS: ("tile-stairs", 14, -14, 12),
}
_THING_SPRITES = {
    Thing.CRATE: "tile-crate",
    Thing.ROCK: "tile-cracked-rock",
    Thing.GUARD: "tile-guard",
    Thing.KEY: "tile-key",
    Thing.BEACON: "tile-beacon",
    **{Thing.relic(role): relic_sprite(role) for role in Role},
}
_VIEWS = {Direction.UP: "-back", Direction.RIGHT: "-side", Direction.DOWN: "", Direction.LEFT: "-side"}
# Seven marks and six colours make 42 wires that all differ.
_WIRE_MARKS = ("diamond", "star", "heart", "cross", "bolt", "drop", "hourglass")
_WIRE_COLOURS = (theme.GOLD, "#FF9CC2", "#A6E36B", "#7FE3E8", theme.LILAC, theme.CREAM)
_UNWIRED = "#B5AEBB"
_FLOOR_SHADES = ("#FFFFFF", "#FAF8F4", "#FFFFFF", "#F5F2EC")
_WALL_SHADES = ("#FFFFFF", "#F4F3F6", "#FFFFFF", "#FAF9FC")
_MAX_PICTURES = 600


class Wire(NamedTuple):
    number: int
    stairs: bool = False

    @property
    def _turn(self) -> int:
        # Stairs count from the other end, so that the first pair does not look like the first plate.
        return -self.number if self.stairs else self.number - 1

    @property
    def colour(self) -> str:
        return _WIRE_COLOURS[self._turn % len(_WIRE_COLOURS)]

    @property
    def mark(self) -> str:
        return "tile-mark-" + _WIRE_MARKS[self._turn % len(_WIRE_MARKS)]


class TileArt:
    def __init__(self, pixels: int) -> None:
        self.pixels = pixels
        self._made: dict[Hashable, Surface] = {}

    @staticmethod
    def at(ui: Painter, pixels: int) -> "TileArt":
        art: TileArt | None = ui.cache.get((TileArt, pixels))
        if art is None:
            art = TileArt(pixels)
            ui.cache.put((TileArt, pixels), art, 400 * pixels * pixels)
        return art

    def length(self, units: float) -> int:
        return max(1, round(units * self.pixels / TILE_UNITS))

    def _keep(self, key: Hashable, picture: Surface) -> Surface:
        if len(self._made) >= _MAX_PICTURES:
            self._made.clear()
        self._made[key] = picture
        return picture

    def _side(self, tiles: float) -> int:
        """As many pixels stick out on each side, so that the sprite is centred on its tile."""
        return max(1, self.pixels + 2 * round(self.pixels * (tiles - 1) / 2))

    def sprite(self, name: str, tiles: float = SPRITE_TILES) -> Surface:
        if picture := self._made.get((name, tiles)):
            return picture
        side = self._side(tiles)
        return self._keep((name, tiles), sprites.load(name, side, side))

    def _recoloured(self, name: str, colour: str) -> Surface:
        svg = (ASSETS / "sprites" / f"{name}.svg").read_bytes().replace(theme.GOLD.encode(), colour.encode())
        side = self._side(SPRITE_TILES)
        return native(pygame.image.load_sized_svg(BytesIO(svg), (side, side)))

    def coloured(self, name: str, colour: str) -> Surface:
        """A sprite with its gold replaced."""
        return self._made.get((name, colour)) or self._keep((name, colour), self._recoloured(name, colour))

    def tile(self, tile: Tile, number: int | None = None) -> Surface | None:
        """What a tile has on top of its floor, wall or water."""
        if tile in _TILE_SPRITES:
            return self.sprite(_TILE_SPRITES[tile])
        if tile not in _WIRED_SPRITES:
            return None
        if picture := self._made.get((tile, number)):
            return picture
        name, x, y, size = _WIRED_SPRITES[tile]
        if number is None:
            return self.coloured(name, _UNWIRED)
        wire, unit = Wire(number, tile == Tile.STAIRS), self.pixels / TILE_UNITS
        picture = self._recoloured(name, wire.colour)
        mark = sprites.tinted(sprites.load(wire.mark, self.length(size), self.length(size)), theme.INK)
        corner = (picture.width - mark.width) / 2
        picture.blit(mark, (round(corner + x * unit), round(corner + y * unit)))
        return self._keep((tile, number), picture)

    def thing(self, thing: Thing, under: Tile = Tile.FLOOR) -> Surface | None:
        if thing == Thing.CRATE and under == Tile.PAD:
            return self.sprite("tile-crate-on-pad")
        return self.sprite(_THING_SPRITES[thing]) if thing in _THING_SPRITES else None

    def hero(self, role: Role, facing: Direction = Direction.DOWN) -> Surface:
        picture = self.sprite(HEROES[role].sprite + _VIEWS[facing])
        if facing != Direction.LEFT:
            return picture
        key = ("facing left", role)
        return self._made.get(key) or self._keep(key, pygame.transform.flip(picture, True, False))

    def _trimmed(self, name: str, colour: str, degrees: int = 0) -> Surface:
        if picture := self._made.get((name, colour, degrees)):
            return picture
        whole = self._recoloured(name, colour)
        picture = pygame.transform.rotate(whole.subsurface(whole.get_bounding_rect()), degrees)
        return self._keep((name, colour, degrees), picture)

    def dot(self, colour: str) -> Surface:
        return self._trimmed("tile-dot", colour)

    def pointer(self, colour: str, facing: Direction) -> Surface:
        return self._trimmed("tile-facing", colour, -90 * facing)

    def flare(self, strength: float) -> Surface:
        """What a torch adds when it burns brighter."""
        if picture := self._made.get(("flare", strength)):
            return picture
        picture, flame = self.sprite("tile-glow", 1).copy(), self.sprite("tile-flame-2")
        picture.blit(flame, flame.get_rect(center=picture.get_rect().center))
        return self._keep(
            ("flare", strength), sprites.tinted(picture, theme.translucent(theme.WHITE, strength))
        )

    def _slab(self, name: str, shade: str, decor: str) -> Surface:
        slab = Surface((self.pixels, self.pixels), depth=32)
        slab.blit(self.sprite(name, 1))
        slab.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
        if decor:
            slab.blit(self.sprite(decor, 1))
        return slab

    def _shade(self, slab: Surface) -> None:
        slab.fill("#CFC6CE", (0, 0, self.pixels, self.length(8)), pygame.BLEND_RGB_MULT)

    def void(self) -> Surface:
        return self._made.get("void") or self._keep("void", self._plain(BACKDROP))

    def _plain(self, colour: str) -> Surface:
        slab = Surface((self.pixels, self.pixels), depth=32)
        slab.fill(colour)
        return slab

    def floor(self, variant: int = 0, decor: str = "", shaded: bool = False) -> Surface:
        key = ("floor", _FLOOR_SHADES[variant % 4], decor, shaded)
        if slab := self._made.get(key):
            return slab
        slab = self._slab("tile-floor", key[1], decor)
        if shaded:
            self._shade(slab)
        return self._keep(key, slab)

    def wall(self, variant: int = 0, decor: str = "", face: bool = True) -> Surface:
        key = ("wall", _WALL_SHADES[variant % 4], decor, face)
        if slab := self._made.get(key):
            return slab
        slab = self._slab("tile-wall", key[1], decor)
        if face:
            slab.blit(self.sprite("tile-wall-face", 1))
        return self._keep(key, slab)

    def water(self, shores: tuple[bool, ...] = (False,) * 4, shaded: bool = False) -> Surface:
        """`shores` are by Direction."""
        if slab := self._made.get(("water", shores, shaded)):
            return slab
        side, foam = self.pixels, self.length(2.6)
        slab = self._plain(WATER)
        slab.blit(self.sprite("tile-waves", 1))
        far = side - foam
        edges = ((0, 0, side, foam), (far, 0, foam, side), (0, far, side, foam), (0, 0, foam, side))
        for edge, shore in zip(edges, shores, strict=True):
            if shore:
                slab.fill(SHORE, edge)
        if shaded:
            self._shade(slab)
        return self._keep(("water", shores, shaded), slab)
