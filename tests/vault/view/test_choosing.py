import pygame
import pytest

from game.ui.editing import pasted_text
from game.vault.level import Role
from game.vault.messages import ChangeMap
from tests.vault.view.support import (
    ONE_PUSH,
    TWO_HEROES,
    attempt,
    friend,
    open_lobby,
    start,
    vault_window,
    write_levels,
)
from tests.window import open_window


def pushes(count, title):
    return f"title: {title}\n{'#' * (count + 4)}\n#@${' ' * (count - 1)}.#\n{'#' * (count + 4)}\n"


PACKS = {"a/1": pushes(1, "First"), "a/2": pushes(2, "Second"), "b/1": pushes(3, "Third")}


def plays(window, title):
    window.until(lambda: window.find("vault/board") and attempt(window).field.level.title == title)


def win(window, moves):
    window.press(*["right"] * moves)
    window.wait_for("complete!")
    window.view.progress.flush()


def test_the_lobby_chooses_the_level_and_the_hero(tmp_path):
    with vault_window(tmp_path, {"a/1": ONE_PUSH, "a/2": TWO_HEROES}) as w:
        open_lobby(w)
        bob = friend(w, "Bob", Role.PORTER)
        assert w.find("vault/previous").disabled and not w.find("vault/role/knight")
        w.click("vault/next")
        w.click("vault/role/knight")
        bob.expect("changedMap", map="a/2")
        bob.expect("roleChange", playerId=w.room.me, roleId=Role.KNIGHT)
        assert w.find("vault/role/porter").disabled == "Bob has chosen the Porter."
        start(w)
        assert w.view.screen.role_of(w.room.me) == Role.KNIGHT


def test_the_browser_lists_a_broken_level_and_notices_when_it_is_mended(tmp_path):
    with vault_window(tmp_path, {"a/1": ONE_PUSH, "a/2": ONE_PUSH.replace("$", "§")}) as w:
        open_lobby(w)
        w.click("vault/browse")
        w.wait_for("Line 3, column 3")
        assert "§" in w.find("vault/level/1").disabled
        write_levels(tmp_path, {"a/2": TWO_HEROES})
        w.click("Two Heroes")
        w.until(lambda: w.view.preview.map == "a/2")
        assert not w.find("vault/level/1")


def test_the_hosts_browser_makes_and_names_the_folder_for_more_levels(tmp_path):
    with open_window(tmp_path) as w:
        open_lobby(w)
        w.click("vault/browse")
        w.click("Add your own")
        assert w.sees(str(tmp_path / "levels")) and (tmp_path / "levels").is_dir()
        w.click("Copy the path")
        assert pasted_text() == str(tmp_path / "levels")
        w.wait_for("vault/level/0")


def test_the_browser_fetches_pictures_only_for_what_it_shows(tmp_path):
    boards = "".join(f"; Board {number}\n#####\n#@$.#\n#####\n\n" for number in range(1, 1001))
    with vault_window(tmp_path, {"many.sok": boards}) as w:
        open_lobby(w)
        w.click("vault/browse")
        w.wait_for("Board 1")
        w.wheel((700, 400), -10_000)
        w.click("Board 1000")
        w.until(lambda: w.view.preview.map == "many#1000")
        assert len(w.view.shelf.rows[0].pictured) < 150


def test_ticks_and_the_place_to_continue_follow_a_level_that_was_renamed(tmp_path):
    with vault_window(tmp_path, PACKS) as w:
        w.solo("vault")
        plays(w, "First")
        win(w, 1)
        w.session.leave()
    (tmp_path / "levels/a").rename(tmp_path / "levels/a-renamed")
    with vault_window(tmp_path) as w:
        w.solo("vault")
        plays(w, "Second")
        w.press("b")
        w.wait_for("Best: 1 move")
        w.wait_for("1 of 2")
        w.press("escape")
        win(w, 2)
        w.click("vault/onward")
        w.wait_for("The vault is cracked!")
        w.session.leave()
    with vault_window(tmp_path) as w:
        open_lobby(w)
        w.until(lambda: w.view.preview.title == "Third")


def test_a_level_that_was_asked_for_is_not_replaced_by_the_bookmark(tmp_path):
    with vault_window(tmp_path, PACKS) as w:
        w.solo("vault")
        plays(w, "First")
        win(w, 1)
        w.session.leave()
        w.until(lambda: not w.session)
        w.app.open_room("vault", solo=True, requests=[ChangeMap("a/1")], start=True)
        w.until(lambda: w.session)
        plays(w, "First")
        w.press("left", "right")
        w.wait_for("equal to your best")


@pytest.mark.parametrize(
    ("clicks", "title"),
    [(["vault/play-on"], "Third"), (["to-lobby", "start"], "Third"), (["again"], "First")],
)
def test_a_finished_pack_leads_to_the_next_unless_it_is_played_again(tmp_path, clicks, title):
    with vault_window(tmp_path, {"a/1": PACKS["a/1"], "b/1": PACKS["b/1"]}) as w:
        w.solo("vault")
        plays(w, "First")
        win(w, 1)
        w.click("vault/onward")
        w.until(lambda: w.ui.focus == "vault/play-on")
        for name in clicks:
            w.click(name)
        plays(w, title)


def test_scrolling_the_browser_leaves_no_stale_pixels(tmp_path):
    with vault_window(tmp_path, {"many.sok": "#####\n#@$.#\n#####\n\n" * 18}, size=(1013, 577)) as w:
        open_lobby(w)
        w.click("vault/browse")
        w.until(lambda: len(w.view.shelf.rows[0].pictured) >= 16)
        for turn in (-1, -9):
            w.wheel((700, 400), turn)
            w.advance(1)
            w.app.display.surface.fill("#FF00FF")
            w.app.display._canvas.forget()
            assert pygame.mask.from_threshold(w.screenshot(), "#FF00FF", (2, 2, 2)).count() == 0
