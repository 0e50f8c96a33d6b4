"""The lower half of a sheet: the game's lists by tab, then Details and Notes."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from luckdesk.core.rules.typed_over import table_figures
from luckdesk.core.words import tr
from luckdesk.ui.kit.boxes import STRETCH, Grow, Hairline, column, discard, lay_out_now, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.labels import Label, set_tip
from luckdesk.ui.kit.tabs import Tabs
from luckdesk.ui.kit.theme import px
from luckdesk.ui.sheet.controller import SheetController
from luckdesk.ui.sheet.lists import OVERHANG, Lists
from luckdesk.views.sheet import NOTES

if TYPE_CHECKING:
    from luckdesk.ui.sheet.grid import Grid

_INSET = (OVERHANG, 0, OVERHANG, 0)


class Tab(QWidget):
    """The lists and values that a game puts under one name, or one of the lists being edited."""

    def __init__(self, controller: SheetController, name: str) -> None:
        super().__init__()
        self._controller, sheet = controller, controller.sheet
        self.lists = self.form = None
        self.grid: Grid | None = None
        self._reading, self._editing = QWidget(), QWidget(self)
        self._editing.hide()
        beside = row(gap=16, on=self._reading)
        if keys := sheet.lists_on(name):
            self.lists = Lists(controller, name, keys)
            self.lists.editing.connect(self._edit)
            beside.addWidget(self.lists, 9, Qt.AlignmentFlag.AlignTop)
        if sheet.values_on(name):
            from luckdesk.ui.sheet.value_form import ValueForm

            self.form = ValueForm(controller, name)
            beside.addLayout(column(self.form, margins=(OVERHANG, 8, OVERHANG, 0)), 4)
        self._layout = column(self._reading, *[STRETCH] * (name != NOTES), gap=0, on=self)
        controller.leaving.connect(self.stop_editing)

    def refresh(self) -> None:
        for part in (self.form, self.lists, self.grid):
            if part:
                part.refresh()

    def stop_editing(self) -> None:
        if (grid := self.grid) and self.lists and self._controller.put_down():
            self.grid = None
            self._reading.show()
            if self._editing.isAncestorOf(self.window().focusWidget()):
                self.lists.go_to_line(grid.key, grid.currentRow())
                self.lists.setFocus()
            discard(self._editing)

    def _edit(self, key: str, place: int) -> None:
        from luckdesk.ui.sheet.grid import Grid

        self.grid, self._editing = Grid(self._controller, key), QWidget()
        self.grid.done.connect(self.stop_editing)
        keys = tr("Tab: next cell · Enter: next line · Del on a name: remove the line")
        heading = row(
            Label(self.grid.accessibleName(), "section"),
            Grow(Label(keys, "note", "muted", elide=True, align="right")),
            Button(tr("Done"), self.stop_editing, key="Esc", small=True),
            gap=12,
            margins=(0, 4, 0, 0),
        )
        column(heading, self.grid, gap=4, margins=_INSET, on=self._editing)
        self._layout.insertWidget(0, self._editing)
        self.grid.refresh()
        self._editing.show()
        self.grid.setFocus()
        self._reading.hide()
        lay_out_now()
        self.grid.setCurrentCell(place, 0)


class TabbedPart(QWidget):
    """Each tab is made when it is first shown."""

    current: Tab

    def __init__(self, controller: SheetController) -> None:
        super().__init__()
        self._controller, self._names = controller, controller.sheet.tabs
        self._tabs: dict[str, Tab] = {}
        self.bar = Tabs(tr("Parts of the sheet"), self._names)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.setFixedHeight(px(34))
        self.bar.currentChanged.connect(self._chosen)
        self.use_tables = Button(
            tr("Use the table's figures"), kind="quiet", icon="undo", small=True
        )
        set_tip(self.use_tables, tr("Gives every figure that is typed over back to the tables."))
        self.use_tables.clicked.connect(self._use_tables)
        top = column(
            row(self.bar, STRETCH, self.use_tables, gap=0), Hairline(), gap=0, margins=_INSET
        )
        self._layout = column(top, gap=8, on=self)

    def refresh(self) -> None:
        sheet = self._controller.sheet
        self.use_tables.setVisible(bool(table_figures(sheet.game, sheet.hero)))
        wanted = self._controller.shell.settings.get("tab", "")
        name = wanted if wanted in self._names else self._names[0]
        self.bar.blockSignals(True)
        self.show_tab(name)
        self.bar.blockSignals(False)
        if name not in self._tabs:
            self._tabs[name] = Tab(self._controller, name)
            self._layout.addWidget(self._tabs[name], 1)
        self.current = self._tabs[name]
        self.current.refresh()
        for tab in self._tabs.values():
            tab.setVisible(tab is self.current)

    def show_tab(self, name: str) -> None:
        self.bar.setCurrentIndex(self._names.index(name))

    def _use_tables(self) -> None:
        if self._controller.put_down():
            sheet = self._controller.sheet
            self._controller.set_values(table_figures(sheet.game, sheet.hero))

    def _chosen(self, index: int) -> None:
        shell = self._controller.shell
        shell.commit_pending_edits()
        self.current.stop_editing()
        shell.settings.set("tab", self._names[index])
        self.refresh()
