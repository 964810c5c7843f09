"""Finds level files and opens them. Their levels are parsed one by one, when asked for."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from game.textfile import UnreadableText, read_text
from game.vault.files.collection import Board, find_boards
from game.vault.files.document import check_stored_solution, read_document
from game.vault.files.lines import numbered_lines
from game.vault.files.reading import FileProblem, Reading
from game.vault.files.sokoban import read_board
from game.vault.level import Level

MAX_LEVEL_BYTES = 256 * 1024
MAX_COLLECTION_BYTES = 4 * 1024 * 1024
MAX_COLLECTION_LINES = 300_000
MAX_BOARDS = 20_000
MAX_DEPTH = 8

# Notepad and TextEdit add ".txt" to a name that they do not know.
_EXTENSION = re.compile(r"(?:\.(level|sok|xsb)(?:\.txt)?|\.txt)\Z", re.IGNORECASE)
NO_BOARD = "The file has no Sokoban board"


@dataclass(frozen=True, slots=True)
class Source:
    """One level of a file, not yet parsed."""

    content: str | Board | FileProblem
    untitled: str

    def read(self, replay: bool = False) -> Reading:
        """With `replay`, a stored solution that does not win gives a warning."""
        if isinstance(self.content, FileProblem):
            return Reading(self.untitled, problems=[self.content])
        if isinstance(self.content, Board):
            return read_board(self.content, self.untitled)
        document = read_document(self.content, self.untitled)
        if replay:
            check_stored_solution(document)
        return document.reading


def is_level_file(name: str) -> bool:
    return bool(_EXTENSION.search(name))


def is_vault_file(name: str) -> bool:
    return name.lower().endswith((".level", ".level.txt"))


def without_extension(name: str) -> str:
    # A name in another encoding holds surrogates, which no message could carry.
    return _EXTENSION.sub("", name).encode(errors="replace").decode()


def map_names(name: str, count: int) -> list[str]:
    return [name] if count == 1 else [f"{name}#{number}" for number in range(1, count + 1)]


def title_from(name: str) -> str:
    """A file's or folder's name as a title: "02-the-deep" is "The deep"."""
    words = re.sub(r"^\d+[-_ .]+(?=\D)", "", name).replace("_", " ").replace("-", " ").strip()
    return words[:1].upper() + words[1:] or name


def natural_key(name: str) -> tuple[str, str]:
    """Sorts "2" before "10" and keeps a folder's files together, whatever the case."""
    padded = re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name.casefold())
    return padded.replace("/", "\0"), name


def open_levels(path: Path) -> list[Source]:
    """Empty only for a `.txt` file that holds no board, such as a pack's licence."""
    untitled = title_from(without_extension(path.name))
    vault = is_vault_file(path.name)
    try:
        text = read_text(path, MAX_LEVEL_BYTES if vault else MAX_COLLECTION_BYTES)
    except UnreadableText as error:
        return [Source(FileProblem(1, 1, str(error).rstrip(".")), untitled)]
    if vault:
        return [Source(text, untitled)]
    sources = split_collection(text, untitled)
    if sources or path.suffix.lower() == ".txt":
        return sources
    return [Source(FileProblem(1, 1, NO_BOARD), untitled)]


def split_collection(text: str, untitled: str) -> list[Source]:
    if text.count("\n") > MAX_COLLECTION_LINES:
        message = f"A collection has at most {MAX_COLLECTION_LINES:,} lines"
        return [Source(FileProblem(MAX_COLLECTION_LINES + 1, 1, message), untitled)]
    boards = find_boards(numbered_lines(text), MAX_BOARDS)
    if len(boards) > MAX_BOARDS:
        message = f"A collection holds at most {MAX_BOARDS:,} levels"
        return [Source(FileProblem(boards[MAX_BOARDS].rows[0][0], 1, message), untitled)]
    if len(boards) == 1:
        return [Source(boards[0], untitled)]
    return [Source(board, f"{untitled} {number}") for number, board in enumerate(boards, 1)]


def load_level(path: Path, number: int = 1) -> Level:
    """For scripts and tests. Raises ValueError with the first problem."""
    reading = open_levels(path)[number - 1].read()
    if reading.level is None:
        raise ValueError(f"{path}: {reading.problems[0]}")
    return reading.level


def walk(root: Path, entered: Callable[[str], object] = len) -> Iterator[tuple[str, str]]:
    """Each level file under a folder, as its path from there and its full path. Hidden ones are left out.

    `entered` hears of each folder before it is listed.
    """
    seen = set()
    folders = [("", str(root))]
    for prefix, folder in folders:
        entered(folder)
        try:
            # Links may form a loop.
            if (real := os.path.realpath(folder)) in seen:
                continue
            seen.add(real)
            with os.scandir(folder) as listing:
                found = [(entry.name, entry.path, entry.is_dir()) for entry in listing]
        except OSError:
            continue
        for name, path, is_folder in found:
            if name.startswith((".", "__", "~$")):
                continue
            if is_folder and prefix.count("/") < MAX_DEPTH:
                folders.append((f"{prefix}{name}/", path))
            elif not is_folder and is_level_file(name):
                yield prefix + name, path
