"""The side column: the latest journal entries, of the open sheet or of everyone."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from luckdesk.core.journal.search import Query
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.ui.journal.entry_list import EntryList
from luckdesk.ui.kit.boxes import STRETCH, column, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.paint import elided
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.shell.shell import SHEET, Shell
from luckdesk.views.entry import entry_views


class Latest(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._latest: object = None  # The list goes back to its top when there is a newer entry.
        self.scope = Button(" ", self._choose_scope, kind="quiet", small=True, drop_down=True)
        hint = tr("Rolls, rests and changes appear here as you play.")
        self.empty = Label(hint, "body", "muted", wrap=True)
        self.list = EntryList(shell, tr("Latest journal entries"), wide=False)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys to the page.
        heading = row(Label(tr("Journal"), "section"), STRETCH, self.scope)
        above = column(heading, self.empty, margins=(12, 8, 14, 0))
        column(above, self.list, margins=(12, 0, 2, 0), on=self)
        shell.watch(self, self.refresh, screens=True)

    def refresh(self) -> None:
        subject = self._subject()
        whose = subject.name.split()[0] if subject else tr("Everyone")
        self.scope.setText(elided(whose, "note", px(120)))
        self.scope.setAccessibleName(tr("Journal of: {who}", who=whose))
        self.list.named = not subject
        query = Query(owner=subject.id if subject else None)
        latest = query, next((each.entry.id for each in entry_views(self._shell.desk, query)), "")
        self.list.show_entries(query, keep_place=latest == self._latest)
        self._latest = latest
        if not self.list.commands.shown:
            self.list.go_to(0)
        self.empty.setVisible(not self.list.rows)

    def _scope_key(self) -> str:
        return "everyone/" + ("sheet" if self._shell.screen == SHEET else "elsewhere")

    def _subject(self) -> AnyCharacter | None:
        everyone = self._shell.settings.get(self._scope_key(), self._shell.screen != SHEET)
        return None if everyone else self._shell.character

    def _choose_scope(self) -> None:
        def choice(title: str, everyone: bool) -> Command:
            def choose() -> None:
                self._shell.settings.set(self._scope_key(), everyone)
                self.refresh()

            return Command(title, title, choose, checked=lambda: everyone == (not self._subject()))

        hero = self._shell.character
        choices = [choice(hero.name, False)] if hero else []
        self._shell.drop_menu([*choices, choice(tr("Everyone"), True)], self.scope)
