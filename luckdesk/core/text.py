"""Text from files as people save them."""

import codecs
import re

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 4096
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_WINDOWS = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", errors="replace") for byte in range(0x80, 0x100)
}


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark, or else Windows-1252. Never fails.

    Stray bytes in otherwise good UTF-8 are read as Windows-1252. Line ends are left as they are.
    """
    if encoding := _wide_encoding(data):
        return data.decode(encoding, errors="replace").lstrip("\ufeff")
    body = data.removeprefix(codecs.BOM_UTF8)
    try:
        return body.decode().lstrip("\ufeff")
    except UnicodeDecodeError:
        pass
    text = body.decode(errors="surrogateescape")
    if len(body) == len(data) and not _is_mostly_utf8(text):
        return body.decode("cp1252", errors="replace")
    return text.translate(_WINDOWS)


def _is_mostly_utf8(text: str) -> bool:
    """Windows-1252 forms valid UTF-8 only by accident, as a capital before a quote does: `É”`."""
    letters = _NOT_ASCII.findall(text, 0, 1_000_000)
    good = [letter for letter in letters if ord(letter) not in _WINDOWS]
    likely = sum(letter < "\u0180" or letter > "\u07ff" for letter in good)
    return likely > 0 or 2 * len(good) > len(letters)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    if b"\0" not in sample:
        return None
    # Without a mark, digits, spaces and line ends give it away by where their zero bytes fall.
    zeros = [sample[place::4].count(0) for place in range(4)]
    units = len(sample) // 4
    if units and len(data) % 4 == 0:
        if zeros[3] == units and zeros[2] > units // 2 and zeros[0] < units:
            return "utf-32-le"
        if zeros[0] == units and zeros[1] > units // 2 and zeros[3] < units:
            return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if abs(odd - even) * 40 < len(sample) or (odd + even < 2 and len(sample) > 2):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
