"""Whether luck made the difference: the same dice, played again without it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.rules import verdicts
from luckdesk.core.rules.action import Result
from luckdesk.core.rules.attempt import Attempt, Part, Participant, as_before, at_least
from luckdesk.core.rules.offers import AFRESH
from luckdesk.core.rules.play import Met, Need, Question, Throw
from luckdesk.core.words import number, tr

_WORTH = {"good": 1, "neutral": 0, "bad": -1}


class Hindsight(Struct, frozen=True):
    effect: str = ""  # As `Entry.luck`; empty where no luck was spent.
    sentence: str = ""


def hindsight(attempt: Attempt, part: Part) -> Hindsight:
    attempt = replace(attempt, scene=part.before)
    roll = _of_the_roll(attempt, part)
    return roll if roll.effect in ("turned", "backfired") else _of_damage(attempt, part) or roll


def _of_damage(attempt: Attempt, part: Part) -> Hindsight | None:
    """Of luck on a blow's damage, which is spent only on a hit."""
    action, hero = part.participant.action, part.participant.hero
    spent = [key for key in action.luck_inputs()[1:] if getattr(action, key)]
    target = spent and action.opponent(hero, part.before)
    if not target or not part.result.passed:
        return None
    unlucky = action.with_inputs(**{key: action.inputs()[key].parse("0") for key in spent})
    same_dice = as_before(part.met, _by_default)
    (plain,) = attempt.alone(replace(part.participant, action=unlucky)).advance((), same_dice).parts
    dealt, otherwise = (each.result.gives["damage"] for each in (part, plain))
    stands, would_stand = (each.after.now(target).hp > 0 for each in (part, plain))
    if stands != would_stand and stands == action.luck_opposes:
        fate = tr("without it, {name} falls") if stands else tr("without it, {name} still stands")
        sentence = tr("Luck made the difference: {how}.", how=fate.format(name=target.name))
        return Hindsight("turned", sentence)
    if dealt == otherwise or not (stands or would_stand or action.luck_opposes):
        return Hindsight("wasted", tr("Luck was not needed: it comes out the same without."))
    return Hindsight("changed", tr("Without luck the damage would be {n}.", n=otherwise))


def _by_default(wanted: Throw | Question) -> int | bool:
    return wanted.default if isinstance(wanted, Question) else wanted.dice.lowest


def _of_the_roll(attempt: Attempt, part: Part) -> Hindsight:
    turn, result = part.participant, part.result
    met = [(wanted, answer) for wanted, answer in part.met if wanted.who == turn.hero.id]
    key = turn.action.luck_input()
    declared = bool(key and getattr(turn.action, key))
    chosen = any(isinstance(asked, Question) and asked.lucky and said for asked, said in met)
    if not (declared or chosen or turn.later) or not (result.verdict or result.total is not None):
        return Hindsight()
    if any(spent.key == AFRESH for spent in turn.later):
        return Hindsight("changed")  # The roll that it replaced is in the entry that it replaced.
    plain = _without_luck(attempt, turn, met)
    if plain is None:
        return Hindsight(
            "backfired", tr("Luck backfired: the action was lost before its own roll.")
        )
    if result.verdict and not turn.action.judged_by_total:
        return _of_verdicts(turn, result, plain)
    if plain.total is None or plain.total == result.total:
        return Hindsight("wasted", tr("Luck changed nothing."))
    return Hindsight("changed", tr("Without luck it would have been {n}.", n=number(plain.total)))


def _without_luck(attempt: Attempt, turn: Participant, met: list[Met]) -> Result[Any] | None:
    """None if the action was lost before any roll of its own."""
    rolls = [(roll, got) for roll, got in met if isinstance(roll, Throw) and not roll.lucky]

    def unrolled(wanted: Throw | Question) -> int | bool:
        if isinstance(wanted, Throw) and not rolls:
            raise Need(wanted)
        return at_least(wanted)  # Such as the die that confirms a missed threat.

    plain = replace(turn, action=turn.action.without_luck().deciding(), later=())
    return next(iter(attempt.alone(plain).advance((), as_before(rolls, unrolled)).results), None)


def _of_verdicts(turn: Participant, result: Result[Any], plain: Result[Any]) -> Hindsight:
    now, then = (_WORTH[verdicts.mood(each.verdict)] for each in (result, plain))
    if turn.action.luck_opposes:
        if now < then:
            return Hindsight("turned", tr("Luck made the difference: without it, the blow lands."))
        now = then = -now
    if now < then:
        return Hindsight("backfired", tr("Luck backfired: it would have gone better without."))
    if now > then < 0:
        if plain.total is None:
            return Hindsight("turned", tr("Luck made the difference: without it, the roll fails."))
        sentence = tr("Luck made the difference: without it, {n} fails.", n=number(plain.total))
        return Hindsight("turned", sentence)
    if now < 0:
        return Hindsight("wasted", tr("Luck was not enough."))
    if verdicts.rank(result.verdict) < verdicts.rank(plain.verdict):
        word = turn.action.word(plain.verdict)
        return Hindsight(
            "turned", tr("Luck made the difference: without it, only “{word}”.", word=word)
        )
    if result.carry != plain.carry:
        return Hindsight("changed", tr("Luck made it count for more."))
    return Hindsight("wasted", tr("Luck was not needed: it comes out the same without."))
