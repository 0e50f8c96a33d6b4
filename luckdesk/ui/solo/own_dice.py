"""Asks what a real die came to, for the oracle or a table."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from luckdesk.core.words import tr
from luckdesk.ui.kit.dialog import Dialog
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.line_edit import LineEdit


class OwnDiceDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, subtitle: str, die: str, use: Callable[[str], object]
    ) -> None:
        """`use` gets what was typed, which is empty if the program is to roll."""
        super().__init__(parent, title, subtitle, width=460)
        self._use = use
        name = tr("Your roll of {die}", die=die)
        self.die = LineEdit(name, placeholder=tr("type your roll, or Enter to roll"))
        self.body.addWidget(Label(name, "note", "muted"))
        self.body.addWidget(self.die)
        self.add_cancel()
        self.add_button(tr("Roll"), self._submit, kind="primary")
        self.die.setFocus()

    def _submit(self) -> None:
        if self.attempt(lambda: self._use(self.die.text().strip())):
            self.accept()
        else:
            self.die.selectAll()
