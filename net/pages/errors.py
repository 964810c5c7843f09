"""Turns msgspec's complaints about a config into sentences that name the widget and the key."""

import re
from difflib import get_close_matches
from typing import Any, Literal, get_args, get_origin

import msgspec

from net.pages.widgets import COLOURS, AnyWidget, HelpPage, Layout, Part, Popup, Screen

_WIDGETS: dict[str, type[Part]] = {kind.__name__.lower(): kind for kind in get_args(AnyWidget)}
_PARTS: dict[str, type[Part]] = {"popups": Popup, "help": HelpPage, "screen": Screen}
_HOLD_WIDGETS = {"page", "lobby", "children", "item", "picture"}
_COLOUR = f"expected #RRGGBB or one of {', '.join(COLOURS)}"
_PATTERNS = {
    "colour": _COLOUR,
    "wallpaper": _COLOUR,
    "key": "expected one small letter or digit",
    "card": "expected a suit (♠ ♡ ♢ ♣) and a rank, such as ♠10, or nothing for the back",
}
_NAME = "expected a name of up to 64 letters (A to Z), digits, - and _"


class ConfigError(ValueError):
    """Something is wrong with a config or a change to one. The message is a sentence for its author."""

    def __init__(self, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


def called(kind: str, name: object, place: str = "") -> str:
    named = f" “{name[:200]}”" if name and isinstance(name, str) else ""
    return f"The {kind}{named}{f' at {place[-120:]}' if place else ''}"


def suggestion(wrong: str, known: list[str]) -> str:
    close = get_close_matches(wrong[:64], known, 1)
    return f"did you mean “{close[0]}”?" if close else f"there are {', '.join(known[:40])}."


def explain(
    problem: msgspec.ValidationError, raw: Any, kind: type[Part] = Layout, subject: str = "The config"
) -> ConfigError:
    """`raw` is what failed to convert to `kind`."""
    cause, _, path = str(problem).partition(" - at ")
    place = key = ""
    for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        raw = raw[name] if name else raw[int(index)]
        place += f".{name}" if name else f"[{index}]"
        key = name or key
        if isinstance(raw, dict) and (key in _HOLD_WIDGETS or key in _PARTS):
            if key in _PARTS:
                kind, noun = _PARTS[key], _PARTS[key].__name__.lower().replace("page", " page")
            else:
                noun = raw["type"] if str(raw.get("type")) in _WIDGETS else "widget"
                kind = _WIDGETS.get(noun, Part)
            subject, key = called(noun, raw.get("id"), place[1:]), ""

    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        hint = suggestion(unknown[1], list(kind.__struct_fields__))
        return ConfigError(f"{subject} has no key “{unknown[1][:64]}”; {hint}")
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", cause):
        return ConfigError(f"{subject} needs the key “{missing[1]}”.")
    if key == "type":
        return ConfigError(
            f"{subject} has the unknown type “{raw!s:.64}”; {suggestion(str(raw), [*_WIDGETS])}"
        )
    if key == "format":
        return ConfigError("“format” must be the number 1. A higher one comes from a newer Parlour.")
    return ConfigError(f"{subject}{f', key “{key}”' if key else ''}: {_expectation(cause, kind, key)}.")


def _expectation(cause: str, kind: type[Part], key: str) -> str:
    if "matching regex" in cause:
        return _PATTERNS.get(key, _NAME)
    for field in msgspec.structs.fields(kind):
        if field.name == key and get_origin(field.type) is Literal:
            return f"expected one of {', '.join(get_args(field.type))}"
    return cause[0].lower() + cause[1:200].replace("`", "")
