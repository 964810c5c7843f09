"""Takes people who share a computer through their secret pages, one at a time."""

from collections.abc import Mapping

from game.app.session import Session
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui
from net.pages.widgets import Screen

_SETTLES = 0.7


class Handover:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._holder = session.me
        self._uncovered: tuple[int, str] | None = None
        self._passed: dict[int, str] = {}  # the secret whose turn each has given up

    def viewer(self, screens: Mapping[int, Screen]) -> int | None:
        """Whose page may be shown now, or None while the cover is needed."""
        if self._holder not in screens:
            self._holder = next(iter(screens))
        if len(screens) == 1 or not any(screen.secret for screen in screens.values()):
            self._uncovered = None
            self._passed.clear()
            return self._holder
        due = self._due(screens)
        if due and self._holder not in due:
            self._holder = due[0]
        return (
            self._holder if due and self._uncovered == (self._holder, screens[self._holder].secret) else None
        )

    def _due(self, screens: Mapping[int, Screen]) -> list[int]:
        return [
            player
            for player, screen in screens.items()
            if screen.secret and not screen.done and self._passed.get(player) != screen.secret
        ]

    def draw_switch(self, ui: Ui, box: Box, screens: Mapping[int, Screen]) -> None:
        """Says whose page this is, and passes the computer on."""
        players, secret = list(screens), screens[self._holder].secret
        face, button = box.cut_left(box.h, 8)
        self._session.avatar(ui, self._holder, face.centre, box.h)
        name = self._session.member(self._holder).name
        if ui.button("pass-on", button, "Pass on", theme.PLUM, tip=f"This is {name}’s page."):
            self._passed[self._holder], self._uncovered = secret, None
            self._holder = players[(players.index(self._holder) + 1) % len(players)]

    def draw_cover(self, ui: Ui, area: Box, screens: Mapping[int, Screen]) -> None:
        card = area.centred(600, 420)
        ui.panel(card)
        title, line = Box(card.x + 30, card.y + 190, 540, 56), Box(card.x + 30, card.y + 248, 540, 30)
        button = Box(card.cx - 190, card.bottom - 104, 380, 68)
        if self._due(screens):
            name = self._session.member(self._holder).name
            self._session.avatar(ui, self._holder, (card.cx, card.y + 108), 140)
            ui.text(f"Pass it to {name}", title, theme.display(42), theme.INK, "centre", fit=True)
            ui.text("Everyone else, look away.", line, theme.semibold(20), theme.MUTED, "centre")
            # The last player's Enter, pressed once too often, must not lift the cover.
            settled = ui.appeared(("cover", self._holder)) + _SETTLES
            if ui.now < settled:
                ui.wake(settled - ui.now)
            if ui.button(f"uncover/{self._holder}", button, f"I’m {name}", default=ui.now >= settled):
                self._uncovered = (self._holder, screens[self._holder].secret)
            return
        ui.icon("lock", (card.cx, card.y + 108), 110, theme.PLUM)
        ui.text("Everyone here has had a turn", title, theme.display(34), theme.INK, "centre", fit=True)
        ui.text("Waiting for the others…", line, theme.semibold(20), theme.MUTED, "centre")
        unfinished = any(screen.secret and not screen.done for screen in screens.values())
        if unfinished and ui.button("go-round", button, "Go round again", theme.PLUM):
            self._passed.clear()
