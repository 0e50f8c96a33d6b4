"""Finding the cells of a Markdown pipe table, or of CSV or TSV."""

import re
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from luckdesk.core.separated import records, separator_of
from luckdesk.solo.tables.columns import (
    are_labels,
    as_saved,
    is_roll_label,
    labelled_table,
    roll_columns,
    unlabelled_table,
)
from luckdesk.solo.tables.markup import MOST_COLUMNS, Cells, Found, Line, plain
from luckdesk.solo.tables.numbering import ends_of

_NO_DELIMITER = "\x1f"  # Control characters are gone by now.
SAVED = "------:"  # Under the rolls of a table that we wrote, whose columns need no guessing.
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
        if block[1].text.startswith(f"| {SAVED} | --- |") and (
            saved := as_saved(rows[1:], rows[0])
        ):
            return saved
        # Markdown must have a header row, so people leave it blank, or put a title or a row in it.
        blank, titled = not any(rows[0].cells), not any(rows[0].cells[1:])
        below = list(filter(None, rows[1].cells)) if len(rows) > 2 else []
        if titled and len(below) > 1 and (is_roll_label(below[0]) or (blank and are_labels(below))):
            found = labelled_table(rows[2:], rows[1])
            return found and replace(found, above=[rows[0].as_line()] * (not blank))
        if ends_of(rows[0][0]) and roll_columns(rows)[:1] == [0]:
            return labelled_table(rows, Cells(0, []))
        return labelled_table(rows[1:], rows[0])
    if len(rows) > 1 and all(line.text.lstrip().startswith(("|", "+")) for line in block):
        return unlabelled_table(rows, None, "")
    return unlabelled_table(rows, None, "") if alone and roll_columns(rows) else None


def _piped(line: Line) -> Cells:
    text = line.text.strip().removeprefix("|")
    cuts = [-1, *(match.start() for match in _PIPE.finditer(text) if match[1]), len(text)]
    cells = [plain(text[start + 1 : end]) for start, end in pairwise(cuts[:MOST_COLUMNS])]
    return Cells(line.number, cells)


def delimited(lines: list[Line], name: str, header: bool | None, *, sure: bool) -> Found | None:
    """The lines as CSV or TSV. Unless the file's name makes that `sure`, they must look it."""
    whole = "".join(line.text + "\n" for line in lines)
    delimiter, text = separator_of(whole, lambda each: (_is_table(lines, each, sure),))
    if text != whole:
        lines, sure = lines[1:], True
    if not _is_table(lines, delimiter, sure):
        return unlabelled_table(_split(lines, _NO_DELIMITER), header, name) if sure else None
    rows = _split(lines, delimiter)
    if not _is_prose(rows, delimiter, sure):
        rows = _rejoined(rows, lines, delimiter)
    return unlabelled_table(rows, header, name)


def _is_table(lines: list[Line], delimiter: str, sure: bool) -> bool:
    rows = _split(lines[:200], delimiter)
    widths = Counter(len(row.cells) for row in rows)
    if 2 * widths[1] >= len(rows) or (delimiter == "|" and not sure):
        return False
    if roll_columns(rows) and not _is_prose(rows, delimiter, sure):
        return True
    width, count = widths.most_common(1)[0]
    even = width > 1 and count >= len(rows) - widths[1] and widths[1] <= 2
    numbered = width > 2 and all(ends_of(row[0]) for row in rows[1:])
    return even and (sure or numbered or are_labels(rows[0].cells) or delimiter == "\t")


def _is_prose(rows: list[Cells], delimiter: str, sure: bool) -> bool:
    """Whether this is a list with commas in its entries: "1. Rats, 2 of them"."""
    return not sure and delimiter != "\t" and any(re.match(r"[0-9]+[.:)] ", r[0]) for r in rows)


def _split(lines: list[Line], delimiter: str) -> list[Cells]:
    found = records("".join(line.text + "\n" for line in lines), delimiter)
    rows = (Cells(lines[n].number, list(map(plain, cells[:MOST_COLUMNS]))) for n, cells in found)
    return [row for row in rows if any(row.cells)]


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
