from math import inf
from types import SimpleNamespace

import pygame
import pytest


@pytest.fixture
def form(show):
    state = SimpleNamespace(clicks=[], on=False, side=0, step=0, level=0.5, asking=False, answer=None)

    def draw(ui):
        for name, x in (("One", 100), ("Two", 300)):
            if ui.button(name.lower(), (x, 100, 180, 50), name):
                state.clicks.append(name)
        if ui.button("shut", (500, 100, 180, 50), "Shut", disabled="It is locked."):
            state.clicks.append("Shut")
        state.on = ui.switch("switch", (100, 200, 200, 40), state.on, "Lamp")
        state.side = ui.segmented("side", (300, 200, 300, 44), ("Left", "Right"), state.side)
        state.step = ui.stepper("step", (100, 300, 240, 44), ("a", "b"), state.step)
        state.level = ui.slider("level", (100, 400, 228, 40), state.level)
        if state.asking:
            state.answer = ui.ask("sure", "Sure?", "It cannot be undone.", ["Yes", "No"], danger=True)
            state.asking = state.answer is None

    window = show(draw)
    window.state = state
    return window


def test_by_mouse(form):
    for name in ("Two", "Lamp", "Right", "step/more"):
        form.click(name)
    form.drag((214, 420), (900, 420))
    state = form.state
    assert (state.clicks, state.on, state.side, state.step, state.level) == (["Two"], True, 1, 1, 1)


@pytest.mark.parametrize("device", ["keyboard", "pad"])
def test_by_keys_or_gamepad_alone(form, device):
    act, confirm = (form.press, "enter") if device == "keyboard" else (form.pad, "a")
    act("down", "right", confirm, "left", "down", confirm, "right", "right", confirm)
    act("left", "left", "down", "down", "left")
    state = form.state
    assert (state.clicks, state.on, state.side, state.level) == (["Two"], True, 1, 0.45)


def test_a_click_that_slides_off_does_nothing(form):
    form.drag((150, 120), (350, 120))
    assert form.state.clicks == []


def test_a_disabled_control_says_why_to_the_mouse_and_the_keys(form):
    form.click_at((550, 120))
    form.advance(0.3)
    assert form.sees("It is locked.")
    form.press("left")
    assert not form.sees("It is locked.")
    form.press("right", "enter")
    form.advance(0.3)
    assert form.sees("It is locked.") and form.state.clicks == [] and form.sounds.count("error") == 2


def test_a_dialog_keeps_the_input_and_gives_the_focus_back(form):
    form.press("tab", "tab")
    form.state.asking = True
    form.advance(0.3)
    assert form.ui.focus == "sure/1"
    form.press("tab", "tab", "tab")
    assert form.ui.focus == "sure/0"
    form.press("escape")
    assert (form.state.answer, form.ui.focus) == (1, "two")
    form.state.asking = True
    form.advance(0.3)
    form.click_at((150, 120))
    assert form.state.clicks == []


def test_a_still_screen_asks_for_no_frames(form):
    form.click("Lamp")
    form.ui.toast("Saved.")
    form.frame()
    assert form.sees("Saved.")
    form.advance(5)
    assert not form.sees("Saved.") and form.ui.wake_at == inf


def test_a_key_shows_within_two_frames(form):
    form.ui.set_focus("switch")
    form.press("f5")
    before = form.screenshot()
    form.painting = True
    form.hold("space")
    assert form.state.on
    assert pygame.image.tobytes(form.app.display.surface, "RGB") != pygame.image.tobytes(before, "RGB")


@pytest.mark.parametrize(("reduced", "between"), [(False, True), (True, False)])
def test_reduced_motion_goes_straight_to_the_end(show, reduced, between):
    seen, target = [], [0]
    window = show(lambda ui: seen.append(ui.ease("x", target[0], 0.3)))
    window.app.preferences.reduced_motion = reduced
    target[0] = 100
    window.advance(0.5)
    assert seen[-1] == 100 and seen == sorted(seen)
    assert any(0 < value < 100 for value in seen) == between


def test_a_long_list_draws_few_rows_and_scrolls_every_way(show):
    def draw(ui):
        for index, row in ui.rows("list", (100, 100, 300, 300), 100_000, 44):
            ui.button(f"row/{index}", row, str(index))

    def top():
        window.advance(0.3)
        return min(int(control.label) for control in window.ui.controls if control.visible and control.label)

    window = show(draw)
    assert len(window.ui.controls) < 12
    window.press(*["down"] * 10)
    assert window.ui.focus == "row/9" and window.find("row/9").box.bottom <= 400
    window.press("pagedown", "pagedown")
    assert top() == 13 and window.ui.focus == "row/14"
    window.wheel((200, 200), -5)
    assert top() == 20
    window.drag((395, 110), (395, 700))
    assert top() > 99_990
    assert (
        abs(window.find("row/99999").box.bottom - 400) * window.ui.scale < 1
    )  # scrolling is by whole pixels
