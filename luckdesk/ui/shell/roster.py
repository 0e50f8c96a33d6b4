"""The sidebar's characters, each with their luck at a glance."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter

from luckdesk.core.words import number, tr
from luckdesk.ui.kit.paint import draw_box, draw_selection, draw_text
from luckdesk.ui.kit.pips import paint_meter
from luckdesk.ui.kit.rows import RowList
from luckdesk.ui.kit.theme import px
from luckdesk.ui.party.controls import bind_keys
from luckdesk.ui.shell.shell import SHEET, Shell
from luckdesk.views.party import PartyRow, party_rows


class Roster(RowList[PartyRow]):
    """Arrows go from sheet to sheet."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(tr("Characters"))
        self._shell = shell
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chosen.connect(self._open)
        self.clicked.connect(self._open)
        bind_keys(shell, self, {"Return Enter Space": self._open}, focused=True)

    def refresh(self) -> None:
        shell = self._shell
        self.show_rows(party_rows(shell.desk))
        self.setMaximumHeight(len(self.rows) * self.row_height())
        if shell.character:
            self.go_to(shell.desk.characters.index(shell.character))
            self.update(self.currentIndex())  # It is marked only while its sheet is open.

    def name_of(self, item: PartyRow) -> str:
        return ", ".join(
            (item.hero.name, item.luck or item.health, *(t.text for t in item.status_tags))
        )

    def row_height(self) -> int:
        return px(54)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open()
        self._shell.pop_menu(self._shell.commands("character"), event.globalPos())

    def paint_row(self, painter: QPainter, rect: QRect, place: int) -> None:
        row, current = self.rows[place], place == self.place
        self.spot(rect, self.name_of(row))
        if current and self._shell.screen == SHEET:
            draw_selection(painter, rect)
        elif place == self.hovered:
            draw_box(painter, rect, "hover")
        if current and self.hasFocus():
            draw_box(painter, rect, border="text", thickness=px(2))
        top = QRect(px(10), rect.y() + px(8), rect.width() - px(20), px(18))
        bottom = top.translated(0, px(20))
        for tag in row.status_tags[:1]:
            width = draw_text(painter, top, tag.text, "tag", tag.tone, "right", beside="name")
            top.adjust(0, 0, -width - px(6), 0)
        draw_text(painter, top, row.hero.name, "name", "text" if row.hero.present else "muted")
        if not row.meters:
            draw_text(painter, bottom, row.health, "note", "muted")
            return
        meter = row.meters[0]
        pooled = meter.shape not in ("bar", "steps")
        figure = f"{number(meter.value)}/{number(meter.maximum)}" if pooled else meter.figure
        taken = draw_text(painter, bottom, figure, "note", "muted", "right")
        paint_meter(painter, bottom.adjusted(0, 0, -taken - px(8), 0), meter, "mini")

    def _open(self) -> None:
        if row := self.current:
            self._shell.show_character(row.hero.id)
