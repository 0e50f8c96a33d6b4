"""Going back to a backup, and settling files that could not be loaded."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.entries import Change, Entry, Journal
from luckdesk.core.party import Party
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import Desk, editing
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.games import HOUSE_RULES, game_of
from luckdesk.store.folder.problems import Problem, shown
from luckdesk.store.safety import backups, recovery
from luckdesk.store.safety.recovery import Version


def versions(desk: Desk, owner: str) -> list[Version]:
    """The backups of a character, or of `PARTY`, newest first."""
    return list(recovery.versions(desk.store.folder, owner or None))


def departed(desk: Desk) -> list[AnyCharacter]:
    """Those of whom this party has only backups: their files are neither in it nor in its trash."""
    folder = desk.store.folder
    here = {*desk.store.characters, *(item.document.value.id for item in desk.store.trashed())}
    latest = (recovery.last_good(folder, key) for key in backups.tokens(folder) if key not in here)
    return [last.document.value for last in latest if last and last.document.value.id not in here]


def offer_for(desk: Desk, problem: Problem) -> Version | None:
    """What could be used: a broken file's last good backup, or what a file not loaded holds."""
    if problem.kind == "broken":
        return recovery.backup_for(problem, set(desk.store.characters))
    return recovery.version_in(problem) if problem.kind in ("copy", "older") else None


def owner_of(document: Document[Any]) -> str:
    return PARTY if isinstance(document.value, Party) else str(document.value.id)


def differences(view: PartyView, document: Document[Any]) -> tuple[Change, ...]:
    """What `restore` would change, the journal aside."""
    then = document.value
    if isinstance(then, Party):
        return _party_differences(view.party, _seated_as(then, view.party))
    if not view.has(then.id):
        return ()
    now, game = view.character(then.id), game_of(then)
    if now.game != then.game:
        return (Change("game", tr("Game"), game_of(now).short_title, game.short_title),)
    return changes_between(game, now, then, view.rules)


def missing_entries(view: PartyView, document: Document[Any]) -> int:
    """How many journal entries `restore` would bring back."""
    now = view.document(owner_of(document))
    journal = now.journal if now else Journal()
    return len(journal.joined(document.journal)) - len(journal)


def restore(desk: Desk, document: Document[Any], title: str) -> None:
    """Take the values of another version, as one step. The journal keeps the entries of both."""
    owner = owner_of(document)
    with desk.step(title) as draft:
        entry = Entry(kind="override", title=title, changes=differences(draft, document))
        if (now := draft.document(owner)) is None:
            hero = document.value.but(name=editing.free_name(draft, document.value.name))
            draft.add(replace(document, value=hero))
        elif owner == PARTY:
            party, journal = (
                _seated_as(document.value, draft.party),
                now.journal.joined(document.journal),
            )
            draft.replace_party(Document(party, journal, now.unknown or document.unknown))
        else:
            editing.take_version(draft, document, entry)
            return
        draft.log(owner, entry)


def settle(desk: Desk, problem: Problem, *, using: Version | None = None) -> Path:
    """Put a problem's file aside, and say where. `using` is what `offer_for` gave, if wanted."""
    replacement = using.document if using and problem.kind == "broken" else None
    with desk.data.locked():
        _require(desk, problem)
        if using and problem.kind == "copy":
            restore(desk, using.document, tr("Taken from a conflicted copy"))
        if problem.kind == "older":
            replacement = desk.document(problem.owner)
        place = desk.data.set_aside(problem.path, replacement)
    desk.refresh()
    if using and problem.kind == "older":
        restore(desk, using.document, tr("Taken from an older version"))
    return place


def keep(desk: Desk, problem: Problem) -> None:
    """Save what is being played in place of a missing file, or under a namesake's new name."""
    with desk.data.locked():
        _require(desk, problem)
        if problem.owner == PARTY:
            desk.store.keep_party()
        else:
            desk.store.put(desk.store.characters[problem.owner])
        desk.save()


def let_go(desk: Desk, problem: Problem) -> None:
    """Take a member whose file is missing out of the party. Their backup goes to the trash."""
    with desk.step(tr("Remove from the party")) as draft:
        _require(desk, problem)
        if draft.has(problem.owner):
            draft.remove(problem.owner)
        else:
            draft.change_party(members=tuple(m for m in draft.party.members if m != problem.owner))


def _require(desk: Desk, problem: Problem) -> None:
    desk.store.load()
    if problem not in desk.store.problems:
        raise Refused(
            tr("{file} has changed since, so it is left as it is.", file=shown(problem.path))
        )


def _seated_as(party: Party, now: Party) -> Party:
    return replace(party, name=now.name, members=now.members)


def _party_differences(now: Party, then: Party) -> tuple[Change, ...]:
    changes = [Change("day", tr("Day"), now.day, then.day)] if now.day != then.day else []
    for key, rule in HOUSE_RULES.items():
        before, after = (rule.field.show(rule.of(party.rules)) for party in (now, then))
        if before != after:
            changes.append(Change(key, rule.field.label, before, after))
    if replace(then, day=now.day, rules=now.rules) != now:
        changes.append(Change("solo", tr("Solo play"), "", ""))
    return tuple(changes)
