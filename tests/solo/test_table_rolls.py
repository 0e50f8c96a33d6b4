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
        ("1d6+1d8 damage", [2, 8], "10 damage"),
        ("2d6x100gp and 3d6 × 1,000 cp", [7, 4], "700gp and 4,000 cp"),
        ("[[2d6]] rats", [12], "12 rats"),
        ("A 3D map, a droid R2D2 and 2d0 ghosts", [], "A 3D map, a droid R2D2 and 2d0 ghosts"),
        ("[dice] things for 9999d6 days", [], "[dice] things for 9999d6 days"),
    ],
)
def test_dice_in_an_entry_are_rolled(entry, rolled, text):
    result = roll(f"1. {entry}\n2. Nothing", 1, *rolled)
    assert (result.text, result.row.text) == (text, entry)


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
