"""A whole UI config: checked once, then shared by every page made from it."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from net.pages import limits
from net.pages.errors import ConfigError, explain
from net.pages.page import Page
from net.pages.pictures import Picture, checked_pictures
from net.pages.widgets import Layout


@dataclass(frozen=True, eq=False)
class Config:
    name: str
    text: str
    hash: str
    layout: Layout
    pictures: Mapping[str, Picture]

    def chunks(self) -> list[str]:
        size = limits.CHUNK_CHARACTERS
        return [self.text[start : start + size] for start in range(0, len(self.text), size)]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def decode_json(text: str) -> Any:
    data = text.encode()
    try:
        return msgspec.json.decode(data)
    except RecursionError:
        raise ConfigError(f"The config is nested more than {limits.DEPTH} deep.") from None
    except msgspec.DecodeError as problem:
        found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(problem))
        cause, end = (found[1], int(found[2])) if found else (str(problem).lower(), len(data))
        lines = data[:end].decode(errors="ignore").split("\n")
        raise ConfigError(f"This is not valid JSON: {cause}.", len(lines), len(lines[-1]) + 1) from None


def parse_config(name: str, text: str) -> Config:
    """Raises `ConfigError` unless every page can be made from it."""
    data = text.encode()
    if len(data) > limits.CONFIG_BYTES:
        raise ConfigError(f"The config is larger than the limit of {limits.CONFIG_BYTES // 1024:,} KiB.")
    raw = decode_json(text)
    try:
        layout = msgspec.convert(raw, Layout)
    except msgspec.ValidationError as problem:
        raise explain(problem, raw) from None
    except RecursionError:
        raise ConfigError(f"The config is nested more than {limits.DEPTH} deep.") from None
    for number, popup in enumerate(layout.popups):
        if not popup.id:
            raise ConfigError(f"The popup at popups[{number}] needs the key “id”.")
    Page(layout)
    return Config(name, text, digest(data), layout, checked_pictures(layout.images))
