from xml.etree import ElementTree

import pygame

from game.folders import ASSETS

SPRITES = sorted((ASSETS / "sprites").glob("*.svg"))
SKIPPED_BY_SDL = {"text", "filter", "mask", "clipPath", "use", "image", "pattern"}


def test_every_sprite_uses_only_what_sdl_draws():
    assert SPRITES
    for path in SPRITES:
        tags = {element.tag.rpartition("}")[2] for element in ElementTree.parse(path).iter()}
        assert not tags & SKIPPED_BY_SDL, path.name
        assert pygame.image.load_sized_svg(path, (48, 48)).get_bounding_rect(), path.name


def test_icons_are_white_so_that_they_can_be_tinted():
    icons = [path for path in SPRITES if path.name.startswith("icon-")]
    assert icons
    for path in icons:
        image = pygame.image.load_sized_svg(path, (48, 48))
        solid = pygame.surfarray.array3d(image)[pygame.surfarray.array_alpha(image) > 200]
        assert solid.min() > 245, path.name
