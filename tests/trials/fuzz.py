"""Coverage-guided fuzzing of everything that reads a stranger's bytes. It needs `pip install atheris`."""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["game", "net"]):
    from game.folders import ASSETS, SHIPPED_LEVELS
    from game.textfile import UnreadableText, decode_text
    from game.vault.files.load import Source, split_collection
    from game.vault.files.writer import write_level
    from net import limits, wire
    from net.lobby import Later
    from net.pages.config import decode_json, parse_config
    from net.pages.errors import ConfigError
    from net.pages.page import Page
    from net.pages.pictures import carried
    from tests.net.pages.test_config import PEOPLE, TEXT, column, png
    from tests.net.toy import GAMES
    from tests.support import Stage, gather


def frames(data):
    """Through the decoder and on into a room, whose save must still open."""
    splitter, payloads = wire.FrameSplitter(limits.PEER_FRAME_BYTES), []
    splitter.feed(data)
    with suppress(wire.FrameTooLarge):
        payloads += iter(splitter.take, None)
    if not payloads:
        return
    stage = Stage(GAMES, hold_jobs=True)
    ann, _ = gather(stage.connect, 2, "duet")
    with suppress(Later):
        for payload in payloads:
            ann.send_payload(payload)
    stage.lobby.save_all()
    assert not stage.restarted().shelf.notices
    assert not any(message.get("code") == "matchFailed" for message in ann.heard)


def levels(data):
    with suppress(UnreadableText):
        text = decode_text(data)
        for source in (Source(text, "Untitled"), *split_collection(text, "Untitled")[:20]):
            reading = source.read(replay=True)
            assert reading.level or reading.problems
            if reading.level:
                again = Source(write_level(reading.level), "Untitled").read().level
                assert again and again.tiles == reading.level.tiles


SMALL = json.dumps(
    {
        "page": column(TEXT, PEOPLE | {"items": [{"key": 1, "name": "Ann"}]}, id="box"),
        "popups": [{"id": "sure", "choices": {"yes": "Yes"}}],
        "help": [{"picture": {"type": "card", "card": "♠A"}}],
        "screen": {"wallpaper": "red"},
    }
)
LAYOUT = parse_config("small", SMALL).layout


def configs(data):
    """A PNG file, a config, or a map of widgets to their changes."""
    text = data.decode(errors="replace")
    if data.startswith(b"\x89PNG"):
        text = json.dumps({"page": TEXT, "images": {"a": carried(data)}})
    with suppress(ConfigError):
        parse_config("fuzzed", text)
    with suppress(ConfigError):
        changes, page = decode_json(text), Page(LAYOUT)
        for name, values in changes.items() if isinstance(changes, dict) else ():
            for key, value in values.items() if isinstance(values, dict) else ():
                page.change(name, key, value)


REQUESTS = [
    {"type": "settings", "duration": {"kind": "rounds", "count": 2}, "options": {"race": 1.5}},
    {"type": "start", "force": True},
    {"type": "chat", "message": "hello"},
    {"type": "namechange", "name": "Zoë"},
    {"type": "kick", "id": 2},
    {"type": "leave"},
    {"type": "join", "roomName": "KQZT", "username": "Cy", "token": "x", "iconNum": 3},
    {"type": "create", "username": "Cy", "name": "Den"},
]
SEEDS = {
    frames: [*map(wire.frame, REQUESTS), b"".join(map(wire.frame, REQUESTS))],
    levels: [
        *(path.read_bytes() for path in SHIPPED_LEVELS.rglob("*.level")),
        b"; One\n#####\n#@$.#\n#####\nTitle: Two\n\n:: note\n6#|#p-b.#|2(3#)\n",
    ],
    configs: [
        *(path.read_bytes() for path in ASSETS.rglob("*.json")),
        SMALL.encode(),
        json.dumps({"box": {"children": [PEOPLE]}, "people": {"items": [{"name": "B"}]}}).encode(),
        png(3, 2),
    ],
}

if __name__ == "__main__":
    target = next(target for target in SEEDS if target.__name__ == sys.argv[1])
    corpus = Path(tempfile.mkdtemp(prefix="parlour-fuzz-"))
    for number, seed in enumerate(SEEDS[target]):
        (corpus / str(number)).write_bytes(seed)
    options = ["-max_total_time=300", "-rss_limit_mb=1024", "-timeout=10", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], str(corpus), *options, *sys.argv[2:]], target)
    atheris.Fuzz()
