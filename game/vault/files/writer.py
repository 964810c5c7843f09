"""Writes a level as `.level` text, keeping what it can of the text that it was read from."""

import itertools
import string
import textwrap
from collections.abc import Iterator

from game.vault.files.document import read_document
from game.vault.files.outside import Outline
from game.vault.files.picture import may_border
from game.vault.files.symbols import STANDARD, Cell, write_meaning
from game.vault.level import Level, Spot, Thing, Tile

_FLOOR, _VOID = Cell(), Cell(Tile.VOID)
_WIRE_LETTERS = "abcdefijlmnqruvwxyz"


def write_level(level: Level, original: str = "", author: str = "") -> str:
    """Comments, legend characters and the order of lines in `original` stay as they are."""
    document = read_document(original)
    legend = {character: cell for character, (_, cell) in document.legend.items()}
    rows = draw(level, legend)
    drawn, drawn_before = set("".join(rows)), {character for row in document.rows for character in row.text}

    # What takes each line's place. Line 0 is the top of the file.
    lines: dict[int, list[str]] = {0: []} | {number: [text] for number, text in document.lines}
    for character, (number, _) in document.legend.items():
        if character in drawn_before - drawn and ";" not in lines[number][0]:
            lines[number] = []
    for row in document.rows:
        lines[row.line] = []
    picture_at = document.rows[0].line if document.rows else max(lines)
    entries = [entry.line for found in document.fields.values() for entry in found]
    entries += [number for number, _ in document.legend.values()]
    head_at = max((number for number in entries if number < picture_at), default=None)

    head: list[str] = []
    foot: list[str] = []
    before = _values(document.reading.draft or Level(()), document.value("author"))
    for key, value in _values(level, author or document.value("author")).items():
        written = _field(key, value)
        if key not in document.fields:
            (foot if key == "solution" else head).extend(written)
        elif value != before[key] or not document.reading.level:
            for entry in document.fields[key]:
                lines[entry.line], written = written, []
    added = (character for character in legend if character not in document.legend)
    head += [f"{character}: {write_meaning(legend[character])}" for character in added]
    if head_at is not None:
        lines[head_at] += head
    elif head:
        lines[picture_at] += [*head, ""]
    lines[picture_at] += rows
    text = "\n".join(itertools.chain.from_iterable(lines.values())).strip("\n")
    return "\n".join([text, *([""] if foot else []), *foot, ""])


def _values(level: Level, author: str) -> dict[str, str]:
    players = str(level.min_players) if level.min_players > 1 else ""
    values = (level.title, author, level.hint, players, level.solution)
    keys = ("title", "author", "hint", "players", "solution")
    return {key: " ".join(value.split()) for key, value in zip(keys, values, strict=True)}


def _field(key: str, value: str) -> list[str]:
    parts = textwrap.wrap(value, 96) if key == "solution" else [value]
    return [f"{key}: {part}" for part in parts if part]


def draw(level: Level, legend: dict[str, Cell]) -> list[str]:
    """The picture's rows. The characters that it had to define are added to `legend`."""
    cells = _cells(level)
    spare = _spare_characters()
    characters: dict[Cell, str] = {}
    for character, cell in itertools.chain(STANDARD.items(), legend.items()):
        if character != " " and legend.get(character, cell) == cell:
            characters.setdefault(cell, character)
    before = {cell: character for character, cell in reversed(legend.items())}
    characters |= before

    def character_for(cell: Cell) -> str:
        if cell not in characters:
            options = itertools.chain(_fitting(cell), spare)
            chosen = next(option for option in options if option not in legend and option not in STANDARD)
            legend[chosen], characters[cell] = cell, chosen
        return characters[cell]

    # Wiring goes first, so that it gets the letters that pair up.
    for cell in sorted({cell for row in cells for cell in row} - {_FLOOR, _VOID}, key=_rank):
        character_for(cell)
    grid = [[" " if cell in (_FLOOR, _VOID) else characters[cell] for cell in row] for row in cells]

    # A blank reads as void if it leads outside and as floor if not, so the exceptions are spelt out.
    def cell_at(spot: Spot) -> Cell:
        x, y = spot
        return cells[y][x] if 0 <= x < level.width and 0 <= y < level.height else _VOID

    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            if cell in (_FLOOR, _VOID):
                near = [cell_at(spot) for spot in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
                if _VOID in near if cell == _FLOOR else not all(may_border("-", other) for other in near):
                    grid[y][x] = character_for(cell)
    outline = Outline(["".join(row) for row in grid], " ")
    for x, y in outline.spots(outline.mask(" ") & ~outline.outside):
        if cells[y][x] == _VOID:
            grid[y][x] = character_for(_VOID)
    # Rows and columns of blanks alone would be lost.
    for y in range(level.height):
        if set(grid[y]) == {" "}:
            grid[y][0] = character_for(_VOID)
    for x in (0, -1):
        if all(row[x] == " " for row in grid):
            grid[0][x] = character_for(_VOID)
    return ["".join(row).rstrip() for row in grid]


def _cells(level: Level) -> list[list[Cell]]:
    cells = [[Cell(tile) for tile in row] for row in level.tiles]
    for (x, y), thing in level.things:
        cells[y][x] = cells[y][x]._replace(thing=thing)
    for role, (x, y) in level.heroes:
        cells[y][x] = cells[y][x]._replace(heroes=(*cells[y][x].heroes, role))
    for (x, y), number in level.links:
        cells[y][x] = cells[y][x]._replace(wire=number)
    return cells


def _rank(cell: Cell) -> tuple[bool, int, Cell]:
    return not _fitting(cell), cell.wire or 0, cell._replace(wire=0)


def _fitting(cell: Cell) -> str:
    """The characters that a reader would guess, best first."""
    if cell.wire and cell.thing == Thing.NOTHING and not cell.heroes:
        letter = _WIRE_LETTERS[cell.wire - 1 : cell.wire]
        digit = str(cell.wire) if cell.wire < 10 else ""
        return {Tile.PLATE: letter, Tile.DOOR: letter.upper()}.get(cell.tile, digit)
    role = cell.thing.relic_of
    return "" if role is None else role.name[0].lower() + "r"


def _spare_characters() -> Iterator[str]:
    yield from reversed(string.ascii_lowercase)
    yield from reversed(string.ascii_uppercase + string.digits)
    yield from filter(str.isalpha, map(chr, itertools.chain(range(0xC0, 0x250), range(0x4E00, 0xA000))))
