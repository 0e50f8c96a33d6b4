"""The check dialog once its action is committed: the outcome, and what may follow it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from luckdesk.core.rules.play import Question
from luckdesk.core.rules.rolling import RollInProgress
from luckdesk.core.sheet.fields import Text
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import tr
from luckdesk.desk import spending
from luckdesk.desk.actions import Outcome
from luckdesk.desk.catalogue import action_for
from luckdesk.desk.follow_up import next_roll, way_out
from luckdesk.ui.dialogs.check.base import ActionDialog
from luckdesk.ui.dialogs.check.offer_bar import OfferBar
from luckdesk.ui.dialogs.check.result_panel import result_panel
from luckdesk.ui.kit.boxes import discard
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.editors import Editor, editor_for
from luckdesk.ui.kit.labels import Label, Tag
from luckdesk.views.result import ResultView


class Afterwards:
    """The dialog's `buttons` become Undo, Again and what Enter does next."""

    def __init__(
        self,
        dialog: ActionDialog,
        outcome: Outcome,
        request: ActionRequest,
        rolling: RollInProgress,
        buttons: tuple[Button, Button, Button],
    ) -> None:
        self._dialog, self._outcome = dialog, outcome
        self.again: ActionRequest | None = None  # What L does.
        self._made: list[QWidget] = []
        self.offers: OfferBar | None = None
        self.aftermath: Editor | None = None
        self.shown = shown = ResultView(outcome, dialog.desk.rules)
        rescue, self._next = way_out(outcome, dialog.desk.rules), next_roll(outcome, request)
        if dialog.correcting and dialog.correcting.entry.mood != "bad":
            self._next = None  # It was offered the first time, and may well have been rolled.
        if not (shown.headline or rolling.tape or rescue):
            self.go_on()  # With no die and no verdict, the journal shows all that there is.
            return
        self._add(dialog.body, result_panel(shown), 0, stretch=1)
        if outcome.entry.secret:
            self._add(dialog.corner, Tag(tr("Secret"), icon="lock"))
        if request.subject:
            self._add(dialog.corner, Label(request.subject, "body", "muted", elide=True))
        hero = outcome.result.hero
        if rolling.has_dice and not dialog.desk.why_not(hero, ActionRequest(request.action)):
            self.again = request
        if spending.offers_on(dialog.desk, hero.id, outcome.entry.id):
            self.offers = OfferBar(dialog, dialog.desk)
            self.offers.by_hand = rolling.by_hand
            self._add(dialog.pinned, self.offers)
            self.offers.offer(hero.id, outcome.entry.id)
        met = (wanted for wanted, _ in rolling.progress.play.met)
        asked = any(isinstance(each, Question) and not each.deferrable for each in met)
        self._next = (None if asked else rescue) or self._next
        self._label(*buttons)
        if outcome.turn.action.aftermath and outcome.entry.mood == "good":
            self._offer_aftermath()

    def go_on(self) -> None:
        self.go_to(self._next) if self._next else self._dialog.accept()

    def go_to(self, request: ActionRequest) -> None:
        self._dialog.accept()
        self._dialog.shell.action_wanted.emit(self._outcome.result.hero, request)

    def clear(self) -> None:
        """Make way for the result that a spend has put in this one's place."""
        for widget in self._made:
            discard(widget)
        self.aftermath = None

    def _add(self, layout: QBoxLayout, widget: QWidget, place: int = -1, stretch: int = 0) -> None:
        layout.insertWidget(place, widget, stretch)
        widget.show()  # Now rather than when Qt comes to it, so that all is painted once.
        self._made.append(widget)

    def _label(self, undo: Button, again: Button, main: Button) -> None:
        shown, done = self.shown, self._dialog.cancel
        undo.setText(tr("Undo"))
        undo.set_icon("undo")
        undo.show()
        again.setText(tr("Again"))
        again.set_key("L")
        again.setVisible(bool(self.again) and not self._outcome.goes_on)
        done.setText(tr("Done"))
        done.setVisible(bool(self._next))
        main.setText(action_for(shown.hero, self._next.action).title if self._next else tr("Done"))
        said = f"{shown.headline}. {shown.hindsight} {self.offers.spoken if self.offers else ''}"
        main.setAccessibleDescription(said.strip())
        main.setFocus(Qt.FocusReason.TabFocusReason)

    def _offer_aftermath(self) -> None:
        field = Text(tr("What happens"), offers=self._outcome.turn.action.aftermath, longest=2_000)
        self.aftermath = editor_for(field)
        self._add(self._dialog.pinned, self.aftermath)
        self.aftermath.setFocus()
        self._dialog.finished.connect(self._note_aftermath)

    def _note_aftermath(self) -> None:
        desk, entry = self._dialog.desk, self._outcome.entry
        text = str(self.aftermath.typed()).strip() if self.aftermath else ""
        if text and not self._dialog.undone:
            request = ActionRequest("note", {"text": text}, self._outcome.turn.action.title)
            note = desk.attempt([(self._outcome.result.hero, request)])
            self._dialog.shell.attempt(lambda: desk.perform(note, secret=entry.secret))
