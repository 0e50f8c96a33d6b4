"""Putting the party as it stood just after an entry. What came later stays, as a road not taken."""

from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.journal import states
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.entries import REWIND, TAKE_BACK, Entry
from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.party import Party
from luckdesk.core.words import tr
from luckdesk.desk import editing
from luckdesk.desk.corrections import KIND, day_change, logged, owners_in, why_not
from luckdesk.desk.desk import Desk
from luckdesk.desk.draft import Draft
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.games import game_of


def rewind(desk: Desk, owned: OwnedEntry) -> list[OwnedEntry]:
    """Put the party as it stood just after the entry. Returns the new entries."""
    title = tr("Rewind to {title}", title=owned.entry.title)
    with desk.step(title) as draft:
        if reason := why_not(draft, owned, "rewind"):
            raise Refused(reason)
        step = owned.entry.order[0]
        party = states.before(draft.party, _later(draft, PARTY, step))
        _seat(draft, party)
        # A secret's title is not for the players' journal.
        named = tr("Rewound to {title}", title=owned.entry.title)
        entry = Entry(kind=KIND, action=REWIND, target=step, title=named)
        if owned.entry.secret or (owned.entry.told and owned.entry.told.title != owned.entry.title):
            entry = replace(entry, title=tr("Rewound to day {n}", n=owned.entry.day))
        day, made = draft.party.day, []
        draft.put_party(replace(party, members=draft.party.members))
        for hero in draft.characters:
            if later := _later(draft, hero.id, step):
                then = draft.put(states.before(hero, later))
                changes = changes_between(game_of(hero), hero, then, draft.rules)
                made.append(logged(draft, hero.id, replace(entry, changes=changes)))
        if not (made or _later(draft, PARTY, step)):
            raise Refused(tr("Nothing has happened since that entry."))
        made.append(logged(draft, PARTY, replace(entry, changes=day_change(day, party.day))))
        _mark_the_road(draft)
        return made


def _later(view: PartyView, owner: str, step: int) -> list[Entry]:
    later = list(states.since(view.journal(owner), step))
    if any(entry.incomplete for entry in later):
        raise Refused(
            tr("The party cannot be rewound so far: a later entry lacks some of what it changed.")
            + " "
            + tr("An earlier version of Luckdesk wrote it.")
        )
    return later


def _seat(draft: Draft, then: Party) -> None:
    """Those who have joined since go to the trash, and those who were put there come back."""
    for identity in draft.party.members:
        if identity not in then.members and draft.has(identity):
            draft.remove(identity)
    for each in editing.in_the_trash(draft):
        if (identity := each.document.value.id) in then.members and not draft.has(identity):
            editing.bring_back(draft, identity)
    here = draft.party.members
    order = [*(key for key in then.members if key in here), *here]
    draft.change_party(members=tuple(dict.fromkeys(order)))


def _mark_the_road(draft: Draft) -> None:
    """Fold what the rewinds have left behind, and unfold what they have come back to."""
    folded: list[tuple[int, int]] = []
    for entry in reversed(draft.journal(PARTY)):
        if entry.action == REWIND and not any(a < entry.step <= b for a, b in folded):
            folded.append((entry.target, entry.step - 1))
    for owner in owners_in(draft):
        journal, marks, struck = draft.journal(owner), {}, set()
        for place in reversed(range(len(journal))):
            entry = journal[place]
            rewound = any(first < entry.order[0] <= last for first, last in folded)
            if entry.action == TAKE_BACK and not rewound:
                struck.add(entry.target)
            taken = entry.order[0] in struck and entry.action != TAKE_BACK
            taken |= rewound and entry.taken_back
            if entry.id and (rewound, taken) != (entry.rewound, entry.taken_back):
                marks[place] = {"rewound": rewound, "taken_back": taken}
        draft.amend_all(owner, marks)
