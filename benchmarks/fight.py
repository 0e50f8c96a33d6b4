"""Times the Fight screen, from a key until its result is saved and painted. Linux, with Xvfb.

    python benchmarks/fight.py [--runs 11] [--foes 30 100]

The party is the sample's. The odds for a new target follow a slice at a time, between paints.
"""

import argparse
import statistics
import sys
from collections import defaultdict
from functools import partial

from harness import compile_source, milliseconds, report, sample_desk, virtual_screen
from on_screen import application_on, open_window, painted, timed
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from luckdesk.core.rules.attempt import DiceSource
from luckdesk.desk import fights, foes
from luckdesk.ui.fight.fight_page import FightPage
from luckdesk.ui.shell.window import MainWindow


def play(window: MainWindow, count: int, runs: int) -> dict[str, float]:
    desk = window.shell.desk
    with desk.step() as draft:
        (line,) = foes.read(desk, f"{count} orcs hp 500 ac 6 game adnd")
        foes.add(draft, line, DiceSource(desk.chance))
        fights.start(draft, DiceSource(desk.chance))
    window.shell.show_screen("fight")
    painted()
    page, times = window.page, defaultdict[str, list[float]](list)
    assert isinstance(page, FightPage)

    def wait_for_odds() -> None:
        while page.strip.reckoning:
            painted()

    def press(what: str, key: Qt.Key) -> None:
        wait_for_odds()
        times[what].append(timed(partial(QTest.keyClick, window.focusWidget() or window, key)))

    for run in range(runs):
        page.commands.do(page.control.pick_actor, desk.find("Brannoc Vale").id)
        desk.set_values(desk.find("Brannoc Vale").id, {"luck_points": 5})
        orcs = [row for row in page.list.rows[:26] if row.is_foe]
        press("A letter picks the target", Qt.Key(ord(orcs[run % len(orcs)].letter)))
        times["Then whatever odds are still to come"].append(milliseconds(wait_for_odds))
        press("+ adds a luck point", Qt.Key.Key_Plus)
        press("A digit", Qt.Key.Key_1)
        page.strip.die.setText("19 5")
        before = desk.last_step
        press("Enter to a saved, painted blow", Qt.Key.Key_Return)
        if desk.last_step == before or desk.save_error:
            sys.exit("The blow was not saved.")
        press("Down picks who acts", Qt.Key.Key_Down)
        press("Space passes the turn", Qt.Key.Key_Space)
        wait_for_odds()
        bar = page.list.verticalScrollBar()
        bar.setValue(0)
        painted()
        times["Scrolling, a frame"].append(timed(partial(bar.setValue, 60)))
    return {what: statistics.median(each) for what, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--foes", type=int, nargs="+", default=[30, 100])
    options = parser.parse_args()
    compile_source()
    measured = []
    with virtual_screen() as screen, application_on(screen):
        for count in options.foes:
            with sample_desk() as desk, open_window(desk) as window:
                measured.append(play(window, count, options.runs))
    report(
        ("Foes", *map(str, options.foes)),
        *((what, *(f"{times[what]:.0f} ms" for times in measured)) for what in measured[0]),
    )


if __name__ == "__main__":
    main()
