"""Bringing foes into the fight: from a typed line, a stat block or the bestiary."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.fight import MOST_FOES, Foe, HitDice
from luckdesk.core.journal.entries import Entry, PublicWords
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Number, Text
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, number, quoted, tr
from luckdesk.desk import bestiary, fights
from luckdesk.desk.bestiary import forget, keep
from luckdesk.desk.desk import Desk
from luckdesk.desk.draft import Draft
from luckdesk.desk.game_list import game_in
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.exchange import foe_lines, statblock
from luckdesk.exchange.foe_lines import FoeLine
from luckdesk.games import GAMES, game_by, game_of
from luckdesk.games.common.foes import foes_of

__all__ = ["FoeLine", "forget", "keep"]

NAME = Text(tr("A foe's name"), needed=True)
_LINE = Text(tr("A line of foes"), longest=1_000)
_COUNT = Number(tr("The number of foes"), 1)
_FOR_MANY = ("all", "foes")


def usual_game(view: PartyView) -> Game[Any]:
    """The commonest in the party."""
    played = Counter((who.game, who.rule) for who in view.characters or view.party.fight.foes)
    return game_by(*played.most_common(1)[0][0]) if played else next(iter(GAMES.values()))


def known(desk: Desk) -> list[FoeLine]:
    """The user's bestiary, then the foes that ship for the party's game."""
    own = bestiary.kept(desk)
    taken = {folded(line.name) for line in own}
    shipped = bestiary.shipped(usual_game(desk))
    return [*own, *(line for line in shipped if folded(line.name) not in taken)]


def read(desk: Desk, text: str, game: Game[Any] | None = None) -> list[FoeLine]:
    """A stat block, or a foe to each line. Nothing is changed. `game` is the usual one."""
    if not text.strip():
        raise Refused(tr("Say which foes, like 3 orcs hd 2 1d8."))
    lines = list(filter(str.strip, text.splitlines()))
    if blocks := statblock.read_all(text):
        return [_checked(foe_lines.of_block(each, game or usual_game(desk))) for each in blocks]
    if len(lines) > MOST_FOES:
        raise Refused(tr("A fight holds at most {n} foes.", n=number(MOST_FOES)))
    return [_typed(desk, line, game) for line in lines]


def line_for(desk: Desk, name: str, typed: Mapping[str, object]) -> FoeLine:
    """A name with values, `count` and `game` among them.

    The user's bestiary fills in whatever is not given. A shipped foe is taken only whole, so that
    it never slips its figures in among typed ones.
    """
    values, name = dict(typed), NAME.parse(name)
    count, named = _COUNT.parse(values.pop("count", 1)), values.pop("game", None)
    game = usual_game(desk) if named is None else game_in(desk, str(named))
    kept = [line for line in bestiary.kept(desk) if named is None or line.game == game.id]
    kept.sort(key=lambda line: line.game != game.id)
    shipped = () if values.keys() - {"hidden"} else bestiary.shipped(game)
    base = _called(name, [*kept, *shipped]) or FoeLine(name, game.id, rule=game.foe_rule)
    own = dict(base.values)
    if values.keys() & {"hp", "stamina", "hd"}:
        own.pop("hp", None)
    return _checked(replace(base, count=count, values=own | values))


def add(draft: Draft, line: FoeLine, dice_source: DiceSource) -> list[Foe]:
    game, scene = foes_of(game_by(line.game, line.rule)), draft.settled_scene()
    if folded(line.name) in _FOR_MANY:
        raise Refused(tr("{name} cannot be a foe's name.", name=quoted(line.name)))
    plan, hp = game.planned(line.values)
    play = Play(draft.rules, beyond=dice_source.meet)
    new = [game.rolled(plan, name, hp, play) for name in scene.free_names(line.name, line.count)]
    draft.stage(scene.joined_by(*new))
    title = tr("{names} joins the fight", names=new[0].name)
    if len(new) > 1:
        title = tr("{n} × {name} join the fight", n=len(new), name=new[0].group)
    each = tr("Hit points: {each}", each=", ".join(number(foe.hp) for foe in new))
    lines = (line.figures, each) if hp.groups else (line.figures,)
    told = PublicWords("" if plan.state.hidden else title)
    draft.log(PARTY, Entry(kind="other", action="foe", title=title, lines=lines, told=told))
    draft.title = draft.title or tr("Add foes")
    return new


def remove(draft: Draft, identity: str) -> None:
    """Take a foe out of the fight, alive or dead. It is then worth no XP."""
    scene = draft.settled_scene()
    if not (foe := scene.fight.by_id.get(identity)):
        raise Refused(tr("That foe is no longer in the fight."))
    fight = fights.without(scene, identity, draft.rules)
    draft.stage(scene.with_fight(fight))
    title = tr("{name} leaves the fight", name=foe.name)
    told = PublicWords("" if foe.state.hidden else title)
    draft.log(PARTY, Entry(kind="other", action="foe_leaves", title=title, told=told))
    draft.title = draft.title or title


def fit_for(
    view: PartyView, chance: random.Random, company: Sequence[AnyCharacter] = ()
) -> FoeLine:
    """An encounter that the living and present of `company`, or the party, should survive."""
    game = game_of(company[0]) if company else usual_game(view)
    heroes = [hero for hero in company or view.characters if hero.present and hero.hp > 0]
    top = max((hero.level for hero in heroes), default=1)
    budget = max(1, sum(hero.level for hero in heroes) * 2 // 3)

    def hit_dice(line: FoeLine) -> float:
        return float(HitDice.read(line.values.get("hd", "1")).count)

    fitting = [line for line in bestiary.shipped(game) if hit_dice(line) <= min(top + 1, budget)]
    line = chance.choice(sorted(fitting, key=hit_dice)[-8:])
    return replace(line, count=chance.randint(1, min(8, int(budget / max(1, hit_dice(line))))))


def _typed(desk: Desk, text: str, game: Game[Any] | None) -> FoeLine:
    name, values = foe_lines.words_of(_LINE.parse(text))
    if str(values.get("count", 1)) != "1":
        names = foe_lines.singulars(name)
        listed = (_called(each, known(desk)) for each in names)
        name = next((line.name for line in listed if line), names[0])
    usual = {"game": game.id} if game and game is not usual_game(desk) else {}
    return line_for(desk, name[:1].upper() + name[1:], {**usual, **values})


def _called(name: str, lines: Iterable[FoeLine]) -> FoeLine | None:
    return next((line for line in lines if folded(line.name) == folded(name)), None)


def _checked(line: FoeLine) -> FoeLine:
    if line.count > MOST_FOES:
        raise Refused(tr("A fight holds at most {n} foes.", n=number(MOST_FOES)))
    if "name" in line.values:
        raise Refused(tr("{key} is given twice.", key=quoted("name")))
    foes_of(game_by(line.game, line.rule)).planned(line.values)
    return replace(line, name=NAME.parse(line.name))
