"""What is written over a board: name tags, speech bubbles and people pointing."""

from dataclasses import dataclass
from typing import NamedTuple

from game.ui import theme
from game.ui.box import Box, Point
from game.ui.motion import linear
from game.ui.ui import Ui
from game.vault.level import Role, Spot, spot_name
from game.vault.view.board.picture import Grid
from game.vault.view.heroes import HEROES

_TAG = theme.bold(14)
_BUBBLE = theme.bold(15)
_BUBBLE_SKIN = theme.Skin(theme.CREAM, 14, theme.INK, 2)
_TAIL = f'<path d="M1 0L8 8L15 0Z" fill="{theme.INK}"/>'
_PING_SECONDS = 0.9
_PING_STAYS = 2.7
_MAX_PINGS = 8


class Tag(NamedTuple):
    name: str
    local: bool  # steered from this window


def kept_inside(box: Box, room: Box) -> Box:
    x, y = max(room.x, min(room.right - box.w, box.x)), max(room.y, min(room.bottom - box.h, box.y))
    return Box(x, y, box.w, box.h)


def draw_tag(ui: Ui, role: Role, tag: Tag, head: Point, room: Box) -> None:
    """The tag of a hero out of sight stays at the edge nearest to them."""
    look = HEROES[role]
    width = min(76, ui.measure(tag.name, _TAG))
    box = kept_inside(Box.around((head[0], head[1] - 11), width + 34, 22), room)
    fill, ink = (theme.GOLD, theme.INK) if tag.local else (theme.NIGHT, theme.CREAM)
    ui.rect(box, fill, 11, theme.INK if tag.local else look.colour, 1.5)
    ui.sprite(look.mark, Box.around((box.x + 14, box.cy), 13), theme.INK if tag.local else look.colour)
    ui.text(tag.name, (box.x + 24, box.y, width, box.h), _TAG, ink)


def draw_bubble(ui: Ui, text: str, tip: Point, room: Box, icon: int | None = None) -> None:
    """Above its tip, with the speaker's avatar if there is an icon."""
    lead = 0 if icon is None else 26
    width = min(300, ui.measure(text, _BUBBLE))
    height = min(80, ui.paragraph_height(text, width, _BUBBLE))
    wanted = Box(tip[0] - (width + lead) / 2 - 11, tip[1] - height - 17, width + lead + 22, height + 10)
    box = kept_inside(wanted, room)
    if box.y == wanted.y and box.x + 10 < tip[0] < box.right - 10:
        ui.svg(_TAIL, (tip[0] - 8, box.bottom - 1, 16, 9))
    ui.panel(box, _BUBBLE_SKIN)
    if icon is not None:
        ui.avatar(icon, (box.x + 17, box.cy), 22)
    ui.paragraph(text, (box.x + 11 + lead, box.y + 5, width, height), _BUBBLE, theme.INK, "centre")


@dataclass
class _Remark:
    spot: Spot
    text: str
    began: float
    ends: float
    icon: int | None = None


class Markers:
    def __init__(self) -> None:
        self.landmark: Spot | None = None  # a tile that a hint names
        self._remarks: dict[Role, _Remark] = {}
        self._pings: dict[int, _Remark] = {}

    def say(self, now: float, role: Role, spot: Spot, text: str) -> None:
        earlier = self._remarks.get(role)
        began = earlier.began if earlier and earlier.text == text else now
        self._remarks[role] = _Remark(spot, text, began, now + 1.4 + len(text) / 28)

    def hush(self, role: Role | None = None) -> None:
        self._remarks = {who: remark for who, remark in self._remarks.items() if role not in (None, who)}

    def speaks(self, role: Role) -> bool:
        return role in self._remarks

    def ping(self, now: float, player: int, icon: int, spot: Spot) -> None:
        self._pings.pop(player, None)
        self._pings[player] = _Remark(spot, "Here!", now, now + _PING_STAYS, icon)
        self._pings = dict(list(self._pings.items())[-_MAX_PINGS:])

    def draw(self, ui: Ui, grid: Grid, viewport: Box, room: Box) -> None:
        self._remarks = {role: remark for role, remark in self._remarks.items() if remark.ends > ui.now}
        self._pings = {player: ping for player, ping in self._pings.items() if ping.ends > ui.now}
        with ui.clipped(viewport.inset(-8)):
            for ping in self._pings.values():
                ring, centre = grid.art(ui).sprite("tile-ping"), grid.centre(ping.spot)
                ui.image(ring, centre)
                ripple = ui.progress(ping.began, _PING_SECONDS, linear)
                if ripple < 1:
                    ui.image(ring, centre, zoom=1 + round(ripple * 8) / 10, opacity=1 - ripple)
        if self.landmark:
            x, y = grid.centre(self.landmark)
            place = kept_inside(Box.around((x, y - grid.tile / 2 - 14), 76, 24), room).centre
            ui.pill(
                spot_name(self.landmark),
                place,
                theme.GOLD,
                icon="hint",
                style=_TAG,
                height=24,
                border=theme.INK,
            )
        for remark in (*self._pings.values(), *self._remarks.values()):
            ui.wake(remark.ends - ui.now)
            x, y = grid.centre(remark.spot)
            with ui.faded(ui.progress(remark.began, 0.1, fade=True)):
                draw_bubble(ui, remark.text, (x, y - grid.tile * 0.62), room, remark.icon)
