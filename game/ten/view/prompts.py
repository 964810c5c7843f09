"""What the table asks of the player, in the middle of the felt: a bid, a seat, an approval."""

from math import ceil

from game.ten import messages as wire
from game.ten.rules import PARTIE, PASS, Deal, partner_of
from game.ten.view.scene import Scene, bid_label
from game.ten.view.seats import draw_seat_buttons
from game.ui import theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui

PASS_KEY = Action("ten.pass", "Pass", ("p",), ("lb",))

_PLACE_NAMES = ("bottom", "left", "top", "right")
_BANNER = (640, 470)
_PICKER = Box(430, 240, 420, 250)


def draw_banner(ui: Ui, text: str, mine: bool = False, icon: str = "") -> None:
    """Gold when the player is to act."""
    if mine:
        box = Box.around(_BANNER, ui.measure(text, theme.display(20)) + 58, 38)
        ui.panel(box, theme.toy(theme.GOLD, 19))
        ui.text(text, box, theme.display(20), INK, "centre")
    else:
        border = theme.MINT if icon == "hint" else None
        ui.pill(
            text, _BANNER, theme.NIGHT, icon=icon, style=theme.BODY, height=38, border=border, max_width=700
        )


def pick_bid(ui: Ui, scene: Scene, deal: Deal, advice: wire.Suggestion | None) -> int | None:
    box = _PICKER.moved(0, round(14 * (1 - ui.progress(ui.appeared("ten picker"), 0.16))))
    ui.panel(box)
    head, body = box.inset(18, 14).cut_top(32, 6)
    width = ui.text("Your bid", head, theme.HEADING, INK)
    if deal.bidder is None:
        standing = "Nobody has bid yet"
    elif deal.bidder == partner_of(deal.turn):
        standing = f"Your partner holds {bid_label(deal.contract)}"
    else:
        standing = f"{scene.short_name(deal.bidder)} holds {bid_label(deal.contract)}"
    ui.text(standing, head.cut_left(width, 10)[1], theme.STRONG, MUTED, "right")
    grid, body = body.cut_top(106, 6)
    cells = [cell for row in grid.rows(2, 6) for cell in row.columns(6, 6)]
    advised, chosen = advice.bid if advice else None, None
    for bid, cell in zip(scene.house.bids, cells, strict=False):
        partie = bid == PARTIE
        if ui.button(
            f"bid/{bid}",
            cell,
            "All" if partie else str(bid),
            theme.MINT if bid == advised else theme.CORAL if partie else theme.GOLD,
            disabled=f"A bid must beat {bid_label(deal.contract)}." * (bid <= deal.contract),
            tip="La partie: take all 100 points and score 500, or give 500 away." * partie,
            style=theme.display(21),
            sound="",
        ):
            chosen = bid
    if not scene.house.partie and ui.flat_button("ten rules", cells[-1], icon="help", tip="How to play"):
        scene.session.show_help()
    button, note = body.cut_top(48, 2)
    colour = theme.MINT if advised == PASS else theme.PLUM
    if ui.button("bid/0", button, "Pass", colour, default=True, sound="") or ui.pressed(PASS_KEY):
        chosen = PASS
    if ui.focus_visible:
        ui.keycap(PASS_KEY, (button.right - 12, button.cy - 1), "right")
    hint = advice.why if advice else "A bid is the points that you and your partner promise to take."
    ui.caption(
        hint, note.moved(0, 3), theme.semibold(14), theme.FELT if advice else MUTED, "hint" if advice else ""
    )
    return chosen


def draw_pause(ui: Ui, scene: Scene) -> None:
    session, vacant = scene.session, scene.vacant
    box = Box.around((640, 330), 560, 104 + 62 * len(vacant))
    ui.panel(box)
    ui.control("ten pause", box, focusable=False)
    head, body = box.inset(20, 14).cut_top(38, 6)
    ui.icon("pause", (head.x + 12, head.cy), 24, INK)
    ui.text("The deal is paused", head.cut_left(34)[1], theme.HEADING, INK)
    note, body = body.cut_bottom(28, 4)
    for seat, row in zip(vacant, body.rows(len(vacant), 6), strict=False):
        ui.panel(row, theme.ROW)
        buttons, words = row.inset(12, 7).cut_right(220, 8)
        what = f"The {_PLACE_NAMES[scene.place(seat)]} seat is empty"
        if scene.member(seat):
            what = f"{scene.short_name(seat)} has lost the connection"
        ui.text(what, words, theme.bold(17), INK, fit=True)
        draw_seat_buttons(ui, scene, seat, buttons, "pause")
    left = session.room.time_left
    if session.me in scene.table.claims.asking:
        ui.caption("Waiting for the owner to let you sit", note, theme.CAPTION, MUTED, "clock")
    elif left:
        ui.wake(left % 1)
        ui.caption(
            f"A bot steps in after {ceil(left)} s, unless someone sits", note, theme.CAPTION, MUTED, "clock"
        )


def ask_owner(ui: Ui, scene: Scene, player: int, seat: int) -> bool | None:
    """Whether the owner lets this person take the seat, once they have answered."""
    name, member = scene.session.member(player).name, scene.member(seat)
    if member and member.bot:
        text = f"{name} would like to play in place of {member.name}."
    else:
        text = f"{name} would like the free seat. Someone who saw another hand in this deal has gone, so "
        text += "make sure that this is not the same person under a new name."
    answer = ui.ask(f"ten approve {player}", "Let them sit?", text, ["Let them sit", "Not now"])
    return None if answer is None else answer == 0
