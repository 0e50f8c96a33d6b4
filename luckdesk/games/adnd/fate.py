"""Fate points against death, and the call on the gods."""

from typing import Annotated

from luckdesk.core.dice import D100
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import Number, Text
from luckdesk.core.words import number, tr
from luckdesk.games.adnd.state import AnyCharacter, State, with_fate, without_luck
from luckdesk.games.common import actions
from luckdesk.games.common.pools import regain
from luckdesk.games.house_rules import DEATH_POINT, FATE_SHOCK, FATE_SOUND


def can_spend_fate(hero: AnyCharacter, rules: Rules) -> bool:
    return hero.state.fate > 0 and not without_luck(hero, rules)


def wound(hero: AnyCharacter, harm: int, play: Play) -> AnyCharacter:
    """Take damage, with the offer of a fate point if it kills."""
    hurt = hero.but(hp=hero.hp - harm)
    if hurt.hp <= DEATH_POINT.of(play.rules) < hero.hp and can_spend_fate(hero, play.rules):
        question = tr(
            "{name} falls to {hp} hit points and dies. Give up a fate point to live?",
            name=hero.name,
            hp=number(hurt.hp),
        )
        if play.ask(question, default=True, yes=tr("Spend fate"), no=tr("Let them die")):
            return _cheat_death(hurt, play)
    return hurt


def _cheat_death(hero: AnyCharacter, play: Play) -> AnyCharacter:
    play.say(tr("Fate"), tr("death is turned aside"))
    shock = FATE_SHOCK.of(play.rules)
    shaken = shock == "always"
    if shock == "roll":
        die = play.roll_under(D100, tr("System shock"), hero.state.system_shock)
        shaken = die > hero.state.system_shock
    if FATE_SOUND.of(play.rules) != "off":
        play.sound = FATE_SOUND.of(play.rules)
    hero = with_fate(hero, hero.state.fate - 1).but(hp=max(hero.hp, 1))
    return hero.having(con=max(1, hero.state.con - shaken))


class Damage(actions.Damage[State]):
    summary = tr("Lowers hit points, and offers a fate point if that kills.")

    def wound(self, hero: AnyCharacter, harm: int, play: Play) -> AnyCharacter:
        return wound(hero, harm, play)


class NeedsLuck(Action[State]):
    category = "luck"

    def barred(self, hero: AnyCharacter, rules: Rules) -> str:
        return without_luck(hero, rules)


class SpendFate(NeedsLuck):
    key, title = "spend_fate", tr("Spend fate")
    summary = tr("Gives up a fate point for good, to live with at least 1 hit point.")
    for_the_dead = True

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if not hero.state.fate:
            raise Refused(tr("{name} has no fate points left.", name=hero.name))
        return Result(_cheat_death(hero, play))


class Wish(NeedsLuck):
    key, title = "wish", tr("Wish for fate")
    summary = tr("A wish, the only way that fate returns.")

    points: Annotated[int, Number(tr("Fate points"), 0, 99)] = 1

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        fate = regain(play, tr("Fate"), hero.state.fate, self.points, hero.state.fate_max)
        return Result(with_fate(hero, fate))


class Divine(NeedsLuck):
    key, title = "divine", tr("Divine intervention")
    summary = tr("A call on the gods at a crucial moment. It is free.")
    about = "reason"
    words = {"success": tr("Answered"), "failure": tr("Unanswered")}
    aftermath = (
        tr("Allies arrive"),
        tr("Wounds are healed"),
        tr("A gift is given"),
        tr("Counsel is heard"),
        tr("Strength comes, for a while"),
        tr("A way of escape opens"),
        tr("The foes are destroyed"),
    )

    reason: Annotated[str, Text(tr("The crucial moment"))] = ""

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        target = hero.state.divine
        die = play.roll_under(D100, tr("The gods"), target)
        return Result(hero, verdict(die <= target), target=target)
