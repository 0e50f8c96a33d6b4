"""Slots, counters, coins and hit points: what runs out, and how it comes back."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from luckdesk.core.errors import Refused
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.games.common.coins import AMOUNT, COINS, RATES, paid


def left(values, key):
    return [row["left"] for row in values[key]]


def test_prepared_spells_hold_their_slots_and_return_with_the_day(run):
    run("new A --game adnd class=mage level=3")
    run("do A memorise spell=Sleep level=1")
    run("do A memorise spell=sleep level=1")
    run.refuses("do A memorise spell=Light level=1", "no free slot of level 1")
    run.refuses("do A memorise spell=Fly level=3", "no free slot of level 3")
    run("do A cast spell=SLEEP", left=1)
    run.refuses("do A memorise spell=Light level=1", "no free slot")
    run("do A cast spell=Sleep", left=0)
    run.refuses("do A cast spell=Sleep", "already cast")
    run.refuses("do A cast spell=Web", "give the level")
    run("do A new_day")
    values = run("show A")
    assert left(values, "slots") == [2, 1]
    assert [(row["name"], row["count"], row["cast"]) for row in values["prepared"]] == [
        ("Sleep", 2, 0)
    ]


def test_a_known_spell_brings_its_level(run):
    run("""new A --game d20 class=sorcerer cha=12 'spells=[{"name": "Sleep", "level": 1}]'""")
    run("do A cast spell=Sleep")
    assert left(run("show A"), "slots") == [5, 3]


def test_two_classes_keep_their_slots_apart(run):
    run("new A --game adnd class=cleric/mage")
    run("do A memorise spell=Sleep level=1 caster=MU")
    run("do A cast level=1")
    assert [(row["class"], row["left"]) for row in run("show A")["slots"]] == [
        ("cleric", 0),
        ("mage", 1),
    ]


def test_slots_can_be_typed_over_or_be_ones_own(run):
    run("""new A --game adnd class=mage 'slots=[{"name": "Mage 1", "max": 4}, "Ring 2"]'""")
    run("do A cast level=2", left=0)
    run("do A level_up hp=1")
    assert left(run("show A"), "slots") == [4, 0]


@pytest.mark.parametrize(
    ("game", "action", "refilled"),
    [
        ("adnd", "new_day", {"day", "rest", "fight"}),
        ("gamebook", "new_day", {"day", "rest", "fight"}),
        ("legendary", "refill", {"session"}),
        ("d20", "refill when=fight", {"fight"}),
        ("argosa", "new_day", {"day", "fight"}),
        ("argosa", "end_combat", {"fight"}),
        ("argosa", "short_rest", {"rest", "fight"}),
        ("argosa", "long_rest", {"day", "rest", "fight"}),
    ],
)
def test_counters_refill_in_their_time(run, game, action, refilled):
    times = ("day", "rest", "fight", "session", "never")
    counters = ", ".join(f'{{"name": "{t}", "max": 2, "left": 0, "refill": "{t}"}}' for t in times)
    run(f"new A --game {game} 'counters=[{counters}]'")
    run(f"do A {action}")
    assert {row["name"] for row in run("show A")["counters"] if row["left"]} == refilled


def test_counters_and_features_are_used_by_name(run):
    run("""new A --game d20 'features=[{"name": "Smite", "uses_max": 2}]'""")
    run("do A counter name=Arrows max=20 refill=never")
    run("do A use name=arrows amount=3", left=17)
    run.refuses("do A use name=Arrows amount=18", "17 of 20 left")
    run.refuses("do A use name=Arows", "Did you mean Arrows?")
    run("do A use name=smite", left=1)
    run("do A new_day")
    values = run("show A")
    assert (values["features"][0]["uses"], left(values, "counters")) == (2, [17])


def test_argosas_rests_return_abilities_attributes_and_spells(run):
    features = '[{"name": "Tricks", "uses": 0, "uses_max": 3}]'
    run(f"new A --game argosa will=12 str=8 str_max=11 spells_cast=2 'features={features}'")
    run("do A short_rest --rolled 6,7")
    assert run("show A", str=9, spells_cast=2)["features"][0]["uses"] == 1
    run("do A long_rest")
    assert run("show A", str=11, spells_cast=0)["features"][0]["uses"] == 3


@pytest.mark.parametrize(
    ("game", "hp", "bed", "healed"),
    [
        ("adnd", 1, False, 3),
        ("adnd", 1, True, 7),
        ("adnd", 0, True, 0),
        ("d20", 0, False, 8),
        ("d20", -1, True, -1),
        ("feyworld", 1, True, 17),
        ("feyworld", 29, True, 30),
        ("feyworld", 33, True, 33),
        ("argosa", 1, False, 3),
        ("argosa", 1, True, 5),
        ("argosa", 0, True, 0),
        ("legendary", 1, True, 1),
    ],
)
def test_two_days_heal(make, act, game, hp, bed, healed):
    hero = make(game, level=4, hp=hp, hp_max=30)
    assert act(hero, "new_day", days=2, bed_rest=bed).hero.hp == healed
    assert act(hero, "new_day", rules={"natural_healing": False}).hero.hp == hp


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("3", "3 gp"),
        ("3gp5sp", "3 gp 5 sp"),
        ("3gp 5sp", "3 gp 5 sp"),
        ("1,200 GP, 4 silver and 2 copper pieces", "1,200 gp 4 sp 2 cp"),
        ("2.5 gp", "2 gp 5 sp"),
        ("2 coppers + 1 pp", "1 pp 2 cp"),
        ("5 s", "5 sp"),
        ("3 gp 5", None),
        ("-3", None),
        ("0.5 cp", None),
        ("3 gems", None),
        ("", None),
    ],
)
def test_coins_as_people_write_them(typed, read):
    if read:
        assert AMOUNT.parse(typed) == AMOUNT.parse(read) == read
    else:
        with pytest.raises(Refused, match="such as 3 gp 5 sp"):
            AMOUNT.parse(typed)


def test_change_is_at_the_games_own_rate(run):
    run("new A --game adnd pp=1 cp=3")
    run("do A pay 'amount=1 gp 5 cp'")
    run("show A", pp=0, gp=3, sp=9, cp=8)
    run("new B --game d20 pp=1")
    run("do B pay amount=7")
    run("show B", gp=3)
    run.refuses("do B pay 'amount=31 sp'", "B has only 3 gp")


def test_a_gamebook_has_only_gold_and_a_legend_no_coins(run):
    run("new A --game gamebook gold=2")
    run("do A earn amount=5")
    run("do A pay 'amount=3 gold pieces'")
    run("show A", gold=4)
    run.refuses("do A earn 'amount=5 sp'", "counts only gp")
    run("new B --game legendary")
    run.refuses("do B earn amount=5", "no action")


PURSES = st.fixed_dictionaries(dict.fromkeys(COINS, st.integers(0, 30)))


@given(PURSES, PURSES)
def test_paying_costs_exactly_the_price(purse, price):
    def worth(coins):
        return sum(RATES[coin] * count for coin, count in coins.items())

    deal = paid(purse, price, RATES)
    assert (deal is None) == (worth(purse) < worth(price))
    if deal:
        assert deal[0] <= Counter(purse)
        assert worth(deal[0]) - worth(deal[1]) == worth(price)


def test_an_action_is_on_offer_while_any_input_would_do(desk, add_character):
    hero = add_character("A", "adnd", sp=3, counters=["Rage"], **{"class": "mage 3"})
    for _ in range(2):
        desk.perform(desk.attempt([(hero, ActionRequest("cast", {"level": 1}))]))
    keys = ("cast", "memorise", "use", "pay")
    assert [desk.why_not(desk.find("A"), ActionRequest(key)) for key in keys] == [""] * 4
    assert all(desk.why_not(add_character(key, "adnd"), ActionRequest(key)) for key in keys)


def test_an_earlier_spell_use_or_level_can_be_taken_back(run):
    run("""new A --game adnd class=cleric level=3 'counters=[{"name": "Bolts", "max": 9}]'""")
    for action in ("cast level=1", "use name=Bolts") * 2:
        run(f"do A {action}")
    run("do A level_up --rolled 5")
    for place in (2, 3, 6):
        run(f"revert A {place}")
    values = run("show A", level=3, thac0=20, hp=18)
    assert (left(values, "slots"), left(values, "counters")) == ([1, 1], [8])
