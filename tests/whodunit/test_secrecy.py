"""What a guesser receives before the results is the same whichever other player is the answerer."""

from functools import cache
from pathlib import Path
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from game.folders import Folders
from game.whodunit import match
from game.whodunit.asked import AskedQuestions
from tests.support import Stage, gather

ANSWER = "The same words from anyone"
OTHERS = (2, 3, 4)
ANYONE = st.integers(1, 4)
NOISE = st.one_of(
    st.tuples(st.sampled_from(["drop", "return", "leave", "rename"]), st.sampled_from(OTHERS)),
    st.tuples(st.just("press"), ANYONE, ANYONE),
    st.tuples(st.sampled_from(["return", "ask", "probe"]), st.just(1)),
    st.tuples(st.just("wait"), st.just(1), st.sampled_from([1, 6])),
    st.tuples(st.just("join"), st.just(1)),
)


@cache
def whodunit():
    return match.game(Folders(Path("no such folder")))


def heard_by_the_guesser(answerer, writers, before, after):
    """Everyone does the same things, and only the draw is forced. The guesser is player 1."""
    stage = Stage([whodunit()])
    peers = dict(enumerate(gather(stage.connect, 4, "whodunit", options={"writers": writers}), 1))
    links, offline, gone = [peers[1]], set(), set()
    peers[1].send("questions", questions=["Why?", "How?"])

    def happen(what, player, detail=None):
        peer = peers[player]
        if player in gone or (player in offline and what != "return"):
            return
        match what:
            case "drop":
                peer.drop()
                offline.add(player)
            case "return":
                peers[player] = stage.connect().rejoin(peer)
                offline.discard(player)
                links.extend([peers[player]] * (player == 1))
            case "leave":
                peer.send("leave")
                gone.add(player)
            case "rename":
                peer.send("namechange", name=f"New {player}")
            case "press":
                peer.send("uiUpdate_button", id=f"suspect/{detail}")
            case "ask":
                for request in ("state", "scores", "timeLeft"):
                    peer.send(request)
            case "probe":
                peer.send("uiUpdate_textEntry", id="said", entry="Tell me")
            case "wait":
                stage.advance(detail)
            case "join":
                stage.connect().ask("join", roomName=peer.code, username="Late")

    with patch.object(match, "draw_answerer", lambda *_: answerer), patch.object(AskedQuestions, "note"):
        peers[1].send("start", force=True)
        # Whoever the answerer is must get to write, so here all who drop come back.
        for event in [*(event for event in before if event[0] != "leave"), *(("return", n) for n in OTHERS)]:
            happen(*event)
        for player in peers if writers == "all" else [answerer]:
            entry = ANSWER if player == answerer else f"Unseen {player}"
            peers[player].send("uiUpdate_textEntry", id="answer", entry=entry)
        for event in after:
            happen(*event)
        stage.advance(30)
    heard = [message | {"token": ""} for link in links for message in link.heard]
    end = next(at for at, message in enumerate(heard) if message.get("phase") == "results")
    assert any(message.get("value") == ANSWER for message in heard[:end])
    return heard[:end]


@settings(max_examples=20)
@given(st.sampled_from(["all", "one"]), st.lists(NOISE, max_size=5), st.lists(NOISE, max_size=12))
def test_a_guesser_cannot_tell_the_answerers_apart(writers, before, after):
    first, *rest = (heard_by_the_guesser(answerer, writers, before, after) for answerer in OTHERS)
    assert rest == [first, first]
