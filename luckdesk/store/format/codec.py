"""Characters and parties to the bytes of their files, and back."""

import re
from datetime import datetime
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.character import Character, new_id
from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.journal import states
from luckdesk.core.journal.deltas import Delta, deltas_between
from luckdesk.core.party import Party
from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.fields import Number, Text
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import either, folded, quoted, tr
from luckdesk.games import GAMES, HOUSE_RULES, game_by, game_of, shipped_rules
from luckdesk.store.format import json_text, migration, unknown
from luckdesk.store.format.envelope import (
    FORMAT,
    LARGEST_FILE,
    Opened,
    TooNew,
    Unreadable,
    seal,
    unseal,
)

__all__ = [
    "FORMAT",
    "LARGEST_FILE",
    "PARTY_FIELDS",
    "PARTY_NAME",
    "TooNew",
    "Unreadable",
    "decode_character",
    "decode_party",
    "encode",
]

PARTY_NAME = Text(tr("A party's name"), needed=True)
PARTY_FIELDS = {"name": PARTY_NAME, "day": Number(tr("Day"), 1, 999_999_999)}
Shape = TypeVar("Shape", bound=Struct)


class Beside(Struct, frozen=True):
    """What a character's file holds beside their values and their journal."""

    players: list[Delta] | None = None  # From the true values to those that players know.
    moved_to: str = ""


def encode(document: Document[Any], saved: datetime | None = None) -> bytes:
    """The file of a character or a party."""
    values = msgspec.to_builtins(document.value)
    for each in (values, *values.get("fight", {}).get("foes", ())):
        for key in ("own", "rule", "games"):  # Only those who play by a rule file have these.
            if not each.get(key):
                each.pop(key, None)
    unknown.put_back(values, document.unknown)
    first = {key: values[key] for key in ("name", "game") if key in values}
    if document.known:
        values["players"] = deltas_between(document.value, document.known)
    if document.moved_to:
        values["moved_to"] = document.moved_to
    return seal(first | values, document.journal, saved)


def decode_character(data: bytes, *, spare_id: str = "") -> Document[AnyCharacter]:
    """Raises Unreadable. A file without an id gets `spare_id`, or else a new one."""
    opened = unseal(data)
    values = opened.values
    if "game" not in values:
        raise Unreadable(tr("It is not a character: it names no game."))
    if not isinstance(values.get("rule", ""), str):
        values = {**values, "rule": ""}
    named = folded(values["game"]) if isinstance(values["game"], str) else ""
    if not named or not (
        named in GAMES or {"rule", "own"} & values.keys() or named in shipped_rules()
    ):
        reason = tr(
            "This version of Luckdesk has no game called {game}: it knows {known}.",
            game=quoted(values["game"]),
            known=either([*GAMES, *shipped_rules()]),
        )
        raise opened.fault(reason, "game")
    game = game_by(named, values.get("rule", ""))
    identity = values.get("id") or spare_id or new_id()
    given = {"state": {}, **values, "game": game.id, "id": identity}
    shape: Any = Character
    hero = _checked(game, _typed(opened, given, shape[game.state]), opened)
    beside = _typed(opened, values, Beside) if opened.format > 1 else Beside()
    understood = msgspec.to_builtins(hero) | {
        key: values[key] for key in Beside.__struct_fields__ if key in values and opened.format > 1
    }
    document = Document(hero, opened.journal, unknown.set_aside(values, understood))
    if opened.format == 1:
        return migration.character_from_1(game, document)
    try:
        known = None if beside.players is None else states.changed(hero, beside.players)
        return replace(document, known=known and game.checked(known), moved_to=beside.moved_to)
    except Refused:
        raise opened.fault(tr("What it says the players know does not fit."), "players") from None


def decode_party(data: bytes) -> Document[Party]:
    """Raises Unreadable."""
    opened = unseal(data)
    given = (
        migration.party_values_from_1(opened.values) if opened.format == 1 else dict(opened.values)
    )
    if isinstance(rules := given.get("rules"), dict):
        # A pool that the party holds is named "game.pool".
        given["rules"] = {k: v for k, v in rules.items() if "." in k and type(v) is int}
        for key in (key for key in rules if "." not in key and key in HOUSE_RULES):
            try:
                given["rules"][key] = HOUSE_RULES[key].of(rules)
            except Refused as refusal:
                raise opened.fault(str(refusal), "rules", key) from None
    party = _typed(opened, given, Party)
    for key, field in PARTY_FIELDS.items():
        try:
            party = replace(party, **{key: field.parse(getattr(party, key))})
        except Refused as refusal:
            raise opened.fault(str(refusal), key) from None
    for place, foe in enumerate(party.fight.foes):
        try:
            if foe.game not in GAMES and not foe.rule:
                raise Refused(tr("There is no game {typed}.", typed=quoted(foe.game)))
            game_of(foe).checked(foe)
        except (Refused, KeyError) as refusal:
            raise opened.fault(str(refusal), "fight", "foes", place) from None
    extras = unknown.set_aside(opened.values, msgspec.to_builtins(party))
    journal = (
        migration.party_journal_from_1(opened.journal) if opened.format == 1 else opened.journal
    )
    return Document(party, journal, extras)


def _typed(opened: Opened, given: dict[str, Any], shape: type[Shape]) -> Shape:
    try:
        # Not strict, so that a number typed in quotes is still a number.
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$")
        place = json_text.place_named(path.rstrip("`"))
        raise opened.fault(_in_words(fault, place), *place) from None


def _in_words(fault: str, place: json_text.Place) -> str:
    if missing := re.match("Object missing required field `(.*)`", fault):
        return tr("The key {key} is missing.", key=quoted(missing[1]))
    key = quoted(next((step for step in reversed(place) if isinstance(step, str)), ""))
    kinds = {
        "int": tr("a whole number"),
        "str": tr("text in quotes"),
        "bool": tr("true or false"),
        "array": tr("a list in square brackets"),
        "object": tr("an object in braces"),
    }
    expected = re.match(r"Expected `(\w+)(?: \| null)?`, got", fault)
    if not expected or expected[1] not in kinds:
        return tr("{key} has a value that it cannot take.", key=key)
    if place and isinstance(place[-1], int):
        return tr("Each item of {key} must be {kind}.", key=key, kind=kinds[expected[1]])
    return tr("{key} must be {kind}.", key=key, kind=kinds[expected[1]])


def _checked(game: Game[Any], hero: AnyCharacter, opened: Opened) -> AnyCharacter:
    try:
        return game.checked(hero)
    except Refused as refusal:
        raise opened.fault(str(refusal), *_refused_place(game, hero)) from None


def _refused_place(game: Game[Any], hero: AnyCharacter) -> json_text.Place:
    """Where the first value that is out of its range stands in the file."""
    own = game.state.__struct_encode_fields__
    for key, value in game.values.items():
        if value.write is None:
            continue
        place: json_text.Place = ("state", key) if key in own else (key,)
        stored, at = value.read(hero, {}), place
        try:
            for index, row in enumerate(stored if key in game.lists else ()):
                at = (*place, index)
                game.lists[key].parse_row(row)
            at = place
            value.field.parse(stored)
        except Refused:
            return at
    return ()
