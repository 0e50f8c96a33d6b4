"""Journal entries, and a journal that leaves them undecoded until they are shown."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from heapq import merge
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from luckdesk.core.journal.deltas import Delta
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.offers import Spent
from luckdesk.core.words import number, tr

QUIET = "quiet"  # The kind of an entry that only holds deltas, and is never shown.
TAKE_BACK, REWIND = "revert", "rewind"  # The actions of corrections.
SET, NUDGE = "set", "nudge"  # What is asked when values are typed over, or moved by − and +.
FOE = "foe_"  # Begins the key of a change to a foe.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Change(Struct, frozen=True):
    """A value that an entry changed. Numbers are numbers; anything else is as it was shown."""

    key: str
    label: str
    before: int | str
    after: int | str

    def __str__(self) -> str:
        before, after = (number(v) if isinstance(v, int) else v for v in (self.before, self.after))
        if before == "":
            return f"{self.label}: {after}" if after else self.label
        return f"{self.label} {before} → {after or tr('none')}"


class Asked(Struct, frozen=True, omit_defaults=True):
    """An action as it was asked for: enough to run it again."""

    action: str
    inputs: dict[str, Any] = {}  # Those that are not at their defaults.
    subject: str = ""
    dice: tuple[int, ...] = ()
    answers: tuple[bool, ...] = ()
    who: str = ""  # The id of whoever took it, if that is not the journal's owner.
    later: tuple[Spent, ...] = ()  # What was spent on it after it was rolled.


class PublicWords(Struct, frozen=True, omit_defaults=True):
    """An entry of a fight as players get it, with none of the foes' figures."""

    title: str = ""  # Empty if they get nothing.
    lines: tuple[str, ...] = ()
    by_foe: bool = False


class PlayersVersion(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Those parts of a public entry that would give an earlier secret away, as players get them."""

    total: int | None = None
    lines: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    luck: str = ""
    asked: Asked | None = None
    deltas: tuple[Delta, ...] = ()

    @classmethod
    def of(cls, entry: "Entry") -> "PlayersVersion":
        return msgspec.convert(entry, cls, from_attributes=True)


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One thing that happened: as data, and in the words of the day."""

    id: str = ""
    step: int = 0  # Shared by the entries of one step. It only ever rises, whatever the clock does.
    part: int = 0  # Its place within the step.
    at: str = ""  # UTC, ISO 8601.
    day: int = 0
    kind: str = "note"  # An action's category, or "override", "correction", "story" or QUIET.
    action: str = ""
    title: str = ""
    verdict: str = ""
    word: str = ""  # The verdict in the game's words.
    total: int | None = None
    lines: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    luck: str = ""  # What spent luck did: "turned", "changed", "wasted" or "backfired".
    asked: Asked | None = None
    suffered: tuple[Asked, ...] = ()  # What it did to its owner, as actions of their own.
    deltas: tuple[Delta, ...] = ()
    target: int = 0  # The step that this takes back, or rewinds to.
    secret: bool = False
    players: PlayersVersion | None = None
    told: PublicWords | None = None
    taken_back: bool = False
    rewound: bool = False  # On a road not taken.
    incomplete: bool = False  # Its deltas are not all that it changed.

    def __hash__(self) -> int:
        return hash((self.id, self.title, self.lines))  # A dict has no hash.

    @property
    def mood(self) -> verdicts.Mood:
        """For the party, to whom a foe's success is bad news."""
        mood = verdicts.mood(self.verdict)
        return ("bad" if mood == "good" else "neutral") if self.told and self.told.by_foe else mood

    @property
    def order(self) -> tuple[int, int]:
        return self.step or step_at(self.at), self.part

    @property
    def stands(self) -> bool:
        return not (self.taken_back or self.rewound)

    def for_players(self) -> "Entry | None":
        if self.secret or self.kind == QUIET:
            return None
        entry = replace(self, players=None, **asdict(self.players)) if self.players else self
        if entry.suffered:  # Its dice and answers are those of the true figures.
            entry = replace(entry, suffered=())
        if any(delta.path[:1] == ("fight",) for delta in entry.deltas):
            entry = replace(entry, deltas=tuple(d for d in entry.deltas if d.path[0] != "fight"))
        if any(change.key.startswith(FOE) for change in entry.changes):
            own = (change for change in entry.changes if not change.key.startswith(FOE))
            entry = replace(entry, changes=tuple(own))
        if told := self.told:
            # Whether luck turned a blow would tell of the armour class.
            entry = replace(entry, title=told.title, lines=told.lines, luck="")
            entry = replace(entry, total=None, asked=None)
            return entry if told.title else None
        unseen = self.players and self.kind == "override" and not (entry.changes or entry.lines)
        return None if unseen else entry


def time_of(step: int) -> str:
    """The time for which that is the least step, as in `Entry.at`."""
    return f"{_EPOCH + timedelta(microseconds=step):%Y-%m-%dT%H:%M:%S.%f}Z"


def step_at(at: str) -> int:
    """The least number for a step at that time: microseconds since 1970, or 0 if it is no time."""
    try:
        return (datetime.fromisoformat(at) - _EPOCH) // timedelta(microseconds=1)
    except (ValueError, TypeError):
        return 0


_DECODER = msgspec.json.Decoder(Entry, strict=False)  # A hand may write 3 as "3".


def encode(entry: Entry) -> Raw:
    # Encoding leaves slack in its buffer, which a long evening would keep.
    return Raw(bytes(bytearray(msgspec.json.encode(entry))))


def decode(line: Raw) -> Entry:
    """One badly edited entry must not hide the rest, so this never fails."""
    try:
        return _DECODER.decode(line)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return unreadable(line)


def unreadable(line: Raw) -> Entry:
    return Entry(title=tr("Unreadable entry"), lines=(bytes(line)[:500].decode(errors="replace"),))


def amended(line: Raw, **fields: Any) -> Raw:
    """An entry with other fields, keeping any keys that this version does not know."""
    given = msgspec.json.decode(line) | fields
    return Raw(msgspec.json.encode({k: v for k, v in given.items() if v or k not in fields}))


class Journal(Struct, frozen=True):
    """Entries, oldest first, each as the JSON that its file holds."""

    lines: Sequence[Raw] = ()  # A tuple, unless the store has yet to read them all.

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> Entry:
        return decode(self.lines[index])

    def __iter__(self) -> Iterator[Entry]:
        return map(decode, self.lines)

    @property
    def last(self) -> Entry | None:
        return self[-1] if self.lines else None

    def latest(self, count: int) -> list[Entry]:
        """The last `count` entries, newest first."""
        return [decode(line) for line in self.lines[: -count - 1 : -1]]

    def secrets(self) -> list[int]:
        """The places of the secret entries, found without decoding the others."""
        secret = re.compile(rb'"secret"\s*:\s*true')
        maybe = (i for i, line in enumerate(self.lines) if secret.search(memoryview(line)))
        return [index for index in maybe if self[index].secret]

    def tells_of_foes(self) -> bool:
        told = re.compile(rb'"told"\s*:\s*\{')
        return any(told.search(memoryview(line)) for line in self.lines)

    def place_of(self, identity: str) -> int | None:
        wanted = re.compile(re.escape(msgspec.json.encode(identity)))
        maybe = (i for i in reversed(range(len(self))) if wanted.search(memoryview(self.lines[i])))
        return next((i for i in maybe if self[i].id == identity), None) if identity else None

    def joined(self, other: "Journal") -> "Journal":
        """These entries as they stand, with each of `other`'s that they lack put in its place."""
        if other.lines == self.lines[: len(other)]:
            return self
        ours, theirs = ([(decode(line), line) for line in each.lines] for each in (self, other))
        held = {entry.id or entry for entry, _ in ours}
        lacking = [pair for pair in theirs if (pair[0].id or pair[0]) not in held]
        return Journal(tuple(line for _, line in merge(ours, lacking, key=lambda p: p[0].order)))

    def spliced(self, start: int, removed: int, added: Sequence[Raw]) -> "Journal":
        return Journal((*self.lines[:start], *added, *self.lines[start + removed :]))
