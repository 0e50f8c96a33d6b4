"""What a rule plays against: a tape of the rolls and answers so far.

When the tape runs out, `Play` raises the `Need` that comes next. The caller meets it, from the
keyboard or a random source, and runs the rule again from the top. So one plain function serves
program dice, real dice and exact odds.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from luckdesk.core.conditions import Named, sum_of
from luckdesk.core.dice import Dice, Expression
from luckdesk.core.dice.weights import chance_of_at_most
from luckdesk.core.errors import Refused
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.offers import Offer, Spent
from luckdesk.core.rules.scene import Scene
from luckdesk.core.words import MINUS, number, signed, term, tr

if TYPE_CHECKING:
    from luckdesk.core.rules.action import Action

Tape = Sequence[int | bool]


class Double(int):
    """A total of 2d6 on the tape that the program rolled as a double. Books hang rules on them."""


class Throw(Struct, frozen=True):
    """A roll that a rule calls for. `lucky` marks one that is made only because luck was used."""

    who: str
    label: str
    dice: Dice
    lucky: bool = False
    at_most: int | None = None  # What passes, if it is a test of its own within the action.
    rare: bool = False  # It follows only one face of the roll before, as when dice explode.

    @property
    def chance(self) -> Fraction | None:
        return None if self.at_most is None else chance_of_at_most(self.dice, self.at_most)


class Question(Struct, frozen=True):
    """A yes or no that a rule asks for. `lucky` marks one where yes spends luck on the roll."""

    who: str
    text: str
    default: bool
    yes: str
    no: str
    lucky: bool = False
    chance: Fraction | None = None  # Of the test that yes leads to, if it is one of its own.
    deferrable: bool = False  # Its rule offers the same on the result, so it need not be put.
    offer: str = ""  # What to call a yes that can still be given on the result.
    vital: bool = False  # No is death.

    @property
    def advised(self) -> bool:
        """What Enter answers in the window, where a slip of the finger must kill nobody."""
        return self.default or self.vital


Met = tuple[Throw | Question, int | bool]
Meeter = Callable[[Throw | Question], int | bool]


class Suffered(Struct, frozen=True):
    """What one character's action did to another, as an action of that other's own."""

    who: str
    action: "Action[Any]"
    met: Sequence[Met]


class Need(Exception):
    """The tape has run out before `wanted`."""

    def __init__(self, wanted: Throw | Question) -> None:
        self.wanted = wanted


class Line(Struct, frozen=True):
    """A line of arithmetic: `Swim  [17] − 6 + 4 luck =  15  against DC 15`."""

    who: str
    label: str
    die: int | None = None
    working: str = ""
    result: str = ""
    note: str = ""

    @property
    def text(self) -> str:
        """The line without its label."""
        if self.die is not None and not self.working:
            rolled = tr("rolled {die}", die=self.die)
            return ", ".join(part for part in (rolled, self.result, self.note) if part)
        parts = ("" if self.die is None else str(self.die), self.working, self.result)
        figures = " ".join(filter(None, parts))
        return (", " if self.working else " ").join(filter(None, (figures, self.note)))

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label and self.text else self.label or self.text


class Play:
    def __init__(
        self,
        rules: Rules,
        tape: Tape = (),
        subject: str = "",
        scene: Scene = Scene(),  # noqa: B008 (immutable)
        beyond: Meeter | None = None,
    ) -> None:
        """With `beyond` to meet what the tape does not, it never raises `Need`."""
        self.rules = rules
        self.scene = scene  # Everyone as they are by now. A rule that changes others replaces it.
        self.suffered: list[Suffered] = []
        self.shared_total: int | None = None  # Rolled once for all who take the action.
        self.subject = subject  # What the roll is for, if that was said.
        self.who = ""  # The id of the character whose turn it is.
        self.lines: list[Line] = []
        self.met: list[Met] = []
        self.sound = ""  # "chime" or a WAV file, for the window to play.
        self.later: Sequence[Spent] = ()  # What has been spent on this roll since it was made.
        self.offers: Callable[[], list[Offer]] = list  # What still could be.
        self._tape, self._beyond = tape, beyond

    def roll(
        self,
        dice: Dice,
        label: str,
        *,
        lucky: bool = False,
        at_most: int | None = None,
        rare: bool = False,
    ) -> int:
        return int(self.meet(Throw(self.who, label, dice, lucky, at_most, rare)))

    def roll_under(self, dice: Dice, label: str, target: int, *, lucky: bool = False) -> int:
        """Roll and show dice that need `target` or under, and return them."""
        die = self.roll(dice, label, lucky=lucky)
        self.say(label, tr("needs {n} or under", n=number(target)), die=die)
        return die

    def ask(
        self,
        text: str,
        *,
        default: bool,
        yes: str = "",
        no: str = "",
        spends: Literal["", "luck"] = "",
        chance: Fraction | None = None,
        deferrable: bool = False,
        offer: str = "",
        vital: bool = False,
    ) -> bool:
        yes, no = yes or tr("Yes"), no or tr("No")
        more = bool(spends), chance, deferrable, offer, vital
        return bool(self.meet(Question(self.who, text, default, yes, no, *more)))

    def say(self, label: str, note: str = "", *, die: int | None = None, result: str = "") -> None:
        """Show something that is not a sum."""
        self.lines.append(Line(self.who, label, die, "", result, note))

    def add(
        self,
        label: str,
        die: int,
        *modifiers: int,
        named: Named = (),
        luck: int = 0,
        note: str = "",
    ) -> int:
        """Show a die plus its modifiers and luck, and return the total."""
        total = die + sum(modifiers) + sum_of(named) + luck
        terms = [*map(term, modifiers), *(term(by, name) for name, by in named)]
        self._show_sum(label, die, [*terms, term(luck, tr("luck"))], total, note)
        return total

    def shifted(self, target: int, named: Named) -> int:
        """Show what raises or lowers a number to roll under, and return the number."""
        for name, by in named:
            self.say(name, result=signed(by))
        return target + sum_of(named)

    def total(self, expression: Expression, label: str, *, named: Named = (), luck: int = 0) -> int:
        """Roll an expression group by group, show it with any luck, and return the total."""
        rolls = [(by, self.roll(dice, label)) for by, dice in expression.groups]
        total = (
            sum(by * rolled for by, rolled in rolls) + expression.constant + sum_of(named) + luck
        )
        added = " ".join(term(by, name) for name, by in (*named, (tr("luck"), luck)) if by)
        if not rolls:
            working = f"{number(expression.constant)} {added} =" if added else ""
            self.lines.append(Line(self.who, label, None, working, number(total)))
            return total
        terms = [term(rolled if by > 0 else -rolled) + _times(by) for by, rolled in rolls]
        by, first = rolls[0]
        terms[0] = _times(by).strip() if by > 0 else f"{MINUS}{first}{_times(by)}"
        terms += [term(expression.constant), added]
        self._show_sum(f"{label} {expression}", first if by > 0 else None, terms, total, "")
        return total

    def _show_sum(
        self, label: str, die: int | None, terms: list[str], total: int, note: str
    ) -> None:
        working = " ".join(filter(None, terms))
        if working:
            self.lines.append(Line(self.who, label, die, f"{working} =", number(total), note))
        else:
            self.say(label, note, die=die)

    def meet(self, wanted: Throw | Question) -> int | bool:
        if len(self.met) < len(self._tape):
            answer = self._tape[len(self.met)]
        elif self._beyond:
            answer = self._beyond(wanted)
        else:
            raise Need(wanted)
        if isinstance(wanted, Question):
            fits = isinstance(answer, bool)
        else:
            fits = type(answer) is not bool and wanted.dice.lowest <= answer <= wanted.dice.highest
        if not fits:
            raise Refused(tr("The character changed during the roll. Please roll again."))
        self.met.append((wanted, answer))
        return answer


def _times(factor: int) -> str:
    return f" × {number(abs(factor))}" if abs(factor) > 1 else ""
