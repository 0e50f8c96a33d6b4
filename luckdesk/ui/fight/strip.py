"""The strip for the next blow, and for any other roll or question of the fight."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QButtonGroup, QWidget

from luckdesk.core.words import tr
from luckdesk.ui.dialogs.check.die_field import DieField
from luckdesk.ui.dialogs.check.slices import SlicedJob
from luckdesk.ui.fight.commands import FightCommands
from luckdesk.ui.kit.boxes import STRETCH, Card, Grow, column, row, set_margins
from luckdesk.ui.kit.buttons import Button, CheckBox, Pressable
from luckdesk.ui.kit.inputs import Combo
from luckdesk.ui.kit.labels import KeyHint, Label, restyle, set_tip
from luckdesk.ui.kit.line_edit import LineEdit
from luckdesk.ui.kit.paint import text_width
from luckdesk.ui.kit.speech import announce
from luckdesk.ui.kit.theme import px
from luckdesk.views.fight.prospects import Prospects, Reckoner
from luckdesk.views.fight.strip import Pick, Strip, inputs_for, strip_of

_MOST_TILES, _PAINTED_MS = 6, 60
_AT_ONCE = 0.004  # Seconds for the odds, before the key's own result is painted.


class LuckTile(Pressable):
    """An amount of luck, over the chance that it gives."""

    def __init__(self) -> None:
        super().__init__()
        self.option = ""
        self.amount = Label("", "note", "muted", align="center")
        self.chance = Label("", "stat", align="center")
        self.setCheckable(True)
        column(self.amount, self.chance, gap=0, margins=(2, 5, 2, 4), on=self)

    def show_option(self, pick: Pick, option: str, chance: str) -> None:
        lucky = option == pick.chosen and option != "0"
        self.option = option
        self.amount.setText(pick.options[option])
        self.chance.setText(chance or "…")
        self.chance.set_role("stat" if len(chance) < 5 else "lead")
        self.amount.set_tone("luck" if lucky else "muted")
        self.chance.set_tone("luck" if lucky else "text")
        self.setAccessibleName(f"{pick.label} {pick.options[option]}: {chance}".strip())
        self.setChecked(option == pick.chosen)
        restyle(self, "plain", option == "0")

    def sizeHint(self) -> QSize:
        return QSize(px(68), px(50))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), px(50))


class PickBox(Combo):
    def __init__(self, strip: "StripView", *, small: bool = False) -> None:
        super().__init__({}, "", small=small)
        self.pick: Pick | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.activated.connect(lambda: strip.choose(self.pick, self.value()))

    def show_pick(self, pick: Pick | None) -> None:
        if pick and pick != self.pick:
            self.setAccessibleName(pick.label)
            self.setAccessibleDescription("")
            self.set_options(pick.options, pick.chosen)
        self.pick = pick
        self.setVisible(pick is not None)


class StripView(Card):
    def __init__(self, commands: FightCommands) -> None:
        super().__init__()
        self._commands, self._control = commands, commands.control
        self.strip, self._found = Strip(""), Prospects()
        self._said = self._problem = ""
        self._reckoner, self._job = Reckoner(self._control), SlicedJob(self, at_once=_AT_ONCE)
        self._after_paint = QTimer(self, singleShot=True, interval=_PAINTED_MS)
        self._after_paint.timeout.connect(self._reckon)
        self.who, self.whom = Label("", "section", elide=True), Label("", "section", elide=True)
        self.verb, self.by = Label("", "body", "muted"), Label(tr("with"), "body", "muted")
        self.attack = PickBox(self, small=True)
        self.figures = [LineEdit("", small=True), LineEdit("", small=True)]
        self.needs = Label("", "note", "muted", elide=True, align="right")
        top = row(self.who, self.verb, self.whom, self.by, self.attack, *self.figures, gap=7)
        top.addWidget(self.needs, 1)
        top.addStrut(px(28))
        self.pool, self._pool_box = Label("", "caps", "muted"), QWidget()
        keys = row(KeyHint("−"), KeyHint("+"), STRETCH, gap=4)
        column(STRETCH, self.pool, keys, STRETCH, gap=5, margins=(0, 0, 8, 0), on=self._pool_box)
        self.tiles, self._group = [LuckTile() for _ in range(_MOST_TILES)], QButtonGroup(self)
        self.text = Label("", "body", wrap=True)
        self.lead, self.remark = Label("", "control", elide=True), Label("", "body", elide=True)
        self._aside = QWidget()
        said = STRETCH, self.lead, self.remark, STRETCH
        column(*said, gap=3, margins=(10, 0, 0, 0), on=self._aside)
        middle = row(self._pool_box, *self.tiles, Grow(self.text, 2), Grow(self._aside), gap=6)
        middle.addStrut(px(52))
        self.die = DieField()
        self.die.setFixedHeight(px(38))
        self.extras = [PickBox(self), PickBox(self)]
        do, control = commands.do, self._control
        self.morale = Button(" ", partial(do, control.check_morale), key="Shift+M", small=True)
        self.yes = Button(" ", partial(do, control.answer, True), key="Y")
        self.no = Button(" ", partial(do, control.answer, False), key="N")
        self.go = Button(" ", self.enter, kind="primary", key=tr("Enter"))
        self.secret = CheckBox(tr("Secret"))
        self.secret.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.secret.clicked.connect(lambda: do(control.keep_secret, self.secret.isChecked()))
        set_tip(self.secret, tr("Keep rolls and their costs from the players (Alt+S)"))
        buttons = self.secret, self.yes, self.no, self.go
        bottom = row(Grow(self.die, 10_000), *self.extras, STRETCH, *buttons)
        bottom.addStrut(px(38))
        top.addWidget(self.morale)
        self._lines = column(top, middle, bottom, on=self)
        for tile in self.tiles:
            self._group.addButton(tile)
            tile.clicked.connect(partial(self._choose_tile, tile))
        for field in self.figures:
            field.textEdited.connect(self._type_figures)
        self.die.entered.connect(self.enter)
        commands.refused.connect(self._refuse)

    def set_short(self, short: bool) -> None:
        self._lines.setSpacing(px(2 if short else 10))
        set_margins(self._lines, (12, 4, 12, 6) if short else (17, 12, 17, 14))

    @property
    def reckoning(self) -> bool:
        return self._job.busy or self._after_paint.isActive()

    @property
    def main_control(self) -> QWidget:
        question = self.strip.question
        if question:
            return self.yes if question.advised else self.no
        return self.die if self.strip.throw else self.go

    def refresh(self) -> None:
        last, strip = self.strip, strip_of(self._control)
        self.strip, self._problem = strip, ""
        self.who.say(strip.who)
        self.verb.say(strip.verb)
        self.whom.say(strip.whom)
        self.by.setVisible(strip.attack is not None)
        self.attack.show_pick(strip.attack)
        self._show_figures()
        for place, box in enumerate(self.extras):
            box.show_pick(next(iter(strip.extras[place:]), None))
        self.morale.setText(strip.morale)
        self.morale.setVisible(bool(strip.morale))
        self.die.setVisible(strip.throw is not None)
        if strip.throw:
            self.die.ask_for(strip.throw, strip.who)
        if (strip.throw and strip.throw.dice) != (last.throw and last.throw.dice):
            self.die.clear()
        self._show_question()
        self.go.setVisible(bool(strip.button))
        self.secret.setChecked(self._control.secret)
        self.secret.setVisible(strip.can_be_secret or self._control.secret)
        self._job.stop()
        if not self._control.upshot:
            self._reckon()
        else:  # The result is painted first. Till then the same blow keeps its figures.
            same = (last.who, last.whom) == (strip.who, strip.whom)
            self._found = Prospects(self._found.chances if same else {})
            self._show_prospects()
            self._after_paint.start()
        said = str(self._control.upshot or "") or (strip.text if strip.question else "")
        if said and said != self._said:
            announce(self, said)
        self._said = said

    def enter(self, *, everything: bool = False) -> None:
        commands, control = self._commands, self._control
        if control.stage == "empty":
            commands.shell.run_command("fight.add")
        elif self.strip.refused and self.strip.figures:
            (self.figures[0] if self.figures[1].text() else self.figures[1]).setFocus()
        elif control.stage in ("blow", "roll"):
            typed = self.die.text()
            self.die.clear()
            if not commands.do(partial(control.enter, typed, everything=everything)) and typed:
                self.die.setText(typed)
                self.die.refuse()
        else:
            steps = {"won": control.end, "award": commands.award}
            commands.do(steps.get(control.stage, control.next_turn))

    def choose(self, pick: Pick | None, option: str) -> None:
        if pick and pick.key and option != pick.chosen:
            inputs = inputs_for(self._control, pick, option)
            self._commands.do(partial(self._control.set_inputs, inputs, lasting=not pick.is_luck))

    def step(self, pick: Pick | None, by: int) -> None:
        self.choose(pick, pick.stepped(by) if pick else "")

    def _reckon(self) -> None:
        self._after_paint.stop()
        found = Prospects()

        def show() -> None:
            self._found = found
            self._show_prospects()

        self._job.start(self._reckoner.work(self.strip, found), show)
        if self._job.busy and not self._control.upshot:
            show()

    def _choose_tile(self, tile: LuckTile) -> None:
        self.choose(self.strip.luck, tile.option)

    def _show_figures(self) -> None:
        for field in self.figures:
            field.setVisible(bool(self.strip.figures))
        for field, (kind, typed) in zip(self.figures, self.strip.figures.values(), strict=False):
            field.setAccessibleName(kind.label)
            field.setPlaceholderText(kind.label)
            field.setFixedWidth(max(px(84), text_width(kind.label) + px(32)))
            if field.text() != (typed or ""):
                field.setText(str(typed or ""))

    def _type_figures(self) -> None:
        typed = (field.text() for field in self.figures)
        inputs: dict[str, object] = dict(zip(self.strip.figures, typed, strict=True))
        self._commands.do(partial(self._control.set_inputs, inputs, lasting=True))

    def _show_question(self) -> None:
        question = self.strip.question
        for button, answer in ((self.yes, True), (self.no, False)):
            button.setVisible(question is not None)
            if question:
                button.setText(question.yes if answer else question.no)
                button.set_kind("primary" if answer == question.advised else "normal")
                button.setAccessibleDescription(self.strip.text)

    def _show_prospects(self) -> None:
        strip, upshot, prospects = self.strip, self._control.upshot, self._found
        self.needs.setText(prospects.needs)
        options = list(strip.luck.options) if strip.luck else []
        if strip.luck:  # Of more amounts than fit, those round the chosen one.
            first = min(options.index(strip.luck.chosen) - 3, len(options) - _MOST_TILES)
            options = options[max(0, first) :]
            self.pool.setText(strip.luck.label)
            for tile, option in zip(self.tiles, options, strict=False):
                tile.show_option(strip.luck, option, prospects.chances.get(option, ""))
        for place, tile in enumerate(self.tiles):
            tile.setVisible(place < len(options))
        self._pool_box.setVisible(len(options) > 1)
        self.text.say("" if options else strip.text)
        self.text.set_role(
            "story" if len(strip.text) < 100 and strip.text.count("\n") < 2 else "body"
        )
        self.text.set_tone("harm" if strip.refused else "text" if self._control.roll else "muted")
        if self._problem:
            self._say(self._problem, "harm", "")
        elif upshot:
            lead, remark = upshot.lines
            self._say(lead, upshot.mood, remark, role="lead" if upshot.hindsight else "heading")
        else:
            so_far = strip.text.rpartition("\n")[2] if options else ""
            self._say(prospects.cost, "luck", prospects.remark or so_far)
        spending = tr("Roll and spend {n}", n=prospects.spent)
        self.go.setText(spending if prospects.spent else strip.button or " ")
        if strip.throw:
            chance = prospects.chances.get(strip.luck.chosen, "") if strip.luck else ""
            told = (strip.verb, strip.whom, chance, prospects.needs, prospects.cost)
            self.die.setAccessibleDescription(" ".join(filter(None, told)))

    def _say(self, lead: str, tone: str, remark: str, role: str = "control") -> None:
        self.lead.set_role(role)
        self.lead.set_tone(tone)
        self.lead.say(lead)
        self.remark.set_tone("muted" if role == "control" else "text")
        self.remark.say(remark)
        self._aside.setVisible(bool(lead or remark) or self.text.isHidden())

    def _refuse(self, problem: str) -> None:
        if problem != self.strip.text:
            self._problem = problem
            self._commands.shell.notify(problem)
            self._show_prospects()
        announce(self, problem)
