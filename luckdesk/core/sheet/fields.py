"""The kinds of thing that a person can type.

One declaration serves an action's input, a character's value, a column of a list and a house rule:
it reads what was typed, and the window and the command line make their controls from it.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from inspect import get_annotations
from typing import Any

from luckdesk.core import dice
from luckdesk.core.errors import Refused
from luckdesk.core.sheet import sums
from luckdesk.core.words import either, folded, number, quoted, signed, term, tr

BIG = 9_999_999
LONGEST_NAME = 200
AUTO = "auto"  # Typed into a worked-out figure, it gives that back to the tables.

_PLAIN_DAMAGE = r"|[1-9]?d(?:[2-9]|10|12)(?:[+-][0-9])?"
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"


class Field:
    def __init__(self, label: str, *, hint: str = "", start: object = None) -> None:
        self.label = label
        self.hint = hint
        self.start = start  # What the window offers for an input that has no default.

    def parse(self, typed: object) -> Any:
        """The value of a typed string, or of a value that is already of the right type."""
        raise NotImplementedError

    def describe(self) -> str:
        """What may be typed, to follow "is" or "takes"."""
        raise NotImplementedError

    def show(self, value: Any) -> str:
        return str(value)

    def plain(self, value: Any) -> Any:
        """The value as JSON holds it."""
        return value

    def refusal(self, typed: object) -> Refused:
        return Refused(
            tr(
                "{label} must be {allowed}, not {typed}.",
                label=self.label,
                allowed=self.describe(),
                typed=quoted(typed),
            )
        )


class Number(Field):
    """A whole number, or a sum. With `blank`, it may be left empty, which is None."""

    def __init__(
        self,
        label: str,
        low: int = 0,
        high: int = BIG,
        *,
        sign: bool = False,
        unit: str = "",
        blank: bool = False,
        hint: str = "",
        start: int | None = None,
    ) -> None:
        super().__init__(label, hint=hint, start=start)
        self.low, self.high, self.sign, self.unit, self.blank = low, high, sign, unit, blank

    @property
    def counts(self) -> bool:
        """Whether a leading sign asks for a change, since it would mean nothing otherwise."""
        return self.low >= 0 and not self.sign

    def entered(self, text: str) -> int | sums.By | None:
        """What is meant by typing over a value. In a count, `-5` is a change and `=-5` is not."""
        if self.counts and sums.has_sign(text):
            return self.change(text)
        value: int | None = self.parse(text.strip().removeprefix("="))
        return value

    def change(self, text: str) -> sums.By:
        if (amount := sums.total(text.removesuffix(self.unit))) is None:
            raise self.refusal(text)
        return sums.By(amount)

    def applied(self, text: str, now: int | None) -> int | None:
        """What typing `text` over `now` comes to."""
        meant = self.entered(text)
        return self.moved(now, meant) if isinstance(meant, sums.By) else meant

    def moved(self, now: int | None, by: sums.By) -> int:
        return int(self.parse((now or 0) + by.amount))

    def foreseen(self, text: str, now: int | None) -> str:
        """Such as "20 − 5 = 15". Empty for a plain number, and for what would be refused."""
        try:
            meant, result = self.entered(text), self.show(self.applied(text, now))
        except Refused:
            return ""
        if isinstance(meant, sums.By):
            return f"{self.show(now or 0)} {term(meant.amount) or '+ 0'} = {result}"
        return f"= {result}" if re.search(r"\d\s*[-−+*x×]", text) else ""

    def parse(self, typed: object) -> Any:
        value = typed
        if isinstance(typed, str):
            text = dice.plain_digits(typed).removesuffix(self.unit).strip()
            if (total := sums.total(text)) is not None or not text:
                value = total
        if value is None and self.blank:
            return None
        if type(value) is not int or not self.low <= value <= self.high:
            raise self.refusal(typed)
        return value

    def describe(self) -> str:
        return tr(
            "a whole number from {low} to {high}", low=number(self.low), high=number(self.high)
        )

    def show(self, value: int | None) -> str:
        if value is None:
            return ""
        return (signed(value) if self.sign else number(value)) + self.unit


class HitPoints(Number):
    """A count that may be below 0, where a blow stops at the lowest that there is."""

    counts = True

    def moved(self, now: int | None, by: sums.By) -> int:
        return int(self.parse(max(self.low, (now or 0) + by.amount)))


class Worked(Number):
    """A figure that the tables give. What is stored is None, unless it has been typed over."""

    counts = False

    def __init__(
        self, label: str, low: int = -999, high: int = 999, *, sign: bool = False, unit: str = ""
    ) -> None:
        super().__init__(label, low, high, sign=sign, unit=unit, blank=True)

    def parse(self, typed: object) -> Any:
        return None if is_auto(typed) else super().parse(typed)


class Modifier(Number):
    def __init__(self, label: str, *, hint: str = "") -> None:
        super().__init__(label, -999, 999, sign=True, hint=hint)


class Spend(Number):
    """Luck points declared before a roll, paid from the value `pool`."""

    def __init__(self, label: str, pool: str, *, low: int = 0, most: int = 999) -> None:
        super().__init__(label, low, most, start=1)
        self.pool = pool


class Flag(Field):
    _WORDS = {
        **dict.fromkeys(("yes", "y", "true", "on", "1"), True),
        **dict.fromkeys(("no", "n", "false", "off", "0"), False),
    }

    def parse(self, typed: object) -> bool:
        if (word := folded(str(typed))) not in self._WORDS:
            raise self.refusal(typed)
        return self._WORDS[word]

    def describe(self) -> str:
        return tr("yes or no")

    def show(self, value: bool) -> str:
        return tr("yes") if value else tr("no")


class UseLuck(Flag):
    """Whether luck is brought to an action that can also go without."""


class Choice(Field):
    """One of some options, given as their keys and labels. Either may be typed."""

    def __init__(self, label: str, options: Mapping[str, str], *, hint: str = "") -> None:
        super().__init__(label, hint=hint, start=next(iter(options)))
        self.options = dict(options)

    def parse(self, typed: object) -> str:
        if isinstance(typed, str) and typed in self.options:
            return typed
        wanted = _loosely(str(typed))
        for key, label in self.options.items():
            if wanted in (_loosely(key), _loosely(label)):
                return key
        raise self.refusal(typed)

    def describe(self) -> str:
        return either(filter(None, self.options))

    def show(self, value: str) -> str:
        return self.options.get(value, value)


class Text(Field):
    """Free text. `offers` are suggestions; anything else may be typed too."""

    def __init__(
        self,
        label: str,
        *,
        longest: int = LONGEST_NAME,
        needed: bool = False,
        lines: bool = False,
        offers: Iterable[str] = (),
        hint: str = "",
    ) -> None:
        super().__init__(label, hint=hint, start="")
        self.longest, self.needed, self.lines, self.offers = longest, needed, lines, tuple(offers)

    def parse(self, typed: object) -> str:
        if not isinstance(typed, str):
            raise self.refusal(typed)
        text = typed.replace("\r\n", "\n") if self.lines else " ".join(typed.split())
        if not text.replace("\n", "").isprintable():
            text = re.sub(_CONTROLS, "\ufffd", text)
        text = unicodedata.normalize("NFC", text)
        if len(text) > self.longest:
            raise Refused(
                tr("{label} has at most {n} letters.", label=self.label, n=number(self.longest))
            )
        if self.needed and not text.strip():
            raise Refused(tr("{label} cannot be empty.", label=self.label))
        return text

    def describe(self) -> str:
        return tr("text")


class Target(Text):
    """The name of a character or a foe; with `several`, names separated by commas."""

    def __init__(self, label: str, *, several: bool = False, hint: str = "") -> None:
        super().__init__(label, longest=20_000 if several else LONGEST_NAME, hint=hint)
        self.several = several

    def describe(self) -> str:
        return tr("names, separated by commas") if self.several else tr("a name")


class SoundFile(Text):
    """`off`, `chime`, or the path of a WAV file."""

    def __init__(self, label: str) -> None:
        super().__init__(label, longest=4_000, lines=True, offers=("off", "chime"))

    def parse(self, typed: object) -> str:
        text = super().parse(typed).strip()
        if text.lower() in self.offers:
            return text.lower()
        if not text.lower().endswith(".wav"):
            raise self.refusal(typed)
        return text

    def describe(self) -> str:
        return tr("off, chime or a WAV file")


class Roll(Field):
    """A dice expression or a bare number, read into an `Expression`."""

    def __init__(self, label: str, *, start: str = "1d6", hint: str = "") -> None:
        super().__init__(label, hint=hint, start=start)

    def parse(self, typed: object) -> Any:
        return typed if isinstance(typed, dice.Expression) else dice.parse(str(typed))

    def describe(self) -> str:
        return tr("dice or a number")

    def plain(self, value: object) -> str:
        return str(value)


class Amount(Roll):
    """Damage or healing: not simply a negative number, and `2-7` is a range."""

    def parse(self, typed: object) -> Any:
        amount = super().parse(dice.without_ranges(typed) if isinstance(typed, str) else typed)
        if not amount.groups and amount.constant < 0:
            raise Refused(tr("{label} cannot be negative.", label=self.label))
        return amount


class DiceText(Roll):
    """Damage kept as text, as on a sheet. It may be empty, and a range becomes its dice."""

    def parse(self, typed: object) -> str:
        if isinstance(typed, str) and re.fullmatch(_PLAIN_DAMAGE, typed):
            return typed  # The whole reader is slow to set up, and a launch checks every weapon.
        text = "" if is_auto(typed) else dice.without_ranges(str(typed).strip())
        if text:
            dice.parse(text)
        return text


def is_auto(typed: object) -> bool:
    return isinstance(typed, str) and typed.strip().lower() == AUTO


def declared_fields(owner: type) -> dict[str, Field]:
    """The `Annotated[..., Field]` attributes of a class, in order, by attribute name."""
    return _declared_fields(owner)


@cache
def _declared_fields(owner: type) -> dict[str, Field]:
    # As get_type_hints, without its slow search for forward references.
    hints = {k: v for base in reversed(owner.__mro__) for k, v in get_annotations(base).items()}
    return {
        name: note
        for name, hint in hints.items()
        for note in getattr(hint, "__metadata__", ())
        if isinstance(note, Field)
    }


def _loosely(word: str) -> str:
    return folded(word.replace("_", " ").replace("-", " "))
