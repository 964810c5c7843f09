"""The room's settings, and the form that is made from the options that a game declares."""

from math import ceil
from typing import TYPE_CHECKING

from game.app.screens.picker import only_owner
from game.ui import theme
from game.ui.box import Box
from game.ui.editing import TextBuffer
from game.ui.ui import Ui
from net.messages import Refusal
from net.requests import ChangeSettings
from net.settings import MAX_OPTION_TEXT, UNLIMITED, Choice, Duration, Option, OptionValue

if TYPE_CHECKING:
    from game.app.session import Session

_DURATIONS = (
    *(Duration("rounds", count) for count in (1, 2, 3, 5, 8, 10, 15, 20)),
    *(Duration("victories", count) for count in (1, 2, 3, 5, 10)),
    UNLIMITED,
)
_COLUMNS = 3
_CELL_HEIGHT = 137


def _cell(ui: Ui, box: Box, title: str, caption: str, divided: bool) -> Box:
    """Draws a setting's title and caption, and returns the place for its control."""

    def draw() -> None:
        if divided:
            ui.fill((box.x - 19, box.y + 6, 2, 92), theme.SAND)
        ui.text(title, box.cut_top(30)[0], theme.display(19), theme.INK, fit=True)
        ui.paragraph(caption, box.cut_top(84)[1], theme.CAPTION, theme.MUTED, fit=True)

    ui.repeat(("setting", box, title, caption), draw)
    return Box(box.x, box.y + 35, box.w, 44)


def room_form(ui: Ui, session: "Session", box: Box) -> None:
    ui.panel(box)
    settings, why = session.room.settings, only_owner(session, "change the settings")
    first, second, third = Box(box.x + 24, box.y + 13, box.w - 48, box.h - 18).columns(_COLUMNS, 36)
    alone = "Solo play is closed to the network. Host a room to play with others." * session.solo
    public = settings.visibility == "public"
    shown = "Shown to everyone on this network" if public else "Only people with the code can join"
    place = _cell(ui, first, "Visibility", "Nobody else can join solo play" if alone else shown, False)
    if ui.segmented("visibility", place, ("Unlisted", "Public"), public, disabled=alone or why) != public:
        session.send(ChangeSettings(visibility="unlisted" if public else "public"))
    _duration(ui, session, second, why)
    late = settings.late_join
    caption = "Latecomers can come in" if late else "The door shuts during a game"
    place = _cell(ui, third, "Join after start", caption, True)
    if (
        ui.switch("late-join", place, late, "Allowed" if late else "Not allowed", disabled=alone or why)
        != late
    ):
        session.send(ChangeSettings(late_join=not late))


def _duration(ui: Ui, session: "Session", box: Box, why: str) -> None:
    game, current = session.room.game, session.room.settings.duration
    unit = game.round_name if game else "round"
    steps = list(_DURATIONS)
    if current.kind != "unlimited":
        steps = sorted({*steps[:-1], current}, key=lambda step: (step.kind, step.count)) + steps[-1:]
    index = steps.index(UNLIMITED if current.kind == "unlimited" else current)
    caption = {
        "rounds": f"Ends after that many {unit}s",
        "victories": f"Ends when someone wins {current.count}",
        "unlimited": "Until the game or the owner ends it",
    }[current.kind]
    place = _cell(ui, box, "Duration", caption, True)
    labels = [_duration_label(step, unit) for step in steps]
    why = why or ("" if game else "Choose a game first.")
    if (chosen := ui.stepper("duration", place, labels, index, disabled=why, wrap=True)) != index:
        session.send(ChangeSettings(duration=steps[chosen]))


def _duration_label(duration: Duration, unit: str) -> str:
    if duration.kind == "rounds":
        return f"{duration.count} {unit}{'s' * (duration.count != 1)}"
    return f"First to {duration.count}" if duration.kind == "victories" else "No limit"


def options_form(ui: Ui, session: "Session", box: Box, options: tuple[Option, ...]) -> None:
    lines = ceil(len(options) / _COLUMNS)
    box = box.cut_top(min(box.h, lines * (_CELL_HEIGHT + 4) + 28))[0]
    ui.panel(box)
    why = only_owner(session, "change the options")
    for index, cell in ui.rows("options", box.inset(6, 14), len(options), _CELL_HEIGHT, 0, columns=_COLUMNS):
        option = options[index]
        value = session.room.settings.options.get(option.key, option.default)
        place = _cell(ui, cell.inset(18, 2), option.label, option.help, index % _COLUMNS > 0)
        chosen = _option(ui, f"option/{option.key}", place, option, value, why)
        if chosen != value:
            session.send(ChangeSettings(options={option.key: chosen}))


def _option(ui: Ui, id: str, box: Box, option: Option, value: OptionValue, why: str) -> OptionValue:
    if isinstance(option.default, bool):
        on = ui.switch(id, box, bool(value), "On" if value else "Off", disabled=why)
        return value if on == bool(value) else on
    if not option.choices:
        return _typed_option(ui, id, box, option, value, why)
    choices = list(option.choices)
    if all(choice.value != value for choice in choices):
        # Set by a script, between two of the form's steps.
        place = sum(_is_less(choice.value, value) for choice in choices)
        choices.insert(place, Choice(value, str(value)))
    labels, index = [choice.label for choice in choices], [choice.value for choice in choices].index(value)
    widest = max(ui.measure(label, theme.bold(17)) for label in labels)
    if isinstance(value, str) and (widest + 16) * len(labels) < box.w:
        return choices[ui.segmented(id, box, labels, index, disabled=why)].value
    return choices[ui.stepper(id, box, labels, index, disabled=why)].value


def _is_less(one: OptionValue, other: OptionValue) -> bool:
    return not isinstance(one, str) and not isinstance(other, str) and one < other


def _typed_option(ui: Ui, id: str, box: Box, option: Option, value: OptionValue, why: str) -> OptionValue:
    """Sent as it is typed, whenever it is valid."""
    buffer = ui.remember(id, lambda: TextBuffer(limit=MAX_OPTION_TEXT))
    if ui.focus != id:
        buffer.text = str(value)
    edit = ui.field(id, box, buffer, icon="pencil", disabled=why)
    if not (edit.changed or edit):
        return value
    try:
        return option.check(buffer.text if isinstance(option.default, str) else _number(buffer.text))
    except Refusal as refusal:
        if edit:
            ui.toast(refusal.error.replace(option.key, option.label, 1), "warning", theme.CORAL)
        return value


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
