"""How Argosa's Luck, hit points and Rerolls return."""

from typing import Annotated, ClassVar

from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.house_rules import HouseRule
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Flag
from luckdesk.core.words import tr, trn
from luckdesk.games.argosa.check import check
from luckdesk.games.argosa.lines import ATTRIBUTES
from luckdesk.games.argosa.state import AnyCharacter, State, full_score, luck_max, rerolls_max
from luckdesk.games.common import classed, levels
from luckdesk.games.common.counters import refilled_by
from luckdesk.games.common.phrases import field_of, score
from luckdesk.games.common.pools import regain
from luckdesk.games.common.rows import with_line
from luckdesk.games.house_rules import LONE_WOLF, MILESTONE_LUCK, SESSION_LUCK, SHORT_REST_LUCK


def _one_luck(hero: AnyCharacter, play: Play) -> AnyCharacter:
    return hero.having(luck=regain(play, tr("Luck"), hero.state.luck, 1, luck_max(hero)))


def _refreshed(hero: AnyCharacter) -> AnyCharacter:
    rerolls = max(hero.state.rerolls, rerolls_max(hero))
    return hero.having(rerolls=rerolls, exploit_barred=False)


class Time(Action[State]):
    category = "time"


class EndCombat(Time):
    key, title = "end_combat", tr("End of combat")
    summary = tr("Allows Major Exploits again.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        return Result(refilled_by(hero.having(exploit_barred=False), "fight"))


class ShortRest(Time):
    key, title = "short_rest", tr("Short Rest")
    summary = tr("Two Will checks, each success buying one benefit.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, rerolled = refilled_by(hero.having(exploit_barred=False), "rest", "fight"), False
        for _ in range(3 if LONE_WOLF.of(play.rules) else 2):
            made = check(hero, play, ATTRIBUTES["will"], hero.state.will, may_reroll=not rerolled)
            rerolled = rerolled or made.hero.state.rerolls < hero.state.rerolls
            hero = made.hero
            if made.passed:
                hero = self._benefit(hero, play, great=made.verdict == "great_success")
        return Result(hero)

    def _benefit(self, hero: AnyCharacter, play: Play, *, great: bool) -> AnyCharacter:
        def takes(question: str) -> bool:
            return play.ask(question, default=True, yes=tr("Take it"), no=tr("Something else"))

        state, healing = hero.state, (hero.hp_max - hero.hp) // 2
        luck_allowed = great and (SHORT_REST_LUCK.of(play.rules) or LONE_WOLF.of(play.rules))
        if luck_allowed and state.luck < min(10, luck_max(hero)) and takes(tr("Regain 1 Luck?")):
            return _one_luck(hero, play)
        if healing > 0 and takes(trn("Regain {n} hit point?", "Regain {n} hit points?", healing)):
            return hero.but(hp=regain(play, tr("Hit points"), hero.hp, healing, hero.hp_max))
        if state.rerolls < rerolls_max(hero) and takes(tr("Regain 1 Reroll?")):
            return hero.having(
                rerolls=regain(play, tr("Rerolls"), state.rerolls, 1, rerolls_max(hero))
            )
        lost = {key: full_score(hero, key) - score(state, key) for key in ATTRIBUTES}
        key = max(lost, key=lost.__getitem__)
        if great and lost[key] and takes(tr("Regain 1 {attribute}?", attribute=ATTRIBUTES[key])):
            play.say(ATTRIBUTES[key], result="+1")
            return hero.having(**{field_of(key): score(state, key) + 1})
        for feature in state.features:
            left, most = feature.pips(hero) or (0, 0)
            if feature.refill == "long_rest" and left < most:
                play.say(feature.name, tr("one use returns"))
                return hero.having(features=with_line(state.features, feature, uses=left + 1))
        play.say(tr("Class ability"), tr("one use returns"))
        return hero


class NewDay(classed.NewDay[State]):
    summary = tr("A night's sleep heals 1 hit point, or 2 at an inn, and refills daily counters.")
    refills = ("day", "fight")

    bed_rest: Annotated[bool, Flag(tr("At an inn"))] = False

    def healing(self, hero: AnyCharacter) -> int:
        return 2 if self.bed_rest else 1


class LongRest(Time):
    key, title = "long_rest", tr("Long Rest")
    summary = tr("A week's rest: 1 Luck, and all hit points, Rerolls, uses and attribute points.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hp = max(hero.hp, hero.hp_max)
        for key in ATTRIBUTES:
            if (full := full_score(hero, key)) > score(hero.state, key):
                hero = hero.having(**{field_of(key): full})
        hero = refilled_by(hero.having(spells_cast=0), "long_rest", "rest", "day", "fight")
        return Result(_refreshed(_one_luck(hero, play)).but(hp=hp))

    def days_passed(self) -> int:
        return 7


class StartAdventure(Time):
    key, title = "start_adventure", tr("New adventure")
    summary = tr("Luck and Rerolls start afresh, and the Rescue is available again.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        return Result(_refreshed(hero).having(luck=luck_max(hero), rescue_used=False))


class Milestone(Time):
    key, title = "milestone", tr("Milestone")
    summary = tr("1 Luck returns, under its house rule.")
    rule: ClassVar[HouseRule[bool]] = MILESTONE_LUCK

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if not self.rule.of(play.rules):
            raise Refused(tr("This needs the house rule “{rule}”.", rule=self.rule.field.label))
        return Result(_one_luck(hero, play))


class StartSession(Milestone):
    key, title = "start_session", tr("Start of game night")
    summary = tr("1 Luck returns, under its house rule.")
    rule = SESSION_LUCK

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero = refilled_by(hero, "session")
        # An addition's points may return tonight, whether or not Luck does.
        return (
            Result(hero) if hero.rule and not self.rule.of(play.rules) else super().run(hero, play)
        )


class LevelUp(levels.LevelUp[State]):
    summary = tr("Gains a level, which raises the most Luck and Rerolls but not what is left.")
    top = 9
