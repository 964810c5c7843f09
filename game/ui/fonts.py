"""Sets text in pixels. SDL_ttf has no fallback, so each run gets the first font that has its characters."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import font_fredoka_one
import font_source_sans_pro
import pygame
from pygame import Font, Surface

from game.ui.shapes import blank
from game.ui.theme import Face

_SOURCE_SANS = Path(font_source_sans_pro.font_directory)
_BOLD = str(_SOURCE_SANS / "SourceSansPro-Bold.ttf")
_OWN_FONTS: dict[Face, tuple[str, ...]] = {
    "display": (font_fredoka_one.font_files["FredokaOne"], _BOLD),
    "semibold": (str(_SOURCE_SANS / "SourceSansPro-Semibold.ttf"),),
    "bold": (_BOLD,),
}
_SYSTEM_FONTS = (
    "segoeui dejavusans notosans arial notosanscjksc microsoftyahei yugothic malgungothic pingfangsc "
    "hiraginosansgb applesdgothicneo notosansarabic notosanshebrew notosansdevanagari notosansthai nirmalaui "
    "leelawadeeui arialunicodems segoeuiemoji applecoloremoji notocoloremoji segoeuisymbol notosanssymbols2"
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029]")
_RIGHT_TO_LEFT = {"ARABIC": "Arab", "HEBREW": "Hebr"}
_PROBE_SIZE = 64
_HINTED_BELOW = 32
# No line that fits a screen is longer, and SDL cannot make a surface of any width.
MAX_LINE = 600
MAX_TEXT = 20_000


@lru_cache(96)
def _font(path: str, size: int, script: str = "") -> Font:
    font = Font(path, size)
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _probe(path: str) -> Font | None:
    try:
        return Font(path, _PROBE_SIZE)
    except (OSError, pygame.error):
        return None


def _candidates(face: Face) -> Iterator[str]:
    yield from _OWN_FONTS[face]
    # Listing the system's fonts is slow, so it waits for a character that needs it.
    yield from filter(None, (pygame.font.match_font(name, bold=True) for name in _SYSTEM_FONTS.split()))


@lru_cache(8192)
def _source(face: Face, character: str) -> tuple[str, str]:
    """The font file for a character, and its script if that runs from right to left."""
    script = _RIGHT_TO_LEFT.get(unicodedata.name(character, "").partition(" ")[0], "")
    for path in _candidates(face):
        font = _probe(path)
        # A missing character measures the same as one that Unicode leaves unassigned.
        if font and (character == " " or font.metrics(character) not in (font.metrics("\u0378"), [None])):
            return path, script
    return _OWN_FONTS[face][-1], ""


def _runs(text: str, face: Face, size: int) -> list[tuple[Font, str, float]]:
    """Each run's font and text, and the factor that brings it to size (emoji come in one size only)."""
    text = _UNPRINTABLE.sub(" ", text[:MAX_LINE])
    # Hinting spreads small Fredoka unevenly, and pygame cannot turn it off: set it larger, then shrink it.
    zoom = 3 if face == "display" and size < _HINTED_BELOW else 1
    own = _OWN_FONTS[face][0]
    if text.isascii() or all(_source(face, character) == (own, "") for character in set(text)):
        return [(_font(own, size * zoom), text, 1 / zoom)]
    sources: list[tuple[str, str]] = []
    for index, character in enumerate(text):
        source = _source(face, character)
        if sources and unicodedata.category(character) in ("Mn", "Cf"):
            source = sources[-1]
        elif character == " " and sources and sources[-1] == _source(face, text[index + 1 :][:1] or " "):
            # Words that run from right to left must stay in one run to keep their order.
            source = sources[-1]
        sources.append(source)
    runs = []
    for (path, script), run in groupby(zip(sources, text, strict=True), lambda pair: pair[0]):
        font = _font(path, size * zoom, script)
        factor = 1.15 * size / font.get_height() if "emoji" in path.lower() else 1 / zoom
        runs.append((font, "".join(character for _, character in run), factor))
    return runs


@lru_cache(8192)
def width(text: str, face: Face, size: int) -> int:
    return sum(round(font.size(run)[0] * factor) for font, run, factor in _runs(text, face, size))


def render(text: str, face: Face, size: int, colour: str) -> Surface:
    """One line, with the middle of its capitals halfway down."""
    line = blank(width(text, face, size), round(size * 1.5))
    x, baseline = 0, round(size * (1.11 if face == "display" else 1.09))
    for font, run, factor in _runs(text, face, size):
        if font.size(run)[0]:
            glyphs = font.render(run, True, colour[:7])
            if factor != 1:
                scaled = (max(1, round(side * factor)) for side in glyphs.size)
                glyphs = pygame.transform.smoothscale(glyphs, tuple(scaled))
            line.blit(glyphs, (x, baseline - round(font.get_ascent() * factor)))
            x += glyphs.width
    return line


def _longest(text: str, fits: Callable[[str], bool]) -> int:
    low, high = 0, min(len(text), MAX_LINE - 1)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(text[:middle]) else (low, middle - 1)
    return low


def shorten(text: str, face: Face, size: int, room: int) -> str:
    if width(text[:MAX_LINE], face, size) <= room:
        return text
    return text[: _longest(text, lambda start: width(start + "…", face, size) <= room)].rstrip() + "…"


@lru_cache(512)
def wrap(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    """Breaks at spaces, or anywhere in a word that is wider than a line. The lines keep their spaces."""
    lines = []
    for paragraph in text.split("\n"):
        if len(paragraph) < MAX_LINE and width(paragraph, face, size) <= room:
            lines.append(paragraph)
            continue
        line = ""
        for word in re.findall(r"[^ ]+ *| +", paragraph):
            if line and (len(line) > MAX_LINE or width((line + word).rstrip(" "), face, size) > room):
                lines.append(line)
                line = ""
            line += word
            while len(line) > 1 and width(line[:MAX_LINE].rstrip(" "), face, size) > room:
                cut = max(1, _longest(line, lambda start: width(start, face, size) <= room))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)
