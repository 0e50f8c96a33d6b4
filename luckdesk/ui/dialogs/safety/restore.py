"""The backups of a character or of the party, with their dates and values."""

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from luckdesk.core.words import tr
from luckdesk.desk import safety
from luckdesk.desk.view import PARTY
from luckdesk.store.safety.recovery import Version
from luckdesk.ui.dialogs.safety import wording
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.kit.inputs import Combo
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.shell.shell import Shell
from luckdesk.views import review


class RestoreDialog(FormDialog):
    owner: Combo
    backups: QTreeWidget
    effect: Label
    restore: Button

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, "restore")
        self._shell, self._desk = shell, shell.desk
        self._versions: list[Version] = []
        self.owner.set_options(self._owners(), shell.character.id if shell.character else PARTY)
        self.backups.header().setSectionsMovable(False)
        self.backups.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.restore.clicked.connect(self._restore)
        self.owner.currentIndexChanged.connect(self._fill)
        self.backups.currentItemChanged.connect(self._describe)
        self._fill()
        self.backups.setFocus()

    def _owners(self) -> dict[str, str]:
        owners = {hero.id: hero.name for hero in self._desk.characters}
        owners[PARTY] = tr("The party itself")
        for hero in safety.departed(self._desk):
            owners[hero.id] = tr("{name} (not in the party)", name=hero.name)
        return owners

    def _fill(self) -> None:
        self.backups.clear()
        self._versions = safety.versions(self._desk, self.owner.value())
        for version in self._versions:
            last = version.document.journal.last
            cells = [
                wording.moment(version.when),
                review.values(self._desk, version.document),
                " ".join(last.title[:80].split()) if last else "",
            ]
            self.backups.addTopLevelItem(QTreeWidgetItem(cells))
        # The newest is usually what the file holds now.
        now = self._desk.document(self.owner.value())
        skip = len(self._versions) > 1 and self._versions[0].document == now
        if item := self.backups.topLevelItem(int(skip)):
            self.backups.setCurrentItem(item)
        self._describe()

    def _chosen(self) -> Version | None:
        place = self.backups.currentIndex().row()
        return self._versions[place] if 0 <= place < len(self._versions) else None

    def _describe(self) -> None:
        version = self._chosen()
        effect = review.effect(self._desk, version.document) if version else ""
        if effect:
            self.effect.setText(tr("If restored: {changes}", changes=effect))
        elif version:
            self.effect.setText(tr("This backup has the same values as now."))
        else:
            self.effect.setText(tr("There are no backups yet. One is made at every save."))
        self.effect.set_tone("text" if effect else "muted")
        self.backups.setAccessibleDescription(self.effect.text())
        self.restore.setEnabled(bool(effect))
        self.show_error("")

    def _restore(self) -> None:
        if not (version := self._chosen()):
            return
        title = tr("Restore the backup of {when}", when=wording.moment(version.when))
        if self.attempt(lambda: safety.restore(self._desk, version.document, title)):
            self._shell.select_character(self.owner.value())
            self._shell.notify(tr("{name} is restored.", name=version.document.value.name))
            self.accept()
