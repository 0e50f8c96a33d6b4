"""A rule's own rolls: its check, and the tests of its pools."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import floor
from typing import Any, ClassVar

from luckdesk.core.conditions import Named, sum_of, swayed
from luckdesk.core.errors import Refused
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.action import Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import number, signed, tr
from luckdesk.games.common.phrases import needs_at_most
from luckdesk.games.common.pools import lowered
from luckdesk.games.from_file.actions import ByRule
from luckdesk.games.from_file.sense import plain_dice, slug
from luckdesk.games.from_file.spends import Spending
from luckdesk.games.from_file.trial import RollState, Trial
from luckdesk.games.from_file.vocabulary import Grade, Natural, PoolTest, Roll, RuleFile


def difficulties(rule: RuleFile) -> dict[str, Any]:
    return {slug(each.name, f"level_{n}"): each for n, each in enumerate(rule.difficulty, 1)}


class _Dice(Trial):
    """Dice, and a `bonus`, against a `target`."""

    def __init__(
        self,
        rule: RuleFile,
        play: Play,
        label: str,
        kind: str,
        target: int,
        bonus: int,
        named: Named,
    ) -> None:
        super().__init__(play)
        self._rule, self._label, self._bonus, self._named = rule, label, bonus, named
        self.kind, self.target, self.dice = kind, target, plain_dice(rule.roll.dice)
        self._side = 1 if rule.roll.goal == "over" else -1
        self._naturals = [
            each
            for each in rule.natural
            if kind in each.rolls and (not each.target_under or target < each.target_under)
        ]
        said: set[str] = {n.result for n in rule.natural if not n.result.startswith("grade")}
        said |= {each.result for each in rule.grade}
        self._ladder = sorted({"success", "failure", *said}, key=verdicts.rank)

    def first(self) -> RollState:
        return self.throw(self._label, lucky=False)

    def throw(self, label: str, *, lucky: bool) -> RollState:
        natural = last = die = self.play.roll(self.dice, label, lucky=lucky)
        way = self._explodes(natural)
        for _ in range(self._rule.roll.explosions if way else 0):
            last = self.play.roll(
                self.dice, tr("{roll}, rolled on", roll=label), lucky=lucky, rare=True
            )
            die += way * last
            if last != self.dice.highest:
                break
        return RollState(natural, die)

    def throws(self) -> Sequence[tuple[RollState, Fraction]]:
        plain, found = super().throws(), []
        for first, chance in plain:
            way, die = self._explodes(first.die), first.die
            for _ in range(self._rule.roll.explosions if way else 0):
                found += [
                    (RollState(first.die, die + way * s.die), chance * p) for s, p in plain[:-1]
                ]
                die, chance = die + way * self.dice.highest, chance * plain[-1][1]
            found.append((RollState(first.die, die), chance))
        return found

    def circumstances(self) -> Hashable:
        rule, bonus = self._rule, self._bonus + sum_of(self._named)
        return rule.roll, rule.grade, rule.natural, self.kind, self.target, bonus

    def total(self, roll_state: RollState) -> int:
        return roll_state.die + self._bonus + sum_of(self._named) + self._side * roll_state.added

    def verdict(self, roll_state: RollState) -> str:
        verdict, steps = self._by_total(self.total(roll_state)), roll_state.steps
        if natural := self._natural(roll_state):
            if natural.result in ("grade_up", "grade_down"):
                steps += 1 if natural.result == "grade_up" else -1
            elif natural.result not in ("success", "failure") or (
                verdicts.mood(natural.result) != verdicts.mood(verdict)
            ):
                verdict = natural.result
        place = self._ladder.index(verdict) - steps
        return self._ladder[max(0, min(place, len(self._ladder) - 1))]

    def worth(self, roll_state: RollState) -> tuple[int, int]:
        return super().worth(roll_state)[0], self._side * roll_state.die

    def show(self, roll_state: RollState, label: str = "") -> None:
        over, play = self._side > 0, self.play
        note = tr("against {n}", n=number(self.target)) if over else needs_at_most(self.target)
        if self._rule.roll.ties_fail:
            note = tr("must beat {n}", n=number(self.target))
        total = play.add(
            label or self._label,
            roll_state.natural,
            roll_state.die - roll_state.natural,
            self._bonus,
            named=self._named,
            luck=self._side * roll_state.added,
            note=note,
        )
        if roll_state.steps:
            play.say(tr("Grades"), result=signed(roll_state.steps))
        elif self.verdict(roll_state) != self._by_total(total):
            play.say(
                tr("Natural {n}", n=roll_state.natural),
                verdicts.word(self.verdict(roll_state)).lower(),
            )

    def _explodes(self, natural: int) -> int:
        how = self._rule.roll.explodes
        if how != "no" and natural == self.dice.highest:
            return 1
        return -1 if how == "both" and natural == self.dice.lowest else 0

    def _natural(self, roll_state: RollState) -> Natural | None:
        fitting = (n for n in self._naturals if n.face <= roll_state.natural <= (n.up_to or n.face))
        return next(fitting, None)

    def _by_total(self, total: int) -> str:
        passed = self._side * (total - self.target) >= self._rule.roll.ties_fail
        reached = [
            grade.result for grade in self._rule.grade if self._reaches(grade, total, passed)
        ]
        return (min if passed else max)([verdicts.verdict(passed), *reached], key=verdicts.rank)

    def _reaches(self, grade: Grade, total: int, passed: bool) -> bool:
        if (verdicts.mood(grade.result) == "good") != passed:
            return False
        if not grade.share:
            return abs(total - self.target) >= grade.margin
        beyond = self._side * (total - floor(self.target * Fraction(grade.share)))
        return beyond >= 0 if passed else beyond <= 0


class Check(ByRule):
    key, title = "check", tr("Check")
    summary = tr("The game's roll, with whatever luck can do to it.")

    bonus: int = 0
    dc: int = 10
    value: int = 0
    difficulty: str = ""
    pushed: bool = False
    roll: str = "ability"

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        rule, label = self.pools.rule, play.subject or self.title
        named: Named = ()
        if self.roll != "ability":
            hero, named = swayed(hero, "attack" if self.roll == "attack" else "save")
        if rule.roll.goal == "over":
            trial = _Dice(rule, play, label, self.roll, self.dc, self.bonus, named)
        else:
            level = difficulties(rule).get(self.difficulty)
            target = floor(play.shifted(self.value, named) * Fraction((level and level.share) or 1))
            trial = _Dice(rule, play, label, self.roll, target, 0, ())
        trial.pushed = self.pushed
        spending = Spending(self.pools, trial, hero)
        spending.run(vars(self))
        verdict, total = trial.verdict(spending.roll_state), trial.total(spending.roll_state)
        return Result(spending.hero, verdict, total=total, target=trial.target)


class PoolCheck(ByRule):
    category = "luck"
    words = {"success": tr("Lucky"), "failure": tr("Unlucky")}
    test: ClassVar[PoolTest]

    saves: bool = False  # Against a hazard, so that conditions count.

    @classmethod
    def is_spent(cls, hero: AnyCharacter, play: Play) -> bool:
        left = cls.pools.left(cls.pools.by_key[cls.test.pool], hero, play.rules)
        return cls.test.costs != "never" and not left

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        test, pools = self.test, self.pools
        pool = pools.by_key[test.pool]
        if self.is_spent(hero, play):
            if self.saves:
                play.say(pool.name, tr("none left"))
                return Result(hero, "failure")
            raise Refused(tr("{name} has no {pool} left.", name=hero.name, pool=pool.name))
        hero, named = swayed(hero, "save") if self.saves else (hero, ())
        target = play.shifted(pools.left(pool, hero, play.rules), named)
        fails = Natural(face=test.fails_from, up_to=999, result="failure", rolls=("luck",))
        roll = Roll(dice=test.dice, goal="under")
        rule = RuleFile(title="", roll=roll, natural=(fails,) if test.fails_from else ())
        spending = Spending(
            pools, trial := _Dice(rule, play, pool.name, "luck", target, 0, ()), hero
        )
        spending.run(vars(self))
        hero, verdict = spending.hero, trial.verdict(spending.roll_state)
        if test.costs in ("always", f"on_{verdict}"):
            left = lowered(pools.left(pool, hero, play.rules), test.cost, pool.floor)
            hero = pools.put(pool, hero, play, left)
        return Result(hero, verdict, total=trial.total(spending.roll_state), target=target)
