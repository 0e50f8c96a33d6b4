import json
import random
from datetime import UTC, datetime
from functools import partial

import pytest

from luckdesk.core.errors import Refused
from luckdesk.core.journal.search import oldest_first
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk import Desk, editing, history, journalling, party, reading
from luckdesk.desk.sample import open_sample
from luckdesk.games import GAMES
from luckdesk.store.folder.data_folder import DataFolder
from tests.store.support import unstamped


@pytest.fixture
def desk(run):
    run("new Ann --game d20 luck=14")
    return Desk(DataFolder(run.folder), chance=random.Random(1))


def check(desk, **options):
    return desk.perform(desk.attempt([(desk.find("Ann"), ActionRequest("luck_check"))]), **options)


def test_one_undo_takes_back_roll_cost_and_entry_and_redo_shows_the_same_dice(desk, run):
    before = unstamped(desk.store.path_of(desk.find("Ann").id))
    check(desk)
    rolled = run("journal Ann")
    assert desk.undo_title == "Luck check"
    desk.undo()
    assert unstamped(desk.store.path_of(desk.find("Ann").id)) == before
    desk.redo()
    assert run("journal Ann") == rolled
    run("show Ann", luck=13)


def test_a_step_that_raises_changes_nothing(desk, run):
    with pytest.raises(Refused), desk.step() as draft:
        editing.override(draft, desk.find("Ann").id, {"luck": 3})
        editing.create(draft, GAMES["d20"], {"name": "ANN"}, DiceSource(desk.chance))
    assert (desk.find("Ann").state.luck, desk.undo_title) == (14, "New character")
    run("show Ann", luck=14)


def test_typing_the_same_value_is_no_step(desk):
    desk.set_values(desk.find("Ann").id, {"luck": "14"})
    assert desk.undo_title == "New character"


def test_a_step_starts_from_what_another_program_saved(desk, run):
    attempt = desk.attempt([(desk.find("Ann"), ActionRequest("luck_check"))])
    run("set Ann luck=6 notes=elsewhere")
    desk.perform(attempt, tape=[10])
    run("show Ann", luck=5, notes="elsewhere")


def test_undo_overwrites_nothing_changed_by_hand(desk, run):
    check(desk)
    path = desk.store.path_of(desk.find("Ann").id)
    path.write_bytes(path.read_bytes().replace(b'"luck": 13', b'"luck": 3'))
    with pytest.raises(Refused, match="Ann has been changed from elsewhere"):
        desk.undo()
    run("show Ann", luck=3)


def test_the_window_and_the_command_line_share_one_history(desk, run):
    check(desk)
    run("do Ann note text=later")
    assert desk.undo().title == "Note"
    run("undo", title="Luck check")
    assert desk.redo().title == "Luck check"
    run("set Ann hp=3")
    run.refuses("redo", "nothing to redo")
    run("show Ann", luck=13, hp=3)


def test_a_damaged_step_is_named_and_changes_nothing(desk, run):
    check(desk)
    max((desk.store.folder / "undo").iterdir()).write_text("{")
    run.refuses("undo", "is damaged")


def test_undo_covers_other_files_of_the_data_folder(desk, run):
    for text in (b"Rats", b"Bats"):
        with desk.step("Table") as draft:
            draft.files["tables/Vermin.md"] = text
    run("undo")
    assert (run.folder / "tables/Vermin.md").read_bytes() == b"Rats"
    (run.folder / "tables/Vermin.md").write_text("Cats")
    run.refuses("undo", "Vermin.md has been changed")


def test_a_run_of_typing_is_one_entry_and_keeps_a_change_from_elsewhere(desk, run):
    ann, text = desk.find("Ann"), ""
    for typed in ("The", "The ferry", "The ferryman"):
        text = desk.type_text(ann.id, "notes", text, typed)
    assert len(run("journal Ann")["entries"]) == 2
    run("set Ann notes=Elsewhere")
    assert (
        desk.type_text(ann.id, "notes", text, "The ferryman lied") == "Elsewhere\nThe ferryman lied"
    )
    desk.undo(), desk.undo(), desk.undo()
    run("show Ann", notes="")


def test_a_clock_set_back_does_not_reorder_the_journal(desk, run):
    run("new Bob --game d20")
    for hours, name in enumerate(["Ann", "Bob", "Ann", "Bob"]):
        again = Desk(DataFolder(run.folder))
        again.clock = partial(datetime, 2020, 1, 1, 9 - hours, tzinfo=UTC)
        journalling.write_note(again, again.find(name).id, str(hours))
    notes = list(oldest_first(reading.sources(again)))[2:]
    assert [each.entry.lines[0] for each in notes] == ["0", "1", "2", "3"]
    run("undo")
    assert run("journal Bob")["entries"][-1]["lines"] == ["1"]


def test_the_journal_keeps_the_entries_of_those_who_leave(desk, run):
    run("new Bob --game d20")
    desk.refresh()
    with desk.step() as draft:
        draft.remove(draft.find("Ann").id)
    party.move(desk, desk.find("Bob").id, "Other", create=True)
    again = Desk(DataFolder(run.folder), "My party")
    assert [each.name for each in oldest_first(reading.sources(again))] == ["Ann", "Bob"]
    assert [each.document.value.name for each in editing.in_the_trash(again)] == ["Ann"]
    again.undo(), again.undo()
    assert [hero["name"] for hero in run("list --party 'My party'")["characters"]] == ["Ann", "Bob"]
    assert run("list --party Other")["characters"] == []


def test_undo_keeps_keys_added_by_hand_since(desk):
    check(desk)
    path = desk.store.path_of(desk.find("Ann").id)
    path.write_bytes(path.read_bytes().replace(b'"format"', b'"portrait": "ann.png", "format"'))
    desk.undo()
    assert json.loads(path.read_bytes())["portrait"] == "ann.png"


def test_history_is_bounded_and_holds_no_copy_of_a_journal(desk, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 5)
    for _ in range(8):
        check(desk)
    steps = [path.read_text() for path in (desk.store.folder / "undo").iterdir()]
    assert [step.count("luck_check") for step in steps] == [
        2
    ] * 5  # Its action, and what was asked.


def test_an_action_cannot_save_a_value_that_would_not_load(desk, run):
    run("set Ann xp=999,999,999")
    run.refuses("do Ann award_xp amount=1", "XP must be")


def test_delete_restore_and_their_undo(desk, run):
    ann = desk.find("Ann")
    with desk.step() as draft:
        draft.remove(ann.id)
    run("new Ann --game adnd")
    with desk.step() as draft:
        assert editing.bring_back(draft, ann.id).name == "Ann 2"
    assert len(run("journal 'Ann 2'")["entries"]) == 1
    assert desk.store.trashed() == []
    desk.undo()
    assert [each.document.value.id for each in desk.store.trashed()] == [ann.id]


def test_why_not_speaks_only_when_no_input_would_help(desk):
    ann = desk.set_values(desk.find("Ann").id, {"luck": 0})
    assert desk.why_not(ann, ActionRequest("luck_check")) == "Ann has no Luck left."
    assert (
        desk.why_not(ann, ActionRequest("skill"))
        == desk.why_not(ann, ActionRequest("damage"))
        == ""
    )


def test_the_sample_party_is_made_once_beside_the_users_own(desk, run):
    for _ in range(2):
        open_sample(desk)
        assert len(desk.characters) == 6
    assert [hero["name"] for hero in run("list --party 'My party'")["characters"]] == ["Ann"]


def test_a_character_can_join_while_the_partys_file_is_broken(desk, run):
    (desk.store.folder / "party.json").write_text("{")
    run("new Bob --game d20")
    assert [hero["name"] for hero in run("list")["characters"]] == ["Ann", "Bob"]


def test_typing_that_ends_where_it_began_is_no_step_and_tells_no_secret(desk, run):
    run("do Ann damage amount=3 --secret")
    for typed in ("1", "12", "7"):
        desk.type_text(desk.find("Ann").id, "hp", "", typed)
    assert desk.undo_title == "Damage"
    run("show Ann --players", hp=10)
