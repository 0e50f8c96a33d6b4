"""An adventure as a Markdown file or a PDF."""

from pathlib import Path

from luckdesk.core.words import tr
from luckdesk.desk.story_index import StoryIndex
from luckdesk.paper import jobs
from luckdesk.paper.book import book_job
from luckdesk.store.folder.writes import write_whole
from luckdesk.ui.dialogs.file_dialogs import save_file
from luckdesk.ui.dialogs.printing.preview import PreviewDialog
from luckdesk.ui.dialogs.printing.sending import export_job, left_out
from luckdesk.ui.shell.shell import Shell
from luckdesk.views.story_book import book_of, markdown


def export(shell: Shell, index: StoryIndex, form: str, dice: bool, which: int) -> None:
    """As "markdown" or "pdf", or else to the print preview."""
    desk, book = shell.desk, book_of(index, which, dice=dice)
    heroes = [desk.character(identity) for identity in book.cast if desk.has(identity)]
    job = book_job(book, jobs.sheets_job(desk, heroes) if heroes else None)

    def write(path: Path) -> None:
        write_whole(path, markdown(book).encode())
        shell.notify(f"{tr('Wrote the story to {file}.', file=path)} {left_out(shell)}".strip())

    if form == "markdown":
        save_file(shell, tr("Export the story"), tr("Markdown"), book.title, ".md", write)
    elif form == "pdf":
        export_job(shell, job, left_out(shell))
    else:
        PreviewDialog(shell, job).open()
