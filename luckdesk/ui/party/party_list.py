"""The party's rows, their buttons and their keys."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QContextMenuEvent, QPainter

from luckdesk.core.errors import Refused
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import tr
from luckdesk.desk import party
from luckdesk.ui.kit.icons import draw_icon
from luckdesk.ui.kit.paint import (
    draw_block,
    draw_box,
    draw_key,
    draw_rule,
    draw_text,
    square,
    text_width,
)
from luckdesk.ui.kit.rows import RowList
from luckdesk.ui.kit.theme import px
from luckdesk.ui.party import cells, commands
from luckdesk.ui.party.cells import MARGIN, two_lines
from luckdesk.ui.party.controls import bind_keys
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.party import PartyRow, party_rows

_TALLEST, _SHORTEST, _FOLDED = 79, 60, 108  # A row's heights. A folded one has its meters beneath.
_FOLDS_BELOW = 800
_SMALL, _PAIR = 20, 46  # A small button, and the room for two.


class Columns:
    """The cells of a row, each two lines high."""

    def __init__(self, row: QRect, *, folded: bool) -> None:
        left, right = row.x() + px(MARGIN), row.right() + 1 - px(MARGIN)
        top = row.y() + (px(10) if folded else (row.height() - px(42)) // 2 + 1)

        def cell(start: int, end: int) -> QRect:
            return QRect(start, top, end - start, px(42))

        width = max(px(88), text_width(tr("Check"), "control") + px(48))
        self.button = QRect(right - width, top + px(3), width, px(36))
        self.check = cell(self.button.x() - px(100), self.button.x() - px(8))
        spare = max(0, row.width() - px(880))
        end = self.check.x() - px(124) if folded else left + px(180) + min(spare // 3, px(120))
        self.name, self.health = cell(left, end - px(8)), cell(end, end + px(104))
        beneath = cell(left, right).translated(0, px(48))
        self.meters = beneath if folded else cell(end + px(114), self.check.x() - px(12))


class PartyList(RowList[PartyRow]):
    movable, surface = True, "page"

    def __init__(self, shell: Shell) -> None:
        super().__init__(tr("The party"))
        self._shell = shell
        self._column = 1  # Which of a row's pools − and + move: hit points, then luck.
        self.chosen.connect(lambda place: shell.select_character(self.rows[place].hero.id))
        self.doubleClicked.connect(self._open_current)
        self.moved.connect(self._reorder)
        shell.started.connect(self.viewport().update)
        own = {"Left": partial(self._choose_pool, -1), "Right": partial(self._choose_pool, 1)}
        bind_keys(shell, self, {**own, "Return Enter Space": self._open_current}, focused=True)
        keys = {str(n + 1): partial(self._check_at, n) for n in range(commands.NUMBERED)}
        keys["C"] = partial(self._check_at, None)
        keys["H"] = partial(self._act_on_current, ActionRequest("damage"))
        keys["Shift+H"] = partial(self._act_on_current, ActionRequest("heal"))
        bind_keys(shell, self, keys)
        bind_keys(shell, self, {"-": lambda: self._nudge(-1), "+ =": lambda: self._nudge(1)})

    @property
    def folded(self) -> bool:
        return self.width() < px(_FOLDS_BELOW)

    def refresh(self) -> None:
        shell = self._shell
        self.show_rows(party_rows(shell.desk))
        if shell.character:
            self.go_to(shell.desk.characters.index(shell.character))

    def headings(self, row: QRect) -> list[tuple[QRect, str]]:
        at = Columns(row, folded=False)
        titles = tr("Character"), tr("Hit points"), tr("Luck"), tr("Next check")
        return list(zip((at.name, at.health, at.meters, at.check | at.button), titles, strict=True))

    def describe(self, item: PartyRow) -> str:
        return str(item.next_check)

    def row_height(self) -> int:
        fitting = min(self.height() // max(len(self.rows), 1), px(_TALLEST))
        return px(_FOLDED) if self.folded else max(px(_SHORTEST), fitting)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if row := self.current:
            own = [
                Command("row.open", tr("Open the sheet"), self._open_current, order=-200),
                Command("row.check", tr("Check…"), partial(self._check_at, None), order=-200),
            ]
            # The Character menu has damage and healing already.
            own += (each for pool in list(row.pools)[1:] for each in self._pair(row, pool).values())
            menu = sorted([*own, *self._shell.commands("character")], key=lambda each: each.order)
            self._shell.pop_menu(menu, event.globalPos())

    def paint_row(self, painter: QPainter, rect: QRect, place: int) -> None:
        row, at = self.rows[place], Columns(rect, folded=self.folded)
        hero, focused = row.hero, place == self.place and self.hasFocus()
        tone = "text" if hero.present else "muted"
        if row.fallen:
            draw_block(painter, rect, "harmSoft")
        draw_rule(painter, at.name.x(), at.button.right() + 1, rect.y())
        if focused:
            bar = QRect(rect.x() + px(9), rect.y() + px(16), px(3), rect.height() - px(31))
            draw_box(painter, bar, "text", radius=1.5)
        top, bottom = two_lines(at.name)
        name = cells.paint_name(painter, top, hero.name, row.tags, "section", tone)
        if self.spot(name, tr("Open the sheet"), self._open_current):
            draw_block(painter, QRect(name.x(), name.bottom() - px(1), name.width(), 1), tone)
        draw_text(painter, bottom, row.byline, "note", "muted")
        taken = px(_PAIR) * (focused or place == self.hovered)
        cells.paint_health(painter, at.health, hero.hp, hero.hp_max, tone, taken)
        ends = {"hp": at.health.right() + 1}
        extra = [px(_PAIR) if meter.key in row.pools else px(8) for meter in row.meters]
        shares = cells.share_out(at.meters, row.meters, extra)
        for meter, cell in zip(row.meters, shares, strict=True):
            self.spot(cell, meter.caption)
            room, spent = taken * (meter.key in row.pools), row.just_spent(meter)
            width = cells.paint_named_meter(painter, cell, meter, tone, spent, room)
            ends[meter.key] = cell.x() + width + room
        for pool in row.pools if taken else ():
            y = (at.health if pool == "hp" else at.meters).y() - px(1)
            button = QRect(ends[pool] - px(2 * _SMALL + 2), y, px(_SMALL), px(_SMALL))
            self._paint_pair(painter, button, row, pool, focused and pool == self._pool(row))
        if self._shell.has_started:  # The first paint does not wait for odds.
            self._paint_check(painter, at, place, tone)

    def _paint_pair(
        self, painter: QPainter, button: QRect, row: PartyRow, pool: str, chosen: bool
    ) -> None:
        for icon, command in self._pair(row, pool).items():
            lit = self.spot(button, command.label, partial(self._shell.attempt, command.run))
            draw_box(painter, button, "hover" if lit else "card", "text" if chosen else "line", 5)
            tint = {"harm": "harm", "heal": "luck"}.get(icon, "text")
            draw_icon(painter, square(button.x() + px(3), button, 14), icon, tint)
            button = button.translated(px(_SMALL + 2), 0)

    def _paint_check(self, painter: QPainter, at: Columns, place: int, tone: str) -> None:
        check, (top, bottom), button = self.rows[place].next_check, two_lines(at.check), at.button
        draw_text(painter, top, check.chance or "–", "stat", tone)
        draw_text(painter, bottom, check.caption, "note", "muted")
        run = partial(self._shell.attempt, partial(self._check_at, place))
        lit = self.spot(button, check.barred or tr("Check (C)"), run)
        draw_box(painter, button, "" if check.barred else "hover" if lit else "card", "line")
        if place < commands.NUMBERED:
            draw_key(painter, button.right() + 1 - px(29), button, str(place + 1))
            button = button.adjusted(0, 0, -px(25), 0)
        draw_text(
            painter, button, tr("Check"), "control", "muted" if check.barred else tone, "center"
        )

    def _pair(self, row: PartyRow, pool: str) -> dict[str, Command]:
        """The two buttons beside a pool, by their icons."""
        nudge, label = partial(self._shell.desk.nudge, row.hero.id, pool), row.pools[pool]
        pair = {
            "minus": (tr("Lower {label}", label=label), partial(nudge, -1)),
            "plus": (tr("Raise {label}", label=label), partial(nudge, 1)),
        }
        health = {
            "harm": (tr("Damage (H)"), partial(self._act, row, ActionRequest("damage"))),
            "heal": (tr("Heal (Shift+H)"), partial(self._act, row, ActionRequest("heal"))),
        }
        buttons = (health if pool == "hp" else pair).items()
        return {icon: Command(icon, title, run, order=-100) for icon, (title, run) in buttons}

    def _pool(self, row: PartyRow) -> str:
        return list(row.pools)[min(self._column, len(row.pools) - 1)]

    def _choose_pool(self, by: int) -> None:
        if row := self.current:
            self._column = max(0, list(row.pools).index(self._pool(row)) + by)
            self._shell.notify(tr("− and + now move {pool}.", pool=row.pools[self._pool(row)]))
            self.update(self.currentIndex())

    def _nudge(self, by: int) -> None:
        if row := self.current:
            self._shell.desk.nudge(row.hero.id, self._pool(row), by)

    def _open_current(self) -> None:
        if row := self.current:
            self._shell.show_character(row.hero.id)

    def _check_at(self, place: int | None) -> None:
        if row := self.current if place is None else next(iter(self.rows[place:]), None):
            self._act(row, row.next_check.request)

    def _act_on_current(self, request: ActionRequest) -> None:
        if row := self.current:
            self._act(row, request)

    def _act(self, row: PartyRow, request: ActionRequest) -> None:
        if reason := self._shell.desk.why_not(row.hero, request):
            raise Refused(reason)
        commands.act(self._shell, row.hero, request)

    def _reorder(self, start: int, end: int) -> None:
        self._shell.attempt(partial(party.reorder, self._shell.desk, self.rows[start].hero.id, end))
