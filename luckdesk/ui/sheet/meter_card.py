"""A meter's card, with − and +, and its value and maximum to type over."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent

from luckdesk.core.sheet.parts import Meter
from luckdesk.core.words import tr
from luckdesk.ui.kit.boxes import STRETCH, Card, Grow, column, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.labels import Label, plain_tip
from luckdesk.ui.kit.meters import MeterView
from luckdesk.ui.kit.paint import text_width
from luckdesk.ui.kit.pips import floor_position
from luckdesk.ui.kit.theme import px
from luckdesk.ui.sheet.controller import SheetController
from luckdesk.ui.sheet.figure import FigureEdit

_NARROWEST_PIPS = 150


class MeterCard(Card):
    def __init__(self, controller: SheetController, meter: Meter) -> None:
        super().__init__()
        self._controller, self.meter = controller, meter
        self._measured_for: object = None
        self._wanted = self._least = 0
        self.setAccessibleName(meter.label)
        self.setFixedHeight(px(124))
        self.pips = MeterView()
        self.figure = FigureEdit(
            controller, meter.key, "stat" if meter.shape == "steps" else "meter"
        )
        self.suffix = FigureEdit(controller, meter.maximum_key, "body", "muted")
        self._floor = Label("", "small")
        self._caption = Label(
            "", "note", "muted", wrap=True, align="right" if meter.floor else "left"
        )
        self._heading = row(Label(meter.label, "section", meter.tone), STRETCH, gap=4)
        if self.figure.writable:
            self._add_button("minus", tr("Lower {label}", label=meter.label), -1)
            self._add_button("plus", tr("Raise {label}", label=meter.label), 1)
        self._heading.addStrut(px(28))
        reading = row(self.figure, -2, column(self.suffix, margins=(0, 10, 0, 0)), gap=0)
        middle = row(Grow(self.pips), reading)
        self._foot = row(self._floor, Grow(self._caption), gap=12 * bool(meter.floor))
        self._foot.addStrut(px(30))
        column(self._heading, STRETCH, middle, self._foot, gap=0, margins=(16, 12, 16, 5), on=self)

    def refresh(self, meter: Meter, spent: int) -> None:
        self.meter = meter
        self.pips.set_meter(meter, spent)
        marks = ", ".join(f"{n}: {mark}" for n, mark in enumerate(meter.marks, 1) if mark)
        self.pips.setToolTip(plain_tip(marks and f"{meter.marks_label or meter.label}\n{marks}"))
        self.figure.refresh(meter.figure)
        self.suffix.refresh(meter.suffix)
        self.suffix.setVisible(bool(meter.suffix))
        self._caption.setText(meter.caption)
        floored = 0 < meter.floor <= max(meter.value, meter.maximum)
        self._floor.say(tr("Floor {n}", n=meter.floor) if floored else "")
        self._measure()
        self._place_floor()

    def sizeHint(self) -> QSize:
        return QSize(self._wanted, px(124))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._least, px(124))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_floor()

    def _add_button(self, icon: str, name: str, by: int) -> None:
        button = Button(icon=icon, small=True, name=name)
        button.clicked.connect(lambda: self._controller.nudge(self.meter.key, by))
        self._heading.addWidget(button)

    def _measure(self) -> None:
        """Not for each new value, or − and + would move from under the pointer."""
        subject = self._controller.sheet.hero.id, self.meter.maximum
        if subject != self._measured_for:
            self._measured_for = subject
            pips, heading = self.pips.sizeHint().width(), self._heading.sizeHint().width()
            reading = self.figure.sizeHint().width() + self.suffix.sizeHint().width() + px(8)
            self._least = max(heading, min(pips, px(_NARROWEST_PIPS)) + reading) + px(34)
            caption = text_width(self.meter.caption, "note")
            self._wanted = max(heading, pips + reading, caption) + px(36)
            self.updateGeometry()

    def _place_floor(self) -> None:
        if self._floor.text():
            at = floor_position(self.meter, self.pips.width()) - self._floor.sizeHint().width() / 2
            self._foot.setContentsMargins(max(round(at), 0), 0, 0, 0)
