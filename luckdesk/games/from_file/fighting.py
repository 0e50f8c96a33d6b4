"""A rule's game in a fight: a blow is its check, and so is a save."""

from collections.abc import Mapping
from typing import Any

from luckdesk.core.dice import D20, D100
from luckdesk.core.fight import Foe, HitDice, Place
from luckdesk.core.rules.action import Action
from luckdesk.core.rules.fighting import Fighting, Inputs, SaveKind, Sides, Swing
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded
from luckdesk.games.common import blows
from luckdesk.games.common.d20_fighting import D20Fighting, foe_save_bonus
from luckdesk.games.from_file.actions import Kind
from luckdesk.games.from_file.pools import Pools
from luckdesk.games.from_file.sense import plain_dice

_ABILITIES = {"fortitude": ("con", "sta"), "reflex": ("dex", "agi"), "will": ("wis", "pers")}


class RuleFighting(blows.PlainFighting[Any], D20Fighting[Any]):
    def __init__(self, pools: Pools, actions: Mapping[str, Kind]) -> None:
        self._pools, self._check, self._test = pools, actions["check"], actions.get("luck_check")
        self._dice = plain_dice(pools.rule.roll.dice)
        self.uses_armour_class = pools.rule.roll.goal == "over"
        if not self.uses_armour_class:
            self.foe_values = ("skill", "armour" if self._dice == D100 else "stamina")
            self.bestiary = "legendary" if self._dice == D100 else "gamebook"

    def attack(self, swing: Swing, ac: int, inputs: Inputs) -> Action[Any]:
        figures = {"bonus": swing.bonus, "dc": ac, "value": swing.bonus - ac}
        return self._check(**{**inputs, **figures, "roll": "attack"})

    def save(self, hero: AnyCharacter, kind: SaveKind, inputs: Inputs) -> Action[Any] | None:
        """The sheet's line for it; failing that the bare score, or the test of luck."""
        words = (kind.save[:3], *_ABILITIES[kind.save], kind.attribute)
        own = [line.value for line in hero.state.saves if folded(line.name).startswith(words)]
        if not (own or self.uses_armour_class):
            return self._test(**inputs, saves=True) if self._test else None
        figure = own[0] if own else self._modifier(hero, words)
        return self._check(**{**inputs, "bonus": figure, "value": figure, "roll": "save"})

    def foe_save(self, foe: Foe, kind: SaveKind, inputs: Inputs) -> Action[Any] | None:
        if not self.uses_armour_class and self._dice != D100:
            return None
        return self._check(bonus=foe_save_bonus(foe, kind), dc=inputs["dc"], value=50, roll="save")

    def typical(self, hit_dice: HitDice) -> dict[str, object]:
        middle = (self._dice.lowest + self._dice.highest) // 2
        return {"save": 0} if self.uses_armour_class else {"save": 0, "skill": middle}

    def order(self, sides: Sides, play: Play) -> list[Place]:
        if self.uses_armour_class and self._dice == D20:
            return super().order(sides, play)
        return Fighting.order(self, sides, play)

    def initiative_bonus(self, game: Game[Any], hero: AnyCharacter) -> int:
        return self._modifier(hero, _ABILITIES["reflex"]) if self.uses_armour_class else 0

    def _modifier(self, hero: AnyCharacter, words: tuple[str, ...]) -> int:
        keys = (score.key for score in self._pools.rule.score if score.key.startswith(words))
        return next((self._pools.lookup(hero, {}, f"{key}_mod") for key in keys), 0)
