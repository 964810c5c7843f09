"""The small dialogs that any screen may need. Each is called in every frame, until it returns False."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.ui import actions, theme
from game.ui.box import Box
from game.ui.editing import TextBuffer
from game.ui.ui import Ui
from net import limits
from net.messages import Refusal
from net.names import checked_name

if TYPE_CHECKING:
    from game.app.app import App, Popup
    from game.app.arrival import Arrival

_BRIEF_WAIT = 0.2


def message(title: str, text: str) -> "Popup":
    return lambda ui: ui.ask(f"message/{title}", title, text, ["OK"]) is None


def question(
    title: str, text: str, answers: dict[str, Callable[[], None]], cancel: str = "Cancel", danger: bool = True
) -> "Popup":
    def draw(ui: Ui) -> bool:
        answer = ui.ask("question", title, text, [*answers, cancel], danger=danger and len(answers) == 1)
        if answer is not None and answer < len(answers):
            list(answers.values())[answer]()
        return answer is None

    return draw


def notices(ui: Ui, sentences: list[str]) -> bool:
    """Whether they have been acknowledged."""
    text = "\n\n".join(sentences)
    height = ui.paragraph_height(text, 600)
    with ui.dialog("notices", "Please note", 680, min(380, height) + 170) as dialog:
        row, body = dialog.box.cut_bottom(52, 14)
        with ui.scroll("notices/text", body, height, focusable=True) as content:
            ui.paragraph(text, (content.x, content.y, 600, height), colour=theme.INK)
        return ui.button("notices/ok", row.cut_right(200)[0], "OK", default=True) or dialog.dismissed


def waiting(ui: Ui, label: str) -> bool:
    """False if the player gives up. A short wait only holds the input back."""
    if ui.now < ui.appeared("waiting") + _BRIEF_WAIT:
        ui.wake(_BRIEF_WAIT / 2)
        with ui.overlay("waiting"):
            return not ui.pressed(actions.BACK)
    ui.wake(0.1)
    with ui.dialog("waiting", label, 480, 160) as dialog:
        ui.spinner((dialog.box.x + 26, dialog.box.cy), 44, theme.PLUM)
        button = dialog.box.cut_right(170)[0].centred(170, 50)
        return not (ui.button("waiting/cancel", button, "Cancel", theme.PLUM) or dialog.dismissed)


def failed_arrival(app: "App", arrival: "Arrival", refusal: Refusal) -> "Popup":
    if (invitation := arrival.invitation) and refusal.code == "nameTaken":
        return NameDialog(
            "That name is taken", refusal.error, "Join", lambda name, _: app.join(invitation, name)
        )
    if arrival.tickets:
        gone = refusal.code == "gameDoesNotExist"
        return message("Cannot resume", "That room no longer exists." if gone else refusal.error)
    return message("Cannot join" if arrival.invitation else "Cannot open a room", refusal.error)


def avatar_chooser(ui: Ui, id: str, box: Box, icon: int, colour: str) -> int:
    """The avatar between two arrows. Returns the one now chosen."""
    ui.avatar(icon, box.centre, box.h)
    for arrow, step, side in (("back", -1, box.cut_left(30)[0]), ("next", 1, box.cut_right(30)[0])):
        tip = "Previous avatar" if step < 0 else "Next avatar"
        if ui.flat_button(f"{id}/{arrow}", side.centred(30, 44), colour=colour, icon=arrow, tip=tip):
            return (icon + step) % len(theme.AVATARS)
    return icon


class NameDialog:
    """Asks for a name, and for an avatar if it is given one to start from."""

    def __init__(
        self,
        title: str,
        text: str,
        verb: str,
        done: Callable[[str, int], None],
        name: str = "",
        icon: int | None = None,
    ) -> None:
        self._title, self._text, self._verb, self._done, self._icon = title, text, verb, done, icon
        self._name = TextBuffer(name, limits.NAME_LENGTH)
        self._name.select_all()

    def __call__(self, ui: Ui) -> bool:
        with ui.dialog("name", self._title, 560, 300) as dialog:
            text, rest = dialog.box.cut_top(50, 8)
            ui.paragraph(self._text, text, colour=theme.MUTED, fit=True)
            row = rest.cut_top(60)[0]
            if self._icon is not None:
                chooser, row = row.cut_left(126, 12)
                self._icon = avatar_chooser(ui, "name/avatar", chooser, self._icon, theme.INK)
            edit = ui.field(
                "name/text", row.inset(0, 5), self._name, "Name", style=theme.HEADING, default=True
            )
            try:
                name, problem = checked_name(self._name.text), ""
            except Refusal as refusal:
                name, problem = "", refusal.error
            button = rest.cut_bottom(52)[0].cut_right(200)[0]
            if (ui.button("name/ok", button, self._verb, disabled=problem) or edit) and name:
                self._done(name, self._icon or 0)
                return False
        return not dialog.dismissed


class QuitQuestion:
    def __init__(self, app: "App") -> None:
        self._app = app

    def __call__(self, ui: Ui) -> bool:
        text = (
            "This computer is the host, so the game stops for everyone in the room. They will be told. "
            "It is saved, and you can resume it when you open Parlour again."
        )
        answer = ui.ask("quit", "Stop hosting and quit?", text, ["Quit", "Keep hosting"], danger=True)
        if answer == 0:
            self._app.quit_unless_busy()
        return answer is None
