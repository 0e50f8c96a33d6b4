"""A meter as a card for a pencil. Each shape of meter has its own kind."""

from itertools import groupby
from math import ceil

from luckdesk.core.sheet.parts import Meter
from luckdesk.core.words import tr
from luckdesk.paper.lettering import (
    BODY,
    FAINT,
    FIGURE,
    LABEL,
    NOTE,
    RULE,
    SECTION,
    SMALL,
    STRONG,
    shrunk,
    width_of,
    wrap,
)
from luckdesk.paper.page import Area, Page
from luckdesk.paper.pips import draw_pip

PADDING = 16
_HEAD, _NARROW = 42, 300
_LABEL = LABEL.sized(10)
_MOST_PIPS = 50  # More are quicker to write as a number than to tick.


class Tracker:
    """A card with a heading, a body and a caption. On its own, the body is a number to rewrite."""

    wide = False

    def __init__(self, meter: Meter, day: int, *, main: bool) -> None:
        self.meter, self.day, self.main = meter, day, main
        self.blank = not meter.figure
        self.count = max(meter.value, meter.maximum)

    def least_height(self, width: float) -> float:
        room = width - 2 * PADDING
        return _HEAD + self._body_height(room) + self._foot_height(room)

    def draw(self, page: Page, area: Area) -> None:
        left, room, y = area.x + PADDING, area.width - 2 * PADDING, area.y + 29
        page.box(area)
        taken = page.fitted(left, y, self.meter.label, SECTION, room) + 12
        if room > _NARROW:
            taken += page.text(left + taken, y, self._advice(), NOTE) + 12
        self._draw_reading(page, left + room, y, room - taken)
        foot = self._foot_height(room)
        self._draw_body(page, Area(left, area.y + _HEAD, room, area.height - _HEAD - foot))
        page.paragraph(left, area.bottom - foot + 17, self._caption(room), NOTE, room)

    def _caption(self, room: float) -> str:
        """On a wide card the advice stands beside the heading instead."""
        advice = self._advice() if room <= _NARROW else ""
        return f"{advice}\n{self.meter.caption}".strip()

    def _advice(self) -> str:
        return ""

    def _foot_height(self, room: float) -> float:
        caption = self._caption(room)
        return 14 + NOTE.leading * len(wrap(caption, NOTE, room)) if caption else 10

    def _draw_reading(self, page: Page, right: float, y: float, room: float) -> None:
        """What stands at the right of the heading."""

    def _body_height(self, room: float) -> float:
        return 36

    def _draw_body(self, page: Page, area: Area) -> None:
        y = area.y + area.height / 2 + 10
        left = area.x + page.text(area.x, y, self.meter.figure, FIGURE)
        if not self.blank:
            left += 6 + page.text(left + 6, y, self.meter.suffix, NOTE) + 8
            page.text(left, y, tr("now"), NOTE)
        elif self.meter.shape == "bar":
            page.text(area.right, y, "%", BODY, "right")
        page.rule(left, area.right, y + 5)


class _Pool(Tracker):
    """Pips in lines. The main one fills its card with fresh lines, to save rubbing out."""

    _PITCH, _LEAST_PITCH, _HEIGHT, _FRESH = 44, 26, 34, 26

    def __init__(self, meter: Meter, day: int, *, main: bool) -> None:
        super().__init__(meter, day, main=main)
        self.wide = bool(meter.marks) or self.count > 16

    def _advice(self) -> str:
        return tr("Tick when spent")

    def _draw_reading(self, page: Page, right: float, y: float, room: float) -> None:
        if self.blank and self.meter.suffix:
            label = self.meter.suffix if room > 100 else tr("Max")
            line = min(44, room - width_of(label, NOTE) - 4)
            page.text(right - line - 4, y, label, NOTE, "right")
            page.rule(right - line, right, y + 3)
        else:
            reading = self.meter.reading
            if reading and not self.meter.suffix:
                reading = tr("{n} left", n=reading)
            page.fitted(right, y, reading, NOTE, room, "right")

    def _in_a_line(self, room: float) -> int:
        marks = (width_of(mark, STRONG.sized(10)) + 3 for mark in self.meter.marks)
        lines = ceil(self.count / max(1, room // max([self._LEAST_PITCH, *marks])))
        return ceil(self.count / lines)

    def _line_height(self, room: float) -> float:
        return self._side(room) + 8 + (16 if self.meter.marks else 0)

    def _pitch(self, room: float) -> float:
        return min(self._PITCH, room / self._in_a_line(room))

    def _side(self, room: float) -> float:
        return min(self._HEIGHT - 4 * self.main, self._pitch(room) - 5)

    def _label_height(self) -> float:
        return 16 if self.meter.marks_label or self.meter.floor else 0

    def _body_height(self, room: float) -> float:
        lines = ceil(self.count / self._in_a_line(room))
        fresh = 2 * self._FRESH if self.main and lines == 1 else 0
        return self._label_height() + lines * self._line_height(room) + fresh

    def _draw_body(self, page: Page, area: Area) -> None:
        meter, room = self.meter, area.width
        across, pitch, side = self._in_a_line(room), self._pitch(room), self._side(room)
        spare = area.height - self._body_height(room)
        top = area.y + self._label_height() + (4 if self.main else 4 + spare / 2)
        marks = 16 if meter.marks else 0
        page.text(area.x, top - 8, meter.marks_label.upper(), _LABEL)
        for place in range(self.count):
            line, column = divmod(place, across)
            y = top + line * self._line_height(room)
            cell = self._cell(area.x + column * pitch, y + marks, pitch, side)
            if place < len(meter.marks):
                style = STRONG if pitch > 26 else STRONG.sized(10.5)
                page.fitted(cell.middle, y + 10, meter.marks[place], style, pitch - 5, "center")
            self._draw_place(page, cell, place + 1)
        top += ceil(self.count / across) * self._line_height(room)
        while self.main and across == self.count and top + self._FRESH - 4 <= area.bottom + 0.1:
            for place in range(self.count):
                cell = self._cell(area.x + place * pitch, top, pitch, side)
                fresh = Area(cell.x, top, cell.width, self._FRESH - 5)
                draw_pip(page, fresh, meter.shape, spent=False, ink=RULE)
            top += self._FRESH
        if self.main and not meter.floor and room - across * pitch > 170:
            self._draw_ledger(page, area.x + across * pitch + 20, area)
        if 0 < meter.floor < across:
            self._draw_floor(page, area.x + meter.floor * pitch - 2, area.y, top - 5)

    def _cell(self, x: float, y: float, pitch: float, side: float) -> Area:
        return Area(x, y, side, side)

    def _draw_place(self, page: Page, cell: Area, place: int) -> None:
        draw_pip(page, cell, self.meter.shape, spent=place > self.meter.value)
        if place > self.meter.maximum:
            page.text(cell.middle, cell.y + cell.height / 2 + 4, "+", NOTE, "center")

    def _draw_ledger(self, page: Page, left: float, area: Area) -> None:
        """A few pips leave room to note where they went."""
        page.text(left, area.y + 12, tr("Spent on").upper(), _LABEL)
        lines = int((area.height - 14) // 25)
        for line in range(1, lines + 1):
            page.rule(left, area.right, area.y + 10 + line * (area.height - 14) / lines)

    def _draw_floor(self, page: Page, x: float, top: float, bottom: float) -> None:
        page.stroke(((x, top + 3), (x, bottom)), weight=2)
        label = tr("Floor: never below {n}", n=self.meter.floor).upper()
        page.text(x + 7, top + 12, label, _LABEL)


class _Ladder(_Pool):
    """Numbered rungs, crossed off from the top."""

    _PITCH, _LEAST_PITCH = 60, 19

    def __init__(self, meter: Meter, day: int, *, main: bool) -> None:
        super().__init__(meter, day, main=main)
        self.wide = True

    def _advice(self) -> str:
        return tr("Cross off from the right; after a gain, use a new line")

    def _side(self, room: float) -> float:
        return self._HEIGHT

    def _pitch(self, room: float) -> float:
        return min(self._PITCH, (room + 4) / self._in_a_line(room))

    def _cell(self, x: float, y: float, pitch: float, side: float) -> Area:
        return Area(x, y, pitch - 4, side)

    def _draw_place(self, page: Page, cell: Area, place: int) -> None:
        spent, extra = place > self.meter.value, place > self.meter.maximum
        page.box(cell, 4, fill=FAINT if spent else "")
        number = f"{place}*" if extra else str(place)
        style = BODY.sized(14 if cell.width > 24 else 11)
        page.fitted(cell.middle, cell.y + 22, number, style, cell.width - 3, "center")
        if spent:
            page.stroke(((cell.x + 4, cell.bottom - 5), (cell.right - 4, cell.y + 5)), weight=1.5)

    def _caption(self, room: float) -> str:
        above = tr("* is above the maximum.") if self.count > self.meter.maximum else ""
        return f"{super()._caption(room)} {above}".strip()


class _Daily(_Pool):
    """A line of pips for each day."""

    _LINE, _DAYS = 27, 7

    def __init__(self, meter: Meter, day: int, *, main: bool) -> None:
        super().__init__(meter, day, main=main)
        self.wide = self.count > 10

    def _caption(self, room: float) -> str:
        return super()._caption(room) if self.blank else self.meter.caption

    def _draw_reading(self, page: Page, right: float, y: float, room: float) -> None:
        if self.blank or self.wide:
            super()._draw_reading(page, right, y, room)
        else:
            page.fitted(right, y, self._advice(), NOTE, room, "right")

    def _body_height(self, room: float) -> float:
        return self._LINE * (4 if self.wide or self.blank else self._DAYS)

    def _draw_body(self, page: Page, area: Area) -> None:
        meter, days = self.meter, int(area.height / self._LINE + 0.01)
        line = area.height / days
        labels = [tr("Day {n}", n=self.day + n) if self.day else tr("Day") for n in range(days)]
        indent = max(46, width_of(labels[-1], BODY) + 8)
        pitch = min(33, (area.width - indent) / self.count)
        side = min(20, pitch - 2.5)
        left = (
            area.x + indent + pitch - side
            if self.wide
            else area.right - pitch * (self.count - 1) - side
        )
        for n, label in enumerate(labels):
            top = area.y + n * line
            page.text(area.x, top + line / 2 + 4.5, label, BODY if self.day else NOTE)
            for place in range(meter.maximum if n else self.count):
                cell = Area(left + place * pitch, top + (line - side) / 2, side, side)
                draw_pip(page, cell, meter.shape, spent=not n and place >= meter.value)
            if n:
                page.rule(area.x, area.right, top, weight=0.5)


class _Steps(Tracker):
    """Named steps as a staircase: "Poor", "Poor I" and "Poor II" share a line."""

    _LINE = 25

    def _advice(self) -> str:
        return tr("Ring your step") if self.blank else ""

    def _lines(self) -> list[tuple[str, list[tuple[int, str]]]]:
        marks, lines = self.meter.marks, []
        stems = [stem if (stem := mark.rpartition(" ")[0]) in marks else mark for mark in marks]
        for stem, places in groupby(range(len(marks)), stems.__getitem__):
            lines.append((stem, [(n + 1, marks[n].removeprefix(stem).strip()) for n in places]))
        return lines[::-1]

    def _draw_reading(self, page: Page, right: float, y: float, room: float) -> None:
        page.fitted(right, y, self.meter.figure, STRONG, room, "right")

    def _body_height(self, room: float) -> float:
        return self._LINE * len(self._lines())

    def _draw_body(self, page: Page, area: Area) -> None:
        lines = self._lines()
        height = area.height / len(lines)
        indent = min(area.width / 2, max(width_of(stem, NOTE) for stem, _ in lines) + 8)
        pitch = min(32, (area.width - indent + 3) / max(len(steps) for _, steps in lines))
        for n, (stem, steps) in enumerate(lines):
            y = area.y + (n + 0.5) * height
            page.text(area.x, y + 4, stem, shrunk(stem, BODY.sized(12), indent - 4))
            for column, (place, tier) in enumerate(steps):
                cell = Area(area.x + indent + column * pitch, y - 10, pitch - 3, 20)
                here = place == self.meter.value and not self.blank
                page.box(cell, 4, weight=2.2 if here else 0.8, fill=FAINT if here else "")
                style = STRONG.sized(11) if here else SMALL
                page.fitted(cell.middle, y + 4, tier or "–", style, cell.width - 2, "center")


def tracker_for(meter: Meter, day: int, *, main: bool) -> Tracker:
    count = max(meter.value, meter.maximum)
    kind: type[Tracker]
    if meter.shape == "steps" and meter.marks:
        kind = _Steps
    elif meter.shape in ("bar", "steps") or not 0 < count <= (24 if meter.daily else _MOST_PIPS):
        kind = Tracker
    elif meter.daily:
        kind = _Daily
    else:
        kind = _Ladder if meter.shape == "ladder" else _Pool
    return kind(meter, day, main=main)
