"""What a game declares. Its sheet, dialogs, odds, printed page and commands all follow from it."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from luckdesk.core.character import STATUSES, Character, State, Status
from luckdesk.core.errors import Refused
from luckdesk.core.rules import rulebook
from luckdesk.core.rules.action import Action
from luckdesk.core.rules.fighting import Fighting
from luckdesk.core.rules.house_rules import HouseRule, Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Choice, Field, Number, Text
from luckdesk.core.sheet.names import Names, race_names
from luckdesk.core.sheet.parts import Button, Creation, Meter, Tile
from luckdesk.core.sheet.rows import ActionRequest, Rows
from luckdesk.core.sheet.sums import By
from luckdesk.core.sheet.values import Value, stored_values
from luckdesk.core.sheet.working import Working, summed
from luckdesk.core.words import folded, quoted, suggesting, tr


class Game(Generic[State]):
    id: str
    title: str
    short_title: str
    summary: str  # One sentence on what luck is here, for choosing a game.
    credit: str
    state: type[State]
    actions: tuple[type[Action[Any]], ...]
    fighting: Fighting[Any]
    house_rules: ClassVar[tuple[HouseRule[Any], ...]] = ()
    creation: Creation = Creation()

    derived: ClassVar[tuple[Value, ...]] = ()  # Values that are not simply fields of `state`.
    # How to work out each stored value that is blank unless it has been typed over.
    worked: ClassVar[Mapping[str, Callable[[Character[Any]], Working[Any]]]] = {
        "ac": lambda hero: summed([(tr("Unarmoured"), 10)], hero.ac, known=False)
    }
    omits: frozenset[str] = frozenset()  # Common values that this game lacks.
    restates: Mapping[str, Field] = {}  # Common values with other words or limits.
    coins: Mapping[str, int] = {}  # Those that it has, with their worth in copper.
    pools: ClassVar[Mapping[str, str]] = {"hp": "hp_max"}  # At creation either fills the other.

    # Where values go. One that is not named here, and has no tile, meter or list, is a detail.
    stats: tuple[str, ...] = ("ac", "xp")  # Beside hit points, atop the sheet.
    purse: tuple[str, ...] = ("money",)  # Beside the gear.
    encounter: ClassVar[tuple[str, ...]] = ()  # The present foe's, name first; boxes on paper.
    unprinted: ClassVar[frozenset[str]] = frozenset()  # Details that paper shows in other ways.
    pencilled: tuple[str, ...] = ("luck", "hp", "xp")  # What a catch-up asks for.
    specimen: Mapping[str, object] = {}  # Values that size a blank sheet's meters.

    buttons: tuple[Button, ...] = ()  # The first is the main one.
    family: ClassVar[Mapping[str, str]] = {}  # Actions that share one dialog, with short labels.
    luck_check: ActionRequest = ActionRequest("luck_check")
    # The everyday rolls that a simulation picks among. Its first number makes each one easier.
    usual_rolls: ClassVar[tuple[ActionRequest, ...]] = tuple(
        ActionRequest("check", {"dc": 15, "roll": kind}) for kind in ("ability", "attack", "save")
    )
    free_oracle: ClassVar[str] = ""  # An action that puts a question to Luck at no cost.

    rule: str = ""  # The text of the rule file that it is, or that adds to it.
    shared_pools: Mapping[str, str] = {}  # Values that the party holds: their keys in its rules.

    @property
    def spends_afterwards(self) -> bool:
        """Whether its actions may set `Play.offers`. Finding those means playing a roll again."""
        return bool(self.rule)

    @property
    def foe_rule(self) -> str:
        """The `rule` that its foes carry."""
        return ""

    def page(self) -> rulebook.Page:
        return rulebook.page(self.id)

    def started(self, hero: Character[State], play: Play) -> Character[State]:
        """With the start of each value that `rule` gives, and that the character lacks."""
        return hero

    @cached_property
    def parent(self) -> "Game[Any]":
        """For the game as foes play it, the game as characters do."""
        return self

    def status(self, hero: Character[State], rules: Rules) -> Status:
        return "ok" if hero.hp > 0 else "dead"

    def way_out(self, hero: Character[State], rules: Rules) -> ActionRequest | None:
        """What a fallen character can still do about it."""
        return None

    def has_luck(self, hero: Character[State], rules: Rules) -> bool:
        """Those who have none show no meters."""
        return True

    def tags(self, hero: Character[State], rules: Rules) -> tuple[str, ...]:
        """Words to show beside the status, such as "Wounded"."""
        return ()

    def taken_for(self, hero: Character[State]) -> str:
        """What the race and class were recognised as, unless that is just what was written."""
        return ""

    def list_note(self, hero: Character[State], key: str) -> str:
        """What stands beside a list's heading."""
        return self.lists[key].hint

    def tiles(self, hero: Character[State], rules: Rules) -> tuple[Tile, ...]:
        return ()

    def meters(self, hero: Character[State], rules: Rules) -> tuple[Meter, ...]:
        """The first is the one that stands for the character's luck."""
        raise NotImplementedError

    def check_caption(self, hero: Character[State], rules: Rules) -> str:
        """What the next `luck_check` needs, in a few words."""
        raise NotImplementedError

    def brief(self, hero: Character[State] | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        """The luck rules as a few headed paragraphs for paper; None is a blank sheet."""
        raise NotImplementedError

    def least_xp(self, level: int) -> int | None:
        """The XP that a level needs, where the game has one table."""
        return None

    def settle(self, hero: Character[State]) -> Character[State]:
        """Bring values that hang together back in line, after any has changed."""
        return hero

    def complete(self, given: dict[str, Any], play: Play) -> None:
        """Add to a new character's `given` values those that the game rolls."""

    def finish(self, hero: Character[State], given: Mapping[str, Any]) -> Character[State]:
        """Fill what follows from a new character's values, and refuse what none starts with."""
        return hero

    def finished_scores(self, race: str, scores: Mapping[str, int]) -> dict[str, int]:
        """Freshly made scores, after that race's adjustments and limits."""
        changes = self.creation.races.get(self.races.find(race), {})
        return {key: score + changes.get(key, 0) for key, score in scores.items()}

    def outfitted(self, typed: Mapping[str, object]) -> Mapping[str, object]:
        """A brand-new character's values, with what every one of their class starts with."""
        return typed

    def kit_for(self, vocation: str) -> str:
        """The name in `resources/ready` of the kit for a class, as somebody wrote it."""
        return vocation

    def ready_to_play(self, typed: Mapping[str, object], kit: dict[str, Any]) -> dict[str, Any]:
        """The values of a kit from `resources/ready`, fitted to those that were typed."""
        return {key: value for key, value in kit.items() if key in self.values}

    def readied(self, hero: Character[State], typed: Mapping[str, object]) -> Character[State]:
        """A character just made from a kit, with what their level leaves to spend spent."""
        return hero

    def warnings(self, hero: Character[State]) -> tuple[str, ...]:
        """What is unusual about a character, but allowed."""
        return ()

    @cached_property
    def values(self) -> dict[str, Value]:
        values = dict(self.stored)
        for key, work in self.worked.items():
            if key in values:
                values[key] = replace(values[key], read=_total_of(work))
        values["status"] = Value("status", Choice(tr("Status"), STATUSES), self.status)
        if self.least_xp(1) is not None:
            values["xp_next"] = Value(
                "xp_next",
                Number(tr("XP for next level"), blank=True),
                lambda hero, _rules: self.least_xp(hero.level + 1),
            )
        return values | {value.key: value for value in self.derived}

    @cached_property
    def lists(self) -> dict[str, Rows]:
        return {key: v.field for key, v in self.values.items() if isinstance(v.field, Rows)}

    @cached_property
    def races(self) -> Names:
        return race_names(self.creation.races)

    @cached_property
    def stored(self) -> dict[str, Value]:
        """The values that a file holds, as it holds them."""
        fields = dict(self.restates)
        common = [value for value in stored_values(Character) if value.key not in self.omits]
        offers = {"race": tuple(self.creation.races), "class": self.creation.classes}
        for value in common:
            if value.key in offers and isinstance(value.field, Text):
                fields[value.key] = offering = copy(value.field)
                offering.offers = offers[value.key]
        restated = [Value(v.key, fields.get(v.key, v.field), v.read, v.write) for v in common]
        every = sorted((*restated, *stored_values(self.state)), key=lambda v: v.key == "conditions")
        return {value.key: value for value in every}

    def read(self, hero: Character[State], key: str, rules: Rules) -> Any:
        return self.values[key].read(hero, rules)

    def working(self, hero: Character[State], key: str) -> Working[Any] | None:
        return self.worked[key](hero) if key in self.worked else None

    def to_show(self, hero: Character[State], key: str, figure: Any) -> Any:
        """What to type for a value to come to `figure`, once adjustments are added to it."""
        if key not in self.worked or not isinstance(figure, int):
            return figure
        return 2 * figure - self.read(self.edited(hero, {key: figure}), key, {})

    def shown(self, hero: Character[State], key: str, rules: Rules) -> str:
        return self.values[key].field.show(self.read(hero, key, rules))

    def requests(self, hero: Character[State], rules: Rules) -> list[ActionRequest]:
        """What the sheet's lines and tiles roll by name, and what those lead on to."""
        found = [row.request(hero) for key in self.lists for row in self.read(hero, key, rules)]
        found += [tile.request for tile in self.tiles(hero, rules)]
        found += [request.then for request in found if request]
        return [request for request in found if request and request.subject]

    def level_due(self, hero: Character[State], rules: Rules) -> bool:
        goal = self.read(hero, "xp_next", rules) if "xp_next" in self.values else None
        return bool(goal and hero.xp >= goal)

    def byline(self, hero: Character[State]) -> str:
        """Who they are in a few words, such as "Human fighter 4"."""
        calling = hero.vocation
        if hero.race and folded(calling) in map(folded, self.creation.classes):
            calling = calling.lower()
        who = f"{hero.race} {calling}".strip()
        if "level" in self.omits:
            return who[:1].upper() + who[1:]
        if not who:
            return tr("Level {n}", n=hero.level)
        return f"{who[0].upper()}{who[1:]} {hero.level}"

    def parse(self, typed: Mapping[str, object]) -> dict[str, Any]:
        """Read typed values, refusing any that this game lacks or derives."""
        parsed = {}
        for key, text in typed.items():
            value = self.values.get(key)
            if value is None:
                lack = tr(
                    "{game} has no value called {key}.", game=self.short_title, key=quoted(key)
                )
                labels = {known.key: known.field.label for known in self.values.values()}
                raise Refused(suggesting(lack, key, labels))
            if value.write is None:
                label = value.field.label
                raise Refused(
                    tr("{label} follows from other values and cannot be set.", label=label)
                )
            parsed[key] = value.field.parse(text)
        return parsed

    def edited(self, hero: Character[State], typed: Mapping[str, object]) -> Character[State]:
        """The character with some values typed over, or changed `By` an amount."""
        parsed = self.parse({key: self._meant(hero, key, text) for key, text in typed.items()})
        # In declared order, so that a pool is written after whatever sets its maximum.
        for key, value in self.values.items():
            if key in parsed and value.write:
                hero = value.write(hero, parsed[key])
        return self.settle(hero)

    def _meant(self, hero: Character[State], key: str, typed: object) -> object:
        value = self.values.get(key)
        if isinstance(typed, By) and value and value.write and isinstance(value.field, Number):
            return self.to_show(hero, key, value.field.moved(value.read(hero, {}), typed))
        return typed

    def nudged(self, hero: Character[State], key: str, by: int, rules: Rules) -> dict[str, object]:
        """What to type for a number, or a choice among steps, to move `by` places."""
        field, now = self.values[key].field, self.read(hero, key, rules)
        if not isinstance(field, Choice):
            return {key: now + by}
        steps = list(field.options)
        return {key: steps[max(0, min(steps.index(now) + by, len(steps) - 1))]}

    def blank(self, identity: str = "", name: str = "") -> Character[State]:
        return Character(id=identity, name=name, game=self.id, state=self.state(), rule=self.rule)

    def create(self, identity: str, typed: Mapping[str, object], play: Play) -> Character[State]:
        """A new character from typed values, `name` among them."""
        given = self.parse({"name": "", **typed})
        self.complete(given, play)
        for pool, maximum in self.pools.items():
            if maximum in given:
                given.setdefault(pool, given[maximum])
            elif pool in given and given[pool] >= _lowest(self.values[maximum].field):
                given[maximum] = given[pool]
        if (least := self.least_xp(given.get("level", 1))) is not None:
            given.setdefault("xp", least)
        return self.finish(self.edited(self.blank(identity), given), given)

    def checked(self, hero: Character[State]) -> Character[State]:
        """The character with every stored value tidied, refused if one is out of its range."""
        for value in self.stored.values():
            stored = value.read(hero, {})
            if (tidy := value.field.parse(stored)) != stored and value.write:
                hero = value.write(hero, tidy)
        return self.settle(hero)

    def plain_values(self, hero: Character[State], rules: Rules) -> dict[str, Any]:
        """Every value as JSON holds it."""
        plain = {key: v.field.plain(v.read(hero, rules)) for key, v in self.values.items()}
        lines = {key: [r.cells(hero) for r in self.read(hero, key, rules)] for key in self.lists}
        return plain | lines


def _total_of(work: Callable[[Character[Any]], Working[Any]]) -> Callable[..., Any]:
    return lambda hero, _rules: work(hero).total


def _lowest(field: Field) -> int:
    return field.low if isinstance(field, Number) else 0


def house_rules_of(games: Iterable[Game[Any]]) -> dict[str, HouseRule[Any]]:
    return {rule.key: rule for game in games for rule in game.house_rules}
