"""What the frozen app is given. `.ci/check-deb` tries the app itself."""

import ast
import runpy
import struct
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
trim = runpy.run_path(str(ROOT / "packaging" / "trim.py"))
WHEEL = "/env/site-packages/PySide6/file"


@pytest.mark.parametrize(
    ("system", "name", "source", "needed"),
    [
        ("linux", "PySide6/Qt/lib/libQt6Widgets.so.6", WHEEL, True),
        ("linux", "PySide6/Qt/lib/libQt6Quick.so.6", WHEEL, False),
        ("linux", "PySide6/Qt/lib/libicudata.so.73", WHEEL, True),
        ("linux", "PySide6/Qt/plugins/platforms/libqwayland.so", WHEEL, True),
        ("linux", "PySide6/Qt/plugins/platforms/libqvnc.so", WHEEL, False),
        ("linux", "libfontconfig.so.1", "/lib/libfontconfig.so.1", False),
        ("linux", "libxcb-cursor.so.0", "/lib/libxcb-cursor.so.0", True),
        ("win32", r"PySide6\plugins\platforms\qwindows.dll", WHEEL, True),
        ("win32", r"PySide6\Qt6Gui.dll", WHEEL, True),
        ("win32", r"PySide6\Qt6Network.dll", WHEEL, False),
        ("win32", r"PySide6\opengl32sw.dll", WHEEL, False),
        ("win32", "python311.dll", r"C:\Python\python311.dll", True),
        ("darwin", "PySide6/Qt/plugins/platforms/libqcocoa.dylib", WHEEL, True),
        ("darwin", "PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", WHEEL, True),
        ("darwin", "PySide6/Qt/lib/QtQml.framework/Resources/Info.plist", WHEEL, False),
    ],
)
def test_only_what_is_used_is_kept(system, name, source, needed):
    assert trim["is_needed"](name, source, "BINARY", system) is needed


def test_the_program_imports_nothing_that_is_left_out():
    imported = set()
    for path in (ROOT / "luckdesk").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert not {name.partition(".")[0] for name in imported} & set(trim["UNUSED_MODULES"])
    qt = {name.removeprefix("PySide6.Qt") for name in imported if name.startswith("PySide6.Qt")}
    assert "Widgets" in qt
    assert qt <= trim["QT_MODULES"]


def test_modules_that_are_imported_by_name_are_included():
    assert {"luckdesk.cli.printing", "luckdesk.ui"} <= set(trim["own_modules"](ROOT))


def test_the_windows_icon_indexes_a_picture_of_each_size():
    pytest.importorskip("PySide6.QtSvg", exc_type=ImportError)
    icons = runpy.run_path(str(ROOT / "packaging" / "icons.py"))
    ico = icons["ico"]()
    for place, side in enumerate(icons["SIDES"]):
        width, length, start = struct.unpack_from("<B7x2I", ico, 6 + 16 * place)
        picture = ico[start : start + length]
        assert (picture[1:4], picture[-8:-4]) == (b"PNG", b"IEND")
        assert struct.unpack_from(">2I", picture, 16) == (side, side) == (width or 256,) * 2
