import pygame
import pytest

from game.ui.actions import Action
from game.ui.editing import TextBuffer, copy_text, pasted_text

UNDO = Action("test.undo", "Undo", ("z", "space"))


@pytest.fixture
def field(show):
    buffer, happened = TextBuffer(limit=24), []

    def draw(ui):
        if ui.pressed(UNDO):
            happened.append("shortcut")
        if ui.field("field", (100, 100, 400, 48), buffer, "Say something"):
            happened.append("enter")

    window = show(draw)
    window.buffer, window.happened = buffer, happened
    window.click("field")
    return window


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["left", "left", "backspace"], "one two th_ee"),
        (["home", "delete"], "_ne two three"),
        (["ctrl+backspace"], "one two _"),
        (["ctrl+left", "ctrl+shift+left"], "one _three"),
        (["shift+home", "right"], "one two three_"),
        (["ctrl+a"], "_"),
        (["ctrl+shift+left", "ctrl+x", "home", "ctrl+v"], "three_one two "),
        (["ctrl+a", "backspace", "ctrl+z"], "one two three_"),
    ],
)
def test_editing_keys(field, keys, expected):
    field.buffer.text = "one two three"
    field.press(*keys)
    field.type("_")
    assert field.buffer.text == expected


def test_typing_never_triggers_a_shortcut(field):
    field.type("z z")
    field.press("enter", "escape", "z")
    assert (field.buffer.text, field.happened) == ("z z", ["enter", "shortcut"])


def test_pasted_text_becomes_one_line_within_the_limit(field):
    copy_text("first\r\nsecond\x07\tand a good deal more\n")
    field.press("ctrl+v")
    assert field.buffer.text == "first second and a good "


def test_the_mouse_selects(field):
    field.buffer.text = "one two three"
    field.drag((105, 124), (114 + field.ui.measure("one two"), 124))
    field.press("ctrl+c")
    assert pasted_text() == "one two"
    field.advance(1)
    for _ in range(2):
        field.click_at((114 + field.ui.measure("one two th"), 124))
    assert field.buffer.selection == (8, 13)


def test_an_input_method_composes_in_place_and_keeps_its_keys(field):
    field.type("a")
    field.post(pygame.TEXTEDITING, text="にほ", start=2, length=0)
    field.press("backspace", "enter")
    assert field.sees("aにほ") and field.buffer.text == "a" and not field.happened
    field.post(pygame.TEXTINPUT, text="日本")
    field.press("enter")
    assert (field.buffer.text, field.happened) == ("a日本", ["enter"])


def test_text_input_is_on_only_while_a_field_has_the_focus(field, monkeypatch):
    calls = []
    for name in ("set_text_input_rect", "start_text_input", "stop_text_input"):
        monkeypatch.setattr(pygame.key, name, lambda *_, name=name: calls.append(name))
    field.screenshot()
    field.press("escape")
    field.screenshot()
    assert calls == ["set_text_input_rect", "start_text_input", "stop_text_input"]


def test_an_accent_is_erased_with_its_letter(field):
    field.buffer.text = "cafe\u0301"
    field.press("backspace")
    assert field.buffer.text == "caf"


def test_a_gamepad_types_on_a_keyboard_on_screen(field):
    field.pad("a", "a", "right", "a", "a", "x", "y", "start")
    assert (field.buffer.text, field.happened, field.ui.focus) == ("Gh ", ["enter"], "field")


def test_on_a_mac_command_moves_to_the_ends_and_option_by_words(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    buffer = TextBuffer("one two three")
    buffer.press("alt+left")
    buffer.press("ctrl+shift+left")
    assert buffer.selection == (0, 8)


def test_a_composition_ends_when_the_focus_moves_to_another_field(show, monkeypatch):
    buffers = {"one": TextBuffer(), "two": TextBuffer()}

    def draw(ui):
        for index, (id, buffer) in enumerate(buffers.items()):
            ui.field(id, (100, 100 + 60 * index, 400, 48), buffer)

    window, calls = show(draw), []
    window.painting = True
    window.click("one")
    for name in ("start_text_input", "stop_text_input"):
        monkeypatch.setattr(pygame.key, name, lambda name=name: calls.append(name))
    window.click("two")
    assert calls == ["stop_text_input", "start_text_input"]


def test_the_keyboard_on_screen_does_not_outlive_its_field(show):
    buffer, shown = TextBuffer(), [True]
    window = show(lambda ui: shown and ui.field("field", (100, 100, 400, 48), buffer, default=True))
    window.pad("up")
    window.wait_for("Press A to type")
    window.pad("a")
    assert window.find("pad-done")
    shown.clear()
    window.advance(0.1)
    shown.append(True)
    window.advance(0.1)
    assert window.find("field") and not window.find("pad-done")
