"""The AD&D rolls that luck points can be declared on, and the day that returns them."""

from typing import Annotated, Any

from msgspec.structs import replace

from luckdesk.core.character import Character
from luckdesk.core.conditions import Condition, condition_named, swayed, with_condition
from luckdesk.core.dice import D4, D10, D20, D100, Expression
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import Choice, Flag, Modifier, Number, Spend, Target, Text
from luckdesk.core.words import number, signed, term, tr
from luckdesk.games.adnd import classes
from luckdesk.games.adnd.fate import wound
from luckdesk.games.adnd.state import AnyCharacter, State, spend, without_luck
from luckdesk.games.common import actions, classed
from luckdesk.games.common.blows import living_target
from luckdesk.games.common.phrases import HIT_OR_MISS, needs_at_most
from luckdesk.games.house_rules import ITEM_LUCK, LUCKY_DAYS

POINTS = Spend(tr("Luck points"), "luck_points", most=5)
_SOME_POINTS = Spend(tr("Luck points"), "luck_points", low=1, most=5)
_BONUS = Modifier(tr("Bonus"))
_HOW = tr("How they sway it")
_WAITS = tr("The penalty waits for their next such roll")
_OPPONENTS_ROLLS = {
    "attack": tr("Attack"),
    "damage": tr("Damage"),
    "save": tr("Save"),
    "percent": tr("Percentage"),
}


def needs_with_luck(base: int, luck: int) -> str:
    """What a roll-under needs, showing the part that points add."""
    if not luck:
        return needs_at_most(base)
    working = f"{number(base)} {term(luck, tr('luck'))}"
    return tr("needs {working} = {n} or under", working=working, n=number(base + luck))


class WithPoints(Action[State]):
    """An action with the input `points`, which only those who have luck may use."""

    def barred(self, hero: AnyCharacter, rules: Rules) -> str:
        spends = vars(self)["points"] or vars(self).get("damage_points")
        return without_luck(hero, rules) if spends else ""


class Attack(WithPoints):
    key, title = "attack", tr("Attack")
    summary = tr("An attack against an armour class. The die's own 20 hits and its 1 misses.")
    words = HIT_OR_MISS
    leads_to = "damage_dealt"

    ac: Annotated[int, Number(tr("AC"), -99, 99, start=10)]
    bonus: Annotated[int, _BONUS] = 0
    points: Annotated[int, POINTS] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, named = swayed(spend(hero, self.points), "attack")
        label, target = play.subject or self.title, classes.thac0(hero).total - self.ac
        die = play.roll(D20, label)
        needs = tr("needs {n} for AC {ac}", n=number(target), ac=number(self.ac))
        total = play.add(label, die, self.bonus, named=named, luck=self.points, note=needs)
        hit = die == 20 or (die != 1 and total >= target)
        if hit != (total >= target):
            play.say(tr("Natural {n}", n=die), tr("the die alone decides"))
        return Result(hero, verdict(hit), total=total)


class Save(WithPoints):
    key, title = "save", tr("Save")
    summary = tr("A saving throw.")

    target: Annotated[int, Number(tr("Needs"), -99, 99)]
    bonus: Annotated[int, _BONUS] = 0
    points: Annotated[int, POINTS] = 0
    item: Annotated[bool, Flag(tr("For an item"))] = False

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if self.item and self.points and not ITEM_LUCK.of(play.rules):
            raise Refused(tr("Points help an item only under the house rule “Luck covers items”."))
        hero, named = swayed(spend(hero, self.points), "save")
        label, needs = play.subject or self.title, tr("needs {n}", n=number(self.target))
        die = play.roll(D20, label)
        total = play.add(label, die, self.bonus, named=named, luck=self.points, note=needs)
        return Result(hero, verdict(total >= self.target), total=total)


class DamageDealt(WithPoints, actions.DamageDealt[State]):
    summary = tr("A damage roll, +1 for each point.")

    points: Annotated[int, POINTS] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        return actions.dealt(spend(hero, self.points), play, self.dice, self.points)


class Percent(WithPoints):
    key, title = "percent", tr("Percentage")
    summary = tr("A percentile roll, such as a thief's skill. Each point is 5%.")

    chance: Annotated[int, Number(tr("Chance"), -999, 999, unit="%", start=50)]
    points: Annotated[int, POINTS] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, named = swayed(spend(hero, self.points), "percent")
        chance = play.shifted(self.chance, named)
        label, target = play.subject or self.title, chance + 5 * self.points
        die = play.roll(D100, label)
        play.say(label, needs_with_luck(chance, 5 * self.points), die=die)
        return Result(hero, verdict(die <= target), target=target)


class Initiative(WithPoints):
    key, title = "initiative", tr("Initiative")
    summary = tr("Initiative. Low goes first, so each point is −1.")
    total_label = tr("Initiative")

    bonus: Annotated[int, Modifier(tr("Modifier"))] = 0
    points: Annotated[int, POINTS] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero = spend(hero, self.points)
        die, modifiers = play.roll(D10, self.title), (hero.state.initiative, self.bonus)
        return Result(hero, total=play.add(self.title, die, *modifiers, luck=-self.points))


class SpendPoints(WithPoints):
    key, title, category = "spend", tr("Spend luck points"), "luck"
    summary = tr("Declares points on a roll that is made and judged at the table.")
    about = "reason"

    points: Annotated[int, _SOME_POINTS]
    reason: Annotated[str, Text(tr("On what"))] = ""

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero = spend(hero, self.points)
        worth = tr("or {n}% on a percentile roll", n=5 * self.points)
        play.say(tr("On one roll"), worth, result=signed(self.points))
        return Result(hero)


class Hinder(WithPoints):
    key, title, category = "hinder", tr("Hinder an opponent"), "luck"
    summary = tr("Points against opponents' rolls, paid for each target.")
    about = "reason"
    joint = True

    roll: Annotated[str, Choice(tr("Their roll"), _OPPONENTS_ROLLS)]
    points: Annotated[int, _SOME_POINTS]
    target: Annotated[str, Target(tr("Against"), several=True, hint=_WAITS)] = ""
    targets: Annotated[int, Number(tr("Targets"), 1, 99, hint=tr("If none is named"))] = 1
    reason: Annotated[str, Text(_HOW, needed=True)]
    shown: bool = True  # Not within the blow that it sways, whose arithmetic has it.

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        named = self._named(hero, play)
        count = len(named) or self.targets
        hero = spend(hero, self.points * count)
        percentile = self.roll == "percent"
        modifier = -self.points * (5 if percentile else 1)
        play.scene = play.scene.put(*(self._hindered(who, hero, modifier) for who in named))
        whose = tr("for each of {n} targets", n=count) if count > 1 else ""
        shown = signed(modifier) + ("%" if percentile else "")
        if self.shown:
            play.say(_OPPONENTS_ROLLS[self.roll], whose, result=shown)
        return Result(hero, modifier=modifier)

    def _named(self, hero: AnyCharacter, play: Play) -> list[Character[Any]]:
        names = [self.target] if play.scene.named(self.target) else self.target.split(",")
        named = (living_target(name.strip(), hero, play) for name in names if name.strip())
        return list({who.id: who for who in named}.values())

    def _hindered(self, who: Character[Any], hero: AnyCharacter, modifier: int) -> Character[Any]:
        """With the penalty waiting, on top of any that already is."""
        roll = _OPPONENTS_ROLLS[self.roll].lower()
        name = tr("Next {roll}, by {name}", roll=roll, name=hero.name.split()[0][:100])
        waiting = sum(getattr(each, self.roll) for each in who.conditions if each.once)
        if waiting + modifier < POINTS.high * modifier // self.points:
            raise Refused(
                tr("That would put more than 5 points on one roll of {name}.", name=who.name)
            )
        own = condition_named(who, name) or Condition(name, once=True)
        return with_condition(who, replace(own, **{self.roll: getattr(own, self.roll) + modifier}))


class DamageTaken(WithPoints):
    key, title, category = "damage_taken", tr("Soften a blow"), "health"
    summary = tr("Damage taken, less 1 for each point.")
    about = "reason"
    total_label = tr("Damage")

    amount: Annotated[Expression, actions.AMOUNT]
    points: Annotated[int, POINTS] = 0
    reason: Annotated[str, Text(_HOW)] = ""

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if self.points and not self.reason:
            raise Refused(tr("Points against an opponent need a reason: how is the blow swayed?"))
        hero = spend(hero, self.points)
        harm = max(0, play.total(self.amount, tr("Damage"), luck=-self.points))
        return Result(wound(hero, harm, play), total=harm)


class NewDay(classed.NewDay[State]):
    summary = tr("All luck points and spells return, and wounds heal. No points are saved up.")

    def healing(self, hero: AnyCharacter) -> int:
        return 3 if self.bed_rest else 1

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        spent = 0
        if LUCKY_DAYS.of(play.rules) and not without_luck(hero, play.rules):
            omen = play.roll(D20, tr("The day"))
            kind = {1: tr("a lucky day"), 20: tr("an unlucky day")}.get(omen)
            play.say(tr("The day"), kind or tr("an ordinary day"), die=omen)
            if kind:
                points = play.roll(D4, tr("Luck points"))
                play.say(tr("Luck points"), tr("more") if omen == 1 else tr("fewer"), die=points)
                spent = -points if omen == 1 else min(points, hero.state.luck_points_max)
        return super().run(hero.having(luck_points_spent=spent), play)
