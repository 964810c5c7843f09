"""The table in a window, played with real input events against a real host."""

import pytest

from game.ten.cards import BY_NAME, NAMES, spelled
from game.ten.view import playback
from game.ten.view.hand import in_order
from net.messages import Refusal
from tests.support import Client
from tests.ten.tables import TEN, cards, play_on
from tests.window import open_window


@pytest.fixture
def window(tmp_path):
    with open_window(tmp_path, games=[TEN]) as window:
        yield window


def configure(window, **options):
    window.session.send({"type": "settings", "options": {"pace": 0, **options}})


def start_solo(window, **options):
    window.solo("ten", start=False)
    configure(window, **options)
    window.click("Start")
    window.wait_for("Your bid")


def start_with_guests(window, count=3):
    window.host("ten")
    guests = [Client(window.address).join(window.code, f"Guest {number}") for number in range(count)]
    configure(window)
    window.session.send({"type": "start", "force": True})
    window.wait_for("Your bid")
    return guests


def playable(window):
    return [control for control in window.ui.controls if control.id.startswith("card/") and control.focusable]


def wait(window, condition):
    """As `until`, in long steps: most of a deal is pauses."""
    return window.until(lambda: condition() or window.frame(0.4) or condition())


def click_card(window, control):
    window.click_at((control.box.x + 20, control.box.cy))
    window.frame()


def test_a_hand_alternates_colours_and_keeps_its_order_as_it_is_played():
    assert in_order(cards("♠5 ♢A ♡6 ♢7")) == cards("♡6 ♠5 ♢7 ♢A")
    assert in_order(cards("♠5 ♢A ♡6"), played=cards("♣9")) == cards("♠5 ♡6 ♢A")


def test_play_solo_reaches_a_deal_with_three_bots_in_two_clicks(window):
    window.solo("ten")
    window.wait_for("Your bid")
    assert [member.bot is not None for member in window.room.members.values()] == [False, True, True, True]
    assert len(window.view.scene.table.hand) == 10
    assert "deal" in window.sounds


def test_a_deal_is_played_with_the_mouse_to_the_reckoning_and_the_end(window):
    start_solo(window, target=5)
    window.click("100")
    wait(window, lambda: window.sees("the suit that you lead becomes trump"))
    for _ in range(10):
        wait(window, lambda: playable(window))
        table = window.view.scene.table
        legal = {NAMES[card] for card in table.deal.legal_cards(table.hand)}
        assert {control.label for control in playable(window)} == legal
        for card in {NAMES[card] for card in table.hand} - legal:
            assert "must follow" in window.find(card).disabled
        window.frame(0.3)
        click_card(window, playable(window)[-1])
    wait(window, lambda: window.sees("You lose the bid"))
    window.advance(0.7)
    assert window.sees("−100")
    assert {"card", "sweep", "turn"} <= set(window.sounds)
    window.click("Continue")
    window.wait_for("100, took")
    assert window.room.phase == "endLobby"


@pytest.mark.parametrize("device", ["keys", "pad"])
def test_bidding_and_playing_without_a_mouse(window, device):
    start_solo(window, partie=True)
    press, confirm = (window.press, "enter") if device == "keys" else (window.pad, "a")
    press("up", *["right"] * 5, confirm)
    wait(window, lambda: playable(window))
    assert window.sees("La partie")
    window.frame()
    second = playable(window)[1].label
    press("right", confirm)
    wait(window, lambda: window.view.scene.table.deal.plays)
    assert NAMES[window.view.scene.table.deal.plays[0][1]] == second


def test_a_suggestion_takes_the_focus_and_says_why(window):
    start_solo(window)
    window.click("100")
    window.click("Suggest")
    window.wait_for("make them trump")
    suggested = window.ui.focus.removeprefix("card/")
    assert window.sees(f"Play the {spelled(BY_NAME[suggested])}.")
    window.press("enter")
    wait(window, lambda: window.view.scene.table.deal.plays)
    assert NAMES[window.view.scene.table.deal.plays[0][1]] == suggested


def test_a_finished_trick_stays_long_enough_to_read_however_fast_the_host(window):
    guests = start_with_guests(window)
    window.click("100")
    window.until(lambda: window.view.live.table.deal.bids)
    play_on(guests, 3)
    wait(window, lambda: playable(window))
    click_card(window, playable(window)[0])
    window.until(lambda: window.view.live.table.deal.plays)
    play_on(guests, 6)
    window.wait_for("the trick")
    window.advance(playback.TRICK_REST)
    assert window.sees("Wins")
    assert len(window.view.scene.table.deal.plays) == 4
    window.advance(1)
    assert window.sees(" won ")


def test_a_drop_pauses_the_deal_and_the_owner_can_seat_a_bot(window):
    guests = start_with_guests(window)
    guests[0].drop()
    window.wait_for("The deal is paused")
    assert not window.find("Pass")
    back = Client(window.address).rejoin(guests[0])
    window.wait_for("Your bid")
    back.send("leave")
    window.click("pause/1/bot")
    window.wait_for("Your bid")
    assert window.sees("Bot Badger")


def test_the_owner_is_asked_before_a_spectator_takes_a_bots_seat(window):
    start_with_guests(window, 4)[0].send("leave")
    window.click("pause/1/bot")
    window.wait_for("1 spectator")
    late = Client(window.address).join(window.code, "Late")
    late.send("sit", seat=1, ask=True)
    window.click("Let them sit")
    assert len(late.expect("playersit", seat=1)["hand"]) == 10


def test_seats_and_bot_levels_are_chosen_in_the_lobby(window):
    window.solo("ten", start=False)
    window.click("Seats")
    window.click("seat/3/bot")
    window.wait_for("Hard")
    window.click("seat/2/sit")
    window.wait_for("seat/2/stand")
    window.click("Start")
    window.until(lambda: window.room.playing and window.view.live.table.deal)
    live = window.view.live
    assert [live.member(seat).bot for seat in range(4)] == ["normal", "normal", None, "hard"]
    assert len(window.room.members) == 4


def test_standing_up_hides_the_hand_and_sitting_brings_it_back(window):
    start_solo(window)
    hand = window.view.scene.table.hand
    window.press("escape")
    window.click("Seats and bots")
    window.click("Stand up")
    window.until(lambda: not window.view.scene.table.hand)
    window.click("seat/0/sit")
    window.wait_for("Your bid")
    assert window.view.scene.table.hand == hand


def test_the_sheet_and_the_rules_open_from_the_table(window):
    start_solo(window)
    window.press("s")
    window.wait_for("Each deal is written here")
    window.press("escape", "f1")
    for page in window.view.help_pages():
        window.wait_for(page.title)
        window.click("Next")


@pytest.mark.parametrize(
    "nonsense",
    [
        {"type": "playerplay", "seat": 0, "card": "♠A", "next": 1},
        {"type": "playerbid", "seat": 9, "bid": 50, "next": 1},
        {"type": "deal", "next": 0, "hand": ["joker"], "number": 1},
    ],
)
def test_nonsense_from_the_host_is_refused(window, nonsense):
    start_solo(window)
    with pytest.raises(Refusal):
        window.view.hear(nonsense)
