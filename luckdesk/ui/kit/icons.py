"""The line icons in `resources/icons/`, tinted by token."""

from functools import cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from luckdesk.core.resources import resource
from luckdesk.ui.kit.theme import color

APP_ICON = "luckdesk"


def draw_icon(painter: QPainter, rect: QRectF, name: str, tone: str = "muted") -> None:
    """Fill the square `rect` with an icon."""
    ratio = painter.device().devicePixelRatioF()
    pixmap = icon_pixmap(name, color(tone).name(), round(rect.width() * ratio), ratio)
    painter.drawPixmap(round(rect.x()), round(rect.y()), pixmap)


@cache
def icon_pixmap(name: str, colour: str, side: int, ratio: float) -> QPixmap:
    source = resource("icons", f"{name}.svg").read_bytes()
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(source.replace(b"currentColor", colour.encode()))).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
