"""The open party, and the steps that change it."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any

from luckdesk.core.errors import StorageError
from luckdesk.core.journal.merging import merged
from luckdesk.core.rules.attempt import Attempt, DiceSource
from luckdesk.core.rules.play import Tape
from luckdesk.core.sheet.fields import Text
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import actions, editing
from luckdesk.desk.draft import Draft
from luckdesk.desk.history import History, Step
from luckdesk.desk.view import PartyView
from luckdesk.games import game_of
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.store.format.codec import PARTY_NAME


class Desk(PartyView):
    """A step that cannot be written still takes effect: see `save_error`, and `save` to retry."""

    def __init__(
        self,
        data: DataFolder,
        party: str | None = None,
        *,
        create: bool = False,
        chance: random.Random | None = None,
    ) -> None:
        self.data = data
        super().__init__(data.open_party(party, create=create))
        self.chance = chance or random.SystemRandom()
        self.save_error: StorageError | None = None
        self.clock: Callable[[], datetime] = partial(datetime.now, UTC)
        self._listeners: list[Callable[[], None]] = []
        self._typing = (0, "")  # The last step, and the text that it saved.

    def subscribe(self, listener: Callable[[], None]) -> None:
        """Have `listener` called after anything changes."""
        self._listeners.append(listener)

    @contextmanager
    def step(self, title: str = "", *, typing: str = "") -> Iterator[Draft]:
        """One change with one undo: all of it when the block ends, or none if it raises.

        `typing` names a text that is saved as it is typed. If the last step saved the same one,
        this takes its place, and the block sees it undone.
        """
        with self._committing():
            history = self.history
            goes_on = typing and self._typing == (history.last_done, typing)
            latest, earlier = history.latest, history.withdraw() if goes_on else None
            try:
                draft = Draft(self.store, title, self.clock(), latest)
                yield draft
                edits = draft.edits()
                history.take(draft.step, draft.title, edits, draft.files)
                self._typing = draft.step, typing
            except BaseException:
                if earlier:
                    history.put_back(earlier)
                raise

    @property
    def history(self) -> History:
        return History(self.data, self.store)

    @property
    def last_step(self) -> int:
        """The step that Undo would take away, as in its entries' `step`; 0 if there is none."""
        return self.history.last_done

    @property
    def undo_title(self) -> str:
        """Empty if there is nothing to undo."""
        return self.history.title(undone=False)

    @property
    def redo_title(self) -> str:
        return self.history.title(undone=True)

    def undo(self) -> Step:
        with self._committing():
            return self.history.undo()

    def redo(self) -> Step:
        with self._committing():
            return self.history.redo()

    def save(self) -> bool:
        """Try again to write what could not be written."""
        with self._committing():
            pass
        return self.save_error is None

    def refresh(self) -> None:
        """Take in what has changed from outside."""
        with self.data.locked():
            changed = self.store.refresh()
        if changed:
            self._announce()

    @property
    def problems(self) -> list[str]:
        return [str(problem) for problem in self.store.problems]

    def switch_party(self, name: str, *, create: bool = False) -> None:
        self.store = self.data.open_party(name, create=create)
        with self._committing():
            if create and not self.store.folder.exists():
                self.store.put_party(self.store.party)
        self.data.remember(self.store)

    def rename_party(self, name: str) -> None:
        name = PARTY_NAME.parse(name)
        with self.step(tr("Rename the party")) as draft:
            draft.change_party(name=name)
        self.data.remember(self.store)

    def set_values(
        self, identity: str, typed: Mapping[str, object], *, secret: bool = False
    ) -> AnyCharacter:
        """The GM's override of any values that are not derived."""
        with self.step() as draft:
            return editing.override(draft, identity, typed, secret=secret)

    def type_text(self, identity: str, key: str, base: object, typed: object) -> Any:
        """Save a value that is still being typed, and return it as it now is.

        `base` is what the field held when it was last filled or saved: a text that has been
        changed from elsewhere since keeps both changes. A run of typing in one field is one entry
        and one undo, or none if it ends where it began.
        """
        with self.data.locked():
            self.refresh()
            game = game_of(hero := self.character(identity))
            if isinstance(game.values[key].field, Text):
                typed = merged(base, typed, game.read(hero, key, self.rules), "both", key)
            with self.step(typing=f"{identity} {key}") as draft:
                if game.edited(hero := draft.character(identity), {key: typed}) != hero:
                    hero = editing.override(draft, identity, {key: typed})
        return game.read(hero, key, self.rules)

    def nudge(self, identity: str, key: str, by: int) -> AnyCharacter:
        """A meter's − or +."""
        with self.step() as draft:
            return editing.nudge(draft, identity, key, by)

    def attempt(self, parts: Sequence[tuple[AnyCharacter, ActionRequest]]) -> Attempt:
        return actions.attempt_of(parts, self.rules, self.scene)

    def why_not(self, hero: AnyCharacter, request: ActionRequest) -> str:
        """Why an action cannot be taken just now with any inputs; empty if it can."""
        return actions.why_not(hero, request, self.rules, self.scene)

    def perform(
        self,
        attempt: Attempt,
        *,
        tape: Tape = (),
        dice_source: DiceSource | None = None,
        secret: bool = False,
        whole_party: bool = False,
    ) -> actions.Done:
        """Finish an attempt, from `tape` on, as one step."""
        with self.step() as draft:
            dice_source = dice_source or DiceSource(self.chance)
            return actions.perform(
                draft, attempt, dice_source, tape=tape, secret=secret, whole_party=whole_party
            )

    @contextmanager
    def _committing(self) -> Iterator[None]:
        changed = False
        try:
            with self.data.locked():
                changed = self.store.refresh()
                yield
                changed = True
                try:
                    self.data.flush()
                    self.save_error = None
                except StorageError as error:
                    self.save_error = error
        finally:
            if changed:
                self._announce()

    def _announce(self) -> None:
        for listener in list(self._listeners):
            listener()
