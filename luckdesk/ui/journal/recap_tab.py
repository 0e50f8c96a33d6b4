"""Looking back on a stretch of play: what luck each character spent, and what came of it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from luckdesk.core.errors import Refused
from luckdesk.core.journal.search import EVERYTHING, Query, latest_sitting, oldest_first, read_days
from luckdesk.core.words import tr
from luckdesk.desk import reading
from luckdesk.ui.journal.journal_filters import days_field
from luckdesk.ui.journal.luck_chart import LuckChart
from luckdesk.ui.kit.boxes import STRETCH, Card, Grow, Scroll, clear, column, row
from luckdesk.ui.kit.inputs import Combo
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.recap import RecapView, summary, with_luck

_STRETCHES = {
    "sitting": tr("The latest sitting"),
    "days": tr("Chosen days"),
    "all": tr("Everything"),
}


class RecapTab(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._since, self.query = shell, 0, EVERYTHING
        self.shown: list[RecapView] = []
        self.stretch, self.days = Combo(_STRETCHES, tr("Stretch of play")), days_field()
        self.summary = Label("", "body", "muted", wrap=True)
        scroll, self._cards = Scroll(), column()
        scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroll.setAccessibleName(tr("Recap"))
        column(self._cards, STRETCH, margins=(24, 0, 24, 0), on=scroll.content)
        top = row(self.stretch, self.days, 8, Grow(self.summary), margins=(24, 0, 24, 0))
        column(top, scroll, gap=12, on=self)
        self.setFocusProxy(self.stretch)
        self.stretch.currentIndexChanged.connect(self.refresh)
        self.days.textChanged.connect(self.refresh)
        shell.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def start_at(self, moment: int) -> None:
        self._since = moment
        self.stretch.set_options({**_STRETCHES, "since": tr("From the chosen entry on")}, "since")

    def refresh(self) -> None:
        if not self.isVisible():
            return
        desk, stretch = self._shell.desk, self.stretch.value()
        sources = {source.owner: source for source in reading.sources(desk)}
        self.days.setVisible(stretch == "days")
        try:
            days = read_days(self.days.text()) if stretch == "days" else None
        except Refused as refused:
            self.summary.setText(str(refused))
            return
        since = self._since if stretch == "since" else 0
        since = latest_sitting(sources.values()) if stretch == "sitting" else since
        self.query, self.shown = Query(days=days, since=since), []
        clear(self._cards)
        for hero in with_luck(desk):
            entries = [owned.entry for owned in oldest_first([sources[hero.id]], self.query)]
            self.shown.append(RecapView(hero, desk.rules, entries, until_now=not days))
            self._cards.addWidget(_card(self.shown[-1]))
        self.summary.setText(summary(self.shown))


def _card(shown: RecapView) -> Card:
    card, facts, figures = Card(), QWidget(), row(gap=16)
    for label, amount in shown.figures.items():
        figures.addLayout(column(Label(label, "caps", "muted"), Label(amount, "stat"), gap=2))
    name = Label(shown.name, "section", elide=True)
    facts.setFixedWidth(px(310))
    column(row(Grow(name), Label(shown.rolls, "note", "muted")), figures, gap=10, on=facts)
    turned = (Label(line, "body", "luck", wrap=True) for line in shown.turned)
    top = row(facts, LuckChart(shown, 76), gap=24)
    column(top, *turned, gap=4, margins=(16, 12, 16, 12), on=card)
    return card
