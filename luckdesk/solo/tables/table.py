"""A random table, and the die that picks its row."""

import random
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core import dice
from luckdesk.core.dice import Dice, Expression
from luckdesk.core.errors import Refused
from luckdesk.core.limits import Limit
from luckdesk.core.words import either, folded, number, quoted, tr

MOST_ROWS = Limit(10_000, tr("A table has at most {n} rows."))
MOST_TABLES = Limit(200, tr("One text holds at most {n} tables."))
MOST_CELLS = Limit(250_000, tr("A table has at most {n} cells."))
MOST_BYTES = Limit(5_000_000, tr("A table is at most {mb} MB."))
MOST_FACES = 1_000_000
LONGEST_ENTRY = 5_000
NOTHING = "—"  # In the place of an empty cell.

_MAIN_COLUMNS = ("result", "entry", "name", "title", "text", "value")


class Die(Struct, frozen=True):
    expression: Expression

    @classmethod
    def of(cls, count: int, sides: int, *, digits: bool = False) -> "Die":
        return cls(Expression(((1, Dice(count, sides, digits=digits)),)))

    @classmethod
    def meanings(cls, written: str) -> list["Die"]:
        """What a die as written may be, the likeliest first: d66 has 36 faces, or else 66."""
        # Only a table has a d10000 or a d88.
        if plain := re.fullmatch("1?[dDwW]([1-9][0-9]{0,6})", dice.plain_digits(written)):
            sides = plain[1]
            found = [cls.of(1, int(sides))] if int(sides) <= MOST_FACES else []
            if re.fullmatch(r"([2-9])\1{1,3}", sides):
                found.insert(0, cls.of(len(sides), int(sides[0]), digits=True))
            return found
        try:
            expression = dice.parse(written)
        except Refused:
            return []
        usable = expression.groups and expression.highest - expression.lowest < MOST_FACES
        return [cls(replace(expression, words=""))] if usable else []

    @property
    def digits(self) -> bool:
        return len(self.expression.groups) == 1 and self._group.digits

    @property
    def faces(self) -> Sequence[int]:
        every = range(self.expression.lowest, self.expression.highest + 1)
        return list(filter(self._group.can_show, every)) if self.digits else every

    def __str__(self) -> str:
        return str(self.expression)

    def roll(self, source: random.Random) -> int:
        return self.expression.roll(source)

    def read(self, typed: str, totals: Sequence[int] = ()) -> int:
        """What a real roll came to: one of `totals`, or without any, what the die can show."""
        if self.digits:
            return self._group.read(typed)
        text, faces = dice.plain_digits(typed), totals or self.faces
        if re.fullmatch("[-+]?[0-9]{1,9}", text):
            if int(text) in faces:
                return int(text)
            if not int(text) and faces[-1] == 10 ** len(text):  # A d10 has a 0 for its 10.
                return faces[-1]
        sentence = tr("A roll of {dice} is a number from {low} to {high}, not {typed}.")
        low, high = number(faces[0]), number(faces[-1])
        raise Refused(sentence.format(dice=self, low=low, high=high, typed=quoted(typed)))

    @property
    def _group(self) -> Dice:
        return self.expression.groups[0][1]


class Row(Struct, frozen=True):
    low: int
    high: int
    text: str
    more: tuple[str, ...] = ()  # What any further columns hold.

    @property
    def span(self) -> str:
        return span(self.low, self.high)

    @property
    def cells(self) -> tuple[str, ...]:
        return self.text, *self.more


class RandomTable(Struct, frozen=True):
    """Its rows are in order, and cover every face of its die once."""

    title: str
    die: Die
    rows: tuple[Row, ...]
    heading: str = ""  # A first line that was taken for a heading, but might be an entry.
    counted: bool = False  # Its entries had no numbers of their own.
    columns: tuple[str, ...] = ()  # The heading of each cell of a row, if there are several.
    mark: str = ""  # What `[[Note^mark]]` calls it by.

    @property
    def totals(self) -> Sequence[int]:
        """All that a roll can come to, if a modifier may take it past the die's ends."""
        faces, low, high = self.die.faces, self.rows[0].low, self.rows[-1].high
        further = high > faces[-1] or (low < faces[0] and high == faces[-1])
        return range(low, high + 1) if further else ()

    def row_at(self, roll: int) -> Row:
        if roll > self.rows[-1].high:  # The rows are numbered from 00, which the die calls 100.
            return self.rows[0]
        return self.rows[bisect_left(self.rows, roll, key=lambda row: row.high)]

    @property
    def choices(self) -> tuple[str, ...]:
        """The columns, if each is a result of its own, rather than a note on the first."""
        alike = self.columns and all(self.columns) and folded(self.columns[0]) not in _MAIN_COLUMNS
        return self.columns if alike else ()

    def whole(self, row: Row) -> str:
        named = len(self.columns) > 2 or self.choices
        cells = [
            f"{heading}: {cell}" if heading and named else cell
            for heading, cell in zip(self.columns, row.cells, strict=False)
        ]
        notes = " · ".join(told for told, cell in zip(cells[1:], row.more, strict=True) if cell)
        first, joint = (cells[0], " · ") if self.choices else (row.text, ": ")
        return f"{first}{joint}{notes}" if notes else first

    def column(self, heading: str) -> "RandomTable":
        """One of its columns as a table."""
        place = next((i for i, c in enumerate(self.columns) if folded(c) == folded(heading)), None)
        if place is None:
            names = {"table": quoted(self.title), "name": quoted(heading)}
            if not any(self.columns):
                raise Refused(tr("{table} has no columns to pick {name} from.", **names))
            names["columns"] = either(quoted(each) for each in self.columns if each)
            raise Refused(tr("{table} has no column {name}: pick {columns}.", **names))
        rows = tuple(Row(row.low, row.high, row.cells[place] or NOTHING) for row in self.rows)
        return RandomTable(f"{self.title}: {self.columns[place]}", self.die, rows)


class BadTable(Struct, frozen=True):
    """One that cannot be rolled, in a text whose others can."""

    title: str
    problem: str
    line: int = 0
    mark: str = ""

    def __str__(self) -> str:
        return f"{self.title}: {self.problem}"


AnyTable: TypeAlias = RandomTable | BadTable


def usable(table: AnyTable) -> RandomTable:
    if isinstance(table, BadTable):
        raise Refused(str(table))
    return table


def name_key(name: str) -> str:
    """A table's name for comparing: `[[fen_encounters]]` finds "Fen encounters"."""
    return folded(re.sub("[-_]", " ", name))


def named(tables: Iterable[AnyTable], name: str) -> AnyTable | None:
    """The first with that title, or with the mark of `Note^mark`."""
    key, mark = name_key(name), name.partition("^")[2].casefold()
    fits = (t for t in tables if name_key(t.title) == key or (mark and t.mark.casefold() == mark))
    return next(fits, None)


def span(low: int, high: int) -> str:
    joint = " to " if low < 0 else "–"
    return (str(low) if low == high else f"{low}{joint}{high}").replace("-", "−")
