import shutil
from contextlib import contextmanager
from pathlib import Path

import pygame
import pytest

from game.folders import Folders
from game.vault.editor import desk, judge, saving, screen
from game.vault.files.load import load_level, open_levels
from game.vault.level import Role, Thing, Tile
from game.vault.match import game
from net.workers import Job
from tests.support import Client, until
from tests.window import open_window

NOTED = "; Keep me.\ntitle: Noted\n\n######\n#@  >#\n#    #\n######\n; And me.\n"
BOARD = "######\n#@$ .#\n#    #\n######\n"
COLLECTION = f"Notes \xa9\n\n; One\n{BOARD}\n; Two\n{BOARD}"


class InlineWorkers:
    def submit(self, function, *args, done=None):
        job = Job(function, args, done)
        job.finish(function(*args))
        return job

    def close(self):
        pass


@pytest.fixture
def edit(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "in_checkout", lambda: False)

    @contextmanager
    def opened(text=None, name="a.level", workers=InlineWorkers):
        monkeypatch.setattr(judge, "Workers", workers)
        monkeypatch.setattr(judge, "SECONDS", (60.0,))
        if text is not None:
            (tmp_path / name).write_text(text, "latin-1")
        target = str(tmp_path / name) if text is not None else None
        with open_window(tmp_path, [game(Folders(tmp_path))], command="edit", target=target) as window:
            window.advance(0.3)
            yield window

    return opened


def at(window, x, y):
    return window.screen.canvas.lens.grid.centre((x, y))


def put(window, label, x, y):
    window.click(f"editor/item/{label}")
    window.click_at(at(window, x, y))


def test_a_level_is_drawn_judged_playtested_saved_hosted_and_won(edit, tmp_path, monkeypatch):
    monkeypatch.setattr(screen, "POLL_SECONDS", 0)
    with edit(workers=judge.Workers) as w:
        assert w.find("Playtest").disabled
        w.drag(at(w, 4, 1), at(w, 4, 7))
        for label, x, y in (("Porter", 1, 1), ("Exit", 5, 1), ("Door", 4, 1)):
            put(w, label, x, y)
        w.wait_for("can’t be won")
        assert w.sees("Door at E2")
        put(w, "Plate", 1, 5)
        w.wait_for("No single tile is to blame")
        w.press("ctrl+z")
        put(w, "Plate", 3, 1)
        w.wait_for("4 moves")
        w.press("p", *["right"] * 4)
        w.wait_for("kept as the level’s solution")
        w.press("p", "ctrl+s")
        w.type("My door")
        w.press("enter")
        saved = load_level(tmp_path / "levels" / "my-door.level")
        assert (saved, saved.title, saved.solution) == (w.screen.level, "My door", "rrrr")
        w.click("Host")
        w.until(lambda: w.session and w.sees("My door"))
        guest = Client(w.address).join(w.code, "Bob")
        guest.ask("roleChange", roleId=0)
        guest.ask("ready", ready=True)
        w.click("Start")
        w.until(lambda: w.room.playing)
        for _ in range(4):
            guest.ask("move", direction="right")
        assert guest.expect("win")["map"] == "my-door"


def test_each_tool_by_mouse_and_the_way_back(edit):
    with edit() as w:
        blank = w.screen.level
        w.click("Water")
        w.click("Rectangle")
        w.click("Hollow")
        w.drag(at(w, 2, 2), at(w, 5, 5))
        w.click("Pit")
        w.press("f")
        w.click_at(at(w, 3, 3))
        assert [len(list(w.screen.level.spots(tile))) for tile in (Tile.WATER, Tile.PIT)] == [12, 4]
        w.press("b")
        for label, x, y in (("Plate", 7, 1), ("Door", 7, 3), ("Plate", 9, 1)):
            put(w, label, x, y)
        w.press("w")
        w.drag(at(w, 9, 1), at(w, 7, 3))
        w.press("m")
        w.drag(at(w, 7, 1), at(w, 8, 6))
        assert w.screen.level.links == (((7, 3), 1), ((8, 6), 1), ((9, 1), 1))
        w.press("e")
        w.drag(at(w, 2, 2), at(w, 5, 2))
        w.click_at(at(w, 3, 3), button=3)
        w.click_at(at(w, 2, 2))
        assert w.screen.level.tiles[2][2:4] == (Tile.PIT, Tile.FLOOR)
        x, y = w.find("editor/edge/left").box.centre
        w.drag((x, y), (x + w.screen.canvas.lens.grid.tile, y))
        drawn = w.screen.level
        assert drawn.width == blank.width - 1
        w.press(*["ctrl+z"] * 10)
        assert (w.screen.level, w.sees("Unsaved changes")) == (blank, False)
        w.press(*["ctrl+y"] * 10)
        assert w.screen.level == drawn


def test_the_keyboard_alone(edit):
    with edit() as w:
        w.hold("space")
        w.press("right", "right")
        w.release("space")
        w.press("x", "r", "down", "enter", "down", "left", "enter")
        w.press("left", "enter", "left", "escape", "4", "b", "space", "ctrl+right")
        level = w.screen.level
        assert level.tiles[4][6:9] == (Tile.WALL,) * 3
        assert list(level.spots(Tile.WATER)) == [(7, 5), (8, 5), (7, 6), (8, 6)]
        assert (level.heroes, level.width) == (((Role.KNIGHT, (5, 6)),), 14)
        w.press("f2")
        w.type("Be brave")
        w.press("enter", "ctrl+z")
        assert w.screen.level == level
        w.press("ctrl+y")
        assert w.screen.level.hint == "Be brave"


def test_a_gamepad_alone(edit):
    with edit(NOTED) as w:
        w.pad("rb", "a", "left", "y", "right", "right", "lb", "rb", "rb", "a", "x", "b")
        assert w.screen.level.tiles[2][2:5] == (Tile.FLOOR, Tile.WATER, Tile.WALL)
        w.pad("back", "up", "right", "right", "right")
        w.wait_for("Won in 3 moves")
        w.pad("a", "start", "down", "a")
        w.wait_for("A solution")
        w.advance(3)
        assert w.find("Again")
        w.pad("b", *["left"] * 5)
        assert w.ui.focus.startswith("editor/item/")


def test_the_wheel_zooms_about_the_mouse_and_the_cursor_stays_in_view(edit):
    with edit("#" * 60 + "\n#@" + " " * 56 + ">#\n" + "#" * 60) as w:
        point = at(w, 40, 1)
        w.wheel(point, 9)
        w.frame()
        lens = w.screen.canvas.lens
        assert (lens.grid.spot_at(point)[0], lens.grid.tile > 30) == (40, True)
        w.press(*["left"] * 30)
        assert w.find("Map").box.holds(at(w, 10, 1))


def test_saving_keeps_comments_and_asks_before_it_replaces_a_changed_file(edit, tmp_path):
    path = tmp_path / "a.level"
    with edit(NOTED) as w:
        put(w, "Key", 2, 2)
        w.press("ctrl+s")
        assert path.read_text() == NOTED.replace("#    #", "# k  #")
        path.write_text(NOTED.replace("Noted", "Followed"))
        w.until(lambda: w.screen.level.title == "Followed")
        put(w, "Rock", 3, 2)
        path.write_text(NOTED)
        w.advance(2)
        w.press("ctrl+s")
        w.click("Keep both")
        assert path.read_text() == NOTED
        assert load_level(tmp_path / "a-2.level").things == (((3, 2), Thing.ROCK),)


def test_one_level_of_a_collection_is_replaced_only_on_request(edit, tmp_path):
    path = tmp_path / "set.sok"
    with edit(COLLECTION, path.name) as w:
        w.click("Two")
        put(w, "Wall", 1, 2)
        w.press("ctrl+s")
        assert path.read_text("latin-1") == COLLECTION
        w.click("In the collection")
        one, two = (source.read() for source in open_levels(path))
        assert (one.level.tile((1, 2)), two.level.tile((1, 2)), two.title) == (Tile.FLOOR, Tile.WALL, "Two")
        before = path.read_bytes()
        put(w, "Water", 2, 2)
        w.press("ctrl+s", "enter")
        assert path.read_bytes() == before
        assert load_level(tmp_path / "levels" / "two.level").tile((2, 2)) == Tile.WATER


def test_a_save_that_fails_loses_nothing(edit, tmp_path):
    (tmp_path / "levels").write_text("A file where the folder should be")
    with edit() as w:
        put(w, "Key", 2, 2)
        w.click("editor/title")
        w.type("Lost")
        w.press("ctrl+s")
        assert w.sees("The level was not saved") and w.screen.desk.draft.dirty


def test_levels_are_copied_and_pasted_as_text(edit, monkeypatch):
    clipboard = ["Nothing here"]
    monkeypatch.setattr(desk, "copy_text", clipboard.append)
    monkeypatch.setattr(desk, "pasted_text", lambda: clipboard[-1])
    with edit(NOTED) as w:
        level = w.screen.level
        w.press("ctrl+v", "ctrl+c", "ctrl+n")
        assert w.sees("holds no level") and not w.screen.level.heroes
        w.press("ctrl+v")
        assert (clipboard[-1], w.screen.level) == (NOTED, level)


def test_a_dropped_file_opens_after_a_question_and_names_its_problems(edit, tmp_path):
    (tmp_path / "b.level").write_text(NOTED.replace("#    #", "# z  #"))
    with edit() as w:
        put(w, "Key", 2, 2)
        w.post(pygame.DROPFILE, file=str(tmp_path / "b.level"))
        w.click("Don’t save")
        w.wait_for("Line 6, column 3")
        assert w.screen.level.title == "Noted"


def test_unsaved_work_comes_back_until_it_is_discarded(edit, tmp_path):
    with edit() as w:
        put(w, "Key", 2, 2)
        drawn = w.screen.level
        until(lambda: list(tmp_path.glob("drafts/*/draft.json")))
    with edit(NOTED) as w:
        w.click("Open the file")
        assert w.screen.level.title == "Noted"
    with edit() as w:
        assert w.screen.level == drawn
        w.post(pygame.QUIT)
        assert w.app.running
        w.click("Don’t save")
        assert not w.app.running
    assert not list(tmp_path.glob("drafts/*/draft.json"))


def test_the_first_format_of_unsaved_work_still_opens(edit, tmp_path):
    (tmp_path / "drafts" / "1").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("draft-1.json"), tmp_path / "drafts" / "1" / "draft.json")
    with edit() as w:
        w.press("ctrl+s")
    text = (tmp_path / "levels" / "left-behind.level").read_text()
    assert text == "; A comment\ntitle: Left behind\n\n#####\n#Kk>#\n#####\n\nsolution: rr\n"


def test_a_shipped_level_is_saved_as_the_users_own(edit, tmp_path):
    with edit() as w:
        w.press("ctrl+o")
        w.until(lambda: w.ui.focus.startswith("editor/level/"))
        w.press("enter")
        shipped = Path(w.screen.desk.draft.origin.path)
        w.press("ctrl+s")
        assert load_level(tmp_path / "levels" / shipped.parent.name / shipped.name) == load_level(shipped)
