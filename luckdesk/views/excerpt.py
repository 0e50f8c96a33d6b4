"""The part of the journal that the filters choose, to be read away from the screen."""

import sys
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from luckdesk.core.journal.search import EVERYTHING, Query, oldest_first
from luckdesk.core.words import dotted, quoted, tr
from luckdesk.desk import reading
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.views.entry import EntryView

_NAMED_KINDS = {
    tr("Checks and rolls"): frozenset({"roll", "luck"}),
    tr("Luck"): frozenset({"luck"}),
    tr("Damage and healing"): frozenset({"health"}),
    tr("Time and rests"): frozenset({"time"}),
    tr("Awards and levels"): frozenset({"award", "advance"}),
    tr("Set by hand"): frozenset({"override"}),
    tr("Notes"): frozenset({"note"}),
    tr("Story"): frozenset({"story"}),
}
# The choices of the filter by kind. "Other" includes the kinds of a later version.
KINDS = {
    **{label: Query(kinds=kinds) for label, kinds in _NAMED_KINDS.items()},
    tr("Other"): Query(but_kinds=frozenset().union(*_NAMED_KINDS.values())),
    tr("Secrets"): Query(only_secret=True),
}


class Excerpt(Struct, frozen=True):
    """The players' version, unless `secrets` are asked for."""

    view: PartyView
    query: Query = EVERYTHING
    secrets: bool = False

    def entries(self) -> Iterator[EntryView]:
        """Oldest first, and read no further than is asked for."""
        sources = reading.sources(reading.shown(self.view, secrets=self.secrets))
        return map(EntryView, oldest_first(sources, self.query))

    @property
    def caution(self) -> str:
        """Words and days are not looked at: that a secret had matched them would give it away."""
        if self.secrets:
            return tr("For the GM only")
        owners = [] if self.query.owner is None else [self.query.owner]
        hidden = reading.keeps_secrets(self.view, *owners)
        return tr("Secrets are left out") if hidden else ""

    @property
    def about(self) -> str:
        """Each filter in words, and the caution."""
        query, view = self.query, self.view
        kind = Query(kinds=query.kinds, but_kinds=query.but_kinds, only_secret=query.only_secret)
        names = {PARTY: tr("The party itself")} | {hero.id: hero.name for hero in view.characters}
        return dotted(
            "" if query.owner is None else names.get(query.owner, ""),
            _period(*query.days) if query.days else "",
            tr("The latest part") if query.since else "",
            *(label for label, choice in KINDS.items() if choice == kind),
            quoted(query.text.strip()) if query.text.strip() else "",
            self.caution,
        )


def by_day(entries: Iterable[EntryView]) -> Iterator[list[EntryView]]:
    return (list(day) for _, day in groupby(entries, lambda each: each.entry.day))


def _period(first: int, last: int) -> str:
    if last == sys.maxsize:
        return tr("From day {n}", n=first)
    return tr("Day {n}", n=last) if first == last else tr("Days {a} to {b}", a=first, b=last)
