"""What a launch loads, which is most of the time that it takes."""

import subprocess
import sys

from tests.store.support import character, saved_party

MOST_MODULES = 195  # Of Luckdesk's own, for a party of one game.
UNWANTED = (
    *("asyncio", "chardet", "concurrent", "json", "PySide6.QtPrintSupport", "PySide6.QtUiTools"),
    *("luckdesk.exchange", "luckdesk.solo.tables", "luckdesk.desk.story", "luckdesk.paper.page"),
    *("luckdesk.games.adnd", "luckdesk.games.argosa", "luckdesk.games.from_file"),
    *("luckdesk.games.feyworld", "luckdesk.games.gamebook", "luckdesk.games.legendary"),
    *("luckdesk.ui.sheet", "luckdesk.ui.fight.", "luckdesk.ui.dialogs.check.", "luckdesk.cli.a"),
)
SCRIPT = """
import os, sys
import msgspec
for name in [name for name in sys.modules if name.startswith("json")]:
    del sys.modules[name]  # msgspec 0.19 loads it, which is none of our doing.
from luckdesk.cli import main
from luckdesk.ui.shell import app
from luckdesk.views import party

def first_paint(*_):
    print(*sys.modules, flush=True)
    os._exit(0)

app._finish_starting = first_paint
party.odds_of = lambda _attempt: os._exit(1)  # They come after it.
main(sys.argv[1:])
"""


def test_a_launch_loads_only_the_partys_game_and_the_screen_in_view(tmp_path):
    saved_party(tmp_path, character("Mira", "a1", "An entry"))
    command = [sys.executable, "-c", SCRIPT, f"--data-dir={tmp_path}"]
    loaded = subprocess.check_output(command, text=True, timeout=60).split()
    assert {"luckdesk.games.d20", "luckdesk.ui.party.party_page"} <= set(loaded)
    assert [name for name in loaded if name.startswith(UNWANTED)] == []
    assert sum(name.startswith("luckdesk") for name in loaded) <= MOST_MODULES
