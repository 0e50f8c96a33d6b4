"""A game as its foes play it: a few values, and the actions that any foe has."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from luckdesk.core.character import Character, new_id
from luckdesk.core.dice import Expression
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe, HitDice, Stats
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Amount, HitPoints, Number
from luckdesk.core.sheet.parts import Meter
from luckdesk.core.sheet.values import Value
from luckdesk.core.words import dotted, tr
from luckdesk.games.common import actions, conditions, foe_actions
from luckdesk.games.common.hazards import Hazard

_OF_EVERY_FOE = (
    *("name", "hd", "hp", "hp_max", "ac", "damage", "save", "xp", "morale"),
    *("hidden", "conditions", "notes", "status"),
)


class FoeGame(Game[Stats]):
    state = Stats
    worked = {}
    actions = (
        foe_actions.FoeStrike,
        Hazard,
        foe_actions.FoeSave,
        foe_actions.FoePercent,
        foe_actions.MoraleCheck,
        actions.DamageToZero,
        actions.Heal,
        *conditions.ACTIONS,
        actions.RollDice,
        actions.Note,
    )

    def __init__(self, parent: Game[Any]) -> None:
        self.parent, self.fighting = parent, parent.fighting
        self.id, self.title, self.short_title = parent.id, parent.title, parent.short_title
        self.restates = {
            "hp": HitPoints(parent.values["hp"].field.label, 0),
            "ac": Number(tr("AC"), -99, 999),
        }

    @cached_property
    def values(self) -> dict[str, Value]:
        every = dict(super().values)
        hp = every["hp"]
        every["stamina"] = Value("stamina", hp.field, hp.read, hp.write)
        return {key: every[key] for key in (*_OF_EVERY_FOE, *self.fighting.foe_values)}

    def meters(self, hero: Character[Stats], rules: Rules) -> tuple[Meter, ...]:
        return ()

    def byline(self, hero: Character[Stats]) -> str:
        """How it attacks, such as "THAC0 19 · 1d8"."""
        to_hit = self.values[self.fighting.foe_values[0]]
        figure = to_hit.field.show(to_hit.read(hero, {}))
        return dotted(f"{to_hit.field.label} {figure}", hero.state.damage)

    def blank(self, identity: str = "", name: str = "") -> Foe:
        return Foe.new(name, self.id, 1, Stats()).but(id=identity, rule=self.parent.foe_rule)

    def planned(self, typed: Mapping[str, object]) -> tuple[Foe, Expression]:
        """A foe as typed, with what follows from its Hit Dice, and its hit points to roll."""
        given = dict(typed)
        if "stamina" in given and "stamina" in self.values:
            if "hp" in given:
                raise Refused(tr("Stamina is hit points: give one or the other."))
            given["hp"] = given.pop("stamina")
        hit_dice = HitDice.read(given.get("hd", "1"))
        hp = given.pop("hp", given.get("hp_max", hit_dice.hit_points))
        foe = self.edited(self.blank(), self.fighting.typical(hit_dice) | given)
        assert isinstance(foe, Foe)
        rolled: Expression = Amount(self.values["hp"].field.label).parse(hp)
        return foe.but(hp_max=foe.hp_max if "hp_max" in given else 0), rolled

    def rolled(self, plan: Foe, name: str, hp: Expression, play: Play) -> Foe:
        """One foe of a plan."""
        total = max(1, play.total(hp, name)) if hp.groups else hp.constant
        return plan.but(id=new_id(), name=name, hp=total, hp_max=plan.hp_max or max(1, total))


@cache
def foes_of(game: Game[Any]) -> FoeGame:
    return FoeGame(game)
