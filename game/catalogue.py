"""The games that a host offers, in the picker's order."""

from collections.abc import Callable
from importlib import import_module

from game.added import load_games
from game.folders import Folders
from net.match import Game

BUILT_IN: list[str] = ["vault", "ten", "ricochet", "whodunit"]


def catalogue(folders: Folders, report: Callable[[str], None]) -> list[Game]:
    added, skipped = load_games(folders)
    for sentence in skipped:
        report(sentence)
    return [*(import_module(f"game.{name}.match").game(folders) for name in BUILT_IN), *added]
