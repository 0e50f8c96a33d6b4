"""Times the GM's table with long journals: launch, rolls, search, scrolling. Linux, with Xvfb.

    python benchmarks/table.py [--runs 9] [--entries 0 10000 100000]

The party is the sample's six, each with so many entries, copied from what the sample has played.
Each character's first entry is a secret that was never revealed, the player view's worst case.
The undo history is full.
"""

import argparse
import os
import statistics
import sys
from contextlib import ExitStack
from functools import partial

from harness import compile_source, median_ms, report, sample_desk, virtual_screen
from launch import launch
from msgspec import Raw
from msgspec.structs import replace
from on_screen import application_on, open_window, painted, timed
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from luckdesk.core.document import Document
from luckdesk.core.journal import entries as journal
from luckdesk.desk import Desk, editing
from luckdesk.desk.history import MOST_STEPS, Step
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.ui.dialogs.check.check_dialog import CheckDialog
from luckdesk.ui.journal.journal_page import JournalPage
from luckdesk.ui.party.party_page import PartyPage
from luckdesk.ui.shell.window import MainWindow

MINUTE = 60_000_000  # In steps.
SEARCHES = {
    "a common word": "luck",
    "a word in no entry": "basilisk",
    "a word in another alphabet": "щит",
    "two common words that never meet": "swim slates",
    "a word that the file uses for itself": "title",
}


def lengthen(desk: Desk, entries: int) -> None:
    """The characters take turns, a minute apart."""
    heroes = desk.characters
    played = [entry for hero in heroes for entry in desk.journal(hero.id) if entry.changes]
    first = desk.latest_step - (entries + 1) * len(heroes) * MINUTE

    def line(n: int) -> Raw:
        step, entry = first + n * MINUTE, played[n // len(heroes) % len(played)]
        entry = replace(entry, id=f"e{n:012x}", step=step, at=journal.time_of(step))
        return journal.encode(replace(entry, day=1 + n // 300, secret=n < len(heroes)))

    for seat, hero in enumerate(heroes):  # Not as a step, whose undo would hold every entry again.
        lines = tuple(map(line, range(seat, entries * len(heroes), len(heroes))))
        known = hero.but(hp=hero.hp + 1) if lines else None
        desk.store.put(Document(hero, journal.Journal(lines), known=known))
    history = desk.history
    history.forget()
    for number in range(1, min(entries, MOST_STEPS) + 1):
        history.put_back(Step(number, "An earlier step"))
    desk.save()


def enter_to_result(window: MainWindow) -> float:
    """A Luck check with a typed die, from the party screen."""
    page, desk = window.page, window.shell.desk
    assert isinstance(page, PartyPage)
    window.shell.select_character(desk.characters[0].id)
    window.shell.run_command("roll.luck")
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, CheckDialog)
    QTest.qWaitForWindowExposed(dialog)
    field = dialog.focusWidget()
    assert field
    QTest.keyClicks(field, "15")
    QTest.qWait(100)
    taken = timed(partial(QTest.keyClick, field, Qt.Key.Key_Return))
    if not dialog.outcome or desk.save_error:
        sys.exit("The roll was not saved.")
    dialog.close()
    desk.undo()
    painted()
    return taken


def party_keys(window: MainWindow, runs: int) -> dict[str, float]:
    page, desk = window.page, window.shell.desk
    assert isinstance(page, PartyPage)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    page.list.setFocus()

    def press(key: Qt.Key, *, saves: bool) -> float:
        before = desk.last_step, page.list.place
        taken = timed(partial(QTest.keyClick, page.list, key))
        if (desk.last_step, page.list.place) == before or (saves and desk.save_error):
            sys.exit(f"{key.name} did nothing, or was not saved.")
        return taken

    def there_and_back(*keys: Qt.Key, saves: bool = False) -> float:
        return statistics.median(press(key, saves=saves) for key in keys * runs)

    return {
        "Down and Up": there_and_back(Qt.Key.Key_Down, Qt.Key.Key_Up),
        "− and +, saved": there_and_back(Qt.Key.Key_Minus, Qt.Key.Key_Plus, saves=True),
    }


def in_the_window(window: MainWindow, runs: int) -> dict[str, float]:
    shell = window.shell

    def rolls() -> float:
        return statistics.median(enter_to_result(window) for _ in range(runs))

    times = {"Enter to result, the first time": enter_to_result(window)}
    times["Enter to a saved, painted result"] = rolls()
    times |= party_keys(window, runs)
    times["Opening the player view"] = timed(partial(shell.run_command, "view.players_window"))
    times["Enter to result, player view open"] = rolls()
    shell.run_command("view.players")
    times["Opening the journal"] = timed(partial(shell.show_screen, "journal"))
    page = window.page
    assert isinstance(page, JournalPage)
    for name, text in SEARCHES.items():
        each = []
        for _ in range(runs):
            page.filters.search.clear()
            painted()
            each.append(timed(partial(page.filters.search.setText, text)))
        times[f"Search: {name}"] = statistics.median(each)
    return times


def scrolling_sixty() -> float:
    """A frame, as the wheel moves the list by most of a row."""
    with sample_desk() as desk:
        with desk.step() as draft:
            for hero in draft.characters * 9:
                editing.duplicate(draft, hero.id)
        with open_window(desk) as window:
            assert isinstance(window.page, PartyPage)
            bar = window.page.list.verticalScrollBar()
            return median_ms(lambda: timed(lambda: bar.setValue(bar.value() + 60)), 50)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--entries", type=int, nargs="+", default=[0, 10_000, 100_000])
    options = parser.parse_args()
    compile_source()
    with virtual_screen() as screen, ExitStack() as stack:
        desks = {entries: stack.enter_context(sample_desk()) for entries in options.entries}
        for entries, desk in desks.items():
            lengthen(desk, entries)
        os.sync()  # Or the first saves would wait for all that to reach the disk.
        app = [sys.executable, "-m", "luckdesk"]
        rounds = [
            [launch(screen, [*app, f"--data-dir={desk.data.path}"]) for desk in desks.values()]
            for _ in range(options.runs + 1)
        ]
        first, cases = rounds[0], list(zip(*rounds[1:], strict=True))
        launches = [statistics.median(each.milliseconds for each in case) for case in cases]
        measured = []
        with application_on(screen):
            for desk in desks.values():
                with open_window(Desk(DataFolder(desk.data.path))) as window:
                    measured.append(in_the_window(window, options.runs))
            frame = scrolling_sixty()
    report(
        ("Entries a character", *(f"{entries:,}" for entries in desks)),
        ("Launch", *(f"{time:.0f} ms" for time in launches)),
        ("Launch, against the first column", *(f"{time / launches[0]:.2f}×" for time in launches)),
        ("Launch, peak memory", *(f"{max(e.peak_mib for e in case):.0f} MiB" for case in cases)),
        ("Launch, with every file new to it", *(f"{each.milliseconds:.0f} ms" for each in first)),
        *((name, *(f"{times[name]:.0f} ms" for times in measured)) for name in measured[0]),
    )
    print(f"Scrolling a party of sixty: {frame:.1f} ms a frame")


if __name__ == "__main__":
    main()
