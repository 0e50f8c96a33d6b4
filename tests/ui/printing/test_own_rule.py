"""A table's own luck rule, from the editor to paper and to somebody else's computer."""

import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo

from luckdesk.desk import Desk
from luckdesk.store.folder.data_folder import DataFolder


# Windows says so when, as here, the printer is only pretended.
@pytest.mark.qt_log_ignore("Cannot be used on non-native printers", extend=True)
def test_a_new_rule_is_written_played_printed_and_mailed(
    window, desk, open_window, press, type_text, monkeypatch, tmp_path, read_pdf
):
    def fill(text):
        press("Ctrl+A")
        type_text(text)

    def to_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "ada.pdf"))
        return True

    window.shell.run_command("party.luck_rules")
    press("Return")
    editor = window.page
    editor.title.setFocus()
    fill("Tuesday luck")
    for place, text in {
        ("pool", 0, "name"): "Grace",
        ("pool", 0, "start"): "most",
        ("pool", 0, "most"): "6 + level",
        ("spend", 0, "adds"): "2",
    }.items():
        editor.cards.go_to(place)
        fill(text)
    editor.use.click()
    assert list(desk.party.games) == ["tuesday_luck"]

    press("Ctrl+N")
    type_text("Ada")
    press("Return", "Ctrl+L", "5", "Return", "S", "Return")
    ada = desk.find("Ada")
    roll = desk.journal(ada.id)[-1]
    assert (ada.game, ada.own["luck"], roll.total, roll.verdict) == (
        "tuesday_luck",
        4,
        11,
        "success",
    )

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Laser"])
    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)
    press("Ctrl+P")
    (page,) = read_pdf(tmp_path / "ada.pdf")
    for words in ("Ada", "Tuesday luck", "Grace", "4 of 7"):
        assert words in " ".join(page.split())

    window.close()
    elsewhere = open_window(Desk(DataFolder(tmp_path / "empty")))
    elsewhere.shell.open_file(desk.store.path_of(ada.id))
    press("Return")
    elsewhere.shell.show_character(elsewhere.shell.desk.find("Ada").id)
    press("Ctrl+L", "9", "Return", "S", "Return")
    assert elsewhere.shell.desk.find("Ada").own["luck"] == 3
