"""A list whose rows paint themselves, with the keys and the menu that both screens give theirs."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import (
    QListView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from luckdesk.ui.commands import Command
from luckdesk.ui.kit.labels import plain_tip
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell import Shell
from luckdesk.ui.table.party_model import Index


def bind_keys(
    shell: Shell,
    widget: QWidget,
    keys: Mapping[str, Callable[[], object]],
    *,
    focused: bool = False,
) -> None:
    """Keys that work while `widget` is shown, or only while it is `focused`.

    Several spellings of one key are set apart by spaces.
    """
    for spellings, run in keys.items():
        shortcut = QShortcut(widget)
        shortcut.setKeys([QKeySequence(spelling) for spelling in spellings.split()])
        if focused:
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(lambda run=run: shell.attempt(run))


def pop_up(
    shell: Shell, parent: QWidget, commands: Iterable[Command], at: QPoint | None = None
) -> None:
    """A menu at a place on the screen, or else under `parent`."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    shell.fill_menu(menu, commands)
    menu.popup(at or parent.mapToGlobal(QPoint(0, parent.height() + px(2))))


class PaintedList(QListView):
    def __init__(self, shell: Shell, name: str) -> None:
        super().__init__()
        self.shell = shell
        self.setAccessibleName(name)
        self.setItemDelegate(_Delegate(self))
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.verticalScrollBar().setSingleStep(px(20))
        self.setMouseTracking(True)

    def row_height(self, place: int) -> int:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRect, place: int) -> None:
        raise NotImplementedError

    def row_commands(self) -> list[Command]:
        """The current row's menu."""
        raise NotImplementedError

    def tip_at(self, point: QPoint) -> str:
        return ""

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(60))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        at = event.globalPos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            at = self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())
        elif not self.indexAt(event.pos()).isValid():
            return
        pop_up(self.shell, self, self.row_commands(), at)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self.tip_at(event.pos())), self)
            return True
        return super().viewportEvent(event)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: PaintedList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(80), self._view.row_height(index.row()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        self._view.paint_row(painter, option.rect, index.row())
        painter.restore()
