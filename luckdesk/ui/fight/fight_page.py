"""The Fight screen: the order of turns over the strip for the next blow, and the keys of both."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from luckdesk.core.fight import Foe
from luckdesk.core.words import tr
from luckdesk.ui.fight.commands import FightCommands
from luckdesk.ui.fight.fight_list import FightList, headings
from luckdesk.ui.fight.strip import StripView
from luckdesk.ui.kit.boxes import Grow, column, row, set_margins
from luckdesk.ui.kit.buttons import ENTER_KEYS, Button
from luckdesk.ui.kit.digits import is_digit
from luckdesk.ui.kit.labels import Label, set_tip
from luckdesk.ui.kit.line_edit import is_typing
from luckdesk.ui.kit.theme import px
from luckdesk.ui.party.cells import MARGIN, Headings
from luckdesk.ui.party.controls import bind_keys, is_short
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.fight import rows

_NARROW_BELOW = 800
_ADD_KEY = "Shift+A"


class FightPage(QWidget):
    """The die field keeps the keyboard, and passes on whatever is not a die."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._followed = shell, ""
        self.commands = commands = FightCommands.of(shell)
        self.control = commands.control
        self.title, self.summary = Label("", "title"), Label("", "body", "muted", elide=True)
        self.list, self.strip = FightList(commands), StripView(commands)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # A click hands the keyboard to the strip.
        self.headings = Headings(self.list, headings)
        self.headings.setFixedHeight(px(26))
        self.more = Button("", self._list_more, icon="more", name=tr("More of the fight"))
        self.buttons = {
            "fight.add": self._button(tr("Add foes"), "fight.add", _ADD_KEY),
            "fight.hazard": self._button(tr("Hazard"), "fight.hazard", "Shift+Z"),
            "fight.foes": self._button(tr("All foes act"), "fight.foes", "Shift+F"),
        }
        self.next = Button(" ", partial(shell.run_command, "fight.next"), key=tr("Space"))
        summary = Grow(column(8, self.summary, gap=0))
        self._top = row(self.title, 6, summary, self.more, *self.buttons.values(), self.next)
        self._foot = row(self.strip)
        page = column(self._top, self.headings, Grow(self.list), self._foot, gap=0, on=self)
        page.setSizeConstraint(QBoxLayout.SizeConstraint.SetNoConstraint)
        strip = self.strip
        for widget in (self.list, strip.die, strip.go, strip.yes, strip.no):
            widget.installEventFilter(self)
        for field in strip.figures:
            bind_keys(shell, field, {"Return Enter Esc": self._focus_strip}, focused=True)
        commands.changed.connect(self._show)
        shell.watch(self, self._desk_changed)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focus_strip()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a small or zoomed window the rows get what room there is."""
        short, narrow = is_short(self), self.width() < px(_NARROW_BELOW)
        for name, button in self.buttons.items():
            button.setVisible(not narrow or name == "fight.add")
        self.title.set_role("heading" if short else "title")
        self.headings.setVisible(not short)
        self.strip.set_short(short)
        set_margins(self._top, (MARGIN, 4, MARGIN, 4) if short else (MARGIN, 16, MARGIN, 8))
        set_margins(self._foot, (6, 2, 6, 6) if short else (15, 8, 15, 14))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        roll = self.control.roll
        if event.matches(QKeySequence.StandardKey.Undo) and roll and roll.begun:
            event.accept()  # Mid-roll it is for the last die, and not for the step before.
            if event.type() == QEvent.Type.KeyPress:
                self.commands.do(self.control.let_go if roll.sealed else self.control.take_back)
            return True
        if event.type() != QEvent.Type.KeyPress:
            return False
        if watched is self.list and event.key() in ENTER_KEYS:
            self.list.let_act()
            self._focus_strip()
            return True
        if event.key() in ENTER_KEYS and event.isAutoRepeat():
            return True  # A key held a moment too long must not answer for somebody.
        browsing = watched is self.list and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier  # A Mac's arrows have it.
        return not (browsing and not held) and self._press(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._press(event):
            event.ignore()

    def _press(self, event: QKeyEvent) -> bool:
        strip, control, do = self.strip, self.control, self.commands.do
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        chord = QKeySequence(event.key() | held.value).toString()
        typing = bool(strip.die.text()) and strip.die.hasFocus()
        if typing and chord in ("Space", "Left", "Right", "Backspace", "Esc"):
            if chord == "Esc":
                strip.die.clear()
            return False
        if strip.strip.question and chord == "Space":
            return False  # It presses the answer that has the focus.
        if is_digit(event) and strip.strip.throw:
            strip.die.setFocus()
            strip.die.insert(event.text())
        elif strip.strip.question and chord in ("Y", "N"):
            do(control.answer, chord == "Y")
        elif run := self._keys().get(event.text()) or self._keys().get(chord):
            if not (event.isAutoRepeat() and chord not in ("Up", "Down")):
                run()
        elif is_typing(event) and not held and event.text().isalpha():
            do(control.aim_by_letter, chord)
        else:
            return is_typing(event) and event.text() not in ",;"
        return True

    def _keys(self) -> dict[str, Callable[[], object]]:
        view, strip, control, do = self.strip, self.strip.strip, self.control, self.commands.do
        extra = next(iter(strip.extras), None)
        listed = (command for command in self._commands() if command.keys and command.available())
        return {
            **{command.keys[0]: command.run for command in listed},
            "Up": partial(do, control.step_actor, -1),
            "Down": partial(do, control.step_actor, 1),
            "Left": partial(view.step, strip.attack, -1),
            "Right": partial(view.step, strip.attack, 1),
            "-": partial(view.step, strip.luck, -1),
            **dict.fromkeys("+=", partial(view.step, strip.luck, 1)),
            "<": partial(view.step, extra, -1),
            ">": partial(view.step, extra, 1),
            **dict.fromkeys(("Ctrl+Return", "Ctrl+Enter"), partial(view.enter, everything=True)),
            "Alt+S": view.secret.click,
            "Backspace": partial(do, control.take_back),
            "Esc": partial(do, control.let_go),
        }

    def _commands(self) -> list[Command]:
        """Those of the fight, then of its target."""
        add = partial(self._shell.run_command, "fight.add")
        found = [Command("fight.add", tr("Add foes…"), add, order=0, keys=(_ADD_KEY,))]
        found += (replace(command, order=0) for command in self.commands.for_the_fight())
        if marked := self.list.current:
            name = marked.who.name
            found += (replace(each, submenu=name) for each in self.commands.about(marked.who))
        return found

    def _button(self, text: str, command: str, key: str) -> Button:
        button = Button(text, partial(self._shell.run_command, command))
        set_tip(button, tr("Key: {key}", key=key))
        return button

    def _list_more(self) -> None:
        self._shell.drop_menu(self._commands(), self.more)

    def _desk_changed(self) -> None:
        if not self.commands.busy:
            self._show()

    def _show(self) -> None:
        control, focus = self.control, self.window().focusWidget()
        control.refresh()
        state = control.state
        self.title.setText(rows.round_title(state) or tr("Fight"))
        self.summary.setText(rows.summary(state))
        self.next.setText(tr("Next turn") if state.round else tr("Start"))
        for button in (self.next, self.buttons["fight.foes"]):
            button.setEnabled(bool(state.standing or state.round))
        self.list.show_fighters(control.rows)
        strip = self.strip
        strip.refresh()
        stays = focus in (self.list, *strip.figures, *strip.tiles) and focus and focus.isVisible()
        if focus and self.isAncestorOf(focus) and not stays:
            self._focus_strip()
        if control.actor and control.actor.id != self._followed:
            self._followed, self.commands.busy = control.actor.id, True
            if not isinstance(control.actor, Foe):
                self._shell.select_character(control.actor.id)  # For the Character and Roll menus.
            self.commands.busy = False

    def _focus_strip(self) -> None:
        self.strip.main_control.setFocus()
