"""Each exchange of Jeu du 10's protocol, over real sockets."""

import pytest

from game.ten.cards import NAMES
from tests.support import Client, gather, running_host
from tests.ten.tables import NO_PAUSES, TEN, belief, play_on


@pytest.fixture(scope="module")
def connect(tmp_path_factory):
    with running_host(tmp_path_factory.mktemp("host"), [TEN]) as host:
        yield lambda: Client(host.address)


def dealt(connect, count=4, **options):
    people = gather(connect, count, "ten", start=True, options=NO_PAUSES | options)
    return people, [peer.expect("deal")["hand"] for peer in people]


def win_the_bid(people):
    for peer, bid in zip(people, (50, 0, 0, 0), strict=False):
        peer.send("bid", bid=bid)
        peer.news()


def test_newtable_and_lobbychange(connect):
    visitor, ann = connect(), connect().create("Ann", name="Chez Ann")
    ann.ask("select", game="ten")
    ann.ask("settings", visibility="public")
    while not (tables := [table for table in visitor.expect("lobbychange")["tables"] if table["game"]]):
        pass
    assert [(table["id"], table["name"], table["players"]) for table in tables] == [
        (ann.code, "Chez Ann", ["Ann"])
    ]


def test_jointable_playerjoin_namechange_leavetable_and_playerleave(connect):
    (ann,) = gather(connect, 1, "ten")
    bob = connect().join(ann.code, "Bob")
    assert bob.expect("table")["seats"] == [None] * 4
    ann.expect("newPlayer", player="Bob", id=bob.id)
    bob.send("namechange", name="Bobbie")
    ann.expect("namechange", id=bob.id, name="Bobbie")
    bob.send("sit", seat=2)
    bob.send("leave")
    ann.expect("delPlayer", id=bob.id)
    ann.expect("playerstand", seat=2)


def test_sit_playersit_and_playerstand_while_waiting(connect):
    ann, bob = gather(connect, 2, "ten")
    ann.send("sit", seat=3)
    assert bob.expect("playersit") == {"type": "playersit", "seat": 3, "id": ann.id}
    assert bob.refused("sit", seat=3) == "seatTaken"
    assert bob.refused("sit", seat=4) == "communicationError"
    ann.send("sit", seat=1)
    bob.expect("playerstand", seat=3)
    bob.expect("playersit", seat=1, id=ann.id)
    ann.send("stand")
    bob.expect("playerstand", seat=1)


def test_deal_gives_each_their_own_hand_and_spectators_none(connect):
    people, hands = dealt(connect, 5)
    assert [len(hand) for hand in hands] == [10, 10, 10, 10, 0]
    assert sorted(card for hand in hands for card in hand) == sorted(NAMES)
    assert {(peer.last("deal")["next"], peer.last("phase")["phase"]) for peer in people} == {(0, "bidding")}


def test_bid_playerbid_gamestart_and_error(connect):
    (ann, bob, cy, dee), hands = dealt(connect)
    assert bob.refused("bid", bid=50) == "notYourTurn"
    assert ann.refused("playcard", card=hands[0][0]) == "illegalMove"
    ann.send("bid", bid=60)
    bob.expect("playerbid", seat=0, bid=60, next=1)
    assert bob.refused("bid", bid=60) == "illegalMove"
    bob.send("bid", bid=65)
    cy.expect("playerbid", seat=1, bid=65, next=2)
    cy.send("bid", bid=72)
    dee.expect("playerbid", seat=2, bid=0, next=3)
    dee.send("bid", bid=105)
    ann.expect("playerbid", seat=3, bid=0, next=0)
    ann.send("bid", bid=0)
    dee.expect("gamestart", next=1, bid=65)
    assert dee.last("phase")["phase"] == "playing"


def test_playcard_playerplay_trumpselect_roundend_score_and_roundstart(connect):
    people, hands = dealt(connect, 5)
    watcher = people[4]
    win_the_bid(people)
    assert people[0].refused("playcard", card=hands[1][0]) == "illegalMove"
    assert people[0].refused("playcard", card="♠1") == "communicationError"
    watcher.expect("roundstart", next=0)
    watcher.news()
    played = [request["card"] for _, request in play_on(people[:4], 4)]
    events = watcher.news()
    kinds = ["playerplay", "trumpselect", *["playerplay"] * 3, "roundend", "score", "roundstart"]
    assert [event["type"] for event in events] == kinds
    assert events[0] == {"type": "playerplay", "seat": 0, "card": played[0], "next": 1}
    assert events[1]["colour"] == played[0][0]
    winner = played.index(max((card for card in played if card[0] == played[0][0]), key=NAMES.index))
    worth = sum({"5": 5, "10": 10, "A": 10}.get(card[1:], 0) for card in played)
    assert events[-3:] == [
        {"type": "roundend", "winner": winner, "play": played},
        {"type": "score", str(winner % 2): worth, str(1 - winner % 2): 0},
        {"type": "roundstart", "next": winner},
    ]


def test_dealend_gameend_and_done(connect):
    people, _ = dealt(connect, target=5)
    play_on(people, 500)
    ann = people[0]
    ann.news()
    totals, end = ann.last("dealend")["totals"], ann.last("gameend")
    assert totals[end["winner"]] >= 5
    assert ann.last("phase")["phase"] == "endLobby"
    scores = ann.ask("scores")
    assert [line["score"] for line in scores["scores"]] == totals * 2
    assert scores["winners"] == [peer.id for peer in people[end["winner"] :: 2]]


def test_standing_pauses_and_a_newcomer_takes_the_seat_and_hand(connect):
    (ann, bob, _, _, eve), hands = dealt(connect, 5)
    bob.send("stand")
    ann.expect("playerstand", seat=1)
    ann.expect("phase", phase="paused")
    assert ann.refused("bid", bid=50) == "notYourTurn"
    assert ann.refused("sit", seat=1) == "illegalMove"
    eve.send("sit", seat=1)
    eve.expect("playersit", seat=1, hand=hands[1])
    assert "hand" not in ann.expect("playersit", seat=1, id=eve.id)
    ann.expect("phase", phase="bidding")


def test_a_dropped_player_reclaims_seat_and_hand(connect):
    people, _ = dealt(connect)
    win_the_bid(people)
    play_on(people, 6)
    before = belief(people[2]).picture()
    people[2].drop()
    people[0].expect("phase", phase="paused")
    cy = connect().rejoin(people[2])
    table = cy.expect("table")
    assert (table["bid"], table["bidder"], len(table["trick"]), table["totals"]) == (50, 0, 2, [0, 0])
    assert belief(cy).picture() == before
    people[0].expect("phase", phase="playing")


def test_the_top_bot_thinks_in_a_worker_and_suggests_a_move(connect):
    (ann,) = gather(connect, 1, "ten", options=NO_PAUSES)
    for seat in range(3):
        ann.send("seatbot", seat=seat, level="hard")
    ann.ask("start")
    while (turn := ann.expect("playerbid"))["next"] != 3:
        pass
    ann.send("suggest")
    assert ann.expect("suggestion")["why"]
    assert turn["seat"] == 2
