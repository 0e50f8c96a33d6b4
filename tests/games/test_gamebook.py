import pytest


@pytest.fixture
def fighting(run):
    run("new A --game gamebook skill=9 hp=12 luck=8")
    run("do A meet foe=Troll skill=8 stamina=9")
    return run


def test_creation_rolls_only_what_is_missing(run):
    shown = run(
        "new A --game gamebook hp_max=20 --rolled 1,6", skill=7, skill_max=7, hp=20, luck=12
    )
    assert not {"level", "xp", "str", "ac"} & set(shown)
    run("show A", provisions=10, gold=0, potion="none", paragraph=1, foe_hp=0)
    run.refuses("do A level_up", "no action")
    run.refuses("set A xp=5", "no value")


def test_luck_falls_either_way_and_skill_is_free(run):
    run("new A --game gamebook skill=7 hp=12 luck=2")
    run("do A luck_check --rolled 2", verdict="success", target=2)
    run("do A luck_check --rolled 2", verdict="failure", target=1)
    run.refuses("do A luck_check", "no Luck")
    run("do A skill_check modifier=1 --rolled 8", verdict="success", target=8)
    run("do A award points=5")
    run("show A", skill=7, luck=2)


@pytest.mark.parametrize(
    ("line", "verdict", "wound", "after"),
    [
        ("--rolled 7,6", "tie", 0, (12, 9, 8)),
        ("modifier=1 --rolled 7,6", "success", 2, (12, 7, 8)),
        ("--rolled 7,7,8 --answers yes", "success", 4, (12, 5, 7)),
        ("--rolled 7,7,9 --answers yes", "success", 1, (12, 8, 7)),
        ("--rolled 7,5", "failure", 2, (10, 9, 8)),
        ("--rolled 7,5,8 --answers yes", "failure", 1, (11, 9, 7)),
        ("--rolled 7,5,9 --answers yes", "failure", 3, (9, 9, 7)),
    ],
)
def test_a_round(fighting, line, verdict, wound, after):
    fighting(f"do A fight {line}", verdict=verdict, total=wound)
    fighting("show A", **dict(zip(("hp", "foe_hp", "luck"), after, strict=True)))


def test_luck_is_not_offered_on_a_killing_blow(fighting):
    fighting("set A foe_hp=1")
    fighting("do A fight --rolled 2,12 --answers yes", total=2)
    fighting("show A", foe_hp=0, luck=8)
    fighting.refuses("do A fight", "no fight")


def test_escape(fighting):
    for action in ("eat", "drink"):
        fighting.refuses(f"do A {action}", "in a fight")
    fighting("do A escape --rolled 12 --answers yes", total=3)
    fighting("show A", hp=9, foe_hp=0)
    fighting.refuses("do A escape", "no fight")


@pytest.mark.parametrize(
    ("potion", "after"),
    [("skill", {"skill": 9}), ("strength", {"hp": 14}), ("fortune", {"luck": 9, "luck_max": 9})],
)
def test_potions(run, potion, after):
    low = {"skill": 3, "hp": 3, "luck": 3}
    run(f"new A --game gamebook skill_max=9 hp_max=14 luck_max=8 potion={potion}")
    run("set A skill=3 hp=3 luck=3")
    run("do A drink")
    run("show A", **low | after)
    run.refuses("do A drink", "no potion")


def test_provisions_and_the_bookmark(run):
    run("new A --game gamebook hp=9 hp_max=14 provisions=2")
    for stamina in (13, 14):
        run("do A eat")
        run("show A", hp=stamina)
    run.refuses("do A eat", "no Provisions")
    run("do A turn_to paragraph=278")
    assert run("journal A")["entries"][-1]["title"] == "Turn to: 278"
    run("show A", paragraph=278)


def test_an_adventurer_may_have_a_race_and_a_class(run):
    assert run("new A --game gamebook race=Elf class=Wizard", race="Elf")["class"] == "Wizard"
