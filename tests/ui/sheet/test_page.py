import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from luckdesk.core.sheet.rows import Rows
from luckdesk.games import GAMES
from luckdesk.ui.kit.focus import FocusRing
from luckdesk.ui.sheet.notice import Notice


def notice(sheet):
    return next((each for each in sheet.findChildren(Notice) if each.isVisible()), None)


def visible_parts(sheet):
    found = sheet.content.findChildren(QWidget)
    return [w for w in found if w.isVisible() and not isinstance(w, FocusRing)]


def takes_tab(widget):
    return widget.focusPolicy() & Qt.FocusPolicy.TabFocus


@pytest.mark.parametrize("zoom", [80, 100, 200])
def test_nothing_is_clipped_on_any_tab_of_any_game(
    sample, add_character, desk, open_window, look, settle, zoom
):
    for game in GAMES.keys() - {hero.game for hero in sample}:
        add_character(game, game)
    desk.set_values(sample[0].id, {"name": "Aurelia " * 24, "xp": 999_999_999, "hp": -5})
    window = open_window(desk, sample[0].id)
    look.apply(zoom=zoom)
    sheet = window.page
    for hero in {hero.game: hero for hero in reversed(desk.characters)}.values():
        window.shell.show_character(hero.id)
        for tab in sheet.controller.sheet.tabs:
            sheet.body.tabs.show_tab(tab)
            settle()
            assert (window.width(), window.height()) == (1366, 690)
            assert sheet.horizontalScrollBar().maximum() == 0, (hero.game, tab)
            for part in visible_parts(sheet):
                where = (hero.game, tab, part, part.accessibleName())
                assert part.parentWidget().rect().contains(part.geometry()), where
        if zoom <= 100:
            bar = sheet.body.tabs.bar
            assert sheet.rect().contains(QRect(bar.mapTo(sheet, QPoint()), bar.size())), hero.game


@pytest.mark.parametrize("game", GAMES)
def test_every_value_has_a_place_and_every_control_a_name(sheet_of, spoken, settle, game):
    sheet = sheet_of(game)
    placed = {getattr(part, "key", "") for part in visible_parts(sheet)}
    placed |= {view.tile.key for view in sheet.body.tiles}
    for name in sheet.controller.sheet.tabs:
        sheet.body.tabs.show_tab(name)
        settle()
        tab = sheet.body.tabs.current
        placed |= {
            *(row.key for row in (tab.lists.rows if tab.lists else ())),
            *(tab.form.bound | tab.form.stats if tab.form else ()),
        }
        assert all(spoken(part)[0] for part in visible_parts(sheet) if takes_tab(part)), name
    assert {key for key, value in GAMES[game].values.items() if value.write} - {"picture"} <= placed
    assert any(isinstance(value.field, Rows) for value in GAMES[game].values.values())


def test_tab_goes_through_the_sheet_in_reading_order(sheet_of, press, spoken):
    sheet = sheet_of("argosa", skills=["Stealth", "Athletics"])
    heard = []
    while heard.count("Rolls") < 2 and len(heard) < 60:
        press("Tab")
        heard.append(spoken(QApplication.focusWidget())[0].split(":")[0])
    landmarks = ["Name", "Hit points", "XP", "Strength", "Lower Luck", "Raise Rerolls"]
    landmarks += ["Luck roll", "Rolls", "Rolls"]
    assert [name for name in heard if name in landmarks] == landmarks
    assert heard[0] == "Name"
    assert str(QApplication.focusWidget().current) == "Stealth: 11"
    assert sheet.isAncestorOf(QApplication.focusWidget())


def test_minus_spends_and_marks_a_pip_and_plus_returns_it(sheet_of, named, click, spoken):
    sheet = sheet_of(luck=14)
    pips = sheet.body.meters[0].pips
    click(named(sheet, "Lower Luck"))
    assert (spoken(pips), pips.spent) == (("Luck", "13", "13 of 14 (+1)"), 1)
    click(named(sheet, "Raise Luck"))
    assert (pips.value(), pips.spent) == (14, 0)


def test_a_maximum_is_typed_over_and_a_derived_meter_is_not(
    sheet_of, add_character, click, type_text, press
):
    sheet = sheet_of(luck=14)
    click(sheet.body.meters[0].suffix)
    type_text("16")
    press("Return")
    assert sheet.body.meters[0].meter.maximum == 16
    sheet.window().shell.show_character(add_character("Bob", "adnd").id)
    divine = sheet.body.meters[2]
    assert (divine.figure.isReadOnly(), divine.findChild(QPushButton)) == (True, None)


def test_tiles_and_letter_keys_start_their_actions(sheet_of, click, press, launched):
    click(sheet_of("adnd", luck=16).body.tiles[1])
    press("G")
    assert [request.action for _hero, request in launched] == ["ability_check", "divine"]
    assert launched[0][1].inputs["ability"] == "dex"


def test_a_letter_opens_the_real_dialog(sheet_of, press, desk):
    sheet = sheet_of("adnd", luck=16)
    press("K", "3", "Return", "Esc")
    assert desk.journal(sheet.controller.sheet.hero.id)[-1].verdict == "success"


def test_an_action_that_cannot_be_taken_stays_and_says_why(
    sheet_of, named, press, spoken, launched
):
    sheet = sheet_of("adnd", luck=16, fate=0)
    reason = spoken(named(sheet, "Spend fate"))[2]
    press("F")
    assert "fate" in reason.lower()
    assert (sheet.window().notices.accessibleName(), launched) == (reason, [])


def test_a_fallen_character_is_offered_the_way_out(sheet_of, desk, click, launched, settle):
    sheet = sheet_of("adnd", luck=16)
    assert not notice(sheet)
    desk.set_values(sheet.controller.sheet.hero.id, {"hp": -10})
    settle()
    click(notice(sheet).button)
    assert (notice(sheet).tag.text(), launched[0][1].action) == ("Dead", "spend_fate")


@pytest.mark.parametrize(("hp", "ending"), [(-1, "is down."), (-10, "has died.")])
def test_the_dead_are_not_just_down(sheet_of, desk, hp, ending):
    sheet = sheet_of("d20")
    desk.set_values(sheet.controller.sheet.hero.id, {"hp": hp})
    assert notice(sheet).sentence.text().endswith(ending)


def test_enough_xp_prompts_the_next_level(sheet_of, desk, click, launched, settle):
    sheet = sheet_of(xp=999)
    assert not notice(sheet)
    desk.set_values(sheet.controller.sheet.hero.id, {"xp": 1_000})
    settle()
    click(notice(sheet).button)
    assert launched[0][1].action == "level_up"


def test_a_negative_modifier_keeps_its_one_sign(sheet_of):
    assert sheet_of(str=6).body.tiles[0].tile.caption == "−2"


def test_minus_stays_under_the_pointer_as_the_figure_shrinks(sheet_of, named, click):
    sheet = sheet_of("argosa", luck=10)
    minus = named(sheet, "Lower Luck")
    place = minus.mapTo(sheet, QPoint())
    click(minus)
    assert (sheet.body.meters[0].figure.shown, minus.mapTo(sheet, QPoint())) == ("9", place)


def test_a_choice_is_picked_from_a_menu(sheet_of, click, press):
    wealth = sheet_of("legendary").body.meters[1]
    click(wealth.figure)
    press("End", "Return")
    assert wealth.meter.value == wealth.meter.maximum


def test_a_lone_score_does_not_span_the_sheet(add_character, open_window, desk):
    page = open_window(desk, add_character("Ann", "troika").id).page
    (tile,) = page.body.tiles
    assert tile.width() < page.width() / 3
