"""Spending luck on a roll that is already in the journal.

The roll is taken back and made again, on the same dice and with the spend, as one step. So a miss
that becomes a hit does its damage, and whatever the failure had cost or earned is undone.
"""

import random
from collections.abc import Sequence
from itertools import islice
from operator import is_
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.journal.entries import Entry
from luckdesk.core.journal.recording import Met, SameDice
from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.rules.attempt import Attempt, DiceSource
from luckdesk.core.rules.offers import AFRESH, Offer, Spent
from luckdesk.core.rules.play import Question, Throw
from luckdesk.core.sheet.fields import Number
from luckdesk.core.words import percent, tr
from luckdesk.desk import actions, corrections
from luckdesk.desk.desk import Desk
from luckdesk.desk.draft import Draft
from luckdesk.desk.view import PartyView
from luckdesk.games import game_of
from luckdesk.store.folder.party_store import PartyStore

__all__ = ["Offer", "last_roll", "offers", "offers_on", "take"]

_FURTHEST_BACK = 200  # Entries, none of them a roll.
_DECLINED = "declined"  # The key of an offer that the action asked about itself.
# The dialog and the journal both ask, and each answer is a replay. It holds until a file changes.
_FOUND: WeakKeyDictionary[PartyStore, tuple[Sequence[object], dict[tuple[str, str], list[Offer]]]]
_FOUND = WeakKeyDictionary()


def last_roll(view: PartyView, identity: str) -> OwnedEntry | None:
    """A character's own latest roll that stands."""
    journal = view.journal(identity)
    for place in islice(reversed(range(len(journal))), _FURTHEST_BACK):
        if _is_own_roll(entry := journal[place]):
            return OwnedEntry(identity, view.character(identity).name, place, entry)
    return None


def offers(view: PartyView, owned: OwnedEntry) -> list[Offer]:
    """What can still be spent on that roll: first what could turn it, and the cheapest first."""
    if not _is_open(view, owned):
        return []
    declined = owned.entry.asked and not all(owned.entry.asked.answers)
    if not (declined or game_of(view.character(owned.owner)).spends_afterwards):
        return []
    held = [view.store.party, *view.store.characters.values()]
    then, found = _FOUND.get(view.store, ([], {}))
    if len(then) != len(held) or not all(map(is_, then, held)):
        _FOUND[view.store] = then, found = held, {}
    key = owned.owner, owned.entry.id
    if key not in found:
        try:
            found[key] = _Replay(Draft(view.store), owned).offers
        except Refused:
            found[key] = []
    return found[key]


def offers_on(view: PartyView, roller: str, entry: str) -> list[Offer]:
    """The offers on the entry with that id, if it is still their last roll."""
    owned = last_roll(view, roller) if view.document(roller) else None
    return offers(view, owned) if owned and owned.entry.id == entry else []


def take(
    desk: Desk,
    owned: OwnedEntry,
    offer: Offer,
    points: int | str | None = None,
    rolled: Sequence[str | int] = (),
) -> actions.Done:
    """`rolled` are real dice for what the spend calls for. The roller's outcome comes first."""
    with desk.step(tr("Spend luck on {title}", title=owned.entry.title)) as draft:
        replay = _Replay(draft, owned)
        if not (now := next((o for o in replay.offers if o.same_as(offer)), None)):
            raise Refused(tr("That can no longer be spent on this roll."))
        typed = offer.points if points is None else points
        attempt, met = replay.taking(now, Number(tr("Points"), now.least, now.most).parse(typed))
        fresh = DiceSource(desk.chance, rolled)
        done = replay.earlier.again(draft, attempt, SameDice(met, fresh))
        fresh.refuse_spare_rolls()
        outcomes = sorted(done.outcomes, key=lambda each: each.turn.hero.id != owned.owner)
        return replace(done, outcomes=outcomes)


def _is_own_roll(entry: Entry) -> bool:
    return bool(entry.stands and entry.asked and entry.asked.dice and not entry.asked.who)


def _is_open(view: PartyView, owned: OwnedEntry) -> bool:
    if not view.has(owned.owner) or view.foe(owned.owner) or view.players_only:
        return False
    last = last_roll(view, owned.owner)
    return bool(last and last.entry.id == owned.entry.id)


class _Replay:
    """A roll that has been taken back in a draft, and played again as it was."""

    def __init__(self, draft: Draft, owned: OwnedEntry) -> None:
        if not _is_open(draft, owned):
            raise Refused(tr("That can no longer be spent on this roll."))
        self._owner, self.earlier = owned.owner, corrections.to_spend_on(draft, owned)
        self._attempt = actions.attempt_of(self.earlier.parts, draft.rules, draft.scene)
        progress = self._attempt.finish(SameDice(self.earlier.met, DiceSource(random.Random(0))))
        self._met, self.offers = progress.play.met, list[Offer]()
        # If anyone's roll would no longer come out the same, too much has changed since.
        now = [(result.verdict, result.total) for result in progress.results]
        if now == self.earlier.results and not self.earlier.whole_party:
            own = [part for part in progress.parts if part.participant.hero.id == owned.owner]
            declined = self._declined()
            others = (o for o in own[-1].offers() if not (declined and o.key == AFRESH))
            self.offers = [*declined, *others]

    def taking(self, offer: Offer, points: int) -> tuple[Attempt, Met]:
        """The attempt with the offer taken, and the dice and answers that still stand."""
        if offer.key == _DECLINED:
            place = self._last_question()
            rest = [each for each in self._met[place + 1 :] if each[0].who != self._owner]
            return self._attempt, [*self._met[:place], (self._met[place][0], True), *rest]
        spent = Spent(offer.key, "" if offer.who == self._owner else offer.who, points)
        turns = tuple(
            replace(turn, later=(*turn.later, spent)) if turn.hero.id == self._owner else turn
            for turn in self._attempt.participants
        )
        met = self._without_last_roll() if offer.key == AFRESH else self._met
        return replace(self._attempt, participants=turns), met

    def _without_last_roll(self) -> Met:
        own = enumerate(wanted for wanted, _ in self._met)
        throws = [(n, w) for n, w in own if isinstance(w, Throw) and w.who == self._owner]
        start, last = throws[-1]
        for place, earlier in reversed(throws[:-1]):  # 1d8+2d6 is one roll, in two throws.
            if place == start - 1 and earlier.label == last.label:
                start = place
        return [*self._met[:start], *(m for m in self._met[start:] if m[0].who != self._owner)]

    def _last_question(self) -> int:
        asked = (
            place
            for place, (wanted, _) in enumerate(self._met)
            if isinstance(wanted, Question) and wanted.offer and wanted.who == self._owner
        )
        return max(asked, default=-1)

    def _declined(self) -> list[Offer]:
        if (place := self._last_question()) < 0 or self._met[place][1]:
            return []
        question = self._met[place][0]
        assert isinstance(question, Question)
        needs = self._attempt.advance([*(got for _, got in self._met[:place]), True]).needs
        chance = f": {percent(question.chance)}" if question.chance else ""
        dice = needs.dice if isinstance(needs, Throw) else None
        label = question.offer + chance
        return [
            Offer(
                key=_DECLINED,
                who=self._owner,
                label=label,
                turns=True,
                chance=question.chance,
                dice=dice,
                rerolls=True,
            )
        ]
