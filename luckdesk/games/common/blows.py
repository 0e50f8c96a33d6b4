"""A blow as one action: the attack, the damage, the luck for both, and the wound."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from luckdesk.core.character import Character, State
from luckdesk.core.dice import Expression
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe
from luckdesk.core.rules.action import Action, Result, inflict
from luckdesk.core.rules.fighting import Fighting, Inputs, Swing
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.scene import Scene
from luckdesk.core.sheet.fields import DiceText, Field, Number, Target, Text
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import either, folded, number, quoted, tr
from luckdesk.games.common.actions import DamageDealt
from luckdesk.games.common.phrases import HIT_OR_MISS

TARGET = Target(tr("Target"), hint=tr("Empty for the first who is standing"))
_IN_PLACE = tr("In place of the attack's own")


def rolled_by(who: AnyCharacter, action: Action[Any], play: Play) -> Result[Any]:
    """Run one of a game's own rolls. A foe has no sheet, so a stand-in rolls for it."""
    if not isinstance(who, Foe):
        return action.run(who, play)
    game = play.scene.game_of(who).parent
    blank = game.blank(who.id, who.name).but(conditions=who.conditions)
    result = action.run(game.fighting.stand_in(blank, who), play)
    left = result.hero.conditions
    result.hero = who if left == who.conditions else who.but(conditions=left)
    return result


def wounding(who: AnyCharacter, harm: int, play: Play) -> Action[Any]:
    """Their game's action for so much damage, with its rescue from death."""
    if isinstance(who, Foe) and who.state.armour and harm:
        play.say(tr("Armour"), result=number(-min(harm, who.state.armour)))
        harm = max(0, harm - who.state.armour)
    damage = next(each for each in play.scene.game_of(who).actions if each.key == "damage")
    return damage(amount=Expression(constant=harm), shown=False)


def target_of(name: str, hero: AnyCharacter, scene: Scene) -> AnyCharacter | None:
    """Without a name, the first opponent standing; foes spread themselves over the party."""
    if name:
        return scene.find(name)
    opponents = scene.opponents(hero)
    place = next((n for n, foe in enumerate(scene.fight.standing) if foe.id == hero.id), 0)
    return opponents[place % len(opponents)] if opponents else None


def living_target(name: str, hero: AnyCharacter, play: Play) -> AnyCharacter:
    if not (target := target_of(name, hero, play.scene)):
        raise Refused(tr("There is nobody standing for {name} to fight.", name=hero.name))
    if target.id == hero.id:
        raise Refused(tr("{name} cannot be their own target.", name=hero.name))
    if play.scene.game_of(target).status(target, play.rules) == "dead":
        raise Refused(tr("{name} is dead.", name=target.name))
    return target


@contextmanager
def labelled(play: Play, label: str) -> Iterator[None]:
    """Have a roll within an action shown under a name of its own."""
    subject, play.subject = play.subject, label
    yield
    play.subject = subject


class Aimed(Action[State]):
    """An action against one opponent."""

    joint = True

    target: Annotated[str, TARGET]

    def lapses(self, hero: Character[State], play: Play) -> bool:
        target = target_of(self.target, hero, play.scene)
        if not target or (target.hp <= 0 and isinstance(hero, Foe)):
            return True
        return any(
            play.scene.game_of(who).status(who, play.rules) == "dead" for who in (hero, target)
        )

    def opponent(self, hero: Character[State], scene: Scene) -> AnyCharacter | None:
        return target_of(self.target, hero, scene)


class Strike(Aimed[State]):
    """A game adds its inputs for luck, which its `Fighting` passes on to its own rolls."""

    key, title = "strike", tr("Strike")
    summary = tr("One blow: the attack, the damage, the luck for both, and the wound.")
    words = HIT_OR_MISS
    paid_late = True

    attack: Annotated[str, Text(tr("With"), hint=tr("Empty for the first attack"))] = ""
    bonus: Annotated[
        int | None, Number(tr("To hit"), -999, 999, sign=True, blank=True, hint=_IN_PLACE)
    ] = None
    dice: Annotated[str, DiceText(tr("Damage"), start="", hint=_IN_PLACE)] = ""
    wounds: bool = True  # False stops at the verdict.

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        target = living_target(self.target, hero, play)
        fighting, swing = play.scene.game_of(hero).fighting, self.swing(hero, target, play.scene)
        attack = fighting.attack(swing, fighting.defence(target, play), vars(self))
        with labelled(play, swing.name):
            hit = rolled_by(self.opposed(hero, target, "attack", play), attack, play)
        hero, harm = hit.hero, 0
        if self.wounds and hit.passed:
            damage = fighting.damage(swing, hit, vars(self))
            dealt = rolled_by(self.opposed(hero, target, "damage", play), damage, play)
            hero, harm = dealt.hero, _wound(hero, play.scene.now(target), dealt.total or 0, play)
        result = Result(hero, hit.verdict, total=hit.total, carry=hit.carry)
        result.gives = {**hit.gives, "damage": harm}
        return result

    @classmethod
    def likeliest(cls, hero: Character[State]) -> dict[str, object]:
        return {"target": "", "dice": "1", "value": 50}

    def deciding(self) -> Self:
        return self.with_inputs(wounds=False)

    def opposed(
        self, hero: Character[State], target: AnyCharacter, roll: str, play: Play
    ) -> Character[State]:
        """The striker, after whatever the target does to sway one of their rolls."""
        return hero

    def swing(self, hero: Character[State], target: AnyCharacter, scene: Scene) -> Swing:
        line = self.line(hero, scene)
        large = isinstance(target, Foe) and target.state.large
        return self.replacing(_swing_of(scene.game_of(hero).fighting, hero, line, large), hero)

    def replacing(self, swing: Swing, hero: AnyCharacter) -> Swing:
        """With the figures that were typed in place of its own."""
        damage = self.dice or swing.damage
        if not damage:
            raise Refused(tr("{name} has no damage for this blow: give its dice.", name=hero.name))
        bonus = swing.bonus if self.bonus is None else self.bonus
        return Swing(swing.name, bonus, damage, swing.threat, swing.multiplier)

    def line(self, hero: Character[State], scene: Scene) -> Any:
        """The attack of the sheet that is meant; None if the sheet has none."""
        game = scene.game_of(hero)
        lines = game.read(hero, "attacks", {}) if "attacks" in game.values else ()
        if not self.attack:
            return next(iter(lines), None)
        wanted = folded(self.attack)
        found = [line for line in lines if folded(line.name) == wanted]
        found += [line for place, line in enumerate(lines, 1) if str(place) == wanted]
        if not found:
            lack = tr("{name} has no attack {typed}.", name=hero.name, typed=quoted(self.attack))
            known = tr("Use {known}.", known=either(line.name for line in lines)) if lines else ""
            raise Refused(f"{lack} {known}".strip())
        return found[0]


class StrikeUnder(Strike[Any]):
    """A blow that rolls under a `value`, in place of adding a bonus."""

    lacking: ClassVar[str] = tr("{name} has no attack: give its score.")

    value: Annotated[int | None, Number(tr("Score"), -999, 999, blank=True)] = None

    @classmethod
    def inputs(cls) -> dict[str, Field]:
        return {key: field for key, field in super().inputs().items() if key != "bonus"}

    def swing(self, hero: AnyCharacter, target: AnyCharacter, scene: Scene) -> Swing:
        if self.value is None and not self.line(hero, scene):
            raise Refused(self.lacking.format(name=hero.name))
        return Strike.swing(self.with_inputs(bonus=self.value), hero, target, scene)


class PlainFighting(Fighting[State]):
    """For a sheet whose attacks are a `value` and `damage`, with no table behind them."""

    def swing(self, hero: Character[State], line: Any, *, large: bool) -> Swing:
        return Swing(line.name, line.value, line.damage) if line else Swing(tr("Attack"), 0, "")

    def defence(self, target: AnyCharacter, play: Play) -> int:
        """Under a score, only what conditions add to armour class counts."""
        if self.uses_armour_class:
            return super().defence(target, play)
        return sum(condition.ac for condition in target.conditions)

    def damage(self, swing: Swing, hit: Result[State], inputs: Inputs) -> Action[State]:
        return DamageDealt(dice=swing.dice)


@lru_cache(maxsize=8)
def _swing_of(fighting: Fighting[Any], hero: AnyCharacter, line: Any, large: bool) -> Swing:
    """Working a weapon out is half the cost of a strike, which odds run a thousand times."""
    return fighting.swing(hero, line, large=large)


class OrdinaryHit(Action[State]):
    """The damage of a strike's hit that is no critical, for its odds."""

    strike: Strike[State]

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        strike, fighting = self.strike, play.scene.game_of(hero).fighting
        target = living_target(strike.target, hero, play)
        hit = Result(hero, "success", multiplier=1)
        damage = fighting.damage(strike.swing(hero, target, play.scene), hit, vars(strike))
        return rolled_by(strike.opposed(hero, target, "damage", play), damage, play)


def _wound(striker: AnyCharacter, target: AnyCharacter, harm: int, play: Play) -> int:
    """What the target loses, after any luck or armour of theirs."""
    softened, play.who = None, target.id
    if play.scene.is_against(striker) and not isinstance(target, Foe):
        softened = play.scene.game_of(target).fighting.softened(target, harm, play)
    action, play.who = softened or wounding(target, harm, play), striker.id
    return inflict(play, target, action).total or 0
