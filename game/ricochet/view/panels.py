"""The panels on either side of the board."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from game.ricochet.rules import ROBOTS, Move
from game.ricochet.view import art, keys, trail
from game.ricochet.view.race import Race, moves_text
from game.ui import theme
from game.ui.box import Box
from game.ui.theme import CREAM, GOLD, HAZE, INK, MUTED, SAND
from game.ui.ui import Ui

if TYPE_CHECKING:
    from game.app.session import Session

MOVES = Box(24, 84, 260, 420)
BUTTONS = Box(24, 526, 260, 56)
PICKER = Box(24, 602, 260, 94)
CLOCK = Box(996, 24, 260, 216)
STANDINGS = Box(996, 256, 260, 292)
DONE = Box(996, 567, 260, 47)
GOAL = Box(996, 628, 260, 68)

HURRY_SECONDS = 10
_PLACES = ("In the lead", "Second place", "Third place")


def move_list(
    ui: Ui, title: str, moves: Sequence[Move], current: int, advice: str, cheer: bool
) -> int | None:
    """Returns how many moves to keep, if a row is clicked."""
    ui.panel(MOVES)
    head, body = MOVES.inset(14, 12).cut_top(38, 12)
    ui.text(title, head.inset(6, 0).cut_right(40)[1], theme.HEADING, INK, fit=True)
    trail.badge(ui, len(moves), (head.right - 24, head.cy), 38)
    gap = 6 if len(moves) <= 7 else 4
    height = max(27, min(50, (body.h - 66 + gap) // max(1, len(moves)) - gap))
    rows = (
        body.cut_top(min(len(moves) * (height + gap) - gap, body.h - 66))[0] if moves else body.cut_top(-6)[0]
    )
    clicked = None
    if moves:
        for index, row in ui.rows(
            "ricochet/moves", rows, len(moves), height, gap, reveal=max(0, current - 1)
        ):
            touch = ui.control(f"ricochet/move/{index + 1}", row, focusable=False)
            fill = GOLD if index + 1 == current else theme.EDGE if touch.hovered else SAND
            with ui.faded(1 if index < current else 0.45):
                _move_row(ui, row, index + 1, moves[index], fill)
            if touch:
                clicked = index + 1
    note = Box(body.x, rows.bottom + 6, body.w, 60)
    if cheer:
        ui.rect(note, theme.MINT)
    else:
        ui.dashed(note)
    ui.paragraph(
        advice, note.inset(10, 5), theme.semibold(16), INK if cheer else MUTED, "centre", "middle", fit=True
    )
    if not moves:
        _first_steps(ui, body.cut_top(84)[1])
    return clicked


def _move_row(ui: Ui, row: Box, number: int, move: Move, fill: str) -> None:
    robot, direction = move
    ui.rect(row, fill, min(14, row.h / 2 - 2))
    trail.badge(ui, number, (row.x + 24, row.cy), min(26, row.h - 4))
    art.robot(ui, robot, (row.x + 67, row.cy + row.h * 0.05), min(38, row.h * 0.86))
    ui.text(f"{art.NAMES[robot]} {direction}", (row.x + 94, row.y, 100, row.h), theme.bold(17), INK)
    art.arrow(ui, direction, (row.right - 22, row.cy), min(24, row.h - 6), INK)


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
        labels = [label for action in actions if (label := ui.key_label(action))]
        x = cell.cx - (sum(ui.cap_width(label) + 5 for label in labels) - 5) / 2
        for label in labels:
            width = ui.cap_width(label)
            ui.panel((x, cell.y + 8, width, 26), theme.Skin(SAND, 7, lip=theme.EDGE, lip_height=4))
            ui.text(label, (x, cell.y + 8, width, 26), theme.bold(15), INK, "centre")
            x += width + 5
        ui.text(meaning, (cell.x, cell.y + 42, cell.w, 24), theme.semibold(16), MUTED, "centre", fit=True)


def picker(ui: Ui, picked: int) -> int:
    ui.panel(PICKER, theme.DARK)
    for robot, cell in enumerate(PICKER.inset(8, 6).columns(ROBOTS, 4)):
        touch = ui.control(f"ricochet/pick/{robot}", cell, art.NAMES[robot], focusable=False)
        if robot == picked:
            ui.rect(cell, theme.PLUM, 12, GOLD)
        elif touch.hovered:
            ui.rect(cell, theme.DUSK, 12)
        art.robot(ui, robot, (cell.cx, cell.y + 29), 36)
        shoulder = {(picked + 1) % ROBOTS: keys.NEXT_ROBOT, (picked - 1) % ROBOTS: keys.PREVIOUS_ROBOT}
        if action := shoulder.get(robot) if ui.inputs.device == "pad" else keys.PICKS[robot]:
            ui.keycap(action, (cell.cx, cell.y + 64))
        if touch:
            ui.play("toggle")
            picked = robot
    return picked


def ring(ui: Ui, left: float, whole: float, colour: str) -> tuple[float, float]:
    """The clock's panel and ring. Returns the ring's centre."""
    centre = CLOCK.cx, CLOCK.y + 94
    ui.panel(CLOCK, theme.DARK)
    ui.circle(centre, 76, None, theme.PLUM, 14)
    if left > 0 and whole > 0:
        ui.arc(centre, 69, min(1, left / whole), colour, 14)
        ui.wake(min(left % 1 + 0.001, max(0.125, whole / 120)))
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


def standings(ui: Ui, session: "Session", race: Race) -> None:
    room, ranking = session.room, race.ranking
    ui.panel(STANDINGS)
    head, body = STANDINGS.inset(12, 10).cut_top(38, 4)
    ui.text("This round" if race.result else "Best so far", head.inset(8, 0), theme.HEADING, INK)
    others = sorted(set(room.players) - ranking.keys(), key=lambda player: (player != session.me, player))
    players = [*ranking, *others]
    for index, row in ui.rows("ricochet/standings", body, len(players), 53, 6):
        player = players[index]
        place = ui.ease(("ricochet/place", player), index, 0.25)
        row = row.moved(0, (place - index) * 59)
        length, leads = ranking.get(player), index == 0 and bool(ranking)
        ui.rect(row, GOLD if leads else SAND)
        session.avatar(ui, player, (row.x + 30, row.cy), 42)
        if player in race.done:
            ui.circle((row.x + 45, row.cy + 14), 10, theme.FELT, CREAM, 1.5)
            ui.icon("check", (row.x + 45, row.cy + 14), 12)
        text = row.cut_left(59)[1].cut_right(42 if leads else 6)[1]
        tail = "" if length is None else f": {moves_text(length)}"
        if tail and ui.measure(session.name(player) + tail, theme.STRONG) > text.w:
            tail = f": {length}"
        name = Box(text.x, text.y + 6, text.w - ui.measure(tail, theme.STRONG), 22)
        width = ui.text(session.name(player), name, theme.STRONG, INK)
        ui.text(tail, (text.x + width, name.y, text.w - width + 2, 22), theme.STRONG, INK)
        status = _status(session, race, player, None if length is None else index)
        if score := room.scores.get(player, 0):
            status += f" · {score} won"
        ui.text(status, (text.x, text.y + 26, text.w, 20), theme.CAPTION, INK if leads else MUTED, fit=True)
        if leads:
            ui.circle((row.right - 23, row.cy), 17, INK)
            ui.icon("crown", (row.right - 23, row.cy), 20, GOLD)


def _status(session: "Session", race: Race, player: int, place: int | None) -> str:
    member = session.member(player)
    if place is not None:
        if race.result and place == 0:
            return "Winner"
        return _PLACES[place] if place < len(_PLACES) else f"Place {place + 1}"
    if not member.online:
        return "Away"
    if member.bot and race.practice:
        return "Sitting out"
    return "No route" if race.result or player in race.done else "Still trying…"


def goal(ui: Ui, robot: int) -> None:
    ui.panel(GOAL, theme.DARK)
    art.robot(ui, robot, (GOAL.x + 36, GOAL.cy + 2), 42)
    art.arrow(ui, "right", (GOAL.x + 73, GOAL.cy), 22, HAZE)
    art.goal(ui, robot, (GOAL.x + 106, GOAL.cy), 40)
    text = f"Get {art.NAMES[robot]} to the starred {art.SHAPES[robot]}"
    ui.paragraph(
        text, GOAL.cut_left(132)[1].inset(0, 10).cut_right(6)[1], theme.STRONG, valign="middle", fit=True
    )
