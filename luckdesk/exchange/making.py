"""Which game suits a file, and what an import would do to a character who is already here."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from luckdesk.core.game import Game
from luckdesk.core.journal import Journal
from luckdesk.core.values import Hero
from luckdesk.exchange.fitting import Fit, merged
from luckdesk.exchange.found import Found
from luckdesk.games import GAMES

_SAMPLE = 20


def likeliest_game(found: Sequence[Found], party: Iterable[Hero]) -> Game[Any]:
    """The game with a place for most of the numbers; among equals, the party's own."""
    played = Counter(hero.game for hero in party)
    sample = [Found(values=one.values) for one in found[:_SAMPLE]]
    older = any(one.low_ac_is_good for one in found)

    def misfit(game: Game[Any]) -> tuple[bool, int, int]:
        unplaced = sum(Fit(one, game).unplaced for one in sample)
        return older and "thac0" not in game.values, unplaced, -played[game.id]

    return min(GAMES.values(), key=misfit)


def updated(game: Game[Any], hero: Hero, typed: Mapping[str, Any]) -> Hero:
    """With the file's values, and nothing taken away that the file does not speak of."""
    changes = {key: value for key, value in typed.items() if key != "name"}
    for key in game.lists.keys() & changes.keys():
        changes[key] = merged(game.read(hero, key, {}), changes[key])
    for pool, maximum in game.pools.items():
        if pool in changes and changes[pool] > game.read(hero, maximum, {}):
            changes.setdefault(maximum, changes[pool])
    if "notes" in changes and hero.notes not in (notes := changes["notes"]):
        changes["notes"] = hero.notes if notes in hero.notes else f"{hero.notes}\n\n{notes}"
    return game.edited(hero, changes)


def joined(ours: Journal, theirs: Journal) -> Journal:
    """Our entries, and then those of theirs that we do not have."""
    had, added = Counter(map(bytes, ours.lines)), []
    for line in theirs.lines:
        had[bytes(line)] -= 1
        if had[bytes(line)] < 0:
            added.append(line)
    return Journal((*ours.lines, *added))
