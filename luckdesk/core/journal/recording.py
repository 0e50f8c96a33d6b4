"""From how an action came out to its journal entry, and from an entry back to the action."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.entries import Asked, Entry
from luckdesk.core.rules.action import Action
from luckdesk.core.rules.attempt import Attempt, DiceSource, Part, as_before
from luckdesk.core.rules.play import Line, Question, Throw
from luckdesk.core.words import tr

Met = Sequence[tuple[Throw | Question, int | bool]]


def entry_for(attempt: Attempt, part: Part, luck: str) -> Entry:
    """`luck` is what spent luck did."""
    participant, result = part.participant, part.result
    action, hero = participant.action, participant.hero
    named = (action.title, attempt.subject)
    return Entry(
        kind=action.category,
        action=action.key,
        title=_title(action, attempt.subject, result.gives),
        verdict=result.verdict,
        word=action.word(result.verdict) if result.verdict else "",
        total=result.total,
        lines=tuple(_entry_line(line, named) for line in part.lines),
        changes=changes_between(participant.game, hero, result.hero, attempt.rules),
        luck=luck,
        asked=replace(asked_of(action, attempt.subject, part.met), later=participant.later),
        suffered=suffered_by(hero.id, part),
    )


def suffered_by(who: str, part: Part) -> tuple[Asked, ...]:
    """Without the names of any others, so that each can be run on that character alone."""
    own = (asked_of(each.action, "", each.met) for each in part.suffered if each.who == who)
    return tuple(
        replace(a, inputs={k: v for k, v in a.inputs.items() if k != "target"}) for a in own
    )


def asked_of(action: Action[Any], subject: str = "", met: Met = ()) -> Asked:
    usual = action.defaults()
    given = usual | vars(action)
    inputs = {
        key: field.plain(given[key])
        for key, field in action.inputs().items()
        if key not in usual or given[key] != usual[key]
    }
    dice = tuple(int(got) for wanted, got in met if isinstance(wanted, Throw))
    answers = tuple(bool(got) for wanted, got in met if isinstance(wanted, Question))
    return Asked(action.key, inputs, subject, dice, answers)


def as_rolled(asked: Asked) -> DiceSource:
    """The entry's own dice and answers, in their order."""
    return DiceSource(random.Random(0), asked.dice, asked.answers)


class SameDice(DiceSource):
    """The dice and answers of an earlier run, wherever they still fit."""

    def __init__(self, met: Met, otherwise: DiceSource) -> None:
        super().__init__(otherwise.source)
        self._meet = as_before(met, otherwise.meet)

    def meet(self, wanted: Throw | Question) -> int | bool:
        return self._meet(wanted)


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
