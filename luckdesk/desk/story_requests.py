"""Doing what the solo line asks: a move of the story, an action, a round of a fight, a rewind."""

from itertools import cycle

from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.party import Stay
from luckdesk.core.rules.attempt import Attempt, DiceSource
from luckdesk.core.rules.play import Tape
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import actions, blows, fights, rewinding, story
from luckdesk.desk.catalogue import action_for
from luckdesk.desk.desk import Desk
from luckdesk.desk.party import parts_for_all
from luckdesk.desk.story_moves import MOVES, make_move
from luckdesk.desk.view import PartyView
from luckdesk.games import game_of

REWIND, FOES_ACT = "rewind", "foes_act"
WHO = "who"  # An input that names somebody who takes the action in the hero's place.
ROUNDS = ("strike", "fight", FOES_ACT)
Parts = list[tuple[AnyCharacter, ActionRequest]]


def carry_out(
    desk: Desk,
    hero: AnyCharacter | None,
    request: ActionRequest,
    dice: DiceSource,
    *,
    tape: Tape = (),
    since: Stay | None = None,
) -> story.Gives:
    """One step, which returns what it gives. `since` is the hero's stay, if it begins the story."""
    if isinstance(owned := request.inputs.get("to"), OwnedEntry):
        rewinding.rewind(desk, owned)
        return {}
    with desk.step() as draft:
        if hero and request.action not in ("adventure", "book"):
            story.begin(draft, since or story.stay_from_now(desk, hero))
        if request.action in MOVES:
            gives = make_move(draft, hero, request, dice)
        else:
            attempt = attempt_for(draft, hero, request)
            if request.action in ROUNDS:
                done = blows.finish_round(draft, attempt, dice, tape=tape)
            else:
                whole = passes_time(attempt)
                done = actions.perform(draft, attempt, dice, tape=tape, whole_party=whole)
            own = (each for each in done.outcomes if hero and each.turn.hero.id == hero.id)
            gives = {**next(own, done.outcomes[0]).result.gives}
            gives |= {"sound": done.sound} if done.sound else {}
            fight = draft.party.fight
            if fight.foes and not (fight.standing or fight.xp):  # There is nothing left to offer.
                fights.end(draft)
        dice.refuse_spare_rolls()
        return gives


def attempt_for(view: PartyView, hero: AnyCharacter | None, request: ActionRequest) -> Attempt:
    return actions.attempt_of(parts_of(view, hero, request), view.rules, view.scene)


def passes_time(attempt: Attempt) -> bool:
    """If so it passes for the whole party, and moves its day count."""
    return attempt.participants[0].action.category == "time"


def parts_of(view: PartyView, hero: AnyCharacter | None, request: ActionRequest) -> Parts:
    if name := request.inputs.get(WHO):
        return [(view.scene.find(str(name)), request)]
    if not hero:
        raise Refused(tr("That needs a character."))
    hero = view.character(hero.id)
    if request.action in ROUNDS:
        return _round(view, hero, request)
    for_all = action_for(hero, request.action).category == "time"
    return (for_all and parts_for_all(view, request)) or [(hero, request)]


def _round(view: PartyView, hero: AnyCharacter, request: ActionRequest) -> Parts:
    """The hero's blow and their companions', then the foes', spread over that company alone."""
    request = replace(request, inputs={"target": "", **request.inputs})
    if game_of(hero).fighting.blows_are_exchanged and request.action != FOES_ACT:
        return [(hero, request)]
    others = [each for each in story.company(view) if each.id != hero.id and each.hp > 0]
    answers = [
        (foe, ActionRequest(blow.action, {**blow.inputs, "target": target.name}))
        for foe, target in zip(blows.able_foes(view), cycle([hero, *others]))
        for _, blow in blows.blows_of([foe])
    ]
    if request.action != FOES_ACT:
        return [(hero, request), *blows.blows_of(others), *answers]
    if not answers:
        raise Refused(tr("No foe is able to act."))
    return answers
