"""What a game's class tables say of a character.

The tables are in `resources/classes`. They are JSON, since TOML would slow every launch.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.dice import Dice
from luckdesk.core.resources import resource
from luckdesk.core.sheet.names import Names, race_names
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Part

_PIECE = r"(?:[^/|(]|\([^)]*\)?)+"
_FINER = r"[,&+;]| and |(?<=\d) (?=\D)|-"
_LEVEL = r"(?i)\(?(?:\b(?:level|lvl|lv)\.? ?)?(\d+)(?:st|nd|rd|th)?(?: level)?\)?"
_LEVELS_LAST = r"(\D+?) ?(\d{1,3}(?: ?/ ?\d{1,3})+)"


class Calling(Struct, frozen=True):
    """One of a character's classes."""

    written: str  # Without its level.
    name: str  # In the tables; empty if they do not have it.
    level: int  # 0 where none is written.

    def __str__(self) -> str:
        return f"{self.name or self.written} {self.level}"


@lru_cache(maxsize=512)
def _read(written: str, names: Names) -> tuple[Calling, ...]:
    """The classes in `fighter 4/magic-user 5`: at least one, if with neither name nor level."""
    if written.isalpha():  # As most are, which spares a launch the patterns.
        return (Calling(written, names.find(written), 0),)
    if last := re.fullmatch(_LEVELS_LAST, written):  # "Fighter/Mage 4/5"
        classes, levels = last[1].split("/"), last[2].split("/")
        if len(classes) == len(levels):
            written = "/".join(map(" ".join, zip(classes, levels, strict=True)))
    found: list[Calling] = []
    for piece in filter(str.strip, re.findall(_PIECE, written)):
        finer = [_calling(part, names) for part in re.split(_FINER, piece) if part.strip()]
        found += finer if finer and all(each.name for each in finer) else [_calling(piece, names)]
    return tuple(found) or (Calling("", "", 0),)


def _calling(piece: str, names: Names) -> Calling:
    levels = re.findall(_LEVEL, piece)
    if len(levels) != 1:
        return Calling(piece.strip(), names.find(piece), 0)
    bare = " ".join(re.sub(_LEVEL, " ", piece).split()).strip(" ,-")
    return Calling(bare, names.find(bare), int(levels[0]))


class Listed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    also: tuple[str, ...] = ()  # Other spellings of its name.


class ListedWeapon(Listed, frozen=True, kw_only=True):
    dice: str = ""
    large: str = ""  # The dice against a large foe.
    speed: int | None = None
    threat: int = 20
    multiplier: int = 2
    use: str = "melee"


class ListedArmour(Listed, frozen=True, kw_only=True):
    bonus: int  # How far it betters armour class.
    max_dex: int | None = None
    penalty: int = 0
    shield: bool = False


ListedClass = TypeVar("ListedClass", bound=Listed)
Figure = TypeVar("Figure")


class Tables(Struct, Generic[ListedClass], frozen=True):
    """Names run from the most general to the most particular."""

    classes: dict[str, ListedClass]
    weapons: dict[str, ListedWeapon]
    armour: dict[str, ListedArmour]


OwnTables = TypeVar("OwnTables", bound=Tables[Any])


class ClassRules(Generic[OwnTables]):
    levels_add_up: ClassVar[bool] = False  # Otherwise a character's level is their highest.

    def __init__(
        self, file: str, shape: type[OwnTables], races: Mapping[str, Mapping[str, int]]
    ) -> None:
        self._file, self._shape, self.races = file, shape, race_names(races)

    @cached_property
    def tables(self) -> OwnTables:
        data = resource("classes", self._file).read_bytes()
        tables: OwnTables = msgspec.json.decode(data, type=self._shape)
        return tables

    @cached_property
    def classes(self) -> Names:
        return _names(self.tables.classes)

    @cached_property
    def weapons(self) -> Names:
        return _names(self.tables.weapons)

    @cached_property
    def armour(self) -> Names:
        return _names(self.tables.armour)

    def race(self, hero: AnyCharacter) -> str:
        return self.races.find(hero.race)

    def written(self, vocation: str) -> tuple[Calling, ...]:
        return _read(vocation, self.classes)

    def level_of(self, each: Sequence[Calling]) -> int:
        return (sum if self.levels_add_up else max)(calling.level for calling in each)

    def callings(self, hero: AnyCharacter) -> tuple[Calling, ...]:
        """Each class with its level. Those with none written have, or share, the character's."""
        each = self.written(hero.vocation)
        if len(each) == 1:
            return (replace(each[0], level=hero.level),)
        open_places = [place for place, calling in enumerate(each) if not calling.level]
        levels = dict.fromkeys(open_places, hero.level)
        if self.levels_add_up and open_places:
            share, odd = divmod(hero.level - self.level_of(each), len(open_places))
            levels = {place: max(1, share + (n < odd)) for n, place in enumerate(open_places)}
        return tuple(replace(c, level=levels.get(place, c.level)) for place, c in enumerate(each))

    def known(self, hero: AnyCharacter) -> tuple[Calling, ...]:
        """The classes if the tables have every one, since part of a sum would be a wrong figure."""
        each = self.callings(hero)
        return each if all(calling.name for calling in each) else ()

    def level_in(self, hero: AnyCharacter, name: str) -> int:
        return sum(calling.level for calling in self.callings(hero) if calling.name == name)

    def next_to_rise(self, hero: AnyCharacter) -> Calling:
        return self.callings(hero)[-1]

    def starting_xp(self, hero: AnyCharacter) -> int:
        """The least XP for their levels, where that depends on the class."""
        return hero.xp

    def slots(self, hero: AnyCharacter, calling: Calling) -> dict[int, list[Part]]:
        """By spell level, what one class's slots are made of."""
        return {}

    def hit_die(self, calling: Calling) -> Dice | None:
        """What is rolled on reaching that level, if anything."""
        return None

    def hit_points(self, hero: AnyCharacter, calling: Calling, rolled: int) -> int:
        """What reaching that level gives, where its hit die shows `rolled`."""
        raise NotImplementedError

    def first_hit_points(self, hero: AnyCharacter) -> int:
        raise NotImplementedError

    def later_levels(self, hero: AnyCharacter) -> Iterator[Calling]:
        """Each level of each class that `first_hit_points` does not cover."""
        for place, calling in enumerate(self.known(hero)):
            start = 1 if place and self.levels_add_up else 2
            yield from (replace(calling, level=n) for n in range(start, calling.level + 1))

    def starting_hit_points(self, hero: AnyCharacter, throw: Callable[[Dice, Calling], int]) -> int:
        total = self.first_hit_points(hero)
        for reached in self.later_levels(hero):
            die = self.hit_die(reached)
            total += self.hit_points(hero, reached, throw(die, reached) if die else 0)
        return total

    def to_choose(self, hero: AnyCharacter, reached: Calling) -> Iterator[tuple[str, str]]:
        """What a new level leaves to the player, each as a label and a note."""
        return iter(())


def rules_of(hero: AnyCharacter) -> ClassRules[Any]:
    """A state names its game's tables, so that the lines of its lists need not."""
    rules: ClassRules[Any] = hero.state.class_rules
    return rules


def at_level(steps: Mapping[int, Figure], level: int, otherwise: Figure) -> Figure:
    """The entry of the highest level that has been reached."""
    return steps.get(max((first for first in steps if first <= level), default=-1), otherwise)


def _names(listed: Mapping[str, Listed]) -> Names:
    return Names({name: each.also for name, each in listed.items()})
