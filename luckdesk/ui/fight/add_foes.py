"""Adding foes: by a typed line, a pasted stat block, or a name from the bestiary."""

import re
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QVBoxLayout

from luckdesk.core.errors import Refused
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.words import dotted, tr, trn
from luckdesk.desk import foes
from luckdesk.ui.kit.buttons import Button, CheckBox
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.kit.found import FoundList
from luckdesk.ui.kit.inputs import TextBox
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.fight.strip import foe_example
from luckdesk.views.ranking import Finding, rank

_COUNT_AND_NAME = re.compile(r"\s*(\d+[x×]?\s+)?([^\s\d]*?)s?(?:\s|\d|$)")
_MOST_PREVIEWED = 6
_OWN = "person"  # The icon of a foe that the user has kept.


class AddFoes(FormDialog):
    typed: TextBox
    understood: Label
    heading: Label
    shelf: QVBoxLayout
    hidden: CheckBox
    forget: Button
    add: Button

    def __init__(self, shell: Shell, text: str = "") -> None:
        super().__init__(shell.window, "add_foes")
        self._desk, self._picking = shell.desk, False
        self._known: list[Finding] = []
        self.list = FoundList(tr("Bestiary"), self.typed)
        self.shelf.addWidget(self.list, 1)
        self.typed.passes_enter = True
        hint = tr("{example}, a name from the bestiary, or a pasted stat block")
        self.typed.setPlaceholderText(hint.format(example=foe_example(shell.desk)))
        self.typed.setPlainText(text)
        self.typed.textChanged.connect(self._read)
        self.list.selectionModel().currentChanged.connect(self._pick)
        self.list.doubleClicked.connect(self.add.click)
        self.add.clicked.connect(lambda: self.submit(self._add))
        self.forget.clicked.connect(lambda: self.attempt(self._forget))
        self.attempt(self._list_bestiary)

    def _list_bestiary(self) -> None:
        self._known = []
        for line in foes.known(self._desk):
            own = line.source == "bestiary"
            try:
                figures = dotted(tr("Yours") * own, line.figures)
            except Refused as refused:  # The file has been edited by hand.
                figures = str(refused)
            pick = partial(self._write_name, line.name)
            self._known.append(Finding(line.name, figures, pick, _OWN if own else "fight"))
        self._read()

    def _read(self) -> None:
        text = self.typed.toPlainText()
        try:
            lines = list(map(str, foes.read(self._desk, text))) if text.strip() else []
            more = len(lines) - _MOST_PREVIEWED
            lines[_MOST_PREVIEWED:] = [trn("and {n} more", "and {n} more", more)] * (more > 0)
            self.understood.set_tone("luck")
        except Refused as refused:
            lines = [str(refused)]
            self.understood.set_tone("muted")
        self.understood.setText("\n".join(lines) or " ")
        self.typed.setAccessibleDescription(self.understood.text())
        self.show_error("")
        if not self._picking:
            begun = _COUNT_AND_NAME.match(text)
            found = rank(self._known, begun[2] if begun else "")
            self.list.go_to(-1)
            self.list.show_rows(found)
            for part in (self.list, self.heading):
                part.setVisible("\n" not in text and bool(found))
        self.forget.setVisible(bool(self.list.current and self.list.current.icon == _OWN))

    def _pick(self) -> None:
        if finding := self.list.current:
            finding.choose()

    def _write_name(self, name: str) -> None:
        """In place of all that is typed but the number of them."""
        begun = _COUNT_AND_NAME.match(self.typed.toPlainText())
        self._picking = True
        self.typed.selectAll()
        self.typed.insertPlainText(f"{(begun and begun[1]) or ''}{name}")
        self._picking = False

    def _add(self) -> None:
        desk, dice = self._desk, DiceSource(self._desk.chance)
        hide = {"hidden": True} if self.hidden.isChecked() else {}
        lines = foes.read(desk, self.typed.toPlainText())
        with desk.step() as draft:
            for line in lines:
                foes.add(draft, replace(line, values={**line.values, **hide}), dice)

    def _forget(self) -> None:
        if finding := self.list.current:
            foes.forget(self._desk, finding.title)
            self.typed.clear()
            self._list_bestiary()
