"""Whodunit through the real window, with other players on sockets."""

from contextlib import contextmanager

import pygame
import pytest

from game.folders import Folders
from game.whodunit.match import game
from net import requests
from tests.net.pages.support import Reader
from tests.support import Client
from tests.window import open_window


@contextmanager
def room(tmp_path, guests=2, **options):
    with open_window(tmp_path, [game(Folders(tmp_path))]) as window:
        window.host("whodunit")
        window.session.send(requests.ChangeSettings(options=options))
        names = ("Bob", "Cy")[:guests]
        yield window, [Reader(Client(window.address).join(window.code, name)) for name in names]


def start(window):
    window.session.send(requests.Start(force=True))
    window.until(lambda: window.room.playing)


def write(window, text):
    window.until(lambda: window.ui.focus == "page/answer" and window.ui.caret)
    window.post(pygame.TEXTINPUT, text=text)
    window.press("enter")


def test_a_round_by_keyboard_needs_two_presses_to_accuse(tmp_path):
    with room(tmp_path) as (window, (bob, cy)):
        start(window)
        write(window, "Mine")
        bob.enter("answer", "His")
        cy.enter("answer", "Hers")
        window.wait_for("Pick a suspect")
        window.advance(1)
        window.press("1", "2")
        assert window.find("Accuse Cy") and bob.says("0 of 3 have locked in")
        window.press("enter")
        window.wait_for("My pick")
        bob.press("suspect/1")
        cy.press("suspect/1")
        window.wait_for("It was")
        window.advance(2)
        assert window.sees("GUILTY") and "reveal" in window.sounds


def test_a_gamepad_writes_and_accuses(tmp_path):
    with room(tmp_path) as (window, (bob, cy)):
        start(window)
        window.until(lambda: window.ui.focus == "page/answer")
        window.pad("a")
        window.until(lambda: window.ui.focus == "pad-key/g")
        window.pad("a", "start")
        window.wait_for("You wrote")
        bob.enter("answer", "G")
        cy.enter("answer", "G")
        window.wait_for("Pick a suspect")
        window.advance(1)
        window.pad("right", "a", "a")
        window.wait_for("My pick")
        assert bob.text("said") == "G"


@pytest.mark.parametrize(
    "answer", ["<b>x</b> {0} %s", "W" * 200, "Привет, мир", "日本語のこたえです。" * 24], ids=range(4)
)
def test_an_answer_shows_whole_and_inside_its_card(tmp_path, answer, monkeypatch):
    with room(tmp_path) as (window, _):
        start(window)
        lines, draw = [], window.ui.text

        def note(text, box, style, *rest, **more):
            lines.append((text, box, style))
            return draw(text, box, style, *rest, **more)

        window.wait_for("page/answer")
        monkeypatch.setattr(window.ui, "text", note)
        write(window, answer)
        window.wait_for("You wrote")
        card = [(text, box, style) for text, box, style in lines if box[2] == 478]
        assert "".join(text for text, _, _ in card).replace(" ", "") == answer.replace(" ", "")
        assert all(window.ui.measure(text, style) <= 479 for text, _, style in card)
        assert sum(box[3] for _, box, _ in card) <= 120


def test_what_is_typed_is_handed_in_as_time_runs_out(tmp_path, monkeypatch):
    with room(tmp_path) as (window, _):
        start(window)
        window.until(lambda: window.ui.caret)
        window.type("Half a")
        monkeypatch.setattr("game.ui.pages.controls.LAST_SECOND", 90)
        window.wait_for("You wrote")
        assert window.sees("Half a")


def test_people_at_one_computer_take_turns_behind_a_cover(tmp_path):
    with room(tmp_path, 1) as (window, (bob,)):
        window.session.add_player("Bea")
        window.until(lambda: len(window.session.local) == 2)
        # Choosing the game again makes a new view, which must fetch both players' pages.
        window.session.send(requests.Select("whodunit"))
        start(window)
        window.click("I’m Ann")
        write(window, "Secret of Ann")
        window.wait_for("Pass it to Bea")
        assert not window.sees("Secret")
        window.click("I’m Bea")
        window.click("Pass on")
        window.click("Go round again")
        window.click("I’m Bea")
        write(window, "Secret of Bea")
        window.wait_for("Everyone here has had a turn")
        assert not window.sees("Secret")
        bob.enter("answer", "His")
        for name in ("Bea", "Ann"):
            window.click(f"I’m {name}")
            window.click("page/suspect/2")
            window.click("page/accuse")
        bob.press("suspect/1")
        window.wait_for("It was")


def test_the_owner_edits_questions_and_reads_how_to_play(tmp_path):
    with room(tmp_path, 1) as (window, (bob,)):
        for name in ("Questions", "Edit questions", "Start an empty list", "page/wording"):
            window.click(name)
        window.type("Why")
        window.press("enter")
        window.click("page/line/0/reword")
        window.wait_for("Save")
        window.type(" not")
        window.press("enter")
        bob.expect("questions", questions=["Why not"])
        window.click("How to play")
        window.wait_for("Sofa")
