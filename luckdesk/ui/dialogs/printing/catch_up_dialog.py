"""The grid in which the GM types what each paper sheet now says."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from luckdesk.core.errors import Refused
from luckdesk.core.sheet.fields import Field, Number
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import signed, tr, trn
from luckdesk.desk.catch_up import DAYS, catch_up, paper_figures
from luckdesk.games import game_of
from luckdesk.ui.kit.boxes import STRETCH, Grow, column, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.editors import Editor, editor_for
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.kit.inputs import Stepper
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.shell import Shell


class Cell(QWidget):
    """A figure to type over, under a caption that shows how it differs."""

    def __init__(self, hero: AnyCharacter, field: Field, was: Any) -> None:
        super().__init__()
        self.field, self.was, self.whose = field, was, hero.name
        self.editor = editor_for(field, was, labelled=False, small=True)
        self.editor.control.setAccessibleName(f"{hero.name}: {field.label}")
        if isinstance(self.editor.control, Stepper):
            self.editor.control.type_over(was)
        self.caption = Label(field.label, "note", "muted", elide=True)
        self.difference = Label("", "noteStrong", elide=True)
        column(row(self.caption, Grow(self.difference), gap=6), self.editor, gap=2, on=self)
        # Its share of the grid must not change with what the caption says.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(px(98))
        self.editor.changed.connect(self._compare)

    @property
    def differs(self) -> bool:
        return bool(self.difference.text())

    def value(self) -> Any:
        """An emptied field leaves the figure as it was."""
        typed = self.editor.typed()
        if not str(typed).strip():
            return self.was
        if isinstance(self.field, Number):
            return self.field.applied(str(typed), self.was)
        return self.field.parse(typed)

    def _compare(self) -> None:
        was = self.field.show(self.was)
        try:
            now = self.value()
        except Refused:
            text, tone = tr("Not valid"), "harm"
        else:
            text, tone = tr("was {old}", old=was) if now != self.was else "", "text"
            if text and isinstance(now, int):
                text = tr("{change}, was {old}", change=signed(now - self.was), old=was)
                typed = str(self.editor.typed())
                if isinstance(self.field, Number) and self.field.foreseen(typed, self.was):
                    text = f"= {self.field.show(now)}"
                tone = "luck" if now > self.was else "harm"
        self.difference.setText(text)
        self.difference.set_tone(tone)
        self.editor.control.setAccessibleDescription(text)


class CatchUpDialog(FormDialog):
    grid: QGridLayout
    days_label: Label
    days: Editor
    summary: Label
    apply: Button

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, "catch_up", days=editor_for(DAYS, 0, labelled=False))
        self._shell = shell
        self.cells: dict[str, dict[str, Cell]] = {}
        for place, hero in enumerate(shell.desk.characters):
            self._add_row(place, hero)
        for place in range(self.grid.columnCount()):
            self.grid.setColumnStretch(place, 1)
        self.days_label.setText(DAYS.label)
        self.days.changed.connect(self._count)
        self.apply.clicked.connect(lambda: self.submit(self._commit))
        self._count()
        if cells := self._all_cells():
            cells[0].editor.setFocus(Qt.FocusReason.TabFocusReason)

    def _add_row(self, place: int, hero: AnyCharacter) -> None:
        game = game_of(hero)
        about = game.short_title if hero.present else f"{game.short_title} · {tr('Absent')}"
        name = Label(hero.name, "name", elide=True)
        name.setMinimumWidth(px(72))
        who = column(STRETCH, name, Label(about, "note", "muted", elide=True), gap=0)
        self.grid.addLayout(who, place, 0)
        cells = self.cells[hero.id] = {}
        for key, figure in paper_figures(self._shell.desk, hero).items():
            cell = cells[key] = Cell(hero, game.values[key].field, figure)
            cell.editor.changed.connect(self._count)
            self.grid.addWidget(cell, place, len(cells))

    def _all_cells(self) -> list[Cell]:
        return [cell for cells in self.cells.values() for cell in cells.values()]

    def _days(self) -> int:
        return int(DAYS.parse(str(self.days.typed()).strip() or 0))

    def _count(self) -> None:
        self.show_error("")
        changed = sum(cell.differs for cell in self._all_cells())
        said = [trn("{n} figure changes.", "{n} figures change.", changed)] if changed else []
        try:
            if days := self._days():
                day = self._shell.desk.party.day + days
                said.append(tr("It will be day {n}, with no recovery on top.", n=day))
        except Refused as refusal:
            said = [str(refusal)]
        self.summary.setText(" ".join(said) or tr("Nothing differs yet."))

    def _commit(self) -> None:
        for cell in self._all_cells():
            try:
                cell.value()
            except Refused as refusal:
                self.scroller.ensureWidgetVisible(cell)
                cell.editor.setFocus()
                if isinstance(cell.editor.control, QLineEdit):
                    cell.editor.control.selectAll()
                raise Refused(f"{cell.whose}: {refusal}") from None
        sheets = {
            identity: typed
            for identity, cells in self.cells.items()
            if (typed := {key: cell.value() for key, cell in cells.items() if cell.differs})
        }
        days = self._days()
        with self._shell.desk.step() as draft:
            catch_up(draft, sheets, days)
        if sheets or days:
            self._shell.notify(tr("Caught up. One Undo takes it all back."))
