"""The sidebar's characters, each with their luck at a glance."""

from msgspec import Struct
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from luckdesk.core.character import STATUSES
from luckdesk.core.house_rules import Rules
from luckdesk.core.sheet import Meter
from luckdesk.core.values import Hero
from luckdesk.core.words import number, tr
from luckdesk.games import game_of
from luckdesk.ui.kit.buttons import ENTER_KEYS
from luckdesk.ui.kit.labels import plain_tip
from luckdesk.ui.kit.meters import reading
from luckdesk.ui.kit.paint import draw_box, draw_selection, draw_text
from luckdesk.ui.kit.pips import paint_meter
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell import SHEET, Shell

_HEIGHT = 54
Index = QModelIndex | QPersistentModelIndex


class Glance(Struct, frozen=True):
    hero: Hero
    meter: Meter
    tag: str
    fallen: bool

    @classmethod
    def at(cls, hero: Hero, rules: Rules) -> "Glance":
        game = game_of(hero)
        status = game.status(hero, rules)
        tag = STATUSES[status] if status != "ok" else "" if hero.present else tr("Absent")
        return cls(hero, game.meters(hero, rules)[0], tag, status != "ok")

    def __str__(self) -> str:
        luck = f"{self.meter.label} {reading(self.meter)}"
        return ", ".join(filter(None, (self.hero.name, luck, self.tag)))


class Roster(QListWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._rules: Rules = {}
        self._refreshing = False
        self.glances: list[Glance] = []
        self.open_row = -1
        self.setAccessibleName(tr("Characters"))
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.currentRowChanged.connect(self._moved)
        self.pressed.connect(lambda index: self._open(index.row()))

    def refresh(self) -> None:
        shell = self._shell
        heroes, rules = shell.desk.characters, shell.desk.rules
        known = {id(glance.hero): glance for glance in self.glances if rules == self._rules}
        before, self._rules = self.glances, dict(rules)
        self.glances = [known.get(id(hero)) or Glance.at(hero, rules) for hero in heroes]
        self._refreshing = True
        while self.count() > len(heroes):
            self.takeItem(self.count() - 1)
        for place, glance in enumerate(self.glances):
            if place == self.count():
                self.addItem(QListWidgetItem())
            if place >= len(before) or before[place] is not glance:
                item = self.item(place)
                item.setText(glance.hero.name)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, str(glance))
                item.setToolTip(plain_tip(str(glance)))
        current = shell.character
        place = next((i for i, hero in enumerate(heroes) if current and hero.id == current.id), -1)
        self.setCurrentRow(place)
        self.open_row = place if shell.screen == SHEET else -1
        self._refreshing = False
        self.setMaximumHeight(len(heroes) * px(_HEIGHT))
        self.setVisible(bool(heroes))
        self.viewport().update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, px(_HEIGHT))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self._open(self.currentRow())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._shell.fill_menu(menu, self._shell.commands("character"))
        menu.popup(event.globalPos())

    def _moved(self, place: int) -> None:
        if not self._refreshing:
            self._open(place)

    def _open(self, place: int) -> None:
        if 0 <= place < len(self.glances):
            self._shell.show_character(self.glances[place].hero.id)


class _Painter(QStyledItemDelegate):
    def __init__(self, roster: Roster) -> None:
        super().__init__(roster)
        self._roster = roster

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(80), px(_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        glance, rect = self._roster.glances[index.row()], option.rect
        meter = glance.meter
        painter.save()
        if index.row() == self._roster.open_row:
            draw_selection(painter, rect)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            draw_box(painter, rect, "hover")
        if option.state & QStyle.StateFlag.State_HasFocus:
            draw_box(painter, rect, border="text", thickness=px(2))
        top = QRect(rect.x() + px(10), rect.y() + px(8), rect.width() - px(20), px(18))
        tone = "harm" if glance.fallen else "muted"
        tag = draw_text(painter, top, glance.tag, "tag", tone, "right", beside="name")
        name = top.adjusted(0, 0, -tag - px(6) * bool(tag), 0)
        draw_text(
            painter, name, glance.hero.name, "name", "text" if glance.hero.present else "muted"
        )
        bottom = top.translated(0, px(20))
        pooled = meter.shape not in ("bar", "steps")
        figure = f"{number(meter.value)}/{number(meter.maximum)}" if pooled else meter.figure
        taken = draw_text(painter, bottom, figure, "note", "muted", "right")
        paint_meter(painter, bottom.adjusted(0, 0, -taken - px(8), 0), meter, "mini")
        painter.restore()
