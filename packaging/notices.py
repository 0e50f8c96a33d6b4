"""The licences that must travel with the frozen app."""

import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from run import QT_LIBRARIES, ROOT

_NOTICE = re.compile(r"\.dist-info/(.*(LICEN[CS]E|COPYING|NOTICE)|sboms/.*\.spdx$)")


def licence_files(binaries: Iterable[str]) -> dict[str, Path]:
    """Each file by its name in the app's `licences` folder."""
    found = {"Luckdesk.txt": ROOT / "LICENSE", "Python.txt": _python_licence()}
    for path in (*ROOT.glob("packaging/licences/*"), *ROOT.glob("resources/fonts/OFL-*")):
        found[path.name] = path
    for package in _dependencies("luckdesk"):
        for file in metadata.files(package) or ():
            if _NOTICE.search(file.as_posix()):
                found[f"{package}/{file.name}"] = Path(str(file.locate()))
    for name in (Path(binary).name for binary in binaries):
        # Debian names a library's package after it: libffi.so.8 is in libffi8.
        package = QT_LIBRARIES.get(name, name.replace(".so.", ""))
        if (notice := Path("/usr/share/doc", package, "copyright")).is_file():
            found[f"{package}.txt"] = notice
    return found


def _dependencies(package: str) -> set[str]:
    always = (line for line in metadata.requires(package) or () if ";" not in line)
    names = {re.split(r"[^\w.-]", line)[0] for line in always}
    return names.union(*map(_dependencies, names))


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path
    raise SystemExit("This Python has no LICENSE.txt to ship with it.")
