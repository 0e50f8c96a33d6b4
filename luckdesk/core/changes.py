"""What differs between two states of a character, in the words of their game."""

from typing import Any

from luckdesk.core.fields import Number, Text
from luckdesk.core.game import Game
from luckdesk.core.house_rules import Rules
from luckdesk.core.journal import Change
from luckdesk.core.rows import Rows
from luckdesk.core.values import Hero


def changes_between(game: Game[Any], before: Hero, after: Hero, rules: Rules) -> tuple[Change, ...]:
    """The values that differ, meters first. Derived ones are left out, but for the status."""
    if before == after:
        return ()
    first = [meter.key for meter in game.meters(after, rules)]
    changes = []
    for key in dict.fromkeys([*first, *game.values]):
        value = game.values[key]
        field = value.field
        old, new = value.read(before, rules), value.read(after, rules)
        if old == new or (value.write is None and key != "status"):
            continue
        if isinstance(field, Rows) or (isinstance(field, Text) and field.lines):
            old = new = ""  # Too long to repeat in every entry.
        elif not isinstance(field, Number) or None in (old, new):
            old, new = field.show(old), field.show(new)
        changes.append(Change(key, field.label, old, new))
    return tuple(changes)
