"""One character's action: inputs, odds and cost; then the dice; then how it came out."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.rules.forecast import Forecast
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Question, Throw
from luckdesk.core.rules.rolling import RollInProgress
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import dotted, number, together, tr
from luckdesk.desk.actions import Done
from luckdesk.games import game_of
from luckdesk.ui.dialogs.check.afterwards import Afterwards
from luckdesk.ui.dialogs.check.arithmetic import Arithmetic
from luckdesk.ui.dialogs.check.base import ActionDialog
from luckdesk.ui.dialogs.check.die_field import DieField
from luckdesk.ui.dialogs.check.odds_card import OddsCard, QuestionCard
from luckdesk.ui.dialogs.check.setup import Setup
from luckdesk.ui.kit.boxes import STRETCH, column, lay_out_now, row
from luckdesk.ui.kit.buttons import ENTER_KEYS
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.meters import HitPointBar, MeterView
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.action_form import SUBJECT, Part, changed_alike
from luckdesk.views.odds import OddsView, odds_view, prospect_of_yes
from luckdesk.views.result import lines_so_far


class CheckDialog(ActionDialog):
    def __init__(
        self,
        shell: Shell,
        hero: AnyCharacter,
        request: ActionRequest,
        correcting: OwnedEntry | None = None,
        others: Sequence[Part] = (),
    ) -> None:
        """`others` act in the same roll, as all do whom one hazard catches."""
        super().__init__(shell, width=664, correcting=correcting)
        self.hero, self._asked, self._others = hero, request, others
        self.afterwards: Afterwards | None = None
        self._begun = False  # The inputs are settled, and out of sight.
        self.setup = Setup(self.desk, hero, request)
        self.inputs = self.setup.inputs
        self.working, self.odds, self.question = Arithmetic(), OddsCard(), QuestionCard()
        self.die = DieField()
        self._held = self._at_stake()
        self.corner.addWidget(self._held)
        for widget in (self.setup, self.working, self.odds, self.question):
            self.body.addWidget(widget)
        self.body.addStretch()
        self.pinned.addWidget(self.die)
        self.back = self.add_button(tr("Back"), self.undo, key="Ctrl+Z", left=True)
        self.other = self.add_button("", self._take_the_other, key="L")
        self.main = self.add_button("", self.go_on, kind="primary")
        self.setup.changed.connect(self.plan)
        self.die.entered.connect(self.go_on)
        self.die.nudged.connect(self.setup.nudge_luck)
        self.plan()
        self._focus_first()

    @property
    def rolling(self) -> RollInProgress | None:
        return next(iter(self.rollings), None)

    def topic(self) -> tuple[Game[Any], str]:
        return game_of(self.hero).parent, self.setup.action.key

    def parts(self) -> list[Part]:
        own = self.hero, self.setup.request()
        return [own, *changed_alike(own, self._asked, self._others)]

    def show_plan(self) -> None:
        asked = self.correcting.entry.asked if self.correcting else None
        dice = ", ".join(map(str, asked.dice)) if asked else ""
        was = dice and tr("Rolled {dice}", dice=dice)
        names = dict.fromkeys([self.hero.name, *(hero.name for hero, _ in self._others)])
        about = dotted(together(names), game_of(self.hero).short_title, was)
        self.set_title(self.setup.action.title, about)
        self._begun = False
        self._show_stage()

    def number_field(self) -> QWidget | None:
        if self.afterwards:
            return self.afterwards.offers and self.afterwards.offers.number_field
        if self.setup.isVisible() and (unreadable := self.inputs.first_unreadable()):
            return unreadable
        return self.die if self.die.isVisible() else self.inputs.first_number()

    def go_on(self) -> None:
        """Enter: take the die or the default answer, or commit what needs neither."""
        if self.afterwards:
            self.afterwards.go_on()
            return
        if not (self.is_planned() and (rolling := self.rolling)):
            return
        if isinstance(rolling.needs, Question):
            if self._begun:  # The Enter that ends the inputs must not answer a question unseen.
                rolling.answer(rolling.needs.advised)
        elif rolling.needs and not self.attempt(lambda: rolling.enter(self.die.text())):
            self.die.refuse()
            return
        self._advanced(rolling)

    def take_back(self) -> None:
        if self.rolling and self._begun:
            self.rolling.take_back()
            if self.rolling.tape:
                self._show_stage()
            else:
                self.plan()
            self._focus_first()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, focus = event.text().upper(), self.focusWidget()
        if letter == "L" and self.afterwards and self.afterwards.again:
            self._take_the_other()
        elif self.afterwards and self.afterwards.offers and self.afterwards.offers.press(letter):
            event.accept()
        elif self.question.isVisible() and letter in ("Y", "N"):
            self._answer(letter == "Y")
        elif event.key() in ENTER_KEYS and self.die.isVisible() and self.setup.isAncestorOf(focus):
            self.die.setFocus()  # Enter after a DC must not roll before the real die is typed.
        else:
            super().keyPressEvent(event)

    def _at_stake(self) -> QWidget:
        """Their luck or, for plain damage and healing and for those with none, their hit points."""
        hero, game = self.hero, game_of(self.hero)
        gauge: QWidget
        meters = game.meters(hero, self.desk.rules) if game.has_luck(hero, self.desk.rules) else ()
        if self.setup.form.risks_health or not meters:
            label = game.values["hp"].field.label
            figure = tr("{value} of {maximum}", value=number(hero.hp), maximum=number(hero.hp_max))
            gauge = HitPointBar(hero.hp, hero.hp_max)
            gauge.setFixedSize(px(112), px(16))
        else:
            meter = meters[0]
            label, figure, gauge = meter.label, meter.reading, MeterView(meter, "row")
        words = row(STRETCH, Label(label, "body", "muted"), Label(figure, "strong"), gap=4)
        held = QWidget()
        column(words, row(STRETCH, gauge), gap=0, on=held)
        return held

    def _forecast(self, rolling: RollInProgress) -> None:
        forecast = Forecast(rolling.attempt, rolling.tape)
        has_dice = isinstance(rolling.needs, Throw)

        def show() -> None:
            self.odds.show_odds(odds_view(forecast, has_dice=has_dice))
            if has_dice and forecast.cost.certain and not (self._begun or self.die.keeps):
                self.main.setText(tr("Roll and spend {n}", n=forecast.cost.certain))

        self.slicer.start(forecast.work(), show)
        if self.slicer.busy:
            self.odds.wait()

    def _ask(self, question: Question, rolling: RollInProgress) -> Iterator[None]:
        self.question.text.setText(question.text)
        self.question.prospect.say("")
        if question.lucky and not self._others:
            self.question.prospect.say((yield from prospect_of_yes(rolling)))

    def _show_stage(self) -> None:
        rolling, begun = self.rolling, self._begun
        needs = rolling.needs if rolling else None
        asking = begun and isinstance(needs, Question)
        self.setup.setVisible(not begun)
        self.working.set_lines(lines := lines_so_far(rolling) if rolling and begun else [])
        self.working.setVisible(bool(lines))
        self.cancel.setText(tr("Roll the rest and close") if self.has_dice else tr("Cancel"))
        self.cancel.setVisible(not (asking and self.has_dice))
        self.back.setVisible(bool(begun and rolling and rolling.can_take_back))
        self.question.setVisible(asking)
        self.other.setVisible(asking)
        self.die.setVisible(isinstance(needs, Throw))
        self.main.set_barred("" if rolling else self.error.text())
        if isinstance(needs, Throw):
            whose = self.view.character(needs.who).name if self._others else ""
            self.die.ask_for(replace(needs, label=dotted(whose, needs.label)), rolling=rolling)
        rolls = isinstance(needs, Throw) and not self.die.keeps
        self.main.setText(tr("Roll") if rolls else tr("Apply"))
        if rolling is None or (self._others and not asking):
            self.odds.show_odds(OddsView(remark=self.setup.action.summary))
        elif asking and isinstance(needs, Question):
            self.odds.hide()
            self.slicer.start(self._ask(needs, rolling), lambda: None)
            self.main.setText(needs.yes if needs.advised else needs.no)
            self.other.setText(needs.no if needs.advised else needs.yes)
            self.other.set_key("N" if needs.advised else "Y")
        else:
            self._forecast(rolling)

    def _focus_first(self) -> None:
        target: QWidget | None = self.inputs.first_unreadable()
        if self.rolling and isinstance(self.rolling.needs, Throw):
            target = self.die
        elif not self.setup.isHidden():
            own = (editor for key, editor in self.inputs.editors.items() if key != SUBJECT)
            target = target or next(own, None)
        (target or self.main).setFocus(Qt.FocusReason.TabFocusReason)

    def _take_the_other(self) -> None:
        if not self.afterwards:
            self._answer(self.other.property("key") == "Y")
        elif self.afterwards.again:
            self.afterwards.go_to(self.afterwards.again)

    def _answer(self, yes: bool) -> None:
        self.rollings[0].answer(yes)
        self._advanced(self.rollings[0])

    def _advanced(self, rolling: RollInProgress) -> None:
        self.slicer.stop()
        self.die.clear()
        self._begun = True
        self.setFocus()  # Or each control that is hidden would hand the focus on to the next.
        if not (self.correcting or self._others):
            rolling.defer()
        if rolling.needs:
            self._show_stage()
            self._focus_first()
        elif not (done := self.commit()):
            self._focus_first()
        elif self._others:
            self.accept()  # The journal has a line for each.
        else:
            self.setup.form.remember(self.inputs.typed())
            before = (self.setup, self.working, self.odds, self.question, self.die, self._held)
            for widget in (*before, self.secret):
                widget.hide()
            self._show_outcome(done)
        lay_out_now()

    def _show_outcome(self, done: Done) -> None:
        if self.afterwards:
            self.outcome = done
            self.setFocus()
            self.afterwards.clear()
        buttons, request = (self.back, self.other, self.main), self.setup.request()
        self.afterwards = Afterwards(self, done.outcomes[0], request, self.rollings[0], buttons)
        if self.afterwards.offers:
            self.afterwards.offers.taken.connect(self._show_outcome)
