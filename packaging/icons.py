"""The program's icon in each system's format, drawn from the one SVG."""

import struct

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from luckdesk.core.resources import resource

SVG = resource("icons", "luckdesk.svg")
SIDES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(side: int) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    pictures = [png(side) for side in SIDES]
    index = struct.pack("<3H", 0, 1, len(SIDES))
    offset = len(index) + 16 * len(SIDES)
    for side, picture in zip(SIDES, pictures, strict=True):
        index += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return index + b"".join(pictures)


def icns() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    return chunk(b"icns", b"".join(chunk(kind, png(side)) for kind, side in _ICNS_SIDES.items()))
