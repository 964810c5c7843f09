import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ui.box import Box
from game.ui.canvas import paint
from game.ui.pages.renderer import Renderer
from game.ui.ui import Ui
from net.mirror import RoomMirror
from net.pages.errors import ConfigError
from net.pages.page import Page
from net.pages.pictures import carried
from tests.net.pages.support import config_of
from tests.net.pages.test_config import png


class Screen:
    def __init__(self, page, size=(1280, 720), **rest):
        pygame.display.init()
        pygame.font.init()
        self.ui, self.size, self.now = Ui(), size, 0.0
        config = config_of(page, **rest)
        self.page = Page(config.layout)
        self.renderer = Renderer(self.ui, config, RoomMirror(), [].append, ())

    def frame(self, seconds=1.0):
        self.now += seconds
        self.ui.begin(self.size, self.now)
        self.renderer.draw(self.page, self.page.play, self.ui.screen)
        return self.ui.end()

    def boxes(self):
        self.frame()
        self.frame()
        return {control.id.removeprefix("page/"): control.box for control in self.ui.controls}


def button(name, **keys):
    return {"type": "button", "id": name, **keys}


def holder(kind, *children, **keys):
    return {"type": kind, "children": list(children), **keys}


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (3440, 1440), (1024, 768)])
def test_a_row_shares_out_the_window_at_any_size(size):
    row = holder("row", button("a", width=100), button("b", grow=1), button("c", grow=3), gap=10, padding=20)
    screen = Screen(row, size)
    a, b, c = screen.boxes().values()
    window = screen.ui.screen
    assert (a.x, a.w, b.x, c.right) == pytest.approx((window.x + 20, 100, a.right + 10, window.right - 20))
    assert c.w == pytest.approx(3 * b.w)


def test_grids_and_stacks_place_their_children_and_what_overflows_shrinks():
    grid = holder("grid", *map(button, "abc"), columns=2, gap=20, width=420, anchor="top-left")
    crowd = holder("row", *(button(name, width=900) for name in "de"), gap=0, anchor="bottom")
    boxes = Screen(holder("stack", grid, crowd, button("f", anchor="right", width=80, x=-10))).boxes()
    assert (boxes["a"], boxes["b"].x, boxes["c"][:2]) == (Box(0, 0, 200, 52), 220, (0, 72))
    assert (boxes["e"], boxes["f"].right) == (Box(640, 668, 640, 52), 1270)


def test_a_change_shows_moves_its_neighbours_and_then_the_screen_rests():
    screen = Screen(holder("column", {"type": "text", "id": "say", "visible": False}, button("go")))
    before = screen.boxes()["go"]
    screen.page.change("say", "visible", True)
    screen.page.change("say", "text", "7")
    screen.frame()
    assert screen.ui.wake_at == screen.now
    assert screen.boxes()["go"].y > before.y and screen.ui.texts == ["7"]
    assert screen.ui.wake_at == float("inf")


def test_a_popup_blocks_the_page():
    screen = Screen(button("go"), popups=[{"id": "sure", "choices": {"yes": "Yes"}}])
    screen.page.change("sure", "visible", True)
    assert list(screen.boxes()) == ["sure:yes"]


def test_a_long_list_scrolls_and_draws_only_what_is_near():
    rows = {"type": "list", "id": "rows", "scroll": True, "item": button(""), "items": [{}] * 500}
    boxes = Screen(rows).boxes()
    assert "rows/bar" in boxes and 12 < len(boxes) < 20


def test_a_timer_of_its_own_counts_down():
    screen = Screen({"type": "timer", "seconds": 30, "left": 20})
    screen.frame()
    screen.frame(5)
    assert screen.ui.texts == ["15 s"]


def test_a_carried_picture_is_drawn_and_a_corrupt_one_does_no_harm():
    grey = png(2, 2, b"\0\x80\x80" * 2)
    images = {"grey": carried(grey), "corrupt": carried(grey[:24] + b"\x07" + grey[25:])}
    pictures = ({"type": "image", "image": name, "width": 640} for name in images)
    screen, pixels = Screen(holder("row", *pictures, gap=0), images=images), pygame.Surface((1280, 720))
    screen.frame()
    paint(pixels, screen.frame())
    assert pixels.get_at((320, 360))[:3] == pytest.approx((128, 128, 128), abs=3)


def test_a_page_that_would_paint_without_end_is_stopped():
    with pytest.raises(ConfigError, match="times over"):
        Screen(holder("stack", *({"type": "panel", "colour": f"#{n:06}"} for n in range(1000)))).frame()


LENGTHS = st.sampled_from([0, 0.4, 3, 60, 1280])
COMMON = {
    "width": LENGTHS,
    "height": LENGTHS,
    "grow": st.sampled_from([0, 1]),
    "tilt": st.sampled_from([0, -45]),
    "x": st.sampled_from([-1280, 5]),
    "anchor": st.sampled_from(["centre", "bottom-left"]),
    "appear": st.sampled_from(["pop", "drop"]),
}
WORDS = st.sampled_from(["", "a\nb", "\0\u202e", "W" * 200, "😀 ש 語"])


def widget(kind, **keys):
    return st.fixed_dictionaries({"type": st.just(kind)}, optional=COMMON | keys)


IMAGES = st.sampled_from(["", "crown", "icon-check", "missing"])
LEAVES = st.one_of(
    widget("text", text=WORDS, size=st.sampled_from([8, 160]), lines=st.integers(0, 2)),
    widget("image", image=IMAGES, fit=st.just("stretch"), colour=st.just("red")),
    widget("avatar", icon=st.just(2**31), shape=st.just("portrait")),
    widget("card", card=st.just("♡Q")),
    widget("timer", seconds=st.sampled_from([0, 86_400]), left=st.just(5)),
    widget("button", text=WORDS, image=IMAGES, key=st.just("a"), enabled=st.booleans()),
    widget("entry", text=WORDS, submit=WORDS),
    widget("confirm"),
)


def holders(inner):
    children = st.lists(inner, max_size=3)
    spacing = {"children": children, "padding": LENGTHS}
    repeated = widget("list", scroll=st.booleans(), columns=st.sampled_from([0, 64]), gap=LENGTHS)
    return st.one_of(
        *(widget(kind, gap=LENGTHS, **spacing) for kind in ("row", "column", "panel", "grid")),
        widget("stack", **spacing),
        widget("button", children=children),
        st.builds(lambda keys, item: keys | {"item": item, "items": [{}, {}]}, repeated, inner),
    )


@settings(max_examples=60)
@given(st.recursive(LEAVES, holders, max_leaves=6), st.booleans())
def test_any_valid_page_is_drawn_or_refused_in_words(page, in_popup):
    popups = [{"id": "p", "visible": True, "children": [page], "text": "W" * 1000}] * in_popup
    screen, pixels = Screen(page, (480, 270), popups=popups), pygame.Surface((480, 270))
    try:
        for seconds in (0, 0.1, 1):
            paint(pixels, screen.frame(seconds))
    except ConfigError as excess:
        assert "times over" in str(excess)


def test_a_resting_list_repeats_its_strokes_and_its_items_still_glide_when_reordered():
    item = {"type": "text", "height": 100, "bind": {"text": "key"}}
    screen = Screen({"type": "list", "id": "rows", "item": item, "items": [{"key": "a"}, {"key": "b"}]})

    def top_of_a(seconds):
        return screen.frame(seconds)[screen.ui.texts.index("a")][2]

    assert screen.frame() == screen.frame() == screen.frame()
    before = top_of_a(1)
    screen.page.change("rows", "items", [{"key": "b"}, {"key": "a"}])
    assert before == top_of_a(0) < top_of_a(0.1) < top_of_a(1) == before + 108
