"""The main window: menus, the sidebar, a page, a side column and the status bar."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QLayout,
    QMainWindow,
    QSizePolicy,
    QWidget,
)

from luckdesk.core.words import tr
from luckdesk.desk import Desk
from luckdesk.ui.journal.latest import Latest
from luckdesk.ui.kit.boxes import Grow, column, row
from luckdesk.ui.kit.focus import tab_onward
from luckdesk.ui.kit.theme import LOOK, px
from luckdesk.ui.shell import standard_commands
from luckdesk.ui.shell.folding import WIDTHS, Folding, Side
from luckdesk.ui.shell.menu_bar import MenuBar
from luckdesk.ui.shell.notices import NoticeBar
from luckdesk.ui.shell.shell import SHEET, UNSAVED_TEXT, Shell
from luckdesk.ui.shell.sidebar import Sidebar
from luckdesk.ui.shell.status import StatusBar

_WELCOME = "welcome"
_USUAL = QSize(1366, 730)
_SMALLEST = QSize(560, 400)


class MainWindow(QMainWindow):
    """Call `open_at` before showing it."""

    def __init__(self, desk: Desk, features: Iterable[Callable[[Shell], None]]) -> None:
        super().__init__()
        self.shell = shell = Shell(desk, self)
        theme = shell.settings.get("theme", "system")
        scheme = next((known for known in standard_commands.SCHEMES if known == theme), None)
        LOOK.apply(scheme, shell.settings.get("zoom", 100))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setMinimumSize(_SMALLEST)
        self.folding = Folding()
        self.pages: dict[str, QWidget] = {}
        self._painted = self._warned = False

        hint = tr("Click to roll, Shift+click to roll with luck. The pencil types over.")
        shell.add_screen(
            SHEET, tr("Sheet"), "person", self._sheet, hint=lambda: hint if shell.character else ""
        )
        for install in features:
            install(shell)
        standard_commands.install(shell)
        self._add_toggle("left", "view.sidebar", tr("Sidebar"), "Ctrl+B")
        self._add_toggle("right", "view.side_column", tr("Side column"), "Ctrl+J")
        self.menu_bar = MenuBar()
        self.setMenuBar(self.menu_bar)
        shell.attach_menus(self.menu_bar.menus)

    def open_at(self, character_id: str | None = None) -> None:
        """Make the frame, on that character's sheet or where the window was left."""
        shell, settings = self.shell, self.shell.settings
        geometry = QByteArray.fromBase64(settings.get("geometry", "").encode())
        if not self.restoreGeometry(geometry):
            self.resize(_USUAL.boundedTo(self.screen().availableSize() - QSize(0, 36)))
        self.folding.hidden = {side for side in WIDTHS if settings.get(f"hidden/{side}", False)}
        shell.select_character(character_id or settings.get("character", ""))
        shell.show_screen(SHEET if character_id else settings.get("screen", ""))
        self._build()
        self._remember_place()
        for signal in (shell.screen_changed, shell.character_changed):
            signal.connect(self._moved)
        shell.changed.connect(self._show_page)
        shell.notices_changed.connect(self._show_notices)
        LOOK.changed.connect(self._build)

    @property
    def page(self) -> QWidget:
        return self.pages[self._showing]

    def close_unwarned(self) -> bool:
        """Close for the system, when nobody is there to be told of text that was refused."""
        self._warned = True
        return self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        shell = self.shell
        for dialog in self.findChildren(QDialog):
            dialog.close()  # A roll that has been seen is committed, as by Escape.
        shell.commit_pending_edits()
        warned, self._warned = self._warned, UNSAVED_TEXT in shell.notices
        if (self._warned and not warned) or not all(hook() for hook in shell.close_hooks):
            event.ignore()
            return
        shell.closing.emit()
        shell.settings.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        shell.settings.flush()
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            if QApplication.activeWindow() is None:  # There may be no window manager to do it.
                self.activateWindow()
            QTimer.singleShot(0, self, self._start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.pages:
            self._fold()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_onward(self._central, forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        for url in event.mimeData().urls():
            if url.isLocalFile():
                # Later, or the program that it was dragged from would wait on any dialog.
                QTimer.singleShot(0, self, partial(self.shell.open_file, Path(url.toLocalFile())))

    def _start(self) -> None:
        self.shell.has_started = True
        self.shell.started.emit()

    def _build(self) -> None:
        """Sizes and colours are read when a widget is made, so a new look means new widgets.

        In code: Qt's loader of forms would add to every launch.
        """
        shell, self._central = self.shell, QWidget()
        shell.commit_pending_edits()
        self.pages, self._showing = {}, ""
        self.sides: dict[str, QWidget] = {}
        self.sidebar, self.status = Sidebar(shell), StatusBar(shell)
        self.sidebar.setAccessibleName(tr("Sidebar"))
        self.sidebar.setFixedWidth(px(WIDTHS["left"]))
        self.right = QWidget(accessibleName=tr("Side column"))
        self.right.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.right.setFixedWidth(px(WIDTHS["right"]))
        self.notices = NoticeBar(shell.dismiss, shell.attempt)
        self._paper = QFrame()
        self._paper.setObjectName("page")
        self._paper.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._paper.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._for_page, self._for_side = column(margins=1, on=self._paper), column(on=self.right)
        self._middle = column(self.notices, Grow(self._paper), gap=0)
        columns = row(self.sidebar, Grow(self._middle), self.right, gap=0)
        frame = column(Grow(columns), self.status, gap=0, on=self._central)
        frame.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setCentralWidget(self._central)  # Which deletes the last one.
        self._central.show()
        self._show_notices()
        self._show_page()

    def _sheet(self) -> QWidget:
        from luckdesk.ui.sheet.page import SheetPage

        return SheetPage(self.shell)

    def _welcome(self) -> QWidget:
        from luckdesk.ui.shell.welcome import Welcome

        return Welcome(self.shell)

    def _show_page(self) -> None:
        shell = self.shell
        screen, hero = shell.screens[shell.screen], shell.character
        empty = hero is None and (screen.home or screen.key == SHEET)
        key = _WELCOME if empty else screen.key
        subject = hero.name if hero and key == SHEET else shell.desk.party.name
        # Qt would take "[*]" for the place of its "modified" mark.
        self.setWindowTitle(tr("{subject} – Luckdesk", subject=subject.replace("[*]", "[*][*]")))
        if key == self._showing:
            return
        self._showing = key
        browsing = self.sidebar.roster.hasFocus()
        if not browsing:
            self._paper.setFocus()  # Or hiding the last page would pass the focus along.
        side_key, side = (screen.key, screen.side) if screen.side else ("", partial(Latest, shell))
        _hide_others(self.sides, side_key)  # First, or the last one would follow the new page.
        _show_only(self.pages, key, self._welcome if empty else screen.page, self._for_page)
        _show_only(self.sides, side_key, side, self._for_side)
        self._fold()
        if not browsing:
            self.page.setFocus()

    def _show_notices(self) -> None:
        self.notices.show_notices(list(self.shell.notices.values()))

    def _moved(self) -> None:
        if self.folding.peeking == "left" and not self.sidebar.roster.hasFocus():
            self.folding.peeking = None
            self._fold()
        self._show_page()
        self._remember_place()

    def _remember_place(self) -> None:
        shell = self.shell
        if hero := shell.character:
            shell.settings.set("screen", shell.screen)
            shell.settings.set("character", hero.id)

    def _add_toggle(self, side: Side, identity: str, title: str, key: str) -> None:
        def toggle() -> None:
            self.folding.toggle(side, self.width())
            self.shell.settings.set(f"hidden/{side}", side in self.folding.hidden)
            self._fold()

        def shown() -> bool:
            return side in self.folding.shown(self.width())

        self.shell.add_command(
            identity, title, toggle, menu="view", order=700, shortcut=key, checked=shown
        )

    def _fold(self) -> None:
        alone = self.shell.screens[self.shell.screen].alone
        shown = set() if alone else self.folding.shown(self.width())
        settled = self.folding.fitting(self.width()) - self.folding.hidden
        left, right = "left" in shown, "right" in shown
        self.sidebar.setVisible(left)
        self.right.setVisible(right)
        self._middle.setContentsMargins(0 if left else px(8), 0, 0 if right else px(8), 0)
        self.status.left.setVisible(not alone and (not left or "left" not in settled))
        self.status.right.setVisible(not alone and (not right or "right" not in settled))


def _show_only(
    made: dict[str, QWidget], key: str, make: Callable[[], QWidget], layout: QLayout
) -> None:
    _hide_others(made, key)
    if key not in made:
        made[key] = make()
        layout.addWidget(made[key])
    made[key].show()


def _hide_others(made: dict[str, QWidget], key: str) -> None:
    for other, widget in made.items():
        if other != key:
            widget.hide()
