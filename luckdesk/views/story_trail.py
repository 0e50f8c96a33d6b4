"""The way through a gamebook: each paragraph, with its notes, and whether it was seen before."""

from collections import Counter, defaultdict

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import dotted, tr
from luckdesk.desk.story_index import Moment, StoryIndex
from luckdesk.desk.story_requests import REWIND
from luckdesk.views.story import paragraph_of


class Stop(Struct, frozen=True):
    paragraph: int
    moment: Moment  # The arrival.
    again: bool = False  # It has been visited more than once, on whatever road.
    notes: str = ""
    bookmarked: bool = False

    @property
    def remarks(self) -> str:
        visits = tr("visited again") * self.again
        return dotted(self.notes, tr("road not taken") if self.moment.rewound else visits)


def trail(index: StoryIndex) -> list[Stop]:
    """The path from here back to the start, then what only a road not taken has seen."""
    moments, stops = index.adventures[-1], list[Stop]()
    notes, bookmarks = defaultdict[int, list[str]](list), set[int]()
    for moment in moments:
        if moment.action == "turn_to":
            stops.append(Stop(paragraph_of(moment.entry), moment))
        elif moment.action == "margin":
            notes[moment.entry.total or 0] += moment.entry.lines
        elif moment.action == "bookmark":
            bookmarks ^= {moment.entry.total or 0}
    stops[:0] = [Stop(1, each) for each in moments[:1] if each.action != "turn_to"]
    visits = Counter(stop.paragraph for stop in stops)
    path = [stop for stop in reversed(stops) if not stop.moment.rewound]
    on_it = {stop.paragraph for stop in path}
    aside = {stop.paragraph: stop for stop in stops if stop.paragraph not in on_it}
    return [
        Stop(n, stop.moment, visits[n] > 1, "; ".join(notes[n]), n in bookmarks)
        for stop in (*path, *reversed(aside.values()))
        if (n := stop.paragraph)
    ]


def owned(moment: Moment, called: str = "") -> OwnedEntry:
    entry = moment.entry
    return OwnedEntry(moment.owner, "", 0, replace(entry, title=called or entry.title))


def rewind_to(moment: Moment, called: str = "") -> ActionRequest:
    return ActionRequest(REWIND, {"to": owned(moment, called)})
