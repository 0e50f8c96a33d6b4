"""The list of shortcuts, and About."""

from PySide6.QtCore import QSize, Qt, qVersion
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from luckdesk import __version__
from luckdesk.core.words import tr
from luckdesk.games import GAMES, game_of
from luckdesk.ui.kit.boxes import STRETCH, column
from luckdesk.ui.kit.dialog import Dialog
from luckdesk.ui.kit.flow import Grid
from luckdesk.ui.kit.icons import APP_ICON
from luckdesk.ui.kit.labels import Glyph, Label
from luckdesk.ui.kit.paint import draw_key, draw_rule, draw_text, key_name, key_width, painting
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell import Shell


class KeyLine(Label):
    def __init__(self, what: str, key: str) -> None:
        super().__init__(what)
        self.key = key
        self.setAccessibleName(f"{what}: {key}")

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(28))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(160), px(28))

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, taken = self.rect(), key_width(self.key)
        with painting(self) as painter:
            draw_rule(painter, 0, rect.width(), 0)
            draw_text(painter, rect.adjusted(0, 1, -taken - px(8), 0), self.text())
            draw_key(painter, rect.width() - taken, rect.adjusted(0, 1, 0, 0), self.key)


class Shortcuts(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Keyboard shortcuts"), width=920)
        anywhere = [
            (command.label.removesuffix("…"), command.shortcut)
            for menu in ("roll", "character", "party", "edit", "file", "view", "help", "")
            for command in shell.commands(menu)
            if command.keys and shell.has_command(command.id)
        ]
        hero = shell.character
        actions = [(button.label, button.key) for button in game_of(hero).buttons] if hero else []
        sheet = [
            (tr("Roll the chosen score or line"), tr("Enter")),
            (tr("Roll it with luck"), key_name("Shift+Enter")),
            (tr("Type over it"), "F2"),
            (tr("Add a line to the list"), tr("Ins")),
            (tr("Remove the line"), tr("Del")),
            (tr("Move the line up"), key_name("Alt+Up")),
            (tr("Move the line down"), key_name("Alt+Down")),
        ]
        for heading, keys in ((tr("Anywhere"), anywhere), (tr("On a sheet"), actions + sheet)):
            self.body.addWidget(Label(heading, "section"))
            lines = (KeyLine(what, key) for what, key in keys)
            self.body.addLayout(Grid(*lines, gap=24, line_gap=0, narrowest=250))
        self.body.addStretch()
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setAccessibleName(self.windowTitle())
        self.add_button(tr("Close"), self.accept, kind="primary")


class About(Dialog):
    def __init__(self, shell: Shell) -> None:
        version = tr("Version {version} · free under the MIT licence", version=__version__)
        super().__init__(shell.window, tr("About Luckdesk"), version, width=720)
        self.corner.addWidget(Glyph(APP_ICON, size=44))
        what = tr(
            "An offline character sheet for tabletop games with a Luck rule. Luckdesk is not "
            "affiliated with or endorsed by the makers of any game, whose names belong to them."
        )
        self.body.addWidget(Label(what, wrap=True))
        parts = tr(
            "Qt {version} and PySide6, under the LGPL. Inter and Vollkorn, under the SIL Open "
            "Font License.",
            version=qVersion(),
        )
        credits = [(game.title, game.credit) for game in GAMES.values()]
        cells = (_credit(*credit) for credit in (*credits, (tr("Made with"), parts)))
        self.body.addLayout(Grid(*cells, gap=24, line_gap=12, narrowest=280))
        self.body.addStretch()
        self.add_button(tr("Close"), self.accept, kind="primary")


def _credit(title: str, text: str) -> QWidget:
    cell = QWidget()
    column(Label(title, "name"), Label(text, "note", "muted", wrap=True), STRETCH, gap=2, on=cell)
    return cell
