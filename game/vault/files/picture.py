"""Turns rows of characters into a level, for both formats, and traces each problem to its character."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from game.vault.files.outside import Outline
from game.vault.files.reading import MAX_PROBLEMS, FileProblem, Reading
from game.vault.files.symbols import SOKOBAN, Cell
from game.vault.level import MAX_HEROES, MAX_SIDE, Level, Role, Spot, Thing, Tile
from game.vault.problems import problems

TOO_WIDE = f"A level is at most {MAX_SIDE} tiles wide"
TOO_HIGH = f"A level is at most {MAX_SIDE} tiles high"
_FLOOR = Cell()


class Row(NamedTuple):
    line: int
    text: str
    columns: Sequence[int]
    """The file's column for each character of `text`."""

    @classmethod
    def plain(cls, line: int, text: str) -> "Row":
        return cls(line, text, range(1, len(text) + 1))

    def place(self, x: int) -> tuple[int, int]:
        if x < len(self.columns):
            return self.line, self.columns[x]
        return self.line, self.columns[-1] + 1 if self.columns else 1


def may_border(character: str, cell: Cell) -> bool:
    """Whether it can stand in the outer wall. Any other tile beside the outside shows a gap."""
    edging = cell.tile in (Tile.WALL, Tile.VOID, Tile.EXIT, Tile.WATER, Tile.PIT, Tile.SWITCH)
    return edging or cell == SOKOBAN["*"] or (cell == _FLOOR and character != " ")


def read_picture(rows: list[Row], symbols: Mapping[str, Cell], reading: Reading) -> None:
    """Gives the reading its draft, unless the picture is past the size limit."""
    sokoban = symbols is SOKOBAN
    blanks = " -_" if sokoban else " "
    rows = _trimmed(rows, blanks)
    if len(rows) > MAX_SIDE:
        return reading.complain(*rows[MAX_SIDE].place(0), TOO_HIGH)
    widest = max(rows, key=lambda row: len(row.text))
    if len(widest.text) > MAX_SIDE:
        return reading.complain(*widest.place(MAX_SIDE), TOO_WIDE)

    texts = [row.text.ljust(len(widest.text)) for row in rows]
    meanings = {character: symbols.get(character, _FLOOR) for character in dict.fromkeys("".join(texts))}
    unknown = [character for character in meanings if character not in symbols]
    for character in unknown[:MAX_PROBLEMS]:
        y = next(y for y, text in enumerate(texts) if character in text)
        reading.complain(*rows[y].place(texts[y].index(character)), _unknown(character, sokoban))
    ground = {character: cell.tile for character, cell in meanings.items()}
    tiles = [list(map(ground.__getitem__, text)) for text in texts]
    outline = Outline(texts, blanks)
    exposed = _exposed(outline, meanings, blanks, walled=sokoban)
    if not exposed:
        for x, y in outline.spots(outline.outside):
            tiles[y][x] = Tile.VOID
    elif not reading.problems:
        x, y = outline.gap(exposed)
        reading.complain(*rows[y].place(x), "The outer wall has a gap here")

    things: list[tuple[Spot, Thing]] = []
    heroes: dict[Role, Spot] = {}
    links: list[tuple[Spot, int]] = []
    laden = (character for character, cell in meanings.items() if cell[1:] != _FLOOR[1:])
    for x, y in outline.spots(outline.mask(laden)):
        cell = meanings[texts[y][x]]
        if cell.thing != Thing.NOTHING:
            things.append(((x, y), cell.thing))
        if cell.wire is not None:
            links.append(((x, y), cell.wire))
        for role in cell.heroes:
            if role in heroes:
                who = "player" if sokoban else role.label
                reading.complain(*rows[y].place(x), f"There is more than one {who}")
            elif len(heroes) == MAX_HEROES:
                reading.complain(*rows[y].place(x), f"A level casts at most {MAX_HEROES} heroes")
            else:
                heroes[role] = x, y
    level = Level(tuple(map(tuple, tiles)), tuple(things), tuple(heroes.items()), tuple(links))
    reading.draft = replace(level, title=reading.title)
    # After a slip of the pen, what the level lacks is most likely that very character.
    if not reading.problems:
        _judge(level, rows, reading)
    reading.problems.sort()


def _trimmed(rows: list[Row], blanks: str) -> list[Row]:
    """Without trailing blanks and the indent that all rows share."""
    texts = [row.text.rstrip(blanks) for row in rows]
    spaced = str.maketrans(dict.fromkeys(blanks, " "))
    indents = [
        text[: len(text) - len(text.lstrip(blanks + "\t"))].translate(spaced) for text in texts if text
    ]
    indent = sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*indents, strict=False)))
    return [
        Row(row.line, text[indent:], row.columns[indent : len(text)])
        for row, text in zip(rows, texts, strict=True)
    ]


def _exposed(outline: Outline, meanings: Mapping[str, Cell], blanks: str, walled: bool) -> int:
    """The tiles from which a hero could walk into the blanks outside or, if `walled`, off the edge."""
    outside = outline.outside if walled else outline.outside & outline.picture
    inner = (char for char, cell in meanings.items() if char not in blanks and not may_border(char, cell))
    exposed = outline.around(outside) & outline.mask(inner)
    if not exposed:
        return 0
    heroes = outline.mask(character for character, cell in meanings.items() if cell.heroes)
    walls = outline.mask(char for char, cell in meanings.items() if cell.tile in (Tile.WALL, Tile.VOID))
    return exposed & outline.flood(heroes, outline.picture & ~walls & ~outline.outside)


def _unknown(character: str, sokoban: bool) -> str:
    if character == "\t":
        return "A tab has no set width: use spaces"
    if not character.isprintable():
        return f"The unseen character U+{ord(character):04X} is not a tile"
    if sokoban:
        return f"“{character}” is not a Sokoban tile"
    return f"“{character}” has no meaning: give it one with a line such as “{character}: plate 1”"


def _judge(level: Level, rows: list[Row], reading: Reading) -> None:
    first = len(rows[0].text) - len(rows[0].text.lstrip()), 0
    for text, spot, fatal in problems(level):
        x, y = spot or first
        if fatal:
            reading.complain(*rows[y].place(x), text)
        elif len(reading.warnings) < MAX_PROBLEMS:
            reading.warnings.append(FileProblem(*rows[y].place(x), text))
