"""Finding a character's actions, and committing how one came out."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from luckdesk.core import verdicts
from luckdesk.core.action import Action, Contest, Result
from luckdesk.core.attempt import Attempt, Progress, Supply, Turn
from luckdesk.core.changes import changes_between
from luckdesk.core.errors import Refused
from luckdesk.core.fields import Flag, Text
from luckdesk.core.game import Game
from luckdesk.core.hindsight import Hindsight, hindsight
from luckdesk.core.house_rules import Rules
from luckdesk.core.journal import Entry
from luckdesk.core.play import Line, Tape
from luckdesk.core.rows import Launch
from luckdesk.core.values import Hero
from luckdesk.core.words import quoted, suggesting, tr, trn
from luckdesk.desk.draft import PARTY, Draft
from luckdesk.games import game_of
from luckdesk.solo import prompts
from luckdesk.solo.oracle import Oracle

SUBJECT = Text(tr("What it is for"))


@cache
def actions_of(game: Game[Any]) -> dict[str, type[Action[Any]]]:
    actions: list[type[Action[Any]]] = [*game.actions, Oracle]
    return {action.key: action for action in actions}


def action_for(hero: Hero, key: str) -> type[Action[Any]]:
    game = game_of(hero)
    if key not in actions_of(game):
        lack = tr(
            "{name} plays {game}, which has no action {key}.",
            name=hero.name,
            game=game.short_title,
            key=quoted(key),
        )
        titles = {known: action.title for known, action in actions_of(game).items()}
        raise Refused(suggesting(lack, key, titles))
    return actions_of(game)[key]


def attempt_of(parts: Sequence[tuple[Hero, Launch]], rules: Rules) -> Attempt:
    """Each character takes those of their launch's inputs that their action has."""
    turns: list[Turn] = []
    for hero, launch in parts:
        action = action_for(hero, launch.action).from_typed(launch.inputs)
        if turns and isinstance(action, Contest):
            action = action.for_the_others()
        turns.append(Turn(game_of(hero), hero, action))
    return Attempt(tuple(turns), rules, SUBJECT.parse(parts[0][1].subject) if parts else "")


def everyone_for(heroes: Sequence[Hero], launch: Launch, rules: Rules) -> list[Hero]:
    """The living, present characters whose game and kind allow an action."""
    return [
        hero
        for hero in heroes
        if hero.present
        and game_of(hero).status(hero, rules) != "dead"
        and (action := actions_of(game_of(hero)).get(launch.action))
        and not action.from_typed(launch.inputs).barred(hero, rules)
    ]


def why_not(hero: Hero, launch: Launch, rules: Rules) -> str:
    """The refusal that no choice of inputs in the action's dialog would get round."""
    action = action_for(hero, launch.action)
    inputs: dict[str, object] = dict(launch.inputs)
    for key, field in action.inputs().items():
        if key not in inputs and key not in action.defaults():
            inputs[key] = "1" if field.start in (None, "") else field.start
    others = [{key: "yes"} for key, field in action.inputs().items() if isinstance(field, Flag)]
    if key := action.luck_input():
        others.append({key: "0"})
    reasons = []
    for other in ({}, *others):
        try:
            attempt = attempt_of([(hero, Launch(launch.action, inputs | other))], rules)
        except Refused as refused:
            return str(refused)
        reasons.append(attempt.refusal(attempt.turns[0]))
    return reasons[0] if all(reasons) else ""


class Outcome(Struct, frozen=True):
    """How an action came out for one character."""

    turn: Turn  # Its `hero` is the character as they were.
    result: Result[Any]
    lines: Sequence[Line]
    hindsight: Hindsight
    entry: Entry


class Done(Struct, frozen=True):
    outcomes: Sequence[Outcome]
    party_verdict: str = ""
    sound: str = ""


def perform(
    draft: Draft,
    attempt: Attempt,
    supply: Supply,
    *,
    tape: Tape = (),
    secret: bool = False,
    whole_party: bool = False,
) -> Done:
    """Finish an attempt on the characters as they are now, and journal it.

    With `whole_party`, an action that takes time moves the party's day count.
    """
    turns = tuple(Turn(t.game, draft.character(t.hero.id), t.action) for t in attempt.turns)
    attempt = Attempt(turns, draft.rules, attempt.subject)
    progress = attempt.finish(supply, tape)
    _draw_twists(draft, progress, supply)
    if whole_party and (days := attempt.days_passed()):
        pass_days(draft, days)
    outcomes = [
        _record(draft, attempt, progress, turn, result, secret)
        for turn, result in zip(turns, progress.results, strict=True)
    ]
    title = outcomes[0].entry.title if len(turns) == 1 else turns[0].action.title
    if (verdict := progress.party_verdict) and len(turns) > 1:
        passed = sum(outcome.entry.mood == "good" for outcome in outcomes)
        entry = Entry(
            kind=turns[0].action.category,
            action=turns[0].action.key,
            title=title,
            verdict=verdict,
            word=verdicts.word(verdict),
            lines=(tr("{n} of {all} passed", n=passed, all=len(turns)),),
            secret=secret,
        )
        draft.log(PARTY, entry)
    draft.title = draft.title or title
    return Done(outcomes, progress.party_verdict, progress.play.sound)


def _draw_twists(draft: Draft, progress: Progress, supply: Supply) -> None:
    """Off the tape: which twist it is has no bearing on the odds, and takes no real die."""
    for result in progress.results:
        if result.gives.get("twist"):
            progress.play.who = result.hero.id
            progress.play.say(tr("Twist"), prompts.twist(draft.party.solo, supply.source))


def pass_days(draft: Draft, days: int) -> None:
    draft.change_party(day=draft.party.day + days)
    lines = (trn("{n} day passes", "{n} days pass", days),) if days > 1 else ()
    draft.log(PARTY, Entry(kind="time", title=tr("Day {n} begins", n=draft.party.day), lines=lines))


def _record(
    draft: Draft,
    attempt: Attempt,
    progress: Progress,
    turn: Turn,
    result: Result[Any],
    secret: bool,
) -> Outcome:
    action, lines = turn.action, progress.lines_of(turn.hero)
    looking_back = hindsight(attempt, progress, turn, result)
    after = draft.put(result.hero)
    named = (action.title, attempt.subject)
    entry = Entry(
        kind=action.category,
        action=action.key,
        title=_title(action, attempt.subject, result.gives),
        verdict=result.verdict,
        word=action.word(result.verdict) if result.verdict else "",
        total=result.total,
        lines=tuple(_entry_line(line, named) for line in lines),
        changes=changes_between(turn.game, turn.hero, after, attempt.rules),
        luck=looking_back.effect,
        secret=secret,
        uncapped={key: n for (who, key), n in progress.play.uncapped.items() if who == after.id},
    )
    return Outcome(turn, result, lines, looking_back, draft.log(after.id, entry))


def _entry_line(line: Line, named: tuple[str, ...]) -> str:
    """Without a label that would only repeat the entry's title."""
    if line.label and line.label in named:
        return line.text[:1].upper() + line.text[1:]
    return str(line)


def _title(action: Action[Any], subject: str, gives: Mapping[str, object]) -> str:
    if subject and action.category == "roll" and "verdict" in gives:
        title = subject
    elif subject := subject or action.subject():
        title = f"{action.title}: {subject}"
    else:
        title = action.title
    key = action.luck_input()
    return tr("{title}, with luck", title=title) if key and getattr(action, key) else title
