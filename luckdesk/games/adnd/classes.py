"""What an AD&D character's classes, race and armour work out to."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from luckdesk.core.dice import Dice
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Part, Working, summed, summed_or_blank
from luckdesk.core.words import tr
from luckdesk.games.adnd import tables
from luckdesk.games.common import arms
from luckdesk.games.common.class_rules import Calling, ClassRules, Listed, Tables, at_level
from luckdesk.games.common.phrases import ABILITIES

_LAST_ROW = 20  # The tables end here.
_SMALL_FOLK = ("Dwarf", "Gnome", "Halfling")
_DEATH, _WAND, _SPELL = 0, 1, 4  # Places among the saves.


class Group(Struct, frozen=True):
    die: int
    last_die: int
    then: int  # The hit points of each level past the last die.
    thac0: tuple[int, int]  # It falls by so much, every so many levels.
    saves: dict[int, tuple[int, ...]]  # By the first level that has them, in the order of `SAVES`.


class ListedClass(Listed, frozen=True, kw_only=True):
    group: str
    xp: tuple[int, ...]  # What each level from the second needs,
    xp_step: int  # and how much more each later one does.
    slots: tuple[str, ...] = ()  # By level, a digit for each spell level: "421" is four, two, one.
    specialist: bool = False
    thieving: dict[int, int] = {}  # The base of each thief skill that it has, by the skill's place.
    thieving_points: tuple[int, int] = (0, 0)  # To spread at the first level, and at each later.

    def least_xp(self, level: int) -> int:
        beyond = max(0, level - 1 - len(self.xp))
        return (0, *self.xp)[level - 1 - beyond] + beyond * self.xp_step


class AdndTables(Tables[ListedClass], frozen=True):
    groups: dict[str, Group]
    wisdom_slots: tuple[str, ...]  # A priest's further slots, for Wisdom 13 to 25.
    thieving: dict[str, tuple[int, ...]]  # What is added, in the order of `THIEF_SKILLS`.


class AdndClasses(ClassRules[AdndTables]):
    def listed(self, calling: Calling) -> ListedClass:
        return self.tables.classes[calling.name]

    def group(self, calling: Calling) -> Group:
        return self.tables.groups[self.listed(calling).group]

    def warrior_level(self, hero: AnyCharacter) -> int:
        known = (calling for calling in self.callings(hero) if calling.name)
        return max((c.level for c in known if self.listed(c).group == "warrior"), default=0)

    def next_to_rise(self, hero: AnyCharacter) -> Calling:
        each = self.known(hero)
        first_due = min(each, key=lambda c: self.listed(c).least_xp(c.level + 1), default=None)
        return first_due or super().next_to_rise(hero)

    def starting_xp(self, hero: AnyCharacter) -> int:
        each = self.known(hero)
        return len(each) * max((self.listed(c).least_xp(c.level) for c in each), default=0)

    def slots(self, hero: AnyCharacter, calling: Calling) -> dict[int, list[Part]]:
        listed, state = self.listed(calling), hero.state
        digits = listed.slots[min(calling.level, _LAST_ROW) - 1] if listed.slots else ""
        extra = ""
        if listed.group == "wizard":
            digits = digits[: state.intelligence // 2 if state.intelligence >= 9 else 0]
        elif listed.group == "priest":
            digits = digits[: max(5, state.wis - 11)]
            extra = self.tables.wisdom_slots[state.wis - 13] if state.wis >= 13 else ""
        return {
            level: [
                (str(calling), int(digit)),
                (ABILITIES["wis"], int(extra[level - 1 : level] or 0)),
                (tr("School"), int(listed.specialist)),
            ]
            for level, digit in enumerate(digits, start=1)
        }

    def hit_die(self, calling: Calling) -> Dice | None:
        group = self.group(calling)
        return Dice(1, group.die) if calling.level <= group.last_die else None

    def hit_points(self, hero: AnyCharacter, calling: Calling, rolled: int) -> int:
        ways = len(self.callings(hero))
        if not self.hit_die(calling):
            return max(1, self.group(calling).then // ways)
        die = max(rolled, at_level({20: 2, 21: 3, 23: 4}, hero.state.con, 1))
        return max(1, max(1, die // ways) + int(self.hit_point_bonus(hero) / ways))

    def first_hit_points(self, hero: AnyCharacter) -> int:
        dice = [self.group(calling).die for calling in self.known(hero)]
        return max(1, sum(dice) // len(dice) + self.hit_point_bonus(hero))

    def hit_point_bonus(self, hero: AnyCharacter) -> int:
        bonus = tables.WARRIOR_HIT_POINTS[hero.state.con]
        return bonus if self.warrior_level(hero) else min(bonus, 2)

    def to_choose(self, hero: AnyCharacter, reached: Calling) -> Iterator[tuple[str, str]]:
        if points := self.listed(reached).thieving_points[1]:
            yield tr("Thief skills"), tr("{n} points to spread", n=points)


RULES = AdndClasses("adnd.json", AdndTables, tables.RACES)


def thac0(hero: AnyCharacter) -> Working[int]:
    def of(calling: Calling) -> Part:
        by, every = RULES.group(calling).thac0
        return str(calling), 20 - by * ((min(calling.level, _LAST_ROW) - 1) // every)

    known = RULES.known(hero)
    best = min(map(of, known), key=lambda part: part[1], default=(tr("No table"), 20))
    return summed([best], hero.state.thac0, known=bool(known))


def warrior_saves(level: int) -> tuple[int, ...]:
    """The five targets, by which monsters save too."""
    saves = RULES.tables.groups["warrior"].saves
    return at_level(saves, level, saves[0])


def save_parts(hero: AnyCharacter, place: int) -> list[Part]:
    """For the save at that place among the five; none if there is no table."""
    known, race = RULES.known(hero), RULES.race(hero)
    if not known:
        return []
    each = [(str(c), at_level(RULES.group(c).saves, c.level, ())[place]) for c in known]
    parts = [min(each, key=lambda part: part[1])]
    if RULES.level_in(hero, "Paladin"):
        parts.append((tr("Paladin's bonus"), -2))
    hardy = -at_level({4: 1, 7: 2, 11: 3, 14: 4, 18: 5}, hero.state.con, 0)
    if race in _SMALL_FOLK and place in (_WAND, _SPELL):
        parts.append((race, hardy))
    elif race in _SMALL_FOLK and race != "Gnome" and place == _DEATH:
        parts.append((tr("{race}, against poison only", race=race), hardy))
    return parts


def thieving_parts(hero: AnyCharacter, place: int) -> list[Part]:
    """For the thief skill at that place among the eight; none if no class of theirs has it."""
    listed = (c for c in RULES.callings(hero) if c.name and place in RULES.listed(c).thieving)
    if (calling := next(listed, None)) is None:
        return []
    suit = [name for name, piece in arms.worn_pieces(hero).items() if not piece.shield]
    # A typed AC with nothing listed says nothing of what is worn.
    bare = ["No armour"] * (not suit and hero.ac is None)
    rows = (RULES.race(hero), f"Dex {max(9, min(hero.state.dex, 19))}", *suit, *bare)
    added = RULES.tables.thieving
    base = (calling.name, RULES.listed(calling).thieving[place])
    return [base, *((row, added[row][place]) for row in rows if row in added)]


def thieving_points(hero: AnyCharacter) -> int:
    """How many they have had to spread, over all their levels."""
    each = [(RULES.listed(c).thieving_points, c.level) for c in RULES.callings(hero) if c.name]
    return sum(first + later * (level - 1) for (first, later), level in each)


def attack_rate(hero: AnyCharacter, *, specialist: bool = False) -> str:
    step = at_level({7: 1, 13: 2}, RULES.warrior_level(hero), 0)
    return ("1", "3/2", "2", "5/2")[step + specialist]


def _attacks_per_round(hero: AnyCharacter) -> Working[str]:
    typed, usual, known = hero.state.attacks_per_round, attack_rate(hero), RULES.known(hero)
    source = tr("Typed") if typed else " / ".join(map(str, known)) or tr("No table")
    return Working(typed or usual, usual, bool(typed and known), ((source, typed or usual),))


def _xp_next(hero: AnyCharacter) -> Working[int | None]:
    parts: list[Part] = []
    if each := RULES.known(hero):
        rising = RULES.next_to_rise(hero)
        needed = RULES.listed(rising).least_xp(rising.level + 1)
        parts.append((f"{rising.name} {rising.level + 1}", needed))
        parts.append((tr("The other classes' shares"), needed * (len(each) - 1)))
    return summed_or_blank(parts, hero.state.xp_next)


def _armour_class(hero: AnyCharacter) -> Working[int]:
    dexterity = (ABILITIES["dex"], tables.DEXTERITY_DEFENCE[hero.state.dex])
    return arms.armour_class(hero, [dexterity], sign=-1)


def _movement(hero: AnyCharacter) -> Working[int]:
    race = RULES.race(hero)
    return summed([(race or tr("Usual"), 6 if race in _SMALL_FOLK else 12)], hero.state.movement)


WORKED: dict[str, Any] = {
    "ac": _armour_class,
    "thac0": thac0,
    "attacks_per_round": _attacks_per_round,
    "movement": _movement,
    "xp_next": _xp_next,
}
