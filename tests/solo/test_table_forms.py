"""Grids, columns, pages, JSON, YAML, Foundry and Obsidian."""

import json
import random
from functools import partial

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from luckdesk.core.errors import Refused
from luckdesk.solo.tables.reader import read_tables, written
from luckdesk.solo.tables.rolling import roll_on
from luckdesk.solo.tables.table import BadTable, named

SIX = range(1, 7)
RANGED = "d6: 1–3 Rats; 4–5 Bats; 6 Fog"
ROWS = [(1, 3, "Rats"), (4, 5, "Bats"), (6, 6, "Fog")]


def read(text, name=""):
    """Whatever is read must come back the same when it has been saved."""
    (table,) = read_tables(text, name)
    (kept,) = read_tables(written([table]))
    assert (kept.die, kept.rows, kept.columns) == (table.die, table.rows, table.columns)
    return table


def told(table):
    return f"{table.die}: " + "; ".join(f"{row.span} {table.whole(row)}" for row in table.rows)


def rolled(text, *dice):
    tables = read_tables(text)
    return roll_on(tables[0], partial(named, tables), random.Random(1), map(str, dice)).text


def grid(corner, joint, label="{}"):
    rows = [[corner, *map(str, SIX)]]
    rows += [[label.format(ten), *(f"Find{ten}{unit}" for unit in SIX)] for ten in SIX]
    return [joint.join(row) for row in rows]


def pairs(form):
    return "\n".join(form.format(a, b, f"Find{a}{b}") for a in SIX for b in SIX)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join([grid("d66", "|")[0], "-|-", *grid("", "|")[1:]]),
        "\n".join(["| | |", "|-|-|", *(f"|{row}|" for row in grid("d6", "|"))]),
        "\n".join(grid("", ",")),
        "\n".join(grid("d6/d6", "\t", "{}0")),
        "\n".join(grid("d66", "   ")),
        *map(pairs, ["{}-{} {}", "{},{}: {}", "{}.{} {}", "{} {} {}", "({}, {}) {}", "{}/{}\t{}"]),
        *map(pairs, ["{}-{},{}", "{},{},{}", "{}\t{}\t{}"]),
        "| d6 | d6 | Find |\n|-|-|-|\n" + pairs("| {} | {} | {} |"),
        "| d66 | Find |\n|-|-|\n" + pairs("| {}–{} | {} |"),
    ],
    ids=lambda text: text[:24],
)
def test_a_d66_as_a_grid_or_in_pairs(text):
    assert told(read(text)) == "d66: " + "; ".join(f"{a}{b} Find{a}{b}" for a in SIX for b in SIX)


def test_a_grid_may_have_ranges_along_its_sides_or_be_a_d100():
    table = read("| | 1-3 | 4-6 |\n|-|-|-|\n| 1-2 | A | B |\n| 3-6 | C | D |")
    assert [table.row_at(roll).text for roll in (23, 24, 31, 66)] == list("ABCD")
    rows = [f"{ten}0," + ",".join(f"N{ten}{unit}" for unit in range(10)) for ten in range(10)]
    table = read("\n".join(["d100,0,1,2,3,4,5,6,7,8,9", *rows]))
    assert [table.row_at(roll).text for roll in (7, 42, 100)] == ["N07", "N42", "N00"]


def test_columns_are_results_of_their_own_or_notes():
    table = read("d2,Forest,Marsh\n1,Boar,Eels\n2,Elves,")
    assert told(table) == "d2: 1 Forest: Boar · Marsh: Eels; 2 Forest: Elves"
    assert told(table.column("marsh")) == "d2: 1 Eels; 2 —"
    with pytest.raises(Refused, match="pick “Forest” or “Marsh”"):
        table.column("Desert")
    assert told(read("d2,Name,Effect\n1,Ice,Slips\n2,Tar,Sticks")) == (
        "d2: 1 Ice: Slips; 2 Tar: Sticks"
    )
    levels = read("|d2|1|2|3|\n|-|-|-|-|\n|1|Rats|Orcs|Ogres|\n|2|Bats|Elves|Trolls|")
    assert told(levels.column("3")) == "d2: 1 Ogres; 2 Trolls"


@pytest.mark.parametrize(
    "text",
    [
        "1 Eels      4 Oil\n2 Wool      5 Slate\n3 Pig iron  6 Geese",
        "1. Eels 4. Oil\n2. Wool 5. Slate\n3. Pig iron 6. Geese",
        "1 Eels\t4 Oil\n2 Wool\t5 Slate\n3 Pig iron\t6 Geese",
        "Cargo (d6)\n1 Eels 3 Pig iron 5 Slate\n2 Wool 4 Oil 6 Geese",
        "1 Eels      2 Wool\n3 Pig iron  4 Oil\n5 Slate     6 Geese",
        "1 Eels      5 Slate\n2 Wool      6 Geese\n3 Pig iron\n4 Oil",
        "1 Eels      4 Oil\n2 Wool      5 Slate\n3 Pig       6 Geese\n  iron",
        "d6 Cargo    d6 Cargo\n1  Eels     4  Oil\n2  Wool     5  Slate\n3  Pig iron 6  Geese",
    ],
)
def test_columns_pasted_from_a_page_are_one_table(text):
    assert told(read(text)) == "d6: 1 Eels; 2 Wool; 3 Pig iron; 4 Oil; 5 Slate; 6 Geese"


def test_what_only_looks_like_columns_is_not_cut():
    table = read("1 Gain 4 gold\n2 Gain 5 gold\n3 Gain 6 gold")
    assert told(table) == "d3: 1 Gain 4 gold; 2 Gain 5 gold; 3 Gain 6 gold"
    both = read_tables("1 Sun     1 Moon\n2 Rain    2 Fog\n3 Hail    3 Owls")
    assert list(map(told, both)) == ["d3: 1 Sun; 2 Rain; 3 Hail", "d3: 1 Moon; 2 Fog; 3 Owls"]


def test_columns_of_results_may_be_lined_up_with_spaces():
    table = read("d6    Forest      Marsh\n1-3   A boar      Eels\n4-6   Old elves   A bell")
    assert told(table.column("Marsh")) == "d6: 1–3 Eels; 4–6 A bell"


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("1 He owes\n40 silver.\n2 Rats", ["He owes 40 silver.", "Rats"]),
        ("1 Awake for\n2 nights.\n2 Rats\n3 Fog", ["Awake for 2 nights.", "Rats", "Fog"]),
        ("1 Rats\n2 It costs\n40 silver.", ["Rats", "It costs 40 silver."]),
        ("1 Rats\n2 Led by\n12 Knights.\n3 Fog", ["Rats", "Led by 12 Knights.", "Fog"]),
        ("1-2 A pit,\n10 feet deep\n3-4 Fog", ["A pit, 10 feet deep", "Fog"]),
        ("1 Rats\n2 A nest of\n1-4 bats\n3 Fog", ["Rats", "A nest of 1-4 bats", "Fog"]),
        ("1-2 Rats\n5 fog\n3-4 Bats", ["Rats", "Bats", "fog"]),
    ],
)
def test_a_number_out_of_sequence_goes_on_from_the_row_above(text, entries):
    assert [row.text for row in read(text).rows] == entries


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("d4-d4\n-3 to -1: Port\n0: Ahead\n1 to 3: Starboard", ""),
        ("Drift (1d4 − 1d4)\n−3–−1 Port\n0 Ahead\n+1–+3 Starboard", ""),
        ("d4-d4,Drift\n-3--1,Port\n0,Ahead\n1--3,Starboard", "a.csv"),
        ("d4-d4\n\nMin,Max,Result\n-3,-1,Port\n0,0,Ahead\n1,3,Starboard", "a.csv"),
        ("| d4-d4 | Drift |\n|-|-|\n| <0 | Port |\n| 0 | Ahead |\n| >0 | Starboard |", ""),
        ("d4-d4\n-1 or less: Port\n0: Ahead\n+1 or more: Starboard", ""),
    ],
)
def test_a_die_may_roll_below_zero(text, name):
    table = read(text, name)
    assert told(table) == "d4−d4: −3 to −1 Port; 0 Ahead; 1–3 Starboard"
    assert table.row_at(table.die.read("−2")).text == "Port"


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("Reaction (2d6)\n-3 to 2: Fights\n3-9: Waits\n10-15: Helps", "−3 to 2 3–9 10–15"),
        ("Reaction (2d6 + Charisma)\n2-5 Fights\n6-12 Waits\n13-15 Helps", "2–5 6–12 13–15"),
        ("2d6\n1 or less: Fights\n2-12: Waits\n13+: Helps", "1 2–12 13"),
        ("|2d6|Move|\n|-|-|\n|6-|Miss|\n|7-9|Cost|\n|10+|Hit|", "2–6 7–9 10–12"),
    ],
)
def test_a_modifier_may_take_a_table_past_its_die(text, spans):
    table = read(text)
    assert (str(table.die), " ".join(row.span for row in table.rows)) == ("2d6", spans)


@pytest.mark.parametrize(
    "text",
    [
        "| | |\n|-|-|\n| **d6** | **Smell** |\n| 1-3 | Rats |\n| 4-5 | Bats |\n| 6 | Fog |",
        "| Cellar | |\n|-|-|\n| Roll | Smell |\n| 1-3 | Rats |\n| 4-5 | Bats |\n| 6 | Fog |",
        "| 1-3 | Rats |\n|-|-|\n| 4-5 | Bats |\n| 6 | Fog |",
        "| | | |\n|-|-|-|\n| 1-3 | 4-5 | 6 |\n| Rats | Bats | Fog |",
        "| d6 | 1-3 | 4-5 | 6 |\n|-|-|-|-|\n| Smell | Rats | Bats | Fog |",
        "d6\t1-3\t4-5\t6\nSmell\tRats\tBats\tFog",
        "> | `dice: 1d6` | Met |\n> |-|-|\n> | 1-3 | Rats |\n> | 4,5 | Bats |\n> | 6 | Fog |",
        "W6\n1-3 Rats\n4-5 Bats\n6 Fog",
    ],
)
def test_headings_wherever_they_are_put(text):
    assert told(read(text)) == RANGED


@pytest.mark.parametrize(
    "data",
    [
        {"die": "d6", "entries": [{"min": a, "max": b, "result": c} for a, b, c in ROWS]},
        {"die_type": 6, "rolls": [{"start": a, "end": b, "value": c} for a, b, c in ROWS]},
        {"oracleEntries": [{"entryRange": [a, b], "entryText": c} for a, b, c in ROWS]},
        {"fen": {"rows": [{"roll": {"min": a, "max": b}, "text": c} for a, b, c in ROWS]}},
        {"tables": [{"entries": [{"content": c, "weight": b - a + 1} for a, b, c in ROWS]}]},
        [{"id": a * 7, "minRoll": a, "maxRoll": b, "name": c} for a, b, c in ROWS],
        [{"lo": a, "hi": b, "what": c} for a, b, c in ROWS],
        [{"range": f"{a}-{b}", "result": c} for a, b, c in reversed(ROWS)],
        {"name": "Fen", "table": {f"{a}-{b}": c for a, b, c in ROWS}},
        {"name": "Fen", "die": "d6", **{f"{a}-{b}": c for a, b, c in ROWS}},
        [{f"{a}-{b}": c} for a, b, c in ROWS],
        [[f"{a}-{b}", c] for a, b, c in ROWS],
        [[a, b, c] for a, b, c in ROWS],
        ["1-3 Rats", "4-5 Bats", "6 Fog"],
    ],
)
def test_json_and_yaml_are_read_by_their_ranges(data):
    assert told(read(json.dumps(data), "a.json")) == RANGED
    assert told(read(json.dumps(data, indent="\t"))) == RANGED
    assert told(read(yaml.safe_dump(data), "a.yml")) == RANGED


def test_whole_numbers_may_be_written_with_a_point():
    rows = [{"min": float(a), "max": float(b), "result": c} for a, b, c in ROWS]
    assert told(read(json.dumps(rows))) == RANGED


def test_yaml_keeps_its_words_and_may_be_pasted():
    table = read("name: Oracle\nentries:\n  - No\n  - 010\n  - Yes: but\n  - &a 1:30\n  - *a")
    assert (table.title, told(table)) == ("Oracle", "d5: 1 No; 2 010; 3 Yes: but; 4 1:30; 5 1:30")


def test_lists_under_names_are_tables():
    found = read_tables('{"Day": ["Sun", "Rain"], "Night": ["Owls", "Fog"]}')
    assert [(table.title, len(table.rows)) for table in found] == [("Day", 2), ("Night", 2)]


def foundry(*results, name="Ferry", formula="1d2"):
    rows = [{"range": [n, n], "weight": 9, "drawn": False, **r} for n, r in enumerate(results, 1)]
    return json.dumps({"name": name, "formula": formula, "results": rows[::-1]})


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"text": "<p>A <em class='x'>wet</em></p><p>monk &amp; mule</p>"}, "A wet monk & mule"),
        ({"name": "Monk", "description": "<p>Wet.</p>"}, "Monk: Wet."),
        ({"text": "[[/r 1d4 + 1#Monks]] @UUID[Actor.a1]{monks}"}, "1d4 + 1 monks"),
        ({"text": "[[/damage 2d6 fire]], &amp;Reference[Blinded]"}, "2d6 fire, Blinded"),
        ({"text": "A @UUID[Item.a1]"}, "A (a link that only Foundry can name)"),
        ({"text": "@UUID[RollTable.a1]{Cargo}"}, "[[Cargo]]"),
        ({"text": "Cargo", "documentCollection": "RollTable"}, "[[Cargo]]"),
        ({"name": "Cargo", "documentUuid": "Compendium.a.b.RollTable.a1"}, "[[Cargo]]"),
        ({"text": "Nobody", "range": [2, 2]}, "Eels; Nobody"),
    ],
)
def test_a_foundry_result_reads_as_it_is_shown(result, text):
    first = [{"text": "Fog", "range": [1, 1]}] * ("range" in result)
    table = read(foundry(result, {"text": "Eels"}, *first))
    assert (table.title, table.row_at(result.get("range", [1])[0]).text) == ("Ferry", text)


def test_the_tables_of_a_foundry_pack_roll_on_one_another():
    ferry = foundry({"text": "Cargo", "collection": "world.loot"}, {"text": "Nobody"})
    assert (
        rolled(f"{ferry}\n{foundry({'text': 'Oil'}, {'text': 'Wool'}, name='Cargo')}", 1, 2)
        == "Wool"
    )


@pytest.mark.parametrize(
    ("entry", "dice", "text"),
    [
        ("`dice: 2d4` pilgrims", [5], "5 pilgrims"),
        ("`dice:1d8\\|noform\\|avg` damage", [5], "5 damage"),
        ("Aged `dice: 1d[16, 100]`", [85], "Aged 100"),
        ("`dice: [[Road^sky]]`", [2], "Hail"),
        ("`dice: [[Notes/Road#^Sky]]`", [1], "Sun"),
        ("`dice: [](road.md#^beasts)\\|Wild`", [2], "Lynx"),
        ("`dice: 2d[[Road^sky]]`", [1, 2], "Sun, Hail"),
        ("`dice: 1d4[[Road^beasts]]\\|Tame\\|nodice`", [2, 1, 2], "Ox, Ass"),
    ],
)
def test_obsidians_rollers_are_rolled(entry, dice, text):
    note = (
        f"| dice: 1d2 | Met |\n|-|-|\n| 1 | {entry} |\n| 2 | Mud |\n^road\n\n"
        "| Tame | Wild |\n|-|-|\n| Ox | Wolf |\n| Ass | Lynx |\n\n^beasts\n\n- Sun\n- Hail\n\n^sky"
    )
    assert rolled(note, 1, *dice) == text
    assert rolled(written(read_tables(note)), 1, *dice) == text


@pytest.mark.parametrize(
    "bad", ["1-2 Mud\n5-6 Tar", "|d4|x|\n|-|-|\n|1|A|\n|two|B|\n|3-4|C|", "Name,Weight\nA,1\nB,x"]
)
def test_a_bad_table_is_named_and_leaves_the_rest(bad):
    text = f"# Doors\n1. [[Floors]]\n2. Ajar\n# Floors\n{bad}\n# Lights\n1. Lamp\n2. None"
    doors, floors, lights = read_tables(text)
    assert (told(doors), told(lights)) == ("d2: 1 [[Floors]]; 2 Ajar", "d2: 1 Lamp; 2 None")
    assert isinstance(floors, BadTable)
    with pytest.raises(Refused, match="Floors: Line"):
        rolled(text, 1)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("text", "name", "problem"),
    [
        ('{"entries": ["a",\n]}', "", "this is not valid JSON"),
        ('{"1": "a", "1": "b"}', "", "“1” is given twice"),
        ('{"name": "Ann", "items": [{"name": "Rope"}]}', "", "There is no table here"),
        ('{"1-2": "Rats", "4": "Fog"}', "", "“Fog”: there is no entry for 3 before it."),
        ('{"1-2": "Rats", "2": "Fog"}', "", "“Fog”: 2 has another entry too."),
        (foundry({"text": "A"}, formula="1d2+@luck"), "", "“1d2+@luck” is not a die"),
        (foundry({"text": "A"}, {"text": "@UUID[Item.a1]"}), "", "2: this result is only a link"),
        ("[" * 100_000, "a.json", "nested at most 40 deep"),
        ("- " * 100_000, "a.yaml", "nested at most 40 deep"),
        ("&a [*a]", "a.yaml", "nested at most 40 deep"),
        (LAUGHS, "a.yaml", "at most 250,000 cells"),
        (f"- &a {'x' * 4000}\n" + "- *a\n" * 2000, "a.yaml", "at most 5 MB"),
        ("a: b\n c: d", "a.yaml", "Line 2: this YAML cannot be read"),
        ("meta: {odds: 2}\nrare: [a, b]", "a.yaml", "There is no table here"),
        ("-2 to 0: Port\n1 to 2: Starboard", "", "needs its die named"),
        ("1 Rats\n2 Bats\n4 fog", "", "no entry for 3"),
        ("1 Eels    4 Oil\n2 Wool    6 Slate\n3 Iron    7 Geese", "", "no entry for 5"),
        (pairs("{}-{} {}").replace("3-4 Find34\n", ""), "", "no entry for 34"),
        ("d6,Forest,Marsh", "a.csv", "There is no table here"),
        ("d4,Forest,Marsh\n1,A,B\n2,C,D\n3,E,F\n4!,,G", "a.csv", "“4!” is not a roll"),
        (json.dumps({f"k{n}": [{}] for n in range(20_000)}), "", "at most 10,000 rows"),
        ('{"formula": "1d1", "results": ["aB3dE6gH9jK2mN5p"]}', "", "the id of a result"),
        ("<table><tr><td>1</td></tr></table>", "", "not plain text"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_cannot_be_read_for_certain_is_refused(text, name, problem):
    with pytest.raises(Refused) as refused:
        read_tables(text, name)
    assert problem in str(refused.value)


WORDS = ["name", "entries", "results", "range", "min", "max", "text", "weight", "drawn", "die"]
scalars = st.none() | st.integers(-2, 7) | st.sampled_from(["", "1-3", "4-6", "d6", "Rats", "<p>"])
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([*WORDS, "1", "2-6"]), inner),
    max_leaves=15,
)


@given(values)
def test_any_data_is_refused_or_is_the_same_as_json_and_yaml(data):
    def outcome(text, name):
        try:
            return read_tables(text, name)
        except Refused as refused:
            return str(refused)

    as_yaml = yaml.safe_dump(data, sort_keys=False)
    assert outcome(json.dumps(data), "a.json") == outcome(as_yaml, "a.yaml")


@pytest.mark.parametrize("data", ['["Rats", "Fog"]', "name: Omens\nentries:\n- Rats\n- Fog"])
def test_data_copied_from_a_chat_with_its_fence(data):
    assert [row.text for row in read(f"```json\n{data}\n```\n").rows] == ["Rats", "Fog"]
