"""Gaining a level, with all that the class tables give for it."""

from typing import Any

from msgspec.structs import replace

from luckdesk.core.character import Character, State
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import LONGEST_NAME, Field, Text
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import dotted, either, folded, quoted, tr
from luckdesk.games.common import actions, spells
from luckdesk.games.common.class_rules import Calling, rules_of

_CLASS = Text(tr("Class"), hint=tr("Which rises, of several"))


class LevelUp(actions.LevelUp[State]):
    summary = tr("Gains a level: hit points, and whatever else the class's table gives.")

    # `class` cannot be the name of an attribute, so it cannot be declared as the others are.
    @classmethod
    def inputs(cls) -> dict[str, Field]:
        return {**super().inputs(), "class": _CLASS}

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {**super().defaults(), "class": ""}

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        risen, reached = self._risen(hero)
        if risen.level > self.top:
            raise Refused(tr("Levels stop at {n}.", n=self.top))
        if len(rules_of(hero).callings(risen)) > 1:
            play.say(tr("Rises to"), result=str(reached))
        if self.hp is not None or not reached.name:
            gain = self.typed_gain(play)
        else:
            gain = self._table_gain(risen, reached, play)
        risen = self.reward(risen.but(hp=hero.hp + gain, hp_max=hero.hp_max + gain), play)
        self._tell_lists(hero, risen, play)
        if reached.name:
            for label, note in rules_of(hero).to_choose(risen, reached):
                play.say(label, note)
        return Result(risen, hp=gain, level=risen.level)

    def _risen(self, hero: Character[State]) -> tuple[Character[State], Calling]:
        """The character with one class a level higher, and that class."""
        rules, wanted = rules_of(hero), vars(self)["class"]
        each = list(rules.callings(hero))
        rising = self._named(hero, wanted) if wanted else rules.next_to_rise(hero)
        reached = replace(rising, level=rising.level + 1)
        if rising in each:
            each[each.index(rising)] = reached
        else:
            each.append(reached)
        vocation = "/".join(f"{calling.written} {calling.level}" for calling in each)
        if len(each) == 1:
            written = rules.written(hero.vocation)[0]
            vocation = written.written if written.name and written.level else hero.vocation
        elif len(vocation) > LONGEST_NAME:
            raise Refused(tr("There is no room in Class for another."))
        return hero.but(vocation=vocation, level=rules.level_of(each)), reached

    def _named(self, hero: Character[State], wanted: str) -> Calling:
        rules = rules_of(hero)
        each, asked = rules.callings(hero), rules.written(wanted)[0]
        for calling in each:
            if folded(calling.written) == folded(asked.written) or calling.name == asked.name != "":
                return calling
        held = [calling.written for calling in each if calling.written]
        if not held:
            raise Refused(tr("{name} has no class yet: set one first.", name=hero.name))
        if not rules.levels_add_up or not asked.written:
            raise Refused(
                tr(
                    "{name} has no class {typed}: use {known}.",
                    name=hero.name,
                    typed=quoted(wanted),
                    known=either(held),
                )
            )
        return replace(asked, level=0)

    def _table_gain(self, hero: Character[State], reached: Calling, play: Play) -> int:
        label, die = tr("Hit die"), rules_of(hero).hit_die(reached)
        rolled = play.roll(die, label) if die else 0
        gain = rules_of(hero).hit_points(hero, reached, rolled)
        return play.add(label, rolled, gain - rolled) if die else gain

    def _tell_lists(self, hero: AnyCharacter, risen: AnyCharacter, play: Play) -> None:
        """What the level has changed inside the lists, of which the journal would say nothing."""
        saves = getattr(hero.state, "saves", ())
        was, now = (", ".join(save.figure(each) or "–" for save in saves) for each in (hero, risen))
        if was != now:
            play.say(tr("Saves"), f"{was} → {now}")
        had = {slot.name: slot.most(hero) for slot in spells.slots_of(hero)}
        more = ((s.name, had.get(s.name, 0), s.most(risen)) for s in spells.slots_of(risen))
        if slots := dotted(*(f"{name}: {old} → {new}" for name, old, new in more if old != new)):
            play.say(tr("Spell slots"), slots)
