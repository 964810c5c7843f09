import pytest

from game.vault.editor import edits, reshape, saving
from game.vault.editor.review import review
from game.vault.files.document import read_document
from game.vault.files.writer import write_level
from game.vault.level import MAX_SIDE, Direction, Role, Thing, Tile

LEGEND = "a: plate 1\nA: door 1\nb: plate 2\nB: door 2\n1: stairs 1\n2: stairs 2\nr: ghost relic\n"


def level(*rows):
    return read_document(LEGEND + "\n".join(rows)).reading.draft


def rows(drawn):
    return [line for line in write_level(drawn, LEGEND).splitlines() if line and ":" not in line]


def test_what_cannot_stand_on_new_ground_goes_and_the_ground_gives_way_to_things():
    before = level("#$k@~.#")
    assert rows(edits.paint(before, edits.line((1, 0), (3, 0)), Tile.PIT)) == ["#ooo~.#"]
    assert rows(edits.paint(before, [(4, 0), (5, 0)], Thing.CRATE)) == ["#$k@$*#"]
    assert rows(edits.paint(before, [(5, 0)], Role.PORTER)) == ["#$k-~+#"]


def test_erasing_and_moving_take_the_top_layer():
    before = level("#*aG-#")
    assert rows(edits.erase(before, [(1, 0), (1, 0), (2, 0), (3, 0)])) == ["#.---#"]
    assert rows(edits.carry(before, (1, 0), (4, 0))) == ["#.aG$#"]
    assert rows(edits.carry(before, (2, 0), (4, 0))) == ["#*-Ga#"]


def test_a_fifth_hero_can_only_replace_another():
    before = level("#@GTK-#")
    with pytest.raises(edits.CannotEdit, match="at most 4"):
        edits.paint(before, [(5, 0)], Role.SCOUT)
    assert rows(edits.paint(before, [(2, 0)], Role.SCOUT)) == ["#@STK-#"]


@pytest.mark.parametrize(
    ("row", "tile", "wire"),
    [
        ("a--", Tile.DOOR, 1),
        ("aA-", Tile.DOOR, 1),
        ("Aa-", Tile.DOOR, 2),
        ("aB-", Tile.PLATE, 2),
        ("11-", Tile.STAIRS, 2),
    ],
)
def test_a_new_end_finds_its_wire(row, tile, wire):
    assert edits.likely_wire(level(row), tile, (2, 0)) == wire


@pytest.mark.parametrize(
    ("before", "after"),
    [("bAa", "aAa"), ("aBb", "bBb"), ("aA-", "aB-"), ("aAa", "bAa"), ("aBAb", "aAAb"), ("1212", "1122")],
)
def test_a_wire_joins_or_parts_the_first_two(before, after):
    assert rows(edits.connect(level(before), (0, 0), (1, 0))) == [after]


def test_the_outer_wall_moves_with_an_edge():
    room = level("####", "#@a#", "####")
    assert rows(reshape.resized(room, Direction.LEFT, 2)) == ["######", "#  @a#", "######"]
    assert rows(reshape.resized(room, Direction.UP, 1)) == ["####", "#  #", "#@a#", "####"]
    assert rows(reshape.resized(room, Direction.RIGHT, -9)) == ["###", "#@#", "###"]
    assert reshape.resized(room, Direction.DOWN, 999).height == MAX_SIDE
    assert rows(reshape.turned(room)) == ["###", "#@#", "#a#", "###"]
    assert rows(reshape.mirrored(room)) == ["####", "#a@#", "####"]


@pytest.mark.parametrize(
    ("row", "notes"),
    [
        ("#G~r~>#", []),
        ("#G1#1>#", []),
        ("#@~>#", ["Porter at B1"]),
        ("#@>%k#", ["Key at E1", "Rock at D1"]),
        ("#@.$#", ["Crate at D1"]),
    ],
)
def test_the_review_marks_what_cannot_work(row, notes):
    assert [note.heading for note in review(level(row)).notes] == notes


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("The Lily Lock!", "the-lily-lock"),
        ("../../Caves / Écho", "caves/écho"),
        ("CON", "con-level"),
        ("..", "untitled"),
    ],
)
def test_a_name_never_leaves_the_levels_folder(tmp_path, name, path):
    assert saving.path_for(name, tmp_path) == tmp_path / f"{path}.level"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "Level 3\r\n\r\n\u00a0#####\r\n\u00a0#@$.#\r\n\u00a0#####\r\nAuthor: Someone\r\nNext page",
            "Level 3",
        ),
        ("```\ntitle: Fenced\n#####\n#@$.#\n#####\n```", "Fenced"),
        ("5#|#pb.#|5#", ""),
    ],
)
def test_a_board_is_pasted_from_anywhere(text, title):
    reading, _ = saving.read_pasted(text)
    assert (reading.title, rows(reading.level)) == (title, ["#####", "#@$.#", "#####"])


def test_pasted_text_keeps_its_keys_and_prose_is_no_level():
    assert saving.read_pasted("hint: Push.\n#####\n#@$.#\n#####")[0].level.hint == "Push."
    assert saving.read_pasted("See you at #8, bring crisps") is None
