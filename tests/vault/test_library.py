import threading

import pytest

from game.vault import library as module
from game.vault.library import Library
from game.vault.messages import AskCards
from tests.support import until

BOARD = "######\n#@$ .#\n######\n"


def write(root, name, text=BOARD):
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_shipped_packs_come_first_and_earlier_roots_win(tmp_path):
    extra, user, shipped = roots = [tmp_path / name for name in ("extra", "user", "shipped")]
    for name in ("z/10.level", "z/2.level"):
        write(shipped, name)
    write(user, "z/2.level", "title: Mine\n" + BOARD)
    write(user, "b.level", "title: User\n" + BOARD)
    write(extra, "b.level", "title: Extra\n" + BOARD)
    write(extra, "b.xsb")
    write(extra, "A.SOK", f"{BOARD}\n{BOARD}")
    for ignored in ("readme.txt", ".hidden.level", "notes.md"):
        write(extra, ignored, "Hello")
    index = Library(roots).index
    assert index.maps.map_list == ["z/2", "z/10", "A#1", "A#2", "b", "b.xsb"]
    assert [(pack.name, pack.count) for pack in index.listing.packs] == [("z", 2), ("A", 2), ("", 2)]
    assert [index.entries[name].card().title for name in ("z/2", "b")] == ["Mine", "Extra"]


def test_the_next_level_stays_in_its_pack_and_passes_over_broken_ones(tmp_path):
    for name, text in (("a/1", BOARD), ("a/2", "#z#"), ("a/3", BOARD), ("b/1", BOARD)):
        write(tmp_path, f"{name}.level", text)
    index = Library([tmp_path]).index
    assert index.entries["a/2"].card().problem.startswith("Line 1, column 2:")
    assert index.after("a", "a/1").name == index.after("a", "a/2 deleted").name == "a/3"
    assert index.after("a", "a/3") is None


def test_a_large_pack_is_parsed_a_little_at_a_time(tmp_path):
    write(tmp_path, "big.txt", f"{BOARD}\n" * 300)
    library = Library([tmp_path])
    cards = []
    while len(cards) < 300:
        answer = library.cards(AskCards("big", len(cards), 200))
        assert 0 < len(answer.cards) < 30
        cards += answer.cards
    assert [card.map for card in cards] == library.index.maps.map_list
    assert len(library.cards(AskCards("big", 0, 200, pictures=False)).cards) == 200


@pytest.mark.parametrize("idle_files", [250, 1])
def test_files_are_followed_as_they_are_added_saved_and_deleted(tmp_path, monkeypatch, idle_files):
    monkeypatch.setattr(module, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(module, "_IDLE_FILES", idle_files)
    root, changed = tmp_path / "not yet", threading.Event()
    library = Library([root])
    with library.watch(changed.set):
        assert library.index.maps.map_list == []
        paths = [write(root, f"pack/{name}.level") for name in "abc"]
        until(lambda: len(library.index.entries) == 3 and changed.is_set())
        paths[1].write_text("title: New\n" + BOARD)
        until(lambda: library.index.entries["pack/b"].card().title == "New")
        paths[0].unlink()
        until(lambda: library.index.maps.map_list == ["pack/b", "pack/c"])
