"""How to play: the game's own pages, then its controls as they are bound now."""

from typing import TYPE_CHECKING

from game.app import keys
from game.app.contract import HelpPage
from game.app.screens.picker import game_sprite
from game.ui import actions, theme
from game.ui.box import Box
from game.ui.ui import Ui

if TYPE_CHECKING:
    from game.app.session import Session

_TURN = (actions.LEFT, actions.RIGHT, keys.PREVIOUS_TAB, keys.NEXT_TAB)


class HelpDialog:
    def __init__(self, session: "Session") -> None:
        game = session.room.game
        self._title = game.title if game else ""
        cover = game_sprite("cover", game.name if game else None)
        about = HelpPage(
            self._title, game.description if game else "", lambda ui, box: ui.sprite(cover, box.inset(24))
        )
        self._pages = list(session.view.help_pages()) or [about]
        self._actions = (*session.view.actions, keys.MENU, keys.CHAT)
        self._page = 0

    def __call__(self, ui: Ui) -> bool:
        last = len(self._pages)
        with ui.dialog("help", f"How to play {self._title}", 920, 528) as dialog:
            body, foot = dialog.box.cut_top(360, 20)
            if self._page < last:
                self._draw_page(ui, body, self._pages[self._page])
            else:
                self._draw_controls(ui, body)
            turn = ui.which(_TURN)
            step = 0 if turn is None else turn % 2 * 2 - 1
            first = "This is the first page." if self._page == 0 else ""
            if ui.button("help/back", foot.cut_left(160)[0], "Back", theme.PLUM, icon="back", disabled=first):
                step = -1
            label, icon = ("Got it", "check") if self._page == last else ("Next", "next")
            if ui.button("help/next", foot.cut_right(160)[0], label, icon=icon, default=True):
                if self._page == last:
                    return False
                step = 1
            for page in range(last + 1):
                centre = (foot.cx + (page - last / 2) * 26, foot.cy)
                ui.circle(centre, 8, theme.INK if page == self._page else None, theme.MUTED)
                if ui.control(f"help/page/{page}", Box.around(centre, 26), focusable=False):
                    self._page = page
            self._page = max(0, min(last, self._page + step))
            closed = ui.pressed(keys.HELP)
        return not (dialog.dismissed or closed)

    def _draw_page(self, ui: Ui, box: Box, page: HelpPage) -> None:
        picture, words = box.cut_left(440, 28)
        ui.rect(picture, theme.NIGHT, 20)
        with ui.clipped(picture):
            page.picture(ui, picture)
        title, words = words.cut_top(44, 6)
        ui.text(page.title, title, theme.display(28), theme.PLUM, fit=True)
        ui.paragraph(page.text, words, theme.semibold(19), theme.INK, fit=True)

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        title, box = box.cut_top(36, 6)
        ui.text("Controls", title, theme.display(28), theme.PLUM)
        ui.text("Change them in Settings", title, theme.CAPTION, theme.MUTED, "right")
        for index, row in ui.rows("help/controls", box, len(self._actions), 40, 5, columns=2, focusable=True):
            action = self._actions[index]
            ui.rect(row, theme.SAND, 12)
            pad, rest = row.inset(10, 0).cut_right(86)
            if button := ui.key_label(action, pad=True):
                ui.pill(
                    button,
                    (pad.right, row.cy),
                    theme.PLUM,
                    icon="gamepad",
                    align="right",
                    style=theme.bold(14),
                )
            x = rest.right
            for key in reversed(ui.bindings.keys_of(action)[:2]):
                x -= ui.keycap(actions.key_label(key), (x, row.cy), "right") + 4
            ui.text(action.label, (rest.x, row.y, x - rest.x, row.h), colour=theme.INK, fit=True)
