"""Spending from a pool, filling it, and showing it."""

from luckdesk.core.errors import Refused
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.parts import Meter, Shape, Tone
from luckdesk.core.words import number, tr, trn
from luckdesk.games.common.phrases import out_of


def recovered(now: int, gain: int, maximum: int) -> int:
    """Recovery stops at the maximum, and never lowers a pool that is above it."""
    return max(now, min(now + gain, maximum))


def lowered(now: int, cost: int, floor: int = 0) -> int:
    """A cost stops at the floor, and never raises a pool that is below it."""
    return min(now, max(now - cost, floor))


def regain(play: Play, label: str, now: int, gain: int, maximum: int) -> int:
    """As `recovered`, showing what was gained and what was lost over the maximum."""
    after = recovered(now, gain, maximum)
    lost = gain - (after - now)
    note = tr("({n} lost over the maximum)", n=number(lost)) if lost else ""
    play.say(label, note, result=f"+{number(after - now)}")
    return after


def left_after(name: str, points: int, cost: int) -> int:
    """The luck points that remain, refused if there are too few."""
    if cost <= points:
        return points - cost
    if not points:
        raise Refused(tr("{name} has no luck points left.", name=name))
    raise Refused(
        trn(
            "{name} has only {n} luck point, and this needs {cost}.",
            "{name} has only {n} luck points, and this needs {cost}.",
            points,
            name=name,
            cost=number(cost),
        )
    )


def meter(key: str, label: str, left: int, most: int, shape: Shape, tone: Tone = "luck") -> Meter:
    """One that reads "3 of 5"."""
    figure, suffix = number(left), out_of(most)
    return Meter(
        key=key,
        label=label,
        shape=shape,
        tone=tone,
        value=left,
        maximum=most,
        figure=figure,
        suffix=suffix,
    )
