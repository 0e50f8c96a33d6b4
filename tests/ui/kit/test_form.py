import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtWidgets import QWidget

from luckdesk.core.resources import FORMS
from luckdesk.ui.dialogs.safety.unsaved import UnsavedDialog
from luckdesk.ui.kit import form
from luckdesk.ui.rule_editor.shelf_dialog import ShelfDialog


@pytest.mark.parametrize("path", sorted(FORMS.glob("*.ui")), ids=lambda path: path.stem)
def test_a_form_declares_what_it_promotes_so_that_designer_opens_it(path):
    tree = ElementTree.parse(path)
    used = {widget.get("class") for widget in tree.iter("widget")}
    declared = {custom.findtext("class") for custom in tree.iter("customwidget")}
    assert {kind for kind in used if not kind.startswith("Q")} <= declared
    names = [part.get("name") for tag in ("widget", "layout") for part in tree.iter(tag)]
    # Designer takes any other plain widget for a bare layout, and drops it on saving.
    assert all(each.get("native") for each in tree.iterfind(".//item/widget[@class='QWidget']"))
    assert len(names) == len(set(names))


def test_a_form_is_translated_and_zoomed(shell, look, monkeypatch):
    monkeypatch.setattr(form, "translated", str.upper)
    look.apply(zoom=150)
    dialog = UnsavedDialog(shell)
    dialog.open()
    assert dialog.windowTitle() == "SOME CHANGES ARE NOT SAVED"
    assert (dialog.cancel.text(), dialog.cancel.kind) == ("KEEP WORKING", "primary")
    assert dialog.width() == 936
    assert dialog.findChild(QWidget, "footer").layout().spacing() == 12


def test_a_short_body_leaves_the_pinned_controls_their_height(shell):
    dialog = ShelfDialog(shell)
    dialog.open()
    assert dialog.start.height() == dialog.start.sizeHint().height()


def test_the_party_a_sheet_and_the_journal_open_without_the_form_loader(sample, data_dir):
    script = """
import sys
from pathlib import Path
from luckdesk.desk import Desk
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.ui.shell.app import INSTALLERS, Application, MainWindow
app, window = Application(), MainWindow(Desk(DataFolder(Path(sys.argv[1]))), INSTALLERS)
window.open_at()
for screen in ("party", "sheet", "journal"):
    window.shell.show_screen(screen)
    assert "PySide6.QtUiTools" not in sys.modules, screen
"""
    subprocess.run([sys.executable, "-c", script, str(data_dir)], check=True)
