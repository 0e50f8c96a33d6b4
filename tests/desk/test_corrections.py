"""Taking back, correcting and rewinding, through the command line."""

import random

import pytest

from luckdesk.desk import Desk
from luckdesk.store.folder.data_folder import DataFolder


def marks(run, name, mark):
    return [n for n, entry in enumerate(run(f"journal {name}")["entries"], 1) if entry[mark]]


def test_an_old_entry_is_taken_back_as_a_difference_and_only_once(run):
    run("new Ann --game adnd luck=16 hp=30")
    run("do Ann damage_taken amount=9 points=2 reason=ducks")
    run("do Ann damage amount=5")
    run("do Ann spend points=1")
    run(f"revert Ann {run('journal Ann')['entries'][1]['id']}")
    run("show Ann", hp=25, luck_points=4)
    assert marks(run, "Ann", "taken_back") == [2]
    run.refuses("revert Ann 2", "taken back already")
    run.refuses("revert Ann 5", "itself a correction")
    run.refuses("revert Ann 1", "Joining cannot be taken back")
    run.refuses("revert Ann 6", "has no entry")
    run("undo")
    assert marks(run, "Ann", "taken_back") == []


@pytest.mark.parametrize(
    ("new", "first", "later", "expected"),
    [
        ("d20 hp=12", "do Ann damage amount=6", "do Ann heal amount=4", {"hp": 12}),
        ("d20 luck=3 luck_max=9", "do Ann award points=4", "set Ann luck=1", {"luck": 0}),
        ("argosa luck=7", "do Ann long_rest", "set Ann luck=5", {"luck": 5}),
        ("gamebook hp=9", "set Ann hp=12", "do Ann damage amount=10", {"hp": 0}),
        ("d20 hp=10", "do Ann level_up hp=6", "do Ann damage amount=2", {"hp": 8, "hp_max": 10}),
        ("d20 hp=10", "do Ann level_up hp=6", "do Ann damage amount=13", {"hp": 1, "level": 1}),
        ("adnd luck=16 luck_points=7", "do Ann spend points=3", "set Ann xp=1", {"luck_points": 7}),
        ("d20 race=elf", "set Ann race=dwarf", "set Ann xp=1", {"race": "elf"}),
        ("d20 race=elf", "set Ann race=dwarf", "set Ann race=gnome", {"race": "gnome"}),
        ("d20 notes=A", "set Ann notes=B", "set Ann notes=C", {"notes": "C"}),
        ("d20 notes=A", "set Ann 'notes=A\nB'", "set Ann 'notes=A\nB\nC'", {"notes": "A\nC"}),
    ],
)
def test_taking_back_keeps_to_the_limits_and_to_later_changes(run, new, first, later, expected):
    for line in (f"new Ann --game {new}", first, later, "revert Ann 2"):
        run(line)
    run("show Ann", **expected)


@pytest.mark.parametrize("game", ["d20", "adnd", "argosa", "feyworld", "legendary"])
def test_taking_back_a_level_takes_back_all_that_it_gave(run, game):
    before = run(f"new Ann --game {game} level=3 hp=20")
    run("do Ann level_up hp=5")
    run("do Ann note text=later")
    run("revert Ann 2")
    assert run("show Ann") == before


def test_list_lines_go_back_unless_changed_since(run):
    run("""new Ann --game d20 'gear=["Rope", "Lamp"]'""")
    run("""set Ann 'gear=["Lamp", "Axe", "Map"]'""")
    run("""set Ann 'gear=["Lamp", "Axe", {"name": "Map", "quantity": 2}, "Pot"]'""")
    run("revert Ann 2")
    assert [row["name"] for row in run("show Ann")["gear"]] == ["Rope", "Lamp", "Map", "Pot"]


def test_a_groups_step_is_taken_back_for_everyone_with_its_days(run):
    run("new Ann --game argosa luck=7")
    run("new Bob --game d20 luck=5 luck_max=14")
    run("do all long_rest")
    run("show Bob", luck=12)
    run("do all new_day")
    run("revert Bob 2")
    party = run("list", day=2)
    assert [hero["luck"] for hero in party["characters"]] == [7, 6]


def test_a_correction_changes_only_what_is_given_and_is_one_undo(run):
    run("new Ann --game d20 luck=14 hp=30")
    run("do Ann damage amount=21")
    run("do Ann skill bonus=1 dc=15 --for Swim --rolled 15,7")
    run("correct Ann 2 amount=12", total=12)
    run("show Ann", hp=18, luck=13)
    run("correct Ann 3 luck=no", total=8, verdict="failure")
    run("show Ann", luck=14)
    assert run("journal Ann")["entries"][-1]["title"] == "Swim"
    run("correct Ann 7 --rolled 17", total=18)
    run.refuses("correct Ann 9 --rolled 3,4", "too many")
    run.refuses("correct Ann 9 colour=red", "has no input")
    run("undo"), run("undo")
    run("show Ann", hp=18, luck=13)


def test_correcting_one_of_a_group_leaves_the_others_their_dice(run):
    run("new Ann --game d20 luck=10")
    run("new Bob --game d20 luck=10")
    run("do all luck_check --rolled 3,4")
    each = run("correct Bob 2 --rolled 19")["each"]
    assert (each["Ann"]["total"], each["Bob"]["total"]) == (3, 19)
    assert [hero["luck"] for hero in run("list")["characters"]] == [9, 9]


def test_a_secret_is_corrected_and_taken_back_in_secret(run):
    run("new Ann --game d20 hp=30")
    run("do Ann damage amount=21 --secret")
    run("correct Ann 2 amount=12")
    run("revert Ann 4")
    assert len(run("journal Ann --players")["entries"]) == 1
    run("show Ann", hp=30)


def test_a_rewind_folds_the_road_not_taken_and_can_return_to_it(run):
    run("new Ann --game gamebook skill=9 hp=6 luck=8")
    for line in ("turn_to paragraph=112", "turn_to paragraph=40", "damage amount=6"):
        run(f"do Ann {line}")
    run("rewind Ann 2")
    run("show Ann", status="ok", hp=6, paragraph=112)
    assert marks(run, "Ann", "rewound") == [3, 4]
    run.refuses("revert Ann 4", "road not taken")
    run("do Ann turn_to paragraph=7")
    run("rewind Ann 3")
    run("show Ann", hp=6, paragraph=40)
    assert marks(run, "Ann", "rewound") == [4, 5, 6]
    run("undo")
    run("show Ann", paragraph=7)
    assert marks(run, "Ann", "rewound") == [3, 4]


def test_a_rewind_restores_the_day_the_company_and_what_was_taken_back(run):
    run("new Ann --game d20 hp=20")
    run("new Bob --game d20")
    run("do Ann damage amount=4")
    run("revert Ann 2")
    run("do all new_day days=3")
    run("new Cat --game d20")
    with Desk(DataFolder(run.folder)).step() as draft:
        draft.remove(draft.find("Bob").id)
    run("rewind Ann 2")
    party = run("list", day=1)
    assert [(hero["name"], hero["hp"]) for hero in party["characters"]] == [
        ("Ann", 16),
        ("Bob", 10),
    ]
    assert marks(run, "Ann", "taken_back") == []
    run("undo")
    assert [hero["name"] for hero in run("list", day=4)["characters"]] == ["Ann", "Cat"]


MOVES = [
    "do {who} damage amount=1d4",
    "do {who} heal amount=1d4",
    "do {who} damage amount=2 --secret",
    "do all new_day",
    "do {who} award_xp amount={n}",
    "set {who} notes=line{n}",
    """set {who} 'gear=["Rope", "Thing {n}"]'""",
    "revert {who} {n}",
    "correct {who} {n} --rolled 1",
    "rewind {who} {n}",
]


@pytest.mark.parametrize("seed", range(4))
def test_a_rewind_finds_any_earlier_state_and_undo_every_one(run, seed):
    def state():
        return run("list"), run("list --players")

    chance = random.Random(seed)
    run("new Ann --game d20 hp=40")
    run("new Bob --game adnd hp=40")
    states, after = [state()], {}
    for _ in range(20):
        who = chance.choice(["Ann", "Bob"])
        count = len(run(f"journal {who}")["entries"])
        line = chance.choice(MOVES).format(who=who, n=chance.randint(min(2, count), count))
        if line != "rewind Ann 1" and run.raw(line)[0] == 0:
            entries = run(f"journal {who}")["entries"]
            if len(entries) > count or line.startswith("rewind"):
                states.append(state())
            if len(entries) > count:
                after[who, entries[-1]["id"]] = states[-1]
    for (who, entry), expected in list(after.items())[:-1:3]:
        run(f"rewind {who} {entry}")
        assert state() == expected
        run("undo")
    for expected in reversed(states[:-1]):
        run("undo")
        assert state() == expected


@pytest.mark.parametrize(
    ("key", "line", "left"),
    [("features", '"uses": 3, "uses_max": 3', "uses"), ("counters", '"max": 3', "left")],
)
def test_a_use_taken_back_after_a_refill_stays_within_its_most(run, key, line, left):
    run(f"""new Ann --game d20 '{key}=[{{"name": "Rage", {line}}}]'""")
    for each in ("do Ann use name=Rage", "do Ann new_day", "revert Ann 2"):
        run(each)
    (row,) = getattr(Desk(DataFolder(run.folder)).find("Ann").state, key)
    assert getattr(row, left) == 3


def test_a_corrected_solo_round_still_ends(run):
    run("""new Ann --game d20 hp=30 'attacks=[{"name": "Axe", "damage": "1d4"}]'""")
    run("do Ann condition name=Blessed rounds=3")
    run("foe Orc hp=30")
    run("say /strike")
    for _ in range(2):
        run(f"correct Ann {run('journal Ann')['entries'][-1]['id']} --rolled 2")
        assert run("show Ann")["conditions"][0]["rounds"] == 2
    run(f"correct Ann {run('journal Ann')['entries'][-2]['id']} --rolled 19,3")
    run("show Orc", hp=27)


def test_a_corrected_blow_lands_on_whom_it_did(run):
    for line in ("new Ann --game d20 hp=30", "new Bob --game d20 hp=30", "foe Orc count=2 hp=5"):
        run(line)
    run("do 'Orc 2' strike target= dice=1d6 --rolled 15,2")
    run("do 'Orc 1' damage amount=5")
    run("correct Bob 2 --rolled 15,6 --answers no")
    assert [run(f"show {name}")["hp"] for name in ("Ann", "Bob")] == [30, 24]


def test_taking_back_a_blow_says_what_the_foe_got_back(run):
    for line in ("new Ann --game d20", "foe Orc hp=9", "do Ann strike target= dice=4 --rolled 15"):
        run(line)
    run("revert Ann 2")
    assert "Orc: 5 → 9" in run.raw("journal Ann")[1].partition("Taken back: ")[2]
    assert "5 → 9" not in run.raw("journal Ann --players")[1]


@pytest.mark.parametrize(
    ("first", "later", "change", "expected"),
    [
        ("damage amount=21", "do Ann heal amount=30", "amount=12", {"hp": 30}),
        ("damage amount=21", "do Ann heal amount=15", "amount=12", {"hp": 30}),
        ("damage amount=21", "do Ann heal amount=15", "amount=25", {"hp": 20}),
        ("damage amount=21", "do Ann heal amount=5", "amount=19", {"hp": 16}),
        ("luck_check --rolled 3", "do Ann new_day", "--rolled 13", {"luck": 14}),
        ("level_up hp=6", "do Ann damage amount=33", "hp=7", {"hp": 4, "hp_max": 37}),
    ],
)
@pytest.mark.parametrize("secret", [False, True])
def test_a_correction_changes_today_only_by_its_difference(
    run, first, later, change, expected, secret
):
    run("new Ann --game d20 luck=14 hp=30")
    run("do Ann award_xp amount=5" + " --secret" * secret)
    for line in (f"do Ann {first}", later, f"correct Ann 3 {change}"):
        run(line)
    for _ in range(2):
        run("show Ann", **expected)
        run("show Ann --players", **expected)
        run("reveal Ann 2" if secret else "hide Ann 2")
        secret = not secret


def test_players_figures_are_corrected_within_their_own_limits(run):
    run("new Ann --game d20 hp=30")
    for line in ("damage amount=8 --secret", "damage amount=10", "heal amount=9"):
        run(f"do Ann {line}")
    run("correct Ann 3 amount=12")
    run("show Ann", hp=19)
    run("show Ann --players", hp=27)


def test_a_blow_on_a_foe_who_has_healed_is_corrected_by_its_difference(run):
    for line in ("new Ann --game d20", "foe Troll hp=30"):
        run(line)
    run("do Ann strike target=Troll dice=1d12 --rolled 15,10")
    run("do Troll heal amount=8")
    run("correct Ann 2 --rolled 15,11")
    run("show Troll", hp=27)
    run("fight end")
    run.refuses("correct Ann 4 --rolled 15,2", "That fight is over")
