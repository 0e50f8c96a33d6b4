"""What the dialogs for one character and for several share: planning, committing and leaving."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from luckdesk.core.errors import LuckdeskError
from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.rules.attempt import Attempt
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.rolling import RollInProgress
from luckdesk.core.words import tr
from luckdesk.desk import corrections
from luckdesk.desk.actions import Done, attempt_of
from luckdesk.desk.rolling_again import RollingAgain
from luckdesk.ui.dialogs.check.inputs import Inputs
from luckdesk.ui.dialogs.check.slices import SlicedJob
from luckdesk.ui.dialogs.check.sound import play_sound
from luckdesk.ui.dialogs.rules import show_rules
from luckdesk.ui.kit.buttons import CheckBox
from luckdesk.ui.kit.dialog import Dialog
from luckdesk.ui.kit.digits import StrayDigits
from luckdesk.ui.kit.keys import key_here, key_name
from luckdesk.ui.kit.labels import set_tip
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.action_form import Part


class ActionDialog(Dialog):
    inputs: Inputs
    correcting: OwnedEntry | None = None

    def __init__(
        self, shell: Shell, *, width: int, whole_party: bool = False, correcting: OwnedEntry | None
    ) -> None:
        """An entry that it is `correcting` is taken back in the same step as the commit."""
        super().__init__(shell.window, "", width=width)
        self.shell, self.desk, self.whole_party = shell, shell.desk, whole_party
        self.correcting = correcting
        earlier = correcting and corrections.as_before(shell.desk, correcting)
        self._met = earlier.met if earlier else []
        self.view = earlier.view if earlier else shell.desk
        self.planned: Attempt | None = None  # None while the inputs are unreadable or refused.
        self.rollings: list[RollInProgress] = []
        self.outcome: Done | None = None
        self.slicer = SlicedJob(self)
        self.undone = False
        self.secret = CheckBox(tr("Secret"), checked=bool(earlier and earlier.secret))
        tip = tr("Keep this roll and its cost from the players ({key})", key=key_name("Alt+S"))
        set_tip(self.secret, tip)
        self.footer.insertWidget(0, self.secret)
        self.cancel = self.add_cancel()
        self.bind("Alt+S", lambda: self.secret.click() if self.secret.isVisible() else None)
        self.bind("F1", lambda: show_rules(self, *self.topic()))
        self.bind("Ctrl+Z", self.undo)
        self.bind("Ctrl+Q", self._quit)
        StrayDigits(self, self.number_field)
        shell.closing.connect(self.reject)

    def bind(self, keys: str, slot: Callable[[], object]) -> None:
        QShortcut(QKeySequence(key_here(keys)), self).activated.connect(slot)

    def set_title(self, title: str, subtitle: str = "") -> None:
        corrected = title and self.correcting
        super().set_title(tr("Correct: {title}", title=title) if corrected else title, subtitle)

    def topic(self) -> tuple[Game[Any], str]:
        """The game and the action at which F1 opens the rules."""
        raise NotImplementedError

    def number_field(self) -> QWidget | None:
        """Where a number goes that is typed on a button or a choice."""
        raise NotImplementedError

    def parts(self) -> list[Part]:
        """Who takes part, with the inputs as they are. It may refuse."""
        raise NotImplementedError

    def split(self, attempt: Attempt) -> Iterable[Attempt]:
        """What is rolled apart, each with a die field of its own."""
        return [attempt]

    def show_plan(self) -> None:
        raise NotImplementedError

    def take_back(self) -> None:
        """Ctrl+Z before the action is committed."""
        raise NotImplementedError

    @property
    def has_dice(self) -> bool:
        return any(rolling.has_dice for rolling in self.rollings)

    def plan(self) -> None:
        """Read the inputs afresh, and work out what they would lead to."""

        def begin() -> None:
            parts = [(self.view.character(hero.id), request) for hero, request in self.parts()]
            attempt = attempt_of(parts, self.view.rules, self.view.scene)
            attempt.check()
            self.rollings = [self._rolling(each) for each in self.split(attempt)]
            self.planned = attempt

        self.slicer.stop()
        self.planned, self.rollings = None, []
        self.show_error("")
        if not self.inputs.first_unreadable():
            self.attempt(begin)
        self.show_plan()

    def is_planned(self) -> bool:
        """If not, point out why."""
        if not self.planned:
            self.show_error(self.inputs.point_out_unreadable() or self.error.text())
        return bool(self.planned)

    def commit(self) -> Done | None:
        """If that is refused, as when a character has changed from outside, start over."""

        def finish() -> None:
            assert self.planned
            # Each character's dice come together, even in a contest.
            tape = [answer for rolling in self.rollings for answer in rolling.tape]
            perform: Callable[..., Done] = partial(self.desk.perform, whole_party=self.whole_party)
            if self.correcting:
                perform = partial(corrections.correct, self.desk, self.correcting)
            self.outcome = perform(self.planned, tape=tape, secret=self.secret.isChecked())

        self.slicer.stop()
        if not self.attempt(finish):
            reason = self.error.text()
            self.plan()
            self.show_error(reason)
        elif self.outcome and self.outcome.sound:
            try:
                play_sound(self.outcome.sound)
            except LuckdeskError as failure:
                self.shell.notify(str(failure), key="sound")
        return self.outcome

    def undo(self) -> None:
        if not self.outcome:
            self.take_back()
            return
        is_last = self.desk.last_step == self.outcome.outcomes[0].entry.step
        if is_last and self.attempt(self.desk.undo):
            self.undone = True
            super().reject()

    def reject(self) -> None:
        # A bad roll is not dodged by Escape, only by an Undo that everyone can see.
        if self.has_dice and not self.outcome:
            for rolling in self.rollings:
                rolling.finish()
            self.commit()
        super().reject()

    def done(self, result: int) -> None:
        self.slicer.stop()
        if self.isVisible():
            self.shell.closing.disconnect(self.reject)
        super().done(result)

    def _rolling(self, attempt: Attempt) -> RollInProgress:
        if self.correcting:
            return RollingAgain(attempt, self.desk.chance, self._met)
        return RollInProgress(attempt, self.desk.chance)

    def _quit(self) -> None:
        self.reject()
        self.shell.window.close()
