"""The party's house rules, each explained beside its setting."""

from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import HouseRule
from luckdesk.core.words import together, tr
from luckdesk.desk.editing import set_house_rules
from luckdesk.games import GAMES, HOUSE_RULES
from luckdesk.ui.kit.boxes import Grow, Hairline, column, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.editors import Editor, editor_for
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.shell import Shell


class HouseRulesDialog(FormDialog):
    games: QVBoxLayout
    finish: Button

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, "house_rules")
        self._desk = desk = shell.desk
        self.subtitle.say(tr("For {party}. Each takes effect at once.", party=desk.party.name))
        self.editors: dict[str, Editor] = {}
        played = {hero.game for hero in desk.characters}
        by_games: dict[tuple[Game[Any], ...], list[HouseRule[Any]]] = {}
        for rule in HOUSE_RULES.values():
            games = tuple(game for game in GAMES.values() if rule in game.house_rules)
            by_games.setdefault(games, []).append(rule)
        for games in sorted(by_games, key=lambda g: (played.isdisjoint(e.id for e in g), len(g))):
            title = together(game.short_title for game in games) if games[1:] else games[0].title
            self.games.addWidget(Label(title, "section", "luck", wrap=True))
            self.games.addLayout(column(*map(self._line, by_games[games]), 8, gap=0))
        self.finish.clicked.connect(self._finish)
        shell.committing.connect(self._save_typed)
        QShortcut(QKeySequence("Ctrl+Z"), self).activated.connect(lambda: self.attempt(desk.undo))
        shell.watch(self, self._refresh)

    def reject(self) -> None:
        self._save_typed()
        super().reject()

    def _line(self, rule: HouseRule[Any]) -> QWidget:
        editor = self.editors[rule.key] = editor_for(
            rule.field, rule.default, labelled=False, small=True
        )
        editor.setFixedWidth(px(230))
        editor.control.setAccessibleDescription(rule.explanation)
        editor.committed.connect(partial(self._save, rule.key))
        explanation = Label(rule.explanation, "note", "muted", wrap=True)
        words = column(Label(rule.field.label, "control"), explanation, gap=2)
        line, parts = QWidget(), row(Grow(words), editor, gap=24, margins=(0, 0, 0, 8))
        column(Hairline(), parts, on=line)
        return line

    def _refresh(self) -> None:
        for key, editor in self.editors.items():
            if not editor.dirty:
                editor.set_value(HOUSE_RULES[key].of(self._desk.rules))

    def _save(self, key: str) -> bool:
        def change() -> None:
            with self._desk.step(tr("House rules")) as draft:
                set_house_rules(draft, {key: self.editors[key].typed()})

        saved = self.attempt(change)
        self.editors[key].dirty = not saved
        return saved

    def _save_typed(self) -> bool:
        refused = [key for key, each in self.editors.items() if each.dirty and not self._save(key)]
        return not refused

    def _finish(self) -> None:
        if self._save_typed():
            self.accept()
