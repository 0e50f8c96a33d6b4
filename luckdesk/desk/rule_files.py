"""Adding a rule file to a party, taking up an edited one, and removing one."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.entries import Change, Entry
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, quoted, together, tr
from luckdesk.desk.draft import Draft
from luckdesk.desk.game_list import own_rules
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.games import GAMES, game_by, game_of, shipped_rules
from luckdesk.games.from_file import game_from, sentences
from luckdesk.games.from_file.reader import Mistake, read, text_of

__all__ = ["Mistake", "Review", "players_of", "remove", "review", "take_up", "text_of"]


class Review(Struct, frozen=True):
    """What taking up a rule does."""

    game: Game[Any]
    new: bool  # Whether the party had no rule of that id.
    gone: Sequence[str]  # The sentences of the old rule that no longer hold.
    come: Sequence[str]
    heroes: Sequence[tuple[AnyCharacter, Sequence[Change]]]  # As they become.

    @property
    def lines(self) -> list[str]:
        said = [tr("No longer: {sentence}", sentence=each) for each in self.gone]
        said += [each if self.new else tr("Now: {sentence}", sentence=each) for each in self.come]
        for hero, changes in self.heroes:
            said.append(f"{hero.name}: {', '.join(map(str, changes)) or tr('no numbers change')}")
        return said


def players_of(view: PartyView, identity: str) -> list[AnyCharacter]:
    return [hero for hero in view.characters if hero.game == identity]


def review(view: PartyView, text: str) -> Review:
    """Nothing is changed. A new pool that is rolled shows a sample. Raises Mistake."""
    return _review(view, text, DiceSource(random.Random(0)))


def take_up(draft: Draft, text: str, dice_source: DiceSource) -> Review:
    """Make a rule the party's, and that of everyone in it who plays its game. Raises Mistake."""
    done = _review(draft, text, dice_source)
    game = done.game
    if draft.party.games.get(game.id) == text and not done.heroes:
        return done
    title = tr("New rule: {title}") if done.new else tr("Rule changed: {title}")
    draft.title = draft.title or title.format(title=game.title)
    rules = dict(draft.rules)
    for key, name in game.shared_pools.items():
        rules[name] = game.read(game.blank(), key, rules)
    fight = draft.party.fight
    foes = tuple(_with_rule(foe, game) for foe in fight.foes)
    games = {**draft.party.games, game.id: text}
    draft.change_party(games=games, rules=rules, fight=fight.but(foes=foes))
    lines = () if done.new else Review(game, False, done.gone, done.come, ()).lines
    draft.log(PARTY, Entry(kind="override", title=draft.title, lines=tuple(lines)))
    for hero, changes in done.heroes:
        draft.put(hero)
        draft.log(hero.id, Entry(kind="override", title=draft.title, changes=tuple(changes)))
    return done


def remove(draft: Draft, typed: str) -> None:
    """A game of its own goes only if nobody plays it.

    An addition leaves its characters too. They keep its points unseen, in case it comes back.
    """
    identity = folded(typed)
    heroes = [hero for hero in players_of(draft, identity) if hero.rule]
    if heroes and identity not in GAMES:
        names = together(hero.name for hero in heroes)
        raise Refused(tr("That rule is still played, by {names}.", names=names))
    if identity not in draft.party.games and not heroes:
        raise Refused(tr("This party has no rule file for {typed}.", typed=quoted(typed)))
    games = dict(draft.party.games)
    game = game_by(identity, games.pop(identity, "") or heroes[0].rule)
    entry = Entry(kind="override", title=tr("Rule removed: {title}", title=game.title))
    draft.title = draft.title or entry.title
    draft.change_party(games=games)
    draft.log(PARTY, entry)
    for hero in heroes:
        draft.put(hero.but(rule=""))
        draft.log(hero.id, entry)


def _review(view: PartyView, text: str, dice_source: DiceSource) -> Review:
    game = game_from(text)
    old = own_rules(view).get(game.id) or shipped_rules().get(game.id, "")
    was, now = _sentences(old), _sentences(text)
    play = Play(view.rules, beyond=dice_source.meet)
    heroes = [_moved(hero, game, play) for hero in players_of(view, game.id) if hero.rule != text]
    gone, come = [s for s in was if s not in now], [s for s in now if s not in was]
    return Review(game, not old, gone, come, heroes)


def _moved(hero: AnyCharacter, game: Game[Any], play: Play) -> tuple[AnyCharacter, list[Change]]:
    """Points are kept, but for those that a lower maximum has no room for."""
    old, rules = game_of(hero), play.rules
    before = {meter.key: meter for meter in old.meters(hero, rules)}
    after = game.started(hero.but(rule=game.rule), play)
    for meter in game.meters(after, rules):
        lower = meter.key not in before or meter.maximum < before[meter.key].maximum
        if lower and meter.maximum_key and meter.value > meter.maximum:
            after = game.edited(after, {meter.key: meter.maximum})
    changes = [c for c in changes_between(game, hero, after, rules) if c.key not in after.own]
    for key in filter(game.values.__contains__, after.own):
        was = old.shown(hero, key, rules) if key in old.values else ""
        if was != (now := game.shown(after, key, rules)):
            changes.append(Change(key, game.values[key].field.label, was, now))
    return after, changes


def _sentences(text: str) -> list[str]:
    with suppress(Mistake):
        rule = read(text)
        said = [each for _, each_of in sentences.paragraphs(rule) for each in each_of]
        return [*said, *sentences.of_sheet(rule)]
    return []


def _with_rule(foe: Foe, game: Game[Any]) -> Foe:
    return foe.but(rule=game.foe_rule) if foe.game == game.id else foe
