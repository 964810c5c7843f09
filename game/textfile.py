"""Reads the text files that people write: levels, question packs and UI configs."""

import math
from pathlib import Path

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class UnreadableText(ValueError):
    """The message is a sentence that names the cause."""


def decode_text(data: bytes) -> str:
    """The text without a byte order mark, its lines ending in \\n."""
    # Imported here because it costs 30 ms that the window's first frame cannot spare.
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # The library's own favourite turns “©” in UTF-8 into “Â©”. The true reading is the shortest.
    best = min(map(str, readings), key=len, default=None)
    if best is None:
        raise UnreadableText("This is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return best.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, max_bytes: int) -> str:
    try:
        # Opening a pipe or a device could wait forever.
        if path.exists() and not path.is_file():
            raise UnreadableText("This is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as problem:
        raise UnreadableText(f"The file cannot be read: {problem.strerror}.") from None
    if len(data) > max_bytes:
        raise UnreadableText(f"The file is larger than the limit of {max_bytes // 1024:,} KiB.")
    return decode_text(data)
