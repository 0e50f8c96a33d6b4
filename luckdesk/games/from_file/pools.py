"""A rule's numbers in play: what its pools hold, and how they are paid from and filled."""

import zlib
from functools import partial
from typing import Any

from luckdesk.core.errors import Refused
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Number, Worked
from luckdesk.core.sheet.names import Names
from luckdesk.core.sheet.parts import Meter, Tone
from luckdesk.core.sheet.values import AnyCharacter, Value
from luckdesk.core.words import folded, number, signed, tr
from luckdesk.games.common.phrases import out_of
from luckdesk.games.from_file import sentences, sums
from luckdesk.games.from_file.sense import MOST, START, plain_dice
from luckdesk.games.from_file.vocabulary import MOST_POINTS, ForSome, Gain, Pool, RuleFile

_OLD_SCHOOL = (4, 6, 9, 13, 16, 18)  # Where each modifier from −2 up begins.
_TONES: tuple[Tone, ...] = ("luck", "fate", "divine", "plain")


def with_own(hero: AnyCharacter, key: str, value: int | None) -> AnyCharacter:
    return hero if hero.own.get(key, ...) == value else hero.but(own={**hero.own, key: value})


class Pools:
    """`rule` is settled. A pool of the party's or the GM's is kept among the party's rules."""

    def __init__(self, rule: RuleFile, game: Game[Any]) -> None:
        self.rule, self.game = rule, game
        self.by_key = {pool.key: pool for pool in rule.pool}
        self.shared = {p.key: f"{rule.id}.{p.key}" for p in rule.pool if p.owner != "character"}
        parts = (*rule.spend, *rule.gain)
        named = [name for part in parts for name in (*part.classes, *part.not_classes)]
        self._classes = Names({folded(name): () for name in (*named, *rule.sheet.classes)})

    def lookup(self, hero: AnyCharacter, rules: Rules, name: str) -> int:
        if name in self.game.values:
            return int(self.game.read(hero, name, rules) or 0)
        if name == "level":  # Even where the game shows none.
            return hero.level
        if name.endswith("_mod"):
            return self.modifier(self.lookup(hero, rules, name.removesuffix("_mod")))
        return self.most(self.by_key[name.removesuffix("_max")], hero, rules)

    def modifier(self, score: int) -> int:
        if self.rule.sheet.modifiers == "old_school":
            return sum(score >= start for start in _OLD_SCHOOL) - 3
        return (score - 10) // 2 if self.rule.sheet.modifiers == "d20" else score

    def rolled(
        self, written: int | str, hero: AnyCharacter, play: Play, label: str, **known: int
    ) -> int:
        """Work out a sum, showing it if it rolls dice."""
        node, first = sums.parse(written), len(play.met)
        total = sums.worked(
            node,
            lambda name: known[name] if name in known else self.lookup(hero, play.rules, name),
            lambda dice: play.roll(dice, label),
        )
        if thrown := [got for _, got in play.met[first:]]:
            result = "" if thrown == [total] else tr("which makes {n}", n=number(total))
            play.say(f"{label} {sentences.shown(written)}", die=sum(thrown), result=result)
        return total

    def is_for(self, part: ForSome, hero: AnyCharacter) -> bool:
        calling = {folded(hero.vocation), self._classes.find(hero.vocation)}
        calling |= {folded(hero.race), self._classes.find(hero.race)}
        return (
            part.from_level <= hero.level <= part.to_level
            and calling.isdisjoint(map(folded, part.not_classes))
            and not (part.classes and calling.isdisjoint(map(folded, part.classes)))
        )

    def left(self, pool: Pool, hero: AnyCharacter, rules: Rules) -> int:
        if pool.key not in self.shared:
            return hero.own.get(pool.key) or 0
        held = rules.get(self.shared[pool.key])
        return self._shared_start(pool) if held is None else _within(int(held))

    def most(self, pool: Pool, hero: AnyCharacter, rules: Rules) -> int:
        if (typed := hero.own.get(f"{pool.key}_max")) is not None and pool.owner == "character":
            return typed
        if pool.most == START:
            return self.left(pool, hero, {})
        if pool.most == "":
            return MOST_POINTS
        return _within(sums.worked(sums.parse(pool.most), partial(self.lookup, hero, rules)))

    def spare(self, pool: Pool, hero: AnyCharacter, rules: Rules) -> int:
        return max(0, self.left(pool, hero, rules) - pool.floor)

    def put(self, pool: Pool, hero: AnyCharacter, play: Play, points: int) -> AnyCharacter:
        if pool.key not in self.shared:
            return with_own(hero, pool.key, _within(points))
        if (was := self.left(pool, hero, play.rules)) != (points := _within(points)):
            play.rules = {**play.rules, self.shared[pool.key]: points}
            play.say(pool.name, result=f"{was} → {points}")
        return hero

    def paid(self, pool: Pool, hero: AnyCharacter, play: Play, cost: int) -> AnyCharacter:
        if cost > (spare := self.spare(pool, hero, play.rules)):
            lack = tr("{name} has {n} {pool} to spend, and this needs {cost}.")
            raise Refused(lack.format(name=hero.name, n=spare, pool=pool.name, cost=number(cost)))
        return self.put(pool, hero, play, self.left(pool, hero, play.rules) - cost)

    def raised(
        self, pool: Pool, hero: AnyCharacter, play: Play, by: int, *, may_pass: bool = False
    ) -> AnyCharacter:
        now, most = self.left(pool, hero, play.rules), self.most(pool, hero, play.rules)
        after, note = max(now + by, min(now, pool.floor)), ""
        if by > 0 and after > most and not may_pass and pool.past_most != "kept":
            if pool.past_most == "resets":
                play.say(pool.name, tr("passes its maximum, and starts afresh"))
                return self.put(
                    pool, hero, play, self.rolled(pool.resets_to, hero, play, pool.name)
                )
            after = max(now, most)
            note = tr("({n} lost over the maximum)", n=number(now + by - after))
        if pool.key not in self.shared or note:
            play.say(pool.name, note, result=signed(after - now))
        return self.put(pool, hero, play, after)

    def on(self, occasion: str, hero: AnyCharacter, play: Play, times: int = 1) -> AnyCharacter:
        """With what a day, a rest or the like gives. A shared pool gains once for everyone."""
        for gain in self.rule.gain:
            pool = self.by_key[gain.pool]
            others = (line.label for line in play.lines if line.who != hero.id)
            if gain.on != occasion or (pool.key in self.shared and pool.name in others):
                continue
            for _ in range(times if gain.how == "add" and self.is_for(gain, hero) else 0):
                full = self.left(pool, hero, play.rules) >= self.most(pool, hero, play.rules)
                if full and pool.past_most == "lost" and not str(gain.amount).startswith("-"):
                    break
                hero = self._gained(gain, hero, play)
            if gain.how != "add" and self.is_for(gain, hero):
                hero = self._gained(gain, hero, play)
        return hero

    def after_a_roll(
        self, hero: AnyCharacter, play: Play, kind: str, natural: int, verdict: str
    ) -> AnyCharacter:
        occasion = "success" if verdicts.mood(verdict) == "good" else "failure"
        for place, gain in enumerate(self.rule.gain):
            due = gain.on == occasion or (gain.on == "natural" and gain.natural == natural)
            if not (due and kind in gain.rolls and self.is_for(gain, hero)):
                continue
            if gain.once_a_turn and (fight := play.scene.fight).round:
                turn = zlib.crc32(f"{fight.round}{fight.turn}{[*fight.by_id][:1]}".encode())
                if hero.own.get(f"#gain{place}") == turn:
                    continue
                hero = with_own(hero, f"#gain{place}", turn)
            hero = self._gained(gain, hero, play)
        return hero

    def started(self, hero: AnyCharacter, play: Play) -> AnyCharacter:
        """With each pool that the character lacks at its start."""
        for key, pool in self.by_key.items():
            if key in self.shared:
                continue
            typed = hero.own.get(top := f"{key}_max")
            if hero.own.get(key) is None:
                most = typed if typed is not None else MOST_POINTS
                most = most if pool.most == START else self.most(pool, hero, play.rules)
                given = pool.most == START and typed is not None
                start = (
                    most
                    if given
                    else self.rolled(pool.start, hero, play, pool.name, **{MOST: most})
                )
                hero = with_own(hero, key, _within(min(max(start, pool.floor), most)))
            hero = with_own(
                hero, top, hero.own[key] if pool.most == START and typed is None else typed
            )
        return hero

    def values(self) -> dict[str, Value]:
        values = []
        for key, pool in self.by_key.items():
            own, top = key not in self.shared, f"{key}_max"
            write = partial(_write, key) if own else lambda hero, _points: hero
            values.append(
                Value(key, Number(pool.name, 0, MOST_POINTS), partial(self.left, pool), write)
            )
            if own and pool.most != "":
                field = Worked(tr("Maximum {pool}", pool=pool.name), 0, MOST_POINTS)
                values.append(Value(top, field, partial(self.most, pool), partial(_write, top)))
        return {value.key: value for value in values}

    def meters(self, hero: AnyCharacter, rules: Rules, first_tone: int = 0) -> tuple[Meter, ...]:
        meters = []
        for place, pool in enumerate(self.rule.pool, first_tone):
            left, most = self.left(pool, hero, rules), self.most(pool, hero, rules)
            if place and not (left or most):
                continue
            bounded, own = pool.most != "", pool.key not in self.shared
            meter = Meter(
                key=pool.key,
                label=pool.name,
                shape="ladder" if pool.shape == "bar" and most not in (99, 100) else pool.shape,
                tone="harm" if pool.owner == "gm" else _TONES[min(place, 3)],
                value=left,
                maximum=most if bounded else max(left, 5),
                figure=number(left),
                suffix=out_of(most) if bounded else "",
                caption=sentences.caption(self.rule, pool, partial(self.is_for, hero=hero)),
                maximum_key=f"{pool.key}_max" if bounded and own else "",
                floor=pool.floor,
            )
            meters.append(meter)
        return tuple(meters)

    def _shared_start(self, pool: Pool) -> int:
        most = 0 if pool.most in ("", START) else sums.worked(sums.parse(pool.most), len)
        return _within(sums.worked(sums.parse(pool.start), lambda _most: most))

    def _gained(self, gain: Gain, hero: AnyCharacter, play: Play) -> AnyCharacter:
        pool = self.by_key[gain.pool]
        now = self.left(pool, hero, play.rules)
        if gain.if_beaten_by:
            die = play.roll(plain_dice(gain.if_beaten_by), pool.name)
            play.say(pool.name, tr("needs more than {n}", n=now), die=die)
            if die <= now:
                return hero
        if gain.how == "full":
            return self.put(pool, hero, play, max(now, self.most(pool, hero, play.rules)))
        amount = self.rolled(gain.amount, hero, play, pool.name)
        if gain.how == "set":
            return self.put(pool, hero, play, amount)
        return self.raised(pool, hero, play, amount)


def _write(key: str, hero: AnyCharacter, value: int | None) -> AnyCharacter:
    return with_own(hero, key, value)


def _within(points: int) -> int:
    return max(0, min(points, MOST_POINTS))
