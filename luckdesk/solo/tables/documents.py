"""JSON and YAML as lists, mappings and text. Nothing is made a number, a date or a truth."""

import json
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING, TypeAlias

from luckdesk.core.errors import Refused
from luckdesk.core.limits import Limit
from luckdesk.core.words import quoted, tr
from luckdesk.solo.tables.numbering import BadLine
from luckdesk.solo.tables.table import MOST_BYTES, MOST_CELLS

if TYPE_CHECKING:
    import yaml

DEEPEST = Limit(40, tr("A table's file is nested at most {n} deep."))
Value: TypeAlias = "str | list[Value] | dict[str, Value]"

_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\{\s*)?"|\[\s*\[\s*(?:"|[0-9]+\s*,))')
# A list of mappings, or a die and then a key with lines under it.
_YAML = re.compile(
    r"^ *- +[a-z_]+:.*\r?\n {2,}[a-z_]+:|^ *- +\{ ?[a-z_]+:|^(?:die|dice): .*\r?\n[a-z_]+: *\r?$"
    r"|^name: .*\r?\n(?:entries|results|rows|table): *\r?$",
    re.M,
)
_SPACE = re.compile(r"\s*")


def is_data(text: str, file_name: str) -> bool:
    """Whether it is either, by its file's suffix or by its look."""
    suffix = PurePath(file_name).suffix.lower()
    looks = _JSON.match(text) or (suffix in ("", ".txt") and _YAML.search(text, 0, 5000))
    return bool(looks) or suffix in (".json", ".yaml", ".yml")


def documents_in(text: str, file_name: str) -> list[Value]:
    suffix = PurePath(file_name).suffix.lower()
    is_json = suffix == ".json" or (suffix not in (".yaml", ".yml") and _JSON.match(text))
    return _from_json(text) if is_json else _from_yaml(text)


def _mapping(pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    found: dict[str, Value] = {}
    for key, value in pairs:
        if key in found:
            raise Refused(tr("{key} is given twice in one place.", key=quoted(key)))
        found[key] = value
    return found


class _Budget:
    """Counts what is read. An alias counts each time, so a few cannot grow into millions."""

    values = letters = 0

    def spend(self, depth: int, text: str = "") -> str:
        self.values, self.letters = self.values + 1, self.letters + len(text)
        DEEPEST.check(depth)
        MOST_CELLS.check(self.values)
        MOST_BYTES.check(self.letters)
        return text


def _from_json(text: str) -> list[Value]:
    """Foundry's packs have a document on each line."""
    MOST_CELLS.check(text.count(","))
    decoder = json.JSONDecoder(
        parse_int=str,
        parse_float=lambda figure: figure.removesuffix(".0"),
        parse_constant=str,
        object_pairs_hook=_mapping,
        strict=False,
    )
    budget, found, place = _Budget(), [], 0

    def plain(value: object, depth: int) -> Value:
        budget.spend(depth)
        if isinstance(value, list):
            return [plain(each, depth + 1) for each in value]
        if isinstance(value, dict):
            return {key: plain(each, depth + 1) for key, each in value.items()}
        return "" if value is None else value if isinstance(value, str) else str(value).lower()

    try:
        while (gap := _SPACE.match(text, place)) and gap.end() < len(text):
            document, place = decoder.raw_decode(text, gap.end())
            found.append(plain(document, 0))
    except json.JSONDecodeError as error:
        raise BadLine(error.lineno, tr("this is not valid JSON: {why}.", why=error.msg)) from None
    except RecursionError:
        raise DEEPEST.refusal() from None
    return found


def _from_yaml(text: str) -> list[Value]:
    import yaml  # Slow to import.

    budget, depth = _Budget(), 0

    def plain(node: "yaml.Node", depth: int) -> Value:
        if isinstance(node, yaml.ScalarNode):
            return budget.spend(depth, "" if node.tag.endswith(":null") else node.value)
        budget.spend(depth)
        if isinstance(node, yaml.SequenceNode):
            return [plain(each, depth + 1) for each in node.value]
        pairs = [(str(plain(k, depth + 1)), plain(v, depth + 1)) for k, v in node.value]
        own = _mapping(pair for pair in pairs if pair[0] != "<<")
        for key, merged in pairs:
            for other in (merged if isinstance(merged, list) else [merged]) * (key == "<<"):
                own = other | own if isinstance(other, dict) else own
        return own

    try:
        # Composing recurses in C, so the depth is checked first.
        for count, event in enumerate(yaml.parse(text, yaml.CSafeLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            DEEPEST.check(depth)
            MOST_CELLS.check(count)
        return [plain(node, 0) for node in yaml.compose_all(text, yaml.CSafeLoader)]
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        why = getattr(error, "problem", None) or getattr(error, "reason", "")
        sentence = tr("this YAML cannot be read: {why}.", why=why)
        raise BadLine(mark.line + 1 if mark else 1, sentence) from None
