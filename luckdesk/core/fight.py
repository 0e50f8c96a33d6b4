"""A party's fight: its foes, and the order of turns."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core import dice
from luckdesk.core.character import Character, new_id
from luckdesk.core.dice import Dice, Expression
from luckdesk.core.errors import Refused
from luckdesk.core.sheet.fields import Field, Flag, Modifier, Number
from luckdesk.core.sheet.rows import Row, Rows
from luckdesk.core.words import folded, tr

MOST_FOES = 500
MOST_ATTACKS = 20

Health = Literal["unhurt", "hurt", "down"]
HEALTH: dict[Health, str] = {"unhurt": tr("Unhurt"), "hurt": tr("Hurt"), "down": tr("Down")}

_HIT_DICE = r"([1-9][0-9]?)([+-][0-9]{1,3})?|1/([2-8])"
_NUMBERED = r"(.+) ([0-9]{1,6})"


class HitDice(Struct, frozen=True):
    count: Fraction
    plus: int = 0

    @classmethod
    def read(cls, typed: object) -> "HitDice":
        count, plus, part = HIT_DICE.parts(typed)
        return cls(Fraction(1, int(part)) if part else Fraction(count), int(plus or 0))

    @property
    def whole(self) -> int:
        """The column of a table: 0 for less than one die, as 1/2 and 1-1 are."""
        return 0 if self.count == 1 and self.plus < 0 else int(self.count)

    @property
    def hit_points(self) -> Expression:
        rolled = Dice(int(self.count), 8) if self.count >= 1 else Dice(1, int(8 * self.count))
        return Expression(((1, rolled),), self.plus)


class HitDiceText(Field):
    def parts(self, typed: object) -> tuple[str, ...]:
        if not (match := re.fullmatch(_HIT_DICE, self._tidy(typed))):
            raise self.refusal(typed)
        return match.groups("")

    def parse(self, typed: object) -> str:
        self.parts(typed)
        return self._tidy(typed)

    def describe(self) -> str:
        return tr("Hit Dice such as 3, 4+1, 1-1 or 1/2")

    def _tidy(self, typed: object) -> str:
        return dice.plain_digits(str(typed)).replace(" ", "").replace("⁄", "/")


class Attacks(Field):
    """The damage of each attack in a round, such as `1d4/1d4/1d8`."""

    def parse(self, typed: object) -> str:
        each = [dice.without_ranges(part.strip()) for part in str(typed).split("/", MOST_ATTACKS)]
        if len(each) > MOST_ATTACKS:
            raise Refused(tr("A foe has at most {n} attacks.", n=MOST_ATTACKS))
        for part in each:
            dice.parse(part)
        return "/".join(each)

    def describe(self) -> str:
        return tr("dice, with a stroke between attacks")


HIT_DICE = HitDiceText(tr("Hit Dice"))


class OwnSave(Row, frozen=True):
    """A foe's figure for one kind of save, where that is not its figure for all."""

    save: Annotated[int, Number(tr("Save"), -99, 99)] = 0

    def figure(self, hero: object) -> str:
        return str(self.save)


class Stats(Struct, frozen=True):
    """A foe's own figures. Its game says which of them count."""

    hd: Annotated[str, HIT_DICE] = "1"
    thac0: Annotated[int, Number(tr("THAC0"), -99, 99)] = 20
    bonus: Annotated[int, Modifier(tr("To hit"))] = 0
    skill: Annotated[int, Number(tr("Skill"), 0, 999)] = 0
    damage: Annotated[str, Attacks(tr("Damage"))] = "1d6"
    save: Annotated[int | None, Number(tr("Save"), -99, 99, blank=True)] = None
    saves: Annotated[tuple[OwnSave, ...], Rows(tr("Saves"), OwnSave, "")] = ()
    luck: Annotated[int, Number(tr("Luck"), 0, 99)] = 0
    armour: Annotated[int, Number(tr("Armour"), 0, 999, hint=tr("Comes off each wound"))] = 0
    modifier: Annotated[int, Modifier(tr("Modifier"), hint=tr("On the hero's total"))] = 0
    morale: Annotated[int | None, Number(tr("Morale"), 1, 20, blank=True)] = None
    large: Annotated[bool, Flag(tr("Large"))] = False
    hidden: Annotated[bool, Flag(tr("Hidden from the players"))] = False
    looks: Health | None = None  # How the players last saw it, since a secret change.
    morale_checks: int = 0  # How many of the losses that call for one it has answered.


class Foe(Character[Stats], frozen=True, kw_only=True):
    """A line of the fight. It has no file or journal, and acts and suffers as a character does."""

    state: Stats

    @classmethod
    def new(cls, name: str, game: str, hp: int, stats: Stats) -> Self:
        return cls(id=new_id(), name=name, game=game, hp=hp, hp_max=hp, ac=10, state=stats)

    @property
    def group(self) -> str:
        return numbered(self.name)[0]

    @property
    def attacks(self) -> list[str]:
        return self.state.damage.split("/")


def numbered(name: str) -> tuple[str, int]:
    """A name without its number, and the number, which for a lone `Orc` is 1."""
    match = re.fullmatch(_NUMBERED, name)
    return (match[1], int(match[2])) if match else (name, 1)


def health(who: Character[Any]) -> Health:
    return "down" if who.hp <= 0 else "hurt" if who.hp < who.hp_max else "unhurt"


def seen_as_foe(who: Character[Any]) -> Foe:
    """With no figures: the hit points say only whether they are unhurt, hurt or down."""
    looks = who.state.looks if isinstance(who, Foe) and who.hp > 0 else None
    hp = ("down", "hurt", "unhurt").index(looks or health(who))
    return Foe.new(who.name, who.game, 2, Stats()).but(id=who.id, hp=hp, rule=who.rule)


class Place(Struct, frozen=True):
    """Somebody's place in the order of turns."""

    id: str
    initiative: int | None = None


class Fight(Struct, frozen=True, kw_only=True, dict=True):
    foes: tuple[Foe, ...] = ()  # In the order added.
    against: tuple[str, ...] = ()  # The ids of characters on the foes' side.
    round: int = 0  # 0 before the start.
    turn: str = ""  # An id.
    order: tuple[Place, ...] = ()  # Anyone else comes after these.
    mourned: tuple[str, ...] = ()  # The foes that had fallen when the last round ended.

    @cached_property
    def by_id(self) -> dict[str, Foe]:
        return {foe.id: foe for foe in self.foes}

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.hp > 0]

    @property
    def groups(self) -> list[list[Foe]]:
        groups: dict[str, list[Foe]] = {}
        for foe in self.foes:
            groups.setdefault(folded(foe.group), []).append(foe)
        return list(groups.values())

    @property
    def xp(self) -> int:
        return sum(foe.xp for foe in self.foes if foe.hp <= 0)

    def but(self, **fields: object) -> Self:
        return replace(self, **fields)

    def within_limits(self) -> Self:
        """After an old change has been taken back, with later ones left standing."""
        foes = (foe.but(hp=max(0, min(foe.hp, foe.hp_max))) for foe in self.foes)
        return self.but(foes=tuple(foes), round=max(0, self.round))

    def as_seen(self, villains: Iterable[Character[Any]]) -> Self:
        """What the players may know of it. To them, characters on the foes' side are foes."""
        hidden = {foe.id for foe in self.foes if foe.state.hidden}
        theirs = {*self.by_id, *self.against}
        places = (Place(place.id) if place.id in theirs else place for place in self.order)
        return self.but(
            foes=tuple(seen_as_foe(who) for who in (*self.foes, *villains) if who.id not in hidden),
            turn="" if self.turn in hidden else self.turn,
            order=tuple(place for place in places if place.id not in hidden),
            mourned=(),
        )
