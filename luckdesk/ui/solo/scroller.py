"""A scrolling column of many rows, of which only those in view are measured."""

from bisect import bisect_right
from itertools import accumulate

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QScrollBar, QWidget

from luckdesk.ui.kit.theme import px

_GUESS, _PADDING = 64, 12


class Scroller(QAbstractScrollArea):
    """Its place is a row and an offset, so measuring other rows does not move what is shown."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Asking for the ones that Qt made would have PySide load dozens of classes.
        self.setViewport(QWidget())
        self.setVerticalScrollBar(QScrollBar())
        self.verticalScrollBar().setSingleStep(px(24))
        self.at_end = True
        self.top_row = self.offset = 0
        self._heights: list[int] = []
        self._tops = [0]
        self._arranging = False

    def measure(self, row: int) -> int:
        raise NotImplementedError

    def show_rows(self, placed: list[tuple[int, int, int]]) -> None:
        """Each is a row, its top in the viewport and its height."""
        raise NotImplementedError

    def set_count(self, count: int) -> None:
        self._heights = self._heights[:count] + [px(_GUESS)] * (count - len(self._heights))

    def scroll_to(self, row: int, offset: int = 0) -> None:
        self.at_end, self.top_row, self.offset = False, row, offset
        self.arrange()

    def scroll_to_end(self) -> None:
        self.at_end = True
        self.arrange()

    def reveal(self, row: int) -> None:
        height, room = self.measure(row), self.viewport().height() - px(_PADDING)
        top = self._tops[row] - self.verticalScrollBar().value()
        if top < 0 or height > room:
            self.scroll_to(row)
        elif top + px(_PADDING) + height > room:
            self.scroll_to(row, height + px(_PADDING) - room)

    def arrange(self) -> None:
        if self._arranging:
            return
        self._arranging = True
        try:
            self._arrange()
        finally:
            self._arranging = False
        self.moved.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._arranging:
            bar = self.verticalScrollBar()
            self.at_end = bar.value() == bar.maximum()
            self._stand_at(bar.value())
            self.arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def _stand_at(self, position: int) -> None:
        self.top_row = max(min(bisect_right(self._tops, position), len(self._heights)) - 1, 0)
        self.offset = position - self._tops[self.top_row]

    def _measure_from(self, row: int, step: int, distance: int) -> None:
        while 0 <= row < len(self._heights) and distance > 0:
            self._heights[row] = self.measure(row)
            distance -= self._heights[row]
            row += step

    def _arrange(self) -> None:
        count, room, padding = len(self._heights), self.viewport().height(), px(_PADDING)
        row = count if self.at_end else min(self.top_row, count)
        # A screen above is measured too, so that a turn of the wheel moves as far as it should.
        self._measure_from(row - 1, -1, 2 * room + max(-self.offset, 0))
        self._measure_from(row, 1, room + max(self.offset, 0) + px(_GUESS))
        self._tops = [0, *accumulate(self._heights)]
        last = max(self._tops[-1] + 2 * padding - room, 0)
        position = last if self.at_end else max(min(self._tops[row] + self.offset, last), 0)
        self.at_end = position == last
        self._stand_at(position)
        bar = self.verticalScrollBar()
        bar.setRange(0, last)
        bar.setPageStep(max(room - px(48), 1))
        bar.setValue(position)
        placed, row = [], max(self.top_row - 1, 0)
        while row < count and (top := self._tops[row] + padding - position) < room:
            placed.append((row, top, self._heights[row]))
            row += 1
        self.show_rows(placed)
