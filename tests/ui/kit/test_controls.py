import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QShortcut, QTextDocument, QWheelEvent
from PySide6.QtWidgets import QApplication

from luckdesk.core.errors import Refused
from luckdesk.core.sheet.fields import Choice, Flag, Modifier, Number, Text
from luckdesk.games import GAMES, HOUSE_RULES
from luckdesk.ui.kit.buttons import Button, Segmented
from luckdesk.ui.kit.dialog import Dialog
from luckdesk.ui.kit.editors import editor_for
from luckdesk.ui.kit.focus import FocusRing
from luckdesk.ui.kit.labels import Label, plain_tip
from luckdesk.ui.kit.prompts import Prompt


@pytest.fixture
def shown(settle):
    """Shows widgets in a dialog, with the focus on the first."""
    dialogs = []

    def show(*widgets):
        dialogs.append(dialog := Dialog(None, "Trial"))
        for widget in widgets:
            dialog.body.addWidget(widget)
        dialog.add_cancel()
        dialog.open()
        dialog.activateWindow()
        settle()
        widgets[0].clearFocus()
        widgets[0].setFocus(Qt.FocusReason.TabFocusReason)
        settle()
        return dialog

    yield show
    for dialog in dialogs:
        dialog.close()


def test_every_declared_field_gives_back_the_value_that_it_was_given():
    pairs = [(rule.field, rule.default) for rule in HOUSE_RULES.values()]
    for game in GAMES.values():
        hero = game.blank("id", "Ann")
        pairs += [(v.field, v.read(hero, {})) for v in game.values.values() if v.write]
        for action in game.actions:
            pairs += [(action.inputs()[key], value) for key, value in action.defaults().items()]
    kinds = {(type(field), repr(value)): (field, value) for field, value in pairs}
    for field, value in kinds.values():
        if value is not None:
            assert editor_for(field, value).value() == field.parse(value), field.label


def test_a_stepper_takes_either_minus_and_stops_at_its_limits(shown, press, type_text):
    editor = editor_for(Number("Bonus", -7, 3, sign=True), 0)
    shown(editor)
    type_text("-6")
    press("Down", "Down")
    assert (editor.control.text(), editor.value()) == ("−7", -7)
    press("PgUp", "PgUp")
    assert editor.control.text() == "+3"
    editor.control.minus.click()
    assert editor.value() == 2


def test_a_stepper_leaves_undo_to_the_window(shown, press, type_text):
    dialog, undone = shown(editor_for(Modifier("Bonus"), 0)), []
    QShortcut("Ctrl+Z", dialog).activated.connect(lambda: undone.append(True))
    type_text("4")
    press("Ctrl+Z")
    assert undone


@pytest.mark.parametrize(
    ("field", "value"), [(Number("DC"), 15), (Choice("Edge", {"a": "A", "b": "B", "c": "C"}), "b")]
)
def test_the_wheel_changes_nothing_even_with_the_focus(shown, field, value):
    editor = editor_for(field, value)
    shown(editor)
    at, held = QPointF(5, 5), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    turn = QWheelEvent(at, at, QPoint(), QPoint(0, 120), *held, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(editor.control, turn)
    assert editor.value() == value


def test_a_refusal_is_shown_in_place_until_the_next_key(shown, type_text, spoken):
    editor = editor_for(Number("DC", 0, 99), 15)
    shown(editor)
    type_text("x")
    with pytest.raises(Refused):
        editor.value()
    sentence = "DC must be a whole number from 0 to 99, not “x”."
    assert editor.error.isVisible()
    assert spoken(editor.control) == ("DC", "x", sentence)
    type_text("1")
    assert not editor.error.isVisible()


def test_only_a_person_makes_an_editor_signal(shown, press):
    editor, heard = editor_for(Flag("Secret")), []
    editor.changed.connect(lambda: heard.append("changed"))
    editor.committed.connect(lambda: heard.append("committed"))
    shown(editor)
    editor.set_value(True)
    assert not heard
    press("Space")
    assert (heard, editor.value()) == (["changed", "committed"], False)


def test_arrows_move_a_segmented_choice(shown, press):
    choice, heard = Segmented({"skill": "Skill", "save": "Save"}, "Roll for"), []
    choice.changed.connect(heard.append)
    shown(choice)
    press("Right")
    choice.set_value("skill")
    assert (heard, choice.value()) == (["save"], "skill")


def test_the_ring_follows_the_focus_and_enter_presses(shown, press):
    pressed = []
    first, second = Button("One"), Button("Two", lambda: pressed.append(2))
    dialog = shown(first, second)
    press("Tab", "Return")
    (ring,) = dialog.findChildren(FocusRing)
    assert ring.geometry() == second.geometry().adjusted(-4, -4, 4, 4)
    assert pressed == [2]


def test_markup_and_ampersands_stay_text(spoken):
    name = "<b>Tom & Jo</b>"
    tip = QTextDocument()
    tip.setHtml(plain_tip(name))
    assert tip.toPlainText() == spoken(Label(name))[0] == spoken(Button(name))[0] == name


@pytest.mark.parametrize("zoom", [80, 100, 200])
def test_a_long_dialog_scrolls_and_keeps_its_buttons_in_view(shown, look, named, zoom):
    look.apply(zoom=zoom)
    dialog = shown(*(editor_for(Text(f"Field {n}")) for n in range(20)))
    cancel = named(dialog, "Cancel")
    assert dialog.height() <= min(540 * zoom / 100, dialog.screen().availableSize().height())
    assert dialog.scroller.verticalScrollBar().maximum() > 0
    assert cancel.visibleRegion().boundingRect() == cancel.rect()


def test_a_short_dialog_grows_rather_than_scrolls(shown, settle):
    editor = editor_for(Number("DC"), 1)
    dialog = shown(editor)
    editor.refuse("A sentence that is long enough to need a second line. " * 3)
    dialog.show_error("Nor could it be saved.")
    settle()
    settle()
    assert dialog.scroller.verticalScrollBar().maximum() == 0


def test_a_prompt_stays_open_while_it_is_refused(press, type_text):
    taken = []

    def use(name):
        if name == "Ann":
            raise Refused("Ann is taken.")
        taken.append(name)

    prompt = Prompt(None, "Rename", Text("Name", needed=True), use)
    prompt.open()
    type_text("Ann")
    press("Return")
    assert prompt.error.text() == "Ann is taken."
    type_text("e")
    press("Return")
    assert taken == ["Anne"]


def test_a_stepper_gives_up_its_buttons_rather_than_cut_off_its_value(shown):
    editor = editor_for(Number("Strength", 1, 25), 18)
    editor.setFixedWidth(90)
    shown(editor)
    for text, stepping in (("18/76", False), ("17", True)):
        editor.control.setText(text)
        assert editor.control.plus.isVisible() == stepping
