"""What differs between two states of a character, in the words of their game."""

from collections.abc import Sequence
from typing import Any

from luckdesk.core.journal.entries import Change
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.fields import Number, Text
from luckdesk.core.sheet.rows import Row, Rows
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import number, tr

_MOST_NAMED = 3


def changes_between(
    game: Game[Any], before: AnyCharacter, after: AnyCharacter, rules: Rules
) -> tuple[Change, ...]:
    """The values that differ, meters first. Derived ones are left out, but for the status."""
    if before == after:
        return ()
    first = [meter.key for meter in game.meters(after, rules)]
    changes = []
    for key in dict.fromkeys([*first, *game.values]):
        value = game.values[key]
        if value.write is None and key != "status":
            continue
        field, old, new = value.field, value.read(before, rules), value.read(after, rules)
        if old == new:
            continue
        if isinstance(field, Rows):
            new, old = _list_edits(old, new, before, after), ""
        elif isinstance(field, Text) and field.lines:
            old = new = ""  # Too long to repeat in every entry.
        elif not isinstance(field, Number) or None in (old, new):
            old, new = field.show(old), field.show(new)
        changes.append(Change(key, field.label, old, new))
    return tuple(changes)


def _list_edits(
    old: Sequence[Row], new: Sequence[Row], before: AnyCharacter, after: AnyCharacter
) -> str:
    """Such as "added Rope; removed Torch", or "Arrows (9 → 8)". Empty for a new order alone."""
    was, now = ({row.name: row for row in rows} for rows in (old, new))
    added = _named([row.brief() for name, row in now.items() if name not in was])
    removed = _named([name for name in was if name not in now])
    differing = [name for name, row in now.items() if was.get(name, row) != row]
    counted = {
        name: f"{name} ({number(had[0])} → {number(has[0])})"
        for name in differing
        if (had := was[name].pips(before)) and (has := now[name].pips(after)) and had[0] != has[0]
    }
    changed = _named([name for name in differing if name not in counted])
    edits = (
        added and tr("added {names}", names=added),
        _named(list(counted.values())),
        changed and tr("changed {names}", names=changed),
        removed and tr("removed {names}", names=removed),
    )
    return "; ".join(filter(None, edits))


def _named(names: list[str]) -> str:
    first, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return tr("{names} and {n} more", names=first, n=more) if more > 0 else first
