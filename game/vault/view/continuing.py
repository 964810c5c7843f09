"""Moves a room on to where its owner left off, unless somebody has chosen a level."""

from game.vault.messages import Card, ChangeMap
from game.vault.progress import Bookmark, Progress
from game.vault.view.cards import level_title
from game.vault.view.party import Party
from game.vault.view.shelf import Row, Shelf


class _Missing(Exception):
    """More must come from the host before the level can be named."""


class Continuing:
    def __init__(self, party: Party, shelf: Shelf, progress: Progress) -> None:
        self.pending = True
        self._party = party
        self._shelf = shelf
        self._progress = progress
        self._spent = ""  # the level to move on from; at first, the host's very first
        self._asked = False

    def cancel(self) -> None:
        self.pending = False

    def after_pack(self, last_map: str) -> None:
        """Back in the lobby, the next pack comes up."""
        self.pending, self._spent, self._asked = True, last_map, False

    def suggestion(self) -> Card | None:
        """The level to go on with, once the host has told enough to name it."""
        mark = self._progress.known.bookmark
        try:
            return self._following(mark) if mark else None
        except _Missing:
            return None

    def advance(self, current: Card | None) -> None:
        """Call it in every frame in which the level could be changed."""
        party, progress = self._party, self._progress
        if not self.pending or self._asked or current is None:
            return
        if party.owns and not progress.loaded:
            party.session.ui.wake(0.02)
            return
        mark = progress.known.bookmark
        try:
            card = self._following(mark) if party.owns and mark and self._is_default(current) else None
        except _Missing:
            return
        # It stays pending until the host has answered, so that the wrong level never shows.
        self.pending = self._asked = card is not None and card.map != current.map
        if card and self._asked:
            party.command(ChangeMap(card.map))
            party.session.toast(f"Continuing where you left off: {level_title(card.title)}", "play")

    def _is_default(self, current: Card) -> bool:
        if self._spent:
            return current.map == self._spent
        return current.number == 1 and any(row.pack.name == current.pack for row in self._rows()[:1])

    def _rows(self) -> list[Row]:
        if not self._shelf.ready:
            self._shelf.fetch()
            raise _Missing
        return self._shelf.rows

    def _card(self, row: Row, index: int) -> Card | None:
        if 0 <= index < row.pack.count and index not in row.cards:
            self._shelf.fetch(row, range(index, index + 8))
            raise _Missing
        return row.cards.get(index)

    def _find(self, mark: Bookmark) -> tuple[Row, int] | None:
        """In its old place, even if it was edited; else by its content, in its old pack first."""
        shelf = self._shelf
        rows, home = self._rows(), shelf.row(mark.pack)
        if home and (card := self._card(home, mark.number - 1)) and card.map == mark.map:
            return home, mark.number - 1
        for row in sorted(rows, key=lambda row: row is not home):
            if not row.complete:
                shelf.fetch(rest=[row])
                raise _Missing
            for index, card in row.cards.items():
                if card.fingerprint == mark.fingerprint:
                    return row, index
        return None

    def _following(self, mark: Bookmark) -> Card | None:
        """The marked level or, if that was won, the next that can be played."""
        if (found := self._find(mark)) is None:
            return None
        first, place = found
        rows = self._shelf.rows
        for row in rows[rows.index(first) :]:
            for index in range(place + mark.won if row is first else 0, row.pack.count):
                if (card := self._card(row, index)) and not card.problem:
                    return card
        return None
