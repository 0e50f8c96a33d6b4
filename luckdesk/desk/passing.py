"""What the end of a round, or of a fight, does to a character.

They are actions, though nobody can ask for them, so that the players' figures can take them too.
"""

from typing import Any

from luckdesk.core.conditions import after_a_fight, after_a_round
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.desk.catalogue import actions_of
from luckdesk.games import game_of
from luckdesk.games.common.counters import refilled_by


class RoundPasses(Action[Any]):
    key, title, for_the_dead = "round_passes", "", True

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        return Result(after_a_round(hero))


class FightPasses(Action[Any]):
    key, title, for_the_dead = "fight_passes", "", True

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        game, hero = game_of(hero), refilled_by(after_a_fight(hero), "fight")
        for key in game.fighting.after_fight:
            hero = actions_of(game)[key]().run(hero, play).hero
        return Result(hero)


PASSINGS = {action.key: action for action in (RoundPasses, FightPasses)}
