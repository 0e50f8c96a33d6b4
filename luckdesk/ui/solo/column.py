"""The story's column, in which a passage can be edited where it stands."""

from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from luckdesk.core.errors import LuckdeskError
from luckdesk.core.words import tr
from luckdesk.desk import corrections, story
from luckdesk.ui.kit.buttons import ENTER_KEYS, Button
from luckdesk.ui.kit.focus import list_steps
from luckdesk.ui.kit.labels import set_tip
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.solo.controller import SoloController
from luckdesk.ui.solo.story_list import StoryList
from luckdesk.ui.solo.writing import Writing
from luckdesk.views.story_folds import folded
from luckdesk.views.story_trail import owned, rewind_to

_STEPS = list_steps(page=6)


class Column(StoryList):
    done = Signal(str)  # The keyboard goes back to the line, with any letter that was typed.

    def __init__(self, controller: SoloController) -> None:
        super().__init__(controller)
        self._shell = shell = controller.shell
        self._step = 0
        self._editing = ""  # The moment's key.
        self.setAccessibleDescription(
            tr("Up and Down read it. Enter edits a passage, or opens a roll.")
        )
        undo = partial(shell.run_command, "edit.undo")
        self.undo = Button(tr("Undo"), undo, icon="undo", key="Ctrl+Z", small=True, parent=self)
        self.editor = Writing(tr("Edit the passage"), most_lines=12)
        self.editor.setParent(self)
        self.editor.set_hint(tr("Enter"))
        self.editor.hide()
        self.editor.entered.connect(lambda: self.commit())
        self.editor.escaped.connect(self._close_editor)
        # A look at another program does not end the edit.
        self.editor.left.connect(lambda: self.isActiveWindow() and self.commit())
        self.editor.grown.connect(self._make_room)
        self.editor.textChanged.connect(self._remember_edit)
        self.doubleClicked.connect(lambda index: self.open_editor(index.row()))
        self.clicked.connect(lambda index: self.toggle(index.row()))
        self.arranged.connect(self._place_controls)
        shell.committing.connect(self.commit)

    def refresh(self) -> None:
        desk, moments = self.controller.desk, folded(self.controller.index.moments, self.opened)
        moments = moments[bool(moments) and moments[0].action == "adventure" :] or moments
        self.undoable = bool(moments) and moments[-1].order[0] == desk.last_step
        if self.undoable:  # Otherwise the button is hidden, and the title may be on the disk.
            set_tip(self.undo, tr("Undo {step}", step=desk.undo_title))
        self.at_end |= desk.last_step > self._step and moments[-1:] != self.moments[-1:]
        self._step = desk.last_step
        self.show_moments(moments)
        if self._editing:
            self._make_room()

    def select(self, row: int) -> None:
        if self.moments:
            self.go_to(row)
            self.setFocus()

    def toggle(self, row: int) -> None:
        """Open a roll to its arithmetic or a fold to what it holds, or close it."""
        if self.beat(row).form != "prose":
            self.opened ^= {self.moments[row].key}
            self.at_end = False
            self.refresh()
            self.go_to(row)

    def show_moment(self, key: str) -> None:
        self.opened |= {m.key for m in self.moments if any(each.key == key for each in m.inner)}
        self.refresh()
        self.scroll_to(max(self.row_of(key), 0))

    def open_editor(self, row: int, text: str | None = None) -> None:
        if self.commit() and self._is_editable(row):
            self._editing = self.moments[row].key
            self.editor.set_text(self.beat(row).text if text is None else text)
            self.editor.show()
            self._make_room()
            self.go_to(row)
            self.editor.setFocus()

    def commit(self) -> bool:
        """Keep what is being edited. If that is refused, it stays open."""
        key, self._editing = self._editing, ""
        if not key:
            return True
        text, row = self.editor.toPlainText(), self.row_of(key)
        try:
            if row < 0:  # It was removed from outside meanwhile.
                self.controller.tell(story.write, text)
            elif not text.strip():
                self.controller.tell(story.strike, key)
            elif text != self.beat(row).text:
                self.controller.tell(story.rewrite, key, text)
        except LuckdeskError as refused:
            self._editing = key if text.strip() else ""
            self._shell.refuse(str(refused))
        if not self._editing:
            self._close_editor()
        return not self._editing

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.go_to(len(self.moments) if self.at_end else self.place[0] + 1)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row = event.key(), self.currentIndex().row()
        if key == Qt.Key.Key_Escape or (key == Qt.Key.Key_Down and row == len(self.moments) - 1):
            self.done.emit("")
        elif key in _STEPS:
            self.go_to(row + _STEPS[key])
        elif event.text().strip() and event.text().isprintable():
            self.done.emit(event.text())
        elif row < 0:  # After a click below the story.
            event.ignore()
        elif key in (*ENTER_KEYS, Qt.Key.Key_F2):
            (self.open_editor if self._is_editable(row) else self.toggle)(row)
        elif key == Qt.Key.Key_Space:
            self.toggle(row)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._strike(row)
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy(row)
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (row := self.currentIndex().row()) < 0:
            return
        commands = [Command("copy", tr("Copy"), partial(self._copy, row))]
        if self._is_editable(row):
            commands.insert(0, Command("edit", tr("Edit"), partial(self.open_editor, row)))
        if self.moments[row].action in ("prompt", "ask"):
            note = partial(self.controller.move, text=self.beat(row).answer)
            commands.append(Command("thread", tr("Add to open threads"), partial(note, "thread")))
            commands.append(Command("person", tr("Add to people met"), partial(note, "person")))
        if not self.moments[row].inner:
            removal = tr("Remove") if self.moments[row].told else tr("Take back")
            commands.append(Command("remove", removal, partial(self._strike, row)))
        rewind = partial(self.controller.sending.send, rewind_to(self.moments[row]))
        commands.append(Command("rewind", tr("Rewind to here"), rewind))
        self._shell.pop_menu(commands, event.globalPos())

    def _make_room(self) -> None:
        height = self.editor.sizeHint().height() + px(12)
        self.fixed_heights = {self.row_of(self._editing): height} if self._editing else {}
        self.arrange()

    def _place_controls(self) -> None:
        for row in self.fixed_heights:
            self.editor.setGeometry(self.frame(row).adjusted(-px(13), px(6), px(13), -px(6)))
        last = len(self.moments) - 1
        place = QRect(self.undo.rect().topLeft(), self.undo.sizeHint())
        place.moveCenter(self.frame(last).adjusted(0, px(12) * (not last), 0, -px(2)).center())
        place.moveRight(self.frame(last).right() - px(16))
        self.undo.setGeometry(place)
        self.undo.setVisible(self.has_undo(last) and self.frame(last).width() > px(516))

    def _close_editor(self) -> None:
        self._editing = ""
        self.controller.bookmark.note(editing="", edit="")
        if self.editor.hasFocus():
            self.done.emit("")
        self.editor.hide()
        self._make_room()

    def _is_editable(self, row: int) -> bool:
        return row >= 0 and self.moments[row].told and self.beat(row).form in ("prose", "scene")

    def _strike(self, row: int) -> None:
        moment, shell = self.moments[row], self._shell
        if moment.inner:
            shell.refuse(tr("Open it, to take back one thing at a time."))
        elif moment.told:
            if shell.attempt(partial(self.controller.tell, story.strike, moment.key)):
                shell.notify(tr("Removed. Undo brings it back."))
        elif shell.attempt(partial(corrections.take_back, shell.desk, owned(moment))):
            shell.notify(tr("Taken back, with all that it changed. Undo brings it back."))

    def _copy(self, row: int) -> None:
        QApplication.clipboard().setText(str(self.beat(row)))

    def _remember_edit(self) -> None:
        if self._editing:
            self.controller.bookmark.note(editing=self._editing, edit=self.editor.toPlainText())
