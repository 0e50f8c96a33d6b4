"""Starts the window."""

import gc
import linecache
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from luckdesk import __version__
from luckdesk.desk import Desk
from luckdesk.ui.kit.icons import APP_ICON, icon_pixmap
from luckdesk.ui.shell.crash import catch_errors
from luckdesk.ui.shell.features import INSTALLERS
from luckdesk.ui.shell.signals import QuitSignals
from luckdesk.ui.shell.window import MainWindow


class Application(QApplication):
    file_opened = Signal(Path)

    def __init__(self) -> None:
        # macOS hands every argument back as a file to open, unless Qt has it too.
        words = (*sys.orig_argv[1:], *sys.argv[1:])
        plain = [word for word in words if word.isprintable() and not word.startswith("-")]
        # The style sheet is written over Fusion, which is the same on every system.
        super().__init__([sys.argv[0], "-style", "Fusion", *plain])
        self.setApplicationName("Luckdesk")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("luckdesk")

    def show_icon(self) -> None:
        icon = QIcon()
        for side in (16, 32, 48, 128):
            icon.addPixmap(icon_pixmap(APP_ICON, "", side, 1))
        self.setWindowIcon(icon)

    def event(self, event: QEvent) -> bool:
        """macOS passes a file from Open With as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def run(desk: Desk, character_id: str | None = None, file: Path | None = None) -> int:
    """Show the window until it is closed, and return the exit status."""
    app = Application()
    window = MainWindow(desk, INSTALLERS)
    shell = window.shell
    if not all(hook(character_id, file) for hook in shell.start_hooks):
        return 0
    window.open_at(character_id)
    catch_errors(lambda: desk.data.path, lambda said: shell.notify(said, problem=True, key="error"))
    QuitSignals(window)
    shell.started.connect(lambda: _finish_starting(app))
    app.commitDataRequest.connect(shell.commit_pending_edits)  # The user is logging out.
    app.file_opened.connect(shell.open_file)
    if file:
        shell.started.connect(lambda: shell.open_file(file))
    window.show()
    return app.exec()


def _finish_starting(app: Application) -> None:
    """What can wait for the first paint."""
    linecache.clearcache()  # PySide reads the source of every module that is imported.
    app.show_icon()
    gc.freeze()
    gc.enable()  # The command line turns the collector off while the program loads.
