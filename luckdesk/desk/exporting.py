"""Writing a character or the open party to a file outside the data folder."""

import os
from pathlib import Path

from luckdesk.core.errors import Refused, StorageError
from luckdesk.desk import reading
from luckdesk.desk.desk import Desk
from luckdesk.exchange import writing
from luckdesk.store.folder import writes
from luckdesk.store.folder.location import PARTIES
from luckdesk.store.format import codec


def export_character(desk: Desk, identity: str, path: Path, *, secrets: bool = False) -> None:
    whole = desk.store.characters[desk.character(identity).id]
    write_out(
        desk, path, codec.encode(whole if secrets else reading.file_for_players(desk, identity))
    )


def export_csv(desk: Desk, path: Path, *, secrets: bool = False) -> None:
    view = reading.shown(desk, secrets=secrets)
    write_out(desk, path, writing.party_csv(view.characters, view.rules))


def export_zip(desk: Desk, path: Path) -> None:
    members = [desk.store.characters[hero.id] for hero in desk.characters]
    write_out(desk, path, writing.party_zip(desk.store.party, members))


def write_out(desk: Desk, path: Path, data: bytes) -> None:
    # A linked file that was last saved in format 1 looks just like an exported one.
    links = (each for each in (desk.data.path / PARTIES).glob("*/*.json") if each.is_symlink())
    for link in links:
        if writes.linked_to(link) == Path(os.path.realpath(path)):
            writes.refuse_own_file(link)
    try:
        writes.write_whole(path, data)
    except StorageError as error:  # The place was badly chosen; the data folder is sound.
        raise Refused(str(error)) from error
