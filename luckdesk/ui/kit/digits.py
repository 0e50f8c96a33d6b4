"""Numbers typed at a dialog while no field has the keyboard, which Qt would drop unseen."""

from collections.abc import Callable
from functools import partial
from string import digits

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from luckdesk.ui.kit.line_edit import is_typing


def is_digit(event: QKeyEvent) -> bool:
    return is_typing(event) and event.text() in digits


class StrayDigits(QObject):
    """Sends them to `field()`, if there is one."""

    def __init__(self, dialog: QDialog, field: Callable[[], QWidget | None]) -> None:
        super().__init__(dialog)
        self._dialog, self._field = dialog, field
        # Until the system activates the dialog, keys go to the window that it blocks. Only an
        # application's shortcuts hear those.
        self._early = [QShortcut(QKeySequence(digit), dialog) for digit in digits]
        for digit, shortcut in zip(digits, self._early, strict=True):
            shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
            shortcut.setAutoRepeat(False)  # It may be the key that opened the dialog.
            shortcut.activated.connect(partial(self._type, digit))
        dialog.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            for shortcut in self._early:
                shortcut.setEnabled(False)
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return is_digit(event) and self._type(event.text())
        return False

    def _type(self, digit: str) -> bool:
        focus = self._dialog.focusWidget()
        if not isinstance(focus, QLineEdit) and (field := self._field()):
            field.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(focus := self._dialog.focusWidget(), QLineEdit):
            focus.insert(digit)
        return isinstance(focus, QLineEdit)
