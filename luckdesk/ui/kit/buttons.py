"""Buttons, with their icons and key hints, and the segmented choice."""

from collections.abc import Callable, Mapping
from typing import Literal

from PySide6.QtCore import Property, QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QCheckBox,
    QPushButton,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from luckdesk.ui.kit.boxes import Card, discard, row
from luckdesk.ui.kit.focus import FocusRing
from luckdesk.ui.kit.icons import tinted_icon
from luckdesk.ui.kit.labels import Glyph, KeyHint, literal, restyle, set_tip
from luckdesk.ui.kit.paint import text_width
from luckdesk.ui.kit.theme import px

Kind = Literal["primary", "normal", "flat", "quiet"]

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_QT_ICON_GAP = 4
_ICON_TONES = {
    "luck": "luck",
    "die": "luck",
    "fate": "fateFill",
    "divine": "divine",
    "harm": "harm",
}


class Pressable(QPushButton):
    """Enter presses it, and a click leaves the focus where it was."""

    radius = 6

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAttribute(Qt.WidgetAttribute.WA_LayoutUsesWidgetRect)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        FocusRing(self, self.radius)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Button(Pressable):
    """`key` is only a hint. A button with just an icon needs a `name`, which is its tooltip too."""

    def __init__(
        self,
        text: str = "",
        on_click: Callable[[], object] | None = None,
        *,
        kind: Kind = "normal",
        icon: str = "",
        key: str = "",
        small: bool = False,
        name: str = "",
        drop_down: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.barred = ""
        self._icon, self._key, self._drop_down = icon, key, drop_down
        self._tail: QWidget | None = None  # The key hint or the arrow.
        self.setProperty("kind", kind)
        self.setProperty("small", small)
        self.setText(text)
        self.set_key(key)
        self.set_icon(icon)
        across = QSizePolicy.Policy.Minimum if text else QSizePolicy.Policy.Fixed
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)
        if name:
            self.setAccessibleName(name)
            set_tip(self, name)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def setText(self, text: str) -> None:
        super().setText(literal(text))
        self._place_tail()

    def text(self) -> str:
        return super().text().replace("&&", "&")

    @property
    def kind(self) -> str:
        return str(self.property("kind"))

    def set_kind(self, kind: Kind) -> None:
        restyle(self, "kind", kind)
        self._follow_state()

    def set_key(self, key: str) -> None:
        if self._tail and key == self._key:
            return
        self._key = key
        if self._tail:
            discard(self._tail)
        self._tail = KeyHint(key) if key else Glyph("chevron") if self._drop_down else None
        if self._tail:
            self._tail.setParent(self)
            restyle(self._tail, "filled", self._filled)
            self._tail.adjustSize()
            self._tail.show()
        if room := self._tail.width() + px(8 if key else 0) if self._tail else 0:
            self.setStyleSheet(f"Button {{ padding-right: {room}px; }}")
        elif self.styleSheet():
            self.setStyleSheet("")
        self._place_tail()

    def set_icon(self, icon: str) -> None:
        self._icon = icon
        quiet = self.barred or self.kind == "quiet"
        tone = "onLuck" if self._filled else "muted" if quiet else _ICON_TONES.get(icon, "muted")
        side, gap = (14, 6) if self.property("small") else (16, 8)
        after = px(gap) - _QT_ICON_GAP if self.text() else 0
        self.setIconSize(QSize(px(side) + after, px(side)))
        self.setIcon(tinted_icon(icon, tone, px(side), after))

    # As a form sets them.
    key = Property(str, lambda self: self._key, set_key)
    glyph = Property(str, lambda self: self._icon, set_icon)

    def set_barred(self, reason: str) -> None:
        """Dim the button and say why, but keep it in reach so that the reason can be had."""
        changed, self.barred = bool(reason) != bool(self.barred), reason
        set_tip(self, reason)
        if changed:
            restyle(self, "dimmed", bool(reason))
            self._follow_state()

    def sizeHint(self) -> QSize:
        height = px(28 if self.property("small") else 36)
        if not (self.text() or self._key):
            return QSize(height, height)
        return QSize(super().sizeHint().width() + 2 * self._padding, height)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.EnabledChange:
            self._follow_state()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_tail()

    @property
    def _filled(self) -> bool:
        return self.kind == "primary" and self.isEnabled() and not self.barred

    @property
    def _padding(self) -> int:
        return px(7 if self.property("small") else 11)

    def _follow_state(self) -> None:
        self.set_icon(self._icon)
        if self._tail:
            restyle(self._tail, "filled", self._filled)

    def _place_tail(self) -> None:
        """After the text, which the style sheet centres in what room is left."""
        if tail := self._tail:
            right = (self.width() + self.sizeHint().width()) // 2 - self._padding - 1
            tail.move(right - tail.width(), (self.height() - tail.height()) // 2)


class CheckBox(QCheckBox):
    def __init__(self, text: str = "", checked: bool = False) -> None:
        super().__init__(literal(text))
        self.setChecked(checked)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        _ring_unless_clicked(self, event)


class RadioButton(QRadioButton):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        _ring_unless_clicked(self, event)


def _ring_unless_clicked(button: QWidget, event: QFocusEvent) -> None:
    if event.reason() != Qt.FocusReason.MouseFocusReason:
        FocusRing(button, 4)


class Segmented(Card):
    """One of a few options, side by side. Tab reaches the chosen one and arrows move the choice."""

    changed = Signal(str)  # Only when a person chooses.

    def __init__(self, options: Mapping[str, str], name: str, value: str = "") -> None:
        super().__init__("window", "", 8)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.buttons = {key: _Segment(label) for key, label in options.items()}
        self._group = QButtonGroup(self)
        row(*self.buttons.values(), gap=0, margins=3, on=self)
        for button in self.buttons.values():
            self._group.addButton(button)
        self.set_value(value or next(iter(options)))
        self._group.buttonToggled.connect(self._toggled)

    def value(self) -> str:
        return next(key for key, button in self.buttons.items() if button.isChecked())

    def set_value(self, key: str) -> None:
        with QSignalBlocker(self._group):
            self.buttons[key].setChecked(True)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.buttons[self.value()].setFocus(event.reason())

    def _toggled(self, _button: QAbstractButton, chosen: bool) -> None:
        if chosen:
            self.changed.emit(self.value())


class _Segment(QPushButton):
    def __init__(self, label: str) -> None:
        super().__init__(literal(label))
        self._width = text_width(label, "strong")  # As when chosen, so that nothing moves.
        self.setCheckable(True)
        self.setAutoExclusive(True)  # Which a screen reader calls a radio button.
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self._width + px(28), px(30))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._width + px(8), px(30))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        _ring_unless_clicked(self, event)
