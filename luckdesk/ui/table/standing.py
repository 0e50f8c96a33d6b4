"""How a character stands: all that their row on the party screen says."""

from msgspec import Struct

from luckdesk.core.character import STATUSES
from luckdesk.core.errors import Refused
from luckdesk.core.odds import odds_of
from luckdesk.core.rows import Launch
from luckdesk.core.sheet import Meter
from luckdesk.core.values import Hero
from luckdesk.core.words import dotted, number, percent, tr
from luckdesk.desk import Desk
from luckdesk.games import game_of
from luckdesk.ui.kit.meters import just_spent

HIT_POINTS = "hp"


class Gauge(Struct, frozen=True):
    meter: Meter
    spent: int
    adjustable: bool


class Standing(Struct, frozen=True):
    hero: Hero
    byline: str
    status: str
    health: str  # The game's word for hit points.
    gauges: tuple[Gauge, ...]
    level_due: bool

    @classmethod
    def of(cls, desk: Desk, hero: Hero) -> "Standing":
        game, rules = game_of(hero), desk.rules
        latest = desk.journal(hero.id).last
        gauges = tuple(
            Gauge(meter, just_spent(meter, latest), game.values[meter.key].write is not None)
            for meter in game.meters(hero, rules)
        )
        byline = dotted(game.short_title, game.byline(hero.but(race="")))
        health = game.values[HIT_POINTS].field.label
        status = game.status(hero, rules)
        return cls(hero, byline, status, health, gauges, game.level_due(hero, rules))

    @property
    def tags(self) -> list[tuple[str, str]]:
        """Each is a word and its tone."""
        tags = [(STATUSES[self.status], "harm")] if self.status != "ok" else []
        if not self.hero.present:
            tags.append((tr("Absent"), "muted"))
        return tags or ([(tr("Level due"), "luck")] if self.level_due else [])

    @property
    def pools(self) -> dict[str, str]:
        """What − and + can move, by key and label, from left to right."""
        meters = {gauge.meter.key: gauge.meter.label for gauge in self.gauges if gauge.adjustable}
        return {HIT_POINTS: self.health, **meters}

    def __str__(self) -> str:
        values = in_words(self.hero, self.health, [gauge.meter for gauge in self.gauges])
        return ", ".join((self.hero.name, *(word for word, _ in self.tags), self.byline, values))


def next_launch(desk: Desk, hero: Hero) -> Launch:
    """Their Luck check or, at death's door, the way out."""
    game = game_of(hero)
    at_the_door = game.status(hero, desk.rules) in ("dying", "dead")
    return (at_the_door and game.way_out(hero, desk.rules)) or game.luck_check


class NextCheck(Struct, frozen=True):
    chance: str  # Empty if it is `barred`, or cannot fail.
    caption: str
    barred: str = ""

    @classmethod
    def of(cls, desk: Desk, hero: Hero) -> "NextCheck":
        game = game_of(hero)
        try:
            launch = next_launch(desk, hero)
            attempt = desk.attempt([(hero, launch)])
            attempt.check()
            odds = odds_of(attempt)
            if launch == game.luck_check:
                return cls(percent(odds.success), game.check_caption(hero, desk.rules))
            return cls(
                percent(odds.success) if odds.verdicts else "", attempt.turns[0].action.title
            )
        except Refused as refused:
            return cls("", tr("no check"), str(refused))

    def __str__(self) -> str:
        if not self.chance:
            return self.barred or self.caption
        return tr("Next check {chance}, {needs}", chance=self.chance, needs=self.caption)


def in_words(hero: Hero, health: str, meters: list[Meter]) -> str:
    """Hit points and meters, for a screen reader."""
    hp = tr("{value} of {maximum}", value=number(hero.hp), maximum=number(hero.hp_max))
    return ", ".join((f"{health} {hp}", *(f"{meter.label} {meter.reading}" for meter in meters)))
