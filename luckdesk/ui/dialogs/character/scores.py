"""A new character's ability scores: typed, rolled or bought."""

import random
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from luckdesk.core.rules import making
from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.parts import Method
from luckdesk.core.words import tr
from luckdesk.ui.kit.boxes import Grow, column, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.editors import Editor, editor_for
from luckdesk.ui.kit.flow import Grid
from luckdesk.ui.kit.inputs import Combo
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.theme import px

_TYPED = "typed"


class Scores(QWidget):
    changed = Signal()

    def __init__(self, game: Game[Any], chance: random.Random, paper: Mapping[str, object]) -> None:
        super().__init__()
        self._game, self._chance = game, chance
        self._methods = {method.label: method for method in game.creation.methods}
        self._from_paper: dict[str, object] = {}
        self._method: Method | None = None  # None while they are typed.
        self._arranged: dict[str, int] = {}  # The last whole arrangement of a set of scores.
        self.method = Combo(
            {_TYPED: tr("Type the scores"), **{k: k for k in self._methods}}, tr("Scores")
        )
        self.again = Button(tr("Roll again"), self._fill, icon="die")
        self.note = Label("", "note", "muted", wrap=True)
        self.editors: dict[str, Editor] = {}
        for key in game.creation.scores:
            editor = self.editors[key] = editor_for(game.values[key].field, paper.get(key))
            editor.control.setMinimumWidth(px(88))
            editor.changed.connect(partial(self._edited, key))
        grid = Grid(*self.editors.values(), gap=8, narrowest=88)
        column(row(self.method, self.again, Grow(self.note)), grid, gap=8, on=self)
        self.method.currentIndexChanged.connect(self._choose)
        self._choose()

    def typed(self, race: str) -> dict[str, object]:
        """The scores that are given, after race if they were rolled or bought."""
        typed = {key: editor.typed() for key, editor in self.editors.items()}
        if (method := self._method) is None:
            return {key: text for key, text in typed.items() if str(text).strip()}
        scores = {
            key: making.score_field(self.editors[key].field.label, method).parse(text)
            for key, text in typed.items()
        }
        if method.budget:
            self.note.setText(making.budget_text(method, scores))
        return {**making.made_scores(self._game, method, race, scores)}

    def from_paper(self) -> dict[str, object]:
        """What is typed under "Type the scores", whichever method is showing."""
        if self._method:
            return self._from_paper
        return {key: editor.typed() for key, editor in self.editors.items()}

    def _choose(self) -> None:
        self._from_paper = self.from_paper()
        self._method = method = self._methods.get(self.method.value())
        self.again.setVisible(bool(method and method.dice))
        note = tr("Typed scores are final. A blank is 10, unless the game rolls it.")
        if method and method.dice:
            note = tr("Type over these with real dice, before race.")
            note += f" {self._game.creation.advice}"
        elif method and method.array:
            note = tr("Type a score into another place, and the two change over.")
        self.note.setText(note)
        self._fill()

    def _fill(self) -> None:
        method, scores = self._method, self._from_paper
        if method:
            self._arranged = making.first_scores(method, list(self.editors), self._chance)
            scores = {**self._arranged}
        for key, editor in self.editors.items():
            editor.set_value(scores[key])
        self.changed.emit()

    def _edited(self, key: str) -> None:
        """In a set of scores, one that is moved here leaves this one's in its old place."""
        typed, scores = str(self.editors[key].typed()).strip(), self._arranged
        if self._method and self._method.array and typed != str(scores[key]):
            # The last, since scores are typed from the left and those there are settled.
            for other in [each for each, score in scores.items() if str(score) == typed][-1:]:
                scores[key], scores[other] = scores[other], scores[key]
                self.editors[other].set_value(scores[other])
        self.changed.emit()
