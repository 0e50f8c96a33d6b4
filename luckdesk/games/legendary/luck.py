"""A Legend's tests, and the luck points that reroll them or cheat death."""

from typing import Annotated, Any

from luckdesk.core.conditions import swayed
from luckdesk.core.dice import D100, Expression
from luckdesk.core.errors import Refused
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.offers import AFRESH, Offer
from luckdesk.core.rules.play import Play, Throw
from luckdesk.core.sheet.fields import Choice, Flag, Modifier, Number, Roll
from luckdesk.core.words import tr, trn
from luckdesk.games.common import actions
from luckdesk.games.common.pools import left_after, regain
from luckdesk.games.house_rules import CRITS
from luckdesk.games.legendary.state import AnyCharacter, State

_CIRCUMSTANCES = {"none": 0, "favourable": 20, "unfavourable": -20}
_DICE = Roll(tr("Dice"), start="d100")


def graded(die: int, target: int, rules: Rules) -> str:
    passed, crits = die <= target, CRITS.of(rules)
    doubles = die % 11 == 0 or die == 100
    extreme = die <= 5 if passed else die >= 96
    if (crits == "doubles" and doubles) or (crits == "extremes" and extreme):
        return "critical" if passed else "fumble"
    return verdicts.verdict(passed)


def can_spend(hero: AnyCharacter) -> bool:
    return hero.state.luck > 0 and not hero.state.lifepath


def spend(hero: AnyCharacter, points: int) -> AnyCharacter:
    if hero.state.lifepath:
        raise Refused(tr("On the Lifepath, a point can go only on the Lifepath reroll."))
    return hero.having(luck=left_after(hero.name, hero.state.luck, points))


def _throw(play: Play, label: str, target: int, *, lucky: bool = False) -> str:
    die = play.roll_under(D100, label, target, lucky=lucky)
    return graded(die, target, play.rules)


def _test(hero: AnyCharacter, play: Play, label: str, target: int) -> tuple[AnyCharacter, str]:
    """A d100, rolled again for a point as often as it fails and the player pays."""
    outcome = _throw(play, label, target)
    while can_spend(hero) and (outcome == "fumble" or (outcome == "failure" and target >= 1)):
        question = trn(
            "{verdict}. Spend the last luck point to roll again?",
            "{verdict}. Spend one of {n} luck points to roll again?",
            hero.state.luck,
            verdict=verdicts.word(outcome),
        )
        if not play.ask(
            question,
            default=False,
            yes=tr("Roll again"),
            no=tr("Let it stand"),
            spends="luck",
            offer=tr("Spend a luck point to roll again"),
        ):
            break
        hero, outcome = spend(hero, 1), _throw(play, tr("Reroll"), target, lucky=True)
    return hero, outcome


class LuckCheck(Action[State]):
    key, title, category = "luck_check", tr("Luck Test"), "luck"
    summary = tr("The free Luck Test: 50%, with circumstance, Boosts and Banes.")

    circumstance: Annotated[
        str,
        Choice(
            tr("Circumstance"),
            {
                "none": tr("Even"),
                "favourable": tr("Favourable"),
                "unfavourable": tr("Unfavourable"),
            },
        ),
    ] = "none"
    modifier: Annotated[int, Modifier(tr("Modifier"))] = 0
    saves: bool = False  # Against a hazard, so that conditions count.

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, named = swayed(hero, "save") if self.saves else (hero, ())
        target = hero.state.luck_test + _CIRCUMSTANCES[self.circumstance] + self.modifier
        target = play.shifted(target, named)
        return Result(*_test(hero, play, self.title, target), target=target)


class Test(Action[State]):
    key, title = "test", tr("Test")
    summary = tr("A test of an ability or skill. Beating long odds can win a point back.")

    value: Annotated[int, Number(tr("Percentage"), -999, 999, unit="%", start=50)]
    important: Annotated[bool, Flag(tr("An important test"))] = False
    attacks: Annotated[bool, Flag(tr("An attack"), hint=tr("So that conditions count"))] = False

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, named = swayed(hero, "attack") if self.attacks else (hero, ())
        target = play.shifted(self.value, named)
        hero, outcome = _test(hero, play, play.subject or self.title, target)
        long_odds = target <= 10 and verdicts.mood(outcome) == "good"
        earned = long_odds or (self.important and outcome == "critical")
        state = hero.state
        if earned and state.luck < state.luck_max:
            question = tr("A legendary feat. Monitor, does a luck point return?")
            if play.ask(question, default=True, yes=tr("It returns"), no=tr("Not this time")):
                hero = hero.having(
                    luck=regain(play, tr("Luck points"), state.luck, 1, state.luck_max)
                )
        return Result(hero, outcome, target=target)


class Reroll(Action[State]):
    key, title, category = "reroll", tr("Reroll"), "luck"
    summary = tr("Spends a point to roll any dice again.")

    dice: Annotated[Expression, _DICE]

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero = spend(hero, 1)
        return Result(hero, total=play.total(self.dice, self.title))


def _cheat_death(hero: AnyCharacter, play: Play) -> AnyCharacter:
    hero = spend(hero, max(1, hero.state.luck))
    play.say(tr("Luck"), tr("death is cheated, for every point"))
    return hero.but(hp=max(hero.hp, 1))


class CheatDeath(Action[State]):
    key, title, category = "cheat_death", tr("Cheat death"), "luck"
    summary = tr("Spends every point to escape death.")
    for_the_dead = True

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        return Result(_cheat_death(hero, play))


class Damage(actions.DamageToZero[State]):
    summary = tr("Lowers hit points, and offers to cheat death at 0.")

    def wound(self, hero: AnyCharacter, harm: int, play: Play) -> AnyCharacter:
        if 0 < hero.hp <= harm and can_spend(hero):
            question = tr("{name} falls. Spend every luck point to cheat death?", name=hero.name)
            if play.ask(question, default=True, yes=tr("Cheat death"), no=tr("Let them die")):
                return _cheat_death(hero.but(hp=0), play)
        return super().wound(hero, harm, play)


class Award(actions.AwardLuck):
    summary = tr("The Monitor's reward, up to the maximum.")

    points: Annotated[int, Number(tr("Points"), 0, 999)] = 1


def _refuse_off_the_lifepath(hero: AnyCharacter) -> None:
    if not hero.state.lifepath:
        raise Refused(tr("{name} is not on the Lifepath.", name=hero.name))


class LifepathReroll(Action[State]):
    key, title, category = "lifepath_reroll", tr("Lifepath reroll"), "advance"
    summary = tr("Once in creation: a point to roll again, which a Luck Test may return.")

    dice: Annotated[Expression, _DICE]

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        _refuse_off_the_lifepath(hero)
        if hero.state.lifepath_rerolled:
            raise Refused(tr("{name} has used the one Lifepath reroll.", name=hero.name))
        paid = left_after(hero.name, hero.state.luck, 1)
        total = play.total(self.dice, tr("Reroll"))
        outcome = _throw(play, tr("Luck Test"), hero.state.luck_test)
        luck = paid + (verdicts.mood(outcome) == "good")
        return Result(hero.having(luck=luck, lifepath_rerolled=True), outcome, total=total)


class FinishLifepath(Action[State]):
    key, title, category = "finish_lifepath", tr("Finish the Lifepath"), "advance"
    summary = tr("Ends creation.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        _refuse_off_the_lifepath(hero)
        return Result(hero.having(lifepath=False))


class _Rerollable(Action[State]):
    """Any of a Legend's rolls may be made again, for a point each time."""

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if paid := sum(spent.points for spent in play.later if spent.key == AFRESH):
            hero = spend(hero, paid)
            play.say(tr("Reroll"), trn("for {n} luck point", "for {n} luck points", paid))
        first = len(play.met)
        result = super().run(hero, play)
        own = [w for w, _ in play.met[first:] if isinstance(w, Throw) and w.who == hero.id]
        if own and can_spend(result.hero):
            label, last = tr("Spend a luck point to roll again"), own[-1]
            offer = Offer(key=AFRESH, who=hero.id, label=label, dice=last.dice, rerolls=True)
            others = play.offers
            play.offers = lambda: [offer, *others()]
        return result


def rerollable(action: type[Action[Any]]) -> type[Action[Any]]:
    """The same action, which first pays for the rolls that its own has replaced."""
    return type(action.__name__, (_Rerollable, action), {})
