from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.games import HOUSE_RULES
from luckdesk.ui.dialogs.check import open_action
from luckdesk.ui.kit.editors import Editor


def test_f1_opens_the_rules_at_the_action_in_hand(add_character, shell, press):
    open_action(shell, [add_character("Ann", "adnd")], ActionRequest("hinder"))
    press("F1")
    text = QApplication.activeModalWidget().text
    assert text.cursorForPosition(QPoint(20, 16)).block().text() == "Against an opponent"
    assert "Our ruling" in text.toPlainText()
    assert "actions:" not in text.toPlainText()


def test_f1_on_a_sheet_opens_its_game(add_character, shell, press):
    shell.show_character(add_character("Ann", "argosa").id)
    press("F1")
    assert "Pickpocket Press" in QApplication.activeModalWidget().text.toPlainText()


def test_house_rules_take_effect_at_once_and_typed_ones_are_not_lost(shell, desk, press, settle):
    shell.run_command("party.rules")
    settle()
    dialog = QApplication.activeModalWidget()
    assert set(dialog.editors) == set(HOUSE_RULES)
    dialog.editors["luck_fumble"].control.click()
    assert desk.rules == {"luck_fumble": True}
    dialog.editors["death_point"].control.setText("5")
    dialog.editors["death_point"].commit()
    assert "from −100 to 0" in dialog.error.text()
    dialog.editors["death_point"].control.setText("-3")
    press("Escape")
    assert desk.rules == {"luck_fumble": True, "death_point": -3}
    press("Ctrl+Z")
    assert desk.rules == {"luck_fumble": True}


def test_a_house_rule_of_several_games_has_one_control_and_it_works(shell, desk, settle):
    shell.run_command("party.rules")
    settle()
    dialog = QApplication.activeModalWidget()
    assert len(dialog.findChildren(Editor)) == len(HOUSE_RULES)
    dialog.editors["natural_healing"].control.click()
    assert desk.rules == {"natural_healing": False}
