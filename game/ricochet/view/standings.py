"""Who has announced how many moves."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.ricochet.view.race import Race, moves_text
from game.ui import theme
from game.ui.box import Box
from game.ui.theme import CREAM, GOLD, INK, MUTED, SAND
from game.ui.ui import Ui

if TYPE_CHECKING:
    from game.app.session import Session

_PANEL = Box(996, 256, 260, 292)
_HEAD, _BODY = _PANEL.inset(12, 10).cut_top(38, 4)
_ROW, _GAP = 53, 6
_PLACES = ("In the lead", "Second place", "Third place")


class _Line(NamedTuple):
    player: int
    name: str
    length: int | None
    status: str
    leads: bool
    done: bool


def standings(ui: Ui, session: "Session", race: Race) -> None:
    room, ranking = session.room, race.ranking
    ui.panel(_PANEL)
    ui.text("This round" if race.result else "Best so far", _HEAD.inset(8, 0), theme.HEADING, INK)
    others = sorted(set(room.players) - ranking.keys(), key=lambda player: (player != session.me, player))
    players = [*ranking, *others]
    for index, row in ui.rows("ricochet/standings", _BODY, len(players), _ROW, _GAP):
        player = players[index]
        member, length = session.member(player), ranking.get(player)
        row = row.moved(0, (ui.ease(("ricochet/place", player), index, 0.25) - index) * (_ROW + _GAP))
        status = _status(session, race, player, None if length is None else index)
        if score := room.scores.get(player, 0):
            status += f" · {score} won"
        line = _Line(
            player, session.name(player), length, status, index == 0 and bool(ranking), player in race.done
        )
        key = "ricochet/standing", row, line, member.icon, member.bot, member.online
        ui.repeat(key, partial(_draw_line, ui, session, row, line))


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


def _draw_line(ui: Ui, session: "Session", row: Box, line: _Line) -> None:
    ui.rect(row, GOLD if line.leads else SAND)
    session.avatar(ui, line.player, (row.x + 30, row.cy), 42)
    if line.done:
        ui.circle((row.x + 45, row.cy + 14), 10, theme.FELT, CREAM, 1.5)
        ui.icon("check", (row.x + 45, row.cy + 14), 12)
    text = row.cut_left(59)[1].cut_right(42 if line.leads else 6)[1]
    tail = "" if line.length is None else f": {moves_text(line.length)}"
    if tail and ui.measure(line.name + tail, theme.STRONG) > text.w:
        tail = f": {line.length}"
    name = Box(text.x, text.y + 6, text.w - ui.measure(tail, theme.STRONG), 22)
    width = ui.text(line.name, name, theme.STRONG, INK)
    ui.text(tail, (text.x + width, name.y, text.w - width + 2, 22), theme.STRONG, INK)
    status = Box(text.x, text.y + 26, text.w, 20)
    ui.text(line.status, status, theme.CAPTION, INK if line.leads else MUTED, fit=True)
    if line.leads:
        ui.circle((row.right - 23, row.cy), 17, INK)
        ui.icon("crown", (row.right - 23, row.cy), 20, GOLD)
