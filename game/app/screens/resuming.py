"""The home screen's offer to go back to an unfinished game."""

from typing import TYPE_CHECKING

from game.app.visits import has_seat
from game.ui import theme
from game.ui.box import Box
from game.ui.theme import HAZE
from game.ui.ui import Ui
from net.tickets import Visit

if TYPE_CHECKING:
    from game.app.app import App


class ResumeOffer:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._shown = 0

    @property
    def visits(self) -> list[Visit]:
        app = self._app
        known = app.tickets.visits if app.started else []
        return [visit for visit in known if has_seat(visit) or not app.hosts.listening]

    def draw(self, ui: Ui, box: Box) -> None:
        if not (visits := self.visits):
            return
        self._shown %= len(visits)
        visit = visits[self._shown]
        code, seated = visit.tickets[0].code, has_seat(visit)
        box = box.inset(-20 if visits[1:] else 0, 0)
        ui.panel(box, theme.DARK._replace(border=theme.GOLD))
        cross, rest = box.inset(12, 10).cut_right(34, 6)
        button, text = rest.cut_right(140, 8)
        if visits[1:]:
            other, text = text.cut_right(48, 2)
            label = f"{self._shown + 1}/{len(visits)}"
            tip = "Show another unfinished game"
            self._shown += ui.flat_button(
                "resume/other", other.centred(48, 34), label, HAZE, fill=theme.DUSK, tip=tip
            )
        where = "Solo" if visit.hosting == "solo" else f"{'Your room' if visit.hosting else 'Room'} {code}"
        title = "Pick up where you left off" if seated else "Your guests were still playing"
        ui.text(title, (text.x + 8, text.y, text.w - 8, 26), theme.LABEL, fit=True)
        detail = " · ".join(filter(None, (visit.title, where)))
        ui.text(detail, (text.x + 8, text.y + 26, text.w - 8, 22), theme.CAPTION, HAZE)
        if ui.button("resume", button, "Resume", icon="play", default=True):
            self._shown = 0
            self._app.resume(visit)
        tip = "Forget this game"
        if ui.flat_button("resume/forget", cross.centred(34), colour=HAZE, icon="close", tip=tip):
            self._app.tickets.forget(code)
