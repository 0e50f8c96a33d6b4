import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.limits import Limit
from luckdesk.exchange import archives
from luckdesk.exchange.reading import read_file
from luckdesk.games import GAMES
from luckdesk.store.format import codec


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


ANN = codec.encode(Document(GAMES["d20"].blank("a1", "Ann")))
REFUSED = {
    "is empty": b" \r\n",
    "not a Luckdesk, CSV": bytes(range(256)),
    "PCGen, Foundry or Roll20": b'{"name": "package", "version": 3}',
    "at line 3": b'{\n"name": "Ann"\n"system": {}}',
    "limit of 100 levels": b"[" * 101 + b"]" * 101,
    "nested deeper": b"[" * 100_000,
    "newer version": ANN.replace(b'"format": 2', b'"format": 7'),
    "zip the whole folder": b'{"format": 1, "name": "Us", "members": []}',
    "old or locked Office file": b"\xd0\xcf\x11\xe0" + bytes(100),
    "OpenDocument": zipped({"content.xml": ""}),
    "damaged or incomplete zip": zipped({"Ann.json": ANN})[:-30],
    "damaged or incomplete workbook": zipped({"[Content_Types].xml": "<", "xl/workbook.xml": ""}),
    "no character files": zipped({"readme.txt": "Hello"}),
    "several parties": zipped({"a/party.json": "", "b/party.json": ""}),
    "unusual way": zipped({"Ann.json": ANN}, zipfile.ZIP_BZIP2),
    "XML that begins with “<font>”": b"<font>\n<characters/></font>",
    "XML is broken at line 2": b"<pc>\n<character></pc>",
    "declares entities": b'<!DOCTYPE pc [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><pc>&b;</pc>',
    "nested deeper than the limit": b"<a>" * 101,
    "limit of 2,000,000 tags": b"<a>" + b"<b/>" * 2_000_000,
    "Fight Club compendium": b"<compendium><spell/></compendium>",
    "rules other than 5E": b'<root version="4"><character><name>A</name></character></root>',
    "other than 5E, 3.5E and Pathfinder 1e": b'<root version="4"><character><ac><totals><general/>'
    b"</totals></ac><saves><fortitude><total/><proflevel/></fortitude></saves></character></root>",
    "a web page": b"<!DOCTYPE html><html><p>Name,Str",
    "a PDF": b"%PDF-1.7",
    "list of plain values": b'["Ann", "Bo"]',
    "roll table": b'{"name": "Omens", "formula": "1d4", "results": []}',
    "does not read: “CoC7”": b'{"name": "A", "token": {}, "data": {"x": 1}, '
    b'"flags": {"exportSource": {"system": "CoC7"}}}',
    "sheet that Luckdesk does not know": b'{"attribs": [{"name": "sanity", "current": 50}]}',
    "limit of 5,000 items": b'{"name": "A", "token": {}, "data": {"x": 1}, "_stats": '
    b'{"systemId": "ose"}, "items": [' + b"{}," * 5_000 + b"{}]}",
    "limit of 100,000 lines": b"PCGVERSION:2.0" + b"\nA:b" * 100_000,
    "at most 20,000 letters": b"Rat: AC 7, HD 1\n" + b"It bites. " * 2_000,
    "limit of 5,100 columns": b"Name" + b",Str" * 6_000,
    "limit of 2,000,000 letters": b"Name,Gear\nAnn," + b"(x" * 1_000_001,
    "limit of 1,000,000 objects": b"[" + b"{}," * 1_000_000 + b"{}]",
    "limit of 5,000,000 cells": b"Name,Str\n" + b"," * 5_000_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(preview, cause):
    with pytest.raises(Refused, match=f"^the file cannot be read.*{cause}"):
        preview(REFUSED[cause])


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(codec.LARGEST_FILE + 1)
    with pytest.raises(Refused, match=r"huge\.csv cannot be read\. It is larger than .* 100 MB"):
        read_file(tmp_path / "huge.csv")


def _stating(size, packed):
    """A zip of one file, whose list of files gives it another size."""
    at = packed.rindex(b"PK\1\2") + 24
    return packed[:at] + size.to_bytes(4, "little") + packed[at + 4 :]


def test_a_zip_cannot_unpack_without_bound(preview, monkeypatch):
    packed = zipped({"Ann.json": ANN + b" " * 1_000_000})
    with pytest.raises(Refused, match="unpacks to more than the limit of 100 MB"):
        preview(_stating(2**31, packed))
    with pytest.raises(Refused, match="damaged"):
        preview(_stating(len(ANN), packed))
    monkeypatch.setattr(archives, "MOST_FILES", Limit(2, archives.MOST_FILES.sentence))
    with pytest.raises(Refused, match="limit of 2 files"):
        preview(zipped(dict.fromkeys("abc", "")))


def test_the_names_in_a_zip_never_reach_the_disk(run, tmp_path):
    (tmp_path / "in.zip").write_bytes(zipped({"../../../Out.json": ANN, "/tmp/b.json": "{"}))
    printed = run(f"import '{tmp_path / 'in.zip'}'")
    assert printed["problems"][0].startswith("b.json cannot be imported.")
    written = {path.name for path in tmp_path.rglob("*.json") if path.parent.name != "undo"}
    assert written == {"party.json", "Ann.luckdesk.json"}


def survives(preview, data, game):
    """A result that can be shown and saved, or a refusal."""
    with suppress(Refused):
        plan = preview(data, game)
        "".join([*plan.problems(), *plan.guesses(), *plan.left_out()]).encode()
        for each in plan.coming:
            saved = codec.encode(Document(each.hero))
            try:
                assert codec.decode_character(saved).value == each.hero
            except Refused as refusal:
                pytest.fail(str(refusal))


GAME = st.sampled_from([None, *GAMES])
ODD = st.sampled_from(
    ["", "-", "0", "-1", "18/00", "1/2/3", "18(²)", "1e99", "9" * 5000, '"', "[", "[{}]", "npc"]
) | st.text(max_size=8)
HEADINGS = ["Name", "Game", "Str", "HP", "Luck", "Level", "XP", "Gear", "Kind", "Class", "state"]


@settings(max_examples=150)
@given(st.permutations(HEADINGS), st.lists(st.lists(ODD, max_size=6), max_size=4), GAME)
def test_any_roster(preview, headings, rows, game):
    lines = [["Name", *headings[:5]], *([f"H{n}", *row] for n, row in enumerate(rows))]
    survives(preview, "\n".join(map(",".join, lines)), game)


@settings(max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 1100), st.integers(0, 9), ODD), max_size=6), GAME)
def test_any_damage_to_a_pcgen_file(preview, files, edits, game):
    text = (files / "tamsin.pcg").read_text()
    for start, length, new in edits:
        text = text[:start] + new + text[start + length :]
    survives(preview, text, game)


WRITTEN = [
    "Name:,Ann,,Level:,3\nClass:,Thief\nStrength,9,,HP,11 (8 + 3)\nGear\nRope\nName:,Bo",
    "Name,Stats,Fort/Ref/Will\nAnn,Str 18/76 Dex 12 Con 15,+1/+2/+3",
    "Eel: AC 6 [13], HD 3+1, Att 2 × bite (2-8), THAC0 16, SV D12 W13 P14 B15 S16, ML 8; F5",
]


@settings(max_examples=150)
@given(st.data(), GAME)
def test_any_damage_to_xml_a_sheet_or_a_stat_block(preview, files, data, game):
    text = data.draw(
        st.sampled_from(WRITTEN + [f.read_text() for f in sorted(files.glob("*.xml"))])
    )
    pieces = re.split(r"([<>,\n ])", text)
    for place, new in data.draw(
        st.lists(st.tuples(st.integers(0, len(pieces) - 1), ODD), max_size=3)
    ):
        pieces[place] = new
    survives(preview, "".join(pieces), game)


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


@settings(max_examples=200)
@given(st.data(), GAME)
def test_any_value_anywhere_in_foreign_json(preview, files, data, game):
    actor = json.loads(data.draw(st.sampled_from(sorted(files.glob("*.json")))).read_bytes())
    odd = ODD | st.sampled_from([None, True, 10**30, float("nan"), "\ud800", [], [{}], {}])
    for holder, key in data.draw(st.lists(st.sampled_from(list(_places(actor))), max_size=5)):
        holder[key] = data.draw(odd)
    survives(preview, json.dumps(actor), game)
