"""What a gamebook's hero has, and the test of their Luck."""

from typing import Annotated

from msgspec import Struct

from luckdesk.core.character import Character
from luckdesk.core.conditions import swayed
from luckdesk.core.dice import TWO_D6
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import Choice, Number, Text
from luckdesk.core.words import tr
from luckdesk.games.common import rows
from luckdesk.games.common.counters import COUNTERS, Counter
from luckdesk.games.common.phrases import needs_at_most

_POTIONS = {
    "none": tr("None"),
    "skill": tr("Skill"),
    "strength": tr("Strength"),
    "fortune": tr("Fortune"),
}


class State(Struct, frozen=True):
    skill: Annotated[int, Number(tr("Skill"), 0, 99)] = 12
    skill_max: Annotated[int, Number(tr("Initial Skill"), 0, 99)] = 12
    luck: Annotated[int, Number(tr("Luck"), 0, 99)] = 12
    luck_max: Annotated[int, Number(tr("Initial Luck"), 0, 99)] = 12
    provisions: Annotated[int, Number(tr("Provisions"), 0, 99)] = 10
    gold: Annotated[int, Number(tr("Gold"))] = 0
    potion: Annotated[str, Choice(tr("Potion"), _POTIONS)] = "none"
    paragraph: Annotated[int, Number(tr("Paragraph"), 1, 99_999)] = 1
    # These show the first foe standing. One that is stored here has yet to join the party's fight.
    foe: Annotated[str, Text(tr("Foe"))] = ""
    foe_skill: Annotated[int, Number(tr("Foe's Skill"), 0, 99)] = 0
    foe_hp: Annotated[int, Number(tr("Foe's Stamina"), 0, 999)] = 0
    counters: Annotated[tuple[Counter, ...], COUNTERS] = ()
    gear: Annotated[tuple[rows.Item, ...], rows.GEAR] = ()


AnyCharacter = Character[State]


def try_luck(
    hero: AnyCharacter, play: Play, *, on_a_wound: bool = False, modifier: int = 0
) -> tuple[AnyCharacter, bool]:
    if not (luck := hero.state.luck):
        raise Refused(tr("{name} has no Luck left.", name=hero.name))
    die = play.roll(TWO_D6, tr("Luck"), lucky=on_a_wound, at_most=luck if on_a_wound else None)
    play.say(tr("Luck"), needs_at_most(luck + modifier), die=die)
    return hero.having(luck=luck - 1), die <= luck + modifier


class LuckCheck(Action[State]):
    key, title, category = "luck_check", tr("Test your Luck"), "luck"
    summary = tr("Test your Luck: 2d6, equal or under. Luck falls by 1 either way.")
    words = {"success": tr("Lucky"), "failure": tr("Unlucky")}

    saves: bool = False  # Against a hazard, so that conditions count.
    modifier: int = 0  # What an addition's points raise.

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, named = swayed(hero, "save") if self.saves else (hero, ())
        modifier = play.shifted(self.modifier, named)
        tried, lucky = try_luck(hero, play, modifier=modifier)
        return Result(tried, verdict(lucky), target=hero.state.luck + modifier)
