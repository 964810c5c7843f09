"""The configs that a guest has fetched, kept on disk."""

from contextlib import suppress
from pathlib import Path

from net.pages import limits
from net.pages.config import Config, digest
from net.storage import write_atomically


class ConfigCache:
    """Never raises: without its cache a guest only fetches more often."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, name: str) -> bytes:
        try:
            with self._path(name).open("rb") as file:
                return file.read(limits.CONFIG_BYTES + 1)
        except OSError:
            return b""

    def write(self, config: Config) -> None:
        with suppress(OSError):
            write_atomically(self._path(config.name), config.text.encode())
            newest_first = sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime)
            for path in newest_first[limits.CACHED_CONFIGS :]:
                path.unlink()

    def _path(self, name: str) -> Path:
        # The host chooses the name, so it must not choose the path.
        return self._folder / f"{digest(name.encode())}.json"
