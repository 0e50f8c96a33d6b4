"""Every class at every level, against the figures as the books print them."""

from itertools import accumulate

import pytest

from luckdesk.games import GAMES
from luckdesk.games.adnd.classes import warrior_saves
from luckdesk.games.argosa.classes import critical_from

LEVELS = range(1, 21)
ADND_SLOTS = {
    "mage": "1 2 21 32 421 422 4321 4332 43321 44322 44433 444441 555442 5554421 5555521 "
    "55555321 55555332 555553321 555553331 555554332",
    "cleric": "1 2 21 32 331 332 3321 3332 44321 44332 544321 655322 666422 6665321 6666421 "
    "7776431 7777532 8888642 9988642 9998752",
    "bard": "- 1 2 21 31 32 321 331 332 3321 3331 3332 33321 33331 33332 433321 443331 "
    "444332 444432 444443",
    "paladin": "- - - - - - - - 1 2 21 22 221 321 3211 3321 3331 3331 3332 3333",
    "ranger": "- - - - - - - 1 2 21 22 221 321 322 332 333 333 333 333 333",
}
D20_SLOTS = {
    "wizard": "31 42 421 432 4321 4332 44321 44332 444321 444332 4444321 4444332 44444321 "
    "44444332 444444321 444444332 4444444321 4444444332 4444444433 4444444444",
    "sorcerer": "53 64 65 663 664 6653 6664 66653 66664 666653 666664 6666653 6666664 66666653 "
    "66666664 666666653 666666664 6666666653 6666666664 6666666666",
    "druid": "31 42 421 532 5321 5332 64321 64332 644321 644332 6544321 6544332 65544321 "
    "65544332 655544321 655544332 6555544321 6555544332 6555554433 6555554444",
    "bard": "2 30 31 320 331 332 3320 3331 3332 33320 33331 33332 333320 433331 443332 "
    "4443320 4444331 4444432 4444443 4444444",
    "paladin": "- - - 0 0 1 1 10 10 11 110 111 111 2110 2111 2211 2221 3221 3332 3333",
}
SAVES = {
    "warrior": {
        1: "14 16 15 17 17",
        3: "13 15 14 16 16",
        5: "11 13 12 13 14",
        7: "10 12 11 12 13",
        9: "8 10 9 9 11",
        11: "7 9 8 8 10",
        13: "5 7 6 5 8",
        15: "4 6 5 4 7",
        17: "3 5 4 4 6",
    },
    "priest": {
        1: "10 14 13 16 15",
        4: "9 13 12 15 14",
        7: "7 11 10 13 12",
        10: "6 10 9 12 11",
        13: "5 9 8 11 10",
        16: "4 8 7 10 9",
        19: "2 6 5 8 7",
    },
    "rogue": {
        1: "13 14 12 16 15",
        5: "12 12 11 15 13",
        9: "11 10 10 14 11",
        13: "10 8 9 13 9",
        17: "9 6 8 12 7",
    },
    "wizard": {1: "14 11 13 15 12", 6: "13 9 11 13 10", 11: "11 7 9 11 8", 16: "10 5 7 9 6"},
}
THAC0 = {
    "warrior": "20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1",
    "priest": "20 20 20 18 18 18 16 16 16 14 14 14 12 12 12 10 10 10 8 8",
    "rogue": "20 20 19 19 18 18 17 17 16 16 15 15 14 14 13 13 12 12 11 11",
    "wizard": "20 20 20 19 19 19 18 18 18 17 17 17 16 16 16 15 15 15 14 14",
}
HIT_POINTS = {  # What each level gives, at the average.
    "warrior": [10, *[6] * 8, *[3] * 11],
    "priest": [8, *[5] * 8, *[2] * 11],
    "rogue": [6, *[4] * 9, *[2] * 10],
    "wizard": [4, *[3] * 9, *[1] * 10],
}
ADND = {  # The group, and XP in thousands until it rises evenly.
    "fighter": ("warrior", "0 2 4 8 16 32 64 125 250 500"),
    "paladin": ("warrior", "0 2.25 4.5 9 18 36 75 150 300 600"),
    "ranger": ("warrior", "0 2.25 4.5 9 18 36 75 150 300 600"),
    "mage": ("wizard", "0 2.5 5 10 20 40 60 90 135 250 375 750"),
    "illusionist": ("wizard", "0 2.5 5 10 20 40 60 90 135 250 375 750"),
    "cleric": ("priest", "0 1.5 3 6 13 27.5 55 110 225 450"),
    "druid": ("priest", "0 2 4 7.5 12.5 20 35 60 90 125 200 300 750 1500 3000 3500 4000"),
    "thief": ("rogue", "0 1.25 2.5 5 10 20 40 70 110 160 220 440"),
    "bard": ("rogue", "0 1.25 2.5 5 10 20 40 70 110 160 220 440"),
}
GOOD, POOR = (
    "2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12",
    "0 0 1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6",
)
FULL = " ".join(map(str, LEVELS))
MIDDLING = "0 1 2 3 3 4 5 6 6 7 8 9 9 10 11 12 12 13 14 15"
SLOW = "0 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10"
D20 = {  # The hit die, base attack and three saves.
    "barbarian": (12, FULL, GOOD, POOR, POOR),
    "bard": (6, MIDDLING, POOR, GOOD, GOOD),
    "cleric": (8, MIDDLING, GOOD, POOR, GOOD),
    "druid": (8, MIDDLING, GOOD, POOR, GOOD),
    "fighter": (10, FULL, GOOD, POOR, POOR),
    "monk": (8, MIDDLING, GOOD, GOOD, GOOD),
    "paladin": (10, FULL, GOOD, POOR, POOR),
    "ranger": (8, FULL, GOOD, GOOD, POOR),
    "rogue": (6, MIDDLING, POOR, GOOD, POOR),
    "sorcerer": (4, SLOW, POOR, POOR, GOOD),
    "wizard": (4, SLOW, POOR, POOR, GOOD),
}
ARGOSA = {  # Hit points a level, the attack bonus, and the last digit of the lowest critical.
    "artificer": (1, "012234556", "000000000"),
    "barbarian": (2, "123456789", "000099999"),
    "bard": (2, "012234556", "000099999"),
    "cultist": (2, "012234556", "000000999"),
    "fighter": (3, "123456789", "999999888"),
    "magic user": (1, "012234556", "000000000"),
    "monk": (2, "012234556", "000000000"),
    "ranger": (2, "112234556", "000000000"),
    "rogue": (2, "012234556", "000000000"),
}


def numbers(text):
    return [int(word) for word in text.split()]


@pytest.fixture
def sheet(make):
    def values(game, vocation, level=1, **others):
        hero = make(game, luck=10, level=level, **{"class": vocation}, **others)
        return GAMES[game].plain_values(hero, {})

    return values


def slots(values):
    return {slot["level"]: slot["max"] for slot in values["slots"]}


@pytest.mark.parametrize("vocation", ADND)
def test_adnd(sheet, vocation):
    group, thousands = ADND[vocation]
    xp = [int(float(word) * 1000) for word in thousands.split()]
    while len(xp) < 21:
        xp.append(2 * xp[-1] - xp[-2])
    like = {"illusionist": "mage", "druid": "cleric"}.get(vocation, vocation)
    for level, hp in zip(LEVELS, accumulate(HIT_POINTS[group]), strict=True):
        values = sheet("adnd", vocation, level, int=18, wis=12)
        assert values["thac0"] == numbers(THAC0[group])[level - 1]
        assert (values["xp"], values["xp_next"], values["hp"]) == (xp[level - 1], xp[level], hp)
        row = SAVES[group][max(first for first in SAVES[group] if first <= level)]
        targets = [target - 2 * (vocation == "paladin") for target in numbers(row)]
        assert [save["target"] for save in values["saves"]] == targets
        rate = "1" if group != "warrior" or level < 7 else "3/2" if level < 13 else "2"
        assert values["attacks_per_round"] == rate
        digits = ADND_SLOTS[like].split()[level - 1].strip("-") if like in ADND_SLOTS else ""
        held = digits[:5] if group == "priest" else digits
        school = vocation == "illusionist"
        assert slots(values) == {n: int(digit) + school for n, digit in enumerate(held, 1)}


@pytest.mark.parametrize(
    ("vocation", "scores", "expected"),
    [
        ("cleric 1", {"wis": 18}, "3"),
        ("cleric 14", {"wis": 13}, "76653"),
        ("cleric 14", {"wis": 17}, "887532"),
        ("druid 14", {"wis": 18}, "8876321"),
        ("cleric 14", {"wis": 25}, [10, 9, 9, 8, 6, 5, 2]),
        ("paladin 9", {"wis": 18}, "1"),
        ("mage 18", {"int": 9}, "5555"),
        ("mage 18", {"int": 15}, "5555533"),
        ("mage 18", {"int": 8}, ""),
    ],
)
def test_adnd_slots_by_ability(make, vocation, scores, expected):
    hero = make("adnd", **{"class": vocation}, **scores)
    assert list(slots(GAMES["adnd"].plain_values(hero, {})).values()) == list(map(int, expected))


@pytest.mark.parametrize(
    ("con", "bonus"), [(3, 0), (4, 1), (6, 1), (7, 2), (11, 3), (14, 4), (18, 5)]
)
def test_adnd_small_folk_save_by_constitution(sheet, con, bonus):
    for race, poison in (("Hill dwarf", bonus), ("halfling", bonus), ("gnome", 0)):
        values = sheet("adnd", "fighter", race=race, con=con)
        expected = [14 - poison, 16 - bonus, 15, 17, 17 - bonus]
        assert ([save["target"] for save in values["saves"]], values["movement"]) == (expected, 6)


def test_monsters_save_as_warriors():
    assert (warrior_saves(0), warrior_saves(30)) == ((16, 18, 17, 20, 19), (3, 5, 4, 4, 6))


@pytest.mark.parametrize("game", ["d20", "feyworld"])
@pytest.mark.parametrize("vocation", D20)
def test_d20(sheet, game, vocation):
    die, *columns = D20[vocation]
    for level in LEVELS:
        values = sheet(game, vocation, level)
        figures = [values["base_attack"], *(save["bonus"] for save in values["saves"])]
        assert figures == [numbers(column)[level - 1] for column in columns]
        assert values["hp"] == die + (level - 1) * (die // 2 + 1)


@pytest.mark.parametrize("vocation", D20)
def test_d20_slots(sheet, vocation):
    like = {"cleric": "druid", "ranger": "paladin"}.get(vocation, vocation)
    bonus = [0, 2, 1, 1, 1, 1, 0, 0, 0, 0]  # For a score of 20.
    for level in LEVELS:
        digits = D20_SLOTS[like].split()[level - 1].strip("-") if like in D20_SLOTS else ""
        expected = {
            n: int(digit) + bonus[n] + (vocation == "cleric" and n > 0)
            for n, digit in enumerate(digits, int(like == "paladin"))
        }
        values = sheet("d20", vocation, level, int=20, wis=20, cha=20)
        assert slots(values) == {n: most for n, most in expected.items() if most}


def test_a_d20_spell_needs_its_score(sheet):
    assert slots(sheet("d20", "wizard", 9, int=12)) == {0: 4, 1: 5, 2: 4}
    assert slots(sheet("d20", "paladin", 4, wis=11)) == {}
    assert slots(sheet("d20", "sorcerer", 4, int=18, cha=9)) == {}


@pytest.mark.parametrize("vocation", ARGOSA)
def test_argosa(make, vocation):
    each, attack, critical = ARGOSA[vocation]
    for level in range(1, 10):
        hero = make("argosa", level=level, con=13, **{"class": vocation})
        values = GAMES["argosa"].plain_values(hero, {})
        assert (values["hp"], values["attack_bonus"]) == (13 + each * level, int(attack[level - 1]))
        assert values["ac"] == (10 if level < 4 else 11 if level < 8 else 12)
        assert critical_from(hero) == {"0": 20, "9": 19, "8": 18}[critical[level - 1]]
        shoots = vocation == "ranger" and level >= 7
        assert critical_from(hero, ranged=True) == (19 if shoots else critical_from(hero))


@pytest.mark.parametrize("game", ["adnd", "d20", "feyworld", "argosa"])
def test_every_class_on_offer_has_a_table(game):
    rules = GAMES[game].class_rules
    assert all(rules.classes.find(name) == name for name in GAMES[game].creation.classes)


@pytest.mark.parametrize("game", ["d20", "adnd", "argosa"])
def test_every_game_has_dice_for_every_weapon_of_the_short_list(make, game):
    hero = make(game, attacks=[row.name for row in GAMES["adnd"].lists["attacks"].offers])
    damage = {row.name: row.cells(hero)["damage"] for row in hero.state.attacks}
    assert all(damage.values())
    assert damage["Shortbow"] == "1d6"
