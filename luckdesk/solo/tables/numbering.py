"""The numbers beside a table's entries, and the die that they add up to."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.dice import plain_digits
from luckdesk.core.errors import Refused
from luckdesk.core.words import number, quoted, tr
from luckdesk.solo.tables.entry_dice import GROUP
from luckdesk.solo.tables.table import LONGEST_ENTRY, MOST_FACES, MOST_ROWS, Die, Row, span

OPEN = -(10**9)  # The far end of "12+" or "2 or less".
_NUMBER = "[0-9]{1,7}"
_SIGNED = rf"[-−–+]?{_NUMBER}"
_TO = r" ?(?:[-–—‒‐‑−~]{1,2}?|\.\.\.?|…|to) ?"
_AND = r" ?(?:[,/&]|or|and) ?"
_UPWARDS = r" ?(?:\+|(?:or|and) (?:more|higher|above|over|up))"
_DOWNWARDS = r" (?:or|and) (?:less|lower|fewer|below|under)"
SPAN = (
    rf"(?:{_SIGNED}(?:{_TO}{_SIGNED}|{_UPWARDS}|{_DOWNWARDS}|(?:{_AND}{_NUMBER}){{1,19}})?"
    rf"|(?:[≤≥]|[<>]=?) ?{_SIGNED})"
)
_RANGE = re.compile(rf"({_SIGNED})({_TO})({_SIGNED})")
_CELL = re.compile(rf"[=\"'(\[#]{{0,2}}({SPAN}|{_NUMBER}-)(?:\.0+)?[.:)\]\"]?", re.I)
_DIE = re.compile(
    rf"(?<![\w+]){GROUP}(?:(?: ?[-−+] ?){GROUP}|(?: ?\+ ?|[-−])[0-9]{{1,3}}){{0,3}}(?!\w)"
)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


class Item(Struct, frozen=True):
    """An entry as it was found, with its numbers if it has any."""

    line: int
    text: str
    ends: tuple[int, int] | None = None
    more: tuple[str, ...] = ()
    fault: str = ""

    def refusal(self, problem: str) -> Refused:
        """In JSON and YAML it has no line, and is known by its text."""
        known = quoted(self.text[:40]) if self.text or not self.ends else span(*self.ends)
        return BadLine(self.line, problem) if self.line else Refused(f"{known}: {problem}")


class Stated(Struct, frozen=True):
    """A die named above a table. Unless it is `firm`, it may be no more than a word in a title."""

    line: int
    written: str
    firm: bool
    modified: bool = False  # Something is added to it, so its table may go further than it does.

    def refusal(self, problem: str) -> Refused:
        return BadLine(self.line, problem) if self.line else Refused(problem)


class BadLine(Refused):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(tr("Line {n}: {problem}", n=number(line), problem=problem))
        self.line = line


def die_in(text: str) -> re.Match[str] | None:
    return _DIE.search(text[:300])


def ends_of(cell: str) -> tuple[int, int] | None:
    """The first and last number of a cell such as `7`, `06–10` or `12+`; None if it is no such."""
    if len(cell) < 8 and cell.isascii() and cell.isdigit():
        return int(cell), int(cell)
    match = _CELL.fullmatch(plain_digits(cell)) if len(cell) < 100 else None
    if not match:
        return None
    text = match[1].lower()
    if ranged := _RANGE.fullmatch(text):
        first, last = int(ranged[1]), int(ranged[3])
        if last < 0 and first >= 0 and "to" not in ranged[2]:  # 1--3 has a long dash.
            last = -last
        if first > 0 and not last:  # 96-00, or 9-0 on a d10.
            last = 10 ** max(len(ranged[3]), len(str(first)))
        return (last, first) if last < min(first, 0) else (first, last)
    written = [int(each) for each in re.findall(_SIGNED, text)]
    first, last = written[0], written[-1]
    strictly = text[0] in "<>" and text[1] != "="
    if re.search(f"{_UPWARDS}$|≥|>", text):
        return first + strictly, OPEN
    if re.search(f"{_DOWNWARDS}|≤|<|-$", text):
        return OPEN, last - strictly
    if first > 0 and not last:
        last = 10 ** len(str(first))
    # A list must be of neighbours: 10,000 is not one.
    return (first, last) if last - first == len(written) - 1 else None


def settle(items: Sequence[Item], stated: Sequence[Stated]) -> tuple[Die, tuple[Row, ...]]:
    """The die and the rows, refused at the first line that does not fit."""
    MOST_ROWS.check(len(items))
    for item in items:
        if item.fault:
            raise item.refusal(item.fault)
        if not item.text:
            raise item.refusal(tr("this row has no entry."))
        if len(item.text) + sum(map(len, item.more)) > LONGEST_ENTRY:
            most = number(LONGEST_ENTRY)
            raise item.refusal(tr("an entry has at most {n} letters.", n=most))
    for statement in stated:
        if statement.firm and not Die.meanings(statement.written):
            sentence = tr("{typed} is not a die to roll a table with.")
            raise statement.refusal(sentence.format(typed=quoted(statement.written)))
    if all(item.ends is None for item in items):
        return _counted(items, stated)
    items = _in_order(items)
    refusals = []
    for statement in stated:
        for die in Die.meanings(statement.written):
            try:
                return die, _covering(items, die, statement)
            except Refused as refused:
                if statement.firm:
                    refusals.append(refused)
    if refusals:
        raise refusals[0]
    die = _implied(items)
    return die, _covering(items, die)


def _counted(items: Sequence[Item], stated: Sequence[Stated]) -> tuple[Die, tuple[Row, ...]]:
    named = (die for each in stated for die in Die.meanings(each.written))
    die = next((die for die in named if len(die.faces) == len(items)), None)
    for statement in stated if die is None else ():
        if statement.firm and (meanings := Die.meanings(statement.written)):
            sentence = tr(
                "{die} needs {faces} entries, but there are {n}.",
                die=meanings[0],
                faces=number(len(meanings[0].faces)),
                n=number(len(items)),
            )
            raise statement.refusal(sentence)
    die = die or Die.of(1, len(items))
    pairs = zip(die.faces, items, strict=True)
    return die, tuple(Row(face, face, item.text, item.more) for face, item in pairs)


def _ends(item: Item) -> tuple[int, int]:
    if item.ends is None:
        raise item.refusal(tr("this row has no number, as the others have."))
    return item.ends


def _in_order(items: Sequence[Item]) -> list[Item]:
    top = max(max(_ends(item)) for item in items)
    ordered = list(items)
    # A lone 00 after the rest is the die's highest face; before them it may be its lowest.
    below = any(OPEN < _ends(item)[0] < 0 for item in items)
    if len(items) > 1 and items[-1].ends == (0, 0) and top > 0 and not below:
        face = 10 ** len(str(top))
        ordered[-1] = replace(items[-1], ends=(face, face))
    for item in ordered:
        low, high = _ends(item)
        if OPEN != high < low:
            raise item.refusal(tr("{span} runs backwards.", span=span(low, high)))
        if any(abs(end) > MOST_FACES for end in (low, high) if end != OPEN):
            raise item.refusal(tr("a die has at most {n} sides.", n=number(MOST_FACES)))
    return sorted(ordered, key=lambda item: _ends(item)[0])


def _implied(items: Sequence[Item]) -> Die:
    written = [end for item in items for end in _ends(item) if end != OPEN]
    low, high = min(written), max(written)
    if low < 0:
        raise items[0].refusal(tr("a table that goes below 0 needs its die named above it."))
    for digits in Die.meanings(f"d{high}"):
        if digits.digits and set(written) <= set(digits.faces):
            return digits
    if low == 0:
        return Die.of(1, high + 1)
    if _ends(items[0])[0] != OPEN and 1 < low <= 10 and high / low in _USUAL_SIDES:
        return Die.of(low, high // low)
    return Die.of(1, high)


def _reach(items: Sequence[Item], die: Die, stated: Stated | None) -> Sequence[int]:
    """The numbers that must each have a row: the die's, and any that a modifier takes it to."""
    faces = die.faces
    written = [end for item in items for end in _ends(item) if end != OPEN]
    low, high = min(written), max(written)
    if low == 0 and high < faces[-1] and die == Die.of(1, faces[-1]):
        return range(faces[-1])
    if die.digits or not stated:
        return faces
    if stated.modified or (low < min(faces[0], 1) and (stated.firm or low < 0)):
        return range(min(low, faces[0]), max(high, faces[-1]) + 1)
    under = _ends(items[0]) == (OPEN, faces[0] - 1)
    over = _ends(items[-1]) == (faces[-1] + 1, OPEN)
    return range(faces[0] - under, faces[-1] + over + 1)


def _covering(items: Sequence[Item], die: Die, stated: Stated | None = None) -> tuple[Row, ...]:
    faces = _reach(items, die, stated)
    rows: list[Row] = []
    covered, previous = 0, items[0]
    for item in items:
        low, high = _ends(item)
        low, high = faces[0] if low == OPEN else low, faces[-1] if high == OPEN else high
        start, end = bisect_left(faces, low), bisect_right(faces, high)
        if start >= end or low < faces[0] or high > faces[-1]:
            shown = span(min(low, high), max(low, high))
            raise item.refusal(tr("{die} cannot roll {span}.", die=die, span=shown))
        if start < covered:
            twice = span(faces[start], faces[min(end, covered) - 1])
            if not item.line:
                raise item.refusal(tr("{span} has another entry too.", span=twice))
            lines = sorted((previous.line, item.line))
            raise BadLine(lines[1], tr("{span} is on line {n} too.", span=twice, n=lines[0]))
        if start > covered:
            gap = span(faces[covered], faces[start - 1])
            raise item.refusal(tr("there is no entry for {span} before it.", span=gap))
        rows.append(Row(low, high, item.text, item.more))
        covered, previous = end, item
    if covered < len(faces):
        gap = span(faces[covered], faces[-1])
        sentence = tr("the table ends with no entry for {span} of its {die}.", span=gap, die=die)
        raise previous.refusal(sentence)
    return tuple(rows)
