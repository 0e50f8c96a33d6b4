"""From text, in any of the forms that people write tables in, to tables; and back."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.text import unfenced
from luckdesk.core.words import tr
from luckdesk.solo.tables import documents, grids, lists, markup, pasted, records, squares
from luckdesk.solo.tables.markup import Found, Line
from luckdesk.solo.tables.numbering import BadLine, settle
from luckdesk.solo.tables.table import (
    MOST_BYTES,
    MOST_CELLS,
    MOST_ROWS,
    MOST_TABLES,
    AnyTable,
    BadTable,
    Die,
    RandomTable,
    name_key,
)

_PAGE = re.compile(r"(?i)\s*<(?:\?xml|!doctype|html|table)\b")
_NO_TITLE = re.compile(r"(?i)(?:roll |die |dice )?(?:results?|entry|rolls?|text|value|outcome|)")


def is_binary(text: str) -> bool:
    return text.count("\0", 0, 4096) > 3 or text.startswith(("PK\3\4", "%PDF", "{\\rtf"))


def read_tables(text: str, file_name: str = "", *, header: bool | None = None) -> list[AnyTable]:
    """Every table in a text. If none can be rolled, it is refused with the first one's fault.

    `header` says whether the first line of an unnumbered list is its heading. None guesses.
    """
    MOST_BYTES.check(len(text))
    if is_binary(text) or _PAGE.match(text):
        raise Refused(tr("This is not plain text. Copy the table out of it, and paste that."))
    text, file = unfenced(text), PurePath(file_name)
    name, suffix = " ".join(file.stem.replace("_", " ").split()), file.suffix.lower()
    found: list[tuple[Line | None, Found]]
    if documents.is_data(text, file_name):
        data = documents.documents_in(text, file_name)
        found = [(None, each) for each in records.tables_in(data) if each.items]
        if not found:
            raise Refused(tr("There is no table here: it needs a list of entries or results."))
    elif not (found := _find(text, name, header, spreadsheet=suffix in (".csv", ".tsv"))):
        raise Refused(tr("There is no table here: write an entry on each line."))
    MOST_TABLES.check(len(found))
    tables: list[AnyTable] = []
    refusals, seen = [], Counter[str]()
    for heading, each in found:
        title = _title(heading, each, name, alone=len(found) == 1)
        seen[name_key(title)] += 1
        if title and (count := seen[name_key(title)]) > 1:
            title = f"{title} {count}"
        try:
            tables.append(_table(heading, each, title))
        except Refused as refused:
            line = refused.line if isinstance(refused, BadLine) else 0
            title = title or tr("Table {n}", n=len(tables) + 1)
            tables.append(BadTable(title, str(refused), line, each.mark))
            refusals.append(refused)
    if len(refusals) == len(tables):
        raise refusals[0]
    return tables


def written(tables: Iterable[RandomTable]) -> str:
    """As Markdown that leaves nothing to be guessed when it is read again."""
    parts = []
    for table in tables:
        columns = table.columns or ("Result",)
        rows = [[f"{table.die}{' ± modifier' * bool(table.totals)}", *map(markup.escaped, columns)]]
        rows.append([grids.SAVED, *["---"] * len(columns)])
        rows += [[row.span, *map(markup.escaped, row.cells)] for row in table.rows]
        grid = "".join(f"| {' | '.join(row)} |\n" for row in rows)
        title = markup.escaped(table.title).replace("#", "\\#")
        parts.append(
            f"## {title}\n\n" * bool(title) + grid + f"\n^{table.mark}\n" * bool(table.mark)
        )
    return "\n".join(parts)


def _find(
    text: str, name: str, header: bool | None, *, spreadsheet: bool
) -> list[tuple[Line | None, Found]]:
    # Rows may be wrapped or have blank lines between them, and not every heading has a table.
    MOST_ROWS.check(max(map(text.count, "\r\n")) / 3)
    MOST_CELLS.check(max(map(text.count, "|\t,;")))
    sections = [section for section in markup.sections(markup.lines_of(text)) if section.lines]
    MOST_TABLES.check(len(sections) / 5)
    found: list[tuple[Line | None, Found]] = []
    for section in sections:
        lines = squares.with_pairs_joined(section.lines)
        tables = grids.pipe_tables(lines)
        if not tables:
            lines = pasted.in_one_column(pasted.with_tabs(lines))
            grid = grids.delimited(lines, name, header, sure=spreadsheet)
            one_column = grid is None or not (
                grid.columns or any(i.ends or i.fault for i in grid.items)
            )
            tables = lists.read_list(lines, header) if one_column else []
            if grid and all(table.counted for table in tables):
                tables = [grid]
        tables[-1:] = [replace(table, mark=section.mark) for table in tables[-1:]]
        found += [(None if i else section.heading, t) for i, t in enumerate(tables) if t.items]
    # Beside tables that are plainly such, other text is only about them.
    plainly = [pair for pair in found if pair[1].labels or not pair[1].counted]
    lists_too = [pair for pair in found if len(pair[1].items) > 1 and _is_list(pair[1])]
    if not plainly:
        return lists_too or found
    named = {id(each) for heading, each in lists_too if heading and markup.stated_in(heading)}
    kept = named | {id(each) for _, each in plainly}
    kept |= {id(each) for _, each in lists_too if each.mark}
    if not any(each.labels for _, each in plainly):
        kept |= {id(each) for heading, each in lists_too if heading}
    return [pair for pair in found if id(pair[1]) in kept]


def _is_list(found: Found) -> bool:
    """Two or three sentences under a heading of their own are an introduction."""
    return len(found.items) > 3 or not all(item.text.endswith(".") for item in found.items)


def _table(heading: Line | None, found: Found, title: str) -> RandomTable:
    near = filter(
        None, [found.labels, *reversed(found.above[-3:]), None if found.saved else heading]
    )
    die, rows = settle(
        found.items, list(filter(None, [found.stated, *map(markup.stated_in, near)]))
    )
    return RandomTable(title, die, rows, found.guessed, found.counted, found.columns, found.mark)


def _title(heading: Line | None, found: Found, name: str, *, alone: bool) -> str:
    if heading and found.saved:
        return markup.plain(heading.text)[:200]
    titles = [markup.title_in(line) for line in found.above[:3] if not line.text.endswith(".")]
    if heading:
        # A die in a title is dropped only where it may be the table's own.
        own = markup.stated_in(heading)
        stated = found.labels and markup.stated_in(found.labels)
        other = own and stated and Die.meanings(own.written) != Die.meanings(stated.written)
        bare = own and own.firm and not other
        titles.insert(0, markup.title_in(heading) if bare else markup.plain(heading.text))
    column = "" if found.columns else found.name
    rest = (name, column, found.name) if alone else (column, found.mark, name, found.name)
    fitting = (
        title for title in (*titles, *rest) if title == name or not _NO_TITLE.fullmatch(title)
    )
    return next(filter(None, (found.title, *fitting)), "")[:200].strip()
