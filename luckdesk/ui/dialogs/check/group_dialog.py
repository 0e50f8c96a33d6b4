"""An action of several characters: a line and a die field for each, and one undo for all."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from luckdesk.core.errors import Refused
from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.attempt import Attempt
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Question, Throw
from luckdesk.core.words import dotted, number, tr, trn
from luckdesk.desk.actions import Done
from luckdesk.desk.catalogue import action_for
from luckdesk.games import game_of
from luckdesk.ui.dialogs.check.base import ActionDialog
from luckdesk.ui.dialogs.check.group_row import GroupRow
from luckdesk.ui.dialogs.check.inputs import Inputs
from luckdesk.ui.dialogs.check.offer_bar import OfferBar
from luckdesk.ui.kit.boxes import column
from luckdesk.ui.kit.buttons import ENTER_KEYS
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.action_form import Part, shared_inputs, why_left_out
from luckdesk.views.odds import group_prospects
from luckdesk.views.result import ResultView


class GroupDialog(ActionDialog):
    def __init__(
        self,
        shell: Shell,
        parts: Sequence[Part],
        *,
        title: str,
        whole_party: bool,
        correcting: OwnedEntry | None = None,
    ) -> None:
        super().__init__(shell, width=900, whole_party=whole_party, correcting=correcting)
        self._last: GroupRow | None = None
        self.offers: dict[GroupRow, OfferBar] = {}
        self._entries: dict[GroupRow, str] = {}
        self._title = title or action_for(parts[0][0], parts[0][1].action).title
        self.rows = [
            GroupRow(hero, asked, ticked=hero.present or bool(correcting)) for hero, asked in parts
        ]
        self.inputs = Inputs(small=True)
        self.verdict = Label("", "heading")
        self.corner.addWidget(self.verdict)
        self.body.addWidget(self.inputs)
        self.body.addLayout(column(*self.rows, gap=0))
        self.body.addStretch()
        self.inputs.offer(*shared_inputs(parts, whole_party=whole_party and not correcting))
        self.main = self.add_button("", self.roll_all, kind="primary")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            self.bind(keys, self.roll_all)
        self.inputs.changed.connect(self.plan)
        for line in self.rows:
            line.tick.toggled.connect(self.plan)
            line.die.entered.connect(partial(self._enter, line))
            line.die.nudged.connect(partial(self._step_from, line))
            line.answered.connect(partial(self._advanced, line))
        self.plan()
        self._focus(self.inputs.first_unreadable() or self._next_waiting(None))

    @property
    def _playing(self) -> list[GroupRow]:
        return [line for line in self.rows if line.rolling]

    def topic(self) -> tuple[Game[Any], str]:
        line = self._row_in_focus() or self.rows[0]
        return game_of(line.hero).parent, line.request.action

    def parts(self) -> list[Part]:
        parts = []
        for line in self.rows:
            request = replace(line.request, inputs={**line.request.inputs, **self.inputs.typed()})
            if self.view.has(line.hero.id):
                line.hero = self.view.character(line.hero.id)
            line.reason = why_left_out((line.hero, request), self.desk.rules)
            parts += [(line.hero, request)] * line.takes_part
        if not parts:
            raise Refused(tr("Nobody can take part."))
        return parts

    def split(self, attempt: Attempt) -> Iterator[Attempt]:
        return map(attempt.alone, attempt.participants)

    def show_plan(self) -> None:
        rollings = iter(self.rollings)
        for line in self.rows:
            line.join(next(rollings, None) if line.takes_part else None)
        self._show_progress()
        if self.planned:
            self.slicer.start(self._prospects(self.planned), lambda: None)

    def number_field(self) -> QWidget | None:
        """The next die that is wanted. A question above it can wait."""
        if self.outcome:
            return offers.number_field if (offers := self._offers_in_turn()) else None
        dice = (line.die for line in self._rows_from(self._row_in_focus()) if line.die.isVisible())
        return next(dice, self.inputs.first_number())

    def roll_all(self) -> None:
        """Take the typed dice and roll the rest. With only questions left, take their defaults."""
        if self.outcome:
            self.accept()
        elif self.is_planned():
            dice_left = any(isinstance(line.needs, Throw) for line in self.rows)
            if all(self._take(line) for line in self._playing if line.die.text().strip()):
                for rolling in self.rollings:
                    rolling.roll_on() if dice_left else rolling.finish()
                self._advanced(None)

    def reject(self) -> None:
        for line in self._playing if self.has_dice and not self.outcome else ():
            if line.die.text().strip():
                self._take(line)
        super().reject()

    def take_back(self) -> None:
        if (line := self._last) and line.rolling:
            line.rolling.take_back()
            line.join(line.rolling)
            self._show_progress()
            self._focus(line.focus_target())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, line, waiting = event.text().upper(), self._row_in_focus(), self._next_waiting(None)
        if letter in ("Y", "N") and line and isinstance(line.needs, Question):
            line.answer(letter == "Y")
        elif (offers := self._offers_in_turn()) and offers.press(letter):
            event.accept()
        elif event.key() in ENTER_KEYS and waiting and not self.outcome:
            self._focus(waiting)  # Enter after a DC must not roll before the real dice are typed.
        else:
            super().keyPressEvent(event)

    def _prospects(self, attempt: Attempt) -> Iterator[None]:
        for found in group_prospects(attempt):
            if found:
                place, figure, cost = found
                self._playing[place].set_prospects(figure, cost)
            yield

    def _take(self, line: GroupRow) -> bool:
        rolling = line.rolling
        if rolling and not self.attempt(lambda: rolling.enter(line.die.text())):
            line.die.refuse()
            return False
        line.join(rolling)
        return True

    def _enter(self, line: GroupRow) -> None:
        if self._take(line):
            self._advanced(line)

    def _advanced(self, line: GroupRow | None) -> None:
        self._last = line
        for each in [line] if line else self._playing:
            deferrable = isinstance(each.needs, Question) and each.needs.deferrable
            if each.rolling and deferrable and not (self.correcting or self.whole_party):
                each.rolling.defer()
            each.join(each.rolling)
        self._show_progress()
        if waiting := self._next_waiting(line):
            self._focus(waiting)
        elif done := self.commit():
            self._show_outcome(done)

    def _show_progress(self) -> None:
        rollings = self.rollings
        begun = any(rolling.tape for rolling in rollings)
        dice_left = any(isinstance(rolling.needs, Throw) for rolling in rollings)
        taking_part = trn("{n} character takes part", "{n} characters take part", len(rollings))
        self.set_title(self._title, dotted(taking_part, self._days_passing()))
        self.inputs.setEnabled(not begun)
        for line in self.rows:
            line.tick.setEnabled(not begun and not line.reason)
        self.cancel.setText(tr("Roll the rest and close") if self.has_dice else tr("Cancel"))
        rolls = dice_left and not self.correcting
        self.main.setText(tr("Roll all") if rolls else tr("Finish") if begun else tr("Apply"))
        self.main.set_key(
            "Ctrl+Enter" if any(rolling.needs for rolling in rollings) else tr("Enter")
        )
        self.main.set_barred("" if self.planned else self.error.text())

    def _days_passing(self) -> str:
        days = self.planned.days_passed() if self.planned and self.whole_party else 0
        today = self.view.party.day
        return tr("Day {a} → {b}", a=number(today), b=number(today + days)) if days else ""

    def _show_outcome(self, done: Done) -> None:
        if not (done.outcomes[0].entry.word or any(rolling.tape for rolling in self.rollings)):
            self.accept()  # The preview has said it all.
            return
        for widget in (self.inputs, self.secret, self.cancel, *(line.tick for line in self.rows)):
            widget.hide()
        self.add_button(tr("Undo"), self.undo, icon="undo", key="Ctrl+Z", left=True)
        self.main.setText(tr("Done"))
        self.main.set_key(tr("Enter"))
        for line in self._playing:
            self.offers[line] = offers = OfferBar(self, self.desk, small=True)
            offers.by_hand = bool(line.rolling and line.rolling.by_hand)
            line.beneath.addWidget(offers)
            offers.taken.connect(self._show_results)
        self._show_results(done)

    def _show_results(self, done: Done) -> None:
        """At first, and again after each spend."""
        self.outcome = done
        self._focus(None)
        outcomes = {each.turn.hero.id: each for each in done.outcomes}
        for line, offers in self.offers.items():
            if outcome := outcomes.get(line.hero.id):
                line.show_result(ResultView(outcome, self.desk.rules))
                self._entries[line] = outcome.entry.id
            offers.offer(line.hero.id, self._entries.get(line, ""), only_turning=True)
        first = self._offers_in_turn()
        for offers in self.offers.values():
            for key, button in offers.buttons.items():
                button.set_key(key * (offers is first))
        if done.party_verdict:
            self.verdict.set_tone(verdicts.mood(done.party_verdict))
            self.verdict.setText(
                tr("The party: {verdict}", verdict=verdicts.word(done.party_verdict))
            )

    def _offers_in_turn(self) -> OfferBar | None:
        """Those that the keys are for: in the row that has the keyboard, or else the first."""
        rows = self._rows_from(self._row_in_focus())
        return next((bar for line in rows if (bar := self.offers.get(line)) and bar.offers), None)

    def _rows_from(self, first: GroupRow | None) -> list[GroupRow]:
        """All the rows, going round from that one."""
        start = self.rows.index(first) if first else 0
        return self.rows[start:] + self.rows[:start]

    def _next_waiting(self, after: GroupRow | None) -> QWidget | None:
        return next((line.focus_target() for line in self._rows_from(after) if line.needs), None)

    def _step_from(self, line: GroupRow, up: int) -> None:
        waiting = [each for each in self.rows if each.needs]
        self._focus(waiting[(waiting.index(line) - up) % len(waiting)].focus_target())

    def _row_in_focus(self) -> GroupRow | None:
        return next((line for line in self.rows if line.isAncestorOf(self.focusWidget())), None)

    def _focus(self, widget: QWidget | None) -> None:
        (widget or self.main).setFocus(Qt.FocusReason.TabFocusReason)
        if widget:
            self.scroller.ensureWidgetVisible(widget)
