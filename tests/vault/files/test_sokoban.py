import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.vault.files.load import MAX_BOARDS, open_levels, split_collection
from game.vault.level import Thing, Tile

A = "  ####\n###  #\n#@$ .#\n######\n"
B = "#####\n#+$ #\n# * #\n#####\n"


def read(text):
    return [source.read() for source in split_collection(text, "Set")]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"; My set\n; by me\n;\n; One\n\n{A}\n; Two #2\n\n{B}", ["One", "Two #2"]),
        (f"; My set\n\n{A}; One\n\n{B}; Two\n", ["One", "Two"]),
        (f"#1\n{A}#2\n{B}", ["#1", "#2"]),
        (f"### One ###\n{A}\n# 2 #\n{B}", ["### One ###", "# 2 #"]),
        (
            f"Notes\n\n1\n{A}Author: Me\nTitle: One\nComment:\nHm\nComment-End:\n\n{B}Title: Two\n",
            ["One", "Two"],
        ),
        (f"Title: One\nAuthor: Me\n{A}\nTitle: Two\nAuthor: Me\n\n{B}", ["One", "Two"]),
        (f"Title: My set\n\nOne\n:: a remark\n{A}\nSolution:\nrRRuulldd\n\nTwo\n{B}", ["One", "Two"]),
        (f"A\n{A}\nB\n{B}", ["A", "B"]),
        (f"A\n{A}\nB\n:: by me\n{B}", ["A", "B"]),
        (f"{A}:: the next\n{B}", ["Set 1", "Set 2"]),
        (f"# A\n{A}\n# C #\n{B}", ["# A", "# C #"]),
        (f"; 20240101\n; -----\n{A}\n; ???\n; ═════\n{B}", ["20240101", "???"]),
        (f"; ♥\n{A}\nCrates :: two\n{B}", ["♥", "Crates :: two"]),
        (f"One\n{A}Two\n{B}The end\n", ["One", "Two"]),
        (f"##########\n\n{A}------\n{B}\n**********\n", ["Set 1", "Set 2"]),
    ],
)
def test_titles_are_found_above_or_below(text, titles):
    readings = read(text)
    assert [reading.title for reading in readings] == titles
    assert [reading.level.tiles for reading in readings] == [read(A)[0].level.tiles, read(B)[0].level.tiles]


@pytest.mark.parametrize(
    "text",
    [
        "--####\n###__#\n#pb-.#\n######\n",
        "2-4#|3#2-#|#@$-.#|2(3#)\n",
        "2-4#|\n3#2 #|\n#@$ .#|\n6#\n",
        "".join(f"    {row}   \n" for row in A.splitlines()),
        "".join(f"\t{row}\n" for row in A.splitlines()),
        A.replace(" ", "\u00a0"),
        A.replace("\n", "\n\n"),
        A.replace("\n", "  :: a remark\n"),
        A.replace("\n", "\n:: a remark\n"),
    ],
)
def test_every_spelling_gives_the_same_level(text):
    assert [reading.level for reading in read(text)] == [read(A)[0].level]


def test_a_top_row_of_crates_on_pads_stays_a_row():
    assert [read(text)[0].level.height for text in (" BBB\n#pb.#\n#####\n", " ***\n#@$.#\n#####\n")] == [3, 3]


def test_the_space_around_a_board_is_void_and_unreachable_crates_are_valid():
    (reading,) = read(" *####\n###@ #\n#*#$.#\n######\n")
    assert reading.level.tiles[0][:2] == (Tile.VOID, Tile.PAD)
    assert dict(reading.level.things)[1, 2] == Thing.CRATE


@pytest.mark.parametrize(
    ("board", "line", "column", "cause"),
    [
        (A.replace("$ ", "$x"), 3, 4, "“x” is not a Sokoban tile"),
        (A.replace("  ####", "  #x##"), 1, 4, "“x”"),
        (A.replace("$ ", "$@"), 3, 4, "more than one player"),
        (A.replace("@", " "), 1, 3, "needs a hero"),
        (A.replace(".", " "), 1, 3, "a pad or an exit"),
        (A.replace(".#", "."), 3, 6, "gap"),
        (A.replace("######", "### ##"), 4, 4, "gap"),
        ("5#|#2@$.#|5#\n", 1, 6, "more than one player"),
        ("5#|#@$.#|999999999999#\n", 1, 10, "unpacks to more"),
        ("5#|#@$.#|99(99(99(99#)))\n", 1, 13, "unpacks to more"),
        ("5#|#@$.#|200#\n", 1, 13, "128 tiles wide"),
        ("5#|#@$.#|200(#|)\n", 1, 14, "128 tiles high"),
        ("5#|#@$.#|2(3#\n", 1, 10, "never closed"),
    ],
)
def test_a_problem_points_at_its_cause_and_spares_the_next_board(board, line, column, cause):
    broken, sound = read(f"{board}\n{B}")
    assert [(problem.line, problem.column) for problem in broken.problems] == [(line, column)]
    assert cause in broken.problems[0].message
    assert sound.level


def test_a_collection_past_the_limit_is_refused():
    (reading,) = read("5#|#@$.#|5#\n\n" * (MAX_BOARDS + 1))
    assert "at most 20,000" in reading.problems[0].message


def test_only_a_text_file_may_lack_a_board(tmp_path):
    for name in ("notes.txt", "notes.sok"):
        (tmp_path / name).write_text("# Read me\n\n* one\n* two\n")
    assert open_levels(tmp_path / "notes.txt") == []
    assert "no Sokoban board" in open_levels(tmp_path / "notes.sok")[0].read().problems[0].message


@given(st.text("####@$.* -\n\n29()|x;", max_size=80))
def test_no_text_raises(text):
    assert all(reading.level or reading.problems for reading in read(text))
