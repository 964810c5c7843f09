from functools import cache
from itertools import pairwise

import pytest

from game.ui import actions
from game.vault.level import Role
from tests.vault.view.support import (
    ONE_PUSH,
    TWO_HEROES,
    arrives,
    attempt,
    click_tile,
    field,
    friend,
    open_lobby,
    playing_alone,
    start,
    vault_window,
)

PORTER, KNIGHT = Role.PORTER, Role.KNIGHT
CORRIDOR = "title: Corridor\n" + "#" * 28 + "\n#@" + " " * 24 + ">#\n" + "#" * 28 + "\n"
CORNER = "title: Corner\n######\n#    #\n#@$ .#\n#    #\n######\n"


def takes(window, role):
    window.until(lambda: window.view.screen.role_of(window.room.me) == role)


def test_the_keyboard_wins_a_level_and_goes_on_to_the_next(tmp_path):
    with playing_alone(tmp_path, TWO_HEROES, ONE_PUSH) as w:
        w.press("right", "@d", "right", "right", "tab")
        takes(w, KNIGHT)
        w.press("right", "space", "right", "right", "right", "right", "1")
        takes(w, PORTER)
        w.wait_for("Keys 1/1")
        w.press("left", "left", "left", "down", "down", "right", "right", "right", "right")
        w.wait_for("Level complete!")
        assert w.sees("Won in 19 moves")
        assert {"step", "push", "smash", "key", "win"} <= set(w.sounds)
        w.press("enter")
        w.wait_for("One Push")
        w.press("right")
        w.wait_for("Pack complete!")
        w.press("enter")
        w.wait_for("2 levels won in 20 moves")


def test_the_mouse_alone_wins_a_level(tmp_path):
    with playing_alone(tmp_path, TWO_HEROES, ONE_PUSH) as w:
        for clicked, reached in (((3, 1), (2, 1)), ((3, 1), (3, 1)), ((4, 1), (4, 1)), ((5, 1), (5, 1))):
            click_tile(w, clicked)
            arrives(w, PORTER, reached)
        click_tile(w, (1, 3))
        takes(w, KNIGHT)
        click_tile(w, (3, 3))
        w.until(lambda: "smash" in w.sounds)
        click_tile(w, (5, 3))
        arrives(w, KNIGHT, (5, 3))
        click_tile(w, (6, 3))
        arrives(w, KNIGHT, (6, 3))
        w.click("vault/hero/porter")
        takes(w, PORTER)
        click_tile(w, (6, 3))
        w.click("Next level")
        w.wait_for("One Push")


def test_a_gamepad_moves_undoes_switches_and_goes_on(tmp_path):
    with playing_alone(tmp_path, ONE_PUSH, TWO_HEROES) as w:
        w.pad("right")
        w.wait_for("Next level")
        w.pad("a")
        w.wait_for("Two Heroes")
        w.pad("right", "right")
        arrives(w, PORTER, (3, 1))
        w.pad("b")
        arrives(w, PORTER, (2, 1))
        w.pad("rb")
        takes(w, KNIGHT)
        assert w.sees("RB") and not w.sees("Tab")
        w.pad("rt")
        w.wait_for("Best: 1 move")
        w.pad("left", "a")
        w.until(lambda: attempt(w).load.number == 1)


def test_a_held_key_steps_at_an_even_pace_and_stops_when_released(tmp_path):
    with playing_alone(tmp_path, CORRIDOR) as w:
        times, send = [], w.session.send
        w.session.send = lambda *request: (times.append(w.now), send(*request))
        w.hold("right")
        for _ in range(90):
            w.frame(1 / 60)
        w.release("right")
        w.advance(1)
        gaps = [later - earlier for earlier, later in pairwise(times[1:])]
        assert len(times) == 12 and max(gaps) - min(gaps) < 1.1 / 60
        arrives(w, PORTER, (13, 1))


def test_a_blocked_step_and_an_impossible_action_say_why(tmp_path):
    with playing_alone(tmp_path, TWO_HEROES) as w:
        w.press("down", "right", "right")
        w.wait_for("Only the Ghost passes here")
        w.press("space")
        w.wait_for("The Porter pushes a crate by walking into it")
        assert attempt(w).moves == 2
        click_tile(w, (6, 3))
        w.wait_for("The Porter cannot get there yet")


def test_a_hint_shows_the_way_and_a_dead_end_offers_an_undo(tmp_path):
    with playing_alone(tmp_path, CORNER) as w:
        w.press("h")
        w.until(lambda: attempt(w).hint)
        assert w.sees(attempt(w).hint.text) and attempt(w).hint_spot in field(w).targets
        w.press("up", "right", "down")
        w.wait_for("This can no longer be won. Undo?")
        assert attempt(w).hint is None
        w.click("vault/unstick")
        w.wait_for("You undid the last change.")
        assert field(w).spot(PORTER) == (2, 1) and not attempt(w).stuck


def test_a_dead_end_with_nothing_to_undo_offers_a_restart(tmp_path):
    with playing_alone(tmp_path, "a: plate 1\nA: door 1\n#######\n#>@aA #\n#######\n") as w:
        w.press("right", "right", "right")
        w.wait_for("This can no longer be won. Restart?")
        w.click("vault/unstick")
        arrives(w, PORTER, (2, 1))


def test_a_restart_asks_first_once_there_is_much_to_lose(tmp_path):
    with playing_alone(tmp_path, CORRIDOR) as w:
        w.press("right", "r")
        w.wait_for("You restarted the level.")
        w.press(*["right"] * 22)
        arrives(w, PORTER, (23, 1))
        w.press("r")
        w.click("Keep playing")
        assert attempt(w).moves == 22
        w.press("r")
        w.click("vault/restart/0")
        arrives(w, PORTER, (1, 1))


def test_friends_are_seen_to_move_point_and_undo(tmp_path):
    with vault_window(tmp_path, {"a": TWO_HEROES}) as w:
        open_lobby(w)
        bob = friend(w, "Bob", KNIGHT)
        start(w)
        bob.send("move", direction="right")
        bob.send("action")
        bob.send("point", xPos=5, yPos=3)
        w.wait_for("Here!")
        assert field(w).spot(KNIGHT) == (2, 3) and w.sees("Bob")
        bob.send("undo")
        w.wait_for("Bob undid the last change.")
        w.press("2")
        w.wait_for("Bob steers the Knight.")
        click_tile(w, (4, 1), button=3)
        bob.expect("point", player=w.room.me, xPos=4, yPos=1)
        w.press("p", "right", "down", "space")
        bob.expect("point", player=w.room.me, xPos=2, yPos=2)
        assert field(w).spot(PORTER) == (1, 1)
        bob.drop()
        w.wait_for("Switch hero")


def test_typing_in_the_chat_moves_nobody(tmp_path):
    with vault_window(tmp_path, {"a": TWO_HEROES}) as w:
        open_lobby(w)
        bob = friend(w, "Bob", KNIGHT)
        start(w)
        bob.news()
        w.press("t")
        w.type("dash 2 zero")
        w.press("enter", "right")
        arrives(w, PORTER, (2, 1))
        assert [message["type"] for message in bob.news()] == ["chat", "move"]


def test_a_watcher_can_only_point(tmp_path):
    with vault_window(tmp_path, {"a": TWO_HEROES}) as w:
        open_lobby(w)
        bob, _ = friend(w, "Bob", KNIGHT), friend(w, "Cy", PORTER)
        w.click("vault/watch")
        w.wait_for("Watching")
        start(w)
        w.wait_for("You are watching.")
        click_tile(w, (5, 3))
        bob.expect("point", xPos=5, yPos=3)
        w.press("right", "right", "space")
        bob.expect("point", xPos=2, yPos=1)
        assert attempt(w).moves == 0


def test_four_people_at_one_window_each_steer_their_own_hero(tmp_path):
    room = "######\n#@  >#\n#G  >#\n#T  >#\n#K  >#\n######\n"
    with vault_window(tmp_path, {"a": room, "b": ONE_PUSH}) as w:
        open_lobby(w)
        for count, name in enumerate(("Bob", "Cy", "Di"), 2):
            w.session.add_player(name)
            w.until(lambda count=count: len(w.session.local) == count and w.session._others[-1].room.phase)
        w.ui.inputs.pad_number(0)
        w.click(f"vault/chooser/{w.session.local[3]}")
        w.click("vault/role/knight")
        w.until(lambda: w.view.party.steerer(KNIGHT) == w.session.local[3])
        start(w)
        w.press("right", "@d", "@d", "@l", "@l", "@l")
        w.pad("right", "right", "left")
        w.until(lambda: [field(w).spot(role)[0] for role in field(w).level.cast] == [2, 3, 4, 2])
        w.press("right", "right", "@d", "pagedown", "pagedown")
        w.wait_for("Level complete!")


@pytest.fixture
def french_keyboard(monkeypatch):
    french = {actions.SCANCODES[f"@{place}"]: letter for place, letter in zip("wzaq", "zwqa", strict=True)}
    monkeypatch.setattr(actions, "_layout", cache(lambda: french))
    actions.layout_changed()
    yield
    actions.layout_changed()


def test_on_a_french_keyboard_z_walks_and_the_bar_names_another_key_for_undo(tmp_path, french_keyboard):
    with playing_alone(tmp_path, TWO_HEROES) as w:
        w.press("right", "right", "left", "down")
        arrives(w, PORTER, (2, 2))
        w.press("@w", character="z")
        arrives(w, PORTER, (2, 1))
        assert attempt(w).undos == 1 and w.sees("Backspace")
        w.press("backspace")
        w.wait_for("You undid")


def test_with_reduced_motion_a_still_board_asks_for_no_frames(tmp_path):
    with playing_alone(tmp_path, TWO_HEROES) as w:
        w.app.preferences.reduced_motion = True
        w.advance(6)  # until the greeting has gone
        w.press("right", "right")
        arrives(w, PORTER, (3, 1))
        w.advance(0.2)
        moved = w.screenshot()
        w.advance(3)
        assert w.screenshot().get_buffer().raw == moved.get_buffer().raw
        assert w.ui.wake_at > w.now + 1


def test_every_help_page_draws(tmp_path):
    with playing_alone(tmp_path, ONE_PUSH) as w:
        w.press("f1")
        for page in w.view.help_pages():
            w.advance(0.7)
            assert w.sees(page.title)
            w.press("right")
        assert attempt(w).moves == 0 and "push" not in w.sounds


@pytest.mark.parametrize(
    "damage",
    [
        lambda load: load["level"].update(rows=[]),
        lambda load: load["level"].update(rows=["zz"]),
        lambda load: load["level"].update(heroes=[]),
        lambda load: load["level"].update(things=[[10**12, 1, 31]]),
        lambda load: load["position"].update(crates=[[-5, 900]]),
        lambda load: load.update(type="move", player=1, roleId=4, posX=1, posY=1, changes=[], facing="up"),
        lambda load: load.update(type="move", player=1, roleId=0, posX=7, posY=7, changes=[], facing="up"),
    ],
)
def test_nonsense_from_the_host_ends_in_a_message(tmp_path, damage):
    with playing_alone(tmp_path, ONE_PUSH) as w:
        guest, poll, spoiled = w.session.guest, w.session.guest.poll, []

        def spoiling():
            for message in poll():
                if message["type"] == "loadLevel":
                    damage(message)
                    spoiled.append(message)
                yield message

        guest.poll = spoiling
        w.press("r")
        w.wait_for("You have left the room")
        assert spoiled and "cannot be shown" in guest.failure.error
