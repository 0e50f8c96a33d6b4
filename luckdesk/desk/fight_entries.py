"""How a fight's doings read in the journal: with the foes' figures, and without for players."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from luckdesk.core.fight import HEALTH, Fight, Foe, health
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.entries import FOE, Change, Entry, PublicWords
from luckdesk.core.journal.recording import suffered_by
from luckdesk.core.rules.attempt import Part
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk.view import PARTY
from luckdesk.games import game_of

Changed = tuple[AnyCharacter, AnyCharacter]  # As they were, and as they are.


def entries_for(part: Part, entry: Entry, rules: Rules) -> list[tuple[str, Entry]]:
    """An action's entry and whose journal has it, and one for each other character it changed.

    A blow between a foe and a character is one entry, which is the character's.
    """
    actor, scene = part.participant.hero, part.before
    opponent = part.participant.action.opponent(actor, scene)
    if not (isinstance(actor, Foe) or opponent or part.others or scene.fight != part.after.fight):
        return [(actor.id, entry)]
    changed = [(actor, part.result.hero), *part.others]
    people = (who for who in (actor, opponent) if who and not isinstance(who, Foe))
    owner = min(people, key=scene.is_against, default=None)
    in_a_fight = isinstance(actor, Foe) or opponent or scene.fight != part.after.fight
    told = _told(part, entry.title, opponent, changed) if in_a_fight else None
    if opponent:
        entry = replace(entry, title=f"{actor.name} → {opponent.name}")
    elif isinstance(actor, Foe):
        entry = replace(entry, title=f"{actor.name}: {entry.title}")
    if entry.asked and opponent:  # By the time it is corrected, another may be the first standing.
        aimed = entry.asked.inputs | {"target": opponent.name}
        entry = replace(entry, asked=replace(entry.asked, inputs=dict(sorted(aimed.items()))))
    if entry.asked and not (owner and owner.id == actor.id):
        entry = replace(entry, asked=replace(entry.asked, who=actor.id))
    own = {
        new.id: changes_between(game_of(new), old, new, rules)
        for old, new in changed
        if not isinstance(new, Foe)
    }
    key = owner.id if owner else PARTY
    # A penalty that a foe's blow used up is in the blow's arithmetic already.
    changes = (*own.pop(key, ()), *foe_changes(part.others if opponent else changed, rules))
    main = replace(entry, changes=changes, told=told, suffered=suffered_by(key, part))
    bare = Entry(
        kind="health" if told else "luck", action=entry.action, title=entry.title, told=told
    )
    others = [
        (who, replace(bare, changes=own[who], suffered=suffered_by(who, part))) for who in own
    ]
    return [(key, main), *((who, other) for who, other in others if other.changes)]


def foe_changes(changed: Iterable[Changed], rules: Rules) -> tuple[Change, ...]:
    """What became of any foes among these, each change under its foe's name."""
    named = []
    for old, new in changed:
        for change in (
            changes_between(game_of(new), old, new, rules) if isinstance(new, Foe) else ()
        ):
            key = FOE + change.key
            if change.key == "hp":
                named.append(replace(change, key=key, label=f"{new.name}:"))
            elif change.key in ("status", "conditions"):
                named.append(Change(key, new.name, "", change.after))
            elif change.key != "stamina":
                named.append(replace(change, key=key, label=f"{new.name}: {change.label}"))
    return tuple(named)


def changed_foes(before: Fight, after: Fight) -> list[Changed]:
    return [
        (before.by_id[foe.id], foe) for foe in after.foes if before.by_id.get(foe.id, foe) != foe
    ]


def as_it_looks(old: AnyCharacter, new: AnyCharacter, *, secret: bool) -> AnyCharacter:
    """A foe that is hurt or healed in secret goes on looking as it did."""
    if old.hp == new.hp and old.hp_max == new.hp_max:
        return new
    return new.having(looks=(old.state.looks or health(old)) if secret else None)


def looking_after(fight: Fight, entry: Entry, *, secret: bool) -> Iterator[Foe]:
    """The foes that an entry wounded, as they look once it is hidden or revealed."""
    wounds = {change.label: change for change in entry.changes if change.key == FOE + "hp"}
    for foe in fight.foes if entry.stands else ():
        wound = wounds.get(f"{foe.name}:")
        if wound and not secret:
            yield foe.having(looks=None)
        elif wound and wound.after == foe.hp and not foe.state.looks:  # No other wound since.
            yield foe.having(looks=health(foe.but(hp=wound.before)))


def _told(
    part: Part, title: str, opponent: AnyCharacter | None, changed: list[Changed]
) -> PublicWords:
    actor, action, scene = part.participant.hero, part.participant.action, part.before
    if opponent:
        title = f"{_seen_name(actor)} → {_seen_name(opponent)}"
    elif isinstance(actor, Foe):
        in_the_open = action.category == "health" or action.key == "morale"
        title = f"{actor.name}: {action.title}" if in_the_open and not actor.state.hidden else ""
    lines = tuple(
        f"{new.name}: {HEALTH[health(new)]}"
        for old, new in changed
        if old.hp != new.hp and scene.is_against(new) and _seen_name(new) == new.name
    )
    return PublicWords(title, lines, by_foe=scene.is_against(actor))


def _seen_name(who: AnyCharacter) -> str:
    return tr("Something unseen") if isinstance(who, Foe) and who.state.hidden else who.name
