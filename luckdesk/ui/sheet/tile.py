"""An ability score: a click rolls it, and its pencil or a digit types over it."""

from functools import cached_property

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from luckdesk.core.sheet.parts import Tile
from luckdesk.core.words import dotted, tr
from luckdesk.ui.kit.boxes import STRETCH, column, row
from luckdesk.ui.kit.buttons import Button, Pressable
from luckdesk.ui.kit.labels import Glyph, Label, plain_tip
from luckdesk.ui.kit.line_edit import is_typing
from luckdesk.ui.kit.theme import px
from luckdesk.ui.sheet.controller import SheetController
from luckdesk.ui.sheet.figure import FigureEdit

_ATTENTION = (QEvent.Type.Enter, QEvent.Type.Leave, QEvent.Type.FocusIn, QEvent.Type.FocusOut)


class TileView(Pressable):
    radius = 10

    def __init__(self, controller: SheetController, tile: Tile) -> None:
        super().__init__()
        self._controller, self.tile = controller, tile
        quiet = "luck" if tile.lucky else "muted"
        self.setProperty("tile", "lucky" if tile.lucky else "plain")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.figure = FigureEdit(controller, tile.key, "tile", "luck" if tile.lucky else "")
        self.figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.figure.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.figure.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.caption = Label("", "note", quiet, elide=True, align="center")
        heading = [Glyph("luck", "luck", 12)] * tile.lucky
        label = row(STRETCH, *heading, Label(tile.label, "caps", quiet, elide=True), STRETCH, gap=3)
        figure = row(STRETCH, self.figure, STRETCH, gap=0)
        column(label, figure, self.caption, gap=0, margins=(2, 9, 2, 9), on=self)
        self.clicked.connect(self._activate)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda: self.type_over())

    @cached_property
    def pencil(self) -> Button:
        name = tr("Type over {label}", label=self.figure.accessibleName())
        pencil = Button("", self.type_over, icon="edit", small=True, name=name, parent=self)
        pencil.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return pencil

    def refresh(self, tile: Tile) -> None:
        self.tile, label = tile, self.figure.accessibleName()
        self.figure.refresh(tile.figure)
        self.caption.setText(tile.caption)
        self.setAccessibleName(f"{label}: {tile.figure}")
        self.setAccessibleDescription(dotted(tile.caption, tile.note))
        uses = (dotted(f"{label} {tile.figure}", tile.caption), tile.note)
        rolls = tr("Click to roll.") if tile.request else ""
        self.setToolTip(plain_tip("\n".join(filter(None, (*uses, rolls)))))

    def type_over(self, event: QKeyEvent | None = None) -> None:
        if self.figure.writable and self._controller.put_down():
            self.figure.back_to = self if self.hasFocus() else self._controller.canvas
            self.figure.setFocus()
            self.pencil.hide()
            if event:
                self.figure.keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(px(110 if self.tile.lucky else 82), px(80))

    def minimumSizeHint(self) -> QSize:
        caption = min(self.caption.sizeHint().width() + px(6), px(82))
        return QSize(max(px(92 if self.tile.lucky else 68), caption), px(80))

    def event(self, event: QEvent) -> bool:
        if event.type() in _ATTENTION:
            wanted = (self.underMouse() or self.hasFocus()) and not self.figure.hasFocus()
            self.pencil.setGeometry(self.width() - px(25), px(29), px(22), px(22))
            self.pencil.setVisible(wanted and self.figure.writable)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_typing(event) and event.text() in "0123456789+-−" and self.hasFocus():
            self.type_over(event)
        elif event.key() == Qt.Key.Key_F2:
            self.type_over()
        else:
            super().keyPressEvent(event)

    def _activate(self) -> None:
        if self.tile.request:
            self._controller.roll(self.tile.request)
        else:
            self.type_over()
