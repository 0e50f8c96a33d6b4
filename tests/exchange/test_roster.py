import csv
import datetime
import io

import openpyxl
import pytest

from luckdesk.core.errors import Refused
from luckdesk.exchange.reading import is_roster

ROWS = [
    ["Name", "Class", "Level", "XP", "Str", "Dex", "Luck", "HP"],
    ["Zoë “Red” Marsh", "Ranger", "3", "3250", "16", "14", "12", "22"],
    ["Brann, the Elder", "Fighter", "2", "1250", "18", "9", "7", "31"],
]
KEYS = ("name", "class", "level", "xp", "str", "dex", "luck", "hp")


def text(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([float(c) if str(c).isdigit() else c for c in row])
    book.save(out)
    return out.getvalue()


def turned(rows):
    return list(map(list, zip(*rows, strict=True)))


SPELT = ["CHARACTER NAME", " class ", "Lvl.", "Exp", "Strength", "DEX:", "Lck", "Hit Points (max)"]
KEPT_AS = {
    "commas": text(),
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "all in quotes": text(quoting=csv.QUOTE_ALL),
    "spaces after commas": "\n".join(", ".join(f'"{cell}"' for cell in row) for row in ROWS),
    "old Mac line ends": text(lineterminator="\r"),
    "a mark": text().encode("utf-8-sig"),
    "UTF-16": text(delimiter="\t").encode("utf-16"),
    "UTF-16 without a mark": text().encode("utf-16-be"),
    "Windows-1252": text(delimiter=";").encode("cp1252"),
    "a title": "The party, as of May, 1372; by Jo\n\n" + text(delimiter=";"),
    "Excel's separator line": "sep=;\n" + text(delimiter=";"),
    "empty rows": text([[], ROWS[0], [""] * 8, ROWS[1], ["  "], ROWS[2], [""] * 8]),
    "headings again": text([ROWS[0], ROWS[1], ROWS[0], ROWS[2]]),
    "a sum": text([*ROWS, ["Total", "", "5", "4500", "", "", "", "53"]]),
    "other spellings": text([SPELT, *ROWS[1:]]),
    "another order": text([row[::-1] for row in ROWS]),
    "a margin": text([["", "", *row, ""] for row in ROWS]),
    "columns": text(turned(ROWS)),
    "columns under a title": "Our heroes\n\n" + text(turned(ROWS), delimiter=";"),
    "columns with an empty corner": text(turned([["", *ROWS[0][1:]], *ROWS[1:]])),
    "the same under a title": "Characters\n" + text(turned([["", *ROWS[0][1:]], *ROWS[1:]])),
    "Markdown": "```\n"
    + "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 8, *ROWS[1:]])
    + "\n```",
    "a workbook": workbook(Party=ROWS),
    "a workbook's second sheet": workbook(Loot=[["Gold", 3]], Party=[["Title"], *turned(ROWS)]),
}


@pytest.mark.parametrize("way", KEPT_AS)
def test_a_roster_reads_the_same_however_it_is_kept(preview, way):
    plan = preview(KEPT_AS[way])
    assert [[str(values[key]) for key in KEYS] for values in plan.values] == ROWS[1:]
    assert plan.problems() == []


@pytest.mark.parametrize(
    ("heading", "cell", "game", "expected"),
    [
        ("Str", "16 (+3)", "d20", {"str": 16}),
        ("Str", "8 (−1)", "d20", {"str": 8}),
        ("Str", "+3 (16)", "d20", {"str": 16}),
        ("Str", "16/+3", "d20", {"str": 16}),
        ("Str", "１６", "d20", {"str": 16}),
        ("Str", "16.0", "d20", {"str": 16}),
        ("Str", "18/76", "adnd", {"str": 18, "str_exceptional": 76}),
        ("Str", "18/00", "adnd", {"str": 18, "str_exceptional": 100}),
        ("Str", "18(05)", "adnd", {"str": 18, "str_exceptional": 5}),
        ("Str", "18/76 (+2)", "adnd", {"str": 18, "str_exceptional": 76}),
        ("Str", "18 (+4)", "adnd", {"str": 18, "str_exceptional": 0}),
        ("HP", "22/31", "d20", {"hp": 22, "hp_max": 31}),
        ("HP", "-3 of 31", "d20", {"hp": -3, "hp_max": 31}),
        ("HP", "31 hp", "d20", {"hp": 31, "hp_max": 31}),
        ("Max HP", "31", "d20", {"hp": 31, "hp_max": 31}),
        ("Luck", "9/14", "d20", {"luck": 9, "luck_max": 14}),
        ("Luck points", "4", "feyworld", {"luck": 4}),
        ("XP", "1,250", "d20", {"xp": 1250}),
        ("XP", "1\u00a0250", "d20", {"xp": 1250}),
        ("XP", "1.250.000", "d20", {"xp": 1_250_000}),
        ("XP", "1.25E+3", "d20", {"xp": 1250}),
        ("XP", "1,250/2,000", "adnd", {"xp": 1250, "xp_next": 2000}),
        ("Level", "3rd", "d20", {"level": 3}),
        ("Class", "Ranger 3|Rogue 8", "d20", {"class": "Ranger 3 / Rogue 8", "level": 11}),
        ("Stamina", "14/20", "gamebook", {"hp": 14, "hp_max": 20}),
        ("Gold", "12", "gamebook", {"gold": 12}),
        ("Gold", "12", "d20", {"gp": 12}),
        ("Will", "13", "argosa", {"will": 13}),
    ],
)
def test_a_value_as_people_write_it(preview, heading, cell, game, expected):
    plan = preview(text([["Name", heading], ["Ann", cell]]), game)
    plan.holds(**expected)
    assert not [guess for guess in plan.guesses() if "was read as" in guess]


@pytest.mark.parametrize(
    ("heading", "cell", "key", "taken"),
    [
        ("XP", "1.250", "xp", 1250),
        ("Str", "18/76", "str", 18),
        ("Str", "14 (19)", "str", 14),
        ("Str", "+3", "str", 3),
        ("Level", "4/5", "level", 5),
        ("HP", "32-6", "hp", 26),
        ("AC", "(1)", "ac", -1),
    ],
)
def test_what_could_be_meant_otherwise_is_said(preview, heading, cell, key, taken):
    plan = preview(text([["Name", heading], ["Ann", cell]]))
    plan.holds(**{key: taken})
    assert any(f"“{cell}” was read as" in guess for guess in plan.guesses())


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Bo,lots,12", "Row 3 (Bo) cannot be imported. Strength must be a whole number"),
        ("Bo,12.5,12", "not “12.5”"),
        ("Bo,10,31", "Luck must be a whole number from 1 to 25, not “31”"),
        ("Bo,10,#REF!", "not “#REF!”"),
        (",10,12", "Row 3 cannot be imported. Name cannot be empty."),
        ("B" * 201 + ",10,12", "Name has at most 200 letters."),
        ("ANN,10,12", "Row 2 has that character too."),
        ("Bo,1,0,12", "more cells than there are headings"),
        ("Henchmen", "only one cell"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_come_in(preview, line, said):
    plan = preview(f"Name,Str,Luck\nAnn,9,9\n{line}\nCy,9,9\n", "adnd")
    assert [values["name"] for values in plan.values] == ["Ann", "Cy"]
    (problem,) = plan.problems()
    assert said in problem


def test_a_comma_that_slides_cells_into_an_empty_column_is_said(preview):
    plan = preview("Name,XP,HP,Notes\nAnn,1,250,7,\nBo,900,7,\n")
    assert "Ann: The row has a cell too many: check that none has slid." in plan.guesses()


def test_a_stray_quote_spoils_no_other_row(preview):
    plan = preview('Name,Notes\n"Big" Jim,a\n"Open,b\nAnn,"two\nlines"\n')
    assert [(v["name"], v["notes"]) for v in plan.values] == [
        ('"Big" Jim', "a"),
        ('"Open', "b"),
        ("Ann", "two\nlines"),
    ]


def test_hit_points_that_a_spreadsheet_made_a_date_of(preview):
    plan = preview(workbook(Party=[["Name", "HP"], ["Ann", datetime.date(2026, 10, 12)]]))
    assert "made a date of Hit points: “2026-10-12”" in plan.problems()[0]


def test_columns_that_mean_the_same(preview):
    plan = preview("Name,Character,HP,Current HP,Str mod,Str\nJo,Ann,31,22,+3,16")
    plan.holds(name="Ann", hp=22, hp_max=31, str=16)
    assert plan.left_out() == ["Name", "Str mod"]
    assert "Name was read from “Character”, not from “Name”." in plan.guesses()


def test_without_a_name_heading_only_the_first_column_is_taken_for_names(preview):
    plan = preview("Who,Str,Dex,Con\nAnn,9,9,9")
    plan.holds(name="Ann")
    assert "The names were taken from “Who”." in plan.guesses()
    assert "no column headed Name" in preview("Str,Dex,Con,Deity\n9,9,9,Pelor").problems()[0]


def test_lists_in_cells_and_in_numbered_columns(preview):
    values = preview(
        'Name,Item 1 qty,Gear,Item 1,Fort\nAnn,12,"Rope (50 ft, silk), Torch x3",Arrows,+4'
    ).holds()
    assert [(item["name"], item["quantity"]) for item in values["gear"]] == [
        ("Rope (50 ft, silk)", 1),
        ("Torch", 3),
        ("Arrows", 12),
    ]
    assert [save["bonus"] for save in values["saves"]] == [4, 0, 0]


def test_what_a_game_has_no_place_for_is_listed(preview):
    plan = preview("Name,Wis,Deity,Luck\nAnn,14,Pelor,9", "argosa")
    assert plan.left_out() == ["Deity", "Wisdom"]
    assert preview("Name,Kind,Luck\nAnn,npc,9").left_out() == ["Luck"]


def test_luck_past_what_a_new_character_may_have_is_kept_and_named(preview):
    plan = preview("Name,Luck,HP\nAnn,23,7\nBo,9,7")
    assert [(v["luck"], v["luck_max"], v["hp_max"]) for v in plan.values] == [
        (23, 23, 7),
        (9, 9, 7),
    ]
    assert any(guess.startswith("Ann: Nobody starts") for guess in plan.guesses())


@pytest.mark.parametrize(
    ("roster", "game"),
    [
        ("Name,Str,Wis\nAnn,9,9", "d20"),
        ("Name,Str,Wis\nAnn,18/76,9", "adnd"),
        ("Name,THAC0\nAnn,19", "adnd"),
        ("Name,Perception,Willpower\nAnn,9,9", "argosa"),
        ("Name,Skill,Stamina,Luck\nAnn,9,19,9", "gamebook"),
    ],
)
def test_without_a_game_the_likeliest_is_chosen_and_said(preview, roster, game):
    plan = preview(roster, None)
    assert plan.coming[0].hero.game == game
    assert plan.guesses()[0] == f"The file names no game, so {plan.game.title} was chosen."


def test_a_roster_is_told_from_a_random_table(tmp_path):
    (tmp_path / "party.txt").write_text(text(), encoding="utf-8")
    (tmp_path / "table.txt").write_text("d4,Name\n1-2,Ogre\n3-4,Troll")
    assert [is_roster(tmp_path / name) for name in ("party.txt", "table.txt", "no")] == [
        True,
        False,
        False,
    ]


def test_the_limit_on_rows(preview):
    with pytest.raises(Refused, match="more than the limit of 5,000 characters"):
        preview("Name,Str\n" + "".join(f"H{n},9\n" for n in range(5_001)))


def test_a_quantity_is_read_as_any_figure_is_or_else_named(preview):
    plan = preview("Name,Str,Item 1,Item 1 qty,Item 2,Item 2 qty\nAnn,9,Arrow,12.0,Rope,some")
    assert [item["quantity"] for item in plan.holds()["gear"]] == [12, 1]
    assert any(guess.startswith("“Rope”: ") and "“some”" in guess for guess in plan.guesses())


def test_a_game_s_name_may_be_typed_loosely(preview):
    assert preview("Name,Game,Luck\nAnn,Troika.,9", None).coming[0].game.id == "troika"


def test_a_roster_without_names_is_not_taken_for_a_sheet_of_labels(preview):
    plan = preview("game,class,kind,level,xp,hp,luck\nd20,,pc,1,0,10,7\nd20,,pc,2,0,10,8", None)
    assert not plan.candidates
    assert "no column headed Name" in plan.problems()[0]
