"""Finding a character's actions, and committing how one came out."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.journal.entries import Entry
from luckdesk.core.journal.recording import entry_for
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.action import Contest, Result
from luckdesk.core.rules.attempt import Attempt, DiceSource, Part, Participant, Progress
from luckdesk.core.rules.hindsight import Hindsight, hindsight
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Line, Tape
from luckdesk.core.rules.scene import Scene
from luckdesk.core.sheet.fields import Flag, Text
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr, trn
from luckdesk.desk import fight_entries
from luckdesk.desk.catalogue import action_for
from luckdesk.desk.draft import Draft
from luckdesk.desk.view import PARTY
from luckdesk.games import game_of

SUBJECT = Text(tr("What it is for"))
NOBODY = Scene(game_of)  # For an action that reaches no further than its own character.


def attempt_of(
    parts: Sequence[tuple[AnyCharacter, ActionRequest]], rules: Rules, scene: Scene = NOBODY
) -> Attempt:
    """Each character takes those of their request's inputs that their action has."""
    participants: list[Participant] = []
    for hero, request in parts:
        kind = action_for(hero, request.action)
        action = (kind.among_several or kind if parts[1:] else kind).from_typed(request.inputs)
        if participants and isinstance(action, Contest):
            action = action.for_the_others()
        participants.append(Participant(game_of(hero), hero, action, request.later))
    subject = SUBJECT.parse(parts[0][1].subject) if parts else ""
    return Attempt(tuple(participants), rules, subject, scene)


def takes_part(hero: AnyCharacter, request: ActionRequest, rules: Rules) -> bool:
    """Whether "everyone" includes them: they are present, alive, and of a kind that may."""
    action = action_for(hero, request.action).from_typed(request.inputs)
    alive = game_of(hero).status(hero, rules) != "dead"
    return hero.present and alive and not action.barred(hero, rules)


def why_not(hero: AnyCharacter, request: ActionRequest, rules: Rules, scene: Scene = NOBODY) -> str:
    """The refusal that no choice of inputs in the action's dialog would get round."""
    action = action_for(hero, request.action)
    inputs: dict[str, object] = dict(request.inputs or action.likeliest(hero))
    for key, field in action.inputs().items():
        if key not in inputs and key not in action.defaults():
            inputs[key] = "1" if field.start in (None, "") else field.start
    others = [{key: "yes"} for key, field in action.inputs().items() if isinstance(field, Flag)]
    if key := action.luck_input():
        others.append({key: "0"})
    reasons = []
    for other in ({}, *others):
        try:
            tried = ActionRequest(request.action, inputs | other)
            attempt = attempt_of([(hero, tried)], rules, scene)
        except Refused as refused:
            return str(refused)
        reasons.append(attempt.refusal(attempt.participants[0]))
    return reasons[0] if all(reasons) else ""


class Outcome(Struct, frozen=True):
    """How an action came out for one character."""

    turn: Participant  # Its `hero` is the character as they were.
    result: Result[Any]
    lines: Sequence[Line]
    hindsight: Hindsight
    entry: Entry
    goes_on: bool = False  # The same again is the next thing to do.


class Done(Struct, frozen=True):
    outcomes: Sequence[Outcome]
    party_verdict: str = ""
    sound: str = ""


def perform(
    draft: Draft,
    attempt: Attempt,
    dice_source: DiceSource,
    *,
    tape: Tape = (),
    secret: bool = False,
    whole_party: bool = False,
) -> Done:
    """Finish an attempt on the characters as they are now, and journal it.

    With `whole_party`, an action that takes time moves the party's day count.
    """
    scene = draft.settled_scene()
    participants = tuple(replace(t, hero=draft.character(t.hero.id)) for t in attempt.participants)
    attempt = Attempt(participants, draft.rules, attempt.subject, scene)
    progress = attempt.finish(dice_source, tape)
    _draw_twists(draft, progress, dice_source)
    if progress.play.rules is not attempt.rules:  # A pool that the party holds has changed.
        draft.change_party(rules=dict(progress.play.rules))
    if whole_party and (days := attempt.days_passed()):
        pass_days(draft, days)
    outcomes = [_record(draft, attempt, part, secret) for part in progress.parts]
    for old, new in fight_entries.changed_foes(scene.fight, draft.party.fight):
        if (looking := fight_entries.as_it_looks(old, new, secret=secret)) != new:
            draft.put(looking)
    title = outcomes[0].entry.title if len(participants) == 1 else participants[0].action.title
    if (verdict := progress.party_verdict) and len(participants) > 1:
        passed = sum(outcome.entry.mood == "good" for outcome in outcomes)
        entry = Entry(
            kind=participants[0].action.category,
            action=participants[0].action.key,
            title=title,
            verdict=verdict,
            word=verdicts.word(verdict),
            lines=(tr("{n} of {all} passed", n=passed, all=len(participants)),),
            secret=secret,
        )
        draft.log(PARTY, entry)
    draft.title = draft.title or title
    return Done(outcomes, progress.party_verdict, progress.play.sound)


def _draw_twists(draft: Draft, progress: Progress, dice_source: DiceSource) -> None:
    """Off the tape: which twist it is has no bearing on the odds, and takes no real die."""
    for part in progress.parts:
        if part.result.gives.get("twist"):
            from luckdesk.desk.story import prompter  # Solo play, which a launch leaves unloaded.

            twist = prompter(draft, dice_source).draw("twist")
            part.lines.append(Line(part.result.hero.id, tr("Twist"), note=twist))


def pass_days(draft: Draft, days: int) -> None:
    draft.change_party(day=draft.party.day + days)
    lines = (trn("{n} day passes", "{n} days pass", days),) if days > 1 else ()
    draft.log(PARTY, Entry(kind="time", title=tr("Day {n} begins", n=draft.party.day), lines=lines))


def _record(draft: Draft, attempt: Attempt, part: Part, secret: bool) -> Outcome:
    looking_back, result = hindsight(attempt, part), part.result
    result.hero = draft.with_the_rest(result.hero)
    part = replace(part, others=[(old, draft.with_the_rest(new)) for old, new in part.others])
    if part.after.fight is not part.before.fight:
        draft.change_party(fight=part.after.fight)
    for _, other in part.others:
        draft.put(other)
    result.hero = draft.put(result.hero)
    entries = fight_entries.entries_for(
        part, entry_for(attempt, part, looking_back.effect), draft.rules
    )
    logged = [draft.log(owner, replace(entry, secret=secret)) for owner, entry in entries]
    goes_on = part.participant.action.goes_on(result.hero, part.after)
    return Outcome(part.participant, result, part.lines, looking_back, logged[0], goes_on)
