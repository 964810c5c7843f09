"""Keeps unsaved work in the data folder, so that it survives a crash."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from game.vault.editor.draft import Draft
from game.vault.editor.saving import Origin
from game.vault.level import Level
from game.vault.packing import PackedLevel, pack
from net.slots import Slot
from net.storage import StoredFile

_NAME = "draft.json"


class Kept(Struct):
    level: PackedLevel | None = None
    solution: str = ""
    origin: Origin = Origin()


def _has_work(folder: Path) -> bool:
    return (folder / _NAME).exists()


class Recovery:
    """Each open editor has a folder of its own, and prefers one in which another left work behind."""

    def __init__(self, data: Path, report: Callable[[str], None]) -> None:
        self._parent, self._report = data / "drafts", report
        self._writer = ThreadPoolExecutor(1, "drafts")
        self._slot: Slot | None = None
        self._file: StoredFile[Kept] | None = None
        self._wanted: tuple[Level, Origin] | None = None
        self._occupy(_has_work)

    def left_behind(self) -> Draft | None:
        kept = self._file.load() if self._file else Kept()
        with suppress(ValueError):
            if kept.level:
                self._wanted = replace(kept.level.unpack(), solution=kept.solution), kept.origin
                return Draft(*self._wanted, saved=False)
        return None

    def set_aside(self) -> None:
        """Leaves that work for another day."""
        passed = []
        while self._slot and _has_work(self._slot.folder):
            passed.append(self._slot)
            self._occupy(lambda folder: False)
        for slot in passed:
            slot.release()
        self._wanted = None

    def follow(self, draft: Draft) -> None:
        """Call it in every frame. It never waits for the disk."""
        wanted = (draft.level, draft.origin) if draft.dirty else None
        if wanted != self._wanted:
            self._wanted = wanted
            self._writer.submit(self._write, wanted)

    def close(self) -> None:
        self._writer.shutdown()
        if self._slot:
            self._slot.release()

    def _occupy(self, wanted: Callable[[Path], bool]) -> None:
        try:
            self._slot = Slot(self._parent, wanted)
            self._file = StoredFile(self._slot.folder / _NAME, Kept, self._report)
        except OSError as problem:
            self._slot = self._file = None
            self._report(f"Unsaved work cannot be kept in {self._parent}: {problem.strerror}.")

    def _write(self, wanted: tuple[Level, Origin] | None) -> None:
        if self._file is None or wanted is not self._wanted:
            return
        if wanted:
            level, origin = wanted
            self._file.save(Kept(pack(level), level.solution, origin))
        else:
            with suppress(OSError):
                self._file.path.unlink()
