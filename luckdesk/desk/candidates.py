"""One character of an import, as they would come in, and their coming in."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.document import Document
from luckdesk.core.errors import Refused
from luckdesk.core.journal.changes import changes_between
from luckdesk.core.journal.entries import Entry
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.typed_over import keeping
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import quoted, together, tr
from luckdesk.desk.draft import Draft
from luckdesk.desk.editing import rolled_up, take_version
from luckdesk.desk.safety import missing_entries
from luckdesk.exchange import headers
from luckdesk.exchange.fitting import Fit, merged, with_state
from luckdesk.exchange.found import Found

LUCK = "luck"
_VITAL = ("level", "xp", "hp", "ac")


class Candidate(Struct, kw_only=True):
    """Without a `hero`, the `fault` says why. `twin` is who they already are in the party."""

    found: Found
    source: str
    game: Game[Any]
    hero: AnyCharacter | None = None
    twin: AnyCharacter | None = None
    wanted: bool = True
    fault: str = ""
    faulty: frozenset[str] = frozenset()  # The keys of the values at fault.
    given: frozenset[str] = frozenset()  # The keys of those that the file has.
    rolled: frozenset[str] = frozenset()
    rolls: tuple[str, ...] = ()  # As a journal shows them.
    guesses: list[str] = []
    left_out: list[str] = []

    @property
    def name(self) -> str:
        if hero := self.hero or (self.found.document and self.found.document.value):
            return hero.name
        return quoted(self.found.values.get("name", ""))[1:-1].strip()

    @property
    def comes_in(self) -> bool:
        return self.wanted and self.hero is not None

    @property
    def who(self) -> str:
        """Where in the file they are, and their name, as far as either is known."""
        place, name = self.found.place, self.name
        return f"{place} ({name})" if place and name else place or name or self.source

    def takes(self, key: str) -> bool:
        """Whether a value can be typed over before they come in."""
        value = self.game.values.get(key)
        return bool(value and value.write and not self.found.document)

    def lacks(self, key: str) -> bool:
        """Whether a number is only what the game gives to somebody of whom nothing is known."""
        value = self.game.values.get(key)
        if not (self.hero and value and isinstance(value.field, Number)) or self.twin:
            return False
        by_rule = key == LUCK or key in self.rolled
        return not by_rule and self.given.isdisjoint([key, self.game.pools.get(key)])

    def shown(self, key: str) -> str:
        """A value as they would have it, or as the file has it if they cannot come in."""
        game, hero = self.game, self.hero
        if key == "name":
            return self.name
        if key == headers.GAME:
            return game.short_title
        if hero is None or key not in game.values:
            return quoted(self.found.values.get(key, ""))[1:-1]
        maximum = game.pools.get(key)
        if maximum and game.read(hero, maximum, {}) != game.read(hero, key, {}):
            return f"{game.shown(hero, key, {})}/{game.shown(hero, maximum, {})}"
        tiles = game.tiles(hero, {}) if key in game.creation.scores else ()  # They show 18/76.
        return next((tile.figure for tile in tiles if tile.key == key), game.shown(hero, key, {}))

    def work_out(self, dice_source: DiceSource) -> None:
        """Fill in the `hero`, or the `fault`."""
        if self.found.document:
            self.hero, self.given = self.found.document.value, frozenset(self.game.values)
            return
        fit = Fit(self.found, self.game)
        self.guesses, self.left_out = fit.guesses, fit.left_out
        self.given, self.faulty = frozenset(fit.typed), frozenset(fit.faults)
        self.fault = self.found.foreign or self.found.fault or " ".join(fit.faults.values())
        if self.fault:
            return
        try:
            if self.twin:
                hero = _updated(self.game, self.twin, fit.typed)
            else:
                hero = self._created(fit.typed, dice_source)
            self.hero = self.game.checked(keeping(self.game, hero, fit.typed))
        except Refused as refusal:
            self.fault = str(refusal)

    def _created(self, typed: dict[str, Any], dice_source: DiceSource) -> AnyCharacter:
        game = self.game
        try:
            hero, play = rolled_up(game, typed, dice_source)
        except Refused as refusal:
            hero, play = self._veteran(typed, dice_source)
            if not self.found.game:
                self.guesses.append(tr("{rule} It was kept all the same.", rule=refusal))
        if cell := self.found.values.get(headers.STATE):
            try:
                hero = game.edited(with_state(hero, cell), typed)
            except (msgspec.MsgspecError, RecursionError):
                self.left_out.append(headers.labels()[headers.STATE])
        self.rolls = tuple(map(str, play.lines))
        self._say_what_was_filled_in(hero, typed, {line.label for line in play.lines})
        return hero

    def _veteran(self, typed: dict[str, Any], dice_source: DiceSource) -> tuple[AnyCharacter, Play]:
        """Somebody whose pools have grown in play past what a new character may have."""
        pools: dict[str, Any] = {}
        for pool, maximum in self.game.pools.items():
            if pool in typed or maximum in typed:
                pools[pool] = typed.get(pool, typed.get(maximum))
                pools[maximum] = typed.get(maximum, pools[pool])
        hero, play = rolled_up(self.game, typed | dict.fromkeys(pools, 1), dice_source)
        return self.game.edited(hero, pools), play

    def _say_what_was_filled_in(
        self, hero: AnyCharacter, typed: dict[str, Any], rolls: set[str]
    ) -> None:
        game, usual = self.game, []
        keys = dict.fromkeys([*_VITAL, *game.creation.scores, *game.pools, LUCK])
        for key in filter(game.values.__contains__, keys):
            label = game.values[key].field.label
            if key in typed or game.pools.get(key) in typed:
                continue
            if label in rolls:
                self.rolled |= {key}
                self.guesses.append(tr("{label} is not in the file, and was rolled.", label=label))
            elif game.read(hero, key, {}):
                # The others differ from one character to the next, and are said once for all.
                fixed = key not in ("xp", LUCK)
                usual.append(f"{label} {game.shown(hero, key, {})}" if fixed else label)
        if usual:
            self.guesses.append(
                tr("Not in the file, so filled in by the game: {values}.", values=together(usual))
            )
        for key, value in typed.items():  # Such as the Luck of somebody who cannot have any.
            field = game.values[key].field
            if isinstance(field, Number) and game.read(hero, key, {}) != value:
                self.left_out.append(field.label)


def _updated(game: Game[Any], hero: AnyCharacter, typed: Mapping[str, Any]) -> AnyCharacter:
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


def bring_in(draft: Draft, coming: Sequence[Candidate]) -> None:
    pairs = [(each, each.hero) for each in coming if each.hero and not each.twin]
    draft.add_all([each.found.document or Document(hero) for each, hero in pairs])
    for each, hero in pairs:
        if not each.found.document:  # A Luckdesk file brings its own journal.
            title = tr("Imported from {file}", file=each.source)
            draft.log(hero.id, Entry(kind="other", action="import", title=title, lines=each.rolls))
    for each in coming:
        _update(draft, each)


def _update(draft: Draft, each: Candidate) -> None:
    if not (each.twin and each.hero):
        return
    before = draft.character(each.twin.id)
    if before != each.twin:
        raise Refused(tr("{name} has been changed from elsewhere meanwhile.", name=before.name))
    after = each.hero.but(id=before.id)
    document = each.found.document
    if after == before and not (
        document and missing_entries(draft, replace(document, value=after))
    ):
        return
    same_game = after.game == before.game
    changes = changes_between(each.game, before, after, draft.rules) if same_game else ()
    title = tr("Updated from {file}", file=each.source)
    entry = Entry(kind="override", action="import", title=title, changes=changes)
    if document:
        known = document.known and document.known.but(id=before.id)
        take_version(draft, replace(document, value=after, known=known), entry)
    else:
        draft.put(after)
        draft.log(before.id, entry)
