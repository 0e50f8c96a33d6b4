"""Delimited text and workbooks as rows of text."""

import io
import re
import warnings
from collections.abc import Iterable
from datetime import date, time, timedelta
from functools import partial
from itertools import islice, zip_longest

from msgspec import Struct

from luckdesk.core.errors import Refused
from luckdesk.core.limits import Limit
from luckdesk.core.separated import records, separator_of
from luckdesk.core.words import tr
from luckdesk.exchange import headers
from luckdesk.exchange.cells import unguarded
from luckdesk.exchange.found import MOST_CHARACTERS

HEADING_DEPTH = 50  # How far down, or across, the headings may stand.
MOST_CELLS = Limit(5_000_000, tr("It has more than the limit of {n} cells."))
_MOST_LINES = Limit(
    MOST_CHARACTERS + 2 * HEADING_DEPTH, tr("It has more than the limit of {n} columns.")
)
_LONGEST_CELL = Limit(2_000_000, tr("A cell has more than the limit of {n} letters."))
_LAST_ROW = 1_048_576  # Of a worksheet.
_MOST_SHEETS = 50
_SAMPLE = 100_000
_BLANK = re.compile(r"[\s\-:=_\x1a]*")  # Also a rule drawn under the headings.


class Grid(Struct, frozen=True):
    """The rows that hold anything, by the numbers that a spreadsheet would show for them."""

    rows: dict[int, list[str]]
    sheet: str = ""
    labelled: bool = False  # Gathered from a sheet of labels, so that its rows are not the file's.

    @property
    def score(self) -> int:
        """How much its likeliest row or column looks like the headings."""
        return max(heading_line(self.rows), heading_column(self))[0]

    def turned(self) -> "Grid":
        """Its columns as rows."""
        MOST_CELLS.check(len(self.rows) * max(map(len, self.rows.values()), default=0))
        return _gathered(map(list, zip_longest(*self.rows.values(), fillvalue="")), self.sheet)


def from_text(text: str) -> Grid:
    sample = text[:_SAMPLE].replace("\0", "")
    separator, text = separator_of(text.replace("\0", ""), partial(_promise, sample))
    MOST_CELLS.check(text.count(separator) + max(map(text.count, "\r\n")))
    return _gathered(cells for _, cells in records(text, separator))


def from_workbook(data: bytes) -> list[Grid]:
    """Each sheet that is shown and holds anything, with the last results of its formulas."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # About styles that it would not keep.
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            grids, refusal = [], None
            for sheet in book.worksheets[:_MOST_SHEETS]:
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()  # Some programs state them wrongly.
                rows = islice(sheet.iter_rows(values_only=True), _LAST_ROW)
                try:
                    grids.append(_gathered((list(map(_text, row)) for row in rows), sheet.title))
                except Refused as too_large:  # The roster may be on another sheet.
                    refusal = too_large
    except Exception as error:  # The library raises whatever its XML and zip readers do.
        raise Refused(tr("It is a damaged or incomplete workbook.")) from error
    if refusal and not any(grid.score for grid in grids):
        raise refusal
    return [grid for grid in grids if grid.rows]


def heading_line(rows: dict[int, list[str]]) -> tuple[int, int]:
    """The score and the number of the row that looks most like the headings."""
    scored = ((headers.score(row), n) for n, row in islice(rows.items(), HEADING_DEPTH))
    return max(scored, key=lambda pair: pair[0], default=(0, 0))


def heading_column(grid: Grid) -> tuple[int, int]:
    rows = list(islice(grid.rows.values(), 4 * HEADING_DEPTH))
    columns = {n + 1: [row[n] for row in rows if n < len(row)] for n in range(HEADING_DEPTH)}
    return heading_line(columns)


def _promise(sample: str, separator: str) -> tuple[int, int]:
    filled = (cells for _, cells in records(sample, separator) if any(cells))
    rows = dict(enumerate(islice(filled, 4 * HEADING_DEPTH)))
    return Grid(rows).score, sample.count(separator)


def _gathered(lines: Iterable[list[str]], sheet: str = "") -> Grid:
    rows, cells = {}, 0
    for n, record in enumerate(lines, 1):
        MOST_CELLS.check(cells := cells + len(record))
        if _BLANK.fullmatch("".join(record)):
            continue
        if any(record[_MOST_LINES:]):
            raise _MOST_LINES.refusal()
        _LONGEST_CELL.check(max(map(len, record)))
        rows[n] = list(map(unguarded, record[:_MOST_LINES]))
        MOST_CHARACTERS.check(len(rows) - 2 * HEADING_DEPTH)
    return Grid(rows, sheet)


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, date | time | timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None else str(cell)
