"""The games that Luckdesk plays. A new one is a module here, named in `_IDS` and `_load`."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from luckdesk.core.character import Character
from luckdesk.core.fight import Foe
from luckdesk.core.resources import resource
from luckdesk.core.rules.game import Game
from luckdesk.games.house_rules import HOUSE_RULES

__all__ = ["GAMES", "HOUSE_RULES", "game_by", "game_of", "shipped_rules"]

_IDS = ("d20", "adnd", "argosa", "feyworld", "legendary", "gamebook")


@cache
def _load(identity: str) -> Game[Any]:
    """Each game is loaded when it is first asked for, so a launch has only the party's."""
    game: Game[Any]
    match identity:
        case "d20":
            from luckdesk.games import d20

            game = d20.GAME
        case "adnd":
            from luckdesk.games import adnd

            game = adnd.GAME
        case "argosa":
            from luckdesk.games import argosa

            game = argosa.GAME
        case "feyworld":
            from luckdesk.games import feyworld

            game = feyworld.GAME
        case "legendary":
            from luckdesk.games import legendary

            game = legendary.GAME
        case "gamebook":
            from luckdesk.games import gamebook

            game = gamebook.GAME
        case _:
            raise KeyError(identity)
    return game


class _Games(Mapping[str, Game[Any]]):
    def __getitem__(self, identity: str) -> Game[Any]:
        return _load(identity)

    def __contains__(self, identity: object) -> bool:
        return identity in _IDS

    def __iter__(self) -> Iterator[str]:
        return iter(_IDS)

    def __len__(self) -> int:
        return len(_IDS)


GAMES = _Games()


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


@cache
def shipped_rules() -> dict[str, str]:
    """The texts of the rule files that come with Luckdesk, by id."""
    files = sorted(resource("games").glob("*.toml"))
    return {path.stem: path.read_text(encoding="utf-8") for path in files}
