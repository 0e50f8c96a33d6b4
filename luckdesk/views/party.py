"""A character in a row: for the party screen, the sidebar, the players, the GM's page, `list`."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.character import STATUSES
from luckdesk.core.errors import Refused
from luckdesk.core.journal.entries import Entry
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.odds import odds_of
from luckdesk.core.sheet.parts import Meter
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import dotted, number, percent, tr
from luckdesk.desk import reading
from luckdesk.desk.actions import attempt_of
from luckdesk.desk.catalogue import action_for, actions_of
from luckdesk.desk.view import PartyView
from luckdesk.games import game_of


class Tag(Struct, frozen=True):
    text: str
    tone: str = "muted"


class NextCheck(Struct, frozen=True):
    request: ActionRequest
    chance: str  # Empty if it is `barred`, or cannot fail.
    caption: str
    barred: str = ""

    def __str__(self) -> str:
        if not self.chance:
            return self.barred or self.caption
        return tr("Next check {chance}, {needs}", chance=self.chance, needs=self.caption)


class PartyRow(Struct, frozen=True, dict=True):
    """Cheap to make and to compare: each part is worked out when it is first looked at."""

    hero: AnyCharacter
    rules: Rules
    latest: Entry | None = None  # Their last entry, to mark what it spent.

    @property
    def byline(self) -> str:
        game = game_of(self.hero)
        return dotted(game.short_title, game.byline(self.hero.but(race="")))

    @cached_property
    def status(self) -> str:
        return game_of(self.hero).status(self.hero, self.rules)

    @property
    def fallen(self) -> str:
        """Their status in a word, unless they are well."""
        return "" if self.status == "ok" else STATUSES[self.status]

    @cached_property
    def status_tags(self) -> list[Tag]:
        """Whatever keeps them out of play."""
        tags = [Tag(self.fallen, "harm"), Tag("" if self.hero.present else tr("Absent"))]
        return [tag for tag in tags if tag.text]

    @cached_property
    def tags(self) -> list[Tag]:
        due = game_of(self.hero).level_due(self.hero, self.rules)
        return self.status_tags or ([Tag(tr("Level due"), "luck")] if due else [])

    @cached_property
    def meters(self) -> tuple[Meter, ...]:
        """The first stands for their luck. A mule has none."""
        game = game_of(self.hero)
        return game.meters(self.hero, self.rules) if game.has_luck(self.hero, self.rules) else ()

    @cached_property
    def pools(self) -> dict[str, str]:
        """What − and + can move, by key and label: hit points, then meters."""
        values = game_of(self.hero).values
        meters = {meter.key: meter.label for meter in self.meters if values[meter.key].write}
        return {"hp": values["hp"].field.label, **meters}

    @property
    def health(self) -> str:
        """Hit points in words, under the game's own name for them."""
        hp, most = number(self.hero.hp), number(self.hero.hp_max)
        return f"{self.pools['hp']} {tr('{value} of {maximum}', value=hp, maximum=most)}"

    @property
    def luck(self) -> str:
        return "".join(f"{meter.label} {meter.reading}" for meter in self.meters[:1])

    @cached_property
    def next_check(self) -> NextCheck:
        """Their Luck check or, at death's door, the way out."""
        hero, rules, game = self.hero, self.rules, game_of(self.hero)
        way_out = game.way_out(hero, rules) if self.status in ("dying", "dead") else None
        request = way_out or game.luck_check
        try:
            attempt = attempt_of([(hero, request)], rules)
            attempt.check()
            odds = odds_of(attempt)
        except Refused as refused:
            return NextCheck(request, "", tr("no check"), str(refused))
        title = attempt.participants[0].action.title
        caption = title if way_out else game.check_caption(hero, rules)
        return NextCheck(request, percent(odds.success) if odds.verdicts else "", caption)

    def just_spent(self, meter: Meter) -> int:
        """How many pips their latest entry took from a meter."""
        for change in self.latest.changes if self.latest else ():
            if change.key == meter.key and isinstance(change.before, int):
                return max(change.before - meter.value, 0) if change.after == meter.value else 0
        return 0

    def cells(self) -> tuple[str, ...]:
        """A line of a table in plain text."""
        hero = self.hero
        health = f"{self.pools['hp']} {hero.hp}/{hero.hp_max}"
        state = ", ".join(tag.text for tag in self.status_tags) or STATUSES["ok"]
        return hero.name, hero.game, health, self.luck, state

    def __str__(self) -> str:
        meters = (f"{meter.label} {meter.reading}" for meter in self.meters)
        tags = (tag.text for tag in self.tags)
        return ", ".join((self.hero.name, *tags, self.byline, self.health, *meters))


def party_rows(view: PartyView) -> list[PartyRow]:
    return [PartyRow(hero, view.rules, view.last_entry(hero.id)) for hero in view.characters]


def named_requests(hero: AnyCharacter, rules: Rules) -> Iterator[tuple[str, ActionRequest]]:
    """Each action, then each score and line of the sheet: without luck, as a click rolls it."""
    game = game_of(hero)
    for key, action in actions_of(game).items():
        yield action.title, ActionRequest(key)
    tiles = [tile.request for tile in game.tiles(hero, rules) if tile.request]
    lines = [(row.name, row.request(hero)) for k in game.lists for row in game.read(hero, k, rules)]
    for name, request in [*((tile.subject, tile) for tile in tiles), *lines]:
        if name and request:
            key = action_for(hero, request.action).luck_input()
            yield name, replace(request, inputs={**request.inputs, key: "0"}) if key else request


def at_the_table(view: PartyView) -> list[AnyCharacter]:
    """Who gets a sheet when all do: those present who are alive, as far as the players know."""
    known = reading.for_players(view).characters
    return [h for h in known if h.present and game_of(h).status(h, view.rules) != "dead"]
