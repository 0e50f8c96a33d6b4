"""The actions that a game's characters can take."""

from functools import cache
from typing import Any

from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action
from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import quoted, suggesting, tr
from luckdesk.games import game_of
from luckdesk.games.common.pack import Drop, Get
from luckdesk.solo.oracle import Oracle


@cache
def actions_of(game: Game[Any]) -> dict[str, type[Action[Any]]]:
    packing = (Get, Drop) if "gear" in game.values else ()
    actions: list[type[Action[Any]]] = [*game.actions, *packing, Oracle]
    return {action.key: action for action in actions}


def action_for(hero: AnyCharacter, key: str) -> type[Action[Any]]:
    game = game_of(hero)
    if key not in actions_of(game):
        lack = tr(
            "{name} plays {game}, which has no action {key}.",
            name=hero.name,
            game=game.short_title,
            key=quoted(key),
        )
        titles = {known: action.title for known, action in actions_of(game).items()}
        raise Refused(suggesting(lack, key, titles))
    return actions_of(game)[key]
