"""The screen that faces the players: meters and the last public result, as large as will fit."""

from math import ceil

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from luckdesk.core.words import tr, trn
from luckdesk.ui.kit.paint import draw_block, draw_box, draw_selection, draw_text, painting
from luckdesk.ui.kit.theme import LOOK, px
from luckdesk.ui.party import cells
from luckdesk.ui.shell.shell import Shell
from luckdesk.views import players
from luckdesk.views.party import PartyRow

# The board is laid out at these sizes, and then enlarged as a whole.
_CARD, _GAP, _MARGIN = (340, 106), 8, 16
_HEAD, _FOOT = 32, 84
_TURN, _MOST_TURNS = (250, 28), 12  # A longer order shows only the turns that are coming.
_MOST_ENLARGED = 4


class PlayerView(QWidget):
    """A window of its own, so that none of the GM's dialogs or notices can open on it."""

    closed = Signal()

    def __init__(self, shell: Shell, hint: str) -> None:
        super().__init__()
        self._desk, self.hint = shell.desk, hint
        self.board = players.board(shell.desk)
        self.setWindowTitle(tr("Player view – Luckdesk"))
        self.setAccessibleName(tr("Player view"))
        self.setAccessibleDescription(str(self.board))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        shell.changed.connect(self.refresh)
        LOOK.changed.connect(self._repaint)

    def refresh(self) -> None:
        if (board := players.board(self._desk)) != self.board:
            self.board = board
            self.setAccessibleDescription(str(board))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(960, 540)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        board = self.board
        across = max(range(1, max(len(board.rows), 1) + 1), key=self._scale)
        scale = self._scale(across)
        room = QRect(0, 0, int(self.width() / scale), int(self.height() / scale))
        room.adjust(px(_MARGIN), px(_MARGIN) - px(4), -px(_MARGIN), -px(_MARGIN))
        head = QRect(room.x(), room.y(), room.width(), px(_HEAD))
        beside = px(_TURN[0] + _GAP) * bool(board.turns)
        width = (room.width() - beside + px(_GAP)) // across
        with painting(self) as painter:
            draw_block(painter, self.rect(), "window")
            painter.scale(scale, scale)
            taken = draw_text(painter, head, board.day, "lead", "muted", "right", beside="heading")
            head.adjust(0, 0, -taken - px(16), 0)
            taken = draw_text(painter, head, self.hint, "note", "muted", "right", beside="heading")
            draw_text(painter, head.adjusted(0, 0, -taken, 0), board.party, "heading")
            for place, row in enumerate(board.rows):
                down, along = divmod(place, across)
                top = head.bottom() + px(5) + down * px(_CARD[1] + _GAP)
                card = QRect(room.x() + beside + along * width, top, width - px(_GAP), px(_CARD[1]))
                _paint_card(painter, card, row)
            if board.turns:
                order = room.adjusted(0, px(_HEAD) + px(4), 0, -px(_FOOT + _GAP))
                order.setWidth(px(_TURN[0]))
                _paint_order(painter, order, board)
            if board.latest:
                room.setTop(room.bottom() + 1 - px(_FOOT))
                _paint_latest(painter, room, board.latest)

    def _scale(self, across: int) -> float:
        down = ceil(len(self.board.rows) / across)
        turns = min(len(self.board.turns), _MOST_TURNS)
        width = across * (_CARD[0] + _GAP) - _GAP + 2 * _MARGIN + (_TURN[0] + _GAP) * bool(turns)
        order = (turns + 2) * _TURN[1] if turns else 0
        height = max(down * (_CARD[1] + _GAP), order) + _HEAD + _FOOT + 2 * _MARGIN
        return min(
            self.width() / px(width), self.height() / px(height), _MOST_ENLARGED * 100 / LOOK.zoom
        )

    def _repaint(self) -> None:
        self.update()


def _paint_card(painter: QPainter, card: QRect, row: PartyRow) -> None:
    draw_box(painter, card, "harmSoft" if row.fallen else "card", "line", 10)
    inner = card.adjusted(px(14), px(12), -px(14), 0)
    health = QRect(inner.right() + 1 - px(84), inner.y(), px(84), px(42))
    cells.paint_health(painter, health, row.hero.hp, row.hero.hp_max)
    name = QRect(inner.x(), inner.y(), inner.width() - px(92), px(28))
    cells.paint_name(painter, name, row.hero.name, row.status_tags, "heading")
    room = QRect(inner.x(), inner.y() + px(42), inner.width(), px(42))
    shares = cells.share_out(room, row.meters, [px(8)] * len(row.meters))
    for meter, cell in zip(row.meters, shares, strict=True):
        cells.paint_named_meter(painter, cell, meter)


def _paint_order(painter: QPainter, panel: QRect, board: players.Board) -> None:
    draw_box(painter, panel, "card", "line", 10)
    line = QRect(panel.x() + px(6), panel.y() + px(6), panel.width() - px(12), px(_TURN[1]))
    turns, fitting = board.turns, (panel.height() - px(12)) // line.height() - 1
    line.setHeight(max(line.height(), min((panel.height() - px(12)) // (len(turns) + 1), px(36))))
    title = line.adjusted(px(10), 0, -px(8), 0)
    draw_text(painter, title, board.round or tr("Fight"), "section")
    if len(turns) > fitting:
        first = next((place for place, turn in enumerate(turns) if turn.turn), 0)
        more = trn("and {n} more", "and {n} more", len(turns) - fitting)
        draw_text(painter, title, more, "note", "muted", "right", beside="section")
        turns = turns[min(first, len(turns) - fitting) :][:fitting]
    for turn in turns:
        line.translate(0, line.height())
        if turn.turn:
            draw_selection(painter, line)
        words, role = line.adjusted(px(10), 0, -px(6), 0), "control" if turn.against else "name"
        cells.paint_name(painter, words, turn.name, turn.tags, role)


def _paint_latest(painter: QPainter, band: QRect, latest: players.LastResult) -> None:
    fill = {"good": "luckSoft", "bad": "harmSoft"}.get(latest.mood, "card")
    draw_box(painter, band, fill, "line", 10)
    inner = band.adjusted(px(18), 0, -px(18), 0)
    most = inner.adjusted(inner.width() * 2 // 5, 0, 0, 0)
    taken = draw_text(painter, most, latest.outcome, "verdict", latest.mood, "right")
    inner.adjust(0, 0, -taken - px(16), 0)
    shift = px(13) if latest.working else 0
    draw_text(painter, inner.translated(0, -shift), latest.heading, "heading")
    draw_text(painter, inner.translated(0, shift + px(2)), latest.working, "story", "muted")
