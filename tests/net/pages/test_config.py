import json
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.pages import limits
from net.pages.config import parse_config
from net.pages.errors import ConfigError
from net.pages.page import Page
from net.pages.pictures import carried
from tests.net.pages.support import config_of

TEXT = {"type": "text", "id": "title"}
PEOPLE = {
    "type": "list",
    "id": "people",
    "item": {"type": "button", "children": [{"type": "text", "id": "name", "bind": {"text": "name"}}]},
}


def column(*children, **rest):
    return {"type": "column", "children": list(children), **rest}


def nested(depth):
    return column(nested(depth - 1)) if depth else TEXT


def png(width, height, pixels=None, extra=()):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = zlib.compress(bytes((width + 1) * height) if pixels is None else pixels)
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    middle = b"".join(chunk(*each) for each in extra)
    return b"\x89PNG\r\n\x1a\n" + head + middle + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (column(TEXT | {"size": "big"}), ["text “title”", "page.children[0]", "“size”", "expected float"]),
        (column(TEXT | {"color": "red"}), ["text “title”", "no key “color”", "did you mean “colour”"]),
        (TEXT | {"colour": "pink"}, ["“colour”", "#RRGGBB", "gold"]),
        (TEXT | {"font": "comic"}, ["“font”", "body, bold, heading"]),
        (TEXT | {"id": "a/b"}, ["“id”", "letters"]),
        ({"type": "buton", "id": "go"}, ["widget “go”", "did you mean “button”"]),
        (column({"id": "go"}), ["widget “go”", "needs the key “type”"]),
        (column(TEXT, TEXT), ["text “title”", "already used"]),
        (column(7), ["“children”", "expected object"]),
        ({"type": "image", "image": "../../secret"}, ["image", "“image”", "expected a name"]),
        ({"type": "image", "image": "http://localhost/a.png"}, ["“image”"]),
        ({"type": "card", "card": "♠1"}, ["“card”", "♠10"]),
        (TEXT | {"bind": {"text": "name"}}, ["“bind”", "not inside a list"]),
        ({"type": "list", "id": "rows"}, ["list “rows”", "“item”"]),
        (PEOPLE | {"items": [{"key": 1, "name": 5}]}, ["text “people/1/name”", "“text”", "expected str"]),
        (PEOPLE | {"items": [{"key": 1}, {"key": 1}]}, ["“people/1”", "already used"]),
        (PEOPLE | {"items": [{"key": "a/b"}]}, ["list “people”", "“key”"]),
        (nested(limits.DEPTH), ["nested more than"]),
        (column(*[{"type": "text"}] * limits.WIDGETS), ["past its 1,500 widgets"]),
        (column(*[{"type": "text", "text": "x" * 1000}] * 101), ["past its 100,000 characters"]),
    ],
)
def test_an_error_names_the_widget_and_the_key(page, words):
    with pytest.raises(ConfigError) as caught:
        config_of(page)
    assert [word for word in words if word not in str(caught.value)] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[" * 100_000, "nested"),
        ("[]", "expected object"),
        ("{}", "needs the key “page”"),
        ('{"format": 2, "page": {"type": "text"}}', "newer Parlour"),
        ('{"page": {"type": "text", "text": "\\ud800"}}', "not valid JSON"),
        ('{"page": {"type": "text", "size": 1e999}}', "not valid JSON"),
        ('{"page": {"type": "text"}, "popups": [{"title": "Hm"}]}', "needs the key “id”"),
        ('{"page": {"type": "text"}, "popups": [{"id": "p", "choices": []}]}', "popup “p”"),
        (" " * limits.CONFIG_BYTES + "{}", "larger than the limit"),
    ],
    ids=range(9),
)
def test_what_is_no_config_is_refused(text, words):
    with pytest.raises(ConfigError, match=words):
        parse_config("test", text)


def test_a_slip_in_the_json_has_a_line_and_a_column():
    with pytest.raises(ConfigError, match="trailing comma") as caught:
        parse_config("test", '{\n "é": 1,\n}')
    assert (caught.value.line, caught.value.column) == (3, 1)


def test_lists_within_lists_stop_at_the_limit_instead_of_multiplying():
    page = {"type": "text"}
    for _ in range(8):
        page = {"type": "list", "item": page, "items": [{}] * 100}
    with pytest.raises(ConfigError, match="past its"):
        config_of(page)


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (carried(png(100_000, 100_000, b"")), "100000×100000"),
        (carried(png(1, 1, bytes(10_000_000))), "not a whole PNG"),
        (carried(png(8, 8)[:-20]), "not a whole PNG"),
        ("<svg/>", "not a whole PNG"),
        ("/etc/passwd", "not a whole PNG"),
    ],
    ids=["huge", "bomb", "cut short", "svg", "path"],
)
def test_a_picture_is_checked_before_it_is_decoded(picture, words):
    with pytest.raises(ConfigError, match=f"image “art”.*{words}"):
        config_of(TEXT, images={"art": picture})


def test_pictures_share_one_allowance_and_lose_what_draws_nothing():
    large = carried(png(2048, 2048))
    with pytest.raises(ConfigError, match="“c” takes the config past"):
        config_of(TEXT, images=dict.fromkeys("abc", large))
    noted = png(4, 4, extra=[(b"zTXt", b"note\0\0" + zlib.compress(bytes(1000)))])
    assert config_of(TEXT, images={"a": carried(noted)}).pictures["a"] == (4, 4, png(4, 4))


def test_a_change_sets_any_property_but_id_and_type_and_leaves_the_config_alone():
    config = config_of(column(TEXT, id="box"))
    page = Page(config.layout)
    page.change("title", "text", "{0} %s <b>")
    assert page.get("title", "text") == "{0} %s <b>"
    for key in ("id", "type"):
        with pytest.raises(ConfigError, match="cannot change"):
            page.change("title", key, "text")
    assert page.change("box", "children", [{"type": "button", "id": "go"}]) == {"title"}
    assert [node.path for node in page.inputs(playing=True)] == ["go"]
    assert Page(config.layout).get("title", "text") == ""


def test_a_list_keeps_the_items_that_have_not_changed():
    page = Page(config_of(PEOPLE).layout)
    page.change("people", "items", [{"key": 1, "name": "Ann"}, {"key": 2, "name": "Bob"}])
    reset = page.change("people", "items", [{"key": 2, "name": "Bob"}, {"key": 1, "name": "Anne"}])
    assert reset == {"people/1", "people/1/name"}
    assert [node.spec.text for node in page.play.walk() if "name" in node.path] == ["Bob", "Anne"]


KEYS = st.sampled_from(
    ["type", "id", "text", "children", "item", "items", "bind", "key", "size", "visible", "x"]
)
WORDS = st.sampled_from(["text", "list", "row", "button", "title", "people", "name", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 2**64 - 1) | st.floats() | WORDS | st.binary(max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@given(st.lists(st.tuples(st.sampled_from(["title", "people", "box", "screen", "no"]), KEYS, VALUES)))
def test_a_change_is_made_whole_or_not_at_all(changes):
    page = Page(config_of(column(TEXT, PEOPLE | {"items": [{"name": "Ann"}]}, id="box")).layout)
    for change in changes:
        before = {path: node.spec for path, node in page.nodes.items()}
        try:
            page.change(*change)
        except ConfigError:
            assert {path: node.spec for path, node in page.nodes.items()} == before
        assert {node.path for node in page.play.walk()} | {"screen"} == set(page.nodes)


@given(st.sampled_from(["page", "lobby", "popups", "help", "images", "screen"]), VALUES)
def test_any_json_gives_a_config_or_a_sentence(key, value):
    try:
        assert parse_config("test", json.dumps({"page": TEXT, key: value}, default=repr)).layout.page
    except ConfigError as problem:
        assert str(problem).endswith((".", "?"))
