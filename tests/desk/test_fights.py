"""Foes, turns, and a fight in the record."""

import json
import random
from fractions import Fraction

import msgspec
import pytest

from luckdesk.core.errors import Refused
from luckdesk.core.fight import HitDice
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk import Desk, bestiary, blows, fights, foes, reading
from luckdesk.desk.story_requests import attempt_for
from luckdesk.games import GAMES
from luckdesk.games.common.foes import foes_of
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.store.format import codec
from luckdesk.views.entry import entry_views


def names(reply):
    return [foe["name"] for foe in reply["foes"]]


@pytest.mark.parametrize(
    ("hd", "thac0", "xp", "breath", "hp"),
    [
        ("1/2", 20, 7, 20, 2),
        ("1-1", 20, 15, 20, 1),
        ("1", 19, 15, 17, 2),
        ("2+2", 19, 65, 16, 4),
        ("2+3", 17, 65, 16, 5),
    ],
)
def test_an_adnd_foe_follows_from_its_hit_dice(run, hd, thac0, xp, breath, hp):
    run("new A --game adnd")
    (foe,) = run(f"foe F hd={hd} --rolled 2")["foes"]
    assert (foe["thac0"], foe["xp"], foe["hp"], foe["ac"]) == (thac0, xp, hp, 10)
    run(f"do F save save=breath --rolled {breath - 1}", verdict="failure")
    run(f"do F save save=breath --rolled {breath}", verdict="success")


def test_great_foes_follow_the_ends_of_the_tables():
    adnd, argosa = GAMES["adnd"].fighting.typical, GAMES["argosa"].fighting.typical
    assert adnd(HitDice(Fraction(10), 2)) == {"thac0": 11, "xp": 1400}
    assert adnd(HitDice(Fraction(14))) == {"thac0": 7, "xp": 4000}
    assert argosa(HitDice(Fraction(8))) == {"bonus": 8, "ac": 14, "damage": "2d8", "luck": 9}
    assert argosa(HitDice(Fraction(20))) == {"bonus": 12, "ac": 20, "damage": "3d12", "luck": 16}


def test_names_count_on_and_stay_apart_from_characters(run):
    run("new Ann --game adnd")
    assert names(run("foe Orc hp=3")) == ["Orc"]
    assert names(run("foe Orc hp=3 count=2")) == ["Orc 2", "Orc 3"]
    assert names(run("foe Ann hp=3")) == ["Ann 2"]
    run.refuses("new orc --game d20", "already has")
    run.refuses("set Orc name=Ann", "already has")
    run.refuses("foe all", "cannot be")
    run.refuses("foe X luck=3", "no value called")
    run.refuses("foe X hd=0", "Hit Dice")


def test_five_hundred_foes_are_the_most(run):
    run.refuses("foe Rat count=999999", "at most 500")
    assert len(run("foe Rat count=500 hp=2")["foes"]) == 500
    run.refuses("foe Bat", "at most 500")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_shipped_foe_can_be_added_and_can_strike(desk, add_character, game):
    add_character("A", game.id, hp=9_999)
    lines = bestiary.shipped(game)
    assert len(lines) >= (30 if game.fighting.uses_armour_class else 8)
    with desk.step() as draft:
        for line in (*lines, foes.fit_for(draft, desk.chance)):
            foes.add(draft, line, DiceSource(desk.chance))
    done = desk.perform(blows.all_foes(desk))
    assert len(done.outcomes) == sum(len(foe.attacks) for foe in desk.party.fight.foes)
    assert desk.find("A").hp == 9_999 - sum(each.result.gives["damage"] for each in done.outcomes)


def test_the_bestiary_is_shared_by_parties_and_undone(run):
    run("new A --game adnd")
    run("foe Grue count=2 hd=3 ac=2 damage=d4/d4 notes=dark")
    run("foe 'Grue 2' --keep")
    run("new B --game d20 --party Other")
    (grue,) = run("foe grue xp=5 --rolled 20")["foes"]
    kept = {"name": "Grue", "game": "adnd", "hp": 20, "ac": 2, "xp": 5, "notes": "dark"}
    assert kept.items() <= grue.items()
    run("foe Grue --forget")
    assert "Grue" not in [foe["name"] for foe in run("foe")["bestiary"]]
    run("undo")
    assert run("foe")["bestiary"][0]["name"] == "Grue"


def test_a_broken_bestiary_is_named_and_left_alone(run, data_dir):
    run("foe Grue hp=3")
    (data_dir / "bestiary.json").write_text("[{")
    run.refuses("foe Grue --keep", "bestiary.json cannot be read")


def test_d20_initiative_is_rolled_once_high_first_and_skips_the_dead(run):
    run("new A --game d20 dex=14")
    run("new B --game d20")
    run("new C --game d20 present=no")
    run("foe Orc count=2 hp=1")
    run.refuses("fight next", "not started")
    run("fight start --rolled 10,5,12", order=["A", "Orc 1", "Orc 2", "B"], turn="A")
    run("do 'Orc 1' damage amount=9")
    run("foe Bat hp=1")
    assert [run("fight next")["turn"] for _ in range(4)] == ["Orc 2", "B", "Bat", "A"]
    run("fight --initiative B=13", round=2, order=["B", "A", "Orc 1", "Orc 2", "Bat"])


def test_argosa_goes_by_sides_and_offers_death_saves_at_the_end(run):
    run("new A --game argosa dex=16 int=16")
    run("new B --game argosa dex=4 int=4 hp=3 exploit_barred=yes")
    run("foe Skorn hp=4 xp=2")
    run("fight start --rolled 16", order=["A", "B", "Skorn"])
    run("fight next")
    run("fight next")
    run("fight next --rolled 5", round=2, order=["Skorn", "A", "B"])
    run("do Skorn strike target=B --rolled 18,8")
    run("do A condition name=Inspired rounds=9")
    run("do A condition name=Cursed")
    run("set Skorn hp=0")
    run("fight end", xp=2, dying=["B"], foes=[], round=0)
    assert [each["name"] for each in run("show A")["conditions"]] == ["Cursed"]
    run("show B", exploit_barred=False)


def test_adnd_points_help_initiative_which_a_house_rule_rolls_once(run):
    run("new A --game adnd luck=16")
    run("foe Orc hp=4")
    run("rules initiative=once")
    run("fight start A=2 --rolled 6,5", turn="A")
    run("show A", luck_points=3)
    run("fight next")
    run.refuses("fight next --rolled 1", "too many")
    run.refuses("fight next A=1", "No initiative is rolled")
    run("fight next", round=2, turn="A")


def test_morale_is_due_at_a_quarter_and_at_half_and_those_who_flee_do_not_act(run, desk):
    run("new A --game adnd")
    run("foe Orc count=4 hp=1 morale=11")
    run("fight", morale=[])
    run("set 'Orc 1' hp=0")
    run("fight", morale=["Orc 2"])
    run("do Orc morale --rolled 11", verdict="success")
    run("fight", morale=[])
    run("set 'Orc 2' hp=0")
    run("fight", morale=["Orc 3"])
    run("do foes morale --rolled 12")
    desk.refresh()
    with pytest.raises(Refused, match="No foe is able"):
        blows.all_foes(desk)


def test_argosas_morale_waits_for_the_end_of_the_round(run):
    run("new A --game argosa")
    run("foe Skorn count=2 hp=1")
    run("fight start --rolled 1")
    run("set 'Skorn 1' hp=0")
    run("fight next", morale=[])
    run("fight next", round=2, morale=["Skorn 2"])


def test_all_foes_spread_their_attacks_and_turn_from_the_fallen(run):
    run("new A --game adnd luck=3 hp=3")
    run("new B --game adnd luck=3 hp=30")
    run("foe Ghoul count=2 hp=9 damage=d4/d4")
    run("foe Lurker hp=9 hidden=yes")
    lines = run("fight act --rolled 20,4,20,1,20,2,1")["lines"]
    blows = ["Ghoul 1 → A", "Ghoul 1 → B", "Ghoul 2 → B", "Ghoul 2 → B"]
    assert [line.partition(" · ")[0] for line in lines] == blows
    assert [hero["hp"] for hero in run("list")["characters"]] == [-1, 27]


def test_a_solo_round_is_one_step_in_which_the_fallen_do_not_answer(run, desk):
    run("new A --game adnd thac0=10 ac=10 hp=9")
    run("foe Orc count=2 hp=2 damage=d4/d4")
    run("do A condition name=Blessed rounds=1")
    desk.refresh()
    before = desk.scene
    request = ActionRequest("strike", {"target": "", "dice": "d6"})
    with desk.step() as draft:
        attempt = attempt_for(draft, draft.find("A"), request)
        done = blows.finish_round(draft, attempt, DiceSource(None, [9, 4, 15, 3, 15, 2]))
    assert [each.turn.hero.name for each in done.outcomes] == ["A", "Orc 2", "Orc 2"]
    assert (desk.find("A").hp, desk.find("A").conditions) == (4, ())
    desk.undo()
    assert desk.scene == before


def test_a_blow_is_one_entry_that_can_be_corrected_taken_back_and_rewound_to(run, desk):
    run("new A --game adnd thac0=10 ac=10 hp=20")
    run("foe Orc hp=9")
    run("do A strike target=Orc dice=d6 --rolled 9,4")
    run("do Orc strike target=A --rolled 15,3")
    desk.refresh()
    assert [(shown.title, shown.entry.mood, shown.changes) for shown in entry_views(desk)][:2] == [
        ("Orc → A", "bad", ["Hit points 20 → 17"]),
        ("A → Orc", "good", ["Orc: 9 → 5"]),
    ]
    run("correct A 3 bonus=1 --rolled 14,6", damage=6, total=15)
    run("show A", hp=14)
    run("do Orc heal amount=3")
    run("revert A 2")
    run("show Orc", hp=9)
    run("rewind A 2")
    run("show Orc", hp=5)
    run("show A", hp=20)


def test_a_hazard_is_corrected_with_everyones_own_dice(run):
    run("new A --game d20 hp=20")
    run("foe Orc count=2 hp=20")
    run("do foes hazard amount=2d6 save=will --with A --rolled 8,15,2,3")
    each = run("correct A 2 on_save=none dc=3")["each"]
    assert [own["damage"] for own in each.values()] == [4, 8, 0]


def test_each_line_of_a_hazard_names_its_foe_once(run):
    run("new A --game d20")
    run("foe Orc count=2 hp=20")
    assert "Orc 2: 20 → 16" in run("do foes hazard amount=4 save=will --rolled 1,1")["lines"]


def for_players(folder):
    view = reading.for_players(Desk(DataFolder(folder)))
    entries = [msgspec.to_builtins(shown.entry) for shown in entry_views(view)]
    files = [codec.encode(reading.file_for_players(view, hero.id)) for hero in view.characters]
    rows = [(r.who, r.initiative, r.ac) for r in fights.state(view).rows]
    return json.dumps([entries, msgspec.to_builtins([view.party, rows])]) + str(files)


def test_players_get_no_figure_of_a_foe_and_no_hidden_one(run, data_dir):
    run("new A --game d20 hp=50 ac=10")
    run("new Vex --game d20 kind=npc hp=7771 ac=777")
    run("foe Ogre hp=7772 ac=-77 bonus=777 xp=7773 damage=d4 notes=7774")
    run("foe Lurker hp=7775 hidden=yes damage=d4")
    run("fight start --against Vex")
    run("do A strike target=Ogre dice=d4 --rolled 9,2")
    run("do A strike target=Vex dice=d4 --rolled 20,1,2")
    run("do Ogre strike target=A --rolled 9,2")
    run("do Lurker strike target=A --rolled 19,2")
    run("do foes hazard amount=4 save=will")
    run("do Ogre condition name=Lurker")
    run("set Ogre hp=7776 name=Brute")
    run("revert A 2")
    run("revert A 5")
    lines = ("fight", "list", "journal A", "show Brute", "show Vex")
    outputs = [run.raw(f"{line} --players {form}")[1] for line in lines for form in ("", "--json")]
    assert all(outputs)
    for output in (*outputs, for_players(data_dir)):
        assert not any(leak in output for leak in (" 777", "7,77", "−77", "-77,", "Lurker"))
    assert run("fight --players")["foes"] == [
        {"name": "Brute", "game": "d20", "health": "unhurt"},
        {"name": "Vex", "game": "d20", "health": "hurt"},
    ]
    run.refuses("show Lurker --players", "nobody called")


@pytest.mark.parametrize("secret", [2, 8])
def test_a_wound_is_played_again_on_what_the_players_know(run, secret):
    run("new A --game argosa hp=10 ac=10")
    run("foe Skorn hp=9 damage=4")
    run(f"do A damage amount={secret} --secret")
    run(f"do Skorn damage amount={secret} --secret")
    run("do Skorn strike target=A --rolled 15")
    run("show A --players", hp=6)
    run("do Skorn hazard amount=d4 save=con --with A --rolled 1,1,20")
    run("show A --players", hp=5)
    assert run("fight --players")["foes"][0]["health"] == "unhurt"


def test_a_foe_that_leaves_passes_the_turn_and_a_row_can_be_moved(run, desk):
    run("new A --game legendary")
    run("foe Thug count=2 hp=3")
    run("fight start")
    run("fight next", turn="Thug 1")
    run("foe 'Thug 1' --remove", turn="Thug 2")
    with desk.step() as draft:
        fights.move(draft, draft.find("A").id, 1)
    run("fight next", order=["Thug 2", "A"], turn="A", round=1)


def test_an_encounter_fits_the_party(desk, add_character):
    add_character("A", "adnd")
    for seed in range(20):
        line = foes.fit_for(desk, random.Random(seed))
        assert line.count == 1
        assert foes_of(GAMES["adnd"]).planned(line.values)[1].highest <= 9
