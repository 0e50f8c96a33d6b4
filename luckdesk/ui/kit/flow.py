"""Layouts that wrap, so that a narrow or zoomed window clips nothing."""

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from luckdesk.ui.kit.theme import px


class _Placed(Struct):
    item: QLayoutItem
    hint: QSize
    least: int


class Flow(QLayout):
    """A row that shrinks, then wraps. With `fill`, each line's widgets share its spare width."""

    def __init__(self, *widgets: QWidget, gap: int = 8, fill: bool = False) -> None:
        self._measured: list[_Placed] | None = None
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = self._line_gap = px(gap)
        self._fill = fill
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._measured = None
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._measured = None
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        lines = self._lines(width)
        return max(sum(_tallest(line) + self._line_gap for line in lines) - self._line_gap, 0)

    def sizeHint(self) -> QSize:
        line = self._shown()
        gaps = self._gap * max(len(line) - 1, 0)
        return QSize(sum(placed.hint.width() for placed in line) + gaps, _tallest(line))

    def minimumSize(self) -> QSize:
        line = self._shown()
        return QSize(max((placed.least for placed in line), default=0), _tallest(line))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        top = rect.y()
        for line in self._lines(rect.width()):
            left, height = float(rect.x()), _tallest(line)
            for placed, width in zip(line, self._widths(line, rect.width()), strict=True):
                place = QRect(round(left), top, round(left + width) - round(left), height)
                placed.item.setGeometry(place)
                left += width + self._gap
            top += height + self._line_gap

    def _shown(self) -> list[_Placed]:
        if self._measured is None:
            shown = (item for item in self._items if not item.isEmpty())
            self._measured = [_Placed(it, it.sizeHint(), it.minimumSize().width()) for it in shown]
        return self._measured

    def _widths(self, line: list[_Placed], room: int) -> list[float]:
        spare = room - sum(placed.hint.width() + self._gap for placed in line) + self._gap
        if spare >= 0:
            return [placed.hint.width() + self._fill * spare / len(line) for placed in line]
        gives = [max(placed.hint.width() - placed.least, 1) for placed in line]
        return [
            placed.hint.width() + spare * give / sum(gives)
            for placed, give in zip(line, gives, strict=True)
        ]

    def _lines(self, room: int) -> list[list[_Placed]]:
        shown = self._shown()
        lines = self._wrapped(shown, room, len(shown))
        if self._fill and len(lines) > 1:
            # One widget stretched across the last line looks like a mistake.
            even = self._wrapped(shown, room, -(-len(shown) // len(lines)))
            return even if len(even) == len(lines) else lines
        return lines

    def _wrapped(self, shown: list[_Placed], room: int, most: int) -> list[list[_Placed]]:
        lines: list[list[_Placed]] = []
        used = 0
        for placed in shown:
            if not lines or len(lines[-1]) == most or used + placed.least > room:
                lines.append([])
                used = 0
            lines[-1].append(placed)
            used += placed.least + self._gap
        return lines


class Grid(Flow):
    """Equal columns, as many as are at least `narrowest` wide."""

    def __init__(
        self, *widgets: QWidget, gap: int = 12, line_gap: int = 12, narrowest: int = 180
    ) -> None:
        super().__init__(*widgets, gap=gap)
        self._line_gap, self._narrowest = px(line_gap), px(narrowest)

    def _across(self, room: int) -> int:
        return max((room + self._gap) // (self._narrowest + self._gap), 1)

    def _widths(self, line: list[_Placed], room: int) -> list[float]:
        return [(room + self._gap) / self._across(room) - self._gap] * len(line)

    def _lines(self, room: int) -> list[list[_Placed]]:
        shown, across = self._shown(), self._across(room)
        width = round(self._widths(shown[:1], room)[0]) if shown else 0
        for placed in shown:
            if placed.item.hasHeightForWidth():
                placed.hint.setHeight(placed.item.heightForWidth(width))
        return [shown[start : start + across] for start in range(0, len(shown), across)]


def _tallest(line: list[_Placed]) -> int:
    return max((placed.hint.height() for placed in line), default=0)
