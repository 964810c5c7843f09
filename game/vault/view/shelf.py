"""The host's packs and levels, fetched a page at a time: what is on the screen first, then the rest."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from game.vault.messages import MAX_CARDS, AskCards, AskPacks, Card, Cards, Pack, Packs
from net.messages import Message


@dataclass
class Row:
    """One pack. Cards that are out of date stay until their successors come, so that nothing blinks."""

    pack: Pack
    cards: dict[int, Card] = field(default_factory=dict)
    pictured: set[int] = field(default_factory=set)
    listed: int = 0  # how many cards, from the first on, are up to date
    _tally: tuple[object, int] = (None, 0)

    @property
    def complete(self) -> bool:
        return self.listed >= self.pack.count

    def won(self, best_moves: Mapping[str, int]) -> int:
        if self._tally[0] is not best_moves:
            self._tally = best_moves, sum(card.fingerprint in best_moves for card in self.cards.values())
        return self._tally[1]

    def store(self, start: int, cards: list[Card], pictures: bool) -> None:
        counted, tally = self._tally
        for index, card in zip(range(start, self.pack.count), cards, strict=False):
            old = self.cards.get(index)
            if old and not pictures and old.fingerprint == card.fingerprint:
                card.level = old.level
            if isinstance(counted, Mapping):
                tally += (card.fingerprint in counted) - (old is not None and old.fingerprint in counted)
            self.cards[index] = card
            if pictures:
                self.pictured.add(index)
        self._tally = counted, tally
        if start <= self.listed:
            self.listed = max(self.listed, start + len(cards))


class Shelf:
    """One question is open at a time, so that browsing never floods the host or delays a step."""

    def __init__(self, send: Callable[[Message], None]) -> None:
        self.rows: list[Row] = []
        self.ready = False  # whether the packs have come at least once
        self._send = send
        self._by_name: dict[str, Row] = {}
        self._stale = True
        self._asked: AskPacks | AskCards | None = None

    def row(self, pack: str) -> Row | None:
        return self._by_name.get(pack)

    def outdate(self) -> None:
        self._stale = True

    def refused(self) -> None:
        """The pack has gone since it was listed."""
        if isinstance(self._asked, AskCards) and (row := self.row(self._asked.pack)):
            row.pack = Pack(row.pack.name, row.pack.title, 0)
        self._asked = None

    def hear(self, answer: Packs | Cards) -> None:
        asked = self._asked
        if isinstance(answer, Packs):
            self.rows = [Row(pack, self._kept_cards(pack)) for pack in answer.packs if pack.count > 0]
            self._by_name = {row.pack.name: row for row in self.rows}
            self.ready = True
        elif isinstance(asked, AskCards) and (row := self.row(asked.pack)):
            if not answer.cards:
                row.pack = Pack(row.pack.name, row.pack.title, min(row.pack.count, asked.start))
            row.store(asked.start, answer.cards, asked.pictures)
        self._asked = None

    def _kept_cards(self, pack: Pack) -> dict[int, Card]:
        old = self.row(pack.name)
        return {index: card for index, card in old.cards.items() if index < pack.count} if old else {}

    def fetch(self, row: Row | None = None, shown: Iterable[int] = (), rest: Iterable[Row] = ()) -> None:
        """Asks for what is missing: the packs, then pictures of those `shown`, then the `rest`."""
        if self._asked:
            return
        missing = [
            index for index in shown if row and index not in row.pictured and 0 <= index < row.pack.count
        ]
        if self._stale:
            self._asked, self._stale = AskPacks(), False
        elif row and missing:
            self._asked = AskCards(
                row.pack.name, min(missing), min(MAX_CARDS, max(missing) - min(missing) + 1)
            )
        elif unlisted := next((other for other in rest if not other.complete), None):
            self._asked = AskCards(unlisted.pack.name, unlisted.listed, MAX_CARDS, pictures=False)
        if self._asked:
            self._send(self._asked)
