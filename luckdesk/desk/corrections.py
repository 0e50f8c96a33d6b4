"""Putting the record right: taking an entry back, and correcting it.

Each works on the entry's whole step, for everyone whom that touched, and is itself one step.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.journal import states
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.entries import QUIET, SET, TAKE_BACK, Change, Entry, PublicWords
from luckdesk.core.journal.recording import Met, SameDice, as_rolled
from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.rules.action import refuse_unknown_inputs
from luckdesk.core.rules.attempt import Attempt, DiceSource
from luckdesk.core.rules.offers import AFRESH
from luckdesk.core.rules.play import Question, Tape, Throw
from luckdesk.core.rules.scene import Scene
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import actions, blows
from luckdesk.desk.catalogue import action_for, actions_of
from luckdesk.desk.desk import Desk
from luckdesk.desk.draft import Draft
from luckdesk.desk.fight_entries import changed_foes, foe_changes
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.games import game_of

Correction = Literal["take_back", "correct", "rewind"]
KIND = "correction"


class Earlier(Struct, frozen=True):
    """An entry's step, ready to be asked for again."""

    view: PartyView  # With the step taken back.
    parts: list[tuple[AnyCharacter, ActionRequest]]
    whole_party: bool
    secret: bool
    met: Met  # Its dice and answers.
    whole_round: bool
    results: list[tuple[str, int | None]]  # The verdict and total of each part.

    def again(
        self, draft: Draft, attempt: Attempt, dice: DiceSource, tape: Tape = ()
    ) -> actions.Done:
        """Play `attempt` in its place, with the days or the round that passed with it."""
        if self.whole_round:
            return blows.finish_round(draft, attempt, dice, tape=tape, secret=self.secret)
        whole = self.whole_party
        return actions.perform(
            draft, attempt, dice, tape=tape, secret=self.secret, whole_party=whole
        )


def why_not(view: PartyView, owned: OwnedEntry, what: Correction) -> str:
    """Why an entry cannot be put right in that way, as far as it tells by itself."""
    entry = owned.entry
    if not entry.id:
        return tr("That entry was not written by Luckdesk, so it is left as it is.")
    if what == "rewind":
        return ""
    if owned.owner != PARTY and not view.has(owned.owner):
        return tr("{name} is no longer in the party.", name=owned.name)
    if entry.taken_back:
        return tr("That entry has been taken back already.")
    if entry.rewound:
        return tr("That entry is on a road not taken. Rewind to it to make it count again.")
    if entry.kind == KIND:
        return tr("That entry is itself a correction. Undo it, or rewind to before it.")
    if entry.action in ("new", "import") and entry.kind == "other":
        return tr(
            "Joining cannot be taken back. Move {name} to the trash instead.", name=owned.name
        )
    if entry.incomplete:
        return tr("An earlier version of Luckdesk wrote that entry, without all that it changed.")
    if what == "correct" and not (entry.asked and _is_action(view, owned)):
        if entry.kind == "override":
            return tr("That was set by hand. Take it back, or type the right value on the sheet.")
        return tr("That entry has no inputs or dice on record. It can only be taken back.")
    return ""


def take_back(desk: Desk, owned: OwnedEntry) -> list[OwnedEntry]:
    """Reverse the entry's changes as differences. Later play stands. Returns the new entries."""
    with desk.step(tr("Take back {title}", title=owned.entry.title)) as draft:
        return _take_back(draft, _step_of(draft, owned, "take_back"), tr("Taken back: {title}"))


def as_before(desk: Desk, owned: OwnedEntry) -> Earlier:
    """What a dialog needs to ask for the entry's action again. Nothing is changed."""
    return _earlier(Draft(desk.store), owned)


def correct(
    desk: Desk,
    owned: OwnedEntry,
    attempt: Attempt,
    *,
    tape: Tape = (),
    secret: bool | None = None,
) -> actions.Done:
    """Take the entry back and finish `attempt`, from `tape` on, in its place."""
    with desk.step(tr("Correct {title}", title=owned.entry.title)) as draft:
        earlier = _earlier(draft, owned)
        earlier = earlier if secret is None else replace(earlier, secret=secret)
        return earlier.again(draft, attempt, DiceSource(desk.chance), tape)


def correct_with(
    desk: Desk,
    owned: OwnedEntry,
    inputs: Mapping[str, object],
    rolled: Sequence[str] = (),
    answers: Sequence[bool] = (),
) -> actions.Done:
    """As `correct`, with some of one character's inputs, dice or answers changed and no others."""
    with desk.step(tr("Correct {title}", title=owned.entry.title)) as draft:
        earlier = _earlier(draft, owned)
        parts = []
        for hero, request in earlier.parts:
            if hero.id == _actor(owned):
                refuse_unknown_inputs([action_for(hero, request.action)], inputs)
                request = replace(request, inputs={**request.inputs, **inputs})
            parts.append((hero, request))
        attempt = actions.attempt_of(parts, draft.rules, draft.scene)
        dice = _Corrected(
            {owned.owner, _actor(owned)},
            rolled,
            answers,
            SameDice(earlier.met, DiceSource(desk.chance)),
        )
        done = earlier.again(draft, attempt, dice)
        dice.refuse_spare_rolls()
        return done


class _Corrected(DiceSource):
    """One character's new dice and answers, as far as they go; for the rest, those of before."""

    def __init__(
        self, who: set[str], rolled: Sequence[str], answers: Sequence[bool], before: DiceSource
    ) -> None:
        super().__init__(before.source, rolled, answers)
        self._who, self._before = who, before

    def meet(self, wanted: Throw | Question) -> int | bool:
        before = self._before.meet(wanted)
        given = self._answers if isinstance(wanted, Question) else self._rolled
        return super().meet(wanted) if given and wanted.who in self._who else before


def _is_action(view: PartyView, owned: OwnedEntry) -> bool:
    asked = owned.entry.asked
    if not asked or asked.action == SET or not view.has(_actor(owned)):
        return False
    return asked.action in actions_of(game_of(view.character(_actor(owned))))


def _actor(owned: OwnedEntry) -> str:
    """A foe's blow is in its target's journal."""
    return (owned.entry.asked and owned.entry.asked.who) or owned.owner


def owners_in(view: PartyView) -> list[str]:
    return [PARTY, *(hero.id for hero in view.characters)]


def _step_of(view: PartyView, owned: OwnedEntry, what: Correction) -> list[OwnedEntry]:
    """The entries of that one's step as they are now, but for corrections made in it."""
    if reason := why_not(view, owned, what):
        raise Refused(reason)
    step, found = owned.entry.order[0], []
    for owner in owners_in(view):
        journal, name = view.journal(owner), view.character(owner).name if owner else ""
        for back, entry in enumerate(states.since(journal, step - 1), 1):
            if entry.order[0] == step and entry.action != TAKE_BACK:
                if entry.taken_back and owner != owned.owner:
                    continue  # Luck has been spent on it since, in a step of its own.
                found.append(OwnedEntry(owner, name, len(journal) - back, entry))
    if all(each.entry.id != owned.entry.id for each in found):
        raise Refused(tr("The journal has changed. Please pick the entry again."))
    for each in found:
        if reason := why_not(view, each, "take_back"):
            raise Refused(reason)
    return sorted(found, key=lambda each: each.entry.order)


def _take_back(draft: Draft, step: Sequence[OwnedEntry], wording: str) -> list[OwnedEntry]:
    number, made = step[0].entry.order[0], []
    unsaid: tuple[Change, ...] = ()  # The foe of a blow, for its character's entry to tell of.
    for owner in sorted(dict.fromkeys(each.owner for each in step), key=PARTY.__ne__):
        own = [each for each in step if each.owner == owner]
        now: Any = draft.character(owner) if owner else draft.party
        was, became = states.around(now, draft.journal(owner), number)
        if owner == PARTY:
            party = states.carried(became, was, now, "differences")
            fight = party.fight.within_limits()
            draft.put_party(replace(party, day=max(1, party.day), members=now.members, fight=fight))
            changes = day_change(now.day, draft.party.day)
            changes += foe_changes(changed_foes(now.fight, fight), draft.rules)
        else:
            game = game_of(now)
            hero = draft.put(states.moved_alike(game, became, was, now, draft.rules))
            changes = changes_between(game, now, hero, draft.rules)
        draft.amend_all(owner, {each.place: {"taken_back": True} for each in own})
        said = next((each.entry for each in own if each.entry.kind != QUIET), own[0].entry)
        if said.kind != QUIET:
            changes, unsaid = changes + unsaid, ()
        elif owner == PARTY:
            changes, unsaid = (), changes
        entry = Entry(
            kind=QUIET if said.kind == QUIET else KIND,
            action=TAKE_BACK,
            title=wording.format(title=said.title),
            changes=changes,
            target=number,
            secret=said.secret,
            told=_told_as(said, wording),
        )
        made.append(logged(draft, owner, entry))
    return [each for each in made if each.entry.kind != QUIET]


def _told_as(entry: Entry, wording: str) -> PublicWords | None:
    """What players get of a correction that names an entry of a fight."""
    return entry.told and PublicWords(entry.told.title and wording.format(title=entry.told.title))


def _earlier(draft: Draft, owned: OwnedEntry) -> Earlier:
    earlier = _reopened(draft, owned, _step_of(draft, owned, "correct"), tr("Corrected: {title}"))
    if owned.entry.told and not (draft.party.fight.foes or draft.party.fight.against):
        raise Refused(tr("That fight is over. Take the entry back, or rewind to before it."))
    # What was spent afterwards is given back, but for rolls that are no longer on record.
    parts = [
        (hero, replace(request, later=tuple(s for s in request.later if s.key == AFRESH)))
        for hero, request in earlier.parts
    ]
    return replace(earlier, parts=parts)


def to_spend_on(draft: Draft, owned: OwnedEntry) -> Earlier:
    """Take a roll back, to be made again with more luck. Others' rolls stay unless bound to it."""
    step = _step_of(draft, owned, "correct")
    parts = [(draft.character(_actor(each)), request) for each, request in _requests(draft, step)]
    if len(parts) > 1 and not actions.attempt_of(parts, draft.rules).joint:
        step = [each for each in step if each.owner == owned.owner]
    return _reopened(draft, owned, step, tr("Luck is spent: {title}"))


def _reopened(draft: Draft, owned: OwnedEntry, step: Sequence[OwnedEntry], wording: str) -> Earlier:
    day, met = draft.party.day, _met(draft, step)
    _take_back(draft, step, wording)
    requests = list(_requests(draft, step))
    parts = [(draft.character(_actor(each)), request) for each, request in requests]
    results = [(each.entry.verdict, each.entry.total) for each, _ in requests]
    whole_round = any(each.entry.action == blows.ROUND_ENDS for each in step)
    whole_party, secret = draft.party.day != day, owned.entry.secret
    return Earlier(draft, parts, whole_party, secret, met, whole_round, results)


def _requests(
    view: PartyView, step: Sequence[OwnedEntry]
) -> Iterator[tuple[OwnedEntry, ActionRequest]]:
    for each in step:
        if (asked := each.entry.asked) and _is_action(view, each):
            yield each, ActionRequest(asked.action, asked.inputs, asked.subject, later=asked.later)


def _met(view: PartyView, step: Sequence[OwnedEntry]) -> list[tuple[Throw | Question, int | bool]]:
    """The step's dice and answers with what each was for, found by playing it as it was played."""
    number, parts, sources = step[0].entry.order[0], [], {}
    then = {h.id: states.around(h, view.journal(h.id), number)[0] for h in view.characters}
    party = states.around(view.party, view.journal(PARTY), number)[0]
    scene = Scene(game_of, then, party.fight)
    in_order = []
    for each, request in _requests(view, step):
        parts.append((scene.now(view.character(_actor(each))), request))
        assert each.entry.asked
        sources[_actor(each)] = as_rolled(each.entry.asked)
        in_order.append(each.entry.asked)
    attempt, tape = actions.attempt_of(parts, party.rules, scene), list[int | bool]()
    if not attempt.contest:  # An entry has all the dice of its action, its target's too.
        dice = [die for asked in in_order for die in asked.dice]
        answers = [answer for asked in in_order for answer in asked.answers]
        return attempt.advance((), DiceSource(random.Random(0), dice, answers).meet).play.met
    while wanted := (progress := attempt.advance(tape)).needs:
        tape.append(sources.get(wanted.who, sources[parts[0][0].id]).meet(wanted))
    return progress.play.met


def day_change(before: int, after: int) -> tuple[Change, ...]:
    return (Change("day", tr("Day"), before, after),) if before != after else ()


def logged(draft: Draft, owner: str, entry: Entry) -> OwnedEntry:
    name = draft.character(owner).name if owner else ""
    return OwnedEntry(owner, name, len(draft.journal(owner)), draft.log(owner, entry))
