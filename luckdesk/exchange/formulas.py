"""The small sums that other programs keep in place of a figure: `10 + max(2, 3)`, `1d8 + 3`."""

import ast
import math
import operator
import re
from collections.abc import Callable

LONGEST = 300
Meaning = Callable[[str], object]  # What a reference stands for; None if it is not known.

_NOTHING: Meaning = dict[str, object]().get
_ALLOWED = re.compile(r"(?:[0-9+\-*/(),. ]|floor|ceil|round|abs|min|max)*")
_DICE = re.compile(r"(?:^|([+-])) ?([0-9]{0,3})[dD]([0-9]{1,3})(?= ?(?:[+-]|$))")
_REFERENCE = re.compile(r"@\{([^{}]*)\}|@([\w.-]*\w)")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")  # As in `1d6[fire]`.
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda n: math.floor(n + 0.5),
    "abs": abs,
    "min": min,
    "max": max,
}


class Unworkable(Exception):
    """Holds a formula with dice where a number is needed, or with what the file does not hold."""


def total(formula: str, meaning: Meaning = _NOTHING) -> int:
    """Rounded down. An empty formula comes to 0."""
    dice, constant = parted(formula, meaning=meaning)
    if dice:
        raise Unworkable(formula)
    return constant


def damage(*parts: str | int, meaning: Meaning = _NOTHING) -> str:
    """Their sum, as dice and one number: `2d6+3`."""
    dice, constant = parted(*parts, meaning=meaning)
    return f"{dice}{constant:+}".removesuffix("+0") if dice else str(max(constant, 0))


def parted(*parts: str | int, meaning: Meaning = _NOTHING) -> tuple[str, int]:
    """The dice and the number that they add up to. `@prof` and `@{prof}` are references."""
    dice, constant = "", 0
    for written in map(str, parts):
        try:
            part = _tidy(_REFERENCE.sub(lambda to: str(meaning(to[1] or to[2])), _tidy(written)))
            for found in _DICE.finditer(part):
                if part.count("(", 0, found.start()) != part.count(")", 0, found.start()):
                    raise ValueError
                dice += f"{found[1] or '+'}{found[2] or 1}d{found[3]}"
            if not _ALLOWED.fullmatch(rest := _DICE.sub("", part).strip()):
                raise ValueError
            constant += math.floor(_value(ast.parse(rest or "0", mode="eval").body))
        except (SyntaxError, ArithmeticError, TypeError, ValueError, RecursionError):
            raise Unworkable(written) from None
        if abs(constant) > 999_999_999:
            raise Unworkable(written)
    return dice.lstrip("+"), constant


def _tidy(formula: str) -> str:
    if len(formula) > LONGEST:
        raise ValueError
    return " ".join(_FLAVOUR.sub("", formula).split())


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError
