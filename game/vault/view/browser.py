"""The level browser: packs on the left, and the chosen pack's levels as thumbnails."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import Surface

from game.ui import actions, theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.editing import copy_text
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from game.vault.messages import Card
from game.vault.progress import Progress
from game.vault.view.cards import counted, draw_level, draw_tick, level_title
from game.vault.view.shelf import Row, Shelf

_COLUMNS = 4
_CARD_HEIGHT = 188
_PACKS = Box(24, 84, 280, 607)
_LEVELS = Box(324, 84, 932, 607)
_TURN_PACK = (
    Action("vault.previous-pack", "Previous pack", ("ctrl+pageup",), ("lb",)),
    Action("vault.next-pack", "Next pack", ("ctrl+pagedown",), ("rb",)),
)


class Browser:
    """It has the whole screen and all the input for as long as it is open."""

    def __init__(self, shelf: Shelf, progress: Progress, folder: Path | None) -> None:
        """`folder` is where the player can add levels, if this window is the host."""
        self.open = False
        self._folder = folder
        self._explaining = False
        self._shelf = shelf
        self._progress = progress
        self._pack = ""
        self._current = ""
        self._reveal: int | None = None

    def show(self, map: str, pack: str, number: int) -> None:
        self.open, self._current, self._pack, self._reveal = True, map, pack, number - 1

    def draw(self, ui: Ui, refusal: str) -> Card | None:
        """The level chosen, if any. `refusal` says why this player cannot choose."""
        shelf, chosen = self._shelf, None
        with ui.overlay("vault/browser"):
            ui.wallpaper(theme.WALL_VAULT)
            back = ui.button(
                "vault/back",
                (24, 18, 112, 47),
                "Back",
                theme.PLUM,
                icon="back",
                action=actions.BACK,
                sound="back",
            )
            ui.text("Levels", (156, 18, 150, 44), theme.display(30))
            ui.panel(_PACKS, theme.DARK)
            ui.panel(_LEVELS)
            add, packs = _PACKS.inset(12).cut_bottom(52 if self._folder else 0)
            if row := shelf.row(self._pack) or next(iter(shelf.rows), None):
                self._draw_packs(ui, packs, row)
                self._draw_head(ui, Box(_LEVELS.x, 18, _LEVELS.w, 47), row, refusal)
                chosen = self._draw_levels(ui, _LEVELS.inset(14), row, refusal)
            elif shelf.ready:
                ui.text("The host has no levels.", _LEVELS, theme.HEADING, MUTED, "centre")
            else:
                ui.spinner(_LEVELS.centre, 44, theme.PLUM)
            if self._folder and ui.flat_button(
                "vault/add", add.cut_bottom(44)[0], "Add your own", theme.HAZE, icon="plus"
            ):
                self._explaining = True
                with suppress(OSError):
                    self._folder.mkdir(parents=True, exist_ok=True)
            shelf.fetch()
        if self._explaining and self._folder:
            self._explaining = not _explain_folder(ui, self._folder)
        self.open = not back and chosen is None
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
        for index, cell in ui.rows("vault/packs", box, len(rows), 62, reveal=place, bar=theme.PLUM):
            row = rows[index]
            won = row.won(best)
            ui.texts.append(f"{won:,} of {row.pack.count:,}")
            touch = ui.control(f"vault/pack/{row.pack.name}", cell, row.pack.title)
            fill = theme.GOLD if row is current else theme.PLUM if touch.hovered else theme.DUSK
            look = row.pack.title, won, row.pack.count, fill
            ui.layer(("vault pack", look), cell, partial(_draw_pack, ui, *look), theme.NIGHT)
            if touch:
                self._turn_to(ui, row)

    def _draw_head(self, ui: Ui, box: Box, row: Row, refusal: str) -> None:
        button, title = box.cut_right(220, 12)
        width = ui.text(row.pack.title, title.inset(8, 0), theme.TITLE)
        ui.text(refusal, title.cut_left(width + 28)[1], theme.CAPTION, theme.HAZE, "right")
        if not row.complete:
            ui.bar(button.centred(button.w - 20, 10), round(row.listed / row.pack.count, 2))
        elif row.pack.count > 3 * _COLUMNS and ui.button(
            "vault/first-unwon", button, "First not yet won", theme.PLUM, icon="down"
        ):
            best, cards = self._progress.known.best_moves, row.cards.items()
            waiting = (index for index, card in cards if card.fingerprint not in best and not card.problem)
            self._reveal = min(waiting, default=row.pack.count - 1)
            ui.set_focus(f"vault/level/{self._reveal}")

    def _draw_levels(self, ui: Ui, box: Box, row: Row, refusal: str) -> Card | None:
        chosen, shown, lit = None, [], None
        # The cards are opaque and overlap a little, so that only what they leave free needs filling.
        ui.covered(box)
        ui.fill(box.cut_right(20)[0].inset(-1), theme.CREAM)
        if not row.pack.count:
            ui.fill(box, theme.CREAM)
        may_paint = True  # one new card a frame keeps scrolling smooth
        id, count = f"vault/levels/{row.pack.name}", row.pack.count
        for index, cell in ui.rows(id, box, count, _CARD_HEIGHT, 0, columns=_COLUMNS, reveal=self._reveal):
            shown.append(index)
            card = row.cards.get(index)
            label, why = (card.title, card.problem or refusal) if card else ("", "This level is on its way.")
            first = index == (self._reveal or 0)
            touch = ui.control(f"vault/level/{index}", cell.inset(6), label, disabled=why, default=first)
            if touch:
                ui.play("click")
                chosen = card
            if index == count - 1:
                ui.fill((cell.right - 1, cell.y, box.w, cell.h), theme.CREAM)
                ui.fill((box.x, cell.bottom - 1, box.w, box.h), theme.CREAM)
            if box.y - cell.h - 2 < cell.y < box.bottom + 2:
                picture, painted = self._picture(ui, card, cell.inset(-1), may_paint)
                may_paint &= not painted
                ui.image(picture, cell.centre)
            if touch.hovered and not why:
                lit = cell.inset(2)
        if lit:
            with ui.clipped(box):
                ui.rect(lit, None, 17, INK, 3)
        self._shelf.fetch(row, shown, sorted(self._shelf.rows, key=lambda other: other.pack.count))
        return chosen

    def _picture(self, ui: Ui, card: Card | None, box: Box, may_paint: bool) -> tuple[Surface, bool]:
        """The card, or a blank one until it is ready, and whether it was painted just now."""
        size = round(box.w, 2), round(box.h, 2)
        if card and (card.level or card.problem):
            best, current = self._progress.best(card.fingerprint), card.map == self._current
            ui.texts += (card.problem, _note(card, best))
            key = ("vault card", card.map, card.number, card.title, card.author, card.fingerprint)
            look = (key, card.problem, best, current, size)
            if picture := ui.cache.get(look):
                return picture, False
            if may_paint:
                picture = ui.bake(look, size, partial(_draw_card, ui, card, best, current), theme.CREAM)
                ui.cache.put(look, picture)
                return picture, True
            ui.wake()
        return ui.bake("vault blank card", size, partial(_draw_blank, ui), theme.CREAM), False


def _explain_folder(ui: Ui, folder: Path) -> bool:
    """Returns whether the player has answered."""
    text = (
        "Draw one in the level editor, or put .level files and Sokoban collections in this folder. "
        f"They show here within two seconds.\n\n{folder}"
    )
    answer = ui.ask("vault/folder", "Add your own levels", text, ["Copy the path", "Close"])
    if answer == 0:
        copy_text(str(folder))
        ui.toast("The folder’s path is copied.", "copy")
    return answer is not None


def _draw_pack(ui: Ui, title: str, won: int, total: int, fill: str, box: Box) -> None:
    ink = theme.ink_on(fill)
    ui.rect(box, fill)
    top, below = box.inset(14, 7).cut_top(26)
    if won == total:
        tick, top = top.cut_right(22, 2)
        draw_tick(ui, tick.centre, 11)
    ui.text(title, top, theme.LABEL, ink, fit=True)
    width = ui.text(f"{won:,} of {total:,}", below, theme.bold(14), ink, "right")
    bar = (below.x, below.cy - 4, below.w - max(60, width + 8), 8)
    done, track = (theme.FELT, theme.mix(fill, INK, 0.2)) if ink == INK else (theme.MINT, theme.NIGHT)
    ui.bar(bar, won / max(1, total), done, track)


def _draw_blank(ui: Ui, box: Box) -> None:
    ui.rect(box.inset(6), theme.SAND)
    draw_level(ui, None, box.inset(12).cut_top(124)[0])


def _note(card: Card, best: int | None) -> str:
    if card.problem or card.level is None:
        return "Cannot be played"
    if best is not None:
        return f"Best: {counted(best, 'move')}"
    return f"by {card.author}" if card.author else counted(len(card.level.heroes), "hero", "es")


def _draw_card(ui: Ui, card: Card, best: int | None, current: bool, box: Box) -> None:
    ui.rect(box.inset(6), theme.GOLD if current else theme.SAND, 14, INK if current else None)
    picture, words = box.inset(12).cut_top(124, 2)
    title, note = words.inset(6, 0).cut_top(24)
    name = level_title(card.title) if card.title == str(card.number) else f"{card.number}. {card.title}"
    ui.text(card.map if card.problem else name, title, theme.bold(17), INK, fit=bool(card.problem))
    if card.problem or card.level is None:
        ui.rect(picture, theme.CREAM, 10, theme.RED)
        ui.paragraph(card.problem, picture.inset(9, 6), theme.semibold(14), INK, valign="middle", fit=True)
        ui.icon("warning", (note.x + 8, note.cy), 16, theme.RED)
        ui.text(_note(card, best), note.cut_left(21)[1], theme.bold(14), theme.RED)
        return
    draw_level(ui, card, picture)
    if best is None:
        ui.text(_note(card, best), note, theme.semibold(14), INK if current else MUTED)
    else:
        draw_tick(ui, (picture.right - 14, picture.y + 14))
        ui.text(_note(card, best), note, theme.bold(14), INK if current else theme.FELT)
