"""The sheet of the window's current character."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

from luckdesk.core.sheet import parts
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk.facing import as_shown
from luckdesk.games import game_of
from luckdesk.ui.kit.boxes import Grow, Scroll, clear, column, lay_out_now
from luckdesk.ui.kit.buttons import Button, Kind
from luckdesk.ui.kit.flow import Flow, Grid
from luckdesk.ui.kit.theme import px
from luckdesk.ui.sheet.controller import SheetController
from luckdesk.ui.sheet.figure import PAD
from luckdesk.ui.sheet.header import Header
from luckdesk.ui.sheet.lists import OVERHANG
from luckdesk.ui.sheet.meter_card import MeterCard
from luckdesk.ui.sheet.notice import Notice
from luckdesk.ui.sheet.tabs import TabbedPart
from luckdesk.ui.sheet.tile import TileView
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.party import PartyRow
from luckdesk.views.sheet import SheetNotice, SheetView

_PADDING = 23  # And the page's border.
_AHEAD_MS = 100


class Body(QWidget):
    """The parts of a sheet, for any character who has the same tiles and meters."""

    def __init__(self, controller: SheetController) -> None:
        super().__init__(controller.canvas)
        self._controller, sheet = controller, controller.sheet
        self.header = Header(controller)
        self._notices, self._noticed = column(), list[tuple[SheetNotice, str]]()
        self.tiles = [TileView(controller, tile) for tile in sheet.tiles]
        self.meters = [MeterCard(controller, meter) for meter in sheet.meters]
        self.buttons = [self._button(declared) for declared in sheet.game.buttons]
        self.tabs = TabbedPart(controller)
        actions = column(Flow(*self.meters, fill=True), Flow(*self.buttons, fill=True), gap=12)
        tiles = Flow(*self.tiles, fill=True) if self.tiles[1:] else Grid(*self.tiles)
        cards = column(self._notices, tiles, actions, gap=24)
        cards.setContentsMargins(px(OVERHANG), 0, px(OVERHANG), 0)
        heading = column(self.header, margins=(OVERHANG - PAD, 0, OVERHANG - PAD, 0))
        column(heading, 19, cards, 24, Grow(self.tabs), gap=0, on=self)

    def refresh(self) -> None:
        sheet, desk = self._controller.sheet, self._controller.shell.desk
        latest = PartyRow(sheet.hero, sheet.rules, desk.journal(sheet.hero.id).last)
        for view, tile in zip(self.tiles, sheet.tiles, strict=True):
            view.refresh(tile)
        for card, meter in zip(self.meters, sheet.meters, strict=True):
            card.refresh(meter, latest.just_spent(meter))
        for button, declared in zip(self.buttons, sheet.game.buttons, strict=True):
            button.set_barred(self._controller.why_not(declared.request))
        self.header.refresh()
        why_not = self._controller.why_not
        notices = [(s, why_not(s.request) if s.request else "") for s in sheet.notices]
        if notices != self._noticed:
            self._noticed = notices
            clear(self._notices)
            for each in notices:
                self._notices.addWidget(notice := Notice(self._controller, *each))
                notice.show()
        self.tabs.refresh()

    def _button(self, declared: parts.Button) -> Button:
        kind: Kind = "primary" if declared is self._controller.sheet.game.buttons[0] else "normal"
        start, key = partial(self._controller.request, declared.request), declared.key.upper()
        button = Button(declared.label, start, kind=kind, icon=declared.icon, key=key)
        # Qt keeps a shortcut from a field that is being typed in, and from a hidden button.
        shortcut = QShortcut(QKeySequence(declared.key), button)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(button.click)
        return button


class SheetPage(Scroll):
    body: Body

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        assert shell.character
        self._shell = shell
        self._showing: object = None
        self._bodies: dict[object, Body] = {}  # Kept, so that turning back to one is quick.
        self.controller = SheetController(shell, self, self._sheet_of(shell.character))
        self._layout = column(gap=0, on=self.content)
        self._keep_width()
        self.content.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.content)
        self.verticalScrollBar().rangeChanged.connect(self._keep_width)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        shell.watch(self, self._refresh)
        self._ahead = QTimer(self, singleShot=True)
        self._ahead.timeout.connect(self._build_ahead)

    def showEvent(self, event: QShowEvent) -> None:
        self._ahead.start(3 * _AHEAD_MS)  # Well after the first paint.

    def hideEvent(self, event: QHideEvent) -> None:
        self._ahead.stop()  # Or another screen would wait for sheets that nobody has asked for.

    def _sheet_of(self, hero: AnyCharacter) -> SheetView:
        desk = self._shell.desk
        return SheetView(game_of(hero), as_shown(desk, hero), desk.rules)

    def _refresh(self) -> None:
        if (hero := self._shell.character) is None:
            return
        sheet = self._sheet_of(hero)
        self.content.setAccessibleName(tr("Sheet of {name}", name=hero.name))
        if (hero.id, _shape(sheet)) == self._showing:
            self.controller.sheet = sheet
            self.body.refresh()
        else:
            self._turn_to(sheet)

    def _turn_to(self, sheet: SheetView) -> None:
        self.controller.leaving.emit()
        had_focus = self.content.isAncestorOf(QApplication.focusWidget() or self)
        if had_focus and (frame := self.parentWidget()):
            frame.setFocus()
        self.controller.sheet, self._showing = sheet, (sheet.hero.id, _shape(sheet))
        self.body = self._bodies.get(_shape(sheet)) or self._new_body()
        self.body.refresh()
        for body in self._bodies.values():
            if body is not self.body:
                body.hide()
        self.body.show()
        self.verticalScrollBar().setValue(0)
        if had_focus:
            self.content.setFocus()
        lay_out_now()

    def _new_body(self) -> Body:
        body = self._bodies[_shape(self.controller.sheet)] = Body(self.controller)
        body.hide()
        self._layout.addWidget(body)
        return body

    def _build_ahead(self) -> None:
        """Make one more of the party's kinds of sheet, so that the first turn to it is quick."""
        showing, sheets = self.controller.sheet, map(self._sheet_of, self._shell.desk.characters)
        if sheet := next((each for each in sheets if _shape(each) not in self._bodies), None):
            self.controller.sheet = sheet
            body = self._new_body()
            body.refresh()
            body.ensurePolished()
            self.controller.sheet = showing
            self._ahead.start(_AHEAD_MS)

    def _keep_width(self) -> None:
        """The scroll bar comes and goes in the margin, so that nothing shifts."""
        bar, side = self.verticalScrollBar(), px(_PADDING - OVERHANG)
        taken = bar.sizeHint().width() if bar.maximum() else 0
        self._layout.setContentsMargins(side, px(18), side - taken, px(8))

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """A list shows its own current line."""
        inside = new and new is not self.content and self.content.isAncestorOf(new)
        if new and inside and not isinstance(new, QAbstractItemView):
            self.ensureWidgetVisible(new, 0, px(12))


def _shape(sheet: SheetView) -> object:
    return sheet.game, *(tile.key for tile in sheet.tiles), *(meter.key for meter in sheet.meters)
