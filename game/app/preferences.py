"""The player's name and settings, kept in the data folder."""

import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path
from typing import Annotated

from msgspec import Meta, field

from game.ui import theme
from net import limits
from net.match import BotLevel
from net.messages import Record
from net.storage import StoredFile

Volume = Annotated[float, Meta(ge=0, le=1)]
KeyName = Annotated[str, Meta(min_length=1, max_length=40)]
_SAVE_AFTER = 0.5


class Preferences(Record):
    name: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = ""
    icon: int = field(default_factory=lambda: random.randrange(len(theme.AVATARS)))
    effects_volume: Volume = 0.8
    music_volume: Volume = 0.4
    fullscreen: bool = False
    reduced_motion: bool = False
    window_size: tuple[int, int] | None = None
    last_address: str = ""
    bot_level: BotLevel = "normal"  # in solo play
    # By action id, where they differ from the defaults.
    keys: dict[str, list[KeyName]] = field(default_factory=dict)
    pad: dict[str, list[KeyName]] = field(default_factory=dict)


class PreferenceFile:
    """Change `values` freely: `sync` writes them, off the frame's thread, soon after."""

    def __init__(self, data: Path, report: Callable[[str], None]) -> None:
        self._file = StoredFile(data / "settings.json", Preferences, report)
        self.values = self._file.load()
        self._saved = deepcopy(self.values) if self._file.path.exists() else None
        self._due: float | None = None
        self._writer = ThreadPoolExecutor(1, "settings")

    def sync(self, now: float) -> float | None:
        """Returns how soon to call it again, if a change is waiting."""
        if self.values == self._saved:
            return None
        self._due = self._due or now + _SAVE_AFTER
        if now < self._due:
            return self._due - now
        self._write()
        return None

    def _write(self) -> None:
        self._saved, self._due = deepcopy(self.values), None
        self._writer.submit(self._file.save, self._saved)

    def close(self) -> None:
        if self.values != self._saved:
            self._write()
        self._writer.shutdown()
