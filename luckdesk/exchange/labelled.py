"""A character's own sheet: labels anywhere on a page, with their values beside or under them."""

import re
from collections.abc import Iterator
from itertools import takewhile

from luckdesk.core.words import tr
from luckdesk.exchange import headers
from luckdesk.exchange.grids import Grid, heading_column, heading_line

MOST_CELLS = 20_000  # A larger grid is read as a roster.

_INLINE = re.compile(r"[\s*_#>-]*+([^\W\d_][^:]{0,39}):[*_]*+\s*+(\S.*)", re.S)
_LETTER = re.compile(r"[^\W\d_]")
_REACH = 4  # Merged cells leave empty ones between a label and its value.
Place = tuple[int, int]


def as_roster(grid: Grid) -> Grid | None:
    """The same, with the labels as headings and a row to each name. None if it is no such sheet."""
    if sum(map(len, grid.rows.values())) > MOST_CELLS:
        return None
    page = _Page(grid)
    if not page.names or page.is_roster(grid):
        return None
    sheets: list[dict[str, str]] = []
    for part in page.parts():
        if not sheets or _is_character(part):
            sheets.append(part)
        else:  # Such as a weapon, which has a name too.
            sheets[-1] = part | sheets[-1]
    if not _is_character(sheets[0]):
        return None
    headings = list(dict.fromkeys(label for sheet in sheets for label in sheet))
    if len(headings) * len(sheets) > 10 * MOST_CELLS:
        return None
    rows = [headings, *([sheet.get(label, "") for label in headings] for sheet in sheets)]
    return Grid(dict(enumerate(rows, 1)), grid.sheet, labelled=True)


def _is_character(sheet: dict[str, str]) -> bool:
    keys = set(map(headers.key_of, sheet))
    return "name" in keys and len(keys & headers.OF_CHARACTERS) > 1


class _Page:
    def __init__(self, grid: Grid) -> None:
        self.cells = {
            (n, place): cell.strip()
            for n, row in grid.rows.items()
            for place, cell in enumerate(row)
            if cell.strip()
        }
        self.labels: dict[Place, tuple[str, str]] = {}  # Each with what follows it in its cell.
        for place, cell in self.cells.items():
            inline = _INLINE.fullmatch(cell)
            if inline and (headers.key_of(inline[1]) or place[1] == 0):
                self.labels[place] = (inline[1].strip("*_ "), inline[2])
            elif headers.key_of(cell) or (cell.endswith(":") and len(cell) < 40):
                self.labels[place] = (cell.strip("*_: "), "")
        ranked = {p: headers.ranked(label) for p, (label, _) in self.labels.items()}
        names = {place: rank for place, (rank, key) in ranked.items() if key == "name"}
        names = {p: rank for p, rank in names.items() if _LETTER.search(self._value(p, set()))}
        surest = min(names.values(), default=0)
        self.names = [place for place, rank in names.items() if rank == surest]

    def is_roster(self, grid: Grid) -> bool:
        """Whether one line of headings accounts for it."""
        across, down = heading_line(grid.rows), heading_column(grid)
        turned = down[0] > across[0]
        line, axis = (down[1] - 1, 1) if turned else (across[1], 0)
        heads = [p for p in self.labels if p[axis] == line and not self.labels[p][1]]
        name = next((p for p in heads if headers.key_of(self.labels[p][0]) == "name"), None)

        def values(head: Place) -> list[Place]:
            beyond = (p for p in self.cells if p[1 - axis] == head[1 - axis] and p[axis] > line)
            return list(takewhile(lambda place: place not in self.labels, beyond))

        if name is None:
            return len(heads) > 2 and all(len(values(head)) > 1 for head in heads[:3])
        if len(named := values(name)) > 1:
            return True
        if turned:
            lines = {line, *(place[1] for place in named)}
            return len(self.names) == 1 and all(place[1] in lines for place in self.cells)
        later = {headers.key_of(label) for p, (label, _) in self.labels.items() if p[0] > line}
        return (
            len(later & headers.OF_CHARACTERS - {headers.key_of(self.cells[p]) for p in heads}) < 2
        )

    def parts(self) -> Iterator[dict[str, str]]:
        """Labels with their values, from each name's row to the next's."""
        taken: set[Place] = set()
        part: dict[str, str] = {}
        starts = {place[0] for place in self.names} - {self.names[0][0]}
        for place, cell in self.cells.items():
            if place[0] in starts:
                starts.remove(place[0])
                yield part
                part = {}
            if place not in self.labels:
                if place not in taken and place[0] >= self.names[0][0]:
                    part.setdefault(tr("Cells without a label"), cell)
            elif value := self._value(place, taken):
                part.setdefault(self.labels[place][0], value)
        yield part

    def _value(self, place: Place, taken: set[Place]) -> str:
        (row, column), (label, inline) = place, self.labels[place]
        key = headers.key_of(label)

        def free(other: Place) -> bool:
            return other in self.cells and other not in self.labels and other not in taken

        def run(down: int, right: int) -> list[Place]:
            onwards = ((row + n * down, column + n * right) for n in range(1, MOST_CELLS))
            return list(takewhile(free, onwards))

        beside, under = run(0, 1), run(1, 0)
        if key == "perc" and inline.startswith(("+", "-")):  # A skill's bonus, not a score.
            return ""
        if key in headers.SCORES and not (inline or beside):
            parts = (self.labels.get((row + n, column), ("", "")) for n in (1, 2))
            if score := next((said for name, said in parts if name.lower() == "score"), ""):
                return score
        if inline:  # A line of text was parted at its commas.
            chosen = beside
        elif len(beside) > 1 and key in headers.SCORES and self.cells[beside[0]][0] in "+-−":
            chosen = beside[1:2]  # The modifier stands first.
        elif beside:
            chosen = beside[:1]
        else:
            further = ((row, column + n) for n in range(2, _REACH + 1))
            near = [other for other in further if other in self.cells][:1]
            near = [] if (row, column + 1) in self.cells else list(filter(free, near))
            chosen = (under if key in headers.REPEATABLE else under[:1]) or near
        taken.update(chosen)
        return (", " if inline else "\n").join(filter(None, [inline, *map(self.cells.get, chosen)]))
