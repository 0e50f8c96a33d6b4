"""The luck that can still be spent on a character's last roll: a button and a key for each way."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from luckdesk.core.words import tr
from luckdesk.desk import Desk, spending
from luckdesk.desk.actions import Done
from luckdesk.desk.spending import Offer
from luckdesk.ui.dialogs.check.die_field import DieField
from luckdesk.ui.kit.boxes import column, discard
from luckdesk.ui.kit.buttons import ENTER_KEYS, Button
from luckdesk.ui.kit.dialog import Dialog
from luckdesk.ui.kit.flow import Flow
from luckdesk.ui.kit.labels import set_tip
from luckdesk.ui.kit.line_edit import LineEdit
from luckdesk.ui.kit.paint import elided
from luckdesk.ui.kit.theme import px
from luckdesk.views.offers import keyed, points_for, throw_for, varies


class _Points(LineEdit):
    entered = Signal()

    def __init__(self, *, small: bool) -> None:
        super().__init__(tr("Other points"), placeholder=tr("Or points"), small=small)
        set_tip(self, tr("Type another number of points, then Enter or an offer's key."))

    def sizeHint(self) -> QSize:
        return QSize(px(86), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def holds_undo(self) -> bool:
        return bool(self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.text().strip():
            self.entered.emit()
        elif event.text().isalpha():
            event.ignore()  # It may be an offer's key.
        else:
            super().keyPressEvent(event)


class OfferBar(QWidget):
    """Those who rolled `by_hand` are asked for the die of a spend too."""

    taken = Signal(Done)

    def __init__(self, dialog: Dialog, desk: Desk, *, small: bool = False) -> None:
        super().__init__(dialog)
        self._dialog, self._desk, self._small = dialog, desk, small
        self.by_hand = False
        self.offers: dict[str, Offer] = {}
        self.buttons: dict[str, Button] = {}
        self.points, self.die = _Points(small=small), DieField(large=not small)
        self._line = Flow()
        column(self._line, self.die, margins=(0, 0, 0, 6 * small), on=self)
        self.points.entered.connect(self._take_typed)
        self.die.entered.connect(self._take_rolled)
        self.hide()

    def offer(self, roller: str, entry: str, *, only_turning: bool = False) -> None:
        """Show what is open on that entry, if it is still their last roll."""
        open_ = spending.offers_on(self._desk, roller, entry)
        self._owned = spending.last_roll(self._desk, roller) if open_ else None
        self.offers = keyed([each for each in open_ if each.turns or not only_turning], roller)
        for button in self.buttons.values():
            self._line.removeWidget(button)
            discard(button)
        self._line.removeWidget(self.points)
        self.buttons = {key: self._button(key, offer) for key, offer in self.offers.items()}
        for widget in (*self.buttons.values(), self.points):
            self._line.addWidget(widget)
        self.points.clear()
        self.points.setVisible(any(map(varies, self.offers.values())))
        self.die.hide()
        self.setVisible(bool(self.offers))

    @property
    def number_field(self) -> QWidget | None:
        return next((each for each in (self.die, self.points) if each.isVisible()), None)

    @property
    def spoken(self) -> str:
        return " ".join(f"{key}: {offer.label}." for key, offer in self.offers.items())

    def press(self, letter: str) -> bool:
        """Whether that was an offer's key. Y, as at any question, takes one that could turn it."""
        if letter == "Y":
            letter = next((key for key, offer in self.offers.items() if offer.turns), "")
        if offer := self.offers.get(letter):
            self._dialog.attempt(partial(self._choose, offer))
        return bool(offer)

    def _button(self, key: str, offer: Offer) -> Button:
        label, icon = elided(offer.label, "control", px(440)), "luck" * offer.turns
        return Button(label, partial(self.press, key), icon=icon, key=key, small=self._small)

    def _choose(self, offer: Offer) -> None:
        self._chosen = offer, points_for(offer, self.points.text())
        if self.by_hand and (throw := throw_for(*self._chosen)):
            self.die.clear()
            self.die.ask_for(throw)
            self.die.show()
            self.die.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._take()

    def _take_typed(self) -> None:
        self.press(next(key for key, offer in self.offers.items() if varies(offer)))

    def _take_rolled(self) -> None:
        if not self._dialog.attempt(partial(self._take, re.findall(r"[^\s,;]+", self.die.text()))):
            self.die.refuse()

    def _take(self, rolled: Sequence[str] = ()) -> None:
        assert self._owned
        self.taken.emit(spending.take(self._desk, self._owned, *self._chosen, rolled))
