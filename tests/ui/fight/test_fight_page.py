import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from luckdesk.desk import Desk, foes
from luckdesk.games import GAMES, game_of
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.ui.players.player_view import PlayerView
from luckdesk.views.fight.strip import foe_example
from luckdesk.views.players import board


@pytest.fixture
def table(fighter, add_foes, desk, sit_down):
    """Ann, Bo, then four orcs, with Ann to act."""
    fighter("Ann")
    fighter("Bo")
    add_foes("4 orcs hp 6 ac 6 thac0 19 1d8")
    table = sit_down(desk)
    table.keys("=1 2 3", "Return")
    return table


def names(table):
    return [row.who.name for row in table.page.list.rows]


def test_each_target_has_its_own_odds(table, add_foes):
    add_foes("knight hp 30 ac 0")
    assert table.chances == ["50%", "55%", "60%", "65%", "70%", "75%"]
    table.keys("@Knight")
    assert table.chances[:2] == ["20%", "25%"]
    assert table.strip.needs.text() == "THAC0 17 − AC 0: needs 17"


@pytest.mark.parametrize(
    ("game", "ac", "luck", "said"),
    [
        ("adnd", 6, "++", "THAC0 20 − AC 6 − 3 to hit − 1 Blessed − 2 luck: needs 8"),
        ("adnd", -9, "", "THAC0 20 − AC (−9) − 3 to hit − 1 Blessed = 25: needs 20"),
        ("d20", 15, "", "AC 15 − 3 to hit − 1 Blessed: needs 11"),
        ("feyworld", 2, "", "AC 2 − 3 to hit − 1 Blessed = −2: needs 2"),
        ("argosa", 12, "", "AC 12 − 3 to hit − 1 Blessed: needs 8"),
    ],
)
def test_the_strip_shows_its_sum(game, ac, luck, said, add_character, add_foes, desk, sit_down):
    attack, blessed = {"name": "Axe", "bonus": 3, "damage": "1d6"}, {"name": "Blessed", "attack": 1}
    add_character("Ann", game, luck=12, attacks=[attack], conditions=[blessed])
    add_foes(f"orc hp 9 ac {ac}")
    table = sit_down(desk)
    table.keys("@Orc", f"={luck}")
    assert table.chances and table.strip.needs.text() == said


def test_rolls_are_secret_while_that_is_ticked(table, desk):
    table.keys("Alt+S", "=15 2", "Return", "=15", "Return", "=1", "Return", "Alt+S", "=1", "Return")
    assert [entry.secret for entry in desk.journal(desk.find("Ann").id)][-3:] == [True, True, False]
    assert table.hp("Orc 1") == [3] and "Orc 1, Unhurt" in str(board(desk))


def test_the_strip_says_what_luck_on_the_damage_did(table):
    table.keys("=>", "=15 5", "Return")
    assert table.strip.lead.text() == "Hit · Orc 1: 6 → 0, dead"
    assert table.strip.remark.text() == "Luck made the difference: without it, Orc 1 still stands."


@pytest.mark.parametrize("last", [["Return"], []], ids=["Enter", "closing"])
@pytest.mark.parametrize(
    ("game", "values", "keys", "left"),
    [
        ("argosa", {"hp": 0, "hp_max": 9, "rerolls": 1}, "Shift+E =20 Return", {"rerolls": 0}),
        ("gamebook", {"hp": 2, "skill": 1, "luck": 9}, "Return", {"luck": 8}),
        ("d20", {"hp": 2, "luck": 9}, "=1,20 Return =18 Return Return", {"luck": 8}),
    ],
)
def test_no_single_key_lets_somebody_die_with_luck_in_hand(
    game, values, keys, left, last, add_character, add_foes, desk, sit_down
):
    add_character("Ann", game, **values)
    add_foes("ogre skill 30 stamina 9" if game == "gamebook" else "ogre hp 9 1d2+20")
    table = sit_down(desk)
    table.keys(*keys.split())
    assert table.strip.main_control is table.strip.yes
    table.keys(*last)
    table.window.close()
    assert {name: getattr(desk.find("Ann").state, name) for name in left} == left


def test_luck_is_for_one_blow_and_that_on_damage_is_paid_on_a_hit(table, desk):
    table.keys("=+", "=>", "=>")
    assert table.chances and table.strip.go.text() == "Roll and spend 1"
    table.keys("=2", "Return")
    assert desk.find("Ann").state.luck_points == 4
    table.keys("=15", "Return", "=1", "Return")
    assert (table.hp("Orc 1"), desk.find("Ann").state.luck_points) == ([5], 4)
    table.keys("=>", "=15", "Return", "=1", "Return")
    assert (table.hp("Orc 1"), desk.find("Ann").state.luck_points) == ([3], 3)


def test_a_die_that_cannot_be_is_refused_in_place(table, desk):
    before = desk.last_step
    table.keys("=21", "Return")
    assert "20" in table.strip.lead.text() and table.strip.die.selectedText() == "21"
    table.keys("=15", "Return", "Ctrl+Z", "=3", "Return")  # A slip of the finger.
    assert (table.strip.lead.text(), table.hp("Orc 1")) == ("Miss", [6])
    table.keys("Ctrl+Z")
    assert (desk.last_step, table.strip.lead.text()) == (before, "")


def test_a_half_rolled_blow_outlasts_a_look_elsewhere_and_counts_on_closing(table, look, data_dir):
    table.keys("=15", "Return", "Ctrl+1", "Ctrl+5", "Space")
    assert table.row("Ann").turn and "Finish this roll" in table.strip.lead.text()
    look.apply("dark", 125)
    assert table.window.page.strip.die.prompt.text() == "Damage d8:"
    table.window.close()
    assert Desk(DataFolder(data_dir)).scene.find("Orc 1").hp < 6


def test_a_foes_blow_offers_the_targets_luck_in_place(add_character, add_foes, desk, sit_down):
    add_character("Rhana", luck=14, ac=10, hp=20)
    add_foes("orc hp 6 bonus 0 1d8")
    table = sit_down(desk)
    table.keys("=1 20", "Return", "=15", "Return", "=6", "Return")
    assert table.dialog is None and "Check Luck against it?" in table.strip.text.text()
    table.keys("Y", "=15", "Return")
    assert (table.hp("Rhana"), desk.find("Rhana").state.luck) == ([18], 13)


def test_dice_that_the_program_has_shown_cannot_be_escaped(add_character, add_foes, desk, sit_down):
    add_character("Rhana", luck=14, ac=10, hp=20)
    add_foes("orc hp 6 bonus 0 1d8")
    table = sit_down(desk)
    table.keys("=1 20", "Return", "=15", "Return", "Return", "Down")
    assert table.strip.strip.question
    table.keys("Escape")
    assert table.hp("Rhana") < [20]


def test_somebody_with_no_attack_types_its_figures(add_character, add_foes, desk, sit_down):
    add_character("Rhana")
    add_foes("orc hp 9 ac 12")
    table = sit_down(desk)
    table.keys("=20 1", "Return")
    assert "give its dice" in table.strip.text.text()
    table.keys("Return", "=1d4+1", "Return", "=12", "Return", "=3", "Return")
    assert table.hp("Orc") == [5]


@pytest.mark.parametrize("game", ["legendary", "adnd"])
def test_the_figures_to_type_are_named_in_full(game, add_character, add_foes, desk, sit_down):
    add_character("Ann", game)
    add_foes("orc hp 6")
    table = sit_down(desk)
    table.keys("@Orc")
    for field in table.strip.figures:
        assert (
            0 < field.fontMetrics().horizontalAdvance(field.placeholderText()) < field.width() - 24
        )


def test_a_foe_goes_through_its_attacks(table, add_foes):
    add_foes("bear hp 20 thac0 10 1d3/1d3/1d6")
    table.keys("Up", "=2", "Return", "=2", "Return", "=19", "Return")
    assert (table.heading, table.strip.die.prompt.text()) == ("Bear Ann", "Damage d6:")


def test_all_foes_act_in_one_step(table, desk):
    before, entries = desk.last_step, sum(len(desk.journal(h.id)) for h in desk.characters)
    table.keys("Shift+F")
    assert sum(len(desk.journal(hero.id)) for hero in desk.characters) == entries + 4
    table.keys("Ctrl+Z")
    assert desk.last_step == before


def test_morale_is_offered_when_it_is_due_and_the_fleeing_sit_out(table):
    assert not table.strip.morale.isVisible()
    table.keys("=15 6", "Return")
    assert table.strip.morale.text() == "Morale: Orc"
    table.keys("Shift+M", "=20", "Return", "Space", "Space")
    assert not table.strip.morale.isVisible()
    assert (table.heading, table.strip.verb.text()) == ("Orc 2", "is fleeing")


def test_a_condition_counts_and_a_click_ends_it(table, click, heard):
    table.keys("@Ann", "Shift+C", "=Brave")
    table.dialog.editors["attack"].control.setText("2")
    table.keys("Return", "@Orc 1")
    assert table.chances[0] == "60%"
    assert heard(table.page.list, 0)[0].startswith("A: Ann, their turn, Hit points 20 of 20, AC 4")
    assert "Brave · Attack +2" in heard(table.page.list, 0)[0]
    click(table.page.list, 0, "Brave")
    table.keys("@Orc 1")
    assert table.chances[0] == "50%"


def test_each_character_chooses_their_own_luck_against_a_hazard(table, desk):
    table.keys("Shift+Z", "=8")
    table.dialog.all_party.click()
    table.keys("Return", "=1", "Return")
    plain = table.chances[0]
    table.keys("=+", "=+")
    assert (table.heading, int(table.chances[2][:-1]) - int(plain[:-1])) == ("Hazard Bo", 10)
    table.keys("=20", "Return")
    assert table.hp("Ann", "Bo") == [12, 16]
    assert [hero.state.luck_points for hero in desk.characters] == [5, 3]


def test_a_hazard_asks_only_for_what_somebody_needs(table, add_character):
    def asked():
        table.keys("Shift+Z")
        keys = {"dc", "needs"} & set(table.dialog.editors)
        table.dialog.reject()
        return keys

    assert asked() == set()
    add_character("Cy", "adnd")  # Of no class, and so with blank saves.
    assert asked() == {"needs"}
    add_character("Di", "d20")
    assert asked() == {"dc", "needs"}


def test_a_hindrance_waits_in_view(table, desk):
    next(c for c in table.page.commands.about(desk.find("Bo")) if c.id == "fight.hinder").run()
    table.dialog.editors["reason"].control.setText("ash in its eyes")
    table.keys("Return")
    assert "by Bo" in str(table.row("Orc 1")) and desk.find("Bo").state.luck_points == 4


def test_the_order_is_typed_over_moved_and_dragged(table):
    table.keys("@Orc 4", "Shift+I", "=1", "Return")
    assert names(table)[:3] == ["Ann", "Orc 4", "Bo"]
    table.keys("Alt+Down")
    assert names(table)[:3] == ["Ann", "Bo", "Orc 4"]
    rows, left = table.page.list, Qt.MouseButton.LeftButton
    start = rows.visualRect(rows.index(1)).center()
    QTest.mousePress(rows.viewport(), left, pos=start)
    QTest.mouseMove(rows.viewport(), end := start + QPoint(0, 4 * rows.row_height()))
    QTest.mouseRelease(rows.viewport(), left, pos=end)
    assert names(table)[-1] == "Bo"


def test_a_new_round_asks_for_initiative_with_luck(table, desk):
    table.keys(*["Space"] * 6)
    assert (table.heading, table.page.title.text()) == ("Initiative Ann", "Round 1")
    table.keys("=9", "Return", "=+", "=+", "=6", "Return", "=5", "Return")
    assert (names(table)[0], table.row("Bo").initiative) == ("Bo", "4")
    assert (table.page.title.text(), desk.find("Bo").state.luck_points) == ("Round 2", 3)


def test_argosas_initiative_check_shows_its_chance(add_character, add_foes, desk, sit_down, qtbot):
    add_character("Sera", "argosa", dex=14, int=12, level=4)
    add_foes("bandit hp 50")
    table = sit_down(desk)
    qtbot.waitUntil(lambda: table.strip.needs.text() == "65% to succeed")
    table.keys("=13", "Return")
    assert table.heading == "Sera Bandit"


def test_argosas_dying_save_as_the_fight_ends(add_character, add_foes, desk, sit_down):
    add_character("Sera", "argosa", hp=0, hp_max=10, rerolls=0)
    add_foes("bandit hp 5")
    table = sit_down(desk)
    table.keys("Shift+E")
    assert table.heading == "Death save Sera"
    table.keys("=20", "Return")
    assert (table.strip.lead.text(), table.heading) == ("Dies", "No foes yet")


def test_a_foe_is_changed_kept_and_added_again_by_name(table, desk):
    table.keys("@Orc 2", "F2", "=Chief")
    table.dialog.editors["ac"].control.setText("2")
    table.keys("Return", "Shift+K", "Shift+R", "Shift+A", "=2 chi", "Down")
    assert table.dialog.typed.toPlainText() == "2 Chief" and table.dialog.forget.isVisible()
    table.keys("Return")
    assert [table.row(name).ac for name in ("Chief 1", "Chief 2")] == ["2", "2"]
    table.keys("Shift+A", "=chief", "Down")
    table.dialog.forget.click()
    assert "Chief" not in [line.name for line in foes.known(desk)]


def test_a_stat_block_is_pasted_and_too_many_are_refused(table, desk):
    table.keys("Shift+A", "=600 rats", "Return")
    assert "at most 500" in table.dialog.error.text()
    table.dialog.typed.setPlainText("Gnoll: AC 5; HD 2; hp 9; THAC0 19; #AT 1; Dmg 2d4; XP 35")
    table.keys("Return")
    assert (table.row("Gnoll").ac, table.hp("Gnoll")) == ("5", [9])


def test_a_letter_goes_round_the_rows_that_share_it(table, add_foes):
    add_foes("60 rats hp 1")
    rows = table.page.list
    table.keys("D", "D")
    assert rows.place == 29 and rows.viewport().rect().contains(rows.visualRect(rows.index(29)))
    table.keys("D", "D")
    assert rows.place == 3


def test_a_sheet_opened_from_the_sidebar_is_not_the_actors(table, desk):
    table.window.shell.show_character(desk.find("Bo").id)
    assert table.window.shell.character.name == "Bo"


def test_players_see_the_order_and_no_figures_or_hidden_foes(table, spoken, desk):
    table.keys("@Orc 1", "=15 2", "Return", "@Orc 2", "=15 8", "Return", "@Orc 3", "Shift+V")
    table.window.shell.run_command("view.players_window")
    view = next(
        w for w in QApplication.topLevelWidgets() if isinstance(w, PlayerView) and w.isVisible()
    )
    order = ["Ann, their turn", "Bo", "Orc 1, Hurt", "Orc 2, Down", "Orc 4, Unhurt"]
    assert list(map(str, view.board.turns)) == order
    before = view.grab().toImage(), spoken(view)
    desk.set_values(desk.scene.find("Orc 1").id, {"hp": 1, "ac": 0})
    desk.set_values(desk.scene.find("Orc 3").id, {"hp": 0})
    assert (view.grab().toImage(), spoken(view)) == before


@pytest.mark.parametrize("zoom", [80, 100, 150, 200])
def test_the_strip_fits_at_any_zoom(table, look, settle, zoom):
    table.keys("=15 6", "Return")  # With the offer of morale it is at its widest.
    look.apply("light", zoom)
    settle()
    page = table.window.page
    assert page.rect().contains(page.strip.geometry())
    assert page.strip.minimumSizeHint().width() <= page.strip.width()
    assert page.list.height() >= 2 * page.list.row_height()


def test_luck_that_the_target_lacks_is_not_offered(add_character, add_foes, desk, sit_down):
    add_character("Maren", "legendary")
    add_foes("wolf hp 6 skill 60")
    table = sit_down(desk)
    table.keys("Return", "Space")
    assert (table.heading, table.chances, table.strip.strip.extras) == ("Wolf Maren", ["60%"], ())


def test_a_damage_die_typed_with_a_miss_is_let_go(table):
    table.keys("=3 6", "Return")
    assert (table.strip.lead.text(), table.hp("Orc 1")) == ("Miss", [6])


def test_a_friend_who_was_picked_for_healing_is_not_struck_next(table, desk):
    desk.set_values(desk.find("Bo").id, {"hp": 5})
    table.keys("@Bo")
    assert table.strip.verb.text() == "strikes their ally"
    table.keys("Shift+H", "=4", "Return")
    assert (table.hp("Bo"), table.heading) == ([9], "Ann Orc 1")


def test_a_blow_is_corrected_from_the_side_column(table, named):
    table.keys("=12 1", "Return")
    named(table.window, "Correct").click()
    table.keys("=12 5", "Return", "Escape")
    assert table.hp("Orc 1") == [1]


@pytest.mark.parametrize("spend", [["Y", "=4", "Return"], ["Return", "Ctrl+R", "S", "Return"]])
def test_a_miss_is_turned_at_once_or_after_the_turn_has_moved_on(
    spend, add_character, add_foes, desk, sit_down
):
    add_character("Wat", "dcc", luck=9, attacks=[{"name": "Axe", "value": 0, "damage": "1d6"}])
    add_foes("orc hp 20 ac 12")
    table = sit_down(desk)
    table.keys("=20 1", "Return", "=10", "Return")
    assert "Spend 2 Luck to succeed" in table.strip.text.text()
    table.keys(*spend)
    assert desk.find("Wat").own["luck"] == 7
    assert table.hp("Orc")[0] < 20


@pytest.mark.parametrize("game", [*GAMES, "troika", "coc"])
def test_the_example_foe_is_no_easier_or_harder_to_hit_in_any_game(desk, add_character, game):
    fighting = game_of(add_character("Ann", game)).fighting
    (line,) = foes.read(desk, foe_example(desk))
    assert line.count == 3
    if fighting.uses_armour_class:
        assert int(line.values["ac"]) == (6 if fighting.low_ac_is_good else 14)
