"""How to play, in pictures."""

from game.app.contract import HelpPage
from game.ten.cards import BY_NAME, named, points, suit_of
from game.ten.rules import DEFENCE_CAP, House
from game.ten.view import art
from game.ten.view.hand import in_order
from game.ten.view.scene import signed
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui


def _cards_and_points(ui: Ui, box: Box) -> None:
    top, bottom = box.inset(24).cut_top(200, 10)
    for card, cell in zip(named(["♠A", "♡10", "♣5"]), top.columns(3), strict=True):
        art.draw_card(ui, card, (cell.cx, cell.y + 70), 96)
        ui.pill(f"{points(card)} points", (cell.cx, cell.y + 166), theme.GOLD, style=theme.LABEL, height=32)
    caption, row = bottom.cut_top(30, 6)
    ui.text("From lowest to highest", caption, theme.CAPTION, theme.HAZE, "centre")
    for card, cell in zip(range(10, 20), row.columns(10, 3), strict=True):
        art.draw_small_card(ui, card, cell)


def _bidding(ui: Ui, box: Box) -> None:
    top, bottom = box.inset(24).cut_top(140)
    for icon, (said, cell) in enumerate(zip(("50", "Pass", "Pass", "55"), top.columns(4), strict=True)):
        ui.avatar(icon, (cell.cx, cell.y + 38), 68, ring=theme.CREAM)
        art.draw_team(ui, icon % 2, (cell.cx + 26, cell.y + 62), 24)
        fill = theme.GOLD if said == "55" else theme.PLUM if said == "Pass" else theme.CREAM
        ui.pill(said, (cell.cx, cell.y + 102), fill, style=theme.display(20), height=34)
    hand = in_order(named(["♠7", "♠A", "♡6", "♡10", "♡Q", "♡K", "♡A", "♣8", "♣9", "♢J"]))
    for index, card in enumerate(hand):
        offset, long = index - 4.5, suit_of(card) == suit_of(BY_NAME["♡A"])
        centre = bottom.cx + offset * 34, bottom.y + 76 + offset**2 - 14 * long
        art.draw_card(ui, card, centre, 74, offset * 3, "legal" if long else "plain")
    ui.text("A long, high suit and an ace: worth about 70", bottom.cut_bottom(14)[0], align="centre")


def _tricks(ui: Ui, box: Box) -> None:
    head, body = box.inset(24, 16).cut_top(40)
    art.draw_suit_medal(ui, suit_of(BY_NAME["♡A"]), (head.cx - 80, head.cy), 36)
    ui.text("Hearts are trump", head.cut_left(head.w / 2 - 54)[1], theme.LABEL)
    examples = (("♣9 ♣K ♠A ♣10", "♣K", "The highest club wins"), ("♣A ♣5 ♡6 ♣J", "♡6", "Any trump beats it"))
    for (trick, winner, lesson), row in zip(examples, body.rows(2), strict=True):
        cards, words = row.cut_left(290, 10)
        for card, cell in zip(named(trick.split()), cards.columns(4), strict=True):
            wins = card == BY_NAME[winner]
            art.draw_card(ui, card, (cell.cx, cell.cy + 8), 66, look="legal" if wins else "plain")
            if wins:
                ui.sprite("crown", Box.around((cell.cx, cell.cy - 46), 32))
        ui.paragraph(lesson, words.moved(0, 8), valign="middle")


def _scoring(ui: Ui, box: Box) -> None:
    for taken, cell in zip((75, 55), box.inset(24).rows(2, 16), strict=True):
        ui.rect(cell, theme.CREAM, 16)
        head, bar, result = cell.inset(18, 10).rows(3)
        ui.text(f"The Stars bid 60 and take {taken}", head, theme.LABEL, theme.INK)
        track = bar.centred(bar.w, 16)
        art.draw_progress(ui, track, taken / 100, 0)
        ui.fill((track.x + track.w * 0.6 - 1.5, track.y - 7, 3, 30), theme.INK)
        for team, (score, half) in enumerate(
            zip(House().settle((0, 0), 0, 60, taken), result.columns(2), strict=True)
        ):
            art.draw_team(ui, team, (half.x + 16, half.cy), 30)
            colour = theme.RED if score < 0 else theme.FELT
            ui.text(signed(score), half.cut_left(40)[1], theme.display(28), colour)


def _advice(ui: Ui, box: Box) -> None:
    for index, name in enumerate(("♠8", "♣6", "♣10", "♢Q")):
        look: art.Look = ("dim", "legal", "advised", "dim")[index]
        centre = box.cx + (index - 1.5) * 80, box.y + (226, 196, 180, 226)[index]
        art.draw_card(ui, BY_NAME[name], centre, 96, (index - 1.5) * 4, look)
    tip = "Your partner is winning: add points."
    ui.pill(tip, (box.cx, box.y + 56), theme.NIGHT, icon="hint", height=38, border=theme.MINT)


def pages(house: House, suggest_key: str) -> list[HelpPage]:
    scoring = (
        "Bidders who reach their bid score all that they took. If they fall short, they lose the bid from "
        "their score.\n\nThe other team scores what it took"
        + (
            f", unless it already has {DEFENCE_CAP}: from there it must win bids to score."
            if house.cap
            else "."
        )
        + f"\n\nThe first team to {house.target} wins."
        + " “La partie” promises all 100 points, for 500 to you or to them." * house.partie
    )
    return [
        HelpPage(
            "Win the cards that count",
            "You and the player opposite are a team. Everyone gets ten cards. In each “trick”, all four "
            "play one card, and the best card takes them all.\n\n"
            "Only aces, tens and fives are worth points: 100 in each deal. Mind your tens, for a jack, "
            "queen or king beats them.",
            _cards_and_points,
        ),
        HelpPage(
            "Bid for the right to name trump",
            "In turn, promise how many points your team will take, from 50 to 100, or pass for good. Each "
            "bid must beat the last.\n\nWhen three have passed, the one who is left leads, and the suit of "
            "that first card is trump. If nobody bids, the last player must take it at 50.",
            _bidding,
        ),
        HelpPage(
            "Take tricks",
            "Follow the suit that was led if you can. If you cannot, play any card.\n\nThe highest trump "
            "takes the trick, or else the highest card of the suit led. Its winner leads to the next.",
            _tricks,
        ),
        HelpPage("Keep your promise", scoring, _scoring),
        HelpPage(
            "Play like a regular",
            "The cards that you may play are raised. Click one, or choose it with the arrows.\n\nAs the "
            "bidder, lead high trumps to draw out the others’. Give tens and fives to your partner’s "
            f"tricks.\n\nNot sure? Suggest ({suggest_key}) shows what the best bot would do, and why.",
            _advice,
        ),
    ]
