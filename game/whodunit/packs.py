"""Question packs: text files with one question a line."""

import unicodedata
from pathlib import Path
from typing import NamedTuple

from game.folders import ASSETS
from game.livefiles import LiveFiles, files_in
from game.textfile import UnreadableText, read_text

SHIPPED_PACKS = ASSETS / "questions"
MIXED = "A bit of everything"
QUESTION_LENGTH = 200
PACK_BYTES = 1024 * 1024
MOST_PACKS = 100


class Pack(NamedTuple):
    name: str
    questions: tuple[str, ...]
    problem: str = ""


def read_pack(path: Path) -> Pack:
    name = unicodedata.normalize("NFC", path.stem).encode(errors="replace").decode()[:64]
    try:
        text = unicodedata.normalize("NFC", read_text(path, PACK_BYTES))
    except UnreadableText as problem:
        return Pack(name, (), str(problem))
    lines = [" ".join(line.replace("\ufeff", "").split()) for line in text.split("\n")]
    for number, line in enumerate(lines, 1):
        if len(line) > QUESTION_LENGTH:
            return Pack(
                name, (), f"Line {number} is over {QUESTION_LENGTH} characters. Put one question a line."
            )
        if any(unicodedata.category(letter) == "Cc" for letter in line):
            return Pack(name, (), f"Line {number} holds a control character. Save the file as plain text.")
    questions = tuple(dict.fromkeys(filter(None, lines)))
    return Pack(name, questions, "" if questions else "The file has no questions.")


class Library(LiveFiles):
    """The shipped packs and the user's."""

    def __init__(self, user_folder: Path) -> None:
        self.user_folder = user_folder
        self._packs: dict[str, Pack] = {}

    @property
    def packs(self) -> dict[str, Pack]:
        if not self._packs:
            self.update()
        return self._packs

    def paths(self) -> list[Path]:
        return files_in(SHIPPED_PACKS, ".txt") + files_in(self.user_folder, ".txt")[:MOST_PACKS]

    def read(self) -> None:
        packs = {path: read_pack(path) for path in self.paths()}
        shipped = [pack for path, pack in packs.items() if path.parent == SHIPPED_PACKS]
        mixed = Pack(MIXED, tuple(question for pack in shipped for question in pack.questions))
        self._packs = {pack.name: pack for pack in (mixed, *packs.values())}
