"""File names that are safe on every system, whatever a character or party is called."""

import re
import sys
import unicodedata
import zlib
from collections.abc import Container, Iterable
from itertools import count

from luckdesk.core.words import unaccented

CHARACTER_SUFFIX = ".luckdesk.json"
PARTY_FILE = "party.json"
# Short enough that folder, file and a sync program's remark fit in Windows' 260 letters.
LONGEST_STEM_BYTES = 60

_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(?:CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[0-9¹²³]) *(?:\.|$)", re.I)
_PLAIN_ID = re.compile("[0-9a-f]{1,32}")


def safe_stem(name: str) -> str:
    """`name` as a file or folder name, without a suffix. Never empty, hidden or a device."""
    letters = unicodedata.normalize("NFC", " ".join(name.split()))
    encoding = sys.getfilesystemencoding()  # An old Linux locale may lack some letters.
    held = "".join(filter(str.isprintable, letters)).encode(encoding, "replace").decode(encoding)
    stem = _FORBIDDEN.sub("_", held).lstrip(". ")
    stem = stem.encode()[:LONGEST_STEM_BYTES].decode(errors="ignore").rstrip(". ")
    return f"_{stem}" if not stem or _DEVICE.match(stem) else stem


def disk_key(file_name: str) -> str:
    """Equal for any two names that some disk or sync program would take for one."""
    return unaccented(file_name.upper())


def free_name(name: str, taken: Iterable[str] = (), suffix: str = "") -> str:
    """A safe file name for `name` that no disk would take for one of those `taken`."""
    return unclaimed(name, set(map(disk_key, taken)), suffix)


def unclaimed(name: str, keys: Container[str], suffix: str) -> str:
    """As `free_name`, given the `disk_key` of each name that is taken."""
    stem = safe_stem(name)
    offers = (f"{stem} ({n}){suffix}" if n > 1 else stem + suffix for n in count(1))
    return next(offer for offer in offers if disk_key(offer) not in keys)


def character_file(name: str, taken: Iterable[str] = ()) -> str:
    return free_name(name, taken, CHARACTER_SUFFIX)


def id_token(identity: str) -> str:
    """An id as part of a file name. One typed by hand may hold anything."""
    if _PLAIN_ID.fullmatch(identity):
        return identity
    data = identity.encode(errors="backslashreplace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"
