"""The upper part of a sheet: the name, the scores, and the cards that change in play."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from luckdesk.core.sheet.parts import Tile
from luckdesk.core.words import tr
from luckdesk.paper.furniture import close_masthead, masthead
from luckdesk.paper.lettering import (
    CAPS,
    FIGURE,
    LABEL,
    NOTE,
    SECTION,
    STAT,
    STRONG,
    TITLE,
    shrunk,
    width_of,
    wrap,
)
from luckdesk.paper.page import Area, Page
from luckdesk.paper.pictures import image_of
from luckdesk.paper.sizes import MARGIN
from luckdesk.paper.trackers import PADDING, Tracker, tracker_for
from luckdesk.views.printed_sheet import Blank, PrintedSheet

GAP = 8
_TILE, _TILE_NOTE, _MOST_TILES = 82, 13, 9
_STAT, _LEAST_HEALTH = 48, 116
_DETAIL_PITCH, _LEAST_BLANK, _PORTRAIT = 24, 44, 70


def draw_top(page: Page, sheet: PrintedSheet) -> float:
    """Returns where it ends."""
    if sheet.name:
        if portrait := image_of(sheet.picture):
            page.photo(Area(MARGIN, 124 - _PORTRAIT, _PORTRAIT, _PORTRAIT), portrait)
        indent = _PORTRAIT + 14 if portrait else 0
        y = masthead(page, sheet.name, sheet.subtitle, sheet.blanks, indent)
    else:
        y = _blank_masthead(page, sheet)
    y = _tiles(page, sheet.tiles, y + 16)
    return _coins(page, sheet.coins, _details(page, sheet.details, _cards(page, sheet, y)))


def _blank_masthead(page: Page, sheet: PrintedSheet) -> float:
    room = page.paper.room - 274
    page.fitted(MARGIN, 69, sheet.subtitle, TITLE.sized(22), room)
    lines = [(tr("Name"),), sheet.identity] if sheet.identity else [(), (tr("Name"),)]
    for y, labels in zip((93, 119), lines, strict=True):
        cells = Area(MARGIN, y, room, 0).across(len(labels), 16) if labels else []
        for text, cell in zip(labels, cells, strict=True):
            page.text(cell.x, y, text.upper(), LABEL)
            page.rule(cell.x, cell.right, y + 5)
    return close_masthead(page, 119, sheet.blanks)


def _tiles(page: Page, tiles: Sequence[Tile], y: float) -> float:
    if not tiles:
        return y
    # A lone one is as wide as a card below it.
    across = ceil(len(tiles) / ceil(len(tiles) / _MOST_TILES)) if tiles[1:] else 3
    height = _TILE + _TILE_NOTE * any(tile.note for tile in tiles)
    height -= _TILE_NOTE * (not any(tile.figure or tile.caption for tile in tiles))
    for start in range(0, len(tiles), across):
        cells = Area(MARGIN, y, page.paper.room, height).across(across, GAP)
        for tile, cell in zip(tiles[start:], cells, strict=False):
            _tile(page, tile, cell)
        y += height + GAP
    return y + 4


def _tile(page: Page, tile: Tile, cell: Area) -> None:
    room, label = cell.width - 10, tile.label.upper()
    page.box(cell.inset(0.8) if tile.lucky else cell, weight=2.6 if tile.lucky else 1)
    shift = 8 if tile.lucky else 0
    width = page.fitted(cell.middle + shift, cell.y + 21, label, CAPS, room - 2 * shift, "center")
    if tile.lucky:
        page.clover(cell.middle - width / 2 - 8, cell.y + 11, 12)
    page.fitted(cell.middle, cell.y + 52, tile.figure, FIGURE, room, "center")
    page.fitted(cell.middle, cell.y + 71, tile.caption, NOTE, room, "center")
    page.fitted(cell.middle, cell.y + 86, tile.note, NOTE.sized(10), room + 4, "center")
    if not (tile.figure or tile.caption):
        page.rule(cell.x + 12, cell.right - 12, cell.y + 58, weight=0.5)


def _cards(page: Page, sheet: PrintedSheet, y: float) -> float:
    """Trackers over two thirds of the width, and hit points beside them."""
    third = (page.paper.room - 2 * GAP) / 3
    if not sheet.meters:
        height: float = max(_LEAST_HEALTH, ceil(len(sheet.stats) / 2) * (_STAT + GAP) - GAP)
        _health(page, sheet, Area(MARGIN, y, 2 * third + GAP, height))
        _stats(page, sheet.stats, Area(page.paper.right - third, y, third, _STAT))
        return y + height
    trackers = [
        tracker_for(meter, sheet.day, main=not place) for place, meter in enumerate(sheet.meters)
    ]
    shelves = _shelves(trackers, third)
    widths = [third if len(shelf) == 2 else 2 * third + GAP for shelf in shelves]
    heights = [
        max(_stack_height(stack, width) for stack in shelf)
        for shelf, width in zip(shelves, widths, strict=True)
    ]
    stats = ceil(len(sheet.stats) / 2) * (_STAT + GAP)
    needed = sum(heights) + GAP * (len(shelves) - 1)
    height = max(needed, _LEAST_HEALTH + stats)
    heights[0] += height - needed
    top = y
    for shelf, width, tall in zip(shelves, widths, heights, strict=True):
        for column, stack in enumerate(shelf):
            _draw_stack(page, stack, Area(MARGIN + column * (third + GAP), top, width, tall))
        top += tall + GAP
    left = page.paper.right - third
    _health(page, sheet, Area(left, y, third, height - stats))
    _stats(page, sheet.stats, Area(left, y + height - stats + GAP, third, _STAT))
    return y + height


def _shelves(trackers: Sequence[Tracker], width: float) -> list[list[list[Tracker]]]:
    """Top to bottom: a card with the whole width, or two stacks of narrow cards."""
    shelves: list[list[list[Tracker]]] = []
    for wide, group in groupby(trackers, lambda tracker: tracker.wide):
        run = list(group)
        if wide or len(run) == 1:
            shelves += [[[tracker]] for tracker in run]
            continue
        stacks: list[list[Tracker]] = [[], []]
        for tracker in run:
            min(stacks, key=lambda stack: _stack_height(stack, width)).append(tracker)
        shelves.append(stacks)
    return shelves


def _stack_height(stack: Sequence[Tracker], width: float) -> float:
    return sum(tracker.least_height(width) + GAP for tracker in stack) - GAP


def _draw_stack(page: Page, stack: Sequence[Tracker], area: Area) -> None:
    share, y = (area.height - _stack_height(stack, area.width)) / len(stack), area.y
    for tracker in stack:
        height = tracker.least_height(area.width) + share
        tracker.draw(page, Area(area.x, y, area.width, height))
        y += height + GAP


def _health(page: Page, sheet: PrintedSheet, area: Area) -> None:
    left, right, y = area.x + PADDING, area.right - PADDING, area.y + 29
    page.box(area)
    free = left + page.text(left, y, sheet.health_label, SECTION) + 8
    label, maximum = sheet.health_maximum
    if maximum:
        right -= page.fitted(right, y, maximum, STAT, right - free, "right") + 5
    else:
        page.rule(right - 40, right, y + 3)
        right -= 44
    if width_of(label, shrunk(label, NOTE, right - free)) <= right - free:
        page.fitted(right, y, label, NOTE, right - free, "right")
    else:
        y += 18
        page.text(area.right - PADDING, y, label, NOTE, "right")
    page.text(left, y + 18, sheet.health_now, NOTE)


def _stats(page: Page, stats: Sequence[Blank], first: Area) -> None:
    for start in range(0, len(stats), 2):
        pair = stats[start : start + 2]
        line = Area(first.x, first.y + start / 2 * (_STAT + GAP), first.width, _STAT)
        for (label, figure), cell in zip(pair, line.across(len(pair), GAP), strict=True):
            page.box(cell)
            room, style = cell.width - 24, FIGURE.sized(26)
            if width_of(label.upper(), CAPS) + width_of(figure, style) + 6 <= room:
                page.text(cell.x + 12, cell.y + 28, label.upper(), CAPS)
                page.text(cell.right - 12, cell.y + 33.5, figure, style, "right")
            else:
                page.fitted(cell.x + 12, cell.y + 17, label.upper(), CAPS, room)
                page.fitted(cell.right - 12, cell.y + 39, figure, STAT, room, "right")


def _details(page: Page, details: Sequence[Blank], top: float) -> float:
    """Lesser values, run in across the page."""
    if not details:
        return top
    if not any(written for _, written in details):
        return _blank_details(page, [label for label, _ in details], top)
    paper, x, y = page.paper, float(MARGIN), top + _DETAIL_PITCH
    for label, written in details:
        if x > MARGIN and x + width_of(label, NOTE) + 6 + width_of(written, STRONG) > paper.right:
            x, y = MARGIN, y + 19
        x += page.text(x, y, label, NOTE) + 6
        *above, last = wrap(written, STRONG, paper.right - x)
        for line in above:
            page.text(x, y, line, STRONG)
            y += 19
        x += page.text(x, y, last, STRONG) + 22
    return y


def _coins(page: Page, coins: Sequence[Blank], top: float) -> float:
    """A line for each kind, with room to write the next figure after this one."""
    if not coins:
        return top
    y, cells = top + _DETAIL_PITCH, Area(MARGIN, 0, page.paper.room, 0).across(len(coins), 16)
    for (label, count), cell in zip(coins, cells, strict=True):
        left = cell.x + page.text(cell.x, y, label, NOTE) + 6
        page.fitted(left, y, "" if count == "0" else count, STRONG, cell.right - left)
        page.rule(cell.x, cell.right, y + 5)
    return y + 5


def _blank_details(page: Page, labels: Sequence[str], y: float) -> float:
    """Evenly over as few lines as leave room to write after each."""
    room, widths = page.paper.room + 16, [width_of(label, NOTE) + 16 for label in labels]
    across = len(labels)
    while across > 1 and any(
        sum(width + _LEAST_BLANK for width in widths[start : start + across]) > room
        for start in range(0, len(labels), across)
    ):
        across -= 1
    across = ceil(len(labels) / ceil(len(labels) / across))
    for start in range(0, len(labels), across):
        x, y, line = float(MARGIN), y + _DETAIL_PITCH + 2, widths[start : start + across]
        blank = (room - sum(line)) / len(line)
        for label, width in zip(labels[start:], line, strict=False):
            page.text(x, y, label, NOTE)
            page.rule(x, x + width + blank - 16, y + 5)
            x += width + blank
    return y + 5
