"""A character's sheet as its game declares it: for the window, paper and `luckdesk show`."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.character import STATUSES
from luckdesk.core.errors import Refused
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.fields import Field, Number
from luckdesk.core.sheet.parts import Meter, Tile
from luckdesk.core.sheet.rows import ActionRequest, Row, Rows
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.sheet.working import Working
from luckdesk.core.words import tr

GEAR, DETAILS, NOTES = tr("Gear"), tr("Details"), tr("Notes")
_ON_EVERY_SHEET = ("name", "hp", "hp_max", "status", "notes", "picture")


class Figure(Struct, frozen=True):
    """One value, as it is written. Without a `key` it stands for none."""

    key: str = ""
    label: str = ""
    text: str = ""
    writable: bool = False
    working: str = ""  # How the rules come to it, one part a line.
    by_table: str = ""  # What the table gives, if this has been typed over it.


class Line(Struct, frozen=True):
    name: str
    detail: str = ""
    figure: str = ""
    remark: str = ""
    rule: str = ""
    request: ActionRequest | None = None
    pips: tuple[int, int] | None = None  # What is left and of how many; `request` spends one.
    working: str = ""
    typed_over: tuple[str, ...] = ()  # The columns that hold something else than the table's.

    @property
    def about(self) -> str:
        """All but the name and figure, for a tooltip or a screen reader."""
        return "\n".join(filter(None, (self.detail, self.remark, self.rule, self.working)))


class Listing(Struct, frozen=True):
    """A list or, with `prose`, the notes. `usual` and `settled` are as in `Rows`."""

    title: str
    hint: str = ""
    lines: tuple[Line, ...] = ()
    prose: str = ""
    usual: int = 4
    settled: bool = False
    room: int = 0  # The empty lines that paper must leave under it.


class SheetNotice(Struct, frozen=True):
    """A fall, a level that is due or a warning, with what can be done about it."""

    tag: str
    text: str
    tone: str
    request: ActionRequest | None = None


class SheetView(Struct, frozen=True, dict=True):
    """Cheap to make: each part is worked out when it is first looked at."""

    game: Game[Any]
    hero: AnyCharacter
    rules: Rules

    def read(self, key: str) -> Any:
        return self.game.read(self.hero, key, self.rules)

    def figure(self, key: str) -> Figure:
        if (value := self.game.values.get(key)) is None:
            return Figure()
        field, working = value.field, self.game.working(self.hero, key)
        figure = Figure(key, field.label, field.show(self.read(key)), bool(value.write))
        if working is None:
            return figure
        by_table = field.show(working.by_table) or "–" if working.typed else ""
        return replace(figure, working=working_text(working, field), by_table=by_table)

    def foreseen(self, key: str, text: str, now: Any) -> str:
        """What typing `text` over `now` is about to do, unless that goes without saying."""
        if not isinstance(field := self.game.values[key].field, Number):
            return ""
        if key in self.game.worked:
            with suppress(Refused):
                typed = field.applied(text, now)
                total = self.game.shown(self.game.edited(self.hero, {key: typed}), key, self.rules)
                if typed is None and total:
                    return tr("The table gives {n}", n=total)
                if total != field.show(typed):
                    return tr("{n} with adjustments", n=total)
        return field.foreseen(text, now)

    @cached_property
    def has_luck(self) -> bool:
        return self.game.has_luck(self.hero, self.rules)

    def figures(self, *keys: str) -> list[Figure]:
        """Those of `keys` that the game has."""
        return [self.figure(key) for key in keys if key in self.game.values]

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        tiles = self.game.tiles(self.hero, self.rules)
        return tuple(tile for tile in tiles if self.has_luck or not tile.lucky)

    @cached_property
    def meters(self) -> tuple[Meter, ...]:
        return self.game.meters(self.hero, self.rules) if self.has_luck else ()

    @property
    def tags(self) -> tuple[str, ...]:
        absent = () if self.hero.present else (tr("Absent"),)
        return (*self.game.tags(self.hero, self.rules), *absent)

    @property
    def level_due(self) -> bool:
        return self.game.level_due(self.hero, self.rules)

    @property
    def next_level(self) -> str:
        """The XP that it needs, if that is known."""
        goal = self.figure("xp_next")
        return goal.text if goal.key and self.read(goal.key) else ""

    @property
    def fallen(self) -> str:
        """Their status in a word, unless they are well."""
        status = self.read("status")
        return "" if status == "ok" else STATUSES[status]

    @property
    def notices(self) -> list[SheetNotice]:
        game, hero, found = self.game, self.hero, []
        if self.fallen:
            dead = self.read("status") == "dead"
            text = tr("{name} has died.") if dead else tr("{name} is down.")
            if way_out := game.way_out(hero, self.rules):
                text = tr("{name} is down, but has a way out.")
            found.append(SheetNotice(self.fallen, text.format(name=hero.name), "harm", way_out))
        elif self.level_due:
            text = tr("{name} has the XP for a new level.", name=hero.name)
            found.append(SheetNotice(tr("Level due"), text, "luck", ActionRequest("level_up")))
        if warnings := " ".join(game.warnings(hero)):
            found.append(SheetNotice(tr("Check"), warnings, "fate"))
        return found

    def listing(self, key: str) -> Listing:
        rows = self.game.lists[key]
        lines = tuple(self._line(row, rows) for row in self.read(key))
        return Listing(
            rows.label,
            self.game.list_note(self.hero, key),
            lines,
            usual=rows.usual,
            settled=rows.settled,
        )

    @property
    def details(self) -> list[str]:
        """The keys of the values that the game gives no other place."""
        game = self.game
        placed = {*_ON_EVERY_SHEET, *game.stats, *game.purse, *game.lists}
        placed |= {tile.key for tile in game.tiles(self.hero, self.rules)}
        for meter in game.meters(self.hero, self.rules):
            placed |= {meter.key, meter.maximum_key}
        if not self.figure("xp_next").writable:  # It stands under the XP.
            placed.add("xp_next")
        return [key for key in game.values if key not in placed]

    @property
    def tabs(self) -> list[str]:
        listed = (rows.tab for rows in self.game.lists.values())
        return list(dict.fromkeys([*listed, *[GEAR] * bool(self.game.purse), DETAILS, NOTES]))

    def lists_on(self, tab: str) -> list[str]:
        return [key for key, rows in self.game.lists.items() if rows.tab == tab]

    def values_on(self, tab: str) -> list[str]:
        return {GEAR: list(self.game.purse), DETAILS: self.details, NOTES: ["notes"]}.get(tab, [])

    def as_text(self) -> dict[str, str]:
        """Every value that is not empty, by its key, with a list on one line."""
        texts = {key: self.figure(key).text for key in self.game.values}
        for key in self.game.lists:
            lines = self.listing(key).lines
            texts[key] = "; ".join(f"{line.name} {line.figure}".strip() for line in lines)
        return {key: text for key, text in texts.items() if text}

    def _line(self, row: Row, rows: Rows) -> Line:
        hero, columns = self.hero, rows.columns
        workings = {key: each for key, each in row.workings(hero).items() if each.parts}
        worked = (
            f"{columns[key].label}: {columns[key].show(each.total)} ({each.text})"
            for key, each in workings.items()
        )
        return Line(
            row.name,
            row.detail(hero),
            row.figure(hero),
            row.remark(),
            row.rule(),
            row.request(hero),
            row.pips(hero),
            "\n".join(worked),
            tuple(key for key, each in workings.items() if each.typed),
        )


def working_text(working: Working[Any], field: Field) -> str:
    lines = [f"{name}: {share}" for name, share in working.parts]
    if working.typed:
        lines.append(tr("The table gives {n}", n=field.show(working.by_table) or "–"))
    return "\n".join(lines)
