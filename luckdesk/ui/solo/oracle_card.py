"""The oracle in the side column: how likely a yes is, and what it last answered."""

from functools import partial

from luckdesk.core.errors import Refused
from luckdesk.core.rules.odds import odds_of
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import dotted, percent, tr
from luckdesk.solo.oracle import CHANCES, LIKELIHOODS, Oracle
from luckdesk.ui.kit.boxes import Card, Grow, Hairline, column, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.keys import key_name
from luckdesk.ui.kit.labels import Label, set_tip
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.solo.controller import SoloController
from luckdesk.ui.solo.picks import Pick, Picks
from luckdesk.views.story import beat_of
from luckdesk.views.story_line import BY_LUCK, is_question


class OracleCard(Card):
    def __init__(self, controller: SoloController) -> None:
        super().__init__()
        self._controller = controller
        self.choices = Picks(controller.shell, tr("Chance of yes"))
        self.answer = Label("", "title", elide=True)
        self.answer.setFixedHeight(px(38))
        self.working = Label("", "note", "muted", elide=True)
        self.ask = Button(tr("Ask"), self._ask, kind="primary")
        self.ask.setMinimumWidth(px(62))
        set_tip(self.ask, tr("Ask the question on the line, or one that you have in mind"))
        foot = row(Grow(column(self.answer, self.working, gap=0)), self.ask, margins=(10, 4, 6, 8))
        column(self.choices, row(Hairline(), margins=(6, 6, 6, 0)), foot, gap=0, margins=6, on=self)

    def refresh(self) -> None:
        controller = self._controller
        choices = [
            (key, label, f"{CHANCES[key]}%" * (not controller.bones))
            for key, label in LIKELIHOODS.items()
        ]
        if controller.free_oracle:
            choices.append((BY_LUCK, tr("By your Luck"), self._chance_by_luck()))
        picks = []
        for place, (key, label, chance) in enumerate(choices, 1):
            choose = Command(key, label, partial(controller.set_likelihood, key))
            hint, chosen = key_name(f"Alt+{place}"), key == controller.likelihood
            picks.append(Pick(label, [choose], figure=chance, key=hint, chosen=chosen))
        self.choices.offer(picks)
        self.ask.set_kind("primary" if controller.index.moments else "normal")
        asking = (Oracle.key, "bones", controller.free_oracle or Oracle.key)
        moments = reversed(controller.index.adventures[-1])
        last = next((m for m in moments if m.action in asking and not m.rewound), None)
        beat = beat_of(last.entry) if last else None
        self.answer.setText(beat.answer if beat else tr("Yes or no?"))
        self.answer.set_role("title" if beat and len(beat.answer) < 10 else "heading")
        self.answer.set_tone("text" if beat else "muted")
        details = beat.details[last.told :] if beat and last else ()
        self.working.setText(dotted(*details) or tr("End a line with ? to ask"))

    def _chance_by_luck(self) -> str:
        controller, hero = self._controller, self._controller.hero
        assert hero
        try:
            attempt = controller.desk.attempt([(hero, ActionRequest(controller.free_oracle))])
            attempt.check()
            return percent(odds_of(attempt).success)
        except Refused:
            return ""

    def _ask(self) -> None:
        controller = self._controller
        if is_question(line := controller.bookmark.place.line):
            controller.use_line(controller.read(line)[0].choose)
        else:
            question = controller.grammar.question("")
            controller.shell.attempt(partial(controller.sending.send, question))
