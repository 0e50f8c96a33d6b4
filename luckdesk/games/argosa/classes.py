"""What an Argosa hero's class and armour work out to."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Working, summed
from luckdesk.core.words import tr
from luckdesk.games.common import arms
from luckdesk.games.common.class_rules import Calling, ClassRules, Listed, Tables, at_level
from luckdesk.games.common.phrases import ABILITIES

RACES: dict[str, dict[str, int]] = {
    race: {} for race in ("Human", "Dwarf", "Elf", "Halfling", "Half-Skorn")
}


def modifier(attribute_score: int) -> int:
    return bisect_left((4, 6, 8, 12, 14, 16, 18, 20), attribute_score) - 3


class ListedClass(Listed, frozen=True, kw_only=True):
    hp: int  # Gained at each level.
    attack: tuple[int, ...]  # The bonus at levels 1 to 9.
    weapons: tuple[str, ...]
    critical: dict[int, int] = {}  # The lowest die that is one, by the first level that has it.
    ranged_critical: dict[int, int] = {}
    second_attack: int = 0


class ArgosaClasses(ClassRules[Tables[ListedClass]]):
    def written(self, vocation: str) -> tuple[Calling, ...]:
        """A hero has one class: of several, the first that the tables have."""
        each = super().written(vocation)
        if len(each) == 1:
            return each
        return (Calling(vocation, next(filter(None, (c.name for c in each)), ""), 0),)

    def name(self, hero: AnyCharacter) -> str:
        return self.written(hero.vocation)[0].name

    def listed(self, hero: AnyCharacter) -> ListedClass | None:
        return self.tables.classes.get(self.name(hero))

    def hit_points(self, hero: AnyCharacter, calling: Calling, rolled: int) -> int:
        return self.tables.classes[calling.name].hp

    def first_hit_points(self, hero: AnyCharacter) -> int:
        return int(hero.state.con + self.tables.classes[self.name(hero)].hp)

    def to_choose(self, hero: AnyCharacter, reached: Calling) -> Iterator[tuple[str, str]]:
        yield tr("Attribute"), tr("raise one by 1, to 16 at most")
        yield tr("Class ability"), tr("one more use")
        if reached.level in (2, 5, 8):
            yield tr("Skill"), tr("learn a new one")
        if reached.level == self.tables.classes[reached.name].second_attack:
            yield tr("Second attack"), tr("from now on")


RULES = ArgosaClasses("argosa.json", Tables[ListedClass], RACES)


def attack_bonus(hero: AnyCharacter) -> Working[int]:
    listed, part = RULES.listed(hero), (tr("No table"), 0)
    if listed:
        part = (str(RULES.callings(hero)[0]), listed.attack[hero.level - 1])
    return summed([part], hero.state.attack_bonus, known=bool(listed))


def critical_from(hero: AnyCharacter, *, ranged: bool = False) -> int:
    """The lowest die that is a critical."""
    if not (listed := RULES.listed(hero)):
        return 20
    return at_level(listed.critical | (listed.ranged_critical if ranged else {}), hero.level, 20)


def _armour_class(hero: AnyCharacter) -> Working[int]:
    dexterity = modifier(hero.state.dex)
    if "Heavy armour" in arms.worn_pieces(hero):
        dexterity = max(0, dexterity)
    by_level = hero.level // 4 if RULES.listed(hero) else 0
    return arms.armour_class(hero, [(ABILITIES["dex"], dexterity), (tr("Level"), by_level)])


WORKED: dict[str, Any] = {"ac": _armour_class, "attack_bonus": attack_bonus}
