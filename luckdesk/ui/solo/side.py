"""Beside the story: the oracle, prompts, the player's tables, threads and people."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from luckdesk.core.party import Clock
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import dotted, tr
from luckdesk.desk import story
from luckdesk.desk.story_moves import MOVES
from luckdesk.solo.prompts import FLAVOURS, PROMPTS
from luckdesk.solo.tables.table import RandomTable
from luckdesk.store.folder.tables import TableFile
from luckdesk.ui.kit.boxes import STRETCH, Scroll, column, row
from luckdesk.ui.kit.buttons import Button, CheckBox
from luckdesk.ui.kit.flow import Flow
from luckdesk.ui.kit.labels import Label, set_tip
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.shell.shell import Shell
from luckdesk.ui.solo.controller import SoloController
from luckdesk.ui.solo.oracle_card import OracleCard
from luckdesk.ui.solo.picks import Pick, Picks
from luckdesk.views.party import PartyRow
from luckdesk.views.story import health_of
from luckdesk.views.story_trail import Stop, rewind_to, trail

_BUTTONS = ("action", "theme", "name", "twist", "place", "trait", "complication")


class SoloSide(Scroll):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._controller = controller = SoloController.of(shell)
        self.setAccessibleName(tr("Oracle, prompts, tables and threads"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.oracle = OracleCard(controller)
        self.real_dice = CheckBox(tr("Real dice"))
        self.real_dice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.real_dice.clicked.connect(controller.set_real_dice)
        set_tip(self.real_dice, tr("Roll your own dice, and type what they show"))
        self.flavour = Button(" ", self._choose_flavour, kind="quiet", small=True, drop_down=True)
        prompts = Flow(gap=4, fill=True)
        for key in _BUTTONS:
            draw = partial(controller.move, "prompt", prompt=key)
            prompts.addWidget(Button(PROMPTS[key], draw, small=True))
        for key in ("travel", "encounter", "treasure"):
            prompts.addWidget(Button(MOVES[key].title, partial(controller.move, key), small=True))
        self.tables = Picks(shell, tr("Your tables"), tr("Drop a file here, or Add to paste."))
        self.threads = Picks(shell, tr("Open threads"), tr("Twists draw on these."))
        self.people = Picks(shell, tr("People met"), tr("They may turn up again."))
        self.companions = Picks(shell, tr("Companions"))
        self.clocks = Picks(shell, tr("Clocks"), tr("Trouble that comes by degrees."))
        self.trail = Picks(shell, tr("The trail"), tr("Type a paragraph's number to turn to it."))
        self._book = QWidget()
        turn = Button(tr("Turn to"), partial(controller.move, "turn_to"), kind="quiet", small=True)
        column(_heading(tr("The trail"), turn, 0), self.trail, 14, gap=0, on=self._book)
        column(
            self.companions,
            self._book,
            _heading(tr("Oracle"), self.real_dice, 0),
            6,
            self.oracle,
            _heading(tr("Prompts"), self.flavour),
            column(prompts, margins=(12, 2, 12, 0)),
            _section(self.threads, tr("Add a thread"), partial(controller.move, "thread")),
            _section(self.clocks, tr("Add a clock"), partial(controller.move, "clock")),
            _section(self.tables, tr("Add a table"), partial(shell.run_command, "solo.table")),
            _section(self.people, tr("Add a person"), partial(controller.move, "person")),
            STRETCH,
            gap=0,
            margins=(12, 8, 12, 8),
            on=self.content,
        )
        controller.tables_changed.connect(self._show_tables)
        controller.choices_changed.connect(self.refresh)
        shell.watch(self, self.refresh)
        self._show_tables()

    def refresh(self) -> None:
        solo = self._controller.desk.party.solo
        self.oracle.refresh()
        others = [hero for hero in self._controller.company if hero != self._controller.hero]
        self.companions.offer(list(map(self._companion, others)))
        self.companions.setVisible(bool(others))
        self.real_dice.setChecked(self._controller.sending.real_dice)
        flavour = FLAVOURS.get(solo.flavour, FLAVOURS["fantasy"])
        self.flavour.setText(flavour)
        self.flavour.setAccessibleName(tr("Flavour: {name}", name=flavour))
        self.clocks.offer(list(map(self._clock, solo.clocks)))
        self._book.setVisible(reading := self._controller.grammar.reads_a_book)
        stops = trail(self._controller.index) if reading else []
        self.trail.offer([self._stop(stop, here=stop is stops[0]) for stop in stops])
        self.threads.offer([self._noted("threads", text) for text in solo.threads])
        self.people.offer([self._noted("people", text) for text in solo.people])

    def _noted(self, noted: story.Noted, text: str) -> Pick:
        controller = self._controller

        def ask() -> None:
            reword = partial(controller.tell, story.reword, noted, text)
            controller.shell.ask(tr("Edit"), story.NOTES[noted], reword, value=text)

        settle = partial(controller.tell, story.settle, noted, text)
        edit = Command("edit", tr("Edit…"), ask)
        if noted == "people":
            tip = tr("Click to edit, right-click to remove")
            return Pick(text, [edit, Command("settle", tr("Remove"), settle)], tip)
        tip = tr("Click to close it, right-click to edit")
        return Pick(text, [Command("settle", tr("Close the thread"), settle), edit], tip, box=True)

    def _clock(self, clock: Clock) -> Pick:
        wind = partial(self._controller.move, "clock", name=clock.name)
        stop = partial(self._controller.move, "stop_clock", name=clock.name)
        commands = [
            Command("tick", tr("Tick"), partial(wind, tick=1)),
            Command("back", tr("Wind back"), partial(wind, tick=-1)),
            Command("stop", tr("Remove"), stop),
        ]
        tip, figure = tr("Click to tick it, right-click for more"), f"{clock.filled}/{clock.size}"
        return Pick(clock.name, commands, tip, figure, ring=(clock.filled, clock.size))

    def _stop(self, stop: Stop, *, here: bool) -> Pick:
        controller, called = self._controller, tr("§ {n}", n=stop.paragraph)
        show = partial(controller.moment_wanted.emit, stop.moment.key)
        rewind = partial(controller.sending.send, rewind_to(stop.moment, called))
        move, marked = partial(controller.move, paragraph=stop.paragraph), stop.bookmarked
        commands = [
            Command("show", tr("Show in the story"), show),
            Command("rewind", tr("Rewind to {title}", title=called), rewind),
            Command("note", tr("Add a note…"), partial(move, "margin")),
            Command("mark", tr("Bookmark"), partial(move, "bookmark"), checked=lambda: marked),
        ]
        tip = dotted(tr("Bookmarked") * marked, stop.remarks, tr("Right-click to rewind"))
        icon, faint = "thread" if marked else "tick" * stop.again, stop.moment.rewound
        return Pick(called, commands, tip, stop.remarks, icon, chosen=here, faint=faint)

    def _companion(self, hero: AnyCharacter) -> Pick:
        controller, title = self._controller, tr("Play as {name}", name=hero.name)
        shown = PartyRow(hero, controller.desk.rules)
        play = Command("play", title, partial(controller.play_as, hero.id))
        return Pick(hero.name, [play], f"{title}\n{shown}", health_of(shown))

    def _show_tables(self) -> None:
        files = self._controller.shelf.known
        self.tables.offer([pick for file in files for pick in self._tables_in(file)])

    def _tables_in(self, file: TableFile) -> Iterator[Pick]:
        controller, tip = self._controller, tr("Click to roll, right-click to edit")
        commands = [
            Command("edit", tr("Edit…"), partial(self._edit_tables, file)),
            Command("remove", tr("Remove"), partial(controller.remove_tables, file)),
        ]
        if file.problem:
            yield Pick(file.path.stem, commands, file.problem, icon="warning")
        for bad in file.bad:
            yield Pick(bad.title, commands, bad.problem, icon="warning")
        move = partial(controller.move, "table", library=controller.shelf)
        for table in file.tables:
            rolling = [Command("roll", tr("Roll"), partial(move, table=table))]
            for name in table.choices:
                roll = partial(self._roll_column, table, name)
                rolling.append(Command(name, tr("Roll {name}", name=name), roll))
            yield Pick(table.title, [*rolling, *commands], tip, str(table.die), "die")

    def _edit_tables(self, file: TableFile) -> None:
        from luckdesk.ui.solo.shelf import TableDialog

        TableDialog(self._controller.shell, file.path, edit=True).open()

    def _roll_column(self, table: RandomTable, name: str) -> None:
        self._controller.move("table", table=table.column(name), library=self._controller.shelf)

    def _choose_flavour(self) -> None:
        shell, now = self._controller.shell, self._controller.desk.party.solo.flavour
        choose = partial(self._controller.move, "flavour")
        choices = (
            Command(key, label, partial(choose, flavour=key), checked=partial(now.__eq__, key))
            for key, label in FLAVOURS.items()
        )
        shell.drop_menu(choices, self.flavour)


def _heading(title: str, control: QWidget, above: int = 14) -> QLayout:
    right = 4 if isinstance(control, Button) else 12
    label = Label(title, "section")
    label.setMinimumHeight(px(28))
    return row(label, STRETCH, control, margins=(12, above, right, 0))


def _section(picks: Picks, adding: str, add: Callable[[], object]) -> QLayout:
    button = Button(tr("Add"), add, kind="quiet", icon="plus", small=True, name=adding)
    return column(_heading(picks.accessibleName(), button), picks, gap=0)
