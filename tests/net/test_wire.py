import struct
import tracemalloc

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from net import wire


@given(st.lists(st.text(max_size=300), max_size=5), st.integers(1, 40))
def test_frames_survive_being_cut_anywhere(texts, step):
    messages = [{"type": "chat", "message": text} for text in texts]
    stream = b"".join(map(wire.frame, messages))
    splitter, heard = wire.FrameSplitter(10_000), []
    for start in range(0, len(stream), step):
        splitter.feed(stream[start : start + step])
        heard += map(wire.unpack, iter(splitter.take, None))
    assert heard == messages


def test_a_frame_is_a_big_endian_length_and_a_map():
    assert wire.frame({"type": "ping"}) == b"\0\0\0\x0b" + msgpack.packb({"type": "ping"})


def test_an_oversized_frame_is_refused_from_its_header():
    splitter = wire.FrameSplitter(100)
    splitter.feed(struct.pack(">I", 101))
    with pytest.raises(wire.FrameTooLarge, match="101"):
        splitter.take()


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\xc1",
        b"\x81\xa4type\xa2\xff\xfe",
        b"\x81\x91\x01\x01",
        b"\x91" * 5000 + b"\x01",
        msgpack.packb([1]),
        msgpack.packb({"type": 1}),
        msgpack.packb({"type": "ping"}) + b"\x00",
    ],
    ids=range(8),
)
def test_what_is_not_a_message_is_a_bad_frame(payload):
    with pytest.raises(wire.BadFrame):
        wire.unpack(payload)


def test_arrays_that_lie_about_their_size_allocate_nothing():
    payload = (b"\xdc\xea\x60" * 500).ljust(64_000, b"\x00")
    tracemalloc.start()
    with pytest.raises(wire.BadFrame):
        wire.unpack(payload)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
