"""The frame of every dialog."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from luckdesk.core.errors import LuckdeskError
from luckdesk.core.words import tr
from luckdesk.ui.kit.boxes import STRETCH, Grow, Scroll, column, row
from luckdesk.ui.kit.buttons import Button, Kind
from luckdesk.ui.kit.focus import tab_onward, tab_order
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.theme import px

LARGEST = (1024, 540)
_TITLE_BAR = 40


class Dialog(QDialog):
    """A title, a `body` that scrolls if it must, then `pinned`, an error line and the buttons.

    It is as tall as its content, or as `height`, within the screen and 1024×540 at 100%.
    Show it with `open()`; it deletes itself when closed.
    """

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        subtitle: str = "",
        *,
        width: int = 624,
        height: int = 0,
    ) -> None:
        super().__init__(parent)
        self._wanted = QSize(px(width), px(height))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.title = Label("", "heading", elide=True)
        self.subtitle = Label("", "note", "muted", elide=True)
        self.error = Label("", "control", "harm", wrap=True)
        self.scroller = Scroll()
        self.scroller.setMinimumHeight(1)  # Qt's own least height would squeeze what is pinned.
        self.corner = row()
        self.body = column(gap=12, margins=(24, 6, 24, 6), on=self.scroller.content)
        self.pinned = column(gap=12)
        self.footer = row(STRETCH)
        titles = column(self.title, self.subtitle, gap=2)
        heading = row(Grow(titles), self.corner, margins=(24, 18, 24, 10), gap=16)
        foot = column(self.pinned, self.error, self.footer, gap=12, margins=(24, 10, 24, 20))
        frame = column(heading, Grow(self.scroller), foot, gap=0, on=self)
        frame.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.error.hide()
        self.set_title(title, subtitle)
        for growing in (self, self.scroller.content):
            growing.installEventFilter(self)

    def set_title(self, title: str, subtitle: str = "") -> None:
        self.setWindowTitle(title)
        self.title.setText(title)
        self.subtitle.say(subtitle)

    def add_button(
        self,
        text: str,
        on_click: Callable[[], object],
        *,
        kind: Kind = "normal",
        icon: str = "",
        key: str = "",
        left: bool = False,
    ) -> Button:
        """Add to the footer, left to right. Enter presses the primary button."""
        primary = kind == "primary"
        button = Button(text, on_click, kind=kind, icon=icon, key=key or tr("Enter") * primary)
        if left:
            items = map(self.footer.itemAt, range(self.footer.count()))
            gap = next((i for i, item in enumerate(items) if item and item.spacerItem()), 0)
            self.footer.insertWidget(gap, button)
        else:
            self.footer.addWidget(button)
        button.setDefault(primary)
        if self.isVisible():
            button.show()
        return button

    def add_cancel(self, text: str = "") -> Button:
        return self.add_button(text or tr("Cancel"), self.reject, key=tr("Esc"))

    def show_error(self, sentence: str) -> None:
        """Say what is wrong above the buttons; with "", stop saying it."""
        self.error.say(sentence)

    def attempt(self, change: Callable[[], object]) -> bool:
        """Run `change`. If it is refused or cannot be saved, say why and return False."""
        try:
            change()
        except LuckdeskError as problem:
            self.show_error(str(problem))
            return False
        self.show_error("")
        return True

    def submit(self, change: Callable[[], object]) -> None:
        """As `attempt`, and close if it is done."""
        if self.attempt(change):
            self.accept()

    def sizeHint(self) -> QSize:
        screen = self.screen().availableGeometry()
        largest = QSize(*map(px, LARGEST)).boundedTo(screen.size() - QSize(0, _TITLE_BAR))
        frame = self.layout()
        assert frame
        least = max(self.body.totalMinimumSize().width(), frame.totalMinimumSize().width())
        width = min(max(self._wanted.width(), least), largest.width())
        around = _height(frame, width) - self.scroller.sizeHint().height()
        height = self._wanted.height() or around + _height(self.body, width)
        return QSize(width, min(height, largest.height()))

    def setVisible(self, visible: bool) -> None:
        if visible and not self.isVisible():
            self.ensurePolished()
            self.resize(self.sizeHint())
            self.setMinimumSize(self.size().boundedTo(QSize(px(320), px(200))))
            if not self.focusWidget() and (stops := tab_order(self)):
                self._focus_unasked(stops[0])
        super().setVisible(visible)

    def done(self, result: int) -> None:
        """Hand the keyboard back, which nothing else does where there is no window manager."""
        parent = self.parentWidget() if self.isActiveWindow() else None
        super().done(result)
        if parent and parent.isVisible():
            parent.activateWindow()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_onward(self, forward)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._grow()
        return False

    def _focus_unasked(self, first: QWidget) -> None:
        """Start in the first field or, where buttons come first, on the one that Enter presses."""
        main = (button for button in self.findChildren(Button) if button.isDefault())
        target = next(main, first) if isinstance(first, Button) else first
        target.setFocus(Qt.FocusReason.TabFocusReason)

    def _grow(self) -> None:
        if not self.isVisible() or (size := self.size().expandedTo(self.sizeHint())) == self.size():
            return
        self.resize(size)
        # It grows down and to the right, which could take the buttons off the screen.
        frame, screen = self.frameGeometry(), self.screen().availableGeometry()
        over = frame.bottomRight() - screen.bottomRight()
        if over.x() > 0 or over.y() > 0:
            self.move(
                max(screen.x(), frame.x() - max(over.x(), 0)),
                max(screen.y(), frame.y() - max(over.y(), 0)),
            )


def _height(layout: QLayout, width: int) -> int:
    if layout.hasHeightForWidth():
        return layout.totalHeightForWidth(width)
    return layout.totalSizeHint().height()
