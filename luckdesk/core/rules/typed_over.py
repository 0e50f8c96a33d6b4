"""Moving worked-out figures between the tables and what was typed over them."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.fields import AUTO
from luckdesk.core.sheet.rows import Row
from luckdesk.core.sheet.values import AnyCharacter

# What a figure was in the first file format, where the file left it out.
_FORMAT_1_VALUES = {"ac": 10, "thac0": 20, "attack_bonus": 0}
_FORMAT_1_CELLS = {"bonus": 0, "chance": 0}


def table_figures(game: Game[Any], hero: AnyCharacter) -> dict[str, object]:
    """What to type to give every marked figure back to the tables; empty if there is none."""
    typed: dict[str, object] = {key: AUTO for key, work in game.worked.items() if work(hero).typed}
    for key in game.lists:
        rows = game.read(hero, key, {})
        freed = tuple(
            _freed(row, [column for column, cell in row.workings(hero).items() if cell.typed])
            for row in rows
        )
        if freed != rows:
            typed[key] = freed
    return typed


def keeping(game: Game[Any], hero: AnyCharacter, figures: Mapping[str, Any]) -> AnyCharacter:
    """With `figures` from elsewhere still showing, but typed over only where the tables differ."""
    for key, work in game.worked.items():
        if (figure := figures.get(key)) not in (None, ""):
            agrees = work(hero).by_table == figure
            hero = game.edited(hero, {key: AUTO if agrees else game.to_show(hero, key, figure)})
    for key in game.lists.keys() & figures.keys():
        rows = [
            _freed(
                row, [c for c, cell in row.workings(hero).items() if cell.total == cell.by_table]
            )
            for row in game.read(hero, key, {})
        ]
        hero = game.edited(hero, {key: rows})
    return hero


def from_format_1(game: Game[Any], hero: AnyCharacter) -> AnyCharacter:
    """A character from the first file format, with every number that they had."""
    figures: dict[str, Any] = {}
    for key in game.worked.keys() & game.stored.keys():
        typed = game.stored[key].read(hero, {})
        figures[key] = _FORMAT_1_VALUES.get(key) if typed is None else typed
    for key in game.lists:
        figures[key] = tuple(_as_it_was(row, hero) for row in game.stored[key].read(hero, {}))
    return keeping(game, game.edited(hero, {key: figures[key] for key in game.lists}), figures)


def _as_it_was(row: Row, hero: AnyCharacter) -> Row:
    cells = _FORMAT_1_CELLS.keys() & row.workings(hero).keys()
    row = replace(row, **{c: _FORMAT_1_CELLS[c] for c in cells if getattr(row, c) is None})
    # Nothing refilled by itself, and these uses may be a wand's charges.
    return replace(row, refill="never") if getattr(row, "refill", "") == "day" else row


def _freed(row: Row, columns: Iterable[str]) -> Row:
    blank = type(row)(row.name)
    return replace(row, **{column: getattr(blank, column) for column in columns})
