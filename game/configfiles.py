"""A game's UI configs, from the files that its author writes."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.livefiles import LiveFiles, files_in
from game.textfile import UnreadableText, read_text
from net.pages import limits
from net.pages.config import Config, decode_json, parse_config
from net.pages.errors import ConfigError
from net.pages.pictures import carried
from net.pages.widgets import NAME_PATTERN

IMAGES = "images"


class Finding(NamedTuple):
    file: Path
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        place = f", line {self.line}" if self.line > 1 else ""
        return f"{self.file.name}{place}: {self.message}"


def read_config(path: Path, name: str) -> Config:
    """The config with the PNG files of `images/` beside it carried inside.

    It is encoded afresh, so its hash does not depend on how an editor saved it.
    """
    try:
        raw = decode_json(read_text(path, limits.CONFIG_BYTES))
    except UnreadableText as problem:
        raise ConfigError(str(problem)) from None
    images = {file.stem: _carried(file) for file in files_in(path.parent / IMAGES, ".png")}
    if images and isinstance(raw, dict) and isinstance(raw.setdefault("images", {}), dict):
        raw["images"] = images | raw["images"]
    return parse_config(name, msgspec.json.encode(raw).decode())


def _carried(file: Path) -> str:
    subject = f"The image {IMAGES}/{file.name}"
    if not re.fullmatch(NAME_PATTERN, file.stem):
        raise ConfigError(f"{subject} needs a name of letters (A to Z), digits, - and _.")
    try:
        if not file.is_file() or file.stat().st_size > limits.CONFIG_BYTES:
            raise ConfigError(f"{subject} is not a file of at most {limits.CONFIG_BYTES // 1024:,} KiB.")
        return carried(file.read_bytes())
    except OSError as problem:
        raise ConfigError(f"{subject} cannot be read: {problem.strerror}.") from None


class ConfigFiles(LiveFiles):
    """Every .json file in a folder, or just `only`. A broken save leaves the last good configs in use."""

    def __init__(self, game: str, folder: Path, only: str | None = None) -> None:
        self.findings: list[Finding] = []
        self._game = game
        self._folder = folder
        self._only = only
        self._current: dict[str, Config] = {}

    @property
    def current(self) -> Mapping[str, Config]:
        if not self._current:
            self.update()
        return self._current

    @property
    def problem(self) -> str:
        return str(self.findings[0]) if self.findings else ""

    def files(self) -> list[Path]:
        return [self._folder / self._only] if self._only else files_in(self._folder, ".json")

    def paths(self) -> list[Path]:
        return self.files() + files_in(self._folder / IMAGES, ".png")

    def read(self) -> None:
        # A file that has gone may be in the middle of being saved, so its config stays.
        configs, findings = dict(self._current), []
        for path in self.files():
            try:
                config = read_config(path, self._game if self._only else f"{self._game}.{path.stem}")
            except ConfigError as problem:
                findings.append(Finding(path, problem.line, problem.column, str(problem)))
            else:
                if path.stem not in configs or configs[path.stem].hash != config.hash:
                    configs[path.stem] = config
        self._current, self.findings = configs, findings
