"""The arithmetic of a rule file: numbers, dice, names, + − × /, and min, max and pick."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct

from luckdesk.core import dice
from luckdesk.core.dice import Dice, Expression
from luckdesk.core.errors import Refused
from luckdesk.core.words import quoted, tr

LONGEST = 200
LARGEST = 1_000_000
MOST_DICE = 100
HIGHEST_ROLL = 200  # Of dice whose chances are worked out for every offer.
FUNCTIONS = ("min", "max", "pick")

_SIGNS = str.maketrans("×÷", "*/")
_OPERATORS = {ast.Add: "+", ast.UAdd: "+", ast.Sub: "-", ast.USub: "-", ast.Mult: "*", ast.Div: "/"}
_LEAF = (
    r"(?a)(?P<dice>\d*d(?:\d+|%)(?:(?:kh|kl|dh|dl|k)\d*)?)(?![a-z_0-9])"
    r"|(?P<number>\d{1,7})|[a-z][a-z0-9_]*"
)


class Call(Struct, frozen=True):
    """An operator or a function, with what it works on."""

    name: str
    parts: "tuple[Node, ...]"


Node = int | str | Dice | Call
Lookup = Callable[[str], int]


@lru_cache(maxsize=1_024)
def parse(written: int | str) -> Node:
    return written if isinstance(written, int) else _parsed(written)


def leaves(node: Node) -> Iterator[int | str | Dice]:
    if isinstance(node, Call):
        for part in node.parts:
            yield from leaves(part)
    else:
        yield node


def names_in(written: int | str) -> list[str]:
    return [leaf for leaf in leaves(parse(written)) if isinstance(leaf, str)]


def has_dice(node: Node) -> bool:
    return any(isinstance(leaf, Dice) for leaf in leaves(node))


def worked(node: Node, lookup: Lookup, roll: Callable[[Dice], int] = lambda d: d.lowest) -> int:
    """Division rounds down, and by 0 gives 0."""
    if not isinstance(node, Call):
        return (
            node if isinstance(node, int) else lookup(node) if isinstance(node, str) else roll(node)
        )
    if node.name == "pick":
        return worked(_picked(node, worked(node.parts[0], lookup, roll)), lookup, roll)
    values = [worked(part, lookup, roll) for part in node.parts]
    match node.name, values:
        case "+", [a, b]:
            result = a + b
        case "-", [a, b]:
            result = a - b
        case "*", [a, b]:
            result = a * b
        case "/", [a, b]:
            result = a // b if b else 0
        case _:
            result = min(values) if node.name == "min" else max(values)
    return max(-LARGEST, min(result, LARGEST))


def is_one_roll(node: Node) -> bool:
    """Whether it is a number and at most one small group of dice, as `as_dice` needs."""
    if not isinstance(node, Call) or not has_dice(node):
        return not isinstance(node, Dice) or (node.count <= 10 and node.highest <= HIGHEST_ROLL)
    rolling = [has_dice(part) for part in node.parts]
    fits = {"+": not all(rolling), "-": not rolling[1], "pick": not rolling[0]}
    return fits.get(node.name, False) and all(map(is_one_roll, node.parts))


def as_dice(node: Node, lookup: Lookup) -> Expression:
    if isinstance(node, Dice):
        return Expression(((1, node),))
    if not isinstance(node, Call) or not has_dice(node):
        return Expression(constant=worked(node, lookup))
    if node.name == "pick":
        return as_dice(_picked(node, worked(node.parts[0], lookup)), lookup)
    left, right = (as_dice(part, lookup) for part in node.parts)
    by = 1 if node.name == "+" else -1
    return Expression(left.groups + right.groups, left.constant + by * right.constant)


def _picked(call: Call, place: int) -> Node:
    """`pick(level, a, b)` is `a` at 1 or less, and `b` from 2 on."""
    return call.parts[max(1, min(place, len(call.parts) - 1))]


def _parsed(written: str) -> Node:
    """Python parses the shape. It sees only the signs, and each leaf's place in a list."""
    text, found = dice.plain_digits(written).lower().translate(_SIGNS), list[Node]()
    if len(text) > LONGEST:
        raise Refused(tr("A sum has at most {n} characters.", n=LONGEST))
    refusal = Refused(
        tr("{typed} is not a sum: write it like 3, 1d4 or 3 + level / 2.", typed=quoted(written))
    )

    def numbered(leaf: re.Match[str]) -> str:
        found.append(
            _group(leaf[0]) if leaf["dice"] else int(leaf[0]) if leaf["number"] else leaf[0]
        )
        return f" {len(found) - 1} "

    def node(tree: ast.expr) -> Node:
        match tree:
            case ast.Constant(int(place)) if found[place] not in FUNCTIONS:
                return found[place]
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return Call(_OPERATORS[type(sign)], (node(left), node(right)))
            case ast.UnaryOp(sign, operand):
                return Call(_OPERATORS[type(sign)], (0, node(operand)))
            case ast.Call(ast.Constant(int(place)), [_, _, *_] as parts, []) if (
                found[place] in FUNCTIONS
            ):
                return Call(str(found[place]), tuple(map(node, parts)))
        raise refusal

    if not re.fullmatch(r"[-+*/(), ]*", re.sub(_LEAF, "", text)):
        raise refusal
    try:
        whole = node(ast.parse(re.sub(_LEAF, numbered, text).strip(), mode="eval").body)
    except SyntaxError:
        raise refusal from None
    if sum(leaf.count for leaf in found if isinstance(leaf, Dice)) > MOST_DICE:
        raise Refused(tr("A sum rolls at most {n} dice.", n=MOST_DICE))
    return whole


def _group(written: str) -> Dice:
    if (group := dice.parse(written).groups[0][1]).digits or group.sides < 2:
        raise Refused(tr("A rule cannot roll {dice}.", dice=group))
    return group
