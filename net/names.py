"""The rules for what people type: names, chat and room codes."""

import unicodedata
from random import Random

from net import limits
from net.messages import Refusal

# No vowels, so that no code spells a word; and no L, which looks like I.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 4

_LINE_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def new_code(random: Random) -> str:
    return "".join(random.choices(CODE_LETTERS, k=CODE_LENGTH))


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _LINE_CONTROLS
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )


def _is_blank(text: str) -> bool:
    return all(character.isspace() or unicodedata.category(character) == "Cf" for character in text)


def checked_name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal("badName", f"A name can have at most {limits.NAME_LENGTH} characters.")
    if _is_blank(name):
        raise Refusal("badName", "A name needs at least one visible character.")
    if any(map(_is_control, name)):
        raise Refusal("badName", "A name cannot hold tabs, line breaks or other control characters.")
    return name.strip()


def same_name(one: str, other: str) -> bool:
    return unicodedata.normalize("NFKC", one).casefold() == unicodedata.normalize("NFKC", other).casefold()


def checked_chat(message: str) -> str:
    if len(message) > limits.CHAT_LENGTH:
        raise Refusal("tooLong", f"A chat message can have at most {limits.CHAT_LENGTH} characters.")
    line = "".join(" " if _is_control(character) else character for character in message)
    if _is_blank(line):
        raise Refusal("communicationError", "The chat message is empty.")
    return line
