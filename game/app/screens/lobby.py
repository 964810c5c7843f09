"""The room before a game: who is here, what to play, and how to invite the others."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, get_args

from game.app import keys
from game.app.screens import dialogs, forms, picker, players
from game.app.screens.tabs import tabs
from game.ui import actions, theme
from game.ui.box import Box
from game.ui.editing import copy_text
from game.ui.theme import HAZE, INK, PLUM
from game.ui.ui import Ui
from net import requests
from net.link import CONNECTION_HELP
from net.match import BotLevel, Member

if TYPE_CHECKING:
    from game.app.screens.room import RoomScreen

PANEL = Box(420, 160, 836, 440)
_GAMES, _SET_UP = "games", "set-up"


class Lobby:
    def __init__(self, screen: "RoomScreen") -> None:
        self._screen = screen
        self._session = session = screen.session
        self._room = session.room
        self._game = self._room.game
        self._tab = _SET_UP

    def show_games(self) -> None:
        self._game, self._tab = self._room.game, _GAMES

    def draw(self, ui: Ui) -> None:
        session, room = self._session, self._room
        if session.solo and (room.game is None or session.starting):
            self._draw_solo_picker(ui)
            return
        if room.game != self._game:
            # The owner may still be looking through the games; the others need the one that is chosen.
            browsing = room.is_owner and not (session.solo and self._game is None)
            self._game, self._tab = room.game, _GAMES if browsing else _SET_UP
        self._draw_head(ui)
        players.players_panel(ui, self._screen, Box(24, 112, 372, 348))
        if session.solo and room.game:
            picker.about(ui, room.game, Box(24, 482, 372, 214))
        else:
            session.chat.draw(ui, Box(24, 482, 372, 214))
        self._draw_tabs(ui)
        self._draw_foot(ui)

    def _draw_solo_picker(self, ui: Ui) -> None:
        self._screen.leave_button(ui)
        ui.text("What shall we play?", (240, 26, 800, 60), theme.display(40), theme.GOLD, "centre")
        picker.solo_picker(ui, self._session, Box(32, 160, 1216, 490))
        levels, chosen = get_args(BotLevel), self._session.shell.preferences
        ui.text("Bots", (936, 34, 50, 44), theme.LABEL, HAZE, "right")
        labels = [level.title() for level in levels]
        chosen.bot_level = levels[
            ui.segmented("bots", (996, 34, 260, 44), labels, levels.index(chosen.bot_level))
        ]
        if ui.pressed(actions.BACK):
            self._session.leave()

    def _draw_head(self, ui: Ui) -> None:
        room, solo = self._room, self._session.solo
        self._screen.leave_button(ui)
        title = "Solo play" if solo else "Your room" if room.is_owner else room.name
        line = "Pick a game, then start" if room.is_owner else "The owner picks the game"
        ui.text(title, (157, 22, 212, 40), theme.display(30), fit=True)
        ui.text(line, (157, 62, 212, 24), theme.BODY, HAZE)
        if solo:
            return
        ui.repeat(("code", room.code), partial(_draw_code, ui, room.code))
        if ui.control("copy-code", (478, 16, 322, 80), room.code, tip="Copy the code", focusable=False):
            _copy(ui, room.code, "code")
        if room.invitation:
            self._draw_invitation(ui, Box(880, 22, 376, 68), room.invitation)

    def _draw_invitation(self, ui: Ui, box: Box, invitation: str) -> None:
        ui.panel(box, theme.DARK._replace(radius=26))
        copy, rest = box.inset(13, 12).cut_right(44, 6)
        trouble, rest = rest.cut_right(34, 2)
        ui.text("Or join by address", (rest.x + 8, box.y + 9, rest.w, 22), theme.CAPTION, HAZE)
        ui.text(invitation, (rest.x + 8, box.y + 30, rest.w - 8, 28), theme.display(21), fit=True)
        if ui.flat_button(
            "trouble", trouble.centred(34), colour=HAZE, icon="help", tip="Friends cannot join?"
        ):
            text = (
                f"{CONNECTION_HELP}\n\nIf the code finds nothing, they can choose “or use an address” on "
                f"their home screen and give {invitation}."
            )
            self._screen.popups.append(dialogs.message("Friends cannot join?", text))
        if ui.button("copy", copy, colour=PLUM, icon="copy", tip="Copy the invitation"):
            _copy(ui, invitation, "invitation")

    def _draw_tabs(self, ui: Ui) -> None:
        session, game = self._session, self._room.game
        pages: dict[str, tuple[str, Callable[[], None]]] = {_GAMES: ("Games", partial(self._draw_games, ui))}
        if session.view.lobby_title:
            pages[_SET_UP] = session.view.lobby_title, partial(session.view.lobby, ui, PANEL)
        if game and game.options:
            pages["options"] = "Options", partial(forms.options_form, ui, session, PANEL, game.options)
        if any(self._room.wins.values()):
            pages["tonight"] = "Tonight", partial(players.scoreboard, ui, session, PANEL, with_scores=False)
        labels = {name: label for name, (label, _) in pages.items()}
        self._tab = tabs(
            ui, "tab", Box(420, 108, 670, 40), labels, self._tab if self._tab in pages else _GAMES
        )
        why = "" if game else "Choose a game first."
        box = Box(1100, 107, 156, 41)
        if ui.button("help", box, "How to play", PLUM, icon="help", disabled=why, action=keys.HELP):
            session.show_help()
        pages[self._tab][1]()

    def _draw_games(self, ui: Ui) -> None:
        if picker.room_picker(ui, self._session, Box(420, 168, 836, 268)):
            self._tab = _SET_UP
        forms.room_form(ui, self._session, Box(420, 462, 836, 134))

    def _draw_foot(self, ui: Ui) -> None:
        session, room, game = self._session, self._room, self._room.game
        present = [member for member in map(session.member, room.players) if member.online]
        late = [member for member in present if not players.is_ready(session, member)]
        short = game.min_players - len(present) if game else 0
        if game is None:
            headline = "No game chosen yet"
            detail = "Click one of the cards" if room.is_owner else "The owner is choosing"
        elif short > 0:
            headline = f"{game.title} needs {short} more player{'s' * (short > 1)}"
            detail = self._remedy()
        elif late:
            headline = f"{len(present) - len(late)} of {len(present)} ready"
            detail = _still_getting_ready(late, session.me)
        else:
            headline = (
                f"{game.title} is ready to start" if room.is_owner else "Waiting for the owner to start"
            )
            detail = session.view.summary() or game.description
        if late and short <= 0:
            session.avatar(ui, late[0].id, (446, 654), 48)
        else:
            ui.sprite(picker.game_sprite("badge", game.name if game else None), Box.around((446, 654), 48))
        ui.text(headline, (482, 631, 490, 25), theme.NAME)
        ui.text(detail, (482, 656, 490, 23), theme.semibold(16), HAZE)
        button = Box(996, 620, 260, 73)
        if room.is_owner:
            self._start_button(ui, button, late, f"{headline}. {detail}." if short > 0 or not game else "")
        else:
            self._ready_button(ui, button)

    def _remedy(self) -> str:
        session = self._session
        ways = [] if session.solo else ["invite friends"]
        if session.room.game and session.room.game.bots:
            ways.append("add bots")
        if session.view.local_players > 1:
            ways.append("add players at this computer")
        return (" or ".join(ways) or "host a room and invite friends").capitalize()

    def _start_button(self, ui: Ui, box: Box, late: Sequence[Member], why: str) -> None:
        style = theme.display(32)
        if ui.button("start", box, "Start", icon="play", style=style, disabled=why, default=not why):
            start = partial(self._session.send, requests.Start(force=True))
            if late:
                text = _still_getting_ready(late, self._session.me) + "."
                self._screen.popups.append(
                    dialogs.question("Start now?", text, {"Start anyway": start}, "Wait", danger=False)
                )
            else:
                start()

    def _ready_button(self, ui: Ui, box: Box) -> None:
        ready = self._session.member(self._session.me).ready
        label, colour, icon = ("Not ready", PLUM, "close") if ready else ("Ready", theme.MINT, "check")
        if ui.button("ready", box, label, colour, icon=icon, default=True):
            for player in self._session.local:
                self._session.send(requests.Ready(not ready), player)


def _still_getting_ready(late: Sequence[Member], me: int) -> str:
    if any(member.id == me for member in late):
        return "Press Ready when you are"
    name = players.brief(late[0].name)
    if len(late) == 1:
        return f"{name} is still getting ready"
    return f"{name} and {len(late) - 1} more are still getting ready"


def _draw_code(ui: Ui, code: str) -> None:
    ui.text("Room code", (370, 44, 94, 24), theme.semibold(18), HAZE, "right")
    for index, (letter, angle) in enumerate(zip(code, (-2.5, 2, -1.5, 2.5), strict=False)):
        tile = ui.bake(("code", letter), (84, 92), partial(_code_tile, ui, letter))
        ui.image(tile, (516 + index * 82, 56), angle=angle)


def _code_tile(ui: Ui, letter: str, box: Box) -> None:
    face = box.centred(73, 75).moved(0, -3)
    ui.panel(face, theme.toy(theme.GOLD, 16))
    ui.text(letter, face, theme.display(52), INK, "centre")


def _copy(ui: Ui, text: str, what: str) -> None:
    copy_text(text)
    ui.toast(f"The {what} is copied.", "check", theme.MINT)
