"""The solo page: the header, the story, and the line that it is played from."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from luckdesk.solo.oracle import LIKELIHOODS
from luckdesk.ui.kit.boxes import STRETCH, Grow, Hairline, column, row, set_margins
from luckdesk.ui.kit.keys import key_here
from luckdesk.ui.kit.speech import announce
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.shell import Shell
from luckdesk.ui.solo.column import Column
from luckdesk.ui.solo.controller import SoloController
from luckdesk.ui.solo.header import Header
from luckdesk.ui.solo.line import Line
from luckdesk.ui.solo.story_list import MEASURE
from luckdesk.ui.solo.strip import Strip
from luckdesk.views.story_line import BY_LUCK

if TYPE_CHECKING:
    from luckdesk.ui.solo.start import Start

_LOW = 440


class SoloPage(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.controller = controller = SoloController.of(shell)
        self.header, self.column = Header(controller), Column(controller)
        self.line = Line(controller, self)
        self.strip = Strip(controller)
        for widget in (self.line, self.strip):
            widget.setMaximumWidth(px(MEASURE))
        self._start: Start | None = None
        self._foot = row(STRETCH, Grow(column(self.strip, self.line), 1000), STRETCH, gap=0)
        self._page = column(self.header, Hairline(), Grow(self.column), self._foot, gap=0, on=self)
        self.setFocusProxy(self.line)
        self._store: object = None
        self._placed = False
        for place, likelihood in enumerate((*LIKELIHOODS, BY_LUCK), 1):
            key = QShortcut(QKeySequence(key_here(f"Alt+{place}")), self)
            key.activated.connect(partial(controller.set_likelihood, likelihood))
        self.line.climbed.connect(lambda: self.column.select(len(self.column.moments) - 1))
        self.line.paged.connect(self._turn_page)
        self.column.done.connect(self._back_to_line)
        self.column.arranged.connect(self._remember_view)
        controller.moment_wanted.connect(self.column.show_moment)
        controller.sending.waiting.connect(self.strip.refresh)
        shell.watch(self, self.refresh)

    def refresh(self) -> None:
        controller, before = self.controller, self.column.moments[-1:]
        another = self._store is not controller.desk.store
        self._store, self._placed = controller.desk.store, self._placed and not another
        self.header.refresh()
        self.strip.refresh()
        self.column.refresh()
        moments = self.column.moments
        if not moments:
            self._start = self._start or self._new_start()
            self._start.refresh()
        if self._start:
            self._start.setVisible(not moments)
        self.column.setVisible(bool(moments))
        if another:
            self.line.set_text(controller.bookmark.place.line, controller.bookmark.place.cursor)
            self._restore_view()
        elif moments and moments[-1:] != before:
            announce(self.line, str(self.column.beat(len(moments) - 1)))
        self.line.refresh()

    def resizeEvent(self, event: QEvent) -> None:
        low = self.height() < px(_LOW)
        self.header.set_compact(low)
        self.strip.setMaximumHeight(self.height() // 2)  # The line must stay in view.
        set_margins(self._foot, (24, 2, 24, 8) if low else (24, 8, 24, 24))

    def showEvent(self, event: QEvent) -> None:
        QTimer.singleShot(0, self, self._restore_view)

    def _new_start(self) -> "Start":
        from luckdesk.ui.solo.start import Start  # A story that has begun opens without it.

        start = Start(self.controller, self.line)
        self._page.insertWidget(self._page.indexOf(self.column), start, 1)
        return start

    def _restore_view(self) -> None:
        """Once the column has its size, since that decides where the story's end is."""
        if self._placed or not self.isVisible():
            return
        self._placed, place, story = True, self.controller.bookmark.place, self.column
        if (row := story.row_of(place.top)) >= 0:
            story.scroll_to(row, px(place.offset))
        else:
            story.scroll_to(len(story.moments))
        if (row := story.row_of(place.editing)) >= 0:
            story.open_editor(row, place.edit)

    def _remember_view(self) -> None:
        story = self.column
        if self._placed and self._store is self.controller.desk.store:
            row, offset = story.place
            top = "" if story.at_end else story.moments[row].key
            self.controller.bookmark.note(top=top, offset=round(offset * 100 / px(100)) * bool(top))

    def _turn_page(self, way: int) -> None:
        bar = self.column.verticalScrollBar()
        bar.setValue(bar.value() + way * bar.pageStep())

    def _back_to_line(self, typed: str) -> None:
        self.line.setFocus()
        if typed:
            self.line.insertPlainText(typed)
