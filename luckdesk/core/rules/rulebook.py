"""The rules in words: a Markdown page for each game, and one for what they share.

A comment after a heading, `<!-- actions: skill save -->`, says which actions its part explains.
"""

import re
from functools import cache

from msgspec import Struct

from luckdesk.core.resources import resource

COMMON = "common"
_PART = r"(?m)^## (.+)\n<!-- actions: (.*?) -->\n"


class Page(Struct, frozen=True):
    markdown: str
    headings: dict[str, str]  # By action.


@cache
def page(name: str) -> Page:
    """The page of a game's id, or `COMMON`."""
    text = resource("rules", f"{name}.md").read_text(encoding="utf-8")
    headings = {key: heading for heading, keys in re.findall(_PART, text) for key in keys.split()}
    return Page(re.sub(_PART, r"## \1\n", text), headings)
