"""Choosing seats and bots at a small table: in the lobby, and from the menu during a game."""

from typing import get_args

from game.ten import messages as wire
from game.ten.rules import partner_of, team_of
from game.ten.view import art
from game.ten.view.scene import Scene
from game.ui import theme
from game.ui.box import Box
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from net.match import BotLevel

_LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)
_CARD = 268, 122


def draw_seating(ui: Ui, scene: Scene, box: Box) -> None:
    art.draw_table(ui, box.inset(70, 40))
    across, down = (box.w - _CARD[0]) / 2, (box.h - _CARD[1]) / 2 - 4
    for seat, (dx, dy) in enumerate([(0, down), (-across, 0), (0, -down), (across, 0)]):
        _draw_seat(ui, scene, seat, box.centred(*_CARD).moved(dx, dy))
    session, words = scene.session, box.centred(250, 100)
    watching = session.me in scene.table.claims.watchers
    note = "Partners sit opposite each other." + " You are watching." * watching
    if watching or session.room.playing or scene.table.seat is not None:
        ui.paragraph(note, words, align="centre", valign="middle")
        return
    ui.paragraph(
        f"{note} Pick a seat, or get one at the start.", words.moved(0, -24), align="centre", valign="middle"
    )
    if ui.button("ten watch", box.centred(150, 40).moved(0, 48), "Just watch", theme.PLUM, icon="eye"):
        session.send(wire.Stand())


def _draw_seat(ui: Ui, scene: Scene, seat: int, box: Box) -> None:
    session, member, team = scene.session, scene.expected(seat), team_of(seat)
    ui.panel(box, theme.CHOSEN if seat == scene.table.seat else theme.PAPER)
    top, buttons = box.inset(14, 11).cut_top(54, 6)
    face, words = top.cut_left(52, 10)
    if member:
        session.avatar(ui, member.id, face.centre, 52)
    else:
        ui.dashed(face.centred(52), MUTED, 25)
    badge, words = words.cut_right(30, 4)
    art.draw_team(ui, team, badge.centre, 30)
    name, below = words.inset(0, 3).rows(2)
    ui.text(session.name(member.id) if member else "Empty seat", name, theme.NAME, INK if member else MUTED)
    status = f"The {art.TEAM_NAMES[team]}"
    if member and not member.online:
        status = "Offline"
    elif member and not scene.member(seat):
        status = "Unless someone sits"
    ui.text(status, below, theme.CAPTION, MUTED)
    draw_seat_buttons(ui, scene, seat, buttons, "seat")


def draw_seat_buttons(ui: Ui, scene: Scene, seat: int, box: Box, prefix: str) -> None:
    """All that this player can do with a seat."""
    session, member, key = scene.session, scene.member(seat), f"{prefix}/{seat}"
    room, expected = session.room, scene.expected(seat)
    level = expected.bot if expected else None
    if seat == scene.table.seat:
        tip = "The deal pauses until someone takes your seat." * room.playing
        if ui.button(f"{key}/stand", box, "Stand up" if room.playing else "Just watch", theme.PLUM, tip=tip):
            session.send(wire.Stand())
        return
    if member and member.online and not level:
        mine = scene.table.seat
        role = "Taken" if mine is None else "Your partner" if seat == partner_of(mine) else "Your opponent"
        ui.rect(box, theme.SAND)
        ui.text(role, box, theme.STRONG, MUTED, "centre")
        return
    may_sit = not (room.playing and scene.table.seat is not None)
    sit, other = box.columns(2, 8) if room.is_owner and may_sit else (box, box)
    if may_sit:
        claims, why = scene.table.claims, ""
        if claims.held.get(session.me, seat) != seat:
            why = "You have seen another hand in this deal. Wait for the next one."
        elif claims.asking.get(session.me) == seat:
            why = "The owner has yet to answer."
        asks = level and room.playing and not room.is_owner and not claims.may_reclaim(session.me, seat)
        if ui.button(f"{key}/sit", sit, "Ask to sit" if asks else "Sit here", disabled=why):
            session.send(wire.Sit(seat, ask=True))
    if room.is_owner and level:
        following = _LEVELS[(_LEVELS.index(level) + 1) % len(_LEVELS)]
        tip = f"Change to the {following} level"
        if ui.button(f"{key}/bot", other, level.title(), theme.LILAC, icon="gear", tip=tip):
            session.send(wire.SeatBot(seat, following))
    elif room.is_owner and ui.button(f"{key}/bot", other, "Bot", theme.PLUM, icon="plus"):
        session.send(wire.SeatBot(seat))
