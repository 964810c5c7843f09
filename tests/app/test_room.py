import pytest

from game.ui.editing import pasted_text
from tests.support import Client


@pytest.fixture
def owner(window):
    window.host("toy")
    return window


@pytest.fixture
def fox(owner):
    fox = Client(owner.address).join(owner.code, "Fox")
    owner.wait_for("Fox")
    return fox


def start(window):
    window.click("Start")
    window.wait_for("Playing the toy")


def test_the_invitation_is_copied_and_has_help_beside_it(owner):
    owner.click("Copy the invitation")
    assert pasted_text() == f"{owner.address}/{owner.code}"
    owner.click("Friends cannot join?")
    assert owner.sees("firewall")


def test_the_forms_change_the_settings_and_the_declared_options(owner, fox):
    owner.click("Public")
    owner.click("duration/more")
    owner.click("late-join")
    owner.click("Options")
    owner.click("Wild")
    owner.click("option/race")
    owner.press("ctrl+a")
    owner.type("12.5")
    settings = fox.expect("settings", options={"race": 12.5, "mood": "wild"})
    assert (settings["visibility"], settings["lateJoin"], settings["duration"]["count"]) == (
        "public",
        False,
        8,
    )
    owner.type("x")
    owner.press("enter")
    assert owner.sees("“Race” must be a number from 0.01 to 600")


def test_bots_are_added_at_a_level_until_the_game_is_full(owner, fox):
    owner.click("Add bot")
    owner.click("Hard")
    bot = fox.expect("newPlayer", bot="hard")
    owner.until(lambda: owner.find("Add bot").disabled == "Toy already has its 3 players.")
    owner.click(f"kick/{bot['id']}")
    assert fox.expect("delPlayer")["id"] == bot["id"]


def test_kicking_a_person_asks_first(owner, fox):
    owner.click("Kick")
    owner.click("Cancel")
    assert fox.ask("state")["players"] == ["Ann", "Fox"]
    owner.click("Kick")
    owner.click("question/0")
    assert fox.expect("kicked")


def test_start_says_what_it_is_waiting_for(window):
    window.host()
    assert "No game chosen" in window.find("Start").disabled
    window.click("Duet")
    window.until(lambda: "needs 1 more player" in window.find("Start").disabled)
    fox = Client(window.address).join(window.code, "Fox")
    window.click("Start")
    window.click("Start anyway")
    fox.expect("start")
    assert window.wait_for("Update Parlour to play it")


def test_a_guest_gets_ready_and_is_told_who_decides(window, host):
    fox = Client(host.address).create("Fox")
    window.join(fox.code)
    assert "Only the owner, Fox" in window.find("Toy").disabled
    fox.send("select", game="toy")
    window.wait_for("Nothing to set up")
    window.click("Ready")
    fox.expect("ready", player="Ann", ready=True)
    fox.send("kick", id=window.room.me)
    window.wait_for("removed you from the room")
    assert window.session is None and not window.app.tickets.visits


def test_chat_in_the_lobby_and_over_a_game(owner, fox):
    owner.click("chat")
    owner.type("<b>hi</b>")
    owner.press("enter")
    fox.expect("chat", message="<b>hi</b>")
    fox.send("ready", ready=True)
    owner.wait_for("Toy is ready to start")
    start(owner)
    owner.type("tcc")
    owner.press("enter")
    fox.expect("chat", message="cc")
    fox.send("chat", message="Good luck")
    owner.wait_for("Good luck")
    owner.advance(8)
    assert not owner.sees("Good luck") and not any(owner.room.scores.values())


def test_two_people_at_one_window_play_to_the_podium_and_again(owner):
    owner.click("Add player")
    owner.advance(0.2)
    owner.type("Bo")
    owner.press("enter")
    owner.until(lambda: len(owner.session.local) == 2)
    start(owner)
    owner.until(lambda: len(set(owner.view.secrets.values())) == 2)
    for round, key in enumerate("vcvvc", 1):
        owner.until(lambda round=round: owner.room.round == round)
        owner.press(key)
    owner.wait_for("Bo wins!")
    owner.advance(2)
    assert owner.sees("3 points") and owner.sees("2 points") and "fanfare" in owner.sounds
    owner.click("Change game")
    owner.wait_for("Visibility")
    owner.click("Tonight")
    assert owner.sees("Wins") and owner.room.wins[owner.session.local[1]] == 1
    owner.click("Games")
    owner.click("Duet")
    owner.until(lambda: len(owner.room.members) == 1)


def test_the_menu_holds_the_games_entries_the_help_and_the_end(owner):
    start(owner)
    owner.press("escape", "c")
    owner.click("Claim now")
    owner.until(lambda: owner.room.round == 2)
    owner.press("f1")
    owner.wait_for("Be first.")
    owner.press("right")
    assert owner.sees("Claim for the second player")
    owner.press("escape")
    owner.pad("start")
    owner.click("End the game")
    owner.click("question/0")
    owner.wait_for("You win!")
    assert owner.room.scores == {owner.room.me: 1}


def test_someone_who_leaves_keeps_hosting_until_the_guests_have_gone(owner, fox):
    fox.send("ready", ready=True)
    owner.wait_for("Toy is ready to start")
    start(owner)
    owner.press("escape")
    owner.click("Leave the room")
    owner.click("Leave")
    fox.expect("owner", player="Fox")
    owner.wait_for("Still hosting")
    owner.advance(5)
    host = owner.app.hosts._running["network"]
    assert fox.ask("leave") and not owner.find("Resume")
    owner.wait_for("Waiting for your guests")
    owner.advance(60)
    assert not host.stopped
    owner.advance(61)
    assert host.stopped and not owner.app.tickets.visits


def test_a_name_can_be_changed_in_the_room(owner, fox):
    owner.press("escape")
    owner.click("Change my name")
    owner.advance(0.2)
    owner.type("Annie")
    owner.press("enter")
    assert fox.expect("namechange")["name"] == "Annie"


def test_a_whole_evening_by_gamepad_alone(window):
    window.steer("Host a room")
    window.wait_for("Toy")
    fox = Client(window.address).join(window.code, "Fox")
    for control in ("Toy", "Add bot", "Hard", "Public", "Start", "Start anyway"):
        window.steer(control)
    window.wait_for("Playing the toy")
    for keys in (["H", "i", "Done"], []):
        window.pad("start")
        window.steer("Chat")
        window.wait_for("pad-done")
        for key in keys:
            window.steer(key)
    window.pad("b", "x")
    fox.expect("chat", message="Hi")
    window.until(lambda: window.room.round == 2)
    assert window.ui.focus == ""
    window.pad("start")
    for control in ("Settings", "reduced-motion", "Done"):
        window.steer(control)
    window.pad("start")
    for control in ("End the game", "question/0", "Change game", "Tonight", "Leave", "question/0", "Quit"):
        window.steer(control)
    window.steer("quit/0")
    assert window.ui.reduced_motion and not window.app.running


def test_chat_opens_from_the_menu(owner, fox):
    fox.send("ready", ready=True)
    owner.wait_for("Toy is ready to start")
    start(owner)
    owner.press("escape")
    owner.click("Chat")
    owner.until(lambda: owner.ui.caret)
    owner.type("cc")
    owner.press("enter")
    assert fox.expect("chat")["message"] == "cc"


def test_a_solo_games_clock_stands_still_under_a_dialog(window):
    def stands_still():
        return window.room.time_left == window.room.time_left

    window.solo("toy")
    window.until(lambda: window.room.time_left)
    window.press("f1")
    window.until(stands_still)
    window.press("escape")
    window.until(lambda: not stands_still())


def test_with_reduced_motion_each_screen_is_at_rest_within_a_fifth_of_a_second(owner):
    def at_rest():
        owner.advance(0.2)
        first = owner.screenshot().get_buffer().raw
        owner.advance(0.4)
        return owner.screenshot().get_buffer().raw == first

    owner.app.preferences.reduced_motion = True
    owner.click("chat")
    assert at_rest()
    start(owner)
    owner.press("c")
    owner.until(lambda: owner.room.round == 2)
    owner.press("escape")
    assert at_rest()
    owner.session.send({"type": "finish"})
    owner.wait_for("You win!")
    owner.hover((0, 0))
    owner.advance(0.8)
    assert at_rest()
