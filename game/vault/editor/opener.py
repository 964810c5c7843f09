"""The dialog that picks a level to edit, from the level folders or from one collection."""

import threading
from collections.abc import Callable
from pathlib import Path

from game.ui import theme
from game.ui.box import Box
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from game.vault.library import Entry, Index
from game.vault.view.board.miniatures import draw_thumbnail

_COLUMNS = 4
_CARD_HEIGHT = 148
# So many new thumbnails are drawn in a frame, which keeps scrolling smooth.
_NEW_EACH_FRAME = 2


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
        entries, chosen, allowance = index.packs[self._pack], None, _NEW_EACH_FRAME
        for place, cell in ui.rows(
            f"editor/levels/{self._pack}", box, len(entries), _CARD_HEIGHT, gap=10, columns=_COLUMNS
        ):
            entry = entries[place]
            if entry.name not in self._drawn and (allowance := allowance - 1) >= 0:
                self._drawn.add(entry.name)
            chosen = entry if self._card(ui, cell, entry, place == 0) else chosen
        return chosen

    def _card(self, ui: Ui, box: Box, entry: Entry, first: bool) -> bool:
        parsed = entry.parse() if entry.name in self._drawn else None
        label = parsed.title if parsed else ""
        touch = ui.control(f"editor/level/{entry.name}", box, label, default=first)
        ui.rect(box, theme.GOLD if touch.hovered else theme.SAND)
        caption, picture = box.inset(6).cut_bottom(26, 2)
        ui.rect(picture, theme.NIGHT, 10)
        ui.text(label, caption.inset(4, 0), theme.STRONG, INK, "centre")
        if parsed is None:
            ui.wake()
        elif parsed.level:
            level = ui.remember(("unpacked", parsed.fingerprint), parsed.level.unpack)
            draw_thumbnail(ui, level, picture.inset(5), parsed.fingerprint)
        else:
            ui.paragraph(
                parsed.problem, picture.inset(8), theme.CAPTION, theme.CORAL, "centre", "middle", fit=True
            )
        return touch.clicked
