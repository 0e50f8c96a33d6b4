"""What must hold of any game, so that a new one is checked by being listed."""

import random
import re
from contextlib import suppress
from itertools import product

import pytest

from luckdesk.core.errors import Refused
from luckdesk.core.resources import resource
from luckdesk.core.rules import rulebook
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk.actions import attempt_of
from luckdesk.desk.catalogue import actions_of
from luckdesk.games import GAMES

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def test_everything_that_it_names_exists(game, make):
    hero, actions = make(game.id), actions_of(game)
    tiles, meters = game.tiles(hero, {}), game.meters(hero, {})
    lines = [
        line
        for key, rows in game.lists.items()
        for line in (*game.read(hero, key, {}), *rows.offers, rows.parse_row("X"))
    ]
    requests = [game.luck_check, *(b.request for b in game.buttons), *(t.request for t in tiles)]
    requests += [line.request(hero) for line in lines]
    for request in filter(None, requests):
        assert set(request.inputs) <= set(actions[request.action].inputs())
    named = {*game.family, game.free_oracle, *(action.leads_to for action in actions.values())}
    assert named - {""} <= set(actions)
    keys = {*game.stats, *game.creation.scores, *game.creation.asks, *game.pools, *game.encounter}
    keys |= {*game.purse, *game.unprinted, *game.specimen}
    keys |= {part.key for part in (*tiles, *meters)} | {meter.maximum_key for meter in meters}
    assert keys - {""} <= set(game.values)
    assert all(game.values[key].write for key in game.pencilled)
    assert len({button.key for button in game.buttons}) == len(game.buttons)


def test_its_rules_explain_every_action_and_house_rule(game):
    for key in actions_of(game):
        assert key in game.page().headings | rulebook.page(rulebook.COMMON).headings, key
    page = rulebook.page(game.id)
    assert set(page.headings) <= set(actions_of(game))
    assert "affiliated" in page.markdown
    for rule in game.house_rules:
        assert rule.field.label in page.markdown


def test_the_window_does_not_name_it(game):
    named = re.compile(rf"""["']{game.id}["']""")
    sources = resource().parent.joinpath("luckdesk", "ui").rglob("*.py")
    assert [path.name for path in sources if named.search(path.read_text(encoding="utf-8"))] == []


def test_it_says_whether_luck_can_be_spent_after_a_roll(game, make):
    hero, offered = make(game.id), []
    for key, seed in product(actions_of(game), range(8)):
        with suppress(Refused):
            attempt = attempt_of([(hero, ActionRequest(key))], {})
            offered += attempt.finish(DiceSource(random.Random(seed))).parts[0].offers()
    assert bool(offered) == game.spends_afterwards
