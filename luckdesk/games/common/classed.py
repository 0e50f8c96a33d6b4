"""The games whose sheets are worked out from class tables."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from luckdesk.core.character import Character, State
from luckdesk.core.dice import Dice
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Result
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Flag
from luckdesk.core.words import dotted, folded, tr
from luckdesk.games.common import actions, coins, conditions, counters, spells
from luckdesk.games.common.class_rules import Calling, ClassRules
from luckdesk.games.common.coins import RATES
from luckdesk.games.house_rules import NATURAL_HEALING

ROLL = "roll"  # As a new character's hit points, it has their hit dice rolled.
EVERYDAY = (*conditions.ACTIONS, *counters.ACTIONS, *coins.ACTIONS, actions.RollDice, actions.Note)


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


class Classed(Game[State]):
    class_rules: ClassVar[ClassRules[Any]]
    coins, purse = RATES, (*RATES, "money")

    def parse(self, typed: Mapping[str, object]) -> dict[str, Any]:
        """Levels that are written in the class set the level."""
        parsed = super().parse(typed)
        if "class" not in parsed:
            return parsed
        *others, last = each = self.class_rules.written(parsed["class"])
        only_last = last.name and last.level and not any(calling.level for calling in others)
        level = self.values["level"].field
        if others and all(calling.level for calling in each):
            parsed["level"] = level.parse(self.class_rules.level_of(each))
        elif only_last and "level" not in parsed:
            parsed["level"] = level.parse(last.level)
            parsed["class"] = "/".join(calling.written for calling in each)
        return parsed

    def edited(self, hero: Character[State], typed: Mapping[str, object]) -> Character[State]:
        after = super().edited(hero, typed)
        if "class" not in typed and after.level != hero.level and self._levels_written(hero):
            raise Refused(
                tr("With several classes, change their levels in Class: {now}.", now=hero.vocation)
            )
        return after

    def settle(self, hero: Character[State]) -> Character[State]:
        slots = spells.slots_of(hero)
        return hero if slots == getattr(hero.state, "slots", ()) else hero.having(slots=slots)

    def byline(self, hero: Character[State]) -> str:
        whole = super().byline(hero)
        return whole.removesuffix(f" {hero.level}") if self._levels_written(hero) else whole

    def taken_for(self, hero: Character[State]) -> str:
        race, each = self.class_rules.race(hero), self.class_rules.callings(hero)
        found = [race] * (folded(race) != folded(hero.race))
        if len(each) > 1 or folded(each[0].name) != folded(each[0].written):
            found.append(" / ".join(str(calling) for calling in each if calling.name))
        taken = dotted(*found)
        unknown = [calling.written for calling in each if calling.written and not calling.name]
        return dotted(
            taken and tr("Taken for {what}", what=taken),
            *(tr("No table for {name}", name=name) for name in unknown),
        )

    def create(self, identity: str, typed: Mapping[str, object], play: Play) -> Character[State]:
        rolled = typed.get("hp") == ROLL
        given = {key: text for key, text in typed.items() if not (rolled and key == "hp")}
        hero, rules = super().create(identity, given, play), self.class_rules

        def throw(die: Dice, reached: Calling) -> int:
            if not rolled:
                return die.sides // 2 + 1
            label = tr("Hit die, {level}", level=reached)
            return play.add(label, play.roll(die, label))

        if rules.known(hero) and "hp_max" not in given and ("hp" not in given or hero.hp < 1):
            most = max(1, rules.starting_hit_points(hero, throw))
            hero = hero.but(hp=hero.hp if "hp" in given else most, hp_max=most)
        return hero if "xp" in given else hero.but(xp=rules.starting_xp(hero))

    def ready_to_play(self, typed: Mapping[str, object], kit: dict[str, Any]) -> dict[str, Any]:
        scores = {key: kit[key] for key in self.creation.scores if key in kit}
        race = str(typed.get("race") or kit["race"])
        return super().ready_to_play(typed, kit | self.finished_scores(race, scores))

    def kit_for(self, vocation: str) -> str:
        return self.class_rules.written(vocation)[0].name

    def _levels_written(self, hero: Character[State]) -> bool:
        each = self.class_rules.written(hero.vocation)
        return len(each) > 1 and all(calling.level for calling in each)
