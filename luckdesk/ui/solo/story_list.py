"""The story as a Qt view, in which only the rows near those in view are ever measured."""

from msgspec.structs import replace
from PySide6.QtCore import QAbstractListModel, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from luckdesk.core.words import tr
from luckdesk.desk.story_index import Moment
from luckdesk.ui.kit.icons import draw_icon
from luckdesk.ui.kit.paint import draw_box
from luckdesk.ui.kit.rows import Index
from luckdesk.ui.kit.theme import font, px
from luckdesk.ui.solo.controller import SoloController
from luckdesk.ui.solo.setting import MARGINS, card, plain
from luckdesk.views.story import Beat, icon_of
from luckdesk.views.story_folds import beat_at

MEASURE = 688
_MOST_UNASKED = 5  # Lines of arithmetic.
_LOWEST, _HEADROOM, _MOST_KEPT = 26, 12, 400


class StoryList(QTableView):
    """Its place is a row and an offset, so measuring other rows does not move what is shown."""

    arranged = Signal()

    def __init__(self, controller: SoloController) -> None:
        super().__init__()
        self.controller = controller
        self.moments: list[Moment] = []
        self.at_end, self.undoable = True, False
        self.opened: set[str] = set()  # Keys.
        self._beats: dict[int, Beat] = {}
        self.fixed_heights: dict[int, int] = {}
        self._documents: dict[tuple[str, int], QTextDocument] = {}
        self._arranging = False
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(tr("The story"))
        self.setShowGrid(False)
        self.setStyleSheet("QTableView::item { background: transparent; }")
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(px(48))
        self.verticalScrollBar().setSingleStep(px(24))

    @property
    def place(self) -> tuple[int, int]:
        """The first row in view, and how much of it is above."""
        row = max(self.rowAt(0), 0)
        return row, -self.rowViewportPosition(row)

    def row_of(self, key: str) -> int:
        return next((row for row, each in enumerate(self.moments) if each.key == key), -1)

    def beat(self, row: int) -> Beat:
        moment = self.moments[row]
        if row not in self._beats:
            self._beats[row] = beat_at(self._index, moment) or Beat("aside", "")
        return self._beats[row]

    def frame(self, row: int) -> QRect:
        """As wide as the line below, whether or not there is a scroll bar."""
        width = min(px(MEASURE), self.width() - px(48))
        left = (self.width() - width) // 2
        return QRect(left, self.rowViewportPosition(row), width, self.rowHeight(row))

    def show_moments(self, moments: list[Moment]) -> None:
        place, current = self.place, self.currentIndex().row()
        self._arranging = True
        self._model.beginResetModel()
        self.moments, self._beats, self._index = moments, {}, self.controller.index
        self._model.endResetModel()
        self._arranging = False
        self.setCurrentIndex(self._model.index(min(current, len(moments) - 1)))
        self.arrange(*place)

    def scroll_to(self, row: int, offset: int = 0) -> None:
        self.at_end = False
        self.arrange(row, offset)

    def go_to(self, row: int) -> None:
        row = max(0, min(row, len(self.moments) - 1))
        self.setCurrentIndex(self._model.index(row))
        below = self._height(row) - self.viewport().height()
        if self.rowViewportPosition(row) < 0 or below > 0:
            self.scroll_to(row)
        elif self.rowViewportPosition(row) + below > 0:
            self.scroll_to(row, below)

    def arrange(self, row: int | None = None, offset: int = 0) -> None:
        if self._arranging:
            return
        self._arranging = True
        row, offset = self.place if row is None else (row, offset)
        count, bar = len(self.moments), self.verticalScrollBar()
        row, reach = count if self.at_end else row, self.viewport().height() // px(_LOWEST) + 2
        for near in range(max(min(row, count) - reach, 0), min(row + reach, count)):
            self.setRowHeight(near, self._height(near))
        self.updateGeometries()
        top = self.verticalHeader().sectionPosition(row) + offset
        bar.setValue(top if row < count else bar.maximum())
        self.at_end, self._arranging = bar.value() == bar.maximum(), False
        self.viewport().update()
        self.arranged.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if not self._arranging:
            self.at_end = self.verticalScrollBar().value() == self.verticalScrollBar().maximum()
            self.arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        place, arranging, self._arranging = self.place, self._arranging, True
        super().resizeEvent(event)
        self._arranging = arranging
        self.arrange(*place)

    def is_open(self, row: int) -> bool:
        """What has just been rolled shows its arithmetic, and anything else when asked to."""
        moment = self.moments[row]
        return moment.key in self.opened or (self.has_undo(row) and not moment.inner)

    def has_undo(self, row: int) -> bool:
        return self.undoable and row == len(self.moments) - 1 and self.beat(row).form == "result"

    def paint_row(self, painter: QPainter, row: int) -> None:
        look, frame, moment = self._look(row), self.frame(row), self.moments[row]
        left, top, _, _ = map(px, MARGINS[look])
        frame.setTop(frame.top() + px(_HEADROOM) * (not row))
        painter.save()
        painter.setOpacity(0.65 if moment.rewound and not moment.inner else 1)
        if look == "card":
            fill, border = ("card", "line") if self.has_undo(row) else ("window", "")
            draw_box(painter, frame.adjusted(0, px(4), 0, -px(6)), fill, border, 10)
        if left:
            fold = "chevron" if self.is_open(row) else "arrow"
            icon, side = fold if moment.inner else icon_of(moment.entry), px(14)
            y = frame.y() + top + px(8 if moment.inner else 4)
            if look == "card":
                side, y = px(17), frame.center().y() - px(17) // 2
            place = QRectF(frame.x() + (left - side) // 2 - px(4) * (look != "card"), y, side, side)
            draw_icon(painter, place, icon, "luck" if icon == "luck" else "muted")
        if self.hasFocus() and row == self.currentIndex().row():
            ring = frame.adjusted(-px(8), max(top - px(4), 0) * (look != "card") + 1, px(8), -1)
            draw_box(painter, ring, border="text", radius=10, thickness=px(2))
        painter.translate(frame.x() + left, frame.y() + top)
        self._document(row).drawContents(painter)
        painter.restore()

    def _look(self, row: int) -> str:
        form = self.beat(row).form
        if form in ("result", "aside"):
            return "card" if form == "result" and self.is_open(row) else "line"
        return form

    def _height(self, row: int) -> int:
        _, top, _, bottom = MARGINS[self._look(row)]
        text = round(self._document(row).size().height())
        return self.fixed_heights.get(row) or text + px(top + bottom + _HEADROOM * (not row))

    def _document(self, row: int) -> QTextDocument:
        look, moment = self._look(row), self.moments[row]
        left, _, right, _ = MARGINS[look]
        width = self.frame(row).width() - px(left + right)
        hero, beat = self.controller.shell.find_character(moment.owner), self.beat(row)
        if look == "card":
            if moment.key not in self.opened and len(beat.details) > _MOST_UNASKED:
                beat = replace(beat, details=("…", *beat.details[1 - _MOST_UNASKED :]))
            key = card(beat, hero, width, undo=self.has_undo(row) and width > px(450)), width
        else:
            key = plain(beat, hero, opened=self.is_open(row)), width
        if key not in self._documents:
            if len(self._documents) > _MOST_KEPT:
                self._documents.clear()
            self._documents[key] = document = QTextDocument()
            (body := font("body")).setFeature(QFont.Tag("lnum"), 1)  # For the headings' figures.
            document.setDefaultFont(body)
            document.setDocumentMargin(0)
            document.setHtml(key[0])
            document.setTextWidth(width)
        return self._documents[key]


class _Model(QAbstractListModel):
    def __init__(self, view: StoryList) -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._view.moments)

    def data(self, index: Index, role: int = 0) -> str | None:
        spoken = role == Qt.ItemDataRole.AccessibleTextRole
        return str(self._view.beat(index.row())) if spoken else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: StoryList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.row() not in self._view.fixed_heights:
            self._view.paint_row(painter, index.row())
