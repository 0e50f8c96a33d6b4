"""How a character stands: all that their row on the party screen says."""

from msgspec import Struct

from luckdesk.core.character import STATUSES
from luckdesk.core.errors import Refused
from luckdesk.core.odds import odds_of
from luckdesk.core.sheet import Meter
from luckdesk.core.values import Hero
from luckdesk.core.words import number, percent, tr
from luckdesk.desk import Desk
from luckdesk.games import game_of
from luckdesk.ui.kit.meters import just_spent, reading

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
    chance: str  # Of the next check; empty if it is `barred`.
    caption: str
    barred: str

    @classmethod
    def of(cls, desk: Desk, hero: Hero) -> "Standing":
        game, rules = game_of(hero), desk.rules
        # A view may still ask about somebody who has just left.
        latest = next(iter(desk.journal(hero.id).latest(1)), None) if desk.has(hero.id) else None
        gauges = tuple(
            Gauge(meter, just_spent(meter, latest), game.values[meter.key].write is not None)
            for meter in game.meters(hero, rules)
        )
        try:
            attempt = desk.attempt([(hero, game.luck_check)])
            attempt.check()
            check = percent(odds_of(attempt).success), game.check_caption(hero, rules), ""
        except Refused as refused:
            check = "", tr("no check"), str(refused)
        byline = " · ".join(filter(None, (game.short_title, game.byline(hero.but(race="")))))
        health = game.values[HIT_POINTS].field.label
        return cls(
            hero,
            byline,
            game.status(hero, rules),
            health,
            gauges,
            game.level_due(hero, rules),
            *check,
        )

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
        check = tr("next check {chance}, {needs}", chance=self.chance, needs=self.caption)
        return ", ".join(
            (
                self.hero.name,
                *(word for word, _tone in self.tags),
                self.byline,
                in_words(self.hero, self.health, [gauge.meter for gauge in self.gauges]),
                self.barred or check,
            )
        )


def in_words(hero: Hero, health: str, meters: list[Meter]) -> str:
    """Hit points and meters, for a screen reader."""
    hp = tr("{value} of {maximum}", value=number(hero.hp), maximum=number(hero.hp_max))
    return ", ".join((f"{health} {hp}", *(f"{meter.label} {reading(meter)}" for meter in meters)))
