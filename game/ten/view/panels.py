"""The panels around the table: the score, the bids or the contract, and the last trick."""

from collections.abc import Sequence

from game.ten.cards import SUIT_NAMES
from game.ten.rules import ALL_POINTS, Deal, Pair, Play, points_needed, team_of, trick_points
from game.ten.view import art
from game.ten.view.scene import Scene, bid_label, shortened
from game.ui import theme
from game.ui.box import Box
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui

SCORE = Box(24, 80, 244, 142)
CONTRACT = Box(1012, 80, 244, 142)
LAST_TRICK = Box(1012, 556, 244, 140)


def draw_score(ui: Ui, scene: Scene) -> None:
    totals, target = scene.table.totals, scene.house.target
    lines = tuple(
        (team, scene.team_name(team), round(ui.ease(("ten total", team), totals[team], 0.5)))
        for team in scene.teams
    )
    ui.repeat(("ten score", target, lines), lambda: _draw_score(ui, target, lines))


def _draw_score(ui: Ui, target: int, lines: Sequence[tuple[int, str, int]]) -> None:
    ui.panel(SCORE)
    head, body = SCORE.inset(18, 8).cut_top(32)
    ui.text(f"First to {target}", head.cut_right(66)[1], theme.display(19), INK, fit=True)
    for (team, name, total), row in zip(lines, body.rows(2), strict=True):
        badge, rest = row.cut_left(28, 10)
        art.draw_team(ui, team, badge.centre, 30)
        words, below = rest.cut_top(30)
        width = ui.text(str(total), words, theme.HEADING, theme.RED if total < 0 else INK, "right")
        ui.text(name, words.cut_right(width + 6)[1], theme.STRONG, INK, fit=True)
        art.draw_progress(ui, below.cut_top(11)[0], total / target, team)


def draw_bidding(ui: Ui, scene: Scene, deal: Deal) -> None:
    ui.panel(CONTRACT)
    head, body = CONTRACT.inset(18, 8).cut_top(30)
    ui.text("Bids so far", head, theme.display(19), INK)
    first = deal.bids[0][0] if deal.bids else deal.turn
    for step, row in enumerate(body.rows(4)):
        seat = (first + step) % 4
        said = ", ".join([bid_label(bid) for bidder, bid in deal.bids if bidder == seat][-3:])
        if seat == deal.bidder:
            ui.rect(row.inset(-8, 0), theme.GOLD, 12)
        art.draw_team(ui, team_of(seat), (row.x + 9, row.cy), 20)
        width = ui.text(said or "–", row, theme.STRONG, INK if said else MUTED, "right")
        ui.text(scene.short_name(seat), row.cut_left(26)[1].cut_right(width + 6)[1], theme.CAPTION, INK)


def draw_contract(ui: Ui, scene: Scene, deal: Deal, taken: Pair) -> None:
    have = round(ui.ease("ten taken", taken[deal.bidding_team], 0.5))
    whose = "Your" if deal.bidder == scene.table.seat else f"{scene.short_name(deal.bidder or 0, 10)}’s"
    key = "ten contract", deal.bidder, deal.contract, deal.trump, taken, have, whose
    ui.repeat(key, lambda: _draw_contract(ui, deal, taken, have, whose))


def _draw_contract(ui: Ui, deal: Deal, taken: Pair, have: int, whose: str) -> None:
    ui.panel(CONTRACT)
    top, bottom = CONTRACT.inset(16, 12).cut_top(76, 6)
    medal, words = top.cut_left(74, 12)
    art.draw_suit_medal(ui, deal.trump, medal.centre, 74)
    label = bid_label(deal.contract)
    title = f"Bid {label}" if label.isdigit() else label
    ui.text(title, words.cut_top(46)[0], theme.display(32), INK, fit=True)
    trump = "First lead is trump" if deal.trump is None else f"{SUIT_NAMES[deal.trump].title()} are trump"
    ui.text(trump, Box(words.x, words.y + 42, words.w + 10, 24), theme.STRONG, INK, fit=True)

    badge, rest = bottom.cut_left(26, 7)
    team, needed = deal.bidding_team, points_needed(deal.contract)
    progress, colour = f"{whose} bid: {have} of {needed} taken", INK
    if taken[team] >= needed:
        progress, colour = f"Bid made, with {have}", theme.FELT
    elif ALL_POINTS - taken[1 - team] < needed:
        progress, colour = f"Bid lost: {have} of {needed} taken", theme.RED
    elif ui.measure(f"{whose} bid: 00 of {needed} taken", theme.bold(14)) > rest.w:
        progress = f"{whose} bid: {have} of {needed}"
    art.draw_team(ui, team, badge.centre, 26)
    ui.text(progress, rest.cut_top(22)[0], theme.STRONG, colour, fit=True)
    art.draw_progress(ui, Box(rest.x, rest.y + 24, rest.w, 11), have / needed, team)


def draw_last_trick(ui: Ui, scene: Scene, deal: Deal, trick: Sequence[Play]) -> None:
    winner = deal.winning(trick)[0] if trick else 0
    shown = tuple(trick), winner, scene.short_name(winner)
    ui.repeat(("ten last trick", shown), lambda: _draw_last_trick(ui, *shown))


def _draw_last_trick(ui: Ui, trick: Sequence[Play], winner: int, name: str) -> None:
    ui.panel(LAST_TRICK, theme.DARK)
    head, body = LAST_TRICK.inset(18, 8).cut_top(32, 8)
    width = ui.text("Last trick", head, theme.display(19))
    cells = body.cut_top(74)[0].columns(4, 6)
    if not trick:
        for cell in cells:
            ui.dashed(cell, theme.PLUM, 7)
        return
    outcome = f"{name} won {trick_points(trick) or 'it'}"
    ui.text(outcome, head.cut_left(width, 6)[1], theme.CAPTION, theme.HAZE, "right", fit=True)
    for (seat, card), cell in zip(trick, cells, strict=True):
        art.draw_small_card(ui, card, cell, seat == winner)


def draw_spectators(ui: Ui, scene: Scene) -> None:
    watchers = [
        shortened(member.name, 20)
        for member in scene.session.room.members.values()
        if member.online and member.id not in scene.table.seats
    ]
    if watchers:
        label = f"{len(watchers)} spectator{'s' * (len(watchers) > 1)}"
        box = ui.pill(label, (1256, 34), theme.NIGHT, icon="eye", height=42, align="right", border=theme.PLUM)
        named, others = watchers[:8], len(watchers[8:])
        tip = ", ".join(named) + f" and {others} more" * bool(others)
        ui.control("spectators", box, tip=tip, focusable=False)
