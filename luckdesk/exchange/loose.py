"""Reading other programs' JSON, in which anything may be missing or of another type."""

import json
import unicodedata
from typing import Any

from luckdesk.core.limits import Limit
from luckdesk.core.words import tr
from luckdesk.exchange import figures
from luckdesk.store.format.envelope import DEEPEST, too_deep
from luckdesk.store.format.json_text import next_level

Json = dict[str, Any]

MOST_ITEMS = Limit(5_000, tr("A character has more than the limit of {n} items."))
_LONGEST_TEXT = 1_000_000
_MOST_PARTS = Limit(1_000_000, tr("It has more than the limit of {n} objects and lists."))


def decode(text: str) -> Any:
    """One value, or a list of those that stand a line each. Raises ValueError, or Refused."""
    _MOST_PARTS.check(text.count("{") + text.count("["))
    decoder = json.JSONDecoder(strict=False)
    try:
        try:
            value = decoder.decode(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            value = [decoder.decode(line) for line in text.split("\n") if line.strip()]
    except RecursionError:
        raise too_deep() from None
    level: list[Any] = [[value]]
    for _ in range(DEEPEST + 1):
        level = next_level(level)
    if level:
        raise too_deep()
    return value


def dig(value: Any, *paths: str) -> Any:
    """What stands at the first of some dotted paths that leads to anything."""
    for path in paths:
        reached = value
        for step in path.split("."):
            reached = reached.get(step) if isinstance(reached, dict) else None
        if reached not in (None, ""):
            return reached
    return None


def text(value: Any, *paths: str) -> str:
    """As `dig`, for text or a number."""
    for path in paths:
        if type(reached := dig(value, path)) in (str, int, float):
            if isinstance(reached, float) and reached.is_integer():  # An id of 3 saved as 3.0.
                reached = int(reached)
            return str(reached)[:_LONGEST_TEXT].replace("\0", "").strip()
    return ""


def word(value: Any, *paths: str) -> str:
    """As `text`, for one of a program's fixed words, which a hand may have retyped."""
    return unicodedata.normalize("NFKC", text(value, *paths)[:100]).casefold().rstrip(".")


def whole(value: Any, *paths: str) -> int | None:
    for path in paths:
        if read := figures.read(text(value, path)):
            return read.numbers[0]
    return None


def objects(value: Any) -> list[Json]:
    """The objects in a list, or those that are an object's values."""
    held = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [item for item in held if isinstance(item, dict)]


def items(value: Any) -> list[Json]:
    """As `objects`, for a list of one character's whose every line takes work. Raises Refused."""
    MOST_ITEMS.check(len(held := objects(value)))
    return held


def strings(value: Any) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []
