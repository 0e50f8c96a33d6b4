"""What a d20 System character's classes, race and armour work out to."""

from collections.abc import Iterator
from typing import Any

from luckdesk.core.dice import Dice
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Part, Working, summed
from luckdesk.core.words import signed, tr
from luckdesk.games.common import arms
from luckdesk.games.common.class_rules import Calling, ClassRules, Listed, Tables
from luckdesk.games.common.phrases import ABILITIES, score

RACES: dict[str, dict[str, int]] = {
    "Human": {},
    "Dwarf": {"con": 2, "cha": -2},
    "Elf": {"dex": 2, "con": -2},
    "Gnome": {"con": 2, "str": -2},
    "Half-elf": {},
    "Half-orc": {"str": 2, "int": -2, "cha": -2},
    "Halfling": {"dex": 2, "str": -2},
}
SAVES = {"Fortitude": "con", "Reflex": "dex", "Will": "wis"}
_LAST_ROW = 20  # The tables of slots end here.


def modifier(ability_score: int) -> int:
    return (ability_score - 10) // 2


def ability(hero: AnyCharacter, key: str) -> Part:
    return ABILITIES[key], modifier(score(hero.state, key))


class ListedClass(Listed, frozen=True, kw_only=True):
    die: int
    attack: int  # The base attack, in quarters of the level.
    good_saves: tuple[str, ...]
    skill_points: int
    casts_by: str = ""
    first_spell: int = 0
    slots: tuple[str, ...] = ()  # A digit for each spell level. A 0 gives bonus slots only.


class D20Classes(ClassRules[Tables[ListedClass]]):
    levels_add_up = True

    def listed(self, calling: Calling) -> ListedClass:
        return self.tables.classes[calling.name]

    def slots(self, hero: AnyCharacter, calling: Calling) -> dict[int, list[Part]]:
        listed = self.listed(calling)
        if not listed.slots:
            return {}
        digits = listed.slots[min(calling.level, _LAST_ROW) - 1]
        name, bonus = ability(hero, listed.casts_by)
        return {
            level: [
                (str(calling), int(digit)),
                (name, 1 + (bonus - level) // 4 if 1 <= level <= bonus else 0),
                (tr("Domain"), int(calling.name == "Cleric" and level > 0)),
            ]
            for level, digit in enumerate(digits, start=listed.first_spell)
            if score(hero.state, listed.casts_by) >= 10 + level
        }

    def hit_die(self, calling: Calling) -> Dice:
        return Dice(1, self.listed(calling).die)

    def hit_points(self, hero: AnyCharacter, calling: Calling, rolled: int) -> int:
        return max(1, rolled + modifier(hero.state.con))

    def first_hit_points(self, hero: AnyCharacter) -> int:
        first = self.known(hero)[0]
        return self.hit_points(hero, first, self.listed(first).die)

    def skill_points(self, hero: AnyCharacter, calling: Calling) -> int:
        """For one level; the first has four times as many."""
        points = max(1, self.listed(calling).skill_points + modifier(hero.state.intelligence))
        return points + (self.race(hero) == "Human")

    def to_choose(self, hero: AnyCharacter, reached: Calling) -> Iterator[tuple[str, str]]:
        yield tr("Skill points"), tr("{n} to spend", n=self.skill_points(hero, reached))


RULES = D20Classes("d20.json", Tables[ListedClass], RACES)


def size(hero: AnyCharacter) -> Part:
    return tr("Size"), int(RULES.race(hero) in ("Gnome", "Halfling"))


def base_attack(hero: AnyCharacter) -> Working[int]:
    parts = [(str(c), c.level * RULES.listed(c).attack // 4) for c in RULES.known(hero)]
    return summed(parts or [(tr("No table"), 0)], hero.state.base_attack, known=bool(parts))


def full_attack(hero: AnyCharacter, first: int, apart: int = 5) -> str:
    """Such as "+11/+6/+1", where the first attack is at `first`."""
    further = max(0, min((base_attack(hero).total - 1) // 5, 3))
    return "/".join(signed(first - apart * n) for n in range(further + 1))


def save_parts(hero: AnyCharacter, name: str) -> list[Part]:
    parts = [
        (str(c), 2 + c.level // 2 if name in RULES.listed(c).good_saves else c.level // 3)
        for c in RULES.known(hero)
    ]
    grace = max(0, modifier(hero.state.cha)) if RULES.level_in(hero, "Paladin") >= 2 else 0
    return [*parts, ability(hero, SAVES[name]), (tr("Paladin's Charisma"), grace)]


def check_penalty(hero: AnyCharacter) -> int:
    """Magic armour is always masterwork, which hinders 1 less."""
    return sum(
        min(0, piece.penalty + (arms.magic(row.name)[1] > 0))
        for row, _ in arms.worn(hero)
        for piece in row.pieces(hero).values()
    )


def _dexterity(hero: AnyCharacter) -> Part:
    name, bonus = ability(hero, "dex")
    caps = (piece.max_dex for piece in arms.worn_pieces(hero).values())
    return name, min([bonus, *(cap for cap in caps if cap is not None)])


def _without_armour(hero: AnyCharacter) -> list[Part]:
    parts = [_dexterity(hero), size(hero)]
    if (level := RULES.level_in(hero, "Monk")) and not arms.worn_pieces(hero):
        parts.append((tr("Monk"), max(0, modifier(hero.state.wis)) + level // 5))
    return parts


def _armour_class(hero: AnyCharacter) -> Working[int]:
    return arms.armour_class(hero, _without_armour(hero))


def _touch(hero: AnyCharacter) -> Working[int]:
    parts = [(tr("Unarmoured"), 10), *_without_armour(hero)]
    return summed(parts, hero.state.touch, arms.adjustments(hero, "ac"))


def _flat_footed(hero: AnyCharacter) -> Working[int]:
    name, bonus = _dexterity(hero)
    parts = [(tr("AC"), _armour_class(hero).total), (name, -max(0, bonus))]
    return summed(parts, hero.state.flat_footed)


def _movement(hero: AnyCharacter) -> Working[int]:
    race = RULES.race(hero)
    feet = 20 if race in ("Dwarf", "Gnome", "Halfling") else 30
    return summed([(race or tr("Usual"), feet)], hero.state.movement)


WORKED: dict[str, Any] = {
    "ac": _armour_class,
    "touch": _touch,
    "flat_footed": _flat_footed,
    "base_attack": base_attack,
    "initiative": lambda hero: summed([ability(hero, "dex")], hero.state.initiative),
    "movement": _movement,
}
