"""The GM's table: the party screen, the journal, the player view and the command palette."""

from PySide6.QtWidgets import QWidget

from luckdesk.core.words import tr
from luckdesk.ui.shell import Shell
from luckdesk.ui.table import commands
from luckdesk.ui.table.projector import Projector


def install(shell: Shell) -> None:
    def party_page() -> QWidget:
        from luckdesk.ui.table.party_page import PartyPage

        return PartyPage(shell)

    def journal_page() -> QWidget:
        from luckdesk.ui.table.journal_page import JournalPage

        return JournalPage(shell)

    def journal_side() -> QWidget:
        from luckdesk.ui.table.luck_chart import LuckLately

        return LuckLately(shell)

    def palette() -> None:
        from luckdesk.ui.table.palette import Palette

        Palette(shell).open()

    shell.add_screen(
        commands.PARTY_SCREEN,
        tr("Party"),
        "party",
        party_page,
        home=True,
        hint=lambda: _hint(shell),
    )
    hint = tr("Type to search. On an entry, Enter reads all of it and R reveals or hides it.")
    shell.add_screen(
        "journal", tr("Journal"), "journal", journal_page, journal_side, hint=hint, order=800
    )
    shell.add_command(
        "view.palette", tr("Find or roll…"), palette, menu="view", order=200, shortcut="Ctrl+K"
    )
    shell.add_section("party", lambda: commands.for_the_party(shell))
    shell.add_section("character", lambda: commands.for_a_member(shell))
    projector = Projector(shell)
    shell.add_command(
        "view.players",
        tr("Player view"),
        projector.toggle,
        menu="view",
        order=210,
        shortcut="F11",
        checked=lambda: projector.view is not None,
    )
    shell.add_command(
        "view.players_window",
        tr("Player view in a window"),
        projector.show_window,
        menu="view",
        order=211,
    )


def _hint(shell: Shell) -> str:
    count = min(len(shell.desk.characters), commands.NUMBERED)
    if count < 2:
        return tr("Press 1 for a check, H for damage, − and + for luck.") if count else ""
    return tr(
        "Press 1 to {n} to check a character. On a row, H is damage; − and + move luck.", n=count
    )
