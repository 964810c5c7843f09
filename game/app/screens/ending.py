"""The end lobby: the podium, the evening's scoreboard, and what to play next."""

from itertools import groupby
from math import sin
from random import Random
from typing import TYPE_CHECKING

from game.app.contract import GameView
from game.app.screens import players
from game.app.screens.picker import only_owner
from game.ui import theme
from game.ui.box import Box
from game.ui.motion import linear, overshoot
from game.ui.theme import GOLD, HAZE, INK
from game.ui.ui import Ui
from net import requests

if TYPE_CHECKING:
    from game.app.screens.room import RoomScreen
    from game.app.session import Session

# For first, second and third: the place from the middle, the height and the colour.
_STEPS = ((0, 150, GOLD), (-1, 112, theme.SKY), (1, 84, theme.CORAL))
_STEP_WIDTH = 236
_FACES_ON_STEP = 3
_PAUSE = 1.2
_CONFETTI = (GOLD, theme.MINT, theme.CORAL, theme.SKY, theme.LILAC, theme.CREAM)
_CONFETTI_SECONDS = 3.2


def draw_ending(ui: Ui, screen: "RoomScreen") -> None:
    session = screen.session
    room, view = session.room, session.view
    began = ui.appeared("ending")
    ui.remember("ending/sound", lambda: _announce(session))
    screen.leave_button(ui)
    ui.text(room.game.title if room.game else "", (157, 22, 239, 40), theme.display(30), fit=True)
    ui.text("Solo play" if session.solo else f"Room {room.code}", (157, 62, 239, 24), theme.BODY, HAZE)
    players.scoreboard(ui, session, Box(24, 112, 372, 579 if session.solo else 348), with_scores=view.podium)
    if not session.solo:
        session.chat.draw(ui, Box(24, 482, 372, 214))
    for drop, colour in ((4, "#B4562E"), (0, "#FFD373")):
        verdict = view.verdict() or _verdict(session)
        ui.text(verdict, (420, 26 + drop, 836, 64), theme.display(50), colour, "centre", fit=True)
    if view.podium:
        has_extra = type(view).ending is not GameView.ending
        _draw_podium(ui, session, Box(420, 100, 836, 392 if has_extra else 460), began)
    view.ending(ui, Box(420, 506, 836, 96) if view.podium else Box(420, 116, 836, 480))
    # Someone still pressing the game's keys must not start the next one by accident.
    settled = ui.now >= began + _PAUSE
    if not settled:
        ui.wake(began + _PAUSE - ui.now)
    why = only_owner(session, "choose what comes next")
    if why:
        ui.text("The owner chooses what comes next", (420, 620, 290, 68), theme.BODY, HAZE, fit=True)
    if ui.button("to-lobby", (720, 620, 260, 73), "Change game", theme.PLUM, style=theme.TITLE, disabled=why):
        session.send(requests.PlayAgain())
    if ui.button(
        "again", (996, 620, 260, 73), "Play again", icon="restart", disabled=why, default=settled and not why
    ):
        session.send(requests.Restart())
    if room.winners:
        _draw_confetti(ui, Box(420, 0, 836, 600), began)


def _announce(session: "Session") -> bool:
    lost = session.room.winners and not set(session.local) & set(session.room.winners)
    session.play("lose" if lost and session.me in session.room.players else "fanfare")
    return True


def _verdict(session: "Session") -> str:
    winners = session.room.winners
    names = sorted((session.name(winner) for winner in winners), key=lambda name: name != "You")
    names = [players.brief(name) for name in names]
    if not names:
        return "No winner this time"
    if len(names) == 1:
        return "You win!" if names == ["You"] else f"{names[0]} wins!"
    return f"{names[0]} and {names[1]} win!" if len(names) == 2 else f"{len(names)} players share the win!"


def _draw_podium(ui: Ui, session: "Session", box: Box, began: float) -> None:
    room = session.room

    def standing(player: int) -> tuple[bool, int]:
        return player not in room.winners, -room.scores.get(player, 0)

    ranked = sorted(
        {*room.players, *room.winners, *(p for p, score in room.scores.items() if score)}, key=standing
    )
    groups = [list(group) for _, group in groupby(ranked, standing)][: len(_STEPS)]
    middle = box.cx + (_STEP_WIDTH + 10) / 2 * (len(groups) == 2)
    ui.glow((middle, box.bottom - 220), 210, GOLD, 0.3)
    ui.panel((box.x + 30, box.bottom - 16, box.w - 60, 12), theme.toy(theme.WOOD, 6))
    for rank, (group, (side, height, colour)) in enumerate(zip(groups, _STEPS, strict=False)):
        shown = ui.progress(began + 0.25 * (len(groups) - 1 - rank), 0.5, overshoot)
        x = middle + side * (_STEP_WIDTH + 10) - _STEP_WIDTH / 2
        step = Box(x, box.bottom - 16 - height + (1 - shown) * (height + 190), _STEP_WIDTH, height + 40)
        with ui.clipped(box.cut_bottom(16)[1]):
            ui.panel(step, theme.Skin(colour, 18, shine=True))
            place = str(rank + 1) if room.winners or groups[1:] else "="
            ui.text(place, (step.x, step.y + 6, step.w, 46), theme.display(40), INK, "centre")
            score = room.scores.get(group[0], 0)
            points = f"{round(score * ui.progress(began + 0.5, 0.5))} point{'s' * (abs(score) != 1)}"
            ui.text(points, (step.x, step.y + 50, step.w, 26), theme.NAME, INK, "centre")
            _draw_group(ui, session, step, group, crowned=group[0] in room.winners)


def _draw_group(ui: Ui, session: "Session", step: Box, group: list[int], crowned: bool) -> None:
    faces = group[:_FACES_ON_STEP]
    size = min(116 if crowned else 96, (step.w - 6) / len(faces) - 4)
    for cell, player in zip(step.columns(len(faces)), faces, strict=True):
        centre = (cell.cx, step.y - 36 - size / 2)
        session.avatar(ui, player, centre, size, theme.CREAM)
        if crowned:
            ui.sprite(
                "crown", Box.around((centre[0] + size * 0.2, centre[1] - size * 0.58), size * 0.5), angle=16
            )
        if len(group) <= _FACES_ON_STEP:
            ui.text(
                session.name(player),
                (cell.x + 3, step.y - 32, cell.w - 6, 28),
                theme.NAME,
                align="centre",
                fit=True,
            )
    if len(group) > _FACES_ON_STEP:
        ui.text(f"{len(group)} players", (step.x, step.y - 32, step.w, 28), theme.NAME, align="centre")


def _draw_confetti(ui: Ui, box: Box, began: float) -> None:
    share = ui.progress(began + 0.4, _CONFETTI_SECONDS, linear)
    if not 0 < share < 1:
        return
    random = Random(1)
    with ui.faded(4 * (1 - share)):
        for piece in range(30):
            x, speed, delay = random.uniform(box.x, box.right), random.uniform(1, 1.6), random.uniform(0, 0.3)
            y = ui.screen.y - 20 + (share - delay) * speed * box.h
            if y < box.bottom:
                sway = sin(share * 12 + piece)
                ui.rect(
                    (x + 18 * sway, y, 10, 4 + round(8 * abs(sway))), _CONFETTI[piece % len(_CONFETTI)], 2
                )
