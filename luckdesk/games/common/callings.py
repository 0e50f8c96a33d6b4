"""Reading the classes and levels in what somebody wrote: `fighter 4/magic-user 5`."""

import re
from functools import lru_cache

from msgspec import Struct

from luckdesk.core.sheet.names import Names

_PIECE = r"(?:[^/|(]|\([^)]*\)?)+"
_FINER = r"[,&+;]| and |(?<=\d) (?=\D)|-"
_LEVEL = r"(?i)\(?(?:\b(?:level|lvl|lv)\.? ?)?(\d+)(?:st|nd|rd|th)?(?: level)?\)?"
_LEVELS_LAST = r"(\D+?) ?(\d{1,3}(?: ?/ ?\d{1,3})+)"


class Calling(Struct, frozen=True):
    """One of a character's classes."""

    written: str  # Without its level.
    name: str  # In the tables; empty if they do not have it.
    level: int  # 0 where none is written.

    def __str__(self) -> str:
        return f"{self.name or self.written} {self.level}"


@lru_cache(maxsize=512)
def read(written: str, names: Names) -> tuple[Calling, ...]:
    """At least one, though it may have neither name nor level."""
    if written.isalpha():  # As most are, which spares a launch the patterns.
        return (Calling(written, names.find(written), 0),)
    if last := re.fullmatch(_LEVELS_LAST, written):  # "Fighter/Mage 4/5"
        classes, levels = last[1].split("/"), last[2].split("/")
        if len(classes) == len(levels):
            written = "/".join(map(" ".join, zip(classes, levels, strict=True)))
    found: list[Calling] = []
    for piece in filter(str.strip, re.findall(_PIECE, written)):
        finer = [_calling(part, names) for part in re.split(_FINER, piece) if part.strip()]
        found += finer if finer and all(each.name for each in finer) else [_calling(piece, names)]
    return tuple(found) or (Calling("", "", 0),)


def _calling(piece: str, names: Names) -> Calling:
    levels = re.findall(_LEVEL, piece)
    if len(levels) != 1:
        return Calling(piece.strip(), names.find(piece), 0)
    bare = " ".join(re.sub(_LEVEL, " ", piece).split()).strip(" ,-")
    return Calling(bare, names.find(bare), int(levels[0]))
