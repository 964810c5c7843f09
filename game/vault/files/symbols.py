"""What the characters of a picture mean, and the words of a legend."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from game.vault.level import Role, Thing, Tile

WIRED = (Tile.PLATE, Tile.DOOR, Tile.STAIRS)


class Cell(NamedTuple):
    """All that one character stands for."""

    tile: Tile = Tile.FLOOR
    thing: Thing = Thing.NOTHING
    heroes: tuple[Role, ...] = ()
    wire: int | None = None


_SHARED = {
    "#": Cell(Tile.WALL),
    **dict.fromkeys(" -_", Cell()),
    "@": Cell(heroes=(Role.PORTER,)),
    "+": Cell(Tile.PAD, heroes=(Role.PORTER,)),
    "$": Cell(thing=Thing.CRATE),
    "*": Cell(Tile.PAD, Thing.CRATE),
    ".": Cell(Tile.PAD),
}
SOKOBAN = _SHARED | {"p": _SHARED["@"], "P": _SHARED["+"], "b": _SHARED["$"], "B": _SHARED["*"]}
STANDARD = _SHARED | {
    **{role.name[0]: Cell(heroes=(role,)) for role in Role},
    ">": Cell(Tile.EXIT),
    "k": Cell(thing=Thing.KEY),
    "o": Cell(Tile.PIT),
    "~": Cell(Tile.WATER),
    "&": Cell(Tile.LILY),
    "?": Cell(Tile.GHOST_WALL),
    "H": Cell(Tile.LADDER),
    "%": Cell(thing=Thing.ROCK),
    "!": Cell(thing=Thing.GUARD),
    "/": Cell(Tile.SWITCH),
    "[": Cell(Tile.GATE_A),
    "]": Cell(Tile.GATE_B),
    "^": Cell(Tile.VOID),
}


def name_of(kind: Tile | Thing | Role) -> str:
    return kind.name.lower().replace("_", " ")


_WORDS: dict[str, Tile | Thing | Role] = {
    **{name_of(tile): tile for tile in Tile if tile <= Tile.VOID},
    **{name_of(thing): thing for thing in Thing if thing not in (Thing.NOTHING, Thing.BEACON)},
    **{name_of(role): role for role in Role},
    **{f"relic {name_of(role)}": Thing.relic(role) for role in Role},
    **dict.fromkeys(("gate", "gate 1", "shut gate", "closed gate"), Tile.GATE_A),
    **dict.fromkeys(("gate 2", "open gate"), Tile.GATE_B),
    "lily pad": Tile.LILY,
    "cracked rock": Thing.ROCK,
    "box": Thing.CRATE,
    "goal": Tile.PAD,
    "stair": Tile.STAIRS,
    "lever": Tile.SWITCH,
    "pressure plate": Tile.PLATE,
}
_MAX_MEANING = 120
_SEPARATOR = re.compile(r"([,+]|\b(?:on|in|and|with)\b)", re.IGNORECASE)
_FILLER = re.compile(r"^(?:an?|the) |['’]s\b| (?:of|for)(?: the)?(?= )|[\"“”.]")
_NUMBERED = re.compile(r"(.*?) ?([0-9]{1,4})?")


class LegendError(ValueError):
    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


def read_meaning(text: str) -> Cell:
    """A legend's words, such as "crate, plate 1"."""
    if len(text) > _MAX_MEANING:
        raise LegendError(_MAX_MEANING, f"A legend line says at most {_MAX_MEANING} characters")
    cell, ground_given, end = Cell(), False, 0
    for index, part in enumerate(_SEPARATOR.split(text)):
        offset, end = end + len(part) - len(part.lstrip()), end + len(part)
        if index % 2 or not part.strip():
            continue
        kind, wire = _read_word(part.strip(), offset)
        if isinstance(kind, Role):
            cell = cell._replace(heroes=tuple(sorted({*cell.heroes, kind})))
        elif isinstance(kind, Thing):
            if cell.thing != Thing.NOTHING:
                raise LegendError(offset, f"A tile holds one thing, and this has a {name_of(cell.thing)}")
            cell = cell._replace(thing=kind)
        elif ground_given:
            raise LegendError(offset, f"A tile has one kind of ground, and this is {name_of(cell.tile)}")
        else:
            cell, ground_given = cell._replace(tile=kind, wire=wire), True
    if cell == Cell() and not ground_given:
        raise LegendError(0, "Say what the character stands for, such as “plate 1”")
    return cell


def _read_word(written: str, offset: int) -> tuple[Tile | Thing | Role, int | None]:
    words = _FILLER.sub("", " ".join(re.split(r"[\s_-]+", written[:60].lower())))
    numbered = _NUMBERED.fullmatch(words)
    assert numbered
    kind = _WORDS.get(numbered[1])
    if isinstance(kind, Tile) and kind in WIRED:
        return kind, int(numbered[2] or 1)
    if words in _WORDS:
        return _WORDS[words], None
    if words == "relic":
        raise LegendError(offset, "Say whose relic it is, such as “knight relic”")
    if kind is not None:
        raise LegendError(offset, "Only plates, doors and stairs take a number")
    raise LegendError(offset, f"“{written[:40]}” is no tile, thing or hero{suggestion(numbered[1], _WORDS)}")


def suggestion(word: str, known: Iterable[str]) -> str:
    return "".join(f"; did you mean “{close}”?" for close in get_close_matches(word, known, 1))


def write_meaning(cell: Cell) -> str:
    words = [name_of(role) for role in cell.heroes]
    if cell.thing != Thing.NOTHING:
        words.append(name_of(cell.thing))
    if cell.tile != Tile.FLOOR or not words:
        words.append(name_of(cell.tile) + ("" if cell.wire is None else f" {cell.wire}"))
    return ", ".join(words)
