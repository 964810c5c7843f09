from dataclasses import replace
from random import Random

import pygame
import pytest

from game.ui.box import STAGE, Box
from game.vault.level import Direction, Level, Role, Thing, Tile
from game.vault.rules import Event, start
from game.vault.steps import Step, parse_steps
from game.vault.view.board.art import TileArt, Wire
from game.vault.view.board.markers import Tag
from game.vault.view.board.miniatures import draw_swatch, thumbnail
from game.vault.view.board.picture import BoardPicture, Grid
from game.vault.view.board.playfield import Playfield
from game.vault.view.board.wiring import route_wires
from tests.vault.sketch import sketch
from tests.vault.view.support import Easel

EVERYTHING = sketch("@$o0o $a#A|G1~~k=#=>#|T2 /[]####|K3%! #####")
TOUR = "P:xrrrrrr G:rxrxrrr T:rrxlxdx K:rxrxr"
SMALL = (480, 270)


def grey(picture):
    backed = pygame.Surface(picture.size, depth=32)
    backed.blit(picture)
    return pygame.image.tobytes(pygame.transform.grayscale(backed), "RGB")


def test_every_tile_thing_and_facing_has_a_picture_of_its_own():
    Easel()
    art = TileArt(40)
    plain = (Tile.FLOOR, Tile.WALL, Tile.WATER, Tile.VOID)
    pictures = [
        *(art.floor(), art.wall(), art.water(), art.thing(Thing.CRATE, Tile.PAD)),
        *(art.tile(tile, 1) for tile in Tile if tile not in plain),
        *(art.thing(thing) for thing in Thing if thing != Thing.NOTHING),
        *(art.hero(role, facing) for role in Role for facing in Direction),
    ]
    assert all(picture.get_bounding_rect().w > 20 for picture in pictures)
    assert len(set(map(grey, pictures))) == len(pictures)


def test_wires_differ_by_mark_before_they_differ_by_colour_alone():
    assert len({Wire(number).mark for number in range(1, 8)}) == 7
    assert len({(Wire(number).mark, Wire(number).colour) for number in range(1, 43)}) == 42


def test_a_wire_runs_from_the_plate_to_its_door_along_the_floor():
    wires = route_wires(sketch("a##| ##|  A"), stairs=False)
    assert set(wires) == {(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)}


@pytest.mark.parametrize(("pace", "reduced_motion"), [(0.02, False), (0.3, False), (0.02, True)])
def test_after_any_play_the_board_looks_as_if_drawn_afresh(pace, reduced_motion):
    easel, field, seen = Easel(SMALL), Playfield(EVERYTHING), set()
    easel.ui.reduced_motion = reduced_motion
    tour = parse_steps(EVERYTHING, TOUR)
    for steps in (tour[:9], tour):
        field.reset(easel.ui, start(EVERYTHING))
        for step in steps:
            seen.update(field.play(easel.ui, step, local=False).events)
            easel.frame(lambda ui: field.draw(ui, STAGE, {}), pace)
    assert seen == set(Event)
    fresh, again = Easel(SMALL), Playfield(EVERYTHING, field.position)
    again._recent = field._recent
    for each, shown in ((easel, field), (fresh, again)):
        each.ui.reduced_motion = True
        each.frame(lambda ui, shown=shown: shown.draw(ui, STAGE, {}), 5)
    assert easel.pixels() == fresh.pixels()


def test_after_any_edit_a_draft_looks_as_if_drawn_afresh():
    random, easel = Random(1), Easel(SMALL)
    level = Level(((Tile.FLOOR,) * 18,) * 6)
    picture = BoardPicture(level, stair_wires=True)

    def painter(picture):
        return lambda ui: picture.draw(ui, Grid(5, 5, ui.snap(48)), STAGE)

    for stroke in range(120):
        x, y = spot = random.randrange(18), random.randrange(6)
        tiles = [list(row) for row in level.tiles]
        tiles[y][x] = random.choice([Tile.WALL] * 9 + list(Tile)[:16])
        things = dict(level.things) | {spot: random.choice(list(Thing))} if stroke % 3 else dict(level.things)
        links = dict(level.links) | {spot: random.randint(1, 3)}
        level = replace(
            level,
            tiles=tuple(map(tuple, tiles)),
            things=tuple(things.items()),
            links=tuple(links.items()),
            heroes=((Role.SCOUT, spot),),
        )
        picture.show(level)
        easel.frame(painter(picture), 0)
        if stroke % 30 == 29:
            fresh = Easel(SMALL)
            fresh.frame(painter(BoardPicture(level, stair_wires=True)), 0)
            assert easel.pixels() == fresh.pixels()


@pytest.mark.parametrize("size", [(960, 540), (1013, 777)])
def test_blocks_meet_without_seams_at_any_size(size):
    easel, level = Easel(size), Level(((Tile.FLOOR,) * 25,) * 15)
    picture = BoardPicture(level)
    easel.frame(lambda ui: picture.draw(ui, Grid(10.3, 7.7, ui.snap(41)), STAGE))
    area = pygame.Rect(easel.ui.pixels((12, 9, 24 * 40, 14 * 40)))
    gaps = pygame.mask.from_threshold(easel.surface.subsurface(area), "black", (2, 2, 2))
    assert gaps.count() == 0


def test_a_large_level_scrolls_to_keep_the_hero_in_view():
    easel, box = Easel(SMALL), Box(300, 80, 900, 560)
    field = Playfield(sketch("|".join(["@" + "-" * 49, *["-" * 50] * 48, "-" * 49 + ">"])))
    for direction in (Direction.RIGHT, Direction.DOWN) * 30:
        field.play(easel.ui, Step(Role.PORTER, direction))
        easel.frame(lambda ui: field.draw(ui, box, {Role.PORTER: Tag("", True)}), 0.125)
        assert box.holds(field.grid.centre(field.spot(Role.PORTER)))
    assert not box.holds(field.grid.centre((0, 0)))
    field.camera.overview = True
    easel.frame(lambda ui: field.draw(ui, box, {}))
    assert box.holds(field.grid.centre((0, 0))) and box.holds(field.grid.centre((49, 49)))


@pytest.mark.parametrize(
    "level", [EVERYTHING, Level(((Tile.WALL,) * 128,) * 128), Level(((Tile.PAD,) * 128,))]
)
def test_a_thumbnail_fits_its_box(level):
    picture = thumbnail(Easel().ui, level, Box(0, 0, 200, 110))
    assert 0 < picture.width <= 200 and 0 < picture.height <= 110


def test_the_palette_tells_the_floor_from_the_porter_though_both_are_zero():
    easel, seen = Easel(SMALL), set()
    for what in (*list(Tile)[:16], *Role, Thing.CRATE):
        easel.frame(lambda ui, what=what: draw_swatch(ui, what, Box(0, 0, 120, 120)))
        seen.add(easel.pixels())
    assert len(seen) == 22
