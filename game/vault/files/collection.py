"""Finds the boards and their titles in a Sokoban collection, among whatever notes surround them."""

import re
from dataclasses import dataclass, field

from game.vault.files.lines import Line

_ROW = re.compile(r"[#*B](?:[ \-_#@p+P$b*B.]*[#*B])?")
_PACKED_ROW = re.compile(r"[\d()| \-_#@p+P$b*B.]*[#*B)|]")
_PACKING = re.compile(r"[\d()|]")
_NUMBER = re.compile(r" \d+ |\d\)?$")  # as in the titles "# 12 #" and "#12"
_HEADING = re.compile(r"#+ [^\W_](?: #+)?")  # as in the titles "# A" and "# A #"
_RULE = re.compile(r"[ -/:->@\[-`{-~\u2010-\u2015\u2500-\u259f]*")  # punctuation but "?", dashes, box drawing
_LETTERS = re.compile(r"[pPbB]")
_WORD = re.compile(r"[^\W_]{2}")
_PIECES = re.compile(r"[@p+P$b*B.]")
_PLAYER = re.compile(r"[@p+P]")
_FIELD = re.compile(r"[;\s]*([A-Za-z][A-Za-z -]{0,23}?)\s*:\s*(.*)")
_MOVES = re.compile(r"(?!\d*$)[lurdLURD\d()]{8,}")
_FIELD_NAMES = {
    *("title", "author", "authors", "collection", "set", "copyright", "email", "e-mail", "homepage"),
    *("web site", "website", "url", "date", "date created", "date of last change", "difficulty"),
    *("comment", "comment-end", "solution", "moves", "pushes"),
}


@dataclass
class Board:
    rows: list[Line]
    title: str = ""
    author: str = ""


@dataclass
class _Notes:
    """The text between two boards."""

    # Each with whether it touches the board above, with no blank line between.
    plain: list[tuple[str, bool]] = field(default_factory=list)
    fields: list[tuple[str, str, bool]] = field(default_factory=list)
    spaced: bool = False  # whether it holds a blank line

    def value(self, name: str, touching: bool | None = None) -> str:
        found = (text for key, text, touches in self.fields if key == name and touching in (None, touches))
        return next(found, "")

    @property
    def caption(self) -> str:
        """A lone line just under the board above."""
        touching = [text for text, touches in self.plain if touches]
        return touching[0] if len(touching) == 1 else ""


def find_boards(lines: list[Line], most: int) -> list[Board]:
    """Past `most` of them, no title is looked for."""
    lines = [(number, _uncommented(text) if "::" in text else text) for number, text in lines]
    spans = _spans([text for _, text in lines])
    boards = [
        Board([line for line in lines[start:end] if not _is_comment(line[1])])
        for start, end in spans[: most + 1]
    ]
    if 0 < len(boards) <= most:
        edges = [0, *(edge for span in spans for edge in span), len(lines)]
        gaps = [_notes(lines[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
        _name(boards, gaps)
    return boards


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith("::")


def _uncommented(text: str) -> str:
    """Only a row loses what follows `::`, since a title may hold that too."""
    row = text.partition("::")[0].rstrip()
    return row if _is_row(row) else text


def _is_row(text: str) -> bool:
    bare = text.strip(" -_\t")
    if _ROW.fullmatch(bare):
        return True
    packed = "#" in bare and _PACKING.search(bare) and _PACKED_ROW.fullmatch(bare.rstrip(" -_0123456789"))
    return bool(packed and not _NUMBER.search(text))


def _is_damaged_row(text: str, enclosed: bool) -> bool:
    """Whether a line beside a row was meant as one too. Taking it for a note would cut the board short."""
    bare = text.strip(" -_\t")
    if not bare or bare[0] in ";:":
        return False
    if enclosed and bare[0] == bare[-1] == "#":
        return True
    if _WORD.search(bare.translate(dict.fromkeys(b"pPbB", " "))) or _NUMBER.search(bare):
        return False
    if _HEADING.fullmatch(bare):
        return False
    return "#" in (bare[0], bare[-1]) or (enclosed and "#" in bare)


def _spans(texts: list[str]) -> list[tuple[int, int]]:
    """Where each board starts and ends."""
    sound = [_is_row(text) for text in texts] + [False]
    runs: list[tuple[int, int]] = []
    for index, text in enumerate(texts):
        above, below = sound[index - 1], sound[index + 1]
        follows = bool(runs) and runs[-1][1] == index
        if sound[index] or (text and (follows or below) and _is_damaged_row(text, above and below)):
            start = runs.pop()[0] if follows else index
            runs.append((start, index + 1))

    def holds(pattern: re.Pattern[str], run: tuple[int, int]) -> bool:
        return any(map(pattern.search, texts[run[0] : run[1]]))

    spans: list[tuple[int, int]] = []
    had_player = False
    for run in runs:
        # A comment or a row of floor alone is part of a board, unless it parts two with a player each.
        between = texts[spans[-1][1] : run[0]] if spans else [""]
        has_player = holds(_PLAYER, run)
        inside = all((text and not text.strip(" -_")) or _is_comment(text) for text in between)
        if inside and not (has_player and had_player):
            run, has_player = (spans.pop()[0], run[1]), has_player or had_player
        spans.append(run)
        had_player = has_player
    # Rules and banners drawn with # or * are not boards.
    return [
        (start + _starts_with_title(texts[start:end]), end)
        for start, end in spans
        if any("#" in text for text in texts[start:end])
        and holds(_PIECES if end - start > 2 else _PLAYER, (start, end))
    ]


def _starts_with_title(rows: list[str]) -> bool:
    """A title such as "B" is also a row of crates on pads, but not over a board that uses no letters."""
    return (
        "#" not in rows[0]
        and "B" in rows[0]
        and not any(_LETTERS.search(row) for row in rows[1:] if not _is_comment(row))
    )


def _notes(lines: list[Line]) -> _Notes:
    notes = _Notes(spaced=not all(text for _, text in lines))
    touching = True
    comment_from = None
    for _, text in lines:
        bare = text.strip().lstrip(";").strip()
        touching = touching and bool(text)
        if _RULE.fullmatch(bare) or _is_comment(bare) or _MOVES.fullmatch(bare):
            continue
        found = _FIELD.fullmatch(bare)
        if not found or (key := found[1].lower()) not in _FIELD_NAMES:
            notes.plain.append((bare, touching))
            continue
        notes.fields.append((key, found[2], touching))
        if key == "comment":
            comment_from = len(notes.plain)
        elif key == "comment-end" and comment_from is not None:
            del notes.plain[comment_from:]
    return notes


def _name(boards: list[Board], gaps: list[_Notes]) -> None:
    """What follows the last board shows whether this file puts titles under its boards or over them."""
    fields_under = bool(gaps[-1].value("title"))
    captions_under = all(gap.caption for gap in gaps[1:]) and not any(
        len(gap.plain) > 1 for gap in gaps[1:-1]
    )
    # With a line over each board and no blank line between boards, the file's last line is just a note.
    if gaps[0].plain and not any(gap.spaced for gap in gaps[1:-1]):
        captions_under = False
    shared_author = gaps[0].value("author") or gaps[0].value("copyright")
    for index, board in enumerate(boards):
        above, below = gaps[index], gaps[index + 1]
        if fields_under:
            titled = below.value("title")
        else:
            titled = below.value("title", touching=True) or above.value("title", False if index else None)
            # The file's own title comes before the first board's caption.
            if index == 0 and above.plain and len(boards) > 1 and not below.value("title"):
                titled = ""
        nearest = above.plain[-1][0] if above.plain else ""
        board.title = titled or (below.caption if captions_under else nearest)
        board.author = (
            below.value("author", None if fields_under else True)
            or ("" if fields_under else above.value("author", touching=False))
            or shared_author
        )
