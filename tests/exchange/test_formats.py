import json

import pytest

SCORES = ("str", "dex", "con", "int", "wis", "cha")


def scores(values):
    return [values[key] for key in SCORES]


def lines(values, key, *columns):
    return [tuple(line[column] for column in ("name", *columns)) for line in values[key]]


def test_pcgen(preview, files):
    plan = preview((files / "tamsin.pcg").read_bytes())
    values = plan.holds(
        name="Tamsin [the Younger]",
        player="Jo",
        race="Elf",
        level=4,
        xp=6150,
        luck=13,
        hp=6 + 3 + 2 + 4 + 4 * 1,  # An elf's Constitution of 14 is 12 in play.
        gp=1204,
        sp=5,
        ac=10 + 4,
    )
    story, doubt = values["notes"].split("\n\n")
    assert story == "Born at sea: twice.\nSalt & tar | rope."
    assert doubt.startswith(
        "Check Dexterity and Constitution: the file has them without race (Elf)"
    )
    assert "Dexterity 19 and Constitution 12" in doubt
    assert doubt in plan.guesses()
    assert lines(values, "skills", "bonus") == [("Hide", 5 + 4 + 3)]
    assert (values["class"], scores(values)) == ("Rogue 2 / Wizard 2", [12, 17, 14, 15, 9, 11])
    assert lines(values, "gear", "quantity", "description") == [("Chalk", 3, "Blue")]
    assert lines(values, "features") == [("Skill Focus (Hide)",)]
    assert lines(values, "spells", "level") == [("Sleep", 1)]
    assert plan.left_out() == ["The GM's notes", "Age"]


def test_foundry_dnd5e(preview, files):
    values = preview((files / "dnd5e.json").read_bytes()).holds(
        name="Orla Finch",
        race="Halfling",
        level=5,
        xp=7000,
        hp=19,
        hp_max=8 + 5 + 2 + 6 + 9 + 5 * (2 + 1),
        luck=9,
        luck_max=11,
        gp=12,
        sp=4,
        notes="Fish & chips.\nKnows Brann.",
    )
    assert (values["class"], scores(values)) == ("Rogue 3 / Fighter 2", [10, 16, 14, 12, 13, 8])
    assert lines(values, "skills", "bonus") == [("Stealth", 3 + 2 * 3)]
    assert lines(values, "gear", "quantity") == [("Dart", 6)]
    assert lines(values, "features", "description") == [("Lucky", "Again!")]


def test_foundry_d35e_takes_totals_and_no_xp_from_a_monster(preview, files):
    values = preview((files / "d35e.json").read_bytes()).holds(
        kind="npc", level=3, xp=3000, ac=13, hp=15, hp_max=19, str=18
    )
    assert lines(values, "saves", "bonus") == [("Fortitude", 5), ("Reflex", 4), ("Will", 0)]


def test_foundry_pf1_is_added_up_from_its_race_class_and_items(preview, files):
    plan = preview((files / "pf1.json").read_bytes())
    most = 21 + 3 + 3 * 3 + 3
    values = plan.holds(race="Dwarf", level=3, hp=most - 5, hp_max=most, ac=17, base_attack=3)
    assert (values["class"], scores(values)) == ("Ranger", [19, 12, 16, 10, 13, 5])
    assert [save["bonus"] for save in values["saves"]] == [3 + 3 + 1, 3 + 1 + 1, 1 + 1 + 1]
    assert lines(values, "skills", "bonus") == [("Climb", 2 + 4 + 3 - 3)]
    assert lines(values, "attacks", "bonus", "damage") == [("Maul", 3 + 4 + 1, "2d6+6")]
    assert (
        values["notes"] == "Check Will (Hardy): “@flags.mood” cannot be worked out from the file."
    )
    assert values["notes"] in plan.guesses()


@pytest.mark.parametrize(
    "wrapped",
    [
        lambda a, b: json.dumps([a, b]),
        lambda a, b: json.dumps({"export": {"actors": [a, b]}}),
        lambda a, b: f"{json.dumps(a)}\r\n{json.dumps(b)}\r\n",
        lambda a, b: "// By hand, with a name, a race\n" + json.dumps([a, b], indent=1),
    ],
)
def test_foundry_actors_in_a_list_a_wrapper_or_a_pack(preview, files, wrapped):
    actors = (json.loads((files / name).read_bytes()) for name in ("pf1.json", "dnd5e.json"))
    assert [values["name"] for values in preview(wrapped(*actors)).values] == ["Hask", "Orla Finch"]


def test_roll20_5e(preview, files):
    plan = preview((files / "roll20-5e.json").read_bytes())
    values = plan.holds(race="Wood Elf", level=4, xp=2900, hp=23, hp_max=27, notes="Café — 🍀")
    assert (values["class"], scores(values)) == ("Cleric 3 / Monk 1", [9, 15, 13, 10, 17, 12])
    assert lines(values, "attacks", "bonus", "damage") == [("Mace", 1, "1d6-1")]
    assert lines(values, "skills", "bonus") == [("Insight", 5)]
    assert lines(values, "spells", "level") == [("Bless", 1)]
    assert plan.left_out() == ["Other lists (tool)"]


def test_roll20_35(preview, files):
    values = preview((files / "roll20-35.json").read_bytes()).holds(
        name="Gorse", player="Al", level=5, xp=10_500, hp=40, hp_max=48, ac=15
    )
    assert scores(values) == [19, 12, 15, 8, 11, 13]
    assert [save["bonus"] for save in values["saves"]] == [6, 4, 3]


def test_roll20_2e(preview, files):
    plan = preview((files / "roll20-2e.json").read_bytes(), None)
    values = plan.holds(
        level=5, xp=17_000, xp_next=32_000, str_exceptional=76, thac0=16, ac=2, hp=22, luck=16
    )
    assert (plan.game.id, values["class"]) == ("adnd", "Fighter 5 / Mage 4")
    assert [save["target"] for save in values["saves"]] == [11, 11, 12, 13, 12]
    assert lines(values, "attacks", "bonus", "damage") == [("Mace", 1, "1d6+2")]


def test_numbers_of_another_edition_are_not_passed_off(preview, files):
    plan = preview((files / "roll20-5e.json").read_bytes(), "adnd")
    plan.holds(skills=[], ac=20 - preview((files / "roll20-5e.json").read_bytes()).holds()["ac"])
    assert "Skills" in plan.left_out()
    assert any("the other way round" in guess for guess in plan.guesses())


def test_foundry_dnd5e_is_worked_out_from_armour_effects_and_weapons(preview, files):
    plan = preview((files / "dnd5e-worked.json").read_bytes(), None)
    values = plan.holds(
        str=19,
        ac=14 + 2 + (2 + 1) + 1,
        hp=20,
        hp_max=10 + 6 + 4 + 4 + 7 + 5 * 1 + 2 * 5,
        inspiration=1,
        luck=3,
        alignment="Neutral Good",
        languages="Common, Bargee",
    )
    assert plan.game.id == "fifth"
    assert [save["value"] for save in values["saves"]] == [5, 4, 2, 0, 6, 0]
    assert lines(values, "skills", "value") == [("Athletics", 4 + 1), ("Stealth", 3 + 6)]
    assert lines(values, "attacks", "value", "damage") == [
        ("Boar spear", 4 + 3, "1d6+4"),
        ("War bow", 3, "1d8+1d4+3"),
    ]
    assert "Check Odd blade: “@flags.mood” cannot be worked out from the file." in plan.guesses()
    assert plan.left_out() == ["Passing effects"]


def test_six_saves_do_not_take_the_place_of_three(preview, files):
    plan = preview((files / "dnd5e-worked.json").read_bytes(), "d20")
    assert lines(plan.holds(), "saves") == [("Fortitude",), ("Reflex",), ("Will",)]
    assert plan.game.lists["saves"].label in plan.left_out()


def test_a_fifth_edition_file_with_a_luck_score_goes_to_a_game_that_has_one(preview, files):
    assert preview((files / "dnd5e.json").read_bytes(), None).game.id == "d20"


def changed(files, name, change):
    actor = json.loads((files / name).read_bytes())
    change(actor)
    return json.dumps(actor)


@pytest.mark.parametrize(
    ("stored", "ac"),
    [
        ({"calc": "flat", "flat": 12}, 12),
        ({"value": 15}, 15),
        ({"calc": "natural", "flat": 12}, 12 + 4),
        ({"calc": "unarmoredMonk"}, 10 + 3 + 2 + 4),
        ({"calc": "custom", "formula": "11 + min(@abilities.dex.mod, 1)"}, 12 + 4),
        ({"calc": "custom", "formula": "10 + 1d4"}, None),
    ],
)
def test_foundry_armour_class_by_each_way_of_reckoning(preview, files, stored, ac):
    text = changed(
        files, "dnd5e-worked.json", lambda a: a["system"]["attributes"].update(ac=stored)
    )
    (each,) = preview(text).coming
    assert (None if each.lacks("ac") else int(each.shown("ac"))) == ac


def test_an_effect_that_old_foundry_copied_to_the_actor_counts_once(preview, files):
    def copy(actor):
        ring = next(item for item in actor["items"] if item["name"] == "Warm ring")
        ring["_id"] = "ring"
        actor["effects"] = [ring["effects"][0] | {"origin": "Actor.maud.Item.ring"}]

    preview(changed(files, "dnd5e-worked.json", copy)).holds(ac=20)


@pytest.mark.parametrize(
    ("written", "notes"),
    [
        ('<style>p{}</style><!-- <p>x</p> --><p title="a > b">A &amp; B</p><p>C', "A & B\nC"),
        ("Has @UUID[Actor.m.Item.buckler], knows @Actor[abc]{Pell}.", "Has Buckler, knows Pell."),
        ("Owes [[/r 2d6[gold] # debt]], is &amp;Reference[prone].", "Owes 2d6[gold], is prone."),
        ('Seen.<section class="secret"><section>A</section>spy</section>Also.', "Seen.\nAlso."),
        ("3 < 4 & <![odd]> so on", "3 < 4 & so on"),
    ],
)
def test_foundry_notes_are_what_a_player_sees(preview, files, written, notes):
    def write(actor):
        actor["system"]["details"]["biography"] = {"value": written}
        actor["items"] = [item for item in actor["items"] if item["name"] != "Odd blade"]

    preview(changed(files, "dnd5e-worked.json", write)).holds(notes=notes)


def test_foundry_dcc_in_its_own_game_and_in_another(preview, files):
    plan = preview(data := (files / "dcc.json").read_bytes(), None)
    values = plan.holds(agility=13, stamina=5, personality=9, luck=8, luck_max=12, ac=14, sp=7)
    assert [save["value"] for save in values["saves"]] == [-1, 2, 1]
    assert lines(values, "attacks", "value", "damage") == [
        ("Billhook (+1d4 to hit)", 2, "1d8+1d4+2")
    ]
    assert "Check each roll to hit: add the deed die, 1d4, yourself." in plan.guesses()
    values = preview(data, "d20").holds(dex=13, con=5, cha=9, hp=6, alignment="Chaotic")
    assert [save["bonus"] for save in values["saves"]] == [-1, 2, 1]


def test_foundry_ose_has_both_armour_classes(preview, files):
    plan = preview(data := (files / "ose.json").read_bytes(), None)
    values = plan.holds(ac=5, thac0=19, hp=7, hp_max=11)
    assert plan.game.id == "adnd"
    assert plan.coming[0].lacks("int")
    assert [save["target"] for save in values["saves"]] == [8, 9, 10, 13, 12]
    assert lines(values, "attacks", "bonus", "damage") == [("Pick", 2, "1d6+2")]
    preview(data, "d20").holds(ac=14)


def test_foundry_shadowdark_and_its_token(preview, files):
    plan = preview(data := (files / "shadowdark.json").read_bytes(), None)
    values = plan.holds(dex=16, ac=14, level=3, luck=1, race="", **{"class": "Thief"})
    assert lines(values, "attacks", "value", "damage") == [("Sling", 4, "1d4")]
    assert plan.left_out() == ["What is only linked to a compendium"]
    assert "luck" in preview(data, "d20").coming[0].rolled


def test_an_actor_of_another_system_in_a_list_is_named_and_kept_out(preview, files):
    other = {"name": "Ez", "system": {"x": 1}, "prototypeToken": {}, "_stats": {"systemId": "pf2e"}}
    plan = preview(json.dumps([other, json.loads((files / "ose.json").read_bytes())]))
    assert [each.name for each in plan.coming] == ["Edda Moss"]
    assert "does not read: “pf2e”" in plan.problems()[0]


def roll20(**attributes):
    attribs = [{"name": k.replace("__", "-"), "current": v} for k, v in attributes.items()]
    return json.dumps({"schema_version": 2, "name": "Ann", "attribs": attribs})


def test_roll20_35_totals_are_added_up_from_their_parts(preview):
    sheet = roll20(
        dex__base=18, con__base=14, wis__base=8, fortitudebase=4, fortitudemagicmod=1, willbase=1,
        acitembonus=5, acitemdex=2, shieldbonus=1, armorclassnaturalarmor=1, hideranks=4, gold=12,
        acitemcheckpenalty=-3,
    )  # fmt: skip
    values = preview(sheet).holds(ac=10 + 5 + 2 + 1 + 1, gp=12)
    assert [save["bonus"] for save in values["saves"]] == [7, 4, 0]
    assert lines(values, "skills", "ranks", "bonus") == [("Hide", 4, 8 - 3)]


def test_roll20_2e_coins_and_some_of_the_saves(preview):
    sheet = roll20(thac0__base=18, platinum=3, silver=45, sptar=11)
    values = preview(sheet, None).holds(thac0=18, pp=3, sp=45)
    assert [save["target"] for save in values["saves"]] == [None] * 4 + [11]
    preview(sheet, "legendary").holds(money="3 pp, 45 sp")


def test_roll20_2e_weapons_as_the_sheet_rolls_them_and_each_class_s_xp(preview):
    rows = {
        "weapons_a": {"weaponname": "Mace", "prof__level": "1", "attackadj": "1+1"},
        "weapons_b": {"weaponname": "Flail", "prof__level": "@{nonprof-penalty}", "strbonus": "0"},
        "weapons__damage_a": {"weaponname1": "Mace", "damsm": "1d6+1", "specialist__damage": "2"},
        "weapons2_a": {"weaponname2": "Dart", "attackadj2": "1"},
        "ammo_a": {"ammoname": "Dart", "damsm2": "1d3", "strbonus3": "1"},
        "xp_a": {"expcurrent1": 9000},
        "xp_b": {"expcurrent1": 9100},
    }
    cells = {f"repeating_{row}_{k}": v for row, held in rows.items() for k, v in held.items()}
    sheet = roll20(
        class1="Fighter", level__class1=4, class2="Mage", level__class2=3, thac0__base=17,
        strengthhit=1, strengthdmg=3, dexmissile=2, nonprof__penalty=-2, **cells,
    )  # fmt: skip
    values = preview(sheet, None).holds(level=4, xp=18_100, notes="")
    assert lines(values, "attacks", "bonus", "damage")[::2] == [
        ("Mace", 1 + 2 + 1, "1d6+6"),
        ("Dart", 1 + 2, "1d3+3"),
    ]
    assert values["attacks"][1]["bonus"] == -2


def test_roll20_low_fantasy_gaming(preview):
    sheet = roll20(
        level=3, perception=15, willpower=8, armour_class=13, class_hitbonus=2, rerolls=1
    )
    preview(sheet, None).holds(perc=15, will=8, ac=13, attack_bonus=2, rerolls=1)
    assert preview(sheet, "d20").holds()["saves"][2]["bonus"] == 0  # Willpower is no Will save.


def test_pcgen_ranks_and_armour(preview):
    values = preview(
        "PCGVERSION:2.0\nGAMEMODE:Pathfinder_RPG\nCHARACTERNAME:Ann\nSTAT:DEX|SCORE:14\n"
        "SKILL:Ride|CLASSBOUGHT:[CLASS:A|RANKS:1.5|CLASSSKILL:N]|CLASSBOUGHT:[CLASS:B|RANKS:2.0]\n"
        "SKILL:Stealth|CLASSBOUGHT:[CLASS:A|RANKS:2.0|CLASSSKILL:Y]\nSKILL:Swim|OUTPUTORDER:1|\n"
        "LANGUAGE:Common|LANGUAGE:Orc\nCALCEQUIPSET:0.1\nEQUIPSET:Armor|ID:0.1.01|VALUE:Leather\n"
        "EQUIPSET:Armor|ID:0.2.01|VALUE:Full Plate"
    ).holds(languages="Common, Orc", ac=14)
    assert lines(values, "skills", "ranks", "bonus") == [("Ride", 3, 5), ("Stealth", 2, 7)]


def test_pcgen_counts_what_it_knows_and_names_the_rest(preview):
    plan = preview(
        "PCGVERSION:2.0\nGAMEMODE:Pathfinder_RPG\nCHARACTERNAME:Ann\nRACE:Halfling\n"
        "STAT:DEX|SCORE:10\nSTAT:CHA|SCORE:12\nCLASS:Paladin|LEVEL:2\nCLASS:Oracle|LEVEL:1\n"
        "ABILITY:Favored Class|CATEGORY:Special Ability|KEY:Paladin\n"
        "ABILITY:FEAT|CATEGORY:FEAT|KEY:Iron Will\nTEMPLATESAPPLIED:[NAME:Ghost]\n"
        "CALCEQUIPSET:0.1\n"
        "EQUIPSET:Armor|ID:0.1.1|VALUE:Scale Mail +1\n"
        "EQUIPSET:Ring|ID:0.1.2|VALUE:Ring of Protection +2\n"
        "EQUIPSET:Ring|ID:0.1.3|VALUE:Ring of Protection +1\n"
        "EQUIPSET:Feet|ID:0.1.4|VALUE:Boots of Luck\nEQUIPSET:Carried|ID:0.1.5|VALUE:Rod of Eels"
    )
    values = plan.holds(dex=10, cha=12, ac=10 + 1 + 1 + 6 + 2, touch=14, base_attack=2)
    assert [save["bonus"] for save in values["saves"]] == [3 + 3, 1 + 3, 3 + 3 + 2]
    unknown = [line.partition(" rules of ")[2] for line in values["notes"].splitlines()]
    assert unknown == ["“Ghost” and “Boots of Luck”.", "“Oracle”.", ""]


def test_dnd_beyond_takes_what_was_typed_and_names_what_holds_sometimes(preview, files):
    def customise(actor):
        character = actor["data"]
        character["inventory"][2]["id"] = 9
        typed = [
            (12, 9, 1),
            (10, 9, 2),
            (26, 10, "3"),
            (24, 5, 1),
            (27, 5, 4),
            (39, 6, 2),
            (38, 2, 9),
        ]
        character["characterValues"] = [
            {"typeId": kind, "valueId": str(key), "value": value} for kind, key, value in typed
        ]
        character["modifiers"]["feat"] = [
            {"type": "bonus", "subType": "saving-throws", "value": 2, "restriction": "Against fog"}
        ]

    values = preview(changed(files, "beyond.json", customise), None).holds()
    assert [save["value"] for save in values["saves"]] == [5, 9, 2, 3, 1, 1]
    assert lines(values, "skills", "value") == [("Religion", 3 + 3), ("Stealth", 3 + 6 + 1)]
    assert lines(values, "attacks", "value", "damage") == [("Axe", 7, "1d8+5")]
    assert values["notes"].endswith("+2 holds only sometimes, and was not added. Against fog")


def test_fight_club_counts_features_and_magic_and_names_the_rest(preview, files):
    more = (
        "<feat><name>Fighting Style: Defense</name></feat>"
        "<feat><name>Expertise</name><mod><category>4</category><type>16</type></mod></feat>"
        "<feat><name>Ward</name><text>Turns blades.</text><mod><type>9</type></mod></feat>"
        "<item><name>Ring of Protection</name><slot>7</slot><mod><value>1</value></mod></item>"
        "<item><name>Cloak of Protection</name></item></character>"
    )
    text = (files / "fight-club.xml").read_text().replace("</character>", more)
    values = preview(text.replace("Thin sword", "Thin sword +2"), None).holds(ac=16 + 1 + 1)
    assert [save["value"] for save in values["saves"]] == [2, 6, 2, 1, 3, 0]
    assert lines(values, "skills", "value") == [("Stealth", 7)]
    assert lines(values, "attacks", "value", "damage") == [("Thin sword +2", 7, "1d8+5")]
    assert values["notes"].endswith("what “Ward” adds. Turns blades.")


def test_dnd_beyond(preview, files):
    most = 12 + 3 * 7 + 5 + 5 * (2 + 1)
    values = preview((files / "beyond.json").read_bytes(), None).holds(
        level=5, hp=most - 5, hp_max=most, ac=10 + 2 + 2 + 2, gp=31, alignment="Chaotic Neutral"
    )
    assert (scores(values), values["languages"]) == ([15, 14, 15, 17, 12, 8], "Dwarvish")
    assert [save["value"] for save in values["saves"]] == [5, 2, 2, 3, 1, -1]
    assert lines(values, "skills", "value") == [("Stealth", 8)]
    assert lines(values, "attacks", "value", "damage") == [("Axe", 6, "1d8+3")]
    assert lines(values, "features") == [("Fury",), ("Sly",)]


def test_fight_club(preview, files):
    values = preview((files / "fight-club.xml").read_bytes(), None).holds(
        level=4, hp=19, hp_max=24, ac=16, gp=15, **{"class": "Ranger 3 / Druid 1"}
    )
    assert scores(values) == [12, 17, 13, 10, 14, 8]
    assert lines(values, "skills", "value") == [("Stealth", 5)]
    assert lines(values, "attacks", "value", "damage") == [("Thin sword", 5, "1d8+3")]
    assert (lines(values, "features"), values["spells"][0]["level"]) == ([("Tracker",)], 0)


def test_fantasy_grounds_5e_in_the_encoding_that_it_states(preview, files):
    data = (files / "grounds-5e.xml").read_bytes().replace(b"Sefa", b"\xd0\xe1")
    values = preview(data, None).holds(
        name="Ðá Quill", level=4, hp=30, hp_max=36, ac=17, gp=40, sp=3
    )
    assert lines(values, "attacks", "value", "damage") == [("Maul", 5, "2d6+4")]


def test_fantasy_grounds_35_from_a_campaign(preview, files):
    values = preview((files / "grounds-35.xml").read_bytes(), None).holds(hp=19, ac=18, touch=11)
    assert [save["bonus"] for save in values["saves"]] == [6, 0, -1]
    assert lines(values, "skills", "ranks", "bonus") == [("Craft (nets)", 3, 5)]
    assert lines(values, "spells", "level") == [("Fog", 1)]
    assert lines(values, "attacks", "bonus", "damage") == [("Glaive", 5, "1d10+3")]
