"""A Qt list view over plain items, whose subclass paints one kind of row."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from luckdesk.ui.kit.labels import plain_tip
from luckdesk.ui.kit.paint import draw_block, painting
from luckdesk.ui.kit.theme import px

PAGE = 20
Item = TypeVar("Item")
Index = QModelIndex | QPersistentModelIndex


class Spot(Struct, frozen=True):
    """A part of a row with a tooltip and, if it can be clicked, something to `run`."""

    rect: QRect  # From the row's corner.
    tip: str
    run: Callable[[], object] | None


class RowList(QListView, Generic[Item]):
    """Rows of one height. A screen reader hears `name_of` an item, then `describe`."""

    chosen = Signal(int)  # A person has gone to another row.
    moved = Signal(int, int)  # A row was dragged from one place to another, if `movable`.
    movable = False
    surface = ""  # With one it is opaque, and scrolling paints only what comes into view.

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: list[Item] = []
        self.hovered = -1
        self.spots: dict[int, list[Spot]] = {}  # Of each row, as it was last painted.
        self._painting, self._stale = (0, QPoint()), QRegion()
        self._lit: Spot | None = None
        self._pressed: tuple[QPoint, int, Spot | None] | None = None
        self._drop, self._going = -1, False
        # To tell the class of a widget that Qt has made, PySide loads every class of widget.
        self.setViewport(QWidget())
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def row_height(self) -> int:
        raise NotImplementedError

    def row_size(self, place: int) -> QSize:
        return QSize(0, self.row_height())

    def paint_row(self, painter: QPainter, rect: QRect, place: int) -> None:
        raise NotImplementedError

    def name_of(self, item: Item) -> str:
        return str(item)

    def describe(self, item: Item) -> str:
        return ""

    def spot(self, rect: QRect, tip: str, run: Callable[[], object] | None = None) -> bool:
        """For `paint_row`: mark out a part of the row. Returns whether the pointer is on it."""
        place, corner = self._painting
        self.spots[place].append(spot := Spot(rect.translated(-corner), tip, run))
        return place == self.hovered and self._lit is not None and self._lit.rect == spot.rect

    def show_rows(self, rows: Sequence[Item]) -> None:
        """A row that is equal to the one in its place is neither replaced nor painted again."""
        if len(rows) != len(self.rows):
            self._model.beginResetModel()
            self.rows, self.spots = list(rows), {}
            self._model.endResetModel()
        for place, (old, new) in enumerate(zip(self.rows, rows, strict=True)):
            if old != new:
                self.rows[place] = new
                self._model.dataChanged.emit(self.index(place), self.index(place))

    def show_first(self, items: Iterator[Item], count: int) -> None:
        """So many at once, and the rest a page at a time as the list is scrolled."""
        self._model.beginResetModel()
        self.rows, self.spots = list(islice(items, count)), {}
        self._model.rest = items if len(self.rows) == count else None
        self._model.endResetModel()

    def index(self, place: int) -> QModelIndex:
        return self._model.index(place)

    @property
    def place(self) -> int:
        return self.currentIndex().row()

    @property
    def current(self) -> Item | None:
        return self.rows[self.place] if self.place >= 0 else None

    def go_to(self, place: int) -> None:
        self._going = True
        self.setCurrentIndex(self.index(place))
        self._going = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._going and current.isValid() and previous.isValid():
            self.chosen.emit(current.row())

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        if self.uniformItemSizes():  # QListView would lay out and paint every row again.
            QAbstractItemView.dataChanged(self, first, last, roles)
        else:
            super().dataChanged(first, last, roles)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scheduleDelayedItemsLayout()  # Its size may decide how high a row is.
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        self._stale = QRegion(event.region())
        if self.surface:
            self.viewport().setAttribute(
                Qt.WidgetAttribute.WA_OpaquePaintEvent
            )  # Styling clears it.
            with painting(self.viewport()) as painter:
                draw_block(painter, event.rect(), self.surface)
        super().paintEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(QPoint(-1, -1))
        elif isinstance(event, QHelpEvent):
            spot = self._hover(event.pos())
            QToolTip.showText(event.globalPos(), plain_tip(spot.tip if spot else ""), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        spot = self._hover(point)
        if self.hovered >= 0 and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = point, self.hovered, spot
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a button are two clicks."""
        if (spot := self._hover(event.position().toPoint())) and spot.run:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._hover(point)
        if self._pressed and self.movable:
            far = (point - self._pressed[0]).manhattanLength() >= QApplication.startDragDistance()
            if far or self._drop >= 0:
                under = (point.y() + self.verticalOffset()) // self.row_height()
                self._drop = max(0, min(under, len(self.rows) - 1))
                self.scrollTo(self.index(self._drop))
                self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, -1
        spot = self._hover(event.position().toPoint())
        super().mouseReleaseEvent(event)
        if pressed and drop >= 0 and drop != pressed[1]:
            self.viewport().update()
            self.moved.emit(pressed[1], drop)
        elif pressed and spot and spot.run and pressed[2] and pressed[2].rect == spot.rect:
            spot.run()

    def _hover(self, point: QPoint) -> Spot | None:
        index = self.indexAt(point)
        within = point - self.visualRect(index).topLeft()
        spots = reversed(self.spots.get(index.row(), ()))  # What was painted last is on top.
        spot = next((spot for spot in spots if spot.rect.contains(within)), None)
        if (index.row(), spot and spot.rect) != (self.hovered, self._lit and self._lit.rect):
            self.update(self.index(self.hovered))
            self.update(index)
            self.hovered, self._lit = index.row(), spot
            shapes = Qt.CursorShape
            self.setCursor(shapes.PointingHandCursor if spot and spot.run else shapes.ArrowCursor)
        return spot

    def _paint(self, painter: QPainter, rect: QRect, place: int) -> None:
        if not self._stale.intersects(rect):  # Qt asks for every row between two stale ones.
            return
        self._painting, self.spots[place] = (place, rect.topLeft()), []
        painter.save()
        self.paint_row(painter, rect, place)
        if self._pressed and place == self._drop != self._pressed[1]:
            top = rect.y() if place < self._pressed[1] else rect.bottom() + 1 - px(2)
            draw_block(painter, QRect(rect.x(), top, rect.width(), px(2)), "text")
        painter.restore()


class _Model(QAbstractListModel):
    rest: Iterator[Any] | None = None

    def __init__(self, view: RowList[Any]) -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._view.rows)

    def canFetchMore(self, parent: Index | None = None) -> bool:
        return self.rest is not None

    def fetchMore(self, parent: Index | None = None) -> None:
        rows, more = self._view.rows, list(islice(self.rest or (), PAGE))
        self.rest = self.rest if len(more) == PAGE else None
        if more:
            self.beginInsertRows(QModelIndex(), len(rows), len(rows) + len(more) - 1)
            rows += more
            self.endInsertRows()

    def data(self, index: Index, role: int = 0) -> str | None:
        item = self._view.rows[index.row()]
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return self._view.describe(item)
        return self._view.name_of(item) if role == Qt.ItemDataRole.AccessibleTextRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: RowList[Any]) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.row_size(index.row())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._view._paint(painter, self._view.visualRect(index), index.row())
