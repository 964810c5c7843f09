"""Each seat's avatar and name plate."""

from functools import partial

from game.ten.cards import SUIT_NAMES, suit_of
from game.ten.rules import SEATS, Deal, partner_of, team_of
from game.ten.view import art
from game.ten.view.scene import BOTTOM, LEFT, TOP, Scene, bid_label
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui

_AVATARS = ((76, 650), (160, 345), (640, 56), (1120, 345))
_SIZE = 96
_PLATE = theme.Skin(theme.NIGHT, 16, theme.PLUM, shadow=4)
_ACTIVE_PLATE = _PLATE._replace(border=theme.GOLD)


def draw_plates(ui: Ui, scene: Scene, deal: Deal, turn: int | None) -> None:
    """`turn` is the seat that the table is waiting for."""
    for seat in SEATS:
        member, active = scene.member(seat), seat == turn
        bid = deal.contract if seat == deal.bidder and not deal.bidding else 0
        shown = seat, scene.name(seat), _status(scene, deal, seat, active), active, bid
        face = member and (member.id, member.icon, member.bot, member.online)
        ui.repeat(("ten plate", scene.place(seat), face, shown), partial(_draw_plate, ui, scene, *shown))


def _draw_plate(ui: Ui, scene: Scene, seat: int, name: str, status: str, active: bool, bid: int) -> None:
    place, member = scene.place(seat), scene.member(seat)
    centre = x, y = _AVATARS[place]
    beside = place in (BOTTOM, TOP)
    room = 104 if place == BOTTOM else 190 if beside else 144
    width = min(room, max(84, ui.measure(name, theme.display(20)), ui.measure(status, theme.CAPTION)))
    plate = Box(x + 30, y - 29, width + 74, 58) if beside else Box.around((x, y + 70), width + 58, 56)
    if not beside:
        # A long name grows away from the cards.
        plate = plate.moved(max(0, plate.w / 2 - 66) * (-1 if place == LEFT else 1), 0)
    if beside:
        ui.panel(plate, _ACTIVE_PLATE if active else _PLATE)
    if active:
        ui.circle(centre, _SIZE / 2 + 7, theme.translucent(theme.GOLD, 0.4))
    if member:
        scene.session.avatar(ui, member.id, centre, _SIZE, theme.GOLD if active else theme.CREAM)
    else:
        ui.circle(centre, _SIZE / 2, theme.DUSK, theme.PLUM, 4)
        ui.icon("people", centre, 40, theme.HAZE)
    if not beside:
        ui.panel(plate, _ACTIVE_PLATE if active else _PLATE)
    inside = plate.cut_left(24 if beside else 10)[1].cut_right(8)[1]
    badge, words = inside.cut_left(28, 8)
    art.draw_team(ui, team_of(seat), badge.centre, 26)
    top, bottom = words.inset(0, 6).rows(2)
    ui.text(name, top, theme.display(20), fit=True)
    ui.text(status, bottom, theme.CAPTION, theme.GOLD if active else theme.HAZE, fit=True)
    if bid:
        side = -1 if place in (LEFT, TOP) else 1
        at = (x + side * 42, y - 34)
        ui.pill(bid_label(bid), at, art.TEAM_COLOURS[team_of(seat)], border=theme.INK)


def _status(scene: Scene, deal: Deal, seat: int, active: bool) -> str:
    member, mine = scene.member(seat), scene.table.seat
    if member is None or not member.online:
        return "Offline" if member else "Waiting"
    if active:
        return "To bid" if deal.bidding else "To play" if deal.trick else "To lead"
    if deal.bidding and seat in deal.passed:
        return "Passed"
    if deal.trick and deal.trick[0][0] == seat:
        return f"Led {SUIT_NAMES[suit_of(deal.trick[0][1])]}"
    if mine is not None and seat == partner_of(mine):
        return "Your partner"
    if deal.over:
        return "Deal over"
    count = scene.table.cards_held(seat)
    return f"{count} card{'s' * (count != 1)}"
