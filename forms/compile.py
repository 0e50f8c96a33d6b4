"""Compiles each Designer form here to `luckdesk/ui/forms/NAME_form.py`.

With `--check`, writes nothing and fails if a module is stale, missing or has no form.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

FORMS = Path(__file__).resolve().parent
MODULES = FORMS.parent / "luckdesk" / "ui" / "forms"

_UIC = "from PySide6.scripts.pyside_tool import uic; uic()"
_QT_IMPORT = re.compile(r"^from (PySide6\.\w+) import (\([^)]*\)|.*)\n", re.MULTILINE)
_TRANSLATE = re.compile(r'QCoreApplication\.translate\("\w+", u((?:"(?:[^"\\]|\\.)*"\s*)+), None\)')
_METHOD = re.compile(r"(def \w+\(self, \w+)\):")


def compiled(form: Path) -> str:
    """What uic makes of a form, with its texts sent through our own catalogue."""
    made = subprocess.run(
        [sys.executable, "-c", _UIC, "--no-autoconnection", str(form)],
        check=True,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ).stdout
    body = _TRANSLATE.sub(r"tr(\1)", _QT_IMPORT.sub("", made[made.index("from PySide6") :]))
    body = _METHOD.sub(r"\1: Any) -> None:", body)
    # PySide builds each class on import, and uic imports dozens that the form never uses.
    words = set(re.findall(r"\w+", body))
    imports = [
        f"from {module} import {', '.join(used)}\n"
        for module, names in _QT_IMPORT.findall(made)
        if (used := [name for name in re.findall(r"\w+", names) if name in words])
    ]
    imports.insert(0, "from typing import Any\n\n")
    if "tr" in words:
        imports.append("\nfrom luckdesk.core.words import tr\n")
    header = f"# Made from forms/{form.name} by forms/compile.py. Edit the form, not this file.\n"
    return f"{header}# ruff: noqa\n# fmt: off\n{''.join(imports)}{body.rstrip()}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only report what is stale")
    check = parser.parse_args().check
    wanted = {MODULES / f"{form.stem}_form.py": compiled(form) for form in FORMS.glob("*.ui")}
    stale = sorted(
        module
        for module in {*wanted, *MODULES.glob("*_form.py")}
        if not module.exists() or module.read_text(encoding="utf-8") != wanted.get(module)
    )
    for module in stale:
        if check:
            print(f"{module.name} is stale: run python forms/compile.py", file=sys.stderr)
        elif module in wanted:
            module.write_text(wanted[module], encoding="utf-8", newline="\n")
        else:
            module.unlink()
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
