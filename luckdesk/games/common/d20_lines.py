"""The lines of a d20 System sheet's lists."""

from typing import Annotated, Any

from luckdesk.core.sheet.fields import Choice, Modifier, Number, Worked
from luckdesk.core.sheet.names import Names
from luckdesk.core.sheet.rows import ActionRequest, Row
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Part, Working, summed
from luckdesk.core.words import dotted, folded, signed, tr
from luckdesk.games.common import arms
from luckdesk.games.common import d20_classes as classes
from luckdesk.games.common.class_rules import ListedWeapon, at_level
from luckdesk.games.common.d20_classes import RULES, SAVES
from luckdesk.games.common.phrases import ABBREVIATIONS

MOST_MULTIPLIER = 10
_SKILLS_BY_ABILITY = {
    "str": "Climb, Jump, Swim",
    "dex": "Balance, Escape Artist, Hide, Move Silently, Open Lock, Ride, Sleight of Hand, Tumble, "
    "Use Rope",
    "con": "Concentration",
    "int": "Appraise, Craft, Decipher Script, Disable Device, Forgery, Knowledge, Search, "
    "Spellcraft",
    "wis": "Heal, Listen, Profession, Sense Motive, Spot, Survival",
    "cha": "Bluff, Diplomacy, Disguise, Gather Information, Handle Animal, Intimidate, Perform, "
    "Use Magic Device",
    "": "Speak Language",
}
_SKILLS = {name: key for key, names in _SKILLS_BY_ABILITY.items() for name in names.split(", ")}
SKILL_NAMES = sorted(_SKILLS)
_TRAINED_ONLY = [
    "decipher script",
    "disable device",
    "handle animal",
    "knowledge",
    "open lock",
    "profession",
    "sleight of hand",
    "speak language",
    "spellcraft",
    "tumble",
    "use magic device",
]
_IN_ARMOUR = [
    "balance",
    "climb",
    "escape artist",
    "hide",
    "jump",
    "move silently",
    "sleight of hand",
    "tumble",
]
_KEY_ABILITIES = {folded(name): key for name, key in _SKILLS.items()}
_SAVES = Names({"Fortitude": ("fort",), "Reflex": ("ref",), "Will": ()})
_UNARMED = {1: "1d6", 4: "1d8", 8: "1d10", 12: "2d6", 16: "2d8", 20: "2d10"}  # A monk's.
_USES = {
    "": "",
    "melee": tr("One hand"),
    "two_handed": tr("Two hands"),
    "off_hand": tr("Off hand"),
    "finesse": tr("Finesse"),
    "thrown": tr("Thrown"),
    "missile": tr("Missile"),
}


class _Rolled(Row, frozen=True):
    """A line whose `bonus` is added to a d20."""

    def figure(self, hero: AnyCharacter) -> str:
        return signed(self.cells(hero)["bonus"])

    def request(self, hero: AnyCharacter) -> ActionRequest:
        bonus, save = self.cells(hero)["bonus"], isinstance(self, Save)
        asked: ActionRequest = hero.state.request_for(self.name, bonus, save=save)
        return asked


class Save(_Rolled, frozen=True):
    bonus: Annotated[int | None, Worked(tr("Total"), sign=True)] = None
    other: Annotated[int, Modifier(tr("Other"), hint=tr("From feats and the like"))] = 0

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        name = _SAVES.find(self.name)
        parts = [*(classes.save_parts(hero, name) if name else ()), (tr("Other"), self.other)]
        known = bool(name and RULES.known(hero))
        return {"bonus": summed(parts, self.bonus, arms.adjustments(hero, "save"), known)}

    def detail(self, hero: AnyCharacter) -> str:
        return ABBREVIATIONS.get(SAVES.get(_SAVES.find(self.name), ""), "")


class Skill(_Rolled, frozen=True):
    ranks: Annotated[int, Number(tr("Ranks"), 0, 999)] = 0
    bonus: Annotated[int | None, Worked(tr("Total"), sign=True)] = None
    other: Annotated[int, Modifier(tr("Other"), hint=tr("From race, feats and the like"))] = 0

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        name, parts = self._listed_as(), [(tr("Ranks"), self.ranks)]
        if key := _KEY_ABILITIES.get(name):
            parts.append(classes.ability(hero, key))
        if times := 2 if name == "swim" else int(name in _IN_ARMOUR):
            parts.append((tr("Armour"), times * classes.check_penalty(hero)))
        parts.append((tr("Other"), self.other))
        return {"bonus": summed(parts, self.bonus, known=bool(self.ranks))}

    def detail(self, hero: AnyCharacter) -> str:
        return ABBREVIATIONS.get(_KEY_ABILITIES.get(self._listed_as(), ""), "")

    def rule(self) -> str:
        name = self._listed_as()
        said = (
            tr("Trained only.") if name in _TRAINED_ONLY else "",
            tr("The armour check penalty applies.") if name in _IN_ARMOUR else "",
            tr("The armour check penalty applies twice.") if name == "swim" else "",
        )
        return " ".join(filter(None, said))

    def _listed_as(self) -> str:
        return folded(self.name.partition("(")[0])  # "Knowledge (arcana)" is Knowledge.


class Weapon(arms.Weapon, frozen=True):
    threat: Annotated[int | None, Worked(tr("Threat from"), 2, 20)] = None
    multiplier: Annotated[int | None, Worked(tr("Multiplier"), 1, MOST_MULTIPLIER)] = None
    use: Annotated[str, Choice(tr("Used in"), _USES)] = ""

    def listed(self, hero: AnyCharacter) -> ListedWeapon:
        if "unarmed" in self.name.lower():
            return ListedWeapon(dice=at_level(_UNARMED, RULES.level_in(hero, "Monk"), "1d3"))
        return super().listed(hero)

    def used_as(self, hero: AnyCharacter) -> str:
        return self.use or ("thrown" if "throw" in self.name.lower() else self.listed(hero).use)

    def to_hit(self, hero: AnyCharacter) -> list[Part]:
        nimble = self.used_as(hero) in ("finesse", "thrown", "missile")
        return [
            (tr("Base attack"), classes.base_attack(hero).total),
            classes.ability(hero, "dex" if nimble else "str"),
            classes.size(hero),
        ]

    def to_damage(self, hero: AnyCharacter) -> list[Part]:
        (name, bonus), use = classes.ability(hero, "str"), self.used_as(hero)
        if bonus > 0:
            bonus = bonus * {"two_handed": 3, "off_hand": 1}.get(use, 2) // 2
        return [] if use == "missile" else [(name, bonus)]

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        listed, name = self.listed(hero), tr("Weapon")
        return super().workings(hero) | {
            "threat": summed([(name, listed.threat)], self.threat, known=bool(listed.dice)),
            "multiplier": summed(
                [(name, listed.multiplier)], self.multiplier, known=bool(listed.dice)
            ),
        }

    def detail(self, hero: AnyCharacter) -> str:
        blow = self.blow(hero)
        flurry = "unarmed" in self.name.lower() and RULES.level_in(hero, "Monk")
        every = classes.full_attack(hero, blow.bonus, 3 if flurry else 5)
        return dotted(blow.damage, self.critical(blow), every if "/" in every else "")

    def critical(self, blow: arms.Blow) -> str:
        return f"{blow.threat}–20/" * (blow.threat < 20) + f"×{blow.multiplier}"
