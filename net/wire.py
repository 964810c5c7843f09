"""Bytes to messages and back, without sockets. A frame is a 4-byte length and one MessagePack map."""

import struct
from typing import Any

import msgpack
import msgspec

from net.messages import Message, RawMessage

PROTOCOL = 1
DEFAULT_PORT = 47600

_HEADER = struct.Struct(">I")
_HEADER_BYTES = _HEADER.size
_SMALL_PAYLOAD = 256
_skim = msgspec.msgpack.Decoder(msgspec.Raw).decode


class BadFrame(ValueError):
    """The frame holds no message. The next frame can still be read."""


class FrameTooLarge(ValueError):
    """The stream cannot be trusted past this point."""


def pack(message: Message | RawMessage) -> bytes:
    plain = msgspec.to_builtins(message, str_keys=True, builtin_types=(bytes,))
    payload: bytes = msgpack.packb(plain, buf_size=_SMALL_PAYLOAD)  # type: ignore[call-arg]
    return payload


def frame(message: Message | RawMessage) -> bytes:
    payload = pack(message)
    return _HEADER.pack(len(payload)) + payload


def unpack(payload: bytes) -> RawMessage:
    try:
        if len(payload) > _SMALL_PAYLOAD:
            # msgpack allocates what each array claims to hold, so nested false claims could cost gigabytes.
            _skim(payload)
        message: Any = msgpack.unpackb(payload)
    except (RecursionError, msgpack.StackError):
        raise BadFrame("The frame is nested too deeply.") from None
    except (ValueError, OverflowError, msgspec.DecodeError, msgpack.UnpackException):
        raise BadFrame("The frame is not valid MessagePack with text for keys.") from None
    if type(message) is not dict or type(message.get("type")) is not str:
        raise BadFrame("A frame must be a map with a string “type”.")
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
