"""Makes a character: by their game's own methods, or typed in from paper."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QLineEdit

from luckdesk.core.errors import Refused
from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.fields import Flag, Number, Text
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, tr
from luckdesk.desk import editing
from luckdesk.desk.game_list import game_in
from luckdesk.desk.ready import kits, rolling_hit_points
from luckdesk.ui.dialogs.character.creation_dice import CreationDice, FromFields
from luckdesk.ui.dialogs.character.preview import Preview
from luckdesk.ui.dialogs.character.scores import Scores
from luckdesk.ui.dialogs.game_choice import offer_games, remember, usual_game
from luckdesk.ui.dialogs.rules import show_rules
from luckdesk.ui.kit.boxes import clear
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.editors import ChoiceEditor, Editor, editor_for
from luckdesk.ui.kit.flow import Flow, Grid
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.search_combo import SearchCombo
from luckdesk.ui.kit.theme import LOOK
from luckdesk.ui.shell.shell import Shell

_IDENTITY = ("race", "class", "level", "kind")
_WIDEST_ZOOM_BESIDE = 125  # Above it, the preview goes under the form.


class NewCharacterDialog(FormDialog):
    name: Editor
    game_choice: Editor
    player: Editor
    halves: QBoxLayout
    own: QBoxLayout
    ready: QBoxLayout
    preview: Preview
    create_button: Button

    def __init__(self, shell: Shell) -> None:
        games = SearchCombo(tr("Game"))
        offer_games(games, shell, usual_game(shell))
        values = game_in(shell.desk, games.value()).values
        made = {key: editor_for(values[key].field) for key in ("name", "player")}
        made["game_choice"] = ChoiceEditor(Text(tr("Game")), games)
        super().__init__(shell.window, "new_character", preview=Preview(), **made)
        self._shell, self._desk = shell, shell.desk
        self.editors: dict[str, Editor] = {}
        self.scores: Scores | None = None
        self._paper: dict[str, object] = {}  # Typed scores, which outlast a change of game.
        if LOOK.zoom > _WIDEST_ZOOM_BESIDE:
            self.halves.setDirection(QBoxLayout.Direction.TopToBottom)
        self.create_button.clicked.connect(lambda: self.make())
        self.game_choice.changed.connect(self._lay_out)
        self.name.changed.connect(self._refresh)
        QShortcut(QKeySequence("F1"), self).activated.connect(lambda: show_rules(self, self.game))
        self._lay_out()
        self.name.setFocus(Qt.FocusReason.TabFocusReason)

    @property
    def game(self) -> Game[Any]:
        return game_in(self._desk, str(self.game_choice.typed()))

    def make(self, kit: str = "") -> None:
        """With the class of a `kit`, whatever is not typed comes ready to play."""

        def change() -> None:
            typed = {**self._typed(), "name": self.name.typed()}
            if kit and folded(self.game.kit_for(str(typed.get("class", "")))) != folded(kit):
                typed["class"] = kit
            with self._desk.step() as draft:
                dice = FromFields(self.dice)
                hero = editing.create(draft, self.game, typed, dice, ready=bool(kit))
            remember(self._shell, hero.game)
            self._shell.show_character(hero.id)

        if self.attempt(change):
            self.accept()
        elif not str(self.name.typed()).strip():
            self.name.setFocus()

    def _lay_out(self) -> None:
        """Offer what the chosen game asks for, keeping whatever was typed that it also has."""
        game, kept = self.game, {key: editor.typed() for key, editor in self.editors.items()}
        if self.scores:
            self._paper |= self.scores.from_paper()
        clear(self.own)
        clear(self.ready)
        identity = [key for key in _IDENTITY if key in game.values]
        self.editors = {}
        for key in (*identity, *game.creation.asks):
            editor = self.editors[key] = editor_for(game.values[key].field, kept.get(key))
            editor.changed.connect(self._refresh)
        self.own.addLayout(Grid(*(self.editors[key] for key in identity), narrowest=150))
        self.scores = Scores(game, self._desk.chance, self._paper) if game.creation.scores else None
        if self.scores:
            self.scores.changed.connect(self._refresh)
            self.own.addWidget(self.scores)
        asked = [self.editors[key] for key in game.creation.asks]
        self.roll_hp = editor_for(Flag(tr("Roll hit points")))
        self.roll_hp.changed.connect(self._refresh)
        asked += [self.roll_hp] if rolling_hit_points(game) else []
        self.own.addLayout(Flow(*asked, gap=12))
        self.dice = CreationDice(self._desk.chance)
        self.dice.changed.connect(self._refresh)
        self.own.addWidget(self.dice)
        if not self.scores:
            self.own.addWidget(Label(game.creation.advice, "note", "muted", wrap=True))
        if ready := [Button(kit, partial(self.make, kit), small=True) for kit in kits(game)]:
            heading = Label(tr("Ready to play:"), "strong")
            self.ready.addLayout(Flow(heading, *ready, gap=2))
        self._refresh()

    def _typed(self) -> dict[str, object]:
        fields = {"player": self.player, **self.editors}
        typed = {key: each.typed() for key, each in fields.items() if str(each.typed()).strip()}
        if self.roll_hp.typed():
            typed = rolling_hit_points(self.game) | typed
        if self.scores:
            typed |= self.scores.typed(str(typed.get("race", "")))
        return typed

    def _refresh(self) -> None:
        try:
            name = str(self.name.typed()).strip() or tr("Unnamed")
            hero = self.dice.preview(self.game, {**self._typed(), "name": name})
        except Refused as refusal:
            self.show_error(str(refusal))
        else:
            self.show_error("")
            self.preview.set_character(hero, self._desk.rules)
            self._hint_blanks(hero)

    def _hint_blanks(self, hero: AnyCharacter) -> None:
        """Show in each empty number what it will be if left so."""
        for key, editor in {**self.editors, **(self.scores.editors if self.scores else {})}.items():
            if isinstance(editor.field, Number) and isinstance(editor.control, QLineEdit):
                editor.control.setPlaceholderText(self.game.shown(hero, key, self._desk.rules))
