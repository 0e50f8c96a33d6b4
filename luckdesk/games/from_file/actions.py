"""The actions that fill a rule's pools and escape death, for its own game or a coded one."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar

from luckdesk.core.dice import Dice
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet import fields
from luckdesk.core.sheet.fields import Choice, Field, Number
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.games.common.counters import refilled_by
from luckdesk.games.from_file import sentences, sums
from luckdesk.games.from_file.pools import Pools, with_own
from luckdesk.games.from_file.spends import input_key
from luckdesk.games.from_file.vocabulary import CHECKS, MOST_POINTS

Kind = type[Action[Any]]
Inputs = Mapping[str, tuple[Field, object]]  # With each one's default, or NEEDED.

NEEDED = object()
SPARED = "#spared"  # In `Character.own`: alive at 0 hit points.
_MOST_DAILY = 400  # Gains and their rolls, in one action.
_TIMES = {
    "rest": ("long_rest", tr("Long rest"), ("rest", "fight")),
    "session_start": ("start_session", tr("Start the session"), ("session",)),
    "session_end": ("end_session", tr("End the session"), ()),
}
_OCCASIONS = {"new_day": "day", "level_up": "level"} | {key: on for on, (key, *_) in _TIMES.items()}


class ByRule(Action[Any]):
    pools: ClassVar[Pools]


def made(pools: Pools, *bases: Kind, inputs: Inputs | None = None, **members: object) -> Kind:
    """An action of one rule, with the inputs that the rule gives it."""
    inputs = inputs or {}
    members["__annotations__"] = {key: Annotated[Any, field] for key, (field, _) in inputs.items()}
    members |= {key: usual for key, (_, usual) in inputs.items() if usual is not NEEDED}
    if pools.shared:
        members["joint"] = True
    return type(bases[-1].__name__, bases, {"pools": pools, **members})


def declared_inputs(pools: Pools, kinds: Iterable[str] = CHECKS) -> Inputs:
    """One for each way to spend before the die on any of those rolls."""
    inputs: dict[str, tuple[Field, object]] = {}
    for spend in pools.rule.spend:
        if spend.when == "before" and not set(spend.rolls).isdisjoint(kinds):
            key, pool = input_key(pools.rule, spend), pools.by_key[spend.pool]
            most = min(spend.cost * spend.times or MOST_POINTS, MOST_POINTS)
            most = max(most, getattr(inputs.get(key, (0,))[0], "high", 0))
            inputs[key] = fields.Spend(spend.name or pool.name, pool.key, most=most), 0
    return inputs


class _Gains(ByRule):
    """Goes before a game's own action for a day, a rest or a level."""

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        days = self.days_passed()
        if days > (most := _most_days(self.pools)):
            raise Refused(tr("By this rule, at most {n} days pass at a time.", n=most))
        result = super().run(hero, play)
        result.hero = self.pools.on("day", result.hero, play, days) if days else result.hero
        if (occasion := _OCCASIONS.get(self.key, "day")) != "day":
            result.hero = self.pools.on(occasion, result.hero, play)
        return result


def _most_days(pools: Pools) -> int:
    daily = [sums.parse(gain.amount) for gain in pools.rule.gain if gain.on == "day"]
    rolls = sum(isinstance(leaf, Dice) for each in daily for leaf in sums.leaves(each))
    return max(7, _MOST_DAILY // max(rolls, len(daily))) if daily else 9_999


class _Time(Action[Any]):
    category = "time"
    refills: ClassVar[tuple[str, ...]]

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        return Result(refilled_by(hero, *self.refills))


class _Award(ByRule):
    category = "award"
    summary = tr("Points that the GM gives.")

    points: int
    pool: str

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        pool = self.pools.by_key[self.pool]
        may_pass = pool.awards == "may_pass"
        return Result(self.pools.raised(pool, hero, play, self.points, may_pass=may_pass))


def _escape_price(pools: Pools, hero: AnyCharacter, rules: Rules) -> int:
    """What the way out would cost this character; 0 if they cannot pay, or there is none."""
    if not (way := pools.rule.way_out):
        return 0
    spare = pools.spare(pools.by_key[way.pool], hero, rules)
    return 0 if spare < way.cost else spare if way.takes_all else way.cost


def _escaped(pools: Pools, hero: AnyCharacter, play: Play) -> AnyCharacter:
    way = pools.rule.way_out
    assert way
    pool = pools.by_key[way.pool]
    hero = pools.paid(pool, hero, play, _escape_price(pools, hero, play.rules) or way.cost)
    play.say(pool.name, tr("death is cheated"))
    hp = min(pools.rolled(way.hit_points, hero, play, tr("Hit points")), hero.hp_max)
    hero = hero.but(hp=max(hero.hp, hp, 1 if pools.rule.adds_to else 0))
    return pools.game.settle(hero if hero.hp else with_own(hero, SPARED, 1))


class _CheatDeath(ByRule):
    title, category = tr("Cheat death"), "luck"
    for_the_dead = True

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        return Result(_escaped(self.pools, hero, play))


class _Deadly(ByRule):
    """Goes before a game's own action that can kill."""

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        pools, result = self.pools, super().run(hero, play)
        if result.total and result.hero.own.get(SPARED):
            result.hero = with_own(result.hero, SPARED, 0)
        was, now = (pools.game.status(each, play.rules) for each in (hero, result.hero))
        if was != now == "dead" and (price := _escape_price(pools, result.hero, play.rules)):
            assert pools.rule.way_out
            pool = sentences.counted(pools.by_key[pools.rule.way_out.pool].name, price)
            text = tr(
                "{name} falls. Spend {n} {pool} to cheat death?", name=hero.name, n=price, pool=pool
            )
            if play.ask(text, default=True, yes=tr("Cheat death"), no=tr("Let them die")):
                result.hero = _escaped(pools, result.hero, play)
        return result


def way_out(pools: Pools, hero: AnyCharacter, rules: Rules) -> ActionRequest | None:
    """The rule's escape, if the character is dead and can pay for it."""
    if pools.game.status(hero, rules) != "dead" or not _escape_price(pools, hero, rules):
        return None
    return ActionRequest(next(a.key for a in pools.game.actions if issubclass(a, _CheatDeath)))


def with_pools(pools: Pools, actions: Iterable[Kind]) -> tuple[Kind, ...]:
    """A game's actions, made to fill the pools, and those that the rule needs besides."""
    rule, found = pools.rule, {action.key: action for action in actions}
    for occasion, (key, title, refills) in _TIMES.items():
        if gains := [gain for gain in rule.gain if gain.on == occasion]:
            summary = " ".join(sentences.of_gain(rule, gain) for gain in gains)
            found.setdefault(
                key, made(pools, _Time, key=key, title=title, summary=summary, refills=refills)
            )
    for key, action in found.items():
        if rule.gain and (key in _OCCASIONS or action.category == "time"):
            found[key] = made(pools, _Gains, action)
        elif rule.way_out and key in ("damage", "damage_taken", "death_save"):
            found[key] = made(pools, _Deadly, action)
    if awarded := {pool.key: pool.name for pool in rule.pool if pool.awards != "none"}:
        first = next(iter(awarded))
        key = f"award_{first}" if rule.adds_to else "award"
        inputs = {"points": (Number(tr("Points"), 0, MOST_POINTS), 1)}
        choice = {"pool": (Choice(tr("Pool"), awarded), first)} if len(awarded) > 1 else {}
        title = tr("Award points") if choice else tr("Award {pool}", pool=awarded[first])
        found[key] = made(
            pools, _Award, inputs={**inputs, **choice}, key=key, title=title, pool=first
        )
    if rule.way_out:
        key = "escape_death" if "cheat_death" in found else "cheat_death"
        found[key] = made(pools, _CheatDeath, key=key, summary=sentences.of_way_out(rule))
    return tuple(found.values())
