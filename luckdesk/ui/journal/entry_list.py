"""Journal entries, newest first, fetched a page at a time as the list is scrolled."""

from datetime import date

from PySide6.QtCore import QDate, QLocale, QRect, QSize
from PySide6.QtGui import QContextMenuEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView

from luckdesk.core.journal.search import EVERYTHING, Query
from luckdesk.ui.journal.entry_commands import EntryCommands
from luckdesk.ui.journal.entry_lines import GAP, Line, Piece, draw_line, draw_piece, set_in_lines
from luckdesk.ui.kit.paint import draw_box, draw_rule, draw_text
from luckdesk.ui.kit.rows import PAGE, Index, RowList
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.entry import EntryView, entry_views
from luckdesk.views.steps import as_steps, folded

_SIDE_PAGE = 12  # The side column is set anew after every step, and holds no more at a glance.
_SIDE, _TIME, _NAME, _DAY, _BUTTONS, _SCROLL_BAR = 12, 48, 150, 34, 34, 10


class EntryList(RowList[EntryView]):
    """A `wide` list has headings for the days, and a margin for the time and the name.

    The current entry is a card, with the buttons of `commands` at its foot.
    """

    def __init__(self, shell: Shell, name: str, *, wide: bool) -> None:
        super().__init__(name)
        self._shell, self._wide, self.query = shell, wide, EVERYTHING
        self.named = not wide  # Whether an entry's first line says whose it is.
        self._indent = px(_SIDE + (_TIME + _NAME) * wide)
        self._leading, self._padding = (px(20), px(8)) if wide else (px(21), px(11))
        self._set: dict[object, tuple[object, list[Line]]] = {}  # With what they were set from.
        self._toggled: set[str] = set()  # Roads not taken that have been opened or folded by hand.
        self.commands = EntryCommands(shell, self, wide=wide)
        self.setUniformItemSizes(False)
        self.doubleClicked.connect(lambda: self.commands.run("read"))
        self.commands.toggled.connect(self._open_or_fold)

    def show_entries(self, query: Query, *, keep_place: bool) -> None:
        """A search shows what it finds on the roads not taken as well."""
        bar, was, self.query = self.verticalScrollBar(), self.current, query
        entries = folded(
            as_steps(entry_views(self._shell.desk, query)),
            lambda road: (road.entry.id in self._toggled) != bool(query.text.strip()),
        )
        lowest = self.indexAt(self.viewport().rect().bottomLeft()).row()
        scrolled, seen = bar.value(), max(lowest, self.place, 0)
        self.show_first(entries, seen * keep_place + (PAGE if self._wide else _SIDE_PAGE))
        keys = [shown.key for shown in self.rows]
        self._set = {key: self._set[key] for key in self._set.keys() & keys}
        if keep_place and was and was.key in keys:
            self.go_to(keys.index(was.key))
        else:
            self.commands.offer(None)
        self.executeDelayedItemsLayout()
        bar.setValue(scrolled * keep_place)

    def currentChanged(self, current: Index, previous: Index) -> None:
        if current != previous:  # Qt also calls it as the list is made.
            self.commands.offer(self.current)
        self.scheduleDelayedItemsLayout()  # The current entry is taller.
        super().currentChanged(current, previous)

    def resizeEvent(self, event: QResizeEvent) -> None:
        QListView.resizeEvent(self, event)  # Without going back to the current entry.

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(px(20))
        if self.current:
            top = self.visualRect(self.currentIndex()).bottom() - self._padding - px(28)
            self.commands.setGeometry(self._indent, top, self._room, px(28))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        at = event.globalPos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            at = self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())
        if self.current:
            self._shell.pop_menu(self.commands.all(), at)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, px(60))

    def row_size(self, place: int) -> QSize:
        around = px(_DAY * self._opens_a_day(place) + _BUTTONS * (place == self.place))
        return QSize(0, len(self._lines(place)) * self._leading + 2 * self._padding + around + 1)

    def paint_row(self, painter: QPainter, rect: QRect, place: int) -> None:
        shown, current = self.rows[place], self.place
        self.spot(rect, str(shown) if place == self.hovered else "")
        rect.setWidth(self.width() - px(_SCROLL_BAR))
        inner = rect.adjusted(px(_SIDE), 0, -px(_SIDE), 0)
        if self._opens_a_day(place):
            _draw_day(painter, QRect(inner.x(), inner.y() + px(6), inner.width(), px(28)), shown)
            rect.adjust(0, px(_DAY), 0, 0)
        if place == current and self.hasFocus():
            draw_box(painter, rect, "card", "text", 10, px(2))
        elif place == current:
            draw_box(painter, rect, "card", "line", 10)
        elif self._opens_a_day(place) or place not in (0, current + 1):
            draw_rule(painter, inner.left(), inner.right() + 1, rect.y())
        at = QRect(inner.x(), rect.y() + self._padding + 1, inner.width(), self._leading)
        if self._wide and not shown.road:
            name = QRect(at.x() + px(_TIME), at.y(), px(_NAME - GAP), at.height())
            tone = "text" if shown.owned.name else "muted"
            draw_piece(painter, at, Piece(shown.time, "note"))
            draw_piece(painter, name, Piece(shown.who, "name", tone))
        at.setLeft(self._indent)
        for line in self._lines(place):
            draw_line(painter, QRect(at), line)
            at.translate(0, self._leading)

    @property
    def _room(self) -> int:
        """For the text. It does not change when a scroll bar comes and goes."""
        return self.width() - px(_SCROLL_BAR) - self._indent - px(_SIDE)

    def _opens_a_day(self, place: int) -> bool:
        rows = self.rows
        return self._wide and (place == 0 or rows[place].entry.day != rows[place - 1].entry.day)

    def _lines(self, place: int) -> list[Line]:
        shown, room = self.rows[place], self._room
        most = 6 if self._wide or place == self.place else 3
        source = shown, room, most, self.named, date.today()
        was, lines = self._set.get(shown.key, (None, []))
        if was != source:
            lines = set_in_lines(shown, room, wide=self._wide, named=self.named, most=most)
            self._set[shown.key] = source, lines
        return lines

    def _open_or_fold(self) -> None:
        self._toggled ^= {self.rows[self.place].entry.id}
        self.show_entries(self.query, keep_place=True)


def _draw_day(painter: QPainter, band: QRect, shown: EntryView) -> None:
    draw_text(painter, band, shown.day, "caps", "muted")
    if moment := shown.moment:
        day = QLocale().toString(QDate(moment.year, moment.month, moment.day), "d MMM yyyy")
        draw_text(painter, band, day, "note", "muted", "right")
