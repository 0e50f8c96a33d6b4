import pytest

from luckdesk.desk import Desk
from luckdesk.desk.story_index import StoryIndex
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.views.story_book import book_of

FALL = ["do Wren damage amount=12 --answers no"]
RISE = ["do Wren heal amount=9"]


@pytest.mark.parametrize(
    ("moves", "sentences"),
    [
        (FALL, ["Wren fought the Orc and went down, at a cost of 12 hit points."]),
        ([*FALL, *RISE], []),
        (
            [*FALL, *RISE, "do Orc damage amount=9", "fight end"],
            ["Wren fought the Orc and won, at a cost of 3 hit points."],
        ),
        (["do Wren damage amount=9 --secret", "do Wren damage amount=3 --answers no"], []),
    ],
    ids=["a last stand", "up again", "up again to win", "felled by a secret wound"],
)
def test_a_fight_is_lost_only_if_the_hero_is_seen_to_stay_down(run, moves, sentences):
    for line in ["new Wren --game d20 hp=10", "say Dusk.", "foe Orc hp=5", *moves]:
        run(line)
    index = StoryIndex(Desk(DataFolder(run.folder)))
    index.update()
    assert [beat.text for beat in book_of(index).beats if beat.form == "fold"] == sentences
