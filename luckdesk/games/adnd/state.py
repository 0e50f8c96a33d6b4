"""What an AD&D character has."""

from typing import Annotated

from msgspec import Meta

from luckdesk.core.character import Character
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.fields import Flag, Modifier, Number, Text, Worked, is_auto
from luckdesk.core.sheet.rows import Rows
from luckdesk.core.words import tr
from luckdesk.games.adnd import tables
from luckdesk.games.adnd.classes import RULES
from luckdesk.games.adnd.lines import (
    FEATS,
    SEVEN,
    THIEF_SKILLS,
    Percentage,
    Proficiency,
    Save,
    Weapon,
)
from luckdesk.games.common import arms, rows
from luckdesk.games.common.coins import Purse
from luckdesk.games.common.counters import COUNTERS, Counter
from luckdesk.games.common.phrases import KEYS_OF_FIELDS, ROLLS_TAB
from luckdesk.games.common.pools import left_after
from luckdesk.games.common.spells import PREPARED, SLOTS, Prepared, Slot
from luckdesk.games.house_rules import LUCK_FOR

MOST_IN_A_POOL = 99
_KINDS_WITH_LUCK = {
    "souls": ("pc", "npc"),
    "intelligent": ("pc", "npc", "creature"),
    "living": ("pc", "npc", "creature", "animal"),
}
_Spent = Annotated[int, Meta(ge=-MOST_IN_A_POOL, le=MOST_IN_A_POOL)]


class _Rate(Text):
    """Attacks a round, such as 3/2. It is empty unless it has been typed over."""

    def parse(self, typed: object) -> str:
        return "" if is_auto(typed) else super().parse(typed)


class State(Purse, frozen=True, rename=KEYS_OF_FIELDS):
    class_rules = RULES

    strength: Annotated[int, Number(SEVEN["str"], 1, 25)] = 10
    str_exceptional: Annotated[
        int, Number(tr("Exceptional Strength"), 0, 100, hint=tr("76 for 18/76, 100 for 18/00"))
    ] = 0
    dex: Annotated[int, Number(SEVEN["dex"], 1, 25)] = 10
    con: Annotated[int, Number(SEVEN["con"], 1, 25)] = 10
    intelligence: Annotated[int, Number(SEVEN["int"], 1, 25)] = 10
    wis: Annotated[int, Number(SEVEN["wis"], 1, 25)] = 10
    cha: Annotated[int, Number(SEVEN["cha"], 1, 25)] = 10
    luck: Annotated[int, Number(SEVEN["luck"], 1, 25)] = 10
    # What was spent is kept, not what is left, so that changing the score refunds nothing.
    # Below 0 it is a surplus, as on a lucky day.
    luck_points_spent: _Spent = 0
    fate_spent: _Spent = 0
    thac0: Annotated[int | None, Worked(tr("THAC0"), -99, 99)] = None
    attacks_per_round: Annotated[str, _Rate(tr("Attacks a round"), longest=20)] = ""
    initiative: Annotated[int, Modifier(tr("Initiative"), hint=tr("Low goes first"))] = 0
    movement: Annotated[int | None, Worked(tr("Movement"), 0)] = None
    gaming: Annotated[bool, Flag(tr("Gaming proficiency"))] = False
    xp_next: Annotated[int | None, Worked(tr("XP for next level"), 0, 999_999_999)] = None
    saves: Annotated[
        tuple[Save, ...],
        Rows(tr("Saves"), Save, ROLLS_TAB, hint=tr("d20, this or over"), settled=True),
    ] = tuple(map(Save, tables.SAVES))
    attacks: Annotated[
        tuple[Weapon, ...], arms.weapon_list(RULES, Weapon, tr("Damage, THAC0"))
    ] = ()
    skills: Annotated[
        tuple[Proficiency, ...],
        Rows(tr("Skills"), Proficiency, ROLLS_TAB, hint=tr("d20, this or under")),
    ] = ()
    percentages: Annotated[
        tuple[Percentage, ...],
        Rows(
            tr("Percentages"),
            Percentage,
            ROLLS_TAB,
            hint=tr("d100, this or under"),
            offers=(*THIEF_SKILLS, *FEATS),
            usual=6,
        ),
    ] = FEATS
    slots: Annotated[tuple[Slot, ...], SLOTS] = ()
    prepared: Annotated[tuple[Prepared, ...], PREPARED] = ()
    counters: Annotated[tuple[Counter, ...], COUNTERS] = ()
    features: Annotated[tuple[rows.Feature, ...], rows.FEATURES] = ()
    spells: Annotated[tuple[rows.Spell, ...], rows.SPELLS] = ()
    armour: Annotated[tuple[arms.Armour, ...], arms.armour_list(RULES)] = ()
    gear: Annotated[tuple[rows.Item, ...], rows.GEAR] = ()
    adjustments: Annotated[tuple[arms.Adjustment, ...], arms.ADJUSTMENTS] = ()

    @property
    def luck_points_max(self) -> int:
        return tables.LUCK_POINTS[self.luck]

    @property
    def luck_points(self) -> int:
        return max(0, self.luck_points_max - self.luck_points_spent)

    @property
    def fate_max(self) -> int:
        return tables.FATE_POINTS[self.luck]

    @property
    def fate(self) -> int:
        return max(0, self.fate_max - self.fate_spent)

    @property
    def divine(self) -> int:
        return tables.DIVINE_CHANCE[self.luck]

    @property
    def bend_bars(self) -> int:
        return tables.strength(self.strength, self.str_exceptional)[3]

    @property
    def system_shock(self) -> int:
        return tables.SYSTEM_SHOCK[self.con]


AnyCharacter = Character[State]


def with_luck_points(hero: AnyCharacter, left: int) -> AnyCharacter:
    if left == hero.state.luck_points:
        return hero
    return hero.having(luck_points_spent=hero.state.luck_points_max - left)


def with_fate(hero: AnyCharacter, left: int) -> AnyCharacter:
    return hero if left == hero.state.fate else hero.having(fate_spent=hero.state.fate_max - left)


def spend(hero: AnyCharacter, points: int) -> AnyCharacter:
    return with_luck_points(hero, left_after(hero.name, hero.state.luck_points, points))


def without_luck(hero: AnyCharacter, rules: Rules) -> str:
    """Why this character has no luck under the party's rules, if so."""
    if hero.kind in _KINDS_WITH_LUCK[LUCK_FOR.of(rules)]:
        return ""
    return tr("{name} has no luck under the house rule “Who has luck”.", name=hero.name)
