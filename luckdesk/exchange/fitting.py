"""Fitting what a file says to the values that one game has."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from luckdesk.core.errors import Refused
from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.fields import Number, Text
from luckdesk.core.sheet.rows import MOST_ROWS, Row, Rows
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import number, quoted, tr
from luckdesk.exchange import fifth, figures, headers
from luckdesk.exchange.found import Found, Line
from luckdesk.exchange.loose import whole
from luckdesk.games import GAMES
from luckdesk.games.common.coins import AMOUNT, COINS

# What a value becomes in a game that does not have it.
_STAND_INS = {
    "luck_points": "luck",
    "luck_points_max": "luck_max",
    "money": "gold",
    "gold": "gp",
    "gp": "gold",
    "dex": "agility",
    "con": "stamina",
    "cha": "personality",
}
_ADDING = ("fifth", "dcc", "shadowdark", "black_flag", "pf2e")  # Their lines hold a d20's bonus.
_SAMPLE = 20  # So many characters decide which game suits a file.
# A line means nothing in a list that has no place for these.
_FIGURES = {"bonus", "target", "ranks", "attribute"}
_DATE = re.compile(  # What `10/12` turns into when it is typed into a cell.
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}"
    r"|[0-9]{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-[0-9]{1,2}"
)
_COUNTED = re.compile(r"(?P<name>.{1,200}?)(?: [x×] ?| ?\*| \((?=[0-9]+\)))(?P<n>[0-9]{1,6})\)?")
_OUTSIDE_BRACKETS = re.compile(r"(?:[^,(]++|\([^()]{0,200}+\)|\()++")


class Fit:
    """`typed` is ready for the game. A number that cannot be read is a fault, by its key."""

    def __init__(self, found: Found, game: Game[Any]) -> None:
        self.game = game
        self.typed: dict[str, Any] = {}
        self.faults: dict[str, str] = {}
        self.guesses = list(found.guesses)
        self.left_out = list(found.left_out)
        self.unplaced = 0  # How many numbers the game had no place for.
        self._given, self._wordy = dict(found.values), found.wordy
        self._saves: list[Line] = []
        self._coins: list[str] = []  # In a game that keeps its money as text.
        self._adds = game.id in (found.system, *_ADDING)
        self._take_edition(found)
        if found.doubts:
            notes = [self._given.get("notes"), "\n".join(found.doubts)]
            self._given["notes"] = "\n\n".join(filter(None, notes))
        if not found.game:
            self._take_purse()
        for key, cell in {"name": "", **self._given}.items():
            if key != headers.STATE:
                self._place(key, cell)
        if self._coins:
            self._take("money", ", ".join(filter(None, [*self._coins, self.typed.get("money")])))
        for key, lines in found.lists.items():
            self._take_lines(key, lines)
        if self._saves:
            self._take_saves()

    def _take_edition(self, found: Found) -> None:
        if self.game.id == found.system:
            self._given |= found.own
        else:
            self.left_out += map(headers.label_of, found.own)
        fighting = self.game.fighting
        if "ac" not in self._given or found.low_ac_is_good in (None, fighting.low_ac_is_good):
            return
        if found.other_ac is not None:
            self._given["ac"] = found.other_ac
        elif self._has("ac") and (ac := whole(self._given, "ac")) is not None:
            self._given["ac"] = 20 - ac
            turned = tr("AC {old} became {new}, since this game counts it the other way round.")
            self.guesses.append(turned.format(old=number(ac), new=number(20 - ac)))

    def _take_purse(self) -> None:
        """Money that is nothing but coins, such as `12 gp 4 sp`."""
        if self._has("gp") and self._given.keys().isdisjoint([*COINS, "gold"]):
            with suppress(Refused):
                self._given |= AMOUNT.coins(self._given.get("money", ""))
                del self._given["money"]

    def _has(self, key: str) -> bool:
        return key in self.game.values and self.game.values[key].write is not None

    def _place(self, key: str, cell: Any) -> None:
        if self._has(key):
            self._take(key, cell)
        elif figures.says_nothing(cell) or (key in COINS and cell in (0, "0")):
            return
        elif self._stands_in(key, cell):
            self._take(_STAND_INS[key], cell)
        elif key in (*COINS, "gold") and self._has("money"):
            coin = "gp" if key == "gold" else key
            self._coins.append(f"{cell} {coin}" if str(cell)[-1].isdigit() else str(cell))
        elif key in headers.SAVES and self._has_save(key) and (read := figures.read(cell)):
            self._saves.append({"name": headers.SAVES[key], "bonus": read.numbers[0]})
        else:
            self.unplaced += key not in self.game.values and figures.read(cell) is not None
            self._leave_out(key)

    def _stands_in(self, key: str, cell: object) -> bool:
        other = _STAND_INS.get(key, "")
        free = key not in self.game.values and self._has(other) and other not in self._given
        return free and figures.read(cell) is not None

    def _has_save(self, key: str) -> bool:
        usual = [row.name for row in self._usual("saves")]
        return headers.SAVES[key] in usual or (self._adds and self._has("saves") and not usual)

    def _usual(self, key: str) -> tuple[Row, ...]:
        return tuple(self.game.read(self.game.blank(), key, {})) if key in self.game.lists else ()

    def _leave_out(self, key: str) -> None:
        self.left_out.append(headers.label_of(key))

    def _take(self, key: str, cell: Any) -> None:
        field = self.game.values[key].field
        try:
            if isinstance(field, Number):
                self._take_number(key, field, cell)
            elif isinstance(field, Rows):
                self._take_list(key, field, str(cell))
            else:
                self.typed[key] = field.parse(str(cell))
        except Refused as refusal:
            needed = not self._wordy or key in headers.OF_CHARACTERS
            if (isinstance(field, Number) and needed) or key == "name":
                self.faults[key] = str(refusal)
            elif not figures.says_nothing(cell):
                self.guesses.append(tr("{refusal} It was left out.", refusal=refusal))

    def _take_number(self, key: str, field: Number, cell: Any) -> None:
        if figures.says_nothing(cell):
            return
        if _DATE.fullmatch(str(cell)):
            raise Refused(
                tr(
                    "The spreadsheet has made a date of {label}: {typed}.",
                    label=field.label,
                    typed=quoted(cell),
                )
            )
        read = figures.read(cell, score=key in self.game.creation.scores)
        if read is None and self._wordy:
            read = figures.amid_remarks(cell)
        if read is None:
            raise field.refusal(cell)
        first, *more = read.numbers
        doubtful = read.doubtful or bool(read.remark)
        second = self.game.pools.get(key) or {"xp": "xp_next"}.get(key, "")
        if self._take_two_part(key, read):
            return
        if len(more) == 1 and self._has(second) and second not in self._given:
            self.typed[second] = self.game.values[second].field.parse(more[0])
        elif more:
            first, doubtful = max(read.numbers) if key == "level" else first, True
        self.typed[key] = field.parse(first)
        if doubtful:
            self.guesses.append(
                tr(
                    "{label} {typed} was read as {n}.",
                    label=field.label,
                    typed=quoted(cell),
                    n=number(first),
                )
            )

    def _take_two_part(self, key: str, read: figures.Figures) -> bool:
        """Offer the game `18/76`, which is also written `18(76)` and `18[76]`."""
        first, *more = map(str, read.numbers)
        if len(more) != 1 and not read.remark.isdecimal():
            return False
        second = f"{int(more[0]):02}" if more else read.remark
        with suppress(Refused):
            self.typed |= self.game.parse({key: f"{first}/{second}"})
            return True
        self.unplaced += key in self.game.creation.scores and key not in self.game.pools
        return False

    def _take_list(self, key: str, field: Rows, cell: str) -> None:
        if re.match(r'\s*\[\s*[\]{"]', cell):
            self.typed[key] = field.parse(cell)
        elif not figures.says_nothing(cell):
            self._take_lines(key, [_line(name, field) for name in _names(cell)])
            if "description" not in field.columns:  # A list of things to roll.
                self.guesses.append(
                    tr("{label} came as names, without numbers.", label=field.label)
                )

    def _take_lines(self, key: str, lines: list[Line]) -> None:
        field = self.game.lists.get(key)
        if field and self._adds and "value" in field.columns:
            lines = [{"value" if k == "bonus" else k: v for k, v in line.items()} for line in lines]
        if field is None or any(_FIGURES & line.keys() - field.columns.keys() for line in lines):
            self._leave_out(key)
            return
        if field.settled and (usual := self._usual(key)) and key not in self._given:
            names = {row.name for row in usual}
            if any(line["name"] not in names for line in lines):  # Another edition's saves.
                self._leave_out(key)
                return
            given = filter(None, (self._row(field, line) for line in lines))
            self.typed[key] = merged(self.typed.get(key, usual), given)
            return
        rows = [
            *self.typed.get(key, ()),
            *(self._row(field, line) for line in lines[: MOST_ROWS + 1]),
        ]
        kept = tuple(filter(None, rows))[:MOST_ROWS]
        if len(kept) < len(rows):
            self.guesses.append(
                tr("{label} had lines that were too long or too many to keep.", label=field.label)
            )
        self.typed[key] = kept

    def _row(self, field: Rows, line: Line) -> Row | None:
        """None if the name will not do. Any other such cell is named, and left empty."""
        cells = {}
        for key in filter(line.__contains__, field.columns):
            column, cell = field.columns[key], line[key]
            if isinstance(column, Text) and key != "name" and len(str(cell)) > column.longest:
                cell = str(cell)[: column.longest - 1] + "…"
            elif isinstance(column, Number) and (read := figures.read(cell)):
                cell = read.numbers[0]
            try:
                cells[key] = column.parse(cell)
            except Refused as refusal:
                if key != "name" and not figures.says_nothing(cell):
                    said = tr("{refusal} It was left out.", refusal=refusal)
                    self.guesses.append(f"{quoted(line['name'])}: {said}")
        return field.row(**cells) if "name" in cells else None

    def _take_saves(self) -> None:
        usual = self.typed.pop("saves", self._usual("saves"))
        self._take_lines("saves", self._saves)
        self.typed["saves"] = merged(usual, self.typed.get("saves", ()))


def likeliest_game(
    found: Sequence[Found], party: Iterable[AnyCharacter], games: Mapping[str, Game[Any]]
) -> Game[Any]:
    """The game with a place for most of the numbers; among equals, the party's, then the file's."""
    played = Counter(hero.game for hero in party)
    sample = [msgspec.structs.replace(one, lists={}) for one in found[:_SAMPLE]]
    older = any(one.low_ac_is_good for one in found)
    # The fifth edition has no Luck score, so a file with one is played by some other rule.
    systems = {one.system for one in sample if one.system != fifth.GAME or "luck" not in one.values}

    def misfit(game: Game[Any]) -> tuple[bool, int, int, bool]:
        unplaced = sum(Fit(one, game).unplaced for one in sample)
        foreign = older and not game.fighting.low_ac_is_good
        return foreign, unplaced, -played[game.id], game.id not in systems

    likely = systems & games.keys() or GAMES.keys()
    return min((game for key, game in games.items() if key in likely or key in played), key=misfit)


def merged(rows: Iterable[Row], newer: Iterable[Row]) -> tuple[Row, ...]:
    """`rows`, with those of `newer` in place of any of the same name, and the rest after."""
    waiting: dict[str, list[Row]] = {}
    for row in newer:
        waiting.setdefault(row.name, []).append(row)
    kept = [waiting[row.name].pop(0) if waiting.get(row.name) else row for row in rows]
    return (*kept, *(row for rest in waiting.values() for row in rest))


def with_state(hero: Any, cell: str) -> Any:
    """A character with the fields in an exported `state` cell, which no value shows."""
    given = msgspec.json.decode(cell.encode(errors="replace"), type=dict[str, bool | int])
    state = msgspec.convert(msgspec.to_builtins(hero.state) | given, type(hero.state))
    return hero.but(state=state)


def _names(cell: str) -> list[str]:
    if re.search(r"[|;\n]", cell):
        names = re.split(r"[|;\n]", cell)
    else:
        names = _OUTSIDE_BRACKETS.findall(cell)
    return list(filter(None, map(str.strip, names)))[: MOST_ROWS + 1]


def _line(name: str, field: Rows) -> Line:
    """ "Torch x3" has a quantity, and "Light (1)" a level."""
    column = next((key for key in ("quantity", "level") if key in field.columns), None)
    counted = _COUNTED.fullmatch(name)
    return {"name": counted["name"], column: counted["n"]} if column and counted else {"name": name}
