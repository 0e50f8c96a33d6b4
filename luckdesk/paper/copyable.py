"""Makes a PDF's text copy as it was typed.

Qt names each glyph after the first letter of the font that has it. A joined or stacked form has
no letter, and a glyph that two letters share may get the wrong one.
"""

import re
from itertools import accumulate

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QGlyphRun, QPainter, QPainterPath, QRawFont

from luckdesk.paper.lettering import font_with, one_line

# Hebrew to Myanmar, Khmer to the Vedic signs, and the later blocks of Brahmic scripts, but not the
# Arabic figures, which run the other way from their words.
_LETTER = "[\u0590-\u065f\u066e-\u06ef\u06fa-\u109f\u1780-\u1cff\ua800-\uabff]"
SHAPED = re.compile(f"({_LETTER}(?:[ \u200c\u200d]*{_LETTER})*)")
_LETTER_MAP = re.compile(rb"beginbfrange\n.*?endbfrange", re.DOTALL)
_MAPPED_TO = re.compile(rb"(?m)^(<\w{4}> <\w{4}> )(.*)$")


def with_true_letters(pdf: bytes, letters: set[str]) -> bytes:
    """Where a glyph is named after a twin of one of `letters`: a tab for a space, ⼭ for 山.

    The maps are not compressed, and the length stays the same, so no offset moves.
    """
    fonts: dict[str, tuple[QRawFont, dict[int, str]]] = {}
    for letter in (each for each in letters if each.isprintable() and each <= "\uffff"):
        if font := font_with(letter):
            _, by_glyph = fonts.setdefault(font.familyName(), (font, {}))
            by_glyph.update((n, letter) for n in font.glyphIndexesForString(letter) if n)

    def true_code(code: re.Match[bytes]) -> bytes:
        named = chr(int(code[0], 16))
        twins = (own.get(font.glyphIndexesForString(named)[0]) for font, own in fonts.values())
        return b"%04X" % ord(named if named in letters else next(filter(None, twins), named))

    def mended(line: re.Match[bytes]) -> bytes:
        return line[1] + re.sub(rb"\w{4}", true_code, line[2])

    return _LETTER_MAP.sub(lambda found: _MAPPED_TO.sub(mended, found[0]), pdf)


def draw_copyable(painter: QPainter, at: QPointF, text: str, font: QFont) -> None:
    """As `drawText`, but what is `SHAPED` is outlines, over its plain letters in clear ink."""
    layout = one_line(text, font)
    line = layout.lineAt(0)
    painter.save()
    painter.translate(at.x(), at.y() - line.ascent())
    start = 0
    for part in filter(None, SHAPED.split(text)):
        length = len(part.encode("utf-16-le", "replace")) // 2  # As Qt counts.
        runs, start = line.glyphRuns(start, length), start + length
        if runs and SHAPED.match(part) and font_with(part[0]):
            _draw_outlines(painter, runs)
            _draw_letters(painter, runs, part, line.ascent())
        else:
            for run in runs:
                painter.drawGlyphRun(QPointF(), run)
    painter.restore()


def _draw_outlines(painter: QPainter, runs: list[QGlyphRun]) -> None:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for run in runs:
        for glyph, place in zip(run.glyphIndexes(), run.positions(), strict=True):
            path.addPath(run.rawFont().pathForGlyph(glyph).translated(place))
    painter.fillPath(path, painter.pen().brush())


def _draw_letters(painter: QPainter, runs: list[QGlyphRun], words: str, baseline: float) -> None:
    """From left to right, as readers expect, and squeezed into the room that the words take."""
    shaped = next((run for run in runs if run.rawFont().supportsCharacter(ord(words[0]))), runs[0])
    font = shaped.rawFont()
    glyphs = font.glyphIndexesForString(words[::-1] if shaped.isRightToLeft() else words)
    steps = (font.advancesForGlyphIndexes([glyph])[0].x() for glyph in glyphs)
    *lefts, width = accumulate(steps, initial=0.0)
    letters = QGlyphRun()
    letters.setRawFont(font)
    letters.setGlyphIndexes(glyphs)
    letters.setPositions([QPointF(left, 0) for left in lefts])
    left = min(run.boundingRect().left() for run in runs)
    right = max(run.boundingRect().right() for run in runs)
    painter.save()
    painter.translate(left, baseline)
    painter.scale((right - left) / width if width else 1, 1)
    painter.setPen(Qt.GlobalColor.transparent)
    painter.drawGlyphRun(QPointF(), letters)
    painter.restore()
