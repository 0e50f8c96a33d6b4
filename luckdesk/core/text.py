"""Text from files as people save them."""

import codecs
import re
from contextlib import suppress

from luckdesk.core.errors import Refused
from luckdesk.core.words import quoted, tr

# Few, since a short roster fits many, and each one added is sometimes taken for another.
_DETECTED = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1250", "cp1251", "mac-roman"),
)
# One accent is too little to go by: Hélène scores a shade higher as Hélčne. The commoner wins.
_WEIGHTS = {"cp1252": 1.35}


def encodings(taken: str = "utf-8") -> dict[str, str]:
    """Those to offer, each with its label. The one `taken` is among them."""
    usual = {
        "utf-8": "UTF-8",
        "utf-16": "UTF-16",
        "cp1252": tr("Western (Windows-1252)"),
        "mac-roman": tr("Western (Mac Roman)"),
        "cp850": tr("Western (DOS 850)"),
        "cp1250": tr("Central European (Windows-1250)"),
        "iso8859-2": tr("Central European (ISO 8859-2)"),
        "cp1251": tr("Cyrillic (Windows-1251)"),
        "cp1253": tr("Greek (Windows-1253)"),
        "cp1254": tr("Turkish (Windows-1254)"),
        "cp1257": tr("Baltic (Windows-1257)"),
        "cp932": tr("Japanese (Shift JIS)"),
        "gb18030": tr("Chinese (GB 18030)"),
        "cp950": tr("Chinese (Big5)"),
        "cp949": tr("Korean (Windows-949)"),
    }
    return usual if taken in usual else {**usual, taken: taken.upper()}


def encoding_of(data: bytes) -> str:
    """The likeliest, by the name that `decode_text` and `encodings` use."""
    if b"\0" not in data:  # UTF-16 can be valid UTF-8 too.
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf-8"
    import chardet  # Slow to import, and our own files never need it.

    found = chardet.detect_all(data, ignore_threshold=True, include_encodings=_DETECTED)
    scores = {codecs.lookup(each["encoding"] or "utf-8").name: each["confidence"] for each in found}
    return max(scores, key=lambda name: scores[name] * _WEIGHTS.get(name, 1))


def unfenced(text: str) -> str:
    """Without the ``` round text that was copied from a chat. Its lines keep their numbers."""
    fence = re.match(r"\s{0,99}```\w{0,20}(?=[\r\n])", text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def decode_text(data: bytes, encoding: str = "") -> str:
    """Refused only if `encoding` is the name of none. Line ends are left as they are."""
    try:
        return data.decode(encoding or encoding_of(data), errors="replace").lstrip("\ufeff")
    except (LookupError, ValueError) as error:
        sentence = tr(
            "{name} is not an encoding: name one such as utf-8, windows-1252 or mac-roman.",
            name=quoted(encoding),
        )
        raise Refused(sentence) from error
