"""What a win looks like: confetti and a card over the board, and the review at the end of a game."""

from collections.abc import Sequence
from math import sin
from typing import Literal, NamedTuple

from game.ui import theme
from game.ui.box import Box
from game.ui.motion import linear, overshoot
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from game.vault.level import Role
from game.vault.messages import Card
from game.vault.progress import Victory
from game.vault.view.attempt import Attempt
from game.vault.view.board.effects import CONFETTI
from game.vault.view.cards import counted, draw_level, draw_tick, level_title
from game.vault.view.heroes import HEROES
from game.vault.view.party import Party

# The heroes cheer first, and a key that is still being tapped cannot skip the card.
CARD_DELAY = 0.8
_CONFETTI_SECONDS = 2.2
_CONFETTI_PIECES = 20
_REVIEWED = 8

Choice = Literal["next", "again", "browse"]


class Won(NamedTuple):
    card: Card
    moves: int


def _draw_confetti(ui: Ui, box: Box, began: float) -> None:
    age = ui.progress(began, _CONFETTI_SECONDS, linear)
    if not 0 < age < 1:
        return
    with ui.clipped(box), ui.faded(4 * (1 - age)):
        for piece in range(_CONFETTI_PIECES):
            x = box.x + box.w * (piece + 0.5) / _CONFETTI_PIECES + 14 * sin(age * 9 + piece)
            y = box.y - 160 * (piece * 0.618 % 1) + box.h * age * (0.9 + piece * 0.37 % 0.5)
            mark = HEROES[Role(piece % len(Role))].mark
            ui.sprite(mark, Box.around((x, y), 16 + piece % 2 * 6), CONFETTI[piece * 2 % len(CONFETTI)])


def _record(victory: Victory) -> str:
    moves, best = counted(victory.moves, "move"), victory.best_before
    if best is None:
        return f"Won in {moves}"
    if victory.moves < best:
        return f"Won in {moves}: a new best, down from {best:,}!"
    return (
        f"Won in {moves}, equal to your best"
        if victory.moves == best
        else f"Won in {moves}. Your best is {best:,}"
    )


def draw_victory(ui: Ui, board: Box, party: Party, attempt: Attempt, victory: Victory) -> Choice | None:
    choice: Choice | None = None
    began = attempt.won_at + CARD_DELAY
    arrival = ui.progress(began, 0.3, overshoot)
    if ui.now >= began:
        card = board.centred(540, 214).moved(0, 20 + round(40 * (1 - arrival)))
        choice = _draw_card(ui, card, party, attempt, victory)
    _draw_confetti(ui, board, attempt.won_at + 0.2)
    return choice


def _draw_card(ui: Ui, card: Box, party: Party, attempt: Attempt, victory: Victory) -> Choice | None:
    ui.control("vault/victory", card, focusable=False)
    ui.panel(card)
    for role, across in zip(attempt.field.level.cast, (-88, 88, -160, 160), strict=False):
        ui.sprite(HEROES[role].sprite, Box.around((card.cx + across, card.y - 24), 112))
    ui.circle((card.cx, card.y), 42, theme.GOLD, INK, 3)
    ui.icon("trophy", (card.cx, card.y), 48, INK)
    title, body = card.inset(24, 18).cut_top(28)[1].cut_top(46)
    record, buttons = body.cut_top(30, 16)
    load = attempt.load
    ui.text(
        "Pack complete!" if load.number == load.total > 1 else "Level complete!",
        title,
        theme.QUESTION,
        INK,
        "centre",
    )
    ui.text(_record(victory), record, theme.bold(19), theme.FELT, "centre", fit=True)
    if not party.owns:
        waiting = "Well played, everyone." if load.last else f"Waiting for {party.owner_name} to go on…"
        ui.text(waiting, buttons, theme.BODY, MUTED, "centre")
        return None
    onward, others = buttons.cut_right(210, 12)
    again, browse = others.columns(2, 10)
    if ui.button("vault/again", again, "Again", theme.PLUM, icon="restart", style=theme.LABEL):
        return "again"
    if ui.button("vault/levels", browse, "Levels", theme.PLUM, icon="search", style=theme.LABEL):
        return "browse"
    label = "Finish" if load.last else "Next level"
    return "next" if ui.button("vault/onward", onward, label, icon="play", default=True) else None


def draw_review(ui: Ui, box: Box, won: Sequence[Won], cast: Sequence[Role], onward: Card | None) -> bool:
    """The heroes, over the last few levels that they won. Returns whether to go on with `onward`."""
    parade, panel = box.cut_top(132)
    chosen = False
    if onward:
        button, parade = parade.cut_right(330, 12)
        caption, button = button.centred(button.w, 98).cut_top(26, 8)
        ui.text(f"Next: {level_title(onward.title)}", caption, theme.NAME, theme.CREAM, "centre", fit=True)
        chosen = ui.button("vault/play-on", button, "Play on", theme.MINT, icon="play")
        if ui.appeared("vault/play-on") == ui.now and not ui.typing:
            ui.set_focus("vault/play-on")
    for role, cell in zip(cast, parade.centred(120 * len(cast), parade.h).columns(len(cast)), strict=True):
        ui.glow(cell.centre, 70, HEROES[role].colour, 0.35)
        ui.sprite(HEROES[role].sprite, cell.centred(150).moved(0, 6))
    _draw_won(ui, panel, won)
    return chosen


def _draw_won(ui: Ui, box: Box, won: Sequence[Won]) -> None:
    ui.panel(box.cut_bottom(5)[1])
    if not won:
        ui.text("The vault keeps its secrets for now.", box, theme.HEADING, MUTED, "centre")
        return
    head, grid = box.inset(18, 14).cut_top(30, 6)
    total = f"{counted(len(won), 'level')} won in {counted(sum(moves for _, moves in won), 'move')}"
    ui.text(total, head, theme.HEADING, INK, "centre")
    shown = won[-_REVIEWED:]
    lines = [shown] if len(shown) <= 4 else [shown[:4], shown[4:]]
    for line, strip in zip(
        lines, grid.centred(grid.w, min(grid.h, 200 * len(lines))).rows(len(lines), 6), strict=True
    ):
        cells = strip.centred(strip.w * len(line) / 4, strip.h).columns(len(line), 10)
        for (card, moves), cell in zip(line, cells, strict=True):
            caption, picture = cell.cut_bottom(26)
            draw_level(ui, card, picture)
            draw_tick(ui, (picture.right - 15, picture.y + 15), 11)
            tag = (picture.x + 6, picture.bottom - 17)
            ui.pill(counted(moves, "move"), tag, theme.CREAM, style=theme.bold(14), height=22, align="left")
            ui.text(level_title(card.title), caption, theme.bold(15), INK, "centre")
