"""What fights have in common in games of the d20 System."""

from typing import Any

from luckdesk.core.character import Character, State
from luckdesk.core.dice import D20
from luckdesk.core.fight import Foe, Place
from luckdesk.core.rules.action import Action
from luckdesk.core.rules.fighting import Fighting, Inputs, SaveKind, Sides, by_totals
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Play
from luckdesk.core.words import folded, tr
from luckdesk.games.common.d20_classes import modifier
from luckdesk.games.common.phrases import score

_ABILITIES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def foe_save_bonus(foe: Foe, kind: SaveKind) -> int:
    own = (line.save for line in foe.state.saves if _is_for(line.name, kind))
    return next(own, foe.state.save or 0)


def _is_for(name: str, kind: SaveKind) -> bool:
    return folded(name).startswith(kind.save[:3])


class D20Fighting(Fighting[State]):
    foe_values = ("bonus", "saves")
    saves_have_a_dc = True

    def saving(self, bonus: int, inputs: Inputs) -> Action[State]:
        """The game's save at that bonus, with any luck that `inputs` bring."""
        raise NotImplementedError

    def save(self, hero: Character[Any], kind: SaveKind, inputs: Inputs) -> Action[State] | None:
        """At the sheet's figure, or without a line for it the bare ability's."""
        own = (line.cells(hero)["bonus"] for line in hero.state.saves if _is_for(line.name, kind))
        return self.saving(next(own, modifier(score(hero.state, _ABILITIES[kind.save]))), inputs)

    def foe_save(self, foe: Foe, kind: SaveKind, inputs: Inputs) -> Action[State] | None:
        return self.saving(foe_save_bonus(foe, kind), {"dc": inputs["dc"]})

    def order(self, sides: Sides, play: Play) -> list[Place]:
        totals, label = {}, tr("Initiative")
        for hero in sides.characters:
            game, play.who = play.scene.game_of(hero), hero.id
            bonus = game.fighting.initiative_bonus(game, hero)
            totals[hero.id] = play.add(label, play.roll(D20, label), bonus)
        return by_totals(sides, play, totals, D20, low_first=False)

    def initiative_bonus(self, game: Game[State], hero: Character[State]) -> int:
        if "initiative" in game.values:
            return int(game.read(hero, "initiative", {}))
        return super().initiative_bonus(game, hero)
