"""An entry set in lines of a given width, for the journal screen or the narrow side column."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from luckdesk.core.words import dotted, tr
from luckdesk.ui.kit.icons import draw_icon
from luckdesk.ui.kit.paint import (
    draw_block,
    draw_tag,
    draw_text,
    square,
    tag_width,
    text_width,
    wrapped,
)
from luckdesk.ui.kit.theme import px
from luckdesk.views.entry import EntryView

GAP = 12
_MOOD_ICONS = {"good": "tick", "bad": "cross"}
_MOST_CHANGES, _MOST_PARTS = 3, 8  # Lines of them.


class Piece(Struct, frozen=True):
    """Some text in a type role and a tone. The role "tag" is drawn in an outline."""

    text: str
    role: str = "body"
    tone: str = "muted"
    icon: str = ""
    struck: bool = False

    @property
    def width(self) -> int:
        if self.role == "tag":
            return tag_width(self.text, self.icon)
        return text_width(self.text, self.role) + px(16) * bool(self.icon)


class Line(Struct):
    left: list[Piece] = []
    right: list[Piece] = []


def set_in_lines(shown: EntryView, room: int, *, wide: bool, named: bool, most: int) -> list[Line]:
    """At `most` so many lines are given to the arithmetic, or to the words of a note."""
    tags = [Piece(tag, "tag", icon="lock" * (tag == tr("Secret"))) for tag in shown.tags]
    role = "name" if shown.title_says_who and not wide else "control" if named else "strong"
    named &= not (shown.title_says_who or shown.road)
    tagged_above = named and not shown.marks  # Those would leave no room for the name.
    beside = tags * wide + _outcome(shown, wide)
    title, *rest = wrapped(shown.title, role, max(room - _taken(beside), room // 2), 2)
    lines = [Line([Piece(title, role, "text")], beside)]
    lines += [Line([Piece(text, role, "text")]) for text in rest]
    first = shown.lines[: most + 1]
    working = [part for text in first for part in wrapped(text, "body", room, most)]
    if len(working) > most:
        working[most - 1 :] = [f"{working[most - 1]} …"]
    lines += [Line([Piece(text, tone="text" if shown.is_prose else "muted")]) for text in working]
    lines += _changes(shown, room) + _parts(shown, room, wide)
    if not wide and shown.entry.verdict and not (shown.changes or shown.parts):
        lines.append(Line([Piece(tr("No cost"))]))
    if not shown.entry.stands:
        lines = [_faded(line, struck=shown.entry.taken_back) for line in lines]
    if named:
        lines.insert(0, Line([Piece(shown.who, "name", "text")], tags * tagged_above))
    note = _note(shown.remark * shown.entry.stands if wide else shown.when)
    if corner := tags * (not wide and not tagged_above) + note:
        if lines[-1].right or _taken([*lines[-1].left, *corner]) > room + px(GAP):
            lines.append(Line())
        lines[-1].right = corner
    return lines


def draw_line(painter: QPainter, room: QRect, line: Line) -> None:
    for piece in reversed(line.right):
        width = min(piece.width, room.width() * 2 // 3)
        draw_piece(painter, room.adjusted(room.width() - width, 0, 0, 0), piece)
        room.adjust(0, 0, -width - px(GAP), 0)
    for piece in line.left:
        if room.width() > px(32):
            draw_piece(painter, room, piece)
        room.adjust(piece.width + px(GAP), 0, 0, 0)


def draw_piece(painter: QPainter, room: QRect, piece: Piece) -> None:
    if piece.role == "tag":
        draw_tag(painter, room.x(), room, piece.text, piece.tone, piece.icon)
        return
    if piece.icon:
        draw_icon(painter, square(room.x(), room, 12), piece.icon, piece.tone)
    room = room.adjusted(px(16) * bool(piece.icon), 0, 0, 0)
    width = draw_text(painter, room, piece.text, piece.role, piece.tone, beside="body")
    if piece.struck:
        draw_block(painter, QRect(room.x(), room.center().y() + 1, width, px(1)), piece.tone)


def _outcome(shown: EntryView, wide: bool) -> list[Piece]:
    mood, role = shown.entry.mood, "strong" if wide else "noteStrong"
    return [Piece(shown.outcome, role, mood, _MOOD_ICONS.get(mood, ""))] * bool(shown.outcome)


def _parts(shown: EntryView, room: int, wide: bool) -> list[Line]:
    lines, parts = [], shown.telling_parts
    for part in parts[:_MOST_PARTS]:
        name = part.who if wide or part.entry.told or not part.owned.name else part.who.split()[0]
        line = Line([Piece(name, "control", "text")], _outcome(part, wide) * bool(part.entry.word))
        own = f"{part.who}: "  # A foe's change names it again.
        changes = [
            Piece(text.removeprefix(own), "control", tone) for text, tone in part.toned_changes
        ]
        lines.append(line)
        for piece in changes[: 3 if wide else 1 + bool(part.entry.word)]:  # A cost, and a wound.
            if _taken([*lines[-1].left, piece, *lines[-1].right]) > room + px(GAP):
                lines.append(Line())
            lines[-1].left.append(piece)
        if wide or not (changes or line.right):
            lines[-1].left.append(Piece(dotted(*part.gist(shown.title))))
    more = len(parts) - _MOST_PARTS
    return lines + [Line([Piece(tr("and {n} more", n=more))])] * (more > 0)


def _faded(line: Line, *, struck: bool) -> Line:
    def faded(piece: Piece) -> Piece:
        return replace(piece, tone="muted", struck=struck)

    return Line(list(map(faded, line.left)), list(map(faded, line.right)))


def _changes(shown: EntryView, room: int) -> list[Line]:
    """Side by side, as many as fit on a line."""
    lines: list[Line] = []
    for text, tone in shown.toned_changes:
        piece = Piece(text, "control", tone)
        if not lines or _taken(lines[-1].left) + piece.width > room:
            lines.append(Line())
        lines[-1].left.append(piece)
    if len(lines) > _MOST_CHANGES + 1:
        more = sum(len(line.left) for line in lines[_MOST_CHANGES:])
        lines[_MOST_CHANGES:] = [Line([Piece(tr("and {n} more", n=more))])]
    return [part for line in lines for part in _broken(line, room)]


def _broken(line: Line, room: int) -> list[Line]:
    """In two, if it is one piece that does not fit."""
    first = line.left[0]
    if first.width <= room:
        return [line]
    return [Line([replace(first, text=text)]) for text in wrapped(first.text, first.role, room, 2)]


def _note(text: str) -> list[Piece]:
    return [Piece(text, "note")] if text else []


def _taken(pieces: Sequence[Piece]) -> int:
    return sum(piece.width + px(GAP) for piece in pieces)
