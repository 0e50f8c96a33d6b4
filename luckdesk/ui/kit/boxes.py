"""Containers: rows, columns, cards, hairlines and scrolling. Sizes are zoomed here."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from luckdesk.ui.kit.paint import draw_box, painting
from luckdesk.ui.kit.theme import color, px

# A number is a fixed gap, and STRETCH takes up the slack.
Part = QWidget | QLayout | int | None
Margins = int | tuple[int, int, int, int]

STRETCH = None


def row(*parts: Part, gap: int = 8, margins: Margins = 0, on: QWidget | None = None) -> QHBoxLayout:
    layout = QHBoxLayout(on) if on else QHBoxLayout()
    _fill(layout, parts, gap, margins)
    return layout


def column(
    *parts: Part, gap: int = 8, margins: Margins = 0, on: QWidget | None = None
) -> QVBoxLayout:
    layout = QVBoxLayout(on) if on else QVBoxLayout()
    _fill(layout, parts, gap, margins)
    return layout


def set_margins(layout: QLayout, margins: Margins) -> None:
    """Left, top, right and bottom, or one size for all."""
    left, top, right, bottom = (margins,) * 4 if isinstance(margins, int) else margins
    layout.setContentsMargins(px(left), px(top), px(right), px(bottom))


def clear(layout: QLayout) -> None:
    """Empty a layout, and delete what was in it."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def discard(widget: QWidget) -> None:
    """Delete a widget safely, even from within one of its own signals."""
    widget.hide()
    widget.deleteLater()


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margins: Margins) -> None:
    layout.setSpacing(px(gap))
    set_margins(layout, margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(px(part))
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


class Card(QWidget):
    """A rounded surface. Give it a layout with `column(..., margins=16, on=card)`."""

    def __init__(self, fill: str = "card", border: str = "line", radius: int = 10) -> None:
        super().__init__()
        self._fill, self._border, self._radius = fill, border, radius

    def set_colors(self, fill: str, border: str = "") -> None:
        self._fill, self._border = fill, border
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            draw_box(painter, self.rect(), self._fill, self._border, self._radius)


class Hairline(QWidget):
    def __init__(self, *, upright: bool = False) -> None:
        super().__init__()
        (self.setFixedWidth if upright else self.setFixedHeight)(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.fillRect(self.rect(), color("line"))


class Scroll(QScrollArea):
    """Scrolls `content` when it does not fit, on whatever surface lies behind."""

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self.content = content or QWidget()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self.content)
        self.content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)


class Flow(QLayout):
    """Widgets in a row that wraps. With `fill`, each line's widgets share its spare width."""

    def __init__(self, *widgets: QWidget, gap: int = 8, fill: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap, self._fill = px(gap), fill
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        lines = self._lines(width)
        return max(sum(_tallest(line) + self._gap for line in lines) - self._gap, 0)

    def sizeHint(self) -> QSize:
        line = self._shown()
        return QSize(max(self._width(line), 0), _tallest(line))

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        top = rect.y()
        for line in self._lines(rect.width()):
            spare = rect.width() - self._width(line)
            share = spare / len(line) if self._fill or spare < 0 else 0
            left, height = float(rect.x()), _tallest(line)
            for item, hint in line:
                right = left + hint.width() + share
                item.setGeometry(QRect(round(left), top, round(right) - round(left), height))
                left = right + self._gap
            top += height + self._gap

    def _shown(self) -> "_Line":
        return [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]

    def _width(self, line: "_Line") -> int:
        return sum(hint.width() + self._gap for _item, hint in line) - self._gap

    def _lines(self, width: int) -> "list[_Line]":
        shown = self._shown()
        lines = self._wrapped(shown, width, len(shown))
        if self._fill and len(lines) > 1:
            # One widget stretched across the last line looks like a mistake.
            even = self._wrapped(shown, width, -(-len(shown) // len(lines)))
            return even if len(even) == len(lines) else lines
        return lines

    def _wrapped(self, shown: "_Line", width: int, most: int) -> "list[_Line]":
        lines: list[_Line] = []
        for placed in shown:
            if lines and len(lines[-1]) < most and self._width([*lines[-1], placed]) <= width:
                lines[-1].append(placed)
            else:
                lines.append([placed])
        return lines


_Line = list[tuple[QLayoutItem, QSize]]


def _tallest(line: _Line) -> int:
    return max((hint.height() for _item, hint in line), default=0)
