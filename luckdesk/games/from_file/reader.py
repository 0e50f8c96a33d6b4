"""From the text of a rule file to a rule that is sound, or to its first mistake and the line."""

import re
import tomllib
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from luckdesk.core.errors import Refused
from luckdesk.core.text import decode_text
from luckdesk.core.words import either, number, quoted, suggesting, tr
from luckdesk.games.built_in import shipped_rules
from luckdesk.games.from_file.sense import Mistake, Place, settled
from luckdesk.games.from_file.vocabulary import Pool, RuleFile

__all__ = ["Mistake", "nearest", "read", "text_of"]

LONGEST = 32_000
LONGEST_LINE = 2_000

_WORDS = {
    *("title", "short_title", "summary", "credit", "notes", "name", "weapon"),
    *("classes", "not_classes", "pool", "passes_to"),
}
_HEADING = re.compile(r"\s*(\[\[?)\s*[\"']?([\w-]+)[\"']?\s*\]\]?\s*(#.*)?")


def text_of(source: Path | bytes) -> str:
    """A file's text, however it was saved."""
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = file.read(4 * LONGEST + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise Mistake(tr("It cannot be opened: {cause}.", cause=cause)) from None
    if len(source) > 4 * LONGEST:
        raise _too_long()
    try:
        lines = re.split("\r\n?|\n", decode_text(source))
    except Refused as refusal:
        raise Mistake(str(refusal)) from None
    # Copying from a web page or a chat brings hard spaces and a code fence along.
    return "\n".join("" if line.startswith("```") else line.replace("\xa0", " ") for line in lines)


@lru_cache(maxsize=256)
def read(text: str) -> RuleFile:
    """The rule, settled. Raises Mistake."""
    try:
        return settled(_typed(_tables(text)))
    except Mistake as mistake:
        line = mistake.line or _line_of(text, mistake.place)
        raise Mistake(mistake.reason, mistake.place, line) from None


@cache
def nearest(identity: str, text: str) -> tuple[RuleFile, str]:
    """The rule that a character carries. If that is unsound, the nearest that is not, and why."""
    shipped = shipped_rules().get(identity, "")
    try:
        if (rule := read(text or shipped)).id == identity:
            return rule, ""
        fault = tr("It is the rule of another game.")
    except Mistake as mistake:
        fault = str(mistake) if text else tr("It is missing.")
    plain = RuleFile(id=identity, title=identity, pool=(Pool(name=tr("Luck"), key="luck"),))
    warning = tr("This character's rule cannot be read, so a stand-in is used. {why}", why=fault)
    return read(shipped) if shipped else plain, warning


def _too_long() -> Mistake:
    return Mistake(tr("A rule file has at most {n} characters.", n=number(LONGEST)))


def _tables(text: str) -> dict[str, Any]:
    if len(text) > LONGEST:
        raise _too_long()
    lines = text.split("\n")
    for place, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            reason = tr("A line has at most {n} characters.", n=number(LONGEST_LINE))
            raise Mistake(reason, line=place)
    try:
        return {key: _folded(value, key) for key, value in tomllib.loads(text).items()}
    except RecursionError:
        raise Mistake(tr("Its brackets are nested too deeply.")) from None
    except ValueError as error:
        cause, _, where = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", where)
        place = int(found[1]) if found else len(text.rstrip().split("\n"))
        raise Mistake(_misspelt(lines[place - 1], cause or where), line=place) from None


def _folded(value: Any, key: str) -> Any:
    """Choices, keys and sums ignore letter case."""
    if isinstance(value, dict):
        return {inner: _folded(each, inner) for inner, each in value.items()}
    if isinstance(value, list):
        return [_folded(each, key) for each in value]
    return value.strip().lower() if isinstance(value, str) and key not in _WORDS else value


def _misspelt(line: str, cause: str) -> str:
    if re.search("= *[“”‘’]", line):
        return tr("Text goes in straight quotes, and these are curly.")
    if re.fullmatch(r"\s*[\w-]+\s*=\s*[^\s\"'\[{].*", line) and "overwrite" not in cause:
        return tr('Words, dice and sums go in quotes, like "1d4". Yes and no are true and false.')
    return tr("This is not TOML: {cause}.", cause=cause[:100])


def _typed(tables: dict[str, Any]) -> RuleFile:
    try:
        return msgspec.convert(tables, RuleFile, strict=False)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$")
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", path) if "`$" not in path else []
    place: Place = tuple(key or int(index) for key, index in steps)
    kind = _kind_at(place)
    if found := re.match("Object contains unknown field `(.*)`$", fault, re.DOTALL):
        lack = tr("There is no key {key} here.", key=quoted(found[1]))
        keys = {field.name: field.name for field in getattr(kind, "fields", ())}
        raise Mistake(suggesting(lack, found[1], keys), (*place, found[1]))
    if found := re.match("Object missing required field `(.*)`", fault):
        raise Mistake(tr("The key {key} is missing.", key=quoted(found[1])), place)
    key = next((step for step in reversed(place) if isinstance(step, str)), "")
    raise Mistake(tr("{key} must be {kind}.", key=quoted(key), kind=_described(kind, key)), place)


def _kind_at(place: Place) -> Any:
    kind: Any = inspect.type_info(RuleFile)
    for step in place:
        with suppress(AttributeError, KeyError):
            kind = (
                kind.item_type
                if isinstance(step, int)
                else {f.name: f.type for f in kind.fields}[step]
            )
        if isinstance(kind, inspect.UnionType) and kind.includes_none:
            kind = kind.types[0]
    return kind


def _described(kind: Any, key: str) -> str:
    match kind:
        case inspect.LiteralType():
            return either(f'"{value}"' for value in kind.values)
        case inspect.IntType():
            return tr("a whole number from {low} to {high}", low=number(kind.ge or 0), high=kind.le)
        case inspect.BoolType():
            return tr("true or false")
        case inspect.StrType(pattern=None):
            return tr("text in quotes, of at most {n} letters", n=kind.max_length)
        case inspect.StrType() if key == "share":
            return tr('a fraction in quotes, such as "1/2"')
        case inspect.StrType():
            return tr("a word in quotes, of up to 30 small letters, digits and _")
        case inspect.VarTupleType(item_type=inspect.StructType()):
            return tr("at most {n} tables, each headed [[{key}]]", n=kind.max_length, key=key)
        case inspect.VarTupleType():
            return tr("a list in square brackets, of at most {n}", n=kind.max_length or 12)
        case inspect.StructType():
            return tr("one table, headed [{key}]", key=key)
    return either(
        _described(each, key) for each in getattr(kind, "types", ()) or [inspect.BoolType()]
    )


def _line_of(text: str, place: Place) -> int:
    """The line of a key, or failing that of its table; 0 for the file as a whole."""
    table: Place = ()
    here: Place
    seen: dict[str, int] = {}
    best, depth = 0, 0
    for line_number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.fullmatch(line):
            seen[heading[2]] = seen.get(heading[2], -1) + 1
            table = here = (heading[2], seen[heading[2]]) if heading[1] == "[[" else (heading[2],)
        elif "=" in line:
            here = (*table, line.partition("=")[0].strip(" \t\"'"))
        else:
            continue
        shared = min(len(here), len(place))
        if shared > depth and here[:shared] == place[:shared]:
            best, depth = line_number, shared
    return best
