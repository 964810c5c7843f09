"""The player's name and settings, kept in the data folder."""

import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import asdict, replace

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
    games_played: list[str] = field(default_factory=list)  # any other is introduced when it starts
    # By action id, where they differ from the defaults.
    keys: dict[str, list[KeyName]] = field(default_factory=dict)
    pad: dict[str, list[KeyName]] = field(default_factory=dict)


class PreferenceFile:
    """Change `values` freely: `sync` writes them, off the frame's thread, soon after."""

    def __init__(self, data: Path, report: Callable[[str], None]) -> None:
        self._file = StoredFile(data / "settings.json", Preferences, report)
        self.values = self._file.load()
        self._saved = deepcopy(self.values)
        self._changes: dict[str, object] = {}
        self._due: float | None = None
        self._writer = ThreadPoolExecutor(1, "settings")
        if not self._file.path.exists():
            self._write()  # so that the avatar, chosen at random, lasts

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
        before = asdict(self._saved)
        self._saved, self._due = deepcopy(self.values), None
        self._changes |= {name: value for name, value in asdict(self._saved).items() if value != before[name]}
        self._writer.submit(self._merge, self._saved, dict(self._changes))

    def _merge(self, values: Preferences, changes: dict[str, object]) -> None:
        """Writes only what has changed here, since another copy of Parlour may share the file."""
        self._file.save(replace(self._file.load(), **changes) if self._file.path.exists() else values)

    def close(self) -> None:
        if self.values != self._saved:
            self._write()
        self._writer.shutdown()
