"""Times the window's everyday moves on the sample party. Linux, with Xvfb.

    python benchmarks/responsiveness.py [--checks 200]

A move is timed from its key until what it shows has been painted. The first of each kind is
reported apart, because it also loads code.
"""

import argparse
import os
import statistics
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from harness import (
    Screen,
    compile_source,
    memory_mib,
    milliseconds,
    report,
    running,
    sample_desk,
    virtual_screen,
)
from on_screen import application_on, open_window
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from luckdesk.desk import Desk
from luckdesk.ui.shell.window import MainWindow

Row = tuple[str, str]
IDLE_SECONDS = 10
CTRL = Qt.KeyboardModifier.ControlModifier


def settle() -> None:
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()
    QApplication.sync()


def press(key: Qt.Key, modifier: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> None:
    target = QApplication.focusWidget() or QApplication.activeWindow()
    if not target:
        sys.exit("No window has the keyboard.")
    QTest.keyClick(target, key, modifier)


def open_check() -> None:
    press(Qt.Key.Key_L, CTRL)
    dialog = QApplication.activeModalWidget()
    if not dialog:
        sys.exit("Ctrl+L opened no dialog.")
    while not (dialog.windowHandle().isExposed() and dialog.isActiveWindow()):
        QApplication.processEvents()
    settle()


def close_check(window: MainWindow) -> None:
    press(Qt.Key.Key_Escape)
    window.activateWindow()  # There is no window manager to hand the focus back.
    while not window.isActiveWindow():
        QApplication.processEvents()
    settle()


def next_character() -> None:
    press(Qt.Key.Key_PageDown, CTRL)
    settle()


def summary(move: str, times: list[float]) -> Iterator[Row]:
    first, *rest = times
    yield f"{move}, first time", f"{first:.0f} ms"
    yield (
        f"{move}, after that",
        f"median {statistics.median(rest):.0f} ms, worst {max(rest):.0f} ms",
    )


def moves(window: MainWindow) -> Iterator[Row]:
    switches, openings, seen = [], [], set()
    for _ in range(5 * len(window.shell.desk.characters)):
        switches.append(milliseconds(next_character))
        seen.add(window.windowTitle())
        openings.append(milliseconds(open_check))
        close_check(window)
    if len(seen) != len(window.shell.desk.characters):
        sys.exit("Ctrl+PgDown did not go through the party.")
    yield from summary("Switch character", switches)
    yield from summary("Open a check", openings)


def memory(window: MainWindow, checks: int) -> Iterator[Row]:
    """Each check is rolled in the dialog and saved, after luck and health are topped up."""
    shell, desk = window.shell, window.shell.desk
    for count, fresh in enumerate(islice(cycle(desk.characters), checks)):
        if count % max(checks // 4, 1) == 0:
            yield f"Memory after {count:,} checks", f"{memory_mib(os.getpid()):.1f} MiB"
        with desk.step() as draft:
            draft.put(fresh.but(hp=fresh.hp_max))
        shell.show_character(fresh.id)
        entries = len(desk.journal(fresh.id))
        open_check()
        press(Qt.Key.Key_Return)
        settle()
        close_check(window)
        if len(desk.journal(fresh.id)) == entries:
            sys.exit(f"Check {count + 1}, for {fresh.name}, was not made.")
    yield f"Memory after {checks:,} checks", f"{memory_mib(os.getpid()):.1f} MiB"


def idle(screen: Screen, desk: Desk) -> Row:
    def spent(pid: int) -> tuple[int, int]:
        """Nanoseconds on a processor, and times put on one, over all the threads."""
        threads = [
            path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/schedstat")
        ]
        return sum(int(thread[0]) for thread in threads), sum(int(thread[2]) for thread in threads)

    command = [sys.executable, "-m", "luckdesk", f"--data-dir={desk.data.path}"]
    with running(command, screen.environment) as process:
        time.sleep(5)
        before = spent(process.pid)
        time.sleep(IDLE_SECONDS)
        after = spent(process.pid)
        if process.poll() is not None or not before[0]:
            sys.exit("The window closed, or this kernel does not count processor time.")
    used, woken = (after[0] - before[0]) / 1e6, after[1] - before[1]
    return f"Idle for {IDLE_SECONDS} s", f"{used:.1f} ms of CPU, woken {woken} times"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checks", type=int, default=200)
    checks = parser.parse_args().checks
    compile_source()
    with virtual_screen() as screen, sample_desk() as desk:
        rows = [idle(screen, desk)]
        with application_on(screen), open_window(desk, desk.characters[0].id) as window:
            report(*rows, *moves(window), *memory(window, checks))


if __name__ == "__main__":
    main()
