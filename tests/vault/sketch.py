"""Levels in one line, for tests of the rules. `|` parts the rows, and the edge serves as the wall."""

from game.vault.files.symbols import STANDARD, Cell
from game.vault.level import Level, Role, Thing, Tile
from game.vault.rules import start
from game.vault.steps import parse_steps, replay

SYMBOLS = STANDARD | {
    "a": Cell(Tile.PLATE, wire=1),
    "A": Cell(Tile.DOOR, wire=1),
    "b": Cell(Tile.PLATE, wire=2),
    "B": Cell(Tile.DOOR, wire=2),
    "=": Cell(Tile.STAIRS, wire=1),
    "Q": Cell(Tile.DOOR, Thing.KEY, wire=1),
    **{str(role.value): Cell(thing=Thing.relic(role)) for role in Role},
}


def sketch(picture, **fields):
    """The standard characters, and: a A b B plates and doors, = stairs, 0 to 4 relics, Q a key in door A."""
    rows = picture.split("|")
    width = max(map(len, rows))
    drawn = {
        (x, y): SYMBOLS[symbol]
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row.ljust(width, "#"))
    }
    return Level(
        tuple(tuple(drawn[x, y].tile for x in range(width)) for y in range(len(rows))),
        tuple((spot, cell.thing) for spot, cell in drawn.items() if cell.thing != Thing.NOTHING),
        tuple((role, spot) for spot, cell in drawn.items() for role in cell.heroes),
        tuple((spot, cell.wire) for spot, cell in drawn.items() if cell.wire),
        **fields,
    )


def play(level, text):
    """The last outcome of these steps."""
    return list(replay(level, parse_steps(level, text)))[-1]


def after(level, text):
    return play(level, text).position if text else start(level)
