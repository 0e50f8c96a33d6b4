import subprocess
import sys
from pathlib import Path

PROGRAM = """
import builtins, pathlib, sys
from luckdesk.ui import loading

compiled, plain = [], builtins.compile
sys.addaudithook(lambda event, given: event == "compile" and compiled.append(str(given[1])))
loading.BYTECODE = pathlib.Path(sys.argv[1])
loading.load_qt()
from PySide6.QtCore import QSize
assert QSize(2, 3).height() == 3 and builtins.compile is plain
print(sum(name.startswith("shibokensupport/") for name in compiled))
"""


def compilations(path):
    command = [sys.executable, "-c", PROGRAM, str(path)]
    return int(subprocess.check_output(command, cwd=Path(__file__).parents[2]))


def test_pyside_is_compiled_once_and_a_damaged_file_only_costs_time(tmp_path):
    path = tmp_path / "pyside.bin"
    first = compilations(path)
    assert first > 0
    assert compilations(path) == 0
    path.write_bytes(path.read_bytes()[:1000])
    assert compilations(path) == first
    assert compilations(path / "unwritable") == first


WRONG_CALL = """
import sys
from luckdesk.ui.loading import load_qt

load_qt()
from PySide6.QtCore import QSize
assert "logging" not in sys.modules  # Only PySide's stub writer would import it.
try:
    QSize("wide")
except TypeError as error:
    print(error)
print(QSize.setWidth.__doc__)
from PySide6.support.signature.lib import pyi_generator
assert callable(pyi_generator.generate_pyi) and not hasattr(pyi_generator, "nothing")
"""


def test_the_parts_of_pyside_that_are_put_off_load_when_they_are_needed():
    command = [sys.executable, "-c", WRONG_CALL]
    said = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert "Supported signatures" in said
    assert "w: int" in said.splitlines()[-1]
