import codecs
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from luckdesk.core.errors import Refused
from luckdesk.core.text import decode_text
from luckdesk.solo.tables.reader import read_tables, written
from luckdesk.solo.tables.table import MOST_BYTES, MOST_ROWS, BadTable, Die, RandomTable, Row


def read(text, name="", **options):
    (table,) = read_tables(text, name, **options)
    return table


def told(table):
    return f"{table.die}: " + "; ".join(f"{row.span} {row.text}" for row in table.rows)


THREE = "d3: 1 Rats; 2 Bats; 3 Fog"
RANGED = "d6: 1–3 Rats; 4–5 Bats; 6 Fog"


@pytest.mark.parametrize(
    "text",
    [
        "Rats\nBats\nFog",
        "\n\nRats  \r\nBats\r\n\r\nFog\r\n\r\n",
        "Rats\rBats\rFog",
        "Rats\n\nBats\n\nFog\n",
        "- Rats\n- Bats\n- Fog",
        "•\tRats\n•\tBats\n•\tFog",
        "* **Rats**\n* _Bats_\n* [Fog](weather.md)",
        "- [ ] Rats\n- [x] Bats\n- [ ] Fog",
        "In the fen\n- Rats\n- Bats\n- Fog\n\nBy a friend.",
        "In the fen:\nRats\nBats\nFog",
        "In the fen\n\nRats\nBats\nFog",
        "In the fen\n==========\nRats\nBats\nFog",
        "IN THE FEN\nRats\nBats\nFog",
        "# In the fen\nRats\nBats\nFog",
        "d3\nRats\nBats\nFog",
        "In the fen (1d3)\nRats\nBats\nFog",
        "In the fen\nd3\nRats\nBats\nFog",
        "1. Rats\n2. Bats\n3. Fog",
        "1.Rats\n2.Bats\n3.Fog",
        "1) Rats\n2) Bats\n3) Fog",
        "(1) Rats\n(2) Bats\n(3) Fog",
        "1 Rats\n2 Bats\n3 Fog",
        "1 - Rats\n2 - Bats\n3 - Fog",
        "1: Rats\n2: Bats\n3: Fog",
        "#1 Rats\n#2 Bats\n#3 Fog",
        "1.\tRats\n2.\tBats\n3.\tFog",
        "**1.** Rats\n**2.** Bats\n**3.** Fog",
        "1\\. Rats\n2\\. Bats\n3\\. Fog",
        "- 1: Rats\n- 2: Bats\n- 3: Fog",
        "1. Rats\n1. Bats\n1. Fog",
        "3. Fog\n2. Bats\n1. Rats",
        "1\nRats\n2\nBats\n3\nFog",
        "1. Rats 2. Bats 3. Fog",
        "1.\xa0Rats\n2.\xa0Bats\n3.\xa0Fog",
        "```\n1. Rats\n2. Bats\n3. Fog\n```",
        "Roll when the party rests.\n\n1. Rats\n2. Bats\n3. Fog\n\nAdd 1 at night.",
        "| Encounter |\n|---|\n| Rats |\n| Bats |\n| Fog |",
        "d3 | Encounter\n:-:|:--\n1 | Rats\n2 | Bats\n3 | Fog",
        "1 | Rats\n2 | Bats\n3 | Fog",
        "+---+------+\n| 1 | Rats |\n+---+------+\n| 2 | Bats |\n| 3 | Fog  |\n+---+------+",
        "1,Rats\n2,Bats\n3,Fog",
        "Roll\tResult\n1\tRats\n2\tBats\n3\tFog",
    ],
)
def test_three_entries_however_they_are_written(text):
    assert told(read(text)) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rats\n4-5 Bats\n6 Fog",
        "1–3: Rats\n4—5: Bats\n6: Fog",
        "1 - 3 Rats\n4 - 5 Bats\n6 Fog",
        "1 to 3. Rats\n4 or 5. Bats\n6. Fog",
        "1,2,3: Rats\n4, 5: Bats\n6: Fog",
        "01-03\tRats\n04-05\tBats\n06\tFog",
        "d6 Encounter\n1-3 Rats\n4-5 Bats\n6 Fog",
        "Fen (d6)\n3 or less: Rats\n4-5: Bats\n6+: Fog",
        "Rats (1-3)\nBats (4-5)\nFog (6)",
        "Rats 1-3\nBats 4-5\nFog 6",
        "| d6 | Met |\n|--|--|\n| 1-3 | Rats |\n| 4-5 | Bats |\n| 6 | Fog |",
        "| d6 | Met | d6 | Met |\n|-|-|-|-|\n| 1-3 | Rats | 6 | Fog |\n| 4-5 | Bats | | |",
        "Roll,Result\n1-3,Rats\n4-5,Bats\n6,Fog",
        'Roll;Result\n"1-3";"Rats"\n"4-5";"Bats"\n"6";"Fog"',
        "name,results\nRats,1-3\nBats,4-5\nFog,6",
        "Fen table,\n,\nd6,Result\n1-3,Rats\n,\n4-5,Bats\n6,Fog\n,\n",
        "sep=;\nRoll;Result\n'1-3;Rats\n'4-5;Bats\n6.0;Fog",
        "Min,Max,Result\n1,3,Rats\n4,5,Bats\n6,6,Fog",
        "Result,Weight\nRats,3\nBats,2\nFog,1",
        "Notes,Result,d6\nHungry,Rats,1-3\nAsleep,Bats,4-5\nThick,Fog,6",
        "1-3 <b>Rats</b>\n4-5 \x1b[32mBats\x1b[0m\n6 Fog&nbsp;\0",
    ],
)
@pytest.mark.parametrize("name", ["", "fen.csv"])
def test_ranges_however_they_are_written(text, name):
    assert told(read(text, name)) == RANGED


def numbered(faces, above=""):
    return above + "\n".join(f"{face} Thing" for face in faces)


SIXES = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]


@pytest.mark.parametrize(
    ("text", "die", "rows"),
    [
        (numbered(range(2, 13)), "2d6", 11),
        (numbered(range(3, 19)), "3d6", 16),
        (numbered(["2-6", "7", "8-12"]), "2d6", 3),
        (numbered(range(2, 21), "d8+d12\n"), "d8+d12", 19),
        (numbered(SIXES), "d66", 36),
        (numbered(["11-26", "31-46", "51-66"]), "d66", 3),
        (numbered(["01-50", "51-95", "96-00"], "d%\n"), "d100", 3),
        (numbered(["01-50", "51-99", "00"]), "d100", 3),
        (numbered(["00-49", "50-99"]), "d100", 2),
        (numbered([*range(1, 10), 0]), "d10", 10),
        (numbered(["001-500", "501-000"]), "d1000", 2),
        ("2d6\n" + "Thing\n" * 11, "2d6", 11),
        ("d66\n" + "Thing\n" * 36, "d66", 36),
        ("Thing\n" * 36, "d36", 36),
        (numbered(range(1, MOST_ROWS + 1)), "d10000", MOST_ROWS),
        ("Only one", "d1", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_die_is_stated_or_implied(text, die, rows):
    table = read(text)
    assert (str(table.die), len(table.rows)) == (die, rows)


def test_a_d66_has_36_faces_unless_it_is_numbered_to_66():
    assert list(read(numbered(SIXES)).die.faces) == SIXES
    assert len(read(numbered(range(1, 67), "d66\n")).die.faces) == 66


def test_a_table_numbered_from_00_gives_that_row_on_100():
    table = read("00-09 Low\n10-99 High")
    assert [table.row_at(roll).text for roll in (100, 9, 10, 99)] == ["Low", "Low", "High", "High"]


@pytest.mark.parametrize(
    "entries",
    [
        ["A bat", "7 of these at once", "3d6 fire", "10,000 marbles", "Rain (1-7) or snow (8-10)"],
        ["2 goblins", "3 wolves", "10 rats", "5 bats"],
        ["2 goblins", "3 wolves", "4 rats"],
        ["2d4 wolves", *"ABCDEFG"],
        ["d6 goblins", "A bear", "A boar"],
        ["Room 1", "Room 2", "Room 3"],
        ["Rats, hungry", "Bats, asleep", "Fog, thick"],
        ["10-foot pole", "50' rope", "1.5 pints of oil"],
        ["Pirate_ship", "Dire_tiger", "2 * 3 * 4"],
        ["Either | or", "Neither", "Both"],
        ["100", "250", "500"],
        ["Amnesia", f"Catatonia: for 1d4 days {'you sit and stare, ' * 5}and then wake", "Rage"],
        ["[[Folk]] with 1d4 mules", "Mud", "Rain"],
        ["-2 to hit", "+1 sword", "-1 to saves"],
    ],
)
def test_a_plain_list_keeps_every_line_whole(entries):
    assert [row.text for row in read("\n".join(entries)).rows] == entries


def test_a_wrapped_row_runs_on_even_from_a_number():
    table = read("1. A pit that is\n10 feet deep\n2. A door\n   1. locked\n3. A long\nstair")
    assert told(table) == "d3: 1 A pit that is 10 feet deep; 2 A door 1. locked; 3 A long stair"


def test_markdown_around_a_table_is_not_part_of_it():
    table = read(
        "---\ntitle: Spells\n---\n\n# Magic\n- [sum] is the total.\n- See the rules.\n\n"
        "## Spells\n\n|  |  |  |\n|--|--|--|\n"
        "| 1 | **Stick** | [sum] things \\| stick. |\n| 2 | **Slip** | [[A|b]] |"
    )
    assert table.title == "Spells"
    assert table.rows == (
        Row(1, 1, "Stick", ("[sum] things | stick.",)),
        Row(2, 2, "Slip", ("[[A|b]]",)),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Encounter\nRats\nBats\nFog",
        "Exported on Monday\n\nEncounter\nRats\nBats\nFog",
        "name\nRats\nBats\nFog",
        "fen_things\nRats\nBats\nFog",
        "Marsh life\nRats\nBats\nFog",
        "Swamp encounters\nRats\nBats\nFog",
        '"Result"\n"Rats"\n"Bats"\n"Fog"',
        "Rats\nBats\nFog",
        "Name,Price\nRats,2 gp\nBats,1 gp\nFog,9 gp",
        "Beast,HD\nRats,1\nBats,1\nFog,4",
        "Rats,hungry\nBats,asleep\nFog,thick",
    ],
)
def test_a_csv_without_rolls_may_have_a_header(text):
    assert told(read(text, "marsh_life.csv")) == THREE


def test_the_player_outranks_the_guess_at_a_header():
    assert told(read("Beast\nRats\nBats\nFog", "a.csv", header=True)) == THREE
    assert read("Treasure\nRats", "a.csv").heading == "Treasure"
    assert told(read("Treasure\nRats", "a.csv", header=False)) == "d2: 1 Treasure; 2 Rats"


def test_csv_cells_may_hold_commas_quotes_and_lines():
    table = read('1,"Rats, ""big""\nones"\n2,Bats\n3,Fog, thick', "a.csv")
    assert [row.text for row in table.rows] == ['Rats, "big" ones', "Bats", "Fog, thick"]


@pytest.mark.parametrize(
    "text",
    [
        "# Day\n1. Rats\n2. Bats\n# Night\n1. Owls\n2. Fog",
        "Day\n1. Rats\n2. Bats\n\nNight\n1. Owls\n2. Fog",
        "## Day\n- Rats\n- Bats\n## Night\n- Owls\n- Fog",
        "Day\n\n|d2|x|\n|-|-|\n|1|Rats|\n|2|Bats|\n\nNight\n\n|d2|x|\n|-|-|\n|1|Owls|\n|2|Fog|",
    ],
)
def test_one_text_may_hold_several_tables(text):
    found = [(table.title, told(table)) for table in read_tables(text)]
    assert found == [("Day", "d2: 1 Rats; 2 Bats"), ("Night", "d2: 1 Owls; 2 Fog")]


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("Fen encounters (d2)\n1 Rats\n2 Bats", "a.txt", "Fen encounters"),
        ("# d2 Fen encounters\nRats\nBats", "", "Fen encounters"),
        ("Roll d2:\n1 Rats\n2 Bats", "fen_things.txt", "fen things"),
        ("d2\tOmen\n1\tRats\n2\tBats", "", "Omen"),
    ],
)
def test_a_table_is_named_by_its_title_or_its_file(text, name, title):
    assert read(text, name).title == title


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1 Rats\n2 Bats\n4 Fog", "Line 3: there is no entry for 3 before it."),
        ("1-3 Rats\n5-6 Bats", "Line 2: there is no entry for 4 before it."),
        ("Fen\n\n1-3 Rats\n3-6 Bats", "Line 4: 3 is on line 3 too."),
        ("1. Rats\n2. Bats\n2. Cats\n3. Fog", "Line 3: 2 is on line 2 too."),
        ("3. Rats\n4. Bats\n5. Fog", "Line 1: there is no entry for 1–2 before it."),
        ("d6\n1-2 Rats\n3-4 Bats", "Line 3: the table ends with no entry for 5–6 of its d6."),
        ("d4\n1-2 Rats\n3-5 Bats", "Line 3: d4 cannot roll 3–5."),
        ("1-2: Rats\n6-3: Bats", "Line 2: 6–3 runs backwards."),
        ("d6\nRats\nBats", "Line 1: d6 needs 6 entries, but there are 2."),
        ("1. Rats\n2.\n3. Fog", "Line 2: this row has no entry."),
        ("d4,Met\n1,Rats\n,Bats\n2,Fog\n3,Owls", "Line 3: this row has no number"),
        ("d4,Met\n1,Rats\ntwo,Bats\n3,Fog\n4,Owls", "Line 3: “two” is not a roll or a range."),
        ("Roll,Met\nN/A,Rats\n2,Bats\n3,Fog\n4,Owls", "Line 2: “N/A” is not a roll"),
        ("Roll,Result\n1E+00,Rats\n2E+00,Bats", "Line 2: “1E+00” is not a roll"),
        ("Roll,Result\n", "There is no table here"),
        ("d6,Met\n01-Mar,Rats\n04-May,Bats\n6,Fog", "Line 2: “01-Mar” is a range that a spread"),
        ("Result,Weight\nRats,3\nBats,some", "Line 3: a weight is a whole number"),
        ("---\na: b\n---\n|d4|x|\n|-|-|\n|1|A|\n|3-4|B|", "Line 7: there is no entry for 2"),
        ("\n".join(f"{n} X" for n in SIXES if n != 21), "Line 7: there is no entry for 21"),
        ("Rats\n" + "x" * 5001, "Line 2: an entry has at most 5,000 letters."),
        ("1-2000000: Rats", "Line 1: a die has at most 1,000,000 sides."),
        ("Thing\n" * (MOST_ROWS + 1), "at most 10,000 rows"),
        ("x" * (MOST_BYTES + 1), "at most 5 MB"),
        ("Rats\n" + "1. a " * 4000, "Line 2: this line is too long"),
        (("|a" * 100 + "\n") * 3000, "at most 250,000 cells"),
        ("# A\nRats\nBats\n" * 201, "at most 200 tables"),
        (" \n\n", "There is no table here"),
        ("PK\3\4\0\0", "not plain text"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_table_names_its_line(text, problem):
    with pytest.raises(Refused) as refused:
        read_tables(text)
    assert problem in str(refused.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    data = codecs.encode("1–3\tCafé self-\xadservice\r\n4–6\tBats\r\n", encoding)
    assert told(read(decode_text(data))) == "d6: 1–3 Café self-service; 4–6 Bats"


def test_an_accent_written_apart_from_its_letter_is_joined_to_it():
    assert told(read("Cafe\u0301\nCafe&#769;")) == "d2: 1 Café; 2 Café"


def test_brackets_in_two_cells_do_not_join_them():
    assert read("| d1 | A | B |\n|-|-|-|\n| 1 | [[ | b]] |").rows == (Row(1, 1, "[[", ("b]]",)),)


PIECES = [
    *"0123456789",
    *'\n\n\n\t,;|"-–.:)(*_#+\\[] ',
    *("00", "12", "66", "d6", "2d6", "d66", "d%", "Rats", "or more", "---", "Roll", "Weight"),
    *("\n1. ", "\n2. ", "\n1-3", "\n4-6", "|-|-|", "Min,Max", "<br>", "&nbsp;", "3-Jan", "٣"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(texts | st.text(max_size=60), st.sampled_from(["", "a.csv"]), st.none() | st.booleans())
def test_any_text_is_refused_or_is_a_table_that_survives_saving(text, name, header):
    try:
        tables = read_tables(text, name, header=header)
    except Refused:
        return
    for table in (each for each in tables if not isinstance(each, BadTable)):
        for face in (*table.die.faces[:40], table.die.faces[-1]):
            row = table.row_at(face)
            assert row.low <= face <= row.high or row.low == 0
        kept = read(written([table]))
        assert (kept.die, kept.rows, kept.columns) == (table.die, table.rows, table.columns)


# What the reader would take for a grid, the ends of ranges, weights, notes, a die or a heading.
CELLS = [*"123456", "1-3", "4-6", "", "Rats", "d6", "3d66", "Min", "Max", "Weight", "Notes", "Roll"]
CELLS += ["# A#", ";b", "[[d4]]", "`dice: 1d4`", "*a*", "a|b", "\\", "<b>", "&amp;", "^x", "---"]


@pytest.mark.parametrize("seed", range(4))
def test_any_table_reads_the_same_after_saving(seed):
    chance = random.Random(seed)
    for _ in range(100):
        sides, width = chance.randint(1, 6), chance.randint(1, 7)
        words = chance.sample(CELLS, chance.randint(1, 8))
        columns, *cells = [chance.choices(words, k=width) for _ in range(sides + 1)]
        if chance.random() < 0.3:
            columns = list("1234567"[:width])
        rows = (Row(n, n, text or "—", tuple(more)) for n, (text, *more) in enumerate(cells, 1))
        title = " ".join(filter(None, chance.choices(CELLS, k=2))) or "Omens"
        table = RandomTable(
            title, Die.of(1, sides), tuple(rows), columns=tuple(columns) if width > 1 else ()
        )
        assert read_tables(written([table]), "Other.md") == [table]


@given(
    st.lists(
        st.tuples(st.integers(1, 9), st.from_regex("[A-Z][a-z]{2,8}s", fullmatch=True)), min_size=2
    ),
    st.data(),
)
def test_a_table_reads_the_same_in_every_form(weighted, data):
    rows, top = [], 0
    for weight, text in weighted:
        rows.append(Row(top + 1, top + weight, text))
        top += weight
    form = data.draw(
        st.sampled_from(["{} {}", "{}. {}", "{}\t{}", "{},{}", "| {} | {} |", "- {}: {}"])
    )
    table = read("\n".join(form.format(row.span, row.text) for row in rows))
    assert table == RandomTable("", Die.of(1, top), tuple(rows))


@given(st.permutations(["2-4 2d4 wolves", "5-8: Fog", "9. Nothing", "10-12 A ferryman"]))
def test_ranged_rows_may_come_in_any_order(rows):
    table = read("\n".join(["River encounters (2d6)", *rows]))
    assert told(table) == "2d6: 2–4 2d4 wolves; 5–8 Fog; 9 Nothing; 10–12 A ferryman"


def test_numbers_appearing_are_not_taken_for_rows():
    assert len(read("5-10 wolves\n2-8 bats\n1-4 rats\nFog").rows) == 4
