"""The lobby's and the room's exchanges, over real sockets."""

import pytest

from net import limits
from net.names import CODE_LETTERS
from tests.support import gather


def test_connecting_puts_a_peer_in_the_global_lobby(host, connect):
    welcome, listing = connect().news()
    assert welcome == {"type": "welcome", "protocol": 1, "hostId": host.host_id}
    assert listing == {"type": "lobbychange", "tables": []}


def test_create_and_join(connect):
    ann = connect().create("Ann", iconNum=4)
    assert len(ann.code) == 4 and set(ann.code) <= set(CODE_LETTERS)
    bob = connect().join(ann.code.lower(), "Bob", iconNum=7)
    assert (bob.code, bob.name) == (ann.code, "Bob") and bob.id != ann.id
    assert ann.expect("newPlayer", player="Bob", id=bob.id, iconNum=7)
    assert bob.token not in str(ann.news())


def test_state_lists_everyone_in_one_order(connect):
    ann, bob = gather(connect, 2)
    bob.ask("ready", ready=True)
    assert ann.ask("state") == {
        "type": "state",
        "players": ["Ann", "Bob"],
        "players_ready": [False, True],
        "ids": [ann.id, bob.id],
        "icons": [0, 1],
        "online": [True, True],
        "bots": [False, False],
        "owner": "Ann",
        "game": None,
        "phase": "startLobby",
        "settings": {
            "visibility": "unlisted",
            "duration": {"kind": "rounds", "count": 5},
            "lateJoin": True,
            "options": {},
        },
    }


def test_joining_a_missing_room_fails(connect):
    answer = connect().ask("join", roomName="AAAA", username="Bob")
    assert (answer["success"], answer["code"]) == (False, "gameDoesNotExist")
    assert answer["error"].startswith("No such game exists.")


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "a" * 65, "two\nlines", "bell\x07", "\u202eflip"])
def test_bad_names_are_refused(connect, name):
    answer = connect().ask("create", username=name)
    assert (answer["success"], answer["code"]) == (False, "badName")


@pytest.mark.parametrize("name", ["a" * 64, "Zoë", "Наташа", "さくら", "<b>{0}%s\\", "👩‍🚀"])
def test_names_in_any_script_are_kept(connect, name):
    assert connect().create(name).name == name


def test_names_are_unique_in_a_room_and_can_change(connect):
    ann, bob = gather(connect, 2)
    assert connect().refused("join", roomName=ann.code, username="ann") == "nameTaken"
    assert bob.refused("namechange", name="Ann") == "nameTaken"
    bob.send("namechange", name="Rob")
    assert ann.expect("namechange") == {"type": "namechange", "id": bob.id, "name": "Rob"}


def test_readiness_reaches_everyone(connect):
    ann, bob = gather(connect, 2)
    for ready in (True, False):
        bob.send("ready", ready=ready)
        for peer in (ann, bob):
            assert peer.expect("ready") == {"type": "ready", "player": "Bob", "id": bob.id, "ready": ready}


def test_games_are_listed(connect):
    assert connect().ask("games") == {
        "type": "games",
        "games_name": ["toy", "duet"],
        "games_description": ["Claim first", "For two"],
    }


def test_only_the_owner_selects(connect):
    ann, bob = gather(connect, 2)
    assert bob.ask("select", game="toy")["code"] == "notOwner"
    assert ann.ask("select", game="chess")["success"] is False
    assert ann.ask("select", game="toy") == {"type": "select", "success": True, "gameName": "toy"}
    assert bob.expect("select") == {"type": "select", "gameName": "toy"}


def test_start_needs_the_owner_a_game_and_ready_players(connect):
    ann, bob = gather(connect, 2)
    assert ann.ask("start")["code"] == "noGame"
    ann.ask("select", game="toy")
    assert bob.ask("start")["code"] == "notOwner"
    assert ann.ask("start")["code"] == "notReady"
    bob.ask("ready", ready=True)
    assert ann.ask("start") == {"type": "start", "success": True, "gameName": "toy"}
    assert bob.expect("start") == {"type": "start", "gameName": "toy"}
    assert bob.expect("phase", phase="race", round=1, timeLeft=60)
    assert bob.expect("secret") != ann.expect("secret")


def test_start_needs_enough_players(connect):
    (ann,) = gather(connect, 1, "duet")
    assert ann.refused("start", force=True) == "notEnoughPlayers"


def test_nobody_waits_for_watchers(connect):
    ann, bob, _ = gather(connect, 3, "duet")
    bob.ask("ready", ready=True)
    assert ann.ask("start")["success"]
    assert ann.last("lineup")["ids"] == [ann.id, bob.id]


def test_settings_change_only_what_they_name_and_select_resets_them(connect):
    ann, bob = gather(connect, 2, "toy")
    bob.news()
    ann.ask("settings", duration={"kind": "victories", "count": 3}, options={"race": 0.5})
    ann.ask("settings", visibility="public")
    assert bob.expect("settings", visibility="public") == {
        "type": "settings",
        "visibility": "public",
        "duration": {"kind": "victories", "count": 3},
        "lateJoin": True,
        "options": {"race": 0.5, "mood": "calm"},
    }
    ann.send("select", game="toy")
    reset = bob.expect("settings")
    assert (reset["visibility"], reset["duration"]["count"], reset["options"]["race"]) == ("public", 5, 60)
    assert bob.refused("settings", lateJoin=False) == "notOwner"


@pytest.mark.parametrize(
    "wrong",
    [
        {"options": {"race": float("nan")}},
        {"options": {"race": True}},
        {"options": {"mood": "sad"}},
        {"options": {"speed": 1}},
        {"duration": {"kind": "rounds", "count": 0}},
        {"duration": {"kind": "forever"}},
    ],
)
def test_wrong_settings_change_nothing(connect, wrong):
    (ann,) = gather(connect, 1, "toy")
    before = ann.ask("state")
    assert ann.refused("settings", visibility="public", **wrong) == "communicationError"
    assert ann.ask("state") == before


def test_the_lobby_lists_public_rooms_as_they_change(connect):
    idler = connect()
    gather(connect, 1)
    ann = connect().create("Ann", name="Friday")
    ann.ask("settings", visibility="public")
    idler.expect("lobbychange")
    (table,) = idler.expect("lobbychange")["tables"]
    assert (
        table.items() >= {"id": ann.code, "name": "Friday", "phase": "startLobby", "players": ["Ann"]}.items()
    )
    connect().join(ann.code, "Bob")
    assert idler.expect("lobbychange")["tables"][0]["players"] == ["Ann", "Bob"]
    ann.send("leave")
    assert idler.expect("lobbychange")["tables"] == []


def test_chat_reaches_the_room_and_nobody_who_came_later(connect):
    ann, bob = gather(connect, 2)
    bob.send("chat", message="<b>hi</b>")
    assert ann.expect("chat") == {"type": "chat", "player": "Bob", "id": bob.id, "message": "<b>hi</b>"}
    assert connect().join(ann.code, "Cy").expect("room")["chat"] == []
    assert len(connect().rejoin(ann).expect("room")["chat"]) == 1
    assert bob.refused("chat", message="x" * (limits.CHAT_LENGTH + 1)) == "tooLong"
    assert connect().refused("chat", message="hello?") == "notInRoom"


def test_leaving_returns_to_the_global_lobby(connect):
    ann, bob = gather(connect, 2)
    assert bob.ask("leave") == {"type": "leave"}
    assert bob.expect("lobbychange")
    assert ann.expect("delPlayer") == {"type": "delPlayer", "player": "Bob", "id": bob.id}
    assert bob.refused("leave") == "notInRoom"
    assert bob.create("Bob").code != ann.code


def test_the_owner_leaving_a_new_room_closes_it(connect):
    ann, bob = gather(connect, 2)
    ann.send("leave")
    assert bob.expect("roomClosed") == {"type": "roomClosed", "code": ann.code}
    assert bob.refused("join", roomName=ann.code, username="Bob", token=bob.token) == "gameDoesNotExist"


def test_ownership_passes_on_but_never_to_a_bot(connect):
    (ann,) = gather(connect, 1, "toy")
    ann.send("addBot", level="hard")
    assert ann.expect("newPlayer")["bot"] == "hard"
    bob = connect().join(ann.code, "Bob")
    ann.ask("start", force=True)
    ann.send("leave")
    assert bob.expect("owner") == {"type": "owner", "player": "Bob", "id": bob.id}
    bob.ask("leave")
    assert bob.refused("join", roomName=ann.code, username="Bob") == "gameDoesNotExist"


def test_bots_fit_the_game(connect):
    ann, _ = gather(connect, 2, "toy")
    ann.send("addBot")
    assert ann.refused("addBot") == "gameFull"
    ann.ask("select", game="duet")
    assert ann.ask("state")["bots"] == [False, False]
    assert ann.refused("addBot") == "noBots"


def test_a_kicked_player_cannot_use_their_token(connect):
    ann, bob = gather(connect, 2)
    assert bob.refused("kick", id=ann.id) == "notOwner"
    ann.send("kick", id=bob.id)
    assert bob.expect("kicked") and ann.expect("delPlayer", id=bob.id)
    assert bob.refused("join", roomName=ann.code, username="Bob", token=bob.token) == "kicked"


def test_a_token_takes_back_the_seat_where_late_joining_is_off(connect):
    ann, bob = gather(connect, 2, "toy", start=True, lateJoin=False)
    secret = bob.expect("secret")
    bob.send("claim")
    bob.news()
    bob.drop()
    assert ann.expect("presence", id=bob.id, online=False)
    assert connect().refused("join", roomName=ann.code, username="Cy") == "joinClosed"
    again = connect().rejoin(bob)
    assert (again.id, again.expect("secret")) == (bob.id, secret)
    assert ann.expect("presence", id=bob.id, online=True)
    assert [line["score"] for line in again.ask("scores")["scores"]] == [0, 1]


def test_a_token_closes_the_older_link(connect):
    ann, bob = gather(connect, 2)
    connect().rejoin(bob)
    assert bob.expect("replaced") and bob.is_closed_by_host()
    assert ann.ask("state")["online"] == [True, True]


def test_a_late_joiner_gets_the_phase_and_its_time(connect):
    (ann,) = gather(connect, 1, "toy", start=True)
    bob = connect().join(ann.code, "Bob")
    assert 0 < bob.expect("phase", phase="race")["timeLeft"] <= 60
    assert 0 < bob.ask("timeLeft")["timeLeft"] <= 60


def test_finish_restart_and_play_again(connect):
    ann, bob = gather(connect, 2, "toy", start=True)
    bob.send("claim")
    assert bob.refused("finish") == "notOwner"
    ann.send("finish")
    assert bob.expect("phase", phase="endLobby", timeLeft=None)
    assert bob.ask("scores")["winners"] == [bob.id]
    ann.send("restart")
    assert bob.expect("start") and bob.expect("phase", phase="race", round=1)
    scores = bob.ask("scores")
    assert scores["winners"] == []
    assert [(line["score"], line["wins"]) for line in scores["scores"]] == [(0, 0), (0, 1)]
    ann.send("playAgain")
    assert bob.expect("phase", phase="startLobby", round=0)


def test_wrong_requests_are_refused_and_the_link_stays_open(connect):
    (ann,) = gather(connect, 1)
    assert ann.refused("dance") == "communicationError"
    assert ann.refused("ready", ready="yes") == "communicationError"
    assert ann.refused("claim") == "communicationError"
    assert ann.refused("create", username="Ann") == "alreadyInRoom"
    ann.send_payload(b"\xc1")
    assert ann.expect("error", code="communicationError")
    assert ann.ask("ready", ready=True, unknown=[1])["ready"] is True


@pytest.mark.logs_errors
def test_a_match_that_raises_ends_alone_and_gives_nothing_away(connect):
    ann, bob = gather(connect, 2, "toy", start=True)
    (other,) = gather(connect, 1, "toy", start=True)
    ann.send("break")
    assert "secret" not in bob.expect("error", code="matchFailed")["error"]
    assert bob.expect("phase", phase="endLobby")
    assert other.ask("state")["phase"] == "race"
    ann.send("restart")
    assert bob.expect("phase", phase="race")
