"""Sharing a sheet's lists among its columns. `rooms` are the columns' heights in lines."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from luckdesk.ui.printing.ruled import HEADING_LINES, Section

Column = list[Section]


def keep_whole(
    sections: Sequence[Section], rooms: Sequence[int], pitch: float, spare: int
) -> list[Column] | None:
    """Columns in which no list is split and each has `spare` lines to write on, if that can be.

    Lists go in order to the emptiest column, so the first three head the page when they fit.
    """
    needs = [
        section.lines(pitch) + (0 if section.listing.settled else spare) for section in sections
    ]
    free, chosen = list(rooms), list[int]()

    def place(index: int) -> bool:
        if index == len(sections):
            return True
        for column in sorted(range(len(free)), key=lambda n: (n in chosen, -free[n])):
            if needs[index] <= free[column]:
                free[column] -= needs[index]
                chosen.append(column)
                if place(index + 1):
                    return True
                free[chosen.pop()] += needs[index]
        return False

    if sum(needs) > sum(rooms) or not place(0):
        return None
    columns: list[Column] = [[] for _ in rooms]
    for section, column in zip(sections, chosen, strict=True):
        columns[column].append(replace(section, spare=0 if section.listing.settled else spare))
    _level_first_row(columns, free, pitch)
    return columns


def _level_first_row(columns: Sequence[Column], free: Sequence[int], pitch: float) -> None:
    """Have the second headings stand side by side, where there are lines to spare."""
    stacked = [(column[0], room) for column, room in zip(columns, free, strict=True) if column[1:]]
    tallest = max((first.lines(pitch) for first, _ in stacked), default=0)
    for first, room in stacked:
        if (short := tallest - first.lines(pitch)) <= min(room, 4):
            first.spare += short


def pour(sections: Sequence[Section], rooms: Iterator[int], pitch: float) -> list[Column]:
    """As many columns as it takes, with lists running on from one to the next."""
    columns: list[Column] = [[]]
    free = next(rooms)
    for section in sections:
        heights = [piece.lines(pitch) for piece in section.pieces]
        start = 0
        while True:
            # A heading needs a few lines under it; an empty list needs two to write on.
            while free < HEADING_LINES + (sum(heights[start : start + 2]) or 2):
                columns.append([])
                free = next(rooms)
            end, free = start, free - HEADING_LINES
            while end < len(heights) and heights[end] <= free:
                end, free = end + 1, free - heights[end]
            spare = 0 if heights else 2
            free -= spare
            part = section.pieces[start:end]
            columns[-1].append(replace(section, pieces=part, spare=spare, continued=start > 0))
            if (start := end) == len(heights):
                break
    return columns


def fill(column: Column, room: int, pitch: float) -> None:
    """Rule what is left of a column, under the lists that are likeliest to grow."""
    left = room - sum(section.lines(pitch) for section in column)
    # The first keeps its height if it can, so that headings stay level across the page.
    growing = [section for section in column[1:] if not section.listing.settled] or column[-1:]
    if len(column) > 1 and not column[0].listing.settled and left > 6 * len(growing):
        growing = [column[0], *growing]
    for section in islice(cycle(reversed(growing)), max(left, 0)):
        section.spare += 1
