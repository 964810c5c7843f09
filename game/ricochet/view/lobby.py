"""The board's tab in the start lobby, and the rounds' recap in the end lobby."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.app.screens.picker import only_owner
from game.ricochet import messages
from game.ricochet.boards import STYLES, tidy_seed
from game.ricochet.options import LENGTHS
from game.ricochet.view import art
from game.ricochet.view.art import Grid
from game.ricochet.view.race import moves_text
from game.ui import theme
from game.ui.box import Box
from game.ui.editing import TextBuffer
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from net.requests import ChangeSettings
from net.settings import MAX_OPTION_TEXT, OptionValue

if TYPE_CHECKING:
    from game.app.session import Session


def board_tab(ui: Ui, session: "Session", box: Box, preview: messages.Preview | None) -> None:
    picture, form = box.cut_left(box.h - 8, 20)
    if preview:
        art.board(
            ui,
            Grid.around(ui, (picture.cx, picture.cy - 4), (picture.w - 18) / 16),
            preview.walls,
            preview.targets,
        )
        art.robot(ui, 0, (picture.cx, picture.cy - 2), 40)
    form = form.cut_bottom(5)[1]
    ui.panel(form)
    options, why = session.room.settings.options, only_owner(session, "change the board")
    mode, difficulty, style, seed = form.inset(22, 14).rows(4)
    rows: tuple[tuple[Box, str, str, dict[OptionValue, tuple[str, str]]], ...] = (
        (
            mode,
            "Mode",
            "practice",
            {False: ("Race", "Against the clock"), True: ("Practice", "No clock, with hints")},
        ),
        (
            difficulty,
            "Difficulty",
            "difficulty",
            {name: (name.capitalize(), _span(name)) for name in LENGTHS},
        ),
        (style, "Style", "style", {name: (each.label, each.about) for name, each in STYLES.items()}),
    )
    for row, title, key, choices in rows:
        values = list(choices)
        current = values.index(options[key]) if options.get(key) in values else 0
        place = _heading(ui, row, title, choices[values[current]][1])
        labels = [label for label, _ in choices.values()]
        if (chosen := ui.segmented(f"ricochet/{key}", place, labels, current, disabled=why)) != current:
            session.send(ChangeSettings(options={key: values[chosen]}))
    _seed(ui, session, seed, preview.seed if preview else "", why)


def _span(difficulty: str) -> str:
    lengths = LENGTHS[difficulty]
    return f"{lengths[0]} moves or more" if difficulty == "hard" else f"{lengths[0]} to {lengths[-1]} moves"


def _heading(ui: Ui, row: Box, title: str, about: str) -> Box:
    line = row.moved(0, 4).cut_top(32)[0]
    ui.text(title, line, theme.display(19), INK)
    ui.text(about, line.cut_left(100)[1], theme.CAPTION, MUTED, "right")
    return Box(row.x, row.y + 41, row.w, 46)


def _seed(ui: Ui, session: "Session", row: Box, drawn: str, why: str) -> None:
    typed = str(session.room.settings.options.get("seed", ""))
    button, place = _heading(ui, row, "Seed", "The same seed, the same board").cut_right(126, 10)
    buffer = ui.remember("ricochet/seed", lambda: TextBuffer(limit=MAX_OPTION_TEXT))
    if ui.focus != "ricochet/seed":
        buffer.text = typed
    if ui.field("ricochet/seed", place, buffer, drawn, icon="pencil", disabled=why).changed:
        text = "".join(each if each.isprintable() else " " for each in buffer.text)
        session.send(ChangeSettings(options={"seed": text}))
    if ui.button("ricochet/reshuffle", button, "Shuffle", theme.PLUM, icon="restart", disabled=why):
        session.send(ChangeSettings(options={"seed": ""}) if tidy_seed(typed) else messages.Reshuffle())


def recap(ui: Ui, session: "Session", box: Box, outcomes: Sequence[messages.Outcome]) -> None:
    shown = outcomes[-5:]
    strip = box.centred(min(box.w, 170 * len(shown) - 10), 76)
    for outcome, cell in zip(shown, strip.columns(len(shown), 10), strict=True):
        ui.panel(cell, theme.DARK)
        face, text = cell.inset(10, 8).cut_left(42, 8)
        title, length, best = text.rows(3)
        ui.text(f"Round {outcome.round}", title, theme.semibold(14), theme.HAZE)
        if outcome.winner is None:
            ui.icon("clock", face.centre, 30, theme.HAZE)
        else:
            session.avatar(ui, outcome.winner, face.centre, 42)
        ui.text("No route" if outcome.winner is None else moves_text(outcome.length), length, theme.bold(17))
        perfect = outcome.winner is not None and outcome.length == outcome.optimal
        note = "Perfect" if perfect else f"Shortest: {outcome.optimal}"
        ui.text(note, best, theme.semibold(14), theme.MINT if perfect else theme.HAZE)
