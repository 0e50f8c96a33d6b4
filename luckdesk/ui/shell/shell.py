"""What a feature may ask of the window. Features know this, and nothing of the frame."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QMainWindow, QWidget

from luckdesk.core.errors import LuckdeskError, StorageError
from luckdesk.core.journal.search import Query
from luckdesk.core.sheet.fields import Field
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import Desk
from luckdesk.ui.shell.commands import Commands
from luckdesk.ui.shell.notices import Notice
from luckdesk.ui.shell.settings import Settings

SHEET, FIGHT, SOLO, RULE = "sheet", "fight", "solo", "rule"
UNSAVED_TEXT = "unsaved text"  # The key of a notice that holds up the first attempt to quit.
_REFUSAL = "refusal"


class Screen(Struct, frozen=True):
    """A page in the middle of the window. Without a `side`, the journal stands beside it."""

    key: str
    label: str
    icon: str
    page: Callable[[], QWidget]
    side: Callable[[], QWidget] | None = None
    home: bool = False
    hint: str | Callable[[], str] = ""
    order: int = 500
    note: Callable[[], str] = str  # Beside its name in the sidebar.
    shortcut: str = ""  # Those without one are numbered in their order.
    alone: bool = False  # It has the window to itself, and is not listed.


class Shell(Commands):
    changed = Signal()  # After any change at the desk: a step, an undo, a reload, another party.
    character_changed = Signal()  # `character` is now somebody else, or nobody.
    screen_changed = Signal()
    committing = Signal()  # Whatever holds typed text must save it now.
    unsaved_changed = Signal()
    started = Signal()  # The window has been painted for the first time.
    action_wanted = Signal(object, object)  # A character, and a request to open the dialog for.
    closing = Signal()
    notices_changed = Signal()
    said = Signal(str)

    def __init__(self, desk: Desk, window: QMainWindow) -> None:
        super().__init__(window)
        self.desk = desk
        self.settings = Settings(lambda: desk.data.path)
        self.screens: dict[str, Screen] = {}
        self.notices: dict[str, Notice] = {}
        self.screen, self.has_started = "", False
        self.unsaved: dict[int, Literal["waiting", "refused"]] = {}  # Kept by each `Autosave`.
        # For a screen that has tabs and filters: what it would print just now, and which entries.
        self.printed_as: dict[str, Callable[[], tuple[str, Query]]] = {}
        # Each gets the character's id and the file asked for; False ends this launch.
        self.start_hooks: list[Callable[[str | None, Path | None], bool]] = []
        # Each runs after pending edits are saved; False keeps the window open.
        self.close_hooks: list[Callable[[], bool]] = []
        self._file_handlers: list[Callable[[Path], bool]] = []
        self._character = next((hero.id for hero in desk.characters), "")
        desk.subscribe(self._desk_changed)

    @property
    def character(self) -> AnyCharacter | None:
        """Whose sheet is open, or was last. Nobody only when the party is empty."""
        return self.find_character(self._character) or next(iter(self.desk.characters), None)

    def find_character(self, identity: str) -> AnyCharacter | None:
        return self.desk.character(identity) if self.desk.has(identity) else None

    def select_character(self, identity: str) -> None:
        """Make somebody the subject of the Character and Roll menus, without leaving the screen."""
        if identity != self._character and self.desk.has(identity):
            self.commit_pending_edits()
            self._character = identity
            self.character_changed.emit()

    def show_character(self, identity: str) -> None:
        self.select_character(identity)
        self.show_screen(SHEET)

    def add_screen(
        self,
        key: str,
        label: str,
        icon: str,
        page: Callable[[], QWidget],
        side: Callable[[], QWidget] | None = None,
        *,
        home: bool = False,
        hint: str | Callable[[], str] = "",
        order: int = 500,
        note: Callable[[], str] = str,
        shortcut: str = "",
        alone: bool = False,
    ) -> None:
        """`page` and `side` are called on first use, and again after a change of theme or zoom."""
        self.screens[key] = Screen(
            key, label, icon, page, side, home, hint, order, note, shortcut, alone
        )

    def listed_screens(self) -> list[Screen]:
        """Those in the sidebar, in its order."""
        listed = (each for each in self.screens.values() if each.key != SHEET and not each.alone)
        return sorted(listed, key=lambda screen: (not screen.home, screen.order))

    def show_screen(self, key: str = "") -> None:
        """Show a screen, or home if there is no such screen."""
        if key not in self.screens:
            key = next((screen.key for screen in self.screens.values() if screen.home), SHEET)
        if key != self.screen:
            self.commit_pending_edits()
            self.screen = key
            self.screen_changed.emit()

    def watch(
        self, widget: QWidget, refresh: Callable[[], object], *, screens: bool = False
    ) -> None:
        """Call `refresh` now and after every change, but for a hidden widget only once it shows.

        With `screens`, going to another screen counts as a change.
        """
        watcher = _Watcher(widget, refresh)
        self.changed.connect(watcher.notice)
        self.character_changed.connect(watcher.notice)
        if screens:
            self.screen_changed.connect(watcher.notice)
        refresh()

    def ask(
        self,
        title: str,
        field: Field,
        use: Callable[[Any], object],
        *,
        value: object = None,
        verb: str = "",
    ) -> None:
        """Ask for one value, in a dialog that stays open for as long as `use` refuses it."""
        from luckdesk.ui.kit.prompts import Prompt

        Prompt(self.window, title, field, use, value, verb).open()

    def commit_pending_edits(self) -> None:
        self.committing.emit()

    def attempt(self, change: Callable[[], object]) -> bool:
        """Save pending edits and run `change`. If it fails, say why and return False."""
        self.dismiss(_REFUSAL)
        self.commit_pending_edits()
        try:
            change()
        except LuckdeskError as failure:
            key = "storage" if isinstance(failure, StorageError) else _REFUSAL
            self.notify(str(failure), problem=True, key=key)
            return False
        return True

    def notify(
        self,
        text: str,
        *,
        problem: bool = False,
        button: tuple[str, Callable[[], object]] | None = None,
        key: str = "",
    ) -> None:
        """A problem, or a text with a button or key, stays above the page until dismissed.

        Anything else is said for a moment in the status bar.
        """
        if not (problem or button or key):
            self.said.emit(text)
            return
        self.notices.pop(key or text, None)
        self.notices[key or text] = Notice(key or text, text, problem, button)
        self.notices_changed.emit()

    def refuse(self, sentence: str) -> None:
        """Say why something was not done, until something else is."""
        self.notify(sentence, problem=True, key=_REFUSAL)

    def dismiss(self, key: str) -> None:
        if self.notices.pop(key, None):
            self.notices_changed.emit()

    def add_file_handler(self, handler: Callable[[Path], bool]) -> None:
        """Offered each dropped or opened file, until one handler returns True."""
        self._file_handlers.append(handler)

    def open_file(self, path: Path) -> None:
        def offer() -> None:
            if not any(handler(path) for handler in self._file_handlers):
                self.refuse(tr("Luckdesk cannot open {name}.", name=path.name))

        self.attempt(offer)

    def _desk_changed(self) -> None:
        self.dismiss(_REFUSAL)
        hero = self.character
        if (hero.id if hero else "") != self._character:
            self._character = hero.id if hero else ""
            self.character_changed.emit()
        self.changed.emit()


class _Watcher(QObject):
    def __init__(self, widget: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._refresh = widget, refresh

    def notice(self) -> None:
        if self._widget.isVisible():
            self._refresh()
        else:
            self._widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            watched.removeEventFilter(self)
            self._refresh()
        return False
