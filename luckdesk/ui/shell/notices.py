"""The bar above the page that tells of a problem, and may offer to mend it."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6 import QtGui  # Naming a class loads it, and few launches have a notice.
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from luckdesk.core.words import tr, trn
from luckdesk.ui.kit.boxes import Card, Grow, clear, column, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.labels import Glyph, Label

_MOST_SHOWN = 2


class Notice(Struct, frozen=True):
    """A later notice with the same `key` takes its place."""

    key: str
    text: str
    problem: bool = False
    button: tuple[str, Callable[[], object]] | None = None


class NoticeBar(QWidget):
    def __init__(
        self, dismiss: Callable[[str], object], attempt: Callable[[Callable[[], object]], object]
    ) -> None:
        super().__init__()
        self._dismiss, self._attempt = dismiss, attempt
        self._layout = column(gap=4, margins=(0, 0, 0, 8), on=self)
        self.hide()

    def show_notices(self, notices: Sequence[Notice]) -> None:
        clear(self._layout)
        for notice in notices[-_MOST_SHOWN:]:
            self._layout.addWidget(card := self._card(notice))
            card.show()  # Now rather than when Qt comes to it, so that the bar does not flicker.
        if (waiting := len(notices) - _MOST_SHOWN) > 0:
            more = trn(
                "{n} earlier notice is waiting.", "{n} earlier notices are waiting.", waiting
            )
            self._layout.addWidget(Label(more, "note", "muted", align="center"))
        self.setVisible(bool(notices))
        self.setAccessibleName(notices[-1].text if notices else "")
        if notices and QtGui.QAccessible.isActive():
            alert = QtGui.QAccessibleEvent(self, QtGui.QAccessible.Event.Alert)
            QtGui.QAccessible.updateAccessibility(alert)

    def _card(self, notice: Notice) -> Card:
        card = Card("harmSoft", "harm") if notice.problem else Card()
        text = Label(notice.text, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        glyph = Glyph("warning", "harm") if notice.problem else Glyph("info")
        line = row(glyph, Grow(text), gap=10, margins=(14, 6, 6, 6), on=card)
        if notice.button:
            line.addWidget(Button(notice.button[0], lambda: self._press(notice), small=True))
        close = Button(kind="quiet", icon="cross", small=True, name=tr("Dismiss"))
        close.clicked.connect(lambda: self._dismiss(notice.key))
        line.addWidget(close)
        return card

    def _press(self, notice: Notice) -> None:
        self._dismiss(notice.key)
        if notice.button:
            self._attempt(notice.button[1])
