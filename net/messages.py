"""What every message has in common, and how a decoded map becomes a typed one."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

RawMessage = dict[str, Any]


class Record(msgspec.Struct, rename="camel"):
    """Typed data inside a message or a save. `round_time` travels as `roundTime`."""


class FrozenRecord(msgspec.Struct, rename="camel", frozen=True):
    """A record that cannot change."""


class Message(Record, tag_field="type"):
    """One frame's content. Subclasses give their wire name: `class Ready(Message, tag="ready")`."""


class Refusal(Exception):
    """Turns a request down. Raise it before changing anything; `error` is a sentence for the player."""

    def __init__(self, code: str, error: str) -> None:
        super().__init__(code, error)
        self.code = code
        self.error = error

    def __str__(self) -> str:
        return self.error


def wire_name(kind: type[Message]) -> str:
    return str(kind.__struct_config__.tag)


def wrong_fields(name: str, problem: Exception) -> Refusal:
    return Refusal("communicationError", f"The “{name}” message is wrong: {str(problem)[:200]}.")


class Reader:
    """Turns decoded maps into the message classes that it was given."""

    def __init__(self, kinds: Iterable[type[Message]]) -> None:
        self._kinds = {wire_name(kind): kind for kind in kinds}

    def read(self, raw: Mapping[str, Any]) -> Message | None:
        """The typed message, or None if its type is not one of ours. Wrong fields are refused."""
        kind = self._kinds.get(raw["type"])
        if kind is None:
            return None
        try:
            return msgspec.convert(raw, kind, str_keys=True)
        except msgspec.ValidationError as problem:
            raise wrong_fields(raw["type"], problem) from None
