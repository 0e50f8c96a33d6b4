"""What the players know of a character while a secret stands.

It is a character of its own, on whom each public entry is played again. Nothing is worked back
from the true figures, so nothing that players get can depend on a secret.
"""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.journal import states
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.deltas import deltas_between
from luckdesk.core.journal.entries import (
    NUDGE,
    REWIND,
    SET,
    TAKE_BACK,
    Asked,
    Entry,
    Journal,
    PlayersVersion,
    amended,
)
from luckdesk.core.journal.merging import merged
from luckdesk.core.journal.recording import Met, SameDice, as_rolled, entry_for
from luckdesk.core.rules.action import Action, Contest
from luckdesk.core.rules.attempt import Attempt, DiceSource, Participant, Progress
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.hindsight import hindsight
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Throw
from luckdesk.core.rules.scene import Scene
from luckdesk.core.sheet.sums import By
from luckdesk.core.sheet.values import AnyCharacter

_FURTHEST_DIE = 100
_WORDS_ALONE = ("note", "story")  # Kinds of entry that are no arithmetic on anybody's figures.


def hides_figures(entry: Entry) -> bool:
    """Whatever it came to: a roll that happened to cost nothing must not be told by that."""
    return entry.secret and (entry.kind not in _WORDS_ALONE or bool(entry.deltas))


class PlayersRecord(Struct, frozen=True):
    game: Game[Any]
    actions: Mapping[str, type[Action[Any]]]
    rules: Rules

    def follow(
        self,
        known: AnyCharacter | None,
        earlier: Journal,
        entry: Entry,
        old: AnyCharacter,
        new: AnyCharacter,
    ) -> tuple[AnyCharacter | None, Entry]:
        """What players know after an entry that took `old` to `new`; and it, with their version."""
        if entry.secret or known is None:
            known = known or (old if hides_figures(entry) else None)
            return known, replace(entry, players=None)
        again = None
        for asked in entry.suffered or [None if entry.told else entry.asked]:
            again = self._played_again(again[0] if again else known, entry, asked, old, new)
        after, version = again or self._followed(known, earlier, entry, old, new)
        if again:
            whole = states.unlimited(known, earlier, entry.step, states.known_deltas)
            after = states.with_the_rest(self.game, known, after, whole, self.rules)
        return self.told(known, after, entry, version)

    def told(
        self, known: AnyCharacter, after: AnyCharacter, entry: Entry, version: PlayersVersion
    ) -> tuple[AnyCharacter, Entry]:
        """The entry, as one that took what players know from `known` to `after`."""
        after = self._sound(after, known)
        changes = changes_between(self.game, known, after, self.rules)
        version = replace(version, changes=changes, deltas=tuple(deltas_between(known, after)))
        same = version == PlayersVersion.of(entry)
        return after, replace(entry, players=None if same else version)

    def replayed(
        self, document: Document[AnyCharacter], secret: Mapping[int, bool]
    ) -> Document[AnyCharacter]:
        """With the entries at some places hidden or revealed, and all that follows from it."""
        start, lines = min(secret, default=len(document.journal)), list(document.journal.lines)
        head, tail = Journal(tuple(lines[:start])), list(Journal(tuple(lines[start:])))
        true = states.before(document.value, reversed(tail))
        known = None
        if document.known and any(hides_figures(head[place]) for place in head.secrets()):
            known = states.before(document.known, reversed(tail), states.known_deltas)
        for place, was in enumerate(tail, start):
            entry = replace(was, secret=secret.get(place, was.secret))
            after = states.changed(true, entry.deltas) if entry.deltas else true
            looks_back = entry.target or (place > start and tail[place - start - 1].target)
            earlier = Journal(tuple(lines[:place]) if looks_back or place == start else ())
            known, entry = self.follow(known, earlier, entry, true, after)
            if entry != was:
                lines[place] = amended(lines[place], secret=entry.secret, players=entry.players)
            true = after
        if known:  # What was changed by hand in the file is in no entry.
            known = self._sound(states.carried(true, document.value, known, "typed"), known)
        return replace(document, journal=Journal(tuple(lines)), known=known)

    def typed_over(
        self, known: AnyCharacter, asked: Asked, old: AnyCharacter, new: AnyCharacter
    ) -> AnyCharacter:
        """A typed figure is public as it is. Of a list or the notes, only what was edited is."""
        typed = asked.inputs
        if asked.action == NUDGE:
            ((key, by),) = typed.items()
            typed = self.game.nudged(known, key, by, self.rules)
        else:
            typed = {key: By(v["by"]) if isinstance(v, dict) else v for key, v in typed.items()}
            edited = old.but(notes=new.notes, picture=new.picture)
            for key in self.game.lists:
                if write := self.game.values[key].write:
                    edited = write(edited, self.game.read(new, key, self.rules))
            known = states.carried(old, edited, known, "typed")
            if old.notes != new.notes and _written_afresh(old.notes, new.notes):
                known = known.but(notes=new.notes)
        with suppress(Refused):  # One less than the nothing that they think is left.
            known = self.game.edited(known, typed)
        return known

    def _sound(self, known: AnyCharacter, otherwise: AnyCharacter) -> AnyCharacter:
        """A figure out of its range would make the character's file unreadable."""
        try:
            return self.game.checked(known)
        except Refused:
            return otherwise

    def _followed(
        self,
        known: AnyCharacter,
        earlier: Journal,
        entry: Entry,
        old: AnyCharacter,
        new: AnyCharacter,
    ) -> tuple[AnyCharacter, PlayersVersion]:
        """For an entry that is no action of one character, and so cannot be played again."""
        version = replace(PlayersVersion.of(entry), luck="")
        if entry.action == REWIND:
            later = states.since(earlier, entry.target)
            return states.before(known, later, states.known_deltas), version
        if entry.action == TAKE_BACK:
            was, became = states.around(known, earlier, entry.target, states.known_deltas)
            return states.moved_alike(self.game, became, was, known, self.rules), version
        if entry.asked and entry.asked.action in (SET, NUDGE):
            return self.typed_over(known, entry.asked, old, new), version
        if entry.kind == "override" and not entry.incomplete:
            # A new pool's delta holds every pool, with what was spent from them in secret.
            own = merged(old.own, new.own, known.own, "typed")
            return states.changed(known, states.known_deltas(entry)).but(own=own), version
        if entry.kind not in _WORDS_ALONE:
            version = replace(version, total=None, lines=())
        after = states.moved_alike(self.game, old, new, known, self.rules)
        return self._as_the_table_saw(after, old, new), version

    def _played_again(
        self,
        known: AnyCharacter,
        entry: Entry,
        asked: Asked | None,
        old: AnyCharacter,
        new: AnyCharacter,
    ) -> tuple[AnyCharacter, PlayersVersion] | None:
        form = self.actions.get(asked.action) if asked else None
        if not asked or not form or issubclass(form, Contest):
            return None
        try:
            action, alone = form.from_typed(asked.inputs), Scene(lambda _who: self.game)
            if not action.for_the_dead:  # Whoever takes it in the open is seen to be alive.
                known = self._as_the_table_saw(known, old, old)
            real, believed = (
                Attempt(
                    (Participant(self.game, hero, action, asked.later),),
                    self.rules,
                    asked.subject,
                    alone,
                )
                for hero in (old, known)
            )
            truly = real.finish(as_rolled(asked))
            runs = (_run(believed, met) for met in _dice_near(truly.play.met))
            progress = first = next(runs)
            verdict = truly.results[0].verdict
            if first.results[0].verdict != verdict:
                # The table heard the true verdict, so their figures must move as it says.
                progress = next((run for run in runs if run.results[0].verdict == verdict), first)
        except Refused:
            return None
        part, result = progress.parts[0], progress.results[0]
        if progress is first and result.verdict == verdict:
            luck = hindsight(believed, part).effect
            version = PlayersVersion.of(entry_for(believed, part, luck))
            # Lines that were drawn off the tape, such as an oracle's twist.
            extra = entry.lines[len(truly.play.lines) :] if asked is entry.asked else ()
            version = replace(version, lines=version.lines + extra)
        else:
            version = PlayersVersion()
        return self._as_the_table_saw(self.game.settle(result.hero), old, new), version

    def _as_the_table_saw(
        self, known: AnyCharacter, old: AnyCharacter, new: AnyCharacter
    ) -> AnyCharacter:
        """A death in the open is plain to all, and so is somebody's living through a blow."""

        def dead(hero: AnyCharacter) -> bool:
            return self.game.status(hero, self.rules) == "dead"

        if dead(known) == dead(new) or (dead(old) and dead(new)):
            return known
        figures = range(min(known.hp, 0), -100, -1) if dead(new) else [1]
        fitting = (self.game.settle(known.but(hp=hp)) for hp in figures)
        return next((hero for hero in fitting if dead(hero) == dead(new)), known)


def _run(attempt: Attempt, met: Met) -> Progress:
    return attempt.finish(SameDice(met, DiceSource(random.Random(0))))


def _dice_near(met: Met) -> Iterator[Met]:
    """The same dice, and then those that differ in one die, by as little as may be."""
    yield met
    for distance in range(1, _FURTHEST_DIE):
        for place, (wanted, got) in enumerate(met):
            for other in (got - distance, got + distance):
                if isinstance(wanted, Throw) and wanted.dice.lowest <= other <= wanted.dice.highest:
                    yield [*met[:place], (wanted, other), *met[place + 1 :]]


def _written_afresh(old: str, new: str) -> bool:
    """Whether nothing of a text is left in the one that has replaced it."""
    from difflib import get_close_matches

    was, now = ([line for line in text.split("\n") if line.strip()] for text in (old, new))
    kept = any(line in old for line in now) or any(line in new for line in was)
    return bool(was and now) and not (kept or any(get_close_matches(line, was, 1) for line in now))
