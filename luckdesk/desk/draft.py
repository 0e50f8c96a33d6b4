"""A change in the making, which nothing else sees until it is committed."""

import os
import random
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import count
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe
from luckdesk.core.journal import entries, states
from luckdesk.core.journal.deltas import deltas_between
from luckdesk.core.journal.entries import QUIET, Entry, step_at
from luckdesk.core.journal.secrets import PlayersRecord
from luckdesk.core.party import Party
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.scene import Scene
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, tr
from luckdesk.desk.catalogue import actions_of
from luckdesk.desk.history import Edit
from luckdesk.desk.passing import PASSINGS
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.games import game_by, game_of
from luckdesk.store.folder.party_store import PartyStore


class Draft(PartyView):
    def __init__(
        self, store: PartyStore, title: str = "", now: datetime | None = None, after: int = 0
    ) -> None:
        """`after` is a step that this one must follow, beside those in the journals."""
        super().__init__(store)
        self.title = title  # What Undo calls the step.
        self.files: dict[str, bytes | None] = {}  # Of the data folder, by name. None deletes one.
        self._now = now or datetime.now(UTC)
        self._at = self._now.isoformat(timespec="microseconds").replace("+00:00", "Z")
        self._parts = count()
        self._logged: dict[str, Any] = {}  # Each owner's value as of their last entry.
        self._documents: dict[str, Document[Any] | None] = {}
        self._trashed: dict[str, Document[AnyCharacter]] = {}
        self._others: list[Draft] = []
        self.step = max(step_at(self._at), after + 1, self.latest_step + 1)

    def document(self, owner: str) -> Document[Any] | None:
        return self._documents[owner] if owner in self._documents else super().document(owner)

    def _ids(self) -> list[str]:
        return [*super()._ids(), *self._documents]

    def of(self, store: PartyStore) -> "Draft":
        """The part of this same step that falls in another party."""
        for draft in (self, *self._others):
            if draft.store is store:
                return draft
        self._others.append(Draft(store, self.title, self._now, self.step - 1))
        return self._others[-1]

    def put(self, hero: AnyCharacter) -> AnyCharacter:
        """Replace a character, keeping their journal, or a foe."""
        if folded(hero.name) != folded(self.character(hero.id).name):
            self._refuse_taken(hero.name)
        hero = game_of(hero).checked(hero)
        if isinstance(hero, Foe):
            self.change_party(fight=self.settled_scene().put(hero).fight)
        else:
            self._documents[hero.id] = replace(self._existing(hero.id), value=hero)
        return hero

    def with_the_rest(self, new: AnyCharacter) -> AnyCharacter:
        """As an action leaves somebody, allowing for the take-back if this step is a correction."""
        whole = old = self.character(new.id)
        if not isinstance(old, Foe):
            whole = states.unlimited(old, self.journal(old.id), self.step)
        elif (party := self._as_logged(PARTY)).fight.by_id.get(old.id) == old:  # Not yet touched.
            fight = states.unlimited(party, self.journal(PARTY), self.step).fight
            whole = fight.by_id.get(old.id, old)
        return states.with_the_rest(game_of(new), old, new, whole, self.rules)

    def stage(self, scene: Scene) -> None:
        """Make the characters and the fight as they are in `scene`."""
        for hero in scene.characters.values():
            if hero is not self.character(hero.id):
                self.put(hero)
        if scene.fight is not self.party.fight:
            self.change_party(fight=scene.fight)

    def settled_scene(self) -> Scene:
        """The scene to change, once the foes that were kept on sheets are the party's."""
        self.stage(self.scene)
        return self.scene

    def add(self, document: Document[AnyCharacter]) -> AnyCharacter:
        """Have a character join the party, with whatever journal they bring."""
        return self.add_all([document])[0]

    def add_all(self, documents: Iterable[Document[AnyCharacter]]) -> list[AnyCharacter]:
        """As `add`, looking through the party only once."""
        present, joined = self.characters, []
        names = {folded(who.name) for who in (*present, *self.party.fight.foes)}
        for document in documents:
            hero = self._with_addition(game_of(document.value).checked(document.value))
            if self.document(hero.id):
                raise Refused(
                    tr("{name} is already in {party}.", name=hero.name, party=self.party.name)
                )
            if folded(hero.name) in names:
                self._refuse_taken(hero.name)
            names.add(folded(hero.name))
            self._documents[hero.id] = replace(document, value=hero, moved_to="")
            self._logged[hero.id] = document.value
            if last := document.journal.last:
                self.step = max(self.step, last.order[0] + 1)
            joined.append(hero)
        if joined:
            # Listed members keep their places even if their files cannot be read just now.
            order = (*self.party.members, *(hero.id for hero in (*present, *joined)))
            self.change_party(members=tuple(dict.fromkeys(order)))
        return joined

    def replace_document(self, document: Document[AnyCharacter]) -> None:
        """Replace a character and their journal, as from a backup."""
        self._documents[document.value.id] = replace(document, value=self.put(document.value))

    def replace_party(self, document: Document[Party]) -> None:
        """Replace the party and its journal."""
        self._documents[PARTY] = document

    def take_in_party(self, document: Document[Party]) -> None:
        """Become a party from elsewhere, whose journal already says how it came to be as it is."""
        self._logged[PARTY] = document.value
        self.replace_party(
            replace(document, value=replace(document.value, name=self.party.name, members=()))
        )

    def remove(self, identity: str, *, moved_to: str = "") -> Document[AnyCharacter]:
        """Put a character in the trash, where the party's journal still finds their entries."""
        document = self._existing(identity)
        self.change_party(members=tuple(m for m in self.party.members if m != identity))
        self._documents[identity] = None
        self._trashed[identity] = replace(document, moved_to=moved_to)
        return document

    def change_party(self, **fields: object) -> None:
        self.put_party(replace(self.party, **fields))

    def put_party(self, party: Party) -> None:
        self._documents[PARTY] = replace(self._existing(PARTY), value=party)

    def log(self, owner: str, entry: Entry) -> Entry:
        """Add an entry to a journal, with all that has changed for its owner since their last."""
        document, old = self._existing(owner), self._as_logged(owner)
        entry = replace(
            entry,
            id=f"e{os.urandom(6).hex()}",
            step=self.step,
            part=next(self._parts),
            at=self._at,
            day=self.party.day,
            deltas=tuple(deltas_between(old, document.value)),
        )
        if owner != PARTY and old.game == document.value.game:
            known, entry = self.players_record(owner).follow(
                document.known, document.journal, entry, old, document.value
            )
            self._documents[owner] = replace(document, known=known)
        self._logged[owner] = document.value
        self._splice(owner, len(document.journal), 0, entries.encode(entry))
        return entry

    def amend(self, owner: str, index: int, **fields: object) -> None:
        """Change fields of an entry already made. For `secret`, use `keep_secret`."""
        self.amend_all(owner, {index: fields})

    def amend_all(self, owner: str, fields: Mapping[int, Mapping[str, object]]) -> None:
        document = self._existing(owner)
        lines = list(document.journal.lines)
        for index, own in fields.items():
            lines[index] = entries.amended(lines[index], **own)
        self._documents[owner] = replace(document, journal=entries.Journal(tuple(lines)))

    def keep_secret(self, owner: str, places: Mapping[int, bool]) -> None:
        """Hide or reveal entries, and with them what the players know."""
        if owner == PARTY:
            self.amend_all(owner, {place: {"secret": kept} for place, kept in places.items()})
        else:
            document = self._existing(owner)
            self._documents[owner] = self.players_record(owner).replayed(document, places)

    def players_record(self, identity: str) -> PlayersRecord:
        game = game_of(self.character(identity))
        return PlayersRecord(game, actions_of(game) | PASSINGS, self.rules)

    def edits(self) -> list[Edit]:
        """Close the step, and say what it does to each file."""
        self._log_the_rest()
        new = self._documents.keys() - {PARTY, *self.store.characters}
        trash = self.store.trashed() if new else ()
        back = {each.document.value.id: each.document for each in trash}
        made = (
            Edit.between(self.store, owner, after, self._trashed.get(owner) or back.get(owner))
            for owner, after in self._documents.items()
        )
        return [*filter(None, made), *(edit for other in self._others for edit in other.edits())]

    def _with_addition(self, hero: AnyCharacter) -> AnyCharacter:
        """Whoever joins takes up what this party has added to their game."""
        if hero.rule or not (text := self.party.games.get(hero.game)):
            return hero
        game, dice = game_by(hero.game, text), DiceSource(random.SystemRandom())
        return game.started(hero.but(rule=game.rule), Play(self.rules, beyond=dice.meet))

    def _as_logged(self, owner: str) -> Any:
        saved = super().document(owner)
        value = self._logged.get(owner) or (saved or self._existing(owner)).value
        # A party's name is no part of play: going back in the journal leaves it alone.
        return replace(value, name=self.party.name) if owner == PARTY else value

    def _log_the_rest(self) -> None:
        """The journal holds every change, so that any can be taken back or rewound."""
        for owner, document in list(self._documents.items()):
            if document and (rest := deltas_between(self._as_logged(owner), document.value)):
                last = document.journal.last
                if owner == PARTY and last and last.step == self.step and not last.target:
                    self.amend(PARTY, len(document.journal) - 1, deltas=[*last.deltas, *rest])
                    self._logged[PARTY] = document.value
                else:
                    self.log(owner, Entry(kind=QUIET))

    def _splice(self, owner: str, start: int, removed: int, line: Raw) -> None:
        document = self._existing(owner)
        spliced = document.journal.spliced(start, removed, [line])
        self._documents[owner] = replace(document, journal=spliced)

    def _refuse_taken(self, name: str) -> None:
        foes = (foe for foe in self.party.fight.foes if folded(foe.name) == folded(name))
        if other := self.named(name) or next(foes, None):
            raise Refused(
                tr(
                    "{party} already has somebody called {name}.",
                    party=self.party.name,
                    name=other.name,
                )
            )
