"""A line of text being edited: its cursor, its selection, and what each key does to them."""

import re
import sys
import unicodedata
from collections import deque
from contextlib import suppress

import pygame

from game.ui.actions import Action

_MOVES = ("left", "right", "home", "end", "ctrl+left", "ctrl+right", "alt+left", "alt+right")
_REPEATING = ("backspace", "delete", "ctrl+backspace", "alt+backspace", "ctrl+delete", "ctrl+v", "ctrl+z")
_SELECTING = tuple(re.sub(r"(\w+)$", r"shift+\1", move) for move in _MOVES)
_TO_THE_END = {"left": "home", "right": "end"}
KEYS = tuple(
    Action("edit." + key, key, (key,), repeat=0.035, delay=0.4)
    for key in (*_MOVES, *_SELECTING, *_REPEATING, "ctrl+a", "ctrl+c", "ctrl+x")
)


def copy_text(text: str) -> None:
    with suppress(pygame.error, ValueError):
        pygame.scrap.put_text(text)


def pasted_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


class TextBuffer:
    """What a text field holds. Keep it for as long as the text matters; `text` may be set at any time."""

    def __init__(self, text: str = "", limit: int = 200) -> None:
        self.limit = limit
        self.composing = ""  # what an input method has not committed yet
        self.scroll = 0.0
        self._undo: deque[tuple[str, int]] = deque(maxlen=100)
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = text
        self.cursor = self.anchor = len(text)
        self._undo.clear()

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    def select_all(self) -> None:
        self.anchor, self.cursor = 0, len(self._text)

    def select_word(self) -> None:
        self.cursor = self._word_edge(1)
        self.anchor = self._word_edge(-1)

    def insert(self, text: str) -> None:
        """Replaces the selection. Line breaks become spaces, and what is past the limit is left out."""
        start, end = self.selection
        text = re.sub(r"\s*[\t\r\n\u2028\u2029]\s*", " ", text[: self.limit * 2].strip("\r\n"))
        text = "".join(character for character in text if unicodedata.category(character) not in ("Cc", "Cs"))
        text = text[: max(0, self.limit - len(self._text) + end - start)]
        if text or start < end:
            self._undo.append((self._text, self.cursor))
            self._text = self._text[:start] + text + self._text[end:]
            self.cursor = self.anchor = start + len(text)

    def press(self, key: str) -> None:
        """Carries out one of `KEYS`."""
        *modifiers, name = key.split("+")
        if sys.platform == "darwin" and "ctrl" in modifiers and name in _TO_THE_END:
            # There Option moves by words, and Command to the ends.
            name = _TO_THE_END[name]
        start, end = self.selection
        by_word = "ctrl" in modifiers or "alt" in modifiers
        step = -1 if name in ("left", "home", "backspace") else 1
        match name:
            case "left" | "right" if start < end and not modifiers:
                self.cursor = self.anchor = start if step < 0 else end
            case "left" | "right" | "home" | "end":
                if name in ("home", "end"):
                    self.cursor = 0 if step < 0 else len(self._text)
                else:
                    self.cursor = self._word_edge(step) if by_word else self._character_edge(step)
                if "shift" not in modifiers:
                    self.anchor = self.cursor
            case "backspace" | "delete":
                if start == end:
                    self.anchor = self._word_edge(step) if by_word else self._character_edge(step)
                self.insert("")
            case "a":
                self.select_all()
            case "c" | "x" if start < end:
                copy_text(self._text[start:end])
                if name == "x":
                    self.insert("")
            case "v":
                self.insert(pasted_text())
            case "z" if self._undo:
                self._text, self.cursor = self._undo.pop()
                self.anchor = self.cursor

    def _character_edge(self, step: int) -> int:
        """An accent stays with its letter."""
        place = self.cursor + step
        while 0 < place < len(self._text) and unicodedata.category(self._text[place]) == "Mn":
            place += step
        return max(0, min(len(self._text), place))

    def _word_edge(self, step: int) -> int:
        ahead = self._text[self.cursor :] if step > 0 else self._text[: self.cursor][::-1]
        word = re.match(r"\s*\S*", ahead)
        return self.cursor + step * (word.end() if word else 0)
