"""AD&D in a fight: points on a blow and against one, monsters' tables, and a d10 each round."""

from fractions import Fraction
from math import ceil
from typing import Annotated, Any

from luckdesk.core.character import Character
from luckdesk.core.dice import D10, Dice
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe, HitDice, Place
from luckdesk.core.rules.action import Action, Result, inflict
from luckdesk.core.rules.fighting import Fighting, Inputs, Morale, SaveKind, Sides, Swing, by_totals
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Number, Spend
from luckdesk.core.words import folded, number, tr
from luckdesk.games.adnd import classes, points
from luckdesk.games.adnd.points import POINTS
from luckdesk.games.adnd.state import AnyCharacter, State
from luckdesk.games.common import blows, hazards

# In the order of the tables' columns, each with what a sheet's line for it may be called.
_SAVES = {
    "poison": ("poison", "death", "paraly"),
    "wand": ("wand", "rod", "staff"),
    "petrification": ("petri", "polymorph", "stone"),
    "breath": ("breath",),
    "spell": ("spell",),
}
_XP_BY_HIT_DICE = (7, 15, 35, 65, 120, 175, 270, 420, 650, 975, 1400, 2000, 2000)


class Strike(points.WithPoints, blows.Strike[State]):
    points: Annotated[int, POINTS] = 0
    damage_points: Annotated[int, Spend(tr("Points on the damage"), "luck_points", most=5)] = 0


class Hazard(points.WithPoints, hazards.Hazard[State]):
    points: Annotated[int, POINTS] = 0
    needs: Annotated[
        int | None,
        Number(tr("Save needs"), -99, 99, blank=True, hint=tr("If the sheet's is blank")),
    ] = None


class AdndFighting(Fighting[State]):
    foe_values = ("thac0", "saves", "large")
    bestiary = "adnd"
    low_ac_is_good = True
    rolls_each_round = low_goes_first = luck_helps_initiative = True
    morale = Morale(Dice(2, 10), (Fraction(1, 4), Fraction(1, 2)))
    hinder = points.Hinder

    def to_reach(self, game: Game[Any], who: Character[Any], ac: int) -> tuple[str, int]:
        thac0 = int(game.read(who, "thac0", {}))
        armour = tr("− AC {n}", n=f"({number(ac)})" if ac < 0 else number(ac))
        return f"{tr('THAC0')} {number(thac0)} {armour}", thac0 - ac

    def attack(self, swing: Swing, ac: int, inputs: Inputs) -> Action[State]:
        return points.Attack(ac=ac, bonus=swing.bonus, points=inputs.get("points", 0))

    def damage(self, swing: Swing, hit: Result[State], inputs: Inputs) -> Action[State]:
        return points.DamageDealt(dice=swing.dice, points=inputs.get("damage_points", 0))

    def save(self, hero: AnyCharacter, kind: SaveKind, inputs: Inputs) -> Action[State]:
        lines = (line for line in hero.state.saves if _is_for(line.name, kind))
        needs: Any = next((line.request(hero).inputs.get("target") for line in lines), None)
        if needs is None and (needs := inputs["needs"]) is None:
            raise Refused(
                tr(
                    "{name} has no figure for that save: put it on the sheet, or give what it "
                    "needs.",
                    name=hero.name,
                )
            )
        return points.Save(target=needs, points=inputs["points"])

    def foe_save(self, foe: Foe, kind: SaveKind, inputs: Inputs) -> Action[State]:
        own = (line.save for line in foe.state.saves if _is_for(line.name, kind))
        if (needs := next(own, foe.state.save)) is None:
            dice = HitDice.read(foe.state.hd)
            level = dice.whole and dice.whole + ceil(max(0, dice.plus) / 4)
            needs = classes.warrior_saves(level)[list(_SAVES).index(kind.category)]
        return points.Save(target=needs)

    def stand_in(self, blank: AnyCharacter, foe: Foe) -> AnyCharacter:
        return blank.having(thac0=foe.state.thac0)

    def typical(self, hit_dice: HitDice) -> dict[str, object]:
        hitting = hit_dice.whole and hit_dice.whole + (hit_dice.plus >= 3)
        worth = int(hit_dice.count)
        worth += 0 < worth < 10 and hit_dice.plus > 0
        return {
            "thac0": max(5, 21 - 2 * ceil(hitting / 2)) if hitting else 20,
            "xp": _XP_BY_HIT_DICE[worth] if worth < 13 else 1000 * (worth - 10),
        }

    def order(self, sides: Sides, play: Play) -> list[Place]:
        totals = {}
        for hero in sides.characters:
            spent = sides.points.get(hero.id, 0)
            if spent and not isinstance(hero.state, State):
                raise Refused(tr("{name} has no luck points for initiative.", name=hero.name))
            roll = points.Initiative(points=POINTS.parse(spent))
            if reason := roll.barred(hero, play.rules):
                raise Refused(reason)
            play.who = hero.id
            if isinstance(hero.state, State):
                totals[hero.id] = inflict(play, hero, roll).total or 0
            else:
                totals[hero.id] = play.add(roll.title, play.roll(D10, roll.title))
        return by_totals(sides, play, totals, D10, low_first=True)


def _is_for(name: str, kind: SaveKind) -> bool:
    return any(word in folded(name) for word in _SAVES[kind.category])
