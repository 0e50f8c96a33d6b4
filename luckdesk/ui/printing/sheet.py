"""A character's sheet: one page for a usual character, and more for as long as the lists run."""

from collections.abc import Sequence
from itertools import chain, repeat
from math import ceil

from msgspec.structs import replace

from luckdesk.core.words import tr
from luckdesk.ui.printing.columns import Column, fill, keep_whole, pour
from luckdesk.ui.printing.contents import Contents
from luckdesk.ui.printing.furniture import dotted, footer, running_head
from luckdesk.ui.printing.lettering import (
    BLACK,
    BODY,
    GREY,
    NOTE,
    SECTION,
    SMALL,
    STRONG,
    width_of,
    wrap,
)
from luckdesk.ui.printing.page import Area, Page
from luckdesk.ui.printing.paper import MARGIN, Paper
from luckdesk.ui.printing.ruled import HEADING_LINES, Section, section_of
from luckdesk.ui.printing.sheet_top import GAP, draw_top

_COLUMNS, _GUTTER = 3, 26
# Line pitches (27 is 6.2 mm) with the empty lines wanted under each list, roomiest first.
_TRIES = ((30, 2), (27, 2), (27, 1), (25, 1), (23, 1), (21, 1), (23, 0), (21, 0))
_TIGHTEST, _FLOWING = 21, 23
_FOE_BOX, _FOES_ACROSS = 104, 6
_BRIEF_HEAD, _BRIEF_LEADING, _BRIEF_GAP = 42, 16, 7
_BRIEF, _BRIEF_LEAD = BODY.sized(12), STRONG.sized(12)


def sheet_pages(contents: Contents, paper: Paper) -> list[Page]:
    first = Page(paper)
    top = _encounters(first, contents.encounter, draw_top(first, contents))
    areas = _column_areas(paper, top)
    areas[-1] = _brief(first, contents.brief, areas[-1])
    further = _column_areas(paper, running_head(Page(paper), contents.name))
    sections = [
        section_of(listing, areas[0].width, blank=not contents.name)
        for listing in (*contents.lists, contents.notes)
    ]
    pitch, columns = _one_page(sections, areas) or _many_pages(sections, areas, further[0])
    pages = [first]
    for place in range(ceil(len(columns) / _COLUMNS) * _COLUMNS):
        if place and not place % _COLUMNS:
            pages.append(Page(paper))
            running_head(pages[-1], contents.name)
        area = (areas if place < _COLUMNS else further)[place % _COLUMNS]
        column = columns[place] if place < len(columns) else []
        if not column and _lines(area, pitch) > HEADING_LINES:
            column = [replace(sections[-1], pieces=[], continued=True)]
        _draw_column(pages[-1], column, area, pitch)
    day = tr("Day {n}", n=contents.day) if contents.day else ""
    for number, page in enumerate(pages, 1):
        place_in_sheet = tr("Page {n} of {all}", n=number, all=len(pages)) if pages[1:] else ""
        footer(page, dotted(contents.name or contents.subtitle, day), place_in_sheet)
    return pages


def _column_areas(paper: Paper, top: float) -> list[Area]:
    return Area(MARGIN, top, paper.room, paper.bottom - top).across(_COLUMNS, _GUTTER)


def _lines(area: Area, pitch: float) -> int:
    return max(0, int(area.height / pitch + 0.001))


def _even_pitch(area: Area, pitch: float) -> float:
    """`pitch`, opened up just enough for the last line to meet the foot of the page."""
    return area.height / _lines(area, pitch) if _lines(area, pitch) > 4 else pitch


def _one_page(sections: list[Section], areas: list[Area]) -> tuple[float, list[Column]] | None:
    # Lists that this character does not use give way before the lines get close.
    for tries, kept in (
        (_TRIES[:4], sections),
        (_TRIES, _in_use(sections)),
        (_TRIES, _written(sections)),
    ):
        for wanted, spare in tries:
            pitch = _even_pitch(areas[0], wanted)
            if columns := keep_whole(kept, [_lines(area, pitch) for area in areas], pitch, spare):
                return pitch, columns
    pitch = _even_pitch(areas[0], _TIGHTEST)
    rooms = chain((_lines(area, pitch) for area in areas), repeat(1_000))
    columns = pour(_written(sections), rooms, pitch)
    return (pitch, columns) if len(columns) <= _COLUMNS else None


def _many_pages(
    sections: list[Section], areas: list[Area], further: Area
) -> tuple[float, list[Column]]:
    pitch = _even_pitch(areas[0], _FLOWING)
    rooms = chain((_lines(area, pitch) for area in areas), repeat(_lines(further, pitch)))
    return pitch, pour(_in_use(sections), rooms, pitch)


def _in_use(sections: list[Section]) -> list[Section]:
    """Those with something in them, and the notes."""
    return [*_written(sections[:-1]), sections[-1]]


def _written(sections: list[Section]) -> list[Section]:
    return [section for section in sections if section.pieces]


def _draw_column(page: Page, column: Column, area: Area, pitch: float) -> None:
    fill(column, _lines(area, pitch), pitch)
    y = area.y
    for section in column:
        section.draw(page, area.x, y, area.width, pitch)
        y += section.lines(pitch) * pitch


def _brief(page: Page, brief: Sequence[tuple[str, str]], column: Area) -> Area:
    """Put the luck rules at the foot of a column, and return what is left of it."""
    if not brief:
        return column
    left, room = column.x + 14, column.width - 28
    paragraphs = [
        (lead, wrap(text, _BRIEF, room, width_of(lead, _BRIEF_LEAD) + 4)) for lead, text in brief
    ]
    height = _BRIEF_HEAD + sum(len(lines) * _BRIEF_LEADING + _BRIEF_GAP for _, lines in paragraphs)
    top = column.bottom - height - 4
    page.box(Area(column.x, top, column.width, height + 4), ink=GREY)
    page.clover(left, top + 16, 16)
    page.fitted(left + 23, top + 30, tr("How luck works"), SECTION, room - 23)
    y = top + _BRIEF_HEAD + 11
    for lead, lines in paragraphs:
        indent = page.text(left, y, lead, _BRIEF_LEAD) + 4
        for line in lines:
            page.text(left + indent, y, line, _BRIEF)
            indent, y = 0, y + _BRIEF_LEADING
        y += _BRIEF_GAP
    return replace(column, height=top - 14 - column.y)


def _encounters(page: Page, labels: Sequence[str], top: float) -> float:
    """Empty boxes for foes: a name, then figures, of which the last has room to be rewritten."""
    if not labels:
        return top
    paper = page.paper
    page.text(MARGIN, top + 36, tr("Encounters"), SECTION)
    page.text(paper.right, top + 36, tr("A box for each fight"), NOTE, "right")
    y, height = top + 46, _FOE_BOX + 24 * (len(labels) - 3)
    for _row in range(2):
        for cell in Area(MARGIN, y, paper.room, height).across(_FOES_ACROSS, GAP):
            page.box(cell, ink=BLACK)
            for place, label in enumerate(labels):
                baseline = cell.y + 19 + 24 * place
                page.fitted(cell.x + 9, baseline, label, SMALL, cell.width - 18)
                if place < len(labels) - 1:
                    page.rule(cell.x + 9, cell.right - 9, baseline + 6, weight=0.5)
        y += height + GAP
    return y - GAP
