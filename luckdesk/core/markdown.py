"""Writing users' text into Markdown, so that an asterisk or a tag in it is not markup."""

import re

_MARKUP = r"[\\`*_\[\]<>#|~&$]"
_STARTS_A_BLOCK = r"^(\d*)((?<=\d)[.)](?=\s|$)|(?<!\d)[-+=])"


def literal(text: str) -> str:
    """One line that any Markdown reader shows as it was typed."""
    escaped = re.sub(_MARKUP, r"\\\g<0>", " ".join(text.split()))
    return re.sub(_STARTS_A_BLOCK, r"\1\\\2", escaped)
