"""Opening a zip within bounds. Its files are only ever read into memory, never unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from luckdesk.core.errors import Refused
from luckdesk.core.limits import Limit
from luckdesk.core.words import tr
from luckdesk.store.format.codec import LARGEST_FILE

MOST_FILES = Limit(20_000, tr("It holds more than the limit of {n} files."))
LARGEST_UNPACKED = Limit(500_000_000, tr("It unpacks to more than the limit of {mb} MB."))
LARGEST_PART = Limit(LARGEST_FILE, LARGEST_UNPACKED.sentence)
_ENCRYPTED = 0x1
_DAMAGED = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError


@contextmanager
def opened(data: bytes, largest: Limit = LARGEST_UNPACKED) -> Iterator[zipfile.ZipFile]:
    try:
        # Counted before the list of files is built, which for millions of them takes long.
        MOST_FILES.check(data.count(b"PK\x01\x02"))
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check(archive.infolist(), largest)
            yield archive
    except _DAMAGED:
        raise Refused(tr("It is a damaged or incomplete zip.")) from None


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        # With a size, so that a file that understates its own is not inflated whole.
        return file.read(member.file_size + 1)


def _check(members: list[zipfile.ZipInfo], largest: Limit) -> None:
    sizes = [member.file_size for member in members]
    LARGEST_PART.check(max(sizes, default=0))
    largest.check(sum(sizes))
    for member in members:
        if member.flag_bits & _ENCRYPTED:
            raise Refused(tr("It is locked with a password."))
        # Python unpacks the other methods without any bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(tr("It is packed in an unusual way: make it an ordinary zip."))
