"""Colours, type and the skins of panels. A colour is "#RRGGBB" or "#RRGGBBAA"."""

from functools import lru_cache
from typing import Literal, NamedTuple

INK = "#2B1B33"
NIGHT = "#21152B"
DEEP = "#150C1C"
DUSK = "#3A2748"
PLUM = "#573A68"
CREAM = "#FFF4DC"
WHITE = "#FFFFFF"
SAND = "#F1DFBA"
EDGE = "#CDB184"
MUTED = "#6A4F62"
HAZE = "#DCC8E4"
GOLD = "#FFC44F"
MINT = "#66D9B0"
CORAL = "#FF8B6B"
SKY = "#82C7F7"
LILAC = "#C8A9F5"
RED = "#B8263C"
FELT = "#17634F"
WOOD = "#B06F44"
SHADOW = "#12081A"

WALL_ROOM = "#4E2C55"
WALL_HOME = "#66375A"
WALL_VAULT = "#3D2F5E"
WALL_EDITOR = "#27466B"
WALL_RICOCHET = "#1F5260"

# In the order of `iconNum`.
AVATARS = ("cat", "fox", "owl", "otter", "rabbit", "bear", "frog", "panda", "penguin", "pig", "lion", "mouse")
_IDENTITIES = (GOLD, SKY, MINT, CORAL, LILAC, MINT, GOLD, CORAL, SKY, LILAC, SKY, GOLD)
_BOTS = (CORAL, SKY, LILAC, MINT, GOLD)


def identity(icon: int, bot: bool = False) -> str:
    """The colour behind an avatar. It reads well on dark panels."""
    return _BOTS[icon % len(_BOTS)] if bot else _IDENTITIES[icon % len(AVATARS)]


def avatar_sprite(icon: int, bot: bool = False) -> str:
    return "avatar-badger-bot" if bot else f"avatar-{AVATARS[icon % len(AVATARS)]}"


@lru_cache(1024)
def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def translucent(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(255 * max(0, min(1, opacity))):02x}"


@lru_cache(256)
def ink_on(colour: str) -> str:
    """Ink or cream, whichever reads better on this colour."""
    red, green, blue = bytes.fromhex(colour[1:7])
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else CREAM


Face = Literal["display", "semibold", "bold"]


class Style(NamedTuple):
    face: Face
    size: float


def display(size: float) -> Style:
    return Style("display", size)


def semibold(size: float) -> Style:
    return Style("semibold", size)


def bold(size: float) -> Style:
    return Style("bold", size)


QUESTION = display(36)
TITLE = display(26)
HEADING = display(22)
LABEL = display(18)
NAME = bold(19)
BODY = semibold(17)
STRONG = bold(16)
CAPTION = semibold(15)


class Skin(NamedTuple):
    """A rounded shape. The lip stands below its box, and the shadow falls outside it."""

    fill: str | None
    radius: float = 14
    border: str | None = None
    border_width: float = 2
    lip: str | None = None
    lip_height: float = 5
    shadow: float = 0  # how far it softens: 10 for panels, 4 for buttons and cards
    shine: bool = False


PAPER = Skin(CREAM, 20, lip=EDGE, shadow=10)
DARK = Skin(NIGHT, 20, PLUM, shadow=10)
ROW = Skin(SAND)
CHOSEN = Skin(CREAM, 20, GOLD, 4, shadow=10)


@lru_cache(512)
def toy(colour: str, radius: float = 20, lip_height: float = 5) -> Skin:
    """A chunky coloured slab, as buttons are."""
    lip = EDGE if colour == CREAM else mix(colour, INK, 0.36)
    return Skin(colour, radius, lip=lip, lip_height=lip_height, shadow=4, shine=True)
