import shutil
import unicodedata
from pathlib import Path

import pytest

from game.added import check_config
from game.folders import ASSETS, Folders
from game.whodunit.match import game
from game.whodunit.packs import MIXED, Library, read_pack
from tests.net.pages.support import Reader
from tests.support import Client, gather, running_host, until
from tests.whodunit.support import table

QUESTIONS = ("Où est passé l’été ?", "Who, and “why”?", "#1 snack?")


def pack_button(person, name):
    (key,) = [item["key"] for item in person.page.get("pack", "items") if item["name"] == name]
    return f"pack/{key}"


def test_150_different_questions_and_a_sound_config_are_shipped(tmp_path):
    mixed, *themed = Library(tmp_path).packs.values()
    assert mixed.name == MIXED and len(set(mixed.questions)) == 150
    assert [len(pack.questions) for pack in themed] == [30] * 5
    assert check_config(ASSETS / "configs" / "whodunit.json") == []


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(QUESTIONS).encode(),
        "\r\n".join(QUESTIONS).encode("utf-8-sig"),
        "\r\n".join(QUESTIONS).encode("utf-16"),
        "\r".join(QUESTIONS).encode("cp1252"),
        unicodedata.normalize("NFD", "\n".join(QUESTIONS)).encode(),
        ("\n\n \t\n" + " \t\n\n\u00a0".join(QUESTIONS * 2) + "\n\n").encode(),
    ],
    ids=["plain", "BOM and CRLF", "UTF-16", "Windows-1252", "loose accents", "blanks and repeats"],
)
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "Ours.txt").write_bytes(data)
    assert read_pack(tmp_path / "Ours.txt") == ("Ours", QUESTIONS, "")


def test_a_pack_that_cannot_be_played_says_why_in_the_lobby(tmp_path):
    (tmp_path / "questions").mkdir()
    (tmp_path / "questions" / "Essay.txt").write_text("Fine?\n" + "word " * 50)
    _, (ann,) = table(tmp_path, 1, start=False)
    assert ann.says("Line 2 is over 200 characters")
    assert ann.refused("uiUpdate_button", id=pack_button(ann, "Essay")) == "illegalMove"


def test_a_file_saved_during_the_lobby_becomes_a_pack(tmp_path):
    with running_host(tmp_path, [game(Folders(tmp_path))]) as host:
        ann, bob, _ = map(Reader, gather(lambda: Client(host.address), 3, "whodunit"))
        (tmp_path / "questions").mkdir()
        (tmp_path / "questions" / "Reunion.TXT").write_text("Who are you again?")
        until(lambda: ann.says("Reunion") and not ann.says("no questions"))
        assert bob.refused("uiUpdate_button", id=pack_button(bob, "Reunion")) == "illegalMove"
        ann.press(pack_button(ann, "Reunion"))
        ann.ask("start", force=True)
        assert bob.text("question") == "Who are you again?"


def test_the_owner_adds_rewords_and_removes_questions(tmp_path):
    _, (ann, bob) = table(tmp_path, 2, start=False)
    assert bob.refused("uiUpdate_button", id="edit") == "illegalMove"
    ann.press(pack_button(ann, "What if"))
    ann.press("edit")
    ann.press("later")
    ann.press("line/5/remove")
    assert len(ann.last("questions")["questions"]) == 29
    ann.press("clear")
    for question in ("One?", "Two?", "Three?"):
        ann.enter("wording", question)
    ann.press("line/1/reword")
    assert ann.text("wording") == "Two?"
    ann.enter("wording", "Deux ?")
    ann.press("line/0/remove")
    ann.press("done")
    assert bob.says("2 questions") and bob.last("questions")["questions"] == ["Deux ?", "One?"]


def test_no_question_comes_twice_in_an_evening(tmp_path):
    stage, (ann, *_) = table(tmp_path, 3, start=False)
    asked = []
    for _ in range(6):
        ann.ask("select", game="whodunit")
        ann.press(pack_button(ann, "Office hours"))
        ann.ask("start", force=True)
        for _ in range(5):
            asked.append(stage.room(ann).match.state.round.question)
            stage.advance(100)
    assert len(set(asked)) == 30


def first_question(data, questions):
    """Of a new room, on a host that has only just started."""
    with running_host(data, [game(Folders(data))]) as host:
        ann, *_ = map(Reader, gather(lambda: Client(host.address), 3, "whodunit"))
        ann.ask("questions", questions=questions)
        ann.ask("start", force=True)
        return ann.text("question")


def test_a_restarted_host_remembers_what_it_has_asked(tmp_path):
    assert [first_question(tmp_path, ["One?", "Two?"]) for _ in range(3)] == ["One?", "Two?", "One?"]


def test_the_first_format_of_asked_questions_opens(tmp_path):
    shutil.copy(Path(__file__).with_name("asked-questions-1.json"), tmp_path / "asked-questions.json")
    assert first_question(tmp_path, ["Three?", "Two?", "One?"]) == "One?"
