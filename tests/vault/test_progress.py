import shutil
import subprocess
import sys
from pathlib import Path

from game.folders import ROOT
from game.vault.progress import FILE, Bookmark, Progress

SAMPLE = Path(__file__).parent / "samples" / "vault-progress-1.json"
WINNER = """
import sys
from pathlib import Path
from game.vault.progress import Bookmark, Progress
progress = Progress(Path(sys.argv[1]), sys.exit)
for number in range(15):
    progress.won(Bookmark("m", "p", 1, f"{sys.argv[2]}{number}"), 9)
    progress.flush()
"""


def place(fingerprint):
    return Bookmark(f"pack/{fingerprint}", "pack", 1, fingerprint)


def opened(folder, notices=None):
    progress = Progress(folder, ([] if notices is None else notices).append)
    progress.flush()
    return progress


def test_only_the_fewest_moves_are_kept(tmp_path):
    progress = opened(tmp_path)
    assert [progress.won(place("a"), moves).best_before for moves in (30, 20, 25)] == [None, 30, 20]
    assert opened(tmp_path).best("a") == 20


def test_two_copies_that_share_the_file_lose_nothing(tmp_path):
    one, other = opened(tmp_path), opened(tmp_path)
    one.won(place("a"), 10)
    one.won(place("both"), 5)
    other.won(place("b"), 20)
    other.won(place("both"), 8)
    other.playing(place("c"))
    stored = opened(tmp_path).known
    assert stored.best_moves == {"a": 10, "b": 20, "both": 5}
    assert (stored.bookmark.fingerprint, stored.bookmark.won) == ("c", False)


def test_two_processes_that_save_at_once_lose_nothing(tmp_path):
    copies = [subprocess.Popen([sys.executable, "-c", WINNER, tmp_path, name], cwd=ROOT) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert len(opened(tmp_path).known.best_moves) == 30


def test_the_first_stored_format_still_opens(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE)
    progress = opened(tmp_path)
    assert progress.best("0123456789abcdef0123") == 33
    assert (progress.known.bookmark.map, progress.known.bookmark.number) == ("caves/03-echo", 3)


def test_a_damaged_file_is_kept_aside_and_named(tmp_path):
    (tmp_path / FILE).write_text('{"format": 1, "bestMoves": {"a": ')
    notices = []
    opened(tmp_path, notices).won(place("b"), 3)
    assert opened(tmp_path).known.best_moves == {"b": 3}
    (kept,) = tmp_path.glob("*.kept-*")
    assert kept.read_text().endswith('"a": ') and kept.name in notices[0]


def test_a_folder_that_cannot_be_written_is_reported_once_and_play_goes_on(tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    notices = []
    progress = opened(tmp_path / "data", notices)
    progress.won(place("a"), 3)
    progress.won(place("b"), 4)
    progress.flush()
    assert progress.known.best_moves == {"a": 3, "b": 4}
    assert len(notices) == 1 and "cannot be saved" in notices[0]
