"""A page's buttons and entries: what they remember between frames, and what they send."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from game.ui import actions, theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.editing import TextBuffer
from game.ui.interaction import Touch
from game.ui.pages import looks
from game.ui.pages.layout import is_icon
from game.ui.ui import Ui
from net.messages import Message
from net.pages.messages import Entered, Pressed
from net.pages.page import Page
from net.pages.widgets import Button, Confirm, Entry

LAST_SECOND = 1.0
_UNAVAILABLE = "You cannot use this now."


def control_id(path: str) -> str:
    return f"page/{path}"


@cache
def _hotkey(key: str) -> Action:
    return Action(f"page.{key}", key, (key,))


@dataclass
class _Typing:
    given: str  # the host's `text` when it last replaced what was typed
    buffer: TextBuffer
    sent: str = ""


class Controls:
    def __init__(self, ui: Ui, gallery: looks.Gallery, send: Callable[[Message], object]) -> None:
        self.picked = ""
        self._ui = ui
        self._gallery = gallery
        self._send = send
        self._typing: dict[str, _Typing] = {}
        self._picked_words = ""

    def follow(self, page: Page) -> None:
        """Forgets what belongs to widgets that the host has taken away."""
        self._typing = {path: kept for path, kept in self._typing.items() if page.shows(path)}
        node = page.nodes.get(self.picked)
        if node and isinstance(node.spec, Button) and node.spec.enabled and page.shows(self.picked):
            self._picked_words = node.spec.confirm
        else:
            self.picked = self._picked_words = ""

    def restore_text(self) -> None:
        """The host has refused an entry, so its text comes back to be mended."""
        for typing in self._typing.values():
            typing.buffer.text = typing.buffer.text or typing.sent

    def touch(self, path: str, button: Button, box: Box, ring: float | None) -> Touch:
        ui, why = self._ui, "" if button.enabled else button.why or _UNAVAILABLE
        if button.selected and not button.enabled:
            return Touch()  # a choice that has been made needs no excuse
        label = button.text or button.tip or button.confirm
        touch = ui.control(control_id(path), box, label, disabled=why, tip=button.tip, ring=ring)
        if touch or (button.key and button.enabled and ui.pressed(_hotkey(button.key))):
            ui.play("click")
            if button.confirm and self.picked != path:
                self.picked = path
                ui.set_focus(control_id(path))
            else:
                self._send(Pressed(path))
        return touch

    def plain_button(self, path: str, button: Button, box: Box, touch: Touch) -> None:
        ui, chosen = self._ui, button.selected or self.picked == path
        colour = theme.GOLD if chosen and button.style == "paper" else looks.BUTTON_COLOURS[button.style]
        if chosen:
            ui.rect(box.inset(-4), None, 18, theme.GOLD, 3)
        if button.enabled:
            face, ink = ui.slab(control_id(path), box, touch, colour), theme.ink_on(colour)
        else:
            face, ink = box.inset(0, 2), theme.MUTED
            ui.rect(face, theme.SAND, 14, theme.EDGE, 1)
        if button.image and not is_icon(button.image):
            label, picture = face.inset(10).cut_bottom(30 if button.text else 0)
            with ui.faded(1 if button.enabled else 0.5):
                self._gallery.draw(ui, button.image, picture)
            ui.text(button.text, label, theme.HEADING, ink, "centre", fit=True)
        else:
            icon = button.image.removeprefix("icon-")
            ui.caption(button.text, face.inset(min(10, box.w / 8), 0), looks.button_style(box.h), ink, icon)
        if button.key and box.h > 80:
            ui.keycap(button.key.upper(), (face.x + 10, face.y + 24), "left")

    def confirm(self, path: str, confirm: Confirm, box: Box) -> None:
        ui, words = self._ui, self._picked_words or confirm.text
        why = "" if self.picked else f"{confirm.text} first."
        if ui.button(control_id(path), box, words, disabled=why, style=looks.button_style(box.h)):
            self._send(Pressed(self.picked))
        if self.picked and ui.focus == control_id(self.picked):
            ui.keycap(actions.CONFIRM, (box.right + 14, box.cy), "left")

    def entry(self, path: str, entry: Entry, box: Box, default: bool, time_left: float | None) -> None:
        ui, id = self._ui, control_id(path)
        typing = self._typing.get(path)
        if typing is None or typing.given != entry.text:
            if typing and entry.text:
                ui.set_focus(id)
            typing = self._typing[path] = _Typing(entry.text, TextBuffer(entry.text))
        buffer, style = typing.buffer, looks.button_style(min(box.h, 44))
        buffer.limit = entry.limit
        why = "" if entry.enabled else entry.why or _UNAVAILABLE
        send, field = box.cut_right(min(box.w / 3, ui.measure(entry.submit, style) + 40), 10)
        sends = bool(
            ui.field(id, field, buffer, entry.placeholder, style=theme.NAME, disabled=why, default=default)
        )
        blank = "" if buffer.text.strip() else "Type something first."
        sends |= ui.button(f"{id}:send", send, entry.submit, disabled=why or blank, style=style, sound="")
        if entry.autosend and entry.enabled and time_left is not None and not typing.sent:
            sends |= time_left <= LAST_SECOND
        if sends and not blank:
            ui.play("click")
            typing.sent, buffer.text = buffer.text, ""
            self._send(Entered(path, typing.sent))
            ui.set_focus(id)

    def idle_entry(self, path: str, entry: Entry, box: Box) -> None:
        """As it looks under a popup, or in a picture."""
        text = self._typing[path].buffer.text if path in self._typing else entry.text
        self._ui.rect(box, theme.CREAM, 14, theme.EDGE)
        self._ui.text(text or entry.placeholder, box.inset(14, 0), theme.NAME, theme.MUTED)
