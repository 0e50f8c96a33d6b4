import pytest

from luckdesk.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_an_adventure_starts_from_nothing_and_can_be_fought_in_any_game(run, game):
    started = run(f'say "/adventure {game}"', action="adventure")
    assert started["thread"].lower() in started["hook"].lower()
    assert [hero["name"] for hero in run("list")["characters"]] == [started["hero"]]
    assert run('say "/encounter"')["foes"]
    assert run('say "/strike"', action="strike")["verdict"]


def test_scenes_go_wrong_more_as_tension_rises(run):
    run("new Sera --game argosa")
    run("do Sera scene title=Ford --rolled 4", verdict="expected", prompt="")
    assert run("do Sera scene title=Mill --rolled 3", verdict="altered")["prompt"]
    assert [run("do Sera end_scene went=badly")["tension"] for _ in range(6)] == [4, 5, 6, 7, 8, 8]
    assert run('say "# Weir" --rolled 8', verdict="interrupted")["prompt"]
    assert [run('say "/end"')["tension"] for _ in range(8)] == [7, 6, 5, 4, 3, 2, 1, 1]
    run.refuses("do Sera scene", "cannot be empty")
    run.refuses("do Sera scene title=A size=3", "no input")


def test_a_clock_fills_and_keeps_its_size(run):
    run("new Sera --game argosa")
    run("do Sera clock name=Alarm size=6 tick=3", filled=3, full=False)
    run('say "/tick alarm"', filled=4)
    run('say "/tick alarm -9"', filled=0)
    run("do Sera clock name=alarm tick=9", filled=6, full=True)
    run("do Sera clock name=Alarm size=4", filled=4, full=True)


def test_travel_passes_days_and_its_encounter_arrives_as_foes(run):
    run("new Sera --game argosa hp=5 hp_max=20")
    quiet = run('say "/travel 2" --rolled 3,6', day=3, encounter="")
    assert ["On the way" in line for line in quiet["lines"]] == [True, False]
    run("show Sera", hp=7)
    met = run("do Sera travel days=2 --rolled 1,6", day=5)["encounter"]
    assert run("fight")["foes"][0]["name"].startswith(met)
    run.refuses('say "/travel"', "middle of a fight")
    run("undo")
    run("list", day=3)


def test_treasure_goes_into_the_pack_and_the_purse(run):
    gold = run("new Sera --game argosa level=2")["gp"]
    found = run('say "/treasure" --rolled 7', coins="14 gp")
    assert [line["name"] for line in run("show Sera", gp=gold + 14)["gear"]] == [found["item"]]


def test_the_pack_is_kept_from_the_line(run):
    run("new Sera --game d20")
    for line in ("/get 3 torches", "/get torch", "/get silk rope", "/drop 2 torches", "/drop rope"):
        run(f'say "{line}"')
    assert [(line["name"], line["quantity"]) for line in run("show Sera")["gear"]] == [("Torch", 2)]
    run.refuses('say "/drop 3 torches"', "only 2")
    run.refuses('say "/drop lamp"', "no one thing")


def test_words_land_on_the_foe_that_they_name(run):
    run("""new Sera --game argosa hp=18 ac=12 'attacks=[{"name": "Axe", "damage": "1d8"}]'""")
    run('say "/foe 2 skorn ac 12 hp 9"', foes=["Skorn 1", "Skorn 2"])
    run('say "/damage 2 skorn"')
    run('say "/axe skorn 2" --rolled 19,3,2,2', action="strike", verdict="success")
    run.refuses('say "/strike skorn 3"', "nobody called")
    run.refuses('say "/strike orc 2"', "nobody called “orc 2”")
    run("set Sera attack_bonus=3")
    plain, helped = (run(f'say "/strike {n}" --rolled 2,2,2')["total"] for n in ("", "+2"))
    assert (plain, helped) == (5, 7)
    assert [foe["hp"] for foe in run("fight")["foes"]] == [7, 6]
    run("show Sera", hp=18)


def test_foes_answer_only_those_in_the_story(run):
    run("new Bystander --game argosa hp=30")
    run("""new Sera --game argosa hp=30 'attacks=[{"name": "Axe", "damage": "1d8"}]'""")
    run('say "/foe 2 skorn ac 12 hp 9 1d4" --as Sera')
    run('say "/strike" --rolled 2,18,3,18,3')
    assert [hero["hp"] for hero in run("list")["characters"]] == [30, 24]


def test_foes_cannot_act_without_a_fight(run):
    run("new Sera --game argosa")
    run.refuses('say "/foes act"', "No foe is able")


def test_a_gamebooks_foes_act_and_none_is_added(run):
    run("new Tam --game gamebook skill=7 hp=20")
    run('say "/meet Eel 12 5"')
    run('say "/foes act"')
    assert [foe["name"] for foe in run("fight")["foes"]] == ["Eel"]


def test_an_hour_of_questions_does_not_repeat_itself(run):
    answers = [run('say "Who is there?"', action="ask")["result"] for _ in range(25)]
    assert len(set(answers)) == 25
