"""Luck spent on a roll that is already in the journal."""

import pytest

from luckdesk.core.errors import Refused
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk import spending
from luckdesk.games import GAMES


def labels(run, name="A"):
    return [offer["label"] for offer in run(f"spend {name}")["offers"]]


def test_the_price_is_exact_and_taking_it_is_a_step_of_its_own(run):
    run("new A --game coc luck=55")
    run("do A check value=45 --rolled 52", verdict="failure")
    run("do A note text=Hmm")
    assert labels(run) == ["Spend 7 Luck to succeed"]
    run("spend A 1", verdict="success", total=45)
    run("show A", luck=48)
    assert labels(run) == []
    run("undo")
    run("show A", luck=55)
    run("spend A 1 --points 3", verdict="failure", total=49)


def test_a_success_can_be_improved_by_any_number_until_the_next_roll(run):
    run("new A --game dcc luck=9")
    run("do A check dc=10 --rolled 15")
    run.refuses("spend A 1 --points 10", "from 1 to 9")
    run("spend A 1 --points 4", verdict="success", total=19)
    run("do A check dc=15 --rolled 12")
    run("do A roll dice=d6")
    run.refuses("spend A 1", "Nothing can be spent")


def test_an_ally_pays(run):
    run("new A --game dcc luck=9 class=wizard")
    run("new Hob --game dcc luck=9 class=halfling")
    run("new Wat --game dcc luck=9 class=warrior")
    run("do A check dc=15 --rolled 10")
    assert labels(run) == ["Spend 5 Luck to succeed", "Hob: Spend 3 Luck to succeed"]
    run("spend A 2 --points 1", total=12)
    run("spend A 1", verdict="success", total=15)
    assert [hero["luck"] for hero in run("list")["characters"]] == [6, 8, 9]
    assert run("journal A --players")["entries"][-1]["lines"]
    run(f"revert A {run('journal A')['entries'][-1]['id']}")
    assert [hero["luck"] for hero in run("list")["characters"]] == [9, 9, 9]


def test_a_miss_that_is_turned_does_its_damage_and_earns_nothing(run):
    run("new A --game black_flag luck=3")
    run("foe Orc ac=15 hp=9")
    run("do A strike target=Orc dice=1d8 --rolled 13", verdict="failure")
    run("show A", luck=4)
    assert labels(run) == ["Spend 2 Luck to succeed", "Spend 3 Luck to roll again: 30%"]
    run("spend A 1 --rolled 6", verdict="success", damage=6)
    run("show A", luck=1)
    run("show Orc", hp=3)


def test_the_point_that_a_failure_earns_cannot_turn_it(run):
    run("new A --game black_flag")
    run("do A check dc=15 roll=save --rolled 14")
    assert labels(run) == []


def test_each_of_a_group_spends_alone(run):
    for name in "AB":
        run(f"new {name} --game shadowdark luck=1")
    run("do all check dc=12 --rolled 3,4")
    run("spend B 1 --rolled 15", verdict="success")
    assert labels(run) == ["Spend 1 Luck token to roll again: 45%"]
    run("spend A 1 --rolled 2", verdict="failure", total=2)
    assert [e["total"] for e in run("journal B")["entries"] if e.get("total")] == [4, 15]


def test_a_save_turned_halves_a_hazard_for_that_character_only(run):
    for name in "AB":
        run(f"new {name} --game dcc luck=9 hp=20")
    run("do all hazard amount=2d6 save=reflex dc=12 --rolled 8,10,11")
    run("spend B 1", verdict="success", damage=4)
    assert [hero["hp"] for hero in run("list")["characters"]] == [12, 16]
    run("spend A 1", verdict="success")
    assert [(h["hp"], h["luck"]) for h in run("list")["characters"]] == [(16, 7), (16, 8)]


def test_argosas_reroll(run):
    run("new A --game argosa luck=12 rerolls=2")
    run("do A luck_check --rolled 15", verdict="failure")
    assert labels(run) == ["Spend a Reroll"]
    run("spend A 1 --rolled 9", verdict="success")
    run("show A", luck=11, rerolls=1)
    assert labels(run) == []


def test_a_legend_rolls_again_for_as_long_as_points_last(run):
    run("new A --game legendary luck=3")
    run("do A test value=50 --rolled 60")
    for die, verdict in ((70, "failure"), (40, "success"), (22, "critical")):
        assert len(labels(run)) == 1
        run(f"spend A 1 --rolled {die}", verdict=verdict)
    assert (labels(run), run("show A")["luck"]) == ([], 0)


def test_a_spend_on_a_secret_roll_stays_secret(run):
    run("new A --game dcc luck=9")
    run("do A check dc=15 --rolled 12 --secret")
    run("spend A 1")
    run("show A --players", luck=9)
    run("do A check dc=15 --rolled 14")
    run("spend A 1")
    assert (run("show A")["luck"], run("show A --players")["luck"]) == (5, 8)


def test_correcting_the_roll_gives_the_points_back(run):
    run("new A --game dcc luck=9")
    run("do A check dc=15 --rolled 12")
    run("spend A 1")
    run(f"correct A {run('journal A')['entries'][-1]['id']} dc=12", verdict="success", total=12)
    run("show A", luck=9)


def test_an_offer_that_has_lapsed_is_refused(desk, add_character):
    hero = add_character("A", "dcc", luck=9)
    desk.perform(desk.attempt([(hero, ActionRequest("check", {"dc": 15}))]), tape=[12, False])
    owned = spending.last_roll(desk, hero.id)
    (offer,) = spending.offers(desk, owned)
    spending.take(desk, owned, offer)
    with pytest.raises(Refused, match="no longer"):
        spending.take(desk, owned, offer)
    assert desk.find("A").own["luck"] == 6


def test_a_solo_round_still_ends_and_a_foe_that_falls_does_not_answer(run):
    run("new A --game dcc luck=9 hp=20")
    run("foe Orc ac=15 hp=5")
    run("do A condition name=Blessed rounds=3")
    run("say '/strike orc dice=1d8' --rolled 12,19,4")
    run("show A", hp=16)
    rounds = run("show A")["conditions"][0]["rounds"]
    run("spend A 1 --rolled 8", verdict="success")
    assert run("show A", hp=20, luck=6)["conditions"][0]["rounds"] == rounds == 2


def test_no_offer_would_change_how_somebody_elses_roll_came_out(run):
    run("new A --game dcc luck=9 hp=20")
    run("new B --game troika luck=8 hp=20")
    run("do all hazard amount=8 save=reflex dc=12 --rolled 10,8")
    assert labels(run)
    run("set B luck=2")
    assert labels(run) == []


def add_grit(run, tmp_path, game, spend):
    rule = f'title = "Grit"\nadds_to = "{game}"\n[[pool]]\nname = "Grit"\nstart = 9\n[[spend]]\n'
    (path := tmp_path / "grit.toml").write_text(rule + spend)
    run(f"games --add {path.as_posix()}")


def test_an_additions_price_on_a_strike_is_that_of_its_own_die(run, tmp_path):
    add_grit(run, tmp_path, "d20", "times = 0")
    run("new A --game d20 attacks='[\"Dagger\"]'")
    run("foe Orc ac=12 hp=9")
    run("do A strike target=Orc --rolled 10", verdict="failure")
    assert labels(run) == ["Spend 2 Grit to succeed"]


@pytest.mark.parametrize(("game", "die"), [("d20", 8), ("gamebook", 12), ("adnd", 12)])
def test_an_additions_points_count_on_every_games_luck_check(run, tmp_path, game, die):
    add_grit(run, tmp_path, game, 'times = 0\nrolls = ["luck"]')
    run(f"new A --game {game} luck=10")
    run(f"do A luck_check --rolled {die}", verdict="failure")
    assert labels(run) == ["Spend 2 Grit to succeed"]
    run("spend A 1", verdict="success")
    assert run("journal A")["entries"][-1]["luck"] == "turned"


def test_an_additions_spend_does_not_refund_the_games_own_reroll(run, tmp_path):
    add_grit(run, tmp_path, "legendary", "times = 0")
    run("new A --game legendary luck=1")
    run("do A test value=50 --rolled 40", verdict="success")
    run(f"spend A {labels(run).index('Spend a luck point to roll again') + 1} --rolled 52")
    assert labels(run) == ["Spend 2 Grit to succeed"]
    run("spend A 1", verdict="success")
    run("show A", luck=0, grit=7)


@pytest.mark.parametrize("game", GAMES)
def test_an_additions_points_return_with_a_session_in_every_game(run, tmp_path, game):
    add_grit(run, tmp_path, game, '[[gain]]\non = "session_start"')
    run(f"new A --game {game}")
    run("do A start_session")
    run("show A", grit=10)
