"""What the benchmarks that drive the window share."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from harness import Screen, milliseconds
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from luckdesk.desk import Desk
from luckdesk.ui.shell.app import Application
from luckdesk.ui.shell.features import INSTALLERS
from luckdesk.ui.shell.window import MainWindow


@contextmanager
def application_on(screen: Screen) -> Iterator[None]:
    os.environ.update(screen.environment)
    application = Application()
    yield
    application.shutdown()  # Before its screen goes.


@contextmanager
def open_window(desk: Desk, character_id: str | None = None) -> Iterator[MainWindow]:
    window = MainWindow(desk, INSTALLERS)
    window.open_at(character_id)
    window.show()
    QTest.qWaitForWindowActive(window)
    gc.freeze()  # As the app does after its first paint.
    QTest.qWait(1000)  # As long as a quick hand takes to reach a key.
    yield window
    window.close()
    window.deleteLater()
    painted()


def painted() -> None:
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for _ in range(3):
        QApplication.processEvents()


def timed(work: Callable[[], object]) -> float:
    """Milliseconds until all that it changes is painted."""
    return milliseconds(work) + milliseconds(painted)
