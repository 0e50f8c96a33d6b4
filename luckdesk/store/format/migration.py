"""From format 1, whose entries were words and had no ids, to format 2."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.journal.deltas import deltas_between
from luckdesk.core.journal.entries import (
    Entry,
    Journal,
    PlayersVersion,
    amended,
    step_at,
    unreadable,
)
from luckdesk.core.journal.secrets import PlayersRecord
from luckdesk.core.journal.states import limits_of
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.typed_over import from_format_1
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.values import AnyCharacter


class _Uncapped(Struct):
    """By value, the whole of a gain or cost that met a limit, which the players' may not have."""

    uncapped: dict[str, int] = {}


class _OldRecord(PlayersRecord, frozen=True):
    """These entries cannot be played again, but they say where a limit cut them short."""

    lines: Mapping[str, Raw] = {}  # By id.

    def _followed(
        self,
        known: AnyCharacter,
        earlier: Journal,
        entry: Entry,
        old: AnyCharacter,
        new: AnyCharacter,
    ) -> tuple[AnyCharacter, PlayersVersion]:
        game, rules = self.game, self.rules
        after, version = super()._followed(known, earlier, entry, old, new)
        whole: dict[str, int] = {}
        with suppress(KeyError, msgspec.DecodeError):
            whole = msgspec.json.decode(self.lines[entry.id], type=_Uncapped).uncapped
        daily = {meter.key for meter in game.meters(after, rules) if meter.daily}
        for key, value in game.values.items():
            if not (value.write and isinstance(value.field, Number)):
                continue
            if key in daily and entry.kind == "time":
                after = value.write(after, value.read(new, rules))
            elif key in whole:
                was, true = value.read(known, rules), value.read(new, rules)
                floor, top = limits_of(game, after, rules).get(key, (0, true))
                low = min(was, floor) if floor else value.field.low
                after = value.write(after, max(low, min(was + whole[key], max(was, top))))
        return game.settle(after), version


def character_from_1(game: Game[Any], document: Document[AnyCharacter]) -> Document[AnyCharacter]:
    """Each entry gets what deltas its words allow, and the players' figures follow from those."""
    document = replace(document, value=from_format_1(game, document.value))
    hero, lines, old = document.value, [], {}
    for line, entry, fields in reversed(list(_numbered(document.journal))):
        earlier = _before(game, hero, entry)
        if fields:
            fields |= {
                "deltas": deltas_between(earlier, hero),
                "incomplete": _says_too_little(entry),
            }
        lines.append(amended(line, **fields) if fields else line)
        hero, old[fields.get("id", "")] = earlier, line
    document = replace(document, journal=Journal(tuple(reversed(lines))))
    secrets = dict.fromkeys(document.journal.secrets(), True)
    return _OldRecord(game, {}, {}, lines=old).replayed(document, secrets) if secrets else document


def party_values_from_1(values: dict[str, Any]) -> dict[str, Any]:
    """A stay in the story ran from a time to a time, and now from a step to a step."""
    with suppress(LookupError, TypeError, AttributeError):  # The reader says what is wrong.
        for stay in values["solo"]["cast"]:
            stay |= {key: step_at(stay.get(key, "")) for key in ("joined", "left")}
    return dict(values)


def party_journal_from_1(journal: Journal) -> Journal:
    lines = []
    for line, entry, fields in _numbered(journal):
        changed = entry.kind in ("time", "override") or entry.action in ("thread", "person", "cast")
        lines.append(amended(line, **fields, incomplete=changed) if fields else line)
    return Journal(tuple(lines))


def _numbered(journal: Journal) -> Iterator[tuple[Raw, Entry, dict[str, Any]]]:
    """With an id from its time alone, so that every backup agrees on it, however it is worded."""
    step, seen = 0, Counter[str]()
    for line, entry in zip(journal.lines, journal, strict=True):
        if entry == unreadable(line):
            yield line, entry, {}
            continue
        mark = entry.at or entry.title
        seen[mark] += 1
        step = max(step + 1, step_at(entry.at))
        identity = f"e{step_at(entry.at):x}{zlib.crc32(f'{mark}{seen[mark]}'.encode()):08x}"
        yield line, entry, {"id": identity, "step": step}


def _says_too_little(entry: Entry) -> bool:
    """Only numbers were kept as they were. A status follows from hit points, where those moved."""
    keys = {change.key for change in entry.changes}
    worded = {change.key for change in entry.changes if not isinstance(change.before, int)}
    return entry.action in ("new", "import") or bool(
        worded - ({"status"} if "hp" in keys else set())
    )


def _before(game: Game[Any], hero: AnyCharacter, entry: Entry) -> AnyCharacter:
    was = {change.key: change for change in entry.changes}
    for key, value in game.values.items() if was else ():
        if key in was and value.write and key not in game.lists and key != "notes":
            with suppress(Refused):  # Edited by hand, or in another language.
                hero = value.write(hero, value.field.parse(was[key].before))
    return hero
