from collections import defaultdict
from copy import deepcopy
from random import Random

import msgspec
import pytest

from game.ten import match
from game.ten.cards import BY_NAME, DECK, NAMES, names, shuffled_hands, suit_of
from game.ten.match import TenState
from game.ten.rules import Deal, House, Sight
from tests.support import Stage, gather
from tests.ten.autoplay import Autoplayer
from tests.ten.tables import NO_PAUSES, TEN, belief, play_on


@pytest.fixture
def stage():
    return Stage([TEN], seed=1)


def started(stage, count=4, **options):
    return gather(stage.connect, count, "ten", start=True, options=NO_PAUSES | options)


def phase(peer):
    return peer.ask("state")["phase"]


def seats(peer):
    return belief(peer).table.seats


def solo(stage, *levels, **options):
    (ann,) = gather(stage.connect, 1, "ten", options=options)
    for level in levels:
        ann.send("addBot", level=level)
    return ann


def test_free_seats_go_to_people_before_bots_but_not_to_watchers(stage):
    ann = solo(stage, "easy", "easy", "easy")
    bob, cy = (stage.connect().join(ann.code, name) for name in ("Bob", "Cy"))
    bob.send("sit", seat=0)
    cy.send("stand")
    ann.send("start", force=True)
    assert seats(cy) == [bob.id, ann.id, 2, 3]
    assert ann.ask("state")["bots"].count(True) == 2


def test_three_cannot_start(stage):
    people = gather(stage.connect, 4, "ten")
    people[3].send("stand")
    assert people[0].refused("start", force=True) == "notEnoughPlayers"


def test_the_first_bidder_moves_on_each_deal_and_a_duration_ends_the_game(stage):
    people = gather(
        stage.connect, 4, "ten", start=True, options=NO_PAUSES, duration={"kind": "rounds", "count": 3}
    )
    play_on(people, 500)
    assert [message["next"] for message in people[0].heard if message["type"] == "deal"] == [0, 1, 2]
    assert phase(people[0]) == "endLobby"
    people[0].send("playAgain")
    assert belief(people[1]).table.sheet == []
    assert people[0].ask("start", force=True)["success"]


def test_bots_wait_for_the_pace_and_play_a_match_to_its_end(stage):
    ann = solo(stage, "easy", "normal", "normal", pace=2)
    ann.send("stand")
    ann.send("addBot", level="easy")
    ann.ask("start")
    stage.advance(1.9)
    assert "playerbid" not in [message["type"] for message in ann.news()]
    stage.advance(0.2)
    ann.expect("playerbid", seat=0)
    stage.advance(5000)
    assert max(ann.expect("gameend")["totals"]) >= 500


def test_a_failed_worker_does_not_stop_the_top_bot():
    stage = Stage([TEN], seed=1, hold_jobs=True)
    ann = solo(stage, "hard", "hard", "hard", pace=0)
    ann.send("sit", seat=1)
    ann.ask("start")
    job, _ = stage.jobs.popleft()
    job.finish(None)
    ann.expect("playerbid", seat=0, next=1)


def test_a_bot_steps_in_for_someone_absent_and_gives_the_seat_back(stage):
    ann, bob, *_ = started(stage, standIn=30)
    hand = bob.last("deal")["hand"]
    bob.drop()
    stage.advance(29)
    assert phase(ann) == "paused"
    stage.advance(2)
    assert phase(ann) == "bidding"
    bob = stage.connect().rejoin(bob)
    assert bob.expect("table")["hand"] == hand
    assert seats(ann)[1] == bob.id
    assert not any(ann.ask("state")["bots"])


@pytest.mark.parametrize("request_", [{"type": "addBot"}, {"type": "seatbot", "seat": 2, "level": "easy"}])
def test_the_owner_puts_a_bot_in_an_empty_seat(stage, request_):
    ann, bob, cy, _ = started(stage)
    cy.send("leave")
    assert bob.refused("seatbot", seat=2) == "notOwner"
    ann.send_raw(request_)
    assert (phase(ann), seats(ann)[2]) == ("bidding", 5)


def test_the_owner_hands_an_idle_seat_to_a_bot_and_its_player_takes_it_back(stage):
    ann, bob, *_ = started(stage)
    ann.send("bid", bid=100)
    assert ann.refused("seatbot", seat=1) == "seatTaken"
    stage.advance(match.IDLE_SECONDS)
    ann.expect("idle", seat=1)
    assert ann.refused("seatbot", seat=2) == "seatTaken"
    ann.send("seatbot", seat=1)
    ann.expect("playerbid", seat=1)
    bob.send("sit", seat=1)
    bob.expect("playersit", id=bob.id, hand=bob.last("deal")["hand"])


def test_a_spectator_may_ask_for_a_bots_seat_and_the_owner_may_change_its_level(stage):
    ann = solo(stage, "easy", "easy", "easy")
    ann.ask("start")
    bob = stage.connect().join(ann.code, "Bob")
    assert bob.refused("sit", seat=2) == "seatTaken"
    bob.send("sit", seat=2, ask=True)
    assert bob.id not in seats(ann)
    ann.send("approve", id=bob.id)
    assert len(bob.expect("playersit", seat=2)["hand"]) == 10
    ann.send("seatbot", seat=1, level="hard")
    members = stage.room(ann).members
    assert [members[player].bot for player in seats(ann)] == [None, "hard", None, "easy"]
    assert (len(members), phase(ann)) == (4, "bidding")


def test_whoever_stood_up_takes_their_hand_back_from_a_bot(stage):
    ann, bob, *_ = started(stage)
    bob.send("stand")
    ann.send("addBot")
    bob.send("sit", seat=1)
    bob.expect("playersit", id=bob.id, hand=bob.last("deal")["hand"])


def test_nobody_holds_two_hands_in_one_deal(stage):
    _, bob, cy, _ = started(stage)
    bob.send("stand")
    cy.send("stand")
    assert bob.refused("sit", seat=2) == "illegalMove"
    bob.send("sit", seat=1)
    assert seats(bob)[1] == bob.id


@pytest.mark.parametrize("goes", [lambda peer: peer.send("leave"), lambda peer: peer.drop()])
def test_the_owner_approves_a_takeover_once_someone_who_held_another_hand_has_gone(stage, goes):
    ann, bob, cy, dee = started(stage)
    goes(bob)
    cy.send("stand")
    eve = stage.connect().join(ann.code, "Bob again")
    eve.send("sit", seat=2)
    assert belief(ann).table.claims.asking == {eve.id: 2}
    assert dee.refused("approve", id=eve.id) == "notOwner"
    ann.send("approve", id=eve.id, allow=False)
    assert not any(message.get("hand") for message in eve.heard)
    assert ann.refused("approve", id=eve.id) == "illegalMove"
    eve.send("sit", seat=2)
    ann.send("approve", id=eve.id)
    eve.expect("playersit", seat=2, hand=cy.last("deal")["hand"])


def test_whoever_finds_a_person_in_their_seat_watches(stage):
    _, bob, _, _, eve = started(stage, 5)
    bob.drop()
    eve.send("sit", seat=1)
    table = stage.connect().rejoin(bob).expect("table")
    assert (table["seats"][1], table["hand"]) == (eve.id, [])


@pytest.mark.parametrize("moves", [0, 3, 21, 50])
def test_a_restarted_host_carries_on(stage, moves):
    people = started(stage)
    play_on(people, moves)
    before = [belief(peer).picture() for peer in people]
    stage.advance(1)
    again = stage.restarted()
    people = [again.connect().rejoin(peer) for peer in people]
    assert [belief(peer).picture() for peer in people] == before
    assert len(play_on(people, 10)) == 10


def test_a_save_of_the_first_format_opens():
    state = msgspec.json.decode(
        """{"seating": {"seats": [1, 2, 3, null],
        "claims": {"watchers": [4], "held": {"1": 0, "4": 3}, "covered": {"5": 2}, "asking": {"6": 3}}},
        "deal": {"turn": 2, "bids": [[1, 55], [2, 0], [3, 0], [0, 0]], "bidder": 1, "contract": 55,
        "plays": [[1, 39]], "taken": [0, 0]}, "hands": [[0], [1], [2], [3]], "idle": false,
        "sheet": [{"bidder": 0, "bid": 50, "trump": "♡", "points": [55, 45], "totals": [55, 45]}]}""",
        type=TenState,
    )
    assert (names(state.hands[1]), state.deal.trump, state.seating.claims.held[4]) == (["♣6"], 3, 3)


@pytest.mark.parametrize("seed", range(8))
def test_any_coming_and_going_leaves_everyone_with_the_hosts_picture(seed):
    stage = Stage([TEN], seed=seed)
    people, _ = _come_and_go(stage, Random(seed))
    for peer in people:
        assert belief(peer).picture() == belief(stage.connect().rejoin(peer)).picture()


@pytest.mark.parametrize("seed", range(8))
def test_any_coming_and_going_shows_nobody_more_than_one_hand_of_a_deal(seed, monkeypatch):
    random = Random(seed)
    deals = [shuffled_hands(random) for _ in range(20)]
    to_deal = iter(deepcopy(deals))
    monkeypatch.setattr(match, "shuffled_hands", lambda _: next(to_deal))
    people, gone = _come_and_go(Stage([TEN], seed=seed), random)
    secrets = defaultdict(set)
    for peer in people + gone:
        listener = Autoplayer(peer.id, random)
        for message in peer.heard:
            listener.hear(message)
            if deal := listener.table.deal:
                mentioned = {card for card in DECK if repr(NAMES[card]) in str(message)}
                secrets[peer.id, listener.table.number] |= mentioned - {card for _, card in deal.plays}
    assert any(secrets.values())
    for (_, number), known in secrets.items():
        assert any(known <= set(hand) for hand in deals[number - 1])


def _come_and_go(stage, random):
    """Returns the connections that are left, and those that dropped."""
    people = started(stage, 6, pace=1, standIn=15)
    away, gone = [], []
    for _ in range(40):
        peer, seat = random.choice(people), random.randrange(4)
        match random.randrange(9):
            case 0 if len(people) > 1:
                peer.drop()
                people.remove(peer)
                away.append(peer)
                gone.append(peer)
            case 1 | 2 if away:
                people.append(stage.connect().rejoin(away.pop(0)))
            case 3:
                peer.send("stand")
            case 4 | 5:
                peer.send("sit", seat=seat)
            case 6:
                people[0].send("approve", id=peer.id)
                people[0].send("seatbot", seat=seat)
            case _:
                stage.advance(random.choice([1, 21]))
                play_on(people, 5, random)
    for peer in people:
        peer.news()
    return people, gone


def _others_changed(hands, observer, plays, random):
    """The hands, with hidden cards swapped about in any way that keeps each play legal."""
    voids = Sight([], Deal(plays=plays), (0, 0), House()).voids()
    holders = {card: seat for seat, hand in enumerate(hands) for card in hand}
    hidden = [card for card, seat in holders.items() if seat != observer and (seat, card) not in plays]
    for _ in range(100):
        one, other = random.sample(hidden, 2)
        if not {(holders[one], suit_of(other)), (holders[other], suit_of(one))} & voids:
            holders[one], holders[other] = holders[other], holders[one]
    return [[card for card in DECK if holders[card] == seat] for seat in range(4)]


@pytest.mark.parametrize("seed", range(25))
def test_changing_the_others_hands_changes_nothing_that_a_player_or_spectator_receives(seed, monkeypatch):
    random = Random(seed)
    observer, length = seed % 5, random.randrange(1, 28)

    def run(hands, script=None):
        monkeypatch.setattr(match, "shuffled_hands", lambda _: [list(hand) for hand in hands])
        stage = Stage([TEN], seed=seed)
        people = started(stage, 5)
        for index, request in script or ():
            people[index].send_raw(request)
        script = script or play_on(people, length, Random(seed))
        me, other = people[observer], people[(observer + 1) % 4]
        # Asking for every card at someone else's turn, a takeover, and a return.
        if not belief(me).table.my_turn:
            for card in names(DECK):
                me.send("playcard", card=card)
        other.send("stand")
        stage.connect().join(me.code, "Newcomer").send("sit", seat=(observer + 1) % 4)
        back = stage.connect().rejoin(me)
        heard = [message for message in me.heard + back.heard if message["type"] != "welcome"]
        return script, str(heard).replace(me.token, "").replace(me.code, "")

    hands = shuffled_hands(random)
    script, heard = run(hands)
    plays = [(seat, BY_NAME[request["card"]]) for seat, request in script if "card" in request]
    changed = _others_changed(hands, observer, plays, random)
    assert changed != hands
    assert run(changed, script)[1] == heard
