"""Text fields, and the keyboard on screen that lets a gamepad type in them."""

from bisect import bisect
from dataclasses import dataclass

import pygame

from game.ui import actions, editing, theme
from game.ui.actions import Action
from game.ui.box import STAGE, Box, BoxLike
from game.ui.editing import TextBuffer
from game.ui.inputs import KEYBOARD, Press, Typed
from game.ui.interaction import Touch
from game.ui.theme import CREAM, INK, MUTED, Style
from game.ui.widgets import Widgets

_SUBMIT = Action("edit.submit", "Enter", ("enter",))
_NOT_SIDEWAYS = tuple(key for key in editing.KEYS if key.label not in ("left", "right"))
_ERASE = Action("edit.pad-erase", "Erase", ("backspace",), ("x",), 0.08, 0.4)
_SPACE = Action("edit.pad-space", "Space", (), ("y",))
_SHIFT = Action("edit.pad-shift", "Capitals", (), ("lb",))
_DONE = Action("edit.pad-done", "Done", (), ("start",))
_PAD_ROWS = ("1234567890:", "qwertyuiop/", "asdfghjkl'?", "zxcvbnm,.-!")
_BLINK = 0.53
_BLINKS_FOR = 8


@dataclass(slots=True)
class Edit:
    """What happened in a field in this frame. It is true when Enter was pressed."""

    submitted: bool = False
    changed: bool = False
    focused: bool = False

    def __bool__(self) -> bool:
        return self.submitted


@dataclass
class _Shift:
    on: bool


def _backs_out(press: Press) -> bool:
    return press.names[0] in (actions.BACK.keys if press.source == KEYBOARD else actions.BACK.pad)


class Fields(Widgets):
    _pad_field = ""
    _pad_field_drawn = False

    def start_typing(self, id: str) -> None:
        """Gives a field the focus, and a gamepad's player the keyboard on screen."""
        self.set_focus(id)
        if self.inputs.device == "pad":
            self._pad_field, self._pad_field_drawn = id, True

    def typing_in(self, id: str) -> bool:
        return id in (self.focus, self._pad_field)

    def _end_fields(self) -> None:
        """The keyboard on screen goes with its field, as when the time to answer runs out."""
        if not self._pad_field_drawn:
            self._pad_field = ""
        self._pad_field_drawn = False

    def field(
        self,
        id: str,
        box: BoxLike,
        buffer: TextBuffer,
        placeholder: str = "",
        *,
        style: Style = theme.BODY,
        icon: str = "",
        disabled: str = "",
        default: bool = False,
        radius: float = 14,
        bare: bool = False,
    ) -> Edit:
        """One line, which scrolls sideways. A `bare` one has no paper of its own."""
        box = Box(*box)
        touch = self.typing_control(id, box, placeholder, disabled=disabled, default=default)
        inner = box.inset(0 if bare else max(14, radius * 0.9), 0)
        if icon:
            inner = inner.cut_right(30)[1]
        edit = Edit() if disabled else self.edit(id, buffer, touch, inner)
        if edit.focused and touch.held == 1:
            self._point_at(buffer, touch, self.mouse[0] - inner.x + buffer.scroll, style)
        if edit.focused and not bare:
            self.rect(box.inset(-2), theme.GOLD, radius + 2)
            self.rect(box, theme.WHITE, radius, INK)
        elif not bare:
            self.rect(box, theme.SAND if disabled else CREAM, radius, MUTED if touch.hovered else theme.EDGE)
        if icon:
            self.icon(icon, (inner.right + 18, box.cy), 21, MUTED)
        if not buffer.text and not buffer.composing:
            self.text(placeholder, inner.cut_left(3)[1], theme.semibold(min(style.size, 19)), MUTED)
        if edit.focused:
            self._draw_editing(id, inner, buffer, style)
        else:
            self.text(buffer.text, inner, style, MUTED if disabled else INK)
        return edit

    def typing_control(
        self, id: str, box: Box, label: str, *, disabled: str = "", default: bool = False
    ) -> Touch:
        """The control for `edit`, which tells a gamepad's player how to type in it."""
        tip = f"Press {self.key_label(actions.CONFIRM)} to type" if self.inputs.device == "pad" else ""
        return self.control(id, box, label, disabled=disabled, tip=tip, default=default, ring=None)

    def edit(self, id: str, buffer: TextBuffer, touch: Touch, area: Box) -> Edit:
        """The typing half of a field, for a control that draws its own text."""
        before = buffer.text
        edit = Edit(focused=self.focus == id and self.active)
        if edit.focused and touch.clicked and self.inputs.device == "pad":
            self.start_typing(id)
        if self._pad_field == id:
            self._pad_field_drawn = True
            edit.submitted = self._pad_keyboard(id, buffer)
        elif edit.focused:
            self.caret = area
            edit.submitted = self._type(buffer)
        else:
            buffer.composing, buffer.scroll = "", 0
        edit.changed = buffer.text != before
        return edit

    def _type(self, buffer: TextBuffer) -> bool:
        if isinstance(typed := self.event, Typed):
            self.event = None
            buffer.composing = typed.text if typed.composing else ""
            if not typed.composing:
                buffer.insert(typed.text)
        elif buffer.composing:
            # The input method is using these keys itself.
            self.event = None
        elif self.take((_SUBMIT,)) is not None:
            return True
        elif isinstance(self.event, Press) and _backs_out(self.event):
            self._stop_typing()
        else:
            # In an empty field the side arrows have nothing to do but move the focus.
            keys = editing.KEYS if buffer.text else _NOT_SIDEWAYS
            if (index := self.take(keys, KEYBOARD)) is not None:
                buffer.press(keys[index].label)
        return False

    def _stop_typing(self) -> None:
        if any(control.default and control.id == self.focus for control in self.controls):
            # The focus would come straight back, so the key goes on to the menu or whatever else wants it.
            self._typing = ""
        else:
            self.event = None
            self.set_focus("")

    def _point_at(self, buffer: TextBuffer, touch: Touch, x: float, style: Style) -> None:
        text = buffer.text
        if touch.double:
            buffer.select_word()
            self.release_mouse()
            return

        def middle(index: int) -> float:
            return (self.measure(text[:index], style) + self.measure(text[: index + 1], style)) / 2

        buffer.cursor = bisect(range(len(text)), x, key=middle)
        if touch.down and not self.inputs.mods & pygame.KMOD_SHIFT:
            buffer.anchor = buffer.cursor

    def _draw_editing(self, id: str, inner: Box, buffer: TextBuffer, style: Style) -> None:
        lead = buffer.text[: buffer.cursor]
        shown = lead + buffer.composing + buffer.text[buffer.cursor :]
        caret, full = self.measure(lead + buffer.composing, style), self.measure(shown, style)
        buffer.scroll = max(0, caret - inner.w + 3, min(buffer.scroll, caret - 20, full - inner.w + 3))
        x, height = inner.x - buffer.scroll, style.size * 1.3
        top = inner.cy - height / 2
        with self.clipped(inner.inset(-2, 0)):
            start, end = (self.measure(buffer.text[:place], style) for place in buffer.selection)
            self.fill((x + start, top, end - start, height), theme.SKY)
            self.text(shown, (x, inner.y, full + 4, inner.h), style, INK)
            if buffer.composing:
                start = self.measure(lead, style)
                self.fill((x + start, top + height - 2, caret - start, 2), INK)
            self.draw_caret((id, shown, buffer.cursor), Box(x + caret - 1, top, 2, height))

    def draw_caret(self, key: object, box: Box) -> None:
        """It blinks for a while after `key` last changed, then stays lit so that the screen can rest."""
        self.caret = box
        age = self.now - self.appeared(("caret", key))
        blinking = age < _BLINKS_FOR and not self.reduced_motion
        if blinking:
            self.wake(_BLINK - age % _BLINK)
        if not blinking or int(age / _BLINK) % 2 == 0:
            self.fill(box, INK)

    def _pad_keyboard(self, id: str, buffer: TextBuffer) -> bool:
        shifted = self.remember(("pad-shift", id), lambda: _Shift(not buffer.text))
        with self.overlay("pad-keyboard"):
            self.dim()
            panel = STAGE.centred(740, 450)
            self.panel(panel, theme.DARK)
            line, rest = panel.inset(24).cut_top(52, 16)
            self.rect(line, theme.WHITE)
            self.text(buffer.text[-44:] + "|", line.inset(16, 0), theme.NAME, INK, fit=True)
            if not buffer.text:
                prompt = next((control.label for control in self.controls if control.id == id), "")
                self.text(prompt, line.inset(26, 0), theme.BODY, MUTED)
            hints, rest = rest.cut_bottom(30, 10)
            self.hints([(key, key.label) for key in (_ERASE, _SPACE, _SHIFT, _DONE, actions.BACK)], hints)
            *rows, last = rest.rows(5, 8)
            for row, keys in zip(rows, _PAD_ROWS, strict=True):
                for cell, key in zip(row.columns(len(keys), 8), keys, strict=True):
                    label = key.upper() if shifted.on else key
                    if self.button(f"pad-key/{key}", cell, label, CREAM, default=key == "g"):
                        buffer.insert(label)
                        shifted.on = False
            shift, space, erase, done = last.columns(4, 8)
            shifted.on ^= self.button("pad-shift", shift, _SHIFT.label, theme.PLUM, action=_SHIFT)
            if self.button("pad-space", space, _SPACE.label, theme.PLUM, action=_SPACE):
                buffer.insert(" ")
            if self.button("pad-erase", erase, _ERASE.label, theme.PLUM, action=_ERASE):
                buffer.press("backspace")
            finished = self.button("pad-done", done, _DONE.label, action=_DONE)
            if finished or self.pressed(actions.BACK):
                self._pad_field = ""
        return finished
