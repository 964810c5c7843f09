"""Everything shown while in a room: it picks the lobby, the game or the ending, and holds their dialogs."""

from typing import TYPE_CHECKING

from game.app import keys
from game.app.screens import dialogs
from game.app.screens.ending import draw_ending
from game.app.screens.help import HelpDialog
from game.app.screens.lobby import Lobby
from game.app.screens.menu import Menu
from game.app.screens.players import local_player_dialog
from game.app.session import Session
from game.ui import theme
from game.ui.box import STAGE, Box
from game.ui.ui import Ui
from net.match import END_LOBBY, START_LOBBY

if TYPE_CHECKING:
    from game.app.app import App, Popup

_LONGEST_LINGER = 8


class RoomScreen:
    def __init__(self, app: "App", session: Session) -> None:
        self.app = app
        self.session = session
        self.popups: list[Popup] = []
        self._lobby = Lobby(self)
        self._showing = self._phase_to_show(app.ui, "")

    def _phase_to_show(self, ui: Ui, showing: str) -> str:
        room = self.session.room
        if room.phase == END_LOBBY and showing == "play" and self.session.view.lingers():
            ui.wake(0.1)
            if ui.now < ui.appeared("lingering") + _LONGEST_LINGER:
                return "play"
        return "play" if room.playing else room.phase

    def draw(self, ui: Ui) -> None:
        session = self.session
        showing = self._phase_to_show(ui, self._showing)
        if showing != self._showing:
            if self._showing == END_LOBBY and showing == START_LOBBY and session.room.is_owner:
                self._lobby.show_games()
            self._showing = showing
            self.popups.clear()
            self.app.fade_in()
        ui.wallpaper(session.view.wallpaper if showing == "play" else theme.WALL_ROOM)
        session.chat.drawn = False
        if showing == START_LOBBY:
            self._lobby.draw(ui)
        elif showing == END_LOBBY:
            draw_ending(ui, self)
        else:
            self._draw_play(ui)
        if ui.pressed(keys.MENU):
            ui.play("click")
            self.popups.append(Menu(self))
        if (session.wants_help or ui.pressed(keys.HELP)) and session.room.game:
            self.popups.append(HelpDialog(session))
        if session.wants_player:
            self.popups.append(local_player_dialog(session))
        session.wants_help = session.wants_player = False
        for popup in list(self.popups):
            if not popup(ui):
                self.popups.remove(popup)
        session.pause(bool(self.popups or self.app.popups or session.wants_help))
        if not session.online:
            self._draw_lost_link(ui)

    def _draw_play(self, ui: Ui) -> None:
        session = self.session
        ui.toast_box = session.view.toast_box
        session.view.play(ui)
        if not session.can_show_game:
            text = "This game is newer than your Parlour. Update Parlour to play it."
            ui.paragraph(text, STAGE.centred(600, 120), theme.TITLE, align="centre", valign="middle")
        if ui.button("menu", (24, 14, 44, 44), colour=theme.PLUM, icon="menu", tip="Menu", focusable=False):
            self.popups.append(Menu(self))
        title, line = session.view.heading()
        ui.text(title, (84, 10, 250, 32) if line else (84, 14, 250, 40), theme.TITLE, fit=True)
        ui.text(line, (85, 41, 250, 22), theme.semibold(16), theme.HAZE, fit=True)
        if not session.chat.drawn:
            session.chat.draw_floating(ui)

    def _draw_lost_link(self, ui: Ui) -> None:
        closed = self.session.guest.host_closed
        title = "The host has closed Parlour" if closed else "Connection lost"
        text = (
            "The game is saved. If they open it again and resume, you are back in by yourself."
            if closed
            else "Reconnecting… Your seat is kept, and play goes on as soon as the host answers."
        )
        with ui.dialog("lost-link", title, 560, 230, closable=False) as dialog:
            row, body = dialog.box.cut_bottom(50, 8)
            ui.spinner((body.x + 24, body.y + 26), 44, theme.PLUM)
            ui.paragraph(text, body.cut_left(66)[1], theme.semibold(18), theme.INK)
            tip = "You can resume from the home screen."
            if ui.button("lost-link/home", row.cut_right(200)[0], "Go home", theme.PLUM, tip=tip):
                self.session.close()

    @property
    def leave_label(self) -> str:
        return "Leave the game" if self.session.solo else "Leave the room"

    def leave_button(self, ui: Ui) -> None:
        box = Box(24, 34, 112, 47)
        if ui.button("leave", box, "Leave", theme.PLUM, icon="back", style=theme.display(19)):
            self.ask_to_leave()

    def ask_to_leave(self) -> None:
        """Leaves at once if nothing would be lost."""
        session, room = self.session, self.session.room
        answers = {"Leave": session.leave}
        if session.solo and room.playing and self.app.screen is self.app.home:
            text = "You can keep this game, and resume it from the home screen."
            answers = {"Keep for later": session.close, "Give it up": session.leave}
        elif session.friends and session.closes_with_me:
            text = "You own this room and no game has started, so it closes for everyone."
        elif session.friends and session.hosting:
            text = "The others can play on for as long as you keep Parlour open."
        elif room.playing and not session.solo:
            text = "You give up your seat and your score."
        else:
            session.leave()
            return
        self.popups.append(dialogs.question(f"{self.leave_label}?", text, answers, "Stay"))
