"""The d20 System's sheet, which two games' luck rules are laid over."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from luckdesk.core.character import Character, State, Status
from luckdesk.core.dice import Dice
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.fields import Number, Text, Worked
from luckdesk.core.sheet.parts import Method, Tile
from luckdesk.core.sheet.rows import ActionRequest, Rows
from luckdesk.core.sheet.values import AnyCharacter, Value
from luckdesk.core.words import signed, tr
from luckdesk.games.common import arms, classed, d20_classes, d20_lines, rows, spells
from luckdesk.games.common.classed import Classed
from luckdesk.games.common.coins import LATER_RATES, Purse
from luckdesk.games.common.counters import COUNTERS, Counter
from luckdesk.games.common.d20_classes import RULES, SAVES, WORKED, modifier
from luckdesk.games.common.d20_lines import SKILL_NAMES, Save, Skill
from luckdesk.games.common.phrases import ABBREVIATIONS, ABILITIES, KEYS_OF_FIELDS, ROLLS_TAB, score
from luckdesk.games.common.spells import PREPARED, SLOTS, Prepared, Slot

FOUR_D6_DROP_LOWEST, THREE_D6 = Dice(4, 6, dropped=1), Dice(3, 6)
ROLLED = (Method(tr("4d6, drop lowest"), FOUR_D6_DROP_LOWEST), Method(tr("3d6"), THREE_D6))
PRICES = dict(zip(range(8, 19), (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16), strict=True))
CLASSES = (
    *("Barbarian", "Bard", "Cleric", "Druid", "Fighter", "Monk"),
    *("Paladin", "Ranger", "Rogue", "Sorcerer", "Wizard"),
)
DERIVED = (
    Value(
        "full_attack",
        Text(tr("Full attack")),
        lambda hero, _: d20_classes.full_attack(hero, d20_classes.base_attack(hero).total),
    ),
    spells.SLOTS_VALUE,
)


def methods(*, with_luck: bool) -> tuple[Method, ...]:
    """The usual ways to make scores. Luck brings 5 more points, or one more score."""
    budgets = (points + 5 * with_luck for points in (25, 15, 22, 28, 32))
    return (
        *ROLLED,
        *(Method(tr("{n}-point buy", n=n), budget=n, prices=PRICES) for n in budgets),
        Method(tr("Elite array"), array=(15, 14, 13, 12, 10, 8, *[13] * with_luck)),
        Method(tr("Non-elite array"), array=(13, 12, 11, 10, 9, 8, *[11] * with_luck)),
    )


def passes(natural: int, total: int, target: int) -> bool:
    """A save or an attack, where the die alone can settle it."""
    return natural >= 20 or (natural != 1 and total >= target)


class Figures(Purse, frozen=True, rename=KEYS_OF_FIELDS):
    """What a state of either game begins with."""

    class_rules = RULES

    strength: Annotated[int, Number(ABILITIES["str"], 0, 99)] = 10
    dex: Annotated[int, Number(ABILITIES["dex"], 0, 99)] = 10
    con: Annotated[int, Number(ABILITIES["con"], 0, 99)] = 10
    intelligence: Annotated[int, Number(ABILITIES["int"], 0, 99)] = 10
    wis: Annotated[int, Number(ABILITIES["wis"], 0, 99)] = 10
    cha: Annotated[int, Number(ABILITIES["cha"], 0, 99)] = 10
    base_attack: Annotated[int | None, Worked(tr("Base attack"), sign=True)] = None
    initiative: Annotated[int | None, Worked(tr("Initiative"), sign=True)] = None
    touch: Annotated[int | None, Worked(tr("Touch AC"), -99)] = None
    flat_footed: Annotated[int | None, Worked(tr("Flat-footed AC"), -99)] = None
    movement: Annotated[int | None, Worked(tr("Speed in feet"), 0)] = None
    saves: Annotated[
        tuple[Save, ...], Rows(tr("Saves"), Save, ROLLS_TAB, hint=tr("d20 + this"), settled=True)
    ] = tuple(map(Save, SAVES))
    attacks: Annotated[
        tuple[d20_lines.Weapon, ...],
        arms.weapon_list(RULES, d20_lines.Weapon, tr("Damage, to hit")),
    ] = ()
    skills: Annotated[
        tuple[Skill, ...],
        Rows(
            tr("Skills"),
            Skill,
            ROLLS_TAB,
            hint=tr("d20 + this"),
            offers=map(Skill, SKILL_NAMES),
            usual=9,
        ),
    ] = ()
    slots: Annotated[tuple[Slot, ...], SLOTS] = ()
    prepared: Annotated[tuple[Prepared, ...], PREPARED] = ()
    counters: Annotated[tuple[Counter, ...], COUNTERS] = ()
    features: Annotated[tuple[rows.Feature, ...], rows.FEATURES] = ()
    spells: Annotated[tuple[rows.Spell, ...], rows.SPELLS] = ()
    armour: Annotated[tuple[arms.Armour, ...], arms.armour_list(RULES)] = ()
    gear: Annotated[tuple[rows.Item, ...], rows.GEAR] = ()
    adjustments: Annotated[tuple[arms.Adjustment, ...], arms.ADJUSTMENTS] = ()

    def request_for(self, name: str, bonus: int, *, save: bool) -> ActionRequest:
        """What a line of the saves or the skills rolls."""
        raise NotImplementedError


class NewDay(classed.NewDay[State]):
    dying_below = 0

    def healing(self, hero: AnyCharacter) -> int:
        return hero.level * (2 if self.bed_rest else 1)


class D20System(Classed[State]):
    class_rules, worked = RULES, WORKED
    coins = LATER_RATES
    stats = ("ac", "initiative", "xp")
    pencilled = ("luck", "hp", "xp", "gp")

    def status(self, hero: Character[State], rules: Rules) -> Status:
        if hero.hp >= 0:
            return "ok" if hero.hp else "disabled"
        return "dying" if hero.hp > -10 else "dead"

    def least_xp(self, level: int) -> int:
        return 500 * level * (level - 1)

    def finished_scores(self, race: str, scores: Mapping[str, int]) -> dict[str, int]:
        adjusted = super().finished_scores(race, scores)
        if "int" in adjusted:  # No race leaves a hero with an animal's mind.
            adjusted["int"] = max(adjusted["int"], 3)
        return adjusted

    def warnings(self, hero: Character[Any]) -> tuple[str, ...]:
        most = hero.level + 3
        ranks = (
            tr("{skill} has more than the {n} ranks that this level allows.", skill=s.name, n=most)
            for s in hero.state.skills
            if s.ranks > most
        )
        return (*ranks, *spells.overfull(hero))

    def readied(self, hero: Character[Any], typed: Mapping[str, object]) -> Character[State]:
        """As many of the kit's skills as the class's points buy, each at its most."""
        if "skills" in typed:
            return hero
        count = min(RULES.skill_points(hero, c) for c in RULES.callings(hero) if c.name)
        skills = (replace(skill, ranks=hero.level + 3) for skill in hero.state.skills[:count])
        return hero.having(skills=tuple(skills))

    def ability_tiles(self, hero: Character[State], check: str) -> Iterator[Tile]:
        for key, name in ABILITIES.items():
            value = score(hero.state, key)
            roll = ActionRequest(check, {"bonus": modifier(value)}, name)
            yield Tile(key, ABBREVIATIONS[key], str(value), signed(modifier(value)), roll)
