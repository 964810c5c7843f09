"""The room's chat: a panel for any screen, and bubbles for a screen that has no room for it."""

from bisect import bisect
from itertools import accumulate
from typing import TYPE_CHECKING

from game.app import keys
from game.ui import theme
from game.ui.box import Box, BoxLike
from game.ui.editing import TextBuffer
from game.ui.ui import Ui
from net import events, limits, requests

if TYPE_CHECKING:
    from game.app.session import Session

FIELD = "chat"
_TEXT = theme.semibold(16)
_GAP = 6
_BUBBLE_SECONDS = 7


class ChatPanel:
    def __init__(self, session: "Session") -> None:
        self.drawn = False  # in this frame
        self._session = session
        self._opening = False
        self._draft = TextBuffer(limit=limits.CHAT_LENGTH)
        self._heard_at: list[float] = []
        self._layout_of: object = None
        self._tops = [0.0]
        self._heights: dict[tuple[object, ...], float] = {}

    def heard(self, player: int) -> None:
        self._heard_at = [*self._heard_at[-2:], self._session.ui.now]
        if player not in self._session.local:
            self._session.play("chat")

    def open(self) -> None:
        """Puts the cursor in the field, once no dialog covers it."""
        self._opening = True

    def _open_if_asked(self, ui: Ui) -> None:
        if ui.pressed(keys.CHAT) or (self._opening and ui.active):
            self._opening = False
            ui.start_typing(FIELD)

    def draw(self, ui: Ui, box: BoxLike) -> None:
        """In a low box the field shows only while the mouse or the focus is there."""
        self.drawn = True
        self._heard_at = []  # what has been read here need not float over the next screen
        box = Box(*box)
        ui.panel(box, theme.DARK)
        self._open_if_asked(ui)
        low = box.h < 150
        entry, lines = box.inset(13, 9 if low else 13).cut_bottom(34 if low else 44, 8)
        if low and self._session.room.chat and not ui.typing_in(FIELD) and not box.holds(ui.mouse):
            self._draw_lines(ui, box.inset(13, 8))
        else:
            self._draw_lines(ui, lines)
            self._draw_entry(ui, entry)

    def _draw_entry(self, ui: Ui, box: Box) -> None:
        playing = self._session.room.playing
        key = ui.key_label(keys.CHAT, pad=False)
        prompt = f"Press {key} to chat" if playing and key and not ui.typing_in(FIELD) else "Say something…"
        edit = ui.field(FIELD, box, self._draft, prompt, icon="arrow-right")
        arrow = ui.control("chat/send", box.cut_right(44)[0], "Send", focusable=False)
        if edit or arrow:
            if self._draft.text.strip() and self._session.online:
                self._session.send(requests.Chat(self._draft.text.strip()))
                self._draft.text = ""
            ui.set_focus("" if playing else FIELD)

    def _draw_lines(self, ui: Ui, box: Box) -> None:
        chat = self._session.room.chat
        if not chat:
            ui.text("No messages yet", box, theme.CAPTION, theme.HAZE, "centre")
            return
        width = box.w - 14
        layout_of = (len(chat), chat[-1], chat[0], width, ui.scale)
        if layout_of != self._layout_of:
            self._layout_of = layout_of
            known, looks = self._heights, [(line.id, line.message, width, ui.scale) for line in chat]
            heights = [
                known.get(look) or self._height(ui, line, width)
                for look, line in zip(looks, chat, strict=True)
            ]
            self._heights = dict(zip(looks, heights, strict=True))
            self._tops = [0, *accumulate(height + _GAP for height in heights)]
        length, resting = self._tops[-1] - _GAP, not self._session.room.playing
        with ui.scroll(
            "chat/lines", box, length, follow_end=True, focusable=resting, bar=theme.PLUM
        ) as content:
            for index in range(max(0, bisect(self._tops, box.y - content.y) - 1), len(chat)):
                if content.y + self._tops[index] > box.bottom:
                    break
                self._draw_line(ui, chat[index], box.x, content.y + self._tops[index], width, theme.DUSK)

    def _parts(self, ui: Ui, line: events.Chat, width: float) -> tuple[str, float, float, bool]:
        """The name, its width, the room for text, and whether both fit on one line."""
        name = self._session.name(line.id) if line.id in self._session.room.members else line.player
        room = width - 40 - 24
        lead = min(room, ui.measure(name, theme.STRONG))
        return name, lead, room, lead + 10 + ui.measure(line.message, _TEXT) <= room

    def _height(self, ui: Ui, line: events.Chat, width: float) -> float:
        _, _, room, short = self._parts(ui, line, width)
        return 34 if short else 32 + ui.paragraph_height(line.message[: limits.CHAT_LENGTH], room, _TEXT)

    def _draw_line(self, ui: Ui, line: events.Chat, x: float, y: float, width: float, fill: str) -> None:
        member = self._session.member(line.id)
        look = (
            "chat",
            line.id,
            line.message,
            self._session.name(line.id),
            member.icon,
            member.online,
            x,
            y,
            width,
            fill,
        )
        ui.repeat(look, lambda: self._draw_bubble(ui, line, x, y, width, fill))

    def _draw_bubble(self, ui: Ui, line: events.Chat, x: float, y: float, width: float, fill: str) -> None:
        name, lead, room, short = self._parts(ui, line, width)
        height = self._height(ui, line, width)
        self._session.avatar(ui, line.id, (x + 17, y + 17), 32)
        used = lead + 10 + ui.measure(line.message, _TEXT) if short else room
        ui.rect((x + 40, y, used + 24, height), fill, 12)
        colour = self._session.colour(line.id)
        ui.text(name, (x + 52, y, lead, 34 if short else 30), theme.STRONG, colour)
        if short:
            ui.text(line.message, (x + 62 + lead, y, room, 34), _TEXT)
        else:
            ui.paragraph(line.message[: limits.CHAT_LENGTH], (x + 52, y + 25, room, height - 32), _TEXT)

    def draw_floating(self, ui: Ui) -> None:
        """Over a screen that has not drawn the panel: new lines for a while, or the panel when asked for."""
        box = self._session.view.chat_box
        with ui.overlay():
            if ui.typing_in(FIELD) or ui.focus.startswith(FIELD + "/"):
                self.draw(ui, box)
                return
            self._open_if_asked(ui)
            y = box.bottom
            for line, heard_at in zip(
                reversed(self._session.room.chat), reversed(self._heard_at), strict=False
            ):
                if ui.now < heard_at + _BUBBLE_SECONDS and y > box.y:
                    ui.wake(heard_at + _BUBBLE_SECONDS - ui.now)
                    y -= self._height(ui, line, box.w) + _GAP
                    with ui.faded(ui.progress(heard_at, 0.15, fade=True)):
                        self._draw_line(ui, line, box.x, y, box.w, theme.DEEP)
