"""Print preview: the pages as they will come out, with the way to a printer or a PDF."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout

from luckdesk.core.errors import LuckdeskError
from luckdesk.core.words import dotted, tr
from luckdesk.paper.output import font_warning
from luckdesk.paper.page import Job
from luckdesk.paper.sizes import PAPERS
from luckdesk.ui.dialogs.printing.chooser import Chooser
from luckdesk.ui.dialogs.printing.page_view import PageView
from luckdesk.ui.dialogs.printing.sending import (
    PAPER_SETTING,
    chosen_paper,
    export_job,
    left_out,
    print_job,
)
from luckdesk.ui.kit.buttons import Button, Segmented
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.shell.shell import Shell


class PreviewDialog(FormDialog):
    """Shows one job, or whichever its `Chooser` picks."""

    view: PageView
    paper: Segmented
    fit_to: Segmented
    beside: QHBoxLayout
    export: Button
    go: Button

    def __init__(self, shell: Shell, source: Chooser | Job) -> None:
        papers = {paper.key: paper.label for paper in PAPERS.values()}
        paper = Segmented(papers, tr("Paper"), chosen_paper(shell).key)
        fit_to = Segmented({"width": tr("Full width"), "page": tr("Whole page")}, tr("View"))
        super().__init__(shell.window, "print_preview", view=PageView(), paper=paper, fit_to=fit_to)
        self._shell, self.source = shell, source
        self._job: Job | None = None
        self._warning = ""
        self.export.clicked.connect(lambda: self._send(export_job))
        self.go.clicked.connect(lambda: self._send(print_job))
        self.go.setFocus()
        if isinstance(source, Chooser):
            self.beside.insertWidget(0, source)
            source.changed.connect(self._lay_out)
            source.setFocus()
        self.paper.changed.connect(self._choose_paper)
        self.fit_to.changed.connect(lambda key: self.view.show_whole(key == "page"))
        self.view.moved.connect(self._describe)
        self._lay_out()

    def _choose_paper(self, key: str) -> None:
        self._shell.settings.set(PAPER_SETTING, key)
        self._lay_out()

    def _lay_out(self) -> None:
        def start() -> None:
            self._job = self.source.job() if isinstance(self.source, Chooser) else self.source
            self.view.show_pages(self._job.pages(chosen_paper(self._shell)))

        self._job, self._warning = None, ""
        self.view.show_pages(iter(()))
        if self.attempt(start):
            self.show_error(self._warning)

    def _describe(self) -> None:
        view = self.view
        if not (self._job and view.pages):
            return
        count = len(view.pages) if view.complete else f"{len(view.pages)}…"
        place = tr("Page {n} of {all}", n=view.current + 1, all=count)
        self.subtitle.say(dotted(self._job.title, place))
        view.setAccessibleDescription(" ".join([place, *view.pages[view.current].texts]))
        if (warning := font_warning(view.missing)) != self._warning:
            self._warning = warning
            self.show_error(warning)

    def _send(self, send: Callable[[Shell, Job, str, FormDialog], None]) -> None:
        source, shell = self.source, self._shell
        note = source.left_out() if isinstance(source, Chooser) else left_out(shell)
        try:
            if self._job:
                send(shell, self._job, note, self)
        except LuckdeskError as problem:
            self.show_error(str(problem))
