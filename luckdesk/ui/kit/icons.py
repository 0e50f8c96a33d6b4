"""The line icons in `resources/icons/`, tinted by token, and the program's own icon."""

from functools import cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from luckdesk.core.resources import resource
from luckdesk.ui.kit.theme import color, px

APP_ICON = "luckdesk"


def draw_icon(painter: QPainter, rect: QRectF, name: str, tone: str = "muted") -> None:
    """Fill the square `rect` with an icon."""
    ratio = painter.device().devicePixelRatioF()
    pixmap = _pixmap(name, color(tone).name(), round(rect.width() * ratio), ratio)
    painter.drawPixmap(round(rect.x()), round(rect.y()), pixmap)


def icon(name: str, tone: str = "muted", size: int = 16) -> QIcon:
    """An icon for Qt's own widgets and views."""
    made = QIcon()
    for ratio in (1, 2):
        made.addPixmap(_pixmap(name, color(tone).name(), px(size) * ratio, ratio))
    return made


def app_icon() -> QIcon:
    made = QIcon()
    for side in (16, 32, 48, 128):
        made.addPixmap(_pixmap(APP_ICON, "", side, 1))
    return made


@cache
def _pixmap(name: str, colour: str, side: int, ratio: float) -> QPixmap:
    source = resource("icons", f"{name}.svg").read_bytes()
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(source.replace(b"currentColor", colour.encode()))).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
