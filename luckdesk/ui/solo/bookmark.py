"""Where the solo screen was left. It is no part of the story, so it makes no step to undo."""

import zlib

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject

from luckdesk.core.journal.entries import time_of
from luckdesk.ui.shell.autosave import Autosave
from luckdesk.ui.shell.shell import Shell


class Place(Struct, frozen=True, omit_defaults=True):
    line: str = ""
    cursor: int = 0
    likelihood: str = "even"
    bones: bool = False
    hero: str = ""
    last: str = ""  # What `/` was last used for.
    top: str = ""  # The key of the first moment in view; empty at the story's end.
    offset: int = 0
    editing: str = ""  # The key of a passage that is being edited, and what it reads so far.
    edit: str = ""


class Bookmark(QObject):
    """Each party has its own, kept with the window's settings."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._desk, self._settings = shell.desk, shell.settings
        self._saver = Autosave(shell, self, self.save)
        self._place = Place()
        self._load()
        shell.changed.connect(self._follow)

    @property
    def place(self) -> Place:
        self._follow()
        return self._place

    def note(self, **fields: object) -> None:
        place = replace(self.place, **fields)
        if place != self._place:
            self._place = place
            self._saver.typed()

    def save(self) -> None:
        # A lone surrogate, which a paste can bring, has no UTF-8.
        place = self._place
        line, edit = (text.encode(errors="replace").decode() for text in (place.line, place.edit))
        kept = msgspec.json.encode(replace(place, line=line, edit=edit))
        self._settings.set(self._key, kept.decode())
        self._settings.flush()

    def _party_key(self) -> str:
        """A story is known by when it began, which renaming its party does not change."""
        party = self._desk.party
        mark = time_of(party.solo.cast[0].joined) if party.solo.cast else party.name
        return f"solo/{zlib.crc32(mark.encode(errors='replace')):08x}"

    def _load(self) -> None:
        self._store, self._key = self._desk.store, self._party_key()
        try:
            self._place = msgspec.json.decode(self._settings.get(self._key, "{}"), type=Place)
        except (msgspec.DecodeError, UnicodeError):
            self._place = Place()

    def _follow(self) -> None:
        if self._desk.store is not self._store:
            self.save()
            self._load()
        elif (key := self._party_key()) != self._key:
            self._settings.set(self._key, "{}")
            self._key = key
            self.save()
