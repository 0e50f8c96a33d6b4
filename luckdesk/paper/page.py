"""A laid-out page: a list of marks, which a PDF, a printer and the preview all paint alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer

from luckdesk.core.resources import resource
from luckdesk.paper.copyable import SHAPED, draw_copyable
from luckdesk.paper.lettering import (
    BLACK,
    FINE,
    RULE,
    WHITE,
    Style,
    font_of,
    shrunk,
    width_of,
    wrap,
)
from luckdesk.paper.sizes import Paper

Align = Literal["left", "center", "right"]
Point = tuple[float, float]
_LEAN = {"left": 0, "center": 0.5, "right": 1}


class Area(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2

    def inset(self, by: float) -> "Area":
        return Area(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def across(self, count: int, gap: float) -> list["Area"]:
        """Equal parts, side by side."""
        width = (self.width - gap * (count - 1)) / count
        return [Area(self.x + n * (width + gap), self.y, width, self.height) for n in range(count)]


class Words(Struct, frozen=True):
    x: float
    baseline: float
    text: str
    style: Style

    def paint(self, painter: QPainter) -> None:
        painter.setFont(font_of(self.style))
        painter.setPen(_pen(self.style.ink, 1))
        at = QPointF(self.x * FINE, self.baseline * FINE)
        if SHAPED.search(self.text) and painter.paintEngine().type() == QPaintEngine.Type.Pdf:
            draw_copyable(painter, at, self.text, font_of(self.style))
        else:
            painter.drawText(at, self.text)


class Stroke(Struct, frozen=True):
    points: Sequence[Point]
    ink: str
    weight: float

    def paint(self, painter: QPainter) -> None:
        painter.setPen(_pen(self.ink, self.weight))
        painter.drawPolyline([QPointF(x * FINE, y * FINE) for x, y in self.points])


class Box(Struct, frozen=True):
    area: Area
    radius: float
    ink: str
    weight: float
    fill: str

    def paint(self, painter: QPainter) -> None:
        painter.setPen(_pen(self.ink, self.weight) if self.ink else Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(QColor(self.fill)) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(_fine(self.area), self.radius * FINE, self.radius * FINE)


class Clover(Struct, frozen=True):
    area: Area

    def paint(self, painter: QPainter) -> None:
        area = self.area
        QSvgRenderer(QByteArray(_clover_source())).render(painter, _fine(area))
        # At this size ink would run the four leaves together.
        y, gap = area.y + area.height / 2, area.width / 14
        Stroke(((area.x, y), (area.right, y)), WHITE, gap).paint(painter)
        Stroke(((area.middle, area.y), (area.middle, area.bottom)), WHITE, gap).paint(painter)


class Photo(Struct, frozen=True):
    area: Area
    image: QImage

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(_fine(self.area), self.image)


class Page:
    """Text is placed by its baseline. `progress` is how much of its job ends with this page."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.progress = 1.0
        self.marks: list[Words | Stroke | Box | Clover | Photo] = []

    @property
    def texts(self) -> list[str]:
        return [mark.text for mark in self.marks if isinstance(mark, Words)]

    def text(self, x: float, y: float, text: str, style: Style, align: Align = "left") -> float:
        """Write one line, and return its width."""
        if not text:
            return 0
        width = width_of(text, style)
        self.marks.append(Words(x - width * _LEAN[align], y, text, style))
        return width

    def fitted(
        self, x: float, y: float, text: str, style: Style, room: float, align: Align = "left"
    ) -> float:
        """Write a label or a figure, a little smaller if it is wider than `room`."""
        return self.text(x, y, text, shrunk(text, style, room), align)

    def paragraph(self, x: float, y: float, text: str, style: Style, room: float) -> float:
        """Write wrapped text, and return the baseline of its last line."""
        lines = wrap(text, style, room)
        for place, line in enumerate(lines):
            self.text(x, y + place * style.leading, line, style)
        return y + (len(lines) - 1) * style.leading

    def rule(
        self, left: float, right: float, y: float, ink: str = RULE, weight: float = 0.8
    ) -> None:
        self.stroke(((left, y), (right, y)), ink, weight)

    def stroke(self, points: Sequence[Point], ink: str = BLACK, weight: float = 1) -> None:
        self.marks.append(Stroke(points, ink, weight))

    def box(
        self, area: Area, radius: float = 6, ink: str = BLACK, weight: float = 1, fill: str = ""
    ) -> None:
        self.marks.append(Box(area, radius, ink, weight, fill))

    def clover(self, x: float, y: float, side: float) -> None:
        self.marks.append(Clover(Area(x, y, side, side)))

    def photo(self, area: Area, image: QImage) -> None:
        self.marks.append(Photo(area, image.convertToFormat(QImage.Format.Format_Grayscale8)))
        self.box(area, 0)

    def paint(self, painter: QPainter, target: QRectF) -> None:
        """Paint as large as fits `target`, at its top and centred."""
        scale = min(target.width() / self.paper.width, target.height() / self.paper.height)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(target.center().x() - scale * self.paper.width / 2, target.top())
        painter.scale(scale / FINE, scale / FINE)
        for mark in self.marks:
            mark.paint(painter)
        painter.restore()


class Job(Struct, frozen=True):
    """Something to print. Its pages are laid out as they are asked for."""

    title: str
    pages: Callable[[Paper], Iterator[Page]]


def _fine(area: Area) -> QRectF:
    return QRectF(area.x * FINE, area.y * FINE, area.width * FINE, area.height * FINE)


@cache
def _pen(ink: str, weight: float) -> QPen:
    pen = QPen(QColor(ink), weight * FINE)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


@cache
def _clover_source() -> bytes:
    return resource("icons", "luck.svg").read_bytes().replace(b"currentColor", BLACK.encode())
