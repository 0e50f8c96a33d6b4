import pytest

from luckdesk.games import GAMES

WITH_LEVELS = [game for game in GAMES if game != "gamebook"]


@pytest.mark.parametrize("game", WITH_LEVELS)
def test_defaults(run, game):
    run(f"new A --game {game}", kind="pc", level=1, xp=0, hp=10, hp_max=10, ac=10, present=True)
    run("show A", status="ok", cha=10, player="", notes="", money="", gear=[])


@pytest.mark.parametrize(
    ("given", "hp", "hp_max"),
    [("hp=7", 7, 7), ("hp_max=9", 9, 9), ("hp=3 hp_max=9", 3, 9), ("hp=0", 0, 10)],
)
def test_a_pool_and_its_maximum_fill_each_other(run, given, hp, hp_max):
    run(f"new A --game d20 {given}", hp=hp, hp_max=hp_max)


@pytest.mark.parametrize(
    ("game", "statuses"),
    [
        ("d20", {1: "ok", 0: "disabled", -1: "dying", -9: "dying", -10: "dead"}),
        ("feyworld", {1: "ok", 0: "disabled", -1: "dying", -9: "dying", -10: "dead"}),
        ("adnd", {1: "ok", 0: "dying", -9: "dying", -10: "dead"}),
        ("argosa", {1: "ok", 0: "dying"}),
        ("legendary", {1: "ok", 0: "dead"}),
        ("gamebook", {1: "ok", 0: "dead"}),
    ],
)
def test_status(run, game, statuses):
    run(f"new A --game {game}")
    for hp, status in statuses.items():
        run(f"set A hp={hp}", status=status)


@pytest.mark.parametrize("game", ["argosa", "legendary", "gamebook"])
def test_hit_points_stop_at_zero(run, game):
    run(f"new A --game {game} hp=5")
    run("do A damage amount=50 --answers no")
    run("show A", hp=0)
    run.refuses("set A hp=-1", "from 0 to")


def test_the_dead_can_do_little_until_they_are_given_hit_points(run):
    run("new A --game d20 luck=12 hp=-10 hp_max=9")
    for action in ("heal amount=20", "luck_check", "new_day", "award_xp amount=5", "level_up"):
        run.refuses(f"do A {action}", "A is dead")
    for action in ("damage amount=1", "note text=Farewell", "roll dice=d6"):
        run(f"do A {action}")
    run("set A hp=1", status="ok")
    run("do A luck_check")


def test_the_dying_and_the_absent_may_act_when_named(run):
    run("new A --game d20 luck=12 hp=-3 hp_max=9 present=no")
    run("do A luck_check --rolled 9", verdict="success")


def test_damage_and_healing_take_numbers_or_dice(run):
    run("new A --game d20 hp=20")
    run("do A damage amount=2d6+1 --rolled 11", total=12)
    run("do A damage amount=1d4-3 --rolled 1", total=0)
    run("do A heal amount=1d4-3 --rolled 1", total=0)
    run("do A heal amount=5", total=5)
    run("do A heal amount=50", total=7)
    run("set A hp=25")
    run("do A heal amount=1", total=0)
    run("show A", hp=25)


@pytest.mark.parametrize(
    "action", ["damage amount=-1", "heal amount=-1", "award_xp amount=-1", "award points=-1"]
)
def test_a_negative_amount_is_refused(run, action):
    run("new A --game d20")
    run.refuses(
        f"do A {action}", "negative" if "amount" in action and "xp" not in action else "from 0"
    )


def test_xp_never_levels_anyone_and_a_level_needs_no_xp(run, make):
    run("new A --game d20")
    run("do A award_xp amount=5000")
    run("show A", level=1, xp=5000, xp_next=1000)
    run("new B --game adnd xp_next=2000")
    run("do B level_up hp=4")
    run("show B", level=2, xp=0, hp=14, hp_max=14, xp_next=2000)
    due = [GAMES["d20"].level_due(make("d20", xp=xp), {}) for xp in (999, 1000)]
    assert due == [False, True]
    assert not GAMES["adnd"].level_due(make("adnd", xp=9999), {})


def test_setting_the_level_gives_nothing(run):
    run("new A --game d20 level=3")
    run("set A level=4", ability_points=0, xp=3000)


def test_a_note_is_journalled(run):
    run("new A --game argosa")
    run("do A note 'text=Owes <b>3</b> & more'")
    assert run("journal A")["entries"][-1]["lines"] == ["Owes <b>3</b> & more"]


def test_lists_are_values(run):
    run("new A --game d20")
    run("""set A 'skills=[{"name": "Swim", "bonus": -2}, "Hide"]'""")
    skills = run("show A")["skills"]
    assert [(skill["name"], skill["bonus"]) for skill in skills] == [("Swim", -2), ("Hide", 0)]
    run.refuses("""set A 'skills=[{"name": "Swim", "stars": 2}]'""", "no column “stars”")
    run.refuses("""set A 'attacks=[{"name": "Axe", "damage": "lots"}]'""", "is not dice")
    run.refuses("set A skills=Swim", "a JSON list")


def test_only_those_who_have_a_pack_get_things_and_plurals_join_their_line(run):
    run("new A --game d20")
    for got in ("item=axe", "item=axes count=2", "item=box", "item=boxes count=3"):
        run(f"do A get {got}")
    assert [(row["name"], row["quantity"]) for row in run("show A")["gear"]] == [
        ("Axe", 3),
        ("Box", 4),
    ]
    run("foe Orc")
    run.refuses("do Orc get item=rope", "no action")
