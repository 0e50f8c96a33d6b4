"""The games that come with Luckdesk. A new coded one is named in `_IDS` and `_load`."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from luckdesk.core.resources import resource
from luckdesk.core.rules.game import Game

_IDS = ("d20", "adnd", "argosa", "feyworld", "legendary", "gamebook")


@cache
def _load(identity: str) -> Game[Any]:
    """Each game is loaded when it is first asked for, so a launch has only the party's."""
    game: Game[Any]
    match identity:
        case "d20":
            from luckdesk.games.d20 import GAME as game
        case "adnd":
            from luckdesk.games.adnd import GAME as game
        case "argosa":
            from luckdesk.games.argosa import GAME as game
        case "feyworld":
            from luckdesk.games.feyworld import GAME as game
        case "legendary":
            from luckdesk.games.legendary import GAME as game
        case "gamebook":
            from luckdesk.games.gamebook import GAME as game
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


@cache
def shipped_rules() -> dict[str, str]:
    """The texts of the rule files that come with Luckdesk, by id."""
    files = sorted(resource("games").glob("*.toml"))
    return {path.stem: path.read_text(encoding="utf-8") for path in files}
