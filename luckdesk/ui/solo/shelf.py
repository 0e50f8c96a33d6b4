"""Adding, changing and removing the player's tables, with a preview of how each is read."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit, QTreeView

from luckdesk.core.errors import Refused
from luckdesk.core.sheet.fields import Text
from luckdesk.core.text import decode_text, encoding_of, encodings
from luckdesk.core.words import tr, trn
from luckdesk.solo.tables.documents import is_data
from luckdesk.solo.tables.numbering import BadLine
from luckdesk.solo.tables.reader import is_binary, read_tables
from luckdesk.solo.tables.table import AnyTable, BadTable, RandomTable
from luckdesk.store.folder.tables import SUFFIXES, bytes_of
from luckdesk.ui.dialogs.file_dialogs import open_files
from luckdesk.ui.kit.buttons import Button, CheckBox
from luckdesk.ui.kit.form import FormDialog
from luckdesk.ui.kit.inputs import Combo, TextBox
from luckdesk.ui.kit.labels import Label, plain_tip
from luckdesk.ui.kit.line_edit import LineEdit
from luckdesk.ui.kit.rows import Index
from luckdesk.ui.kit.theme import color, px
from luckdesk.ui.shell.shell import Shell
from luckdesk.ui.solo.controller import SoloController

_NAME = Text(tr("The table's name"), needed=True)
_LONG_TEXT, _PAUSE_MS = 20_000, 400


def _bytes_of(path: Path) -> bytes:
    try:
        return bytes_of(path)
    except Refused as refused:
        raise Refused(f"{path.name}: {refused}") from refused


class TableDialog(FormDialog):
    text: TextBox
    name: LineEdit
    summary: Label
    heading: CheckBox
    encoding: Combo
    preview: QTreeView
    open_file: Button
    keep: Button

    def __init__(self, shell: Shell, path: Path | None, *, edit: bool = False) -> None:
        """Empty, or on a file's text: to add it, or to `edit` one of the player's own."""
        data = _bytes_of(path) if path else b""
        super().__init__(shell.window, "table")
        self._controller, self._replacing = SoloController.of(shell), path if edit else None
        self._header: bool | None = None
        self._lines, self._pasted = data.count(b"\n") + 1, False
        self.tables: list[AnyTable] = []
        if edit:
            self.set_title(tr("Edit the table"), self.subtitle.text())
            self.keep.setText(tr("Keep changes"))
        self.rows = _Rows(self)
        self.preview.setModel(self.rows)
        self.preview.setColumnWidth(0, px(84))
        self.open_file.clicked.connect(self._choose_file)
        self.keep.clicked.connect(self._keep)
        self.keep.set_key("Ctrl+Return")
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(key), self).activated.connect(self._keep)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.heading.clicked.connect(self._set_header)
        self.encoding.activated.connect(self._decode)
        self.load(data, path.name if path else "")
        self.text.textChanged.connect(self._edited)
        (self.name if self.tables else self.text).setFocus()

    def load(self, data: bytes, file_name: str) -> None:
        self._data, self._file_name, self._header = data, file_name, None
        self.name.setModified(False)
        self.encoding.set_options(encodings(taken := encoding_of(data)), taken)
        self.encoding.setVisible(bool(data))
        self._decode()

    def _decode(self) -> None:
        text = decode_text(self._data, self.encoding.value())
        self.text.setPlainText("" if is_binary(text) else text)
        self.encoding.setEnabled(True)
        self._read(text)

    def _edited(self) -> None:
        lines, self._lines = self._lines, self.text.blockCount()
        self._pasted = self._lines > lines + 1
        self.encoding.setEnabled(False)  # Reading the file again would undo what was typed.
        if self.text.document().characterCount() < _LONG_TEXT:
            self._read()
        else:
            self._pause.start()

    def _set_header(self, header: bool) -> None:
        self._header = header
        self._read()

    def _read(self, text: str | None = None) -> None:
        self._pause.stop()
        self.tables, written = [], self.text.toPlainText() if text is None else text
        self.show_error("")
        self.text.setExtraSelections([])
        try:
            if written.strip():
                self.tables = read_tables(written, self._file_name, header=self._header)
        except Refused as refused:
            self.show_error(str(refused))
            if isinstance(refused, BadLine):
                self._point_at(refused.line, go_there=text is not None or self._pasted)
        if bad := [table for table in self.tables if isinstance(table, BadTable)]:
            self.show_error(tr("{why} The other tables can be rolled.", why=bad[0]))
            if bad[0].line:
                self._point_at(bad[0].line, go_there=text is not None or self._pasted)
        tables = [table for table in self.tables if isinstance(table, RandomTable)]
        alone = len(self.tables) == 1
        self.rows.show(self.tables)
        self.name.setEnabled(len(self.tables) < 2)
        if tables and not (self.name.isModified() and alone):
            self.name.setText(", ".join(table.title for table in tables))
        if alone:
            die, count = tables[0].die, len(tables[0].rows)
            self.summary.setText(trn("{die} · {n} row", "{die} · {n} rows", count, die=die))
        else:
            self.summary.setText(trn("{n} table", "{n} tables", len(tables)) * bool(tables))
        if tables:
            self.heading.setChecked(bool(tables[0].heading))
        guessed = any(table.counted for table in tables) and not is_data(written, self._file_name)
        self.heading.setVisible(self._header is not None or guessed)

    def _point_at(self, line: int, *, go_there: bool) -> None:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = QTextCursor(self.text.document().findBlockByNumber(line - 1))
        mark.format.setBackground(color("harmSoft"))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.text.setExtraSelections([mark])
        if go_there:
            self.text.setTextCursor(mark.cursor)

    def _keep(self) -> None:
        def keep() -> None:
            controller, text, source = self._controller, self.text.toPlainText(), self._file_name
            tables = read_tables(text, source, header=self._header)
            if len(tables) == 1:
                self.name.setFocus()
                tables = [replace(tables[0], title=_NAME.parse(self.name.text()))]
            else:
                tables = [
                    replace(table, title=table.title or tr("Table {n}", n=place))
                    for place, table in enumerate(tables, 1)
                ]
            files = controller.shelf.to_save(tables, self._replacing, text=text, file_name=source)
            controller.change_tables(self.windowTitle(), files)

        if self._pause.isActive():
            self._read()
        self.submit(keep)

    def _choose_file(self) -> None:
        def use(paths: list[Path]) -> None:
            self.load(_bytes_of(paths[0]), paths[0].name)
            if self.error.text():  # Or success would clear it.
                raise Refused(self.error.text())

        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        kinds = [f"{tr('Tables')} ({patterns})", f"{tr('All files')} (*)"]
        open_files(self._controller.shell, tr("Open a table"), kinds, use, self)


class _Rows(QAbstractTableModel):
    _cells: list[tuple[str, str]] = []

    def show(self, tables: list[AnyTable]) -> None:
        self.beginResetModel()
        self._cells = []
        for table in tables:
            if isinstance(table, BadTable):
                self._cells += [("", table.title.upper()), ("", table.problem)]
                continue
            self._cells += [(str(table.die), table.title.upper())] * (len(tables) > 1)
            self._cells += ((each.span, table.whole(each)) for each in table.rows)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self._cells)

    def columnCount(self, parent: Index | None = None) -> int:
        return 2

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        text = self._cells[index.row()][index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(text)
        return text if role == Qt.ItemDataRole.DisplayRole else None
