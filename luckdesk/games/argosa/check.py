"""The roll-under check that most Argosa actions are made of."""

from collections.abc import Callable

from luckdesk.core.dice import D20
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.action import Result
from luckdesk.core.rules.play import Play
from luckdesk.core.words import tr, trn
from luckdesk.games.argosa.classes import modifier
from luckdesk.games.argosa.lines import HIGHEST_TARGET
from luckdesk.games.argosa.state import LUCK_FLOOR, AnyCharacter, State
from luckdesk.games.common.phrases import ABBREVIATIONS, needs_at_most, score
from luckdesk.games.common.pools import lowered


def extremes(bare: int) -> tuple[int, int]:
    """The highest die that is great and the lowest that is terrible, whatever the modifiers."""
    return bare // 2, min(bare * 3 // 2 + 1, 20)


def graded(die: int, target: int, bare: int) -> str:
    great, terrible = extremes(bare)
    if die > target:
        return "terrible_failure" if die >= terrible else "failure"
    return "great_success" if die <= great else "success"


def check(
    hero: AnyCharacter,
    play: Play,
    label: str,
    bare: int,
    modifiers: int = 0,
    *,
    edge: str = "none",
    may_reroll: bool = False,
    grade: Callable[[int, int, int], str] = graded,
    deadly: bool = False,
    aside: bool = False,
) -> Result[State]:
    """A check that is made `aside` is no action, with odds of its own, so its die has them."""
    target = min(bare + modifiers, HIGHEST_TARGET)
    counting = max if edge == "disadvantage" else min

    def verdict_of(dice: list[int]) -> str:
        return grade(counting(dice), target, bare)

    def show(title: str, dice: list[int]) -> None:
        note = needs_at_most(target)
        if len(dice) > 1:
            which = (
                tr("the higher of {a} and {b}")
                if counting is max
                else tr("the lower of {a} and {b}")
            )
            note = f"{which.format(a=dice[0], b=dice[1])}, {note}"
        play.say(title, note, die=counting(dice))

    dice = [play.roll(D20, label, at_most=target if aside else None)]
    if edge != "none":
        dice.append(play.roll(D20, tr("Second")))
    show(label, dice)
    first = verdict_of(dice)
    kept = sorted(dice)[:-1]
    could_improve = verdicts.rank(verdict_of([*kept, 1])) < verdicts.rank(first)
    if may_reroll and hero.state.rerolls and counting(dice) > target and could_improve:
        question = trn(
            "{verdict}. Spend the last Reroll?",
            "{verdict}. Spend one of {n} Rerolls?",
            hero.state.rerolls,
            verdict=tr("{name} would die", name=hero.name) if deadly else verdicts.word(first),
        )
        yes, no, offer = tr("Reroll"), tr("Let it stand"), tr("Spend a Reroll")
        if play.ask(
            question, default=False, yes=yes, no=no, spends="luck", vital=deadly, offer=offer
        ):
            hero = hero.having(rerolls=hero.state.rerolls - 1)
            dice = [*kept, play.roll(D20, tr("Reroll"), lucky=True)]
            show(tr("Reroll"), dice)
    return Result(hero, verdict_of(dice), target=target)


def luck_roll(
    hero: AnyCharacter, play: Play, attribute: str, extra: int, edge: str = "none"
) -> Result[State]:
    """A check against Luck. A success costs 1, down to the floor."""
    label, luck = tr("Luck"), hero.state.luck
    if attribute != "none":
        label = tr("Luck ({attribute})", attribute=ABBREVIATIONS[attribute])
        extra += modifier(score(hero.state, attribute))
    made = check(hero, play, label, luck, extra, edge=edge, may_reroll=True)
    if made.passed:
        made.hero = made.hero.having(luck=lowered(luck, 1, LUCK_FLOOR))
    return made
