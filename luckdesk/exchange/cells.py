"""Keeping text from being run as a formula when a spreadsheet opens a CSV file."""

import re

# Text that already looks guarded is guarded again, so that `unguarded` is exact.
_RISKY = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def guarded(cell: str | int | None) -> str:
    """The cell as it should be written. Pass numbers as numbers: −3 needs no guard."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    return f"'{cell}" if _RISKY.match(cell) else cell


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell) else cell
