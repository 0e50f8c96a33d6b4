"""Making characters and typing over their values, and the party's house rules."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from luckdesk.core.character import new_id
from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.deltas import deltas_between
from luckdesk.core.journal.entries import (
    NUDGE,
    SET,
    Asked,
    Change,
    Entry,
    Journal,
    PlayersVersion,
    PublicWords,
)
from luckdesk.core.journal.secrets import PlayersRecord
from luckdesk.core.journal.states import moved_alike
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Need, Play
from luckdesk.core.sheet.fields import LONGEST_NAME
from luckdesk.core.sheet.sums import By
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import either, folded, quoted, tr
from luckdesk.desk import facing
from luckdesk.desk.catalogue import actions_of
from luckdesk.desk.draft import Draft
from luckdesk.desk.fight_entries import as_it_looks, foe_changes
from luckdesk.desk.ready import kit_values
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.games import HOUSE_RULES, game_of
from luckdesk.store.safety.trash import Trashed


def rolled_up(
    game: Game[Any], typed: Mapping[str, object], dice_source: DiceSource
) -> tuple[AnyCharacter, Play]:
    """A new character, with whatever their game rolls or fixes for values that are not given."""
    tape: list[int | bool] = []
    while True:
        play = Play({}, tape)
        try:
            return game.create(new_id(), typed, play), play
        except Need as need:
            tape.append(dice_source.meet(need.wanted))


def newly_made(
    game: Game[Any], typed: Mapping[str, object], dice_source: DiceSource, *, ready: bool = False
) -> tuple[AnyCharacter, Play]:
    """As `rolled_up`, with what their class starts with, or if `ready` with a whole kit."""
    given = kit_values(game, typed) if ready else typed
    hero, play = rolled_up(game, game.outfitted(given), dice_source)
    return game.readied(hero, typed) if ready else hero, play


def create(
    draft: Draft,
    game: Game[Any],
    typed: Mapping[str, object],
    dice_source: DiceSource,
    *,
    ready: bool = False,
) -> AnyCharacter:
    hero, play = newly_made(game, typed, dice_source, ready=ready)
    if not typed.get("name"):
        hero = hero.but(name=free_name(draft, hero.name))
    hero = draft.add(Document(hero))
    lines = tuple(map(str, play.lines))
    draft.log(hero.id, Entry(kind="other", action="new", title=tr("Joins the party"), lines=lines))
    draft.title = draft.title or tr("New character")
    return hero


def override(
    draft: Draft,
    identity: str,
    typed: Mapping[str, object],
    title: str = "",
    *,
    secret: bool = False,
    asked: Asked | None = None,
) -> AnyCharacter:
    """`asked` is what the players saw being done, if that is not `typed`."""
    before = draft.settled_scene().now(draft.character(identity))
    game = game_of(before)
    if isinstance(before, Foe):
        return _override_foe(draft, before, typed, secret=secret)
    if foe := facing.faced(draft, before):
        game.parse({key: text for key, text in typed.items() if not isinstance(text, By)})
        typed, theirs = facing.split(before, typed)
        _override_foe(draft, foe, theirs, secret=secret)
    typed = _override_shared(draft, before, typed)
    after = draft.put(game.edited(before, typed))
    asked = asked or typed_as_asked(game, typed)
    known, record = draft.known(identity), draft.players_record(identity)
    if after != before or (not secret and record.typed_over(known, asked, before, after) != known):
        entry = Entry(
            kind="override",
            title=title or tr("Set by hand"),
            changes=changes_between(game, before, after, draft.rules),
            asked=asked,
            secret=secret,
        )
        draft.log(identity, entry)
    if typed:
        draft.title = draft.title or tr(
            "Change {what}", what=game.values[next(iter(typed))].field.label
        )
    return after


def _override_shared(
    draft: Draft, hero: AnyCharacter, typed: Mapping[str, object]
) -> dict[str, object]:
    """Set the pools that the party holds, and return the rest of what was typed."""
    game = game_of(hero)
    for key in game.shared_pools.keys() & typed.keys():
        field, was, text = game.values[key].field, game.read(hero, key, draft.rules), typed[key]
        if (now := field.parse(was + text.amount if isinstance(text, By) else text)) != was:
            draft.change_party(rules={**draft.rules, game.shared_pools[key]: now})
            changes = (Change(key, field.label, was, now),)
            draft.log(PARTY, Entry(kind="override", title=tr("Set by hand"), changes=changes))
            draft.title = draft.title or tr("Change {what}", what=field.label)
    return {key: text for key, text in typed.items() if key not in game.shared_pools}


def _override_foe(
    draft: Draft, foe: Foe, typed: Mapping[str, object], *, secret: bool
) -> AnyCharacter:
    after = draft.put(as_it_looks(foe, game_of(foe).edited(foe, typed), secret=secret))
    if changes := foe_changes([(foe, after)], draft.rules):
        title = tr("Set by hand")
        draft.log(PARTY, Entry(kind="override", title=title, changes=changes, told=PublicWords()))
        draft.title = draft.title or tr("Change {what}", what=foe.name)
    return after


def typed_as_asked(game: Game[Any], typed: Mapping[str, object]) -> Asked:
    """Without lists, notes and the picture, which are long and may hold secrets.

    A change stays a change, since what it came to may depend on a secret.
    """
    changes = {key: {"by": by.amount} for key, by in typed.items() if isinstance(by, By)}
    left_out = {*game.lists, "notes", "picture", *changes}
    parsed = game.parse({key: text for key, text in typed.items() if key not in left_out})
    return Asked(SET, {key: game.values[key].field.plain(v) for key, v in parsed.items()} | changes)


def nudge(draft: Draft, identity: str, key: str, by: int) -> AnyCharacter:
    hero = draft.character(identity)
    typed = game_of(hero).nudged(facing.as_shown(draft, hero), key, by, draft.rules)
    return override(draft, identity, typed, asked=Asked(NUDGE, {key: by}))


def free_name(draft: Draft, name: str) -> str:
    """`name`, with a number after it if the party has it already."""
    numbered = (f"{name[: LONGEST_NAME - 8]} {n}" for n in count(2))
    taken = {folded(who.name) for who in draft.scene.everyone}
    return next(free for free in chain([name], numbered) if folded(free) not in taken)


def duplicate(draft: Draft, identity: str) -> AnyCharacter:
    """A copy of a character's sheet, with a journal of its own. What was secret still is."""
    original, known = draft.character(identity), draft.known(identity)
    copy = original.but(id=new_id(), name=free_name(draft, known.name))
    seen = draft.add(Document(known.but(id=copy.id, name=copy.name)))
    title = tr("Copied from {name}", name=known.name)
    draft.log(copy.id, Entry(kind="other", action="new", title=title))
    if draft.has_secrets(identity):
        changes = changes_between(game_of(copy), seen, draft.put(copy), draft.rules)
        title = tr("Secrets copied from {name}", name=original.name)
        draft.log(copy.id, Entry(kind="override", title=title, changes=changes, secret=True))
    return draft.character(copy.id)


def take_version(draft: Draft, version: Document[AnyCharacter], entry: Entry) -> None:
    """Give a character the values of a backup or a copy, and the entries of both.

    Each entry stays as hidden or revealed as it is now.
    """
    then, now = version.value, draft.document(version.value.id)
    assert now
    game, same_game = game_of(then), then.game == now.value.game
    record = PlayersRecord(game, actions_of(game), draft.rules)
    told = record.replayed(version, _secrecy_changed(version.journal, now.journal)).known
    if now.known and same_game and _lacks_a_secret(version.journal, now.journal):
        # It is a players' version, come back: what they changed is changed, and secrets stand.
        told, then = then, moved_alike(game, now.known, then, now.value, draft.rules)
    known = (now.known or now.value) if now.known or told else None
    journal, unknown = now.journal.joined(version.journal), now.unknown or version.unknown
    draft.replace_document(Document(then, journal, unknown, known if same_game else told))
    if known and same_game:
        deltas = deltas_between(known, (told or then).but(id=then.id))
        entry = replace(entry, players=PlayersVersion(deltas=tuple(deltas)))
    draft.log(then.id, replace(entry, incomplete=not same_game))


def _lacks_a_secret(then: Journal, now: Journal) -> bool:
    """Whether it was made from this journal while a secret stood, and without that."""
    made = then.last.step if then.last else 0
    return any(now[i].step < made and then.place_of(now[i].id) is None for i in now.secrets())


def _secrecy_changed(then: Journal, now: Journal) -> dict[int, bool]:
    """The places in `then` of the entries that have been hidden or revealed since."""
    was, hidden = ({each[place].id for place in each.secrets()} for each in (then, now))
    both = (key for key in was ^ hidden if now.place_of(key) is not None)
    return {place: key in hidden for key in both if (place := then.place_of(key)) is not None}


def in_the_trash(view: PartyView) -> list[Trashed]:
    """The latest first, without those who only left for another party."""
    return [each for each in view.store.trashed() if not each.document.moved_to]


def bring_back(draft: Draft, identity: str) -> AnyCharacter:
    """Restore a character from the trash."""
    for trashed in in_the_trash(draft):
        if (hero := trashed.document.value).id == identity:
            hero = hero.but(name=free_name(draft, hero.name))
            return draft.add(replace(trashed.document, value=hero))
    raise Refused(tr("That character is no longer in the trash."))


def set_house_rules(draft: Draft, typed: Mapping[str, object]) -> None:
    rules, changes = dict(draft.rules), []
    for key, text in typed.items():
        if key not in HOUSE_RULES:
            raise Refused(
                tr(
                    "There is no house rule {key}: use {known}.",
                    key=quoted(key),
                    known=either(HOUSE_RULES),
                )
            )
        rule = HOUSE_RULES[key]
        before, after = rule.of(rules), rule.field.parse(text)
        if before != after:
            rules[key] = after
            changes.append(Change(key, rule.field.label, *map(rule.field.show, (before, after))))
    if changes:
        draft.change_party(rules=rules)
        draft.log(PARTY, Entry(kind="override", title=tr("House rules"), changes=tuple(changes)))
