"""The level being edited, with its history and the file that it came from."""

from collections import deque

from game.vault.editor.saving import Origin
from game.vault.level import Level

MAX_HISTORY = 500


class Draft:
    def __init__(self, level: Level, origin: Origin, saved: bool = True) -> None:
        self.level = level
        self.origin = origin
        self.dirty = not saved
        self.past: deque[Level] = deque(maxlen=MAX_HISTORY)
        self.future: list[Level] = []
        self._saved = level if saved else None
        self._typing = ""

    def change(self, level: Level, typing: str = "") -> bool:
        """Says whether anything changed. A run of `typing` in one field is undone as one."""
        if level == self.level:
            return False
        if not typing or typing != self._typing:
            self.past.append(self.level)
        self.future.clear()
        self._show(level, typing)
        return True

    def undo(self) -> None:
        self.future.append(self.level)
        self._show(self.past.pop())

    def redo(self) -> None:
        self.past.append(self.level)
        self._show(self.future.pop())

    def saved_as(self, level: Level, origin: Origin) -> None:
        self._saved, self.origin = level, origin
        self._show(level)

    def _show(self, level: Level, typing: str = "") -> None:
        self.level, self._typing, self.dirty = level, typing, level != self._saved
