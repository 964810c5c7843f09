"""Scores on paper: the reckoning after a deal, the sheet of all deals, and the final standing."""

from game.ten.cards import SUITS
from game.ten.messages import SheetLine
from game.ten.rules import PARTIE, Pair, is_made, team_of
from game.ten.view import art
from game.ten.view.scene import Scene, bid_label, signed
from game.ui import theme
from game.ui.box import Box
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui


def _made(line: SheetLine) -> bool:
    return is_made(line.bid, line.points[team_of(line.bidder)])


def _totals_before(scene: Scene, index: int) -> Pair:
    return scene.table.sheet[index - 1].totals if index else (0, 0)


def _reason(line: SheetLine, team: int, change: int) -> str:
    took, bidders = f"Took {line.points[team]}", team == team_of(line.bidder)
    if line.bid == PARTIE:
        return f"{took}: la partie is {'kept' if _made(line) else 'lost'}"
    if bidders:
        return (
            f"{took} on a bid of {line.bid}" if _made(line) else f"{took}, so the bid of {line.bid} is lost"
        )
    return (
        f"{took}, but past 400 only bids score" if line.points[team] and not change else f"{took} in defence"
    )


def draw_reckoning(ui: Ui, scene: Scene, line: SheetLine) -> bool:
    """Returns whether the player wants to go on."""
    began = ui.appeared("ten reckoning")
    box = Box(390, 196, 500, 286).moved(0, round(18 * (1 - ui.progress(began, 0.2))))
    ui.panel(box)
    head, body = box.inset(22, 16).cut_top(46, 10)
    art.draw_suit_medal(ui, SUITS.index(line.trump), (head.x + 22, head.cy), 44)
    title = f"{scene.does(line.bidder, 'make' if _made(line) else 'lose')} the bid"
    ui.text(title, head.cut_left(56)[1], theme.TITLE, INK, fit=True)
    before = _totals_before(scene, len(scene.table.sheet) - 1)
    button, body = body.cut_bottom(50, 12)
    for team, row in zip(scene.teams, body.rows(2, 6), strict=True):
        change = line.totals[team] - before[team]
        ui.panel(row, theme.ROW)
        badge, rest = row.inset(12, 8).cut_left(32, 10)
        art.draw_team(ui, team, badge.centre, 32)
        score, words = rest.cut_right(92, 6)
        name, reason = words.rows(2)
        ui.text(scene.team_name(team), name, theme.NAME, INK, fit=True)
        ui.text(_reason(line, team, change), reason, theme.CAPTION, MUTED, fit=True)
        counted = round(change * ui.progress(began + 0.15, 0.5))
        colour = theme.RED if change < 0 else theme.FELT if change else MUTED
        ui.text(signed(counted), score, theme.display(32), colour, "right", fit=True)
    return ui.button("ten continue", button.centred(220, 50), "Continue", default=True)


def draw_sheet(ui: Ui, scene: Scene, box: Box) -> None:
    """On paper. The latest deal is in view."""
    sheet = scene.table.sheet

    def columns(row: Box) -> tuple[Box, Box, list[Box]]:
        number, rest = row.inset(10, 0).cut_left(44)
        scores, contract = rest.cut_right(rest.w * 0.54, 8)
        return number, contract, scores.columns(2, 10)

    head, body = box.cut_top(32, 4)
    number, contract, scores = columns(head.cut_right(12)[1])
    ui.text("Deal", number, theme.STRONG, MUTED)
    ui.text("Bid", contract, theme.STRONG, MUTED)
    for team, cell in zip(scene.teams, scores, strict=True):
        art.draw_team(ui, team, (cell.right - 11, cell.cy), 24)
        ui.text(scene.team_name(team), cell.cut_right(28)[1], theme.STRONG, INK, "right", fit=True)
    if not sheet:
        playing = scene.table.deal is not None
        note = "Each deal is written here when it ends." if playing else "No deal was played to its end."
        ui.text(note, body, theme.BODY, MUTED, "centre")
    for index, row in ui.rows("ten sheet", body, len(sheet), 38, 4, reveal=len(sheet) - 1):
        line, before = sheet[index], _totals_before(scene, index)
        row = row._replace(w=body.w - 12)
        ui.panel(row, theme.ROW)
        ui.control(f"ten sheet/{index}", row)
        number, contract, scores = columns(row)
        ui.text(str(index + 1), number, theme.STRONG, MUTED)
        art.draw_team(ui, team_of(line.bidder), (contract.x + 11, contract.cy), 22)
        art.draw_suit(ui, SUITS.index(line.trump), (contract.x + 38, contract.cy), 24)
        outcome = f"{bid_label(line.bid)}, took {line.points[team_of(line.bidder)]}"
        ui.icon("check" if _made(line) else "close", (contract.x + 64, contract.cy), 18, _ink(_made(line)))
        ui.text(outcome, contract.cut_left(80)[1], theme.STRONG, INK, fit=True)
        for team, cell in zip(scene.teams, scores, strict=True):
            total, change = cell.cut_right(58, 4)
            gain = line.totals[team] - before[team]
            ui.text(signed(gain), change, theme.CAPTION, _ink(gain >= 0), "right")
            ui.text(str(line.totals[team]), total, theme.display(20), INK, "right", fit=True)


def _ink(good: bool) -> str:
    return theme.FELT if good else theme.RED


def draw_standing(ui: Ui, scene: Scene, box: Box) -> None:
    """The end of the game: both teams, and the sheet below them."""
    teams, paper = box.cut_top(116, 20)
    winners = scene.session.room.winners
    for team, cell in zip(scene.teams, teams.columns(2, 20), strict=True):
        members = [member for seat in (team, team + 2) if (member := scene.member(seat))]
        won = any(member.id in winners for member in members)
        ui.panel(cell, theme.CHOSEN if won else theme.DARK)
        ink = INK if won else theme.CREAM
        faces, words = cell.inset(18, 14).cut_left(140, 12)
        for index, member in enumerate(members):
            centre = faces.x + 38 + 64 * index, faces.cy + 4
            scene.session.avatar(ui, member.id, centre, 76, theme.CREAM)
            if won:
                ui.sprite("crown", Box.around((centre[0], centre[1] - 42), 36), angle=20 * index - 10)
        name, total = words.cut_top(30)
        art.draw_team(ui, team, (name.x + 12, name.cy), 24)
        ui.text(scene.team_name(team), name.cut_left(32)[1], theme.NAME, ink, fit=True)
        counted = ui.ease(("ten final", team), scene.table.totals[team], 0.5, start=0)
        ui.text(str(round(counted)), total, theme.display(52), ink)
    paper = paper.cut_bottom(5)[1]
    ui.panel(paper)
    draw_sheet(ui, scene, paper.inset(18, 12))
