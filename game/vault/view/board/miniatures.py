"""Small pictures: a whole level as a thumbnail, and one tile, thing or hero for a palette or a legend."""

from collections.abc import Hashable

import pygame
from pygame import Rect, Surface

from game.ui import sprites, theme
from game.ui.box import Box
from game.ui.painter import Painter
from game.vault.level import Level, Role, Thing, Tile
from game.vault.view.board.art import BACKDROP, WATER, TileArt
from game.vault.view.board.scenery import Scenery
from game.vault.view.heroes import HEROES

# Thumbnails share a few tile sizes, so that they share their sprites too.
_TILE_PIXELS = (6, 7, 8, 10, 12, 14, 16, 18, 21, 24, 28, 32, 38, 44, 52, 62, 74, 88, 104, 124, 148, 176)
_MAX_DRAWN_TILES = 900
_FLOOR = "#E6CC9C"
_SPECKS: dict[int, str] = {
    Tile.WALL: "#75639F",
    Tile.VOID: BACKDROP,
    Tile.PAD: theme.MINT,
    Tile.EXIT: "#2E9C78",
    Tile.PIT: theme.DEEP,
    Tile.WATER: WATER,
    Tile.LILY: "#74CF62",
    Tile.GHOST_WALL: theme.LILAC,
    Tile.GATE_A: theme.CORAL,
    Tile.GATE_B: theme.SKY,
    Tile.PLATE: theme.GOLD,
    Tile.DOOR: "#9A5B36",
    Thing.CRATE: theme.WOOD,
    Thing.ROCK: "#9A94A3",
    Thing.GUARD: theme.RED,
}


def thumbnail(ui: Painter, level: Level, box: Box) -> Surface:
    """As large as fits the box. It is painted anew at each call: keep it, or use `draw_thumbnail`."""
    fit = min(box.w / max(1, level.width), box.h / max(1, level.height)) * ui.scale
    if fit >= _TILE_PIXELS[0] and level.width * level.height <= _MAX_DRAWN_TILES:
        art = TileArt.at(ui, max(pixels for pixels in _TILE_PIXELS if pixels <= fit))
        return Scenery(level).paint(art, Rect(0, 0, level.width, level.height))
    specks = pygame.image.frombytes(b"".join(map(bytes, level.tiles)), (level.width, level.height), "P")
    specks.set_palette([pygame.Color(_SPECKS.get(value, _FLOOR)) for value in range(len(Tile))])
    picture = Surface(specks.size, depth=32)
    picture.blit(specks)
    for spot, thing in level.things:
        picture.set_at(spot, _SPECKS.get(thing, theme.GOLD))
    for role, spot in level.heroes:
        picture.set_at(spot, HEROES[role].colour)
    fit = int(fit) or fit
    return pygame.transform.scale(picture, (max(1, level.width * fit), max(1, level.height * fit)))


def draw_thumbnail(ui: Painter, level: Level, box: Box, key: Hashable) -> None:
    """`key` names the level's content."""
    name = ("thumbnail", key, box.w, box.h)
    picture = ui.cache.get(name)
    if picture is None:
        picture = thumbnail(ui, level, box)
        ui.cache.put(name, picture)
    ui.image(picture, box.centre)


def draw_swatch(ui: Painter, what: Tile | Thing | Role, box: Box, wire: int = 1) -> None:
    """On a rounded piece of its ground, in a square box."""
    side = max(1, round(box.w * ui.scale))
    key = ("swatch", type(what), what, side, wire)
    picture = ui.cache.get(key)
    if picture is None:
        picture = _swatch(TileArt.at(ui, side), TileArt.at(ui, max(1, round(side * 0.8))), what, wire)
        ui.cache.put(key, picture)
    ui.image(picture, box.centre)


def _swatch(art: TileArt, small: TileArt, what: Tile | Thing | Role, wire: int) -> Surface:
    picture = Surface((art.pixels, art.pixels), pygame.SRCALPHA)
    picture.fill(BACKDROP if what is Tile.VOID else _FLOOR)
    sprite: Surface | None
    if isinstance(what, Role):
        sprite = small.hero(what)
    elif isinstance(what, Thing):
        sprite = small.thing(what)
    else:
        if what in (Tile.WALL, Tile.LADDER):
            picture.blit(art.wall())
        elif what in (Tile.WATER, Tile.LILY):
            picture.blit(art.water())
        sprite = small.tile(Tile.EXIT_OPEN if what == Tile.EXIT else what, wire)
    if sprite:
        drawn = sprite.get_bounding_rect()
        picture.blit(sprite, drawn.move_to(center=picture.get_rect().center), drawn)
    return sprites.rounded(picture, art.pixels * 0.18)
