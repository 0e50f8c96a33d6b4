"""The top of a sheet: who this is, hit points and the game's main figures."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from luckdesk.core.words import dotted, number, tr
from luckdesk.ui.kit.boxes import STRETCH, Grow, column, row
from luckdesk.ui.kit.labels import Label, Tag
from luckdesk.ui.kit.meters import HitPointBar
from luckdesk.ui.kit.theme import px
from luckdesk.ui.sheet.controller import SheetController
from luckdesk.ui.sheet.figure import PAD, FigureEdit
from luckdesk.ui.sheet.portrait import Portrait
from luckdesk.ui.sheet.stat import Stat

_NARROWEST_NAME = 260


class Header(QWidget):
    """Its text stands `PAD` in from its sides."""

    def __init__(self, controller: SheetController) -> None:
        super().__init__()
        self._controller, sheet = controller, controller.sheet
        self.name = FigureEdit(controller, "name", "title")
        self.byline = Label("", "body", "muted", elide=True)
        self.portrait = Portrait(controller)
        self.tag, self.taken_for = Tag(), Label("", "note", "muted", wrap=True, parent=self)
        named = row(self.name, self.tag, STRETCH)
        words = column(named, _inset(self.byline), _inset(self.taken_for), STRETCH, gap=0)
        who = row(self.portrait, words)
        who.setAlignment(self.portrait, Qt.AlignmentFlag.AlignTop)

        self.hp = FigureEdit(controller, "hp", "stat")
        self.hp_max = FigureEdit(controller, "hp_max", "body", "muted")
        self.bar = HitPointBar()
        self.bar.setFixedWidth(px(112))
        points = row(self.hp, -PAD, column(self.hp_max, margins=(0, 5, 0, 0)), STRETCH, gap=0)
        label = Label(self.hp.accessibleName(), "caps", "muted")
        health = column(_inset(label), points, _inset(self.bar), STRETCH, gap=0)
        self.stats = {key: Stat(controller, key, main=True) for key in sheet.game.stats}
        self._figures = row(health, *self.stats.values(), gap=16, margins=(0, 4, 0, 0))
        self._halves = row(Grow(who), self._figures, gap=12, on=self)
        self._halves.setSizeConstraint(QBoxLayout.SizeConstraint.SetNoConstraint)

    def refresh(self) -> None:
        sheet = self._controller.sheet
        hero, game = sheet.hero, sheet.game
        self.name.refresh(hero.name)
        self.byline.setText(dotted(game.byline(hero), game.title, hero.player))
        self.portrait.refresh()
        self.tag.setText(dotted(*sheet.tags))
        self.tag.setVisible(bool(sheet.tags))
        self.taken_for.say(game.taken_for(hero))
        self.hp.refresh(number(hero.hp), "text" if hero.hp > 0 else "harm")
        self.hp_max.refresh(f"/ {number(hero.hp_max)}")
        self.bar.set_points(hero.hp, hero.hp_max)
        goal = sheet.next_level and tr("next {xp}", xp=sheet.next_level)
        for key, stat in self.stats.items():
            stat.refresh(goal if key == "xp" else "")
        self._fold()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold()

    def _fold(self) -> None:
        """Put the figures under the name when there is no room beside it."""
        who = px(_NARROWEST_NAME) + self.portrait.width() * self.portrait.isVisibleTo(self)
        narrow = self._figures.sizeHint().width() + who > self.width()
        direction = QBoxLayout.Direction
        self._halves.setDirection(direction.TopToBottom if narrow else direction.LeftToRight)
        self._figures.setAlignment(Qt.AlignmentFlag.AlignLeft)


def _inset(widget: QWidget) -> QBoxLayout:
    return row(widget, margins=(PAD, 0, PAD, 0))
