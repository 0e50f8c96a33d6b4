"""Rolling on a table, with the dice and the other tables that its entry calls for."""

import random
import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from luckdesk.core import dice
from luckdesk.core.errors import Refused
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.play import Throw
from luckdesk.core.words import number, quoted, tr
from luckdesk.solo.tables.entry_dice import DICE, GROUP, counts
from luckdesk.solo.tables.table import AnyTable, RandomTable, Row, named, usable

DEEPEST = 20
MOST_ROLLS = 200
LONGEST_RESULT = 20_000

_CALL = re.compile(
    rf"(?:(?<![\w.])(?P<times>{GROUP}(?:[-+][0-9]{{1,2}})?|[0-9]{{1,3}}))?"
    rf"\[\[(?P<table>[^\[\]]{{1,200}})\]\]|(?P<dice>{DICE})"
)
Finder = Callable[[str], AnyTable | None]


class Rolled(Struct, frozen=True):
    row: Row  # As it is written.
    text: str  # With its dice and other tables rolled.
    working: tuple[str, ...]  # Every roll that was made, the table's own first.


def roll_on(
    table: RandomTable, find: Finder, source: random.Random, rolled: Iterable[str] = ()
) -> Rolled:
    """`rolled` are real dice, in the order that they are called for; spare ones are refused."""
    roller = _Roller(find, source, list(rolled))
    row, text = roller.on(table, ())
    DiceSource(source, roller.rolled).refuse_spare_rolls()
    return Rolled(row, text, tuple(roller.working))


class _Roller:
    def __init__(self, find: Finder, source: random.Random, rolled: list[str]) -> None:
        self._find, self._source, self.rolled = find, source, rolled
        self.working: list[str] = []
        self._letters = 0

    def on(self, table: RandomTable, within: tuple[RandomTable, ...]) -> tuple[Row, str]:
        if len(within) > DEEPEST:
            raise Refused(_too_deep(table, within))
        die, real = table.die, bool(self.rolled)
        face = die.read(self.rolled.pop(0), table.totals) if real else die.roll(self._source)
        name = tr("{die} with no modifier", die=die) if table.totals and not real else die
        rolled = tr("{die}, rolled {face}", die=name, face=face)
        self._note(f"{table.title}: {rolled}" if within else rolled)
        row = table.row_at(face)
        text = table.whole(row)
        self._letters += len(text)
        if self._letters > LONGEST_RESULT:
            raise Refused(_too_deep(table, within) if table in within else _too_much())
        return row, _CALL.sub(lambda call: self._answer(call, (*within, table)), text)

    def _answer(self, call: re.Match[str], within: tuple[RandomTable, ...]) -> str:
        if call["dice"]:
            rolls = counts(call.string[: call.start()], call.string[call.end() :])
            return (rolls and self._dice(call["dice"])) or call[0]
        name, _, alias = map(str.strip, call["table"].partition("|"))
        times = call["times"] or ""
        if table := self._called(name, within[-1]):
            count = (times if times.isdigit() else self._dice(times)).replace(",", "")
            repeats = int(count) if count.isdigit() else int(not count)
            return ", ".join(self.on(table, within)[1] for _ in range(repeats))
        if total := self._dice(name):  # [[2d6]], as virtual tabletops write a roll.
            return times + total
        self._note(tr("There is no table called {name}", name=quoted(name)))
        return times + (alias or name)

    def _called(self, name: str, caller: RandomTable) -> RandomTable | None:
        """By `Title`, `Note^mark` or `Note#Title`, with `: Column` after it or without."""
        for title, _, column in ((name, "", ""), name.rpartition(": ")):
            title = title.rpartition("#")[2] if "^" not in title else title.replace("#^", "^")
            itself = None if "^" in title else named([caller], title)
            if title and (found := itself or self._find(title)):
                return usable(found).column(column) if column else usable(found)
        return None

    def _dice(self, written: str) -> str:
        """The total; empty if these are no dice that can be rolled."""
        try:
            expression = dice.parse(written)
        except Refused:
            return ""
        if not expression.groups:
            return ""
        total = expression.constant
        for factor, group in expression.groups:
            dice_source = DiceSource(self._source, [self.rolled.pop(0)] if self.rolled else [])
            total += factor * dice_source.meet(Throw("", "", group))
        self._note(f"{expression} = {number(total)}")
        return number(total)

    def _note(self, line: str) -> None:
        if len(self.working) >= MOST_ROLLS:
            raise Refused(_too_much())
        self.working.append(line)


def _too_deep(table: RandomTable, within: tuple[RandomTable, ...]) -> str:
    name = quoted(table.title)
    if table in within:
        return tr("The table {name} keeps rolling on itself, so the roll was stopped.", name=name)
    return tr(
        "Tables roll on one another at most {n} deep, and {name} is deeper.", n=DEEPEST, name=name
    )


def _too_much() -> str:
    return tr("This entry calls for too many other rolls, so the roll was stopped.")
