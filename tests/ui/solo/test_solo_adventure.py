from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from luckdesk.ui.solo.start import Start
from luckdesk.views.story_book import book_of, markdown, titles


@pytest.fixture
def load(desk, monkeypatch):
    """`load(5, 6)` makes those the program's next dice."""
    faces = []
    monkeypatch.setattr("luckdesk.core.dice.Dice.roll", lambda _dice, _source: faces.pop(0))
    return lambda *more: faces.extend(more)


def choices(page):
    return [choice.title for choice in page.controller.situation.choices]


def test_one_click_starts_an_adventure_and_the_next_keeps_its_hero(
    window, desk, named, say, settle
):
    window.shell.show_screen("solo")
    settle()
    page = window.page
    named(page, "Start an adventure", QAbstractButton).click()
    (hero,), first = desk.characters, desk.party.solo.title
    assert [each.action for each in page.column.moments] == ["hook", "scene", "prose"]
    assert (page.header.name.text(), len(desk.party.solo.threads)) == (hero.name, 1)
    desk.set_values(hero.id, {"luck": 6})
    say("The first ends.", "/end badly", "/adventure The Second")
    index = page.controller.index
    assert (titles(index), desk.party.solo.tension) == ([first, "The Second"], 3)
    assert desk.characters[0].state.luck == hero.state.luck
    assert ["The first ends." in markdown(book_of(index, n)) for n in (0, 1)] == [True, False]


def test_a_check_is_one_enter_and_then_a_quiet_line_that_opens(page, say, press, told, load):
    load(3, 4)
    say("/luck the step")
    assert not QApplication.activeModalWidget()
    assert told(page) == [("Test your Luck: the step", "Lucky")]
    say("On.")
    quiet = page.column.rowHeight(0)
    press("Up", "Up", "Return")
    assert page.column.rowHeight(0) > 1.5 * quiet


def test_a_round_is_one_enter_and_stops_only_for_luck(page, desk, say, press, told, load):
    say("/meet Eel 7 5")
    load(5, 5, 4, 4)  # A tie.
    press("Return")
    assert told(page)[-1] == ("Wren → Eel", "Parried")
    load(1, 2, 4, 5)
    press("Return")
    assert choices(page) == ["Leave it at 2", "Test Luck · 91.67%"]
    load(2, 3)
    press("Y")
    assert page.strip.title.text() == "Eel (1/5)"
    load(6, 5, 1, 2, 1, 2, 4, 5)
    press("Return", "Return", "Return")
    assert told(page) == [
        "Wren fought the Eel for 4 rounds and won, at a cost of 1 Luck and 2 Stamina."
    ]
    assert not page.strip.isVisible()
    press("Up", "Return")
    assert len(told(page)) == 7


def test_a_question_left_unanswered_does_not_dodge_the_wound(page, desk, say, press, load):
    say("/meet Eel 7 5")
    load(6, 5, 1, 2)
    press("Return", "Ctrl+Q")
    assert desk.characters[0].hp == 16


def test_the_trail_outlives_a_death_and_a_rewind(page, window, desk, say, told):
    say("/book The Keep", "12", "/bookmark", "40", "/note key under the mat", "77", "/damage 30")
    assert choices(page) == ["Go back to § 40", "Go back to § 12", "Start again, keeping the map"]
    say("")
    assert desk.characters[0].hp == 0  # A stray Enter chooses nothing.
    say("/go back to 12")
    hero, trail = desk.characters[0], window.sides["solo"].trail
    assert (hero.hp, hero.state.paragraph) == (18, 12)
    assert told(page)[-1] == "A road not taken, on which Wren died: § 40, § 77."
    page.line.set_text("40")
    assert page.line.found.current.context == "Visited before · key under the mat"
    say("", "/damage 30", "/start again")
    assert (desk.characters[0].hp, desk.characters[0].state.paragraph) == (18, 1)
    assert [(pick.text, pick.faint, pick.icon) for pick in trail.rows] == [
        ("§ 1", False, ""),
        ("§ 77", True, ""),
        ("§ 40", True, "tick"),
        ("§ 12", True, "thread"),
    ]
    say("/rewind 77")
    assert desk.characters[0].state.paragraph == 77


def test_coming_back_after_a_week_says_where_we_were(page, desk, window, say, open_window):
    desk.clock = lambda: datetime.now(UTC) - timedelta(days=7, hours=1)
    say("# The ford", "The water is cold.", "/thread Find Edda", "/clock Alarm 6 +2")
    window.close()
    again = open_window().page
    assert again.strip.text.text().split("\n")[:4] == [
        "The ford · § 1 · Day 1 · last played 7 days ago",
        "“The water is cold.”",
        "Open: Find Edda",
        "Clocks: Alarm 2/6",
    ]
    assert "Stamina 18 of 18" in again.strip.text.text()
    say("On.")
    assert not again.strip.isVisible()


def test_a_failure_is_turned_with_one_key(add_character, window, settle, desk, say, press, load):
    add_character("Wat", "dcc", luck=9)
    window.shell.show_screen("solo")
    settle()
    load(8)
    say("/check dc=10")
    assert "Spend 2" in choices(window.page)[-1]
    press("Y")
    assert desk.find("Wat").own["luck"] == 7


def test_an_adventure_can_start_in_a_game_from_a_file(window, settle, desk, press, type_text):
    window.shell.show_screen("solo")
    settle()
    start = window.findChild(Start)
    start.hero.setFocus()
    type_text("troika")
    press("Return")
    start.adventure.click()
    assert [hero.game for hero in desk.characters] == ["troika"]


def test_another_sheet_opens_from_the_story(page, window, add_character, say, wren):
    say("On.")
    ann = add_character("Ann")
    window.shell.show_character(ann.id)
    assert (window.shell.screen, window.shell.character) == ("sheet", ann)
    window.shell.show_screen("solo")
    assert window.shell.character.id == wren.id


def test_luck_is_offered_against_a_foes_blow(add_character, window, settle, desk, say, press, load):
    load(4)
    add_character("Tam", "adnd", luck=15, hp=9, hp_max=9, luck_points=2, fate=1)
    window.shell.show_screen("solo")
    settle()
    say("/foe orc hp 7 ac 6 1d8")
    page = window.page
    page.controller.choose(choices(page).index("Hinder Orc"))
    say("2")
    press("Esc")
    assert desk.find("Tam").state.luck_points == 0
    assert [each.attack for each in desk.scene.find("Orc").conditions] == [-2]
    assert "Hinder Orc" not in choices(page)


def test_a_companion_does_not_strike_with_the_heros_weapon(add_character, window, desk, say):
    add_character("Ann", hp=900, hp_max=900, attacks=[{"name": "Axe", "damage": "1d4"}])
    bo = add_character("Bo", hp=900, hp_max=900, attacks=[{"name": "Bow", "damage": "1d4"}])
    window.shell.show_screen("solo")
    say("On.", "/join bo", "/foe orc hp 700 ac 12", "/strike orc axe", "/play as bo")
    before = len(desk.journal(bo.id))
    say("")
    assert not window.shell.notices
    assert len(desk.journal(bo.id)) > before


def test_a_key_with_no_line_chosen_removes_nothing(page, window, desk, say, press, told):
    say("On.", "/thread One", "/thread Two", "/thread Three")
    before = told(page)
    page.column.setFocus(Qt.FocusReason.MouseFocusReason)
    press("Del", "Space")
    assert told(page) == before
    window.sides["solo"].threads.setFocus(Qt.FocusReason.TabFocusReason)
    press("Return", "Return")
    assert desk.party.solo.threads == ("Three",)
