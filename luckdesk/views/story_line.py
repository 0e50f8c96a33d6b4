"""The solo line: text is story, a final `?` asks, `#` starts a scene, and `/` finds the rest."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core import dice
from luckdesk.core.errors import Refused
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import dotted, quoted, tr, unaccented
from luckdesk.desk import Desk, foes, story
from luckdesk.desk.catalogue import action_for, actions_of
from luckdesk.desk.story_index import StoryIndex
from luckdesk.desk.story_moves import MOVES
from luckdesk.desk.story_requests import FOES_ACT
from luckdesk.games import game_of
from luckdesk.solo.oracle import LIKELIHOODS
from luckdesk.solo.prompts import FLAVOURS, PROMPTS, prompt_for
from luckdesk.store.folder.tables import TableLibrary
from luckdesk.views.party import named_requests
from luckdesk.views.ranking import Finding, rank
from luckdesk.views.story_situation import situation
from luckdesk.views.story_trail import rewind_to, trail
from luckdesk.views.story_words import with_words

BY_LUCK = "luck"  # In place of a likelihood.
_MOST_FOUND, _MOST_TABLES, _LONGEST_COMMAND = 40, 200, 2_000
_DIGITS, _LETTERS = re.compile(r"\d+"), re.compile(r"[^\W_]+")


def is_question(text: str) -> bool:
    text = text.strip()
    return text.endswith(("?", "？", "؟")) and "\n" not in text and not text.startswith(("/", "#"))


class Grammar(Struct, frozen=True):
    """Reads a line for one hero. Choosing a reading hands its request to `send`."""

    desk: Desk
    index: StoryIndex
    hero: AnyCharacter | None
    tables: TableLibrary
    send: Callable[[ActionRequest], object]
    likelihood: str = "even"
    bones: bool = False  # Whether they answer in the oracle's place.

    def read(self, line: str, more: Iterable[Finding] = (), last: str = "") -> list[Finding]:
        """What a line may mean, best first, each saying what it understood.

        `more` is offered beside the rest. `/` alone leads with the title `last`, to repeat it.
        """
        text = line.strip()
        if line.startswith("#"):
            return [self._move(tr("New scene"), "", "scene", title=text.lstrip("# "))]
        if is_question(line):
            request, how = self.question(text), LIKELIHOODS.get(self.likelihood, tr("Luck"))
            title = tr("Open question") if request.action == "ask" else tr("Ask: {how}", how=how)
            return [Finding(title, "", partial(self.send, request))]
        if self.reads_a_book and text.isdecimal():
            return [self._reading(tr("Turn to"), "", ActionRequest("turn_to"), text)]
        if not line.startswith("/"):
            return [self.prose(text)]
        typed = text[1:] if len(text) <= _LONGEST_COMMAND else "/"
        now = situation(self.desk, self.index, self.hero, self.send).choices
        offers = [*self._actions(), *self._prompts(typed), *self._story(), *now, *self._places()]
        found = (f for f in rank([*offers, *more], typed, last) if _keeps_numbers(f, typed))
        readings = [
            each.run(each.text) if each.takes_text else each
            for each in [*self._dice(typed), *found][: _MOST_FOUND if typed else None]
        ]
        nothing = tr("Nothing is called {typed}.", typed=quoted(text))
        advice = tr("Type / alone to see everything.")
        return cast(list[Finding], readings) or [_refusal(nothing, advice)]

    @property
    def reads_a_book(self) -> bool:
        return bool(self.hero and "turn_to" in actions_of(game_of(self.hero)))

    def prose(self, text: str) -> Finding:
        return self._move(tr("Enter"), "", "prose", text=text)

    def question(self, text: str) -> ActionRequest:
        if prompt_for(text):
            return ActionRequest("ask", {"question": text})
        if self.likelihood == BY_LUCK and self.hero:
            return ActionRequest(game_of(self.hero).free_oracle, subject=text)
        inputs = {"question": text, "likelihood": self.likelihood}
        return ActionRequest("bones" if self.bones else "oracle", inputs)

    def _move(self, label: str, context: str, action: str, /, **inputs: object) -> Finding:
        return Finding(label, context, partial(self.send, ActionRequest(action, inputs)))

    def _taking_words(
        self, title: str, context: str, request: ActionRequest, aliases: str = ""
    ) -> Finding:
        understand = partial(self._reading, title, context, request)
        return Finding(title, context, understand, aliases=aliases, takes_text=True)

    def _reading(self, title: str, context: str, request: ActionRequest, text: str) -> Finding:
        try:
            if request.action == "foe":
                lines = foes.read(self.desk, text, game_of(self.hero) if self.hero else None)
                request = ActionRequest("foe", {"lines": lines})
                understood = dotted(*map(str, lines))
            else:
                request, understood = with_words(self.desk, self.hero, request, text)
        except Refused as refused:
            return _refusal(f"{title}:", str(refused))
        if request.action == "turn_to":
            seen = (s for s in trail(self.index) if str(s.paragraph) == understood)
            context = next((dotted(tr("Visited before"), stop.notes) for stop in seen), context)
        return Finding(title, context, partial(self.send, request), text=understood)

    def _actions(self) -> Iterator[Finding]:
        if not (hero := self.hero):
            return
        game, fighting = game_of(hero), bool(self.desk.scene.opponents(hero))
        usual = [button.request.action for button in game.buttons]
        named = named_requests(hero, self.desk.rules)
        for title, request in sorted(named, key=lambda each: each[1].action not in usual):
            if fighting and request.then and "strike" in actions_of(game):  # A weapon's line.
                request = ActionRequest("strike", {"attack": title})
            action = action_for(hero, request.action)
            if request.action == game.luck_check.action and not request.subject:
                yield self._taking_words(title, hero.name, game.luck_check, tr("luck"))
            elif request.action not in MOVES:
                # Luck is spent only when the line says so.
                key = action.luck_input() if action.category == "roll" else ""
                plain = replace(request, inputs={**request.inputs, key: "0"}) if key else request
                yield self._taking_words(title, hero.name, plain)

    def _dice(self, typed: str) -> Iterator[Finding]:
        try:
            expression = dice.parse(typed)
        except Refused:
            return
        if expression.groups and self.hero:
            title = tr("Roll {dice}", dice=expression)
            yield self._move(title, tr("Dice"), "roll", dice=str(expression))

    def _prompts(self, typed: str) -> Iterator[Finding]:
        for key, title in PROMPTS.items():
            yield self._move(title, tr("Prompt"), "prompt", prompt=key)
        # Of thousands, only those that hold every word are worth ranking, the shortest first.
        tables = [table for file in self.tables.known for table in file.tables]
        for word in _LETTERS.findall(unaccented(typed)) if len(tables) > _MOST_TABLES else ():
            tables = [t for t in tables if word in unaccented(" ".join((t.title, *t.columns)))]
        if len(tables) > _MOST_TABLES:
            tables = sorted(tables, key=lambda table: len(table.title))[:_MOST_TABLES]
        for table in tables:
            context = tr("Table, {die}", die=table.die)
            yield self._move(table.title, context, "table", table=table, library=self.tables)
            for column in map(table.column, table.choices if typed else ()):
                yield self._move(column.title, context, "table", table=column, library=self.tables)

    def _story(self) -> Iterator[Finding]:
        solo, company, context = self.desk.party.solo, story.company(self.desk), tr("Story")
        for key, move in MOVES.items():
            if move.title:
                asks = key in ("oracle", "bones") and self.likelihood in LIKELIHOODS
                request = ActionRequest(key, {"likelihood": self.likelihood} if asks else {})
                yield self._taking_words(move.title, context, request, move.aliases)
        yield self._taking_words(tr("Add foes"), context, ActionRequest("foe"), tr("foe"))
        # Where no fight offers it, "/foes act" would add a foe called Act.
        if self.reads_a_book or not self.desk.scene.fight.standing:
            yield self._move(tr("Foes act"), context, FOES_ACT)
        for clock in solo.clocks:
            tick = ActionRequest("clock", {"name": clock.name, "size": clock.size, "tick": 1})
            title = tr("Tick: {clock}", clock=clock.name)
            yield Finding(title, tr("Clock"), partial(self._ticks, title, tick), takes_text=True)
            title = tr("Stop: {clock}", clock=clock.name)
            yield self._move(title, tr("Clock"), "stop_clock", name=clock.name)
        for text in solo.threads:
            title = tr("Close: {thread}", thread=text)
            yield self._move(title, tr("Thread"), "settle", noted="threads", text=text)
        for text in solo.people:
            title = tr("Gone: {person}", person=text)
            yield self._move(title, tr("Person"), "settle", noted="people", text=text)
        for key, name in FLAVOURS.items():
            if key != solo.flavour:
                yield self._move(tr("Flavour: {name}", name=name), context, "flavour", flavour=key)
        for hero in self.desk.characters:
            here = hero in company if solo.cast else hero == self.hero
            title = (tr("Leave: {name}") if here else tr("Join: {name}")).format(name=hero.name)
            yield self._move(title, tr("Companion"), "leave" if here else "join", hero=hero)

    def _ticks(self, title: str, once: ActionRequest, text: str) -> Finding:
        """A typed number is in place of the one tick, and not on top of it."""
        request = replace(once, inputs={**once.inputs, "tick": 0}) if text else once
        return self._reading(title, tr("Clock"), request, text)

    def _places(self) -> Iterator[Finding]:
        places = [(each.entry.title, "", each) for each in self.index.scenes[:-_MOST_FOUND:-1]]
        if self.hero and self.reads_a_book:
            here = {"paragraph": self.hero.state.paragraph}
            note = ActionRequest("margin", here)
            yield self._taking_words(tr("Note here"), tr("Gamebook"), note, tr("note"))
            yield self._move(tr("Bookmark"), tr("Gamebook"), "bookmark", **here)
            places += ((tr("§ {n}", n=s.paragraph), s.remarks, s.moment) for s in trail(self.index))
        for called, remarks, moment in places:
            title, run = tr("Rewind to {title}", title=called), rewind_to(moment, called)
            yield Finding(title, remarks, partial(self.send, run), "undo", guarded=True)


def _keeps_numbers(finding: Finding, typed: str) -> bool:
    """The 12 of "/turn 12" is not the start of a scene called "Return to 120"."""
    return set(_DIGITS.findall(typed)) <= set(_DIGITS.findall(str(finding)))


def _refusal(title: str, why: str) -> Finding:
    def refuse() -> None:
        raise Refused(f"{title} {why}")

    return Finding(title, why, refuse, "warning")
