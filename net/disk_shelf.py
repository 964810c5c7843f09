"""A host's identity and saved rooms on disk, written off the host thread.

Rooms share one SQLite file so that a round of saves is one atomic write, however many rooms changed.
"""

import secrets
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from net.messages import Record
from net.slots import Slot
from net.storage import StoredFile, unused_name, write_atomically

_GATHERING = 0.1  # for the other rooms that are being saved
_RETRY_GAP = 5.0
_HOST_FILE = "host.json"


class _Identity(Record):
    host_id: str = ""
    port: int = 0


class DiskShelf:
    """Implements `net.saves.Shelf`. When the disk fails it reports why, and play goes on."""

    def __init__(self, parent: Path, wanted_host: str | None, report: Callable[[str], None]) -> None:
        self.report = report
        self._pending: dict[str, bytes | None] = {}
        self._changed = threading.Condition()
        self._closing = threading.Event()
        self._slot: Slot | None = None
        self._path: Path | None = None
        self._identity = _Identity()
        self._writer = threading.Thread(target=self._write_until_closed, name="saves", daemon=True)
        try:
            self._slot = Slot(parent, lambda folder: _holds_host(folder, wanted_host))
        except OSError as problem:
            report(f"Rooms will not be saved, because {parent} cannot be written: {problem.strerror}.")
        else:
            self._path = self._slot.folder / "rooms.sqlite"
            self._identity_file = StoredFile(self._slot.folder / _HOST_FILE, _Identity, report)
            self._identity = self._identity_file.load()
        self.host_id = self._identity.host_id or secrets.token_hex(16)
        self.last_port = self._identity.port

    def start(self, port: int) -> None:
        identity = _Identity(self.host_id, port)
        if self._slot and identity != self._identity:
            self._identity_file.save(identity)
        self._writer.start()

    def close(self) -> None:
        with self._changed:
            self._closing.set()
            self._changed.notify()
        if self._writer.is_alive():
            self._writer.join()
        if self._slot:
            self._slot.release()

    def load(self) -> dict[str, bytes]:
        if self._path is None or not self._path.exists():
            return {}
        try:
            with closing(_connect(self._path)) as database:
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise sqlite3.DatabaseError(verdict)
                rows = database.execute("SELECT CAST(code AS TEXT), CAST(save AS BLOB) FROM rooms")
                return {code: save or b"" for code, save in rows}
        except (sqlite3.Error, OSError, ValueError) as problem:
            try:
                kept = self._path.rename(unused_name(self._path))
                self.report(f"The saved rooms cannot be read ({problem}). They are kept as {kept}.")
            except OSError:
                self.report(f"{self._path} cannot be read ({problem}), so rooms will not be saved.")
                self._path = None
            return {}

    def keep_aside(self, code: str, save: bytes, why: str) -> None:
        kept = self._path
        if self._path:
            with suppress(OSError):
                aside = unused_name(self._path.with_name("room"))
                write_atomically(aside, save)
                self.remove(code)
                kept = aside
        self.report(f"The save of room {code} {why}. It is kept in {kept}.")

    def put(self, code: str, save: bytes | None) -> None:
        if self._path:
            with self._changed:
                self._pending[code] = save
                if len(self._pending) == 1:
                    self._changed.notify()

    def remove(self, code: str) -> None:
        self.put(code, None)

    def _write_until_closed(self) -> None:
        failing = last_round = False
        while not last_round:
            with self._changed:
                self._changed.wait_for(lambda: self._pending or self._closing.is_set())
            self._closing.wait(_RETRY_GAP if failing else _GATHERING)
            with self._changed:
                batch, self._pending = self._pending, {}
                last_round = self._closing.is_set()
            try:
                self._write(batch)
                failing = False
            except (sqlite3.Error, OSError) as problem:
                if not failing:
                    self.report(f"Rooms cannot be saved to {self._path} ({problem}). Play goes on.")
                failing = True
                with self._changed:
                    self._pending = batch | self._pending

    def _write(self, batch: dict[str, bytes | None]) -> None:
        if batch and self._path:
            with closing(_connect(self._path)) as database, database:
                database.executemany(
                    "REPLACE INTO rooms VALUES (?, ?)", [row for row in batch.items() if row[1]]
                )
                database.executemany(
                    "DELETE FROM rooms WHERE code = ?", [(c,) for c in batch if not batch[c]]
                )


def _connect(path: Path) -> sqlite3.Connection:
    path.touch(mode=0o600)
    database = sqlite3.connect(path)
    try:
        database.execute("CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY NOT NULL, save BLOB)")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _holds_host(folder: Path, host_id: str | None) -> bool:
    try:
        return host_id is not None and host_id.encode() in (folder / _HOST_FILE).read_bytes()
    except OSError:
        return False
