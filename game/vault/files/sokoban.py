"""Reads one board of a Sokoban collection."""

import re

from game.vault.files.collection import Board
from game.vault.files.picture import TOO_HIGH, TOO_WIDE, Row, read_picture
from game.vault.files.reading import MAX_TITLE, Reading, one_line
from game.vault.files.symbols import SOKOBAN
from game.vault.level import MAX_SIDE

_PACKED = re.compile(r"[0-9()|]")
_TOKEN = re.compile(r"([0-9]*)(.?)")
_MAX_TILES = (MAX_SIDE + 1) * MAX_SIDE
_MAX_NESTING = 8
_TOO_LARGE = f"This unpacks to more than {MAX_SIDE} by {MAX_SIDE} tiles"

_Run = list[tuple[str, int]]  # characters, each with its column


class _PackingError(Exception):
    """Its arguments are the column and the message."""


def read_board(board: Board, untitled: str) -> Reading:
    reading = Reading(one_line(board.title or untitled, MAX_TITLE), one_line(board.author, MAX_TITLE))
    rows: list[Row] = []
    for line, text in board.rows:
        try:
            rows += _unpack(line, text) if _PACKED.search(text) else [Row.plain(line, text)]
        except _PackingError as error:
            reading.complain(line, *error.args)
            return reading
        if len(rows) > MAX_SIDE:
            reading.complain(*rows[MAX_SIDE].place(0), TOO_HIGH)
            return reading
    read_picture(rows, SOKOBAN, reading)
    return reading


def _unpack(line: int, text: str) -> list[Row]:
    """Expands run lengths such as `4#` and `3(#-)`, and splits at `|`."""
    if len(text) > 2 * _MAX_TILES:
        raise _PackingError(1, _TOO_LARGE)
    run: _Run = []
    open_groups: list[tuple[_Run, int, int]] = []
    for token in _TOKEN.finditer(text):
        digits, character = token.groups()
        column = token.start() + 1
        count = int(digits.lstrip("0")[:7] or 0) if digits else 1
        if not count or (digits and character in ("", ")")):
            raise _PackingError(column, "A run length is a number from 1, followed by what it repeats")
        if character == "(":
            if len(open_groups) == _MAX_NESTING:
                raise _PackingError(token.end(), f"Brackets nest at most {_MAX_NESTING} deep")
            open_groups.append((run, count, column))
            run = []
            continue
        part = [(character, token.end())] if character else []
        if character == ")":
            if not open_groups:
                raise _PackingError(column, "This bracket closes nothing")
            part, (run, count, column) = run, open_groups.pop()
        if len(run) + len(part) * count > _MAX_TILES:
            raise _PackingError(column, _TOO_LARGE)
        run += part * count
    if open_groups:
        raise _PackingError(open_groups[-1][2], "This bracket is never closed")

    rows, start = [], 0
    for piece in "".join(character for character, _ in run).rstrip("|").split("|"):
        row = Row(line, piece, [column for _, column in run[start : start + len(piece)]])
        if len(piece.strip(" -_")) > MAX_SIDE:
            raise _PackingError(row.columns[MAX_SIDE], TOO_WIDE)
        rows.append(row)
        start += len(piece) + 1
    return rows
