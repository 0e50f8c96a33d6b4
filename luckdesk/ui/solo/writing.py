"""The box that the story is typed in, which grows with its text."""

from math import ceil

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QSizePolicy

from luckdesk.ui.kit.buttons import ENTER_KEYS
from luckdesk.ui.kit.inputs import TextBox
from luckdesk.ui.kit.labels import KeyHint
from luckdesk.ui.kit.paint import key_width
from luckdesk.ui.kit.theme import font, metrics, px


class Writing(TextBox):
    """Enter hands the text over, and Shift+Enter starts a paragraph."""

    entered = Signal(bool)  # Whether Ctrl was held.
    escaped = Signal()
    grown = Signal()

    def __init__(self, name: str, placeholder: str = "", *, most_lines: int) -> None:
        super().__init__(name, placeholder=placeholder)
        self._most_lines = most_lines
        self._hint = KeyHint("")
        self._hint.setParent(self)
        self.setFont(font("story"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(px(4))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._shown_lines = 1

    def set_text(self, text: str, cursor: int | None = None) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)
        if cursor is not None and 0 <= cursor < self.textCursor().position():
            place = self.textCursor()
            place.setPosition(cursor)
            self.setTextCursor(place)

    def set_hint(self, key: str) -> None:
        """A key hint at the end of the last line."""
        self._hint.setText(key)
        self._hint.setFixedWidth(key_width(key))
        self._place_hint()

    def sizeHint(self) -> QSize:
        line = ceil(metrics("story").lineSpacing())
        return QSize(px(240), px(25) + line * self._shown_lines)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(80), self.sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held = event.modifiers()
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif held & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif not event.isAutoRepeat():
            self.entered.emit(bool(held & Qt.KeyboardModifier.ControlModifier))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_hint()

    def _place_hint(self) -> None:
        margin = self._hint.width() + px(8)
        self._hint.move(self.width() - margin - px(6), self.height() - px(31))
        if self.viewportMargins().right() != margin:
            self.setViewportMargins(px(2), px(2), margin, 0)

    def _fit(self) -> None:
        # A plain text document gives its height in lines.
        lines = max(1, min(int(self.document().size().height()), self._most_lines))
        if lines != self._shown_lines:
            self._shown_lines = lines
            self.updateGeometry()
            self.grown.emit()
