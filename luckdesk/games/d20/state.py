"""What a d20 character has, and the Luck check that every use of it goes through."""

from typing import Annotated

from msgspec import Struct

from luckdesk.core.character import Character
from luckdesk.core.dice import D20
from luckdesk.core.errors import Refused
from luckdesk.core.rules.play import Line, Play
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import number, signed, term, tr
from luckdesk.games.common.d20_classes import modifier
from luckdesk.games.common.d20_system import Figures
from luckdesk.games.house_rules import LUCK_FUMBLE

LUCK = Number(tr("Luck"), 0, 999)
LUCK_MAX = Number(tr("Maximum Luck"), 0, 999)


class State(Figures, frozen=True):
    luck: Annotated[int, LUCK] = 10
    luck_max: Annotated[int, LUCK_MAX] = 10
    turning_level: Annotated[
        int, Number(tr("Turning level"), 0, 100, hint=tr("0 if they cannot turn undead"))
    ] = 0
    ability_points: Annotated[int, Number(tr("Unspent ability points"), 0, 99)] = 0

    def request_for(self, name: str, bonus: int, *, save: bool) -> ActionRequest:
        return ActionRequest("save" if save else "skill", {"bonus": bonus}, name)


AnyCharacter = Character[State]


def without_luck(hero: AnyCharacter) -> str:
    """Why this character has no Luck at all, if so."""
    if hero.kind == "pc":
        return ""
    return tr("Only player characters have Luck, and {name} is not one.", name=hero.name)


def luck_of(hero: AnyCharacter) -> int:
    # The score is kept while they are not a player character, in case they become one again.
    return hero.state.luck if hero.kind == "pc" else 0


def luck_max_of(hero: AnyCharacter) -> int:
    return hero.state.luck_max if hero.kind == "pc" else 0


def bonus_for(total: int) -> int:
    if total < 10:
        return -2 if total <= 4 else 0
    return 1 + (total - 10) // 2


class Tried(Struct, frozen=True):
    """A Luck check, paid for."""

    hero: AnyCharacter
    total: int = 0
    bonus: int = 0
    fumbled: bool = False


def try_luck(hero: AnyCharacter, play: Play, *, against: str | None = None) -> Tried:
    """The Luck check: for its bonus, or on its own `against` something."""
    if not hero.state.luck:
        raise Refused(tr("{name} has no Luck left.", name=hero.name))
    label = tr("Luck check")
    die = play.roll(D20, tr("Luck"), lucky=against is None)
    luck_modifier = modifier(hero.state.luck)
    total = die + luck_modifier
    paid = hero.having(luck=hero.state.luck - 1)
    if die == 1 and LUCK_FUMBLE.of(play.rules):
        play.say(label, tr("a fumble"), die=die)
        return Tried(paid, total, fumbled=True)
    if against is None:
        working = f"{term(luck_modifier)} = {number(total)} →" if luck_modifier else "→"
        play.lines.append(Line(play.who, label, die, working, signed(bonus_for(total))))
    else:
        play.add(label, die, luck_modifier, note=against)
    return Tried(paid, total, bonus_for(total))
