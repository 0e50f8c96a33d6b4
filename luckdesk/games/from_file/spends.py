"""Spending points on a roll: declared before it, asked after it, or taken up later."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace

from luckdesk.core.dice import Dice, Expression
from luckdesk.core.dice.weights import chance_of_at_most
from luckdesk.core.errors import Refused
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.offers import AFRESH, Offer, Spent
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import percent, tr
from luckdesk.games.from_file import sums
from luckdesk.games.from_file.pools import Pools
from luckdesk.games.from_file.sense import slug
from luckdesk.games.from_file.sentences import counted
from luckdesk.games.from_file.trial import RollState, Trial
from luckdesk.games.from_file.vocabulary import RuleFile, Spend

MOST_ADDED = 999
_MOST_GRADES = 5
_MOST_REROLLS = 5


def input_key(rule: RuleFile, spend: Spend) -> str:
    """The input that declares a spend before the die. Variants of one name share it."""
    declared = [other for other in rule.spend if other.when == "before"]
    names = list(dict.fromkeys(other.name or other.pool for other in declared))
    place = names.index(spend.name or spend.pool)
    if place or rule.adds_to:
        return f"spend_{slug(names[place], str(place + 1))}"
    return "points"


class Spending:
    """One character's roll, from the points declared for it to what it gains them."""

    def __init__(self, pools: Pools, trial: Trial, hero: AnyCharacter) -> None:
        self._pools, self._trial, self._play = pools, trial, trial.play
        self.hero, self.roll_state = hero, RollState(0, 0)
        self._used: set[tuple[int, str]] = set()

    def run(self, inputs: Mapping[str, Any]) -> None:
        play, trial = self._play, self._trial
        later = [spent for spent in play.later if spent.key != AFRESH]
        declared = list(self._declare(inputs))
        if (roll_state := trial.first()) is None:
            return
        self.roll_state = roll_state
        for spend, times in declared:
            self._apply(spend, self.hero, times, quietly=True)
        trial.show(self.roll_state)
        while spent := next(self._agreed(), None):
            self._take(spent)
        for spent in later:
            self._take(spent)
        # Kept apart from what the roll then gains, which cannot be spent on it.
        play.offers = partial(self._offers_to, self.hero, play.offers)
        verdict, natural = trial.verdict(self.roll_state), self.roll_state.natural
        self.hero = self._pools.after_a_roll(self.hero, play, trial.kind, natural, verdict)

    def _declare(self, inputs: Mapping[str, Any]) -> Iterator[tuple[Spend, int]]:
        pools = self._pools
        before = [spend for spend in pools.rule.spend if spend.when == "before"]
        for key in dict.fromkeys(input_key(pools.rule, spend) for spend in before):
            if not (points := inputs.get(key)):
                continue
            own = (spend for spend in before if input_key(pools.rule, spend) == key)
            if not (spend := next((each for each in own if self._fits(each, self.hero)), None)):
                raise Refused(tr("{name} cannot spend that on this roll.", name=self.hero.name))
            times = self._times(spend, self.hero, points)
            self.hero = self._pay(spend, self.hero, points)
            yield spend, times

    def _agreed(self) -> Iterator[Spent]:
        for offer in sorted(self._open([self.hero], turning=True), key=lambda offer: offer.points):
            word = verdicts.word(self._trial.verdict(self.roll_state))
            if self._play.ask(
                tr("{verdict}. {offer}?", verdict=word, offer=offer.label),
                default=False,
                yes=tr("Spend {n}", n=offer.points),
                no=tr("Let it stand"),
                spends="luck",
                chance=offer.chance or Fraction(1),
                deferrable=True,
            ):
                yield Spent(offer.key, "", offer.points)

    def _offers_to(self, hero: AnyCharacter, coded: Callable[[], list[Offer]]) -> list[Offer]:
        allies = [
            other
            for other in self._play.scene.characters.values()
            if other.id != hero.id and other.rule == hero.rule and other.present and other.hp > 0
        ]
        offers = [*coded(), *self._open([hero, *allies], turning=False)]
        return sorted(offers, key=lambda o: (not o.turns, o.who != hero.id, o.points))

    def _open(self, payers: Sequence[AnyCharacter], *, turning: bool) -> Iterator[Offer]:
        verdict = self._trial.verdict(self.roll_state)
        for payer in payers:
            for place, spend in enumerate(self._pools.rule.spend):
                against = self._pools.by_key[spend.pool].owner == "gm"
                suits = (verdicts.mood(verdict) == "good") != against
                if (turning and suits) or not self._allows(place, payer, verdict):
                    continue
                offer = self._offer(place, payer, -1 if against else 1, suits=suits)
                if offer and (offer.turns or not turning):
                    yield offer

    def _fits(self, spend: Spend, payer: AnyCharacter) -> bool:
        trial = self._trial
        shunned = trial.pushed and "pushed" in spend.never
        return trial.kind in spend.rolls and not shunned and self._pools.is_for(spend, payer)

    def _allows(self, place: int, payer: AnyCharacter, verdict: str) -> bool:
        spend = self._pools.rule.spend[place]
        helps = spend.allies and spend.pool not in self._pools.shared
        return (
            spend.when == "after"
            and (payer.id == self.hero.id or helps)
            and (place, payer.id) not in self._used
            and verdict not in spend.never
            and self.roll_state.natural not in spend.never_natural
            and self._fits(spend, payer)
        )

    def _offer(self, place: int, payer: AnyCharacter, side: int, *, suits: bool) -> Offer | None:
        """`side` is −1 for the GM; `suits` is whether the roll is already as that side wants."""
        spend, trial = self._pools.rule.spend[place], self._trial
        pool = self._pools.by_key[spend.pool]
        most = min(
            self._most(spend, payer), self._pools.spare(pool, payer, self._play.rules) // spend.cost
        )
        if not most:
            return None

        def wanted(verdict: str) -> bool:
            if suits:
                return side * (verdicts.rank(now) - verdicts.rank(verdict)) > 0
            return (verdicts.mood(verdict) == "good") == (side > 0)

        now = trial.verdict(self.roll_state)
        times, chance, dice = self._price(spend, payer, most, side, wanted)
        if not chance and not (suits and spend.effect == "add" and side > 0):
            return None
        points, adds = times * spend.cost, self._adds(spend, payer, times)
        if spend.effect == "reroll":
            what = tr("Spend {n} {pool} to roll again")
        elif chance == 1 and not suits:
            what = (
                tr("Spend {n} {pool} to succeed")
                if side > 0
                else tr("Spend {n} {pool} to make it fail")
            )
        elif spend.effect == "grade" or chance == 1:
            what = tr("Spend {n} {pool} to move it a grade")
        else:
            what = tr("Spend {n} {pool} to add {adds}")
        label = what.format(n=points, pool=counted(pool.name, points), adds=adds)
        if 0 < chance < 1:
            label = f"{label}: {percent(chance)}"
        if payer.id != self.hero.id or side < 0:
            label = f"{payer.name if side > 0 else tr('GM')}: {label}"
        return Offer(
            key=str(place),
            who=payer.id,
            label=label,
            points=points,
            least=spend.cost,
            most=most * spend.cost,
            turns=bool(chance) and not suits,
            chance=chance if 0 < chance < 1 else None,
            dice=dice,
            rerolls=spend.effect == "reroll",
        )

    def _price(
        self, spend: Spend, payer: AnyCharacter, most: int, side: int, wanted: Callable[[str], bool]
    ) -> tuple[int, Fraction, Dice | None]:
        """How often to buy it, the chance that it then does what is wanted, and what it rolls."""
        now, none, trial = self.roll_state, Fraction(0), self._trial
        if spend.effect == "reroll":
            of_use = spend.keep != ("worse" if side > 0 else "better")
            ways = (p for verdict, p in trial.afresh(now).items() if of_use and wanted(verdict))
            return 1, sum(ways, none), trial.dice

        def enough(**moved: int) -> bool:
            return wanted(trial.verdict(replace(now, **moved)))

        if spend.effect == "grade":
            times = next((n for n in range(1, most + 1) if enough(steps=now.steps + side * n)), 0)
            return times or 1, Fraction(bool(times)), None
        each = self._adds(spend, payer, 1)
        reach = range(max(0, min(each.highest * most, MOST_ADDED)) + 1)
        need = bisect_left(reach, True, key=lambda n: enough(added=now.added + side * n))
        if need not in reach:
            return 1, none, each.groups[0][1] if each.groups else None
        # The fewest whose average would do; failing that, all that there are.
        twice = each.lowest + each.highest
        times = max(1, min(most, -(-2 * need // twice))) if twice > 0 else 1
        adds = self._adds(spend, payer, times)
        return times, _chance_of_at_least(adds, need), adds.groups[0][1] if adds.groups else None

    def _most(self, spend: Spend, payer: AnyCharacter) -> int:
        """How often it can be bought at once, whatever it costs."""
        limit = {"add": MOST_ADDED, "grade": _MOST_GRADES, "reroll": _MOST_REROLLS}[spend.effect]
        if spend.effect == "add" and (groups := self._adds(spend, payer, 1).groups):
            dice = groups[0][1]
            limit = 1 if dice.dropped else max(1, MOST_ADDED // dice.highest)
        return min(spend.times or limit, limit)

    def _times(self, spend: Spend, payer: AnyCharacter, points: int) -> int:
        name, most = self._pools.by_key[spend.pool].name, self._most(spend, payer) * spend.cost
        if Number(tr("{pool} spent", pool=name), spend.cost, most).parse(points) % spend.cost:
            raise Refused(tr("{pool} is spent on this {n} at a time.", pool=name, n=spend.cost))
        return points // spend.cost

    def _adds(self, spend: Spend, payer: AnyCharacter, times: int) -> Expression:
        lookup = partial(self._pools.lookup, payer, self._play.rules)
        each = sums.as_dice(sums.parse(spend.adds if spend.effect == "add" else 0), lookup)
        return Expression(each.groups, max(-MOST_ADDED, min(each.constant, MOST_ADDED))).times(
            times
        )

    def _take(self, spent: Spent) -> None:
        play, spends = self._play, self._pools.rule.spend
        payer = play.scene.get(spent.who) if spent.who else self.hero
        place = next((n for n in range(len(spends)) if str(n) == spent.key), None)
        verdict = self._trial.verdict(self.roll_state)
        if place is None or not payer or not self._allows(place, payer, verdict):
            raise Refused(tr("That can no longer be spent on this roll."))
        spend = spends[place]
        times, paid = self._times(spend, payer, spent.points), self._pay(spend, payer, spent.points)
        self._used.add((place, payer.id))
        if spent.who:
            play.scene = play.scene.put(paid)
        else:
            self.hero = paid
        self._apply(spend, payer, times)

    def _pay(self, spend: Spend, payer: AnyCharacter, points: int) -> AnyCharacter:
        pools = self._pools
        payer = pools.paid(pools.by_key[spend.pool], payer, self._play, points)
        if spend.passes_to:
            payer = pools.raised(pools.by_key[spend.passes_to], payer, self._play, points)
        return payer

    def _apply(
        self, spend: Spend, payer: AnyCharacter, times: int, *, quietly: bool = False
    ) -> None:
        pool, play = self._pools.by_key[spend.pool], self._play
        side, label, now = -1 if pool.owner == "gm" else 1, spend.name or pool.name, self.roll_state
        if payer.id != self.hero.id:
            label = f"{label} ({payer.name})"
        if spend.effect == "grade":
            self.roll_state = replace(now, steps=now.steps + side * times)
        elif spend.effect == "add":
            adds = self._adds(spend, payer, times)
            total = adds.constant
            for _, dice in adds.groups:
                total = play.add(f"{label} {adds}", play.roll(dice, label, lucky=True), total)
            self.roll_state = replace(now, added=now.added + side * total)
        for _ in range(times if spend.effect == "reroll" else 0):
            was, new = self.roll_state, self._trial.throw(label, lucky=True)
            self.roll_state = self._kept(spend, new)
            if quietly or self.roll_state.die != new.die:
                kept = self.roll_state.die
                play.say(label, tr("{a} and {b}: {kept} stands", a=was.die, b=new.die, kept=kept))
        if not quietly:
            self._trial.show(self.roll_state, label)

    def _kept(self, spend: Spend, thrown: RollState) -> RollState:
        new = replace(self.roll_state, natural=thrown.natural, die=thrown.die)
        if spend.keep == "new":
            return new
        return (max if spend.keep == "better" else min)(self.roll_state, new, key=self._trial.worth)


def _chance_of_at_least(adds: Expression, need: int) -> Fraction:
    if not adds.groups:
        return Fraction(adds.constant >= need)
    return 1 - chance_of_at_most(adds.groups[0][1], need - adds.constant - 1)
