"""The system's dialogs for files and folders. Those for files start in the folder used last."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from luckdesk.core.errors import Refused
from luckdesk.core.words import tr
from luckdesk.store.folder.names import safe_stem
from luckdesk.ui.kit.dialog import Dialog
from luckdesk.ui.shell.shell import Shell

_FOLDER = "files/folder"
_Use = Callable[[list[Path]], object]


def open_files(
    shell: Shell, title: str, kinds: Sequence[str], use: _Use, over: Dialog | None = None
) -> None:
    """`kinds` are filters such as "Tables (*.csv)". A refusal is said in what it is `over`."""
    dialog = _dialog(shell, over, title, kinds, use)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.open()


def save_file(
    shell: Shell,
    title: str,
    kind: str,
    name: str,
    suffix: str,
    use: Callable[[Path], object],
    over: Dialog | None = None,
) -> None:
    """Offer `name`, made fit for a file, and have `use` write to the place that is chosen."""
    ending = suffix.rpartition(".")[2]
    dialog = _dialog(shell, over, title, [f"{kind} (*.{ending})"], lambda paths: use(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(ending)  # Added before the dialog asks about replacing a file.
    dialog.selectFile(safe_stem(name) + suffix)
    dialog.open()


def choose_folder(parent: QWidget, title: str) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, str(Path.home()))
    return Path(chosen) if chosen else None


def show_folder(folder: Path) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
        raise Refused(tr("No file manager would open {folder}.", folder=folder))


def _dialog(
    shell: Shell, over: Dialog | None, title: str, kinds: Sequence[str], use: _Use
) -> QFileDialog:
    def finished(accepted: int) -> None:
        if accepted and (paths := [Path(name) for name in dialog.selectedFiles()]):
            shell.settings.set(_FOLDER, str(paths[0].parent))
            (over or shell).attempt(lambda: use(paths))
        dialog.deleteLater()  # Only now: a long job lets events in, which would delete it in use.

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (shell.settings.get(_FOLDER, ""), documents)
    folder = next((each for each in folders if each and Path(each).is_dir()), str(Path.home()))
    dialog = QFileDialog(over or shell.window, title, folder)
    dialog.setNameFilters(kinds)
    dialog.finished.connect(finished)
    return dialog
