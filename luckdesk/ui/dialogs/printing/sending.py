"""Printing and exporting from the window: the system's dialogs, and progress on a long job."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QProgressBar, QWidget

from luckdesk.core.errors import Refused
from luckdesk.core.words import tr, trn
from luckdesk.desk import reading
from luckdesk.paper.output import Printed, Watcher, paint_pages, write_pdf
from luckdesk.paper.page import Job, Page
from luckdesk.paper.sizes import PAPERS, Paper, local_paper, nearest_paper
from luckdesk.store.folder.writes import refuse_own_file
from luckdesk.ui.dialogs.file_dialogs import save_file
from luckdesk.ui.kit.dialog import Dialog
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.shell.shell import Shell

PAPER_SETTING = "print/paper"
QUIET_SECONDS = 0.3  # A job shorter than this shows no progress.


class _Cancelled(Exception):
    pass


class Progress(FormDialog):
    bar: QProgressBar

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, "progress")
        self.set_title(title, tr("Page {n}", n=1))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._due, self._shown = monotonic() + QUIET_SECONDS, False

    def watch(self, number: int, page: Page) -> None:
        if monotonic() < self._due:
            return
        if not self._shown:
            self._shown = True
            self.show()
        self.subtitle.say(tr("Page {n}", n=number))
        self.bar.setValue(round(1000 * page.progress))
        QCoreApplication.processEvents()
        if not self.isVisible():
            raise _Cancelled


def chosen_paper(shell: Shell) -> Paper:
    return PAPERS.get(shell.settings.get(PAPER_SETTING, "")) or local_paper()


def left_out(shell: Shell, *owners: str) -> str:
    """The `note` for a job that is the players' version of these characters, or of everything."""
    return tr("Secrets are left out.") if reading.keeps_secrets(shell.desk, *owners) else ""


def export_job(
    shell: Shell, job: Job, note: str = "", over: Dialog | None = None, title: str = ""
) -> None:
    """Ask where, and write the PDF. That closes the dialog that it is `over`."""

    def write(path: Path) -> None:
        if done := _watched(shell, job, over, partial(write_pdf, job, chosen_paper(shell), path)):
            said = trn("Wrote {n} page to {file}.", "Wrote {n} pages to {file}.", done, file=path)
            shell.notify(f"{said} {note}".strip())

    save_file(shell, title or tr("Export PDF"), tr("PDF files"), job.title, ".pdf", write, over)


def print_job(shell: Shell, job: Job, note: str = "", over: Dialog | None = None) -> None:
    """Show the system's print dialog, and print."""
    if not QPrinterInfo.availablePrinterNames():
        export_job(shell, job, note, over, tr("No printer is installed: save a PDF"))
        return
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(job.title)
    printer.setPageSize(QPageSize(chosen_paper(shell).size))
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    dialog = QPrintDialog(printer, over or shell.window)
    accepted = dialog.exec()
    dialog.deleteLater()
    if accepted and (done := _watched(shell, job, over, partial(send, job, printer))):
        shell.notify(f"{trn('Printed {n} page.', 'Printed {n} pages.', done)} {note}".strip())


def send(job: Job, printer: QPrinter, watch: Watcher | None = None) -> Printed:
    """Print with the range, order and copies that were chosen, which Qt leaves to us."""
    if file := printer.outputFileName():
        refuse_own_file(Path(file))
    printer.setFullPage(True)  # Pages bring their own margins.
    pages: Iterable[Page] = job.pages(nearest_paper(printer.width(), printer.height()))
    if not (ranges := printer.pageRanges()).isEmpty():
        pages = [page for number, page in enumerate(pages, 1) if ranges.contains(number)]
        if not pages:
            raise Refused(tr("There are no such pages to print."))
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages = list(pages)[::-1]
    if (copies := printer.copyCount()) > 1 and not printer.supportsMultipleCopies():
        once = list(pages)
        apart = chain.from_iterable([page] * copies for page in once)
        pages = once * copies if printer.collateCopies() else apart

    def watch_or_abort(number: int, page: Page) -> None:
        try:
            if watch:
                watch(number, page)
        except _Cancelled:
            printer.abort()
            raise

    return paint_pages(pages, printer, watch_or_abort)


def _watched(shell: Shell, job: Job, over: Dialog | None, run: Callable[[Watcher], Printed]) -> int:
    """How many pages were done: none if it was called off."""
    progress = Progress(over or shell.window, job.title)
    try:
        printed = run(progress.watch)
    except _Cancelled:
        return 0
    finally:
        progress.close()
        progress.deleteLater()
    shell.dismiss("print")
    if printed.warning:
        shell.notify(printed.warning, problem=True, key="print")
    if over:
        over.accept()
    return printed.pages
