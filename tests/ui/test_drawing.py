from random import Random

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ui import fonts, theme
from game.ui.box import STAGE, Box
from game.ui.canvas import Canvas, paint
from game.ui.ui import Ui


@pytest.fixture(autouse=True)
def font_module():
    pygame.font.init()


def record(ui, size, draw):
    ui.begin(size, 0)
    draw(ui)
    return ui.end()


def picture(size, draw):
    surface = pygame.Surface(size, depth=32)
    paint(surface, record(Ui(), size, draw))
    return surface


@pytest.mark.parametrize(("size", "thing_size"), [((320, 180), (320, 200)), ((800, 450), (800, 500))])
def test_repainting_only_the_changes_gives_the_same_pixels_as_painting_everything(size, thing_size):
    random, ui, canvas = Random(1), Ui(), Canvas()
    shown = pygame.Surface(size, depth=32)
    kinds = [
        lambda box: ui.panel(box),
        lambda box: ui.fill(box, theme.RED + "80"),
        lambda box: ui.text("Parlour", box, theme.display(80)),
        lambda box: ui.sprite("avatar-fox", box, opacity=0.5),
        lambda box: ui.dim(0.1),
    ]

    def thing():
        return random.choice(kinds), Box(random.randint(-299, 900), random.randint(-199, 500), *thing_size)

    def draw(ui):
        ui.fill(ui.screen, theme.NIGHT)
        for kind, box in things:
            kind(box)

    things = [thing() for _ in range(6)]
    for step in range(90):
        one, other = random.sample(range(len(things)), 2)
        # A change, a swap of depth, or a second copy.
        things[one], things[other] = [
            (thing(), things[other]),
            (things[other], things[one]),
            (things[other], things[other]),
        ][step % 3]
        strokes = record(ui, size, draw)
        canvas.show(shown, strokes)
        whole = pygame.Surface(size, depth=32)
        paint(whole, strokes)
        assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(whole, "RGB")
    assert canvas.show(shown, record(ui, size, draw)) == []


@pytest.mark.parametrize("size", [(960, 540), (3840, 2160), (2560, 1080), (1280, 1600)])
def test_the_stage_is_whole_and_centred_in_any_window(size):
    ui = Ui()
    ui.resize(size)
    stage, window = pygame.Rect(ui.pixels(STAGE)), pygame.Rect((0, 0), size)
    assert window.contains(stage) and stage.center == window.center
    assert stage.w == size[0] or stage.h == size[1]
    assert ui.pixels(ui.screen) == tuple(window)
    assert ui.units(stage.topleft) == (0, 0)


@pytest.mark.parametrize("box", [(40, 40, 90, 60), (40, 40, 900, 500)])
def test_a_panel_is_solid_with_smooth_corners_and_a_lip(box):
    surface = picture((1280, 720), lambda ui: ui.panel(box, theme.PAPER._replace(shadow=0)))
    x, y, w, h = box
    across = {tuple(surface.get_at((x + step, y + h // 2))) for step in range(w)}
    down = {tuple(surface.get_at((x + w // 2, y + step))) for step in range(h)}
    assert across == down == {tuple(pygame.Color(theme.CREAM))}
    assert surface.get_at((x + w // 2, y + h + 2)) == pygame.Color(theme.EDGE)
    assert len({surface.get_at((x + dx, y + dy)).r for dx in range(20) for dy in range(20)}) > 10


@given(st.text(st.one_of(st.characters(max_codepoint=0x500), st.sampled_from("  \n\0\ud800中😀שא"))))
def test_any_text_stays_inside_its_box(text):
    box = pygame.Rect(100, 100, 120, 80)

    def draw(ui):
        ui.text(text, tuple(box), fit=True)
        ui.paragraph(text, tuple(box), theme.LABEL)

    assert all(box.inflate(0, 8).contains(stroke[1:5]) for stroke in record(Ui(), (1280, 720), draw))


@given(st.text("ab c\n", max_size=80), st.integers(1, 200))
def test_wrapping_loses_nothing(text, room):
    assert "".join(fonts.wrap(text, "bold", 16, room)) == text.replace("\n", "")


def test_letters_that_the_display_font_lacks_come_from_another():
    def pixels(text):
        return pygame.image.tobytes(fonts.render(text, "display", 40, theme.INK), "RGBA")

    assert len({pixels("Ж"), pixels("Ω"), pixels("\u0378")}) == 3


def test_a_sprite_name_is_never_a_path():
    drawn = picture((128, 72), lambda ui: ui.sprite("../sprites/avatar-fox", STAGE))
    assert pygame.transform.average_color(drawn)[:3] == (0, 0, 0)


def test_the_cache_is_bounded_but_keeps_what_each_frame_uses():
    ui = Ui()
    ui.cache.budget = 100_000
    kept = set()
    for number in range(400):

        def draw(ui, number=number):
            ui.text("Always here", STAGE)
            ui.text(f"Only in frame {number}", STAGE)

        kept.add(record(ui, (1280, 720), draw)[0][0])
    assert len(kept) == 1
    assert ui.cache.size < 300_000


def _luminance(colour):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def test_text_colours_have_enough_contrast():
    fills = (theme.GOLD, theme.MINT, theme.CORAL, theme.SKY, theme.PLUM, theme.RED, theme.FELT, theme.CREAM)
    pairs = [(fill, theme.ink_on(fill)) for fill in fills]
    pairs += [(theme.SAND, theme.MUTED), (theme.WALL_HOME, theme.HAZE), (theme.CREAM, theme.RED)]
    pairs += [(theme.DUSK, theme.identity(icon)) for icon in range(12)]
    for pair in pairs:
        dark, light = sorted(map(_luminance, pair))
        assert light / dark >= 4.5, pair


def test_a_dialog_opens_and_closes_over_a_changing_picture_without_a_trace():
    ui, canvas, size = Ui(), Canvas(), (640, 360)
    shown = pygame.Surface(size, depth=32)
    for step, dialogs in enumerate([0, 0, 0, 1, 1, 0, 1, 2, 1, 0, 2, 0]):

        def draw(ui, step=step, dialogs=dialogs):
            ui.fill(ui.screen, theme.FELT)
            ui.sprite("avatar-fox", (40 * step, 30, 200, 200))
            for number in range(dialogs):
                ui.dim()
                ui.panel(STAGE.centred(900 - 200 * number, 500))

        strokes = record(ui, size, draw)
        canvas.show(shown, strokes) if step else canvas.spread(shown, strokes)
        if step >= 2:
            assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(picture(size, draw), "RGB")
