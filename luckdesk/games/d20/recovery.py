"""How d20 Luck returns and grows."""

from typing import Annotated

from luckdesk.core.dice import D4
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Choice, Number
from luckdesk.core.words import tr
from luckdesk.games.common import d20_system, levels
from luckdesk.games.common.phrases import ABILITIES, field_of, score
from luckdesk.games.common.pools import regain
from luckdesk.games.d20.checks import LuckAlone
from luckdesk.games.d20.state import AnyCharacter, State, without_luck

_SOURCES = {
    "lesser_restoration": tr("Lesser restoration"),
    "restoration": tr("Restoration"),
    "potion": tr("Potion"),
    "fortune": tr("Fortune"),
}


def _gain(hero: AnyCharacter, play: Play, points: int, maximum: int) -> Result[State]:
    luck = regain(play, tr("Luck"), hero.state.luck, points, maximum)
    return Result(hero.having(luck=luck), total=luck - hero.state.luck)


class NewDay(d20_system.NewDay[State]):
    summary = tr("1 Luck returns each day, or 2 with bed rest. Wounds heal and spells return.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero = super().run(hero, play).hero
        if without_luck(hero):
            return Result(hero)
        points = self.days * (2 if self.bed_rest else 1)
        return Result(_gain(hero, play, points, hero.state.luck_max).hero)


class Gift(LuckAlone):
    total_label = tr("Luck gained")


class Restore(Gift):
    key, title, category = "restore", tr("Restore Luck"), "health"
    summary = tr("Magic that restores Luck. Only Fortune passes the maximum.")

    source: Annotated[str, Choice(tr("Source"), _SOURCES)]
    amount: Annotated[int, Number(tr("Amount"), 0, 99, hint=tr("For a potion or Fortune"))] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        points, maximum = self.amount, hero.state.luck_max
        if self.source == "lesser_restoration":
            points = play.roll(D4, self.subject())
            play.say(self.subject(), die=points)
        elif self.source == "restoration":
            points = max(hero.state.luck, maximum) - hero.state.luck
        elif self.source == "fortune":
            maximum = hero.state.luck + points
        return _gain(hero, play, points, maximum)

    def subject(self) -> str:
        return _SOURCES[self.source]


class Award(Gift):
    key, title, category = "award", tr("Award Luck"), "award"
    summary = tr("The GM's award of Luck, up to the maximum.")

    points: Annotated[int, Number(tr("Points"), 0, 999, start=1)]

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        return _gain(hero, play, self.points, hero.state.luck_max)


class LevelUp(levels.LevelUp[State]):
    summary = tr("Gains a level, and an ability point at every fourth.")

    def reward(self, hero: AnyCharacter, play: Play) -> AnyCharacter:
        if hero.level % 4:
            return hero
        play.say(tr("Ability point"), tr("1 to spend"))
        return hero.having(ability_points=hero.state.ability_points + 1)


class RaiseAbility(Action[State]):
    key, title, category = "raise_ability", tr("Raise an ability"), "advance"
    summary = tr("Spends an ability point.")

    ability: Annotated[str, Choice(tr("Ability"), {**ABILITIES, "luck": tr("Luck")})]

    def barred(self, hero: AnyCharacter, rules: Rules) -> str:
        return without_luck(hero) if self.ability == "luck" else ""

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        state = hero.state
        if not state.ability_points:
            raise Refused(tr("{name} has no ability point to spend.", name=hero.name))
        raised = {field_of(self.ability): score(state, self.ability) + 1}
        if self.ability == "luck":
            raised["luck_max"] = state.luck_max + 1
        return Result(hero.having(ability_points=state.ability_points - 1, **raised))
