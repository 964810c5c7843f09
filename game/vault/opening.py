"""Turns a level on the host's list into a fresh run of it."""

from game.vault.library import Entry, Index
from game.vault.run import SavedRun
from net.messages import Refusal


def opened(entry: Entry) -> SavedRun:
    parsed = entry.parse()
    if parsed.level is None:
        raise Refusal("brokenLevel", f"“{entry.name}” has a problem. {parsed.problem.rstrip('?')}.")
    return SavedRun(entry.name, entry.pack, parsed.level, parsed.solution)


def reopened(index: Index, old: SavedRun) -> tuple[SavedRun, str]:
    """The file as it is now or, if it is broken or gone, the version in play. The text is for the players."""
    notice = ""
    if entry := index.entries.get(old.map):
        try:
            return opened(entry), ""
        except Refusal as broken:
            notice = f"{broken.error} You are playing the last version that worked."
    return SavedRun(old.map, old.pack, old.level, old.solution), notice
