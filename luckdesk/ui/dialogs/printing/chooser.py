"""The preview's side column: what to print."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from luckdesk.core.journal.search import EVERYTHING, Query
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk.game_list import game_in
from luckdesk.paper import jobs
from luckdesk.paper.journal_pages import journal_article, recap_article
from luckdesk.paper.page import Job
from luckdesk.ui.dialogs.game_choice import offer_games, usual_game
from luckdesk.ui.dialogs.printing.sending import left_out
from luckdesk.ui.kit.boxes import column
from luckdesk.ui.kit.buttons import CheckBox, RadioButton
from luckdesk.ui.kit.form import load_form
from luckdesk.ui.kit.inputs import Combo
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.search_combo import SearchCombo
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.excerpt import Excerpt
from luckdesk.views.party import at_the_table

_AT_THE_TABLE, _EVERYONE = ":table", ":everyone"


class Chooser(QWidget):
    changed = Signal()
    who: Combo
    game: SearchCombo
    days: Combo
    secrets: CheckBox
    note: Label

    def __init__(self, shell: Shell, subject: str) -> None:
        super().__init__()
        self._shell = shell
        self._desk = desk = shell.desk
        hero = shell.character
        column(load_form(self, "print_choices"), on=self)
        self.subjects = {button.objectName(): button for button in self.findChildren(RadioButton)}
        groups = {_AT_THE_TABLE: tr("Everyone at the table")} if at_the_table(desk) else {}
        if len(at_the_table(desk)) != len(desk.characters):
            groups[_EVERYONE] = tr("The whole party")
        names = {each.id: each.name for each in desk.characters}
        self.who.set_options(groups | names, hero.id if hero and subject == "sheet" else "")
        offer_games(self.game, shell, hero.game if hero else usual_game(shell))
        today, shown = desk.party.day, shell.printed_as.get(shell.screen)
        filtered = shown()[1] if shown else EVERYTHING
        self._queries = {tr("As on the screen"): filtered} if filtered != EVERYTHING else {}
        self._queries |= {
            tr("Every day"): EVERYTHING,
            tr("Day {n}", n=today): Query(days=(today, today)),
            tr("The last 7 days"): Query(days=(max(1, today - 6), today)),
        }
        self.days.set_options({label: label for label in self._queries})
        for key, button in self.subjects.items():
            button.setEnabled(bool(hero) or key in ("journal", "blank"))
        usable = subject in self.subjects and self.subjects[subject].isEnabled()
        first = self.subjects[subject if usable else "sheet" if hero else "blank"]
        first.setChecked(True)
        self.setFocusProxy(first)
        self._show_options()
        for button in self.subjects.values():
            button.toggled.connect(lambda checked: self.changed.emit() if checked else None)
        for combo in (self.who, self.game, self.days):
            combo.currentIndexChanged.connect(self.changed)
        self.secrets.toggled.connect(self.changed)
        self.changed.connect(self._show_options)

    @property
    def subject(self) -> str:
        return next(key for key, button in self.subjects.items() if button.isChecked())

    def job(self) -> Job:
        desk, subject, secrets = self._desk, self.subject, self.secrets.isChecked()
        if subject == "blank":
            return jobs.blank_job(game_in(desk, self.game.value()), desk.rules)
        if subject == "party":
            return jobs.party_job(desk)
        if subject == "sheet":
            return jobs.sheets_job(desk, self._heroes(), secrets=secrets)
        excerpt = Excerpt(desk, self._queries[self.days.value()], secrets)
        if subject == "journal":
            return journal_article(excerpt).job(tr("{party}, journal", party=desk.party.name))
        return recap_article(excerpt).job(tr("{party}, recap", party=desk.party.name))

    def left_out(self) -> str:
        """What to say if the job lacks secrets."""
        if self.secrets.isChecked() or self.subject in ("party", "blank"):
            return ""
        heroes = self._heroes() if self.subject == "sheet" else []
        return left_out(self._shell, *(hero.id for hero in heroes))

    def _heroes(self) -> list[AnyCharacter]:
        desk, who = self._desk, self.who.value()
        groups = {_AT_THE_TABLE: at_the_table(desk), _EVERYONE: desk.characters}
        return groups.get(who) or [desk.character(who)]

    def _show_options(self) -> None:
        subject = self.subject
        self.who.setVisible(subject == "sheet")
        self.game.setVisible(subject == "blank")
        self.days.setVisible(subject in ("journal", "recap"))
        self.secrets.setVisible(subject in ("sheet", "journal", "recap"))
        notes = {
            "party": tr("With the true figures, so not for players."),
            "blank": tr("With this party's house rules."),
        }
        self.note.say(notes.get(subject, self.left_out()))
