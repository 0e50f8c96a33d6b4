"""The party's rows, and what the pointer and the keyboard do to them."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from luckdesk.core.errors import Refused
from luckdesk.core.rows import Launch
from luckdesk.core.words import tr
from luckdesk.desk import party
from luckdesk.games import game_of
from luckdesk.ui.commands import Command
from luckdesk.ui.kit.theme import color, px
from luckdesk.ui.shell import Shell
from luckdesk.ui.table import commands, party_row
from luckdesk.ui.table.painted_list import PaintedList
from luckdesk.ui.table.party_model import Index, PartyModel
from luckdesk.ui.table.party_row import Attention, RowLayout, Spot
from luckdesk.ui.table.standing import HIT_POINTS, Standing

CHECK, DAMAGE, HEAL = Spot("check"), Spot("damage", HIT_POINTS), Spot("heal", HIT_POINTS)
ROW_KEYS = {Spot("open"): "Return", CHECK: "C", DAMAGE: "H", HEAL: "Shift+H"}


class PartyList(PaintedList):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, tr("The party"))
        self.rows = PartyModel(shell.desk, self)
        self.setModel(self.rows)
        self.setUniformItemSizes(True)
        self._column = 1  # Among the row's pools: hit points, then luck.
        self._hovered: tuple[int, Spot | None] = (-1, None)
        self._pressed: tuple[QPoint, int, Spot | None] | None = None
        self._drop_at = -1
        self._following = False

    def refresh(self) -> None:
        self._following = True
        self.rows.refresh()
        if hero := self.shell.character:
            place = next(i for i, each in enumerate(self.rows.heroes) if each.id == hero.id)
            if place != self.currentIndex().row():
                self.setCurrentIndex(self.rows.index(place))
        self._following = False

    def do(self, spot: Spot, place: int | None = None) -> None:
        """Do what a spot stands for, in a row or else in the current one."""
        place = self.currentIndex().row() if place is None else place
        if not 0 <= place < len(self.rows.heroes):
            return
        shell, standing = self.shell, self.rows.standing(place)
        hero = standing.hero
        if spot.deed == "open":
            shell.show_character(hero.id)
        elif spot.deed in ("lower", "raise"):
            shell.desk.nudge(hero.id, spot.pool, 1 if spot.deed == "raise" else -1)
        else:
            launch = game_of(hero).luck_check if spot == CHECK else Launch(spot.deed)
            if reason := shell.desk.why_not(hero, launch):
                raise Refused(reason)
            commands.act(shell, hero, launch)

    def nudge(self, deed: party_row.Deed) -> None:
        if (place := self.currentIndex().row()) >= 0:
            self.do(Spot(deed, self._pool(self.rows.standing(place))))

    def layout_of(self, place: int) -> RowLayout:
        return RowLayout(self.visualRect(self.rows.index(place)), self.rows.standing(place))

    def row_height(self, place: int) -> int:
        if party_row.is_folded(self.viewport().width()):
            return px(party_row.FOLDED)
        share = self.height() // max(len(self.rows.heroes), 1)
        return max(px(party_row.SHORTEST), min(share, px(party_row.TALLEST)))

    def paint_row(self, painter: QPainter, rect: QRect, place: int) -> None:
        standing = self.rows.standing(place)
        hovered = place == self._hovered[0] and self._drop_at < 0
        focused = place == self.currentIndex().row() and self.hasFocus()
        attention = Attention(
            hovered, self._hovered[1] if hovered else None, focused, self._pool(standing)
        )
        key = str(place + 1) if place < commands.NUMBERED else ""
        party_row.paint_row(painter, RowLayout(rect, standing), key, attention)
        if place == self._drop_at and self._pressed and place != self._pressed[1]:
            y = rect.y() if place < self._pressed[1] else rect.bottom() + 1 - px(2)
            margin = px(party_row.MARGIN)
            painter.fillRect(QRect(margin, y, rect.width() - 2 * margin, px(2)), color("text"))

    def row_commands(self) -> list[Command]:
        if (place := self.currentIndex().row()) < 0:
            return []
        standing = self.rows.standing(place)
        own = [
            Command(
                f"row.{spot.deed}.{spot.pool}",
                _title(standing, spot),
                partial(self.do, spot),
                order=-200 if spot in ROW_KEYS else -100,
                keys=(ROW_KEYS[spot],) if spot in ROW_KEYS else (),
            )
            for spot in self.layout_of(place).spots
        ]
        return [*own, *self.shell.commands("character")]

    def tip_at(self, point: QPoint) -> str:
        place, spot = self._under(point)
        if place < 0:
            return ""
        standing = self.rows.standing(place)
        if spot is None:
            captions = (
                g.meter.caption for g, cell in self.layout_of(place).gauges if cell.contains(point)
            )
            return next(captions, "")
        return (spot == CHECK and standing.barred) or _title(standing, spot)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._following:
            self.shell.select_character(self.rows.heroes[current.row()].id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        sideways = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if sideways and (place := self.currentIndex().row()) >= 0:
            standing = self.rows.standing(place)
            last = len(standing.pools) - 1
            self._column = max(0, min(min(self._column, last) + sideways, last))
            self.shell.notify(
                tr("− and + now move {pool}.", pool=standing.pools[self._pool(standing)])
            )
            self.viewport().update()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        place, spot = self._under(point)
        self._pressed = (
            (point, place, spot)
            if event.button() == Qt.MouseButton.LeftButton and place >= 0
            else None
        )
        if place >= 0:
            self.setCurrentIndex(self.rows.index(place))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a button are two clicks; elsewhere they open the sheet."""
        self.mousePressEvent(event)
        if self._pressed and self._pressed[2] is None:
            self._pressed = None
            self.shell.attempt(partial(self.do, Spot("open")))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed and self._pressed[2] in (None, Spot("open")):
            moved = (point - self._pressed[0]).manhattanLength()
            if self._drop_at >= 0 or moved >= QApplication.startDragDistance():
                self._drag_to(point)
                return
        self._hover(self._under(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop_at = self._pressed, self._drop_at
        self._pressed, self._drop_at = None, -1
        self.viewport().unsetCursor()
        self.viewport().update()
        if not pressed or pressed[1] >= len(self.rows.heroes):
            return
        _start, place, spot = pressed
        if drop_at >= 0:
            identity = self.rows.heroes[place].id
            self.shell.attempt(partial(party.reorder, self.shell.desk, identity, drop_at))
        elif spot and (place, spot) == self._under(event.position().toPoint()):
            self.shell.attempt(partial(self.do, spot, place))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover((-1, None))

    def _pool(self, standing: Standing) -> str:
        pools = list(standing.pools)
        return pools[min(self._column, len(pools) - 1)]

    def _under(self, point: QPoint) -> tuple[int, Spot | None]:
        if (place := self.indexAt(point).row()) < 0:
            return -1, None
        spots = self.layout_of(place).spots.items()
        return place, next((spot for spot, rect in spots if rect.contains(point)), None)

    def _hover(self, under: tuple[int, Spot | None]) -> None:
        if under != self._hovered:
            for place in {under[0], self._hovered[0]} - {-1}:
                self.viewport().update(self.visualRect(self.rows.index(place)))
            self._hovered = under
            shapes = Qt.CursorShape
            self.viewport().setCursor(shapes.PointingHandCursor if under[1] else shapes.ArrowCursor)

    def _drag_to(self, point: QPoint) -> None:
        offset = point.y() + self.verticalOffset()
        self._drop_at = max(0, min(offset // self.row_height(0), len(self.rows.heroes) - 1))
        self.scrollTo(self.rows.index(self._drop_at))
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        self.viewport().update()


def _title(standing: Standing, spot: Spot) -> str:
    if spot.deed in ("lower", "raise"):
        label = standing.pools[spot.pool]
        return (
            tr("Raise {label}", label=label)
            if spot.deed == "raise"
            else tr("Lower {label}", label=label)
        )
    return {
        "open": tr("Open the Sheet"),
        "check": tr("Check…"),
        "damage": tr("Damage…"),
        "heal": tr("Heal…"),
    }[spot.deed]
