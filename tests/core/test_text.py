import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from luckdesk.core.text import decode_text

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
@pytest.mark.parametrize(
    "text",
    ["Name,Luck\r\nZoë,12\r\n", "Имя;Удача\nВася;12\n", "名前\t運\n一郎\t12\n🎲", "1 a", "7"],
)
def test_every_unicode_encoding_with_or_without_its_mark(text, encoding, mark):
    assert decode_text((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("text", ["Zoë’s 5 € – café", "“RENÉ”", "Æsa"])
def test_windows_1252(text):
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_stray_bytes_do_not_spoil_good_utf8(mark):
    data = mark + "Łucja, Zoë, ".encode() + "René’s".encode("cp1252")
    assert decode_text(data) == "Łucja, Zoë, René’s"


def test_a_stray_zero_does_not_make_it_utf16():
    assert decode_text(b"Name,Luck\nMira,12\n\0") == "Name,Luck\nMira,12\n\0"


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16, codecs.BOM_UTF32]), st.binary())
def test_any_bytes_give_text_that_can_be_saved(mark, data):
    text = decode_text(mark + data)
    assert text.encode().decode() == text
