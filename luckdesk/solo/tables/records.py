"""The tables in JSON or YAML. The keys are those of Foundry, Datasworn and people's own files."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.words import tr
from luckdesk.solo.tables.columns import is_roll_label, labelled_table
from luckdesk.solo.tables.documents import Value
from luckdesk.solo.tables.foreign import unknown_link, without_enrichers
from luckdesk.solo.tables.lists import numbered_items
from luckdesk.solo.tables.markup import MOST_COLUMNS, Cells, Found, plain, visible
from luckdesk.solo.tables.numbering import Item, Stated, ends_of
from luckdesk.solo.tables.table import MOST_CELLS, MOST_ROWS, MOST_TABLES

Record = dict[str, Value]

_ROWS = re.compile(r"(?:\w+ )?(?:entries|results|rows|rolls|table|options|values)")
_TITLE = re.compile(r"(?:table |oracle )?(?:name|title|label)")
_DIE = re.compile(r"(?:oracle |roll )?(?:die|dice|formula|roll)(?: type| string)?")
_ENTRY = ("result", "name", "title", "text", "entry text", "value", "content", "description")
_RANGE_KEYS = ("range", "entry range", "roll", "min", "min roll", "floor", "start")
_ABOUT = re.compile("info|meta|metadata")
_ID = re.compile("(?=.+[A-Z0-9])[A-Za-z0-9]{16}")
# What a program keeps for itself.
_PRIVATE = re.compile(
    r"_.*|\$.*|(?:.* )?(?:uu)?id|img|icon|color|type|drawn|flags|tags|sort|source|metadata|meta"
    r"|info|(?:document )?collection|suggestions|oracle rolls|template|i18n|embed table"
)


class _About(Struct, frozen=True):
    """What a mapping says of the lists in it."""

    title: str = ""
    die: str = ""


def tables_in(documents: list[Value]) -> list[Found]:
    """At most one past the limit."""
    _link_tables([each for each in documents if isinstance(each, dict) and "results" in each])
    found = (each for document in documents for each in _within(document, "", _About(), top=True))
    return list(islice(found, MOST_TABLES + 1))


def _link_tables(pack: list[Record]) -> None:
    """In one of Foundry's packs, a result that is another of its tables names only the pack."""
    names = {str(table.get("name")) for table in pack}
    for result in (each for table in pack for each in table["results"] if isinstance(each, dict)):
        linked = result.get("collection") or result.get("documentCollection")
        if linked and str(result.get("text")) in names:
            result["collection"] = "RollTable"


def _words(key: str) -> str:
    """minRoll and min_roll are "min roll"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)_", " ", key[:100]).lower()


def _within(value: Value, key: str, owner: _About, *, top: bool) -> Iterator[Found]:
    """`top` is whether all that leads here is a name, so that any list here is a table."""
    if isinstance(value, str) or not value:
        return
    MOST_ROWS.check(len(value))
    expected = top or bool(_ROWS.fullmatch(_words(key)))
    if isinstance(value, dict) and _is_keyed(value):
        about = {k: v for k, v in value.items() if _is_about(k)}
        owner, key = (_about(key, about), "rows") if about else (owner, key)
        value = [{k: v} for k, v in value.items() if k not in about] if expected else []
    if isinstance(value, dict):
        public = {k: v for k, v in value.items() if not _PRIVATE.fullmatch(_words(k)) or top}
        public = {k: v for k, v in public.items() if not _ABOUT.fullmatch(k)}
        texts = [k for k, v in public.items() if isinstance(v, str)]
        named = all(_TITLE.fullmatch(_words(k)) or k == "description" for k in texts)
        # With settings of its own it is some program's file, and its lists may mean anything.
        keyed = any(_ROWS.fullmatch(_words(k)) or _ABOUT.fullmatch(k) for k in value)
        names = top and named and not keyed
        said = _about(key, value)
        for inner, each in public.items():
            yield from _within(each, inner, said, top=names)
        return
    records = [each for each in value if isinstance(each, dict)]
    numbered = any(map(_is_numbered, records[:3]))
    if top and key and any(len(r) > 1 or "name" in r for r in records):
        expected = "weight" in records[0]  # Or else it may be anything: a character's items.
    if not numbered and any(_holds_rows(record) for record in records):
        for record in records:
            yield from _within(record, key, _About(), top=False)
    elif (expected or numbered) and (found := _table(value)):
        yield _titled(found, key, owner)


def _is_keyed(record: Record) -> bool:
    """As in {"1-3": "Rats"}."""
    keys = [key for key in record if not _is_about(key)]
    return 2 * sum(bool(ends_of(key)) for key in keys) > len(keys)


def _is_about(key: str) -> bool:
    return key == "description" or any(each.fullmatch(_words(key)) for each in (_TITLE, _DIE))


def _is_numbered(record: Record) -> bool:
    keys = set(map(_words, record))
    rolled = any(ends_of(_text(v)) for k, v in record.items() if is_roll_label(_words(k)))
    return rolled and not keys.isdisjoint(_ENTRY) and not keys.isdisjoint(_RANGE_KEYS)


def _holds_rows(record: Record) -> bool:
    lists = (key for key, value in record.items() if not isinstance(value, str))
    return any(_ROWS.fullmatch(_words(key)) or key in ("tables", "Oracles") for key in lists)


def _about(key: str, owner: Record) -> _About:
    inner = (v for k, v in owner.items() if _ABOUT.fullmatch(k) and isinstance(v, dict))
    pairs = (pair for each in (owner, *inner) for pair in each.items())
    texts = [(_words(k), v) for k, v in pairs if isinstance(v, str) and v]
    title = next((v for k, v in texts if _TITLE.fullmatch(k)), key)
    return _About(
        title, next((v for k, v in texts if _DIE.fullmatch(k) and re.search("[0-9%]", v)), "")
    )


def _titled(found: Found, key: str, owner: _About) -> Found:
    title, die = owner.title if _ROWS.fullmatch(_words(key)) or key == "items" else key, owner.die
    stated = Stated(0, f"d{die}" if die.isdigit() else die, firm=True) if die else None
    return replace(found, title=_clean(title), stated=stated, labels=None, name="")


def _table(rows: list[Value]) -> Found | None:
    if all(isinstance(row, str) for row in rows):
        texts = [_text(row) for row in rows]
        if all(_ID.fullmatch(text) for text in texts):
            fault = tr("this is the id of a result in another file: export the table from Foundry.")
            return Found([Item(0, texts[0], fault=fault)])
        return Found(numbered_items(texts) or [Item(0, text) for text in texts])
    records = list(map(_record, rows))
    if all("drawn" in record and "range" in record for record in records):
        return Found(_foundry(records))
    used = dict.fromkeys(key for record in records for key, value in record.items() if value)
    keys = [key for key in used if not _PRIVATE.fullmatch(key)][:MOST_COLUMNS]
    keys.sort(key=lambda key: _ENTRY.index(key) if key in _ENTRY else len(_ENTRY))
    MOST_CELLS.check(len(keys) * len(records))
    cells = [Cells(0, [_text(record.get(key, "")) for key in keys]) for record in records]
    labels = ["" if key.isdigit() else _clean(key.capitalize()) for key in keys]
    return labelled_table(cells, Cells(0, labels))


def _record(row: Value) -> Record:
    if isinstance(row, str):
        return {"result": row}
    if isinstance(row, list):
        return {str(place): cell for place, cell in enumerate(row)}
    if len(row) == 1:
        ((key, value),) = row.items()
        if ends_of(key):
            inner = _record(value) if isinstance(value, dict) else {"result": value}
            return {**inner, "roll": key}
        if _words(key) not in _ENTRY:  # To YAML, "- Rats: hungry" is a mapping.
            return {"result": f"{key}: {_text(value)}".removesuffix(": ")}
    return {_words(key): value for key, value in row.items()}


def _foundry(records: list[Record]) -> list[Item]:
    """Foundry draws every result of a range, and since version 13 each has a name and a text."""
    drawn: dict[str, list[str]] = {}
    for record in records:
        name = _text(record.get("name") or record.get("text", ""))
        source = (record.get(k, "") for k in ("collection", "document collection", "document uuid"))
        if any("RollTable" in each for each in source):
            name = f"[[{name}]]"
        text = ": ".join(filter(None, (name, _text(record.get("description", "")))))
        drawn.setdefault(_text(record["range"]), []).append(text)
    items = [Item(0, "; ".join(texts), ends_of(span)) for span, texts in drawn.items()]
    fault = tr("this result is only a link, and the file does not say to what.")
    return [replace(i, text="", fault=fault) if i.text == unknown_link() else i for i in items]


def _text(value: Value) -> str:
    if isinstance(value, str):
        return _clean(value)
    parts = [_text(each) for each in (value.values() if isinstance(value, dict) else value)]
    if len(parts) == 2 and all(re.fullmatch("-?[0-9]{1,7}", part) for part in parts):
        return " to ".join(sorted(parts, key=int) if isinstance(value, dict) else parts)
    return ", ".join(filter(None, parts))


def _clean(text: str) -> str:
    return plain(visible(without_enrichers(text)))
