"""The actions of every game. A game subclasses one to add its own part."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from luckdesk.core.character import Character, State
from luckdesk.core.conditions import swayed
from luckdesk.core.dice import Expression
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Contest, Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Amount, Number, Roll, Text
from luckdesk.core.words import number, tr, trn
from luckdesk.games.common.counters import refilled_by
from luckdesk.games.common.pools import lowered, recovered, regain

AMOUNT = Amount(tr("Amount"), start="", hint=tr("A number or dice"))


class Damage(Action[State]):
    key, title, category = "damage", tr("Damage"), "health"
    summary = tr("Lowers hit points.")
    total_label = tr("Damage")
    for_the_dead = True

    amount: Annotated[Expression, AMOUNT]
    shown: bool = True  # Not where the amount is the end of a blow's own arithmetic.

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        harm = max(0, play.total(self.amount, tr("Damage")) if self.shown else self.amount.constant)
        return Result(self.wound(hero, harm, play), total=harm)

    def wound(self, hero: Character[State], harm: int, play: Play) -> Character[State]:
        return hero.but(hp=hero.hp - harm)


class DamageToZero(Damage[State]):
    summary = tr("Lowers hit points, which stop at 0.")

    def wound(self, hero: Character[State], harm: int, play: Play) -> Character[State]:
        return hero.but(hp=lowered(hero.hp, harm))


class DamageDealt(Action[State]):
    """As it stands, a blow's damage in a game that has no rule of its own for that."""

    key, title = "damage_dealt", tr("Damage dealt")
    total_label = tr("Damage")

    dice: Annotated[Expression, Amount(tr("Dice"))]

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        return dealt(hero, play, self.dice)


def dealt(hero: Character[State], play: Play, dice: Expression, luck: int = 0) -> Result[State]:
    hero, named = swayed(hero, "damage")
    return Result(hero, total=max(1, play.total(dice, tr("Damage"), named=named, luck=luck)))


class Heal(Action[State]):
    key, title, category = "heal", tr("Heal"), "health"
    summary = tr("Raises hit points, up to their maximum.")
    total_label = tr("Healed")

    amount: Annotated[Expression, AMOUNT]

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        amount = max(0, play.total(self.amount, tr("Healing")))
        hp = recovered(hero.hp, amount, hero.hp_max)
        return Result(hero.but(hp=hp), total=hp - hero.hp)


class AwardLuck(Action[Any]):
    """For a state with `luck` and `luck_max`."""

    key, title, category = "award", tr("Award Luck"), "award"

    points: Annotated[int, Number(tr("Points"), 0, 999, start=1)]

    def run(self, hero: Character[Any], play: Play) -> Result[Any]:
        label, state = play.scene.game_of(hero).values["luck"].field.label, hero.state
        return Result(
            hero.having(luck=regain(play, label, state.luck, self.points, state.luck_max))
        )


class Unluckiest(Contest[Any]):
    key, title, category = "unluckiest", tr("Unluckiest"), "luck"
    summary = tr("Who does the mishap pick? Whoever has the least luck.")
    fewest = 2

    def resolve(self, heroes: Sequence[Character[Any]], play: Play) -> list[Result[Any]]:
        meters = [play.scene.game_of(hero).meters(hero, play.rules)[0] for hero in heroes]
        lowest, results = min(meter.value for meter in meters), []
        for hero, meter in zip(heroes, meters, strict=True):
            play.who = hero.id
            play.say(meter.label, result=meter.figure)
            results.append(Result(hero, "chosen" if meter.value == lowest else "spared"))
        return results


class AwardXp(Action[State]):
    key, title, category = "award_xp", tr("Award XP"), "award"
    summary = tr("Adds experience points.")

    amount: Annotated[int, Number(tr("XP"), start=100)]

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        play.say(tr("XP"), result=f"+{number(self.amount)}")
        return Result(hero.but(xp=hero.xp + self.amount))


class _Gain(Amount):
    """An amount that may be left empty, which is None."""

    def parse(self, typed: object) -> Any:
        return None if typed is None or not str(typed).strip() else super().parse(typed)

    def show(self, value: object) -> str:
        return "" if value is None else str(value)

    plain = show


class LevelUp(Action[State]):
    key, title, category = "level_up", tr("Level up"), "advance"
    summary = tr("Gains a level, and what comes with it.")
    top: ClassVar[int] = 100

    hp: Annotated[
        Expression | None,
        _Gain(tr("Hit points gained"), start="", hint=tr("A number or dice; empty for the usual")),
    ] = None

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        if hero.level >= self.top:
            raise Refused(tr("Levels stop at {n}.", n=self.top))
        gain = self.typed_gain(play)
        hero = hero.but(level=hero.level + 1, hp=hero.hp + gain, hp_max=hero.hp_max + gain)
        return Result(self.reward(hero, play), hp=gain, level=hero.level)

    def typed_gain(self, play: Play) -> int:
        return 0 if self.hp is None else max(0, play.total(self.hp, tr("Hit points")))

    def reward(self, hero: Character[State], play: Play) -> Character[State]:
        """What the level just reached gives."""
        return hero


class NewDay(Action[State]):
    key, title, category = "new_day", tr("New day"), "time"
    summary = tr("Lets a day pass, which refills daily counters.")
    refills: ClassVar[tuple[str, ...]] = ("day", "rest", "fight")

    days: Annotated[int, Number(tr("Days"), 1, 9_999)] = 1

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        return Result(refilled_by(hero, *self.refills))

    def days_passed(self) -> int:
        return self.days

    def subject(self) -> str:
        return trn("{n} day", "{n} days", self.days) if self.days > 1 else ""


class RollDice(Action[State]):
    key, title, category = "roll", tr("Roll dice"), "roll"
    summary = tr("Rolls any dice, and journals them.")
    for_the_dead = True

    dice: Annotated[Expression, Roll(tr("Dice"), start="d20")]

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        return Result(hero, total=play.total(self.dice, tr("Roll")))


class Note(Action[State]):
    key, title, category = "note", tr("Note"), "note"
    summary = tr("Writes in the journal.")
    for_the_dead = True

    text: Annotated[str, Text(tr("Note"), longest=20_000, needed=True, lines=True)]

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        play.say("", self.text)
        return Result(hero)
