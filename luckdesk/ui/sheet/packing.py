"""Flows a tab's lists into columns, as a newspaper would."""

from collections.abc import Sequence

from msgspec import Struct


class Block(Struct, frozen=True):
    """Where a list goes: its first column, its top, and how many lines each column takes."""

    column: int
    top: int
    counts: tuple[int, ...]


def pack(
    lists: Sequence[Sequence[int]], columns: int, *, heading: int, gap: int, shortest: int
) -> list[Block]:
    """Place lists, given as the heights of their lines, in order and as shallowly as they go.

    A list that fits goes whole under the one before; a longer one starts a column and runs on
    into the next. No column is made shallower than `shortest`, so short lists stay in one piece.
    """
    if len(lists) <= columns and all(heading + sum(lines) <= shortest for lines in lists):
        return [Block(column, 0, (len(lines),)) for column, lines in enumerate(lists)]
    low = max([shortest, *(heading + height for lines in lists for height in lines)])
    high = max(low, sum(heading + sum(lines) + gap for lines in lists))
    if columns == 1:
        low = high
    while low < high:
        depth = (low + high) // 2
        if used_columns(_packed(lists, depth, heading, gap)) <= columns:
            high = depth
        else:
            low = depth + 1
    return _packed(lists, high, heading, gap)


def used_columns(blocks: Sequence[Block]) -> int:
    return max((block.column + len(block.counts) for block in blocks), default=0)


def _packed(lists: Sequence[Sequence[int]], depth: int, heading: int, gap: int) -> list[Block]:
    blocks: list[Block] = []
    column, top = 0, 0
    for lines in lists:
        height = heading + sum(lines)
        if top and top + height > depth:
            column, top = column + 1, 0
        counts = _split(lines, depth - heading)
        blocks.append(Block(column, top, counts))
        column, top = (column + len(counts), 0) if len(counts) > 1 else (column, top + height + gap)
    return blocks


def _split(lines: Sequence[int], depth: int) -> tuple[int, ...]:
    counts, used = [0], 0
    for height in lines:
        if used + height > depth:
            counts.append(0)
            used = 0
        counts[-1] += 1
        used += height
    return tuple(counts)
