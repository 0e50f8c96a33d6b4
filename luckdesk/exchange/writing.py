"""A party as a spreadsheet, or as a zip of its files. `reading` takes both back."""

import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from luckdesk.core.document import Document
from luckdesk.core.party import Party
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.fields import Flag, declared_fields
from luckdesk.core.sheet.rows import Row, Rows
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.exchange import headers
from luckdesk.exchange.cells import guarded
from luckdesk.games import game_of
from luckdesk.store.folder.names import CHARACTER_SUFFIX, PARTY_FILE, disk_key, unclaimed
from luckdesk.store.format import codec


def party_csv(heroes: Sequence[AnyCharacter], rules: Rules) -> bytes:
    """UTF-8 with a mark, without which Excel takes it for the system's code page."""
    rows = [_cells(hero, rules) for hero in heroes]
    keys = dict.fromkeys(["name", headers.GAME, *(key for row in rows for key in row)])
    long = {"notes", headers.STATE, *(key for hero in heroes for key in game_of(hero).lists)}
    order = sorted(keys, key=long.__contains__)
    text = io.StringIO(newline="")
    csv.writer(text).writerow(order)
    for row in rows:
        cells = [guarded(row.get(key)) for key in order]
        # Only quotes keep a space at the start of a cell.
        indented = any(cell.startswith(" ") for cell in cells)
        csv.writer(text, quoting=csv.QUOTE_ALL if indented else csv.QUOTE_MINIMAL).writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def party_zip(party: Document[Party], members: Iterable[Document[AnyCharacter]]) -> bytes:
    """Its files are named afresh, since a folder may hold names that a zip cannot."""
    packed, taken = io.BytesIO(), set[str]()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(PARTY_FILE, codec.encode(party))
        for document in members:
            name = unclaimed(document.value.name, taken, CHARACTER_SUFFIX)
            taken.add(disk_key(name))
            archive.writestr(name, codec.encode(document))
    return packed.getvalue()


def _cells(hero: AnyCharacter, rules: Rules) -> dict[str, Any]:
    game = game_of(hero)
    held = {key: value.read(hero, rules) for key, value in game.values.items() if value.write}
    cells = {headers.GAME: game.id, **held}
    for key, value in held.items():
        field = game.values[key].field
        if isinstance(field, Flag):
            cells[key] = "yes" if value else "no"
        elif isinstance(field, Rows):
            usual = game.read(game.blank(), key, rules)
            cells[key] = _json(list(map(_line, value))) if value or usual else ""
    # What no value shows, such as a failed death save, and would not come back from them.
    shown, again = declared_fields(game.state), game.edited(game.blank(), held).state
    hidden = {
        name: getattr(hero.state, name)
        for name in game.state.__struct_fields__
        if name not in shown and getattr(hero.state, name) != getattr(again, name)
    }
    return cells | ({headers.STATE: _json(hidden)} if hidden else {})


def _line(row: Row) -> str | dict[str, Any]:
    """Without the columns that are as usual; only the name, if they all are."""
    usual = msgspec.structs.asdict(type(row)(""))
    cells = {key: cell for key, cell in msgspec.structs.asdict(row).items() if cell != usual[key]}
    return cells if len(cells) > 1 else row.name


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
