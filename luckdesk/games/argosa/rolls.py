"""Argosa's Luck rolls, checks and fights."""

from collections.abc import Sequence
from typing import Annotated

from luckdesk.core.conditions import swayed
from luckdesk.core.dice import D20, Expression
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Contest, Result
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import Choice, Flag, Modifier, Number
from luckdesk.core.words import number, tr
from luckdesk.games.argosa.check import check, luck_roll
from luckdesk.games.argosa.classes import modifier
from luckdesk.games.argosa.lines import CHECKED
from luckdesk.games.argosa.state import AnyCharacter, State, half_level, without_luck
from luckdesk.games.common import actions
from luckdesk.games.common.phrases import HIT_OR_MISS, score

_WITH = Choice(tr("With"), {"none": tr("Luck alone"), **CHECKED})
_MODIFIER = Modifier(tr("Modifier"))
_EDGE = Choice(
    tr("Edge"),
    {"none": tr("None"), "advantage": tr("Advantage"), "disadvantage": tr("Disadvantage")},
)


class OfLuck(Action[State]):
    category = "luck"

    def barred(self, hero: AnyCharacter, rules: Rules) -> str:
        return without_luck(hero)


class LuckCheck(OfLuck):
    key, title = "luck_check", tr("Luck roll")
    summary = tr("A Luck roll. A success costs 1 Luck, never below 5.")

    attribute: Annotated[str, _WITH] = "none"
    modifier: Annotated[int, _MODIFIER] = 0
    edge: Annotated[str, _EDGE] = "none"

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, named = (hero, ()) if self.attribute == "none" else swayed(hero, "save")
        extra = play.shifted(self.modifier, named)
        return luck_roll(hero, play, self.attribute, extra, self.edge)


class FreeSave(Action[State]):
    """The Luck save of a foe, or of anyone else whose Luck never falls."""

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, named = swayed(hero, "save")
        return check(hero, play, tr("Luck"), hero.state.luck, play.shifted(0, named))


class LuckOracle(OfLuck):
    key, title = "luck_oracle", tr("Luck oracle")
    summary = tr("A free check against Luck that settles a fact of the world.")

    modifier: Annotated[int, _MODIFIER] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        return check(hero, play, tr("Luck"), hero.state.luck, self.modifier)


class MajorExploit(LuckCheck):
    key, title = "major_exploit", tr("Major Exploit")
    summary = tr("A Luck roll for a great feat. A failure bars another until the combat ends.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if hero.state.exploit_barred:
            raise Refused(
                tr(
                    "{name} failed a Major Exploit, and must wait for this combat to end.",
                    name=hero.name,
                )
            )
        made = luck_roll(hero, play, self.attribute, self.modifier, self.edge)
        made.hero = made.hero.having(exploit_barred=not made.passed)
        return made


class Rescue(OfLuck):
    key, title = "rescue", tr("Rescue")
    summary = tr("Once an adventure: an Initiative check, then a Luck roll, to save someone.")

    attribute: Annotated[str, _WITH] = "none"
    modifier: Annotated[int, _MODIFIER] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if hero.state.rescue_used:
            raise Refused(tr("{name} has used this adventure's Rescue.", name=hero.name))
        hero = hero.having(rescue_used=True)
        in_time = check(hero, play, CHECKED["initiative"], hero.state.initiative)
        return luck_roll(hero, play, self.attribute, self.modifier) if in_time.passed else in_time


class PartyRetreat(OfLuck, Contest[State]):
    key, title = "party_retreat", tr("Party Retreat")
    summary = tr("Everyone makes a Luck (Dex) roll. The party escapes if more than half pass.")
    independent = True

    modifier: Annotated[int, _MODIFIER] = 0

    def resolve(self, heroes: Sequence[AnyCharacter], play: Play) -> list[Result[State]]:
        results = []
        for hero in heroes:
            play.who = hero.id
            results.append(luck_roll(hero, play, "dex", self.modifier))
        return results

    def party_verdict(self, results: Sequence[Result[State]]) -> str:
        passed = sum(result.passed for result in results)
        return "tie" if 2 * passed == len(results) else verdict(2 * passed > len(results))


class Unluckiest(actions.Unluckiest):
    summary = tr("Who does the trap pick? The lowest Luck.")


class AttributeCheck(Action[State]):
    key, title = "attribute_check", tr("Attribute check")
    summary = tr("A check against an attribute. A skill is +1, and allows a Reroll.")

    attribute: Annotated[str, Choice(tr("Attribute"), CHECKED)]
    modifier: Annotated[int, _MODIFIER] = 0
    edge: Annotated[str, _EDGE] = "none"
    skilled: Annotated[bool, Flag(tr("Skilled"))] = False

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        label, bare = play.subject or CHECKED[self.attribute], score(hero.state, self.attribute)
        extra = self.modifier + self.skilled
        return check(hero, play, label, bare, extra, edge=self.edge, may_reroll=self.skilled)


class Attack(Action[State]):
    key, title = "attack", tr("Attack")
    summary = tr("An attack. A 20 is a critical and a 1 a fumble.")
    words = HIT_OR_MISS
    leads_to = "damage_dealt"

    bonus: Annotated[int, Modifier(tr("Bonus"))] = 0
    ac: Annotated[int, Number(tr("AC"), -99, 999, start=12)]
    critical_from: Annotated[int, Number(tr("Critical from"), 2, 20)] = 20

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        label = play.subject or self.title
        die = play.roll(D20, label)
        hero, named = swayed(hero, "attack")
        against = tr("against AC {n}", n=number(self.ac))
        total = play.add(label, die, self.bonus, named=named, note=against)
        outcome = {20: "critical", 1: "fumble"}.get(die) or verdict(total >= self.ac)
        if outcome == "success" and die >= self.critical_from:
            outcome = "critical"
        return Result(hero, outcome, total=total, carry={"critical": outcome == "critical"})


class DamageDealt(actions.DamageDealt[State]):
    summary = tr("A damage roll. A critical deals the most that it can, plus half the level.")

    critical: Annotated[bool, Flag(tr("Critical"))] = False

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if not self.critical:
            return super().run(hero, play)
        hero, named = swayed(hero, "damage")
        named = [(tr("for level"), half_level(hero)), *named]
        total = play.total(
            Expression(constant=self.dice.highest), tr("Critical damage"), named=named
        )
        return Result(hero, total=max(1, total))


class DeathSave(Action[State]):
    key, title, category = "death_save", tr("Death save"), "health"
    summary = tr("The last chance of the dying: 1 hit point, or death.")
    words = {"success": tr("Lives"), "failure": tr("Dies")}

    modifier: Annotated[int, _MODIFIER] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if hero.hp > 0:
            raise Refused(tr("{name} is not dying.", name=hero.name))
        bare = 10 + max(0, modifier(hero.state.con), modifier(hero.state.will))
        hero, named = swayed(hero, "save")
        made = check(
            hero,
            play,
            self.title,
            bare,
            play.shifted(self.modifier, named),
            may_reroll=True,
            grade=lambda die, target, _bare: verdict(die <= target),
            deadly=True,
        )
        made.hero = made.hero.but(hp=1) if made.passed else made.hero.having(failed_death_save=True)
        return made
