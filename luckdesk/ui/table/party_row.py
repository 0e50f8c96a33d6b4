"""Where the parts of a party row lie, and how they are painted. Rows are not widgets: sixty cost
no more than the six in view."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from luckdesk.core.sheet import Meter
from luckdesk.core.words import number, tr
from luckdesk.ui.kit.icons import draw_icon
from luckdesk.ui.kit.meters import reading
from luckdesk.ui.kit.paint import (
    draw_box,
    draw_key,
    draw_rule,
    draw_tag,
    draw_text,
    key_width,
    square,
    tag_width,
    text_width,
)
from luckdesk.ui.kit.pips import meter_width, paint_hit_points, paint_meter
from luckdesk.ui.kit.theme import color, px
from luckdesk.ui.table.standing import HIT_POINTS, Gauge, Standing

MARGIN = 24
TALLEST, SHORTEST, FOLDED = 79, 60, 108  # A row's heights. A folded one has its meters beneath.
_FOLDS_BELOW = 800
_SMALL_BUTTON = 20
_GAP = 12

Deed = Literal["open", "check", "damage", "heal", "lower", "raise"]
_ICONS = {"damage": "harm", "heal": "heal", "lower": "minus", "raise": "plus"}


class Spot(Struct, frozen=True):
    """A place in a row that can be clicked. `pool` is the key of the value that it concerns."""

    deed: Deed
    pool: str = ""


class Attention(Struct, frozen=True):
    """What the pointer and the keyboard are on in one row."""

    hovered: bool = False
    spot: Spot | None = None
    focused: bool = False
    pool: str = ""  # The one that the − and + keys would move.


def is_folded(width: int) -> bool:
    return width < px(_FOLDS_BELOW)


class Columns:
    """The cells of a row, each two lines high."""

    def __init__(self, row: QRect) -> None:
        folded = is_folded(row.width())
        left, right = row.x() + px(MARGIN), row.right() + 1 - px(MARGIN)
        top = row.y() + (px(10) if folded else (row.height() - px(42)) // 2 + 1)

        def cell(start: int, end: int) -> QRect:
            return QRect(start, top, end - start, px(42))

        width = max(px(88), text_width(tr("Check"), "control") + px(48))
        self.button = QRect(right - width, top + px(3), width, px(36))
        self.check = cell(self.button.x() - px(100), self.button.x() - px(8))
        spare = max(0, row.width() - px(880))
        end = self.check.x() - px(124) if folded else left + px(180) + min(spare // 3, px(120))
        self.name = cell(left, end - px(8))
        self.health = cell(end, end + px(104))
        if folded:
            self.meters = cell(left, right).translated(0, px(48))
        else:
            self.meters = cell(end + px(114), self.check.x() - px(_GAP))


class RowLayout(Columns):
    def __init__(self, row: QRect, standing: Standing) -> None:
        super().__init__(row)
        self.row, self.standing = row, standing
        self.gauges = list(
            zip(standing.gauges, share_out(self.meters, standing.gauges), strict=True)
        )
        name = _top(self.name)
        tags = sum(tag_width(word) + px(8) for word, _tone in standing.tags)
        name.setWidth(min(name.width() - tags, text_width(standing.hero.name, "section")))
        self.spots = {Spot("open"): name, Spot("check"): self.button}
        self._add_pair(HIT_POINTS, "damage", "heal", self.health, self.health.width())
        for gauge, cell in self.gauges:
            if gauge.adjustable:
                after = _label_width(gauge.meter) + _pair_width()
                self._add_pair(gauge.meter.key, "lower", "raise", cell, min(after, cell.width()))

    def _add_pair(self, pool: str, first: Deed, second: Deed, cell: QRect, end: int) -> None:
        side = px(_SMALL_BUTTON)
        last = QRect(cell.x() + end - side, cell.y() - px(1), side, side)
        self.spots[Spot(first, pool)] = last.translated(-side - px(2), 0)
        self.spots[Spot(second, pool)] = last


def share_out(room: QRect, gauges: Sequence[Gauge]) -> list[QRect]:
    """A cell for each meter. Second meters line up from row to row, unless they need the room."""
    gap = px(8)
    wanted = [
        max(_label_width(g.meter) + _pair_width() * g.adjustable, _pips_width(g.meter))
        for g in gauges
    ]
    if not any(gauge.adjustable for gauge in gauges):
        gap *= 2  # No room for buttons sets them apart.
    rest = sum(width + gap for width in wanted[1:])
    lined_up = max(px(148), room.width() * 2 // 5)
    wanted[0] = max(wanted[0], min(lined_up, room.width() - rest)) if rest else room.width()
    scale = min(1, (room.width() - gap * (len(wanted) - 1)) / sum(wanted))
    cells, left = [], room.x()
    for width in wanted:
        cells.append(QRect(left, room.y(), int(width * scale), room.height()))
        left += cells[-1].width() + gap
    cells[-1].setRight(room.right())
    return cells


def paint_row(painter: QPainter, layout: RowLayout, key: str, attention: Attention) -> None:
    standing, row = layout.standing, layout.row
    tone = "text" if standing.hero.present else "muted"
    if standing.status != "ok":
        painter.fillRect(row, color("harmSoft"))
    draw_rule(painter, row.x() + px(MARGIN), row.right() + 1 - px(MARGIN), row.y())
    if attention.focused:
        bar = QRect(row.x() + px(9), row.y() + px(16), px(3), row.height() - px(31))
        draw_box(painter, bar, "text", radius=1.5)
    _paint_name(painter, layout, tone, lit=attention.spot == Spot("open"))
    shown = attention.hovered or attention.focused
    _paint_health(painter, layout, tone, crowded=shown)
    for gauge, cell in layout.gauges:
        taken = _pair_width() if shown and gauge.adjustable else 0
        paint_gauge(painter, cell, gauge, tone, taken)
    draw_text(painter, _top(layout.check), standing.chance or "–", "stat", tone)
    draw_text(painter, _bottom(layout.check), standing.caption, "note", "muted")
    _paint_check(painter, layout, key, lit=attention.spot == Spot("check"))
    for spot, place in layout.spots.items() if shown else ():
        if spot.pool:
            chosen = attention.focused and spot.pool == attention.pool
            fill = "hover" if spot == attention.spot else "card"
            draw_box(painter, place, fill, "text" if chosen else "line", radius=5)
            tint = {"damage": "harm", "heal": "luck"}.get(spot.deed, "text")
            icon = square(place.x() + (place.width() - px(14)) // 2, place, 14)
            draw_icon(painter, icon, _ICONS[spot.deed], tint)


def paint_gauge(painter: QPainter, cell: QRect, gauge: Gauge, tone: str, taken: int = 0) -> None:
    """A meter under its name and reading. `taken` is room at the right that is not theirs."""
    meter, line = gauge.meter, _top(cell).adjusted(0, 0, -taken, 0)
    figure = _figure(meter)
    name = line.adjusted(0, 0, -text_width(figure, "noteStrong") - px(4), 0)
    width = draw_text(painter, name, meter.short_label or meter.label, "note", "muted")
    draw_text(painter, line.adjusted(width + px(4), 0, 0, 0), figure, "noteStrong", tone)
    pips = _bottom(cell).adjusted(px(1) * (meter.shape == "diamonds"), 0, 0, 0)
    used = paint_meter(painter, pips, meter, "row", gauge.spent)
    if meter.value > meter.maximum:
        above = tr("{n} above maximum", n=number(meter.value - meter.maximum))
        if used + px(10) + text_width(above, "note") <= pips.width():
            draw_text(painter, pips.adjusted(used + px(10), 0, 0, 0), above, "note", "muted")


def paint_health(
    painter: QPainter, cell: QRect, hp: int, maximum: int, tone: str, taken: int = 0
) -> None:
    line = _top(cell).adjusted(0, 0, -taken, 0)
    role = "stat" if text_width(number(hp), "stat") <= line.width() else "noteStrong"
    width = draw_text(painter, line, number(hp), role, tone if hp > 0 else "harm", beside="stat")
    out_of = f" / {number(maximum)}"
    if width + text_width(out_of, "body") <= line.width() + px(4):
        draw_text(
            painter, line.adjusted(width, 0, px(4), 0), out_of, "body", "muted", beside="stat"
        )
    bar = _bottom(cell)
    bar.setWidth(min(bar.width(), px(84)))
    paint_hit_points(painter, bar, hp, maximum)


def _paint_health(painter: QPainter, layout: RowLayout, tone: str, *, crowded: bool) -> None:
    hero = layout.standing.hero
    paint_health(painter, layout.health, hero.hp, hero.hp_max, tone, _pair_width() * crowded)


def _paint_name(painter: QPainter, layout: RowLayout, tone: str, *, lit: bool) -> None:
    standing, line = layout.standing, layout.spots[Spot("open")]
    width = draw_text(painter, line, standing.hero.name, "section", tone)
    if lit:
        painter.fillRect(QRect(line.x(), line.bottom() - px(1), width, 1), color(tone))
    left = line.x() + width + px(8)
    for word, tint in standing.tags:
        left += draw_tag(painter, left, line, word, tint) + px(8)
    draw_text(painter, _bottom(layout.name), standing.byline, "note", "muted")


def _paint_check(painter: QPainter, layout: RowLayout, key: str, *, lit: bool) -> None:
    standing, place, label = layout.standing, layout.button, tr("Check")
    draw_box(painter, place, "" if standing.barred else "hover" if lit else "card", "line")
    tone = "muted" if standing.barred or not standing.hero.present else "text"
    if key:
        draw_text(painter, place.adjusted(px(12), 0, 0, 0), label, "control", tone)
        draw_key(painter, place.right() + 1 - px(11) - key_width(key), place, key)
    else:
        draw_text(painter, place, label, "control", tone, "center")


def _figure(meter: Meter) -> str:
    return meter.figure if meter.shape == "steps" else reading(meter)


def _label_width(meter: Meter) -> int:
    name = text_width(meter.short_label or meter.label, "note")
    return name + px(4) + text_width(_figure(meter), "noteStrong")


def _pips_width(meter: Meter) -> int:
    return min(meter_width(meter, "row"), px(120))


def _pair_width() -> int:
    return 2 * px(_SMALL_BUTTON) + px(2) + px(4)


def _top(cell: QRect) -> QRect:
    return QRect(cell.x(), cell.y(), cell.width(), px(20))


def _bottom(cell: QRect) -> QRect:
    return QRect(cell.x(), cell.y() + px(22), cell.width(), px(18))
