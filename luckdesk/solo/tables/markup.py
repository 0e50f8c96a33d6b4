"""The lines of a table's text, less the marks that Markdown and word processors put on them."""

import html
import re
import unicodedata

from msgspec import Struct

from luckdesk.core.words import tr
from luckdesk.solo.tables.foreign import without_rollers
from luckdesk.solo.tables.numbering import BadLine, Item, Stated, die_in
from luckdesk.solo.tables.table import LONGEST_ENTRY

MOST_COLUMNS = 100
_COLOUR_CODE = "\x1b\\[[0-9;]{0,20}m"
_UNSEEN = re.compile(
    _COLOUR_CODE + "|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff]"
)
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_BREAKS = re.compile("\r\n|[\r\n\x0b\x0c\u2028\u2029]")
_TABBED_BULLET = re.compile("(?m)^([-*•◦▪‣·●○■□])\t")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?:(?:[\w-]+:.*|[ \t-].*|)\n){1,60}?---[ \t]*(?:\n|$)")
_STARRED = re.compile(r"(?<![\w*\\])(\*{1,3}|`)([^\s*`][^*`]*+)(?<![\s\\])\1(?![\w*])")
_UNDERSCORED = re.compile(r"(?<![\w\\])(_{1,3})([^\s_][^_]*+)(?<![\s\\])\1(?!\w)")
_MARKED_UP = re.compile(r"[\\*_`\[<&]")
_LINK = re.compile(r"(?<!\[)\[([^\[\]]{1,200}+)\]\([^()\s/#.:]*+[/#.:][^()\s]*+\)")
_ESCAPE = re.compile(r"\\([\\|*_`#.\[\]<>()+&-])")
_HTML = re.compile(r"\\.|(<br ?/?>|</?p>)|(</?(?:[biu]|em|strong)>)|(&#?\w{2,8};)", re.I)
_HEADING = re.compile(r"#{1,6}[ \t]+(\S.*)")
_CLOSING = re.compile(r"(?<![\\# ])[# ]++$")
_RULE = re.compile(r"[-=_*~—]{3,}")
_QUOTED_ROW = re.compile(r"(?m)^(?:> ?){1,4}(?=[|^])")  # In one of Obsidian's callouts.
_MARK = re.compile(r"\^([\w-]{1,100})")
_FORMULA = re.compile(r"dice: ?(.*[0-9%].*)|\[\[([0-9]*d[0-9%].*)\]\]")
_MODIFIED = re.compile(
    r"(?i)\b(?:plus|minus|add|subtract|modifi\w+|mod|bonus)\b|±|[+−] ?[^\W\d]{3}"
)
_LONGEST_TITLE = 80
_LONGEST_LINE = 3 * LONGEST_ENTRY  # Room for every letter to be escaped.


class Line(Struct, frozen=True):
    number: int
    text: str  # With its indentation.


class Cells(Struct, frozen=True):
    line: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def as_line(self) -> Line:
        return Line(self.line, " ".join(filter(None, self.cells)))


class Found(Struct, frozen=True):
    """What looks like a table, before its numbers have been checked."""

    items: list[Item]
    above: list[Line] = []  # The text between its heading and its first row.
    labels: Line | None = None  # The heading of its roll column.
    name: str = ""  # The heading of its entries' column.
    guessed: str = ""  # A first line that was taken for a heading, but might be an entry.
    columns: tuple[str, ...] = ()
    mark: str = ""
    title: str = ""  # Where the file has a key for it,
    stated: Stated | None = None  # and for the die.
    saved: bool = False  # As we write a table, so that its heading is all title.

    @property
    def counted(self) -> bool:
        return self.items[0].ends is None


class Section(Struct):
    heading: Line | None
    lines: list[Line]
    mark: str = ""  # Obsidian's name for its last block.


def visible(text: str) -> str:
    return _SPACES.sub(" ", _UNSEEN.sub("", _BREAKS.sub("\n", text))).replace("\uf0b7", "•")


def lines_of(text: str) -> list[Line]:
    text = _QUOTED_ROW.sub("", _TABBED_BULLET.sub(r"\1 ", visible(text)))
    skipped = front[0].count("\n") if (front := _FRONT_MATTER.match(text)) else 0
    numbered = enumerate(text.split("\n")[skipped:], skipped + 1)
    lines = [Line(number, line.rstrip(" ")) for number, line in numbered]
    for line in lines:
        if len(line.text) > _LONGEST_LINE:
            raise BadLine(line.number, tr("this line is too long to be a row."))
    return lines


def sections(lines: list[Line]) -> list[Section]:
    """The text under each Markdown heading, without rules, fences, comments or runs of blanks."""
    found = [Section(None, [])]
    for line in lines:
        text, held = line.text.strip(), found[-1].lines
        if not text:
            if held and held[-1].text:
                held.append(Line(line.number, ""))
        elif (heading := _HEADING.fullmatch(text)) and not re.match(r"# *[|\t,;]", text):
            found.append(Section(Line(line.number, _CLOSING.sub("", heading[1])), []))
        elif mark := _MARK.fullmatch(text):
            found[-1:] = [*_marked(found[-1], mark[1]), Section(None, [])]
        elif _RULE.fullmatch(text.replace(" ", "")):
            if held and held[-1].text and (len(held) == 1 or not held[-2].text):
                found.append(Section(held.pop(), []))
        elif not text.startswith(("```", "//", "<!--")):
            held.append(line)
    return found


def _marked(section: Section, mark: str) -> list[Section]:
    """A mark is for the block just above it, so a list is parted from a table further up."""
    lines = section.lines
    start = max((i + 1 for i, line in enumerate(lines[:-1]) if not line.text), default=0)
    piped = [line.text.startswith("|") for line in lines]
    if any(piped[:start]) and not any(piped[start:]):
        return [Section(section.heading, lines[:start]), Section(None, lines[start:], mark)]
    return [Section(section.heading, lines, mark)]


def plain(text: str) -> str:
    """An entry as it reads, without emphasis, links or spare spaces."""
    if _MARKED_UP.search(text):
        text = _LINK.sub(r"\1", _HTML.sub(_without_html, without_rollers(text)))
        text = _ESCAPE.sub(r"\1", _UNDERSCORED.sub(r"\2", _STARRED.sub(r"\2", text)))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _without_html(match: re.Match[str]) -> str:
    if match[3]:
        return escaped(_UNSEEN.sub("", html.unescape(match[3])))
    return " " if match[1] else "" if match[2] else match[0]


def escaped(text: str) -> str:
    """The inverse of `plain`, for a cell of a pipe table."""
    return re.sub(r"[\\|*_`]|(?<=\])\(|<(?=[/\w])|&(?=[#\w])", r"\\\g<0>", text)


def stated_in(line: Line) -> Stated | None:
    """The die in a title. It is firm on its own, in brackets or at either end of a few words."""
    text = plain(line.text)
    modified = bool(_MODIFIED.search(text[:300]))
    if formula := _FORMULA.fullmatch(text[:300]):
        return Stated(line.number, formula[1] or formula[2], True)
    if not (match := die_in(text)):
        return None
    before, after = text[: match.start()], text[match.end() :]
    firm = len(text) <= _LONGEST_TITLE and (
        not before.strip("([ ")
        or not after.strip(":.)] ")
        or bool(re.search(r"(?i)roll|\($", before))
    )
    return Stated(line.number, match[0], firm, modified)


def is_only_a_die(text: str) -> bool:
    if len(text) > _LONGEST_TITLE or not die_in(text):
        return False
    return bool(_FORMULA.fullmatch(plain(text))) or not ("[[" in text or title_in(Line(0, text)))


def title_in(line: Line) -> str:
    """The line as a table's name, without its die; empty if it does not read like one."""
    text = plain(line.text)
    if len(text) > _LONGEST_TITLE or text.startswith(("- ", "* ", "dice:")) or "[[" in text:
        return ""
    if match := die_in(text):
        before = re.sub(r"(?i)[(\[]?\s*(?:\broll(?: an?)?)?\s*$", "", text[: match.start()])
        after = text[match.end() :]
        if text[: match.start()].endswith("("):  # The rest of the bracket is about the die.
            after = after.partition(")")[2]
        text = f"{before} {after.lstrip(')]')}"
    return " ".join(text.split()).strip(" :,;-–—")
