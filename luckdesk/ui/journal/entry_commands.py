"""What can be done with the current entry of a list: by button, by key and from its menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QListView, QWidget

from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.words import tr
from luckdesk.desk import corrections, journalling, rewinding, spending
from luckdesk.ui.dialogs.check import open_correction, open_offers
from luckdesk.ui.kit.boxes import STRETCH, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.paint import elided
from luckdesk.ui.kit.theme import px
from luckdesk.ui.party.controls import bind_keys
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.entry import EntryView
from luckdesk.views.offers import Open, open_on

_KEYS = {
    "correct": "C",
    "take_back": "Del Backspace",
    "rewind": "W",
    "spend": "S",
    "reveal": "R",
    "read": "Return Enter",
    "copy": "Ctrl+C",
}


class _Button(Button):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click of two may have brought this under the pointer."""


class EntryCommands(QWidget):
    """A row of buttons. What cannot be done is dimmed, and says why when it is chosen."""

    toggled = Signal()  # A road not taken is to be opened or folded.

    def __init__(self, shell: Shell, view: QListView, *, wide: bool) -> None:
        super().__init__(view.viewport())
        self._shell = shell
        self.shown: EntryView | None = None
        self.extra: Callable[[EntryView], list[Command]] = lambda _shown: []
        self._wide, self._offers = wide, list[Open]()
        keys = ("spend", "correct", "take_back", *("rewind", "reveal") * wide, "read")
        self.buttons = {
            key: _Button(" ", partial(shell.attempt, partial(self.run, key)), small=True)
            for key in keys
        }
        self.more = _Button("", self._drop_menu, icon="more", small=True, name=tr("More"))
        row(*self.buttons.values(), self.more, STRETCH, gap=6, on=self)
        bound = {spellings: partial(self.run, key) for key, spellings in _KEYS.items()}
        bind_keys(shell, view, bound, focused=True)
        self.hide()

    def offer(self, shown: EntryView | None) -> None:
        self.shown = shown
        if shown:
            self._offers = [] if shown.road else open_on(self._shell.desk, shown.sources)
            commands = self._commands(shown)
            # A narrow list has room for the offer alone. The rest are in the menu.
            alone = "read" if shown.road else "spend" * ("spend" in commands and not self._wide)
            for key, button in self.buttons.items():
                button.setVisible(key == alone if alone else key in commands and key != "read")
                if command := commands.get(key):
                    label = self._offers[0].short if alone == key == "spend" else command.label
                    button.setText(elided(label, "small", px(300 if self._wide else 176)))
                    button.setAccessibleName(command.label)
                    button.set_barred(command.tip)
            self.more.setVisible(not shown.road)
        self.setVisible(bool(shown))

    def all(self) -> list[Command]:
        return list(self._commands(self.shown).values()) if self.shown else []

    def run(self, key: str) -> None:
        if self.shown and (command := self._commands(self.shown).get(key)):
            command.run()

    def _commands(self, shown: EntryView) -> dict[str, Command]:
        def command(key: str, title: str, run: Callable[[], object], why_not: str = "") -> Command:
            order = 100 if key in ("correct", "take_back", "rewind") else 500
            keys = tuple(_KEYS.get(key, "").split())
            return Command(key, title, run, order=order, keys=keys, tip=why_not)

        if shown.road:
            title = tr("Fold") if shown.road == "open" else tr("Open")
            return {"read": command("read", title, self.toggled.emit)}
        shell, desk, owned = self._shell, self._shell.desk, shown.subject
        secret = shown.entry.secret
        secrecy = partial(journalling.reveal if secret else journalling.hide, desk, shown.sources)
        changes: dict[corrections.Correction, tuple[str, Callable[[], object]]] = {
            "correct": (tr("Correct"), partial(open_correction, shell, owned)),
            "take_back": (tr("Take back"), lambda: self._tell(corrections.take_back(desk, owned))),
            "rewind": (tr("Rewind to here"), lambda: self._tell(rewinding.rewind(desk, owned))),
        }
        commands = [
            *(command(k, *how, corrections.why_not(desk, owned, k)) for k, how in changes.items()),
            command("reveal", tr("Reveal") if secret else tr("Hide from players"), secrecy),
            command("read", tr("Read in full"), partial(self._read, shown)),
            command("copy", tr("Copy"), lambda: QApplication.clipboard().setText(str(shown))),
            *self.extra(shown),
        ]
        for place, each in enumerate(self._offers):
            key = "spend" if each.offer.turns and not place else f"spend_{place}"
            take = partial(spending.take, desk, each.roll, each.offer)
            commands.append(command(key, each.label, take))
        for first in self._offers[:1]:
            title = tr("Spend other points, or on a real die…")
            commands.append(command("offers", title, partial(open_offers, shell, first.roll)))
        if journalling.is_note(shown.entry) and not shown.parts:
            commands.append(command("edit", tr("Edit the note…"), partial(self._edit, shown)))
        return {each.id: each for each in commands}

    def _drop_menu(self) -> None:
        self._shell.drop_menu(self.all(), self.more)

    def _tell(self, made: list[OwnedEntry]) -> None:
        for each in made[-1:]:
            self._shell.notify(each.entry.title)

    def _read(self, shown: EntryView) -> None:
        from luckdesk.ui.kit.prompts import Message

        Message(self._shell.window, shown.title, str(shown)).open()

    def _edit(self, shown: EntryView) -> None:
        from luckdesk.ui.journal.notes import NoteDialog

        NoteDialog(self._shell, shown.owned).open()
