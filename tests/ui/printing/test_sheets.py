"""Character sheets, filled and blank."""

import random
import re
import shutil
import subprocess
from contextlib import suppress
from typing import Annotated

import pytest
from msgspec import Struct
from pypdf import PdfReader
from PySide6.QtCore import QLocale, QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from luckdesk.core.errors import Refused
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.fields import DiceText, Number, Text
from luckdesk.core.sheet.parts import Meter
from luckdesk.core.sheet.rows import ActionRequest, Row, Rows
from luckdesk.desk import editing
from luckdesk.games import GAMES
from luckdesk.paper.copyable import draw_copyable
from luckdesk.paper.jobs import blank_job, party_job, sheets_job
from luckdesk.paper.lettering import BODY, font_of, missing_letters
from luckdesk.paper.output import write_pdf
from luckdesk.paper.page import Box, Job, Stroke
from luckdesk.paper.pictures import portrait_from
from luckdesk.paper.sheet import sheet_pages
from luckdesk.paper.sizes import A4, LETTER, local_paper
from luckdesk.views.printed_sheet import BlankSheet, PrintedSheet
from luckdesk.views.sheet import SheetView

USUAL = {"skills": 10, "attacks": 3, "features": 3, "abilities": 5, "spells": 3, "gear": 12}


def job_of(game, hero, party="The Stone Path"):
    contents = PrintedSheet(SheetView(game, hero, {}), party, 12)
    return Job(hero.name, lambda paper: iter(sheet_pages(contents, paper)))


def usual_values(game):
    lists = {key: [f"{key} number {n}" for n in range(USUAL.get(key, 0))] for key in game.lists}
    notes = "Owes the ferryman a favour, and would rather it were money."
    return {key: rows for key, rows in lists.items() if rows} | {"notes": notes, "hp": 47}


def test_a_usual_character_is_one_page_with_everything_on_it(
    desk, add_character, game, paper, printed, check_layout
):
    values = usual_values(game)
    hero = add_character("Rhana Quinn", game.id, player="Kim", **values)
    job = sheets_job(desk, [hero])
    (text,) = printed(job, paper)
    rows = [row.name for key in game.lists for row in game.read(hero, key, {})]
    tiles = [tile for tile in game.tiles(hero, {}) if tile.key not in game.encounter]
    rules = [sentence for _, sentence in game.brief(hero, {})]
    for wanted in ("Rhana Quinn", "Kim", "47 when printed", values["notes"], *rows):
        assert wanted in text
    for tile in tiles:
        assert f"{tile.label.upper()} {tile.figure} {tile.caption}" in text
    for sentence in rules:
        assert sentence.replace(" ", "") in text.replace(" ", "")
    check_layout(job, paper)


def test_the_sample_party_takes_a_page_each(desk, sample, paper, pdf_of, check_layout):
    job = sheets_job(desk, sample)
    pages = PdfReader(pdf_of(job, paper)).pages
    assert [page.extract_text().split("\n")[0] for page in pages] == [hero.name for hero in sample]
    size = tuple(map(round, (pages[0].mediabox.width, pages[0].mediabox.height)))
    assert size == {"a4": (595, 842), "letter": (612, 792)}[paper.key]
    check_layout(job, paper)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "Rhana Quinn",
            ["MODIFIER", "−5 1", "+0 10", "+2 14", "Longbow 1d8 · ×3 +8", "62"],
        ),
        ("Brannoc Vale", ["Day 12", "Day 18", "Fate", "2 of 3", "9%", "THAC0 17"]),
        ("Sera Blackthorn", ["NEVER BELOW 5", "Rerolls", "2 of 3", "Locksmith's apprentice"]),
        ("Sera Blackthorn", ["GS 5 · TF 16", "GS 8 · TF 20"]),
        ("Odo Fenwick", ["PRICE IN XP", "100 200 300 400 500", "Disabled"]),
        ("Maren Ashdown", ["1 of 3", "Standard II", "Extreme – I II III IV V", "Impoverished"]),
    ],
)
def test_each_game_has_its_own_tracker(desk, sample, printed, name, words):
    (text,) = printed(sheets_job(desk, [desk.find(name)]))
    assert [word for word in words if word not in text] == []


def test_what_is_spent_is_ticked(desk, add_character):
    def ticks(name, **values):
        (page,) = sheets_job(desk, [add_character(name, "adnd", luck=16, **values)]).pages(A4)
        return sum(isinstance(mark, Stroke) and len(mark.points) == 3 for mark in page.marks)

    assert (ticks("Fresh"), ticks("Worn", luck_points=3, fate=2)) == (0, 3)


def test_the_rules_follow_the_house_rules(desk, add_character, printed):
    hero = add_character("Ann", "d20")
    assert "natural 1" not in printed(sheets_job(desk, [hero]))[0]
    with desk.step() as draft:
        editing.set_house_rules(draft, {"luck_fumble": "yes"})
    for job in (sheets_job(desk, [hero]), blank_job(GAMES["d20"], desk.rules)):
        assert "A natural 1 fails the whole action." in printed(job)[0]


def test_a_secret_shows_only_on_the_gms_page(desk, add_character, printed):
    hero = add_character("Ann", "d20", luck=14)
    before = printed(sheets_job(desk, [hero]))
    attempt = desk.attempt([(hero, ActionRequest("luck_check"))])
    desk.perform(attempt, dice_source=DiceSource(desk.chance, [9]), secret=True)
    assert printed(sheets_job(desk, desk.characters)) == before
    (text,) = printed(party_job(desk))
    assert "13 of 14" in text
    assert "the player's sheet says Luck 14." in text


def test_long_lists_and_notes_run_on_under_the_name(
    desk, add_character, game, paper, printed, check_layout
):
    gear = [f"Thing {n} of many" for n in range(200)]
    notes = " ".join(f"word{n}" for n in range(600))
    job = sheets_job(desk, [add_character("Pack Rat", game.id, gear=gear, notes=notes)])
    pages = printed(job, paper)
    assert 2 < len(pages) < 6
    assert all(page.startswith("Pack Rat") for page in pages)
    assert f"Page {len(pages)} of {len(pages)}" in pages[-1]
    assert re.findall(r"Thing \d+ of many", " ".join(pages)) == gear
    assert re.findall(r"word\d+", " ".join(pages)) == notes.split()
    if game.id == "adnd":
        check_layout(job, paper)


@pytest.mark.parametrize(
    "name", ["Łucja Źdźbło", "Þórr", "<b>Bob & Co</b>", "Fjord Office 2x3 -> {n}", "Ярослава Ωμέγα"]
)
def test_names_come_out_as_typed(desk, add_character, printed, name):
    hero = add_character(name, gear=[name], notes=name)
    assert printed(sheets_job(desk, [hero]))[0].count(name) == 4  # With the footer's.


@pytest.mark.parametrize("name", ["محمد السلام", "שָׁלוֹם", "शक्ति किशोर", "น้ำใจ กิ่ง", "山田日西"])
def test_joined_stacked_and_shared_letters_copy_as_typed(desk, add_character, printed, name):
    if missing_letters([name]):
        pytest.skip("No installed font has that script.")
    hero = add_character(name, gear=[name], notes=name)
    assert printed(sheets_job(desk, [hero]))[0].count(name) == 4


@pytest.mark.parametrize("text", ["Ann محمد السلام 3 – 😀 שָׁלוֹם!", "محمد, a fighter"])
def test_words_drawn_as_outlines_stand_where_they_would_have(text):
    def ink(draw):
        image = QImage(2200, 220, QImage.Format.Format_Grayscale8)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw(painter, QPointF(20, 150), text, font_of(BODY))
        return bytes(image.constBits())

    def plainly(painter, at, text, font):
        painter.setFont(font)
        painter.drawText(at, text)

    plain, outlined = ink(plainly), ink(draw_copyable)
    differing = sum(abs(a - b) > 160 for a, b in zip(plain, outlined, strict=True))
    assert differing < sum(shade < 128 for shade in plain) / 20


def test_a_lone_score_does_not_span_the_page(desk, add_character):
    (page,) = sheets_job(desk, [add_character("Ann", "troika")]).pages(A4)
    tile = next(mark for mark in page.marks if isinstance(mark, Box))
    assert tile.area.width < A4.room / 3


def test_a_letter_that_no_font_has_is_warned_of(desk, add_character, tmp_path):
    def warning(name):
        return write_pdf(sheets_job(desk, [add_character(name)]), A4, tmp_path / "a.pdf").warning

    assert warning("Łucja\u200d Þórr") == ""
    assert "U+10FFFD" in warning("Ann \U0010fffd")
    warned = "U+0936" in warning("श")
    assert warned != ("श" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text())


def test_theme_and_zoom_change_nothing(desk, sample, look, pdf_of):
    def drawing():
        pages = PdfReader(pdf_of(sheets_job(desk, sample))).pages
        return [page.get_contents().get_data() for page in pages]

    light = drawing()
    look.apply("dark", 200)
    assert drawing() == light


def test_pages_are_grey_vectors_with_their_fonts(desk, sample, pdf_of):
    for page in PdfReader(pdf_of(sheets_job(desk, sample))).pages:
        assert not page.images
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
        inks = [ink for ink, step in page.get_contents().operations if step in (b"scn", b"SCN")]
        assert inks
        assert all(len(set(ink)) == 1 for ink in inks)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")
def test_no_ink_falls_within_10_mm_of_the_edge(desk, sample, paper, pdf_of, tmp_path):
    jobs = [sheets_job(desk, sample[:3]), blank_job(GAMES["gamebook"], {}), party_job(desk)]
    path = pdf_of(Job("All", lambda on: (page for job in jobs for page in job.pages(on))), paper)
    subprocess.run(["pdftoppm", "-gray", "-r", "50.8", path, tmp_path / "page"], check=True)
    pictures = [QImage(str(file)) for file in tmp_path.glob("page*.pgm")]
    assert len(pictures) == 5
    for picture in pictures:
        width, height, stride = picture.width(), picture.height(), picture.bytesPerLine()
        dots = bytes(picture.constBits())
        rows = [dots[y * stride : y * stride + width] for y in range(height)]
        edges = [*rows[:20], *rows[-20:], *(row[:20] + row[-20:] for row in rows)]
        assert set(b"".join(edges)) == {255}
        assert min(dots) < 64


def test_a_blank_sheet_has_no_values(game, paper, printed, check_layout):
    job = blank_job(game, {})
    (text,) = printed(job, paper)
    assert text.startswith(game.title)
    assert all(rows.label in text for key, rows in game.lists.items() if key != "conditions")
    assert not re.search(r"when printed|\d+ of \d|\d% to pass|Day \d|\d left", text)
    contents = BlankSheet(game, {})
    figures = (*contents.tiles, *contents.meters, *(i for x in contents.lists for i in x.lines))
    assert {each.figure for each in figures} == {""}
    assert {tile.caption for tile in contents.tiles} <= {
        "",
        "Dex, Int",
        "Free",
        "Initial Skill ________",
        "d100, this or under",
    }
    check_layout(job, paper)


@pytest.mark.parametrize(
    ("game_id", "luckiest"),
    [
        ("d20", {"level": 20, "luck": 23}),
        ("adnd", {"luck": 25}),
        ("argosa", {"level": 9, "race": "Human", "luck_extra": 2}),
        ("feyworld", {"level": 20, "luck": 12}),
        ("legendary", {"luck_max": 10}),
        ("gamebook", {"luck": 14}),
    ],
)
def test_blank_trackers_have_room_for_the_luckiest(add_character, game_id, luckiest):
    game = GAMES[game_id]
    theirs = game.meters(add_character("Ann", game_id, **luckiest), {})
    for blank, meter in zip(BlankSheet(game, {}).meters, theirs, strict=True):
        assert blank.maximum >= meter.maximum
        assert blank.marks[: len(meter.marks)] == meter.marks


@pytest.mark.parametrize(
    ("locale", "size"),
    [("en_US", LETTER), ("fr_CA", LETTER), ("en_GB", A4), ("pl_PL", A4), ("C", A4)],
)
def test_paper_follows_the_locale(locale, size):
    assert local_paper(QLocale(locale)) == size


def extreme_for(field, chance):
    if isinstance(field, Number):
        return chance.choice(
            [field.low, field.high, chance.randint(field.low, min(field.high, 55))]
        )
    if isinstance(field, Text):
        longest = min(field.longest, 900)
        return chance.choice(["Ab", "W" * longest, ("Quite jolly " * longest)[:longest]])
    if isinstance(field, Rows):
        return [
            {name: extreme_for(column, chance) for name, column in field.columns.items()}
            for _ in range(chance.randint(0, 2))
        ]
    if isinstance(field, DiceText):
        return chance.choice(["1d6", "+".join(["12d100"] * 9)])
    return chance.choice(list(getattr(field, "options", ["yes", "no"])))


@pytest.mark.parametrize("seed", [0, 7, 22, 23])
def test_any_character_fits_and_loses_no_text(game, check_layout, seed):
    chance, hero = random.Random(seed), game.blank("id", "Ann")
    for key, value in game.values.items():
        with suppress(Refused):
            hero = game.edited(hero, {key: extreme_for(value.field, chance)})
    size = (A4, LETTER)[seed % 2]
    job = job_of(game, hero, party=hero.name)
    check_layout(job, size)
    written = "".join(text for page in job.pages(size) for text in page.texts)
    rows = [row for key in game.lists for row in game.read(hero, key, {})]
    typed = "".join([hero.name, hero.player, hero.notes, *(r.name + r.remark() for r in rows)])
    assert all(written.count(letter) >= typed.count(letter) for letter in "WQ")


class Crew(Struct, frozen=True):
    nerve: Annotated[int, Number("Nerve", 0, 8)] = 3
    callsign: Annotated[str, Text("Callsign")] = "Magpie"
    contacts: Annotated[tuple[Row, ...], Rows("Contacts", Row, "People")] = (Row("The fence"),)


class Heist(Game[Crew]):
    id, title, short_title, state = "heist", "The Long Heist", "Heist", Crew

    def meters(self, hero, rules):
        nerve = hero.state.nerve
        meter = Meter(
            key="nerve",
            label="Nerve",
            shape="diamonds",
            tone="luck",
            value=nerve,
            maximum=8,
            figure=str(nerve),
            suffix="of 8",
        )
        return (meter,)

    def brief(self, hero, rules):
        return (("Nerve.", "Spend one to stay calm."),)


def test_a_new_game_gets_its_pages_from_its_declarations(printed, check_layout):
    game = Heist()
    filled = job_of(game, game.blank("id", "Ann").having(callsign="Wren"))
    blank = Job("Blank", lambda paper: iter(sheet_pages(BlankSheet(game, {}), paper)))
    for job, own in ((filled, "3 of 8"), (blank, "The Long Heist")):
        (text,) = printed(job)
        assert all(words in text for words in (own, "Callsign", "The fence", "stay calm"))
        check_layout(job, A4)


def test_xp_past_the_next_level_says_so(desk, add_character, printed):
    (text,) = printed(sheets_job(desk, [add_character("Ann", "argosa", xp=125)]))
    assert "125, a level is due" in text


def ready(desk, game_id, **values):
    with desk.step() as draft:
        return editing.create(draft, GAMES[game_id], values, DiceSource(desk.chance), ready=True)


def boxes_of(job):
    marks = [mark for page in job.pages(A4) for mark in page.marks]
    return sum(isinstance(mark, Box) and mark.area.width == 11 for mark in marks)


def test_a_cleric_has_a_box_for_each_slot_and_a_line_for_each_spell(
    desk, paper, printed, check_layout
):
    hero = ready(desk, "adnd", level=9, wis=9, counters=[], prepared=[], **{"class": "Cleric"})
    job = sheets_job(desk, [hero])
    text = " ".join(printed(job, paper))
    for words in ("Cleric 5", "1d6+1 / 1d6", "speed 7", "Movement", "Lawful good", "Gold 12"):
        assert words in text
    lists = {each.title: each for each in PrintedSheet(SheetView(GAMES["adnd"], hero, {})).lists}
    assert (boxes_of(job), lists["Prepared spells"].room) == (14, 14)
    check_layout(job, paper)


def test_an_argosa_hero_has_a_line_for_each_gear_slot(desk, printed):
    hero = ready(desk, "argosa", hp=17, **{"class": "Fighter"})
    (text,) = printed(sheets_job(desk, [hero]))
    for words in ("Battle 2/8 · Pack 3/8", "Wounded at 8", "Injuries"):
        assert words in text
    lists = {each.title: each for each in PrintedSheet(SheetView(GAMES["argosa"], hero, {})).lists}
    assert lists["Gear"].room == 11


def test_a_fighter_has_lines_for_empty_lists_but_none_for_spells(desk, add_character, printed):
    (text,) = printed(sheets_job(desk, [add_character("Ann", "adnd", **{"class": "Fighter"})]))
    assert all(title in text for title in ("Attacks", "Skills", "Features", "Armour", "Gear"))
    assert "Spell slots" not in text


def test_one_with_no_luck_has_no_trackers(desk, add_character, printed, check_layout):
    job = sheets_job(desk, [add_character("Wolf", "d20", kind="animal")])
    assert "luck" not in printed(job)[0].lower().replace("luckdesk", "")
    check_layout(job, A4)


def test_a_portrait_is_printed(desk, add_character, pdf_of, check_layout, tmp_path):
    face = QImage(40, 40, QImage.Format.Format_RGB32)
    face.fill(0x336699)
    face.save(str(tmp_path / "face.png"))
    job = sheets_job(desk, [add_character("Ann", picture=portrait_from(tmp_path / "face.png"))])
    resources = PdfReader(pdf_of(job, A4)).pages[0]["/Resources"]
    assert len(resources["/XObject"]) == 1
    check_layout(job, A4)
