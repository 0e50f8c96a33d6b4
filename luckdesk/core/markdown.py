"""Writing users' text into Markdown, so that an asterisk or a tag in it is not markup."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")
_STARTS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?=\s|$)|(?<!\d)[-+=])")


def literal(text: str) -> str:
    """One line that any Markdown reader shows as it was typed."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _STARTS_A_BLOCK.sub(r"\1\\\2", escaped)
