from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QLineEdit

from luckdesk.solo.tables.reader import read_tables
from luckdesk.ui.solo.shelf import TableDialog


def previewed(dialog):
    model = dialog.preview.model()
    return [tuple(model.index(r, c).data() for c in (0, 1)) for r in range(model.rowCount())]


def titles(page):
    return [table.title for file in page.controller.shelf.known for table in file.tables]


def test_a_pasted_table_is_previewed_mended_kept_and_rolled(
    page, say, press, type_text, told, data_dir
):
    say("/add a table")
    dialog = QApplication.activeModalWidget()
    QApplication.clipboard().setText("Fen (d6)\n1-3 Eels\n6 Fog\n")
    press("Ctrl+V", "Ctrl+Return")
    assert dialog.error.text() == "Line 3: there is no entry for 4–5 before it."
    type_text("4-")
    assert previewed(dialog) == [("1–3", "Eels"), ("4–6", "Fog")]
    assert (dialog.summary.text(), dialog.name.text()) == ("d6 · 2 rows", "Fen")
    press("Ctrl+Return")
    say("/use real", "/fen", "5")
    assert told(page) == [("Fen", "Fog")]
    assert [path.name for path in (data_dir / "tables").iterdir()] == ["Fen.md"]


def test_a_dropped_csv_is_a_table_whose_heading_can_be_overruled(page, shell, tmp_path, press):
    path = tmp_path / "hoard.csv"
    path.write_bytes("Treasure\r\nÉpée\r\nDust".encode("cp1252"))
    shell.open_file(path)
    dialog = QApplication.activeModalWidget()
    assert previewed(dialog) == [("1", "Épée"), ("2", "Dust")]
    dialog.heading.click()
    press("Ctrl+Return")
    assert [row.text for row in page.controller.shelf.finder()("hoard").rows] == [
        "Treasure",
        "Épée",
        "Dust",
    ]


def test_a_tables_encoding_is_shown_and_can_be_changed(page, shell, tmp_path, press):
    path = tmp_path / "names.txt"
    path.write_bytes("Müge\nAyşe".encode("cp1254"))
    shell.open_file(path)
    dialog = QApplication.activeModalWidget()
    assert "Windows-125" in dialog.encoding.currentText()
    dialog.encoding.setFocus()
    press("T")
    assert previewed(dialog) == [("1", "Müge"), ("2", "Ayşe")]


def test_a_file_with_a_bad_table_is_kept_whole(page, shell, tmp_path, press, say, told, data_dir):
    text = "# Floors\n1-2 Mud\n5-6 Tar\n# Land\nd2,Forest,Marsh\n1,Boar,Eels\n2,Elves,A bell"
    (path := tmp_path / "wilds.md").write_text(text, encoding="utf-8")
    shell.open_file(path)
    assert QApplication.activeModalWidget().error.text().startswith("Floors: Line 3")
    press("Ctrl+Return")
    assert (data_dir / "tables" / "wilds.md").read_text(encoding="utf-8") == text
    say("/use real", "/land marsh", "2")
    assert told(page) == [("Land: Marsh", "A bell")]


def test_dropped_json_is_a_table_only_if_it_holds_one(page, shell, tmp_path, press):
    (path := tmp_path / "a.json").write_text('{"1-3": "Rats", "4": "Fog"}', encoding="utf-8")
    shell.open_file(path)
    assert previewed(QApplication.activeModalWidget()) == [("1–3", "Rats"), ("4", "Fog")]
    press("Escape")
    path.write_text('{"name": "Ann", "items": [{"name": "Rope"}]}', encoding="utf-8")
    shell.open_file(path)
    assert not isinstance(QApplication.activeModalWidget(), TableDialog)


def test_a_dropped_roster_is_not_a_table(page, shell, tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("Name,Class,Level,Str,Dex\nAnn,Fighter,2,15,12\n", encoding="utf-8")
    shell.open_file(path)
    dialog = QApplication.activeModalWidget()
    assert dialog
    assert not isinstance(dialog, TableDialog)


def test_a_table_is_renamed_removed_and_brought_back(page, shell, press, type_text):
    controller = page.controller
    for text in ("# Sky\n- Rain\n- Sun", "# Fen\n- Eels\n- Fog"):
        controller.change_tables("Add", controller.shelf.to_save(read_tables(text)))
    TableDialog(controller.shell, controller.shelf.known[0].path, edit=True).open()
    press("Ctrl+A")
    type_text("sky")
    press("Return")
    assert "already have" in QApplication.activeModalWidget().error.text()
    press("Ctrl+A")
    type_text("Marsh")
    press("Return")
    assert titles(page) == ["Marsh", "Sky"]
    controller.remove_tables(controller.shelf.files()[0])
    assert titles(page) == ["Sky"]
    press("Ctrl+Z")
    assert titles(page) == ["Marsh", "Sky"]
    press("Ctrl+Z")
    assert titles(page) == ["Fen", "Sky"]


def test_files_put_in_the_folder_are_listed_with_their_faults(
    page, window, data_dir, click_row, told, qtbot
):
    (data_dir / "tables").mkdir()
    (data_dir / "tables" / "gap.txt").write_text("1 A\n2 B\n4 C", encoding="utf-8")
    (data_dir / "tables" / "loop.txt").write_text("[[loop]]", encoding="utf-8")
    window.shell.show_screen("sheet")
    window.shell.show_screen("solo")
    tables = window.sides["solo"].tables
    qtbot.waitUntil(lambda: len(tables.rows) == 2)
    assert list(map(str, tables.rows)) == ["gap", "loop · d1"]
    assert "Line 3" in tables.describe(tables.rows[0])
    click_row(tables, 1)
    assert "keeps rolling on itself" in window.shell.notices["refusal"].text
    assert told(page) == []


def export(shell, command, path):
    shell.run_command(command)
    dialog = QApplication.activeModalWidget()
    dialog.findChild(QLineEdit).setText(str(path))
    dialog.accept()


def test_the_story_is_exported_as_markdown(page, shell, say, tmp_path):
    shell.run_command("solo.markdown")
    assert "no solo story" in shell.notices["refusal"].text
    say("/use real", "/title The Stair", "# Low tide", "9", "It is wet.")
    export(shell, "solo.markdown", tmp_path / "out")
    written = (tmp_path / "out.md").read_text(encoding="utf-8")
    assert (
        written
        == "# The Stair\n\n*The story of Wren*\n\n## Low tide\n\n"
        + "*Rolled 9 against tension 3 · As expected*\n\nIt is wet.\n"
    )


def test_the_story_is_exported_as_a_pdf(page, shell, say, tmp_path):
    say("/use real", "# Low tide", "9", "It is <b>wet</b>.", "Is it dark?", "44")
    export(shell, "solo.pdf", tmp_path / "out.pdf")
    text = " ".join(each.extract_text() for each in PdfReader(tmp_path / "out.pdf").pages)
    for expected in (
        "Low tide",
        "It is <b>wet</b>.",
        "Is it dark?",
        "Yes, but",
        "Twist:",
        "rolled 44",
    ):
        assert expected in text


def test_the_book_has_a_title_page_chapters_and_the_sheet_and_can_leave_the_dice_out(
    page, shell, say, tmp_path
):
    say("/title The Stair", "# Low tide", "It is wet.", "/luck the step", "Is it dark?")
    export(shell, "solo.plain_pdf", tmp_path / "out.pdf")
    title, story, sheet, *_ = (p.extract_text() for p in PdfReader(tmp_path / "out.pdf").pages)
    assert title.split("\n") == ["The Stair", "The story of Wren"]
    assert all(text in story for text in ("Low tide", "It is wet.", "Is it dark?"))
    assert not any(text in story.lower() for text in ("rolled", "luck"))
    assert "stamina" in sheet.lower()
