"""A file's text as numbered lines, without what editors and web pages add unseen."""

import re

Line = tuple[int, str]

_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x0c\x1a]")


def numbered_lines(text: str) -> list[Line]:
    """Lines count from 1, and have no trailing spaces."""
    plain = _UNSEEN.sub("", _ODD_SPACE.sub(" ", text))
    lines = list(enumerate(map(str.rstrip, plain.split("\n")), 1))
    # Copying from a web page, or converting line ends twice, leaves a blank line after every line.
    # Boards of one line each, with "|" between their rows, are meant to stand apart.
    for parity in () if "|" in plain else (0, 1):
        if not any(text for _, text in lines[parity::2]):
            return lines[1 - parity :: 2]
    return lines
