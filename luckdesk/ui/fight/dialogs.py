"""A hazard, a condition, damage or healing for some of those in a fight; and a foe's figures."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QVBoxLayout

from luckdesk.core.fight import Foe
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr, trn
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.editors import editor_for
from luckdesk.ui.kit.flow import Grid
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.kit.icons import draw_icon
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.paint import draw_box, draw_key, draw_text, square
from luckdesk.ui.kit.rows import RowList
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.fight import forms
from luckdesk.views.fight.control import FightControl
from luckdesk.views.fight.rows import FighterRow


class TickList(RowList[tuple[FighterRow, bool]]):
    """A click, Space or a row's letter ticks it."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(tr("Who"))
        self.clicked.connect(lambda: self._toggle(self.place))

    @property
    def ticked(self) -> list[AnyCharacter]:
        return [row.who for row, ticked in self.rows if ticked]

    def tick(self, rows: Iterable[FighterRow], wanted: Callable[[FighterRow], bool]) -> None:
        self.show_rows([(row, wanted(row)) for row in rows])
        self.changed.emit()

    def name_of(self, item: tuple[FighterRow, bool]) -> str:
        return f"{tr('Ticked') if item[1] else tr('Not ticked')}, {item[0]}"

    def row_height(self) -> int:
        return px(28)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        places = [n for n, (row, _) in enumerate(self.rows) if row.letter == event.text().upper()]
        if places:  # Of several with one letter, the nearest.
            self._toggle(min(places, key=lambda place: abs(place - self.place)))
        elif event.key() == Qt.Key.Key_Space:
            self._toggle(self.place)
        else:
            super().keyPressEvent(event)

    def paint_row(self, painter: QPainter, rect: QRect, place: int) -> None:
        row, ticked = self.rows[place]
        if place == self.hovered or (place == self.place and self.hasFocus()):
            draw_box(painter, rect, "hover")
        box = square(px(8), rect)
        draw_box(painter, box, *(("luck", "") if ticked else ("card", "edge")), radius=4)
        if ticked:
            draw_icon(painter, square(px(10), rect, 12), "tick", "onLuck")
        draw_key(painter, px(34), rect, row.letter)
        line = rect.adjusted(px(62), 0, -px(10), 0)
        taken = draw_text(painter, line, row.sheet.health, "note", "muted", "right")
        role = "control" if row.is_foe else "name"
        draw_text(painter, line.adjusted(0, 0, -taken - px(8), 0), row.who.name, role)

    def _toggle(self, place: int) -> None:
        if place >= 0:
            self.show_rows([(row, on != (n == place)) for n, (row, on) in enumerate(self.rows)])
            self.go_to(place)
            self.changed.emit()


class ActionOnSome(FormDialog):
    """It asks what and who. Any dice are then rolled in the strip.

    With `by`, the action is that character's, and those who are ticked are its targets.
    """

    first: QVBoxLayout
    others: QVBoxLayout
    who: TickList
    count: Label
    all_foes: Button
    all_party: Button
    nobody: Button
    go: Button

    def __init__(
        self,
        shell: Shell,
        control: FightControl,
        key: str,
        marked: AnyCharacter | None,
        begun: Callable[[], object],
        by: AnyCharacter | None = None,
    ) -> None:
        super().__init__(shell.window, "action_on_some", who=TickList())
        self._control, self._begun = control, begun
        self._form = form = forms.action_form(control, key, marked, by)
        self.set_title(form.title, form.summary)
        self.editors = {key: editor_for(*each) for key, each in form.fields.items()}
        for place, editor in enumerate(self.editors.values()):
            (self.others if place else self.first).addWidget(editor)
        self.who.changed.connect(self._count)
        self.who.tick(form.rows, lambda row: row.who.id in form.ticked)
        self.who.go_to(0)
        for button, side in ((self.all_foes, True), (self.all_party, False), (self.nobody, None)):
            button.clicked.connect(partial(self._tick_side, side))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.go.clicked.connect(lambda: self.attempt(self._go))

    def _tick_side(self, against: bool | None) -> None:
        self.who.tick(self._form.rows, lambda row: row.line.against == against)

    def _count(self) -> None:
        self.count.setText(trn("{n} is ticked", "{n} are ticked", len(self.who.ticked)))

    def _go(self) -> None:
        typed = {key: editor.typed() for key, editor in self.editors.items()}
        self._control.begin(self._form.parts(self.who.ticked, typed), self._form.title)
        self.accept()
        self._begun()


class ChangeFoe(FormDialog):
    fields: QVBoxLayout
    save: Button

    def __init__(self, shell: Shell, foe: Foe) -> None:
        super().__init__(shell.window, "change_foe")
        self._desk, self._foe = shell.desk, foe
        self.set_title(foe.name)
        fields = forms.foe_fields(foe, shell.desk.rules)
        self.editors = {key: editor_for(field, value) for key, (field, value) in fields.items()}
        *figures, notes = self.editors.values()
        self.fields.addLayout(Grid(*figures, narrowest=140))
        self.fields.addWidget(notes)
        self._before = {key: editor.typed() for key, editor in self.editors.items()}
        self.save.clicked.connect(lambda: self.submit(self._save))

    def _save(self) -> None:
        """Only what was typed over, so that a wound dealt meanwhile stands."""
        typed = {key: editor.typed() for key, editor in self.editors.items()}
        if changed := {key: text for key, text in typed.items() if text != self._before[key]}:
            self._desk.set_values(self._foe.id, changed)
