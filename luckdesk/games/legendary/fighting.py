"""Legendary in a fight. The game's own rules for that are not known, so a blow is a test."""

from typing import Annotated

from luckdesk.core.fight import Foe, HitDice
from luckdesk.core.rules.action import Action
from luckdesk.core.rules.fighting import Inputs, SaveKind, Swing
from luckdesk.core.sheet.fields import Number
from luckdesk.core.words import tr
from luckdesk.games.common import blows
from luckdesk.games.legendary import luck
from luckdesk.games.legendary.state import AnyCharacter, State


class Strike(blows.StrikeUnder):
    lacking = tr("{name} has no attack: give its percentage.")

    value: Annotated[int | None, Number(tr("Percentage"), -999, 999, unit="%", blank=True)] = None


class LegendaryFighting(blows.PlainFighting[State]):
    foe_values = ("skill", "armour")
    bestiary = "legendary"
    uses_armour_class = False

    def attack(self, swing: Swing, ac: int, inputs: Inputs) -> Action[State]:
        return luck.Test(value=swing.bonus - ac, attacks=True)

    def save(self, hero: AnyCharacter, kind: SaveKind, inputs: Inputs) -> Action[State]:
        return luck.LuckCheck(saves=True)

    def foe_save(self, foe: Foe, kind: SaveKind, inputs: Inputs) -> Action[State]:
        return luck.LuckCheck(saves=True)

    def stand_in(self, blank: AnyCharacter, foe: Foe) -> AnyCharacter:
        return blank.having(luck=0, luck_max_before_boosts=0)

    def typical(self, hit_dice: HitDice) -> dict[str, object]:
        return {"skill": 50, "save": 0}
