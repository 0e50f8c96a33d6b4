"""How an action came out: its verdict, its arithmetic, and the meters that it moved."""

from msgspec import Struct

from luckdesk.core.journal.entries import Change
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Line, Throw
from luckdesk.core.rules.rolling import RollInProgress
from luckdesk.core.sheet.parts import Meter
from luckdesk.core.words import number, tr
from luckdesk.desk.actions import Outcome

_MOST_GAUGES = 2


class Gauge(Struct, frozen=True):
    """A change that is worth a picture: of a `meter` or, without one, of hit points."""

    label: str
    before: str
    after: str
    tone: str
    note: str
    meter: Meter | None = None
    spent: int = 0


class ResultView:
    def __init__(self, outcome: Outcome, rules: Rules | None = None) -> None:
        """`rules` are needed only for the gauges' notes."""
        entry, self.hero = outcome.entry, outcome.result.hero
        label = outcome.turn.action.total_label
        total = "" if entry.total is None else f"{label} {number(entry.total)}"
        self.headline, self.mood = entry.word or total, entry.mood
        self.hindsight = outcome.hindsight.sentence
        # A typed amount has no working, and the headline says it.
        self.lines = [n for n in outcome.lines if f"{n.label} {n.text}" != self.headline]
        self.changes = list(map(str, entry.changes))
        meters = {meter.key: meter for meter in outcome.turn.game.meters(self.hero, rules or {})}
        drawn = [change for change in entry.changes if change.key in (*meters, "hp")][:_MOST_GAUGES]
        self.gauges = [self._gauge(change, meters.get(change.key)) for change in drawn]
        self.undrawn = [str(change) for change in entry.changes if change not in drawn]
        self.idle = not entry.changes and entry.kind != "note"

    @property
    def sentences(self) -> list[str]:
        """All of it as plain text."""
        lines = [*map(str, self.lines), self.headline, self.hindsight, *self.changes]
        return list(filter(None, lines)) or [tr("Nothing changes.")]

    def _gauge(self, change: Change, meter: Meter | None) -> Gauge:
        before, after = (
            number(v) if isinstance(v, int) else v for v in (change.before, change.after)
        )
        now = meter.value if meter else self.hero.hp
        lost = max(0, change.before - now) if isinstance(change.before, int) else 0
        if meter is None:
            note = tr("of {n}", n=number(self.hero.hp_max))
            return Gauge(change.label, before, after, "harm" if lost else "text", note)
        note = tr("{n} spent · now {now}", n=lost, now=meter.reading) if lost else meter.reading
        return Gauge(change.label, before, after, meter.tone, note, meter, lost)


def lines_so_far(rolling: RollInProgress) -> list[Line]:
    """The working, and the last die if the rule has not yet made a line of it."""
    lines, met = list(rolling.progress.play.lines), rolling.progress.play.met
    if met and isinstance(throw := met[-1][0], Throw):
        before = rolling.attempt.advance(rolling.tape[:-1]).play.lines
        if len(before) == len(lines):
            lines.append(Line(throw.who, throw.label, met[-1][1]))
    return lines
