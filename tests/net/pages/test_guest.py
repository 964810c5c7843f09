import hashlib
from itertools import count

import msgspec
import pytest

from net.pages import limits
from net.pages.cache import ConfigCache
from net.pages.guest import GuestPage
from tests.net.pages.support import config_of

WORDS = [{"type": "text", "id": f"t{number}", "text": "я" * 150} for number in range(60)]
CONFIG = config_of({"type": "column", "children": WORDS})
CHUNKS = [
    {"type": "uiConfig", "name": "test", "nbChunk": len(CONFIG.chunks()), "chunkIndex": index, "data": data}
    for index, data in enumerate(CONFIG.chunks(), 1)
]
OFFER = {"type": "uiConfigHash", "name": "test", "hash": CONFIG.hash}
SET = {"type": "setConfig", "name": "test"}
ASK = {"type": "uiConfigHash", "name": "test", "hash": ""}


class Visit:
    def __init__(self, folder):
        self.sent, self.now = [], 0.0
        self.guest = GuestPage(
            ConfigCache(folder),
            lambda request: self.sent.append(msgspec.to_builtins(request)),
            lambda: self.now,
        )

    def hear(self, *messages):
        for message in messages:
            self.guest.hear(message)
        return self


def test_a_config_is_fetched_once_and_changes_never_reach_the_cache(tmp_path):
    change = {"type": "change", "id": "t0", "key": "text", "value": "new"}
    first = Visit(tmp_path).hear(OFFER, *CHUNKS, SET, change)
    assert first.sent == [ASK, {"type": "uiConfig", "name": "test", "nbChunk": len(CHUNKS)}]
    assert first.guest.page.get("t0", "text") == "new"
    second = Visit(tmp_path).hear({"type": "uiConfigHash", "name": "test"}, SET)
    assert second.sent == [ASK | {"hash": hashlib.sha256(CONFIG.text.encode()).hexdigest()}]
    assert second.guest.page.get("t0", "text") == "я" * 150


@pytest.mark.parametrize(
    "chunks",
    [
        CHUNKS[:1] + CHUNKS[2:],
        CHUNKS[:2] + CHUNKS[1:],
        CHUNKS[1:],
        CHUNKS[:-1],
        [CHUNKS[0], CHUNKS[1] | {"nbChunk": 99}],
        [*CHUNKS[:-1], CHUNKS[-1] | {"data": "wrong"}],
        [CHUNKS[0] | {"nbChunk": -1}],
        [CHUNKS[0] | {"name": "other"}],
    ],
    ids=["missing", "repeated", "no first", "no last", "recounted", "wrong", "negative", "misnamed"],
)
def test_a_bad_transfer_ends_in_a_fresh_one_and_at_last_in_a_message(tmp_path, chunks):
    def fail_once(visit):
        asked = len(visit.sent)
        visit.hear(*chunks)
        if len(visit.sent) == asked:
            visit.now += limits.SILENT_TRANSFER + 1
            visit.guest.tick()

    mended = Visit(tmp_path / "a").hear(OFFER)
    fail_once(mended)
    assert mended.sent == [ASK, ASK]
    assert mended.hear(*CHUNKS, SET).guest.page

    hopeless = Visit(tmp_path / "b").hear(OFFER)
    for _ in range(limits.TRANSFERS):
        fail_once(hopeless)
    assert "cannot be shown" in hopeless.guest.problem
    assert not (tmp_path / "b").exists()


@pytest.mark.parametrize(
    "damage", [b"", b"\xff\xfe", b'{"page": 1}', CONFIG.text.encode()[:-1]], ids=range(4)
)
def test_a_damaged_cache_is_fetched_again(tmp_path, damage):
    Visit(tmp_path).hear(OFFER, *CHUNKS)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage)
    visit = Visit(tmp_path).hear(OFFER | {"hash": ""}, *CHUNKS, SET)
    assert visit.sent[0] == ASK and visit.guest.page
    assert file.read_bytes() == CONFIG.text.encode()


def test_a_cache_that_cannot_be_written_costs_nothing_but_a_transfer(tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert Visit(tmp_path / "cache").hear(OFFER, *CHUNKS, SET).guest.page


def test_a_name_cannot_steer_the_path_and_the_cache_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CACHED_CONFIGS", 3)
    cache = ConfigCache(tmp_path / "cache")
    for name in ("../escaped", str(tmp_path / "absolute"), "a\0b", "CON", "..\\up"):
        cache.write(config_of({"type": "text"}, name))
    assert [path.name for path in tmp_path.iterdir()] == ["cache"]
    assert len(list((tmp_path / "cache").iterdir())) == 3


def test_endless_chunks_stop_at_the_limit(tmp_path):
    flood = [CHUNKS[0] | {"nbChunk": 4000, "chunkIndex": n, "data": "x" * 60_000} for n in range(1, 40)]
    assert "larger than the limit" in Visit(tmp_path).hear(OFFER, *flood).guest.problem


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ({"type": "change", "id": "nobody", "key": "text", "value": ""}, "No widget has the id “nobody”"),
        ({"type": "change", "id": "t0", "key": "size", "value": 1e9}, "text “t0”, key “size”"),
        ({"type": "change", "id": 5}, "“change” message is wrong"),
        ({"type": "setConfig", "name": "other"}, "never offered"),
    ],
)
def test_nonsense_from_the_host_ends_in_a_message(tmp_path, message, words):
    guest = Visit(tmp_path).hear(OFFER, *CHUNKS, SET, message).guest
    assert guest.page is None and words in guest.problem


def test_a_flood_of_costly_messages_is_cut_off():
    ticks = count()
    guest = GuestPage(None, [].append, lambda: next(ticks) / 100)
    for message in (OFFER, *CHUNKS, *[SET] * 100):
        guest.hear(message)
    assert guest.page
    for _ in range(5000):
        guest.hear(SET)
    assert "faster than" in guest.problem and next(ticks) < 2000
