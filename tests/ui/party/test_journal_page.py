from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from luckdesk.core.journal.entries import Entry
from luckdesk.desk import PARTY, Desk, note_draft
from luckdesk.paper.sizes import A4
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.ui.dialogs.printing.chooser import Chooser
from luckdesk.ui.journal.luck_chart import LuckChart
from luckdesk.ui.kit.rows import PAGE


@pytest.fixture
def page(mixed, window, play, desk, settle):
    play("Brannoc", "attack", 13, ac=6, points=1)
    with desk.step() as draft:
        draft.change_party(day=2)
    play("Rhana", "luck_check", 2, secret=True)
    play("Rhana", "luck_check", 17)
    window.shell.show_screen("journal")
    settle()
    return window.page


def listed(page):
    return [(shown.owned.name, shown.entry.word or shown.title) for shown in page.list.rows]


def test_search_and_filters_narrow_the_history(page, type_text, mixed):
    assert len(listed(page)) == 8
    type_text("rhana luck")
    assert listed(page) == [("Rhana", "Success"), ("Rhana", "Failure")]
    page.filters.kind.set_value("Secrets")
    assert listed(page) == [("Rhana", "Failure")]
    page.filters.search.clear()
    page.filters.kind.set_value("Checks and rolls")
    page.filters.days.setText("1")
    assert listed(page) == [("Brannoc", "Hit")]
    page.filters.who.set_value(mixed[0].id)
    assert (listed(page), page.nothing.text()) == ([], "No entry matches.")
    page.filters.days.setText("x")
    assert "not “x”" in page.nothing.text()


def test_r_reveals_and_hides_again(page, press, desk, mixed):
    press("Down", "Down", "R")
    assert desk.journal(mixed[0].id).secrets() == []
    press("R")
    assert desk.journal(mixed[0].id).secrets() == [1]


def test_a_note_goes_to_whoever_is_shown(page, type_text, press, desk, mixed):
    page.note.text.setFocus()
    type_text("The bridge is out")
    press("Return")
    assert desk.journal(PARTY)[-1].lines == ("The bridge is out",)
    assert listed(page)[0] == ("", "Note")
    page.filters.who.set_value(mixed[2].id)
    page.note.secret.setChecked(True)
    type_text("Cursed")
    press("Return")
    entry = desk.journal(mixed[2].id)[-1]
    assert (entry.lines, entry.secret, page.note.text.text()) == (("Cursed",), True, "")
    assert note_draft.kept(desk.store).text == ""


def test_a_half_typed_note_is_a_draft_on_disk_until_it_is_filed(
    page, window, type_text, press, mixed, data_dir, qtbot, open_window
):
    sera = mixed[2].id
    page.filters.who.set_value(sera)
    page.note.secret.setChecked(True)
    page.note.text.setFocus()
    type_text("She is the")
    wanted = note_draft.NoteDraft("She is the", True, sera)
    qtbot.waitUntil(lambda: note_draft.kept(Desk(DataFolder(data_dir)).store) == wanted)
    type_text(" heir")
    press("Ctrl+1")
    window.close()
    again = open_window()
    desk = again.shell.desk
    assert not any("She is" in str(entry) for entry in (*desk.journal(sera), *desk.journal(PARTY)))
    again.shell.show_screen("journal")
    again.page.note.text.setFocus()
    press("Return")
    assert (desk.journal(sera)[-1].lines, desk.journal(sera)[-1].secret) == (
        ("She is the heir",),
        True,
    )


def test_a_draft_stays_with_its_party(page, desk, type_text):
    first = desk.party.name
    page.note.text.setFocus()
    type_text("Ours")
    desk.switch_party("Other", create=True)
    assert page.note.text.text() == ""
    desk.switch_party(first)
    assert page.note.text.text() == "Ours"


def test_a_note_is_on_disk_as_it_is_reworded(page, press, type_text, dialog, play, data_dir, qtbot):
    def on_disk():
        desk = Desk(DataFolder(data_dir))
        return desk.journal(desk.find("Odo").id).last.lines

    play("Odo", "note", text="Owes 5")
    press("Down")
    page.list.commands.all()[-1].run()
    press("End", "0")
    qtbot.waitUntil(lambda: on_disk() == ("Owes 50",))
    type_text(" gp")
    press("Escape")
    assert (dialog(), on_disk(), page.list.rows[0].lines) == (None, ("Owes 50 gp",), ["Owes 50 gp"])


def test_a_long_history_comes_a_page_at_a_time_with_kinds_unknown_here(page, desk, press, dialog):
    with desk.step() as draft:
        for _ in range(3 * PAGE):
            draft.log(PARTY, Entry(kind="omen", lines=("<b>Crows</b> " * 200,)))
    page.filters.kind.set_value("Other")
    assert len(listed(page)) < 3 * PAGE
    press("Down", "End")
    assert len(listed(page)) > PAGE
    press("Return")
    assert dialog().text.text().count("<b>Crows</b>") == 200


@pytest.mark.parametrize(
    ("place", "suffix", "secrets"), [(0, "md", 0), (1, "csv", 0), (2, "md", 1), (3, "csv", 1)]
)
def test_an_export_for_players_leaves_secrets_out(
    page, press, dialog, tmp_path, place, suffix, secrets
):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    page.export.click()
    press(*["Down"] * (place + 1), "Return")
    chooser = dialog()
    assert isinstance(chooser, QFileDialog)
    chooser.findChild(QLineEdit).setText(str(tmp_path / "out"))
    chooser.accept()
    text = (tmp_path / f"out.{suffix}").read_text(encoding="utf-8")
    assert "Success" in text and "Luck points 5 → 4" in text
    assert [text.count(telling) for telling in ("Failure", "13 → 12")] == [secrets] * 2
    assert text.count("14 → 13") == 1  # The secret's cost, or the next roll's to players.


def test_the_recap_covers_the_chosen_stretch(page, settle):
    page.tabs.setCurrentIndex(1)
    settle()
    recap = page.recap
    rhana, brannoc = recap.shown[:2]
    assert recap.summary.text() == "3 luck spent, 0 of it wasted. It turned 1 roll."
    assert (rhana.course, brannoc.turned) == ([14, 13, 12], ["Day 1, Attack: Hit, thanks to luck"])
    recap.stretch.set_value("days")
    recap.days.setText("1")
    rhana, brannoc = recap.shown[:2]
    assert (rhana.recap.spent, rhana.course, brannoc.recap.spent) == (0, [], 1)
    assert not recap.grab().isNull()
    page.tabs.setCurrentIndex(0)
    page.list.go_to(0)
    next(each for each in page.list.commands.all() if each.id == "entry.recap").run()
    assert (recap.shown[0].course, recap.shown[1].recap.spent) == ([13, 12], 0)


def printed(shell):
    shell.run_command("print.print")
    preview = QApplication.activeModalWidget()
    pages = preview.findChild(Chooser).job().pages(A4)
    preview.close()
    return " ".join(text for each in pages for text in each.texts)


def test_what_is_printed_is_what_the_filters_show(page, shell, mixed):
    assert "Brannoc" in printed(shell)
    page.filters.who.set_value(mixed[0].id)
    page.filters.search.setText("check")
    text = printed(shell)
    assert "Journal · Rhana · “check” · Secrets are left out" in text
    assert [word in text for word in ("Success", "Failure", "Joins", "Brannoc")] == [1, 0, 0, 0]
    page.tabs.setCurrentIndex(1)
    assert "Brannoc" in printed(shell)
    page.recap.stretch.set_value("days")
    page.recap.days.setText("2")
    assert "Brannoc" not in printed(shell)


def test_the_side_charts_follow_play(page, window, play, spoken):
    play("Rhana", "new_day")
    chart = window.sides["journal"].findChild(LuckChart)
    assert spoken(chart)[2] == "From 14 to 13; lowest 12, highest 14"


@pytest.mark.parametrize(("tab", "subject"), [(0, "journal"), (1, "recap")])
def test_the_button_and_the_menu_print_the_tab_that_is_shown(page, shell, named, tab, subject):
    page.tabs.setCurrentIndex(tab)
    commands = [partial(shell.run_command, each) for each in ("print.print", "print.preview")]
    for ask in (named(page, "Print").click, *commands):
        ask()
        preview = QApplication.activeModalWidget()
        assert preview.findChild(Chooser).subject == subject
        preview.close()
