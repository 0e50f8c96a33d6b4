"""From text, in any of the forms that people write tables in, to tables; and back."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from luckdesk.core.errors import Refused
from luckdesk.core.words import number, tr
from luckdesk.solo.tables import grids, lists, markup
from luckdesk.solo.tables.markup import Found, Line
from luckdesk.solo.tables.numbering import Stated, settle, too_many_rows
from luckdesk.solo.tables.table import MOST_BYTES, MOST_ROWS, RandomTable, too_large

MOST_TABLES = 200
_MOST_LINES = 3 * MOST_ROWS  # Rows may be wrapped, or have blank lines between them.
_MOST_CELLS = 25 * MOST_ROWS
_NO_TITLE = re.compile(r"(?i)(?:roll |die |dice )?(?:results?|entry|rolls?|text|value|outcome|)")


def is_binary(text: str) -> bool:
    return text.count("\0", 0, 4096) > 3 or text.startswith(("PK\3\4", "%PDF", "{\\rtf"))


def read_tables(text: str, file_name: str = "", *, header: bool | None = None) -> list[RandomTable]:
    """Every table in a text; at least one, or it is refused with the line at fault.

    `header` says whether the first line of an unnumbered list is its heading. None guesses.
    """
    if len(text) > MOST_BYTES:
        raise too_large()
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_many_rows()
    if max(map(text.count, "|\t,;")) > _MOST_CELLS:
        raise Refused(tr("A table has at most {n} cells.", n=number(_MOST_CELLS)))
    if is_binary(text):
        raise Refused(tr("This is not plain text. Copy the table out of it, and paste that."))
    file = PurePath(file_name)
    name = " ".join(file.stem.replace("_", " ").split())
    spreadsheet = file.suffix.lower() in (".csv", ".tsv")
    found = _find(markup.lines_of(text), name, header, spreadsheet=spreadsheet)
    if not found:
        raise Refused(tr("There is no table here: write an entry on each line."))
    if len(found) > MOST_TABLES:
        raise _too_many_tables()
    return [_table(heading, each, name) for heading, each in found]


def written(tables: Iterable[RandomTable]) -> str:
    """As Markdown that leaves nothing to be guessed when it is read again."""
    parts = []
    for table in tables:
        noted = any(row.note for row in table.rows)
        rows: list[tuple[str, ...]] = [(str(table.die), "Result", "Notes"), ("---",) * 3]
        rows += [(row.span, *map(markup.escaped, (row.text, row.note))) for row in table.rows]
        grid = "\n".join(f"| {' | '.join(row[: 2 + noted])} |" for row in rows)
        title = markup.escaped(table.title).replace("#", "\\#")
        parts.append(f"# {title}\n\n{grid}\n" if title else f"{grid}\n")
    return "\n".join(parts)


def _too_many_tables() -> Refused:
    return Refused(tr("One text holds at most {n} tables.", n=number(MOST_TABLES)))


def _find(
    lines: list[Line], name: str, header: bool | None, *, spreadsheet: bool
) -> list[tuple[Line | None, Found]]:
    sections = [section for section in markup.sections(lines) if section.lines]
    if len(sections) > 5 * MOST_TABLES:
        raise _too_many_tables()
    found: list[tuple[Line | None, Found]] = []
    for section in sections:
        tables = grids.pipe_tables(section.lines)
        if not tables:
            grid = grids.delimited(section.lines, name, header, sure=spreadsheet)
            one_column = grid is None or all(not item.ends and not item.note for item in grid.items)
            tables = lists.read_list(section.lines, header) if one_column else []
            if grid and not any(table.items[0].ends for table in tables):
                tables = [grid]
        found += [(None if i else section.heading, t) for i, t in enumerate(tables) if t.items]
    # Beside tables that are plainly such, other text is only about them.
    plainly = [pair for pair in found if pair[1].labels or pair[1].items[0].ends]
    lists_too = [pair for pair in found if len(pair[1].items) > 1 and _is_list(pair[1])]
    if not plainly:
        return lists_too or found
    named = {id(each) for heading, each in lists_too if heading and markup.stated_in(heading)}
    kept = named | {id(each) for _, each in plainly}
    if not any(each.labels for _, each in plainly):
        kept |= {id(each) for heading, each in lists_too if heading}
    return [pair for pair in found if id(pair[1]) in kept]


def _is_list(found: Found) -> bool:
    """Two or three sentences under a heading of their own are an introduction."""
    return len(found.items) > 3 or not all(item.text.endswith(".") for item in found.items)


def _table(heading: Line | None, found: Found, name: str) -> RandomTable:
    near = [found.labels, *reversed(found.above[-3:]), heading]
    stated: list[Stated] = list(filter(None, map(markup.stated_in, filter(None, near))))
    die, rows = settle(found.items, stated)
    titles = [markup.title_in(line) for line in found.above[:3] if not line.text.endswith(".")]
    if heading:
        # A die in a title is dropped only where it is the table's own.
        own = markup.stated_in(heading)
        bare = own and own.written.lower().removeprefix("1") in (str(die), "d%")
        titles.insert(0, markup.title_in(heading) if bare else markup.plain(heading.text))
    titles = [title for title in titles if not _NO_TITLE.fullmatch(title)]
    column = "" if _NO_TITLE.fullmatch(found.name) else found.name
    title = next(filter(None, (*titles, name, column)), "")
    return RandomTable(title[:200], die, rows, found.guessed, found.items[0].ends is None)
