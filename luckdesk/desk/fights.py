"""The party's fight: who is in it, whose turn it is, and its start and end."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.conditions import after_a_round
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Fight, Foe, Health, Place, health
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.entries import QUIET, Asked, Entry, PublicWords
from luckdesk.core.rules.action import Action
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.fighting import Sides, armour_class
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Meeter, Play, Question, Throw
from luckdesk.core.rules.scene import Scene
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import number, together, tr
from luckdesk.desk.draft import Draft
from luckdesk.desk.facing import as_shown
from luckdesk.desk.passing import FightPasses, RoundPasses
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.games import game_of
from luckdesk.games.common.conditions import is_helpless
from luckdesk.games.common.foe_actions import losses_met
from luckdesk.games.house_rules import INITIATIVE

__all__ = ["as_shown"]

INITIATIVE_TYPED = Number(tr("Initiative"), -999, 999)
Points = Mapping[str, int]  # Luck declared for initiative, by id.


class FightRow(Struct, frozen=True):
    who: AnyCharacter
    initiative: int | None
    against: bool  # On the foes' side.
    hidden: bool
    health: Health
    ac: int | None  # With conditions; None where there is none, or players may not know it.


class FightState(Struct, frozen=True):
    round: int  # 0 before the start.
    turn: str  # An id, or empty.
    rows: Sequence[FightRow]  # In the order of turns.
    standing: int  # On the foes' side.
    xp: int  # For the fallen so far.


class Ended(Struct, frozen=True):
    xp: int
    offers: Sequence[tuple[AnyCharacter, ActionRequest]]  # What the fallen must now roll.


def state(view: PartyView) -> FightState:
    scene, rows = view.scene, []
    for place in _places(scene, view.rules):
        if (who := scene.get(place.id)) and who.present:
            game, against = game_of(who), scene.is_against(who)
            known = game.fighting.uses_armour_class and not (against and view.players_only)
            ac = armour_class(game, who, view.rules) if known else None
            hidden = isinstance(who, Foe) and who.state.hidden
            rows.append(FightRow(who, place.initiative, against, hidden, health(who), ac))
    standing = sum(row.against and row.health != "down" for row in rows)
    return FightState(scene.fight.round, scene.fight.turn, rows, standing, scene.fight.xp)


def initiative_throws(view: PartyView) -> list[Throw]:
    """The dice that the next round would begin with, each labelled with who rolls it."""
    scene, throws = view.scene, []

    def note(wanted: Throw | Question) -> int:
        assert isinstance(wanted, Throw)
        throws.append(replace(wanted, label=_roller(scene, wanted.who)))
        return wanted.dice.lowest

    if _first_foe(scene) and (not scene.fight.round or _rolls_again(scene, view.rules)):
        _roll_order(scene, view.rules, scene.fight.round + 1, note, {})
    return throws


def start(draft: Draft, dice_source: DiceSource, points: Points | None = None) -> None:
    """Roll initiative. In a fight that is under way, that begins its round afresh."""
    scene = draft.settled_scene()
    if not _first_foe(scene):
        raise Refused(tr("There is nobody to fight: add some foes first."))
    draft.title = draft.title or tr("Start the fight")
    _begin_round(draft, max(1, scene.fight.round), dice_source, points or {}, rolls=True)


def next_turn(draft: Draft, dice_source: DiceSource, points: Points | None = None) -> None:
    scene = draft.settled_scene()
    if not scene.fight.round:
        raise Refused(tr("The fight has not started."))
    draft.title = draft.title or tr("Next turn")
    places = _places(scene, draft.rules)
    if turn := _after(scene, places, scene.fight.turn, draft.rules):
        _change(draft, turn=turn, order=tuple(places))
    rolls = not turn and _rolls_again(scene, draft.rules)
    if points and any(points.values()) and not rolls:
        raise Refused(tr("No initiative is rolled now, so there is nothing to spend points on."))
    if not turn:
        ended = end_round(draft)
        _begin_round(draft, scene.fight.round + 1, dice_source, points or {}, rolls, ended)


def end_round(draft: Draft) -> list[str]:
    """Count a round off every condition, and say which have run out."""
    before = draft.settled_scene()
    scene = before.put(*map(after_a_round, before.fight.foes))
    fallen = tuple(foe.id for foe in scene.fight.foes if foe.hp <= 0)
    draft.stage(scene.with_fight(scene.fight.but(mourned=fallen)))
    _pass(draft, RoundPasses())
    return [
        tr("{name}: {condition} ends", name=who.name, condition=condition.name)
        for who in before.everyone
        for condition in who.conditions
        if condition.rounds == 1
    ]


def end(draft: Draft) -> Ended:
    """Clear the foes. The XP and the Death saves are for the caller to offer."""
    scene, title = draft.settled_scene(), tr("The fight ends")
    fight, offers = scene.fight, []
    draft.title = draft.title or tr("End the fight")
    draft.change_party(fight=Fight())
    if fight != Fight():
        fallen = [foe for foe in fight.foes if foe.hp <= 0]
        xp = (tr("{n} XP", n=number(fight.xp)),) if fight.xp else ()
        told = PublicWords(title, _fallen([foe for foe in fallen if not foe.state.hidden]))
        lines = (*_fallen(fallen), *xp)
        won = tr("Won") if fallen and all(foe.state.hidden for foe in fight.standing) else ""
        entry = Entry(kind="other", action="fight_end", title=title, word=won, lines=lines)
        draft.log(PARTY, replace(entry, told=told))
    _pass(draft, FightPasses())
    for hero in draft.characters:
        game = game_of(hero)
        if game.status(hero, draft.rules) == "dying" and (way := game.way_out(hero, draft.rules)):
            offers.append((hero, way))
    return Ended(fight.xp, offers)


def _pass(draft: Draft, passing: Action[Any]) -> None:
    for hero in draft.characters:
        after = passing.run(hero, Play(draft.rules)).hero
        if after != hero or draft.has_secrets(hero.id):
            draft.put(after)
            draft.log(hero.id, Entry(kind=QUIET, suffered=(Asked(passing.key),)))


def move(draft: Draft, identity: str, place: int) -> None:
    """Put somebody at `place` among the rows, counted from 0."""
    mover, rows = draft.character(identity), state(draft).rows
    places = [Place(row.who.id, row.initiative) for row in rows]
    others = [each for each in places if each.id != mover.id]
    others[max(place, 0) : max(place, 0)] = [each for each in places if each.id == mover.id]
    draft.title = draft.title or tr("Move {name} in the order", name=mover.name)
    _change(draft, order=tuple(others))


def set_initiative(draft: Draft, identity: str, typed: object) -> None:
    """Type over somebody's initiative, which puts them after all who have as good or better."""
    who, total, scene = draft.character(identity), INITIATIVE_TYPED.parse(typed), draft.scene
    sign = 1 if game_of(_first_foe(scene) or who).fighting.low_goes_first else -1
    others = [place for place in _places(scene, draft.rules) if place.id != who.id]
    sooner = (
        n
        for n, place in enumerate(others, 1)
        if place.initiative is not None and sign * place.initiative <= sign * total
    )
    others.insert(max(sooner, default=0), Place(who.id, total))
    draft.title = draft.title or tr("Change {what}", what=INITIATIVE_TYPED.label)
    _change(draft, order=tuple(others))


def give_turn(draft: Draft, identity: str) -> None:
    who = draft.character(identity)
    draft.title = draft.title or tr("Give {name} the turn", name=who.name)
    _change(draft, turn=who.id, round=max(1, draft.party.fight.round))


def set_side(draft: Draft, identity: str, *, against: bool) -> None:
    """Put a character on the foes' side until the fight ends, or take them off it."""
    who = draft.character(identity)
    if isinstance(who, Foe):
        raise Refused(tr("{name} is a foe, and has no other side.", name=who.name))
    if against and who.kind == "pc":
        raise Refused(tr("{name} is a player character. Change their kind first.", name=who.name))
    others = tuple(key for key in draft.party.fight.against if key != who.id)
    draft.title = draft.title or tr("Change {name}'s side", name=who.name)
    _change(draft, against=(*others, who.id) if against else others)


def morale_due(view: PartyView) -> list[Foe]:
    """One foe of each group whose losses call for a check that it has not yet made."""
    fight, due = view.scene.fight, []
    for group in fight.groups:
        morale = game_of(group[0]).fighting.morale
        waits = morale.at_rounds_end and fight.round
        fallen = sum(foe.hp <= 0 and (not waits or foe.id in fight.mourned) for foe in group)
        able = [foe for foe in group if foe.hp > 0 and not is_helpless(foe)]
        checks = max(foe.state.morale_checks for foe in group)
        if able and losses_met(morale, fallen, len(group)) > checks:
            due.append(able[0])
    return due


def without(scene: Scene, identity: str, rules: Rules) -> Fight:
    """The fight once a foe has left it. If it had the turn, that passes on."""
    fight, places = scene.fight, _places(scene, rules)
    order = tuple(place for place in places if place.id != identity)
    if fight.turn == identity:
        last = order[-1].id if order else ""
        fight = fight.but(turn=_after(scene, places, identity, rules) or last)
    foes = tuple(foe for foe in fight.foes if foe.id != identity)
    return fight.but(foes=foes, order=order if fight.order else ())


def _places(scene: Scene, rules: Rules) -> list[Place]:
    """The order of turns, with latecomers last."""
    placed = [place for place in scene.fight.order if scene.get(place.id)]
    has_one = {place.id for place in placed}
    late = [*_able(scene, rules), *scene.fight.foes]
    late.sort(key=scene.is_against)
    return [*placed, *(Place(who.id) for who in late if who.id not in has_one)]


def _able(scene: Scene, rules: Rules) -> list[AnyCharacter]:
    return [hero for hero in scene.characters.values() if _takes_turns(hero, rules)]


def _takes_turns(who: AnyCharacter | None, rules: Rules) -> bool:
    return bool(who and who.present and game_of(who).status(who, rules) != "dead")


def _after(scene: Scene, places: Sequence[Place], turn: str, rules: Rules) -> str:
    """Whose turn follows in this round; empty if nobody's."""
    ids = [place.id for place in places]
    later = ids[ids.index(turn) + 1 :] if turn in ids else ids
    return next((key for key in later if _takes_turns(scene.get(key), rules)), "")


def _first_foe(scene: Scene) -> AnyCharacter | None:
    villains = filter(None, map(scene.get, scene.fight.against))
    return next(iter([*scene.fight.foes, *villains]), None)


def _rolls_again(scene: Scene, rules: Rules) -> bool:
    first = _first_foe(scene)
    return bool(
        first and game_of(first).fighting.rolls_each_round and INITIATIVE.of(rules) != "once"
    )


def _roll_order(
    scene: Scene, rules: Rules, round_: int, meet: Meeter, points: Points
) -> tuple[Play, list[Place]]:
    first, play = _first_foe(scene), Play(rules, scene=scene, beyond=meet)
    assert first
    fighting = game_of(first).fighting
    if any(points.values()) and not fighting.luck_helps_initiative:
        raise Refused(tr("Luck does not help initiative in {game}.", game=game_of(first).title))
    groups = [group for group in scene.fight.groups if any(foe.hp > 0 for foe in group)]
    return play, fighting.order(Sides(_able(scene, rules), groups, round_, points), play)


def _begin_round(
    draft: Draft,
    round_: int,
    dice_source: DiceSource,
    points: Points,
    rolls: bool,
    ended: Sequence[str] = (),
) -> None:
    scene, lines = draft.scene, list(ended)
    if rolls:
        play, order = _roll_order(scene, draft.rules, round_, dice_source.meet, points)
        lines += [f"{_roller(scene, line.who)}: {line.text}" for line in play.lines]
        for was, hero in play.scene.changed_since(scene):
            changes = changes_between(game_of(hero), was, draft.put(hero), draft.rules)
            title = tr("{title}, with luck", title=tr("Initiative"))
            draft.log(
                hero.id, Entry(kind="roll", action="initiative", title=title, changes=changes)
            )
        scene = play.scene.with_fight(scene.fight.but(order=tuple(order)))
    places, title = _places(scene, draft.rules), tr("Round {n}", n=round_)
    _change(draft, round=round_, order=tuple(places), turn=_after(scene, places, "", draft.rules))
    entry = Entry(
        kind="other", action="round", title=title, lines=tuple(lines), told=PublicWords(title)
    )
    draft.log(PARTY, entry)


def _roller(scene: Scene, identity: str) -> str:
    who = scene.get(identity)
    return who.group if isinstance(who, Foe) else who.name if who else ""


def _fallen(foes: Sequence[Foe]) -> tuple[str, ...]:
    return (tr("Fallen: {names}", names=together(foe.name for foe in foes)),) if foes else ()


def _change(draft: Draft, **fields: object) -> None:
    draft.change_party(fight=draft.settled_scene().fight.but(**fields))
