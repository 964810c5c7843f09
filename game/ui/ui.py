"""The one object that screens draw with, and what floats above them: dialogs, toasts and tooltips."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from game.ui import actions, theme
from game.ui.box import STAGE, Box
from game.ui.canvas import Stroke
from game.ui.focus import Control
from game.ui.scrolling import Scrolling
from game.ui.theme import CREAM, INK

_TIP_DELAY = 0.45
_MAX_TOASTS = 3


@dataclass
class Dialog:
    box: Box  # below the title
    dismissed: bool = False  # by its cross, Escape or B; the caller stops drawing it


@dataclass
class _Toast:
    text: str
    icon: str
    colour: str
    began: float
    ends: float


class Ui(Scrolling):
    """Immediate mode: a screen calls these methods in every frame, with ids that stay the same."""

    def __init__(self) -> None:
        super().__init__()
        self._toasts: list[_Toast] = []
        self.toast_box: Box | None = None  # set in each frame by a screen whose top must stay in view

    def begin(self, size: tuple[int, int], now: float) -> None:
        self.resize(size)
        self.cache.trim()
        self._strokes, self._overlays, self.texts = [], [], []
        self._clip, self.toast_box = (0, 0, *size), None
        self._begin_time(now)
        self._begin_input()

    def end(self) -> list[Stroke]:
        self._end_fields()
        focused = self._end_input()
        if focused and self.focus_visible:
            self._draw_ring(focused)
        self._draw_toasts()
        subject = focused if self.focus_visible else self.hovered
        if subject and (subject.disabled or subject.tip) and subject.visible:
            self._draw_tip(subject)
        return [stroke for layer in (self._strokes, *self._overlays) for stroke in layer]

    @contextmanager
    def dialog(
        self, id: str, title: str, width: float = 560, height: float = 320, *, closable: bool = True
    ) -> Iterator[Dialog]:
        """Paper over a dimmed screen. It has all the input for as long as it is drawn."""
        with self.overlay(id):
            self.dim()
            rise = 1 - self.progress(self.appeared(("dialog", id)), 0.16)
            box = STAGE.centred(width, height).moved(0, round(18 * rise))
            self.panel(box)
            head, body = box.inset(28, 22).cut_top(38, 14)
            self.text(title, head.cut_right(44)[1], theme.TITLE, INK, fit=True)
            dialog = Dialog(body)
            if closable and self.active and self._closes(id, head):
                dialog.dismissed = True
            elif closable and not self.active:
                self.icon("close", (head.right - 13, head.cy), 24, theme.MUTED)
            yield dialog

    def _closes(self, id: str, head: Box) -> bool:
        cross = Box.around((head.right - 13, head.cy), 38)
        touch = self.control(f"{id}/close", cross, "Close", focusable=False)
        self.icon("close", cross.centre, 24, INK if touch.hovered else theme.MUTED)
        closes = touch.clicked or self.take((actions.BACK,)) is not None
        if closes:
            self.play("back")
        return closes

    def ask(self, id: str, title: str, text: str, answers: Sequence[str], danger: bool = False) -> int | None:
        """The index of the answer, once given. The first is the main one; Escape gives the last."""
        width = max(560, 200 * len(answers) + 56)
        height = min(360, self.paragraph_height(text, width - 56, theme.semibold(18)))
        with self.dialog(id, title, width, height + 172) as dialog:
            row, body = dialog.box.cut_bottom(52, 16)
            self.paragraph(text, body, theme.semibold(18), INK, fit=True)
            cells = row.cut_right(row.w if answers[1:] else 200)[0].columns(len(answers), 12)[::-1]
            safe = len(answers) - 1 if danger else 0
            for index, (cell, label) in enumerate(zip(cells, answers, strict=True)):
                colour = theme.PLUM if index else theme.RED if danger else theme.GOLD
                if self.button(f"{id}/{index}", cell, label, colour, default=index == safe):
                    return index
        return len(answers) - 1 if dialog.dismissed else None

    def toast(self, text: str, icon: str = "", colour: str = theme.GOLD) -> None:
        """A short notice at the top, for long enough to read it. Call it once, not in every frame."""
        text = text[:400]
        earlier = next((toast for toast in self._toasts if toast.text == text), None)
        ends = self.now + min(9, 2 + len(text) / 18)
        if earlier:
            earlier.ends = ends
        else:
            self._toasts = [*self._toasts, _Toast(text, icon, colour, self.now, ends)][-_MAX_TOASTS:]
        self.wake()

    def _draw_toasts(self) -> None:
        self._toasts = [toast for toast in self._toasts if toast.ends > self.now]
        area = self.toast_box or Box(STAGE.cx - 346, self.screen.y + 14, 692, STAGE.h)
        y = area.y
        for toast in self._toasts:
            self.wake(toast.ends - self.now)
            lead = 32 if toast.icon else 0
            width = min(area.w - lead - 40, self.measure(toast.text))
            height = min(110, self.paragraph_height(toast.text, width)) + 22
            arrival = self.progress(toast.began, 0.18, fade=True)
            rise = 0 if self.reduced_motion else 16 * (1 - arrival)
            box = Box(area.cx - (width + lead) / 2 - 20, y - rise, width + lead + 40, height)
            with self.overlay(), self.faded(arrival):
                self.panel(box, theme.Skin(theme.NIGHT, 22, toast.colour, shadow=6))
                if toast.icon:
                    self.icon(toast.icon, (box.x + 30, box.cy), 22, toast.colour)
                self.paragraph(toast.text, (box.x + 20 + lead, box.y + 11, width, height - 22))
            y += height + 8

    def _draw_tip(self, control: Control) -> None:
        wait = self.appeared(("tip", control.id)) + (0.1 if control.disabled else _TIP_DELAY) - self.now
        if wait > 0:
            self.wake(wait)
            return
        text = control.disabled or control.tip
        width = min(340, self.measure(text, theme.CAPTION))
        height = min(200, self.paragraph_height(text, width, theme.CAPTION))
        room = self.screen.inset(8)
        x = max(room.x, min(room.right - width - 24, control.box.cx - width / 2 - 12))
        y = control.box.y - height - 24
        box = Box(x, y if y > room.y else control.box.bottom + 10, width + 24, height + 14)
        with self.overlay():
            self.panel(box, theme.Skin(theme.DEEP, 10, theme.HAZE, 1, shadow=4))
            self.paragraph(text, box.inset(12, 7), theme.CAPTION, CREAM)
