"""The lists of a rule file's character. The rule's own numbers are in `Character.own`."""

from typing import Annotated, ClassVar

from luckdesk.core.sheet.fields import DiceText, Number
from luckdesk.core.sheet.rows import ActionRequest, Row, Rows
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import number, signed, tr
from luckdesk.games.common import rows
from luckdesk.games.common.coins import Purse
from luckdesk.games.common.counters import COUNTERS, Counter
from luckdesk.games.common.phrases import ROLLS_TAB
from luckdesk.games.from_file.reader import nearest


def _adds(hero: AnyCharacter) -> bool:
    """Whether a line's value is a bonus, and not a score to roll under."""
    return nearest(hero.game, hero.rule)[0].roll.goal == "over"


class Skill(Row, frozen=True):
    kind: ClassVar[str] = "ability"

    value: Annotated[int, Number(tr("Value"), -999, 999)] = 0

    def figure(self, hero: AnyCharacter) -> str:
        return signed(self.value) if _adds(hero) else number(self.value)

    def request(self, hero: AnyCharacter) -> ActionRequest:
        inputs = {"bonus" if _adds(hero) else "value": self.value, "roll": self.kind}
        return ActionRequest("check", inputs, self.name, self.then())

    def then(self) -> ActionRequest | None:
        return None


class Save(Skill, frozen=True):
    kind = "save"


class Attack(Skill, frozen=True):
    kind = "attack"

    damage: Annotated[str, DiceText(tr("Damage"))] = ""

    def detail(self, hero: AnyCharacter) -> str:
        return self.damage

    def then(self) -> ActionRequest | None:
        return ActionRequest("roll", {"dice": self.damage}, self.name) if self.damage else None


class State(Purse, frozen=True):
    """The same for every rule, so that no change of rule can lose a line."""

    skills: Annotated[tuple[Skill, ...], Rows(tr("Skills"), Skill, ROLLS_TAB, usual=6)] = ()
    attacks: Annotated[tuple[Attack, ...], Rows(tr("Attacks"), Attack, ROLLS_TAB)] = ()
    saves: Annotated[tuple[Save, ...], Rows(tr("Saves"), Save, ROLLS_TAB, usual=3)] = ()
    features: Annotated[tuple[rows.Feature, ...], rows.FEATURES] = ()
    spells: Annotated[tuple[rows.Spell, ...], rows.SPELLS] = ()
    counters: Annotated[tuple[Counter, ...], COUNTERS] = ()
    gear: Annotated[tuple[rows.Item, ...], rows.GEAR] = ()
