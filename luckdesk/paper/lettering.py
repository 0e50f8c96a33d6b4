"""Type for paper. It follows neither theme nor zoom, and measures the same on every device."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QFont, QFontMetricsF, QRawFont, QTextLayout, QTextOption

from luckdesk.paper.fonts import SANS, SERIF, load_fonts

FINE = 10  # Fonts come in whole pixels, so pages are painted in tenths of a unit.
BLACK, GREY, RULE, FAINT, WHITE = "#111111", "#5c5c5c", "#a6a6a6", "#e6e6e6", "#ffffff"


# Qt measures the rest of a word again for every line, so an endless one is cut beforehand.
_UNBROKEN = re.compile(r"\S{2000}(?=\S)")


class Style(Struct, frozen=True):
    family: str
    size: float
    weight: int = 400
    ink: str = BLACK
    spacing: int = 100  # Percent.

    def sized(self, size: float) -> "Style":
        return replace(self, size=size)

    def inked(self, ink: str) -> "Style":
        return replace(self, ink=ink)

    @property
    def leading(self) -> float:
        return self.size * 1.3


TITLE = Style(SERIF, 46, 600)
SECTION = Style(SERIF, 19, 600)
NAME = Style(SERIF, 16, 600)
FIGURE = Style(SANS, 28, 600)
STAT = Style(SANS, 20, 600)
TOTAL = Style(SANS, 15, 600)
LEAD = Style(SANS, 15)
STRONG = Style(SANS, 13, 600)
BODY = Style(SANS, 13)
NOTE = Style(SANS, 12, ink=GREY)
SMALL = Style(SANS, 11, ink=GREY)
CAPS = Style(SANS, 11, 600, spacing=105)
LABEL = CAPS.inked(GREY)


@cache
def font_of(style: Style) -> QFont:
    load_fonts()
    font = QFont(style.family)
    font.setPixelSize(round(style.size * FINE))
    font.setWeight(QFont.Weight(style.weight))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if style.spacing != 100:  # Spacing by a length would differ from device to device.
        font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, style.spacing)
    # Qt's PDFs cannot say which letters a substituted glyph stands for, so it would copy wrongly.
    # For the same reason there are no tabular or lining figures here.
    for feature in ("liga", "clig", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


@cache
def _metrics(style: Style) -> QFontMetricsF:
    return QFontMetricsF(font_of(style))


@lru_cache(maxsize=4096)
def width_of(text: str, style: Style) -> float:
    return _metrics(style).horizontalAdvance(text) / FINE


def shrunk(text: str, style: Style, room: float, least: float = 10) -> Style:
    """`style`, smaller if that helps `text` into `room`, but never under the size `least`."""
    width = width_of(text, style)
    if width <= room:
        return style
    return style.sized(max(min(least, style.size), int(2 * style.size * room / width) / 2))


def wrap(text: str, style: Style, room: float, indent: float = 0) -> list[str]:
    """The lines of `text`, at least one. The first is shorter by `indent`."""
    lines: list[str] = []
    for paragraph in _UNBROKEN.sub("\\g<0>\n", text.expandtabs(4)).splitlines() or [""]:
        first = room - (0 if lines else indent)
        if len(paragraph) < 200 and width_of(paragraph, style) <= first:
            lines.append(paragraph)
        else:
            lines += _broken(paragraph, style, room, first)
    return lines


def _broken(paragraph: str, style: Style, room: float, first: float) -> list[str]:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(paragraph, font_of(style))
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    units = paragraph.encode("utf-16-le", "replace")  # Qt counts in these.
    lines: list[str] = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth((room if lines else first) * FINE)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
    if len(lines) > 1 and len(lines[-1]) < 5 and paragraph.endswith(f" {lines[-1]}"):
        most, _, word = lines[-2].rpartition(" ")
        if most and len(word) < 10:  # A number alone on the last line reads badly.
            lines[-2:] = most, f"{word} {lines[-1]}"
    return lines


def missing_letters(texts: Iterable[str]) -> set[str]:
    """The letters that no installed font has."""
    return set(filter(_is_missing, set().union(*(text for text in texts if not text.isascii()))))


def one_line(text: str, font: QFont) -> QTextLayout:
    layout = QTextLayout(text, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return layout


@cache
def _is_missing(letter: str) -> bool:
    unseen = unicodedata.category(letter) in ("Cf", "Cc", "Zs", "Zl", "Zp")
    if letter.isascii() or unseen or "VARIATION SELECTOR" in unicodedata.name(letter, ""):
        return False
    return not font_with(letter)


def font_with(letter: str) -> QRawFont | None:
    """The font that prints it. Where none can join a script up, Qt has an empty one of boxes."""
    runs = one_line(letter, font_of(BODY)).glyphRuns()
    fonts = (run.rawFont() for run in runs if 0 not in run.glyphIndexes())
    # Asking that one for its name crashes Qt 6.8.
    return next((font for font in fonts if font.fontTable(QFont.Tag("maxp")).size()), None)
