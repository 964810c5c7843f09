"""The games that a host offers, in the picker's order."""

from collections.abc import Callable
from importlib import import_module

from game.folders import Folders
from net.match import Game

BUILT_IN: list[str] = []


def catalogue(folders: Folders, report: Callable[[str], None]) -> list[Game]:
    return [import_module(f"game.{name}.match").game(folders) for name in BUILT_IN]
