"""Each exchange of the question game, over real sockets."""

import pytest

from game.folders import Folders
from game.whodunit.match import game
from tests.net.pages.support import Reader
from tests.support import Client, gather, running_host, until
from tests.whodunit.support import all_guess, all_write, author, scores


@pytest.fixture
def connect(tmp_path):
    with running_host(tmp_path, [game(Folders(tmp_path))]) as host:
        yield lambda: Client(host.address)


def test_create_join_chat_and_leave(connect):
    ann = connect().create("Ann", iconNum=3)
    ann.ask("select", game="whodunit")
    assert connect().ask("join", roomName="AAAA", username="Bob")["code"] == "gameDoesNotExist"
    bob = connect().join(ann.code, "Bob", iconNum=5)
    assert ann.expect("newPlayer", player="Bob", iconNum=5) and bob.token != ann.token
    bob.send("chat", message="Hello")
    assert ann.expect("chat", player="Bob", message="Hello") and bob.expect("chat", message="Hello")
    assert bob.ask("leave") and ann.expect("delPlayer", player="Bob")
    assert bob.refused("leave") and bob.refused("chat", message="Still here?")


def test_the_owner_updates_the_questions_for_everyone(connect):
    ann, bob = gather(connect, 2, "whodunit")
    ann.send("questions", questions=["Why?", "How?"])
    for peer in (ann, bob, connect().join(ann.code, "Cy")):
        assert peer.expect("questions")["questions"] == ["Why?", "How?"]
    assert bob.refused("questions", questions=["Mine?"]) == "notOwner"
    assert ann.refused("questions", questions="Why?") == "communicationError"
    assert ann.refused("questions", questions=["Why?", "x" * 201]) == "tooLong"
    assert ann.refused("questions", questions=["Why?"] * 501) == "tooLong"


def test_a_start_needs_the_owner_three_people_and_a_question(connect):
    ann, bob = gather(connect, 2, "whodunit")
    assert ann.refused("start", force=True) == "notEnoughPlayers"
    cy = connect().join(ann.code, "Cy")
    assert bob.refused("start", force=True) == cy.refused("playAgain") == "notOwner"
    ann.ask("questions", questions=[])
    assert ann.refused("start", force=True) == "noQuestions"


def test_one_player_is_told_to_answer_and_the_answer_starts_the_guessing(connect):
    people = [Reader(peer) for peer in gather(connect, 4, "whodunit", True, options={"writers": "one"})]
    (writer,) = [person for person in people if person.shows("answer")]
    guesser = next(person for person in people if person is not writer)
    assert guesser.refused("uiUpdate_textEntry", id="answer", entry="Me!") == "illegalMove"
    writer.send("uiUpdate_textEntry", id="answer", entry="<b>x</b> {0} %s")
    for person in people:
        person.expect("phase", phase="guess", round=1, timeLeft=30)
        person.expect("change", key="text", value="<b>x</b> {0} %s")


def test_the_guessing_ends_on_its_timer(connect):
    people = [Reader(peer) for peer in gather(connect, 3, "whodunit", True, options={"guess": 0.05})]
    all_write(people[1:])
    people[0].send("uiUpdate_textEntry", id="answer", entry="Last")
    assert people[0].expect("phase", phase="results")


def test_a_round_for_each_question_then_the_podium_and_play_again(connect):
    people = [Reader(peer) for peer in gather(connect, 3, "whodunit", options={"results": 0})]
    ann, expected = people[0], dict.fromkeys([1, 2, 3], 0)
    ann.ask("questions", questions=["Why?", "How?"])
    ann.ask("start", force=True)
    assert ann.refused("questions", questions=["Late?"]) == "wrongPhase"
    for question in ("Why?", "How?"):
        until(lambda: ann.phase == "answer")
        assert ann.text("question") == question
        all_write(people)
        culprit = author(ann)
        all_guess(people, culprit)
        expected = {player: score + (player != culprit) for player, score in expected.items()}
    until(lambda: ann.phase == "endLobby")
    assert scores(ann) == expected
    assert ann.ask("scores")["winners"] == [
        key for key in expected if expected[key] == max(expected.values())
    ]
    ann.send("playAgain")
    assert ann.phase == people[1].phase == "startLobby" and ann.shows("packs")
