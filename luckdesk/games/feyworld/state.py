"""What a Feyworld character has."""

from typing import Annotated

from luckdesk.core.character import Character
from luckdesk.core.sheet.fields import Flag, Number
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import tr
from luckdesk.games.common import arms, d20_lines
from luckdesk.games.common.d20_classes import RULES
from luckdesk.games.common.d20_lines import MOST_MULTIPLIER
from luckdesk.games.common.d20_system import Figures

MULTIPLIER = Number(tr("Critical multiplier"), 1, MOST_MULTIPLIER)


class Weapon(d20_lines.Weapon, frozen=True):
    def critical(self, blow: arms.Blow) -> str:
        return f"×{blow.multiplier}"  # Only a natural 20 is one.

    def attack_inputs(self, blow: arms.Blow) -> dict[str, object]:
        return {"bonus": blow.bonus, "multiplier": blow.multiplier}


class State(Figures, frozen=True):
    luck: Annotated[int, Number(tr("Luck points"), 0, 99)] = 7
    luck_max: Annotated[int, Number(tr("Maximum luck points"), 0, 99)] = 7
    action_paid: Annotated[bool, Flag(tr("Next action at 0 hit points paid for"))] = False
    attacks: Annotated[
        tuple[Weapon, ...], arms.weapon_list(RULES, Weapon, tr("Damage, to hit"))
    ] = ()

    def request_for(self, name: str, bonus: int, *, save: bool) -> ActionRequest:
        return ActionRequest("check", {"bonus": bonus, "save": save}, name)


AnyCharacter = Character[State]


def price_of(point: int) -> int:
    """The plain price in XP of the point that brings a character to `point`."""
    return 100 * point
