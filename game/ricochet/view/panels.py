"""The panels on either side of the board."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from game.ricochet.rules import ROBOTS, Move
from game.ricochet.view import art, keys, trail
from game.ui import theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.theme import CREAM, GOLD, HAZE, INK, MUTED, SAND
from game.ui.ui import Ui

MOVES = Box(24, 84, 260, 420)
BUTTONS = Box(24, 526, 260, 56)
PICKER = Box(24, 602, 260, 94)
CLOCK = Box(996, 24, 260, 216)
DONE = Box(996, 567, 260, 47)
GOAL = Box(996, 628, 260, 68)

HURRY_SECONDS = 10
_ROWS = Box(38, 146, 232, 280)
_PICKER_CELLS = PICKER.inset(8, 6).columns(ROBOTS, 4)


def move_list(
    ui: Ui, title: str, moves: Sequence[Move], current: int, advice: str, cheer: bool
) -> int | None:
    """Returns how many moves to keep, if a row is clicked."""
    gap = 6 if len(moves) <= 7 else 4
    step = max(27 + gap, min(50 + gap, (_ROWS.h + gap) // max(1, len(moves))))
    rows = _ROWS.cut_top(min(len(moves) * step - gap, _ROWS.h))[0]
    paper = partial(
        _move_paper, ui, title, len(moves), Box(rows.x, rows.bottom + 6, rows.w, 60), advice, cheer
    )
    ui.repeat(("ricochet/paper", title, len(moves), advice, cheer), paper)
    if not moves:
        _first_steps(ui, _ROWS.moved(0, 84))
        return None
    top = max(0, current - 1) * step
    with ui.scroll(
        "ricochet/moves", rows, len(moves) * step - gap, reveal=(top, top + step - gap)
    ) as content:
        touch = ui.control("ricochet/moves", content, focusable=False)
        pointed = (
            min(len(moves), 1 + int((ui.mouse[1] - content.y) // step)) if touch.hovered or touch else None
        )

        def draw() -> None:
            for number, move in enumerate(moves, 1):
                row = Box(content.x, content.y + (number - 1) * step, content.w, step - gap)
                if row.bottom > rows.y and row.y < rows.bottom:
                    fill = GOLD if number == current else theme.EDGE if number == pointed else SAND
                    with ui.faded(1 if number <= current else 0.45):
                        look = row, number, move, fill
                        ui.repeat(("ricochet/move", look), partial(_move_row, ui, *look))

        ui.repeat(("ricochet/moves", tuple(moves), current, pointed, content), draw)
    return pointed if touch else None


def _move_paper(ui: Ui, title: str, count: int, note: Box, advice: str, cheer: bool) -> None:
    ui.panel(MOVES)
    head = MOVES.inset(20, 12).cut_top(38)[0]
    ui.text(title, head.cut_right(40)[1], theme.HEADING, INK, fit=True)
    trail.badge(ui, count, (head.right - 18, head.cy), 38)
    if cheer:
        ui.rect(note, theme.MINT)
    else:
        ui.dashed(note)
    ui.paragraph(
        advice, note.inset(10, 5), theme.semibold(16), INK if cheer else MUTED, "centre", "middle", fit=True
    )


def _move_row(ui: Ui, row: Box, number: int, move: Move, fill: str) -> None:
    robot, direction = move
    ui.rect(row, fill, min(14, row.h / 2 - 2))
    # Few sizes, since each new one has to be drawn afresh.
    roomy = row.h >= 40
    trail.badge(ui, number, (row.x + 24, row.cy), 26 if roomy else 23)
    art.robot(ui, robot, (row.x + 67, row.cy + 2), 36 if roomy else 24)
    ui.text(f"{art.NAMES[robot]} {direction}", (row.x + 94, row.y, 100, row.h), theme.bold(17), INK)
    art.arrow(ui, direction, (row.right - 22, row.cy), 22, INK)


def _first_steps(ui: Ui, box: Box) -> None:
    pad = ui.inputs.device == "pad"
    steps = (
        (
            (keys.PREVIOUS_ROBOT, keys.NEXT_ROBOT) if pad else keys.PICKS,
            "Pick a robot" + ", or click it" * (not pad),
        ),
        (keys.SLIDES, "Slide it" + ", or drag it" * (not pad)),
        ((keys.UNDO, keys.RESET), "Undo, or start again"),
    )
    for (actions, meaning), cell in zip(steps, box.cut_top(252)[0].rows(len(steps)), strict=True):
        labels = tuple(label for action in actions if (label := ui.key_label(action)))
        ui.repeat(("ricochet/step", labels, meaning), partial(_step, ui, cell, labels, meaning))


def _step(ui: Ui, cell: Box, labels: Sequence[str], meaning: str) -> None:
    x = cell.cx - (sum(ui.cap_width(label) + 5 for label in labels) - 5) / 2
    for label in labels:
        cap = Box(x, cell.y + 8, ui.cap_width(label), 26)
        ui.panel(cap, theme.Skin(SAND, 7, lip=theme.EDGE, lip_height=4))
        ui.text(label, cap, theme.bold(15), INK, "centre")
        x = cap.right + 5
    ui.text(meaning, (cell.x, cell.y + 42, cell.w, 24), theme.semibold(16), MUTED, "centre", fit=True)


def picker(ui: Ui, picked: int) -> int:
    ui.panel(PICKER, theme.DARK)
    shoulder = {(picked + 1) % ROBOTS: keys.NEXT_ROBOT, (picked - 1) % ROBOTS: keys.PREVIOUS_ROBOT}
    chosen = picked
    for robot, cell in enumerate(_PICKER_CELLS):
        touch = ui.control(f"ricochet/pick/{robot}", cell, art.NAMES[robot], focusable=False)
        action = shoulder.get(robot) if ui.inputs.device == "pad" else keys.PICKS[robot]
        look = robot, ui.key_label(action) if action else "", robot == picked, touch.hovered
        ui.repeat(("ricochet/pick", look), partial(_picker_cell, ui, *look))
        if touch:
            ui.play("toggle")
            chosen = robot
    return chosen


def _picker_cell(ui: Ui, robot: int, key: str, picked: bool, hovered: bool) -> None:
    cell = _PICKER_CELLS[robot]
    if picked:
        ui.rect(cell, theme.PLUM, 12, GOLD)
    elif hovered:
        ui.rect(cell, theme.DUSK, 12)
    art.robot(ui, robot, (cell.cx, cell.y + 29), 36)
    ui.keycap(key, (cell.cx, cell.y + 64))


def shortcut(ui: Ui, action: Action, button: Box) -> None:
    """Shows a button's key to those who are not using the mouse."""
    if ui.focus_visible:
        ui.keycap(action, (button.right - 10, button.cy - 2), "right")


def ring(ui: Ui, left: float, whole: float, colour: str) -> tuple[float, float]:
    """The clock's panel and ring. Returns the ring's centre."""
    centre = CLOCK.cx, CLOCK.y + 94
    ui.panel(CLOCK, theme.DARK)
    ui.circle(centre, 76, None, theme.PLUM, 14)
    if left > 0 and whole > 0:
        ui.arc(centre, 69, min(1, ceil(left * 4) / 4 / whole), colour, 14)
        ui.wake(left % 1 + 0.001)
    return centre


def clock_caption(ui: Ui, text: str) -> None:
    ui.text(text, CLOCK.inset(12, 10).cut_bottom(28)[0], theme.bold(17), CREAM, "centre", fit=True)


def countdown(ui: Ui, left: float, whole: float, caption: str) -> None:
    hurry = left <= HURRY_SECONDS
    x, y = ring(ui, left, whole, theme.CORAL if hurry else GOLD)
    number = Box.around((x, y - 9), 112, 64)
    ui.text(str(ceil(left)), number, theme.display(54), theme.CORAL if hurry else CREAM, "centre", fit=True)
    ui.text(
        "second" + "s" * (ceil(left) != 1),
        Box.around((x, y + 31), 100, 22),
        theme.semibold(16),
        HAZE,
        "centre",
    )
    clock_caption(ui, caption)


def goal(ui: Ui, robot: int) -> None:
    ui.panel(GOAL, theme.DARK)
    art.robot(ui, robot, (GOAL.x + 36, GOAL.cy + 2), 42)
    art.arrow(ui, "right", (GOAL.x + 73, GOAL.cy), 22, HAZE)
    art.goal(ui, robot, (GOAL.x + 106, GOAL.cy), 40)
    text = f"Get {art.NAMES[robot]} to the starred {art.SHAPES[robot]}"
    ui.paragraph(
        text, GOAL.cut_left(132)[1].inset(0, 10).cut_right(6)[1], theme.STRONG, valign="middle", fit=True
    )
