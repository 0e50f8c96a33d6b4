"""Sending a job to a PDF file or a printer."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from luckdesk import __version__
from luckdesk.core.errors import StorageError
from luckdesk.core.words import tr, trn
from luckdesk.paper.copyable import with_true_letters
from luckdesk.paper.lettering import FINE, missing_letters
from luckdesk.paper.page import Job, Page
from luckdesk.paper.sizes import UNITS_AN_INCH, Paper
from luckdesk.store.folder.writes import write_whole

Watcher = Callable[[int, Page], object]  # Told of each page done. It may raise, to stop the job.

_MOST_NAMED = 8


class Printed(Struct, frozen=True):
    pages: int
    letters: set[str]

    @property
    def warning(self) -> str:
        return font_warning(missing_letters(self.letters))


def write_pdf(job: Job, paper: Paper, path: Path, watch: Watcher | None = None) -> Printed:
    """Make `path` the whole PDF, or raise and leave it as it was."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(job.title)
    writer.setCreator(f"Luckdesk {__version__}")
    writer.setResolution(UNITS_AN_INCH * FINE)
    upright = QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(paper.size), upright, QMarginsF()))
    printed = paint_pages(job.pages(paper), writer, watch)
    write_whole(path, with_true_letters(bytes(buffer.data().data()), printed.letters))
    return printed


def paint_pages(
    pages: Iterable[Page], device: QPagedPaintDevice, watch: Watcher | None = None
) -> Printed:
    painter, count, letters = QPainter(), 0, set[str]()
    if not painter.begin(device):
        raise StorageError(tr("The printer could not be started, or its file not be written."))
    try:
        for count, page in enumerate(pages, 1):
            if count > 1 and not device.newPage():
                raise StorageError(tr("The printer stopped at page {n}.", n=count))
            page.paint(painter, QRectF(0, 0, device.width(), device.height()))
            letters.update(*page.texts)
            if watch:
                watch(count, page)
    finally:
        painter.end()
    return Printed(count, letters)


def font_warning(missing: set[str]) -> str:
    if not missing:
        return ""
    named = [f"{letter} (U+{ord(letter):04X})" for letter in sorted(missing)[:_MOST_NAMED]]
    return trn(
        "No installed font has the letter {letters}, so it prints as a box or a gap.",
        "No installed font has these {n} letters, so they print as boxes or gaps: {letters}.",
        len(missing),
        letters=", ".join([*named, "…"] if len(missing) > _MOST_NAMED else named),
    )
