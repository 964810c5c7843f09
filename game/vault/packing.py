"""A level in the compact form that saves and messages carry, and its fingerprint."""

import hashlib

from game.vault.level import Level, Role, Thing, Tile
from net.messages import Record

_DIGITS = {tile: f"{tile:x}" for tile in Tile if tile <= Tile.VOID}
_TILES = {digit: tile for tile, digit in _DIGITS.items()}


class PackedLevel(Record):
    """A level as it starts. It leaves out the stored solution, which players must not receive."""

    rows: tuple[str, ...]  # a hexadecimal digit for each tile
    things: tuple[tuple[int, int, Thing], ...] = ()
    heroes: tuple[tuple[int, int, Role], ...] = ()
    links: tuple[tuple[int, int, int], ...] = ()
    title: str = ""
    hint: str = ""
    min_players: int = 1

    def unpack(self) -> Level:
        """Raises ValueError if the rows are not a rectangle of tiles."""
        if len(set(map(len, self.rows))) != 1 or not set("".join(self.rows)) <= _TILES.keys():
            raise ValueError("The level's rows are not a rectangle of tiles")
        return Level(
            tuple(tuple(map(_TILES.__getitem__, row)) for row in self.rows),
            tuple(((x, y), thing) for x, y, thing in self.things),
            tuple((role, (x, y)) for x, y, role in self.heroes),
            tuple(((x, y), number) for x, y, number in self.links),
            self.title,
            self.hint,
            self.min_players,
        )

    @property
    def cast(self) -> list[Role]:
        return [role for _, _, role in self.heroes]

    @property
    def fingerprint(self) -> str:
        """Names the puzzle, whatever its file, title, hint and wire numbers. Stored progress relies on it."""
        wires: dict[tuple[bool, int], int] = {}
        links = [
            (x, y, wires.setdefault((_TILES[self.rows[y][x]] == Tile.STAIRS, number), len(wires)))
            for x, y, number in self.links
        ]
        parts = [
            ";".join(f"{x},{y},{value:d}" for x, y, value in placed)
            for placed in (self.things, self.heroes, links)
        ]
        return hashlib.blake2b("/".join((*self.rows, *parts)).encode(), digest_size=10).hexdigest()


def pack(level: Level) -> PackedLevel:
    return PackedLevel(
        tuple("".join(map(_DIGITS.__getitem__, row)) for row in level.tiles),
        tuple((*spot, thing) for spot, thing in level.things),
        tuple((*spot, role) for role, spot in level.heroes),
        tuple((*spot, number) for spot, number in level.links),
        level.title,
        level.hint,
        level.min_players,
    )
