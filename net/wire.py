"""Bytes to messages and back, without sockets. A frame is a 4-byte length and one MessagePack map."""

import struct
import threading
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Any

import msgpack
import msgspec

from net.messages import Message, RawMessage, wire_name

PROTOCOL = 1
DEFAULT_PORT = 47600

_HEADER = struct.Struct(">I")
_HEADER_BYTES = _HEADER.size
# Decoders allocate what each array claims to hold, so false claims could cost gigabytes. This finds them.
_skim = msgspec.msgpack.Decoder(msgspec.Raw).decode


class BadFrame(ValueError):
    """The frame holds no message. The next frame can still be read."""


class FrameTooLarge(ValueError):
    """The stream cannot be trusted past this point."""


class _Packers(threading.local):
    def __init__(self) -> None:
        self.pack: Callable[[object], bytes] = msgpack.Packer().pack


_packers = _Packers()


def pack(message: Message | RawMessage) -> bytes:
    return _packers.pack(msgspec.to_builtins(message, str_keys=True, builtin_types=(bytes,)))


def frame(message: Message | RawMessage) -> bytes:
    payload = pack(message)
    return _HEADER.pack(len(payload)) + payload


def unpack(payload: bytes) -> RawMessage:
    try:
        _skim(payload)
        message: Any = msgpack.unpackb(payload)
    except (RecursionError, msgpack.StackError):
        raise BadFrame("The frame is nested too deeply.") from None
    except (ValueError, OverflowError, msgspec.DecodeError, msgpack.UnpackException):
        raise BadFrame("The frame is not valid MessagePack with text for keys.") from None
    if type(message) is not dict or type(message.get("type")) is not str:
        raise BadFrame("A frame must be a map with a string “type”.")
    return message


class Decoder:
    """Turns payloads straight into the message classes that it was given, for the host's hot path."""

    def __init__(self, kinds: Iterable[type[Message]]) -> None:
        self.kinds = {wire_name(kind): kind for kind in kinds}
        self._decode = msgspec.msgpack.Decoder(reduce(or_, self.kinds.values())).decode

    def decode(self, payload: bytes) -> Message:
        """Raises `BadFrame` for anything else. `unpack` can tell more."""
        try:
            _skim(payload)
            message: Message = self._decode(payload)
        except (ValueError, OverflowError, RecursionError, msgspec.DecodeError) as problem:
            raise BadFrame(problem) from None
        return message


class FrameSplitter:
    """Cuts a stream of bytes into payloads."""

    __slots__ = ("_buffer", "_max_bytes")

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def take(self) -> bytes | None:
        """The next whole payload, if it has arrived."""
        buffer = self._buffer
        if len(buffer) < _HEADER_BYTES:
            return None
        (size,) = _HEADER.unpack_from(buffer)
        if size > self._max_bytes:
            raise FrameTooLarge(f"A frame of {size:,} bytes is over the limit of {self._max_bytes:,}.")
        end = _HEADER_BYTES + size
        if len(buffer) < end:
            return None
        payload = bytes(buffer[_HEADER_BYTES:end])
        del buffer[:end]
        return payload
