"""Fuzzes the config loader and changes to a page. It needs atheris:

python -m tests.net.pages.fuzz CORPUS_FOLDER -max_total_time=300 -rss_limit_mb=1024 -timeout=5
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["net.pages"]):
    from net.pages.config import decode_json, parse_config
    from net.pages.errors import ConfigError
    from net.pages.page import Page
    from net.pages.pictures import carried

from tests.net.pages.test_config import PEOPLE, TEXT, column, png

SMALL = {
    "page": column(TEXT, PEOPLE | {"items": [{"key": 1, "name": "Ann"}]}, id="box"),
    "popups": [{"id": "sure", "choices": {"yes": "Yes"}}],
    "help": [{"picture": {"type": "card", "card": "♠A"}}],
    "screen": {"wallpaper": "red"},
}
LAYOUT = parse_config("small", json.dumps(SMALL)).layout


def attempt(data):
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


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    (corpus / "config").write_text(json.dumps(SMALL), "utf-8")
    (corpus / "changes").write_text(
        json.dumps({"box": {"children": [PEOPLE]}, "people": {"items": [{"name": "B"}]}})
    )
    (corpus / "picture").write_bytes(png(3, 2))
    atheris.Setup(sys.argv, attempt)
    atheris.Fuzz()
