"""The game that a character plays: a coded one, or one from a rule file."""

from typing import Any

from luckdesk.core.character import Character
from luckdesk.core.fight import Foe
from luckdesk.core.rules.game import Game
from luckdesk.games.built_in import GAMES, shipped_rules
from luckdesk.games.house_rules import HOUSE_RULES

__all__ = ["GAMES", "HOUSE_RULES", "game_by", "game_of", "shipped_rules"]


def game_by(identity: str, rule: str = "") -> Game[Any]:
    """`rule` is the text of a rule file that is the game, or adds to it."""
    if not rule and identity in GAMES:
        return GAMES[identity]
    from luckdesk.games.from_file import carried  # Most parties never need it.

    return carried(identity, rule)


def game_of(hero: Character[Any]) -> Game[Any]:
    """For a foe, the game as foes play it."""
    game = game_by(hero.game, hero.rule)
    if not isinstance(hero, Foe):
        return game
    from luckdesk.games.common.foes import foes_of  # Most launches find no fight.

    return foes_of(game)
