"""The new day of the games that heal with it."""

from typing import Annotated, Any, ClassVar

from luckdesk.core.character import Character, State
from luckdesk.core.rules.action import Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Flag
from luckdesk.core.words import tr
from luckdesk.games.common import actions, spells
from luckdesk.games.house_rules import NATURAL_HEALING


class NewDay(actions.NewDay[State]):
    summary = tr("Wounds heal, and spell slots and daily counters refill.")
    dying_below: ClassVar[int] = 1

    bed_rest: Annotated[bool, Flag(tr("Bed rest"))] = False

    def healing(self, hero: Character[Any]) -> int:
        """What one day heals."""
        raise NotImplementedError

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        if NATURAL_HEALING.of(play.rules) and self.dying_below <= hero.hp < hero.hp_max:
            healed = min(self.days * self.healing(hero), hero.hp_max - hero.hp)
            hero = hero.but(hp=hero.hp + healed)
        return super().run(spells.rested(hero), play)
