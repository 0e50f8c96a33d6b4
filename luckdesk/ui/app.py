"""Starts the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from luckdesk import __version__
from luckdesk.desk import Desk
from luckdesk.ui.crash import catch_errors
from luckdesk.ui.features import INSTALLERS
from luckdesk.ui.kit.icons import app_icon
from luckdesk.ui.window import MainWindow


def run(desk: Desk, character_id: str | None = None, file: Path | None = None) -> int:
    """Show the window until it is closed, and return the exit status."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    QApplication.setApplicationName("Luckdesk")
    QApplication.setApplicationVersion(__version__)
    QApplication.setDesktopFileName("luckdesk")
    QApplication.setWindowIcon(app_icon())
    window = MainWindow(desk, INSTALLERS)
    shell = window.shell
    if not all(hook(character_id, file) for hook in shell.start_hooks):
        return 0
    window.open_at(character_id)
    catch_errors(lambda: desk.data.path, lambda said: shell.notify(said, problem=True, key="error"))
    # Python cannot hear Ctrl+C in a terminal while Qt waits for events.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if file:
        shell.started.connect(lambda: shell.open_file(file))
    window.show()
    return app.exec()
