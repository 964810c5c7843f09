from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from game.whodunit.match import ABSENCE, LONGEST_WAIT
from game.whodunit.state import State, draw_answerer
from tests.net.pages.support import Reader
from tests.whodunit.support import all_guess, all_write, author, scores, table

ONE = {"writers": "one"}


def writer_among(people):
    (writer,) = [person for person in people if person.shows("answer")]
    return writer


def test_a_right_guess_scores_one_and_the_reveal_says_who_guessed_what(tmp_path):
    _, people = table(tmp_path)
    all_write(people)
    culprit = people[author(people[0]) - 1]
    right, wrong, other = (person for person in people if person is not culprit)
    assert right.refused("uiUpdate_button", id=f"suspect/{right.id}") == "illegalMove"
    right.press(f"suspect/{culprit.id}")
    assert right.refused("uiUpdate_button", id=f"suspect/{wrong.id}") == "illegalMove"
    wrong.press(f"suspect/{right.id}")
    other.press(f"suspect/{right.id}")
    assert other.phase == "guess" and not any(scores(other).values())
    culprit.press(f"suspect/{wrong.id}")
    assert scores(other) == {person.id: int(person is right) for person in people}
    assert other.text("verdict") == f"It was {culprit.name}!"
    accused = {
        item["key"]: [each["key"] for each in item["accusers"]] for item in other.page.get("lineUp", "items")
    }
    assert accused == {culprit.id: [right.id], right.id: [wrong.id, other.id], wrong.id: [], other.id: []}


def test_at_the_deadline_the_answer_is_drawn_from_those_who_wrote(tmp_path):
    stage, people = table(tmp_path)
    all_write(people[2:3])
    assert people[2].refused("uiUpdate_textEntry", id="answer", entry="Again") == "illegalMove"
    stage.advance(90)
    assert author(people[0]) == 3 and len(people[0].page.get("suspect", "items")) == 3


@pytest.mark.parametrize("writers", ["all", "one"])
def test_a_game_in_which_nobody_does_anything_still_ends(tmp_path, writers):
    stage, people = table(tmp_path, options={"writers": writers})
    stage.advance(5 * (3 * 90 + 10))
    assert people[0].phase == "endLobby"


def test_a_sole_writer_who_vanishes_is_replaced_at_the_deadline_and_no_sooner(tmp_path):
    stage, people = table(tmp_path, options=ONE)
    people.remove(gone := writer_among(people))
    gone.drop()
    stage.advance(89)
    assert not any(person.shows("answer") for person in people)
    stage.advance(1)
    writer_among(people).enter("answer", "Here")
    assert [person.text("said") for person in people] == ["Here"] * 3


@pytest.mark.parametrize("how", ["drop", "leave"])
def test_the_answerer_vanishes_without_stalling_the_guessing_or_changing_the_suspects(tmp_path, how):
    stage, people = table(tmp_path)
    all_write(people)
    gone = people.pop(author(people[0]) - 1)
    all_guess(people, gone.id)
    gone.drop() if how == "drop" else gone.send("leave")
    stage.advance(ABSENCE)
    assert people[0].text("verdict") == f"It was {gone.name}!"
    assert [scores(people[0])[person.id] for person in people] == [1, 1, 1]


def test_a_latecomer_watches_one_round_and_plays_the_next(tmp_path):
    stage, people = table(tmp_path, 3)
    all_write(people)
    late = Reader(stage.connect().join(people[0].code, "Late"))
    assert late.text("said") == people[0].text("said") and late.says("next question")
    assert late.refused("uiUpdate_button", id="suspect/1") == "illegalMove"
    all_guess(people, 1)
    stage.advance(10)
    assert late.shows("answer")


def test_a_latecomer_to_the_last_round_is_promised_no_next_question(tmp_path):
    stage, (ann, *_) = table(tmp_path, 3, duration={"kind": "rounds", "count": 1})
    assert Reader(stage.connect().join(ann.code, "Late")).says("next game")


def test_a_thirteenth_person_watches(tmp_path):
    _, people = table(tmp_path, 13)
    all_write(people[:12])
    assert people[12].phase == "guess" and people[12].says("table is full")


def test_with_fewer_than_three_online_it_waits_and_says_so(tmp_path):
    stage, (ann, bob, cy) = table(tmp_path, 3)
    cy.drop()
    assert ann.says("Fewer than three")
    stage.advance(100)
    assert ann.phase == "waiting" and ann.says("needs three people online, and has 2")
    cy = Reader(stage.connect().rejoin(cy))
    assert cy.shows("answer") and bob.shows("answer")
    cy.drop()
    stage.advance(100 + LONGEST_WAIT)
    assert ann.phase == "endLobby"


def test_a_restarted_host_gives_everyone_their_page_back(tmp_path):
    stage, people = table(tmp_path)
    all_write(people)
    people[0].press("suspect/2")
    stage.advance(1)
    before = [{path: node.spec for path, node in person.page.nodes.items()} for person in people]
    stage = stage.restarted()
    people = [Reader(stage.connect().rejoin(person)) for person in people]
    stage.advance(ABSENCE + 1)
    assert [{path: node.spec for path, node in person.page.nodes.items()} for person in people] == before


def test_the_first_saved_form_still_opens():
    state = msgspec.json.decode((Path(__file__).parent / "state-1.json").read_bytes(), type=State)
    assert (state.round.answerer, state.round.detectives, state.own) == (2, [1], ["Why?", "How?"])


def test_the_draw_favours_those_who_answered_least_and_rules_nobody_out():
    random = Random(1)
    drawn = Counter(draw_answerer([1, 2, 3], {2: 1, 3: 500}, random) for _ in range(1000))
    assert drawn[1] > 2 * drawn[2] > 2 * drawn[3] > 100
