"""Bringing characters in: first worked out for a preview, then carried out as one step."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from luckdesk.core.document import Document
from luckdesk.core.party import Party
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, together, tr, trn
from luckdesk.desk.candidates import LUCK, Candidate, bring_in
from luckdesk.desk.desk import Desk
from luckdesk.desk.game_list import games_in
from luckdesk.desk.reading import entries_of
from luckdesk.desk.view import PARTY, PartyView
from luckdesk.exchange import headers
from luckdesk.exchange.fitting import likeliest_game
from luckdesk.exchange.found import Found
from luckdesk.exchange.reading import Source, read_bytes
from luckdesk.exchange.roster import Roster
from luckdesk.games import game_of

Progress = Callable[[int, int], None]  # How much is done, and of how much.
_MOST_NAMED = 3


class Plan:
    """What some files would bring. After changing a choice or a roster, call `work_out` again."""

    WORDS = (headers.GAME, "race", "class")  # Those of `headings` that are not numbers.

    def __init__(
        self,
        desk: Desk,
        sources: Sequence[Source],
        *,
        game: Game[Any] | None = None,
        party: str | None = None,
        dice_source: DiceSource | None = None,
    ) -> None:
        self.desk, self.sources = desk, list(sources)
        self.chosen_party, self.chosen_game = party, game
        self.update = False  # What is done about those who are already in the party.
        self.ticks: dict[int, bool] = {}  # By place: wanted or not, whatever `update` says.
        self.typed: dict[int, dict[str, str]] = {}  # By place: values typed over the file's.
        self.candidates: list[Candidate] = []
        self.games = games_in(desk)
        self.game = game or next(iter(self.games.values()))
        self._guesses: list[str] = []
        self._supply = dice_source
        self._seed = desk.chance.getrandbits(64)

    @property
    def packed(self) -> Document[Party] | None:
        """The party that came with the characters, if one did."""
        return next((source.party for source in self.sources if source.party), None)

    @property
    def party(self) -> str:
        """A packed party goes into the one of its own name."""
        return self.chosen_party or (self.packed.value if self.packed else self.desk.party).name

    @property
    def table(self) -> PartyView:
        """The party that they would join, which may not exist yet."""
        if self.party == self.desk.party.name:
            return PartyView(self.desk.store)
        return PartyView(self.desk.data.open_party(self.party, create=True))

    @property
    def restores(self) -> bool:
        """Whether the packed party's day, house rules and journal come in too."""
        table = self.table
        return self.packed is not None and not table.characters and not entries_of(table, PARTY)

    @property
    def needs_game(self) -> bool:
        return any(not (_own_game(each.found) or each.twin) for each in self.candidates)

    @property
    def coming(self) -> list[Candidate]:
        return [each for each in self.candidates if each.comes_in]

    @property
    def encoded(self) -> list[Source]:
        """The files whose encoding can be chosen: where some are not UTF-8, only those."""
        texts = [source for source in self.sources if source.encoding]
        return [source for source in texts if source.encoding != "utf-8"] or texts

    def choose_encoding(self, encoding: str) -> None:
        """Refused, with nothing changed, if a file cannot be read so."""
        again = {id(old): read_bytes(old.data, old.name, encoding) for old in self.encoded}
        self.sources = [again.get(id(source), source) for source in self.sources]

    def choose_update(self, update: bool) -> None:
        self.update = update
        for place, each in enumerate(self.candidates):
            if each.twin:
                self.ticks.pop(place, None)

    def headings(self) -> dict[str, str]:
        """The values that are worth a column of a preview, by key, with short labels."""
        games = list(dict.fromkeys(each.game for each in self.candidates)) or [self.game]
        keys = [headers.GAME] if any(_own_game(each.found) for each in self.candidates) else []
        keys += ["race", "class", "level", LUCK, "hp", "ac", "xp"]
        own = [*games[0].creation.scores, *games[0].pools]
        if all(key in game.values for game in games for key in own):
            keys += own
        keys += sorted({key for each in self.candidates for key in each.faulty})
        known = {headers.GAME, *(key for game in games for key in game.values)} - {"name"}
        return {key: headers.short_label(key, games) for key in keys if key in known}

    def targets(self) -> dict[str, str]:
        """What a roster's column can become, by key."""
        rosters = filter(None, (each.roster for each in self.sources))
        own = {key: value.field.label for key, value in self.game.values.items() if value.write}
        used = [column.key for roster in rosters for column in roster.columns.values()]
        others = [key for key in (headers.GAME, headers.PACKED, *used) if key and key not in own]
        return own | {key: headers.label_of(key) for key in others}

    def work_out(self, progress: Progress | None = None) -> None:
        self.games = games_in(self.table)
        read = [(source, *source.read(self.games, self.chosen_game)) for source in self.sources]
        self._guesses = [guess for _, _, guesses in read for guess in guesses]
        pairs = [(source, one) for source, found, _ in read for one in found]
        present = self.table.characters
        self.game = self.chosen_game or likeliest_game([f for _, f in pairs], present, self.games)
        twins = {key: hero for hero in present for key in _keys(hero.id, hero.name)}
        earlier: dict[tuple[str, str], Candidate] = {}
        self.candidates = []
        for place, (source, found) in enumerate(pairs):
            if typed := self.typed.get(place):
                found = found.typed_over(typed)
            each = self._candidate(place, source, found, twins)
            if each.hero:
                keys = _keys(each.hero.id, each.hero.name)
                keys += _keys(each.twin.id, each.twin.name) if each.twin else []
                if first := next(filter(None, map(earlier.get, keys)), None):
                    each.hero, each.faulty = None, frozenset({"name"})
                    where = first.found.place or first.source
                    each.fault = tr("{place} has that character too.", place=where)
                elif each.wanted:
                    earlier |= dict.fromkeys(keys, each)
            self.candidates.append(each)
            if progress:
                progress(place + 1, len(pairs))

    def problems(self, *, brief: bool = False) -> list[str]:
        """A sentence for each file or character that could not be read."""
        whose = "{who}: {fault}" if brief else tr("{who} cannot be imported. {fault}")
        heard = {each.source for each in self.candidates}
        return [
            *(
                _why_nobody(source.name, source.roster)
                for source in self.sources
                if source.roster and source.name not in heard
            ),
            *(
                whose.format(who=each.who, fault=each.fault)
                for each in self.candidates
                if each.fault
            ),
        ]

    def skipped(self) -> list[str]:
        party = self.table.party.name
        return [
            tr("{name} is already in {party}, and was skipped.", name=each.twin.name, party=party)
            for each in self.candidates
            if each.twin and not each.wanted and not each.fault
        ]

    def guesses(self) -> list[str]:
        """What was guessed, with what holds for several characters said once."""
        said = list(self._guesses)
        if self.needs_game and not self.chosen_game:
            said.insert(
                0, tr("The file names no game, so {game} was chosen.", game=self.game.title)
            )
        others = {each.game.title for each in self.coming if each.game.id != self.game.id}
        if self.chosen_game and others:
            games = together(sorted(others))
            said.append(tr("Those who already have a game keep it: {games}.", games=games))
        if self.packed and not self.restores:
            said.append(tr("{party} keeps its own day, house rules and journal.", party=self.party))
        coming, whose = self.coming, dict[str, list[str]]()
        for each in coming:
            for guess in each.guesses:
                whose.setdefault(guess, []).append(each.name)
        for guess, names in whose.items():
            said.append(guess if len(names) == len(coming) else f"{_listed(names)}: {guess}")
        return said

    def also_read(self) -> list[str]:
        """What comes in beside the values under `headings`."""
        shown = {"name", *self.headings()}
        shown |= {f"{key}_max" for key in shown}
        labels = (
            value.field.label
            for each in self.coming
            if not each.found.document
            for key, value in each.game.values.items()
            if key in each.given and key not in shown
        )
        return list(dict.fromkeys(labels))

    def left_out(self) -> list[str]:
        return list(dict.fromkeys(label for each in self.coming for label in each.left_out))

    def carry_out(self, progress: Progress | None = None) -> list[AnyCharacter]:
        """One step with one undo. `progress` follows the files as they are written."""
        desk, coming, restores = self.desk, self.coming, self.restores
        if self.table.store is not desk.store:
            desk.switch_party(self.party, create=True)
        if len(coming) == 1:
            title = tr("Import {name}", name=coming[0].name)
        else:
            title = trn("Import {n} character", "Import {n} characters", len(coming))
        desk.data.progress = progress
        try:
            with desk.step(title) as draft:
                if restores and self.restores and self.packed:
                    draft.take_in_party(self.packed)
                bring_in(draft, coming)
        finally:
            desk.data.progress = None
        heroes = (each.twin or each.hero for each in coming)
        return [desk.character(hero.id) for hero in heroes if hero]

    def _candidate(
        self, place: int, source: Source, found: Found, twins: dict[tuple[str, str], AnyCharacter]
    ) -> Candidate:
        if found.document:
            keys = _keys(found.document.value.id, found.document.value.name)
        else:
            keys = _keys("", str(found.values.get("name", "")))
        twin = next(filter(None, map(twins.get, keys)), None)
        if found.document:
            game = game_of(found.document.value)
        else:
            game = self.games[found.game] if found.game else game_of(twin) if twin else self.game
        wanted = self.ticks.get(place, self.update or not twin)
        each = Candidate(found=found, source=source.name, game=game, twin=twin, wanted=wanted)
        if twin and twin.game != game.id and not found.document:
            each.fault = tr("The party's character of that name is of another game.")
        else:
            # Dice of their own, so that what was rolled stays while the preview is changed.
            each.work_out(self._supply or DiceSource(random.Random(self._seed + place)))
        return each


def _why_nobody(file: str, roster: Roster) -> str:
    if roster.named:
        return tr("{file} has headings, but no characters under them.", file=file)
    if roster.doubt:
        return tr("Nobody was read from {file}. {doubt}", file=file, doubt=roster.doubt)
    unnamed = tr("{file} has no column headed Name, so nobody in it can be read.", file=file)
    return unnamed if roster.score else f"{unnamed} {tr('It looks like a list or plain text.')}"


def _own_game(found: Found) -> str:
    return found.document.value.game if found.document else found.game


def _keys(identity: str, name: str) -> list[tuple[str, str]]:
    """What makes two characters one: the id in their files, or else their name."""
    return [("id", identity), ("name", folded(name))]


def _listed(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return together(names)
    rest = trn("{n} other", "{n} others", len(names) - _MOST_NAMED)
    return together([*names[:_MOST_NAMED], rest])
