"""The exchanges of UI configs, over real sockets, as an outside script would make them."""

import hashlib
import json
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import Struct

from net.pages import limits
from net.pages.match import PagedMatch
from net.pages.page import Page
from net.pages.viewer import Draft, Viewer
from tests.net.pages.support import Reader, config_of
from tests.support import Client, Stage, gather, running_host

PADDING = [{"type": "text", "text": "語" * 900, "visible": False} for _ in range(9)]
CONFIG = config_of(
    {
        "type": "column",
        "children": [
            {"type": "text", "id": "last"},
            {"type": "button", "id": "go"},
            {"type": "button", "id": "off", "enabled": False, "why": "Not yet."},
            {"type": "row", "visible": False, "children": [{"type": "button", "id": "hidden"}]},
            {"type": "entry", "id": "say", "limit": 10},
            {"type": "list", "id": "rows", "item": {"type": "text", "bind": {"text": "text"}}},
            *PADDING,
        ],
    },
    lobby={"type": "button", "id": "early"},
    popups=[{"id": "sure", "choices": {"yes": "Yes", "no": "No"}}],
    help=[{"picture": {"type": "button", "id": "pictured"}}],
)
OTHER = config_of({"type": "text", "id": "last"}, "other")


class State(Struct):
    last: str = ""
    asked: set[int] = set()


class Echo(PagedMatch[State]):
    def start(self):
        self.table.enter("playing")

    def config_for(self, player):
        return "other" if self.state.last == "other" else "page"

    def draw(self, player, page):
        page.set("last", text=self.state.last)
        if player in self.state.asked:
            page.show("sure")

    def pressed(self, player, button):
        self.state.last = button
        if button == "go":
            self.state.asked.add(player)

    def entered(self, player, entry, text):
        self.state.last = text

    def chose(self, player, popup, choice):
        self.state.last = choice
        self.state.asked.remove(player)


FILES = SimpleNamespace(current={"page": CONFIG, "other": OTHER}, problem="")
ECHO = Echo.as_game("echo", State, lambda changed: nullcontext(), configs=FILES)


@pytest.fixture
def connect(tmp_path):
    with running_host(tmp_path, [ECHO]) as host:
        yield lambda: Client(host.address)


def types(messages):
    return [message["type"] for message in messages]


@pytest.mark.parametrize("count_as", [int, str])
def test_hash_then_chunks_then_receipt_then_set_config(connect, count_as):
    (ann,) = gather(connect, 1, "echo")
    name = ann.expect("uiConfigHash")["name"]
    ann.send("uiConfigHash", name=name, hash="")
    chunks = ann.news()
    assert len(chunks) > 1 and set(types(chunks)) == {"uiConfig"}
    assert [(chunk["chunkIndex"], chunk["nbChunk"]) for chunk in chunks] == [
        (index + 1, len(chunks)) for index in range(len(chunks))
    ]
    text = "".join(chunk["data"] for chunk in chunks)
    assert json.loads(text)["page"]["type"] == "column"
    ann.send("uiConfig", name=name, nbChunk=count_as(len(chunks)))
    assert ann.news() == [{"type": "setConfig", "name": name}]

    bob = connect().join(ann.code, "Bob")
    bob.expect("uiConfigHash", name=name)
    bob.send("uiConfigHash", name=name, hash=hashlib.sha256(text.encode()).hexdigest())
    assert types(bob.news()) == ["setConfig"]


def test_the_three_inputs_bring_changes_and_a_silent_peer_holds_up_nobody(connect):
    ann, silent = gather(connect, 2, "echo", start=True)
    silent.expect("setConfig")
    ann.send("uiUpdate_textEntry", id="say", entry=" a\nb ")
    ann.expect("change", id="last", key="text", value="a b")
    ann.send("uiUpdate_button", id="go")
    ann.expect("change", id="sure", key="visible", value=True)
    ann.send("uiUpdate_popup", id="sure", choice="no")
    ann.expect("change", id="sure", key="visible", value=False)
    silent.expect("change", id="last", value="no")
    assert not [message for message in silent.heard if message.get("id") == "sure"]


def test_a_page_is_replayed_after_a_reconnect(connect):
    ann, _ = gather(connect, 2, "echo", start=True)
    Reader(ann).press("go")
    ann.drop()
    back = Reader(connect().rejoin(ann))
    assert back.shows("sure") and back.text("last") == "go"


def test_input_is_refused_on_what_the_player_cannot_see_or_use():
    ann, bob = gather(Stage([ECHO]).connect, 2, "echo")
    assert ann.refused("uiUpdate_button", id="go") == "illegalMove"
    Reader(ann).press("early")
    ann.ask("start", force=True)
    for name in ("early", "off", "hidden", "pictured", "last", "say", "nothing", "sure"):
        assert ann.refused("uiUpdate_button", id=name) == "illegalMove"
    assert ann.refused("uiUpdate_popup", id="sure", choice="yes") == "illegalMove"
    assert ann.refused("uiUpdate_textEntry", id="say", entry="x" * 11) == "tooLong"
    assert ann.refused("uiUpdate_textEntry", id="say", entry=" \u200b") == "illegalMove"
    assert ann.refused("uiUpdate_textEntry", id="say", entry=5) == "communicationError"
    Reader(ann).press("go")
    assert ann.refused("uiUpdate_textEntry", id="say", entry="blocked") == "illegalMove"
    assert ann.refused("uiUpdate_popup", id="sure", choice="maybe") == "illegalMove"
    assert bob.refused("uiUpdate_popup", id="sure", choice="yes") == "illegalMove"
    assert Reader(bob).text("last") == "go"


def test_a_peer_cannot_have_the_config_sent_for_ever():
    (ann,) = gather(Stage([ECHO]).connect, 1, "echo")
    for _ in range(limits.TRANSFERS):
        ann.send("uiConfig", name="test", nbChunk="none")
        assert "uiConfig" in types(ann.news())
    assert ann.refused("uiConfigHash", name="test", hash="") == "transferFailed"


def test_a_game_can_move_a_player_to_another_config():
    ann = Reader(gather(Stage([ECHO]).connect, 2, "echo", start=True)[0])
    ann.enter("say", "other")
    assert ann.text("last") == "other" and ann.source.config.name == "other"


def test_changes_and_a_replay_both_lead_to_the_drafted_page():
    def specs(page):
        return {path: node.spec for path, node in page.nodes.items()}

    def follow(page, changes):
        for change in changes:
            page.change(change.id, change.key, change.value)
        return specs(page)

    random, made_items = Random(1), {}
    # They share what is made for either, and one's changes must never reach the other.
    players = [(Viewer(CONFIG), Page(CONFIG.layout)) for _ in range(2)]
    for viewer, _ in players:
        viewer.replay()
    for viewer, followed in players * 200:
        draft, keys = Draft(), random.sample(range(4), random.randrange(4))
        if keys:
            draft.set("rows", items=[{"key": key, "text": random.choice("ab")} for key in keys])
        for name in random.sample(
            ["last", *(f"rows/{key}" for key in keys)], random.randrange(len(keys) + 2)
        ):
            draft.set(name, text=random.choice("abc"))
        expected = Page(CONFIG.layout)
        for (name, key), value in draft.values.items():
            expected.change(name, key, value)
        assert follow(followed, viewer.update(draft, made_items)) == specs(expected)
        assert follow(Page(CONFIG.layout), viewer.replay()[1:]) == specs(expected)
        for host, guest in players:
            assert specs(host.page) == specs(guest)
            assert all(host.page.nodes[node.path] is node for node in host.page.play.walk())
