"""Solo play: a story in one column, with the oracle, prompts and tables beside it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from luckdesk.core.words import tr
from luckdesk.ui.shell.shell import SOLO, Shell


def install(shell: Shell) -> None:
    def page() -> QWidget:
        from luckdesk.ui.solo.page import SoloPage

        return SoloPage(shell)

    def side() -> QWidget:
        from luckdesk.ui.solo.side import SoloSide

        return SoloSide(shell)

    def add_table(path: Path | None = None) -> None:
        from luckdesk.ui.solo.shelf import TableDialog

        TableDialog(shell, path).open()

    def export(form: str, dice: bool = True) -> None:
        from luckdesk.ui.solo.controller import SoloController

        SoloController.of(shell).export(form, dice)

    def open_file(path: Path) -> bool:
        from luckdesk.exchange.reading import is_roster
        from luckdesk.store.folder.tables import SUFFIXES, read_file

        suffix = path.suffix.lower()
        # Away from this screen, a spreadsheet is more likely to be a party.
        elsewhere = suffix in (".csv", ".tsv") and shell.screen != SOLO
        if suffix not in SUFFIXES or elsewhere or is_roster(path):
            return False
        if suffix == ".json":  # Characters come as JSON too, and may be a plain list.
            found = read_file(path).tables
            if not any(not table.counted or shell.screen == SOLO for table in found):
                return False
        add_table(path)
        return True

    hint = tr("Type / for checks, prompts and tables.")
    shell.add_screen(SOLO, tr("Solo"), "solo", page, side, hint=hint, order=200)
    add = shell.add_command
    add("solo.table", tr("Add a random table…"), add_table, menu="file", order=305)
    exporting = partial(add, menu="file", submenu=tr("Export"), order=330)
    exporting("solo.markdown", tr("The story as Markdown…"), partial(export, "markdown"))
    exporting("solo.pdf", tr("The story as PDF…"), partial(export, "pdf"))
    plain = partial(export, "pdf", dice=False)
    exporting("solo.plain_pdf", tr("The story as PDF, without dice…"), plain)
    add(f"print.{SOLO}", tr("Print the story…"), partial(export, "paper"))
    shell.add_file_handler(open_file)
