"""The view of any game whose screens arrive as UI configs."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from game.app import sound
from game.app.contract import GameView, HelpPage
from game.app.handover import Handover
from game.app.session import Session
from game.ui import theme
from game.ui.box import STAGE, Box
from game.ui.pages import looks
from game.ui.pages.renderer import Renderer
from game.ui.ui import Ui
from net.messages import Message, RawMessage
from net.pages.cache import ConfigCache
from net.pages.errors import ConfigError
from net.pages.guest import GuestPage
from net.pages.nodes import Node
from net.pages.widgets import Screen

_BAR = 72
_MOST_DOTS = 10


class _Seat:
    """One local player's page, and what draws it."""

    def __init__(self, session: Session, player: int) -> None:
        self._session = session
        self._player = player
        self.source = GuestPage(ConfigCache(session.folders.data / "cache" / "configs"), self._send)
        self.renderer: Renderer | None = None
        self.too_heavy = ""

    def _send(self, request: Message) -> None:
        self._session.send(request, self._player)

    @property
    def screen(self) -> Screen:
        return self.source.page.screen if self.source.page else Screen()

    def hear(self, message: RawMessage) -> None:
        session = self._session
        self.source.hear(message)
        config = self.source.config
        if config and not (self.renderer and self.renderer.config is config):
            self.renderer = Renderer(session.ui, config, session.room, self._send, sound.NAMES)
            self.too_heavy = ""
        while self.source.notices:
            session.toast(self.source.notices.pop(0), "warning")

    def draw(self, ui: Ui, box: Box, playing: bool) -> None:
        page = self.source.page
        if problem := self.source.problem or self.too_heavy:
            _draw_problem(ui, box, problem)
        elif page and self.renderer and self.source.progress is None:
            try:
                self.renderer.draw(page, page.play if playing else page.lobby, box)
            except ConfigError as excess:
                self.too_heavy = f"This game’s screens cannot be shown. {excess}"
                ui.wake()
        else:
            ui.text(
                "Fetching the game’s screens…",
                box.centred(600, 40).moved(0, -24),
                theme.HEADING,
                align="centre",
            )
            ui.bar(box.centred(360, 16).moved(0, 20), self.source.progress or 0)
            ui.wake(0.5)

    def draw_picture(self, root: Node | None, ui: Ui, box: Box) -> None:
        if root and self.renderer and not self.too_heavy:
            try:
                with ui.clipped(box):
                    self.renderer.picture(root, box)
            except ConfigError as excess:
                self.too_heavy = f"This game’s screens cannot be shown. {excess}"


def _draw_problem(ui: Ui, area: Box, problem: str) -> None:
    card = area.centred(640, 260)
    ui.panel(card)
    ui.icon("warning", (card.cx, card.y + 48), 44, theme.RED)
    ui.paragraph(
        problem, card.inset(30, 20).cut_top(64)[1], theme.semibold(19), theme.INK, "centre", fit=True
    )


class PagedView(GameView):
    local_players = 12

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._seats: dict[int, _Seat] = {}
        self._handover = Handover(session)
        self._status = ""
        self._ticked = 0

    def _seat(self, player: int) -> _Seat:
        if player not in self._seats:
            self._seats[player] = _Seat(self.session, player)
        return self._seats[player]

    def hear(self, message: RawMessage) -> None:
        seat = self._seat(self.session.me)
        seat.hear(message)
        if page := seat.source.page:
            self.wallpaper = looks.colour_of(page.screen.wallpaper, theme.WALL_ROOM)
            self.lobby_title = page.screen.tab if page.lobby or page.popup else ""

    def hear_local(self, player: int, message: RawMessage) -> None:
        self._seat(player).hear(message)

    def refused(self, player: int, message: RawMessage) -> bool:
        if message.get("request") == "uiUpdate_textEntry" and (renderer := self._seat(player).renderer):
            renderer.controls.restore_text()
        return False

    def summary(self) -> str:
        return self._seat(self.session.me).screen.summary

    def heading(self) -> tuple[str, str]:
        return self.room.game.title if self.room.game else "", self._status

    def help_pages(self) -> Sequence[HelpPage]:
        seat = self._seat(self.session.me)
        config, page = seat.source.config, seat.source.page
        if not (config and page):
            return ()
        return [
            HelpPage(leaf.title, leaf.text, partial(seat.draw_picture, root))
            for leaf, root in zip(config.layout.help, page.help_pictures, strict=True)
        ]

    def lobby(self, ui: Ui, box: Box) -> None:
        player = self.room.owner if self.room.owner in self.session.local else self.session.me
        self._seat(player).source.tick()
        self._seat(player).draw(ui, box, playing=False)

    def play(self, ui: Ui) -> None:
        screen = ui.screen
        area = Box(screen.x, _BAR, screen.w, screen.bottom - _BAR)
        for player in self.session.local:
            self._seat(player).source.tick()
        screens = {player: self._seat(player).screen for player in self.session.local}
        viewer = self._handover.viewer(screens)
        self._status = "" if viewer is None else screens[viewer].status
        if viewer is None:
            self._handover.draw_cover(ui, area, screens)
        else:
            with ui.clipped(area):
                self._seat(viewer).draw(ui, area, playing=True)
        ui.fill((screen.x, screen.y, screen.w, _BAR - screen.y), theme.NIGHT)
        ui.fill((screen.x, _BAR - 2, screen.w, 2), theme.mix(theme.GOLD, theme.NIGHT, 0.35))
        self._draw_clock(ui, Box(340, 14, 644 if len(screens) == 1 else 580, 44))
        self._draw_rounds(ui, screens[self.session.me].rounds)
        if viewer is not None and len(screens) > 1:
            self._handover.draw_switch(ui, Box(926, 14, 160, 44), screens)

    def _draw_clock(self, ui: Ui, box: Box) -> None:
        left, seconds = self.room.time_left, self.room.phase_seconds
        if left is None or seconds is None:
            return
        looks.draw_fuse(ui, box, left, seconds)
        # A short phase is a pause, not a deadline.
        second = ceil(left) if left <= looks.HURRY and seconds > 2 * looks.HURRY else 0
        if second and second != self._ticked:
            ui.play("tick")
        self._ticked = second

    def _draw_rounds(self, ui: Ui, at_most: int) -> None:
        number, duration = self.room.round, self.room.settings.duration
        total = duration.count if duration.kind == "rounds" and duration.count else 0
        total = min(total, at_most or total)
        dots = total if total <= _MOST_DOTS else 0
        label = f"Round {number} of {total}" if total else f"Round {number}"
        if number:
            ui.text(
                label,
                (STAGE.right - 184, 12 if dots else 22, 160, 28),
                theme.display(20),
                align="right",
                fit=True,
            )
        step = min(25, 160 / max(1, dots))
        for dot in range(dots):
            centre, reached = (STAGE.right - 32 - (dots - 1 - dot) * step, 53), dot < number
            ui.circle(centre, step / 3.1, theme.GOLD if reached else None, None if reached else theme.HAZE)
