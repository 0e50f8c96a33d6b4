"""Starts the window."""

import builtins
import gc
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from luckdesk import __version__
from luckdesk.desk import Desk
from luckdesk.ui.crash import catch_errors


def run(desk: Desk, character_id: str | None = None, file: Path | None = None) -> int:
    """Show the window until it is closed, and return the exit status."""
    gc.disable()  # Until the first paint: nearly all that is made by then stays.
    # PySide's import hook reads the source of each new module, for an option that is not used here.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from luckdesk.ui.features import INSTALLERS
    from luckdesk.ui.kit.icons import app_icon
    from luckdesk.ui.window import MainWindow

    # The style sheet is written over Fusion, which is the same on every system.
    app = QApplication.instance() or QApplication([sys.argv[0], "-style", "Fusion"])
    QApplication.setApplicationName("Luckdesk")
    QApplication.setApplicationVersion(__version__)
    QApplication.setDesktopFileName("luckdesk")
    QApplication.setWindowIcon(app_icon())
    window = MainWindow(desk, INSTALLERS)
    shell = window.shell
    if not all(hook(character_id, file) for hook in shell.start_hooks):
        gc.enable()
        return 0
    window.open_at(character_id)
    catch_errors(lambda: desk.data.path, lambda said: shell.notify(said, problem=True, key="error"))
    # Python cannot hear Ctrl+C in a terminal while Qt waits for events.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    shell.started.connect(_resume_collecting)
    if file:
        shell.started.connect(lambda: shell.open_file(file))
    window.show()
    return app.exec()


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()
