"""From a file, whatever it is called, to the characters in it."""

import codecs
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZipFile

from msgspec import Struct

from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.party import Party
from luckdesk.core.rules.game import Game
from luckdesk.core.text import decode_text, encoding_of, unfenced
from luckdesk.core.words import quoted, together, tr
from luckdesk.exchange import (
    archives,
    beyond,
    blocks,
    fantasy_grounds,
    fight_club,
    foundry,
    grids,
    labelled,
    loose,
    pcgen,
    roll20,
    statblock,
    strangers,
    xml_tree,
)
from luckdesk.exchange.found import MOST_CHARACTERS, Found
from luckdesk.exchange.roster import Roster
from luckdesk.store.folder import files
from luckdesk.store.folder.names import PARTY_FILE
from luckdesk.store.folder.problems import shown
from luckdesk.store.format import codec, envelope
from luckdesk.store.format.json_text import next_level

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\ufffd]")
# Perhaps after a comment, which JSON does not allow but people write.
_JSON = re.compile(
    r"((?:\s++|(?://|#)[^\r\n]*+|/\*.{0,999}?\*/)*+)"
    r"""(?:\{\s*+(?:["'}/]|\w++\s*+:|$)|\[\s*[\[\]{"])""",
    re.S,
)
_MARKUP = re.compile(r"\s*+<(?:\?xml|!--|!doctype|[a-z][\w:.-]*+(?:\s[^<>]*+)?>\s*+(?:<|$))", re.I)
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|body|table)\b", re.I)
_DECLARED = re.compile(rb"<\?xml [^>]{0,99}encoding=.(?i:iso-8859-1|windows-1252)\b")
_OURS = re.compile(r'\s*\{\s*"format": [0-9]+,\s*(?:"saved": ".*",\s*)?"name": "[^\n]*",\s*"game":')
_WRAPPING = 4  # How deep in a file's own objects and lists a character is looked for.


class Source(Struct, kw_only=True):
    """A file that has been read: its characters, or else the roster that holds them."""

    name: str = ""
    format: str
    found: list[Found] = []
    roster: Roster | None = None
    sheets: list[grids.Grid] = []  # All that the roster could have been read from.
    party: Document[Party] | None = None
    guesses: list[str] = []
    data: bytes = b""  # Of a text file, to read again in another encoding.
    encoding: str = ""  # Empty where there is no choice.
    stat_blocks: str = ""  # The text, if it could as well be added to the fight.

    def read(
        self, games: Mapping[str, Game[Any]], chosen: Game[Any] | None
    ) -> tuple[list[Found], list[str]]:
        """The characters, and what was guessed about the whole."""
        if self.roster is None:
            return self.found, self.guesses
        self.roster.adapt(games, chosen)
        found, guesses = self.roster.read()
        others = [quoted(grid.sheet) for grid in self.sheets if grid is not self.roster.grid]
        if others:
            sheet = quoted(self.roster.grid.sheet)
            guesses.append(
                tr(
                    "The sheet {sheet} was read, not {others}.",
                    sheet=sheet,
                    others=together(others),
                )
            )
        return found, guesses


def read_file(path: Path, encoding: str = "") -> Source:
    with _naming(name := shown(path) or str(path)):
        data = files.read_limited(path)
    return read_bytes(data, name, encoding)


def read_bytes(data: bytes, name: str, encoding: str = "") -> Source:
    """Raises Refused, with a sentence that names the file and the cause."""
    with _naming(name):
        if len(data) > codec.LARGEST_FILE:
            raise envelope.too_large()
        zipped = data.startswith((b"PK\3\4", b"PK\5\6"))
        source = _zipped(data) if zipped else _plain(data, encoding)
        if source.found and all(one.foreign for one in source.found):
            raise Refused(source.found[0].foreign)
    source.name = name
    return source


def read_text(text: str, name: str) -> Source:
    source = read_bytes(text.encode(errors="replace"), name, "utf-8")
    source.encoding = ""
    return source


def is_roster(path: Path) -> bool:
    """Whether a file holds a party or a stat block, rather than some other table."""
    with suppress(Refused):
        roster = (source := read_file(path)).roster
        return bool(source.stat_blocks or (roster and roster.named and roster.score > 2))
    return False


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except codec.Unreadable as fault:
        raise Refused(fault.naming(name)) from None
    except Refused as refusal:
        raise Refused(codec.Unreadable(str(refusal)).naming(name)) from None


def _plain(data: bytes, encoding: str = "") -> Source:
    if data.startswith(_OLD_OFFICE):
        raise Refused(tr("It is an old or locked Office file: save it as .xlsx or CSV."))
    strangers.check_signature(data)
    if not encoding and (encoding := encoding_of(data)) != "utf-8" and _DECLARED.match(data):
        encoding = "cp1252"
    source = _text(decode_text(data, encoding))
    if not any(one.document for one in source.found):
        source.data, source.encoding = data, codecs.lookup(encoding).name.removesuffix("-sig")
    return source


def _text(text: str) -> Source:
    text = unfenced(text)
    if not text.strip():
        raise Refused(tr("It is empty."))
    if opening := _JSON.match(text):
        return _json("\n" * opening[1].count("\n") + text[opening.end(1) :])
    sample = text[:2_000]
    if _MARKUP.match(sample):
        return _xml(text.lstrip())
    if pcgen.recognises(text):
        return Source(format=tr("PCGen"), found=[pcgen.read(text)])
    if len(_CONTROLS.findall(sample)) > 2 + len(sample) // 20:
        raise strangers.unknown()
    source = _rosters([grids.from_text(text)])
    named = source.roster and source.roster.surely_named
    if not named and statblock.read_all(text[: statblock.LONGEST]):
        found = list(map(blocks.character, statblock.read_all(text)))
        return Source(format=tr("Stat block"), found=found, stat_blocks=text)
    return source


def _rosters(sheets: list[grids.Grid]) -> Source:
    if not any(grid.rows for grid in sheets):
        raise Refused(tr("It is empty."))
    sheets = [labelled.as_roster(grid) or grid for grid in sheets]
    best = max(sheets, key=lambda grid: grid.score)
    roster = Roster(best, turned=False if best.labelled else None)
    title = tr("Character sheet") if best.labelled else tr("Spreadsheet")
    return Source(format=title, roster=roster, sheets=sheets)


def _xml(text: str) -> Source:
    if _WEB_PAGE.search(text[:300]):
        raise strangers.web_page()
    root = xml_tree.decode(text)
    formats = {fight_club: tr("Fight Club"), fantasy_grounds: tr("Fantasy Grounds")}
    for reader, title in formats.items():
        if held := reader.characters(root):
            return _read_each(held, reader.read, title)
    raise strangers.of_xml(root)


def _read_each(characters: list[Any], read: Callable[[Any], Found], title: str) -> Source:
    MOST_CHARACTERS.check(len(characters))
    return Source(format=title, found=list(map(read, characters)))


def _json(text: str) -> Source:
    try:
        value = None if _OURS.match(text) else loose.decode(text)
    except ValueError:
        value = None
    if value is None or (isinstance(value, dict) and "format" in value and "game" in value):
        document = codec.decode_character(text.encode())  # It says on which line JSON is broken.
        return Source(format=tr("Luckdesk"), found=[Found(document=document)])
    formats = {foundry: tr("Foundry VTT"), roll20: tr("Roll20"), beyond: tr("D&D Beyond")}
    level: list[Any] = [value]
    for _ in range(_WRAPPING):
        for reader, title in formats.items():
            if held := list(filter(reader.recognises, loose.objects(level))):
                return _read_each(held, reader.read, title)
        level = next_level(level)
    if isinstance(value, dict) and "format" in value and "members" in value:
        raise Refused(tr("It is a party's own file, without its characters: zip the whole folder."))
    if isinstance(value, dict) and "format" in value:
        codec.decode_character(text.encode())  # It may be from a newer version.
    raise strangers.of_json(value)


def _zipped(data: bytes) -> Source:
    with archives.opened(data) as archive:
        names = archive.namelist()
        if "content.xml" in names:
            raise Refused(tr("It is an OpenDocument file: save it as .xlsx or CSV."))
        if "[Content_Types].xml" not in names:
            return _bundle(archive)
    if not any(name.startswith("xl/") for name in names):
        raise strangers.unknown()
    with archives.opened(data, archives.LARGEST_PART):
        return _rosters(grids.from_workbook(data))


def _bundle(archive: ZipFile) -> Source:
    """An exported party, a party's folder zipped by hand, or any character files together."""
    paths = {
        member: path
        for member in archive.infolist()
        if (path := PurePosixPath(member.filename.replace("\\", "/"))).suffix.lower()
        in (".json", ".pcg", ".xml")
        and not path.name.startswith(".")
    }
    homes = {path.parent for path in paths.values() if path.name == PARTY_FILE}
    if len(homes) > 1:
        raise Refused(tr("It holds several parties: zip one party's folder at a time."))
    source = Source(format=tr("Luckdesk party") if homes else tr("Zip"))
    for member, path in paths.items():
        if homes and path.parent not in homes:  # Its trash and backups.
            continue
        name, data = quoted(path.name)[1:-1], archives.unpacked(archive, member)
        if path.name == PARTY_FILE:
            try:
                source.party = codec.decode_party(data)
            except codec.Unreadable as fault:
                source.guesses.append(fault.naming(name))
            continue
        try:
            found = _plain(data).found or [Found(fault=str(strangers.unknown()))]
        except Refused as refusal:
            found = [Found(fault=str(refusal))]
        for one in found:
            one.place = name
        source.found += found
        MOST_CHARACTERS.check(len(source.found))
    if not source.found and not source.party:
        raise Refused(tr("It holds no character files."))
    order = {key: n for n, key in enumerate(source.party.value.members)} if source.party else {}
    source.found.sort(
        key=lambda f: order.get(f.document.value.id if f.document else "", len(order))
    )
    return source
