"""Spell slots, and the spells that are prepared in them."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from luckdesk.core.character import Character, State
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Number, Text, Worked
from luckdesk.core.sheet.rows import ActionRequest, Row, Rows
from luckdesk.core.sheet.values import AnyCharacter, Value
from luckdesk.core.sheet.working import Part, Working, summed
from luckdesk.core.words import dotted, folded, quoted, tr
from luckdesk.games.common.class_rules import rules_of
from luckdesk.games.common.phrases import FEATURES_TAB, left_of
from luckdesk.games.common.rows import with_line

_CASTER = Text(tr("Class"), hint=tr("Whose slot, of several classes"))
_SLOT_NAME = r"(.*?)\W*(\d{0,2})"


class Slot(Row, frozen=True):
    """The slots of one class and spell level, named as "Cleric 2". The table makes the lines."""

    derived = ("class", "level", "left")

    max: Annotated[int | None, Worked(tr("Slots"), 0, 99)] = None
    used: Annotated[int, Number(tr("Used"), 0, 99)] = 0

    @property
    def place(self) -> tuple[str, int]:
        """The class and the spell level."""
        caster, level = re.fullmatch(_SLOT_NAME, self.name).groups()  # type: ignore[union-attr]
        return caster, int(level or 1)

    @staticmethod
    def table(hero: AnyCharacter) -> dict[str, list[Part]]:
        return {
            f"{calling.name} {level}": parts
            for calling in rules_of(hero).callings(hero)
            if calling.name
            for level, parts in rules_of(hero).slots(hero, calling).items()
            if any(count for _, count in parts)
        }

    def workings(self, hero: AnyCharacter) -> dict[str, Working[Any]]:
        parts = self.table(hero).get(self.name)
        return {"max": summed(parts or [(tr("No table"), 0)], self.max, known=bool(parts))}

    def most(self, hero: AnyCharacter) -> int:
        return int(self.workings(hero)["max"].total)

    def pips(self, hero: AnyCharacter) -> tuple[int, int]:
        most = self.most(hero)
        return max(0, most - self.used), most

    def cells(self, hero: AnyCharacter) -> dict[str, Any]:
        (caster, level), (left, most) = self.place, self.pips(hero)
        own = {"name": self.name, "class": caster.lower(), "level": level}
        return own | {"max": most, "left": left, "used": self.used}

    def figure(self, hero: AnyCharacter) -> str:
        return "{}/{}".format(*self.pips(hero))

    def request(self, hero: AnyCharacter) -> ActionRequest:
        return ActionRequest("cast", {"caster": self.place[0], "level": self.place[1]})


class Prepared(Row, frozen=True):
    level: Annotated[int, Number(tr("Level"), 0, 99)] = 1
    count: Annotated[int, Number(tr("Prepared"), 1, 99)] = 1
    cast: Annotated[int, Number(tr("Cast"), 0, 99)] = 0
    caster: Annotated[str, _CASTER] = ""

    def is_in(self, hero: AnyCharacter, slot: Slot) -> bool:
        return _matches(hero, slot, self.caster, self.level)

    def detail(self, hero: AnyCharacter) -> str:
        return dotted(tr("level {n}", n=self.level), self.caster)

    def pips(self, hero: AnyCharacter) -> tuple[int, int]:
        return max(0, self.count - self.cast), self.count

    def figure(self, hero: AnyCharacter) -> str:
        return "{}/{}".format(*self.pips(hero))

    def request(self, hero: AnyCharacter) -> ActionRequest:
        return ActionRequest("cast", {"spell": self.name, "level": self.level})


def _unprepared(hero: AnyCharacter) -> int:
    slots = sum(slot.most(hero) for slot in slots_of(hero))
    return int(slots - sum(spell.count for spell in hero.state.prepared))


PREPARED = Rows(tr("Prepared spells"), Prepared, FEATURES_TAB, hint=tr("Left"), free=_unprepared)
SLOTS = Rows(tr("Spell slots"), Slot, FEATURES_TAB, hint=tr("Left"), free=lambda _hero: 0, usual=1)


def slots_of(hero: AnyCharacter) -> tuple[Slot, ...]:
    """Every line, lowest spell level first. None in a game without slots."""
    if not hasattr(hero.state, "slots"):
        return ()
    table = Slot.table(hero)
    kept = [slot for slot in hero.state.slots if slot.name in table or slot.max is not None]
    lines = {name: Slot(name) for name in table} | {slot.name: slot for slot in kept}
    return tuple(sorted(lines.values(), key=lambda slot: slot.place[1]))


def with_slots(hero: AnyCharacter, slots: Sequence[Slot]) -> AnyCharacter:
    table = Slot.table(hero)
    # A line of the player's own has no table to fall back on, so it starts with one slot.
    own = (s if s.name in table or s.max is not None else replace(s, max=1) for s in slots)
    return hero.having(slots=tuple(own))


SLOTS_VALUE = Value("slots", SLOTS, lambda hero, _: slots_of(hero), with_slots)


def rested(hero: AnyCharacter) -> AnyCharacter:
    """With every slot back, and the same spells prepared."""
    if not hasattr(hero.state, "slots"):
        return hero
    hero = with_slots(hero, [replace(slot, used=0) for slot in slots_of(hero)])
    return hero.having(prepared=tuple(replace(spell, cast=0) for spell in hero.state.prepared))


def overfull(hero: AnyCharacter) -> Iterator[str]:
    for slot in slots_of(hero):
        if sum(spell.count for spell in hero.state.prepared if spell.is_in(hero, slot)) > slot.most(
            hero
        ):
            yield tr("More spells are prepared than {name} has slots.", name=slot.name)


def _matches(hero: AnyCharacter, slot: Slot, caster: str, level: int) -> bool:
    wanted = folded(rules_of(hero).classes.find(caster) or caster)
    return slot.place[1] == level and wanted in ("", folded(slot.place[0]))


def _free(hero: AnyCharacter, slot: Slot) -> int:
    """Slots that are neither spent nor held by a spell that is waiting."""
    waiting = sum(spell.pips(hero)[0] for spell in hero.state.prepared if spell.is_in(hero, slot))
    return slot.pips(hero)[0] - int(waiting)


def _none_left(hero: AnyCharacter, level: int) -> Refused:
    return Refused(tr("{name} has no free slot of level {n}.", name=hero.name, n=level))


class Memorise(Action[State]):
    key, title, category = "memorise", tr("Memorise a spell"), "other"
    summary = tr("Prepares a spell in a free slot.")
    about = "spell"

    spell: Annotated[str, Text(tr("Spell"), needed=True)]
    level: Annotated[int, Number(tr("Level"), 0, 99, start=1)]
    caster: Annotated[str, _CASTER] = ""

    @classmethod
    def likeliest(cls, hero: AnyCharacter) -> dict[str, object]:
        return {"level": next((s.place[1] for s in slots_of(hero) if _free(hero, s) > 0), 1)}

    def run(self, hero: Character[Any], play: Play) -> Result[State]:
        slots = slots_of(hero)
        fitting = (
            s for s in slots if _matches(hero, s, self.caster, self.level) and _free(hero, s) > 0
        )
        if (slot := next(fitting, None)) is None:
            raise _none_left(hero, self.level)
        prepared = hero.state.prepared
        same = (p for p in prepared if folded(p.name) == folded(self.spell) and p.is_in(hero, slot))
        if old := next(same, None):
            prepared = with_line(prepared, old, count=old.count + 1)
        else:
            caster = slot.place[0] if len({each.place[0] for each in slots}) > 1 else ""
            prepared = (*prepared, Prepared(self.spell, self.level, caster=caster))
        play.say(slot.name, tr("{n} still free", n=_free(hero, slot) - 1))
        return Result(hero.having(prepared=prepared))


class Cast(Action[State]):
    key, title, category = "cast", tr("Cast a spell"), "other"
    summary = tr("Uses a prepared spell, or else a slot of that level.")
    about = "spell"

    spell: Annotated[str, Text(tr("Spell"))] = ""
    level: Annotated[int | None, Number(tr("Level"), 0, 99, blank=True)] = None
    caster: Annotated[str, _CASTER] = ""

    @classmethod
    def likeliest(cls, hero: AnyCharacter) -> dict[str, object]:
        lines = (line for line in (*slots_of(hero), *hero.state.prepared) if line.pips(hero)[0])
        return next((dict(line.request(hero).inputs) for line in lines), {"level": 1})

    def run(self, hero: Character[Any], play: Play) -> Result[State]:
        slots = slots_of(hero)
        named = [p for p in hero.state.prepared if folded(p.name) == folded(self.spell)]
        ready = [p for p in named if p.pips(hero)[0] and self.level in (None, p.level)]
        if ready:
            spell = ready[0]
            level, fitting = spell.level, [slot for slot in slots if spell.is_in(hero, slot)]
            hero = hero.having(prepared=with_line(hero.state.prepared, spell, cast=spell.cast + 1))
            if not fitting:  # Of a class that the tables lack: the line itself keeps the count.
                return Result(hero, left=spell.pips(hero)[0] - 1)
        else:
            level = self._level(hero, spent=bool(named))
            fitting = [slot for slot in slots if _matches(hero, slot, self.caster, level)]
            if named:  # Another spell's slot is not given up for one that has been cast.
                fitting = [slot for slot in fitting if _free(hero, slot) > 0]
        if not (fitting := [slot for slot in fitting if slot.pips(hero)[0]]):
            raise _none_left(hero, level)
        slot = max(fitting, key=lambda each: _free(hero, each) > 0)
        left, most = slot.pips(hero)
        play.say(slot.name, left_of(left - 1, most))
        return Result(with_slots(hero, with_line(slots, slot, used=slot.used + 1)), left=left - 1)

    def _level(self, hero: AnyCharacter, *, spent: bool) -> int:
        if self.level is not None:
            return self.level
        if spent:
            raise Refused(
                tr("{name} has already cast {spell}.", name=hero.name, spell=quoted(self.spell))
            )
        for known in hero.state.spells:
            if folded(known.name) == folded(self.spell) and known.level is not None:
                return int(known.level)
        raise Refused(tr("Name a prepared spell, or give the level of a slot."))
