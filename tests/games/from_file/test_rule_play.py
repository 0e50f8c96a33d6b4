"""Rule files at the table: by command, in fights, when edited, and when broken."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from luckdesk.games import GAMES, game_by, shipped_rules


def test_the_list_of_games_is_the_partys(run, add_rule):
    def listed(options=""):
        return [game["id"] for game in run(f"games {options}")["games"]]

    usual = [*GAMES, "black_flag", "coc", "dcc", "fifth", "pf2e", "shadowdark", "troika"]
    add_rule("book", options="--dry-run")
    assert listed() == usual
    add_rule("book", options="--party One")
    assert (listed("--party One"), listed("--party Two")) == ([*usual, "book"], usual)
    run("new A --game book --party One")
    run.refuses("games --remove book", "still played, by A")
    run("undo")
    assert listed("--remove book") == usual


@pytest.mark.parametrize("game", shipped_rules())
def test_every_shipped_rule_plays_an_evening(run, game, tmp_path):
    assert game_by(game).credit.startswith("For use with")
    run(f"say '/adventure {game}'")
    (hero,) = run("list")["characters"]
    assert hero["game"] == game
    assert {"luck", "luck_max"} <= hero.keys()
    run(f"set '{hero['name']}' name=A hp=500")
    assert run("foe Rat hp=500")["foes"][0]["game"] == game
    run("fight start")
    for line in (
        "A strike target=Rat",
        "Rat strike target=A",
        "all hazard amount=3 save=reflex --with Rat",
    ):
        run(f"do {line}")
    assert run("show A")["hp"] < 500
    run(f"print A --pdf {(tmp_path / 'a.pdf').as_posix()}")
    run(f"print --blank {game} --pdf {(tmp_path / 'b.pdf').as_posix()}")


def test_an_adventure_takes_a_title_with_or_without_a_game(run, add_rule):
    add_rule("book")
    for words in ("Salt Stair", "book Salt Stair", "game=coc Salt Stair"):
        assert run.raw(["say", f"/adventure {words}"])[1].startswith("Salt Stair")
    assert [hero["game"] for hero in run("list")["characters"]][1:] == ["book", "coc"]


def test_a_blow_is_the_check_with_its_spends_and_then_the_damage(run):
    run("new A --game dcc luck=9")
    run("foe Orc ac=14 hp=9 bonus=2 damage=1d4")
    run(
        "do A strike target=Orc dice=1d8 --rolled 12,6 --answers yes",
        verdict="success",
        total=14,
        damage=6,
    )
    run("do Orc strike target=A --rolled 20,3", verdict="success", damage=3)
    run("show A", luck=7, hp=7)


def test_black_flag_gains_once_a_turn(run):
    run("new A --game black_flag")
    run("foe Orc ac=19")
    run("fight start --rolled 20,1")
    for line in ("do A strike target=Orc dice=1 --rolled 2", "fight next") * 2:
        run(line)
        run("do A check roll=save dc=30 --rolled 2")
    run("show A", luck=3)


def test_a_hero_point_cheats_death_and_leaves_the_hero_down(run):
    run("new A --game pf2e luck=2")
    run("do A damage amount=30")
    run("show A", luck=0, hp=0, status="disabled")
    run("do A heal amount=1")
    run("do A damage amount=1")
    run("show A", status="dead")
    run.refuses("do A cheat_death", "has 0 Hero points")
    run("set A luck=1")
    run("do A cheat_death")
    run("do A damage amount=1")
    run("show A", status="dead")


def test_maximums(run):
    run("new A --game coc luck=50", luck=50, luck_max=99)
    run("new B --game dcc luck=12", luck_max=12)
    run("new C --game troika luck_max=8", luck=8)
    run("new D --game black_flag luck_max=7", luck=0, luck_max=7)
    run("set D luck_max=auto", luck_max=5)
    run("do B award points=3")
    run("show B", luck=15, luck_max=12)
    run("set C luck=0")
    run.refuses("do C luck_check", "no Luck left")
    run("do C new_day days=9 --rolled 3,7")
    run("show C", luck=8)
    run("new E --game coc luck=20")
    assert run("do A unluckiest --with E")["each"]["E"]["verdict"] == "chosen"


def test_pools_of_the_party_and_the_gm(run, add_rule):
    add_rule("tides")
    for name in "AB":
        run(f"new {name} --game tides", hope=3, doom=0)
    run("do A check dc=5 --rolled 2,5 --answers yes,no", verdict="success")
    run("show B", hope=2, doom=1)
    run("do B check dc=5 --rolled 5 --answers yes", verdict="failure", total=4)
    run("do all new_day")
    run("set A doom+=2", hope=3, doom=2)
    run("revert A 2")
    run("show B", hope=4, doom=1)
    run("set B hope=1")
    each = run("do all check dc=5 --rolled 1,5,1 --answers yes,no,yes")["each"]
    assert [each[name]["verdict"] for name in "AB"] == ["success", "failure"]


def test_hero_points_in_adnd_for_one_party(run, add_rule):
    run("new A --game adnd luck=18 thac0=20")
    assert add_rule("heroes")["changes"][-1] == "A: Hero points: 3, Maximum Hero points: 4"
    run("foe Orc ac=5 hp=9")
    run(
        "do A strike target=Orc dice=1d8 --rolled 3,16,5 --answers yes", verdict="success", damage=5
    )
    run("do A save target=15 spend_daring=1 points=1 --rolled 6", verdict="success", total=15)
    run("do A level_up hp=1")
    run("show A", hero_points=2)
    run(
        "do A damage amount=99 --answers no,yes"
        if run("show A")["fate"]
        else "do A damage amount=99"
    )
    run("show A", hero_points=0, hp=1, status="ok")
    run("games --remove adnd")
    assert "hero_points" not in run("show A")


def test_an_addition_is_one_partys_and_reaches_those_who_join_it(run, add_rule):
    add_rule("heroes", options="--party One")
    other = run("new B --game adnd --party Other")
    assert "hero_points" not in other
    run(f"import '{other['file']}' --party One")
    run("show B --party One", hero_points=3)


def test_an_edit_is_shown_and_taken_up_in_one_step(run, add_rule):
    add_rule("cyberpunk")
    for name in "AB":
        run(f"new {name} --game cyberpunk")
    edit = ('most = "stat"', 'most = 4\n[[pool]]\nname = "Grit"\nstart = 2')
    said = add_rule("cyberpunk", *edit, options="--dry-run")["changes"]
    assert "Now: Grit: 2 at the start." in said
    assert "B: Luck 6 → 4, Maximum Luck 6 → 4, Grit: 2" in said
    run("show A", luck=6)
    add_rule("cyberpunk", *edit)
    run("show B", luck=4, grit=2)
    run("undo")
    assert [hero["luck_max"] for hero in run("list")["characters"]] == [6, 6]
    run("redo")
    run("rewind A 1")
    assert "grit" not in run("show A")


@pytest.mark.parametrize("way", ["import", "drop"])
def test_a_mailed_character_opens_in_an_empty_data_folder(run, add_rule, tmp_path, way):
    add_rule("eberron")
    mailed = shutil.copy(run("new A --game eberron level=4")["file"], tmp_path)
    run.folder = tmp_path / "elsewhere"
    if way == "import":
        run(f"import {Path(mailed).as_posix()}")
    else:
        shutil.copy(mailed, Path(run("new B --game d20")["file"]).parent)
    run("do A check dc=15 --rolled 12,3 --answers yes", verdict="success")
    run("new C --game eberron", luck=5)


@pytest.mark.parametrize("rule", ["", "title = ", 7, None, 'title = "Other"\n[[pool]]\nname = "X"'])
@pytest.mark.parametrize("game", ["eberron", "dcc", "adnd"])
def test_a_broken_rule_never_stops_a_character_from_opening(run, add_rule, game, rule):
    add_rule("eberron")
    add_rule("heroes")
    path = Path(run(f"new A --game {game} luck=7 hp=5")["file"])
    saved = json.loads(path.read_bytes())
    path.write_text(json.dumps(saved | {"rule": rule}))
    run("do A damage amount=1")
    run("show A", luck=7, hp=4)
    assert json.loads(path.read_bytes())["own"] == saved["own"]
    if rule and isinstance(rule, str):
        assert "stand-in" in game_by(game, rule).warnings(game_by(game).blank())[-1]


def test_a_party_without_rule_files_never_loads_them(run, data_dir):
    run("new A --game adnd")
    script = (
        "import sys; from luckdesk.cli import main; import luckdesk.ui.shell.app\n"
        "for line in ('new B --game d20', 'foe Orc', 'do A attack ac=5', 'list'):\n"
        "    assert not main([*line.split(), '--data-dir', sys.argv[1]])\n"
        "sys.exit('luckdesk.games.from_file' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, data_dir], check=True, capture_output=True)


@pytest.mark.parametrize("owner", ["character", "party"])
def test_an_addition_switched_off_and_on_brings_its_points_back(run, add_rule, owner):
    pool = "most = 4", f'most = 4\nowner = "{owner}"'
    run("new A --game adnd")
    add_rule("heroes", *pool)
    run("do A save target=15 spend_daring=1 --rolled 9")
    run("games --remove adnd")
    assert "hero_points" not in run("show A")
    run("set A hp=3")
    add_rule("heroes", *pool)
    run("show A", hero_points=2)


def test_points_that_come_back_keep_to_the_new_rules_maximum(run, add_rule):
    run("new A --game adnd")
    add_rule("heroes")
    run("games --remove adnd")
    add_rule("heroes", "most = 4", "most = 2")
    run("show A", hero_points=2)


def test_a_new_pool_gives_away_nothing_that_was_spent_in_secret(run, add_rule):
    run("new A --game adnd")
    add_rule("heroes")
    run("do A save target=15 spend_daring=1 --rolled 9 --secret")
    add_rule("heroes", "[way_out]", '[[pool]]\nname = "Grit"\nstart = 1\n\n[way_out]')
    run("show A", hero_points=2, grit=1)
    run("show A --players", hero_points=3, grit=1)


@pytest.mark.parametrize(
    ("game", "coins"),
    [("coc", ""), ("troika", ""), ("shadowdark", "gp sp cp"), ("fifth", "pp gp ep sp cp")],
)
def test_a_sheet_has_only_its_games_coins(run, game, coins):
    shown = run(f"new A --game {game}")
    assert [key for key in ("pp", "gp", "ep", "sp", "cp") if key in shown] == coins.split()
    if "ep" not in coins:
        run.refuses("do A earn amount=1ep", "only gp, sp and cp" if coins else "no action")


@pytest.mark.parametrize("game", ["fifth", "pf2e", "black_flag"])
def test_a_platinum_piece_is_ten_gold(run, game):
    run(f"new A --game {game} pp=1")
    run("do A pay amount=1")
    run("show A", pp=0, gp=9)
