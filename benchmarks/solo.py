"""Times solo play with a long story: opening it, typing, writing, scrolling. Linux, with Xvfb.

    python benchmarks/solo.py [--runs 5] [--entries 10000] [--tables 5000]

Half of the story is prose, a quarter oracle answers and a quarter the hero's checks, with a scene
to every forty entries. Each opening is timed in a new process, so it includes loading the screen.
The tables are a file each, and are read between keys once the screen is shown.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from harness import compile_source, median_ms, milliseconds, report, sample_desk, virtual_screen
from msgspec import Raw
from msgspec.structs import replace
from on_screen import open_window, timed
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from luckdesk.core.document import Document
from luckdesk.core.journal import entries as journal
from luckdesk.core.party import Solo, Stay
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.desk import PARTY, Desk
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.store.folder.location import TABLES
from luckdesk.ui.shell.app import Application
from luckdesk.ui.shell.window import MainWindow

PROSE = "The causeway is under a foot of water by the time I reach the chapel. " * 3


def lengthen(desk: Desk, entries: int) -> None:
    from luckdesk.desk import adventure, story

    hero = next(hero for hero in desk.characters if hero.game == "argosa")
    with desk.step() as draft:
        adventure.open_scene(draft, "The chapel on the flats", DiceSource(desk.chance))
        story.write(draft, PROSE)
        story.ask(draft, "Is anyone keeping watch?", "even", DiceSource(desk.chance))
    asked, prose, scene = desk.journal(PARTY).latest(3)
    check = next(entry for entry in desk.journal(hero.id) if entry.verdict)
    start = datetime.now(UTC) - timedelta(minutes=entries + 1)
    told: list[Raw] = []
    rolled: list[Raw] = []
    for n in range(entries):
        entry = (prose, asked, prose, check)[n % 4] if n % 40 else scene
        at = f"{start + timedelta(minutes=n):%Y-%m-%dT%H:%M:%S.%fZ}"
        dated = replace(entry, id=f"e{n}", step=journal.step_at(at), part=0, at=at, deltas=())
        (rolled if entry is check else told).append(journal.encode(dated))
    party = replace(desk.party, solo=Solo(cast=(Stay(hero.id),)))
    with desk.step() as draft:
        draft.replace_party(Document(party, journal.Journal(tuple(told))))
        draft.replace_document(Document(hero, journal.Journal(tuple(rolled))))


def shelve(desk: Desk, tables: int) -> None:
    (folder := desk.data.path / TABLES).mkdir()
    rows = "".join(f"{n}. Entry number {n}\n" for n in range(1, 21))
    for n in range(tables):
        (folder / f"Omens {n}.md").write_text(f"# Omens {n}\n{rows}", encoding="utf-8")


def play(folder: Path) -> list[float]:
    start = time.perf_counter()
    desk = Desk(DataFolder(folder))
    reading = (time.perf_counter() - start) * 1000
    with open_window(desk, desk.characters[0].id) as window:
        opening = timed(partial(window.shell.show_screen, "solo"))
        return [reading, opening, reading + opening, *in_the_story(window)]


def in_the_story(window: MainWindow) -> list[float]:
    from luckdesk.ui.solo.page import SoloPage  # Only now: loading it is part of opening.

    assert isinstance(window.page, SoloPage)
    line, bar = window.page.line, window.page.column.verticalScrollBar()

    def keys(text: str) -> list[float]:
        return [timed(partial(QTest.keyClicks, line, letter)) for letter in text]

    def wait_for_tables() -> None:
        while any_there and not shelf.known:
            QApplication.processEvents()

    desk, shelf = window.shell.desk, window.page.controller.shelf
    any_there = any((desk.data.path / TABLES).iterdir())
    shelving = milliseconds(wait_for_tables)
    typing = keys(PROSE)
    writing = timed(partial(QTest.keyClick, line, Qt.Key.Key_Return))
    finding = keys("/omens 12")
    line.set_text("/luck oracle")
    checking = timed(partial(QTest.keyClick, line, Qt.Key.Key_Return))
    jumps = [timed(partial(bar.setValue, bar.maximum() * n // 20)) for n in range(21)]
    desk.undo()
    desk.undo()
    return [
        *(shelving, statistics.median(typing), max(typing), writing, checking),
        *(max(finding), statistics.median(jumps)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--entries", type=int, default=10_000)
    parser.add_argument("--tables", type=int, default=5_000)
    parser.add_argument("--play", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.play:
        application = Application()
        print(*play(options.play))
        application.shutdown()
        return
    from luckdesk.solo.tables.reader import read_tables

    compile_source()
    with virtual_screen() as screen, sample_desk() as desk:
        lengthen(desk, options.entries)
        shelve(desk, options.tables)
        command = [sys.executable, __file__, "--play", str(desk.data.path)]
        environment = os.environ | screen.environment
        runs = [subprocess.check_output(command, env=environment) for _ in range(options.runs)]
    medians = map(statistics.median, zip(*(map(float, run.split()) for run in runs), strict=True))
    labels = (
        "Read the party's files",
        "Show the solo screen",
        "Both: open the story",
        "Then, until every table is listed",
        "A key, usually",
        "A key, at worst",
        "Enter: write and save a passage",
        "Enter: roll and save a check",
        "A key after /, at worst",
        "Drag the scroll bar",
    )
    table = "\n".join(f"{n},Entry number {n}" for n in range(1, 10_001))
    reading = median_ms(lambda: read_tables(table, "long.csv"), options.runs)
    report(
        (f"A story of {options.entries:,} entries, and {options.tables:,} tables", "ms"),
        *((label, f"{figure:.1f}") for label, figure in zip(labels, medians, strict=True)),
        ("Read a table of 10,000 rows", f"{reading:.1f}"),
    )


if __name__ == "__main__":
    main()
