"""What the printing commands do."""

from luckdesk.paper import jobs
from luckdesk.ui.dialogs.printing.chooser import Chooser
from luckdesk.ui.dialogs.printing.preview import PreviewDialog
from luckdesk.ui.dialogs.printing.sending import export_job, left_out, print_job
from luckdesk.ui.shell.shell import SHEET, Shell


def print_screen(shell: Shell) -> None:
    """A sheet goes straight to the system's dialog. Another screen may have its own command."""
    own = f"print.{_subject(shell)}"
    if shell.screen == SHEET and (hero := shell.character):
        print_job(shell, jobs.sheets_job(shell.desk, [hero]), left_out(shell, hero.id))
    elif own in (c.id for c in shell.commands() if c.available()):
        shell.run_command(own)
    else:
        preview(shell)


def export_sheets(shell: Shell, *, everyone: bool) -> None:
    desk = shell.desk
    heroes = desk.characters if everyone else list(filter(None, [shell.character]))
    note = left_out(shell, *(hero.id for hero in heroes))
    export_job(shell, jobs.sheets_job(desk, heroes), note)


def preview(shell: Shell, subject: str = "") -> None:
    PreviewDialog(shell, Chooser(shell, subject or _subject(shell))).open()


def _subject(shell: Shell) -> str:
    shown = shell.printed_as.get(shell.screen)
    return shown()[0] if shown else shell.screen
