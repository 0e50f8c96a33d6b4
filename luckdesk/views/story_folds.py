"""The story's rows: a fight that is over is one sentence, and so is a road not taken."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from luckdesk.core.character import STATUSES
from luckdesk.core.journal.entries import Entry
from luckdesk.core.words import number, together, tr, trn
from luckdesk.desk.story_index import Moment, StoryIndex
from luckdesk.desk.view import PARTY
from luckdesk.solo.prompts import counted, uncapitalised
from luckdesk.views.story import Beat, beat_of

FIGHT, ROAD = "a fight", "a road not taken"  # In the place of an action.
_ARRIVALS, _BLOWS = ("foe", "meet"), ("strike", "fight")
_SAID_IN_WORDS = ("adventure", "travel", "treasure")  # So the rest of their step need not show.
_MOST_NAMED = 12


def folded(moments: Sequence[Moment], opened: Collection[str] = ()) -> list[Moment]:
    """A fold whose key is `opened` is followed by what it holds."""
    told = {each.order[0] for each in moments if each.action in _SAID_IN_WORDS}
    shown = (m for m in moments if m.told or m.order[0] not in told or m.action == "foe")
    rows: list[Moment] = []
    for rewound, run in groupby(shown, attrgetter("rewound")):
        stretch = list(run)
        rows += [_fold(ROAD, stretch)] if rewound else stretch
    rows = list(_with_fights_folded(rows))
    for place in reversed([n for n, row in enumerate(rows) if row.inner and row.key in opened]):
        rows[place + 1 : place + 1] = rows[place].inner
    return rows


def beat_at(index: StoryIndex, moment: Moment, *, for_players: bool = False) -> Beat | None:
    """None for what the players may not know of."""

    def read(each: Moment) -> Entry | None:
        return each.entry.for_players() if for_players else each.entry

    if moment.inner:
        inner = [(each.owner, entry) for each in moment.inner if (entry := read(each))]
        tell = _fight if moment.action == FIGHT else _road
        return Beat("fold", tell(inner, index.name_of)) if inner else None
    return beat_of(entry, index.speaker(moment)) if (entry := read(moment)) else None


def _fold(action: str, inner: list[Moment]) -> Moment:
    key = f"{action} {inner[0].key}"
    return replace(inner[-1], key=key, owner=PARTY, action=action, told=False, inner=tuple(inner))


def _with_fights_folded(rows: list[Moment]) -> Iterator[Moment]:
    """What was written during a fight stays, before its sentence."""
    held: list[Moment] = []
    for row in rows:
        if not held and row.action not in _ARRIVALS:
            yield row
            continue
        held.append(row)
        if row.action in ("fight_end", "escape", "turn_to", "adventure"):
            after = [held.pop()] if row.action in ("turn_to", "adventure") else []
            yield from (each for each in held if each.told or each.inner)
            yield _fold(FIGHT, [each for each in held if not (each.told or each.inner)])
            yield from after
            held = []
    yield from held


def with_last_stand(rows: list[Moment]) -> list[Moment]:
    """For a book, fold too the fight that was never ended because its hero fell in it."""
    first = next((n for n, row in enumerate(rows) if row.action in _ARRIVALS), len(rows))
    blows = [row for row in rows[first:] if not (row.told or row.inner)]
    if not _ends_fallen([(row.owner, seen) for row in blows if (seen := row.entry.for_players())]):
        return rows
    return [*(row for row in rows if row not in blows), _fold(FIGHT, blows)]


def _ends_fallen(inner: list[tuple[str, Entry]]) -> bool:
    """Whether a character went down, and was not on their feet again by the end."""
    last = {who: c.after for who, e in inner if who for c in e.changes if c.key == "status"}
    return any(status != STATUSES["ok"] for status in last.values())


def _fight(inner: list[tuple[str, Entry]], name_of: Callable[[str], str]) -> str:
    entries = [entry for _, entry in inner]
    foes = [_foes_in(entry) for entry in entries if entry.action in _ARRIVALS] or [tr("the foe")]
    heroes = [name_of(owner) for owner in dict.fromkeys(owner for owner, _ in inner) if owner]
    rounds = len({entry.step for entry in entries if entry.action in _BLOWS})
    lost: Counter[str] = Counter()
    for change in (change for owner, entry in inner if owner for change in entry.changes):
        was, now = change.before, change.after
        if change.key in ("hp", "luck") and isinstance(was, int) and isinstance(now, int):
            lost[uncapitalised(change.label) if " " in change.label else change.label] += was - now
    costs = [f"{number(amount)} {label}" for label, amount in lost.items() if amount > 0]
    last = entries[-1]
    if _ends_fallen(inner):
        ending = tr("and went down")
    elif last.action != "fight_end":
        ending = tr("and got away")
    else:
        ending = tr("and won") if last.word else tr("and broke it off")
    parts = (
        tr("{who} fought {foes}", who=together(heroes or [tr("The party")]), foes=together(foes)),
        trn("for {n} round", "for {n} rounds", rounds) * (rounds > 1),
        ending,
    )
    cost = tr(", at a cost of {costs}", costs=together(costs)) if costs else ""
    return f"{' '.join(filter(None, parts))}{cost}."


def _foes_in(arrival: Entry) -> str:
    """From its title, which is all that the players' version of it has."""
    pattern = re.escape(tr("{n} × {name} join the fight", n="\0", name="\1"))
    if band := re.fullmatch(pattern.replace("\0", r"(\d+)").replace("\1", "(.+)"), arrival.title):
        return counted(band[2], int(band[1]))
    name = arrival.title.partition(": ")[2] if arrival.action == "meet" else arrival.title
    return counted(name.removesuffix(tr("{names} joins the fight", names="")), 1)


def _road(inner: list[tuple[str, Entry]], name_of: Callable[[str], str]) -> str:
    beats = (beat_of(entry) for _, entry in inner if entry.action in ("turn_to", "scene"))
    places = [beat.text for beat in beats]
    places[_MOST_NAMED - 1 : -1] = ["…"] * (len(places) > _MOST_NAMED)
    held = ", ".join(places) or trn("{n} entry", "{n} entries", len(inner))
    for owner, entry in inner:
        if any(c.key == "status" and c.after == STATUSES["dead"] for c in entry.changes) and owner:
            return tr(
                "A road not taken, on which {who} died: {held}.", who=name_of(owner), held=held
            )
    return tr("A road not taken: {held}.", held=held)
