"""Writes a character or the party out: as the players know them, unless the GM says otherwise."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from luckdesk.core.words import tr
from luckdesk.desk import exporting, reading
from luckdesk.store.folder.names import CHARACTER_SUFFIX
from luckdesk.ui.dialogs.file_dialogs import save_file
from luckdesk.ui.kit.buttons import Button, CheckBox
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.shell.shell import Shell


class ExportDialog(FormDialog):
    """Shown only when there are secrets. The system's file dialog has no place for the tick."""

    secrets: CheckBox
    go: Button

    def __init__(self, shell: Shell, go_on: Callable[[bool], object]) -> None:
        super().__init__(shell.window, "export")
        self.go.clicked.connect(self.accept)
        self.accepted.connect(lambda: go_on(self.secrets.isChecked()))


def export(shell: Shell, what: str) -> None:
    """Write the open `character`, or the party as a `csv` or a `zip`."""
    desk, hero = shell.desk, shell.character
    assert hero
    kind, name, suffix, owners = {
        "character": (tr("Luckdesk character"), hero.name, CHARACTER_SUFFIX, [hero.id]),
        "csv": (tr("Spreadsheet"), desk.party.name, ".csv", [each.id for each in desk.characters]),
        "zip": (tr("Luckdesk party"), desk.party.name, ".zip", []),
    }[what]
    has_secrets = reading.keeps_secrets(desk, *owners)

    def save(secrets: bool, path: Path) -> None:
        if what == "zip":
            exporting.export_zip(desk, path)
        elif what == "csv":
            exporting.export_csv(desk, path, secrets=secrets)
        else:
            exporting.export_character(desk, hero.id, path, secrets=secrets)
        note = tr("It includes secrets.") if secrets else tr("Secrets are left out.")
        shell.notify(f"{tr('Wrote {file}.', file=path.name)} {note * has_secrets}".strip())

    def choose_place(secrets: bool) -> None:
        save_file(shell, tr("Export"), kind, name, suffix, partial(save, secrets))

    if has_secrets and what != "zip":
        ExportDialog(shell, choose_place).open()
    else:
        choose_place(secrets=what == "zip")  # A zip is a backup, and holds everything.
