"""The editor's dialogs. Each draws itself, and returns whether it stays open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.app.keys import MENU
from game.ui import theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.editing import TextBuffer
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from game.vault.editor import keys, reshape, saving
from game.vault.editor.draft import Draft
from game.vault.files.reading import MAX_HINT, MAX_TITLE
from game.vault.level import MAX_SIDE, Direction
from game.vault.view.board.miniatures import draw_thumbnail

Dialog = Callable[[Ui], bool]
Deed = Callable[[], object]
Answers = dict[str, Deed | None]


class Command(NamedTuple):
    label: str
    icon: str
    run: Deed
    action: Action | None = None
    disabled: str = ""  # why


def question(title: str, text: str, answers: Answers, danger: bool = False) -> Dialog:
    """The first answer is the main one, and Escape gives the last."""

    def draw(ui: Ui) -> bool:
        answer = ui.ask(f"editor/ask/{title}", title, text, list(answers), danger)
        if answer is not None and (deed := list(answers.values())[answer]):
            deed()
        return answer is None

    return draw


def menu(commands: Callable[[], Sequence[Command]]) -> Dialog:
    def draw(ui: Ui) -> bool:
        listed = commands()
        rows = (len(listed) + 1) // 2
        with ui.dialog("editor/menu", "Level editor", 700, 96 + rows * 52) as dialog:
            cells = [cell for column in dialog.box.columns(2, 14) for cell in column.rows(rows, 6)]
            for command, cell in zip(listed, cells, strict=False):
                id, first = f"editor/menu/{command.label}", command is listed[0]
                touch = ui.control(id, cell, command.label, disabled=command.disabled, default=first)
                ui.rect(cell, theme.GOLD if touch.hovered and not command.disabled else theme.SAND)
                with ui.faded(0.45 if command.disabled else 1):
                    ui.icon(command.icon, (cell.x + 26, cell.cy), 22, INK)
                    ui.text(command.label, cell.cut_left(50)[1], theme.LABEL, INK)
                    if command.action:
                        ui.text(
                            ui.key_label(command.action), cell.inset(14, 0), theme.CAPTION, MUTED, "right"
                        )
                if touch or (command.action and not command.disabled and ui.pressed(command.action)):
                    ui.play("click")
                    command.run()
                    return False
            return not (dialog.dismissed or ui.pressed(MENU))

    return draw


def _labelled(ui: Ui, box: Box, label: str, remark: str = "") -> tuple[Box, Box]:
    """Where the control goes, and what is left below it."""
    line, box = box.cut_top(26, 4)
    width = ui.text(label, line, theme.LABEL, INK)
    ui.text(remark, line.cut_left(width, 12)[1], theme.CAPTION, MUTED)
    return box.cut_top(46, 14)


def details(draft: Draft) -> Dialog:
    hint = TextBuffer(draft.level.hint, MAX_HINT)

    def draw(ui: Ui) -> bool:
        with ui.dialog("editor/details", "Hint and players", 760, 350) as dialog:
            cell, rest = _labelled(ui, dialog.box, "Hint", "A nudge for the players")
            edit = ui.field("editor/hint", cell, hint, "Something heavy could hold that plate.", default=True)
            if edit.changed:
                draft.change(replace(draft.level, hint=hint.text.strip()), typing="hint")
            cell, rest = _labelled(ui, rest, "Players", "The fewest people who may start it")
            counts = range(1, max(1, len(draft.level.cast)) + 1)
            labels = ["Anyone, even alone" if count == 1 else f"At least {count}" for count in counts]
            chosen = min(draft.level.min_players, len(counts)) - 1
            count = 1 + ui.stepper("editor/players", cell.cut_left(340)[0], labels, chosen)
            if count != draft.level.min_players:
                draft.change(replace(draft.level, min_players=count))
            done = ui.button("editor/done", rest.cut_bottom(52)[0].cut_right(180)[0], "Done")
            return not (dialog.dismissed or done or edit)

    return draw


def resize(draft: Draft) -> Dialog:
    """Each edge is moved from the level as it was, so that going too far in loses nothing."""
    base, amounts = draft.level, dict.fromkeys(Direction, 0)
    result = base

    def draw(ui: Ui) -> bool:
        nonlocal result
        with ui.dialog("editor/resize", "Resize", 760, 440) as dialog:
            left, picture = dialog.box.cut_left(290, 22)
            foot, picture = picture.cut_bottom(52, 14)
            names = ("Top", "Right", "Bottom", "Left")
            for side, name, row in zip(Direction, names, left.cut_top(226)[0].rows(4, 10), strict=True):
                label, row = row.cut_left(90)
                ui.text(name, label, theme.LABEL, INK)
                steps = [step for step in (-1, 0, 1) if reshape.allowed_growth(result, side, step) == step]
                labels = [f"{amounts[side] + step:+}" if amounts[side] + step else "0" for step in steps]
                if step := steps[ui.stepper(f"editor/resize/{side.word}", row, labels, steps.index(0))]:
                    amounts[side] += step
                    result = base
                    for edge in sorted(amounts, key=lambda edge: -amounts[edge]):
                        result = reshape.resized(result, edge, amounts[edge])
            remark = (
                f"You can also drag the handles on the map. A level is at most {MAX_SIDE} tiles each way."
            )
            ui.paragraph(remark, left.cut_bottom(92)[0], theme.CAPTION, MUTED, valign="middle")
            ui.rect(picture, theme.NIGHT)
            draw_thumbnail(ui, result, picture.inset(12), ("resized", hash(result)))
            ui.text(f"{result.width} × {result.height} tiles", foot, theme.HEADING, INK)
            if ui.button("editor/resize/apply", foot.cut_right(180)[0], "Resize", default=True):
                draft.change(result)
                return False
            return not dialog.dismissed

    return draw


def save_as(suggested: str, folder: Path, save: Callable[[str, Path], None]) -> Dialog:
    name = TextBuffer(suggested or "My level", MAX_TITLE)
    name.select_all()

    def draw(ui: Ui) -> bool:
        with ui.dialog("editor/save-as", "Save the level", 680, 310) as dialog:
            cell, rest = _labelled(ui, dialog.box, "Name", "To put it in a pack, write Pack / Name")
            edit = ui.field("editor/name", cell, name, "Give it a name", default=True)
            path = saving.path_for(name.text, folder)
            foot, rest = rest.cut_bottom(52, 6)
            ui.paragraph(str(path), rest, theme.CAPTION, MUTED, fit=True)
            why = "" if name.text.strip(" /") else "Give it a name first."
            if ui.button(
                "editor/save-as/save", foot.cut_right(180)[0], "Save", icon="save", disabled=why
            ) or (edit and not why):
                save(name.text.strip(" /").rpartition("/")[2].strip(), path)
                return False
            return not dialog.dismissed

    return draw


_MOUSE = [
    ("Drag", "Use the tool"),
    ("Right click", "Pick"),
    ("Right drag", "Scroll"),
    ("Wheel", "Zoom"),
]
_KEYS: list[tuple[Sequence[Action], str]] = [
    (keys.CURSOR, "Move the cursor"),
    ((keys.USE,), "Use the tool; hold to paint"),
    ((keys.RUB_OUT,), "Erase"),
    ((keys.SAMPLE,), "Pick"),
    ((keys.PREVIOUS_ITEM, keys.NEXT_ITEM), "Go through the palette"),
    (keys.HEROES, "Heroes"),
    (tuple(keys.TOOLS.values()), "Tools"),
    ((keys.PREVIOUS_TOOL, keys.NEXT_TOOL), "Go through the tools"),
    ((keys.HOLLOW,), "Hollow rectangles"),
    ((keys.ZOOM_OUT, keys.ZOOM_IN, keys.ZOOM_FIT), "Zoom"),
    ((keys.STRETCH[Direction.RIGHT], keys.STRETCH[Direction.DOWN]), "Grow the level"),
    ((keys.UNDO, keys.REDO), "Undo, redo"),
    ((keys.PLAYTEST,), "Playtest, and back"),
    ((keys.WATCH,), "Show the solution"),
    ((MENU,), "Menu"),
]


def help_page(ui: Ui) -> bool:
    hints = [([key], meaning) for key, meaning in _MOUSE if ui.inputs.device != "pad"]
    for group, meaning in _KEYS:
        if caps := list(filter(None, map(ui.key_label, group))):
            hints.append((caps, meaning))
    rows = (len(hints) + 1) // 2
    with ui.dialog("editor/help", "Controls", 820, 130 + rows * 42) as dialog:
        foot, body = dialog.box.cut_bottom(24, 10)
        cells = [cell for column in body.columns(2, 20) for cell in column.rows(rows, 4)]
        for (caps, meaning), cell in zip(hints, cells, strict=False):
            ui.rect(cell, theme.SAND, 10)
            ui.text(meaning, cell.inset(12, 0), theme.BODY, INK)
            x = cell.right - 8
            for cap in reversed(caps):
                x -= ui.keycap(cap, (x, cell.cy), "right") + 3
        remark = "To reach the panels, move the cursor past the level’s edge."
        ui.text(remark, foot, theme.CAPTION, MUTED)
        return not (dialog.dismissed or ui.pressed(keys.HELP))
