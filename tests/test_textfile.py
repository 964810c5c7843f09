import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.textfile import UnreadableText, decode_text, read_text

ANY_SCRIPT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r\ufeff"))


@given(ANY_SCRIPT, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@example("title: ©", "utf-8")
@example("\xa0", "utf-8")
@example("; © me\n; Café\n#####\n#@$.#\n#####\n", "utf-8")
@example("coding: cp1252, Café", "utf-8")
def test_unicode_reads_as_it_was_typed(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["©", "é", "Café crème ", "; “Über” – 5 €\n#####\n#@$.#\n#####\n"])
def test_windows_1252_reads_as_it_was_typed(text):
    assert decode_text(text.encode("cp1252")) == text


def test_line_ends_are_evened_out():
    assert decode_text(b"a\r\nb\rc\n") == "a\nb\nc\n"


@pytest.mark.parametrize(("data", "cause"), [(b"\x81\x8d", "not a text file"), (b"a" * 2049, "2 KiB")])
def test_what_cannot_be_read_says_why(tmp_path, data, cause):
    (path := tmp_path / "file").write_bytes(data)
    with pytest.raises(UnreadableText, match=cause):
        read_text(path, 2048)
