from datetime import UTC, datetime

import pytest

from luckdesk.core.errors import Refused
from luckdesk.core.journal.search import OwnedEntry
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk import PARTY, Desk, adventure, editing, rewinding, story
from luckdesk.desk.story_index import StoryIndex
from luckdesk.games import GAMES
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.views.story import beat_of
from luckdesk.views.story_book import book_of, markdown


@pytest.fixture
def desk(desk):
    with desk.step() as draft:
        for name in ("Wren", "Odo"):
            values = {"name": name, "skill": 9, "hp": 18, "luck": 10}
            editing.create(draft, GAMES["gamebook"], values, DiceSource(desk.chance))
        story.join(draft, draft.find("Wren"))
    return desk


def tell(desk, change, *arguments):
    with desk.step() as draft:
        change(draft, *arguments)


def try_luck(desk, name, subject, *, secret=False):
    attempt = desk.attempt([(desk.find(name), ActionRequest("luck_check", subject=subject))])
    desk.perform(attempt, tape=[7], secret=secret)


def read(desk, index=None):
    index = index or StoryIndex(desk)
    index.update()
    return [beat_of(each.entry, index.speaker(each)).text for each in index.moments][1:]


def test_a_companions_checks_count_only_while_they_are_there(desk):
    try_luck(desk, "Odo", "before")
    tell(desk, story.write, "Rain.")
    tell(desk, story.join, desk.find("Odo"))
    try_luck(desk, "Odo", "during")
    tell(desk, story.leave, desk.find("Odo"))
    try_luck(desk, "Odo", "after")
    try_luck(desk, "Wren", "alone")
    assert read(desk) == [
        "Rain.",
        "Odo joins the story",
        "Odo · Test your Luck: during",
        "Odo leaves the story",
        "Test your Luck: alone",
    ]
    assert [hero.name for hero in story.company(desk)] == ["Wren"]


def test_the_index_follows_edits_removals_and_undo(desk):
    index = StoryIndex(desk)
    for text in ("One.", "Two.", "Three."):
        tell(desk, story.write, text)
        read(desk, index)
    first, second = (moment.key for moment in index.moments[1:3])
    tell(desk, story.rewrite, first, "First.\n\n  Again. ")
    assert read(desk, index) == ["First.\nAgain.", "Two.", "Three."]
    tell(desk, story.strike, second)
    assert (
        read(desk, index) == read(Desk(DataFolder(desk.data.path))) == ["First.\nAgain.", "Three."]
    )
    with pytest.raises(Refused, match="no longer"):
        tell(desk, story.rewrite, second, "Gone.")
    desk.undo()
    desk.undo()
    assert read(desk, index) == ["One.", "Two.", "Three."]


def test_threads_and_people_are_kept_and_undone(desk):
    tell(desk, story.note, "threads", "Find the bell")
    tell(desk, story.note, "people", "Edda")
    with pytest.raises(Refused, match="already"):
        tell(desk, story.note, "threads", "find  the BELL")
    tell(desk, story.reword, "people", "Edda", "Edda, ferrywoman")
    tell(desk, story.settle, "threads", "Find the bell")
    solo = Desk(DataFolder(desk.data.path)).party.solo
    assert (solo.threads, solo.people) == ((), ("Edda, ferrywoman",))
    desk.undo()
    assert desk.party.solo.threads == ("Find the bell",)


def test_the_oracle_answers_even_when_the_hero_is_dead(desk):
    desk.set_values(desk.find("Wren").id, {"hp": 0})
    tell(desk, story.ask, "Is this the end?", "unlikely", DiceSource(desk.chance, ["00"]))
    entry = desk.journal(PARTY)[-1]
    assert (entry.verdict, entry.lines[0]) == ("no_and", "Unlikely, 25%: rolled 100")
    assert entry.lines[1].startswith("Twist: ")


def test_markdown_has_the_whole_story_as_text_and_no_secrets(desk):
    tell(desk, adventure.open_scene, "Low tide #", DiceSource(desk.chance, [9]))
    tell(desk, story.write, "# Not *a* <b>heading</b>\n1. Nor a list")
    tell(desk, story.ask, "Is it dark?", "even", DiceSource(desk.chance, [68]))
    try_luck(desk, "Wren", "the step")
    try_luck(desk, "Wren", "hidden", secret=True)
    index = StoryIndex(desk)
    index.update()
    assert markdown(book_of(index)).split("\n\n") == [
        "# My party",
        "*The story of Wren*",
        "> Wren joins the story",
        r"## Low tide \#",
        "*Rolled 9 against tension 3 · As expected*",
        r"\# Not \*a\* \<b\>heading\</b\>",
        r"1\. Nor a list",
        "> Is it dark? — **No** · *Oracle · Even, 50% · rolled 68*",
        "> Test your Luck: the step — **Lucky** · *Rolled 7, needs 10 or under · Luck 10 → 9*\n",
    ]


def test_the_exported_story_does_not_betray_a_secret_by_later_figures(desk):
    try_luck(desk, "Wren", "hidden", secret=True)
    try_luck(desk, "Wren", "the step")
    index = StoryIndex(desk)
    index.update()
    assert "Luck 9 → 8" in str(beat_of(index.moments[-1].entry))
    assert str(book_of(index).beats[-1]).endswith("Rolled 7, needs 10 or under · Luck 10 → 9")


def test_the_story_keeps_its_order_when_the_clock_is_set_back(desk):
    tell(desk, story.write, "First.")
    desk.clock = lambda: datetime(2001, 1, 1, tzinfo=UTC)
    try_luck(desk, "Wren", "second")
    tell(desk, story.write, "Third.")
    assert read(desk) == ["First.", "Test your Luck: second", "Third."]


def test_a_trashed_heros_rolls_stay_in_the_story(desk):
    try_luck(desk, "Wren", "the step")
    with desk.step() as draft:
        draft.remove(draft.find("Wren").id)
    assert read(desk) == ["Test your Luck: the step"]


def test_a_rewind_passes_over_a_thread_that_was_removed_from_the_story(desk):
    tell(desk, story.write, "Here.")
    tell(desk, story.note, "threads", "Find the bell")
    here, noted = desk.journal(PARTY)[-2], desk.journal(PARTY)[-1]
    tell(desk, story.strike, noted.id)
    assert (read(desk), desk.party.solo.threads) == (["Here."], ("Find the bell",))
    rewinding.rewind(desk, OwnedEntry(PARTY, "", 0, here))
    assert desk.party.solo.threads == ()
