"""The list of what `/` has found."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from luckdesk.core.words import tr
from luckdesk.ui.kit.paint import draw_selection, draw_text
from luckdesk.ui.kit.theme import px
from luckdesk.ui.solo.offers import Match

_ROW, _MOST_ROWS = 32, 8
Index = QModelIndex | QPersistentModelIndex


class Found(QListWidget):
    """Floats above the line, which keeps the keyboard."""

    def __init__(self, page: QWidget, line: QWidget) -> None:
        super().__init__(page)
        self._line = line
        self.setAccessibleName(tr("Checks, prompts and tables"))
        self.setProperty("boxed", True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Row(self))
        self.hide()

    def offer(self, found: list[Match]) -> None:
        self.clear()
        for place, match in enumerate(found):
            self.addItem(match.label)
            self.item(place).setData(Qt.ItemDataRole.AccessibleDescriptionRole, match.offer.group)
        self.setCurrentRow(0)
        self.follow()
        self.setVisible(bool(found))
        self.raise_()

    def follow(self) -> None:
        line = self._line.geometry()
        rows = max(1, min(self.count(), _MOST_ROWS, (line.top() - px(24)) // px(_ROW)))
        height = rows * px(_ROW) + 2 * (px(4) + 1)
        self.setGeometry(line.left(), line.top() - height - px(6), line.width(), height)


class _Row(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(80), px(_ROW))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        if chosen:
            draw_selection(painter, option.rect)
        line = option.rect.adjusted(px(12), 0, -px(12), 0)
        group = index.data(Qt.ItemDataRole.AccessibleDescriptionRole) or ""
        end = line.adjusted(2 * line.width() // 3, 0, 0, 0)
        taken = draw_text(painter, end, group, "note", "muted", "right", beside="body")
        label = line.adjusted(0, 0, -taken - px(12), 0)
        draw_text(painter, label, index.data(), "strong" if chosen else "body")
