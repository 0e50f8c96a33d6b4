"""The lines of an AD&D sheet's lists."""

from typing import Annotated, Any

from luckdesk.core import dice
from luckdesk.core.sheet.fields import Choice, DiceText, Modifier, Number, Worked
from luckdesk.core.sheet.names import Names
from luckdesk.core.sheet.rows import ActionRequest, Row
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Part, Working, dice_summed, summed, summed_or_blank
from luckdesk.core.words import dotted, number, signed, tr
from luckdesk.games.adnd import classes, tables
from luckdesk.games.adnd.classes import RULES
from luckdesk.games.common import arms
from luckdesk.games.common.phrases import ABBREVIATIONS, ABILITIES, score

SEVEN = {**ABILITIES, "luck": tr("Luck")}
_SAVES, _THIEF_SKILLS = Names(tables.SAVES), Names(tables.THIEF_SKILLS)
_HIGHEST_THIEF_SKILL = 95
_UNSKILLED = {"warrior": -2, "priest": -3, "rogue": -3, "wizard": -5}
_USES = {"": "", "melee": tr("Melee"), "thrown": tr("Thrown"), "missile": tr("Missile")}
_TRAINING = {"yes": tr("Proficient"), "specialist": tr("Specialist"), "no": tr("Not proficient")}


class Save(Row, frozen=True):
    target: Annotated[int | None, Worked(tr("Needs"), -99, 99)] = None

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        name = _SAVES.find(self.name)
        parts = classes.save_parts(hero, list(tables.SAVES).index(name)) if name else []
        return {"target": summed_or_blank(parts, self.target, arms.adjustments(hero, "save", -1))}

    def figure(self, hero: AnyCharacter) -> str:
        target = self.cells(hero)["target"]
        return "" if target is None else number(target)

    def request(self, hero: AnyCharacter) -> ActionRequest:
        target = self.cells(hero)["target"]
        return ActionRequest("save", {} if target is None else {"target": target}, self.name)


class Weapon(arms.Weapon, frozen=True):
    large: Annotated[str, DiceText(tr("Against large"), start="")] = ""
    speed: Annotated[int | None, Worked(tr("Speed"), 0, 99)] = None
    use: Annotated[str, Choice(tr("Used as"), _USES)] = ""
    training: Annotated[str, Choice(tr("Training"), _TRAINING)] = "yes"

    def used_as(self, hero: AnyCharacter) -> str:
        return self.use or ("thrown" if "throw" in self.name.lower() else self.listed(hero).use)

    def specialised(self, hero: AnyCharacter) -> bool:
        return self.training == "specialist" and self.used_as(hero) == "melee"

    def to_hit(self, hero: AnyCharacter) -> list[Part]:
        state, known = hero.state, RULES.known(hero)
        ability = (ABILITIES["dex"], tables.DEXTERITY_REACTION[state.dex])
        if self.used_as(hero) == "melee":
            ability = (ABILITIES["str"], tables.strength(state.strength, state.str_exceptional)[0])
        training = int(self.specialised(hero))
        if self.training == "no":
            training = max((_UNSKILLED[RULES.listed(c).group] for c in known), default=-3)
        return [ability, (_TRAINING[self.training], training)]

    def to_damage(self, hero: AnyCharacter) -> list[Part]:
        strength = tables.strength(hero.state.strength, hero.state.str_exceptional)[1]
        return [
            (ABILITIES["str"], 0 if self.used_as(hero) == "missile" else strength),
            (_TRAINING["specialist"], 2 * self.specialised(hero)),
        ]

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        listed, speed = self.listed(hero), []
        if listed.speed is not None:
            name, plus = arms.magic(self.name)
            speed = [(tr("Weapon"), listed.speed), (name, -max(0, min(plus, listed.speed)))]
        large = self._large(hero)
        return super().workings(hero) | {
            "large": large,
            "speed": summed_or_blank(speed, self.speed),
        }

    def _large(self, hero: AnyCharacter) -> Working[str]:
        """It follows typed damage: 1d8+3 for a long sword is 1d12+3 against the large."""
        listed = self.listed(hero)
        if not (self.damage and listed.dice):
            return self.damage_working(hero, listed.large, self.large)
        typed, usual = dice.parse(self.damage), dice.parse(listed.dice)
        base = (tr("Weapon"), listed.large if typed.groups == usual.groups else "")
        extra = [(tr("As the typed damage"), typed.constant - usual.constant)]
        return dice_summed(base, extra, self.large, arms.adjustments(hero, "damage"))

    def detail(self, hero: AnyCharacter) -> str:
        blow, rate = self.blow(hero), classes.attack_rate(hero, specialist=True)
        return dotted(
            " / ".join(filter(None, (blow.damage, blow.large))),
            "" if blow.speed is None else tr("speed {n}", n=blow.speed),
            tr("{n} a round", n=rate) if self.specialised(hero) else "",
        )

    def figure(self, hero: AnyCharacter) -> str:
        return number(classes.thac0(hero).total - self.blow(hero).bonus)


class Proficiency(Row, frozen=True):
    ability: Annotated[str, Choice(tr("Ability"), SEVEN)] = "int"
    modifier: Annotated[int, Modifier(tr("Modifier"))] = 0

    def detail(self, hero: AnyCharacter) -> str:
        name = ABBREVIATIONS[self.ability]
        return f"{name} {signed(self.modifier)}" if self.modifier else name

    def figure(self, hero: AnyCharacter) -> str:
        return number(score(hero.state, self.ability) + self.modifier)

    def request(self, hero: AnyCharacter) -> ActionRequest:
        inputs = {"ability": self.ability, "modifier": self.modifier}
        return ActionRequest("ability_check", inputs, self.name)


class Percentage(Row, frozen=True):
    chance: Annotated[int | None, Worked(tr("Chance"), unit="%")] = None
    points: Annotated[int, Number(tr("Points spent"), 0, 999)] = 0
    plus: Annotated[
        str,
        Choice(
            tr("Added to"),
            {
                "none": tr("Nothing"),
                "bend_bars": tr("Bend bars"),
                "system_shock": tr("System shock"),
            },
        ),
    ] = "none"

    def table(self, hero: AnyCharacter) -> list[Part]:
        """What a thief skill starts from; nothing for any other line."""
        name = _THIEF_SKILLS.find(self.name)
        return classes.thieving_parts(hero, list(tables.THIEF_SKILLS).index(name)) if name else []

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        table = self.table(hero)
        parts = [*table, (tr("Points spent"), self.points)]
        if table:
            over = max(0, sum(amount for _, amount in parts) - _HIGHEST_THIEF_SKILL)
            parts.append((tr("Over the highest"), -over))
        return {"chance": summed(parts, self.chance, known=bool(table))}

    def total(self, hero: AnyCharacter) -> int:
        added = 0 if self.plus == "none" else getattr(hero.state, self.plus)
        return int(self.cells(hero)["chance"] + added)

    def figure(self, hero: AnyCharacter) -> str:
        return f"{number(self.total(hero))}%"

    def request(self, hero: AnyCharacter) -> ActionRequest:
        return ActionRequest("percent", {"chance": self.total(hero)}, self.name)


THIEF_SKILLS = tuple(map(Percentage, tables.THIEF_SKILLS))
FEATS = (Percentage("Bend bars", plus="bend_bars"), Percentage("System shock", plus="system_shock"))
