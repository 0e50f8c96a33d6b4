"""Games from rule files. A rule is its text, which a party keeps and a character carries."""

from functools import cache, lru_cache
from typing import Any

from luckdesk.core.rules.game import Game
from luckdesk.games.built_in import GAMES, shipped_rules
from luckdesk.games.from_file.added import added_to, without_addition
from luckdesk.games.from_file.game import FileGame
from luckdesk.games.from_file.reader import nearest, read


@lru_cache(maxsize=256)
def game_from(text: str) -> Game[Any]:
    """Raises Mistake."""
    rule = read(text)
    return added_to(GAMES[rule.id], rule, text) if rule.adds_to else FileGame(rule, text)


@cache
def carried(identity: str, text: str) -> Game[Any]:
    """The game of a character or a foe. If their rule is unsound, the nearest that is sound."""
    rule, fault = nearest(identity, text)
    if not fault:
        return game_from(text or shipped_rules()[identity])
    if identity in GAMES:
        return without_addition(GAMES[identity], text, fault)
    return FileGame(rule, text, fault)
