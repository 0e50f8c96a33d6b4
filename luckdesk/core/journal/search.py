"""A party's journals read as one history, decoding no more than is asked for."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from heapq import merge

from msgspec import Raw, Struct

from luckdesk.core.dice import plain_digits
from luckdesk.core.errors import Refused
from luckdesk.core.journal.entries import QUIET, Entry, Journal
from luckdesk.core.words import quoted, tr, unaccented

_KEYS = (*Entry.__struct_fields__, "key", "label", "before", "after")
_DAYS = r"(?P<first>[0-9]{1,9})\s*(?:(?P<to>-|–|\.\.)\s*(?P<last>[0-9]{1,9})?)?"
_BATCH = 200
_PLAIN_LETTERS = r"(?a)\w+"
_ASCII = bytes(range(1, 128))
_LONGEST_PAUSE = timedelta(hours=6)
_OUTSIDE_WORDS = r"[^\w]+"


class Source(Struct, frozen=True):
    """One journal. The party's own has neither an owner nor a name."""

    owner: str
    name: str
    entries: Journal
    players_only: bool = False

    def shown(self, entry: Entry) -> Entry | None:
        if self.players_only:
            return entry.for_players()
        return None if entry.kind == QUIET else entry


class OwnedEntry(Struct, frozen=True):
    """An entry, with whose it is and its place among their entries."""

    owner: str
    name: str
    place: int
    entry: Entry


class Query(Struct, frozen=True, kw_only=True):
    """Which entries are wanted. What is left empty lets all through."""

    text: str = ""  # Every word must be in the entry or in its owner's name.
    owner: str | None = None
    days: tuple[int, int] | None = None  # The first and the last.
    kinds: frozenset[str] = frozenset()
    but_kinds: frozenset[str] = frozenset()
    only_secret: bool = False
    since: int = 0  # A step.


EVERYTHING = Query()


def newest_first(sources: Iterable[Source], query: Query = EVERYTHING) -> Iterator[OwnedEntry]:
    wanted = (source for source in sources if query.owner in (None, source.owner))
    streams = (_found(source, query, forwards=False) for source in wanted)
    return merge(*streams, key=_order, reverse=True)


def oldest_first(sources: Iterable[Source], query: Query = EVERYTHING) -> Iterator[OwnedEntry]:
    wanted = (source for source in sources if query.owner in (None, source.owner))
    streams = (_found(source, query, forwards=True) for source in wanted)
    return merge(*streams, key=lambda owned: owned.entry.order)


def local_time(entry: Entry) -> datetime | None:
    try:
        return datetime.fromisoformat(entry.at).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def latest_sitting(sources: Iterable[Source]) -> int:
    """The step with which play last began after a long break."""
    began, later = 0, None
    for owned in newest_first(sources):
        if moment := local_time(owned.entry):
            if later and later - moment > _LONGEST_PAUSE:
                break
            began, later = owned.entry.order[0], moment
    return began


def read_days(typed: str) -> tuple[int, int] | None:
    """The first and last of `12`, `10-12` or `10-`; None if nothing is typed."""
    if not typed.strip():
        return None
    if not (match := re.fullmatch(_DAYS, plain_digits(typed).strip())):
        raise Refused(
            tr("Give a day such as 12, or days such as 10-12, not {typed}.", typed=quoted(typed))
        )
    first = int(match["first"])
    last = int(match["last"] or sys.maxsize) if match["to"] else first
    return min(first, last), max(first, last)


def _order(owned: OwnedEntry) -> tuple[int, int]:
    """An entry that says nothing of when it was must not hold up those before it."""
    return owned.entry.order if owned.entry.order[0] else (sys.maxsize, 0)


def _found(source: Source, query: Query, *, forwards: bool) -> Iterator[OwnedEntry]:
    name = unaccented(source.name)
    words = [word for word in _plain(query.text).split() if unaccented(word) not in name]
    places = _candidates(source.entries, query, words)
    for place in reversed(list(places)) if forwards else places:
        entry = source.entries[place]
        if 0 < entry.order[0] < query.since:
            if forwards:
                continue
            return
        if (shown := source.shown(entry)) and _matches(shown, query, words):
            yield OwnedEntry(source.owner, source.name, place, shown)


def _candidates(entries: Journal, query: Query, words: list[str]) -> Iterable[int]:
    """The places that may match, last first, judged by the undecoded text."""
    places: Iterable[int] = reversed(range(len(entries)))
    if query.only_secret:
        return reversed(entries.secrets())
    lines = entries.lines
    # A number is stored without the commas and signs that it is shown with.
    if pieces := [piece for word in words for piece in re.split(_OUTSIDE_WORDS, word) if piece]:
        return _holding(lines, pieces)
    if query.days and 0 < query.days[0] == query.days[1]:
        pattern = re.compile(rb'"day"\s*:\s*%d\b' % query.days[0])
    elif query.kinds and Entry().kind not in query.kinds:  # The default is not written out.
        pattern = re.compile("|".join(f'"{re.escape(kind)}"' for kind in query.kinds).encode())
    else:
        return places
    return (place for place in places if pattern.search(memoryview(lines[place])))


def _holding(lines: Sequence[Raw], pieces: list[str]) -> Iterator[int]:
    """The lines that may hold every piece, last first. They are sifted a batch at a time."""
    # Plain letters sift several times faster, so they are used wherever there are any.
    plain_letters = re.findall(_PLAIN_LETTERS, " ".join(pieces))
    keys = [f'"{key}":'.encode() for key in _KEYS if any(run in key for run in plain_letters)]
    wanted = [piece.encode(errors="replace") for piece in plain_letters or pieces]
    for end in range(len(lines), 0, -_BATCH):
        start = max(end - _BATCH, 0)
        batch = b"\0".join(lines[start:end])  # No JSON holds that byte.
        if b"\\u" in batch:  # Letters written as escapes can be told only by decoding.
            yield from reversed(range(start, end))
            continue
        if plain_letters:
            batch = batch.lower().replace("ß".encode(), b"ss")
        else:
            batch = _plain(batch.translate(None, _ASCII).decode(errors="replace")).encode()
        for key in keys:
            batch = batch.replace(key, b"")
        if all(piece in batch for piece in wanted):
            found = list(enumerate(batch.split(b"\0", end - start - 1), start))
            for piece in wanted:
                found = [pair for pair in found if piece in pair[1]]
            yield from (place for place, _line in reversed(found))


def _matches(entry: Entry, query: Query, words: list[str]) -> bool:
    if (query.kinds and entry.kind not in query.kinds) or entry.kind in query.but_kinds:
        return False
    if query.days and not query.days[0] <= entry.day <= query.days[1]:
        return False
    if query.only_secret and not entry.secret:
        return False
    if not words:
        return True
    text = _plain(" ".join((entry.title, entry.word, *entry.lines, *map(str, entry.changes))))
    return all(word in text for word in words)


def _plain(text: str) -> str:
    """As it would be typed: without letter case, and with the keyboard's minus and apostrophe."""
    return unicodedata.normalize("NFC", text.casefold()).replace("−", "-").replace("’", "'")
