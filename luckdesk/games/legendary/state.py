"""What a Legend has."""

from typing import Annotated

from msgspec import Meta, Struct

from luckdesk.core.character import Character
from luckdesk.core.sheet.fields import DiceText, Flag, Modifier, Number, Text
from luckdesk.core.sheet.rows import ActionRequest, Row, Rows
from luckdesk.core.words import signed, tr
from luckdesk.games.common import rows
from luckdesk.games.common.counters import COUNTERS, Counter
from luckdesk.games.common.phrases import FEATURES_TAB, ROLLS_TAB
from luckdesk.games.legendary.ladder import STEPS, Wealth

WEALTH = Wealth()
TEST_BONUS = Modifier(tr("Luck Test bonus"), hint=tr("The sum of Boosts and Banes, if any"))
_UNDER = tr("d100, this or under")


class Percentage(Row, frozen=True):
    value: Annotated[int, Number(tr("Percentage"), 0, 999, unit="%")] = 0

    def figure(self, hero: "AnyCharacter") -> str:
        return f"{self.value}%"

    def request(self, hero: "AnyCharacter") -> ActionRequest:
        return ActionRequest("test", {"value": self.value}, self.name)


class Weapon(Percentage, frozen=True):
    damage: Annotated[str, DiceText(tr("Damage"))] = ""

    def detail(self, hero: "AnyCharacter") -> str:
        return self.damage

    def request(self, hero: "AnyCharacter") -> ActionRequest:
        hit = ActionRequest("roll", {"dice": self.damage}, self.name) if self.damage else None
        return ActionRequest("test", {"value": self.value, "attacks": True}, self.name, hit)


class Boost(Row, frozen=True):
    """A Boost, or with negative numbers a Bane."""

    luck_test: Annotated[int, Modifier(tr("To the Luck Test"))] = 0
    luck_max: Annotated[int, Number(tr("To maximum luck"), -20, 20, sign=True)] = 0
    description: Annotated[str, Text(tr("Other effects"), longest=rows.LONGEST_DESCRIPTION)] = ""

    def detail(self, hero: "AnyCharacter") -> str:
        return tr("{n} maximum", n=signed(self.luck_max)) if self.luck_max else ""

    def figure(self, hero: "AnyCharacter") -> str:
        return f"{signed(self.luck_test)}%" if self.luck_test else ""

    def remark(self) -> str:
        return self.description


class State(Struct, frozen=True):
    cha: Annotated[int, Number(tr("Charisma"), 0, 999)] = 10
    luck: Annotated[int, Number(tr("Luck points"), 0, 99)] = 1
    luck_max_before_boosts: Annotated[int, Meta(ge=-99_999, le=99_999)] = 3
    lifepath: Annotated[bool, Flag(tr("Still on the Lifepath"))] = False
    lifepath_rerolled: Annotated[bool, Flag(tr("Lifepath reroll used"))] = False
    wealth: Annotated[str, WEALTH] = "Impoverished"
    wealth_uses: Annotated[int, Number(tr("Wealth uses"), 0, 99)] = 0
    xp_next: Annotated[int | None, Number(tr("XP for next level"), 0, 999_999_999, blank=True)] = (
        None
    )
    abilities: Annotated[
        tuple[Percentage, ...], Rows(tr("Abilities"), Percentage, ROLLS_TAB, hint=_UNDER)
    ] = ()
    skills: Annotated[
        tuple[Percentage, ...], Rows(tr("Skills"), Percentage, ROLLS_TAB, hint=_UNDER)
    ] = ()
    attacks: Annotated[
        tuple[Weapon, ...], Rows(tr("Attacks"), Weapon, ROLLS_TAB, hint=tr("Damage, chance"))
    ] = ()
    boosts: Annotated[
        tuple[Boost, ...], Rows(tr("Boosts and Banes"), Boost, FEATURES_TAB, hint=tr("Luck Test"))
    ] = ()
    # After `boosts`, which decide whether it can be set in the same breath.
    luck_test_bonus: Annotated[int, TEST_BONUS] = 0
    features: Annotated[tuple[rows.Feature, ...], rows.FEATURES] = ()
    counters: Annotated[tuple[Counter, ...], COUNTERS] = ()
    gear: Annotated[tuple[rows.Item, ...], rows.GEAR] = ()

    @property
    def boosted_maximum(self) -> int:
        return sum(boost.luck_max for boost in self.boosts)

    @property
    def luck_max(self) -> int:
        return max(0, min(self.luck_max_before_boosts + self.boosted_maximum, 99))

    @property
    def test_bonus(self) -> int:
        return (
            sum(boost.luck_test for boost in self.boosts) if self.boosts else self.luck_test_bonus
        )

    @property
    def luck_test(self) -> int:
        return 50 + self.test_bonus


AnyCharacter = Character[State]


def with_wealth(hero: AnyCharacter, step: str) -> AnyCharacter:
    """On that step, with its uses refreshed."""
    return hero.having(wealth=step, wealth_uses=STEPS[step][1])
