"""Where a draft comes from, and how it goes back to the disk without harming anything there."""

import hashlib
import re
import stat
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from msgspec import Struct, structs

from game.folders import ROOT, SHIPPED_LEVELS, Folders
from game.textfile import UnreadableText, read_text
from game.vault.files.collection import Board
from game.vault.files.document import read_document
from game.vault.files.load import (
    MAX_COLLECTION_BYTES,
    MAX_LEVEL_BYTES,
    is_vault_file,
    split_collection,
    title_from,
    without_extension,
)
from game.vault.files.reading import Reading
from game.vault.files.writer import draw, write_level
from game.vault.level import Level
from game.vault.packing import pack
from net.storage import write_atomically

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_MAX_NAME = 60


class Origin(Struct, frozen=True):
    path: str = ""  # empty until it is first saved
    digest: str = ""  # of the file when it was read or written
    text: str = ""  # of a `.level` file, whose comments and legend are kept
    author: str = ""
    board: int = 0  # in a Sokoban file, from 1
    boards: int = 0


def in_checkout() -> bool:
    return (ROOT / "pyproject.toml").is_file() and (ROOT / "main.py").is_file()


def home_folder(folders: Folders) -> Path:
    return SHIPPED_LEVELS if in_checkout() else folders.data / "levels"


def writable_twin(path: Path, folders: Folders) -> Path:
    """An installed program's levels stay as they are. A user's file of the same name wins over one."""
    if path.is_relative_to(SHIPPED_LEVELS) and not in_checkout():
        return folders.data / "levels" / path.relative_to(SHIPPED_LEVELS)
    return path


def map_name(origin: Origin, folders: Folders) -> str | None:
    """The name under which a host would offer the file, if any would."""
    path = Path(origin.path)
    for root in (root.absolute() for root in folders.level_roots):
        if origin.digest and path.is_relative_to(root):
            name = without_extension(path.relative_to(root).as_posix())
            return f"{name}#{origin.board}" if origin.boards > 1 else name
    return None


def path_for(name: str, folder: Path) -> Path:
    """A name is only ever words. A slash in it makes a pack."""
    parts = [re.sub(r"[\W_]+", "-", part.lower())[:_MAX_NAME].strip("-") for part in name.split("/")]
    safe = [f"{part}-level" if _RESERVED_ON_WINDOWS.fullmatch(part) else part for part in parts if part]
    return folder / ("/".join(safe[-2:] or ["untitled"]) + ".level")


def unused_path(path: Path) -> Path:
    stem = without_extension(path.name)
    paths = (path.with_name(f"{stem}-{number}.level") for number in count(2))
    return next(option for option in chain([path], paths) if not option.exists())


def _text_of(path: Path) -> str:
    return read_text(path, MAX_COLLECTION_BYTES)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def digest_of(path: Path) -> str:
    """Empty if there is no such file."""
    try:
        return _digest(_text_of(path))
    except UnreadableText:
        return "unreadable" if path.exists() else ""


def open_level(path: Path, board: int = 1) -> tuple[Reading, Origin]:
    """Raises UnreadableText if there is nothing to edit."""
    name, path = without_extension(path.name), path.absolute()
    if is_vault_file(path.name):
        text = read_text(path, MAX_LEVEL_BYTES)
        reading = read_document(text, title_from(name)).reading
        origin = Origin(str(path), _digest(text), text, reading.author)
    else:
        text = _text_of(path)
        sources = split_collection(text, title_from(name))
        if len(sources) < board:
            raise UnreadableText("The file has no such Sokoban board.")
        reading = sources[board - 1].read()
        origin = Origin(str(path), _digest(text), "", reading.author, board, len(sources))
    return reading, origin


def save_level(level: Level, origin: Origin, path: Path) -> Origin:
    """Writes a `.level` file. Raises OSError."""
    text = write_level(level, origin.text, origin.author)
    _write(path, text)
    return Origin(str(path), _digest(text), text, origin.author)


def collection_with(level: Level, origin: Origin) -> str | None:
    """The Sokoban file with this board redrawn; None if it cannot hold the level, or has changed on disk."""
    with suppress(UnreadableText):
        text = _text_of(Path(origin.path))
        if _digest(text) != origin.digest or level.hint:
            return None
        untitled = title_from(without_extension(Path(origin.path).name))
        board = split_collection(text, untitled)[origin.board - 1].content
        assert isinstance(board, Board)
        lines = text.split("\n")
        lines[board.rows[0][0] - 1 : board.rows[-1][0]] = draw(level, {})
        sources = split_collection(text := "\n".join(lines), untitled)
        kept = sources[origin.board - 1].read().level if len(sources) == origin.boards else None
        if kept and pack(kept) == pack(level):
            return text
    return None


def save_collection(text: str, origin: Origin) -> Origin:
    _write(Path(origin.path), text)
    return structs.replace(origin, digest=_digest(text))


def _write(path: Path, text: str) -> None:
    target = path.resolve()
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o644
    if not mode & stat.S_IWUSR:
        raise PermissionError(0, "The file is read-only")
    write_atomically(target, text.encode(errors="replace"), mode)


def read_pasted(text: str) -> tuple[Reading, int] | None:
    """The first level in text from anywhere, and how many it holds."""
    text = re.sub(r"\r\n?", "\n", text[:MAX_COLLECTION_BYTES])
    text = re.sub(r"(?m)^\s*```.*$", "", text)
    own = read_document(text[:MAX_LEVEL_BYTES]).reading
    sources = split_collection(text, "")
    first = sources[0].read() if sources else None
    # Plain Sokoban is read as such, since `P` and the line above a board mean more there.
    plain = not own.draft or not (own.draft.hint or own.draft.solution or own.draft.links)
    if first and first.draft and plain and (first.level or len(first.problems) < len(own.problems)):
        return first, len(sources)
    return (own, 1) if own.draft and (own.level or text.count("#") > 3) else None
