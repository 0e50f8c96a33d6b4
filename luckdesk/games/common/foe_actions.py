"""What a foe can do besides suffer: strike, save and lose heart."""

from fractions import Fraction
from typing import Annotated, Any

from luckdesk.core.character import Character
from luckdesk.core.conditions import Condition, swayed, with_condition
from luckdesk.core.dice import D100
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe, Stats
from luckdesk.core.rules.action import Action, Result, inflict
from luckdesk.core.rules.fighting import Morale, Swing
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.scene import Scene
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import Modifier, Number, Spend, Text
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import quoted, tr, trn
from luckdesk.games.common import hazards
from luckdesk.games.common.blows import Strike
from luckdesk.games.common.conditions import FLEEING

AnyFoe = Character[Stats]
_THEIRS = tr("The target's luck points")


class FoeStrike(Strike[Stats]):
    luck_opposes = True

    hinder: Annotated[int, Spend(_THEIRS, "", most=5)] = 0
    hinder_damage: Annotated[int, Spend(tr("Their points on the damage"), "", most=5)] = 0
    reason: Annotated[str, Text(tr("How they sway it"), needed=True)] = tr("a lucky twist aside")

    def swing(self, hero: AnyFoe, target: AnyCharacter, scene: Scene) -> Swing:
        attacks, which = hero.state.damage.split("/"), self.attack or "1"
        if which not in map(str, range(1, len(attacks) + 1)):
            raise Refused(
                trn(
                    "{name} has one attack, numbered 1, and no {typed}.",
                    "{name} has attacks numbered 1 to {n}, and no {typed}.",
                    len(attacks),
                    name=hero.name,
                    typed=quoted(which),
                )
            )
        name = tr("Attack {n}", n=which) if len(attacks) > 1 else tr("Attack")
        foe_values = scene.game_of(hero).fighting.foe_values
        bonus = hero.state.skill if "skill" in foe_values else hero.state.bonus
        return self.replacing(Swing(name, bonus, attacks[int(which) - 1]), hero)

    def opposed(self, hero: AnyFoe, target: AnyCharacter, roll: str, play: Play) -> AnyFoe:
        if not (points := self.hinder if roll == "attack" else self.hinder_damage):
            return hero
        form = play.scene.game_of(target).fighting.hinder
        if not form or isinstance(target, Foe):
            raise Refused(tr("{name} has no luck points to set against a blow.", name=target.name))
        action = form(roll=roll, points=points, reason=self.reason, target=hero.name, shown=False)
        if reason := action.barred(target, play.rules):
            raise Refused(reason)
        play.scene = play.scene.put(hero)
        inflict(play, target, action)
        return play.scene.now(hero)

    def payer(self, hero: AnyFoe, scene: Scene) -> AnyCharacter:
        return self.opponent(hero, scene) or hero


class FoeSave(Action[Stats]):
    key, title = "save", tr("Save")
    summary = tr("A saving throw, by any game's word for it.")
    words = hazards.SAVED_OR_NOT

    save: Annotated[str, hazards.SAVE] = "spell"
    dc: Annotated[int, hazards.DC] = 10

    def run(self, hero: AnyFoe, play: Play) -> Result[Stats]:
        return hazards.saving(hero, self.save, vars(self), play)


class FoePercent(Action[Stats]):
    key, title = "percent", tr("Percentage")
    summary = tr("A percentile roll, such as magic resistance.")

    chance: Annotated[int, Number(tr("Chance"), -999, 999, unit="%", start=50)]

    def run(self, hero: AnyFoe, play: Play) -> Result[Stats]:
        hero, named = swayed(hero, "percent")
        label, target = play.subject or self.title, play.shifted(self.chance, named)
        die = play.roll_under(D100, label, target)
        return Result(hero, verdict(die <= target), target=target)


def losses_met(morale: Morale, fallen: int, group: int) -> int:
    """How many of the losses that call for a check a group has suffered."""
    return sum(Fraction(fallen, group) >= loss for loss in morale.losses)


class MoraleCheck(Action[Stats]):
    key, title = "morale", tr("Morale")
    summary = tr("One check for all the foes of a name. If it fails, they flee.")
    words = {"success": tr("Holds"), "failure": tr("Flees")}
    joint = True

    modifier: Annotated[int, Modifier(tr("Modifier"))] = 0

    def run(self, hero: AnyFoe, play: Play) -> Result[Stats]:
        morale = play.scene.game_of(hero).fighting.morale
        group = _group_of(hero, play.scene)
        target = (hero.state.morale or morale.usual) + self.modifier
        die = play.roll_under(morale.dice, self.title, target)
        checks = losses_met(morale, sum(foe.hp <= 0 for foe in group), len(group))
        standing = [foe.having(morale_checks=checks) for foe in group if foe.hp > 0]
        if die > target:
            standing = [with_condition(foe, Condition(FLEEING)) for foe in standing]
        play.scene = play.scene.put(*standing)
        return Result(play.scene.now(hero), verdict(die <= target), target=target)

    def lapses(self, hero: AnyFoe, play: Play) -> bool:
        """Somebody has just checked for the group."""
        group = {foe.id for foe in _group_of(hero, play.scene)}
        return any(line.who in group for line in play.lines)


def _group_of(who: Character[Any], scene: Scene) -> list[Foe]:
    return next(group for group in scene.fight.groups if any(foe.id == who.id for foe in group))
