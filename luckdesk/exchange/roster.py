"""A party as people keep it in a spreadsheet: a character to a row, or to a column."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.fields import LONGEST_NAME
from luckdesk.core.words import folded, quoted, tr
from luckdesk.exchange import figures, headers, packed, strangers
from luckdesk.exchange.found import MOST_CHARACTERS, Found
from luckdesk.exchange.grids import Grid, heading_column, heading_line

_SUMS = re.compile(r"(?:(?:grand|party) )?(?:totals?|sum|averages?|avg|mean)\W*")
_EXAMPLES = 3


class Column(Struct):
    heading: str
    title: str  # The heading, or where there is none, which column it is.
    examples: list[str]
    key: str = ""  # What it becomes; empty if it is left out.


class Roster:
    """A grid, and how it is read. Change the `key` of any of its `columns`, and `read` again."""

    def __init__(self, grid: Grid, *, turned: bool | None = None) -> None:
        self.grid = grid
        if turned is None:
            turned = heading_column(grid)[0] > heading_line(grid.rows)[0]
        self.turned = turned
        rows = grid.turned().rows if turned else grid.rows
        self.score, line = heading_line(rows)
        self._headings = rows[line] if self.score else []
        self._rows = {n: row for n, row in rows.items() if n > line or not self.score}
        MOST_CHARACTERS.check(len(self._rows))
        self.columns = self._columns()
        self.doubt = ""  # Why its names were not taken for those of characters.
        self._words: dict[str, str] | None = {}  # None, once a column has been set by hand.
        self._games: dict[str, str] = {}  # Ids, by what a `game` column may call them.
        self._system = ""
        self.guesses: list[str] = []
        self._map({})

    @property
    def named(self) -> bool:
        """Whether some column gives the names."""
        return any(column.key == "name" for column in self.columns.values())

    @property
    def surely_named(self) -> bool:
        """Whether a heading says so, rather than a guess."""
        return any(headers.key_of(c.heading) == c.key == "name" for c in self.columns.values())

    def remap(self, place: int, key: str) -> None:
        if key not in headers.REPEATABLE:
            for column in self.columns.values():
                column.key = "" if column.key == key else column.key
        self.columns[place].key = key
        self.guesses, self._words = [], None

    def adapt(self, games: Mapping[str, Game[Any]], chosen: Game[Any] | None) -> None:
        """Learn the words of games from rule files: in DCC, Stamina is no name for hit points."""
        names = ((name, key) for key, g in games.items() for name in (g.title, g.short_title, key))
        self._games = {headers.bare(name): key for name, key in names}
        headed = {headers.bare(column.heading) for column in self.columns.values()}
        shared = {key: len(headed & headers.own_words(game).keys()) for key, game in games.items()}
        likeliest = max(shared, key=shared.__getitem__)
        self._system = likeliest if shared[likeliest] > 1 else ""
        places = [place for place, column in self.columns.items() if column.key == headers.GAME]
        said = {cell for row in self._rows.values() for p in places for cell in row[p : p + 1]}
        ids = {self._games.get(headers.bare(cell)) for cell in said}
        ids.add(chosen.id if chosen else self._system)
        spoken = (headers.own_words(game) for key, game in games.items() if key in ids)
        words = {word: key for each in spoken for word, key in each.items() if word in headed}
        if self._words not in (None, words):
            self._map(words)

    def read(self) -> tuple[list[Found], list[str]]:
        """The characters, and what was guessed about the whole."""
        found, guesses = [], list(self.guesses)
        if self.grid.labelled:
            guesses.insert(0, tr("It was read as labels, with their values beside or under them."))
        elif self.turned:
            guesses.insert(0, tr("Each column was read as a character."))
        uneven = not self.grid.sheet and len(self._headings) in map(len, self._rows.values())
        for n, row in self._rows.items() if self.named else ():
            if row == self._headings:  # Repeated for each page, or for each group.
                continue
            one = self._character(row)
            one.place = "" if self.grid.labelled else _place_name(n, column=self.turned)
            name = one.values.get("name", "")
            if not one.game and _SUMS.fullmatch(folded(name or next(filter(str.strip, row)))):
                guesses.append(tr("{place} was taken for a sum, and left out.", place=one.place))
                continue
            if len(row) == 1 < len(self._headings):
                one.fault = tr("It has only one cell, so it was taken for a heading or a remark.")
            elif self._overflows(row):
                one.fault = tr(
                    "It has more cells than there are headings. "
                    "A number or a name with a comma in it needs quotes."
                )
            elif uneven and len(row) > len(self._headings):
                one.guesses.append(tr("The row has a cell too many: check that none has slid."))
            found.append(one)
        return found, guesses

    def _overflows(self, row: list[str]) -> bool:
        """In text, cells past the last heading mean that some have slid."""
        width = len(self._headings)
        return bool(width and not self.grid.sheet and "".join(row[width:]).strip())

    def _columns(self) -> dict[int, Column]:
        examples: dict[int, list[str]] = {}
        for row in self._rows.values():
            for place, cell in enumerate(row):
                if cell.strip() and len(seen := examples.setdefault(place, [])) < _EXAMPLES:
                    seen.append(cell.strip())
        numbers, columns = list(self.grid.rows), {}
        titled = (place for place, heading in enumerate(self._headings) if heading.strip())
        for place in sorted({*examples, *titled}):
            heading = self._headings[place].strip() if place < len(self._headings) else ""
            n = numbers[place] if self.turned else place + 1
            title = quoted(heading)[1:-1] or _place_name(n, column=not self.turned)
            columns[place] = Column(heading, title, examples.get(place, []))
        return columns

    def _map(self, words: dict[str, str]) -> None:
        def key_of(column: Column) -> str:
            return words.get(headers.bare(column.heading)) or _key_of(column)

        self._words, self.guesses = words, []
        for column in self.columns.values():
            column.key = ""
        taken: dict[str, Column] = {}
        headed = set(map(key_of, self.columns.values()))
        filled = [column for column in self.columns.values() if column.examples]
        for column in sorted(filled, key=lambda column: headers.ranked(column.heading)):
            if not (key := key_of(column)):
                continue
            first = taken.setdefault(key, column)
            if first is column or key in headers.REPEATABLE:
                column.key = key
            elif f"{key}_max" not in headed and _is_maximum(column, first):
                column.key = f"{key}_max"
                headed.add(column.key)
            else:
                self.guesses.append(
                    tr(
                        "{label} was read from {first}, not from {second}.",
                        label=headers.label_of(key),
                        first=quoted(first.heading),
                        second=quoted(column.heading),
                    )
                )
        for column in () if self.turned else self.columns.values():  # Turned, a title is one.
            if not column.examples and (key := key_of(column)) not in taken:
                column.key = key
        if self.score and filled and not self.named:
            self._guess_names(filled[0])
        self.doubt = self._doubted(filled)
        for column in self.columns.values() if self.doubt else ():
            column.key = "" if column.key == "name" else column.key

    def _doubted(self, filled: list[Column]) -> str:
        """Any list of things has a column of names."""
        keys = {column.key for column in self.columns.values()}
        if "name" not in keys or keys & {*headers.SCORES, "hp", "luck", "race", headers.PACKED}:
            return ""
        if what := strangers.table_of(column.heading for column in filled):
            return tr("It looks like a list of {what}, not of characters.", what=what)
        if not keys & headers.OF_CHARACTERS and sum(not column.key for column in filled) > 1:
            return tr("It has names, but no heading such as Class, Level or HP beside them.")
        return ""

    def _guess_names(self, first: Column) -> None:
        # Two known words may stand side by side in any text, so they are not enough.
        sure = self.score > 2 or not first.heading
        if sure and not first.key and all(any(map(str.isalpha, cell)) for cell in first.examples):
            first.key = "name"
            self.guesses.append(
                tr("The names were taken from {column}.", column=quoted(first.title))
            )

    def _character(self, row: list[str]) -> Found:
        found = Found(system=self._system, wordy=self.grid.labelled)
        cells = [
            (column, row[place])
            for place, column in self.columns.items()
            if place < len(row) and row[place].strip()
        ]
        quantities = {
            headers.gear_number(column.heading): cell.strip()
            for column, cell in cells
            if column.key == headers.QUANTITY
        }
        for column, cell in cells:
            key = column.key
            if not key:
                found.left_out.append(column.title)
            elif key == headers.PACKED:
                _unpack(found, column, cell)
            elif key == "gear" and (numbered := headers.gear_number(column.heading)):
                found.add(key, cell, quantity=quantities.get(numbered))
            elif key in found.values and key in headers.REPEATABLE:
                found.values[key] += f"\n{cell}"
            elif key != headers.QUANTITY:
                found.values[key] = cell if key == "notes" else cell.strip()
        if said := found.values.pop(headers.GAME, ""):
            found.game = self._games.get(headers.bare(said), "")
            if not found.game:
                found.guesses.append(tr("Luckdesk has no game called {game}.", game=quoted(said)))
        if not found.game or "level" not in found.values:
            _part_classes(found)
        return found


def _key_of(column: Column) -> str:
    key = headers.key_of(column.heading)
    may_be_packed = key in ("", "abilities", *headers.SCORES)
    if (may_be_packed and any(map(packed.labelled, column.examples))) or (
        key not in ("hp", "luck") and packed.order_in(column.heading)
    ):
        return headers.PACKED
    unlabelled = may_be_packed and any(len(packed.bare(cell)) > 5 for cell in column.examples)
    return headers.PACKED if unlabelled else key


def _unpack(found: Found, column: Column, cell: str) -> None:
    """A column of its own counts for more than a figure in the packed cell."""
    found.values = (scores := packed.unpacked(column.heading, cell)) | found.values
    if not scores and not figures.says_nothing(cell):
        found.fault = tr(
            "Nothing tells which score is which in {cell}. Label each, or head the column with "
            "as many names, such as Str/Dex/Con/Int/Wis/Cha.",
            cell=quoted(cell),
        )


def _is_maximum(column: Column, rival: Column) -> bool:
    """Beside "Current HP", plain "HP" is the maximum."""
    return (
        f"{rival.key}_max" in headers.labels()
        and headers.says_current(rival.heading)
        and not headers.says_current(column.heading)
    )


def _part_classes(found: Found) -> None:
    """Take the levels out of "Fighter 3" or "Ranger 3|Rogue 8"."""
    written = found.values.get("class", "")
    if len(written) > LONGEST_NAME:
        return
    parts = [
        re.fullmatch(r"(\D+?)[ (]+(?:level |lvl )?([0-9]{1,2})\)?", part.strip(), re.I)
        for part in re.split(r"[|/,]", written)
    ]
    if all(parts):
        level = found.values.get("level")
        found.give_classes((part[1], int(part[2])) for part in filter(None, parts))
        found.give(level=level)


def _place_name(n: int, *, column: bool) -> str:
    return tr("Column {letter}", letter=_letter(n)) if column else tr("Row {n}", n=n)


def _letter(n: int) -> str:
    """A spreadsheet's name for its `n`th column."""
    return _letter((n - 1) // 26) + chr(ord("A") + (n - 1) % 26) if n else ""
