"""Earlier states of a character or a party, found from the deltas in their journal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from luckdesk.core.character import Character
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe
from luckdesk.core.journal import deltas
from luckdesk.core.journal.entries import TAKE_BACK, Entry, Journal
from luckdesk.core.journal.merging import Manner, merged
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr

Subject = TypeVar("Subject", bound=Struct)
Reading = Callable[[Entry], Sequence[deltas.Delta]]


def true_deltas(entry: Entry) -> Sequence[deltas.Delta]:
    return entry.deltas


def known_deltas(entry: Entry) -> Sequence[deltas.Delta]:
    return () if entry.secret else (entry.players or entry).deltas


def rebuilt(like: Subject, data: Any) -> Subject:
    """A character, a foe or a party from plain data."""
    generic: Any = Character
    shape: Any = type(like)
    if isinstance(like, Character) and not isinstance(like, Foe):
        shape = generic[type(like.state)]
    try:
        subject: Subject = msgspec.convert(data, shape)
    except msgspec.ValidationError:
        raise Refused(tr("The journal no longer fits the sheet, so nothing is changed.")) from None
    return subject


def changed(subject: Subject, by: Iterable[deltas.Delta]) -> Subject:
    data = deltas.editable(subject)
    deltas.apply(data, by)
    return rebuilt(subject, data)


def since(entries: Journal, step: int) -> Iterator[Entry]:
    """The entries of later steps than `step`, newest first."""
    return takewhile(lambda entry: not 0 < entry.order[0] <= step, reversed(entries))


def before(subject: Subject, newest_first: Iterable[Entry], read: Reading = true_deltas) -> Subject:
    """As things stood without the latest entries."""
    return changed(subject, (d for entry in newest_first for d in deltas.backwards(read(entry))))


def around(
    subject: Subject, entries: Journal, step: int, read: Reading = true_deltas
) -> tuple[Subject, Subject]:
    """As things stood just before a step, and just after it.

    A correction's step begins by taking an entry back, which is no part of what it then did.
    """
    later = since(entries, step - 1)
    latest = [each for each in later if each.order[0] > step or each.action != TAKE_BACK]
    earlier = before(subject, latest, read)
    own = (entry for entry in reversed(latest) if entry.order[0] == step)
    return earlier, changed(earlier, (delta for entry in own for delta in read(entry)))


def carried(old: Subject, new: Subject, other: Subject, manner: Manner) -> Subject:
    """`other`, changed as `old` was to become `new`."""
    data = merged(deltas.plain(old), deltas.plain(new), deltas.plain(other), manner)
    return rebuilt(other, data)


def moved_alike(
    game: Game[Any], old: AnyCharacter, new: AnyCharacter, other: AnyCharacter, rules: Rules
) -> AnyCharacter:
    """`other`, changed by the same differences, within the usual limits."""
    hero = carried(old, new, other, "differences")
    if hero.hp_max < other.hp_max and hero.hp < 1 <= min(other.hp, new.hp):
        hero = hero.but(hp=1)  # Nobody dies of losing a level.
    return _limited(game, hero, new, other, rules)


def unlimited(
    subject: Subject, entries: Journal, step: int, read: Reading = true_deltas
) -> Subject:
    """If `step` has just taken something back, as that would have left things but for limits."""
    last = entries.last
    if not (last and last.action == TAKE_BACK and last.step == step):
        return subject
    was, became = around(subject, entries, last.target, read)
    return carried(became, was, before(subject, [last], read), "differences")


def with_the_rest(
    game: Game[Any], old: AnyCharacter, new: AnyCharacter, whole: AnyCharacter, rules: Rules
) -> AnyCharacter:
    """`new`, which a correction made of `old`, with what it lacks of the `unlimited` take-back.

    So a wound that has healed since is not dealt afresh by being corrected.
    """
    if whole == old:
        return new
    return _limited(game, carried(old, whole, new, "differences"), old, new, rules)


def _limited(
    game: Game[Any], hero: AnyCharacter, new: AnyCharacter, other: AnyCharacter, rules: Rules
) -> AnyCharacter:
    """Within the usual limits, or as far past them as `new` or `other` is."""
    for key, value in game.values.items():
        if value.write and isinstance(value.field, Number):
            with suppress(LookupError):  # It reads a table by a score that is yet to be mended.
                if type(figure := value.read(hero, rules)) is int:
                    low, high = value.field.low, value.field.high
                    hero = _within(game, hero, key, figure, low, high)
    tops = [limits_of(game, each, rules) for each in (new, other)]
    for key, (floor, maximum) in limits_of(game, hero, rules).items():
        figure = game.read(hero, key, rules)
        if type(figure) is not int:
            continue
        # Only what was put past a limit on purpose may be past it now.
        figures = [game.read(each, key, rules) for each in (new, other)]
        past = [n for n, top in zip(figures, tops, strict=True) if n > top.get(key, (0, n))[1]]
        low = min(floor, *figures) if floor else figure
        hero = _within(game, hero, key, figure, low, max([maximum, *past]))
    for key in game.lists.keys() & set(hero.state.__struct_fields__):
        rows, meant = (
            getattr(hero.state, key),
            (*getattr(new.state, key), *getattr(other.state, key)),
        )
        hero = hero.having(**{key: tuple(row if row in meant else row.refitted() for row in rows)})
    lasting = (each for each in hero.conditions if each.rounds is None or each.rounds > 0)
    return game.settle(hero.but(conditions=tuple(lasting)))


def limits_of(game: Game[Any], hero: AnyCharacter, rules: Rules) -> dict[str, tuple[int, int]]:
    """For each pool, where spending stops (0 for nowhere) and where recovery does."""
    pools = {pool: (0, game.read(hero, top, rules)) for pool, top in game.pools.items()}
    meters = game.meters(hero, rules)
    return pools | {meter.key: (meter.floor, meter.maximum) for meter in meters if meter.suffix}


def _within(
    game: Game[Any], hero: AnyCharacter, key: str, figure: int, low: int, high: int
) -> AnyCharacter:
    write, inside = game.values[key].write, min(high, max(figure, low))
    return write(hero, inside) if write and inside != figure else hero
