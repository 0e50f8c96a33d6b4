"""Finding the cells of a Markdown pipe table, or of CSV or TSV."""

import csv
import re
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from luckdesk.core.words import tr
from luckdesk.solo.tables.columns import (
    Cells,
    are_labels,
    labelled_table,
    roll_columns,
    unlabelled_table,
)
from luckdesk.solo.tables.markup import Found, Line, plain
from luckdesk.solo.tables.numbering import BadLine

_MOST_COLUMNS = 100
_NO_DELIMITER = "\x1f"  # Control characters are gone by now.
_UNDERLINE = re.compile(r"[\s|:+=-]*")
# The bar in [[Table|alias]] divides no cells.
_PIPE = re.compile(r"\\.|\[\[[^\[\]|]{1,200}\|(?! )[^\[\]|]{1,200}\]\]|(\|)")


def pipe_tables(lines: list[Line]) -> list[Found]:
    found: list[Found] = []
    above: list[Line] = []
    block: list[Line] = []
    for line in [*lines, Line(0, "")]:
        if "|" in line.text or line.text.lstrip().startswith(("+-", "+=")):
            block.append(line)
            continue
        if block and (table := _pipe_table(block, alone=len(block) >= len(lines) - 3)):
            found.append(replace(table, above=[*above, *table.above]))
            above = []
        block = []
        if line.text:
            above.append(line)
    return found


def _pipe_table(block: list[Line], *, alone: bool) -> Found | None:
    ruled = [
        bool(_UNDERLINE.fullmatch(line.text)) and bool(line.text.strip("| ")) for line in block
    ]
    rows = [_piped(line) for line, rule in zip(block, ruled, strict=True) if not rule]
    if ruled[:2] == [False, True]:
        return labelled_table(rows[1:], rows[0])
    if len(rows) > 1 and all(line.text.lstrip().startswith(("|", "+")) for line in block):
        return unlabelled_table(rows, None, "")
    return unlabelled_table(rows, None, "") if alone and roll_columns(rows) else None


def _piped(line: Line) -> Cells:
    text = line.text.strip().removeprefix("|")
    cuts = [-1, *(match.start() for match in _PIPE.finditer(text) if match[1]), len(text)]
    cells = [plain(text[start + 1 : end]) for start, end in pairwise(cuts[:_MOST_COLUMNS])]
    return Cells(line.number, cells)


def delimited(lines: list[Line], name: str, header: bool | None, *, sure: bool) -> Found | None:
    """The lines as CSV or TSV. Unless the file's name makes that `sure`, they must look it."""
    if lines and re.fullmatch("sep=.", lines[0].text.strip('"')):
        lines, sure = lines[1:], True
    for delimiter in "\t;,":
        if not any(delimiter in line.text for line in lines[:200]):
            continue
        rows = _split(lines, delimiter)
        widths = Counter(len(row.cells) for row in rows)
        if 2 * widths[1] >= len(rows):
            continue
        width, count = widths.most_common(1)[0]
        if roll_columns(rows) and not _is_prose(rows, delimiter, sure):
            return unlabelled_table(_rejoined(rows, lines, delimiter), header, name)
        even = width > 1 and count >= len(rows) - widths[1] and widths[1] <= 2
        labelled = are_labels(rows[0].cells)
        if even and (sure or labelled or delimiter == "\t"):
            return unlabelled_table(rows, header, name)
    if not sure:
        return None
    return unlabelled_table(_split(lines, _NO_DELIMITER), header, name)


def _is_prose(rows: list[Cells], delimiter: str, sure: bool) -> bool:
    """Whether this is a list with commas in its entries: "1. Rats, 2 of them"."""
    return not sure and delimiter != "\t" and any(re.match(r"[0-9]+[.:)] ", r[0]) for r in rows)


def _split(lines: list[Line], delimiter: str) -> list[Cells]:
    """Quotes are honoured if they are as a spreadsheet writes them; otherwise they are text."""
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        texts = (line.text + "\n" for line in lines)
        reader = csv.reader(
            texts, delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
        )
        rows, start = [], 0
        try:
            for cells in reader:
                kept = list(map(plain, cells[:_MOST_COLUMNS]))
                if any(kept):
                    rows.append(Cells(lines[start].number, kept))
                start = reader.line_num
        except csv.Error:
            continue
        return rows
    raise BadLine(lines[start].number, tr("this line is too long to be a row."))


def _rejoined(rows: list[Cells], lines: list[Line], delimiter: str) -> list[Cells]:
    """A number and then text, typed by hand: "1,Rats, very hungry" has only two columns."""
    width = min(len(row.cells) for row in rows if len(row.cells) > 1)
    if width != 2 or delimiter == "\t" or roll_columns(rows) != [0]:
        return rows
    texts = {line.number: line.text for line in lines}
    return [
        Cells(row.line, [row[0], plain(texts[row.line].partition(delimiter)[2].strip(delimiter))])
        if len(row.cells) > 2
        else row
        for row in rows
    ]
