"""The one line that the story is played from, with a list of what it understands."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from luckdesk.core.rules.play import Question, Throw
from luckdesk.core.words import tr
from luckdesk.ui.kit.found import FoundList
from luckdesk.ui.kit.speech import announce
from luckdesk.ui.kit.theme import px
from luckdesk.ui.solo.controller import SoloController
from luckdesk.ui.solo.writing import Writing

_MOST_ROWS = 8
_MOVING = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.FocusIn, QEvent.Type.FocusOut)


class Line(Writing):
    climbed = Signal()  # Up was pressed with nowhere to go.
    paged = Signal(int)

    def __init__(self, controller: SoloController, page: QWidget) -> None:
        hint = tr("Write what happens, or end with ? to ask the oracle")
        super().__init__(tr("Story line"), hint, most_lines=5)
        self.setAccessibleDescription(hint)
        self._controller = controller
        self.found = FoundList(tr("Checks, prompts and tables"), self)
        self.found.setParent(page)
        self.found.setProperty("boxed", True)
        self.found.hide()
        self.found.clicked.connect(lambda: self._enter(False))
        self.found.selectionModel().currentChanged.connect(
            lambda: announce(self, str(self.found.current or ""))
        )
        self.entered.connect(self._enter)
        self.escaped.connect(self._escape)
        self.textChanged.connect(self.refresh)
        self.cursorPositionChanged.connect(self._remember)
        controller.line_used.connect(self._used)
        controller.choices_changed.connect(self.refresh)
        controller.tables_changed.connect(self.refresh)

    def refresh(self) -> None:
        text = self.toPlainText()
        readings = self._controller.read(text)
        self._remember()
        rolling = self._controller.sending.rolling
        listed = text.startswith("/") or (not rolling and bool(readings[0].text))
        self.set_hint(tr("Enter") if listed or rolling else readings[0].title)
        self.found.offer(readings if listed else [])
        self._float_list()

    def event(self, event: QEvent) -> bool:
        if event.type() in _MOVING:
            self._float_list()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, before = event.key(), self.textCursor().position()
        rolling, letter = self._controller.sending.rolling, event.text().upper()
        asking = rolling and isinstance(rolling.needs, Question)
        if asking and letter in ("Y", "N") and not self.toPlainText():
            self._controller.sending.answer(letter == "Y")
            return
        if key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.paged.emit(-1 if key == Qt.Key.Key_PageUp else 1)
            return
        super().keyPressEvent(event)
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if key == Qt.Key.Key_Up and plain and self.textCursor().position() == before:
            self.climbed.emit()

    def _float_list(self) -> None:
        found, step = self.found, self.found.row_height()
        rows = max(1, min(len(found.rows), _MOST_ROWS, (self.y() - px(24)) // step))
        height = rows * step + 2 * (px(4) + 1)
        found.setGeometry(self.x(), self.y() - height - px(6), self.width(), height)
        found.setVisible(bool(found.rows) and self.hasFocus())
        found.raise_()

    def _remember(self) -> None:
        self._controller.bookmark.note(line=self.toPlainText(), cursor=self.textCursor().position())

    def _enter(self, as_prose: bool) -> None:
        controller, text = self._controller, self.toPlainText()
        rolling = controller.sending.rolling
        if rolling and isinstance(rolling.needs, Throw) and not any(map(str.isalpha, text)):
            if controller.sending.enter_dice(text):
                self._used()
        elif not text.strip():
            if controller.situation.on_enter:
                controller.choose(0)
        elif as_prose:
            controller.use_line(controller.grammar.prose(text).choose)
        elif chosen := self.found.current:
            controller.bookmark.note(last=chosen.title)
            controller.use_line(chosen.choose)
            self.selectAll()  # If it is refused or called off, the next thing typed replaces it.
        else:
            controller.use_line(controller.read(text)[0].choose)

    def _escape(self) -> None:
        if self.found.rows:
            self.selectAll()
            self.textCursor().removeSelectedText()  # Unlike `clear`, this can be undone.
        else:
            self._controller.sending.finish()
            self._controller.show_recap(False)

    def _used(self) -> None:
        self.set_text("")
        self._controller.bookmark.save()  # Or a kill just now would bring the line back.
