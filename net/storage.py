"""Stored files: written whole or not at all, private to their user, and never lost for being unreadable."""

import os
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

StoredT = TypeVar("StoredT", bound=msgspec.Struct)


def write_atomically(path: Path, data: bytes, mode: int = 0o600) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.chmod(temporary, mode)
        _replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def _replace(source: str, path: Path) -> None:
    """Windows refuses while anyone has the file open, as a virus scanner or another Parlour briefly may."""
    for pause in (0.01, 0.03, 0.1):
        try:
            return os.replace(source, path)
        except PermissionError:
            time.sleep(pause)
    os.replace(source, path)


def unused_name(path: Path) -> Path:
    """Where to keep a file that cannot be opened."""
    names = (path.with_name(f"{path.name}.kept-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


class _Versioned(msgspec.Struct):
    format: int


class StoredFile(Generic[StoredT]):
    """A JSON file that holds one struct, all of whose fields have defaults, and a `format` number.

    Neither method raises: `report` gets a sentence for the player, and play goes on.
    """

    def __init__(
        self, path: Path, kind: type[StoredT], report: Callable[[str], None], version: int = 1
    ) -> None:
        self.path = path
        self._kind = kind
        self._report = report
        self._version = version
        self._writable = True
        self._failing = False

    def load(self) -> StoredT:
        try:
            # Notepad adds a byte order mark.
            text = self.path.read_text("utf-8-sig")
            if msgspec.json.decode(text, type=_Versioned).format <= self._version:
                return msgspec.json.decode(text, type=self._kind)
            self._keep_aside("comes from a newer Parlour")
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as problem:
            self._keep_aside(f"cannot be read ({problem})")
        return self._kind()

    def save(self, value: StoredT) -> None:
        if not self._writable:
            return
        data = msgspec.json.encode({"format": self._version, **msgspec.to_builtins(value)})
        try:
            write_atomically(self.path, msgspec.json.format(data))
            self._failing = False
        except OSError as problem:
            if not self._failing:
                self._report(f"{self.path} cannot be saved: {problem.strerror}.")
            self._failing = True

    def _keep_aside(self, why: str) -> None:
        try:
            kept = self.path.rename(unused_name(self.path))
            self._report(f"{self.path.name} {why}. It is kept as {kept}.")
        except OSError:
            self._writable = False
            self._report(f"{self.path} {why}. It is left as it is, so changes will not be saved.")
