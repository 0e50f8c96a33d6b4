"""Preview, printing, export and catch-up, through the window."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from luckdesk.core.errors import Refused, StorageError
from luckdesk.core.journal.search import newest_first
from luckdesk.desk import journalling, reading
from luckdesk.paper.article import Article, Paragraph
from luckdesk.paper.jobs import sheets_job
from luckdesk.ui.dialogs.printing import sending
from luckdesk.ui.dialogs.printing.catch_up_dialog import CatchUpDialog
from luckdesk.ui.dialogs.printing.preview import PreviewDialog


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    """Answers the system's file dialog, and collects the names that it offered."""

    def answer(path):
        offered, selected = [], QFileDialog.selectedFiles

        def choose(dialog):
            offered.extend(selected(dialog))
            monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path)])
            QDialog.done(dialog, path is not None)

        monkeypatch.setattr(QFileDialog, "open", choose)
        return offered

    return answer


@pytest.fixture
def printer(tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    return printer


def names_on(pages):
    return [page.split()[0] for page in pages]


def opened(shell, command, kind=PreviewDialog):
    shell.run_command(command)
    return shell.window.findChild(kind)


def previewed(qtbot, dialog):
    qtbot.waitUntil(lambda: dialog.view.complete)
    return [" ".join(page.texts) for page in dialog.view.pages]


# Windows says so when, as here, the printer is only pretended.
@pytest.mark.qt_log_ignore("Cannot be used on non-native printers", extend=True)
def test_ctrl_p_prints_the_open_sheet(sample, shell, press, monkeypatch, tmp_path, read_pdf):
    def to_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return True

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Laser"])
    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)
    shell.show_character(sample[1].id)
    press("Ctrl+P")
    assert names_on(read_pdf(tmp_path / "printed.pdf")) == ["Brannoc"]


def test_ctrl_p_offers_a_pdf_when_there_is_no_printer(
    sample, shell, press, monkeypatch, save_as, tmp_path, read_pdf
):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    offered = save_as(tmp_path / "sheet.pdf")
    shell.show_character(sample[1].id)
    press("Ctrl+P")
    assert offered[0].endswith("Brannoc Vale.pdf")
    assert names_on(read_pdf(tmp_path / "sheet.pdf")) == ["Brannoc"]


def test_ctrl_p_on_the_party_screen_shows_its_page(sample, shell, press, qtbot):
    shell.show_screen("party")
    press("Ctrl+P")
    assert "The GM's page" in previewed(qtbot, shell.window.findChild(PreviewDialog))[0]


def test_a_printer_gets_the_range_order_and_copies(desk, sample, printer, read_pdf):
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    printer.setPageRanges(QPageRanges.fromString("2-3"))
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    printer.setCopyCount(2)
    printer.setCollateCopies(True)
    sending.send(sheets_job(desk, sample), printer)
    assert names_on(read_pdf(printer.outputFileName())) == ["Sera", "Brannoc"] * 2


def test_a_range_past_the_end_is_refused(desk, sample, printer):
    printer.setPageRanges(QPageRanges.fromString("9"))
    with pytest.raises(Refused, match="no such pages"):
        sending.send(sheets_job(desk, sample), printer)


@pytest.mark.qt_log_ignore("QPainter::begin", extend=True)
def test_a_printer_that_will_not_start_is_reported(desk, sample, printer, tmp_path):
    printer.setOutputFileName(str(tmp_path / "missing" / "printed.pdf"))
    with pytest.raises(StorageError, match="could not be started"):
        sending.send(sheets_job(desk, sample), printer)


def test_the_preview_follows_its_choices(sample, shell, qtbot, press):
    shell.show_character(sample[2].id)
    dialog = opened(shell, "print.preview")
    chooser = dialog.source
    assert names_on(previewed(qtbot, dialog)) == ["Sera"]
    chooser.who.setCurrentIndex(1)
    assert names_on(previewed(qtbot, dialog)) == [hero.name.split()[0] for hero in sample]
    press("Down", "Down")
    assert "is she followed" not in previewed(qtbot, dialog)[0]
    chooser.secrets.click()
    assert "is she followed" in previewed(qtbot, dialog)[0]
    chooser.subjects["blank"].click()
    chooser.game.set_value("gamebook")
    assert "Encounters" in previewed(qtbot, dialog)[0]
    for key in ("letter", "a4"):
        dialog.paper.buttons[key].click()
        assert dialog.view.pages[0].paper.key == sending.chosen_paper(shell).key == key


def test_a_sheet_has_secrets_only_when_ticked(
    sample, desk, shell, qtbot, save_as, tmp_path, read_pdf
):
    hero = sample[0]
    desk.set_values(hero.id, {"player": "Changeling"})
    journalling.hide(desk, [next(newest_first(reading.sources(desk)))])
    save_as(tmp_path / "sheet.pdf")
    shell.run_command("print.pdf")
    assert "Changeling" not in read_pdf(tmp_path / "sheet.pdf")[0]
    assert shell.window.status.hint.text().endswith("Secrets are left out.")
    dialog = opened(shell, "print.character")
    for ticked, note in ((False, "Secrets are left out."), (True, "")):
        dialog.source.secrets.setChecked(ticked)
        assert ("Changeling" in previewed(qtbot, dialog)[0]) == ticked
        assert dialog.source.note.text() == note


def test_an_empty_party_can_print_blank_sheets(shell, qtbot):
    dialog = opened(shell, "print.print")
    assert previewed(qtbot, dialog)[0].startswith("d20 Fighting Fantasy")


def test_the_preview_warns_of_a_missing_letter(shell, qtbot):
    PreviewDialog(shell, Article("Tale", "", [Paragraph("\U0010fffd")]).job()).open()
    dialog = shell.window.findChild(PreviewDialog)
    previewed(qtbot, dialog)
    assert "U+10FFFD" in dialog.error.text()


def test_export_from_the_preview(sample, shell, named, save_as, tmp_path, read_pdf):
    dialog = opened(shell, "print.journal")
    offered = save_as(tmp_path / "missing" / "journal.pdf")
    named(dialog, "Export PDF…").click()
    assert offered[0].endswith("The Stone Path, journal.pdf")
    assert "could not be saved" in dialog.error.text()
    save_as(tmp_path / "journal.pdf")
    named(dialog, "Export PDF…").click()
    assert "Breath weapon" in read_pdf(tmp_path / "journal.pdf")[0]
    assert not dialog.isVisible()


@pytest.mark.parametrize(("command", "pages"), [("print.pdf", 1), ("print.pdf_all", 6)])
def test_export_from_the_menu(sample, shell, save_as, tmp_path, read_pdf, command, pages):
    save_as(tmp_path / "sheets.pdf")
    shell.run_command(command)
    assert len(read_pdf(tmp_path / "sheets.pdf")) == pages


def test_a_long_job_shows_progress_and_can_be_cancelled(
    sample, shell, save_as, tmp_path, monkeypatch
):
    def cancel():
        progress = QApplication.activeModalWidget()
        shown.append((progress.subtitle.text(), progress.bar.value()))
        progress.reject()

    shown = []
    monkeypatch.setattr(sending, "QUIET_SECONDS", 0)
    save_as(tmp_path / "sheets.pdf")
    QTimer.singleShot(0, cancel)
    shell.run_command("print.pdf_all")
    assert shown == [("Page 1", 167)]
    assert not (tmp_path / "sheets.pdf").exists()


def test_catch_up_by_keyboard(desk, sample, shell, press, type_text):
    dialog = opened(shell, "print.catch_up", CatchUpDialog)
    type_text("9")
    press("Tab")
    type_text("35")
    rhana = dialog.cells[sample[0].id]
    assert [cell.difference.text() for cell in rhana.values()] == [
        "−4, was 13",
        "+4, was 31",
        "",
        "",
    ]
    dialog.days.control.setFocus()
    press("Up", "Up")
    assert dialog.summary.text() == "2 figures change. It will be day 14, with no recovery on top."
    press("Return")
    after = desk.character(sample[0].id)
    assert (after.state.luck, after.hp, desk.party.day) == (9, 35, 14)
    press("Ctrl+Z")
    assert (desk.characters, desk.party.day) == (sample, 12)


def test_catch_up_does_sums_and_shows_them(desk, add_character, shell, press, type_text):
    hero = add_character("Ann", hp=-3, hp_max=9, xp=1_500, gp=10)
    cells = opened(shell, "print.catch_up", CatchUpDialog).cells[hero.id]
    assert not cells["hp"].differs
    press("Tab", "Down", "Tab")
    type_text("+900")
    press("Tab")
    type_text("-4")
    assert cells["xp"].difference.text() == "= 2,400"
    press("Return")
    after = desk.character(hero.id)
    assert (after.hp, after.xp, after.state.gp) == (-4, 2_400, 6)


def test_catch_up_refuses_a_bad_figure_and_keeps_the_rest(desk, sample, shell, press, type_text):
    dialog = opened(shell, "print.catch_up", CatchUpDialog)
    type_text("lots")
    press("Tab")
    type_text("35")
    press("Return")
    assert dialog.error.text().startswith("Rhana Quinn: Luck must be a whole number")
    assert desk.characters == sample
    press("Backspace", "Return")  # An empty field leaves the figure as it was.
    after = desk.character(sample[0].id)
    assert (after.state.luck, after.hp) == (13, 35)


def test_the_preview_closes_once_its_long_export_is_written(
    sample, shell, settle, tmp_path, monkeypatch, read_pdf
):
    monkeypatch.setattr(sending, "QUIET_SECONDS", 0)
    preview = opened(shell, "print.preview", PreviewDialog)
    preview.export.click()
    chooser = preview.findChild(QFileDialog)
    chooser.focusWidget().setText(str(tmp_path / "out"))
    chooser.accept()
    settle()
    assert QApplication.activeModalWidget() is None
    assert sample[0].name in read_pdf(tmp_path / "out.pdf")[0]
