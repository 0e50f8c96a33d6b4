"""Pools of the player's own, such as rages and arrows, and when they and features refill."""

from typing import Annotated, Any, Self

from msgspec.structs import force_setattr, replace

from luckdesk.core.character import Character, State
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Choice, Number, Text
from luckdesk.core.sheet.rows import ActionRequest, Row, Rows
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, quoted, suggesting, tr
from luckdesk.games.common.phrases import FEATURES_TAB, left_of
from luckdesk.games.common.rows import REFILL, with_line

_NAME = Text(tr("Name"), needed=True)
_MOST = Number(tr("Most"), 1, 9_999, start=1)


class Counter(Row, frozen=True):
    max: Annotated[int, _MOST] = 1
    left: Annotated[int | None, Number(tr("Left"), 0, 9_999, blank=True)] = None  # None: all.
    refill: Annotated[str, REFILL] = "day"

    def __post_init__(self) -> None:
        # Full once it has been given its size, and from then on a number that play can move.
        if self.left is None and self.max > 1:
            force_setattr(self, "left", self.max)

    def pips(self, hero: AnyCharacter) -> tuple[int, int]:
        left = self.max if self.left is None else self.left
        return left if self.refill == "never" else min(left, self.max), self.max

    def refitted(self) -> Self:
        over = self.refill != "never" and self.left and self.left > self.max
        return replace(self, left=self.max) if over else self

    def cells(self, hero: AnyCharacter) -> dict[str, Any]:
        return Row.cells(self, hero) | {"left": self.pips(hero)[0]}

    def detail(self, hero: AnyCharacter) -> str:
        return "" if self.refill == "never" else REFILL.show(self.refill)

    def figure(self, hero: AnyCharacter) -> str:
        return "{}/{}".format(*self.pips(hero))

    def request(self, hero: AnyCharacter) -> ActionRequest:
        return ActionRequest("use", {"name": self.name})


COUNTERS = Rows(tr("Counters"), Counter, FEATURES_TAB, hint=tr("Left"), usual=2)
# Each list that runs out, and its column of what is left.
_POOLS = {"counters": "left", "features": "uses"}


def refilled_by(hero: Character[State], *times: str) -> Character[State]:
    """With the counters and features full that refill at any of those times."""
    for key, column in _POOLS.items():
        if rows := getattr(hero.state, key, ()):
            full = (_full(row, column, hero) if row.refill in times else row for row in rows)
            hero = hero.having(**{key: tuple(full)})
    return hero


def _pools(hero: AnyCharacter) -> list[tuple[str, Any]]:
    return [(key, row) for key in _POOLS for row in getattr(hero.state, key, ()) if row.pips(hero)]


def _full(row: Row, column: str, hero: AnyCharacter) -> Row:
    left, most = row.pips(hero) or (0, 0)
    return replace(row, **{column: most}) if left < most else row


class AddCounter(Action[State]):
    key, title, category = "counter", tr("Add a counter"), "other"
    summary = tr("A pool of the player's own: rages, arrows, torches.")
    about = "name"

    name: Annotated[str, _NAME]
    max: Annotated[int, _MOST]
    refill: Annotated[str, REFILL] = "day"

    def run(self, hero: Character[Any], play: Play) -> Result[State]:
        rows, new = hero.state.counters, {"max": self.max, "left": self.max, "refill": self.refill}
        if old := next((row for row in rows if folded(row.name) == folded(self.name)), None):
            return Result(hero.having(counters=with_line(rows, old, **new)))
        return Result(hero.having(counters=(*rows, replace(Counter(self.name), **new))))


class Use(Action[State]):
    key, title, category = "use", tr("Use"), "other"
    summary = tr("Spends from a counter, or from a feature's uses.")
    about = "name"

    name: Annotated[str, _NAME]
    amount: Annotated[int, Number(tr("Amount"), 1, 9_999)] = 1

    @classmethod
    def likeliest(cls, hero: AnyCharacter) -> dict[str, object]:
        fullest = sorted((row for _, row in _pools(hero)), key=lambda row: -row.pips(hero)[0])
        return {"name": fullest[0].name} if fullest else {}

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if not (pools := _pools(hero)):
            raise Refused(tr("{name} has no counters.", name=hero.name))
        for key, row in pools:
            if folded(row.name) == folded(self.name):
                left, most = row.pips(hero)
                if left < self.amount:
                    raise Refused(f"{row.name}: {left_of(left, most)}.")
                left -= self.amount
                play.say(row.name, left_of(left, most))
                rows = with_line(getattr(hero.state, key), row, **{_POOLS[key]: left})
                return Result(hero.having(**{key: rows}), left=left)
        lack = tr("{name} has no counter called {typed}.", name=hero.name, typed=quoted(self.name))
        raise Refused(suggesting(lack, self.name, {row.name: row.name for _, row in pools}))


class Refill(Action[State]):
    key, title, category = "refill", tr("Refill counters"), "other"
    summary = tr("Refills the counters and features that return with a session, a rest or a fight.")

    when: Annotated[
        str,
        Choice(tr("Those that refill"), {k: v for k, v in REFILL.options.items() if k != "never"}),
    ] = "session"

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        return Result(refilled_by(hero, self.when))


ACTIONS = (AddCounter, Use, Refill)
