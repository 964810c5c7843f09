from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.vault.files.document import read_document
from game.vault.files.load import MAX_LEVEL_BYTES, load_level, open_levels
from game.vault.files.symbols import WIRED
from game.vault.files.writer import write_level
from game.vault.level import Level, Role, Thing, Tile
from game.vault.packing import pack

SAMPLE = Path(__file__).parent / "samples" / "format-1.level"
DOOR = """\
; Mind the door.
title: Café door
p: plate 1
D: door 1

#########
#@ $p#  #
#K   D k#
#    #>##
######
"""


def read(text):
    return read_document(text).reading


def test_the_first_format_still_opens():
    level = load_level(SAMPLE)
    assert (level.title, level.hint, level.min_players) == ("All the Toys", "Two lines are joined.", 2)
    assert level.solution == "P:R K:d"
    assert [tile.name for tile in level.tiles[3][1:11]] == [
        *("PIT", "WATER", "LILY", "GHOST_WALL", "LADDER", "FLOOR", "FLOOR", "SWITCH", "GATE_A", "GATE_B")
    ]
    assert level.tiles[0][:3] == (Tile.VOID, Tile.VOID, Tile.WALL)
    assert dict(level.heroes) == {0: (3, 1), 1: (3, 2), 2: (5, 2), 3: (7, 2)}
    assert dict(level.links) == {(8, 1): 1, (10, 1): 1, (9, 2): 2, (11, 2): 2, (1, 2): 1, (1, 4): 1}
    things = dict(level.things)
    assert (things[9, 2], things[3, 4], things[6, 3]) == (Thing.CRATE, Thing.KNIGHT_RELIC, Thing.ROCK)
    assert pack(level).fingerprint == "9e06c78d24fc34603bc1"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("latin-1"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\r\n").encode(),
        lambda text: text.replace("\n", "  \t\n").encode(),
        lambda text: text.replace(" ", "\u00a0").encode(),
        lambda text: ("\n\t" + text.replace("\n", "\n\t")).encode(),
        lambda text: text.replace("title:", "Title =").replace("plate 1", "Plate1").encode(),
        lambda text: text.replace("; Mind", "# Mind").replace("\n\n", "\n").rstrip().encode(),
    ],
)
@pytest.mark.parametrize("name", ["DOOR.LEVEL", "door.level.txt"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, save, name):
    (tmp_path / name).write_bytes(save(DOOR))
    assert load_level(tmp_path / name) == read(DOOR).level


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "cause"),
    [
        ("#K ", "#Kz", 8, 3, "“z” has no meaning"),
        ("#K ", "#K\t", 8, 3, "tab"),
        ("#K ", "#K@", 8, 3, "more than one Porter"),
        ("#K   ", "#KGTS", 8, 5, "at most 4 heroes"),
        ("#K ", " K ", 8, 1, "gap"),
        ("\n######\n", "\n## ###\n", 10, 3, "gap"),
        ("title:", "titel:", 2, 1, "did you mean “title”"),
        ("plate 1", "crate, plaet 1", 3, 11, "did you mean “plate”"),
        ("plate 1", "relic", 3, 4, "whose relic"),
        ("plate 1", "pit, water", 3, 9, "one kind of ground"),
        ("plate 1", "stairs 1", 7, 5, "pairs"),
        ("plate 1", "crate on water", 7, 5, "cannot stand"),
        ("D: door", "p: pit\nD: door", 4, 1, "defined on line 3"),
        ("; Mind the door.", "players: 3", 1, 10, "from 1 to 2"),
        ("; Mind the door.", "format: 2", 1, 9, "newer Parlour"),
        ("; Mind the door.", "Mind the door", 1, 1, "comment"),
        (">", "#", 6, 1, "a pad or an exit"),
        ("#K ", "\n#K ", 9, 1, "one picture"),
        ("#K ", "#K" + " " * 200, 8, 129, "128 tiles wide"),
    ],
)
def test_a_problem_points_at_its_cause(old, new, line, column, cause):
    (problem,) = read(DOOR.replace(old, new)).problems
    assert (problem.line, problem.column) == (line, column)
    assert cause in problem.message


def test_a_stale_solution_is_only_a_warning(tmp_path):
    (tmp_path / "a.level").write_text(DOOR + "solution: rr\n", "utf-8")
    reading = open_levels(tmp_path / "a.level")[0].read(replay=True)
    assert reading.level
    assert [(warning.line, warning.column) for warning in reading.warnings] == [(11, 11)]


@pytest.mark.parametrize(
    ("more", "limit"),
    [
        (";" * MAX_LEVEL_BYTES, "256 KiB"),
        (";\n" * 2000, "2,000 lines"),
        ("#" + "z" * 200_000 + "#", "one picture"),
    ],
    ids=["bytes", "lines", "row"],
)
def test_a_file_past_a_limit_is_refused(tmp_path, more, limit):
    (tmp_path / "a.level").write_text(DOOR + "\n" + more, "utf-8")
    with pytest.raises(ValueError, match=limit):
        load_level(tmp_path / "a.level")


def test_saving_keeps_comments_and_the_legend():
    level = read(DOOR).level
    assert write_level(level, DOOR) == DOOR
    edited = replace(level, title="Shut", hint="Push.", things=(((4, 1), Thing.CRATE),), solution="P:r")
    assert write_level(edited, DOOR) == (
        "; Mind the door.\ntitle: Shut\np: plate 1\nD: door 1\nhint: Push.\nz: crate, plate 1\n\n"
        "#########\n#@  z#  #\n#K   D  #\n#    #>##\n######\n\nsolution: P:r\n"
    ).replace("p: plate 1\n", "")


def test_the_fingerprint_follows_the_puzzle_alone():
    def fingerprint(text):
        return pack(read(text).level).fingerprint

    assert fingerprint(DOOR.replace("Café", "Tea").replace(" 1", " 7")) == fingerprint(DOOR)
    assert fingerprint(DOOR.replace("door 1", "door 2")) != fingerprint(DOOR)
    assert fingerprint(DOOR.replace("@ $", "@$ ")) != fingerprint(DOOR)


def scribble(random):
    width, height = random.randint(1, 7), random.randint(1, 6)
    ground = [Tile.FLOOR, Tile.VOID, Tile.WALL] * random.choice([1, 20]) + list(Tile)[:15]
    tiles = tuple(tuple(random.choices(ground, k=width)) for _ in range(height))
    spots = [(x, y) for x in range(width) for y in range(height)]
    kinds = [thing for thing in Thing if thing not in (Thing.NOTHING, Thing.BEACON)]
    things = {random.choice(spots): random.choice(kinds) for _ in range(random.randint(0, 8))}
    heroes = [(role, random.choice(spots)) for role in random.sample(list(Role), random.randint(0, 4))]
    links = [(spot, random.randint(1, 30)) for spot in Level(tiles).spots(*WIRED)]
    return Level(tiles, tuple(things.items()), tuple(heroes), tuple(links), "A: b; #1", "= hint")


@pytest.mark.parametrize("original", ["", DOOR, SAMPLE.read_text(), "k: pit\n-: water\n^: key\n@: exit\n"])
def test_any_drawing_is_read_back_as_it_was_written(original):
    for seed in range(150):
        level = scribble(Random(seed))
        text = write_level(level, original)
        assert read(text).draft == level, text


@given(st.text("#@$.*+ -K>k:=;aA1,\n\t(|", max_size=80))
def test_no_text_raises(text):
    reading = read(text)
    assert reading.level or all(problem.line >= 1 and problem.column >= 1 for problem in reading.problems)
    assert reading.level or reading.problems
