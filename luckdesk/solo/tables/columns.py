"""Telling a table's columns apart: its rolls, its entries and their headings."""

import re
from itertools import pairwise, permutations

from msgspec.structs import replace

from luckdesk.core.words import folded, quoted, tr
from luckdesk.solo.tables.markup import Cells, Found, Line, is_only_a_die
from luckdesk.solo.tables.numbering import OPEN, Item, die_in, ends_of
from luckdesk.solo.tables.squares import crossed, upright, with_dice_joined
from luckdesk.solo.tables.table import NOTHING

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"[0-9]+[-. ]+{_MONTH}.*|{_MONTH}[-. ]+[0-9]+|[0-9]+([-/.])[0-9]+\1[0-9]{{2,4}}(?: .*)?", re.I
)
_ROLL_LABEL = re.compile(
    r"#|no\.?|nr\.?|n|id|number|(?:die |dice )?rolls?|dice|die|(?:\w+ )?range|%", re.I
)
_WEIGHT_LABEL = re.compile("weights?|weighting|frequency|chances?|odds|probability", re.I)
_WEIGHT = re.compile(r"([1-9][0-9]{0,5})(?:\.0+)? ?%?")
_NOTE_LABEL = re.compile("(?:note|remark|comment|detail|description)s?", re.I)
_LOW_LABEL = re.compile("(?:roll[ _])?(?:min(?:imum)?|low|from|start|floor)(?:[ _]roll)?", re.I)
_HIGH_LABEL = re.compile("(?:roll[ _])?(?:max(?:imum)?|high|to|end|ceiling)(?:[ _]roll)?", re.I)
_ENTRY_LABEL = re.compile(
    r"(?:(?:random|table|wandering|first|last|npc|item)[ _])?"
    r"(?:result|entry|entrie|name|title|text|value|description|outcome|effect|item|option|table"
    r"|encounter|event|monster|creature|npc|loot|treasure|rumou?r|location|place|weather|trinket"
    r"|trait|quirk|hook|detail|note|type|word|prompt|complication|reaction|column ?[0-9a]?)s?",
    re.I,
)
Groups = list[tuple[int | None, list[int]]]  # Each column of rolls, with those of its entries.


def roll_columns(rows: list[Cells]) -> list[int]:
    """The columns that count the rows, rather than hold a price or a level. The first leads."""
    found: list[int] = []
    sample = rows[:300]
    for column in range(max((len(row.cells) for row in sample), default=0)):
        cells = [row[column] for row in sample if row[column]]
        spans = sorted(filter(None, map(ends_of, cells)))
        dates = sum(bool(_DATE.fullmatch(cell[:40])) for cell in cells)
        if not cells or 2 * (len(spans) + dates) < len(cells) or 3 * len(cells) < len(sample):
            continue
        steps = sum(second[0] == first[1] + 1 for first, second in pairwise(spans))
        ranged = any(low != high for low, high in spans)
        counts = 2 * steps >= len(spans) - 1 and (steps > 0 or (column == 0 and not dates))
        if counts or (ranged and len(set(spans)) == len(spans)) or (dates and column == 0):
            opens = not spans or spans[0][0] in (OPEN, 0, 1) or len(rows) > len(sample)
            if opens or column == 0 or found or steps > 5 or ranged:
                found.append(column)
    return found


def are_labels(cells: list[str]) -> bool:
    ends = (_LOW_LABEL, _HIGH_LABEL)
    return all(_is_label(cell) or any(end.fullmatch(cell) for end in ends) for cell in cells)


def is_roll_label(cell: str) -> bool:
    named = any(label.fullmatch(cell) for label in (_ROLL_LABEL, _LOW_LABEL))
    return named or is_only_a_die(cell)


def _is_label(cell: str) -> bool:
    patterns = (_ENTRY_LABEL, _ROLL_LABEL, _WEIGHT_LABEL)
    return len(cell) < 40 and (
        any(pattern.fullmatch(cell.rstrip(":")) for pattern in patterns) or is_only_a_die(cell)
    )


def unlabelled_table(rows: list[Cells], header: bool | None, name: str) -> Found | None:
    """Rows with nothing to mark which of them are the title and the headings."""
    if not rows:
        return None
    if len(rows) == 2 and upright(rows, Cells(0, []))[0] != rows:
        return labelled_table(rows, Cells(0, []))
    if rolls := roll_columns(rows):
        cells = (row[rolls[0]] for row in rows)
        start = next(i for i, cell in enumerate(cells) if ends_of(cell) or _DATE.fullmatch(cell))
        # A first row with a bad number is still a row, if the headings are above it.
        start = next(
            (i + 1 for i in range(start) if _is_label(rows[i][rolls[0]]) and rows[i][1]), start
        )
    elif len(rows) == 1 and header is not False and _only_headings(rows[0]):
        return Found([])
    else:
        filled = [sum(map(bool, row.cells)) for row in rows]
        start = 0
        while start < 3 and filled[start] == 1 < min(filled[start + 1 :], default=0):
            start += 1
        labels = [i for i, row in enumerate(rows[:8]) if are_labels(list(filter(None, row.cells)))]
        if header is None and len(labels) == 1 and labels[0] < min(4, len(rows) - 2):
            start = labels[0]
        if _is_header(rows[start:], name) if header is None else header:
            found = labelled_table(rows[start + 1 :], rows[start])
            above, guessed = [row.as_line() for row in rows[:start]], rows[start].as_line().text
            return found and replace(found, above=above, guessed=guessed)
    titles = [row.as_line() for row in rows[:start]]
    labelled = start > 0 and bool(rolls) and sum(map(bool, rows[start - 1].cells)) > 1
    found = labelled_table(rows[start:], rows[start - 1] if labelled else Cells(0, []))
    return found and replace(found, above=titles[: start - labelled])


def _only_headings(row: Cells) -> bool:
    return are_labels(row.cells) or (bool(row[1]) and is_roll_label(row[0]))


def _is_header(rows: list[Cells], name: str) -> bool:
    if len(rows) < 2:
        return False
    first, rest = rows[0], rows[1:]
    alike = any(all(map(_is_label, filter(None, row.cells))) for row in rest[:3])
    if any(map(_is_label, first.cells)) and not alike:
        return True
    for column, cell in enumerate(first.cells):
        below = [row[column] for row in rest]
        digit = re.compile("[0-9]")
        if column and cell and not digit.search(cell) and all(map(digit.search, below)):
            return True
    text, others = first[0], [row[0] for row in rest]
    stated = die_in(text)
    return (
        folded(text.replace("_", " ")).rstrip("s") == folded(name).rstrip("s")
        or text.endswith(":")
        or bool(stated and stated[0].lower().lstrip("1") == f"d{len(rest)}")
        or (text.isupper() and not any(map(str.isupper, others)))
        or (text.islower() and text.isidentifier() and not any(o[:1].islower() for o in others))
        or len(rest) in (20, 50, 100)
        or (len(rest) > 2 and " " in text and bool(_is_label(text.split()[-1]) and text[-1] == "s"))
    )


def labelled_table(rows: list[Cells], labels: Cells) -> Found | None:
    rows = [row for row in rows if any(row.cells) and row.cells != labels.cells]
    if not rows:
        return None
    rows, labels = upright(rows, labels)
    if square := crossed(rows, labels):
        return Found(square, labels=Line(labels.line, ""))
    rows, labels = with_dice_joined(rows, labels)
    width = max(len(row.cells) for row in rows)

    def labelled(pattern: re.Pattern[str]) -> list[int]:
        numeric = (
            c for c in range(width) if any(row[c][:1].isdigit() or ends_of(row[c]) for row in rows)
        )
        return [column for column in numeric if pattern.fullmatch(labels[column])]

    lows, highs, weights = map(labelled, (_LOW_LABEL, _HIGH_LABEL, _WEIGHT_LABEL))
    named = labelled(re.compile(rf"{_ROLL_LABEL.pattern}|.*\b[0-9]*d(?:[0-9]+|%).*", re.I))
    rolls = [column for column in roll_columns(rows) if column not in weights]
    # A folded table repeats its roll column's heading.
    named = [column for column in named if column in rolls] or named[:1] * (not rolls)
    rolls = [
        c for c in range(width) if c in named or (named and labels[c] == labels[named[0]])
    ] or rolls
    if ends := ((lows[0], highs[0]) if lows and highs else _chained(rows, width)):
        low, high = ends
        rows = [_with_roll(row, _span(row[low], row[high]), low, high) for row in rows]
        labels, rolls = _with_roll(labels, "", low, high), [0]
    elif weights and not rolls:
        if bad := next((row for row in rows if not _WEIGHT.fullmatch(row[weights[0]])), None):
            fault = tr("a weight is a whole number from 1, not {n}.", n=quoted(bad[weights[0]]))
            return Found([Item(bad.line, bad[0], fault=fault)], labels=Line(labels.line, ""))
        rows, labels, rolls = _weighted(rows, weights[0]), _with_roll(labels, "", weights[0]), [0]
    elif width == 1:
        rolls = []
    groups = _side_by_side(rows, rolls, width)
    for _, columns in groups:
        columns.sort(key=lambda column: bool(_NOTE_LABEL.fullmatch(labels[column])))
    return _grouped(rows, labels, groups)


def as_saved(rows: list[Cells], labels: Cells) -> Found | None:
    """The rolls, then every column as it stands. None if a hand has made something else of it."""
    width = len(labels.cells) - 1  # Nothing stands after the last bar.
    fits = all(ends_of(row[0]) and not any(row.cells[width:]) for row in rows)
    if not (rows and fits and width > 1):
        return None
    return replace(_grouped(rows, labels, [(0, list(range(1, width)))]), saved=True)


def _grouped(rows: list[Cells], labels: Cells, groups: Groups) -> Found:
    most = max(len(columns) for _, columns in groups)
    items = [item for roll, columns in groups for item in _items(rows, roll, columns, most)]
    roll, columns = groups[0]
    name = labels[columns[0]] if columns else ""
    die = Line(labels.line, name if roll is None else labels[roll])
    headings = (*(labels[column] for column in columns), *[""] * most)[:most]
    return Found(items, labels=die, name=name, columns=headings if most > 1 else ())


def _chained(rows: list[Cells], width: int) -> tuple[int, int] | None:
    """Two columns that are the ends of ranges, whatever they are headed."""
    sample = rows[:50]
    whole = [c for c in range(width) if all(re.fullmatch("[0-9]{1,7}", row[c]) for row in sample)]
    for low, high in permutations(whole[:6], 2):
        spans = [(int(row[low]), int(row[high])) for row in sample]
        if len(spans) > 2 and all(a[0] <= a[1] == b[0] - 1 for a, b in pairwise(spans)):
            return (low, high) if any(first != last for first, last in spans) else None
    return None


def _span(low: str, high: str) -> str:
    return f"{low} to {high}" if low and high else low or high


def _with_roll(row: Cells, span: str, *dropped: int) -> Cells:
    return Cells(row.line, [span, *(c for i, c in enumerate(row.cells) if i not in dropped)])


def _weighted(rows: list[Cells], column: int) -> list[Cells]:
    ranged, total = [], 0
    for row in rows:
        weight = int(_WEIGHT.sub(r"\1", row[column]))
        ranged.append(_with_roll(row, f"{total + 1}-{total + weight}", column))
        total += weight
    return ranged


def _side_by_side(rows: list[Cells], rolls: list[int], width: int) -> Groups:
    """Books fold a long table into several groups of columns."""
    used = [column for column in range(width) if any(row[column] for row in rows)]
    if not rolls:
        return [(None, used)]
    starts = [ends_of(rows[0][column]) for column in rolls]
    ends = [max(filter(None, (ends_of(row[c]) for row in rows)), default=None) for c in rolls]
    going_on = all(a and b and b[0] > a[1] for a, b in zip(ends, starts[1:], strict=False))
    across = all(a and b and b[0] == a[1] + 1 for a, b in pairwise(starts))
    spaced = all(b - a > 1 for a, b in pairwise([*rolls, width]))
    if len(rolls) > 1 and spaced and (going_on or across):
        return [(a, [c for c in used if a < c < b]) for a, b in pairwise([*rolls, width])]
    return [(rolls[0], [column for column in used if column != rolls[0]])]


def _items(rows: list[Cells], roll: int | None, columns: list[int], most: int) -> list[Item]:
    items = []
    for place, row in enumerate(rows):
        text, *more = [*(row[column] for column in columns), *[""] * (most + 1)][: max(most, 1)]
        written = "" if roll is None else row[roll]
        if not (text or written or any(more)):
            continue
        ends, fault = ends_of(written), ""
        if written and not ends:
            if _DATE.fullmatch(written[:40]):
                fault = tr(
                    "{typed} is a range that a spreadsheet has made a date: type it again as text.",
                    typed=quoted(written),
                )
            elif not (text or any(more)) and place >= len(rows) - 2:
                continue  # A footnote.
            else:
                fault = tr("{typed} is not a roll or a range.", typed=quoted(written))
        items.append(Item(row.line, text or NOTHING * any(more), ends, tuple(more), fault))
    return items
