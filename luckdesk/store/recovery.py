"""Finding a sound earlier version of a file."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct

from luckdesk.core.document import Document
from luckdesk.store import codec, files
from luckdesk.store.backups import Backups


class Version(Struct, frozen=True):
    document: Document[Any]
    when: datetime


def versions(party_folder: Path, identity: str | None) -> Iterator[Version]:
    """The readable backups of a character, or with no `identity` of the party, newest first."""
    for backup in Backups(party_folder, identity).listed():
        with suppress(codec.Unreadable):
            yield Version(files.read_document(backup.path, party=not identity), backup.when)


def last_good(party_folder: Path, identity: str | None) -> Version | None:
    return next(versions(party_folder, identity), None)
