"""Each file that is not being played as it stands, with what can be done about it."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from luckdesk.core.words import tr, trn
from luckdesk.store.folder.problems import Problem
from luckdesk.ui.dialogs.file_dialogs import show_folder
from luckdesk.ui.dialogs.safety import wording
from luckdesk.ui.kit.boxes import STRETCH, Card, clear, column, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.kit.labels import Label, set_tip
from luckdesk.ui.shell.shell import Shell
from luckdesk.views import review

_MOST_SHOWN = 12


class ProblemsDialog(FormDialog):
    cards: QVBoxLayout
    more: Label
    open_folder: Button

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, "problems")
        self._shell, self._desk = shell, shell.desk
        self._shown: list[Problem] = []
        show = partial(show_folder, shell.desk.store.folder)
        self.open_folder.clicked.connect(lambda: self.attempt(show))
        self._fill()
        shell.changed.connect(self._follow)

    def _follow(self) -> None:
        if not self._desk.store.problems:
            self.accept()
        elif self._desk.store.problems != self._shown:
            self._fill()

    def _fill(self) -> None:
        self._shown = list(self._desk.store.problems)
        clear(self.cards)
        cards = [self._card(problem) for problem in self._shown[:_MOST_SHOWN]]
        for card in cards:
            self.cards.addWidget(card)
        rest = max(len(self._shown) - _MOST_SHOWN, 0)
        more = trn("{n} more file follows these.", "{n} more files follow these.", rest)
        self.more.say(more if rest else "")
        if first := next(filter(None, (card.findChild(Button) for card in cards)), None):
            first.setFocus()

    def _card(self, problem: Problem) -> Card:
        advice, choices = review.advice_on(self._desk, problem, wording.moment)
        card, buttons = Card(), row(STRETCH)
        for text, choose in choices.items():
            button = Button(text, partial(self.attempt, partial(self._settle, choose)), small=True)
            set_tip(button, str(problem))
            buttons.addWidget(button)
        lines = Label(str(problem), "strong", wrap=True), Label(advice, tone="muted", wrap=True)
        column(*lines, buttons, margins=14, on=card)
        return card

    def _settle(self, choose: review.Choice) -> None:
        if place := choose():
            self._shell.notify(tr("The file is kept as {file}.", file=place))
