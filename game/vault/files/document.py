"""Reads a `.level` file: `key: value` lines, legend lines, comments and one picture."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.vault.files.lines import Line, numbered_lines
from game.vault.files.picture import Row, read_picture
from game.vault.files.reading import MAX_HINT, MAX_PROBLEMS, MAX_TITLE, FileProblem, Reading, one_line
from game.vault.files.symbols import STANDARD, Cell, LegendError, read_meaning, suggestion
from game.vault.level import MAX_HEROES
from game.vault.steps import SolutionError, check_solution

FORMAT = 1
MAX_LINES = 2000
_KEYS = {
    **{key: key for key in ("title", "author", "hint", "players", "solution", "format")},
    **dict.fromkeys(("min players", "minimum players", "minplayers"), "players"),
    "name": "title",
}
_CONTINUED = ("hint", "solution")
_ENTRY = re.compile(r"\s*+([^\s#]|[^\W\d][\w -]{0,30}?)\s*+[:=：]\s*+(.*)")
_REMARK = re.compile(r"\s*(?:;|::)")
_HASH_REMARK = re.compile(r"\s*+(?:#++|//)(?=[^#]*+$).*?[^\W\d_]{3}")


class Entry(NamedTuple):
    line: int
    column: int  # of the value
    value: str


@dataclass
class Document:
    """A file's lines by their part. Those in none of them are comments and blank lines."""

    lines: list[Line]
    fields: dict[str, list[Entry]] = field(default_factory=dict)
    legend: dict[str, tuple[int, Cell]] = field(default_factory=dict)  # with its line
    rows: list[Row] = field(default_factory=list)
    reading: Reading = field(default_factory=Reading)

    def value(self, key: str) -> str:
        return " ".join(entry.value for entry in self.fields.get(key, ())).strip()


def read_document(text: str, untitled: str = "") -> Document:
    if text.count("\n") > MAX_LINES:
        problem = FileProblem(MAX_LINES + 1, 1, f"A .level file has at most {MAX_LINES:,} lines")
        return Document([], reading=Reading(untitled, problems=[problem]))
    document = Document(numbered_lines(text))
    reading = document.reading
    _sort_lines(document)
    reading.title = one_line(document.value("title") or untitled, MAX_TITLE)
    reading.author = one_line(document.value("author"), MAX_TITLE)
    if _number(document, "format", 999) > FORMAT:
        line, column, _ = document.fields["format"][0]
        reading.problems[:] = [FileProblem(line, column, "This level comes from a newer Parlour")]
    elif not document.rows:
        reading.complain(1, 1, "The file has no picture of a level")
    else:
        symbols = STANDARD | {character: cell for character, (_, cell) in document.legend.items()}
        read_picture(document.rows, symbols, reading)
    if reading.draft:
        heroes = len(reading.draft.cast) if not reading.problems else MAX_HEROES
        reading.draft = replace(
            reading.draft,
            hint=one_line(document.value("hint"), MAX_HINT),
            min_players=_number(document, "players", heroes),
            solution=document.value("solution"),
        )
    return document


def check_stored_solution(document: Document) -> None:
    """Warns of a solution that no longer wins. The level can be played all the same."""
    level = document.reading.level
    if level and level.solution:
        try:
            check_solution(level, level.solution)
        except SolutionError as error:
            line, column, _ = document.fields["solution"][0]
            document.reading.warnings.append(FileProblem(line, column, str(error)))


def _sort_lines(document: Document) -> None:
    entries = (_ENTRY.fullmatch(text) for _, text in document.lines)
    known = STANDARD.keys() | {found[1] for found in entries if found}
    ended = False
    for line, text in document.lines:
        # Once the list of problems is full, only the picture is still worth reading.
        if _REMARK.match(text) or (len(document.reading.problems) == MAX_PROBLEMS and _ENTRY.match(text)):
            continue
        # Only outside the picture, and only if it cannot be a row, is a line taken for prose.
        prose = (ended or not document.rows) and not known.issuperset(text.strip())
        if not text or (prose and _HASH_REMARK.match(text)):
            ended = bool(document.rows)
        elif found := _ENTRY.fullmatch(text):
            ended = bool(document.rows)
            entry = Entry(line, found.start(2) + 1, found[2])
            (_define if len(found[1]) == 1 else _set)(document, found[1], found.start(1) + 1, entry)
        elif prose and "#" not in text and re.search(r"[^\W\d_]{4}", text):
            message = (
                "This line is not “key: value”, a row of the picture or a comment, which starts with “;”"
            )
            document.reading.complain(line, len(text) - len(text.lstrip()) + 1, message)
        elif ended:
            message = "A file holds one picture, with no blank line or other text inside it"
            document.reading.complain(line, len(text) - len(text.lstrip()) + 1, message)
            document.rows.append(Row.plain(line, text))
            ended = False
        else:
            document.rows.append(Row.plain(line, text))


def _set(document: Document, written: str, column: int, entry: Entry) -> None:
    name = re.sub(r"[ _-]+", " ", written.lower())
    key = _KEYS.get(name)
    if key is None:
        advice = suggestion(name, _KEYS) or "; the keys are title, author, hint, players and solution"
        document.reading.complain(entry.line, column, f"“{written}” is not a key{advice}")
    elif key in document.fields and key not in _CONTINUED:
        earlier = document.fields[key][0].line
        document.reading.complain(entry.line, column, f"“{key}” is already given on line {earlier}")
    else:
        document.fields.setdefault(key, []).append(entry)


def _define(document: Document, character: str, column: int, entry: Entry) -> None:
    if character in document.legend:
        earlier = document.legend[character][0]
        return document.reading.complain(entry.line, column, f"“{character}” is defined on line {earlier}")
    cell = Cell()
    try:
        cell = read_meaning(entry.value.partition(";")[0])
    except LegendError as error:
        document.reading.complain(entry.line, entry.column + error.offset, str(error))
    document.legend[character] = entry.line, cell


def _number(document: Document, key: str, most: int) -> int:
    value = document.value(key).partition(";")[0].strip() or "1"
    if re.fullmatch("[0-9]{1,3}", value) and 1 <= int(value) <= most:
        return int(value)
    line, column, _ = document.fields[key][0]
    why = ", the number of heroes" if key == "players" else ""
    document.reading.complain(line, column, f"“{key}” must be a number from 1 to {most}{why}")
    return 1
