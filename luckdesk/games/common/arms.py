"""Weapons, armour and named adjustments. A line fills itself in from its name."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct

from luckdesk.core.sheet.fields import DiceText, Flag, Modifier, Worked
from luckdesk.core.sheet.rows import ActionRequest, Row, Rows
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Part, Working, dice_summed, summed
from luckdesk.core.words import dotted, signed, tr
from luckdesk.games.common.class_rules import ClassRules, ListedArmour, ListedWeapon, rules_of
from luckdesk.games.common.phrases import GEAR_TAB, ROLLS_TAB

_PLUS = r"(?:^|[\s(])([+−-])(\d)(?!\w)|\w(\+)(\d)(?!\w)"
_AND = r"(?i)[,&]| and | with "


def magic(name: str) -> Part:
    """The 1 of "Long sword +1"."""
    sign, digit = filter(None, found.groups()) if (found := re.search(_PLUS, name)) else ("+", "0")
    return tr("Magic"), int(digit) if sign == "+" else -int(digit)


class Adjustment(Row, frozen=True):
    """Something lasting, such as a ring. More is always better, armour class too."""

    ac: Annotated[int, Modifier(tr("AC"))] = 0
    save: Annotated[int, Modifier(tr("Saves"))] = 0
    attack: Annotated[int, Modifier(tr("To hit"))] = 0
    damage: Annotated[int, Modifier(tr("Damage"))] = 0

    def detail(self, hero: AnyCharacter) -> str:
        amounts = {field.label: getattr(self, key) for key, field in ADJUSTMENTS.columns.items()}
        return dotted(*(f"{label} {signed(n)}" for label, n in list(amounts.items())[1:] if n))


ADJUSTMENTS = Rows(tr("Adjustments"), Adjustment, GEAR_TAB, hint=tr("More is better"), usual=2)


def adjustments(hero: AnyCharacter, column: str, sign: int = 1) -> list[Part]:
    """`sign` is −1 for a figure where lower is better."""
    return [(row.name, sign * getattr(row, column)) for row in hero.state.adjustments]


class Blow(Struct, frozen=True):
    """A weapon's final figures."""

    bonus: int
    damage: str
    large: str = ""  # The damage against a large foe, where the game has two.
    threat: int = 20
    multiplier: int = 2
    speed: int | None = None


class Weapon(Row, frozen=True):
    bonus: Annotated[int | None, Worked(tr("To hit"), sign=True)] = None
    damage: Annotated[str, DiceText(tr("Damage"), start="")] = ""

    def listed(self, hero: AnyCharacter) -> ListedWeapon:
        """Its line in the short list; for any other weapon, one without dice."""
        rules = rules_of(hero)
        if name := rules.weapons.find(self.name):
            found: ListedWeapon = rules.tables.weapons[name]
            return found
        return ListedWeapon(use="missile" if re.search(r"bow\b", self.name.lower()) else "melee")

    def to_hit(self, hero: AnyCharacter) -> list[Part]:
        raise NotImplementedError

    def to_damage(self, hero: AnyCharacter) -> list[Part]:
        raise NotImplementedError

    def in_tables(self, hero: AnyCharacter) -> bool:
        return bool(self.listed(hero).dice and rules_of(hero).known(hero))

    def damage_working(self, hero: AnyCharacter, dice: str, typed: str) -> Working[str]:
        parts = [*self.to_damage(hero), magic(self.name)]
        return dice_summed((tr("Weapon"), dice), parts, typed, adjustments(hero, "damage"))

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        to_hit = [*self.to_hit(hero), magic(self.name)]
        return {
            "bonus": summed(to_hit, self.bonus, adjustments(hero, "attack"), self.in_tables(hero)),
            "damage": self.damage_working(hero, self.listed(hero).dice, self.damage),
        }

    def blow(self, hero: AnyCharacter) -> Blow:
        cells = self.cells(hero)
        return Blow(**{key: cells[key] for key in Blow.__struct_fields__ if key in cells})

    def detail(self, hero: AnyCharacter) -> str:
        return self.blow(hero).damage

    def figure(self, hero: AnyCharacter) -> str:
        return signed(self.blow(hero).bonus)

    def request(self, hero: AnyCharacter) -> ActionRequest:
        blow = self.blow(hero)
        hit = ActionRequest("damage_dealt", {"dice": blow.damage} if blow.damage else {}, self.name)
        return ActionRequest("attack", self.attack_inputs(blow), self.name, hit)

    def attack_inputs(self, blow: Blow) -> dict[str, object]:
        return {"bonus": blow.bonus}


class Armour(Row, frozen=True):
    """A suit, a shield, or both: "Chain mail and shield"."""

    bonus: Annotated[int | None, Worked(tr("Betters AC by"), -99, 99, sign=True)] = None
    worn: Annotated[bool, Flag(tr("Worn"))] = True

    def pieces(self, hero: AnyCharacter) -> dict[str, ListedArmour]:
        rules = rules_of(hero)
        names = filter(None, map(rules.armour.find, re.split(_AND, self.name)))
        return {name: rules.tables.armour[name] for name in names}

    def table_bonus(self, hero: AnyCharacter) -> list[Part]:
        return [(name, piece.bonus) for name, piece in self.pieces(hero).items()]

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        listed = self.table_bonus(hero)
        return {"bonus": summed([*listed, magic(self.name)], self.bonus, known=bool(listed))}

    def detail(self, hero: AnyCharacter) -> str:
        return "" if self.worn else tr("not worn")

    def figure(self, hero: AnyCharacter) -> str:
        return signed(self.cells(hero)["bonus"])


def worn(hero: AnyCharacter) -> list[tuple[Armour, int]]:
    """What counts, and for how much: the best suit, the best shield, and all that is neither."""
    rows = [(row, row.cells(hero)["bonus"]) for row in hero.state.armour if row.worn]
    counted, taken = [], set[bool]()
    for row, bonus in sorted(rows, key=lambda pair: -pair[1]):
        kinds = {piece.shield for piece in row.pieces(hero).values()}
        if not kinds & taken:
            counted.append((row, bonus))
            taken |= kinds
    return counted


def worn_pieces(hero: AnyCharacter) -> dict[str, ListedArmour]:
    return {name: piece for row, _ in worn(hero) for name, piece in row.pieces(hero).items()}


def armour_class(hero: AnyCharacter, others: list[Part], sign: int = 1) -> Working[int]:
    """10, what is worn, and `others`. With nothing listed as worn, a typed figure is not marked."""
    armour = [(row.name, sign * bonus) for row, bonus in worn(hero)]
    parts = [(tr("Unarmoured"), 10), *armour, *others]
    return summed(parts, hero.ac, adjustments(hero, "ac", sign), known=bool(armour))


def weapon_list(rules: ClassRules[Any], row: type[Weapon], hint: str) -> Rows:
    def offers() -> Iterator[Row]:
        yield from map(row, sorted(rules.tables.weapons))

    return Rows(tr("Attacks"), row, ROLLS_TAB, hint=hint, offers=offers())


def armour_list(rules: ClassRules[Any], row: type[Armour] = Armour) -> Rows:
    def offers() -> Iterator[Row]:
        yield from map(row, rules.tables.armour)

    return Rows(tr("Armour"), row, GEAR_TAB, hint=tr("Betters AC by"), offers=offers(), usual=2)
