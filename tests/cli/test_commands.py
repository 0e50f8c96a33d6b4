import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from luckdesk.cli import main


@pytest.fixture
def party(run):
    run("new Ann --game d20 luck=12 luck_max=14")
    run("new Bo --game adnd luck=9 luck_points=0")
    run("new Cy --game feyworld luck=2")
    return run


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("new X", "--game"),
        ("new X --game chess", "There is no game “chess”"),
        ("new ' ' --game d20", "cannot be empty"),
        ("new ' ann ' --game d20", "already has"),
        ("new X --game d20 wings=2", "no value called “wings”"),
        ("new X --game d20 luck=9 --rolled 9", "one roll too many"),
        ("new --game d20", "required: NAME. See"),
        ("new luck=12 --game d20", "Give the name first"),
        ("new X --game d20 --data-dir ''", "cannot be empty"),
        ("set Ann strength=12", "Did you mean str?"),
        ("do Ann luck-check", "Did you mean luck_check?"),
        ("show Nobody", "nobody called “Nobody”"),
        ("show Ann --party Sunday", "Sunday"),
        ("set Ann", "Say what to set"),
        ("set Ann luck", "key=value"),
        ("set Ann luck=1 luck=2", "given twice"),
        ("set Ann status=dead", "cannot be set"),
        ("set Ann name=BO", "already has"),
        ("set Ann hp=3 luck=many", "Luck must be"),
        ("rules gravity=off", "no house rule"),
        ("do Ann fly", "no action “fly”"),
        ("do Ann skill", "needs dc"),
        ("do Ann luck_check points=1", "no input “points”"),
        ("do Ann luck_check --rolled x", "from 1 to 20"),
        ("do Ann luck_check --answers maybe", "yes or no"),
        ("do Ann luck_check --with Cy", "Cy plays Feyworld"),
        ("do Ann luck_check --loudly", "--loudly"),
        ("do all fly", "Nobody at the table"),
        ("odds Ann roll dice=999d999", "too many outcomes"),
        ("odds Bo spend points=1", "no luck points"),
        ("shw Ann", "no command “shw”"),
        ("Nobody", "nobody called"),
    ],
)
def test_bad_input_gets_a_sentence_and_changes_nothing(party, line, because):
    party.refuses(line, because)


def test_all_is_the_living_and_present_whose_game_and_kind_allow_it(party):
    party("new Away --game d20 present=no")
    party("new Gone --game d20 hp=-10")
    party("new Orc --game d20 kind=npc")
    assert list(party("do all luck_check")["each"]) == ["Ann", "Bo"]
    assert list(party("do ALL luck_check --with away --with Ann")["each"]) == ["Ann", "Bo", "Away"]
    assert list(party("do all skill dc=5 luck=no")["each"]) == ["Ann", "Orc"]


def test_an_input_goes_to_those_whose_action_has_it(party):
    party("do all new_day days=3 bed_rest=yes")
    listed = party("list", day=4, problems=[])["characters"]
    assert (listed[0]["luck"], listed[1]["luck_points"]) == (14, 3)


def test_if_one_is_refused_all_are(party):
    party("set Ann luck=0")
    party.refuses("do Bo luck_check --with Ann", "no Luck left")


def test_odds_change_nothing_and_are_reduced_fractions(party):
    before = party.files()
    party("odds Bo luck_check", verdicts={"success": "9/20", "failure": "11/20"}, totals={})
    party("odds Bo roll dice=4", totals={"4": "1"})
    assert party("odds all luck_check")["each"]["Ann"]["verdicts"]["success"] == "3/5"
    assert party.files() == before


def test_odds_of_a_contest(party):
    party("new Di --game d20 luck=12")
    each = party("odds Ann opposed_luck --with Di")["each"]
    assert each["Ann"]["verdicts"] == {"success": "19/40", "tie": "1/20", "failure": "19/40"}


def test_the_journal_records_secrets_subjects_and_overrides(party):
    party("do Ann skill dc=15 --for Swim --secret --rolled 12 --rolled 13")
    party("set Ann hp=4")
    _, rolled, typed = party("journal ann")["entries"]
    assert (rolled["title"], rolled["secret"], rolled["verdict"]) == (
        "Swim, with luck",
        True,
        "success",
    )
    assert rolled["changes"] == [{"key": "luck", "label": "Luck", "before": 12, "after": 11}]
    assert (typed["kind"], typed["secret"]) == ("override", False)


def test_do_without_an_action_lists_them(party):
    assert "skill bonus=0 dc luck=yes" in party.raw("do Ann")[1]
    assert "divine" in [each["action"] for each in party("do Bo")["actions"]]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("show Bo", "9"),
        ("list", "Luck 12 of 14"),
        ("rules", "death_point"),
        ("do Ann luck_bonus --rolled 2", "2 + 1 = 3 → −2"),
        ("odds Bo divine", "5%"),
        ("journal Ann", "Joins the party"),
    ],
)
def test_output_for_people(party, line, shown):
    status, out, _ = party.raw(line)
    assert status == 0
    assert shown in out


def test_the_party_used_last_is_the_default(party):
    party("--party Sunday new Ann --game argosa")
    party("show Ann", game="argosa")
    party("show Ann --party 'my party'", game="d20")
    party("show Ann", game="d20")


def test_a_data_folder_that_cannot_be_written_is_status_1(run):
    run.folder.write_text("not a folder")
    status, out, err = run.raw("new Ann --game d20")
    assert (status, out) == (1, "")
    assert err.strip()


def test_a_real_process_uses_the_environments_folder_and_loads_no_qt(tmp_path):
    program = (
        "import sys; from luckdesk.cli import main\n"
        "for line in ('new Źdźbło --game d20', 'do all luck_check', 'list'):\n"
        "    assert main([*line.split(), '--json']) == 0\n"
        "assert not any('PySide' in name for name in sys.modules)"
    )
    environment = {**os.environ, "LUCKDESK_DATA": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    root = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment, cwd=root, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    assert "Źdźbło" in done.stdout.decode()
    (path,) = (path for path in tmp_path.rglob("*.luckdesk.json") if path.parent.name == "My party")
    saved = json.loads(path.read_bytes())
    assert (saved["format"], saved["name"], saved["game"], len(saved["journal"])) == (
        2,
        "Źdźbło",
        "d20",
        2,
    )


def test_a_name_like_an_option_goes_after_two_dashes(capsys):
    assert main(["new", "--game", "d20", "--", "-X", "luck=12"]) == 0
    capsys.readouterr()
    assert main(["do", "--json", "--rolled", "9", "--", "-X", "luck_check", "dc=10"]) == 0
    assert json.loads(capsys.readouterr().out)["total"] == 10


def test_a_comma_may_end_the_rolls(party):
    party("do Ann luck_check --rolled 9,", total=10)


def test_a_refusal_of_several_says_whose_it_is(run):
    run("new Ann --game argosa")
    run("new Bo --game argosa level=9")
    run.refuses("do all level_up", "Bo: Levels stop at 9.")


def test_a_choice_that_may_be_empty_lists_only_words(run):
    run("new Ann --game legendary")
    run.refuses("do Ann gain_wealth level=vast", "must be impoverished, poor,")


def test_the_odds_of_a_retreat_are_those_of_the_verdict_it_gives(run):
    run("new Ann --game argosa luck=10")
    odds = run("odds Ann party_retreat", verdicts={"success": "1/2", "failure": "1/2"})
    assert odds["each"]["Ann"]["verdicts"]["great_success"] == "1/4"
    assert "The party" in run.raw("odds Ann party_retreat")[1]


def test_a_sound_in_the_working_folder_is_kept_by_its_whole_path(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gong.wav").touch()
    assert Path(run("rules fate_sound=gong.wav")["fate_sound"]) == Path.cwd() / "gong.wav"


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a folder.")
def test_a_data_folder_whose_name_is_not_utf_8(run, tmp_path):
    run.folder = tmp_path / os.fsdecode(b"donn\xe9es")
    assert Path(run("new Ann --game d20")["file"]).is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_files_unpacked_under_names_that_are_not_utf_8_play_on(run, tmp_path):
    file = Path(run("new Zoë --game d20 hp=9")["file"])
    file.rename(file.with_name(os.fsdecode(b"Zo\xeb.luckdesk.json")))
    file.parent.rename(file.parent.with_name(os.fsdecode(b"F\xeate")))
    run("do Zoë damage amount=2 --party 'My party'")
    run("show Zoë --party 'My party'", hp=7)
    run("undo --party 'My party'")
    run("show Zoë --party 'My party'", hp=9)
    run(f"export --zip {tmp_path / 'all.zip'} --party 'My party'")
    with ZipFile(tmp_path / "all.zip") as packed:
        assert packed.namelist() == ["party.json", "Zoë.luckdesk.json"]


def test_a_name_with_letters_that_the_systems_file_names_lack(run, monkeypatch):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "latin-1")
    made = run("new 'Łucja Müller' --game d20", name="Łucja Müller")
    assert Path(made["file"]).name == "_ucja Müller.luckdesk.json"
