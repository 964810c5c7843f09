"""The level browser: packs on the left, and the chosen pack's levels as thumbnails."""

from game.ui import theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from game.vault.messages import Card
from game.vault.progress import Progress
from game.vault.view.cards import counted, draw_level, draw_tick
from game.vault.view.shelf import Row, Shelf

_COLUMNS = 4
_CARD_HEIGHT = 182
_TURN_PACK = (
    Action("vault.previous-pack", "Previous pack", ("ctrl+pageup",), ("lb",)),
    Action("vault.next-pack", "Next pack", ("ctrl+pagedown",), ("rb",)),
)


class Browser:
    def __init__(self, shelf: Shelf, progress: Progress) -> None:
        self.open = False
        self._shelf = shelf
        self._progress = progress
        self._pack = ""
        self._current = ""
        self._reveal: int | None = None

    def show(self, map: str, pack: str, number: int) -> None:
        self.open, self._current, self._pack, self._reveal = True, map, pack, number - 1

    def draw(self, ui: Ui, refusal: str) -> Card | None:
        """The level chosen, if any. `refusal` says why this player cannot choose."""
        shelf = self._shelf
        with ui.dialog("vault/browser", "Levels", 1216, 672) as dialog:
            side, main = dialog.box.cut_left(256, 20)
            row = shelf.row(self._pack) or next(iter(shelf.rows), None)
            chosen = None
            if row is None:
                shelf.fetch()
                if shelf.ready:
                    ui.text("The host has no levels.", dialog.box, theme.HEADING, MUTED, "centre")
                else:
                    ui.spinner(dialog.box.centre, 44, theme.PLUM)
            else:
                self._draw_packs(ui, side, row)
                self._draw_head(ui, Box(main.x, main.y - 52, main.w - 56, 38), row)
                chosen = self._draw_levels(ui, main, row, refusal)
        self.open = not dialog.dismissed and chosen is None
        return chosen

    def _turn_to(self, ui: Ui, row: Row) -> None:
        self._pack, self._reveal = row.pack.name, None
        ui.play("click")
        ui.wake()

    def _draw_packs(self, ui: Ui, box: Box, current: Row) -> None:
        rows, best = self._shelf.rows, self._progress.known.best_moves
        place = rows.index(current)
        if (turn := ui.which(_TURN_PACK)) is not None:
            self._turn_to(ui, rows[(place + turn * 2 - 1) % len(rows)])
        for index, cell in ui.rows("vault/packs", box, len(rows), 62, reveal=place):
            row = rows[index]
            touch = ui.control(f"vault/pack/{row.pack.name}", cell, row.pack.title)
            fill = theme.mix(theme.SAND, theme.WHITE, 0.4) if touch.hovered else theme.SAND
            ui.rect(cell, theme.GOLD if row is current else fill, 14, INK if row is current else None)
            top, below = cell.inset(14, 7).cut_top(26)
            won, total = row.won(best), row.pack.count
            if won == total:
                draw_tick(ui, (top.right - 9, top.cy), 11)
            ui.text(row.pack.title, top.cut_right(24 if won == total else 0)[1], theme.LABEL, INK, fit=True)
            width = ui.text(f"{won:,} of {total:,}", below, theme.bold(14), INK, "right")
            bar = (below.x, below.cy - 4, below.w - max(60, width + 8), 8)
            ui.bar(bar, won / max(1, total), theme.FELT, theme.CREAM)
            if touch:
                self._turn_to(ui, row)

    def _draw_head(self, ui: Ui, box: Box, row: Row) -> None:
        button, title = box.cut_right(190, 12)
        ui.text(row.pack.title, title, theme.HEADING, MUTED)
        if not row.complete:
            ui.bar(button.centred(button.w - 20, 8), row.listed / row.pack.count, theme.PLUM, theme.SAND)
        elif row.pack.count > 3 * _COLUMNS and ui.flat_button(
            "vault/first-unwon", button, "First not yet won", icon="down", fill=theme.SAND
        ):
            best = self._progress.known.best_moves
            waiting = (
                n for n, card in row.cards.items() if card.fingerprint not in best and not card.problem
            )
            self._reveal = min(waiting, default=row.pack.count - 1)
            ui.set_focus(f"vault/level/{self._reveal}")

    def _draw_levels(self, ui: Ui, box: Box, row: Row, refusal: str) -> Card | None:
        chosen, shown, may_paint = None, [], True
        id, count = f"vault/levels/{row.pack.name}", row.pack.count
        for index, cell in ui.rows(id, box, count, _CARD_HEIGHT, 10, columns=_COLUMNS, reveal=self._reveal):
            shown.append(index)
            card = row.cards.get(index)
            why = (card.problem or refusal) if card else "This level is on its way."
            first = index == (self._reveal or 0)
            touch = ui.control(
                f"vault/level/{index}", cell, card.title if card else "", disabled=why, default=first
            )
            if touch:
                ui.play("click")
                chosen = card
            if cell.bottom > box.y and cell.y < box.bottom:
                # One new thumbnail a frame keeps scrolling smooth.
                may_paint &= not self._draw_card(ui, cell, index, card, touch.hovered and not why, may_paint)
        self._shelf.fetch(row, shown, (row, *self._shelf.rows))
        return chosen

    def _draw_card(self, ui: Ui, box: Box, index: int, card: Card | None, lit: bool, may_paint: bool) -> bool:
        current = card is not None and card.map == self._current
        ui.rect(
            box, theme.GOLD if current else theme.WHITE if lit else theme.SAND, 14, INK if current else None
        )
        picture, words = box.inset(6).cut_top(124, 2)
        title, note = words.inset(6, 0).cut_top(24)
        ui.text(f"{index + 1}. {card.title if card else ''}", title, theme.bold(17), INK)
        if card and card.problem:
            ui.rect(picture, theme.CREAM, 10, theme.RED)
            ui.paragraph(
                card.problem, picture.inset(9, 6), theme.semibold(14), INK, valign="middle", fit=True
            )
            ui.icon("warning", (note.x + 8, note.cy), 16, theme.RED)
            ui.text("Cannot be played", note.cut_left(21)[1], theme.bold(14), theme.RED)
            return False
        painted = draw_level(ui, card, picture, may_paint)
        best = self._progress.best(card.fingerprint) if card else None
        if best is not None:
            draw_tick(ui, (picture.right - 14, picture.y + 14))
            ui.text(f"Best: {counted(best, 'move')}", note, theme.bold(14), INK if current else theme.FELT)
        elif card and card.level:
            heroes = len(card.level.heroes)
            about = f"by {card.author}" if card.author else "1 hero" if heroes == 1 else f"{heroes} heroes"
            ui.text(about, note, theme.semibold(14), INK if current else MUTED)
        return painted
