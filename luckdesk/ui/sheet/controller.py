"""What every part of the sheet shares: whose it is, and the way to change it or roll from it."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, QRect, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk.catalogue import action_for
from luckdesk.ui.dialogs import check
from luckdesk.ui.kit.boxes import Scroll
from luckdesk.ui.kit.labels import Label, restyle
from luckdesk.ui.kit.paint import text_width
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.sheet import SheetView


class SheetController(QObject):
    finishing = Signal()  # Each field saves its text, and is `refused` if it cannot.
    leaving = Signal()  # The sheet turns to somebody else: text that is still refused is dropped.

    def __init__(self, shell: Shell, page: Scroll, sheet: SheetView) -> None:
        super().__init__(page)
        self.shell, self.sheet, self.canvas, self._page = shell, sheet, page.content, page
        self.refused: list[QWidget] = []
        self.bubble = Label("", "small", wrap=True, parent=self.canvas)
        self.bubble.setObjectName("bubble")
        self.bubble.hide()

    def put_down(self) -> bool:
        """Save what is being typed. False if some of it is refused, which its field then says."""
        self.refused.clear()
        self.finishing.emit()
        if self.refused:
            self.refused[0].setFocus()
        return not self.refused

    def say_under(self, field: QWidget, sentence: str, *, refusal: bool = True) -> None:
        """Say why a field with no room of its own refuses its text; with "", stop doing so."""
        restyle(field, "refused", refusal and bool(sentence))
        field.setAccessibleDescription(sentence)
        self.bubble.set_tone("harm" if refusal else "text")
        self.bubble.say(sentence)
        width = min(text_width(sentence, "small") + px(32), px(340), self.canvas.width())
        under = field.mapTo(self.canvas, QPoint(0, field.height() + px(4)))
        left = max(0, min(under.x(), self.canvas.width() - width - px(8)))
        height = self.bubble.heightForWidth(width)
        if under.y() + height > self.canvas.height():
            under -= QPoint(0, field.height() + height + px(8))
        self.bubble.setGeometry(left, under.y(), width, height)
        self.bubble.raise_()
        if sentence:
            self.reveal(self.bubble, self.bubble.rect())

    def reveal(self, widget: QWidget, part: QRect) -> None:
        middle = widget.mapTo(self.canvas, part.center())
        self._page.ensureVisible(middle.x(), middle.y(), 0, part.height() // 2 + px(12))

    def nudge(self, key: str, by: int) -> None:
        if self.put_down():
            self.shell.attempt(lambda: self.shell.desk.nudge(self.sheet.hero.id, key, by))

    def set_values(self, typed: Mapping[str, object]) -> None:
        if self.put_down():
            self.shell.attempt(lambda: self.shell.desk.set_values(self.sheet.hero.id, typed))

    def spend(self, request: ActionRequest) -> None:
        """Tick off a slot or a use: there is nothing to ask."""
        desk = self.shell.desk
        if self.put_down():
            self.shell.attempt(lambda: desk.perform(desk.attempt([(self.sheet.hero, request)])))

    def why_not(self, request: ActionRequest) -> str:
        return self.shell.desk.why_not(self.sheet.hero, request)

    def roll(self, request: ActionRequest, *, luck: bool = False) -> None:
        """Roll a score or a line: with luck if asked or if Shift is held, else without."""
        action = action_for(self.sheet.hero, request.action)
        if key := action.luck_input():
            shifted = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
            choice = action.inputs()[key].parse("1" if luck or shifted else "0")
            request = replace(request, inputs={**request.inputs, key: choice})
        self.request(request)

    def request(self, request: ActionRequest) -> None:
        if not self.put_down():
            return
        if reason := self.why_not(request):
            self.shell.refuse(reason)
        else:
            self.shell.attempt(lambda: check.open_action(self.shell, [self.sheet.hero], request))
