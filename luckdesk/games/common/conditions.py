"""Putting a condition on a character or a foe, and ending it."""

from typing import Annotated

from luckdesk.core.character import Character, State
from luckdesk.core.conditions import ROUNDS, SWAYS, Condition, condition_named, with_condition
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Text
from luckdesk.core.words import dotted, folded, quoted, tr

FLEEING = tr("Fleeing")
# Whoever has a condition of one of these names is passed over when all foes act.
_HELPLESS = (
    tr("Asleep"),
    FLEEING,
    tr("Held"),
    tr("Paralysed"),
    tr("Stunned"),
    tr("Surrendered"),
    tr("Unconscious"),
)
_USUAL = (tr("Blessed"), tr("Blinded"), tr("Hasted"), tr("Poisoned"), tr("Prone"), tr("Slowed"))
_NAME = Text(tr("Condition"), needed=True, offers=sorted((*_USUAL, *_HELPLESS)))


def is_helpless(who: Character[State]) -> bool:
    return any(folded(each.name) in map(folded, _HELPLESS) for each in who.conditions)


class GiveCondition(Action[State]):
    key, title, category = "condition", tr("Condition"), "other"
    summary = tr("A named tag, whose numbers count in every roll that they name.")
    about = "name"

    name: Annotated[str, _NAME]
    rounds: Annotated[int | None, ROUNDS] = None
    attack: Annotated[int, SWAYS["attack"]] = 0
    damage: Annotated[int, SWAYS["damage"]] = 0
    save: Annotated[int, SWAYS["save"]] = 0
    ac: Annotated[int, SWAYS["ac"]] = 0

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        tag = Condition(self.name, self.rounds, self.attack, self.damage, self.save, self.ac)
        if said := dotted(tag.effect, tag.figure(hero)):
            play.say("", said)
        return Result(with_condition(hero, tag))


class EndCondition(Action[State]):
    key, title, category = "end_condition", tr("End a condition"), "other"
    summary = tr("Takes a condition away.")
    about = "name"

    name: Annotated[str, _NAME]

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        if not (ended := condition_named(hero, self.name)):
            raise Refused(
                tr("{name} has no condition {typed}.", name=hero.name, typed=quoted(self.name))
            )
        return Result(hero.but(conditions=tuple(c for c in hero.conditions if c is not ended)))

    @classmethod
    def likeliest(cls, hero: Character[State]) -> dict[str, object]:
        return {"name": hero.conditions[0].name if hero.conditions else tr("to end")}


ACTIONS = (GiveCondition, EndCondition)
