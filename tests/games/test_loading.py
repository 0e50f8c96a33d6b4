"""What opening a party needs of the games."""

import subprocess
import sys

from luckdesk.core.rules.game import house_rules_of
from luckdesk.desk.desk import Desk
from luckdesk.desk.editing import set_house_rules
from luckdesk.desk.sample import open_sample
from luckdesk.games import GAMES, HOUSE_RULES
from luckdesk.store.folder.data_folder import DataFolder


def test_the_list_of_house_rules_is_that_of_all_the_games():
    assert house_rules_of(GAMES.values()) == HOUSE_RULES


def test_a_party_with_house_rules_opens_without_toml_or_other_games(tmp_path):
    desk = Desk(DataFolder(tmp_path))
    open_sample(desk)
    with desk.step() as draft:
        set_house_rules(draft, {"crits": "off"})
    script = (
        "import sys, pathlib, luckdesk.desk.desk as d, luckdesk.views.party as p\n"
        "desk = d.Desk(d.DataFolder(pathlib.Path(sys.argv[1])))\n"
        "print(*map(str, p.party_rows(desk)), *sys.modules, sep='\\n')"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert "luckdesk.games.adnd" in loaded
    assert not {"tomllib", "luckdesk.games.gamebook", "luckdesk.games.common.foes"} & set(loaded)
