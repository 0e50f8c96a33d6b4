import random

import pytest

from luckdesk.core.attempt import Supply
from luckdesk.core.rows import Launch
from luckdesk.desk.actions import attempt_of
from luckdesk.desk.editing import rolled_up
from luckdesk.games import GAMES


@pytest.fixture(scope="session")
def make():
    """A character who is in no party and no file, for going through a table quickly."""

    def new(game, *rolled, **values):
        return rolled_up(GAMES[game], {"name": "A", **values}, Supply(random.Random(1), rolled))[0]

    return new


@pytest.fixture(scope="session")
def act():
    """The result of an action on exactly these dice."""

    def play(hero, action, *rolled, rules=None, **inputs):
        attempt = attempt_of([(hero, Launch(action, inputs))], rules or {})
        supply = Supply(None, rolled)
        (result,) = attempt.finish(supply).results
        supply.refuse_spare_rolls()
        return result

    return play
