"""Loads PySide without the costs that it would otherwise add to every start."""

import builtins
import marshal
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any

# Beside this package's own bytecode, and trusted as far as that is.
BYTECODE = Path(__file__).with_name("__pycache__") / f"pyside.{sys.implementation.cache_tag}.bin"
_EMBEDDED = "shibokensupport/"
# What PySide needs only to word a TypeError, answer help() or write stub files.
_SELDOM_USED = ("/parser.py", "/layout.py", "/enum_sig.py", "/pyi_generator.py")
_ON_FIRST_USE = """
def __getattr__(name, module=__import__("sys").modules[__name__]):
    del module.__getattr__
    exec(compile({source!r}, {filename!r}, "exec"), vars(module))
    return getattr(module, name)
"""


def load_qt() -> None:
    with _keeping_bytecode(BYTECODE):
        import_module("PySide6.QtCore")
    # PySide's import hook reads the source of each new module, for an option that is not used here.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


@contextmanager
def _keeping_bytecode(path: Path) -> Iterator[None]:
    """PySide embeds some Python as source, and so compiles it afresh in every process.

    Its own remedy, SBK_EMBED, writes into its installation. Code is looked up here by its whole
    source, so after an upgrade, or if PySide stops doing this, things are only as slow as before.
    What is seldom used is replaced by a stand-in, which runs the real module on first use.
    """
    known, used = _read(path), {}
    plain_compile = builtins.compile

    def compile_once(source: Any, filename: Any, *rest: Any, **options: Any) -> Any:
        if rest != ("exec",) or options or not str(filename).startswith(_EMBEDDED):
            return plain_compile(source, filename, *rest, **options)
        if filename.endswith(_SELDOM_USED):
            source = _ON_FIRST_USE.format(source=source, filename=filename)
        key = (filename, source)
        used[key] = known.get(key) or plain_compile(source, filename, "exec", dont_inherit=True)
        return used[key]

    builtins.compile = compile_once
    try:
        yield
    finally:
        builtins.compile = plain_compile
    # A frozen app comes with the file, and must not write into itself.
    if used.keys() - known.keys() and not getattr(sys, "frozen", False):
        with suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            temporary = path.with_suffix(f".{os.getpid()}.tmp")
            temporary.write_bytes(marshal.dumps(used))
            temporary.replace(path)


def _read(path: Path) -> dict[tuple[str, str | bytes], CodeType]:
    with suppress(OSError, EOFError, ValueError, TypeError):
        if isinstance(known := marshal.loads(path.read_bytes()), dict):
            return known
    return {}
