"""What Vault costs its host: a move, a save, and a library of 5,000 levels.

python -m benchmarks.vault_host
"""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import msgspec

from game.folders import SHIPPED_LEVELS, Folders
from game.vault import messages as m
from game.vault.library import Library
from game.vault.match import VaultState, game
from net import wire
from net.match import Member, Table

LEVELS = 5000
ROOM = "#######\n#T/   #\n#     #\n#  [ >#\n#######\n"
BOARD = "##########\n#@$ .    #\n" + "#  #  $. #\n" * 3 + "#        #\n" * 4 + "##########\n"


class QuietTable:
    """Has what a match reads, and does nothing that it asks."""

    def __init__(self) -> None:
        self.members = {1: Member(1, "Ann", 0)}
        self.owner, self.round, self.phase, self.duration_reached = 1, 1, "startLobby", False
        self.options = {"undo": "anyone", "warn": True}
        self.told: list[Any] = []
        self.tell_all = self.told.append

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *arguments: None


def cost(work: Callable[[], object], repeats: int = 1, rounds: int = 1) -> float:
    """CPU seconds for one call, in the best round."""
    times = []
    for _ in range(rounds):
        began = time.process_time()
        for _ in range(repeats):
            work()
        times.append((time.process_time() - began) / repeats)
    return min(times)


def match_costs(data: Path) -> None:
    (data / "levels").mkdir()
    (data / "levels" / "room.level").write_text(ROOM)
    vault, table = game(Folders(data)), QuietTable()
    match = vault.match(vault, cast(Table, table), VaultState(map="room"))
    match.start()
    down, up = m.Move("down"), m.Move("up")

    def walk() -> None:
        table.told.clear()
        match.handle(1, down)
        match.handle(1, up)

    print(f"a move: {cost(walk, 2000, 30) / 2 * 1e6:.1f} µs, {len(wire.frame(table.told[-1]))} bytes")
    match.handle(1, m.Move("right"))
    for changes in (0, 5000):
        for _ in range(changes):
            match.handle(1, m.Act())
        seconds = cost(lambda: msgspec.json.encode(match.save()), 50, 10)
        print(f"a save after 120,000 moves and {changes:,} changes: {seconds * 1e6:.0f} µs")


def library_costs(name: str, root: Path) -> None:
    library = Library([root])
    listing = cost(lambda: library.index.maps)
    idle = cost(library.touched, 20)
    library.attend()
    busy = cost(library.touched, 5)
    page = cost(lambda: library.cards(m.AskCards(next(iter(library.index.packs)), 0, m.MAX_CARDS)))
    figures = {"first listing": listing, "idle poll": idle, "poll in use": busy, "a page of cards": page}
    print(f"{name}: " + ", ".join(f"{label} {seconds * 1e3:.1f} ms" for label, seconds in figures.items()))


def main() -> None:
    with TemporaryDirectory() as folder:
        root = Path(folder)
        match_costs(root)
        text = next(SHIPPED_LEVELS.rglob("*.level")).read_text("utf-8")
        for number in range(LEVELS):
            path = root / "files" / str(number // 100) / f"{number}.level"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        (root / "collections").mkdir()
        for number in range(5):
            (root / "collections" / f"{number}.sok").write_text(f"; A title\n{BOARD}\n" * (LEVELS // 5))
        library_costs(f"{LEVELS:,} files", root / "files")
        library_costs(f"{LEVELS:,} levels in 5 collections", root / "collections")


if __name__ == "__main__":
    main()
