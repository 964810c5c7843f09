"""Checks the PNG pictures that a config carries, before any image decoder sees them."""

import binascii
import struct
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from net.pages import limits
from net.pages.errors import ConfigError

_PREFIX = "data:image/png;base64,"
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# The other chunks draw nothing, and some may inflate to gigabytes.
_NEEDED = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"}
_MOST_CHUNKS = 4096
_MOST_BYTES_A_PIXEL = 8


class Picture(NamedTuple):
    width: int
    height: int
    png: bytes


def carried(png: bytes) -> str:
    """A PNG file as a config holds it."""
    return _PREFIX + b64encode(png).decode()


def checked_pictures(images: Mapping[str, str]) -> dict[str, Picture]:
    pictures, room = {}, limits.PICTURE_PIXELS
    for name, text in images.items():
        try:
            picture = pictures[name] = _checked(b64decode(text.removeprefix(_PREFIX)), room)
        except ConfigError as problem:
            raise ConfigError(f"The image “{name}” {problem}.") from None
        except (ValueError, struct.error, zlib.error, binascii.Error):
            raise ConfigError(f"The image “{name}” is not a whole PNG file in base64.") from None
        room -= picture.width * picture.height
    return pictures


def _checked(png: bytes, room: int) -> Picture:
    chunks = [chunk for chunk in _chunks(png) if chunk[4:8] in _NEEDED]
    if not png.startswith(_SIGNATURE) or not chunks or chunks[0][4:8] != b"IHDR":
        raise ValueError
    width, height = struct.unpack_from(">II", chunks[0], 8)
    if not (0 < width <= limits.PICTURE_SIDE and 0 < height <= limits.PICTURE_SIDE):
        raise ConfigError(f"is {width}×{height} pixels; a side may have 1 to {limits.PICTURE_SIDE}")
    if width * height > room:
        raise ConfigError(f"takes the config past its {limits.PICTURE_PIXELS:,} pixels")
    inflater = zlib.decompressobj()
    packed = b"".join(chunk[8:-4] for chunk in chunks if chunk[4:8] == b"IDAT")
    inflater.decompress(packed, (width + 1) * (height + 1) * _MOST_BYTES_A_PIXEL)
    if not inflater.eof:
        raise ValueError
    return Picture(width, height, _SIGNATURE + b"".join(chunks))


def _chunks(png: bytes) -> Iterator[bytes]:
    start = len(_SIGNATURE)
    for _ in range(_MOST_CHUNKS):
        length, kind = struct.unpack_from(">I4s", png, start)
        yield png[start : start + length + 12]
        if kind == b"IEND":
            return
        start += length + 12
    raise ValueError
