"""The menu of a room, on Escape or Start."""

from functools import partial
from typing import TYPE_CHECKING

from game.app import keys
from game.app.contract import MenuItem
from game.app.screens import dialogs, players
from game.app.screens.picker import only_owner
from game.app.screens.settings import SettingsDialog
from game.ui import theme
from game.ui.ui import Ui
from net import requests
from net.messages import Message

if TYPE_CHECKING:
    from game.app.screens.room import RoomScreen

_ROW = 52
_GAP = 10


class Menu:
    def __init__(self, screen: "RoomScreen") -> None:
        self._screen = screen
        self._session = screen.session

    def _items(self) -> list[MenuItem]:
        screen, session = self._screen, self._session
        playing = session.room.playing
        items = [*session.view.menu()] if playing else []
        no_game = "" if session.room.game else "Choose a game first."
        items.append(MenuItem("How to play", session.show_help, "help", no_game))
        items.append(MenuItem("Settings", lambda: screen.popups.append(SettingsDialog(screen.app)), "gear"))
        if playing:
            items.append(MenuItem("Players", lambda: screen.popups.append(self._players), "people"))
            if not session.solo:
                items.append(MenuItem("Chat", session.chat.open, "chat"))
            again = "The game begins again, and everyone’s points go back to zero."
            items.append(self._owners("New game", "restart", again, requests.Restart()))
            end = "The game stops now and shows the scores. You can then choose another."
            items.append(self._owners("End the game", "trophy", end, requests.Finish()))
        else:
            items.append(MenuItem("Change my name", self._rename, "pencil"))
        items.append(MenuItem(screen.leave_label, screen.ask_to_leave, "exit"))
        return items

    def _rename(self) -> None:
        session = self._session
        self._screen.popups.append(
            dialogs.NameDialog(
                "Change my name",
                "This is what the others in this room see.",
                "Change",
                lambda name, _: session.send(requests.NameChange(name)),
                session.member(session.me).name,
            )
        )

    def _owners(self, label: str, icon: str, text: str, request: Message) -> MenuItem:
        question = dialogs.question(f"{label}?", text, {label: partial(self._session.send, request)})
        return MenuItem(
            label, partial(self._screen.popups.append, question), icon, only_owner(self._session, "do this")
        )

    def __call__(self, ui: Ui) -> bool:
        session, items = self._session, self._items()
        columns = 2 if len(items) > 4 else 1
        lines = min(7, -(-len(items) // columns))
        title = "Menu" if session.solo else f"Room {session.room.code}"
        with ui.dialog("menu", title, 600 if columns > 1 else 400, 96 + 66 + lines * (_ROW + _GAP)) as dialog:
            top, rest = dialog.box.cut_top(58, _GAP)
            label = "Back to the game" if session.room.playing else "Back"
            if ui.button("menu/back", top, label, icon="play", default=True) or ui.pressed(keys.MENU):
                return False
            chosen = None
            for index, cell in ui.rows(
                "menu/items", rest.inset(-6), len(items), _ROW + _GAP, 0, columns=columns
            ):
                item = items[index]
                box = cell.inset(6, _GAP / 2)
                if ui.button(
                    f"menu/{item.label}", box, item.label, theme.PLUM, icon=item.icon, disabled=item.disabled
                ):
                    chosen = item
        if chosen:
            chosen.choose()
        return not (chosen or dialog.dismissed)

    def _players(self, ui: Ui) -> bool:
        room = self._session.room
        height = 150 + 32 * bool(room.invitation) + 58 * min(7, len(room.members))
        with ui.dialog("players", "Players", 480, height) as dialog:
            body = dialog.box
            if room.invitation:
                line, body = body.cut_top(24, 8)
                ui.text(f"Join with {room.code}, or {room.invitation}", line, colour=theme.MUTED, fit=True)
            players.players_list(ui, self._screen, body)
        return not dialog.dismissed
