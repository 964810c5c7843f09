"""The dialog that picks a level to edit, from the level folders or from one collection."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.ui import theme
from game.ui.box import Box
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from game.vault.library import Entry, Index, Parsed
from game.vault.view.board.miniatures import draw_thumbnail

_COLUMNS = 4
_CARD_HEIGHT = 148


class Opener:
    def __init__(
        self,
        find: Callable[[], Index],
        wake: Callable[[], None],
        choose: Callable[[Path, int], None],
        near: str,
    ) -> None:
        self._choose, self._near = choose, near
        self._index: Index | None = None
        self._pack: str | None = None
        self._drawn: set[str] = set()

        def look() -> None:
            self._index = find()
            wake()

        threading.Thread(target=look, name="open", daemon=True).start()

    def __call__(self, ui: Ui) -> bool:
        with ui.dialog("editor/open", "Open a level", 1040, 640) as dialog:
            foot, body = dialog.box.cut_bottom(22, 8)
            ui.text("To open any other file, drop it on the window.", foot, theme.CAPTION, MUTED)
            if self._index is None:
                ui.spinner(body.centre, 44, INK)
            elif not self._index.packs:
                ui.text("There are no levels yet.", body, theme.BODY, MUTED, "centre")
            elif entry := self._shelves(ui, body, self._index):
                self._choose(Path(entry.file.path), entry.place + 1)
                return False
        return not dialog.dismissed

    def _shelves(self, ui: Ui, box: Box, index: Index) -> Entry | None:
        if self._pack is None:
            near = (entry.pack for entry in index.entries.values() if entry.file.path == self._near)
            self._pack = next(near, next(iter(index.packs)))
        side, box = box.cut_left(240, 16)
        packs = index.listing.packs
        for place, row in ui.rows("editor/packs", side, len(packs), 44):
            pack = packs[place]
            touch = ui.control(f"editor/pack/{pack.name}", row, pack.title)
            ui.rect(
                row,
                theme.GOLD if pack.name == self._pack else theme.SAND,
                12,
                theme.EDGE if touch.hovered else None,
            )
            count, name = row.inset(12, 0).cut_right(44)
            ui.text(pack.title, name, theme.bold(17), INK)
            ui.text(f"{pack.count:,}", count, theme.CAPTION, INK, "right")
            if touch:
                self._pack = pack.name
                ui.play("click")
        entries, chosen = index.packs[self._pack], None
        busy = False  # reading or painting one new level a frame keeps scrolling smooth
        for place, cell in ui.rows(
            f"editor/levels/{self._pack}", box, len(entries), _CARD_HEIGHT, gap=10, columns=_COLUMNS
        ):
            entry = entries[place]
            parsed = entry.file.parsed.get(entry.place)
            label = parsed.title if parsed else ""
            touch = ui.control(f"editor/level/{entry.name}", cell, label, default=place == 0)
            chosen = entry if touch.clicked else chosen
            if cell.bottom < box.y or cell.y > box.bottom:
                continue
            if entry.name not in self._drawn:
                ui.wake()
                if not busy and parsed:
                    self._drawn.add(entry.name)
                elif not busy:
                    entry.parse()
                busy = True
            shown = parsed if entry.name in self._drawn else None
            look = (shown.title, shown.problem, shown.fingerprint) if shown else None
            draw = partial(_draw_card, ui, shown, touch.hovered)
            ui.layer(("editor card", look, touch.hovered), cell, draw, theme.CREAM)
            ui.texts += [shown.title, shown.problem] if shown else []
        return chosen


def _draw_card(ui: Ui, parsed: Parsed | None, hovered: bool, box: Box) -> None:
    ui.rect(box, theme.GOLD if hovered else theme.SAND)
    caption, picture = box.inset(6).cut_bottom(26, 2)
    ui.rect(picture, theme.NIGHT, 10)
    if parsed is None:
        return
    ui.text(parsed.title, caption.inset(4, 0), theme.STRONG, INK, "centre")
    if parsed.level:
        draw_thumbnail(ui, parsed.level.unpack(), picture.inset(5), parsed.fingerprint)
    else:
        ui.paragraph(
            parsed.problem, picture.inset(8), theme.CAPTION, theme.CORAL, "centre", "middle", fit=True
        )
