"""A fireball, a breath, a falling roof: one roll of damage, and everyone's own save against it."""

from typing import Annotated, Any, Self

from luckdesk.core.character import Character, State
from luckdesk.core.dice import Expression
from luckdesk.core.fight import Foe
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.fighting import Inputs, SaveKind
from luckdesk.core.rules.play import Play, Suffered
from luckdesk.core.sheet.fields import Choice, Flag, Number
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import number, tr
from luckdesk.games.common.actions import AMOUNT
from luckdesk.games.common.blows import labelled, rolled_by, wounding

_QUICK, _TOUGH = ("reflex", "dex"), ("fortitude", "con")
_KINDS = {
    "breath": (tr("Breath"), SaveKind("breath", *_QUICK)),
    "wand": (tr("Wand"), SaveKind("wand", *_QUICK)),
    "poison": (tr("Poison"), SaveKind("poison", *_TOUGH)),
    "petrification": (tr("Petrification"), SaveKind("petrification", *_TOUGH)),
    "spell": (tr("Spell"), SaveKind("spell", "will", "will")),
    "reflex": (tr("Reflex"), SaveKind("breath", *_QUICK)),
    "fortitude": (tr("Fortitude"), SaveKind("poison", *_TOUGH)),
    "will": (tr("Will"), SaveKind("spell", "will", "will")),
    "dex": (tr("Dexterity"), SaveKind("breath", *_QUICK)),
    "con": (tr("Constitution"), SaveKind("poison", *_TOUGH)),
}
SAVE = Choice(tr("Save"), {key: label for key, (label, _) in _KINDS.items()})
DC = Number(tr("DC"), -99, 999, hint=tr("For games that need one"))
_ON_SAVE = Choice(tr("On a save"), {"half": tr("Half damage"), "none": tr("No damage")})
SAVED_OR_NOT = {"success": tr("Saves"), "failure": tr("Fails")}


def saving(who: AnyCharacter, save: str, inputs: Inputs, play: Play) -> Result[Any]:
    """Their own game's save, whichever game's word `save` is."""
    fighting, kind = play.scene.game_of(who).fighting, _KINDS[save][1]
    if isinstance(who, Foe):
        action = fighting.foe_save(who, kind, inputs)
    else:
        action = fighting.save(who, kind, inputs)
    if not action:
        play.say(tr("Save"), tr("none"))
        return Result(who, "failure")
    with labelled(play, tr("Save")):
        return rolled_by(who, action, play)


class Hazard(Action[State]):
    """A game restates `luck` or `points` as the input that brings its luck."""

    key, title, category = "hazard", tr("Hazard"), "health"
    summary = tr("Damage that is rolled once, and that each saves against in their own way.")
    words = SAVED_OR_NOT
    joint = paid_late = True

    amount: Annotated[Expression, AMOUNT]
    save: Annotated[str, SAVE]
    dc: Annotated[int, DC] = 10
    on_save: Annotated[str, _ON_SAVE] = "half"
    luck: Annotated[bool, Flag(tr("Use Luck"), hint=tr("For games with a Luck check"))] = False
    points: Annotated[int, Number(tr("Luck points"), 0, 99, hint=tr("For those who have any"))] = 0
    wounds: bool = True  # False stops at the verdict.

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        harm = self._amount(play) if self.wounds else 0
        first = len(play.met)
        saved = saving(hero, self.save, vars(self), play)
        if not self.wounds:
            return saved
        if saved.passed:
            harm = harm // 2 if self.on_save == "half" else 0
            play.say(_ON_SAVE.show(self.on_save), result=number(harm) if harm else "")
        hurt = wounding(saved.hero, harm, play).run(saved.hero, play)
        alone = self.with_inputs(amount=Expression(constant=play.shared_total or 0))
        play.suffered.append(Suffered(hero.id, alone, play.met[first:]))
        return Result(hurt.hero, saved.verdict, total=saved.total, damage=hurt.total or 0)

    def deciding(self) -> Self:
        return self.with_inputs(wounds=False)

    def _amount(self, play: Play) -> int:
        if play.shared_total is None:
            play.shared_total = max(0, play.total(self.amount, tr("Damage")))
        else:
            play.say(tr("Damage"), result=number(play.shared_total))
        return play.shared_total
