"""Characters as a file gives them, before any game is chosen."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.document import Document
from luckdesk.core.limits import Limit
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import quoted, tr
from luckdesk.exchange.formulas import LONGEST, Unworkable
from luckdesk.exchange.loose import whole
from luckdesk.games.common.coins import COINS
from luckdesk.games.common.d20_classes import modifier

MOST_CHARACTERS = Limit(5_000, tr("It has more than the limit of {n} characters."))
_RECENT = 50  # How far back a repeat is looked for.
ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
OLD_SAVES = {
    "poison": "Paralysis, poison, death",
    "wand": "Rod, staff, wand",
    "petrification": "Petrification, polymorph",
    "breath": "Breath weapon",
    "spell": "Spell",
}

Line = dict[str, Any]  # A line of a list, by the names of its columns.


class Found(Struct, kw_only=True):
    """One character. `values` and `lists` go by the games' keys, but are not yet checked."""

    place: str = ""  # "Row 4"; empty if the file holds nobody else.
    values: dict[str, Any] = {}
    lists: dict[str, list[Line]] = {}
    guesses: list[str] = []  # Sentences.
    doubts: list[str] = []  # About figures that the file leaves open. They go into the notes.
    left_out: list[str] = []  # Names of what the file has and no game could take.
    game: str = ""  # The id of the game that the file itself gives them.
    system: str = ""  # The id of the game that is nearest to the rules of another program's file.
    own: dict[str, Any] = {}  # Values that mean something else in any game but that one.
    other_ac: int | None = None  # As the other edition counts it, where the file has both.
    wordy: bool = False  # From a page of labels, where a figure may stand amid remarks.
    low_ac_is_good: bool | None = None  # None: the file does not say which edition it follows.
    document: Document[AnyCharacter] | None = None  # From a Luckdesk file, which needs no fitting.
    fault: str = ""  # Why they cannot come in under any game.
    foreign: str = ""  # What it is, if it is nothing that Luckdesk reads.

    @property
    def level(self) -> int:
        return whole(self.values, "level") or 1

    def bonus(self, ability: str) -> int:
        """An ability's modifier, as the third and fifth editions have it."""
        score = whole(self.values, ability)
        return 0 if score is None else modifier(score)

    def meaning(self, reference: str) -> int | None:
        """What Foundry's formulas, and ours, call the level, a score or its modifier."""
        match reference.split("."):
            case ["level"] | ["details", "level"] | ["attributes", "hd", "total"]:
                return self.level
            case ["abilities", key, "mod"]:
                return self.bonus(key)
            case ["abilities", key, "total"]:
                return whole(self.values, key)
        return None

    def give(self, **values: object) -> None:
        """Set those of `values` that say anything."""
        self.values |= {key: value for key, value in values.items() if value not in (None, "")}

    def typed_over(self, typed: Mapping[str, str]) -> "Found":
        """A copy with other values. `22/31` stands for a pool and its maximum both."""
        gone = {f"{key}_max" for key, text in typed.items() if "/" in text}
        kept = {key: value for key, value in self.values.items() if key not in gone}
        own = {key: value for key, value in self.own.items() if key not in typed}
        edition = None if "ac" in typed else self.low_ac_is_good
        return replace(self, values=kept | dict(typed), own=own, low_ac_is_good=edition, fault="")

    def add(self, key: str, name: str, **columns: object) -> None:
        if name:
            given = {column: cell for column, cell in columns.items() if cell not in (None, "")}
            lines, line = self.lists.setdefault(key, []), {"name": name, **given}
            if key != "attacks" or line not in lines[-_RECENT:]:  # Two daggers are one attack.
                lines.append(line)

    def guess(self, sentence: str) -> None:
        if sentence not in self.guesses[-_RECENT:]:
            self.guesses.append(sentence)

    def doubt(self, figures: str, why: str, source: str = "") -> None:
        """Name figures that may be wrong. `source` is the file's own text about them."""
        sentence = tr("Check {figures}: {why}", figures=figures, why=why)
        if sentence not in self.guesses[-_RECENT:]:
            self.guesses.append(sentence)
            self.doubts.append(f"{sentence} {source}".strip())

    @contextmanager
    def working_out(self, what: str) -> Iterator[None]:
        """Says so, if a formula of the file is beyond us."""
        try:
            yield
        except Unworkable as unworkable:
            formula = str(unworkable)[:LONGEST]
            why = tr("{formula} cannot be worked out from the file.", formula=quoted(formula))
            self.doubt(quoted(what)[1:-1], why, "" if formula in why else formula)

    def give_coins(self, purse: object) -> None:
        self.give(**{coin: whole(purse, coin) for coin in COINS})

    def give_gold(self, amount: str) -> None:
        """Such as 79.9, which is 79 gp and 9 sp."""
        if read := re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{0,99})?", amount):
            copper = round(float(read[0]) * 100)
            self.give(gp=copper // 100, sp=copper % 100 // 10, cp=copper % 10)
        elif amount:
            self.give(money=f"{amount} gp")

    def give_languages(self, spoken: Iterable[str]) -> None:
        self.give(languages=", ".join(dict.fromkeys(filter(None, map(str.strip, spoken)))))

    def give_classes(self, classes: Iterable[tuple[str, int]]) -> None:
        """The class or classes, and the sum of their levels."""
        held = [(name, level) for name, level in classes if level > 0]
        each = " / ".join(f"{name} {level}" for name, level in held if name)
        if held:
            self.give(**{"class": each if len(held) > 1 else held[0][0]})
            self.give(level=sum(level for _, level in held))
