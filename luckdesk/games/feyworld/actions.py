"""Spending Feyworld's luck points, in a fight and out of one, and buying them back."""

from typing import Annotated

from luckdesk.core.conditions import Named, swayed
from luckdesk.core.dice import D20, Dice
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.fighting import Inputs, Swing
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import Flag, Modifier, Number, Spend, UseLuck
from luckdesk.core.words import number, tr, trn
from luckdesk.games.common import actions, blows, hazards, levels
from luckdesk.games.common.d20_fighting import D20Fighting
from luckdesk.games.common.d20_lines import MOST_MULTIPLIER
from luckdesk.games.common.d20_system import passes
from luckdesk.games.common.phrases import HIT_OR_MISS
from luckdesk.games.common.pools import left_after
from luckdesk.games.feyworld.state import MULTIPLIER, AnyCharacter, State, price_of

POINTS = Spend(tr("Luck points"), "luck", most=99)
_BONUS = Modifier(tr("Bonus"))


def _spend(hero: AnyCharacter, points: int) -> AnyCharacter:
    return hero.having(luck=left_after(hero.name, hero.state.luck, points))


def exerted(hero: AnyCharacter, play: Play) -> AnyCharacter:
    """At 0 hit points an action costs a point, unless one was paid ahead, or else a fall."""
    if hero.hp != 0:
        return hero
    if hero.state.action_paid:
        return hero.having(action_paid=False)
    question = tr("{name} is at 0 hit points. Spend a luck point to stay up?", name=hero.name)
    if hero.state.luck and play.ask(question, default=True, yes=tr("Stay up"), no=tr("Fall")):
        play.say(tr("At 0 hit points"), tr("a luck point pays for the action"))
        return _spend(hero, 1)
    play.say(tr("At 0 hit points"), tr("acts, then falls unconscious and dying"))
    return hero.but(hp=-1)


def _throw(
    play: Play, label: str, bonus: int, points: int, against: str, named: Named
) -> tuple[int, int]:
    """The natural roll, which points are part of, and the total."""
    die = play.roll(D20, label)
    return die + 2 * points, play.add(label, die, bonus, named=named, luck=2 * points, note=against)


class Check(Action[State]):
    key, title = "check", tr("Check")
    summary = tr("A skill check or a save. Each point is +2 on the die itself.")

    bonus: Annotated[int, _BONUS] = 0
    dc: Annotated[int, Number(tr("DC"), -99, 999)] = 10
    points: Annotated[int, POINTS] = 0
    save: Annotated[bool, Flag(tr("A saving throw"))] = False

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero = _spend(hero, self.points)
        hero, named = swayed(hero, "save") if self.save else (exerted(hero, play), ())
        against = tr("against DC {n}", n=number(self.dc))
        label = play.subject or self.title
        natural, total = _throw(play, label, self.bonus, self.points, against, named)
        passed = passes(natural, total, self.dc) if self.save else total >= self.dc
        if passed != (total >= self.dc):
            play.say(tr("Natural {n}", n=natural), tr("the die alone decides"))
        return Result(hero, verdict(passed), total=total, natural=natural)


class Attack(Action[State]):
    key, title = "attack", tr("Attack")
    summary = tr("An attack. Points can make a natural 20, and past it a greater multiplier.")
    words = HIT_OR_MISS
    leads_to = "damage_dealt"

    bonus: Annotated[int, _BONUS] = 0
    ac: Annotated[int, Number(tr("AC"), -99, 999, start=15)]
    points: Annotated[int, POINTS] = 0
    multiplier: Annotated[int, MULTIPLIER] = 2
    kept: int = 0  # Points declared for the damage, which cannot also keep them on their feet.

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero = exerted(_spend(hero, self.points + self.kept), play)
        hero, named = swayed(_spend(hero, -self.kept), "attack")
        against = tr("against AC {n}", n=number(self.ac))
        label = play.subject or self.title
        natural, total = _throw(play, label, self.bonus, self.points, against, named)
        outcome, times = verdict(passes(natural, total, self.ac)), 1
        if natural >= 20:
            outcome, times = "critical", min(self.multiplier + natural - 20, MOST_MULTIPLIER)
            play.say(tr("Natural {n}", n=natural), tr("damage"), result=f"×{times}")
        elif natural == 1:
            play.say(tr("Natural {n}", n=natural), tr("always misses"))
        carry = {"multiplier": times}
        return Result(hero, outcome, total=total, carry=carry, natural=natural, multiplier=times)


class DamageDealt(actions.DamageDealt[State]):
    summary = tr("A damage roll. Each point adds 1d4, which is not multiplied.")

    points: Annotated[int, POINTS] = 0
    multiplier: Annotated[int, Number(tr("Multiplier"), 1, MOST_MULTIPLIER)] = 1

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, named = swayed(_spend(hero, self.points), "damage")
        total = play.total(self.dice.times(self.multiplier), tr("Damage"), named=named)
        if self.points:
            extra = play.roll(Dice(self.points, 4), tr("Luck"), lucky=True)
            total = play.add(f"{tr('Luck')} {Dice(self.points, 4)}", extra, total)
        return Result(hero, total=max(1, total))


class ActAtZero(Action[State]):
    key, title, category = "act_at_zero", tr("Act at 0 hit points"), "health"
    summary = tr("One action at 0 hit points: a luck point, or unconsciousness.")

    luck: Annotated[bool, UseLuck(tr("Spend a luck point to stay up"))] = True

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if hero.hp != 0:
            raise Refused(tr("{name} is not at exactly 0 hit points.", name=hero.name))
        if not self.luck:
            play.say("", tr("Acts once, then falls unconscious and dying."))
            return Result(hero.but(hp=-1))
        hero = _spend(hero, 1)
        play.say("", tr("Takes one action and stays at 0."))
        return Result(hero.having(action_paid=True))


def _buy(hero: AnyCharacter, play: Play, points: int, markup: int) -> Result[State]:
    state = hero.state
    if not points:
        return Result(hero, cost=0)
    if state.luck + points > state.luck_max:
        raise Refused(
            tr("That would take {name} past {n} luck points.", name=hero.name, n=state.luck_max)
        )
    prices = [markup * price_of(state.luck + bought) for bought in range(1, points + 1)]
    cost, spare = sum(prices), hero.xp - (play.scene.game_of(hero).least_xp(hero.level) or 0)
    if cost > spare:
        raise Refused(
            tr(
                "That costs {cost} XP, and {name} can spare only {spare} without losing a level.",
                cost=number(cost),
                name=hero.name,
                spare=number(max(0, spare)),
            )
        )
    bought = trn("Buys {n} point", "Buys {n} points", points)
    play.say(bought, tr("{prices} XP", prices=" + ".join(map(number, prices))))
    return Result(hero.but(xp=hero.xp - cost).having(luck=state.luck + points), cost=cost)


class AwardXp(actions.AwardXp[State]):
    summary = tr("Adds XP, with the chance to buy luck points at the plain price.")

    buy: Annotated[int, Number(tr("Luck points to buy"), 0, 99)] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if self.buy and not self.amount:
            raise Refused(tr("The plain price holds only when XP is awarded."))
        return _buy(super().run(hero, play).hero, play, self.buy, markup=1)


class BuyLuck(Action[State]):
    key, title, category = "buy_luck", tr("Buy luck"), "advance"
    summary = tr("Buys luck points between awards, at twice the price.")

    points: Annotated[int, Number(tr("Luck points to buy"), 0, 99)] = 1

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        return _buy(hero, play, self.points, markup=2)


class LevelUp(levels.LevelUp[State]):
    summary = tr("Gains a level. Every fourth raises the most luck points that can be held.")

    def reward(self, hero: AnyCharacter, play: Play) -> AnyCharacter:
        return hero.having(luck_max=hero.state.luck_max + (hero.level % 4 == 0))


class Strike(blows.Strike[State]):
    points: Annotated[int, POINTS] = 0
    damage_points: Annotated[int, Spend(tr("Points on the damage"), "luck", most=99)] = 0


class Hazard(hazards.Hazard[State]):
    points: Annotated[int, POINTS] = 0


class FeyworldFighting(D20Fighting[State]):
    def attack(self, swing: Swing, ac: int, inputs: Inputs) -> Action[State]:
        points, kept = inputs.get("points", 0), inputs.get("damage_points", 0)
        return Attack(
            bonus=swing.bonus, ac=ac, points=points, multiplier=swing.multiplier, kept=kept
        )

    def damage(self, swing: Swing, hit: Result[State], inputs: Inputs) -> Action[State]:
        times, points = int(hit.gives["multiplier"]), inputs.get("damage_points", 0)
        return DamageDealt(dice=swing.dice, points=points, multiplier=times)

    def saving(self, bonus: int, inputs: Inputs) -> Action[State]:
        return Check(bonus=bonus, dc=inputs["dc"], points=inputs.get("points", 0), save=True)
