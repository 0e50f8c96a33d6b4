"""Paper: sheets for a pencil, the GM's page, the journal, and catching up afterwards."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from luckdesk.core.words import tr

if TYPE_CHECKING:  # The command line prints without the window.
    from luckdesk.ui.shell import Shell


def install(shell: "Shell") -> None:
    def print_screen() -> None:
        from luckdesk.ui.printing import commands

        commands.print_screen(shell)

    def export_sheets(*, everyone: bool) -> None:
        from luckdesk.ui.printing import commands

        commands.export_sheets(shell, everyone=everyone)

    def preview(subject: str) -> Callable[[], None]:
        def show() -> None:
            from luckdesk.ui.printing import commands

            commands.preview(shell, subject)

        return show

    def catch_up() -> None:
        from luckdesk.ui.printing.catch_up_dialog import CatchUpDialog

        CatchUpDialog(shell).open()

    def anybody() -> bool:
        return shell.character is not None

    add = shell.add_command
    add("print.print", tr("Print…"), print_screen, menu="file", order=600, shortcut="Ctrl+P")
    add(
        "print.preview",
        tr("Print Preview…"),
        preview(""),
        menu="file",
        order=610,
        shortcut="Ctrl+Shift+P",
    )
    add("print.blank", tr("Blank Sheets…"), preview("blank"), menu="file", order=620)
    add(
        "print.pdf",
        tr("Export Sheet as PDF…"),
        lambda: export_sheets(everyone=False),
        menu="file",
        order=630,
        enabled=anybody,
    )
    add(
        "print.pdf_all",
        tr("Export All Sheets as PDF…"),
        lambda: export_sheets(everyone=True),
        menu="file",
        order=640,
        enabled=anybody,
    )
    add(
        "print.sheet_preview",
        tr("Print Sheet…"),
        preview("sheet"),
        menu="character",
        order=800,
        enabled=anybody,
    )
    add(
        "print.party",
        tr("Print the Party…"),
        preview("party"),
        menu="party",
        order=800,
        enabled=anybody,
    )
    add("print.journal", tr("Print the Journal…"), preview("journal"), menu="party", order=810)
    add(
        "print.recap",
        tr("Print a Recap…"),
        preview("recap"),
        menu="party",
        order=820,
        enabled=anybody,
    )
    add(
        "print.catch_up",
        tr("Catch Up from Paper…"),
        catch_up,
        menu="party",
        order=830,
        enabled=anybody,
    )
