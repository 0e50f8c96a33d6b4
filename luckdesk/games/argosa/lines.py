"""The lines of an Argosa sheet's lists."""

import re
from typing import Annotated

from msgspec.structs import replace

from luckdesk.core.sheet.fields import Choice, Modifier, Number, Text
from luckdesk.core.sheet.rows import ActionRequest, Row
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Part
from luckdesk.core.words import dotted, folded, number, signed, tr
from luckdesk.games.argosa import classes
from luckdesk.games.argosa.classes import RULES, modifier
from luckdesk.games.common import arms, rows
from luckdesk.games.common.class_rules import ListedWeapon
from luckdesk.games.common.phrases import ABBREVIATIONS, score

HIGHEST_TARGET = 18
ATTRIBUTES = {
    "str": tr("Strength"),
    "dex": tr("Dexterity"),
    "con": tr("Constitution"),
    "int": tr("Intelligence"),
    "perc": tr("Perception"),
    "will": tr("Willpower"),
    "cha": tr("Charisma"),
}
CHECKED = {**ATTRIBUTES, "initiative": tr("Initiative")}
_SKILLS_BY_ATTRIBUTE = {
    "str": "Athletics",
    "dex": "Acrobatics, Sleight of Hand, Stealth, Traps & Locks",
    "con": "Watercraft",
    "int": "Animal Lore, Apothecary, Arcane Lore, Divine Lore, General Lore, Wilderness Lore",
    "perc": "Detection",
    "cha": "Deception, Gather Information, Leadership, Persuasion",
}
SKILLS = {name: key for key, names in _SKILLS_BY_ATTRIBUTE.items() for name in names.split(", ")}
_PLACES = {"pack": tr("Pack"), "battle": tr("Battle"), "worn": tr("Worn"), "other": tr("Other")}


class Skill(Row, frozen=True):
    attribute: Annotated[str, Choice(tr("Attribute"), CHECKED)] = "int"
    modifier: Annotated[int, Modifier(tr("Modifier"), hint=tr("Besides the skill's +1"))] = 0

    def detail(self, hero: AnyCharacter) -> str:
        return f"{ABBREVIATIONS[self.attribute]} {signed(1 + self.modifier)}"

    def figure(self, hero: AnyCharacter) -> str:
        return number(min(score(hero.state, self.attribute) + 1 + self.modifier, HIGHEST_TARGET))

    def request(self, hero: AnyCharacter) -> ActionRequest:
        inputs = {"attribute": self.attribute, "skilled": True, "modifier": self.modifier}
        return ActionRequest("attribute_check", inputs, self.name)


class Weapon(arms.Weapon, frozen=True):
    range: Annotated[str, Text(tr("Range"))] = ""
    attribute: Annotated[str, Choice(tr("Attribute"), {"": "", **ATTRIBUTES})] = ""
    crit_range: Annotated[str, Text(tr("Critical range"), hint=tr("If not the class's: 18+"))] = ""
    crit_damage: Annotated[
        str, Text(tr("Critical damage"), hint=tr("A note: the roll keeps to the usual"))
    ] = ""
    nat19: Annotated[str, Text(tr("On a natural 19"))] = ""

    def listed(self, hero: AnyCharacter) -> ListedWeapon:
        if RULES.name(hero) == "Monk" and "unarmed" in folded(self.name):
            return ListedWeapon(dice="1d10" if hero.level >= 5 else "1d6")
        return super().listed(hero)

    def ranged(self, hero: AnyCharacter) -> bool:
        flies = self.listed(hero).use == "missile" or re.search("throw|sling", folded(self.name))
        return self.attribute == "perc" or bool(flies)

    def goes_by(self, hero: AnyCharacter) -> str:
        nimble = RULES.name(hero) == "Monk" and hero.state.dex > hero.state.strength
        return self.attribute or ("perc" if self.ranged(hero) else "dex" if nimble else "str")

    def to_hit(self, hero: AnyCharacter) -> list[Part]:
        return [(tr("Attack bonus"), classes.attack_bonus(hero).total), *self.to_damage(hero)]

    def to_damage(self, hero: AnyCharacter) -> list[Part]:
        key = self.goes_by(hero)
        return [(ATTRIBUTES[key], modifier(score(hero.state, key)))]

    def blow(self, hero: AnyCharacter) -> arms.Blow:
        own = re.match(r"(1[0-9]|20)\b", self.crit_range)
        threat = int(own[0]) if own else classes.critical_from(hero, ranged=self.ranged(hero))
        return replace(super().blow(hero), threat=threat)

    def attack_inputs(self, blow: arms.Blow) -> dict[str, object]:
        return {"bonus": blow.bonus, "critical_from": blow.threat}

    def detail(self, hero: AnyCharacter) -> str:
        blow = self.blow(hero)
        critical = tr("critical {n}+", n=blow.threat) if blow.threat < 20 else ""
        return dotted(ABBREVIATIONS[self.goes_by(hero)], blow.damage, critical)

    def remark(self) -> str:
        noted = ", ".join(filter(None, (self.crit_range, self.crit_damage)))
        critical = tr("Critical: {noted}", noted=noted) if noted else ""
        nineteen = tr("On a 19: {effect}", effect=self.nat19) if self.nat19 else ""
        return ". ".join(part for part in (self.range, critical, nineteen) if part)


class Item(rows.Item, frozen=True):
    place: Annotated[str, Choice(tr("Carried"), _PLACES)] = "pack"
    uses: Annotated[int | None, Number(tr("Uses"), 0, 999, blank=True)] = None
    slots: Annotated[int, Number(tr("Slots"), 0, 99, hint=tr("That the whole line takes"))] = 1

    def detail(self, hero: AnyCharacter) -> str:
        place = _PLACES[self.place]
        return place if self.uses is None else tr("{place}, {n} left", place=place, n=self.uses)


class Injury(rows.Described, frozen=True):
    duration: Annotated[str, Text(tr("Duration"))] = ""

    def detail(self, hero: AnyCharacter) -> str:
        return self.duration


class Armour(arms.Armour, frozen=True):
    def table_bonus(self, hero: AnyCharacter) -> list[Part]:
        hardy = RULES.name(hero) == "Barbarian" and "Light armour" in self.pieces(hero)
        return super().table_bonus(hero) + [(tr("Barbarian"), 2)] * hardy


class Feature(rows.Feature, frozen=True):
    """A class ability's uses come back all at once only with a Long Rest."""

    refill: Annotated[
        str, Choice(rows.REFILL.label, {"long_rest": tr("each Long Rest"), **rows.REFILL.options})
    ] = "long_rest"
