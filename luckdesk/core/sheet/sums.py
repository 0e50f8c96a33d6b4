"""Numbers as people type them: `31-7`, `2*450`, `1,200`."""

import re
from math import prod

from msgspec import Struct

from luckdesk.core.dice import plain_digits

_LONGEST = 100
_WHOLE = r"(?:[0-9]{1,3}(?:[, ][0-9]{3}){1,4}(?![0-9])|[0-9]{1,15})"
_TERM = rf"{_WHOLE}(?: ?[*x×] ?{_WHOLE})*"
_SUM = rf"(?:[+-] ?)?{_TERM}(?: ?[+-] ?{_TERM})*"


class By(Struct, frozen=True):
    """In place of a new value: change the old one by this much."""

    amount: int


def total(typed: str) -> int | None:
    """What a whole number, or a sum of products of them, comes to. None for anything else."""
    if len(typed) > _LONGEST or not re.fullmatch(
        _SUM, text := " ".join(plain_digits(typed).split())
    ):
        return None
    terms = re.findall("[+-]?[^+-]+", re.sub("[, ]", "", text))
    return sum(prod(map(int, re.split("[*x×]", term))) for term in terms)


def has_sign(typed: str) -> bool:
    return plain_digits(typed).startswith(("+", "-"))
