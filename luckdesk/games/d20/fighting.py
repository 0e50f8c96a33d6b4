"""d20 Luck in a fight: on the attack, on the damage, on a save and against a wound."""

from typing import Annotated

from luckdesk.core.dice import Expression
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.fighting import Inputs, Swing
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import UseLuck
from luckdesk.core.words import tr
from luckdesk.games.common import blows, hazards
from luckdesk.games.common.d20_fighting import D20Fighting
from luckdesk.games.d20 import checks
from luckdesk.games.d20.state import AnyCharacter, State, luck_of

_LUCK = UseLuck(tr("Use Luck"))


class Strike(checks.WithLuck, blows.Strike[State]):
    luck: Annotated[bool, _LUCK] = False
    damage_luck: Annotated[bool, UseLuck(tr("Luck on the damage"))] = False


class Hazard(checks.WithLuck, hazards.Hazard[State]):
    luck: Annotated[bool, _LUCK] = False


class LuckyFighting(D20Fighting[State]):
    def attack(self, swing: Swing, ac: int, inputs: Inputs) -> Action[State]:
        luck = inputs.get("luck", False)
        return checks.Attack(bonus=swing.bonus, ac=ac, luck=luck, confirms_from=swing.threat)

    def damage(self, swing: Swing, hit: Result[State], inputs: Inputs) -> Action[State]:
        times = swing.multiplier if hit.verdict == "critical" else 1
        luck = inputs.get("damage_luck", False)
        return checks.DamageDealt(dice=swing.dice, multiplier=times, luck=luck)

    def saving(self, bonus: int, inputs: Inputs) -> Action[State]:
        return checks.Save(bonus=bonus, dc=inputs["dc"], luck=inputs.get("luck", False))

    def softened(self, hero: AnyCharacter, harm: int, play: Play) -> Action[State] | None:
        question = tr("{name} is hit for {n}. Check Luck against it?", name=hero.name, n=harm)
        yes, no = tr("Check Luck"), tr("Take it")
        vital = play.scene.game_of(hero).status(hero.but(hp=hero.hp - harm), play.rules) == "dead"
        if (
            harm
            and luck_of(hero)
            and play.ask(question, default=False, yes=yes, no=no, vital=vital)
        ):
            return checks.DamageTaken(amount=Expression(constant=harm), luck=True)
        return None
