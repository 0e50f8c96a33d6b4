"""The dice that a game rolls for a new character, shown so that real ones can replace them."""

import random
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Question, Throw
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk.editing import newly_made
from luckdesk.ui.kit.editors import Editor, editor_for
from luckdesk.ui.kit.flow import Grid


class FromFields(DiceSource):
    def __init__(self, dice: "CreationDice") -> None:
        super().__init__(dice.chance)
        self._dice = dice
        self.used: set[Throw] = set()

    def meet(self, wanted: Throw | Question) -> int | bool:
        if isinstance(wanted, Question):
            return super().meet(wanted)
        self.used.add(wanted)
        return wanted.dice.read(str(self._dice.editor(wanted).typed()))


class CreationDice(QWidget):
    changed = Signal()

    def __init__(self, chance: random.Random) -> None:
        super().__init__()
        self.chance = chance
        self.editors: dict[Throw, Editor] = {}
        self._grid = Grid(narrowest=200)
        self.setLayout(self._grid)

    def preview(self, game: Game[Any], typed: Mapping[str, object]) -> AnyCharacter:
        """The character as they would be. Only the dice that they need stay in view."""
        dice_source = FromFields(self)
        hero, _ = newly_made(game, typed, dice_source)
        for throw, editor in self.editors.items():
            editor.setVisible(throw in dice_source.used)
        self.setVisible(bool(dice_source.used))
        return hero

    def editor(self, throw: Throw) -> Editor:
        """The field for a roll, which starts with the program's own."""
        if throw not in self.editors:
            dice = throw.dice
            label = tr("Roll for {what}: {dice}", what=throw.label, dice=dice)
            field = Number(label, dice.lowest, dice.highest, hint=tr("Type over it with real dice"))
            editor = self.editors[throw] = editor_for(field, dice.roll(self.chance))
            editor.changed.connect(self.changed)
            self._grid.addWidget(editor)
        self.editors[throw].show()
        self.show()
        return self.editors[throw]
