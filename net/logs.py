"""Sends unexpected errors to a file."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path


def log_to_file(path: Path) -> None:
    """The file appears with its first line. Errors go to the terminal as well."""
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    logging.basicConfig(format="%(asctime)s %(message)s", handlers=[logging.StreamHandler(), file])
