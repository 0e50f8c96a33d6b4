"""Takes a request from the solo screen to the desk, asking on the way for whatever it lacks."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from luckdesk.core.errors import LuckdeskError
from luckdesk.core.party import Stay
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.play import Tape
from luckdesk.core.rules.rolling import RollInProgress
from luckdesk.core.sheet.fields import Text
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import story
from luckdesk.desk.story_moves import MOVES
from luckdesk.desk.story_requests import (
    REWIND,
    ROUNDS,
    attempt_for,
    carry_out,
    parts_of,
    passes_time,
)
from luckdesk.solo.tables.table import RandomTable
from luckdesk.ui.dialogs import check
from luckdesk.ui.dialogs.check.sound import play_sound
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.story_words import inputs_of

_REAL_DICE = "solo/real_dice"


class Sender(QObject):
    waiting = Signal()  # A roll has stopped for an answer or a die, or no longer has.

    def __init__(
        self, shell: Shell, turn: Callable[[], tuple[AnyCharacter | None, Stay | None]]
    ) -> None:
        """`turn` gives the hero, and their stay if the story has not begun."""
        super().__init__(shell)
        self._shell, self._desk, self._turn = shell, shell.desk, turn
        self.rolling: RollInProgress | None = None
        self.last_blow: ActionRequest | None = None
        self._request = ActionRequest("")
        shell.committing.connect(self.finish)

    @property
    def real_dice(self) -> bool:
        return self._shell.settings.get(_REAL_DICE, False)

    def set_real_dice(self, wanted: bool) -> None:
        self._shell.settings.set(_REAL_DICE, wanted)

    def send(self, request: ActionRequest) -> None:
        if request.action == REWIND:
            self._carry_out(request)
        elif request.action in MOVES:
            self._move(request)
        else:
            self._act(request)

    def answer(self, yes: bool) -> None:
        self._go_on(lambda rolling: rolling.answer(yes))

    def enter_dice(self, typed: str) -> bool:
        return self._go_on(lambda rolling: rolling.enter(typed))

    def finish(self) -> None:
        """A bad roll is not dodged by turning to something else, only by Undo."""
        if self.rolling and not self.rolling.has_dice:
            self.rolling = None
            self.waiting.emit()
        self._go_on(RollInProgress.finish)

    def _move(self, request: ActionRequest) -> None:
        (fields, needed), move = inputs_of(None, request), MOVES[request.action]
        table = request.inputs.get("table")
        die = str(table.die) if isinstance(table, RandomTable) else move.die

        def with_input(value: object) -> None:
            self._move(replace(request, inputs={**request.inputs, needed[0]: value}))

        if needed:
            self._shell.ask(move.title or fields[needed[0]].label, fields[needed[0]], with_input)
        elif die and self.real_dice:
            field = Text(tr("Your roll of {die}", die=die), hint=tr("Or Enter to have it rolled"))
            self._shell.ask(field.label, field, partial(self._carry_out, request), verb=tr("Roll"))
        else:
            self._carry_out(request)

    def _act(self, request: ActionRequest) -> None:
        """A complete action is simply done. Real dice go in a dialog, but a round's on the line."""
        hero, since = self._turn()
        (fields, needed), parts = inputs_of(hero, request), parts_of(self._desk, hero, request)
        attempt = None if needed else attempt_for(self._desk, hero, request)
        if attempt and not attempt.contest:
            attempt.check()
            rolling = RollInProgress(attempt, self._desk.chance)
            # What may be bought with an award can be bought only now.
            awards = attempt.participants[0].action.category == "award"
            shops = awards and fields.keys() - request.inputs.keys()
            if request.action in ROUNDS or not (shops or (self.real_dice and rolling.needs)):
                self.rolling, self._request = rolling, request
                self._go_on(RollInProgress.finish if passes_time(attempt) else lambda _: None)
                return
        if not self._desk.party.solo.cast:
            with self._desk.step(tr("Begin the story")) as draft:
                story.begin(draft, since)
        if attempt and passes_time(attempt):
            check.open_group(self._shell, parts, whole_party=True)
        else:
            check.open_action(self._shell, [parts[0][0]], request)

    def _go_on(self, advance: Callable[[RollInProgress], object]) -> bool:
        if not (rolling := self.rolling):
            return False
        try:
            advance(rolling)
            if not self.real_dice:
                rolling.roll_on()
            if not rolling.needs:
                self.rolling = None
                self._carry_out(self._request, tape=rolling.tape)
        except LuckdeskError as refused:
            self._shell.refuse(str(refused))
            return False
        finally:
            self.waiting.emit()
        return True

    def _carry_out(self, request: ActionRequest, typed: str = "", *, tape: Tape = ()) -> None:
        (hero, since), dice = self._turn(), DiceSource(self._desk.chance, typed.split())
        if request.action in ROUNDS and request.inputs:
            self.last_blow = request
        if sound := carry_out(self._desk, hero, request, dice, tape=tape, since=since).get("sound"):
            play_sound(str(sound))
