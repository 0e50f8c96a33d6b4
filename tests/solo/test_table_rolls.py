import random
from collections import Counter

import pytest

from luckdesk.core.errors import Refused
from luckdesk.solo.tables.reader import read_tables
from luckdesk.solo.tables.rolling import roll_on
from luckdesk.solo.tables.table import Die


def roll(text, *rolled):
    tables = read_tables(text)
    find = {table.title: table for table in tables}.get
    return roll_on(tables[0], find, random.Random(1), map(str, rolled))


@pytest.mark.parametrize(
    ("entry", "rolled", "text"),
    [
        ("2d4 wolves", [5], "5 wolves"),
        ("A d6+1 day march, then 1D4 - 1 more", [2, 3], "A 3 day march, then 2 more"),
        ("1d6+1d8 arrows", [2, 8], "10 arrows"),
        ("2d6x100gp and 3d6 × 1,000 cp", [7, 4], "700gp and 4,000 cp"),
        ("2W6 Ratten, 1d6! bats, 4d6r1 eels", [7, 8, 20], "7 Ratten, 8 bats, 20 eels"),
        ("(2d6+3)x10 gp or 10x1d4 sp", [7, 2], "100 gp or 20 sp"),
        ("Wolves (2d4) and bandits: 1d6", [5, 2], "Wolves (5) and bandits: 2"),
        ("1d4 men with nets (d4), 2d4 daggers", [3, 4], "3 men with nets (d4), 4 daggers"),
        ("A sword, 3d6 gp and 2d4 fire beetles", [9, 3], "A sword, 9 gp and 3 fire beetles"),
        (
            "1d4 darts deal damage; stunned (1d6 turns)",
            [2, 3],
            "2 darts deal damage; stunned (3 turns)",
        ),
        ("[[2d6]] rats", [12], "12 rats"),
        ("A 3D map, a droid R2D2 and 2d0 ghosts", [], "A 3D map, a droid R2D2 and 2d0 ghosts"),
        ("[dice] things for 9999d6 days", [], "[dice] things for 9999d6 days"),
    ],
)
def test_dice_in_an_entry_are_rolled(entry, rolled, text):
    result = roll(f"1. {entry}\n2. Nothing", 1, *rolled)
    assert (result.text, result.row.text) == (text, entry)


@pytest.mark.parametrize(
    "entry",
    [
        "Chakram (d6)",
        "Glaive (d10, bulky)",
        "Two axes (1d6)",
        "Longsword +1 (1d8+1)",
        "Dagger 1d4",
        "Staff (1d6/1d8)",
        "Sling (d4 blast)",
        "A spear, 1d8 damage",
        "A wand: 3d6 fire damage",
        "A pit, 2d6 points of damage",
        "Maul, 2d6 bludgeoning",
        "Ogre (HD 4d8, Dmg: 1d10)",
        "A potion that heals 2d4+2",
        "Burns for 1d6 per round",
        "Roll a d8 for the direction",
        "2d6+3x10 coins",
    ],
)
def test_dice_that_count_nothing_stay(entry):
    assert roll(f"1. {entry}\n2. Nothing", 1).text == entry


def test_an_entry_rolls_on_other_tables_in_order():
    result = roll(
        "# Road\n1. [[Folk]] with 1d4 [[Nowhere]]\n2. Mud\n# Folk\n1. Monks\n2. Elves", 1, 2, 3
    )
    assert result.text == "Elves with 3 Nowhere"
    assert result.working == (
        "d2, rolled 1",
        "Folk: d2, rolled 2",
        "d4 = 3",
        "There is no table called “Nowhere”",
    )


def chain(length, calls=1):
    links = (f"# T{n}\n1-2: {f'[[T{n + 1}]]' * calls}" for n in range(length))
    return "\n".join([*links, f"# T{length}\n1-2: The end"])


def test_tables_go_twenty_deep_and_no_further():
    assert roll(chain(20)).text == "The end"
    with pytest.raises(Refused, match="at most 20 deep"):
        roll(chain(21))


def test_a_table_may_roll_on_itself_so_long_as_it_stops():
    assert roll("# Loot\n1. Gold\n2. [[Loot]] and [[loot]]", 2, 1, 1).text == "Gold and Gold"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("# Loop\n1-6: [[Loop]]", "“Loop” keeps rolling on itself"),
        ("# A\n1-2: [[B]]\n# B\n1-2: [[A]] [[A]]", "keeps rolling on itself"),
        (chain(19, calls=9), "too many other rolls"),
    ],
    ids=["itself", "each other", "fanning out"],
)
def test_a_roll_without_end_is_stopped(text, problem):
    with pytest.raises(Refused, match=problem):
        roll(text)


@pytest.mark.parametrize(
    ("die", "typed", "face"),
    [
        ("d100", "00", 100),
        ("d100", "07", 7),
        ("d10", "0", 10),
        ("d66", "35", 35),
        ("2d6", "12", 12),
    ],
)
def test_a_real_die_is_read(die, typed, face):
    assert Die.meanings(die)[0].read(typed) == face


@pytest.mark.parametrize(
    ("die", "typed"), [("d100", "0"), ("d20", "0"), ("d66", "17"), ("2d6", "1"), ("d6", "x")]
)
def test_what_a_die_cannot_show_is_refused(die, typed):
    with pytest.raises(Refused, match=f"A roll of {die} is"):
        Die.meanings(die)[0].read(typed)


def test_2d6_is_a_bell_curve_and_d66_is_flat():
    source = random.Random(1)
    bell = Counter(Die.of(2, 6).roll(source) for _ in range(3600))
    flat = Counter(Die.of(2, 6, digits=True).roll(source) for _ in range(3600))
    assert bell[7] > 4 * bell[2] > 0
    assert len(flat) == 36
    assert max(flat.values()) < 2 * min(flat.values())


def test_a_real_roll_may_have_its_modifier_in_it_and_our_own_says_that_it_has_none():
    (table,) = read_tables("Reaction (2d6 + Charisma)\n2-5 Fights\n6-12 Waits\n13-15 Helps")
    find, chance = {}.get, random.Random(1)
    assert roll_on(table, find, chance, ["14"]).text == "Helps"
    assert roll_on(table, find, chance).working[0].startswith("2d6 with no modifier, rolled")
    with pytest.raises(Refused, match="from 2 to 15"):
        roll_on(table, find, chance, ["16"])


def test_a_column_of_a_table_that_has_none_is_refused():
    (table,) = read_tables("Rats\nBats")
    with pytest.raises(Refused, match="no columns to pick"):
        table.column("Marsh")
