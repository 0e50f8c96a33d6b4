"""A short list beside the story, each line of which does something."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter, QPen

from luckdesk.core.words import dotted
from luckdesk.ui.kit.buttons import ENTER_KEYS
from luckdesk.ui.kit.icons import draw_icon
from luckdesk.ui.kit.paint import (
    draw_box,
    draw_key,
    draw_selection,
    draw_text,
    key_width,
    square,
    text_width,
)
from luckdesk.ui.kit.rows import RowList
from luckdesk.ui.kit.theme import color, px
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.shell.shell import Shell

_MOST_ROWS = 8


class Pick(Struct, frozen=True):
    text: str
    commands: Sequence[Command]  # A click runs the first, and the context menu lists them all.
    tip: str = ""
    figure: str = ""
    icon: str = ""
    key: str = ""
    box: bool = False
    chosen: bool = False
    ring: tuple[int, int] | None = None  # A clock: how much is filled, of how much.
    faint: bool = False

    def __str__(self) -> str:
        return dotted(self.text, self.figure)


class Picks(RowList[Pick]):
    def __init__(self, shell: Shell, name: str, when_empty: str = "") -> None:
        super().__init__(name)
        self._shell, self._empty = shell, Pick(when_empty, ())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def offer(self, picks: Sequence[Pick]) -> None:
        place = self.place
        self.show_rows(picks or [self._empty])
        if place > self.place:  # A longer or shorter list forgets it.
            self.go_to(min(place, len(self.rows) - 1))
        self.setFixedHeight(self.row_height() * min(len(self.rows), _MOST_ROWS))

    def choose(self, place: int) -> None:
        for command in self.rows[place].commands[:1]:
            self._shell.attempt(command.run)

    def row_height(self) -> int:
        return px(30)

    def describe(self, item: Pick) -> str:
        return dotted(item.tip, item.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space) and self.current:
            self.choose(self.place)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.current and self.current.commands[1:]:
            self._shell.pop_menu(self.current.commands, event.globalPos())

    def paint_row(self, painter: QPainter, rect: QRect, place: int) -> None:
        pick, line = self.rows[place], rect.adjusted(px(12), 0, -px(10), 0)
        if not pick.commands:
            draw_text(painter, line, pick.text, "note", "muted")
            return
        lit = self.spot(rect, f"{pick.text}\n{pick.tip}".strip(), lambda: self.choose(place))
        focused = self.hasFocus() and place == self.place
        if pick.chosen:
            draw_selection(painter, rect)
        draw_box(painter, rect, "hover" if lit and not pick.chosen else "", "text" * focused)
        if pick.box:
            draw_box(painter, square(line.left(), line, 14), border="edge", radius=4)
            line.setLeft(line.left() + px(22))
        if pick.ring:
            _draw_ring(painter, square(line.left(), line, 16), *pick.ring)
            line.setLeft(line.left() + px(24))
        if pick.key:
            line.setRight(line.right() - key_width(pick.key) - px(2))
            draw_key(painter, line.right() + px(6), line, pick.key)
        if pick.icon:
            line.setRight(line.right() - px(23))
            tone = "harm" if pick.icon == "warning" else "muted"
            draw_icon(painter, square(line.right() + px(8), line, 14), pick.icon, tone)
        # The figure gives way to the text, but keeps room for a few letters.
        room = line.adjusted(min(text_width(pick.text) + px(10), line.width() - px(44)), 0, 0, 0)
        taken = draw_text(painter, room, pick.figure, "note", "muted", "right", beside="body")
        line.setRight(line.right() - taken - px(6) * bool(taken))
        tone = "muted" if pick.faint else "text"
        draw_text(painter, line, pick.text, "strong" if pick.chosen else "body", tone)


def _draw_ring(painter: QPainter, rect: QRectF, filled: int, size: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    span, ring = 360 * 16 // size, rect.adjusted(px(2), px(2), -px(2), -px(2))
    gap = min(span // 4, 16 * 16)
    for part in range(size):
        tone, width = ("harm" if filled == size else "text", 4) if part < filled else ("edge", 1.5)
        painter.setPen(QPen(color(tone), px(width * 2) / 2, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, 90 * 16 - part * span - gap // 2, gap - span)
